//! One version of a graph's content.
//!
//! Nodes lie by id in chunks that versions share, so an edit made during a search copies only the chunks that it
//! touches. Costs are fixed-point *ticks*, so sums are exact: the longest path of the costliest edges is under
//! 2^62.

use super::kd_tree::KdTree;
use super::table::PathTable;
use super::{GraphEdge, GraphNode};
use crate::core::{Error, Result};
use crate::memory::{Shared, Tally};
use crate::path::{PathPoint, Via};
use std::sync::{Arc, OnceLock};

/// Node ids are below this.
pub const MAX_NODES: u32 = 1 << 22;
/// The greatest cost of an edge.
pub const MAX_EDGE_COST: f64 = 1_048_576.0;
/// The multiple to which the cost of an edge is rounded.
pub const EDGE_COST_STEP: f64 = 1.0 / 1_048_576.0;

/// The nodes in a chunk.
pub(super) const CHUNK: usize = 64;

/// The nearest number of ticks to a cost that is not negative.
#[inline]
pub(crate) fn ticks(cost: f64) -> u64 {
    (cost / EDGE_COST_STEP + 0.5) as u64
}

/// A number of ticks as callers see it.
#[inline]
pub(crate) fn in_units(ticks: u64) -> f64 {
    ticks as f64 * EDGE_COST_STEP
}

/// An edge as seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AdjacentEdge {
    /// The id of the other end.
    pub node: u32,
    pub is_link: bool,
    pub cost: u64,
    pub user_id: u64,
}

/// All that is known under one id.
#[derive(Clone, Default)]
pub(super) struct NodeSlot {
    pub node: Option<GraphNode>,
    /// The edges that leave and those that enter, each in order of the other end.
    pub adjacency: [Shared<AdjacentEdge>; 2],
}

#[derive(Clone, Default)]
pub(super) struct Chunk {
    /// [`CHUNK`] of them, or none if no id here was ever used.
    pub slots: Shared<NodeSlot>,
    /// For each metric, the least *rate* (cost per unit of length) of the edges that leave these nodes.
    pub rates: OnceLock<[f64; 4]>,
}

#[derive(Clone, Default)]
pub(crate) struct Network {
    pub(super) chunks: Vec<Chunk>,
    pub node_count: usize,
    pub edge_count: usize,
    /// Rises with every edit.
    pub revision: u64,
    /// Whether edges may touch the corners of walls, as those of a visibility graph do.
    pub may_touch_corners: bool,
    /// Whether it was made from a level, where an edge between floors is walked unless it is a link.
    pub is_of_level: bool,
    /// What a visibility graph was made from.
    pub walls: Option<Arc<super::Walls>>,
    /// The least of the chunks' rates. This and the fields below are caches, which an edit drops if need be.
    pub(super) rates: OnceLock<[f64; 4]>,
    pub(super) kd_tree: Arc<OnceLock<KdTree>>,
    pub table: Arc<OnceLock<PathTable>>,
}

impl Network {
    /// Every id is below this.
    #[inline]
    pub fn id_bound(&self) -> u32 {
        (self.chunks.len() * CHUNK) as u32
    }

    #[inline]
    fn slot(&self, id: u32) -> Option<&NodeSlot> {
        self.chunks.get(id as usize / CHUNK)?.slots.get(id as usize % CHUNK)
    }

    #[inline]
    pub fn node(&self, id: u32) -> Option<&GraphNode> {
        self.slot(id)?.node.as_ref()
    }

    /// A node that a caller named, called `name` in errors.
    pub fn require(&self, id: u32, name: impl std::fmt::Display) -> Result<&GraphNode> {
        self.node(id)
            .ok_or_else(|| Error::InvalidArgument(format!("{name} is {id}, but the graph has no such node")))
    }

    /// The edges that leave a node, or that enter it; none if there is no such node.
    #[inline]
    pub fn adjacency(&self, id: u32, entering: bool) -> &[AdjacentEdge] {
        self.slot(id).map_or(&[], |slot| &slot.adjacency[usize::from(entering)])
    }

    #[inline]
    pub fn adjacent(&self, from: u32, to: u32) -> Option<&AdjacentEdge> {
        let leaving = self.adjacency(from, false);
        leaving.binary_search_by_key(&to, |adjacent| adjacent.node).ok().map(|place| &leaving[place])
    }

    /// In order of id.
    pub fn nodes(&self) -> impl Iterator<Item = &GraphNode> {
        self.chunks.iter().flat_map(|chunk| chunk.slots.iter()).filter_map(|slot| slot.node.as_ref())
    }

    /// In order of start and then end.
    pub fn edges(&self) -> impl Iterator<Item = GraphEdge> {
        self.nodes().flat_map(|node| self.edges_from(node.id))
    }

    pub fn edges_from(&self, from: u32) -> impl Iterator<Item = GraphEdge> {
        self.adjacency(from, false).iter().map(move |adjacent| GraphEdge {
            link: adjacent.is_link.then_some(adjacent.user_id),
            ..GraphEdge::new(from, adjacent.node).costing(in_units(adjacent.cost))
        })
    }

    /// The heap memory that it holds.
    pub fn bytes(&self) -> usize {
        let mut tally = Tally::default();
        tally.vec(&self.chunks);
        self.walls.iter().for_each(|walls| walls.tally(&mut tally));
        for chunk in &self.chunks {
            tally.shared(&chunk.slots);
            chunk
                .slots
                .iter()
                .flat_map(|slot| &slot.adjacency)
                .for_each(|adjacency| _ = tally.shared(adjacency));
        }
        tally.bytes
            + self.kd_tree.get().map_or(0, KdTree::bytes)
            + self.table.get().map_or(0, PathTable::bytes)
    }

    /// A node as a point of a path that comes to it from `before`, if it has a position.
    pub fn path_point(&self, before: Option<u32>, id: u32) -> Option<PathPoint> {
        let &GraphNode { position, floor, .. } = self.node(id)?;
        let link = before.and_then(|from| {
            let adjacent = self.adjacent(from, id)?;
            (adjacent.is_link || self.node(from)?.floor != floor && !self.is_of_level)
                .then_some(adjacent.user_id)
        });
        Some(PathPoint { position: position?, floor, via: link.map_or(Via::Walk, Via::Link) })
    }
}
