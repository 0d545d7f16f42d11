//! Dijkstra's search from both ends (Nicholson, 1966). The side with the shorter open list goes next.

use super::frontier::{Frontier, Order};
use super::{Classic, Ending, Space, UNREACHED};
use crate::core::Result;
use crate::memory::TryGrow;
use crate::runtime::Meter;

impl Classic {
    pub(super) async fn meet(&mut self, space: &impl Space, ceiling: u64, meter: &Meter) -> Result<Ending> {
        let (order, start) = (Order { ceiling: UNREACHED, ..Order::default() }, space.start());
        self.forward.begin(space, order, false, [start])?;
        self.backward.begin(space, order, true, space.goals())?;
        // The cheapest whole path so far, and where its halves meet.
        let (mut least, mut middle) = (self.backward.labels.get(start).cost, start);
        let next_cost = |side: &mut Frontier| side.peek().map(|node| side.labels.get(node).cost);
        while let Some((ahead, behind)) = next_cost(&mut self.forward).zip(next_cost(&mut self.backward)) {
            // No path that has not been seen is cheaper than this sum.
            if ahead + behind >= least {
                break;
            }
            if ahead + behind > ceiling {
                return Ok(Ending::OverCeiling);
            }
            let (mut side, mut other) = (&mut self.forward, &mut self.backward);
            if other.waiting() < side.waiting() {
                std::mem::swap(&mut side, &mut other);
            }
            let node = side.pop().expect("the side has a next cost");
            if !self.work.count(node)? {
                return Ok(Ending::OverLimit);
            }
            meter.spend(1).await;
            side.expand(space, node, |node, cost| {
                let whole = cost.saturating_add(other.labels.get(node).cost);
                if whole < least {
                    (least, middle) = (whole, node);
                }
            })?;
        }
        if least == UNREACHED || least > ceiling {
            return Ok(Ending::pathless(least != UNREACHED));
        }
        self.trace(middle)?;
        self.backward.labels.way_back(middle).skip(1).try_for_each(|node| self.path.try_push(node))?;
        Ok(Ending::Found)
    }
}
