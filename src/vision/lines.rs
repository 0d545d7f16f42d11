//! A sector's cells as lines that are read and shown a run at a time.

use super::occluders::Occluders;
use super::sector::Sector;
use crate::core::Pos;

/// Numbered lines of numbered cells, both counted from the viewer's.
pub(super) trait Lines {
    /// The last line and the last cell of a line that could be on the viewer's floor.
    fn limits(&self) -> (i32, i32);

    /// [`Occluders::blocks`] for the cells of a line, within the limits.
    fn line(&self, line: i32) -> impl Fn(i32) -> Option<bool>;

    /// Calls `show` with the first cell and the length of each row's share of a run, which may be empty.
    fn show(&self, line: i32, first: i32, last: i32, show: &mut impl FnMut(Pos, i32));
}

/// The map's own rows, in the quadrant of squares that holds a sector. With `BARE` it reads the terrain alone.
pub(super) struct MapRows<'a, const BARE: bool> {
    pub occluders: &'a Occluders<'a>,
    pub origin: Pos,
    /// The way to the quadrant along each axis: 1 or -1.
    pub signs: Pos,
}

impl<const BARE: bool> Lines for MapRows<'_, BARE> {
    #[inline(always)]
    fn limits(&self) -> (i32, i32) {
        let (Self { origin, signs, .. }, floor) = (self, self.occluders.floor);
        let room = |sign, at: i32, min: i32, end: i32| if sign > 0 { end - 1 - at } else { at - min };
        (room(signs.y, origin.y, floor.min.y, floor.end.y), room(signs.x, origin.x, floor.min.x, floor.end.x))
    }

    #[inline(always)]
    fn line(&self, line: i32) -> impl Fn(i32) -> Option<bool> {
        let Self { occluders, origin, signs } = *self;
        let y = origin.y + signs.y * line;
        let terrain_blocks = occluders.terrain_blocks(y);
        move |at| {
            let x = origin.x + signs.x * at;
            if BARE { Some(terrain_blocks(x)) } else { occluders.blocks(Pos::new(x, y)) }
        }
    }

    #[inline(always)]
    fn show(&self, line: i32, first: i32, last: i32, show: &mut impl FnMut(Pos, i32)) {
        let x = self.origin.x + if self.signs.x > 0 { first } else { -last };
        show(Pos::new(x, self.origin.y + self.signs.y * line), last + 1 - first);
    }
}

/// A sector's rows, cell by cell, on any lattice.
pub(super) struct SectorRows<'a, const BARE: bool>(pub &'a Occluders<'a>, pub &'a Sector);

impl<const BARE: bool> Lines for SectorRows<'_, BARE> {
    fn limits(&self) -> (i32, i32) {
        (i32::MAX, i32::MAX)
    }

    #[inline(always)]
    fn line(&self, depth: i32) -> impl Fn(i32) -> Option<bool> {
        let Self(occluders, &sector) = *self;
        move |column| {
            let pos = sector.pos(depth, column);
            if BARE {
                occluders.floor.contains(pos).then(|| occluders.terrain_blocks(pos.y)(pos.x))
            } else {
                occluders.blocks(pos)
            }
        }
    }

    #[inline(always)]
    fn show(&self, depth: i32, first: i32, last: i32, show: &mut impl FnMut(Pos, i32)) {
        (first..last + 1).for_each(|column| show(self.1.pos(depth, column), 1));
    }
}
