//! A field's integer costs, for the library's own use.

use super::{Field, FieldOptions, FieldRequest};
use crate::core::{Cost, Pos, Result};
use crate::map::View;
use crate::search::PITCH;

impl Field {
    /// The field of one cell on a given version of a map.
    pub(crate) fn on_view(view: &View, goal: Pos, options: &FieldOptions) -> Result<Self> {
        let frame = &view.content.frame;
        Self::of(FieldRequest::toward(frame, &[frame.cell(goal).into()], options)?, view)
            .map(Self::unanchored)
    }

    /// The cost from a cell within the bounds, which is computed if it has not been.
    pub(crate) fn exact_cost(&mut self, pos: Pos) -> Result<Cost> {
        self.settle(Some(pos)).map(|()| self.cost_so_far(pos))
    }

    /// The best cost found so far. It is exact if it is no more than one that [`Self::exact_cost`] has given.
    #[inline(always)]
    pub(crate) fn cost_so_far(&self, pos: Pos) -> Cost {
        self.integration.cost(pos)
    }

    /// [`Self::cost_so_far`] for the cells of a row, from `first` on.
    pub(crate) fn costs_so_far(&self, first: Pos, costs: &mut [Cost]) {
        let (mut first, mut unwritten) = (first, costs);
        while !unwritten.is_empty() {
            let mut place = self.integration.directory().place(first);
            let count = (PITCH as usize - place.x).min(unwritten.len());
            for cost in unwritten.split_off_mut(..count).expect("that many are left") {
                *cost = self.integration.cost_at(place);
                place.x += 1;
            }
            first.x += count as i32;
        }
    }
}
