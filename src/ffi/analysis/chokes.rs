//! Lists that describe a whole map: its choke points, and where it has changed.

use crate::analysis::ChokePoint;
use crate::core::{Cell, Rect};
use crate::ffi::arguments::{List, output};
use crate::ffi::guard::guard;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;

/// The narrowest place of a door, bridge or corridor.
#[repr(C)]
pub struct wf_choke_point {
    /// The open cell in the middle.
    pub centre: Cell,
    /// The open cell against one wall: the earlier of the two ends, row by row.
    pub first_end: Cell,
    /// The open cell against the other wall.
    pub second_end: Cell,
    /// The distance from wall to wall, in cells; at least 1.
    pub width: f32,
}

/// Lists the passages of up to `max_width` cells (infinity for any) that open out on both sides, one entry for
/// each, in order of their centres. Every call looks at the whole map, even one for the length alone: make it
/// when loading, not every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_choke_points(
    map: wf_map,
    profile: u32,
    max_width: f32,
    chokes: *mut wf_choke_point,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let list = unsafe { List::new(chokes, capacity, count, "chokes")? };
        let chokes = map.get()?.choke_points(profile, max_width)?;
        let encode = |&ChokePoint { centre, ends: [first_end, second_end], width }| wf_choke_point {
            centre,
            first_end,
            second_end,
            width,
        };
        list.give(|| chokes.iter().map(encode))
    })
}

/// Lists where cells, edges, obstacles or the ends of links have changed after the revision `since`; 0 gives the
/// whole map. The rectangles do not overlap, are made of blocks of 16 by 16 cells, and cover every changed cell
/// and its neighbours. `*revision` is the revision that the list is complete up to: pass it as `since` next time.
///
/// Setting a profile or a layout raises the revision but changes no cell, so it adds no rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_changes_since(
    map: wf_map,
    since: u64,
    rects: *mut Rect,
    capacity: usize,
    count: *mut usize,
    revision: *mut u64,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (list, revision) =
            unsafe { (List::new(rects, capacity, count, "rects")?, output(revision, "revision")?) };
        let changes = map.get()?.changes_since(since)?;
        list.give(|| changes.rects.iter().copied())?;
        revision.write(changes.revision);
        Ok(())
    })
}
