//! Making visibility graphs.

use super::arguments::{array, output};
use super::graph::wf_graph;
use super::guard::guard;
use super::map::wf_map;
use super::status::wf_status;
use crate::core::{Point, ensure};
use crate::graph::Graph;
use crate::memory::TryGrow;

/// Creates the visibility graph of a map's corners, for a profile that wf_map_prepare_mesh accepts.
/// wf_find_graph_path between positions then gives shortest paths at any angle. Costs are in cells. Later edits
/// of the map do not change the graph.
///
/// Paths keep `radius`, in world units, from walls. It may be up to half the width of the profile's body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_create_visibility_from_map(
    map: wf_map,
    profile: u32,
    radius: f32,
    graph: *mut wf_graph,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let graph = unsafe { output(graph, "graph")? };
        graph.write(wf_graph::new(Graph::visibility_from_map(&*map.get()?, profile, radius)?)?);
        Ok(())
    })
}

/// Creates the visibility graph among obstacles on an endless plane, for a round mover of `radius`.
/// wf_find_graph_path between positions then gives shortest paths at any angle. Costs are in world units.
///
/// `points` holds the corners of one polygon after another, and `sizes` how many each has. A polygon may be
/// concave and wound either way, but must not cross itself. Polygons may overlap, and no path passes between two
/// that touch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_graph_create_visibility_from_polygons(
    points: *const Point,
    point_count: usize,
    sizes: *const u32,
    polygon_count: usize,
    radius: f32,
    graph: *mut wf_graph,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (mut points, sizes, graph) = unsafe {
            (
                array(points, point_count, "points")?,
                array(sizes, polygon_count, "sizes")?,
                output(graph, "graph")?,
            )
        };
        let total = sizes.iter().fold(0u64, |total, &size| total.saturating_add(size.into()));
        ensure!(
            total == point_count as u64,
            "the sizes add up to {total}, but there are {point_count} points"
        );
        let mut polygons = Vec::new();
        polygons.make_room(sizes.len())?;
        polygons.extend(sizes.iter().filter_map(|&size| points.split_off(..size as usize)));
        graph.write(wf_graph::new(Graph::visibility_from_polygons(&polygons, radius)?)?);
        Ok(())
    })
}
