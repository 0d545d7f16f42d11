//! Counts and lists the cells of a selection a sector at a time, without following a single step.

use super::leaf::{Mask, SPAN, bits, cells_in};
use super::{NodeId, Regions, Selection};
use crate::core::{Pos, Result};
use crate::grid::BLOCK;
use crate::memory::TryGrow;

/// The selected cells of one sector.
struct SectorCells {
    sector: Pos,
    cells: Mask,
    /// How many cells earlier entries hold.
    before: usize,
}

#[derive(Default)]
pub(crate) struct CellList {
    /// Row by row; none is empty.
    entries: Vec<SectorCells>,
    pub count: usize,
}

impl CellList {
    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.entries.chunk_by(|a, b| a.sector.y == b.sector.y).flat_map(|band| {
            (0..SPAN).flat_map(move |row| {
                band.iter().flat_map(move |&SectorCells { sector, ref cells, .. }| {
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
    pub fn cell_list(&self, selection: &Selection) -> Result<CellList> {
        let mut cell_list = CellList::default();
        self.gather(self.root(), selection, &mut cell_list.entries)?;
        cell_list.entries.sort_unstable_by_key(|entry| entry.sector);
        for entry in &mut cell_list.entries {
            entry.before = cell_list.count;
            cell_list.count += entry.cells.iter().map(|row| row.count_ones() as usize).sum::<usize>();
        }
        Ok(cell_list)
    }

    fn gather(&self, place: NodeId, selection: &Selection, entries: &mut Vec<SectorCells>) -> Result<()> {
        if !self.may_hold(place, selection) {
            return Ok(());
        }
        if place.height > 0 {
            return place.children().into_iter().try_for_each(|child| self.gather(child, selection, entries));
        }
        let entry = SectorCells { sector: place.at, cells: self.selected(place.at, selection), before: 0 };
        if entry.cells == Mask::default() { Ok(()) } else { entries.try_push(entry) }
    }
}
