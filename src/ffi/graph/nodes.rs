//! A graph's nodes.

use super::{decoded, wf_graph};
use crate::core::Point;
use crate::ffi::arguments::{Growable, List, array, array_mut, descriptor, flags, output, size_through};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::graph::{GraphNode, MAX_NODES, NodeFilter, Sight};

/// Node ids are below this.
pub const WF_MAX_NODES: u32 = 4194304;
/// Stands for no node.
pub const WF_NO_NODE: u32 = 4294967295;

const _: () = assert!(WF_MAX_NODES == MAX_NODES);

/// Node flag: it is nowhere in the world, and `position` is ignored.
pub const WF_GRAPH_NODE_NO_POSITION: u32 = 1;

/// A place in a graph.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_graph_node {
    /// The caller's number for it, below WF_MAX_NODES. Memory follows the greatest id, so keep them low.
    pub id: u32,
    /// WF_GRAPH_NODE_* flags.
    pub flags: u32,
    /// Where it is in the world.
    pub position: Point,
    /// The floor that it is on.
    pub floor: u32,
    /// Bits of the caller's choosing, such as "cover" or "ammunition".
    pub tags: u32,
}

impl wf_graph_node {
    fn decode(self) -> Outcome<GraphNode> {
        let [is_nowhere] = flags(self.flags, [WF_GRAPH_NODE_NO_POSITION], "a node")?;
        let Self { id, position, floor, tags, .. } = self;
        Ok(GraphNode { id, position: (!is_nowhere).then_some(position), floor, tags })
    }
}

impl From<GraphNode> for wf_graph_node {
    fn from(GraphNode { id, position, floor, tags }: GraphNode) -> Self {
        let flags = if position.is_some() { 0 } else { WF_GRAPH_NODE_NO_POSITION };
        Self { id, flags, position: position.unwrap_or_default(), floor, tags }
    }
}

/// Which nodes may be the nearest. They always have a position on the same floor.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_node_filter {
    pub struct_size: u32,
    /// The tags that a node must have, all of them.
    pub tags: u32,
    /// Unless it is the null handle, the map on which the mover must be able to go straight to the node.
    pub map: wf_map,
    /// With `map`, the number of the mover's profile.
    pub profile: u32,
    /// How far a node may be, in world units; zero is any distance. With `map`, it bounds the lines tried.
    pub max_distance: f32,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs round the 8-byte one.
unsafe impl Growable for wf_node_filter {
    const FIRST_SIZE: usize = size_through!(max_distance);
}

/// Adds nodes, or replaces those of the same ids and keeps their edges. Of two with one id the later counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_set_nodes(
    graph: wf_graph,
    nodes: *const wf_graph_node,
    count: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let nodes = unsafe { array(nodes, count, "nodes")? };
        Ok(graph.get()?.set_nodes(&decoded(nodes, wf_graph_node::decode)?)?)
    })
}

/// Removes nodes, with every edge into or out of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_remove_nodes(graph: wf_graph, ids: *const u32, count: usize) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let ids = unsafe { array(ids, count, "ids")? };
        Ok(graph.get()?.remove_nodes(ids)?)
    })
}

/// Reads one node. Here and in every other call, an id that names no node gives WF_ERROR_INVALID_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_get_node(graph: wf_graph, id: u32, node: *mut wf_graph_node) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let node = unsafe { output(node, "node")? };
        node.write(graph.get()?.node(id)?.into());
        Ok(())
    })
}

/// Lists every node, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_get_nodes(
    graph: wf_graph,
    nodes: *mut wf_graph_node,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let nodes = unsafe { List::new(nodes, capacity, count, "nodes")? };
        let network = graph.get()?.network()?;
        nodes.give(|| network.nodes().map(|&node| node.into()))
    })
}

/// For each of `count` positions on a floor, writes the id of the nearest node in a straight line that passes
/// the filter, or WF_NO_NODE. Ties go to the lowest id. `filter` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_nearest_nodes(
    graph: wf_graph,
    filter: *const wf_node_filter,
    floor: u32,
    positions: *const Point,
    count: usize,
    ids: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (given, positions, ids) = unsafe {
            let given = (!filter.is_null()).then(|| descriptor(filter, "filter")).transpose()?;
            (given, array(positions, count, "positions")?, array_mut(ids, count, "ids")?)
        };
        let map = given.filter(|given| given.map.id != 0).map(|given| given.map.get()).transpose()?;
        let filter = given.map_or(NodeFilter::default(), |given| NodeFilter {
            tags: given.tags,
            max_distance: Some(given.max_distance).filter(|&distance| distance != 0.0),
            sight: map.as_deref().map(|map| Sight { map, profile: given.profile }),
        });
        let answer = |index: usize, id: Option<u32>| ids[index] = id.unwrap_or(WF_NO_NODE);
        Ok(graph.get()?.nearest_to_each(floor, positions, &filter, answer)?)
    })
}
