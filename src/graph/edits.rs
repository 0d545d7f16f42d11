//! Edits of a graph. Each checks and allocates all that it needs, and only then changes anything.

use super::network::{AdjacentEdge, CHUNK, Chunk, NodeSlot};
use super::{GraphEdge, GraphNode, MAX_EDGE_COST, MAX_NODES, Network, ticks};
use crate::core::{Error, Result, ensure};
use crate::memory::{Shared, TryGrow};
use std::sync::Arc;

/// What one edge becomes, as seen from one of its ends. They sort by adjacency list, then by edge, then in the
/// order given.
#[derive(Clone, Copy)]
struct EdgeChange {
    entering: bool,
    node: u32,
    other: u32,
    order: usize,
    /// `None` removes the edge.
    adjacent: Option<AdjacentEdge>,
}

#[derive(Default)]
struct EdgeChanges(Vec<EdgeChange>);

impl EdgeChanges {
    /// Sets the edge to the cost and link of `adjacent`, or removes it.
    fn add(&mut self, from: u32, to: u32, adjacent: Option<AdjacentEdge>) -> Result<()> {
        for (entering, node, other) in [(false, from, to), (true, to, from)] {
            let adjacent = adjacent.map(|adjacent| AdjacentEdge { node: other, ..adjacent });
            self.0.try_push(EdgeChange { entering, node, other, order: self.0.len(), adjacent })?;
        }
        Ok(())
    }
}

impl Network {
    pub fn set_nodes(&mut self, nodes: &[GraphNode]) -> Result<()> {
        for &GraphNode { id, position, .. } in nodes {
            if id >= MAX_NODES {
                return Err(Error::TooLarge(format!("the node id {id} is not below {MAX_NODES}")));
            }
            let position = position.unwrap_or_default();
            ensure!(position.is_finite(), "the position {position} of node {id} is not finite");
        }
        nodes.iter().try_for_each(|node| self.reserve(node.id))?;
        let (count, mut any_moved) = (self.node_count, false);
        for &node in nodes {
            let old = self.slot_mut(node.id).node.replace(node);
            self.node_count += usize::from(old.is_none());
            if old.is_none_or(|old| (old.position, old.floor) != (node.position, node.floor)) {
                any_moved = true;
                let entering = self.slot_mut(node.id).adjacency[1].clone();
                entering
                    .iter()
                    .map(|adjacent| adjacent.node)
                    .chain([node.id])
                    .for_each(|id| self.forget_rates(id));
            }
        }
        if any_moved {
            self.kd_tree = Arc::default();
        }
        if self.node_count != count {
            self.table = Arc::default();
        }
        self.revision += 1;
        Ok(())
    }

    pub fn remove_nodes(&mut self, ids: &[u32]) -> Result<()> {
        let mut changes = EdgeChanges::default();
        for &id in ids {
            self.require(id, "the node to remove")?;
            self.reserve(id)?;
            self.adjacency(id, false).iter().try_for_each(|adjacent| changes.add(id, adjacent.node, None))?;
            self.adjacency(id, true).iter().try_for_each(|adjacent| changes.add(adjacent.node, id, None))?;
        }
        self.apply(changes)?;
        for &id in ids {
            self.node_count -= usize::from(self.slot_mut(id).node.take().is_some());
        }
        self.kd_tree = Arc::default();
        Ok(())
    }

    pub fn set_edges(&mut self, edges: &[GraphEdge]) -> Result<()> {
        self.change_edges(edges, |&GraphEdge { from, to, cost, link, .. }, length| {
            ensure!(from != to, "an edge leads from node {from} to itself");
            let cost = cost.or(length).unwrap_or(1.0);
            ensure!(
                (0.0..=MAX_EDGE_COST).contains(&cost),
                "the edge from node {from} to node {to} costs {cost}; it must be from 0 to {MAX_EDGE_COST}"
            );
            Ok(Some(AdjacentEdge {
                node: to,
                is_link: link.is_some(),
                cost: ticks(cost),
                user_id: link.unwrap_or(0),
            }))
        })
    }

    pub fn remove_edges(&mut self, edges: &[GraphEdge]) -> Result<()> {
        self.change_edges(edges, |_, _| Ok(None))
    }

    /// Replaces each edge by what `becomes` makes of it and its length.
    fn change_edges(
        &mut self,
        edges: &[GraphEdge],
        becomes: impl Fn(&GraphEdge, Option<f64>) -> Result<Option<AdjacentEdge>>,
    ) -> Result<()> {
        let mut changes = EdgeChanges::default();
        for (index, edge) in edges.iter().enumerate() {
            let from = self.require(edge.from, format_args!("the start of edge {index}"))?;
            let to = self.require(edge.to, format_args!("the end of edge {index}"))?;
            let length = from.position.zip(to.position).map(|(a, b)| (b.vector() - a.vector()).length());
            let adjacent = becomes(edge, length)?;
            changes.add(edge.from, edge.to, adjacent)?;
            if edge.two_way {
                changes.add(edge.to, edge.from, adjacent)?;
            }
        }
        self.apply(changes)
    }

    fn apply(&mut self, EdgeChanges(mut changes): EdgeChanges) -> Result<()> {
        changes.sort_unstable_by_key(|change| (change.entering, change.node, change.other, change.order));
        let (mut lists, mut merged) = (Vec::new(), Vec::new());
        for group in changes.chunk_by(|a, b| (a.entering, a.node) == (b.entering, b.node)) {
            let EdgeChange { entering, node, .. } = group[0];
            self.reserve(node)?;
            let old = self.adjacency(node, entering);
            let is_kept = |adjacent: &&AdjacentEdge| {
                group.binary_search_by_key(&adjacent.node, |change| change.other).is_err()
            };
            merged.clear();
            merged.make_room(old.len() + group.len())?;
            merged.extend(old.iter().filter(is_kept));
            merged.extend(group.chunk_by(|a, b| a.other == b.other).filter_map(|same| same.last()?.adjacent));
            merged.sort_unstable_by_key(|adjacent: &AdjacentEdge| adjacent.node);
            lists.try_push((entering, node, Shared::copy_of(&merged)?))?;
        }
        for (entering, node, list) in lists {
            let count = list.len();
            let old = std::mem::replace(&mut self.slot_mut(node).adjacency[usize::from(entering)], list);
            if !entering {
                self.edge_count = self.edge_count + count - old.len();
                self.forget_rates(node);
            }
        }
        self.table = Arc::default();
        self.revision += 1;
        Ok(())
    }

    /// Drops the cached heuristic scales, since an edge that leaves a node may have a new length or cost.
    fn forget_rates(&mut self, id: u32) {
        self.chunks[id as usize / CHUNK].rates.take();
        self.rates.take();
    }

    /// Makes sure that an id has a slot which no other version shares.
    fn reserve(&mut self, id: u32) -> Result<()> {
        let place = id as usize / CHUNK;
        self.chunks.try_resize(self.chunks.len().max(place + 1), Chunk::default())?;
        let slots = &mut self.chunks[place].slots;
        if slots.is_empty() {
            *slots = Shared::filled(CHUNK, NodeSlot::default())?;
        }
        slots.make_mut().map(drop)
    }

    fn slot_mut(&mut self, id: u32) -> &mut NodeSlot {
        let slots = self.chunks[id as usize / CHUNK].slots.get_mut().expect("the slot was reserved");
        &mut slots[id as usize % CHUNK]
    }
}
