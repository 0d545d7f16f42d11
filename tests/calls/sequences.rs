//! Seeded sequences of calls, held to a model of handles and to a model of the map.

use crate::TURN;
use std::collections::BTreeSet;
use wayfield::{Cell, MapDesc, Rect};
use wayfield_calls::c::*;
use wayfield_calls::{Caller, Dice, ok, out, status};
use wayfield_scenes::{Rng, World, same_cost};

#[test]
fn any_calls_in_any_order_keep_the_rules_of_the_header() {
    let _turn = TURN.lock();
    let seeds = std::env::var("WAYFIELD_SEEDS").map_or(100, |seeds| seeds.parse().unwrap());
    let (mut succeeded, mut statuses) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..seeds {
        let mut caller = Caller::new(Dice::seeded(seed));
        for _ in 0..300 {
            let (call, status) = caller.step();
            succeeded.extend((status == WF_OK).then_some(call.export.name));
            statuses.insert(status);
        }
    }
    println!("{} of {} exports succeeded; statuses {statuses:?}", succeeded.len(), EXPORTS.len());
    assert!(succeeded.len() * 10 > EXPORTS.len() * 9 && statuses.len() > 9);
}

const SIDE: i32 = 40;

/// A map behind the C ABI, and what it should hold.
struct Modelled {
    map: wf_map,
    world: World,
    /// The edits of each open group.
    groups: Vec<Vec<(Rect, u8)>>,
    /// Path jobs, with the cost that each had when it began.
    jobs: Vec<(wf_job, wf_path_request, f64)>,
}

/// Mostly inside the map.
fn coordinate(rng: &mut Rng) -> i32 {
    if rng.u8(..25) == 0 { [-1, SIDE, i32::MAX, i32::MIN][rng.usize(..4)] } else { rng.i32(0..SIDE) }
}

fn check(request: &wf_path_request, info: wf_path_info, best: f64) {
    assert_eq!(info.outcome == WF_OUTCOME_FOUND, best.is_finite(), "{request:?}");
    let may_be_longer = request.mode == WF_MODE_FAST && best > 32.0 && info.cost > best;
    assert!(best.is_infinite() || same_cost(info.cost, best) || may_be_longer, "{info:?} for {best}");
}

impl Modelled {
    fn new() -> Self {
        let map = out!(wf_map_create(&wf_map_desc { width: SIDE, height: SIDE, ..Default::default() }));
        let world = World::new(&MapDesc { width: SIDE, height: SIDE, ..MapDesc::default() });
        Self { map, world, groups: Vec::new(), jobs: Vec::new() }
    }

    fn keep(&mut self, edits: Vec<(Rect, u8)>) {
        match self.groups.last_mut() {
            Some(group) => group.extend(edits),
            None => edits.into_iter().for_each(|(rect, terrain)| self.world.fill(rect, terrain)),
        }
    }

    fn edit(&mut self, rng: &mut Rng) {
        let (x, y, width, height) = (coordinate(rng), coordinate(rng), rng.i32(1..14), rng.i32(1..5));
        let terrain = rng.u8(..3);
        let fits = x >= 0 && y >= 0 && x <= SIDE - width && y <= SIDE - height;
        let status = status!(wf_map_fill_terrain(self.map, &wf_rect { x, y, width, height }, terrain));
        assert_eq!(status, if fits { WF_OK } else { WF_ERROR_OUT_OF_BOUNDS });
        self.keep(fits.then(|| (Rect::new(x, y, width, height), terrain)).into_iter().collect());
    }

    fn close_group(&mut self, commits: bool) {
        let status =
            status!(if commits { wf_map_commit_group(self.map) } else { wf_map_cancel_group(self.map) });
        assert_eq!(status == WF_OK, !self.groups.is_empty());
        if let Some(edits) = self.groups.pop().filter(|_| commits) {
            self.keep(edits);
        }
    }

    fn ask(&mut self, rng: &mut Rng, query: wf_query) {
        let [start, goal] = [(); 2].map(|()| wf_cell { x: coordinate(rng), y: coordinate(rng) });
        let request = wf_path_request { start, goal, mode: rng.u32(..2), ..Default::default() };
        let (mut info, mut job) = (wf_path_info::default(), wf_job::default());
        let is_job = rng.bool();
        let status = match is_job {
            true => status!(wf_job_begin_path(self.map, &request, &mut job)),
            false => status!(wf_find_path(query, self.map, &request, &mut info)),
        };
        if [start.x, start.y, goal.x, goal.y].iter().any(|at| !(0..SIDE).contains(at)) {
            return assert_eq!(status, WF_ERROR_OUT_OF_BOUNDS);
        }
        assert_eq!(status, WF_OK);
        let [start, goal] = [start, goal].map(|cell| Cell::new(cell.x, cell.y));
        let best = match self.world.cell_cost(0, start) {
            Some(_) => self.world.graph(0).costs(&[(self.world.index(start), 0.0)])[self.world.index(goal)],
            None => f64::INFINITY,
        };
        if is_job { self.jobs.push((job, request, best)) } else { check(&request, info, best) }
    }

    fn advance_jobs(&mut self, budget: u32, query: wf_query) {
        self.jobs.retain(|&(job, request, best)| {
            let progress: wf_job_info = out!(wf_job_advance(job, budget));
            if progress.state != WF_JOB_STATE_RUNNING {
                check(&request, out!(wf_job_read_path(job, query)), best);
                ok!(wf_job_destroy(job));
            }
            progress.state == WF_JOB_STATE_RUNNING
        });
    }

    /// Goes on with a saved copy, which has nothing of an open group.
    fn reload(&mut self) {
        let mut file = [0; 1 << 13];
        let len: usize = out!(wf_map_save(self.map, file.as_mut_ptr(), file.len()));
        ok!(wf_map_destroy(self.map));
        assert_eq!(status!(wf_map_refresh(self.map)), WF_ERROR_INVALID_HANDLE);
        self.map = out!(wf_map_load(file.as_ptr(), len, 0));
        self.groups.clear();
    }
}

#[test]
fn edits_groups_saves_and_jobs_agree_with_a_plain_dijkstra() {
    let _turn = TURN.lock();
    for seed in 0..16 {
        let (rng, mut model) = (&mut Rng::with_seed(seed), Modelled::new());
        let query = out!(wf_query_create());
        ok!(wf_query_set_cache(query, seed as usize % 2 * 8));
        for _ in 0..200 {
            match rng.u8(..40) {
                0..18 => model.edit(rng),
                18..26 => model.ask(rng, query),
                26..30 => model.advance_jobs(1 << rng.u32(..14), query),
                30..32 => {
                    ok!(wf_map_begin_group(model.map));
                    model.groups.push(Vec::new());
                }
                32..37 => model.close_group(rng.bool()),
                37 => model.reload(),
                _ => ok!(wf_map_release(model.map, 0, rng.u32(..2))),
            }
        }
        model.advance_jobs(WF_WORK_UNLIMITED, query);
        ok!(wf_shutdown());
    }
}
