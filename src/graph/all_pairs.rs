//! Fills the table of paths between all pairs of nodes.
//!
//! Each row is filled by the search that it stands in for, whose ties do not depend on the goal.

use super::table::{NO_PARENT, PathTable, rank};
use super::{Graph, GraphSpace, Network, Source, Target};
use crate::core::{Error, Result};
use crate::memory::{TryGrow, try_filled};
use crate::runtime::at_once;
use crate::search::classic::{Classic, Heuristic, Search, UNREACHED};
use std::sync::Arc;

/// The most nodes in a graph that can have a table, which takes two bytes for each pair.
pub const MAX_TABLE_NODES: u32 = 4096;

impl PathTable {
    fn build(network: &Network) -> Result<Self> {
        let count = network.node_count;
        if count > MAX_TABLE_NODES as usize {
            return Err(Error::TooLarge(format!(
                "a table holds {MAX_TABLE_NODES} nodes, but the graph has {count}"
            )));
        }
        let (mut ids, mut before, mut classic) =
            (Vec::new(), try_filled(count * count, NO_PARENT)?, Classic::default());
        network.nodes().try_for_each(|node| ids.try_push(node.id))?;
        for (&start, row) in ids.iter().zip(before.chunks_mut(count.max(1))) {
            let space =
                GraphSpace::new(network, Source::Node(start), Target::Nodes(&[]), &[], Heuristic::Default);
            classic.work.begin(&Search::default());
            at_once(async |meter| classic.run(&space, &Search::default(), UNREACHED, meter).await)?;
            for (&goal, parent_rank) in ids.iter().zip(row) {
                *parent_rank = classic.parent(goal).map_or(NO_PARENT, |parent| rank(&ids, parent) as u16);
            }
        }
        Ok(Self { ids, before })
    }
}

impl Graph {
    /// Works out the path between every pair of nodes, so that a request with one goal needs no search. It never
    /// changes an answer. Adding or removing a node or editing an edge drops it, and requests search again.
    pub fn build_table(&self) -> Result<()> {
        let network = self.network()?;
        if network.table.get().is_none() {
            let table = PathTable::build(&network)?;
            network.table.get_or_init(|| table);
        }
        Ok(())
    }

    /// Frees the table, if there is one.
    pub fn release_table(&self) -> Result<()> {
        self.edit(|network| {
            network.table = Arc::default();
            Ok(())
        })
    }
}
