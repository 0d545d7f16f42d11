//! Navigation meshes, and shortest any-angle paths over them.

use super::arguments::{Growable, List, Report, array, array_mut, descriptor, size_through, value};
use super::guard::guard;
use super::map::wf_map;
use super::query::{wf_path_info, wf_query};
use super::status::wf_status;
use crate::analysis::{MeshSide, PolygonId};
use crate::core::{Point, Rect};
use crate::query::MeshRequest;

/// A request for the shortest path at any angle between two world positions.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_mesh_request {
    pub struct_size: u32,
    /// The number of the mover's profile.
    pub profile: u32,
    /// Where the body's centre is.
    pub start: Point,
    /// Where it should be.
    pub goal: Point,
}

// SAFETY: `repr(C)`, and all of 4-byte numbers.
unsafe impl Growable for wf_mesh_request {
    const FIRST_SIZE: usize = size_through!(goal);
}

/// A side of a convex polygon of a mesh. Its ends are world positions where the body's centre may be.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_mesh_side {
    /// The number of the polygon that it belongs to, which is never 0. An edit may renumber the polygons near it.
    pub polygon: u64,
    /// The polygon across it; 0 for a wall.
    pub neighbour: u64,
    /// Where it begins.
    pub from: Point,
    /// Where it ends, and the polygon's next side begins.
    pub to: Point,
}

fn number(polygon: Option<PolygonId>) -> u64 {
    polygon.map_or(0, |polygon| polygon.0)
}

impl From<&MeshSide> for wf_mesh_side {
    fn from(&MeshSide { polygon, neighbour, from, to }: &MeshSide) -> Self {
        Self { polygon: polygon.0, neighbour: number(neighbour), from, to }
    }
}

/// Builds or repairs a profile's navigation mesh (navmesh) now, and has wf_map_refresh keep it up from here on. Any
/// call that needs the mesh does the same.
///
/// A mesh needs square cells on one floor, one cost for all open ground, and nothing but blocked cells to
/// forbid a step. Any other surface, or one with links, gives WF_ERROR_INVALID_ARGUMENT from each such call.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_prepare_mesh(map: wf_map, profile: u32) -> wf_status {
    guard(|| Ok(map.get()?.prepare_mesh(profile)?))
}

/// Frees a profile's mesh. Later calls that need it still work. The region labels that it shares with
/// WF_MODE_OPTIMAL stay until that mode is released.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_release_mesh(map: wf_map, profile: u32) -> wf_status {
    guard(|| Ok(map.get()?.release_mesh(profile)?))
}

/// Finds the shortest any-angle path on the navmesh, by Polyanya, which wf_query_positions and
/// wf_path_set_from_query then read. It may run along walls and touch their corners. Finding no path is an outcome;
/// an end off the map is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_find_mesh_path(
    query: wf_query,
    map: wf_map,
    request: *const wf_mesh_request,
    info: *mut wf_path_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (request, info) = unsafe { (descriptor(request, "request")?, Report::new(info, "info")?) };
        let request = MeshRequest { start: request.start, goal: request.goal, profile: request.profile };
        info.write(query.with(|query| Ok(query.find_mesh_path(&*map.get()?, &request)?))?.into());
        Ok(())
    })
}

/// Writes the number of the polygon that holds each of `count` world positions; 0 in a wall or off the map.
/// Of several that share a side or vertex, it is always the same one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_mesh_polygons_at(
    map: wf_map,
    profile: u32,
    points: *const Point,
    count: usize,
    polygons: *mut u64,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (points, slots) =
            unsafe { (array(points, count, "points")?, array_mut(polygons, count, "polygons")?) };
        let map = map.get()?;
        slots
            .iter_mut()
            .zip(map.mesh_polygons_at(profile, points)?)
            .for_each(|(slot, id)| *slot = number(id));
        Ok(())
    })
}

/// Lists the sides of each polygon whose bounding box overlaps the cells of `rect`, for drawing. A polygon's
/// sides are together and in order: anticlockwise, if y points up. Polygons may differ between versions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_mesh_sides(
    map: wf_map,
    profile: u32,
    rect: *const Rect,
    sides: *mut wf_mesh_side,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (rect, list) = unsafe { (value(rect, "rect")?, List::new(sides, capacity, count, "sides")?) };
        let sides = map.get()?.mesh_sides(profile, rect)?;
        list.give(|| sides.iter().map(Into::into))
    })
}
