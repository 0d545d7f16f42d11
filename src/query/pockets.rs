//! Pockets that avoided cells or zones of control shut off from the start, as when a crowd rings a goal.

use crate::core::{Pos, Result};
use crate::grid::CostView;
use crate::memory::TryGrow;

/// The largest pocket that is looked for before a search. The search by tiles finds any other.
const POCKET_CELLS: usize = 96;

#[derive(Default)]
pub(super) struct Pockets {
    /// The cells of the pockets that have been found, sorted.
    cells: Vec<Pos>,
    /// The cells of the pocket being explored, in the order found and sorted.
    queue: Vec<Pos>,
    seen: Vec<Pos>,
}

impl Pockets {
    /// Forgets the pockets, for a search from another start.
    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
    }

    /// Whether a cell is avoided, or in a pocket.
    #[inline]
    pub fn bar(&self, costs: &CostView, pos: Pos) -> bool {
        costs.avoids(pos) || self.cells.binary_search(&pos).is_ok()
    }

    /// Whether the goals lie in a small pocket that cannot be entered from `start`.
    /// It floods backward from the goals, which is cheap where flooding from the start is not.
    pub fn shut_in(&mut self, costs: &CostView, start: Pos, goals: &[Pos]) -> Result<bool> {
        if !costs.has_barriers() || goals.len() > POCKET_CELLS {
            return Ok(false);
        }
        for list in [&mut self.queue, &mut self.seen] {
            list.clear();
            list.make_room(POCKET_CELLS)?;
            list.extend(goals);
        }
        let mut explored = 0;
        while let Some(&pos) = self.queue.get(explored) {
            explored += 1;
            let steps = costs.entries(pos).map(|side| pos.step(side));
            for from in steps.chain(costs.hops_entering(pos).map(|hop| hop.from)) {
                if let (Err(place), false) = (self.seen.binary_search(&from), self.bar(costs, from)) {
                    if from == start || self.seen.len() == POCKET_CELLS {
                        return Ok(false);
                    }
                    self.seen.insert(place, from);
                    self.queue.push(from);
                }
            }
        }
        self.cells.make_room(self.seen.len())?;
        self.cells.extend(&self.seen);
        self.cells.sort_unstable();
        Ok(true)
    }

    /// Adds cells that cannot be reached from the start.
    pub fn add(&mut self, mut cells: impl Iterator<Item = Pos>) -> Result<()> {
        cells.try_for_each(|pos| self.cells.try_push(pos))?;
        self.cells.sort_unstable();
        Ok(())
    }
}
