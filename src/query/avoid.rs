//! The cells that one query may not enter, such as those where the body would cover another unit.

use crate::core::{Cell, Pos, Result};
use crate::grid::{Frame, Route, Surface};
use crate::memory::TryGrow;
use crate::search::{BestFirst, Scope};

/// The largest pocket that is recognised from inside. A search for a goal in a larger one visits all it can.
pub(super) const POCKET_CELLS: usize = 96;

#[derive(Default)]
pub(super) struct Avoided {
    /// Where the body would cover a cell of the request's list, sorted.
    listed: Vec<Pos>,
    /// Cells that the listed ones shut off from the present start, sorted.
    pockets: Vec<Pos>,
    /// The cells of the pocket being explored, in the order found and sorted.
    trail: Vec<Pos>,
    seen: Vec<Pos>,
}

impl Avoided {
    /// Takes a request's list, less the cells under the body at `start`.
    #[inline]
    pub fn set(&mut self, frame: &Frame, surface: &Surface, start: Pos, cells: &[Cell]) -> Result<()> {
        self.listed.clear();
        self.pockets.clear();
        for &cell in cells {
            let pos = frame.pos(cell, "the cell to avoid")?;
            if surface.under_body(start).all(|part| part != pos) {
                surface.stands_over(pos).try_for_each(|at| self.listed.try_push(at))?;
            }
        }
        self.listed.sort_unstable();
        self.listed.dedup();
        Ok(())
    }

    /// Forgets the pockets, for a search from another start.
    pub fn restart(&mut self) {
        self.pockets.clear();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    #[inline]
    pub fn listed(&self) -> &[Pos] {
        &self.listed
    }

    #[inline]
    pub fn has(&self, pos: Pos) -> bool {
        self.listed.binary_search(&pos).is_ok() || self.pockets.binary_search(&pos).is_ok()
    }

    #[inline]
    pub fn lie_on(&self, route: &Route) -> bool {
        !self.is_empty() && route.cells().any(|pos| self.has(pos))
    }

    pub fn exclude_from(&self, search: &mut BestFirst, scope: &Scope) -> Result<()> {
        self.listed.iter().try_for_each(|&pos| search.exclude(scope, pos))
    }

    /// Whether the goals lie in a small pocket that cannot be entered from `start`, as when a crowd rings
    /// them. It floods backward from the goals, which is cheap where flooding from the start is not.
    pub fn shut_in(&mut self, surface: &Surface, start: Pos, goals: &[Pos]) -> Result<bool> {
        if self.is_empty() || goals.len() > POCKET_CELLS {
            return Ok(false);
        }
        for list in [&mut self.trail, &mut self.seen] {
            list.clear();
            list.make_room(POCKET_CELLS)?;
            list.extend(goals);
        }
        let mut explored = 0;
        while let Some(&pos) = self.trail.get(explored) {
            explored += 1;
            let steps = surface.entries(pos).map(|side| pos.step(side));
            for from in steps.chain(surface.hops.entering(pos).iter().map(|hop| hop.from)) {
                if let (Err(place), false) = (self.seen.binary_search(&from), self.has(from)) {
                    if from == start || self.seen.len() == POCKET_CELLS {
                        return Ok(false);
                    }
                    self.seen.insert(place, from);
                    self.trail.push(from);
                }
            }
        }
        self.pockets.make_room(self.seen.len())?;
        self.pockets.extend(&self.seen);
        self.pockets.sort_unstable();
        Ok(true)
    }
}
