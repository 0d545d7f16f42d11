//! Shortest any-angle paths the slow way: every corner against every other, and every line against every wall.

use wayfield::{Cell, Diagonals, Map, MapDesc, Point, Profile, Rect};
use wayfield_scenes::{Graph, Rng, Terrain};

/// Positions are whole quarters of a cell.
const UNIT: i64 = 4;
type At = (i64, i64);

pub const RULES: [Diagonals; 4] =
    [Diagonals::Strict, Diagonals::Always, Diagonals::OneSideFree, Diagonals::Never];

pub struct Model {
    pub terrain: Terrain,
    pub diagonals: Diagonals,
    /// Blocked cells, and pairs of them side by side, as their low and high corners.
    walls: Vec<(At, At)>,
    pinches: Vec<At>,
    corners: Vec<At>,
    between_corners: Vec<Vec<(usize, f64)>>,
}

fn quarters(point: Point) -> At {
    ((point.x * UNIT as f32) as i64, (point.y * UNIT as f32) as i64)
}

fn distance(a: At, b: At) -> f64 {
    ((a.0 - b.0) as f64).hypot((a.1 - b.1) as f64) / UNIT as f64
}

fn side_of(a: At, b: At, point: At) -> i64 {
    (b.0 - a.0) * (point.1 - a.1) - (b.1 - a.1) * (point.0 - a.0)
}

impl Model {
    /// Noise and blocks in a window of a map, which often lies across the borders of the mesh's tiles.
    pub fn random(rng: &mut Rng, diagonals: Diagonals) -> (Self, Rect) {
        let mut span = || (if rng.bool() { 0 } else { rng.i32(52..64) }, rng.i32(2..18));
        let ((x, width), (y, height)) = (span(), span());
        let (window, density) = (Rect::new(x, y, width, height), rng.f32() * 0.45);
        let bounds = Rect::new(0, 0, x + width, y + height);
        let mut terrain =
            Terrain::from_fn(bounds, |cell| u8::from(window.contains(cell) && rng.f32() >= density));
        for _ in 0..rng.u32(0..4) {
            let (left, top) = (rng.i32(x..x + width), rng.i32(y..y + height));
            let block =
                Rect::new(left, top, rng.i32(1..=x + width - left), rng.i32(1..=y + height - top).min(3));
            terrain.fill(block, rng.u8(0..2));
        }
        (Self::new(terrain, diagonals, window), window)
    }

    /// All outside `window` must be walls.
    pub fn new(terrain: Terrain, diagonals: Diagonals, window: Rect) -> Self {
        let (walls, pinches, corners, between_corners) = Default::default();
        let mut model = Self { terrain, diagonals, walls, pinches, corners, between_corners };
        for Cell { x, y } in
            Rect::new(window.x - 1, window.y - 1, window.width + 2, window.height + 2).cells()
        {
            let (x, y) = (i64::from(x), i64::from(y));
            for (dx, dy) in [(0, 0), (1, 0), (0, 1)] {
                if !model.is_open((x, y)) && !model.is_open((x + dx, y + dy)) {
                    model.walls.push(((x * UNIT, y * UNIT), ((x + dx + 1) * UNIT, (y + dy + 1) * UNIT)));
                }
            }
            let [a, b, c, d] =
                [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)].map(|cell| model.is_open(cell));
            let is_pinch = a == c && b == d && a != b;
            if is_pinch && diagonals != Diagonals::Always {
                model.pinches.push((x * UNIT, y * UNIT));
            } else if is_pinch || [a, b, c, d].into_iter().filter(|&open| open).count() == 3 {
                model.corners.push((x * UNIT, y * UNIT));
            }
        }
        model.between_corners = model.corners.iter().map(|&corner| model.seen_from(corner)).collect();
        model
    }

    pub fn map(&self) -> Map {
        let profile = Profile { diagonals: self.diagonals, ..Profile::default() };
        self.terrain.map(&MapDesc { profile, unprepared: true, ..MapDesc::default() }).unwrap()
    }

    fn is_open(&self, (x, y): At) -> bool {
        let cell = Cell::new(x as i32, y as i32);
        self.terrain.bounds.contains(cell) && self.terrain.at(cell) > 0
    }

    pub fn holds(&self, point: Point) -> bool {
        let (x, y) = quarters(point);
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .any(|(dx, dy)| self.is_open(((x - dx).div_euclid(UNIT), (y - dy).div_euclid(UNIT))))
    }

    pub fn is_pinch(&self, point: Point) -> bool {
        self.pinches.contains(&quarters(point))
    }

    /// An end on a pinch belongs to the open cell of greater y.
    fn may_leave(&self, from: At, to: At) -> bool {
        let rightward = if self.is_open((from.0 / UNIT, from.1 / UNIT)) { 1 } else { -1 };
        !self.pinches.contains(&from) || (to.1 >= from.1 && (to.0 - from.0) * rightward >= 0)
    }

    fn is_clear(&self, a: At, b: At) -> bool {
        let cuts = |&(low, high): &(At, At)| {
            let overlaps = a.0.max(b.0) > low.0
                && a.0.min(b.0) < high.0
                && a.1.max(b.1) > low.1
                && a.1.min(b.1) < high.1;
            overlaps && {
                let sides = [low, high, (low.0, high.1), (high.0, low.1)].map(|corner| side_of(a, b, corner));
                sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side < 0)
            }
        };
        let passes = |&at: &At| {
            side_of(a, b, at) == 0 && (at.0 - a.0) * (at.0 - b.0) + (at.1 - a.1) * (at.1 - b.1) < 0
        };
        !self.walls.iter().any(cuts)
            && !self.pinches.iter().any(passes)
            && self.may_leave(a, b)
            && self.may_leave(b, a)
    }

    pub fn allows(&self, from: Point, to: Point) -> bool {
        self.is_clear(quarters(from), quarters(to))
    }

    fn seen_from(&self, at: At) -> Vec<(usize, f64)> {
        let seen = self.corners.iter().enumerate().filter(|&(_, &corner)| self.is_clear(at, corner));
        seen.map(|(index, &corner)| (index, distance(at, corner))).collect()
    }

    /// Infinite if there is no path.
    pub fn length(&self, start: Point, goal: Point) -> f64 {
        let (from, to) = (quarters(start), quarters(goal));
        if !(self.holds(start) && self.holds(goal)) {
            return f64::INFINITY;
        }
        if self.is_clear(from, to) {
            return distance(from, to);
        }
        let lengths = Graph { moves: self.between_corners.clone() }.costs(&self.seen_from(from));
        self.seen_from(to)
            .into_iter()
            .map(|(corner, rest)| lengths[corner] + rest)
            .fold(f64::INFINITY, f64::min)
    }
}

/// A position in `window`: as often as not on the side or corner of a cell.
pub fn random_point(rng: &mut Rng, window: Rect) -> Point {
    let parts = [1, 1, 2, 4][rng.usize(..4)];
    let mut along = |low: i32, size: i32| low as f32 + rng.i32(0..=size * parts) as f32 / parts as f32;
    Point::new(along(window.x, window.width), along(window.y, window.height))
}

pub fn same_length(a: f64, b: f64, tolerance: f64) -> bool {
    a == b || (a - b).abs() <= tolerance
}
