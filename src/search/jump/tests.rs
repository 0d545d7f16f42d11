//! Jump point search against a plain Dijkstra over the surface's moves.

use super::JumpSearch;
use crate::core::{Area, Cell, Cost, Direction, Pos, Rect};
use crate::grid::{BitLines, Diagonals, Profile, Route, Surface};
use crate::map::Needs;
use crate::{Map, MapDesc, Tiling};
use fastrand::Rng;
use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

const RULES: [Diagonals; 4] =
    [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never];

fn surface_of(map: &Map) -> Arc<Surface> {
    map.rebuilt(Needs::default()).surface
}

pub(super) fn surface(area: Area, diagonals: Diagonals, terrain: impl FnMut(Pos) -> u8) -> Arc<Surface> {
    let profile = Profile { diagonals, ..Profile::default() };
    let desc = MapDesc { width: area.width(), height: area.height(), profile, ..MapDesc::default() };
    let map = Map::with_desc(&desc).unwrap();
    map.set_terrain(map.bounds(), &area.cells().map(terrain).collect::<Vec<_>>()).unwrap();
    surface_of(&map)
}

/// The cost to every cell, row by row.
fn dijkstra(surface: &Surface, start: Pos) -> Vec<Option<Cost>> {
    let mut costs = vec![None; surface.area().len()];
    let mut heap = BinaryHeap::from([Reverse((Cost::ZERO, start))]);
    while let Some(Reverse((cost, pos))) = heap.pop() {
        if let known @ None = &mut costs[(pos.y * surface.area().width() + pos.x) as usize] {
            *known = Some(cost);
            heap.extend(
                surface.moves[pos].map(|way| Reverse((cost + surface.step_cost(pos, way), pos.step(way)))),
            );
        }
    }
    costs
}

/// Searches, and walks the route a step at a time.
fn walked(search: &mut JumpSearch, surface: &Surface, start: Pos, goal: Pos, ceiling: Cost) -> Option<Cost> {
    let mut route = Route::default();
    let cost = crate::runtime::at_once(async |meter| {
        search.find(surface, start, goal, ceiling, &mut route, meter).await
    })
    .unwrap()?;
    let mut sum = Cost::ZERO;
    for (from, to) in route.cells().zip(route.cells().skip(1)) {
        let direction = Direction::toward(to.x - from.x, to.y - from.y).unwrap();
        assert!(surface.moves[from].has(direction), "no step from {from:?} to {to:?}");
        sum += surface.step_cost(from, direction);
    }
    assert_eq!((route.start(), route.end(), sum), (start, goal, cost));
    Some(cost)
}

/// Checks the paths from `start` to each other open cell of `goals`, with no ceiling and with one on either side of the cost.
fn check(search: &mut JumpSearch, surface: &Surface, start: Pos, goals: impl Iterator<Item = Pos>) {
    if !surface.is_open(start) {
        return;
    }
    let (costs, area) = (dijkstra(surface, start), surface.area());
    for goal in goals.filter(|&goal| goal != start && surface.is_open(goal)) {
        let expected = costs[(goal.y * area.width() + goal.x) as usize];
        let case = (surface.mover.diagonals, area, start, goal);
        assert_eq!(walked(search, surface, start, goal, Cost::INFINITE), expected, "{case:?}");
        if let Some(cost) = expected {
            assert_eq!(walked(search, surface, start, goal, cost), expected, "{case:?}");
            assert_eq!(walked(search, surface, start, goal, Cost(cost.0 - 1)), None, "{case:?}");
        }
    }
}

#[test]
fn every_neighbourhood_is_crossed_optimally() {
    let (mut search, area) = (JumpSearch::default(), Area::sized(5, 5));
    for (rule, walls) in RULES.into_iter().flat_map(|rule| (0..=255).map(move |walls| (rule, walls))) {
        let is_wall = |pos| crate::core::Moves(walls).any(|side| Pos::new(2, 2).step(side) == pos);
        let surface = surface(area, rule, |pos| u8::from(!is_wall(pos)));
        area.cells().for_each(|start| check(&mut search, &surface, start, area.cells()));
    }
}

#[test]
fn random_maps_match_dijkstra() {
    let sides = [
        1, 2, 9, 16, 17, 47, 48, 49, 55, 56, 57, 58, 61, 62, 63, 64, 65, 96, 97, 112, 113, 114, 127, 128,
        129, 130,
    ];
    let mut search = JumpSearch::default();
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let area = Area::sized(rng.choice(sides).unwrap(), rng.choice(sides).unwrap());
        let any_cell = |rng: &mut Rng| Pos::new(rng.i32(area.columns()), rng.i32(area.rows()));
        let walls: Vec<Area> = (0..rng.usize(..12))
            .map(|_| {
                let (long, short) = (rng.i32(1..100), rng.i32(1..4));
                let (width, height) = if rng.bool() { (long, short) } else { (short, long) };
                Area::new(any_cell(&mut rng), width, height)
            })
            .collect();
        let (noise, ground) = (rng.choice([0.0, 0.002, 0.02, 0.1, 0.25, 0.4, 0.55]).unwrap(), rng.u8(1..));
        let surface = surface(area, RULES[seed as usize % 4], |pos| {
            if rng.f64() < noise || walls.iter().any(|wall| wall.contains(pos)) { 0 } else { ground }
        });
        let start = any_cell(&mut rng);
        check(&mut search, &surface, start, (0..16).map(|_| any_cell(&mut rng)));
    }
}

#[test]
fn detours_longer_than_the_ring_of_buckets_are_optimal() {
    let (area, mut rng) = (Area::sized(1500, 24), Rng::with_seed(1));
    for rule in RULES {
        let surface = surface(area, rule, |pos| {
            let gap = if pos.y % 12 == 5 { 1499 } else { 0 };
            u8::from(if pos.y % 6 == 5 { pos.x == gap } else { pos.x < 2 || rng.u16(..400) > 0 })
        });
        check(&mut JumpSearch::default(), &surface, Pos::new(0, 0), (0..24).map(|y| Pos::new(y * y, y)));
    }
}

#[test]
fn the_longest_lines_do_not_wrap_into_their_neighbours() {
    let side = crate::MAX_SIDE;
    for area in [Area::sized(side, 3), Area::sized(3, side)] {
        let (first, last) = (Pos::new(0, 0), Pos::new(area.width() - 1, area.height() - 1));
        let corners = [first, last, Pos::new(last.x, 0), Pos::new(0, last.y)];
        let surface = surface(area, Diagonals::Strict, |pos| {
            u8::from((pos.x + pos.y) % 999 != 5 || pos.x == 1 || pos.y == 1)
        });
        for start in corners {
            check(&mut JumpSearch::default(), &surface, start, corners.into_iter());
        }
    }
}

#[test]
fn a_route_does_not_depend_on_earlier_searches() {
    let (mut used, mut rng) = (JumpSearch::default(), Rng::with_seed(2));
    for round in 0..60 {
        let area = Area::sized(rng.i32(20..90), rng.i32(20..90));
        let (start, goal) = (Pos::new(0, 0), Pos::new(area.width() - 1, area.height() - 1));
        let surface =
            surface(area, RULES[round % 4], |pos| u8::from(pos == start || pos == goal || rng.u8(..8) > 0));
        let answer = |search: &mut JumpSearch| {
            let mut route = Route::default();
            (
                crate::runtime::at_once(async |meter| {
                    search.find(&surface, start, goal, Cost::INFINITE, &mut route, meter).await
                }),
                route,
                search.expanded(),
            )
        };
        assert_eq!(answer(&mut used), answer(&mut JumpSearch::default()));
    }
}

#[test]
fn a_ceiling_bounds_the_work() {
    let (start, walled_in) = (Pos::new(300, 300), Pos::new(310, 300));
    for rule in RULES {
        let is_wall = |pos: Pos| (pos.x - walled_in.x).abs().max((pos.y - walled_in.y).abs()) == 1;
        let surface = surface(Area::sized(600, 600), rule, |pos| u8::from(!is_wall(pos)));
        let mut search = JumpSearch::default();
        assert_eq!(walked(&mut search, &surface, start, walled_in, Cost(32 * Cost::ONE.0)), None);
        assert!((1..20).contains(&search.expanded()), "{rule:?} expanded {}", search.expanded());
    }
}

#[test]
fn repaired_bits_equal_fresh_ones() {
    let (map, mut rng) = (Map::new(150, 140).unwrap(), Rng::with_seed(3));
    map.view(0).unwrap();
    for _ in 0..60 {
        map.fill_terrain(Rect::new(rng.i32(0..130), rng.i32(0..120), 20, 20), rng.u8(..2)).unwrap();
        assert!(map.view(0).unwrap().surface.open_bits == surface_of(&map).open_bits);
    }
}

#[test]
fn lanes_show_the_open_cells_in_every_direction() {
    let (area, mut rng) = (Area::sized(144, 97), Rng::with_seed(4));
    let surface = surface(area, Diagonals::Strict, |_| rng.u8(..2));
    for (pos, facing) in area.cells().zip([0, 2, 4, 6, 2].map(Direction::new).into_iter().cycle()) {
        let lines = surface.open_bits.facing(facing);
        let turned = lines.turn(pos.into());
        let [left, middle, right] = lines.lanes(turned, turned.y() - 1);
        for (word, aside) in [(left, -1), (middle, 0), (right, 1)] {
            let shows = |ahead: i32| word >> (ahead + 1) & 1 == 1;
            let is_open = |ahead| surface.is_open(pos.steps(facing, ahead).steps(facing.turned(2), aside));
            assert!(
                (-1..=BitLines::AHEAD as i32).all(|ahead| shows(ahead) == is_open(ahead)),
                "{pos:?} {facing:?}"
            );
        }
    }
}

#[test]
fn it_applies_only_to_even_squares() {
    let map = Map::new(8, 8).unwrap();
    map.set_cell(Cell::new(1, 1), 0).unwrap();
    assert!(JumpSearch::applies(&surface_of(&map)));
    map.set_cell(Cell::new(1, 1), 2).unwrap();
    assert!(!JumpSearch::applies(&surface_of(&map)));
    let hexes = MapDesc { width: 8, height: 8, tiling: Tiling::HexOddRows, ..MapDesc::default() };
    assert!(!JumpSearch::applies(&surface_of(&Map::with_desc(&hexes).unwrap())));
}
