//! Which of the equally cheap paths a request gets.

use crate::paths::{any_request, for_worlds};
use wayfield::{Cell, Diagonals, Map, MapDesc, Outcome, PathRequest, Profile, Query, Rect, TieBreak, Tiling};
use wayfield_scenes::geometry::{distance_to_segment, xy};
use wayfield_scenes::paths::{Judge, MODES};
use wayfield_scenes::{Rng, same_cost};

#[test]
fn every_tie_break_gives_a_legal_path_of_the_same_cost() {
    for_worlds(9000..9080, 50, |rng, judge, query, label| {
        for tie_break in [TieBreak::Any, TieBreak::Straight, TieBreak::FewestTurns].repeat(2) {
            judge.check(
                query,
                &PathRequest { tie_break, partial: rng.bool(), ..any_request(rng, judge) },
                label,
            );
        }
    });
}

/// The fewest turns of any cheapest path, by going through the cells in order of cost.
fn fewest_turns(judge: &Judge, start: Cell, goal: Cell) -> Option<usize> {
    let (world, costs) = (judge.world, judge.costs(start, &[]));
    let mut cells: Vec<_> =
        world.bounds.cells().filter(|&cell| costs[world.index(cell)].is_finite()).collect();
    cells.sort_by(|&a, &b| costs[world.index(a)].total_cmp(&costs[world.index(b)]));
    // For each cell, the heading and the turns of each way in.
    let mut ways = vec![Vec::new(); costs.len()];
    for from in cells {
        for (to, step) in world.steps(judge.profile, from) {
            if (costs[world.index(from)] + step - costs[world.index(to)]).abs() < 1e-9 {
                let side = world.sides(from).iter().position(|&side| side == to);
                let heading = side.ok_or((to.x - from.x, to.y - from.y));
                let turns =
                    ways[world.index(from)].iter().map(|&(last, turns)| turns + usize::from(last != heading));
                let turns = turns.min().unwrap_or(0);
                ways[world.index(to)].push((heading, turns));
            }
        }
    }
    ways[world.index(goal)].iter().map(|way| way.1).min()
}

#[test]
fn no_cheapest_path_has_fewer_turns() {
    let compared = std::cell::Cell::new(0);
    for_worlds(9100..9220, 40, |rng, judge, query, label| {
        let request = PathRequest { tie_break: TieBreak::FewestTurns, ..any_request(rng, judge) };
        let info = query.find_path(&judge.world.map, &request).unwrap();
        if info.outcome == Outcome::Found && info.end != request.start && judge.world.links.is_empty() {
            assert_eq!(
                Some(info.turning_point_count - 2),
                fewest_turns(judge, request.start, info.end),
                "{label}"
            );
            compared.set(compared.get() + 1);
        }
    });
    assert!(compared.get() > 50);
}

/// How far the query's path strays from the line between two cells.
fn stray(map: &Map, query: &Query, start: Cell, goal: Cell) -> f64 {
    let at = |cell| xy(map.cell_to_world(cell).unwrap());
    query.cells().map(|cell| distance_to_segment(at(cell), at(start), at(goal))).fold(0.0, f64::max)
}

#[test]
fn a_path_follows_the_line_over_open_ground_and_between_posts() {
    let (rng, query) = (&mut Rng::with_seed(1), &mut Query::new());
    for (tiling, diagonals, tie_break) in [
        (Tiling::Square, Diagonals::Never, TieBreak::Default),
        (Tiling::HexOddRows, Diagonals::Strict, TieBreak::Default),
        (Tiling::HexEvenColumns, Diagonals::Strict, TieBreak::Default),
        (Tiling::Square, Diagonals::Strict, TieBreak::Straight),
    ] {
        let profile = Profile { diagonals, ..Profile::default() };
        let map = Map::with_desc(&MapDesc { width: 200, height: 200, tiling, profile, ..MapDesc::default() })
            .unwrap();
        // A step is a cell long, and going round a post takes at most two more.
        for limit in [1.0, 3.0] {
            for mode in MODES.repeat(15) {
                let start = Cell::new(rng.i32(0..20) | 1, rng.i32(0..20) | 1);
                let goal = Cell::new(rng.i32(150..200) | 1, rng.i32(70..110) | 1);
                let request = PathRequest { mode, tie_break, ..PathRequest::new(start, goal) };
                let any =
                    query.find_path(&map, &PathRequest { tie_break: TieBreak::Any, ..request }).unwrap();
                let info = query.find_path(&map, &request).unwrap();
                assert!(info.cost < any.cost || same_cost(info.cost, any.cost));
                assert!(stray(&map, query, start, goal) <= limit, "{tiling:?}, {diagonals:?}, {request:?}");
            }
            for post in Rect::new(0, 0, 20, 20).cells() {
                map.set_cell(Cell::new(post.x * 10, post.y * 10), 0).unwrap();
            }
        }
    }
}
