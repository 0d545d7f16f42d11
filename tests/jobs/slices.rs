//! Sliced work equals unsliced work, and comes in small pieces.

use crate::asks::{Ask, Stage, Told, finish};
use std::sync::Arc;
use wayfield::{
    Cell, Error, Field, FieldOptions, Goal, Job, JobState, Link, Map, MapDesc, Mode, PathRequest, Query,
    Rect, Threats,
};
use wayfield_scenes::{Family, Rng, field_costs};

enum Expected {
    Path(Told),
    Field(u64, Vec<f32>),
    Index,
}

fn begin(rng: &mut Rng, stage: &Stage) -> (Job, Expected) {
    let options = FieldOptions { profile: rng.u32(..2), lazy: rng.u8(..4) == 0, ..FieldOptions::default() };
    let cells = [stage.world.random_cell(rng)];
    let goals = [cells[0].into(), Goal::tagged(1).into()];
    let (job, field) = match rng.u8(..10) {
        0 => (Job::begin_field(&stage.map, &goals, &options), Field::new(&stage.twin, &goals, &options)),
        1 => {
            let threats = &Threats::new(&cells);
            (
                Job::begin_fleeing_field(&stage.map, threats, &options),
                Field::fleeing(&stage.twin, threats, &options),
            )
        }
        kind @ (2 | 3) => {
            let mode = if kind == 2 { Mode::Fast } else { Mode::Optimal };
            return (Job::begin_index(&stage.map, options.profile, mode).unwrap(), Expected::Index);
        }
        _ => {
            let ask = Ask::random(rng, stage);
            let expected = Told::at_once(&stage.twin, &ask.request());
            return (Job::begin_path(&stage.map, &ask.request()).unwrap(), Expected::Path(expected));
        }
    };
    (job.unwrap(), Expected::Field(stage.twin.revision(), field_costs(&mut field.unwrap())))
}

fn check(job: &Job, expected: Expected, seed: u64) {
    match expected {
        Expected::Path(told) => assert_eq!(Told::by_job(job), told, "seed {seed}"),
        Expected::Field(revision, expected) => {
            let mut field = job.take_field().unwrap();
            assert!(field.revision() == revision && field_costs(&mut field) == expected, "seed {seed}");
        }
        Expected::Index => assert_eq!(job.info().state, JobState::Done),
    }
}

#[test]
fn jobs_edits_and_ordinary_calls_in_any_order_agree_with_a_map_that_has_no_jobs() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let stage = Stage::random(rng, 70);
        let (goal, mut kept_field) = (stage.world.random_cell(rng), None);
        let mut jobs: Vec<(Job, Expected)> = Vec::new();
        for _ in 0..100 {
            match rng.u8(..20) {
                0..4 => jobs.push(begin(rng, &stage)),
                4..8 => stage.edit(rng),
                8 => {
                    let ask = Ask::random(rng, &stage);
                    let [ours, twins] =
                        [&*stage.map, &stage.twin].map(|map| Told::at_once(map, &ask.request()));
                    assert_eq!(ours, twins, "seed {seed}");
                }
                9 | 10 => {
                    let field = kept_field.get_or_insert_with(|| Field::to(&stage.map, goal).unwrap());
                    field.update(&stage.map).unwrap();
                    assert!(
                        field_costs(field) == field_costs(&mut Field::to(&stage.twin, goal).unwrap()),
                        "seed {seed}"
                    );
                }
                11 => stage
                    .map
                    .release(rng.u32(..2), if rng.bool() { Mode::Fast } else { Mode::Optimal })
                    .unwrap(),
                _ if jobs.is_empty() => {}
                12 => drop(jobs.swap_remove(rng.usize(..jobs.len()))),
                _ => {
                    let (index, budget) = (rng.usize(..jobs.len()), 1 << rng.u32(..15));
                    if jobs[index].0.advance(budget).state != JobState::Running {
                        let (job, expected) = jobs.swap_remove(index);
                        check(&job, expected, seed);
                    }
                }
            }
        }
        drop(stage);
        for (job, expected) in jobs {
            finish(&job, 1 << rng.u32(..8));
            check(&job, expected, seed);
        }
    }
}

#[test]
fn an_index_built_in_slices_sees_a_wall_that_came_and_went_meanwhile() {
    for mode in [Mode::Fast, Mode::Optimal] {
        let (map, wall) = (Arc::new(Map::new(64, 64).unwrap()), Rect::new(40, 0, 1, 64));
        let mut field = Field::to(&map, Cell::new(0, 0)).unwrap();
        map.fill_terrain(wall, 0).unwrap();
        let job = Job::begin_index(&map, 0, mode).unwrap();
        map.fill_terrain(wall, 1).unwrap();
        // The map's own surface moves on without ever showing the wall.
        field.update(&map).unwrap();
        finish(&job, 100);
        let request = PathRequest { mode, ..PathRequest::new(Cell::new(0, 9), Cell::new(63, 9)) };
        assert_eq!(Told::at_once(&map, &request).0.cost, 63.0);
    }
}

#[test]
fn a_field_made_in_slices_is_updated_past_a_wall_that_came_and_went_meanwhile() {
    let (map, wall) = (Arc::new(Map::new(64, 64).unwrap()), Rect::new(40, 0, 1, 64));
    let mut open = Field::to(&map, Cell::new(0, 0)).unwrap();
    map.fill_terrain(wall, 0).unwrap();
    let job = Job::begin_field(&map, &[Cell::new(0, 0).into()], &FieldOptions::default()).unwrap();
    map.fill_terrain(wall, 1).unwrap();
    open.update(&map).unwrap();
    finish(&job, 100);
    let mut field = job.take_field().unwrap();
    assert!(field_costs(&mut field) != field_costs(&mut open));
    field.update(&map).unwrap();
    assert!(field_costs(&mut field) == field_costs(&mut open));
}

#[test]
fn no_kind_of_job_hides_a_lump_of_work() {
    const BUDGET: u64 = 200;
    let plain = Family::ALL[0].generate(256, 1);
    for terrain in [plain.with_costs(1), plain] {
        let mut open = terrain.bounds.cells().filter(|&cell| terrain.at(cell) > 0);
        let fast = PathRequest::new(open.next().unwrap(), open.last().unwrap());
        let (walls, everywhere) = ([Rect::new(100, 0, 100, 200)], [Goal::at(Rect::new(0, 128, 256, 128))]);
        type Begin<'a> = &'a dyn Fn(&Arc<Map>) -> wayfield::Result<Job>;
        let begins: [Begin; 6] = [
            &|map| Job::begin_path(map, &fast),
            &|map| Job::begin_path(map, &PathRequest { mode: Mode::Optimal, ..fast }),
            &|map| Job::begin_path(map, &PathRequest { trial_walls: &walls, partial: true, ..fast }),
            &|map| Job::begin_path(map, &PathRequest::to_any(fast.start, &everywhere)),
            &|map| Job::begin_field(map, &[fast.goal.into()], &FieldOptions::default()),
            &|map| Job::begin_index(map, 0, Mode::Fast),
        ];
        for (kind, begin) in begins.into_iter().enumerate() {
            let map = Arc::new(terrain.map(&MapDesc::default()).unwrap());
            let bytes = map.memory_info().unwrap().total;
            let job = begin(&map).unwrap();
            assert_eq!(map.memory_info().unwrap().total, bytes, "beginning job {kind} built something");
            let longest = finish(&job, BUDGET);
            assert!(
                longest <= 3 * BUDGET && job.info().work > 40 * BUDGET,
                "job {kind}: {longest} of {job:?}"
            );
        }
    }
}

#[test]
fn a_long_jump_point_search_is_resumed_with_no_work_done_twice() {
    let map = Arc::new(Map::new(200, 200).unwrap());
    for x in (1..199).step_by(2) {
        map.fill_terrain(Rect::new(x, x / 2 % 2, 1, 199), 0).unwrap();
    }
    let request = PathRequest { mode: Mode::Optimal, ..PathRequest::new(Cell::new(0, 5), Cell::new(199, 5)) };
    let (mut query, job) = (Query::new(), |map| Job::begin_path(map, &request).unwrap());
    let (whole, job) = (query.find_path(&map, &request).unwrap(), job(&map));
    assert!(finish(&job, 10) <= 20 && whole.expanded > 150);
    assert_eq!(job.read_path(&mut query).unwrap(), whole);
}

#[test]
fn jobs_share_one_build_and_leave_it_to_the_map() {
    let map = Arc::new(Family::ALL[0].generate(128, 1).map(&MapDesc::default()).unwrap());
    let begin = || Job::begin_index(&map, 0, Mode::Fast).unwrap();
    let (first, second) = (begin(), begin());
    map.fill_terrain(Rect::new(5, 5, 1, 1), 7).unwrap();
    let repair = begin();
    let begun = first.advance(5000).work;
    first.cancel();
    assert_eq!(first.advance(5000).state, JobState::Cancelled);
    let rest = second.advance(u64::MAX).work;
    assert!(repair.advance(u64::MAX).work < rest / 4);
    assert_eq!(begin().advance(1).work, 0);
    map.release(0, Mode::Fast).unwrap();
    assert!(begin().advance(u64::MAX).work.abs_diff(begun + rest) < 1000);
}

#[test]
fn a_job_does_without_a_tree_that_cannot_hold_the_links() {
    let map = Arc::new(Map::new(128, 128).unwrap());
    map.fill_terrain(Rect::new(64, 0, 1, 128), 0).unwrap();
    for from in Rect::new(0, 0, 40, 40).cells() {
        map.add_link(&Link::new(from, Cell::new(from.x + 80, from.y + 80), 2.0)).unwrap();
    }
    let request = PathRequest::new(Cell::new(1, 1), Cell::new(81, 81));
    let job = Job::begin_path(&map, &request).unwrap();
    finish(&job, 500);
    assert_eq!(Told::by_job(&job).0.cost, 2.0);
}

#[test]
fn bad_input_is_refused_at_the_beginning() {
    let (map, outside) = (Arc::new(Map::new(8, 8).unwrap()), Cell::new(8, 0));
    let good = PathRequest::new(Cell::new(0, 0), Cell::new(1, 1));
    let (cells, walls, goals) = ([outside], [outside.into()], [Goal::at(outside)]);
    for request in [
        PathRequest { start: outside, ..good },
        PathRequest { goal: outside, ..good },
        PathRequest { goals: Some(&goals), ..good },
        PathRequest { avoid: &cells, ..good },
        PathRequest { trial_walls: &walls, ..good },
        PathRequest { ceiling: f64::NAN, ..good },
        PathRequest { profile: 3, ..good },
    ] {
        assert_eq!(
            Job::begin_path(&map, &request).unwrap_err(),
            Query::new().find_path(&map, &request).unwrap_err()
        );
    }
    let job = Job::begin_field(&map, &[outside.into()], &FieldOptions::default());
    assert!(matches!(job, Err(Error::OutOfBounds(_))));
}

#[test]
fn classic_searches_run_in_slices() {
    use wayfield::Algorithm::*;
    let map = Arc::new(Map::new(40, 40).unwrap());
    map.fill_terrain(Rect::new(20, 0, 1, 38), 0).unwrap();
    map.prepare(0, Mode::Optimal).unwrap();
    for algorithm in
        [BreadthFirst, DepthFirst, Dijkstra, AStar, WeightedAStar(1.5), IterativeDeepening, Bidirectional]
    {
        let request =
            PathRequest { search: algorithm.into(), ..PathRequest::new(Cell::new(0, 0), Cell::new(39, 0)) };
        let (whole, job) = (Told::at_once(&map, &request), Job::begin_path(&map, &request).unwrap());
        assert!(finish(&job, 10) <= 20 && job.info().work > 60, "{algorithm:?}: {job:?}");
        assert_eq!(Told::by_job(&job), whole, "{algorithm:?}");
    }
}
