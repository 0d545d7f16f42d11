//! Results that are not made of cells: the paths of graphs and meshes, as world points and node ids.

use super::{Outcome, PathInfo, Query};
use crate::core::{Cell, Error};
use crate::path::{PathPoint, Via};

/// A path off the grid. While both lists are empty there is none.
#[derive(Default)]
pub(crate) struct OffGridPath {
    /// Every point, both ends included; none if a node on the way has no position.
    pub points: Vec<PathPoint>,
    /// The nodes that it passes, if it was found on a graph.
    pub nodes: Vec<u32>,
    pub may_touch_corners: bool,
    pub cost: f64,
}

impl OffGridPath {
    #[inline]
    pub fn clear(&mut self) {
        self.points.clear();
        self.nodes.clear();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.points.is_empty() && self.nodes.is_empty()
    }

    /// The answer of a search that left this path, which is empty if it found no path.
    pub fn info(&self, outcome: Outcome, revision: u64, expanded: u64) -> PathInfo {
        PathInfo {
            outcome,
            cost: if self.is_empty() { f64::INFINITY } else { self.cost },
            cell_count: self.points.len().max(self.nodes.len()),
            turning_point_count: self.points.len(),
            link_count: self.points.iter().filter(|point| matches!(point.via, Via::Link(_))).count(),
            end: Cell::default(),
            goal_index: 0,
            revision,
            expanded,
            tree_work: 0,
        }
    }
}

impl Query {
    /// The ids of the nodes of the last path, in order. It is empty unless that was found on a graph.
    pub fn nodes(&self) -> &[u32] {
        &self.off_grid.nodes
    }

    /// The last path, if it was found off the grid and has a place in the world.
    pub(crate) fn placed_off_grid(&self) -> Option<&OffGridPath> {
        Some(&self.off_grid).filter(|off_grid| !off_grid.points.is_empty())
    }

    /// Why the last result cannot be read as cells.
    #[cold]
    pub(super) fn no_cells(&self) -> Error {
        let cause = match self.placed_off_grid() {
            Some(_) => "the query's last path was found on a graph or mesh, so it has no cells",
            None if self.off_grid.is_empty() => "the query's last search gave no path",
            None => "the query's last path passes a node with no position, so it has only nodes",
        };
        Error::NoResult(cause.into())
    }
}
