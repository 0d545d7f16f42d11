//! Every kind of request, on random mixes of every kind of map, against the model.

use wayfield::{
    Cell, Diagonals, Goal, Link, Map, Mode, Outcome, PathRequest, Query, RangeRequest, Rect, Tiling,
};
use wayfield_scenes::paths::{Judge, MODES, answer, check_twin};
use wayfield_scenes::{Features, Rng, World, same_cost};

/// Runs `check` on each of many seeded worlds, before and after some edits, with one query for all.
pub fn for_worlds(
    seeds: std::ops::Range<u64>,
    side: i32,
    check: impl Fn(&mut Rng, &Judge, &mut Query, &str),
) {
    let query = &mut Query::new();
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let mut world = World::random(rng, side, features);
        let profile = rng.u32(..2);
        for _ in 0..2 {
            check(rng, &Judge::new(&world, profile), query, &format!("seed {seed}"));
            (0..5).for_each(|_| world.random_edit(rng, features));
        }
    }
}

/// A request from a cell that is open if any is, to any cell.
pub fn any_request(rng: &mut Rng, judge: &Judge) -> PathRequest<'static> {
    let Judge { world, profile, .. } = *judge;
    let start = world.random_open_cell(rng, profile).unwrap_or(world.random_cell(rng));
    PathRequest { profile, ..PathRequest::new(start, world.random_cell(rng)) }
}

pub fn any_goals(rng: &mut Rng, world: &World) -> Vec<Goal> {
    let goal = |rng: &mut Rng| match (rng.u8(..4), world.random_rect(rng, 5)) {
        (0, _) => Goal::at(world.random_cell(rng)),
        (1, rect) => Goal::at(rect),
        (2, rect) => Goal::beside(rect),
        (_, rect) => {
            Goal { min_range: rng.u8(..3).into(), ..Goal::within(rect, 2.0 + f32::from(rng.u8(..9)) / 2.0) }
        }
    };
    (0..rng.u8(1..4)).map(|_| goal(rng)).collect()
}

/// Scattered cells, a line, or a ring round `goal`.
pub fn any_crowd(rng: &mut Rng, world: &World, goal: Cell) -> Vec<Cell> {
    let mut cells: Vec<_> = match rng.u8(..3) {
        0 => (0..20).map(|_| world.random_cell(rng)).collect(),
        1 => Rect { x: world.random_cell(rng).x, width: 1, ..world.bounds }.cells().collect(),
        _ => {
            let radius = rng.i32(0..4);
            let on_ring = |cell: &Cell| (cell.x - goal.x).abs().max((cell.y - goal.y).abs()) == radius;
            world.bounds.cells().filter(on_ring).collect()
        }
    };
    rng.shuffle(&mut cells);
    cells
}

#[test]
fn paths_match_dijkstra_and_a_rebuilt_map() {
    for_worlds(0..150, 56, |rng, judge, query, label| {
        let twin = judge.world.rebuilt();
        for _ in 0..6 {
            let request = any_request(rng, judge);
            judge.check(query, &request, label);
            check_twin(query, judge.world, &twin, &request, label);
        }
    });
}

#[test]
fn goals_partial_paths_ceilings_and_avoided_cells_compose() {
    for_worlds(1000..1150, 40, |rng, judge, query, label| {
        let twin = judge.world.rebuilt();
        for _ in 0..6 {
            let plain = any_request(rng, judge);
            let (goals, crowd) = (any_goals(rng, judge.world), any_crowd(rng, judge.world, plain.goal));
            let request = PathRequest {
                goals: rng.bool().then_some(&goals),
                avoid: if rng.bool() { &crowd } else { &[] },
                ceiling: if rng.u8(..3) == 0 { rng.f64() * 60.0 } else { f64::INFINITY },
                partial: rng.bool(),
                ..plain
            };
            judge.check(query, &request, label);
            check_twin(query, judge.world, &twin, &request, label);
        }
    });
}

#[test]
fn tags_make_goals_alone_and_with_a_range() {
    for_worlds(2000..2060, 40, |rng, judge, query, label| {
        for _ in 0..4 {
            let goals =
                [Goal { tags: rng.u32(1..4), ..any_goals(rng, judge.world)[0] }, Goal::tagged(rng.u32(1..4))];
            let request = PathRequest { goals: Some(&goals[rng.usize(..2)..]), ..any_request(rng, judge) };
            judge.check(query, &request, label);
            judge.world.map.fill_tags(judge.world.random_rect(rng, 12), rng.u32(1..4)).unwrap();
        }
    });
}

#[test]
fn the_least_cost_is_the_least_ceiling_that_gives_a_path() {
    for_worlds(3000..3060, 64, |rng, judge, query, label| {
        for _ in 0..4 {
            let request = PathRequest { mode: Mode::Optimal, ..any_request(rng, judge) };
            let (_, cost, ..) = answer(query, judge.world, &request);
            for mode in MODES.into_iter().filter(|_| cost.is_finite() && cost > 0.0) {
                let mut under =
                    |ceiling| answer(query, judge.world, &PathRequest { mode, ceiling, ..request });
                assert_eq!(under(cost).1, cost, "{label}");
                assert_eq!(under(cost.next_down()).0, Outcome::OverCeiling, "{label}");
            }
        }
    });
}

#[test]
fn trial_walls_act_as_real_ones_and_leave_no_trace() {
    for_worlds(4000..4080, 40, |rng, judge, query, label| {
        let world = judge.world;
        let line = Rect { x: world.random_cell(rng).x, width: 1, ..world.bounds };
        let walls = [world.random_rect(rng, 8), world.random_rect(rng, 3), line];
        let (walls, mut built) = (&walls[..rng.usize(1..=3)], world.rebuilt());
        walls.iter().for_each(|&wall| built.fill(wall, 0));
        for mode in MODES {
            let request = PathRequest { mode, partial: rng.bool(), ..any_request(rng, judge) };
            let (before, revision) = (answer(query, world, &request), world.map.revision());
            let trial = PathRequest { trial_walls: walls, ..request };
            let real = answer(query, &built, &PathRequest { mode: Mode::Optimal, ..request });
            assert_eq!(answer(query, world, &trial), real, "{label}");
            assert_eq!(query.find_path(&world.map, &trial).unwrap().revision, revision);
            assert_eq!((answer(query, world, &request), world.map.revision()), (before, revision), "{label}");
        }
    });
}

/// The length of the shortest walk between two cells with nothing in the way.
fn open_walk(judge: &Judge, from: Cell, to: Cell) -> f64 {
    let (wide, high) = (f64::from((from.x - to.x).abs()), f64::from((from.y - to.y).abs()));
    match (judge.world.tiling, judge.world.profiles[judge.profile as usize].diagonals) {
        (Tiling::Square, Diagonals::Never) => wide + high,
        (Tiling::Square, _) => {
            wide.max(high) + wide.min(high) * (judge.world.diagonal_length(judge.profile) - 1.0)
        }
        _ => judge.range(from, to),
    }
}

#[test]
fn an_escape_takes_the_best_of_the_nearest_exits() {
    for_worlds(5000..5300, 32, |rng, judge, query, label| {
        let Judge { world, profile, .. } = *judge;
        // The module `escapes` has the cases where something lies between a body and its nearest exit.
        if world.has_barriers(profile) || world.profiles[profile as usize].body_size > 1 {
            return;
        }
        let cost = |cell| world.cell_cost(profile, cell);
        let walls: Vec<_> = world.bounds.cells().filter(|&cell| cost(cell).is_none()).collect();
        for &start in (0..4).filter_map(|_| rng.choice(&walls)) {
            let goal = world.bounds.cells().find(|&cell| cost(cell).is_some()).unwrap_or(start);
            let request =
                PathRequest { profile, escape: true, mode: Mode::Optimal, ..PathRequest::new(start, goal) };
            let (outcome, total, _, cells) = answer(query, world, &request);
            let here = |cell| world.map.floor_at(cell) == world.map.floor_at(start);
            let mut exits: Vec<_> =
                world.bounds.cells().filter(|&cell| cost(cell).is_some() && here(cell)).collect();
            let gap = |cell| judge.shortfall(&[Goal::at(start)], cell);
            let nearest = exits.iter().map(|&cell| gap(cell)).fold(f64::INFINITY, f64::min);
            exits.retain(|&cell| gap(cell) < nearest + 1e-6);
            let through = |&exit: &Cell| {
                open_walk(judge, start, exit) * cost(exit).unwrap()
                    + judge.costs(exit, &[])[world.index(goal)]
            };
            let least = exits.iter().map(through).fold(f64::INFINITY, f64::min);
            assert!(same_cost(total, least), "{label}: {request:?} costs {total}, not {least}");
            assert_eq!(outcome == Outcome::StartBlocked, exits.is_empty(), "{label}");
            if let Some(out) = cells.iter().position(|cell| exits.contains(cell)) {
                let lead: f64 = cells[..=out].windows(2).map(|pair| open_walk(judge, pair[0], pair[1])).sum();
                let rest = world.path_cost(profile, &cells[out..]).unwrap();
                assert!(
                    cells[0] == start && same_cost(lead * cost(cells[out]).unwrap() + rest, total),
                    "{label}"
                );
            } else {
                assert_eq!(least, f64::INFINITY, "{label}");
            }
        }
    });
}

#[test]
fn a_range_holds_every_cell_within_the_budget_and_the_way_to_each() {
    for_worlds(6000..6100, 48, |rng, judge, query, label| {
        let Judge { world, profile, .. } = *judge;
        let PathRequest { start, goal, .. } = any_request(rng, judge);
        let crowd = if rng.bool() { any_crowd(rng, world, goal) } else { Vec::new() };
        let budget = if rng.u8(..4) == 0 { f64::INFINITY } else { f64::from(rng.u8(..30)) + 0.003 };
        let info = query
            .find_range(
                &world.map,
                &RangeRequest { profile, avoid: &crowd, ..RangeRequest::new(start, budget) },
            )
            .unwrap();
        let range: Vec<_> = query.range().unwrap().collect();
        if world.cell_cost(profile, start).is_none() {
            return assert_eq!((info.outcome, range.len()), (Outcome::StartBlocked, 0));
        }
        let costs = judge.costs(start, &crowd);
        let within = costs.iter().filter(|cost| cost.is_finite() && **cost <= budget).count();
        assert_eq!((range.len(), info.cell_count), (within, within), "{label}");
        assert!(range.iter().all(|&(cell, cost)| same_cost(cost, costs[world.index(cell)])), "{label}");
        assert!(
            range.is_sorted_by(|(a, first), (b, second)| (first, a.y, a.x) < (second, b.y, b.x)),
            "{label}"
        );
        for cell in [goal, start, range[range.len() - 1].0, range[range.len() / 2].0] {
            let path = query.range_path(cell).unwrap();
            match range.iter().find(|(known, _)| *known == cell) {
                Some(&(_, cost)) => {
                    assert_eq!((path.outcome, path.cost, path.end), (Outcome::Found, cost, cell), "{label}");
                    judge.check_path(query, start, &path, label);
                }
                None => {
                    assert_eq!((path.outcome, query.cells().count()), (Outcome::OverCeiling, 0), "{label}")
                }
            }
        }
    });
}

#[test]
fn links_are_honoured_however_many_span_the_map() {
    let map = Map::new(129, 64).unwrap();
    map.fill_terrain(Rect::new(64, 0, 1, 64), 0).unwrap();
    let mut query = Query::new();
    for rows in [Rect::new(10, 0, 10, 10), Rect::new(10, 10, 10, 54)] {
        for from in rows.cells() {
            map.add_link(&Link::new(from, Cell::new(from.x + 100, from.y), 50.0)).unwrap();
        }
        for (mode, partial) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
            let there = PathRequest { mode, partial, ..PathRequest::new(Cell::new(0, 0), Cell::new(128, 0)) };
            let info = query.find_path(&map, &there).unwrap();
            assert_eq!((info.outcome, info.cost, info.link_count), (Outcome::Found, 78.0, 1));
            let back = query
                .find_path(&map, &PathRequest { start: there.goal, goal: there.start, ..there })
                .unwrap();
            assert_eq!(back.outcome, if partial { Outcome::Partial } else { Outcome::Unreachable });
        }
    }
}
