//! Reading and writing heights and tags.

use crate::core::Rect;
use crate::ffi::arguments::value;
use crate::ffi::guard::guard;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::ffi::terrain::{download, upload};
use crate::map::Map;

/// Gives one height, in units of the game's choice, to every cell of a rectangle inside the map. A new map
/// is all at height 0. Heights matter only to profiles with a climbing limit or a slope cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_fill_heights(map: wf_map, rect: *const Rect, height: i16) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.fill_heights(unsafe { value(rect, "rect")? }, height)?))
}

/// Sets the heights of a rectangle inside the map. `count` must be its number of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_heights(
    map: wf_map,
    rect: *const Rect,
    heights: *const i16,
    count: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { upload(map, rect, (heights, count, "heights"), Map::set_heights) }
}

/// Copies out the heights of a rectangle inside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_heights(
    map: wf_map,
    rect: *const Rect,
    heights: *mut i16,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { download(map, rect, (heights, capacity, "heights"), Map::heights) }
}

/// Gives exactly these area tags, one to a bit, to every cell of a rectangle inside the map. A new map has
/// none. Tags never change a move or a cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_fill_tags(map: wf_map, rect: *const Rect, tags: u32) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.fill_tags(unsafe { value(rect, "rect")? }, tags)?))
}

/// Sets the tags of a rectangle inside the map. `count` must be its number of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_tags(
    map: wf_map,
    rect: *const Rect,
    tags: *const u32,
    count: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { upload(map, rect, (tags, count, "tags"), Map::set_tags) }
}

/// Copies out the tags of a rectangle inside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_tags(
    map: wf_map,
    rect: *const Rect,
    tags: *mut u32,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { download(map, rect, (tags, capacity, "tags"), Map::tags) }
}
