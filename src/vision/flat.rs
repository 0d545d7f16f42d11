//! The scan of a sector in which each cell stops all rays or none, and no side stops any.

use super::Radius;
use super::occluders::Occluders;
use super::sector::{Beam, Sector, Slope};
use crate::core::{Pos, Result};
use crate::memory::TryGrow;

/// A beam that has got past the row at a depth, and its first and last column there.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    beam: Beam,
    depth: i32,
    first: i32,
    last: i32,
}

/// Calls `show` on each cell that `beam` sees, perhaps more than once. Returns the greatest depth that it came to.
#[inline]
pub(super) fn scan<const BARE: bool>(
    occluders: &Occluders,
    sector: &Sector,
    (beam, radius): (Beam, &Radius),
    branches: &mut Vec<Branch>,
    show: &mut impl FnMut(Pos),
) -> Result<i32> {
    let is_open = |depth, column| occluders.blocks::<BARE>(sector.pos(depth, column)) == Some(false);
    let (mut next, mut deepest) = (Some(Branch { beam, depth: 0, first: 0, last: 0 }), 0);
    branches.clear();
    while let Some(Branch { beam, depth, first, last }) = next.take().or_else(|| branches.pop()) {
        // Slopes are at most 1, so each edge moves on by at most a column.
        let depth = depth + 1;
        let first = first + i32::from(!beam.low.is_below(Slope::before(first + 1, 2 * depth)));
        let mut last = last + i32::from(Slope::before(last + 1, 2 * depth).is_below(beam.high));
        if depth > radius.depth {
            continue;
        }
        while last >= first && !radius.holds(depth, last) {
            last -= 1;
        }
        if last < first {
            continue;
        }
        deepest = deepest.max(depth);

        let first_centre = first + i32::from(Slope { rise: first, run: depth }.is_below(beam.low));
        let last_centre = last - i32::from(beam.high.is_below(Slope { rise: last, run: depth }));
        // The first of the open cells that lead up to this one, and the beam's lower edge there.
        let (mut start, mut low) = (first, beam.low);
        for column in first..last + 1 {
            let pos = sector.pos(depth, column);
            let blocks = occluders.blocks::<BARE>(pos);
            if blocks == Some(false) {
                // A wall in the row before would have ended the beam, so only the last cell can be behind a corner.
                let is_behind_corner = column == last
                    && start == last
                    && last > 0
                    && occluders.closes_corners
                    && !is_open(depth, last - 1)
                    && !is_open(depth - 1, last);
                if is_behind_corner {
                    start = last + 1;
                } else if column >= first_centre && column <= last_centre {
                    show(pos);
                }
                continue;
            }
            if blocks.is_some() {
                show(pos);
            }
            if start < column {
                let beam = Beam { low, high: Slope::before(column, 2 * depth) };
                if let Some(earlier) = next.replace(Branch { beam, depth, first: start, last: column - 1 }) {
                    branches.try_push(earlier)?;
                }
            }
            (start, low) = (column + 1, Slope::before(column + 1, 2 * depth));
        }
        if start <= last
            && let Some(earlier) =
                next.replace(Branch { beam: Beam { low, ..beam }, depth, first: start, last })
        {
            branches.try_push(earlier)?;
        }
    }
    Ok(deepest)
}
