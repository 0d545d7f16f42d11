//! How much of each cell a shape fills.
//!
//! A row of cells is cut into slices, and the shape is measured exactly along the middle of each. Slices also end
//! at the shape's corners, so a side that runs along the row is measured exactly too.

use super::interval::{CellRow, Interval};
use super::outline::ShapeOutline;
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use std::ops::Range;

/// One side of a shape is misjudged by at most half a slice.
pub(super) const SLICES: u32 = 32;

/// The area filled in one cell.
#[derive(Clone, Copy, Default)]
struct FilledArea {
    own: f64,
    /// Added to this cell and to all after it, as in a difference array, so that a long interval is two additions.
    onward: f64,
}

#[derive(Default)]
pub(super) struct Coverage {
    threshold: f64,
    cuts: Vec<f64>,
    crossings: Vec<f64>,
    intervals: Vec<Interval>,
    filled: Vec<FilledArea>,
}

impl Coverage {
    pub fn new(threshold: f64) -> Self {
        Self { threshold, ..Self::default() }
    }

    /// Narrows the overlapped cells of a row to those filled by more than the threshold.
    pub fn keep_covered(
        &mut self,
        outline: &ShapeOutline,
        cell_row: &CellRow,
        covered: &mut Vec<Range<i32>>,
    ) -> Result<()> {
        let Some(cells) = covered.drain(..).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else {
            return Ok(());
        };
        self.filled.clear();
        self.filled.try_resize(cells.len(), FilledArea::default())?;
        let needed = self.threshold * self.measure(outline, cell_row, &cells)?;
        let mut onward = 0.0;
        for (number, filled) in cells.zip(&self.filled) {
            onward += filled.onward;
            match covered.last_mut() {
                _ if onward + filled.own <= needed => {}
                Some(last) if last.end == number => last.end += 1,
                _ => covered.try_push(number..number + 1)?,
            }
        }
        Ok(())
    }

    /// Adds up what the shape fills of `cells`, and returns the area of a whole one.
    fn measure(&mut self, outline: &ShapeOutline, cell_row: &CellRow, cells: &Range<i32>) -> Result<f64> {
        let heights = Interval::over(outline.cell.iter().map(|corner| corner.y), 0.0);
        let regular = (0..=SLICES)
            .map(|cut| heights.low + (heights.high - heights.low) * f64::from(cut) / f64::from(SLICES));
        let corners = outline.corners.iter().flat_map(|corner| {
            [-outline.radius, outline.radius].map(|offset| corner.y + offset - cell_row.centre.y)
        });
        self.cuts.clear();
        self.crossings.clear();
        self.intervals.clear();
        self.cuts.make_room(SLICES as usize + 1 + 2 * outline.corners.len())?;
        self.crossings.make_room(outline.most_intervals())?;
        self.intervals.make_room(outline.most_intervals())?;
        self.cuts.extend(regular.chain(corners.filter(|&cut| heights.contains(cut))));
        self.cuts.sort_unstable_by(f64::total_cmp);
        self.cuts.dedup();

        let mut whole = 0.0;
        for slice in self.cuts.windows(2) {
            let (middle, depth) = ((slice[0] + slice[1]) / 2.0, slice[1] - slice[0]);
            let chord = Interval::of_convex(&outline.cell, Vec2::default(), 0.0, middle);
            if chord.is_empty() {
                continue;
            }
            let area = (chord.high - chord.low) * depth;
            whole += area;
            self.intervals.clear();
            outline.points(cell_row.centre.y + middle, &mut self.crossings, |interval| {
                self.intervals.push(interval)
            });
            join(&mut self.intervals);
            for &Interval { low, high } in &self.intervals {
                let met = cell_row.within(Interval { low: low - chord.high, high: high - chord.low }, cells);
                let slot = |number: i32| (number - cells.start) as usize;
                for number in met.clone().take(1).chain(met.clone().skip(1).next_back()) {
                    let centre = cell_row.centre.x + cell_row.pitch * f64::from(number);
                    let length = high.min(centre + chord.high) - low.max(centre + chord.low);
                    self.filled[slot(number)].own += length * depth;
                }
                if met.len() > 2 {
                    self.filled[slot(met.start + 1)].onward += area;
                    self.filled[slot(met.end - 1)].onward -= area;
                }
            }
        }
        Ok(whole)
    }
}

/// Merges the intervals that overlap.
fn join(intervals: &mut Vec<Interval>) {
    intervals.retain(|interval| !interval.is_empty());
    intervals.sort_unstable_by(|a, b| a.low.total_cmp(&b.low));
    intervals.dedup_by(|next, kept| {
        let overlaps = next.low <= kept.high;
        if overlaps {
            *kept = kept.hull(*next);
        }
        overlaps
    });
}
