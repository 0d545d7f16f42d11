//! Reading and writing terrain.

use super::arguments::{array, array_mut, output, room, value};
use super::guard::guard;
use super::map::wf_map;
use super::status::wf_status;
use crate::core::{Cell, Rect, Result};
use crate::map::Map;

/// The body of an export that hands an array covering a rectangle to the map.
///
/// # Safety
/// The header's rule on pointers.
pub(super) unsafe fn upload<T>(
    map: wf_map,
    rect: *const Rect,
    (values, count, name): (*const T, usize, &str),
    write: impl FnOnce(&Map, Rect, &[T]) -> Result<()>,
) -> wf_status {
    guard(|| {
        // SAFETY: passed on from the caller.
        let (rect, values) = unsafe { (value(rect, "rect")?, array(values, count, name)?) };
        Ok(write(&*map.get()?, rect, values)?)
    })
}

/// The body of an export that fills an array covering a rectangle from the map.
///
/// # Safety
/// The header's rule on pointers.
pub(super) unsafe fn download<T>(
    map: wf_map,
    rect: *const Rect,
    (values, capacity, name): (*mut T, usize, &str),
    read: impl FnOnce(&Map, Rect, &mut [T]) -> Result<()>,
) -> wf_status {
    guard(|| {
        // SAFETY: passed on from the caller.
        let (rect, values) = unsafe { (value(rect, "rect")?, array_mut(values, capacity, name)?) };
        let map = map.get()?;
        let needed = map.content()?.frame.area(rect)?.len();
        Ok(read(&map, rect, room(values, needed, name)?)?)
    })
}

/// Reads the terrain of one cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_cell(map: wf_map, cell: *const Cell, terrain: *mut u8) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, terrain) = unsafe { (value(cell, "cell")?, output(terrain, "terrain")?) };
        terrain.write(map.get()?.cell(cell)?);
        Ok(())
    })
}

/// Sets the terrain of one cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_cell(map: wf_map, cell: *const Cell, terrain: u8) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.set_cell(unsafe { value(cell, "cell")? }, terrain)?))
}

/// Gives one terrain to every cell of a rectangle inside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_fill_terrain(map: wf_map, rect: *const Rect, terrain: u8) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.fill_terrain(unsafe { value(rect, "rect")? }, terrain)?))
}

/// Sets the terrain of a rectangle inside the map. `count` must be its number of cells. Only cells that
/// differ cause repairs, so a game may upload a whole map to change a part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_terrain(
    map: wf_map,
    rect: *const Rect,
    terrain: *const u8,
    count: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { upload(map, rect, (terrain, count, "terrain"), Map::set_terrain) }
}

/// Copies out the terrain of a rectangle inside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_terrain(
    map: wf_map,
    rect: *const Rect,
    terrain: *mut u8,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { download(map, rect, (terrain, capacity, "terrain"), Map::terrain) }
}
