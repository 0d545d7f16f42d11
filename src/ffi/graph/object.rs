//! The graph handle, and calls about a graph as a whole.

use crate::core::Cell;
use crate::ffi::arguments::{Growable, List, Report, array, output, size_through, value};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::Table;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::ffi::store::decode_budget;
use crate::graph::Graph;
use std::sync::Arc;

/// Nodes and directed edges. Like a map it is thread-safe, and an edit is seen by every query that starts after it.
/// Zero is the null handle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_graph {
    pub id: u64,
}

static GRAPHS: Table<Graph> = Table::new("wf_graph");

impl wf_graph {
    pub(in crate::ffi) fn new(graph: Graph) -> Outcome<Self> {
        Ok(Self { id: GRAPHS.insert(graph)? })
    }

    #[inline]
    pub(in crate::ffi) fn get(self) -> Outcome<Arc<Graph>> {
        GRAPHS.get(self.id)
    }
}

/// A graph as a whole.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_graph_info {
    pub struct_size: u32,
    /// The number of its nodes.
    pub node_count: u32,
    /// The number of its edges; a two-way edge is two.
    pub edge_count: u64,
    /// A number that rises with every edit.
    pub revision: u64,
    /// The heap memory that it holds, its table included.
    pub bytes: u64,
    /// 1 if it has a table now.
    pub has_table: u32,
    /// For a later version; ignore it.
    pub reserved: u32,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs round the 8-byte ones.
unsafe impl Growable for wf_graph_info {
    const FIRST_SIZE: usize = size_through!(reserved);
}

/// Creates a graph of no nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_create(graph: *mut wf_graph) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let graph = unsafe { output(graph, "graph")? };
        graph.write(wf_graph::new(Graph::new())?);
        Ok(())
    })
}

/// Creates a graph of all that a profile can reach from `seed`, with nodes about `spacing` cells apart (1 to
/// 256) and closer where walls need it. Every such cell is in sight of a node, and every edge is a clear line
/// or a link, at its cost on the map. Nodes take their cell's area tags. Later edits of the map do not change
/// the graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_create_from_map(
    map: wf_map,
    profile: u32,
    seed: *const Cell,
    spacing: u32,
    graph: *mut wf_graph,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (seed, graph) = unsafe { (value(seed, "seed")?, output(graph, "graph")?) };
        graph.write(wf_graph::new(Graph::from_map(&*map.get()?, profile, seed, spacing)?)?);
        Ok(())
    })
}

/// Destroys a graph; the null handle is accepted.
#[unsafe(no_mangle)]
pub extern "C" fn wf_graph_destroy(graph: wf_graph) -> wf_status {
    guard(|| GRAPHS.remove(graph.id))
}

/// Describes the graph as a whole. Counting its memory takes a pass over the nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_get_info(graph: wf_graph, info: *mut wf_graph_info) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let info = unsafe { Report::new(info, "info")? };
        let known = graph.get()?.info()?;
        info.write(wf_graph_info {
            struct_size: 0,
            node_count: known.node_count as u32,
            edge_count: known.edge_count as u64,
            revision: known.revision,
            bytes: known.bytes as u64,
            has_table: known.has_table.into(),
            reserved: 0,
        });
        Ok(())
    })
}

/// Precomputes the path between every pair of nodes (an all-pairs table), so that a request with one goal needs no
/// search. It takes two bytes a pair, for up to 4096 nodes, and never changes an answer. Adding or removing a node
/// or editing an edge drops it, and requests search again.
#[unsafe(no_mangle)]
pub extern "C" fn wf_graph_build_table(graph: wf_graph) -> wf_status {
    guard(|| Ok(graph.get()?.build_table()?))
}

/// Frees the table, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn wf_graph_release_table(graph: wf_graph) -> wf_status {
    guard(|| Ok(graph.get()?.release_table()?))
}

/// Lists the bytes of the graph as a file, less its table. Equal graphs give equal bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_save(
    graph: wf_graph,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let bytes = unsafe { List::new(bytes, capacity, count, "bytes")? };
        let file = graph.get()?.save()?;
        bytes.fill(file.len(), |bytes| bytes.copy_from_slice(&file))
    })
}

/// Creates the graph in a file that wf_graph_save made. A bad file gives WF_ERROR_TRUNCATED,
/// WF_ERROR_CORRUPTED or WF_ERROR_NEWER_VERSION.
///
/// `memory_budget` is in bytes, or 0 for none, and holds during the load only. A small file can describe a large
/// graph, so set it for a file from an untrusted source: one that needs more gives WF_ERROR_OVER_BUDGET, at once if
/// its walls have more cells than the budget has bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_load(
    bytes: *const u8,
    count: usize,
    memory_budget: u64,
    graph: *mut wf_graph,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (bytes, graph) = unsafe { (array(bytes, count, "bytes")?, output(graph, "graph")?) };
        graph.write(wf_graph::new(Graph::load_within(bytes, decode_budget(memory_budget))?)?);
        Ok(())
    })
}
