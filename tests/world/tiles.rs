//! Optimal mode's search by tiles, on requests that are long enough to take it.

use crate::paths::{any_crowd, any_goals};
use std::sync::Arc;
use wayfield::{
    Algorithm, Cell, Diagonals, Influence, Job, JobState, Map, MapDesc, Mode, Outcome, PathRequest, Profile,
    Query, Rect, Search,
};
use wayfield_scenes::paths::{Judge, answer, check_twin};
use wayfield_scenes::{Features, Rng, World, same_cost, with_each_kernel};

fn optimal(start: Cell, goal: Cell) -> PathRequest<'static> {
    PathRequest { mode: Mode::Optimal, ..PathRequest::new(start, goal) }
}

/// The cells that a request visits, and the work that it reports.
fn visited(map: &Map, request: &PathRequest) -> (Vec<Cell>, usize) {
    let (mut query, search) = (Query::new(), Search { record_visited: true, ..Algorithm::Default.into() });
    let info = query.find_path(map, &PathRequest { search, ..*request }).unwrap();
    (query.visited_cells().unwrap().collect(), info.expanded as usize)
}

/// The other searches list the start first; this one begins with a goal's tile.
fn begins_with_tiles(map: &Map, request: &PathRequest) -> bool {
    visited(map, request).0.first().is_some_and(|&cell| cell != request.start)
}

/// The ends that lie farthest apart, of a few pairs of open cells.
fn long_request(rng: &mut Rng, world: &World) -> Option<PathRequest<'static>> {
    let pairs = (0..6).filter_map(|_| world.random_open_cell(rng, 0).zip(world.random_open_cell(rng, 0)));
    pairs.max_by_key(|(a, b)| (a.x - b.x).abs() + (a.y - b.y).abs()).map(|(start, goal)| optimal(start, goal))
}

#[test]
fn every_kind_of_ground_is_crossed_optimally() {
    let none = Features::default();
    let kinds = [
        none,
        Features { costs: true, ..none },
        Features { hex: true, ..none },
        Features { sizes: true, costs: true, ..none },
        Features { heights: true, ..none },
        Features { edges: true, ..none },
        Features { links: true, ..none },
        Features { costs: true, hex: true, heights: true, edges: true, links: true, floors: true, ..none },
    ];
    let query = &mut Query::new();
    for (kind, features) in (0..).zip(kinds) {
        let mut tiled = 0;
        for seed in 100 * kind..100 * kind + 20 {
            let (rng, label) = (&mut Rng::with_seed(seed), format!("seed {seed}"));
            let world = World::random(rng, 80, features);
            let (judge, twin) = (Judge::new(&world, 0), world.rebuilt());
            for request in (0..3).filter_map(|_| long_request(rng, &world)) {
                judge.check(query, &request, &label);
                check_twin(query, &world, &twin, &request, &label);
                tiled += usize::from(begins_with_tiles(&world.map, &request));
            }
        }
        assert!(tiled >= 5, "tiles took {tiled} requests with {features:?}");
    }
}

#[test]
fn goals_ceilings_and_avoided_cells_are_honoured() {
    let (query, mut tiled) = (&mut Query::new(), [0; 2]);
    for seed in 0..140 {
        let (rng, label) = (&mut Rng::with_seed(seed), format!("seed {seed}"));
        let features = Features { costs: true, ..Features::any(rng) };
        let world = World::random(rng, 70, features);
        let (judge, Some(plain)) = (Judge::new(&world, 0), long_request(rng, &world)) else { continue };
        let (goals, crowd) = (any_goals(rng, &world), any_crowd(rng, &world, plain.goal));
        let requests = [PathRequest { goals: Some(&goals), ..plain }, PathRequest { avoid: &crowd, ..plain }];
        for (request, tiled) in requests.into_iter().zip(&mut tiled) {
            judge.check(query, &PathRequest { partial: true, ..request }, &label);
            let (outcome, cost, ..) = answer(query, &world, &request);
            if outcome == Outcome::Found && cost > 0.0 {
                let mut under = |ceiling| answer(query, &world, &PathRequest { ceiling, ..request });
                assert_eq!(
                    (under(cost).1, under(cost.next_down()).0),
                    (cost, Outcome::OverCeiling),
                    "{label}"
                );
                // A* lists a cell for each unit of work, and jump point search a few.
                let (cells, work) = visited(&world.map, &request);
                *tiled += usize::from(cells.len() > 3 * work.max(50));
            }
        }
    }
    assert!(tiled.iter().all(|&count| count >= 10), "{tiled:?}");
}

/// Ground of terrain 1 to 4 with a fifth of it walled, but for the corners.
fn rough(rng: &mut Rng, width: i32, height: i32, profile: Profile) -> (World, PathRequest<'static>) {
    let mut world = World::new(&MapDesc { width, height, profile, ..MapDesc::default() });
    world.set_terrain(world.bounds, &world.bounds.cells().map(|_| rng.u8(..5)).collect::<Vec<_>>());
    world.fill(Rect::new(0, 0, 4, 4), 1);
    world.fill(Rect::new(width - 4, height - 4, 4, 4), 1);
    (world, optimal(Cell::new(0, 0), Cell::new(width - 1, height - 1)))
}

fn graded(diagonals: Diagonals, costs: [f32; 4]) -> Profile {
    let mut profile = Profile { diagonals, ..Profile::default() };
    (1..).zip(costs).for_each(|(terrain, cost)| profile.costs[terrain] = cost);
    profile
}

#[test]
fn costs_on_either_side_of_what_the_lanes_hold_are_exact() {
    // The lanes hold a cost of 328,965.
    let (rng, query, mut costs) = (&mut Rng::with_seed(1), &mut Query::new(), Vec::new());
    for (width, least) in [(250, 1000.0), (290, 1000.0), (340, 1000.0), (700, 0.0625), (1500, 0.0625)] {
        let profile = graded(Diagonals::Always, [least, 1020.0, 1023.9375, 1024.0]);
        let (world, request) = rough(rng, width, 17, profile);
        Judge::new(&world, 0).check(query, &request, &format!("width {width}"));
        assert!(begins_with_tiles(&world.map, &request));
        costs.push(answer(query, &world, &request).1);
    }
    assert!(costs[0] < 328_000.0 && costs[2] > 329_000.0 && costs[4] < f64::INFINITY, "{costs:?}");
}

#[test]
fn influence_is_paid_for() {
    let (rng, query) = (&mut Rng::with_seed(2), &mut Query::new());
    let (costly, request) = rough(rng, 61, 46, graded(Diagonals::Strict, [1.0, 2.0, 3.0, 4.0]));
    let costs: Vec<_> = costly.bounds.cells().map(|cell| costly.cell_cost(0, cell).unwrap_or(0.0)).collect();
    let even = Map::new(61, 46).unwrap();
    even.set_terrain(costly.bounds, &costs.iter().map(|&cost| u8::from(cost > 0.0)).collect::<Vec<_>>())
        .unwrap();
    let mut layer = Influence::new(&even).unwrap();
    layer
        .set(costly.bounds, &costs.iter().map(|cost| (cost - 1.0).max(0.0) as f32).collect::<Vec<_>>())
        .unwrap();
    let extra = layer.to_cost(1.0).unwrap();
    let request = PathRequest { influence: Some(&extra), ..request };
    let info = query.find_path(&even, &request).unwrap();
    let judge = Judge::new(&costly, 0);
    assert!(same_cost(info.cost, judge.costs(request.start, &[])[costly.index(request.goal)]));
    judge.check_path(query, request.start, &info, "influence");
    assert!(begins_with_tiles(&even, &request));
}

#[test]
fn the_cells_are_the_same_on_every_kernel_in_slices_and_when_warm() {
    let (rng, query) = (&mut Rng::with_seed(3), &mut Query::new());
    for diagonals in [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never] {
        for costs in [[1.0; 4], [1.0, 1.0, 2.0, 2.0]] {
            let (world, request) = rough(rng, 106, 91, graded(diagonals, costs));
            let whole = query.find_path(&world.map, &request).unwrap();
            let cells: Vec<_> = query.cells().collect();
            assert!(whole.outcome == Outcome::Found && begins_with_tiles(&world.map, &request));
            with_each_kernel(|kernel| {
                let again = || assert_eq!(query.find_path(&world.map, &request), Ok(whole));
                assert_eq!(allocation_counter::measure(again).count_total, 0);
                assert!(query.cells().eq(cells.iter().copied()), "{kernel:?}");
            });
            let (job, mut slices) = (Job::begin_path(&Arc::new(world.map), &request).unwrap(), 1);
            while job.advance(20).state == JobState::Running {
                slices += 1;
            }
            assert_eq!(job.read_path(query), Ok(whole));
            assert!(query.cells().eq(cells) && slices >= whole.expanded / 40, "{slices} slices");
        }
    }
}

#[test]
fn even_ground_takes_tiles_only_while_it_is_cluttered() {
    let (map, request) = (Map::new(128, 128).unwrap(), optimal(Cell::new(0, 0), Cell::new(127, 120)));
    let pillars = Rect::new(1, 1, 15, 15).cells().map(|at| Rect::new(at.x * 8 - 3, at.y * 8 - 3, 2, 2));
    pillars.for_each(|pillar| map.fill_terrain(pillar, 0).unwrap());
    assert!(begins_with_tiles(&map, &request));
    assert!(!begins_with_tiles(&map, &PathRequest { goal: Cell::new(20, 20), ..request }));
    // Joined to the top edge, they are the teeth of a comb.
    (1..16).for_each(|x| map.fill_terrain(Rect::new(x * 8 - 3, 0, 1, 118), 0).unwrap());
    assert!(!begins_with_tiles(&map, &request));
}
