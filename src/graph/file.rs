//! Saving and loading. docs/saving.md specifies the sections. Equal graphs give equal bytes.

use super::{Graph, GraphEdge, GraphNode, MAX_NODES, Network, Walls, in_units};
use crate::core::{Point, Result, ensure};
use crate::io::container::{Format, Reader, Sections, Tag, Writer};
use crate::memory::{Account, TryGrow};

const HEAD: Tag = *b"HEAD";
const NODES: Tag = *b"NODE";
const EDGES: Tag = *b"EDGE";
const WALLS: Tag = *b"WALL";
const LEVEL: Tag = *b"LEVL";
const FORMAT: Format = Format {
    name: "graph",
    magic: *b"\x89WFGRF\r\n",
    version: 1,
    sections: &[HEAD, NODES, EDGES, WALLS, LEVEL],
};

impl Graph {
    /// The graph as a file. It leaves out the table.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (network, mut file) = (self.network()?, Writer::new(&FORMAT)?);
        file.section(HEAD, |file| file.unsigned(network.may_touch_corners))?;
        file.section(NODES, |file| write_nodes(&network, file))?;
        file.section(EDGES, |file| write_edges(&network, file))?;
        network.walls.iter().try_for_each(|walls| file.section(WALLS, |file| walls.write(file)))?;
        if network.is_of_level {
            file.section(LEVEL, |_| Ok(()))?;
        }
        file.finish()
    }

    /// The graph in a file that [`Self::save`] made.
    ///
    /// A small file can describe a large graph, so give one from an untrusted source to [`Self::load_within`].
    pub fn load(file: &[u8]) -> Result<Self> {
        Self::load_within(file, None)
    }

    /// [`Self::load`] under a memory budget in bytes, which holds during the load only. Walls of more cells than
    /// the budget has bytes are refused before anything is allocated for them.
    pub fn load_within(file: &[u8], memory_budget: Option<usize>) -> Result<Self> {
        let (sections, account) = (Sections::open(&FORMAT, file)?, Account::new(memory_budget));
        let network = account.pay_for(|| read_network(&sections, &account))?;
        if memory_budget.is_some() {
            // Polygons and the list of chunks are not charged as they grow.
            account.check_budget(network.bytes())?;
        }
        account.set_budget(None)?;
        Ok(Self::holding(network))
    }
}

fn read_network(sections: &Sections, account: &Account) -> Result<Network> {
    let may_touch_corners = sections.required(HEAD, Reader::flag)?;
    let is_of_level = sections.optional(LEVEL, |_| Ok(()))?.is_some();
    let mut network = Network { may_touch_corners, is_of_level, ..Network::default() };
    sections.required(NODES, |file| network.set_nodes(&read_nodes(file)?))?;
    sections.required(EDGES, |file| network.set_edges(&read_edges(&network, file)?))?;
    network.walls = sections.optional(WALLS, |file| Walls::read(file, account))?.map(std::sync::Arc::new);
    Ok(network)
}

fn write_nodes(network: &Network, file: &mut Writer) -> Result<()> {
    file.unsigned(network.node_count as u64)?;
    let mut next = 0;
    for &GraphNode { id, position, floor, tags } in network.nodes() {
        let gap = id - std::mem::replace(&mut next, id + 1);
        [gap, floor, tags, position.is_some().into()]
            .into_iter()
            .try_for_each(|number| file.unsigned(number))?;
        position.iter().flat_map(|point| [point.x, point.y]).try_for_each(|value| file.f32(value))?;
    }
    Ok(())
}

fn read_nodes(file: &mut Reader) -> Result<Vec<GraphNode>> {
    let (mut nodes, mut next) = (Vec::new(), 0);
    for _ in 0..file.count(4)? {
        let (id, floor, tags) = (read_id(file, &mut next)?, file.unsigned()?, file.unsigned()?);
        let position = if file.flag()? { Some(Point::new(file.f32()?, file.f32()?)) } else { None };
        nodes.try_push(GraphNode { id, position, floor, tags })?;
    }
    Ok(nodes)
}

fn write_edges(network: &Network, file: &mut Writer) -> Result<()> {
    for node in network.nodes() {
        let (adjacency, mut next) = (network.adjacency(node.id, false), 0);
        file.unsigned(adjacency.len() as u64)?;
        for adjacent in adjacency {
            file.unsigned(adjacent.node - std::mem::replace(&mut next, adjacent.node + 1))?;
            file.unsigned(adjacent.cost)?;
            file.unsigned(adjacent.is_link)?;
            if adjacent.is_link {
                file.unsigned(adjacent.user_id)?;
            }
        }
    }
    Ok(())
}

fn read_edges(network: &Network, file: &mut Reader) -> Result<Vec<GraphEdge>> {
    let mut edges = Vec::new();
    for node in network.nodes() {
        let mut next = 0;
        for _ in 0..file.count(3)? {
            let edge = GraphEdge::new(node.id, read_id(file, &mut next)?).costing(in_units(file.unsigned()?));
            let link = if file.flag()? { Some(file.unsigned()?) } else { None };
            edges.try_push(GraphEdge { link, ..edge })?;
        }
    }
    Ok(edges)
}

/// Reads a delta-coded id of a sorted list.
fn read_id(file: &mut Reader, next: &mut u32) -> Result<u32> {
    let id = next.saturating_add(file.unsigned()?);
    ensure!(id < MAX_NODES, "a node id is not below {MAX_NODES}");
    *next = id + 1;
    Ok(id)
}
