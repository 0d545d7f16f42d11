//! The cells that shapes cover, against cell-by-cell geometry in world space and dense sampling.

use std::collections::HashSet;
use wayfield::{Cell, Error, Form, Layout, Map, MapDesc, Point, Pose, Rect, Shape, Tiling};
use wayfield_scenes::Rng;

type Xy = (f64, f64);

const TILINGS: [Tiling; 5] =
    [Tiling::Square, Tiling::HexOddRows, Tiling::HexEvenRows, Tiling::HexOddColumns, Tiling::HexEvenColumns];

fn point(x: f64, y: f64) -> Point {
    Point::new(x as f32, y as f32)
}

fn xy(point: Point) -> Xy {
    (point.x.into(), point.y.into())
}

fn covered(map: &Map, shape: &Shape) -> Vec<Cell> {
    map.shape_cells(shape).unwrap().collect()
}

fn cells(x: i32, y: i32, width: i32, height: i32) -> Vec<Cell> {
    Rect::new(x, y, width, height).cells().collect()
}

/// A small map of any tiling, with cells that are seldom regular.
fn random_map(rng: &mut Rng) -> Map {
    let kind = rng.usize(..7);
    let cell_width = [0.1, 1.0, 32.0][rng.usize(..3)];
    let layout = Layout {
        origin: Point::new(cell_width * (rng.f32() * 20.0 - 10.0), cell_width * (rng.f32() * 20.0 - 10.0)),
        cell_width,
        cell_height: cell_width * [0.3, 0.866, 1.0, 1.1547, 2.5][rng.usize(..5)],
        isometric: kind == 6,
    };
    let (origin, tiling) =
        (Cell::new(rng.i32(-9..9), rng.i32(-9..9)), TILINGS[kind % 5 * usize::from(kind < 5)]);
    Map::with_desc(&MapDesc { width: 13, height: 12, origin, tiling, layout, ..MapDesc::default() }).unwrap()
}

/// A cell's corners in the world, from the manual's account of layouts, scaled about its centre.
fn corners(map: &Map, cell: Cell, scale: f64) -> Vec<Xy> {
    let layout = map.floor(0).unwrap().1;
    let (x, y) = (f64::from(cell.x), f64::from(cell.y));
    let shift = |line: i32, shifted: i32| if line.rem_euclid(2) == shifted { 1.0 } else { 0.5 };
    let pointy = vec![(0.0, -0.5), (0.5, -0.25), (0.5, 0.25), (0.0, 0.5), (-0.5, 0.25), (-0.5, -0.25)];
    let flat = pointy.iter().map(|&(x, y)| (y, x)).collect();
    let (centre, offsets) = match map.tiling() {
        Tiling::HexOddRows => ((x + shift(cell.y, 1), 0.75 * y + 0.5), pointy),
        Tiling::HexEvenRows => ((x + shift(cell.y, 0), 0.75 * y + 0.5), pointy),
        Tiling::HexOddColumns => ((0.75 * x + 0.5, y + shift(cell.x, 1)), flat),
        Tiling::HexEvenColumns => ((0.75 * x + 0.5, y + shift(cell.x, 0)), flat),
        _ if layout.isometric => {
            (((x - y) / 2.0, (x + y + 1.0) / 2.0), vec![(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)])
        }
        _ => ((x + 0.5, y + 0.5), vec![(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]),
    };
    let ((left, top), (width, height)) =
        (xy(layout.origin), xy(Point::new(layout.cell_width, layout.cell_height)));
    let place =
        |(dx, dy): Xy| (left + (centre.0 + dx * scale) * width, top + (centre.1 + dy * scale) * height);
    offsets.into_iter().map(place).collect()
}

/// A shape near the map. With `solid`, it is at least a tenth of a cell thick.
fn random_shape(rng: &mut Rng, map: &Map, solid: bool) -> Shape {
    let unit = f64::from(map.floor(0).unwrap().1.cell_width);
    let bounds = map.bounds();
    let (x, y) =
        corners(map, Cell::new(bounds.x + rng.i32(-2..15), bounds.y + rng.i32(-2..14)), rng.f64())[1];
    let mut length = |most: f64| unit * if solid || rng.bool() { 0.25 + rng.f64() * most } else { 0.0 };
    let (size, radius, inflation) = (point(length(8.0), length(8.0)), length(4.0) as f32, length(1.5) as f32);
    let mut near = || point(unit * (rng.f64() * 12.0 - 6.0), unit * (rng.f64() * 12.0 - 6.0));
    let (from, to, direction) = (near(), near(), near());
    let form = match rng.u8(..6) {
        0 => Form::Rectangle { size },
        1 => Form::Box { size },
        2 => Form::Circle { radius },
        3 => Form::Segment { from, to, thickness: radius },
        _ => {
            // A star is concave, and never crosses itself.
            let (count, winding) = (rng.u32(4..14), if rng.bool() { 1.0 } else { -1.0 });
            let tip = |number| {
                let angle = winding * std::f64::consts::TAU * (f64::from(number) + rng.f64() * 0.8)
                    / f64::from(count);
                let reach = unit * (0.5 + rng.f64() * 7.0);
                point(reach * angle.cos(), reach * angle.sin())
            };
            Form::Polygon((0..count).map(tip).collect())
        }
    };
    let direction = [Point::default(), Point::new(0.0, -3.0), direction, direction][rng.usize(..4)];
    let pose = Pose { position: point(x, y), direction, floor: 0 };
    Shape { inflation: if rng.u8(..3) == 0 { inflation } else { 0.0 }, ..Shape::new(form, pose) }
}

/// A shape as the points within a radius of a polygon in the world.
struct Figure {
    corners: Vec<Xy>,
    radius: f64,
}

impl Figure {
    fn new(shape: &Shape) -> Self {
        let rectangle = |(width, height): Xy, shift: f64| {
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(x, y)| ((x - shift) * width, (y - shift) * height))
                .to_vec()
        };
        let (corners, radius) = match &shape.form {
            Form::Rectangle { size } => (rectangle(xy(*size), 0.0), 0.0),
            Form::Box { size } => (rectangle(xy(*size), 0.5), 0.0),
            Form::Circle { radius } => (vec![(0.0, 0.0)], *radius),
            Form::Segment { from, to, thickness } => (vec![xy(*from), xy(*to)], thickness / 2.0),
            Form::Polygon(points) => (points.iter().copied().map(xy).collect(), 0.0),
            other => panic!("{other:?} is not modelled"),
        };
        let ((left, top), (dx, dy)) = (xy(shape.pose.position), xy(shape.pose.direction));
        let (sin, cos) = dy.atan2(dx).sin_cos();
        let corners = corners.into_iter().map(|(x, y)| (left + x * cos - y * sin, top + x * sin + y * cos));
        Self { corners: corners.collect(), radius: f64::from(radius + shape.inflation) }
    }

    fn holds(&self, at: Xy) -> bool {
        winds_round(&self.corners, at) || sides(&self.corners).any(|side| distance(side, at) <= self.radius)
    }

    fn meets(&self, cell: &[Xy]) -> bool {
        let parts = |line, (a, b)| turn(line, a) * turn(line, b) < 0.0;
        let near = |own, side: (Xy, Xy)| {
            (parts(own, side) && parts(side, own)) || distance(side, own.0) <= self.radius
        };
        winds_round(cell, self.corners[0])
            || cell.iter().any(|&corner| self.holds(corner))
            || sides(&self.corners).any(|own| sides(cell).any(|side| near(own, side)))
    }

    /// The share of a convex cell that it holds, by a low-discrepancy set of samples.
    fn share_of(&self, cell: &[Xy]) -> f64 {
        let across = |part: fn(&Xy) -> f64, share: f64| {
            let (low, high) =
                cell.iter().map(part).fold((f64::MAX, f64::MIN), |(a, b), at| (a.min(at), b.max(at)));
            low + (high - low) * share
        };
        let samples = (0..987).map(|n| (f64::from(n) + 0.5, f64::from(n * 610 % 987) + 0.5));
        let inside: Vec<_> = samples
            .map(|(x, y)| (across(|at| at.0, x / 987.0), across(|at| at.1, y / 987.0)))
            .filter(|&at| winds_round(cell, at))
            .collect();
        inside.iter().filter(|&&at| self.holds(at)).count() as f64 / inside.len() as f64
    }
}

fn sides(corners: &[Xy]) -> impl Iterator<Item = (Xy, Xy)> {
    (0..corners.len()).map(|at| (corners[at], corners[(at + 1) % corners.len()]))
}

fn turn((a, b): (Xy, Xy), at: Xy) -> f64 {
    (b.0 - a.0) * (at.1 - a.1) - (b.1 - a.1) * (at.0 - a.0)
}

fn winds_round(corners: &[Xy], at: Xy) -> bool {
    let winding = |(a, b): (Xy, Xy)| {
        i32::from(a.0 <= at.0 && at.0 < b.0 && turn((a, b), at) < 0.0)
            - i32::from(b.0 <= at.0 && at.0 < a.0 && turn((a, b), at) > 0.0)
    };
    sides(corners).map(winding).sum::<i32>() != 0
}

fn distance((a, b): (Xy, Xy), at: Xy) -> f64 {
    let (dx, dy, x, y) = (b.0 - a.0, b.1 - a.1, at.0 - a.0, at.1 - a.1);
    let share = if a == b { 0.0 } else { ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0) };
    ((x - dx * share).powi(2) + (y - dy * share).powi(2)).sqrt()
}

#[test]
fn cells_lie_where_the_manual_says() {
    for seed in 0..100 {
        let map = random_map(&mut Rng::with_seed(seed));
        let unit = f64::from(map.floor(0).unwrap().1.cell_width);
        for cell in map.bounds().cells() {
            let (centre, expected) = (xy(map.cell_to_world(cell).unwrap()), corners(&map, cell, 0.0)[0]);
            assert!(distance((centre, centre), expected) < 1e-4 * unit, "seed {seed}, {cell}");
            for (scale, inside) in [(0.99, true), (1.01, false)] {
                for (x, y) in corners(&map, cell, scale) {
                    assert_eq!(
                        map.world_to_cell(0, point(x, y)).unwrap() == cell,
                        inside,
                        "seed {seed}, {cell}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_shape_covers_the_cells_that_it_overlaps() {
    let mut total = 0;
    for seed in 0..4000 {
        let rng = &mut Rng::with_seed(seed);
        let (map, solid) = (random_map(rng), rng.bool());
        let shape = random_shape(rng, &map, solid);
        let (figure, found) = (Figure::new(&shape), covered(&map, &shape));
        assert!(found.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x)), "seed {seed}");
        assert!(found.iter().all(|&cell| map.bounds().contains(cell)), "seed {seed}");
        let [surely, perhaps] = if solid { [0.9979, 0.9982] } else { [0.99, 1.01] };
        for cell in map.bounds().cells() {
            let listed = found.contains(&cell);
            let scale = if listed { perhaps } else { surely };
            assert_eq!(listed, figure.meets(&corners(&map, cell, scale)), "seed {seed}, {cell}: {shape:?}");
        }
        total += found.len();
    }
    assert!(total > 40_000, "{total}");
}

#[test]
fn coverage_keeps_the_cells_filled_by_more_than_the_share() {
    let mut dropped = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let map = random_map(rng);
        let shape = random_shape(rng, &map, true);
        let coverage = [0.1, 0.5, 0.9, 1.0, rng.f32()][rng.usize(..5)];
        let (figure, overlapped) = (Figure::new(&shape), covered(&map, &shape));
        let found = covered(&map, &Shape { coverage, ..shape });
        assert!(found.iter().all(|cell| overlapped.contains(cell)), "seed {seed}");
        for &cell in &overlapped {
            let excess = figure.share_of(&corners(&map, cell, 1.0)) - f64::from(coverage);
            let agrees = if found.contains(&cell) { excess > -0.025 } else { excess < 0.025 };
            assert!(agrees, "seed {seed}, {cell}: {excess} over {coverage}");
        }
        dropped += overlapped.len() - found.len();
    }
    assert!(dropped > 2000, "{dropped}");
}

#[test]
fn a_cell_as_a_polygon_covers_that_cell_alone() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let map = random_map(rng);
        let cell = Cell::new(map.bounds().x + rng.i32(0..13), map.bounds().y + rng.i32(0..12));
        let outline: Vec<_> = corners(&map, cell, 1.0).into_iter().map(|(x, y)| point(x, y)).collect();
        for coverage in [0.0, 1e-6, 0.5, 1.0] {
            assert_eq!(
                covered(&map, &Shape { coverage, ..Shape::polygon(outline.clone()) }),
                [cell],
                "seed {seed}"
            );
        }
    }
}

#[test]
fn flush_shapes_spare_their_neighbours_whatever_the_rounding() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..3000 {
        let size: f32 = [0.1, 0.3, 1.0 / 3.0, 1.0, 17.7][rng.usize(..5)];
        let [first, far] = [(); 2].map(|()| [0, -700, 4096, -30_000][rng.usize(..4)]);
        let origin = Point::new(far as f32 * size, 0.37);
        let layout = Layout { origin, cell_width: size, ..Layout::default() };
        let desc =
            MapDesc { width: 40, height: 40, origin: Cell::new(first, -first), layout, ..MapDesc::default() };
        let map = Map::with_desc(&desc).unwrap();
        let (x, y, width, height) =
            (first + rng.i32(1..30), rng.i32(1..30) - first, rng.i32(1..8), rng.i32(1..8));
        let at = |dx: f32, dy: f32| {
            Point::new(origin.x + (x as f32 + dx) * size, origin.y + (y as f32 + dy) * size)
        };
        let (wide, high) = (width as f32, height as f32);
        let outline = [at(0.0, 0.0), at(wide, 0.0), at(wide, high), at(0.0, high)];
        for shape in [
            Shape::rectangle(at(0.0, 0.0), Point::new(wide * size, high * size)),
            Shape::rotated_box(
                at(wide / 2.0, high / 2.0),
                Point::new(high * size, wide * size),
                Point::new(0.0, 2.0),
            ),
            Shape::polygon(outline),
            Shape { coverage: 1.0, ..Shape::polygon(outline) },
        ] {
            assert_eq!(covered(&map, &shape), cells(x, y, width, height), "{shape:?} on {desc:?}");
        }
        for shape in [
            Shape::segment(at(0.5, 0.5), at(wide - 0.5, 0.5), size),
            Shape::segment(at(0.0, 0.0), at(wide, 0.0), 0.0),
            Shape::rectangle(at(0.0, 0.0), Point::new(wide * size, 0.0)),
        ] {
            assert_eq!(covered(&map, &shape), cells(x, y, width, 1), "{shape:?} on {:?}", desc.layout);
        }
        assert_eq!(covered(&map, &Shape::circle(at(0.5, 0.5), size / 2.0)), cells(x, y, 1, 1));
        assert_eq!(covered(&map, &Shape::circle(at(0.0, 0.0), 0.0)), cells(x, y, 1, 1));
        let half_over = Shape::rectangle(at(0.0, 0.0), Point::new(1.5 * size, size));
        assert_eq!(covered(&map, &Shape { coverage: 0.5, ..half_over }), cells(x, y, 1, 1));
    }
}

#[test]
fn a_thin_line_has_no_gaps_even_along_edges() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let map = random_map(rng);
        let [from, to] = [(); 2].map(|()| {
            let cell = Cell::new(map.bounds().x + rng.i32(2..11), map.bounds().y + rng.i32(2..10));
            let (x, y) = corners(&map, cell, f64::from(rng.u8(..2)))[rng.usize(..4)];
            point(x, y)
        });
        let thickness = map.floor(0).unwrap().1.cell_width * [0.0, 1e-4, 1e-3, 3e-3][rng.usize(..4)];
        let found = covered(&map, &Shape::segment(from, to, thickness));
        for step in 0..=50 {
            let ((x, y), (end_x, end_y), share) = (xy(from), xy(to), f64::from(step) / 50.0);
            let at = (x + (end_x - x) * share, y + (end_y - y) * share);
            assert!(
                found.iter().any(|&cell| winds_round(&corners(&map, cell, 1.03), at)),
                "seed {seed}, {at:?}"
            );
        }
    }
}

#[test]
fn huge_shapes_are_clipped_to_their_floor() {
    for tiling in TILINGS {
        let map = Map::with_desc(&MapDesc { width: 30, height: 20, tiling, ..MapDesc::default() }).unwrap();
        let floors = [Rect::new(20, 3, 10, 5), Rect::new(2, 1, 5, 9), Rect::new(7, 6, 4, 14)];
        floors.iter().for_each(|&rect| _ = map.add_floor(rect, &Layout::default()).unwrap());
        let huge = Point::new(f32::MAX, f32::MAX);
        for shape in [
            Shape::circle(Point::default(), f32::MAX),
            Shape::rectangle(Point::new(-1e30, -1e30), huge),
            Shape::rotated_box(Point::default(), huge, huge),
            Shape::segment(Point::new(-1e9, 3.0), Point::new(1e9, 1e3), 1e6),
            Shape::polygon([Point::new(-1e20, -1e20), Point::new(1e20, -1e20), Point::new(0.0, 1e20)]),
            Shape { inflation: f32::MAX, ..Shape::circle(Point::default(), f32::MAX) },
        ] {
            for (floor, coverage) in (0..4).flat_map(|floor| [(floor, 0.0), (floor, 1.0)]) {
                let shape = Shape { pose: Pose { floor, ..shape.pose }, coverage, ..shape.clone() };
                let own: Vec<_> =
                    map.bounds().cells().filter(|&cell| map.floor_at(cell) == Ok(floor)).collect();
                assert_eq!(covered(&map, &shape), own, "{tiling:?}, {shape:?}");
            }
        }
        assert_eq!(covered(&map, &Shape::circle(huge, 1e30)), []);
    }
}

#[test]
fn other_floors_are_cut_out_of_any_shape() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let map = random_map(rng);
        let shapes: Vec<_> = (0..10).map(|_| random_shape(rng, &map, false)).collect();
        let whole: Vec<_> = shapes.iter().map(|shape| covered(&map, shape)).collect();
        for _ in 0..12 {
            let Rect { x, y, .. } = map.bounds();
            let rect = Rect::new(x + rng.i32(0..12), y + rng.i32(0..12), rng.i32(1..4), rng.i32(1..6));
            // One that overlaps another is refused.
            _ = map.add_floor(rect, &Layout::default());
        }
        assert!(map.floor_count() > 2);
        for (shape, mut cells) in shapes.iter().zip(whole) {
            cells.retain(|&cell| map.floor_at(cell) == Ok(0));
            assert_eq!(covered(&map, shape), cells, "seed {seed}: {shape:?}");
        }
    }
}

#[test]
fn extreme_numbers_never_panic() {
    let values = [0.0, 1e-45, 1e-20, 1e-3, 1.0, 7.5, 1e9, 1e20, f32::MAX];
    let rng = &mut Rng::with_seed(2);
    for _ in 0..20_000 {
        let [width, height] = [(); 2].map(|()| [1e-9, 1.0, 1e9][rng.usize(..3)]);
        let [a, b, c] = [(); 3].map(|()| values[rng.usize(..values.len())]);
        let [origin, position, direction, from, to] = [(); 5].map(|()| {
            let [x, y] =
                [(); 2].map(|()| values[rng.usize(..values.len())] * if rng.bool() { 1.0 } else { -1.0 });
            Point::new(x, y)
        });
        let tiling = TILINGS[rng.usize(..5)];
        let isometric = tiling == Tiling::Square && rng.bool();
        let layout = Layout { origin, cell_width: width, cell_height: height, isometric };
        let map =
            Map::with_desc(&MapDesc { width: 5, height: 4, tiling, layout, ..MapDesc::default() }).unwrap();
        let form = match rng.u8(..4) {
            0 => Form::Box { size: Point::new(a, b) },
            1 => Form::Circle { radius: a },
            2 => Form::Segment { from, to, thickness: a },
            _ => Form::Polygon(vec![from, to, Point::new(a, b)]),
        };
        let pose = Pose { position, direction, floor: 0 };
        let shape = Shape { inflation: c, coverage: f32::from(rng.u8(..3)) / 2.0, ..Shape::new(form, pose) };
        match map.shape_cells(&shape) {
            Ok(mut cells) => assert!(cells.all(|cell| map.bounds().contains(cell))),
            Err(error) => assert!(error.to_string().contains("no area"), "{error}"),
        }
    }
}

#[test]
fn painting_changes_the_covered_cells_alone() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let map = random_map(rng);
        let (mut terrain, mut tags) = (vec![1; 156], vec![0; 156]);
        for _ in 0..6 {
            let shape = random_shape(rng, &map, true);
            let (value, add, clear) = (rng.u8(..3), rng.u32(..) & rng.u32(..), rng.u32(..));
            let inside: HashSet<_> = covered(&map, &shape).into_iter().collect();
            for (at, _) in map.bounds().cells().enumerate().filter(|(_, cell)| inside.contains(cell)) {
                (terrain[at], tags[at]) = (value, tags[at] & !clear | add);
            }
            let paint = || {
                map.paint_terrain(&shape, value).unwrap();
                map.paint_tags(&shape, add, clear).unwrap();
                map.revision()
            };
            assert_eq!(paint(), paint(), "seed {seed}");
            let (mut costs, mut found_tags) = (vec![0.0; 156], vec![0; 156]);
            map.cell_costs(0, map.bounds(), &mut costs).unwrap();
            map.tags(map.bounds(), &mut found_tags).unwrap();
            let expected: Vec<_> =
                terrain.iter().map(|&value| [f32::INFINITY, 1.0, 2.0][value as usize]).collect();
            assert_eq!((costs, &found_tags), (expected, &tags), "seed {seed}");
        }
    }
}

#[test]
fn bad_shapes_are_refused_by_name() {
    let map = Map::new(8, 8).unwrap();
    let polygon = |points: &[(i8, i8)]| {
        Shape::polygon(points.iter().map(|&(x, y)| Point::new(x.into(), y.into())).collect::<Vec<_>>())
    };
    let (one, nan) = (Point::new(1.0, 1.0), Point::new(0.0, f32::NAN));
    let disc = Shape::circle(one, 1.0);
    for (shape, words) in [
        (polygon(&[(0, 0), (4, 4)]), "at least 3"),
        (polygon(&[(1, 1), (1, 1), (1, 1)]), "no area"),
        (polygon(&[(0, 0), (2, 2), (5, 5), (1, 1)]), "no area"),
        (polygon(&[(0, 0), (4, 4), (4, 0), (0, 4)]), "points 0 and 2"),
        (polygon(&[(0, 0), (4, 0), (2, 0), (2, 3)]), "touches"),
        (polygon(&[(2, 0), (4, 0), (0, 0), (2, 3)]), "touches"),
        (polygon(&[(0, 0), (6, 0), (6, 4), (3, 0), (0, 4)]), "touches"),
        (Shape::polygon([one, nan, Point::default()]), "point 1"),
        (Shape::rectangle(one, Point::new(1.0, -1.0)), "size.y is -1"),
        (Shape::rectangle(nan, one), "position"),
        (Shape::rotated_box(one, one, nan), "direction"),
        (Shape::circle(one, f32::INFINITY), "radius is inf"),
        (Shape::segment(one, nan, 1.0), "not finite"),
        (Shape::segment(one, one, -2.0), "thickness is -2"),
        (Shape { inflation: -1.0, ..disc.clone() }, "inflation"),
        (Shape { coverage: f32::NAN, ..disc.clone() }, "coverage"),
        (Shape { pose: Pose { floor: 1, ..disc.pose }, ..disc }, "no floor 1"),
    ] {
        let error = map.paint_terrain(&shape, 0).unwrap_err();
        assert!(
            matches!(&error, Error::InvalidArgument(message) if message.contains(words)),
            "{words}: {error}"
        );
    }
    assert!(matches!(map.paint_terrain(&Shape::polygon(vec![one; 4097]), 0), Err(Error::TooLarge(_))));
    assert_eq!(map.revision(), 1);
    let closed = polygon(&[(1, 1), (2, 1), (3, 1), (3, 1), (3, 2), (1, 2), (1, 1)]);
    assert_eq!(covered(&map, &closed), cells(1, 1, 2, 1));
}
