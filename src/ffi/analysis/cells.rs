//! Cells as one profile sees them: costs, neighbours and clearance.

use crate::core::{Cell, Rect};
use crate::ffi::arguments::{List, output, value};
use crate::ffi::guard::guard;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::ffi::terrain::download;

/// A move out of a cell.
#[repr(C)]
pub struct wf_neighbour {
    /// Where it leads.
    pub cell: Cell,
    /// What it costs.
    pub cost: f64,
}

/// Copies out what a profile pays to enter each cell of a rectangle inside the map by a straight step, with
/// obstacles and body size counted but not slopes: infinity where it cannot stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_cell_costs(
    map: wf_map,
    profile: u32,
    rect: *const Rect,
    costs: *mut f32,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe {
        download(map, rect, (costs, capacity, "costs"), |map, rect, out| map.cell_costs(profile, rect, out))
    }
}

/// Lists the moves that a profile can make from a cell: up to eight steps, then its links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_neighbours(
    map: wf_map,
    profile: u32,
    cell: *const Cell,
    neighbours: *mut wf_neighbour,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, list) =
            unsafe { (value(cell, "cell")?, List::new(neighbours, capacity, count, "neighbours")?) };
        let moves = map.get()?.neighbours(profile, cell)?;
        list.give(|| moves.clone().map(|(cell, cost)| wf_neighbour { cell, cost }))
    })
}

/// Gives the largest `body_size`, up to 16, with which a profile could stand on a cell; 0 if the cell is
/// blocked. The profile's own size plays no part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_cell_clearance(
    map: wf_map,
    profile: u32,
    cell: *const Cell,
    size: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, size) = unsafe { (value(cell, "cell")?, output(size, "size")?) };
        size.write(map.get()?.cell_clearance(profile, cell)?);
        Ok(())
    })
}

/// wf_map_cell_clearance for each cell of a rectangle inside the map, and far quicker than a call for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_cell_clearances(
    map: wf_map,
    profile: u32,
    rect: *const Rect,
    sizes: *mut u8,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe {
        download(map, rect, (sizes, capacity, "sizes"), |map, rect, out| {
            map.cell_clearances(profile, rect, out)
        })
    }
}
