//! Iterative-deepening A* (Korf, 1985), with a transposition table (Reinefeld and Marsland, 1994).
//!
//! Without the table a grid's countless equal paths would each be walked, and a cycle would hide that a goal
//! is unreachable. The stack is a list, so depth cannot overflow the thread's.

use super::labels::{Label, NO_PARENT};
use super::{Classic, Ending, Pending, Space, UNREACHED};
use crate::core::Result;
use crate::memory::TryGrow;
use crate::runtime::Meter;

impl Classic {
    pub(super) async fn deepen(&mut self, space: &impl Space, ceiling: u64, meter: &Meter) -> Result<Ending> {
        self.forward.labels.reset(space.node_bound())?;
        let (mut bound, mut pass) = (space.estimate(space.start()), 0);
        while bound != UNREACHED {
            if bound > ceiling {
                return Ok(Ending::OverCeiling);
            }
            let mut next_bound = UNREACHED;
            pass += 1;
            self.pending.clear();
            self.pending.try_push(Pending { node: space.start(), parent: NO_PARENT, cost: 0 })?;
            while let Some(Pending { node, parent, cost }) = self.pending.pop() {
                let label = self.forward.labels.get_mut(node)?;
                if cost > label.cost || (cost == label.cost && label.pass == pass) {
                    continue;
                }
                let total = cost + space.estimate(node);
                if total > bound {
                    next_bound = next_bound.min(total);
                    continue;
                }
                if !self.work.count(node)? {
                    return Ok(Ending::OverLimit);
                }
                meter.spend(1).await;
                // An equal way keeps the old parent, or moves that cost nothing could close a loop.
                *label = Label {
                    cost,
                    parent: if cost < label.cost { parent } else { label.parent },
                    depth: 0,
                    pass,
                };
                if space.is_goal(node) {
                    return self.trace(node);
                }
                self.push_moves(space, node, cost)?;
            }
            bound = next_bound;
        }
        Ok(Ending::Unreachable)
    }
}
