//! The scan of a sector that has heights or thin walls.
//!
//! Each beam keeps its horizon, the steepest rise from the eye to anything that it has passed. A row cuts the beams
//! where their horizons come to differ, and joins those whose horizons come out the same.

use super::occluders::{Column, Occluders};
use super::reach::Reach;
use super::sector::{Beam, Sector, Slope};
use super::sight::{CLEAR, Height, OPAQUE};
use crate::core::{Pos, Result};
use crate::memory::TryGrow;

/// A beam and its horizon, in height for each half step.
type Lit = (Beam, Slope);

/// The beams that come to a row and those that leave it, each in order of slope.
#[derive(Default)]
pub(super) struct Rows {
    arriving: Vec<Lit>,
    leaving: Vec<Lit>,
}

/// What stands halfway along a step from one row to the next.
#[derive(Clone, Copy, PartialEq)]
struct Barrier {
    top: Height,
    /// Where two squares meet. It hides no wall, or a room's corners would not be seen.
    corner: Height,
}

impl Barrier {
    const NONE: Self = Self { top: CLEAR, corner: CLEAR };
}

/// Calls `show` on each cell that a beam sees, perhaps more than once.
pub(super) fn scan(
    occluders: &Occluders,
    sector: &Sector,
    (beam, reach): (Beam, &Reach),
    Rows { arriving, leaving }: &mut Rows,
    show: &mut impl FnMut(Pos),
) -> Result<()> {
    leaving.clear();
    leaving.try_push((beam, Slope { rise: CLEAR, run: 1 }))?;
    let mut depth = 0;
    while !leaving.is_empty() && depth < reach.depth {
        depth += 1;
        std::mem::swap(arriving, leaving);
        leaving.clear();
        let last_column = reach.of(depth);
        let mut cell = Entry::new(occluders, sector, depth, arriving[0].0.columns(depth).0, None);
        'row: for &(beam, horizon) in arriving.iter() {
            let (first, last) = beam.columns(depth);
            for column in first..last + 1 {
                if column > last_column {
                    break 'row;
                }
                if column != cell.column {
                    let beside = (column == cell.column + 1).then_some(cell.stands.top);
                    cell = Entry::new(occluders, sector, depth, column, beside);
                }
                cell.enter((beam.through(depth, column), horizon), leaving, show)?;
            }
        }
    }
    Ok(())
}

/// A cell, and the ways into it from the row before.
struct Entry {
    pos: Pos,
    depth: i32,
    column: i32,
    stands: Column,
    /// In order of slope: from the column before by way of this row, the same by way of that row, and straight on.
    barriers: [Barrier; 3],
}

impl Entry {
    /// `beside` is the top of the row's previous cell, if that is known.
    #[inline(always)]
    fn new(occluders: &Occluders, sector: &Sector, depth: i32, column: i32, beside: Option<Height>) -> Self {
        let (pos, from) = (sector.pos(depth, column), sector.pos(depth - 1, column - 1));
        let (ahead, behind) = (sector.pos(depth, column - 1), sector.pos(depth - 1, column));
        let mut barriers = [Barrier::NONE; 3];
        if occluders.closes_corners && column > 0 {
            let beside = beside.unwrap_or_else(|| occluders.column(ahead).top);
            let corner = if beside == CLEAR { CLEAR } else { beside.min(occluders.column(behind).top) };
            (barriers[0].corner, barriers[1].corner) = (corner, corner);
        }
        if occluders.is_fenced(pos) || occluders.is_fenced(from) {
            let round = |by| occluders.thin_wall(from, by).max(occluders.thin_wall(by, pos));
            // A ray may clip a square's corner, but not where a thin wall joins it.
            let diagonal = |by, other| round(by).max(round(other).min(occluders.column(by).top));
            [barriers[0].top, barriers[1].top] = if occluders.is_hex {
                [occluders.thin_wall(from, pos); 2]
            } else {
                [diagonal(ahead, behind), diagonal(behind, ahead)]
            };
            barriers[2].top = occluders.thin_wall(behind, pos);
        }
        Self { pos, depth, column, stands: occluders.column(pos), barriers }
    }

    /// Takes rays that all meet this cell through it.
    #[inline(always)]
    fn enter(&self, (beam, horizon): Lit, leaving: &mut Vec<Lit>, show: &mut impl FnMut(Pos)) -> Result<()> {
        let Self { depth, column, barriers: [first, second, straight], .. } = *self;
        let highest = first.top.max(first.corner).max(second.top).max(straight.top);
        if highest == CLEAR
            || highest != OPAQUE && !horizon.is_below(Slope { rise: highest, run: 2 * depth - 1 })
        {
            return self.cross((beam, horizon), Barrier::NONE, leaving, show);
        }
        let ends = [Slope::before(column, 2 * depth - 1), Slope::before(column, 2 * depth - 2), Slope::ONE];
        let mut low = beam.low;
        for (end, barrier) in ends.into_iter().zip(self.barriers).skip(usize::from(first == second)) {
            let high = beam.high.min(end);
            if low.is_below(high) {
                self.cross((Beam { low, high }, horizon), barrier, leaving, show)?;
                low = high;
            }
        }
        Ok(())
    }

    /// Takes rays that all come the same way through it.
    #[inline(always)]
    fn cross(
        &self,
        (beam, horizon): Lit,
        barrier: Barrier,
        leaving: &mut Vec<Lit>,
        show: &mut impl FnMut(Pos),
    ) -> Result<()> {
        let (Column { top, aim, is_wall }, run) = (self.stands, 2 * self.depth);
        let past = |horizon: Slope, rise, run| match rise {
            OPAQUE => None,
            CLEAR => Some(horizon),
            _ => Some(horizon.max(Slope { rise, run })),
        };
        let before_corner = past(horizon, barrier.top, run - 1);
        let inside = before_corner.and_then(|horizon| past(horizon, barrier.corner, run - 1));
        let looks = if is_wall {
            before_corner
        } else {
            inside.filter(|_| beam.holds_centre(self.depth, self.column))
        };
        if looks
            .zip(aim)
            .is_some_and(|(horizon, rise)| rise == OPAQUE || !Slope { rise, run }.is_below(horizon))
        {
            show(self.pos);
        }
        let Some(horizon) = inside.and_then(|horizon| past(horizon, top, run)) else { return Ok(()) };
        match leaving.last_mut() {
            Some((before, its))
                if !before.high.is_below(beam.low) && !its.is_below(horizon) && !horizon.is_below(*its) =>
            {
                before.high = beam.high;
                Ok(())
            }
            _ => leaving.try_push((beam, horizon)),
        }
    }
}
