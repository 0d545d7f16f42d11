//! Layouts, floors, and conversion between cells and world positions.

use crate::core::{Cell, Point, Rect};
use crate::ffi::arguments::{
    Growable, Report, array, array_mut, descriptor, flags, output, size_through, value,
};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::grid::Layout;

/// Layout flag: draw square cells as diamonds. Columns advance toward (+x, +y) and rows toward (-x, +y).
pub const WF_LAYOUT_ISOMETRIC: u32 = 1;

/// How a map or floor is placed in the world. The default puts unit cells at the world's origin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_layout {
    pub struct_size: u32,
    /// WF_LAYOUT_* flags.
    pub flags: u32,
    /// The world position of the low corner of cell (0, 0), or of a floor's first cell. For a hex it is the
    /// corner of an unshifted hex's bounding box; for a diamond, the tip with the lowest y.
    pub world_origin: Point,
    /// The width of a cell's bounding box in world units. Zero means 1.
    pub cell_width: f32,
    /// Its height. Zero makes squares and hexes regular, and diamonds 2:1.
    pub cell_height: f32,
}

// SAFETY: `repr(C)`, and all its fields are 4-byte numbers.
unsafe impl Growable for wf_layout {
    const FIRST_SIZE: usize = size_through!(cell_height);
}

impl wf_layout {
    fn decode(self) -> Outcome<Layout> {
        let Self { world_origin: origin, cell_width, cell_height, .. } = self;
        let [isometric] = flags(self.flags, [WF_LAYOUT_ISOMETRIC], "the layout")?;
        Ok(Layout { origin, cell_width, cell_height, isometric })
    }

    fn encode(Layout { origin, cell_width, cell_height, isometric }: Layout) -> Self {
        let flags = u32::from(isometric) * WF_LAYOUT_ISOMETRIC;
        Self { struct_size: 0, flags, world_origin: origin, cell_width, cell_height }
    }
}

/// Reads a floor's layout as it was given. Floor 0 is the map itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_layout(map: wf_map, floor: u32, layout: *mut wf_layout) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let layout = unsafe { Report::new(layout, "layout")? };
        layout.write(wf_layout::encode(map.get()?.floor(floor)?.1));
        Ok(())
    })
}

/// Moves or rescales a floor in the world; floor 0 is the map itself. Cells keep what they hold, and
/// obstacles stay where they are in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_layout(map: wf_map, floor: u32, layout: *const wf_layout) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.set_layout(floor, &unsafe { descriptor(layout, "layout")? }.decode()?)?))
}

/// Moves a map over the world by whole cells, leaving all that it holds where it is in the world: what cell
/// (x + columns, y + rows) held, cell (x, y) now holds. Cells that come in get `terrain` and nothing else.
/// What goes out is forgotten, and so is a link with an end there; obstacles are kept. The map must have no
/// floors, each task grid must move by whole tiles, and hexes must move by an even number of their shifted
/// rows or columns. Unless both numbers are multiples of 16, the indexes are then built afresh.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_scroll(map: wf_map, columns: i32, rows: i32, terrain: u8) -> wf_status {
    guard(|| Ok(map.get()?.scroll(columns, rows, terrain)?))
}

/// Grows, shrinks or moves a map's bounds. A cell that is in both the old and the new keeps its coordinates, its place in the
/// world and all that it holds. Cells that come in get `terrain` and nothing else. What goes out is forgotten, and so is a link
/// with an end there; obstacles are kept. Added floors must stay inside. If the first cell moves by a multiple of 16 each way,
/// only the new ground and the edges need preparing. For a level, `bounds` are its new columns, in whole tiles of 32 cells, and
/// the rest is as for wf_map_resize_level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_resize(map: wf_map, bounds: *const Rect, terrain: u8) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.resize(unsafe { value(bounds, "bounds")? }, terrain)?))
}

/// Makes a rectangle of the map a floor, with `layout` placing its first cell, and gives its number.
/// Floors may not overlap, and floor 0 is the rest of the map. Nothing walks across a floor's outline: join
/// floors with links. A map has at most 1024 floors, counting floor 0; one more gives WF_ERROR_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_add_floor(
    map: wf_map,
    rect: *const Rect,
    layout: *const wf_layout,
    floor: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (rect, layout, floor) =
            unsafe { (value(rect, "rect")?, descriptor(layout, "layout")?, output(floor, "floor")?) };
        floor.write(map.get()?.add_floor(rect, &layout.decode()?)?);
        Ok(())
    })
}

/// Reads a floor's rectangle. Floor 0 has the whole map's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_floor_bounds(map: wf_map, floor: u32, bounds: *mut Rect) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let bounds = unsafe { output(bounds, "bounds")? };
        bounds.write(map.get()?.floor(floor)?.0);
        Ok(())
    })
}

/// Reads the number of the floor that holds a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_floor_at(map: wf_map, cell: *const Cell, floor: *mut u32) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, floor) = unsafe { (value(cell, "cell")?, output(floor, "floor")?) };
        floor.write(map.get()?.floor_at(cell)?);
        Ok(())
    })
}

/// Finds the cell of a floor under a world position. It rounds down, so with unit cells x = -0.5 is in
/// column -1. The cell may be off the floor or the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_world_to_cell(
    map: wf_map,
    floor: u32,
    point: *const Point,
    cell: *mut Cell,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (point, cell) = unsafe { (value(point, "point")?, output(cell, "cell")?) };
        cell.write(map.get()?.world_to_cell(floor, point)?);
        Ok(())
    })
}

/// Does wf_map_world_to_cell for `count` points, into as many cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_world_to_cells(
    map: wf_map,
    floor: u32,
    points: *const Point,
    count: usize,
    cells: *mut Cell,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (points, cells) = unsafe { (array(points, count, "points")?, array_mut(cells, count, "cells")?) };
        Ok(map.get()?.world_to_cells(floor, points, cells)?)
    })
}

/// Finds the world position of the centre of a cell of the map, by the layout of the cell's floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_cell_to_world(
    map: wf_map,
    cell: *const Cell,
    point: *mut Point,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, point) = unsafe { (value(cell, "cell")?, output(point, "point")?) };
        point.write(map.get()?.cell_to_world(cell)?);
        Ok(())
    })
}

/// Does wf_map_cell_to_world for `count` cells, into as many points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_cells_to_world(
    map: wf_map,
    cells: *const Cell,
    count: usize,
    points: *mut Point,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cells, points) = unsafe { (array(cells, count, "cells")?, array_mut(points, count, "points")?) };
        Ok(map.get()?.cells_to_world(cells, points)?)
    })
}
