//! The selected cells nearest to a point in a straight line, by branch and bound down the quadtree.

use super::leaf::cells_in;
use super::{NodeId, Reach, Regions, Selection};
use crate::core::{Area, Pos, Result, Vec2};
use crate::grid::{HEX_PITCH, HEX_SPAN, Lattice, Surface};
use crate::memory::TryGrow;

/// A target further off than this is moved closer in the same direction, so that rounding does not make distances
/// equal.
const FAR: f64 = (1u64 << 33) as f64;

impl Regions {
    /// Lists, row by row, the reached cells whose centres are nearest to a point of grid space.
    pub fn nearest_reached(
        &self,
        surface: &Surface,
        reach: &Reach,
        target: Vec2,
        nearest: &mut Vec<Pos>,
    ) -> Result<()> {
        nearest.clear();
        let mut grown = Ok(());
        self.search(surface, &Selection::reached(surface.area(), reach), target, |pos, is_nearer| {
            if is_nearer {
                nearest.clear();
            }
            if let Err(error) = nearest.try_push(pos) {
                grown = Err(error);
            }
        });
        nearest.sort_unstable();
        grown
    }

    /// The first, row by row, of the selected cells whose centres are nearest to a point of grid space.
    pub fn nearest(&self, surface: &Surface, selection: &Selection, target: Vec2) -> Option<Pos> {
        let mut first = None;
        self.search(surface, selection, target, |pos, is_nearer| {
            if is_nearer || Some(pos) < first {
                first = Some(pos);
            }
        });
        first
    }

    /// Offers each cell that is as near as any before it, and says whether it is nearer.
    fn search(&self, surface: &Surface, selection: &Selection, target: Vec2, offer: impl FnMut(Pos, bool)) {
        let measure = DistanceMeasure::new(surface.lattice, surface.area(), target);
        NearestSearch { regions: self, selection, measure, least: f64::INFINITY, offer }.visit(self.root());
    }
}

struct NearestSearch<'a, F> {
    regions: &'a Regions,
    selection: &'a Selection<'a>,
    measure: DistanceMeasure,
    least: f64,
    offer: F,
}

impl<F: FnMut(Pos, bool)> NearestSearch<'_, F> {
    fn visit(&mut self, place: NodeId) {
        if !self.regions.may_hold(place, self.selection) {
            return;
        }
        if place.height == 0 {
            return cells_in(place.at, self.regions.selected(place.at, self.selection)).for_each(|pos| {
                let distance = self.measure.to_cell(pos);
                if distance <= self.least {
                    (self.offer)(pos, distance < self.least);
                    self.least = distance;
                }
            });
        }
        let bound = |child| self.measure.to_area(self.regions.extent(child, self.selection));
        let mut children = place.children().map(|child| (bound(child), child));
        children.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (bound, child) in children {
            if bound <= self.least {
                self.visit(child);
            }
        }
    }
}

/// Measures squared distances from a target, less a constant.
///
/// It counts cells *along* a row (or a column of flat hexes) and lines *across* them. In those units centres
/// are multiples of a half, so distances between them are exact.
struct DistanceMeasure {
    lattice: Lattice,
    /// The target, clamped to the box round the map's centres.
    foot: [f64; 2],
    /// Twice the vector from the target to `foot`.
    beyond: [f64; 2],
}

impl DistanceMeasure {
    fn new(lattice: Lattice, cells: Area, target: Vec2) -> Self {
        let target = match lattice {
            Lattice::Square => [target.x - 0.5, target.y - 0.5],
            Lattice::Hex { flat, .. } => {
                let (along, across) = if flat { (target.y, target.x) } else { (target.x, target.y) };
                let line = (across - 0.5 * HEX_SPAN) / HEX_PITCH;
                let is_centred = line.round() * HEX_PITCH + 0.5 * HEX_SPAN == across;
                [along - 0.5, if is_centred { line.round() } else { line }]
            }
        };
        let mut measure = Self { lattice, foot: target, beyond: [0.0; 2] };
        measure.foot = measure.drawn_into(cells);
        let way = [0, 1].map(|axis| measure.foot[axis] - target[axis]);
        measure.beyond = way.map(|part| 2.0 * part * (FAR / way[0].abs().max(way[1].abs()).max(FAR)));
        measure
    }

    #[inline]
    fn axes(&self, pos: Pos) -> [i32; 2] {
        if matches!(self.lattice, Lattice::Hex { flat: true, .. }) { [pos.y, pos.x] } else { [pos.x, pos.y] }
    }

    /// The point nearest to `foot` in the box round an area's centres.
    fn drawn_into(&self, area: Area) -> [f64; 2] {
        let (min, end) = (self.axes(area.min), self.axes(area.end));
        let shift = [if self.lattice.is_hex() { 0.5 } else { 0.0 }, 0.0];
        [0, 1].map(|axis| self.foot[axis].min(f64::from(end[axis] - 1) + shift[axis]).max(min[axis].into()))
    }

    #[inline]
    fn to_point(&self, point: [f64; 2]) -> f64 {
        let [along, across] = [0, 1].map(|axis| {
            let gap = point[axis] - self.foot[axis];
            gap * (gap + self.beyond[axis])
        });
        along + across * if self.lattice.is_hex() { 0.75 } else { 1.0 }
    }

    #[inline]
    fn to_cell(&self, pos: Pos) -> f64 {
        let [along, line] = self.axes(pos);
        let shifted = if let Lattice::Hex { parity, .. } = self.lattice { (line + parity) & 1 } else { 0 };
        self.to_point([f64::from(along) + 0.5 * f64::from(shifted), line.into()])
    }

    /// No cell of the area is nearer.
    fn to_area(&self, area: Area) -> f64 {
        self.to_point(self.drawn_into(area))
    }
}
