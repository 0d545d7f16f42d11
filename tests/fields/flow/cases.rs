//! Small inputs for faults that pathfinders have shipped: mirrored, turned, and set across tile and sector borders.

use super::walker::Walker;
use std::f64::consts::SQRT_2;
use wayfield::Diagonals::{self, Always, Never, OneSideFree, Strict};
use wayfield::{
    Cell, Edge, Field, FieldGoal, FieldOptions, Goal, Link, MapDesc, Point, Profile, Rect, Tiling,
};
use wayfield_scenes::{World, same_cost};

const NONE: f64 = f64::INFINITY;

type Spot = (i32, i32);

/// A picture, placed in a map of walls.
struct Stage {
    world: World,
    size: Spot,
    /// A bit each for mirroring x, mirroring y and swapping them.
    symmetry: u8,
    margin: i32,
}

impl Stage {
    fn cell(&self, (x, y): Spot) -> Cell {
        let x = if self.symmetry & 1 == 0 { x } else { self.size.0 - 1 - x };
        let y = if self.symmetry & 2 == 0 { y } else { self.size.1 - 1 - y };
        let (x, y) = if self.symmetry & 4 == 0 { (x, y) } else { (y, x) };
        Cell::new(x + self.margin - 2, y + self.margin - 2)
    }

    fn rect(&self, from: Spot, to: Spot) -> Rect {
        let (a, b) = (self.cell(from), self.cell(to));
        Rect::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    fn field(&self, goal: Spot) -> Field {
        Field::to(&self.world.map, self.cell(goal)).unwrap()
    }

    /// Also requires that the arrows and the smooth direction arrive from every cell that has a route.
    #[track_caller]
    fn expect_in(&self, field: &mut Field, start: Cell, expected: f64) {
        let (cost, place) = (field.cost(start).unwrap(), (self.symmetry, self.margin));
        assert!(same_cost(cost, expected), "{place:?}: {cost}, not {expected}");
        for cell in self.rect((0, 0), (self.size.0 - 1, self.size.1 - 1)).cells() {
            let cost = field.cost(cell).unwrap();
            if cost.is_finite() {
                let onward = |&at: &Cell| field.next(at).unwrap().filter(|&next| next != at);
                let route: Vec<_> = std::iter::successors(Some(cell), onward).take(99).collect();
                assert!(same_cost(self.world.path_cost(0, &route).unwrap(), cost), "{place:?}: {route:?}");
                let walk = Walker { world: &self.world, profile: 0, avoid: &[] }.walk(
                    field,
                    cell,
                    Point::default(),
                    || 0.3,
                );
                assert_eq!(field.cost(walk.unwrap().end), Ok(0.0));
            }
        }
    }

    #[track_caller]
    fn expect(&self, start: Spot, goal: Spot, expected: f64) {
        self.expect_in(&mut self.field(goal), self.cell(start), expected);
    }
}

/// Tiles meet 15 cells from the map's first, and sectors 16. The first cell is (-2, -2).
fn stages(picture: &str, diagonals: Diagonals) -> impl Iterator<Item = Stage> {
    let drawn = World::from_picture(picture, diagonals);
    let size = (drawn.bounds.width, drawn.bounds.height);
    [0, 12, 13, 14, 15].into_iter().flat_map(|margin| (0..8).map(move |symmetry| (margin, symmetry))).map(
        move |(margin, symmetry)| {
            let (width, height) = if symmetry & 4 == 0 { size } else { (size.1, size.0) };
            let (width, height, origin) = (width + 2 * margin, height + 2 * margin, Cell::new(-2, -2));
            let profile = drawn.profiles[0].clone();
            let world = World::new(&MapDesc { width, height, origin, profile, ..MapDesc::default() });
            let mut stage = Stage { world, size, symmetry, margin };
            stage.world.fill(stage.world.bounds, 0);
            for cell in drawn.bounds.cells() {
                stage.world.fill(stage.cell((cell.x, cell.y)).into(), drawn.map.cell(cell).unwrap());
            }
            stage
        },
    )
}

#[test]
fn pictures_have_their_costs() {
    let pinch = "..##/..##/##../##..";
    for (picture, diagonals, start, goal, cost) in [
        (".999./.....", Strict, (0, 0), (4, 0), 2.0 + 2.0 * SQRT_2),
        ("22222/11111", Never, (0, 0), (4, 0), 7.0),
        (".#/..", Always, (0, 0), (1, 1), SQRT_2),
        (".#/..", OneSideFree, (0, 0), (1, 1), SQRT_2),
        (".#/..", Strict, (0, 0), (1, 1), 2.0),
        (".#/#.", Always, (0, 0), (1, 1), SQRT_2),
        (".#/#.", OneSideFree, (0, 0), (1, 1), NONE),
        (".#/#.", Strict, (0, 0), (1, 1), NONE),
        ("..#..", Strict, (2, 0), (4, 0), NONE),
        ("..#..", Strict, (0, 0), (2, 0), NONE),
        (".", Strict, (0, 0), (0, 0), 0.0),
        (pinch, Always, (0, 0), (3, 3), 3.0 * SQRT_2),
        (pinch, OneSideFree, (0, 0), (3, 3), NONE),
        ("......../####..../......../........", Never, (0, 0), (0, 2), 10.0),
        (".../.#.", Strict, (0, 0), (2, 1), 3.0),
        ("..../.#..", Strict, (0, 0), (3, 1), 2.0 + SQRT_2),
        ("..../..../..../....", Strict, (0, 0), (3, 3), 3.0 * SQRT_2),
        (".9", Strict, (0, 0), (1, 0), 9.0),
        (".9", Strict, (1, 0), (0, 0), 1.0),
    ] {
        stages(picture, diagonals).for_each(|stage| stage.expect(start, goal, cost));
    }
}

#[test]
fn the_direction_stays_out_of_costly_terrain() {
    for (picture, goal) in
        [(".9./...", (2, 0)), (".9999./.9999./....../999999", (5, 0)), (".999./9.9.9/99.99", (4, 0))]
    {
        for stage in stages(picture, Strict) {
            let (walker, nudge) =
                (Walker { world: &stage.world, profile: 0, avoid: &[] }, Point::new(0.1, -0.2));
            let walk = walker.walk(&mut stage.field(goal), stage.cell((0, 0)), nudge, || 0.07).unwrap();
            let costly = walk.cells.iter().find(|&&cell| stage.world.cell_cost(0, cell) != Some(1.0));
            assert_eq!(costly, None, "{picture}, {}", stage.symmetry);
        }
    }
}

#[test]
fn the_cheapest_of_many_goals_wins() {
    let field =
        |stage: &Stage, goals: &[FieldGoal]| Field::new(&stage.world.map, goals, &FieldOptions::default());
    for stage in stages(".#./.#./...", Never) {
        let goals = [(2, 0), (1, 2)].map(|goal| stage.cell(goal).into());
        stage.expect_in(&mut field(&stage, &goals).unwrap(), stage.cell((0, 0)), 3.0);
    }
    for stage in stages("...##./...##./......", Never) {
        let goals = [Goal::beside(stage.rect((3, 0), (4, 1))).into()];
        stage.expect_in(&mut field(&stage, &goals).unwrap(), stage.cell((0, 0)), 2.0);
    }
}

#[test]
fn wide_units_go_round_narrow_gaps() {
    for mut stage in stages("..#../...../..#../..#../...../.....", Never) {
        for (size, cost) in [(1, 5.0), (2, 11.0), (3, NONE)] {
            stage.world.profiles[0] = Profile { body_size: size as u32, ..stage.world.profiles[0].clone() };
            stage.world.map.set_profile(0, &stage.world.profiles[0]).unwrap();
            let [start, goal] = [0, 3].map(|x| stage.rect((x, 0), ((x + size - 1).min(4), size - 1)));
            let mut field = Field::to(&stage.world.map, Cell::new(goal.x, goal.y)).unwrap();
            stage.expect_in(&mut field, Cell::new(start.x, start.y), cost);
        }
    }
}

#[test]
fn an_update_sees_edits_on_and_off_the_route() {
    for mut stage in stages("......../...#..../...#..../........", Never) {
        let (mut field, mut last) = (stage.field((7, 0)), 7.0);
        for (spot, terrain, cost) in
            [((3, 0), 0, 13.0), ((3, 0), 1, 7.0), ((3, 3), 0, 7.0), ((3, 0), 0, NONE)]
        {
            stage.world.fill(stage.cell(spot).into(), terrain);
            assert_eq!(field.is_stale(&stage.world.map), Ok(true));
            assert_eq!(field.cost(stage.cell((0, 0))), Ok(last));
            field.update(&stage.world.map).unwrap();
            stage.expect_in(&mut field, stage.cell((0, 0)), cost);
            last = cost;
        }
    }
}

#[test]
fn edges_and_links_have_a_direction() {
    for mut stage in stages("...", Strict) {
        stage.world.set_edge(stage.cell((1, 0)), stage.cell((2, 0)), Edge::Forward);
        stage.expect((0, 0), (2, 0), 2.0);
        stage.expect((2, 0), (0, 0), NONE);
    }
    for mut stage in stages("../..", Never) {
        stage.world.set_edge(stage.cell((0, 0)), stage.cell((1, 0)), Edge::Wall);
        stage.expect((0, 0), (1, 0), 3.0);
    }
    for mut stage in stages("..........", Strict) {
        stage.world.add_link(Link::new(stage.cell((0, 0)), stage.cell((9, 0)), 1.0));
        stage.expect((1, 0), (8, 0), 3.0);
        stage.expect((8, 0), (1, 0), 7.0);
    }
}

#[test]
fn hex_parity_holds_at_negative_rows() {
    let (origin, tiling) = (Cell::new(-15, -15), Tiling::HexOddRows);
    let world = World::new(&MapDesc { width: 20, height: 20, origin, tiling, ..MapDesc::default() });
    for (row, goal_row, cost) in [(0, 1, 2.0), (1, 0, 1.0), (-1, 0, 1.0)] {
        assert_eq!(Field::to(&world.map, Cell::new(1, goal_row)).unwrap().cost(Cell::new(0, row)), Ok(cost));
    }
}
