//! Waypoint graphs: nodes and directed edges that can be edited and queried from any thread.
//!
//! As with a map, a writer takes only a short lock, and a reader leaves with an immutable version. The caller
//! numbers the nodes, so ids are content and may break ties.

mod all_pairs;
mod edits;
mod file;
mod generate;
mod kd_tree;
mod nearest;
mod network;
mod space;
mod table;
mod visibility;
mod walls;

use crate::core::{Error, Point, Result};
use crate::memory::TryGrow;
use parking_lot::Mutex;
use std::sync::Arc;

pub use all_pairs::MAX_TABLE_NODES;
pub use generate::MAX_SPACING;
pub(crate) use nearest::NearestFilter;
pub use nearest::{NodeFilter, Sight};
pub use network::{EDGE_COST_STEP, MAX_EDGE_COST, MAX_NODES};
pub(crate) use network::{Network, in_units, ticks};
pub(crate) use space::{GraphSpace, Joined, Source, Target};
pub(crate) use visibility::Sightlines;
pub(crate) use walls::Walls;

/// A place in a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphNode {
    /// The caller's number for it, below [`MAX_NODES`]. Memory follows the greatest id, so keep them low.
    pub id: u32,
    /// Where it is in the world, if anywhere.
    pub position: Option<Point>,
    /// The floor that it is on.
    pub floor: u32,
    /// Bits of the caller's choosing, such as "cover" or "ammunition".
    pub tags: u32,
}

impl GraphNode {
    /// A node with no position.
    pub fn new(id: u32) -> Self {
        Self { id, ..Self::default() }
    }

    /// A node on floor 0.
    pub fn at(id: u32, position: Point) -> Self {
        Self { position: Some(position), ..Self::new(id) }
    }
}

/// A directed edge from one node to another. A graph has at most one for each ordered pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphEdge {
    /// The id of the node that it leaves.
    pub from: u32,
    /// The id of the node that it leads to.
    pub to: u32,
    /// From 0 to [`MAX_EDGE_COST`]. `None` is the distance between its ends when it is set, or 1 if either
    /// has no position.
    pub cost: Option<f64>,
    /// Whether it also stands for the edge back.
    pub two_way: bool,
    /// The `user_id` that paths report if it is a link, such as a jump, and is not walked. An edge between
    /// floors is a link too, whose id defaults to 0, unless the graph was made from a level.
    pub link: Option<u64>,
}

impl GraphEdge {
    /// A one-way edge that costs its length.
    pub fn new(from: u32, to: u32) -> Self {
        Self { from, to, cost: None, two_way: false, link: None }
    }

    /// A two-way edge that costs its length.
    pub fn between(from: u32, to: u32) -> Self {
        Self { two_way: true, ..Self::new(from, to) }
    }

    /// The same at another cost.
    pub fn costing(self, cost: f64) -> Self {
        Self { cost: Some(cost), ..self }
    }
}

/// A graph as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphInfo {
    /// The number of its nodes.
    pub node_count: usize,
    /// The number of its edges; a two-way edge is two.
    pub edge_count: usize,
    /// A number that rises with every edit.
    pub revision: u64,
    /// Whether it has a table now.
    pub has_table: bool,
    /// The heap memory that it holds, its table included.
    pub bytes: usize,
}

/// Nodes and directed edges that can be edited and queried from any thread.
///
/// An edit is seen by every query that starts after it. Each call's edits are made all together or not at all.
pub struct Graph {
    /// `None` during an edit, so that it stays so if the edit panics.
    current: Mutex<Option<Arc<Network>>>,
}

impl Graph {
    /// A graph of no nodes.
    pub fn new() -> Self {
        Self::holding(Network::default())
    }

    pub(crate) fn holding(network: Network) -> Self {
        Self { current: Mutex::new(Some(Arc::new(network))) }
    }

    /// Adds nodes, or replaces those of the same ids and keeps their edges. Of two with one id the later counts.
    pub fn set_nodes(&self, nodes: &[GraphNode]) -> Result<()> {
        self.edit(|network| network.set_nodes(nodes))
    }

    /// Removes nodes, with every edge into or out of them.
    pub fn remove_nodes(&self, ids: &[u32]) -> Result<()> {
        self.edit(|network| network.remove_nodes(ids))
    }

    /// Adds edges, or replaces those between the same nodes. Of two for one pair the later counts.
    pub fn set_edges(&self, edges: &[GraphEdge]) -> Result<()> {
        self.edit(|network| network.set_edges(edges))
    }

    /// Removes edges, of which only the ends and `two_way` are read. The nodes must exist; the edges need not.
    pub fn remove_edges(&self, edges: &[GraphEdge]) -> Result<()> {
        self.edit(|network| network.remove_edges(edges))
    }

    /// The node with this id.
    pub fn node(&self, id: u32) -> Result<GraphNode> {
        self.network()?.require(id, "the node").copied()
    }

    /// Every node, in order of id.
    pub fn nodes(&self) -> Result<Vec<GraphNode>> {
        let (network, mut nodes) = (self.network()?, Vec::new());
        nodes.make_room(network.node_count)?;
        nodes.extend(network.nodes());
        Ok(nodes)
    }

    /// Every edge, each one way and with its cost, in order of start and then end.
    pub fn edges(&self) -> Result<Vec<GraphEdge>> {
        let (network, mut edges) = (self.network()?, Vec::new());
        edges.make_room(network.edge_count)?;
        edges.extend(network.edges());
        Ok(edges)
    }

    /// The edges that leave one node, in the same form.
    pub fn node_edges(&self, id: u32) -> Result<Vec<GraphEdge>> {
        let (network, mut edges) = (self.network()?, Vec::new());
        network.require(id, "the node")?;
        network.edges_from(id).try_for_each(|edge| edges.try_push(edge))?;
        Ok(edges)
    }

    /// Describes the graph as a whole. Counting its memory takes a pass over the nodes.
    pub fn info(&self) -> Result<GraphInfo> {
        let network = self.network()?;
        let Network { node_count, edge_count, revision, .. } = *network;
        Ok(GraphInfo {
            node_count,
            edge_count,
            revision,
            has_table: network.table.get().is_some(),
            bytes: network.bytes(),
        })
    }

    /// The current version, which later edits leave as it is.
    pub(crate) fn network(&self) -> Result<Arc<Network>> {
        self.current.lock().clone().ok_or(Error::Failed)
    }

    /// Runs an edit, which must change nothing if it returns an error.
    fn edit(&self, change: impl FnOnce(&mut Network) -> Result<()>) -> Result<()> {
        let mut current = self.current.lock();
        let mut network = current.take().ok_or(Error::Failed)?;
        let result = change(Arc::make_mut(&mut network));
        *current = Some(network);
        result
    }
}

impl Default for Graph {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let counts = self.network().map(|network| (network.node_count, network.edge_count));
        let (nodes, edges) = counts.unwrap_or_default();
        f.debug_struct("Graph").field("nodes", &nodes).field("edges", &edges).finish()
    }
}
