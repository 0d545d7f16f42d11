//! The all-pairs table: for each pair of nodes, the node before the goal on the path between them.
//!
//! It belongs to one version of the edges, so it cannot be stale.

use crate::core::Result;
use crate::memory::TryGrow;

pub(super) const NO_PARENT: u16 = u16::MAX;

pub(crate) struct PathTable {
    /// Sorted. A node's index here is its rank.
    pub(super) ids: Vec<u32>,
    /// By the ranks of start and goal, the rank of the node before the goal.
    pub(super) before: Vec<u16>,
}

impl PathTable {
    /// Writes the path between two of the graph's nodes, and says whether there is one.
    pub fn path(&self, start: u32, goal: u32, path: &mut Vec<u32>) -> Result<bool> {
        let row = &self.before[rank(&self.ids, start) * self.ids.len()..];
        path.clear();
        let mut parent_rank = rank(&self.ids, goal) as u16;
        while parent_rank != NO_PARENT {
            path.try_push(self.ids[usize::from(parent_rank)])?;
            parent_rank = row[usize::from(parent_rank)];
        }
        path.reverse();
        Ok(path[0] == start)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.ids) + size_of_val(&*self.before)
    }
}

pub(super) fn rank(ids: &[u32], id: u32) -> usize {
    ids.partition_point(|&other| other < id)
}
