//! The walls that a visibility graph keeps: a map's blocked cells, or polygons.

mod cells;
mod file;
mod outlines;
mod polygons;

use crate::core::Point;
use crate::memory::Tally;

pub(super) use cells::Cells;
pub(super) use polygons::Polygons;

/// What a visibility graph was made from. Its corners are numbered as the graph's nodes were.
pub(crate) enum Walls {
    Cells(Cells),
    Polygons(Polygons),
}

impl Walls {
    pub fn corner_count(&self) -> usize {
        match self {
            Self::Cells(cells) => cells.corner_count(),
            Self::Polygons(polygons) => polygons.corner_count(),
        }
    }

    pub fn position(&self, id: u32) -> Point {
        match self {
            Self::Cells(cells) => cells.position(id),
            Self::Polygons(polygons) => polygons.position(id),
        }
    }

    pub fn tally(&self, tally: &mut Tally) {
        match self {
            Self::Cells(cells) => cells.tally(tally),
            Self::Polygons(polygons) => polygons.tally(tally),
        }
    }
}
