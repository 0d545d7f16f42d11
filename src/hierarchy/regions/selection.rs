//! Sets of open cells that the quadtree can visit without looking at the rest of the map.

use super::leaf::{Mask, mask_of};
use super::{NodeId, Reach, Regions};
use crate::core::{Area, Pos, Result};
use crate::grid::{BLOCK, Floor, Frame};

/// The open cells that pass every one of these tests.
#[derive(Clone, Copy)]
pub(crate) struct Selection<'a> {
    pub within: Area,
    /// Floors whose cells are left out.
    pub without: &'a [Floor],
    pub reached: Option<&'a Reach>,
}

impl<'a> Selection<'a> {
    /// The cells of `within` that are reached, on any floor.
    pub fn reached(within: Area, reach: &'a Reach) -> Self {
        Self { within, without: &[], reached: Some(reach) }
    }

    /// The open cells of a floor.
    pub fn on_floor(frame: &'a Frame, floor: u32) -> Result<Self> {
        Ok(Self { within: frame.floor(floor)?.area, without: frame.holes(floor), reached: None })
    }
}

impl Regions {
    /// The cells whose home sector is under `place`, within the selection's area.
    pub(super) fn extent(&self, place: NodeId, selection: &Selection) -> Area {
        let (side, all) = (BLOCK << place.height, self.sectors.all.end);
        let min = Pos::new(place.at.x * side, place.at.y * side);
        // The last sectors own their far lines too.
        let size = |min: i32, sectors: i32| side + i32::from(min + side == sectors * BLOCK);
        Area::new(min, size(min.x, all.x), size(min.y, all.y)).intersection(selection.within)
    }

    /// False only if no selected cell is under `place`. It does not look into a leaf.
    pub(super) fn may_hold(&self, place: NodeId, selection: &Selection) -> bool {
        let extent = self.extent(place, selection);
        if extent.is_empty()
            || !self.exists(place)
            || selection.without.iter().any(|floor| floor.area.intersection(extent) == extent)
        {
            return false;
        }
        place.height == 0
            || !self.node(place).is_empty()
                && selection.reached.is_none_or(|reach| {
                    reach.begins_under(place) || self.reached_parts(place, reach).next().is_some()
                })
    }

    /// The reached parts of a leaf, or of a node's outline.
    fn reached_parts(&self, place: NodeId, reach: &Reach) -> impl Iterator<Item = u32> {
        self.parts(place).filter(move |&part| reach.has(self.climb(place, part).1))
    }

    /// The selected cells whose home is `sector`.
    pub(super) fn selected(&self, sector: Pos, selection: &Selection) -> Mask {
        let (place, leaf) = (NodeId::leaf(sector), &self.leaves[sector]);
        let combine = |a: Mask, b: Mask, op: fn(u32, u32) -> u32| std::array::from_fn(|y| op(a[y], b[y]));
        let mut cells = selection.reached.map_or(leaf.open(), |reach| {
            let parts = self.reached_parts(place, reach);
            parts.fold(Mask::default(), |cells, part| combine(cells, leaf.part(part), |a, b| a | b))
        });
        for floor in selection.without {
            cells = combine(cells, mask_of(sector, floor.area), |a, b| a & !b);
        }
        combine(cells, mask_of(sector, self.extent(place, selection)), |a, b| a & b)
    }
}
