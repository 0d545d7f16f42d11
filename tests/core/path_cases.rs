//! Small maps on which pathfinders are known to go wrong. Each is also mirrored, rotated, and set into a
//! large map across a sector's corner.

use std::f64::consts::SQRT_2;
use wayfield::Diagonals::{Always, Never, OneSideFree, Strict};
use wayfield::Outcome::{Found, GoalBlocked, Partial, StartBlocked, Unreachable};
use wayfield::{
    Cell, Diagonals, Edge, Goal, Link, Map, MapDesc, Mode, Outcome, PathInfo, PathRequest, Profile, Query,
    RangeRequest, Rect, Tiling,
};
use wayfield_scenes::same_cost;

const MODES: [Mode; 2] = [Mode::Fast, Mode::Optimal];
type At = (i32, i32);

/// A picture in one of its placings.
struct Scene {
    map: Map,
    size: At,
    /// Bits that mirror x, mirror y, and swap the axes.
    symmetry: u8,
    corner: At,
}

/// The picture under all eight symmetries, alone and walled into a map whose sectors meet inside it.
fn scenes(picture: &str, diagonals: Diagonals) -> impl Iterator<Item = Scene> {
    let rows: Vec<_> = picture.split('/').collect();
    let size = (rows[0].len() as i32, rows.len() as i32);
    let placings = [None, Some((31, 47)), Some((30, 46))].into_iter();
    placings.flat_map(|corner| (0..8).map(move |symmetry| (corner, symmetry))).map(
        move |(corner, symmetry)| {
            let own = if symmetry & 4 == 0 { size } else { (size.1, size.0) };
            let (width, height) = corner.map_or(own, |_| (own.0 + 70, own.1 + 90));
            let profile = Profile { diagonals, ..Profile::default() };
            let map = Map::with_desc(&MapDesc { width, height, profile, ..MapDesc::default() }).unwrap();
            if let Some((x, y)) = corner {
                map.fill_terrain(Rect::new(x - 1, y - 1, own.0 + 2, own.1 + 2), 0).unwrap();
            }
            let scene = Scene { map, size, symmetry, corner: corner.unwrap_or_default() };
            for (y, row) in (0..).zip(&rows) {
                for (x, letter) in (0..).zip(row.chars()) {
                    scene.paint(
                        (x, y),
                        letter.to_digit(10).map_or(u8::from(letter == '.'), |digit| digit as u8),
                    );
                }
            }
            scene
        },
    )
}

impl Scene {
    fn rect(&self, (x, y): At, (width, height): At) -> Rect {
        let x = if self.symmetry & 1 == 0 { x } else { self.size.0 - x - width };
        let y = if self.symmetry & 2 == 0 { y } else { self.size.1 - y - height };
        let (x, y, width, height) =
            if self.symmetry & 4 == 0 { (x, y, width, height) } else { (y, x, height, width) };
        Rect::new(x + self.corner.0, y + self.corner.1, width, height)
    }

    /// Where a body of `size` stands, when it stands on `at` in the picture.
    fn stand(&self, at: At, size: i32) -> Cell {
        let Rect { x, y, .. } = self.rect(at, (size, size));
        Cell::new(x, y)
    }

    fn cell(&self, at: At) -> Cell {
        self.stand(at, 1)
    }

    fn paint(&self, at: At, terrain: u8) {
        self.map.set_cell(self.cell(at), terrain).unwrap();
    }

    fn request(&self, start: At, goal: At) -> PathRequest<'static> {
        PathRequest::new(self.cell(start), self.cell(goal))
    }

    #[track_caller]
    fn costs(&self, start: At, goal: At, cost: Option<f64>) {
        gives(&self.map, self.request(start, goal), cost.map_or(Unreachable, |_| Found), cost);
    }
}

/// Checks the outcome and cost in both modes, and returns both answers.
#[track_caller]
fn gives(map: &Map, request: PathRequest, outcome: Outcome, cost: Option<f64>) -> [PathInfo; 2] {
    let infos = MODES.map(|mode| Query::new().find_path(map, &PathRequest { mode, ..request }).unwrap());
    for info in infos {
        let right = info.outcome == outcome && same_cost(info.cost, cost.unwrap_or(f64::INFINITY));
        assert!(right, "{request:?} gave {info:?}, not {outcome:?} at {cost:?}");
    }
    infos
}

#[test]
fn costs_and_corner_rules_are_honoured() {
    let pinch = "..##/..##/##../##..";
    for (picture, diagonals, start, goal, cost) in [
        (".999./.....", Strict, (0, 0), (4, 0), Some(2.0 + 2.0 * SQRT_2)),
        ("22222/11111", Never, (0, 0), (4, 0), Some(7.0)),
        (".#/..", Always, (0, 0), (1, 1), Some(SQRT_2)),
        (".#/..", OneSideFree, (0, 0), (1, 1), Some(SQRT_2)),
        (".#/..", Strict, (0, 0), (1, 1), Some(2.0)),
        (".#/#.", Always, (0, 0), (1, 1), Some(SQRT_2)),
        (".#/#.", OneSideFree, (0, 0), (1, 1), None),
        (".#/#.", Strict, (0, 0), (1, 1), None),
        (pinch, Always, (0, 0), (3, 3), Some(3.0 * SQRT_2)),
        (pinch, OneSideFree, (0, 0), (3, 3), None),
        (pinch, Strict, (0, 0), (3, 3), None),
        (pinch, Never, (0, 0), (3, 3), None),
        ("...", Strict, (0, 0), (1, 0), Some(1.0)),
        ("...", Strict, (1, 0), (2, 0), Some(1.0)),
        ("......../####..../......../........", Never, (0, 0), (0, 2), Some(10.0)),
        (".9", Strict, (0, 0), (1, 0), Some(9.0)),
        (".9", Strict, (1, 0), (0, 0), Some(1.0)),
    ] {
        scenes(picture, diagonals).for_each(|scene| scene.costs(start, goal, cost));
    }
}

#[test]
fn a_partial_path_ends_on_the_cheapest_of_the_nearest_cells() {
    for scene in scenes("...../.###./.#.#./.###./.....", Never) {
        let request = PathRequest { partial: true, ..scene.request((0, 1), (2, 2)) };
        assert_eq!(
            gives(&scene.map, request, Partial, Some(1.0)).map(|info| info.end),
            [scene.cell((0, 2)); 2]
        );
    }
}

#[test]
fn an_end_in_a_wall_is_reported_or_made_good() {
    for scene in scenes("..#..", Strict) {
        let (out, into) = (scene.request((2, 0), (4, 0)), scene.request((0, 0), (2, 0)));
        gives(&scene.map, out, StartBlocked, None);
        gives(&scene.map, PathRequest { escape: true, ..out }, Found, Some(2.0));
        gives(&scene.map, into, GoalBlocked, None);
        let partial = gives(&scene.map, PathRequest { partial: true, ..into }, Partial, Some(1.0));
        assert_eq!(partial.map(|info| info.end), [scene.cell((1, 0)); 2]);
        assert_eq!(
            gives(&scene.map, scene.request((1, 0), (1, 0)), Found, Some(0.0)).map(|info| info.cell_count),
            [1; 2]
        );
    }
}

#[test]
fn a_sealed_goal_floods_nothing() {
    let (map, goal) = (Map::new(1024, 1024).unwrap(), Cell::new(512, 511));
    let ring: Vec<_> = Rect::new(511, 510, 3, 3).cells().filter(|&cell| cell != goal).collect();
    let request = PathRequest::new(Cell::new(3, 511), goal);
    let check = |request| {
        let partial = gives(&map, PathRequest { partial: true, ..request }, Partial, Some(507.0));
        assert!(partial.iter().all(|info| info.expanded < 1000), "{partial:?}");
        gives(&map, request, Unreachable, None).map(|info| info.expanded)
    };
    assert!(check(PathRequest { avoid: &ring, ..request }).iter().all(|&expanded| expanded < 1000));
    ring.iter().for_each(|&cell| map.set_cell(cell, 0).unwrap());
    assert_eq!(check(request), [0, 0]);
    assert_eq!(
        gives(&map, PathRequest::new(Cell::new(509, 511), goal), Unreachable, None).map(|info| info.expanded),
        [0, 0]
    );
}

#[test]
fn the_nearest_goal_is_the_cheapest_to_reach() {
    for scene in scenes(".#./.#./...", Never) {
        let goals = [(2, 0), (1, 2)].map(|at| Goal::at(scene.cell(at)));
        let infos = gives(&scene.map, PathRequest::to_any(scene.cell((0, 0)), &goals), Found, Some(3.0));
        assert_eq!(infos.map(|info| (info.goal_index, info.end)), [(1, scene.cell((1, 2))); 2]);
        gives(&scene.map, PathRequest::to_any(scene.cell((0, 0)), &[]), GoalBlocked, None);
    }
    for scene in scenes("...##./...##./......", Never) {
        let goals = [Goal::beside(scene.rect((3, 0), (2, 2)))];
        let infos = gives(&scene.map, PathRequest::to_any(scene.cell((0, 0)), &goals), Found, Some(2.0));
        assert_eq!(infos.map(|info| info.end), [scene.cell((2, 0)); 2]);
    }
}

#[test]
fn a_range_counts_terrain() {
    for scene in scenes(".3../....", Never) {
        let mut query = Query::new();
        let info = query.find_range(&scene.map, &RangeRequest::new(scene.cell((0, 0)), 3.0)).unwrap();
        assert_eq!(info.cell_count, 5);
        for (at, cost) in [((0, 0), 0.0), ((0, 1), 1.0), ((1, 1), 2.0), ((1, 0), 3.0), ((2, 1), 3.0)] {
            assert!(query.range().unwrap().any(|entry| entry == (scene.cell(at), cost)));
        }
    }
}

#[test]
fn a_wide_body_takes_the_wide_gap() {
    for scene in scenes("..#../...../..#../..#../...../.....", Never) {
        for (size, outcome, cost) in [(1, Found, Some(5.0)), (2, Found, Some(11.0)), (3, StartBlocked, None)]
        {
            scene
                .map
                .set_profile(0, &Profile { diagonals: Never, body_size: size as u32, ..Profile::default() })
                .unwrap();
            let request = PathRequest::new(scene.stand((0, 0), size), scene.stand((3, 0), size.min(2)));
            gives(&scene.map, request, outcome, cost);
        }
    }
}

#[test]
fn every_edit_is_seen() {
    for scene in scenes("......../...#..../...#..../........", Never) {
        for (y, terrain, cost) in
            [(0, 1, Some(7.0)), (0, 0, Some(13.0)), (0, 1, Some(7.0)), (3, 0, Some(7.0)), (0, 0, None)]
        {
            scene.paint((3, y), terrain);
            scene.costs((0, 0), (7, 0), cost);
        }
    }
}

#[test]
fn negative_coordinates_and_hex_parity_are_right() {
    let desc = MapDesc { width: 4, height: 4, origin: Cell::new(-2, -2), ..MapDesc::default() };
    let request = |(x, y), (to_x, to_y)| PathRequest::new(Cell::new(x, y), Cell::new(to_x, to_y));
    let squares = Map::with_desc(&desc).unwrap();
    gives(&squares, request((-2, -2), (1, 1)), Found, Some(3.0 * SQRT_2));
    assert!(Query::new().find_path(&squares, &request((-2, -2), (2, 0))).is_err());
    for first in [-1, -2, -16, -17] {
        let (origin, tiling) = (Cell::new(first, first), Tiling::HexOddRows);
        let hexes =
            Map::with_desc(&MapDesc { width: 40, height: 40, origin, tiling, ..desc.clone() }).unwrap();
        for (start, goal, cost) in [((0, 0), (1, 1), 2.0), ((0, 1), (1, 0), 1.0), ((0, -1), (1, 0), 1.0)] {
            gives(&hexes, request(start, goal), Found, Some(cost));
        }
    }
}

#[test]
fn long_dear_paths_do_not_overflow() {
    for (width, height) in [(300, 1), (4096, 4096)] {
        let map = Map::new(width, height).unwrap();
        map.fill_terrain(map.bounds(), 255).unwrap();
        for y in (1..height).step_by(2) {
            map.fill_terrain(Rect::new(y / 2 % 2, y, width - 1, 1), 0).unwrap();
        }
        let (lanes, last) = ((height + 1) / 2, (height - 1) / 2 * 2);
        let goal = Cell::new(if lanes % 2 == 1 { width - 1 } else { 0 }, last);
        let cost = 255.0 * f64::from(lanes * (width - 1) + last);
        assert_eq!(
            gives(&map, PathRequest::new(Cell::new(0, 0), goal), Found, Some(cost)).map(|info| info.cost),
            [cost; 2]
        );
    }
}

#[test]
fn edges_have_a_direction() {
    for scene in scenes("...", Strict) {
        scene.map.set_edge(scene.cell((1, 0)), scene.cell((2, 0)), Edge::Forward).unwrap();
        scene.costs((0, 0), (2, 0), Some(2.0));
        scene.costs((2, 0), (0, 0), None);
    }
    for scene in scenes("../..", Never) {
        scene.map.set_edge(scene.cell((0, 0)), scene.cell((1, 0)), Edge::Wall).unwrap();
        scene.costs((0, 0), (1, 0), Some(3.0));
    }
}

#[test]
fn a_teleporter_behind_the_start_is_found() {
    for scene in scenes("..........", Strict) {
        scene.map.add_link(&Link::new(scene.cell((0, 0)), scene.cell((9, 0)), 1.0)).unwrap();
        scene.costs((1, 0), (8, 0), Some(3.0));
        scene.costs((8, 0), (1, 0), Some(7.0));
    }
}

#[test]
fn a_trial_building_shows_its_detour_or_that_it_seals() {
    for scene in scenes(".#./.../...", Never) {
        let walls = [(1, 1), (1, 2)].map(|at| scene.cell(at).into());
        let (request, revision) = (scene.request((0, 1), (2, 1)), scene.map.revision());
        gives(&scene.map, PathRequest { trial_walls: &walls[..1], ..request }, Found, Some(4.0));
        gives(&scene.map, PathRequest { trial_walls: &walls, ..request }, Unreachable, None);
        gives(&scene.map, request, Found, Some(2.0));
        assert_eq!(scene.map.revision(), revision);
    }
}
