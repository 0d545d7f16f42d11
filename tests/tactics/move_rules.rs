//! Zones of control, cells that can only be passed, and units that block corners.

use wayfield::{
    Algorithm, Cell, Diagonals, Goal, Link, Map, MapDesc, MoveRules, Outcome, Path, PathRequest, Profile,
    Query, RangeRequest, Rect, Search, TieBreak,
};
use wayfield_scenes::paths::{Judge, MODES};
use wayfield_scenes::{Features, Rng, World, same_cost};

/// Runs a case on open ground of this size amid walls: mirrored and turned in all eight ways, both within a sector and
/// across the borders of sectors, tiles and pages. It gets the map's cell for each of its own.
fn in_every_place(size: (i32, i32), diagonals: Diagonals, case: impl Fn(&Map, &dyn Fn(i32, i32) -> Cell)) {
    for (offset, symmetry) in
        [1, 13, 14, 15, 29].into_iter().flat_map(|offset| (0..8).map(move |it| (offset, it)))
    {
        let at = |x: i32, y: i32| {
            let x = offset + if symmetry & 1 == 1 { size.0 - 1 - x } else { x };
            let y = offset + if symmetry & 2 == 2 { size.1 - 1 - y } else { y };
            if symmetry & 4 == 4 { Cell::new(y, x) } else { Cell::new(x, y) }
        };
        let profile = Profile { diagonals, ..Profile::default() };
        let map = Map::with_desc(&MapDesc { width: 48, height: 48, profile, ..MapDesc::default() }).unwrap();
        map.fill_terrain(map.bounds(), 0).unwrap();
        Rect::new(0, 0, size.0, size.1).cells().for_each(|cell| map.set_cell(at(cell.x, cell.y), 1).unwrap());
        case(&map, &at);
    }
}

/// The outcome and end, on which both modes must agree.
#[track_caller]
fn ending(map: &Map, request: PathRequest) -> (Outcome, Cell) {
    let [fast, optimal] =
        MODES.map(|mode| Query::new().find_path(map, &PathRequest { mode, ..request }).unwrap());
    assert_eq!((fast.outcome, fast.end), (optimal.outcome, optimal.end));
    (fast.outcome, fast.end)
}

fn range(map: &Map, request: RangeRequest) -> Vec<Cell> {
    let mut query = Query::new();
    query.find_range(map, &request).unwrap();
    query.range().unwrap().map(|(cell, _)| cell).collect()
}

#[test]
fn a_zone_ends_a_move_but_may_be_left() {
    in_every_place((5, 1), Diagonals::Never, |map, at| {
        let rules = MoveRules { zones: &[at(2, 0)], ..MoveRules::default() };
        let from = |x| range(map, RangeRequest { rules, ..RangeRequest::new(at(x, 0), 4.0) });
        assert_eq!((from(0), from(2).len()), (vec![at(0, 0), at(1, 0), at(2, 0)], 5));
        let to = |from, to| PathRequest { rules, ..PathRequest::new(at(from, 0), at(to, 0)) };
        assert_eq!(ending(map, to(0, 2)), (Outcome::Found, at(2, 0)));
        assert_eq!(ending(map, to(2, 4)), (Outcome::Found, at(4, 0)));
        assert_eq!(ending(map, to(0, 4)).0, Outcome::Unreachable);
        assert_eq!(ending(map, PathRequest { partial: true, ..to(0, 4) }), (Outcome::Partial, at(2, 0)));
        map.add_link(&Link::new(at(2, 0), at(4, 0), 1.0)).unwrap();
        assert_eq!((ending(map, to(0, 4)).0, from(0).len()), (Outcome::Unreachable, 3));
    });
}

#[test]
fn a_diagonal_line_of_enemies_is_a_wall_if_they_block_corners() {
    for diagonals in [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always] {
        in_every_place((9, 9), diagonals, |map, at| {
            let avoid = &Vec::from_iter((0..9).map(|i| at(i, 8 - i)));
            for block_corners in [false, true] {
                let rules = MoveRules { block_corners, ..MoveRules::default() };
                let outcome =
                    ending(map, PathRequest { avoid, rules, ..PathRequest::new(at(2, 2), at(6, 6)) }).0;
                let count =
                    range(map, RangeRequest { avoid, rules, ..RangeRequest::new(at(2, 2), 99.0) }).len();
                let is_wall = block_corners && diagonals != Diagonals::Always;
                assert_eq!(
                    (outcome, count),
                    if is_wall { (Outcome::Unreachable, 36) } else { (Outcome::Found, 72) }
                );
            }
        });
    }
}

#[test]
fn an_ally_is_passed_but_never_stopped_on() {
    in_every_place((5, 1), Diagonals::Never, |map, at| {
        let rules = MoveRules { pass_only: &[at(0, 0), at(2, 0), at(4, 0)], ..MoveRules::default() };
        assert_eq!(
            range(map, RangeRequest { rules, ..RangeRequest::new(at(0, 0), 4.0) }),
            [0, 1, 3].map(|x| at(x, 0))
        );
        let to = |x| PathRequest { rules, ..PathRequest::new(at(0, 0), at(x, 0)) };
        assert_eq!(
            (ending(map, to(3)), ending(map, to(2)).0),
            ((Outcome::Found, at(3, 0)), Outcome::GoalBlocked)
        );
        assert_eq!(ending(map, PathRequest { partial: true, ..to(4) }), (Outcome::Partial, at(3, 0)));
        let near = PathRequest { goals: Some(&[Goal::within(at(4, 0), 2.0)]), ..to(0) };
        assert_eq!(ending(map, near), (Outcome::Found, at(3, 0)));
        assert_eq!(ending(map, PathRequest { ceiling: 2.0, ..near }).0, Outcome::OverCeiling);
    });
}

#[test]
fn a_path_goes_through_allies_to_the_middle_of_a_goal_area() {
    let (map, area, inside) =
        (Map::new(64, 64).unwrap(), Rect::new(20, 20, 30, 30), Rect::new(23, 23, 24, 24));
    let pass_only = &Vec::from_iter(area.cells().filter(|&cell| !inside.contains(cell)));
    let (goals, rules) = (&[Goal::at(area)], MoveRules { pass_only, ..MoveRules::default() });
    let request = PathRequest { rules, ..PathRequest::to_any(Cell::new(2, 30), goals) };
    assert_eq!(ending(&map, request), (Outcome::Found, Cell::new(23, 30)));
}

/// Nothing, scattered cells, a line, or a ring or block round `near`.
fn any_cells(rng: &mut Rng, world: &World, near: Cell) -> Vec<Cell> {
    let (radius, line, kind) = (rng.i32(0..4), world.random_cell(rng), rng.u8(..8));
    let is_chosen = |cell: &Cell| match (kind, (cell.x - near.x).abs().max((cell.y - near.y).abs())) {
        (0 | 1, _) => false,
        (2, _) => rng.u8(..40) == 0,
        (3, away) => away < 8 && rng.u8(..4) == 0,
        (4, _) => cell.x + cell.y == line.x + line.y,
        (5, _) => cell.x == line.x && rng.u8(..12) > 0,
        (6, away) => away == radius,
        (_, away) => away <= radius,
    };
    let mut cells = Vec::from_iter(world.bounds.cells().filter(is_chosen));
    rng.shuffle(&mut cells);
    cells
}

/// Runs `check` on requests with random rules, on random worlds.
fn for_requests(
    seeds: std::ops::Range<u64>,
    side: i32,
    check: impl Fn(&mut Rng, &Judge, &mut Query, PathRequest, &str),
) {
    let query = &mut Query::new();
    query.set_cache(16).unwrap();
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let world = World::random(rng, side, features);
        let (judge, goal) = (Judge::new(&world, 0), world.random_cell(rng));
        let Some(start) = world.random_open_cell(rng, 0) else { continue };
        // These differ in their lists alone, which the cache must notice.
        for _ in 0..4 {
            let [avoid, zones, pass_only] = &[(); 3].map(|()| {
                let near = if rng.bool() { start } else { goal };
                any_cells(rng, &world, near)
            });
            let rules = MoveRules { zones, pass_only, block_corners: rng.bool() };
            check(
                rng,
                &judge,
                query,
                PathRequest { avoid, rules, ..PathRequest::new(start, goal) },
                &format!("seed {seed}"),
            );
        }
    }
}

#[test]
fn paths_match_the_model() {
    for_requests(0..260, 60, |rng, judge, query, request, label| {
        let area = judge.world.random_rect(rng, 12);
        let goals = [Goal::within(request.goal, 3.0), Goal::at(area)];
        let has_goals = rng.bool();
        // A ceiling may end the search for a large goal before it is known to be out of reach, which the model allows
        // only where there are barriers.
        let has_ceiling =
            rng.u8(..3) == 0 && !(has_goals && request.avoid.is_empty() && request.rules.zones.is_empty());
        let request = PathRequest {
            goals: has_goals.then_some(&goals[..]),
            partial: rng.bool(),
            ceiling: if has_ceiling { rng.f64() * 60.0 } else { f64::INFINITY },
            tie_break: [TieBreak::Default, TieBreak::Any, TieBreak::Straight, TieBreak::FewestTurns]
                [rng.usize(..4)],
            ..request
        };
        judge.check(query, &request, label);
    });
}

#[test]
fn classic_searches_keep_the_rules() {
    for_requests(1000..1080, 30, |rng, judge, query, request, label| {
        let request = PathRequest { mode: MODES[1], partial: rng.bool(), ..request };
        let best = query.find_path(&judge.world.map, &request).unwrap();
        for algorithm in [Algorithm::AStar, Algorithm::Bidirectional, Algorithm::BreadthFirst] {
            let search = Search { algorithm, ..Search::default() };
            let info = query.find_path(&judge.world.map, &PathRequest { search, ..request }).unwrap();
            assert!(
                info.outcome == best.outcome
                    && (info.cost == best.cost || algorithm == Algorithm::BreadthFirst),
                "{label}"
            );
            assert!(judge.keeps(request.avoid, request.rules, &Vec::from_iter(query.cells())), "{label}");
        }
    });
}

#[test]
fn ranges_and_their_ways_match_the_model() {
    for_requests(2000..2120, 40, |rng, judge, query, PathRequest { start, avoid, rules, .. }, label| {
        let (world, budget) = (judge.world, f64::from(rng.u8(1..16)) + 0.01);
        let costs = judge.costs_under(start, avoid, rules);
        query
            .find_range(&world.map, &RangeRequest { avoid, rules, ..RangeRequest::new(start, budget) })
            .unwrap();
        let listed = Vec::from_iter(query.range().unwrap());
        for (cell, cost) in world.bounds.cells().zip(costs) {
            let is_in_range = cost <= budget && judge.may_stop(start, avoid, rules, cell);
            let (entry, info) =
                (listed.iter().find(|entry| entry.0 == cell), query.range_path(cell).unwrap());
            assert_eq!(
                [entry.is_some(), info.outcome == Outcome::Found],
                [is_in_range; 2],
                "{label}: {cell}"
            );
            if let Some(&(_, found)) = entry {
                assert!(same_cost(found, cost) && info.cost == found, "{label}: {cell}");
                assert!(judge.keeps(avoid, rules, &Vec::from_iter(query.cells())), "{label}: {cell}");
                judge.check_path(query, start, &info, label);
            }
        }
    });
}

#[test]
fn units_that_block_corners_cost_what_walls_would() {
    for_requests(3000..3100, 40, |_, judge, query, request, label| {
        let under = judge.world.footprint(0, request.start);
        let walls = Vec::from_iter(
            request.avoid.iter().filter(|cell| !under.contains(cell)).map(|&cell| Rect::from(cell)),
        );
        let rules = MoveRules { block_corners: true, ..request.rules };
        let request =
            PathRequest { mode: MODES[1], rules, goals: Some(&[Goal::within(request.goal, 2.0)]), ..request };
        let [units, walls] = [request, PathRequest { avoid: &[], trial_walls: &walls, ..request }]
            .map(|request| query.find_path(&judge.world.map, &request).unwrap().cost);
        assert_eq!(units, walls, "{label}");
    });
}

#[test]
fn a_few_zones_on_a_long_way_are_gone_round_without_a_search_of_the_map() {
    let (map, mut query) = (Map::new(512, 512).unwrap(), Query::new());
    let request = PathRequest::new(Cell::new(5, 100), Cell::new(500, 400));
    let plain = query.find_path(&map, &request).unwrap();
    let zones = &Vec::from_iter(query.cells().skip(50).step_by(100));
    let rules = MoveRules { zones, ..MoveRules::default() };
    let info = query.find_path(&map, &PathRequest { rules, ..request }).unwrap();
    assert!(query.cells().all(|cell| !zones.contains(&cell)));
    assert!(info.cost <= plain.cost * 1.02 && info.expanded < 2000, "{info:?}");
}

#[test]
fn a_smoothed_path_keeps_out_of_the_zones_that_it_does_not_end_in() {
    let (map, mut query, mut path) = (Map::new(12, 12).unwrap(), Query::new(), Path::new());
    let (goal, fence) = (Cell::new(10, 1), Rect::new(5, 0, 1, 8));
    let zones = &Vec::from_iter(fence.cells().chain([goal]));
    let rules = MoveRules { zones, ..MoveRules::default() };
    let info =
        query.find_path(&map, &PathRequest { rules, ..PathRequest::new(Cell::new(0, 1), goal) }).unwrap();
    path.set_from_query(&query, &map, 0, None, None).unwrap();
    path.smooth(&map, 0, 0.0).unwrap();
    // The string goes round the fence's two lower corners.
    let taut = 2.0 * 4.5f64.hypot(6.5) + 1.0;
    assert!(path.cost() < info.cost && (taut..taut + 0.2).contains(&path.cost()), "{:?}", path.points());
}

#[test]
fn a_follower_replans_round_units_that_block_corners() {
    let (map, mut query, mut path) = (Map::new(9, 9).unwrap(), Query::new(), Path::new());
    let (avoid, rules) = (
        &Vec::from_iter((1..9).map(|i| Cell::new(i, 8 - i))),
        MoveRules { block_corners: true, ..MoveRules::default() },
    );
    map.set_profile(0, &Profile { diagonals: Diagonals::OneSideFree, ..Profile::default() }).unwrap();
    query
        .find_path(&map, &PathRequest { avoid, rules, ..PathRequest::new(Cell::new(2, 2), Cell::new(6, 6)) })
        .unwrap();
    path.set_from_query(&query, &map, 0, None, None).unwrap();
    let mut follower = wayfield::Follower::new();
    follower.set_path(&path).unwrap();
    map.set_cell(Cell::new(0, 8), 0).unwrap();
    let info = follower.replan(&map, follower.position(), MODES[1], &mut query, &mut path);
    assert_eq!(info.unwrap().outcome, Outcome::Unreachable);
}

#[test]
fn a_cell_off_the_map_is_refused_and_the_last_result_stays() {
    let (map, mut query, outside) = (Map::new(8, 8).unwrap(), Query::new(), &[Cell::new(8, 0)][..]);
    let request = PathRequest::new(Cell::new(0, 0), Cell::new(3, 0));
    query.find_path(&map, &request).unwrap();
    for (zones, pass_only, name) in [(outside, &[][..], "zone of control"), (&[], outside, "pass-only")] {
        let rules = MoveRules { zones, pass_only, block_corners: false };
        let path = query.find_path(&map, &PathRequest { rules, ..request }).unwrap_err();
        let range = query
            .find_range(&map, &RangeRequest { rules, ..RangeRequest::new(request.start, 2.0) })
            .unwrap_err();
        assert!(path.to_string().contains(name) && path == range && query.cells().count() == 4);
    }
}
