//! The scan of a sector in which each cell stops all rays or none, and no side stops any.
//!
//! On squares it always goes by the map's rows, so that it reads memory in order and shows whole runs. Those rows lie
//! across the rays in four sectors and along them in the others.

use super::lines::Lines;
use super::reach::Reach;
use super::sector::{Beam, Slope};
use crate::core::{Pos, Result};
use crate::memory::TryGrow;

/// A beam, and the line that it comes to next.
pub(super) type Branch = (Beam, i32);

pub(super) struct FlatScan<'a, L> {
    pub lines: L,
    pub reach: &'a Reach,
    pub closes_corners: bool,
}

impl<L: Lines> FlatScan<'_, L> {
    /// Where a line's number is a depth and its cells are columns.
    #[inline]
    pub fn across(
        &self,
        beam: Beam,
        branches: &mut Vec<Branch>,
        show: &mut impl FnMut(Pos, i32),
    ) -> Result<()> {
        let (lines, (last_line, last_cell)) = (&self.lines, self.lines.limits());
        let last_line = last_line.min(self.reach.depth);
        branches.clear();
        let mut next = Some((beam, 1));
        while let Some((mut beam, from)) = next {
            let (mut first, mut last) = if from == 1 { (0, 0) } else { beam.columns(from - 1) };
            for depth in from..last_line + 1 {
                // Slopes are at most 1, so each edge moves on by at most a column.
                first += i32::from(!beam.low.is_below(Slope::before(first + 1, 2 * depth)));
                last += i32::from(Slope::before(last + 1, 2 * depth).is_below(beam.high));
                let (end, blocks) = (last.min(last_cell).min(self.reach.of(depth)) + 1, lines.line(depth));
                let (mut at, mut shown) =
                    (first, first + i32::from(Slope::centre(depth, first).is_below(beam.low)));
                loop {
                    let wall = next_wall(&blocks, at, end);
                    if wall >= end {
                        break;
                    }
                    lines.show(depth, shown.min(wall), wall - i32::from(blocks(wall).is_none()), show);
                    if at < wall {
                        branches
                            .try_push((Beam { high: Slope::before(wall, 2 * depth), ..beam }, depth + 1))?;
                    }
                    (at, shown, beam.low) = (wall + 1, wall + 1, Slope::before(wall + 1, 2 * depth));
                }
                // A wall in the line before would have ended the beam, so only its last cell can be behind a corner.
                if at >= end || at == last && self.is_behind_corner(depth, at) {
                    break;
                }
                let last_centre = last - i32::from(beam.high.is_below(Slope::centre(depth, last)));
                lines.show(depth, shown, last_centre.min(end - 1), show);
                first = at;
            }
            next = branches.pop();
        }
        Ok(())
    }

    /// Where a line's number is a column and its cells are depths. Steep rays leave a line before shallow ones do.
    #[inline]
    pub fn along(
        &self,
        beam: Beam,
        branches: &mut Vec<Branch>,
        show: &mut impl FnMut(Pos, i32),
    ) -> Result<()> {
        let (lines, (last_line, last_cell)) = (&self.lines, self.lines.limits());
        let last_cell = last_cell.min(self.reach.depth);
        branches.clear();
        // The steepest rays have left the viewer's line by depth 1.
        let mut next = Some((beam, i32::from(!beam.low.is_below(Slope::before(1, 2)))));
        while let Some((mut beam, from)) = next {
            'beam: for column in from..last_line.min(last_cell) + 1 {
                let (mut at, last) = beam.depths(column);
                let (end, blocks) = (last.min(last_cell).min(self.reach.of(column)) + 1, lines.line(column));
                if at >= end {
                    break;
                }
                let last_centre = beam.last_centre(column).min(end - 1);
                while at < end {
                    let wall = next_wall(&blocks, at, end);
                    if at < wall {
                        if self.is_behind_corner(column, at) {
                            break 'beam;
                        }
                        lines.show(
                            column,
                            beam.first_centre(column).max(at),
                            last_centre.min(wall - 1),
                            show,
                        );
                    }
                    if wall == end {
                        continue 'beam;
                    }
                    lines.show(column, wall, wall - i32::from(blocks(wall).is_none()), show);
                    let (near, far) = (Slope::before(column, 2 * wall), Slope::before(column + 1, 2 * wall));
                    if far.is_below(beam.high) {
                        branches.try_push((Beam { low: far, ..beam }, column + 1))?;
                    }
                    if !beam.low.is_below(near) {
                        break 'beam;
                    }
                    (at, beam.high) = (wall + 1, near);
                }
                break;
            }
            next = branches.pop();
        }
        Ok(())
    }

    /// Whether a cell can be entered only between two walls that touch.
    #[inline(always)]
    fn is_behind_corner(&self, line: i32, at: i32) -> bool {
        let is_wall = |line, at| self.lines.line(line)(at) != Some(false);
        self.closes_corners && line > 0 && at > 0 && is_wall(line, at - 1) && is_wall(line - 1, at)
    }
}

/// The first cell from `at` on that stops rays, or else `end`.
#[inline(always)]
fn next_wall(blocks: &impl Fn(i32) -> Option<bool>, at: i32, end: i32) -> i32 {
    (at..end).find(|&at| blocks(at) != Some(false)).unwrap_or(end)
}
