//! Thin walls and one-way edges.

use crate::core::Cell;
use crate::ffi::arguments::{Choices, array, array_mut, output, value};
use crate::ffi::guard::guard;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::map::Edge;
use crate::memory::TryGrow;

/// The side between two cells can be crossed both ways.
pub const WF_EDGE_OPEN: u32 = 0;
/// It cannot be crossed: a thin wall.
pub const WF_EDGE_WALL: u32 = 1;
/// It can be crossed only from `from` to `to`.
pub const WF_EDGE_FORWARD: u32 = 2;
/// It can be crossed only from `to` to `from`.
pub const WF_EDGE_BACKWARD: u32 = 3;

const EDGES: Choices<Edge> = Choices(&[
    (WF_EDGE_OPEN, Edge::Open),
    (WF_EDGE_WALL, Edge::Wall),
    (WF_EDGE_FORWARD, Edge::Forward),
    (WF_EDGE_BACKWARD, Edge::Backward),
]);

/// The side that two cells share, and which ways it can be crossed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_edge {
    /// The cell on one side.
    pub from: Cell,
    /// The cell on the other side.
    pub to: Cell,
    /// A WF_EDGE_*.
    pub kind: u32,
}

/// Sets the side that two cells of the map share to a WF_EDGE_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_edge(
    map: wf_map,
    from: *const Cell,
    to: *const Cell,
    kind: u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (from, to) = unsafe { (value(from, "from")?, value(to, "to")?) };
        Ok(map.get()?.set_edge(from, to, EDGES.decode(kind, "kind")?)?)
    })
}

/// Sets many sides in order, all or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_edges(map: wf_map, edges: *const wf_edge, count: usize) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let edges = unsafe { array(edges, count, "edges")? };
        let mut decoded = Vec::new();
        for edge in edges {
            decoded.try_push((edge.from, edge.to, EDGES.decode(edge.kind, "an edge's kind")?))?;
        }
        Ok(map.get()?.set_edges(&decoded)?)
    })
}

/// Reads the WF_EDGE_* of the side that two cells of the map share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_edge(
    map: wf_map,
    from: *const Cell,
    to: *const Cell,
    kind: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (from, to, kind) = unsafe { (value(from, "from")?, value(to, "to")?, output(kind, "kind")?) };
        kind.write(EDGES.encode(map.get()?.edge(from, to)?));
        Ok(())
    })
}

/// Fills in the `kind` of each of `edges`, whose cells the caller has set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_edges(map: wf_map, edges: *mut wf_edge, count: usize) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let edges = unsafe { array_mut(edges, count, "edges")? };
        let kinds = map.get()?.edges(edges.iter().map(|edge| (edge.from, edge.to)))?;
        edges.iter_mut().zip(kinds).for_each(|(edge, kind)| edge.kind = EDGES.encode(kind));
        Ok(())
    })
}
