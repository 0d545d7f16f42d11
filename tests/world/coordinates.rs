//! Negative coordinates, hex parity, and maps that scroll over the world.

use std::f64::consts::SQRT_2;
use wayfield::{
    Cell, Edge, Error, Layout, Link, Map, MapDesc, Mode, Obstacle, PathRequest, Point, Query, Rect, Shape,
    Tiling,
};
use wayfield_scenes::{Features, Rng, World, same_cost};

fn open_map(bounds: Rect, tiling: Tiling) -> Map {
    let Rect { x, y, width, height } = bounds;
    Map::with_desc(&MapDesc { width, height, origin: Cell::new(x, y), tiling, ..MapDesc::default() }).unwrap()
}

fn assert_cost(map: &Map, start: Cell, goal: Cell, expected: f64) {
    for mode in [Mode::Fast, Mode::Optimal] {
        let cost =
            Query::new().find_path(map, &PathRequest { mode, ..PathRequest::new(start, goal) }).unwrap().cost;
        assert!(same_cost(cost, expected), "{start} to {goal} on {map:?}, {:?}: {cost}", map.tiling());
    }
}

#[test]
fn negative_coordinates_round_down() {
    let map = open_map(Rect::new(-2, -2, 4, 4), Tiling::Square);
    assert_cost(&map, Cell::new(-2, -2), Cell::new(1, 1), 3.0 * SQRT_2);
    assert_cost(&map, Cell::new(1, -2), Cell::new(-2, 1), 3.0 * SQRT_2);
    assert!(matches!(map.cell(Cell::new(2, 0)), Err(Error::OutOfBounds(_))));
    assert_eq!(map.world_to_cell(0, Point::new(-0.5, -1.0)), Ok(Cell::new(-1, -1)));
    assert_eq!(map.cell_to_world(Cell::new(-2, 1)), Ok(Point::new(-1.5, 1.5)));
}

#[test]
fn hex_parity_follows_the_coordinates_whatever_the_origin() {
    let cases = [((0, 0), (1, 1), 2.0), ((0, 1), (1, 0), 1.0), ((0, -1), (1, 0), 1.0)];
    // The last origins put the cases across a sector border.
    for first in [-1, -2, -15, -16, -17] {
        for (tiling, flat, line) in [
            (Tiling::HexOddRows, false, 0),
            (Tiling::HexEvenRows, false, 1),
            (Tiling::HexOddColumns, true, 0),
            (Tiling::HexEvenColumns, true, 1),
        ] {
            let map = open_map(Rect::new(first, first, 40, 40), tiling);
            let cell = |(x, y)| if flat { Cell::new(y + line, x) } else { Cell::new(x, y + line) };
            for (from, to, cost) in cases {
                assert_cost(&map, cell(from), cell(to), cost);
                assert_cost(&map, cell(to), cell(from), cost);
            }
        }
    }
}

/// All that one cell holds, and where it is.
fn held(map: &Map, cell: Cell) -> ((u8, i16, u32), Point) {
    let (mut height, mut tags) = ([0], [0]);
    map.heights(cell.into(), &mut height).unwrap();
    map.tags(cell.into(), &mut tags).unwrap();
    ((map.cell(cell).unwrap(), height[0], tags[0]), map.cell_to_world(cell).unwrap())
}

fn moves(map: &Map) -> Vec<Vec<(Cell, f64)>> {
    map.bounds().cells().map(|cell| map.neighbours(0, cell).unwrap().collect()).collect()
}

#[test]
fn a_scrolled_map_equals_one_built_where_it_now_lies() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { floors: false, edges: true, links: true, ..Features::any(rng) };
        let world = World::random(rng, 30, features);
        let (map, old, bounds) = (&world.map, world.rebuilt().map, world.bounds);
        let patch = world.random_rect(rng, 9);
        [map, &old].iter().for_each(|map| map.fill_tags(patch, 5).unwrap());
        let rock = Obstacle::blocking(Shape::circle(map.cell_to_world(world.random_cell(rng)).unwrap(), 2.3));
        map.add_obstacle(&rock).unwrap();
        map.refresh().unwrap();
        let step = if features.hex { 2 } else { 1 };
        let (columns, rows) = (rng.i32(-6..=6) * step, rng.i32(-6..=6) * step);
        map.scroll(columns, rows, 7).unwrap();

        let desc = MapDesc {
            width: bounds.width,
            height: bounds.height,
            origin: Cell::new(bounds.x, bounds.y),
            tiling: world.tiling,
            layout: map.floor(0).unwrap().1,
            profile: world.profiles[0].clone(),
            unprepared: false,
        };
        let twin = Map::with_desc(&desc).unwrap();
        let moved = |cell: Cell, by: i32| {
            Some(Cell::new(cell.x + columns * by, cell.y + rows * by)).filter(|&cell| bounds.contains(cell))
        };
        for cell in bounds.cells() {
            let (values, at) = held(map, cell);
            let (expected, was) = moved(cell, 1).map_or(((7, 0, 0), at), |source| held(&old, source));
            assert!(
                values == expected && (at.x - was.x).abs() + (at.y - was.y).abs() < 1e-4,
                "seed {seed}, {cell}"
            );
            twin.set_cell(cell, values.0).unwrap();
            twin.fill_heights(cell.into(), values.1).unwrap();
            for next in world.sides(cell).into_iter().filter(|&next| bounds.contains(next)) {
                let edge =
                    moved(cell, 1).zip(moved(next, 1)).map_or(Edge::Open, |(a, b)| old.edge(a, b).unwrap());
                twin.set_edge(cell, next, edge).unwrap();
            }
        }
        for &(id, link) in &world.links {
            let kept =
                moved(link.from, -1).zip(moved(link.to, -1)).map(|(from, to)| Link { from, to, ..link });
            assert_eq!(map.link(id).ok(), kept, "seed {seed}");
            kept.iter().for_each(|link| _ = twin.add_link(link).unwrap());
        }
        twin.add_obstacle(&rock).unwrap();
        // Scrolling back shows up any half of an edge left at the border.
        for _ in 0..2 {
            assert_eq!(moves(map), moves(&twin), "seed {seed}");
            [map, &twin].iter().for_each(|map| map.scroll(-columns, -rows, 1).unwrap());
        }
    }
}

#[test]
fn a_scroll_that_cannot_keep_the_world_still_is_refused() {
    let map = open_map(Rect::new(0, 0, 9, 9), Tiling::HexOddRows);
    let grid = map.add_task_grid(3, 0).unwrap();
    map.mark_tiles(grid, Rect::new(1, 2, 1, 1), 4, 0).unwrap();
    let refusal = |columns, rows| map.scroll(columns, rows, 1).unwrap_err().to_string();
    assert!(refusal(3, 3).contains("even") && refusal(2, 0).contains("whole tiles") && map.revision() == 1);
    let mut marks = [9; 9];
    map.scroll(-3, 6, 1).and_then(|()| map.tiles(grid, Rect::new(0, 0, 3, 3), &mut marks)).unwrap();
    assert_eq!(marks, [0, 0, 4, 0, 0, 0, 0, 0, 0]);
    map.remove_task_grid(grid).and_then(|()| map.scroll(i32::MAX, i32::MIN, 8)).unwrap();
    assert!(map.bounds().cells().all(|cell| map.cell(cell) == Ok(8)));
    map.add_floor(Rect::new(0, 0, 2, 2), &Layout::default()).unwrap();
    assert!(refusal(0, 2).contains("floors"));
}
