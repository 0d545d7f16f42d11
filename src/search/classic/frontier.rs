//! The open list and labels of a best-first search in one direction.
//!
//! It is a binary heap, because the keys of weighted A* fall and those of a graph have no useful bound.

use super::Space;
use super::labels::{Label, Labels, NO_PARENT};
use crate::core::Result;
use crate::memory::make_heap_room;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Which node comes next, and which never do.
#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    /// What the estimate counts for, where [`Self::ONE`] is A* and zero is Dijkstra's search.
    pub weight: u64,
    /// Whether every equal way to a node is seen before it is expanded. Otherwise ties go to the node that has
    /// come furthest, which crosses a plateau sooner.
    pub is_canonical: bool,
    pub ceiling: u64,
}

impl Order {
    pub const ONE: u64 = 1 << 16;
}

/// The key and the tie-break, then the depth and the node.
type Entry = Reverse<(u128, u64)>;

#[derive(Default)]
pub(super) struct Frontier {
    pub labels: Labels,
    pub met_ceiling: bool,
    heap: BinaryHeap<Entry>,
    order: Order,
    is_backward: bool,
}

impl Frontier {
    pub fn begin(
        &mut self,
        space: &impl Space,
        order: Order,
        is_backward: bool,
        sources: impl IntoIterator<Item = u32>,
    ) -> Result<()> {
        (self.order, self.is_backward, self.met_ceiling) = (order, is_backward, false);
        self.heap.clear();
        self.labels.reset(space.node_bound())?;
        let source = Label { cost: 0, parent: NO_PARENT, depth: 0, pass: 0 };
        sources.into_iter().try_for_each(|node| self.offer(space, node, source).map(drop))
    }

    /// The node that comes next, if any is left.
    #[inline]
    pub fn peek(&mut self) -> Option<u32> {
        loop {
            let node = self.heap.peek()?.0.1 as u32;
            if self.labels.get(node).pass == 0 {
                return Some(node);
            }
            self.heap.pop();
        }
    }

    /// Takes out the node that comes next, which must then be expanded if the search goes on.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.peek().inspect(|_| _ = self.heap.pop())
    }

    /// The number of entries that wait.
    pub fn waiting(&self) -> usize {
        self.heap.len()
    }

    /// Follows the moves of a node, and tells `lowered` of each node that they bring to a new cost.
    #[inline]
    pub fn expand(
        &mut self,
        space: &impl Space,
        parent: u32,
        mut lowered: impl FnMut(u32, u64),
    ) -> Result<()> {
        let label = self.labels.get_mut(parent)?;
        label.pass = 1;
        let (base, depth) = (label.cost, label.depth + 1);
        space.moves(parent, self.is_backward, |node, step| {
            if self.offer(space, node, Label { cost: base + step, parent, depth, pass: 0 })? {
                lowered(node, base + step);
            }
            Ok(())
        })
    }

    /// Takes a way to a node if it is allowed and the best so far.
    #[inline]
    fn offer(&mut self, space: &impl Space, node: u32, new: Label) -> Result<bool> {
        let Order { weight, is_canonical, ceiling } = self.order;
        let old = self.labels.get_mut(node)?;
        let wins_tie = || is_canonical && (new.depth, new.parent) < (old.depth, old.parent);
        if new.cost > old.cost || (new.cost == old.cost && !wins_tie()) {
            return Ok(false);
        }
        // Weighted A* keeps its bound without expanding a node twice (Likhachev, Gordon and Thrun, 2003). But
        // then a node's cost may stay too high for the only path that is within a ceiling.
        if old.pass != 0 && ceiling == super::UNREACHED {
            return Ok(false);
        }
        let estimate = if weight == 0 { 0 } else { space.estimate(node) };
        if new.cost + estimate > ceiling {
            self.met_ceiling = true;
            return Ok(false);
        }
        *old = new;
        let weighted = u128::from(estimate) * u128::from(weight) / u128::from(Order::ONE);
        let key = u128::from(new.cost) + weighted;
        let tie = if is_canonical { new.cost } else { !new.cost };
        make_heap_room(&mut self.heap, 1)?;
        self.heap.push(Reverse((key << 64 | u128::from(tie), u64::from(new.depth) << 32 | u64::from(node))));
        Ok(true)
    }
}
