//! The list of what a search visited, for a request that asks for one.

use crate::core::{Pos, Result};
use crate::memory::TryGrow;
use crate::search::classic::{Algorithm, Search};

/// What the last search has listed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Listing {
    #[default]
    Nothing,
    /// The cells of the searches that the planner chose.
    PlannerCells,
    /// The cells of the classic search that the request chose.
    ClassicCells,
    /// The nodes of a graph, which are in the classic searches' scratch.
    Nodes,
}

#[derive(Default)]
pub(super) struct Visited {
    pub listing: Listing,
    pub cells: Vec<Pos>,
}

impl Visited {
    /// Starts afresh, for a search on a map.
    #[inline]
    pub fn begin(&mut self, search: &Search) {
        self.cells.clear();
        self.listing = match search.algorithm {
            _ if !search.record_visited => Listing::Nothing,
            Algorithm::Default => Listing::PlannerCells,
            _ => Listing::ClassicCells,
        };
    }

    #[inline]
    pub fn add_from_planner(&mut self, cells: impl IntoIterator<Item = Pos>) -> Result<()> {
        if self.listing != Listing::PlannerCells {
            return Ok(());
        }
        cells.into_iter().try_for_each(|pos| self.cells.try_push(pos))
    }
}
