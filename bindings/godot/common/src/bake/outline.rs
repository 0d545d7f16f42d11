//! Flat outlines of collision shapes, and what each does to the cells under it.

use super::{Extent, Lattice};
use glam::{DVec2, DVec3, Vec3Swizzles};
use wayfield::{Cell, Result};

/// How far an outline may reach into a cell and leave it open, as a share of the way from a side to the centre.
const MARGIN: f64 = 0.25;
/// The same along a side that it makes a thin wall.
const FENCE_MARGIN: f64 = 0.55;

/// The corners of a polygon, which may be concave, or the two ends of a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline(pub Vec<DVec2>);

/// What a tile or a shape makes of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Ground,
    Blocked,
    /// A thin wall toward this neighbour.
    Fence(Cell),
}

/// The least and the greatest coordinates of some points.
pub fn bounds_of(points: impl IntoIterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points
        .into_iter()
        .map(|point| [point; 2])
        .reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}

fn sides(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Whether two line segments cross or touch. Parallel ones do not.
fn meet((a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)) -> bool {
    let turn = (b - a).perp_dot(d - c);
    let is_within = |part: f64| (-1e-9..=1.0 + 1e-9).contains(&(part / turn));
    turn != 0.0 && is_within((c - a).perp_dot(d - c)) && is_within((c - a).perp_dot(b - a))
}

impl Outline {
    /// The convex hull of some points, by Andrew's monotone chain.
    pub fn hull(mut points: Vec<DVec2>) -> Self {
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut hull = Vec::new();
        for _ in 0..2 {
            let first = hull.len();
            for &point in &points {
                while let [.., a, b] = hull[first..]
                    && DVec2::perp_dot(b - a, point - a) <= 0.0
                {
                    hull.pop();
                }
                hull.push(point);
            }
            hull.pop();
            points.reverse();
        }
        Self(hull)
    }

    /// Of its bounding box.
    pub fn size(&self) -> DVec2 {
        bounds_of(self.0.iter().copied()).map_or(DVec2::ZERO, |[low, high]| high - low)
    }

    /// With each corner moved.
    pub fn map(&self, moved: impl Fn(DVec2) -> DVec2) -> Self {
        Self(self.0.iter().copied().map(moved).collect())
    }

    fn contains(&self, point: DVec2) -> bool {
        let is_crossed = |&(a, b): &(DVec2, DVec2)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        sides(&self.0).filter(is_crossed).count() % 2 == 1
    }

    /// Whether any side passes through the inside of some half-planes, each a normal and how far it reaches.
    fn enters(&self, centre: DVec2, planes: &[(DVec2, f64)]) -> bool {
        sides(&self.0).any(|(from, to)| {
            let (mut first, mut last) = (0.0_f64, 1.0_f64);
            for &(normal, reach) in planes {
                let [from, to] = [from, to].map(|end| normal.dot(end - centre) - reach);
                match (from < 0.0, to < 0.0) {
                    (false, false) => return false,
                    (false, true) => first = first.max(from / (from - to)),
                    (true, false) => last = last.min(from / (from - to)),
                    (true, true) => (),
                }
            }
            first < last
        })
    }

    /// Marks as ground the cells of `window` whose centres it holds.
    pub(super) fn cover(
        &self,
        lattice: &Lattice,
        window: Extent,
        mut mark: impl FnMut(Cell, Mark),
    ) -> Result<()> {
        let cells = lattice.cells_around(self.0.iter().copied()).intersection(window).rect()?.cells();
        cells.filter(|&cell| self.contains(lattice.centre(cell))).for_each(|cell| mark(cell, Mark::Ground));
        Ok(())
    }

    /// Marks the cells of `window` that it blocks. Where it only runs along their sides, it makes thin walls.
    pub(super) fn block(
        &self,
        lattice: &Lattice,
        window: Extent,
        mut mark: impl FnMut(Cell, Mark),
    ) -> Result<()> {
        let (corners, steps) = (lattice.corners(), lattice.steps());
        let normals: Vec<_> = sides(&corners).map(|(a, b)| (b - a).perp() / (b - a).perp().dot(a)).collect();
        let is_fenced =
            |centre: DVec2, step: DVec2| sides(&self.0).any(|side| meet(side, (centre, centre + step)));
        let is_blocked = |centre: DVec2| {
            let mut planes = [(DVec2::ZERO, 1.0); 6];
            for ((plane, &normal), &step) in planes.iter_mut().zip(&normals).zip(&steps) {
                *plane = (normal, 1.0 - if is_fenced(centre, step) { FENCE_MARGIN } else { MARGIN });
            }
            self.contains(centre) || self.enters(centre, &planes)
        };
        for cell in lattice.cells_around(self.0.iter().copied()).intersection(window).rect()?.cells() {
            let centre = lattice.centre(cell);
            if is_blocked(centre) {
                mark(cell, Mark::Blocked);
                continue;
            }
            for &step in steps.iter().filter(|&&step| is_fenced(centre, step) && !is_blocked(centre + step)) {
                mark(cell, Mark::Fence(lattice.cell_at(centre + step)));
            }
        }
        Ok(())
    }
}

/// A convex solid, as line segments among which are all its edges. Up is +y.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hull(pub Vec<[DVec3; 2]>);

impl Hull {
    /// The height of its top.
    pub fn top(&self) -> f64 {
        self.0.as_flattened().iter().fold(f64::NEG_INFINITY, |top, point| top.max(point.y))
    }

    /// The height of its bottom.
    pub fn bottom(&self) -> f64 {
        self.0.as_flattened().iter().fold(f64::INFINITY, |bottom, point| bottom.min(point.y))
    }

    /// All of it, seen from above.
    pub fn shadow(&self) -> Outline {
        self.slice(f64::MIN, f64::MAX)
    }

    /// The part between two heights, seen from above.
    pub fn slice(&self, low: f64, high: f64) -> Outline {
        let mut points = Vec::new();
        for &[a, b] in self.0.iter().filter(|[a, b]| a.y.max(b.y) > low && a.y.min(b.y) < high) {
            for (end, other) in [(a, b), (b, a)] {
                let beyond = end.y.clamp(low, high) - end.y;
                points
                    .push(if beyond == 0.0 { end } else { end.lerp(other, beyond / (other.y - end.y)) }.xz());
            }
        }
        Outline::hull(points)
    }
}
