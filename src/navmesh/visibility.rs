//! All the corners that a point sees, found by spreading cones of sight from polygon to polygon.

use super::cone::Cone;
use super::tile::{Neighbour, ends};
use super::{Mesh, SideId};
use crate::core::Result;
use crate::grid::sight::{Corner, End, Spot};
use crate::memory::TryGrow;

/// Finds the corners that are visible from a point. It keeps its scratch between calls.
#[derive(Default)]
pub(crate) struct VisibilitySearch {
    /// A side of each polygon yet to be looked into, with the cone that enters it unless it contains the point.
    waiting: Vec<(SideId, Option<Cone>)>,
    seen: Vec<Spot>,
}

impl VisibilitySearch {
    /// The corners in sight where a path may bend, sorted. One that is seen only between two nearer corners, by a
    /// line that grazes both, is left out: the further of those sees it.
    pub fn corners_from(&mut self, mesh: &Mesh, from: End) -> Result<&[Spot]> {
        self.waiting.clear();
        self.seen.clear();
        mesh.polygons_at(from.spot, from.cells)
            .try_for_each(|polygon| self.waiting.try_push((polygon, None)))?;
        while let Some((entry, cone)) = self.waiting.pop() {
            let sides = mesh.sides(entry.tile);
            for index in sides[usize::from(entry.index)].polygon() {
                let (side, (first, last)) = (&sides[usize::from(index)], ends(sides, index));
                let whole = Cone { low: first - from.spot, high: last - from.spot };
                if matches!(side.corner, Corner::Jutting | Corner::Gap)
                    && cone.is_none_or(|cone| cone.holds(whole.low))
                {
                    self.seen.try_push(first)?;
                }
                if side.neighbour != Neighbour::Wall
                    && whole.low.cross(whole.high) > 0
                    && let Some(part) = cone.map_or(Some(whole), |cone| cone.overlap(whole))
                {
                    self.waiting.try_push((mesh.twin(entry.tile, side), Some(part)))?;
                }
            }
        }
        self.seen.sort_unstable();
        self.seen.dedup();
        Ok(&self.seen)
    }
}
