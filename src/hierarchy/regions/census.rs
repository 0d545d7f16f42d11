//! Counts and lists the cells of a selection a sector at a time, without following a single step.

use super::leaf::{Mask, SPAN, bits, cells_in};
use super::{Place, Regions, Selection};
use crate::core::{Pos, Result};
use crate::grid::BLOCK;
use crate::memory::TryGrow;

/// The selected cells of one sector.
struct Entry {
    sector: Pos,
    cells: Mask,
    /// How many cells earlier entries hold.
    before: usize,
}

#[derive(Default)]
pub(crate) struct Census {
    /// Row by row; none is empty.
    entries: Vec<Entry>,
    pub count: usize,
}

impl Census {
    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.entries.chunk_by(|a, b| a.sector.y == b.sector.y).flat_map(|band| {
            (0..SPAN).flat_map(move |row| {
                band.iter().flat_map(move |&Entry { sector, ref cells, .. }| {
                    bits(cells[row])
                        .map(move |x| Pos::new(sector.x * BLOCK + x as i32, sector.y * BLOCK + row as i32))
                })
            })
        })
    }

    /// A different cell for each number below the count.
    pub fn cell(&self, number: usize) -> Pos {
        let entry = &self.entries[self.entries.partition_point(|entry| entry.before <= number) - 1];
        cells_in(entry.sector, entry.cells).nth(number - entry.before).expect("the number is below the count")
    }
}

impl Regions {
    pub fn census(&self, selection: &Selection) -> Result<Census> {
        let mut census = Census::default();
        self.gather(self.root(), selection, &mut census.entries)?;
        census.entries.sort_unstable_by_key(|entry| entry.sector);
        for entry in &mut census.entries {
            entry.before = census.count;
            census.count += entry.cells.iter().map(|row| row.count_ones() as usize).sum::<usize>();
        }
        Ok(census)
    }

    fn gather(&self, place: Place, selection: &Selection, entries: &mut Vec<Entry>) -> Result<()> {
        if !self.may_hold(place, selection) {
            return Ok(());
        }
        if place.height > 0 {
            return place.children().into_iter().try_for_each(|child| self.gather(child, selection, entries));
        }
        let entry = Entry { sector: place.at, cells: self.selected(place.at, selection), before: 0 };
        if entry.cells == Mask::default() { Ok(()) } else { entries.try_push(entry) }
    }
}
