//! Breadth-first and depth-first search, which ignore costs.

use super::labels::NO_PARENT;
use super::{Classic, Ending, Pending, Space, UNREACHED};
use crate::core::Result;
use crate::memory::TryGrow;
use crate::runtime::Meter;

impl Classic {
    pub(super) async fn breadth_first(&mut self, space: &impl Space, meter: &Meter) -> Result<Ending> {
        self.begin_unweighted(space)?;
        self.forward.labels.get_mut(space.start())?.cost = 0;
        let mut taken = 0;
        while let Some(&Pending { node: parent, .. }) = self.pending.get(taken) {
            taken += 1;
            if !self.work.count(parent)? {
                return Ok(Ending::OverLimit);
            }
            meter.spend(1).await;
            if space.is_goal(parent) {
                return self.trace(parent);
            }
            space.moves(parent, false, |node, _| {
                let label = self.forward.labels.get_mut(node)?;
                if label.cost != UNREACHED {
                    return Ok(());
                }
                (label.cost, label.parent) = (0, parent);
                self.pending.try_push(Pending { node, parent, cost: 0 })
            })?;
        }
        Ok(Ending::Unreachable)
    }

    pub(super) async fn depth_first(&mut self, space: &impl Space, meter: &Meter) -> Result<Ending> {
        self.begin_unweighted(space)?;
        while let Some(Pending { node, parent, .. }) = self.pending.pop() {
            let label = self.forward.labels.get_mut(node)?;
            if label.cost != UNREACHED {
                continue;
            }
            (label.cost, label.parent) = (0, parent);
            if !self.work.count(node)? {
                return Ok(Ending::OverLimit);
            }
            meter.spend(1).await;
            if space.is_goal(node) {
                return self.trace(node);
            }
            self.push_moves(space, node, 0)?;
        }
        Ok(Ending::Unreachable)
    }

    fn begin_unweighted(&mut self, space: &impl Space) -> Result<()> {
        self.forward.labels.reset(space.node_bound())?;
        self.pending.clear();
        self.pending.try_push(Pending { node: space.start(), parent: NO_PARENT, cost: 0 })
    }

    /// Stacks the moves of a node that cost `base`, its first on top, less those to a node known to be cheaper.
    pub(super) fn push_moves(&mut self, space: &impl Space, parent: u32, base: u64) -> Result<()> {
        let first = self.pending.len();
        space.moves(parent, false, |node, step| {
            let cost = base + step;
            if cost > self.forward.labels.get(node).cost {
                Ok(())
            } else {
                self.pending.try_push(Pending { node, parent, cost })
            }
        })?;
        self.pending[first..].reverse();
        Ok(())
    }
}
