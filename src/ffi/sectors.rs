//! Reading out the sector tree.

use super::arguments::{List, value};
use super::guard::guard;
use super::map::wf_map;
use super::status::wf_status;
use crate::core::{Cell, Rect};

/// Lists the sectors that cover the part of `rect` inside the map, for drawing. Neighbours share a line of
/// cells. Their size and place may differ between versions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_sectors(
    map: wf_map,
    rect: *const Rect,
    sectors: *mut Rect,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (rect, list) = unsafe { (value(rect, "rect")?, List::new(sectors, capacity, count, "sectors")?) };
        let sectors = map.get()?.sectors(rect)?;
        list.give(|| sectors.iter().copied())
    })
}

/// Lists the cells of `rect` at which a profile's fast paths are planned to cross between sectors, for
/// drawing. It prepares the profile's fast index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_portals(
    map: wf_map,
    profile: u32,
    rect: *const Rect,
    portals: *mut Cell,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (rect, list) = unsafe { (value(rect, "rect")?, List::new(portals, capacity, count, "portals")?) };
        let portals = map.get()?.portals(profile, rect)?;
        list.give(|| portals.iter().copied())
    })
}
