//! Task grids, and where a footprint can go on one.

use crate::analysis::Footprint;
use crate::core::{Cell, Rect, ensure};
use crate::ffi::arguments::{
    Growable, List, Report, array, array_mut, descriptor, flags, output, room, size_through, value,
};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::Kind;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::map::{TaskGridId, TaskGridInfo};

/// A coarser grid over one map, which owns it, with a byte for each tile that the game marks. Tile (x, y)
/// starts at cell (x, y) times the tile size. Zero is the null handle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_task_grid {
    pub id: u64,
}

const TASK_GRID: Kind = Kind::named("wf_task_grid");

impl wf_task_grid {
    fn encode(id: TaskGridId) -> Self {
        Self { id: TASK_GRID.wrap(id.0) }
    }

    fn decode(self) -> Outcome<TaskGridId> {
        TASK_GRID.unwrap(self.id).map(TaskGridId)
    }
}

/// What a new task grid is like.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_task_grid_desc {
    pub struct_size: u32,
    /// The side of a tile, in cells. Zero means 1.
    pub tile_size: u32,
    /// The caller's own number for it.
    pub user_id: u64,
}

// SAFETY: `repr(C)`; two 4-byte numbers come before the 8-byte one.
unsafe impl Growable for wf_task_grid_desc {
    const FIRST_SIZE: usize = size_through!(user_id);
}

/// Facts about a task grid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_task_grid_info {
    pub struct_size: u32,
    /// The side of a tile, in cells.
    pub tile_size: u32,
    /// Its tiles: those that lie wholly inside the map.
    pub bounds: Rect,
    /// The caller's own number for it.
    pub user_id: u64,
}

// SAFETY: `repr(C)`; six 4-byte numbers come before the 8-byte one.
unsafe impl Growable for wf_task_grid_info {
    const FIRST_SIZE: usize = size_through!(user_id);
}

/// Footprint flag: `profile` must be able to stand on every cell under it.
pub const WF_FOOTPRINT_OPEN_GROUND: u32 = 1;

/// A rectangle of tiles to be placed, and what it needs of them. Its place is its tile of lowest x and y.
/// By default it needs tiles marked 0, whatever the ground.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_footprint {
    pub struct_size: u32,
    /// WF_FOOTPRINT_* flags.
    pub flags: u32,
    /// Its columns of tiles. Zero means 1.
    pub width: i32,
    /// Its rows of tiles. Zero means 1.
    pub height: i32,
    /// The bits that each tile must have. It must have no others, unless they are ignored.
    pub required: u32,
    /// The bits that do not matter.
    pub ignored: u32,
    /// The profile for WF_FOOTPRINT_OPEN_GROUND.
    pub profile: u32,
}

// SAFETY: `repr(C)`, and all its fields are 4-byte numbers.
unsafe impl Growable for wf_footprint {
    const FIRST_SIZE: usize = size_through!(profile);
}

impl wf_footprint {
    fn decode(self) -> Outcome<Footprint> {
        let [open_ground] = flags(self.flags, [WF_FOOTPRINT_OPEN_GROUND], "the footprint")?;
        let bits = self.required | self.ignored;
        ensure!(bits <= 0xff, "the footprint names the bits {bits:#x}, but a tile has only 8");
        let [width, height] = [self.width, self.height].map(|side| if side == 0 { 1 } else { side });
        let (required, ignored) = (self.required as u8, self.ignored as u8);
        Ok(Footprint { width, height, required, ignored, profile: open_ground.then_some(self.profile) })
    }
}

/// Adds a task grid with every tile marked 0. It lasts until it is removed or its map is destroyed, and never
/// changes a move or a cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_add_task_grid(
    map: wf_map,
    desc: *const wf_task_grid_desc,
    grid: *mut wf_task_grid,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (desc, grid) = unsafe { (descriptor(desc, "desc")?, output(grid, "grid")?) };
        grid.write(wf_task_grid::encode(map.get()?.add_task_grid(desc.tile_size.max(1), desc.user_id)?));
        Ok(())
    })
}

/// Removes a task grid.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_remove_task_grid(map: wf_map, grid: wf_task_grid) -> wf_status {
    guard(|| Ok(map.get()?.remove_task_grid(grid.decode()?)?))
}

/// Reads facts about a task grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_task_grid_info(
    map: wf_map,
    grid: wf_task_grid,
    info: *mut wf_task_grid_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let info = unsafe { Report::new(info, "info")? };
        let TaskGridInfo { tile_size, bounds, user_id } = map.get()?.task_grid(grid.decode()?)?;
        info.write(wf_task_grid_info { struct_size: 0, tile_size, bounds, user_id });
        Ok(())
    })
}

/// Lists a map's task grids in order of `user_id`, then tile size and marks; never of when they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_task_grids(
    map: wf_map,
    grids: *mut wf_task_grid,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let list = unsafe { List::new(grids, capacity, count, "grids")? };
        let ids = map.get()?.task_grids()?;
        list.give(|| ids.iter().copied().map(wf_task_grid::encode))
    })
}

/// Takes the bits in `clear` from every tile of a rectangle inside the grid, then gives it those in `add`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_mark_tiles(
    map: wf_map,
    grid: wf_task_grid,
    tiles: *const Rect,
    add: u8,
    clear: u8,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.mark_tiles(grid.decode()?, unsafe { value(tiles, "tiles")? }, add, clear)?))
}

/// Sets the marks of a rectangle of tiles inside the grid. `count` must be its number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_tiles(
    map: wf_map,
    grid: wf_task_grid,
    tiles: *const Rect,
    marks: *const u8,
    count: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (tiles, marks) = unsafe { (value(tiles, "tiles")?, array(marks, count, "marks")?) };
        Ok(map.get()?.set_tiles(grid.decode()?, tiles, marks)?)
    })
}

/// Copies out the marks of a rectangle of tiles inside the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_tiles(
    map: wf_map,
    grid: wf_task_grid,
    tiles: *const Rect,
    marks: *mut u8,
    capacity: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (tiles, marks) = unsafe { (value(tiles, "tiles")?, array_mut(marks, capacity, "marks")?) };
        let (map, grid) = (map.get()?, grid.decode()?);
        Ok(map.tiles(grid, tiles, room(marks, map.tile_count(grid, tiles)?, "marks")?)?)
    })
}

/// Sets `*fits` to 1 if a footprint can go at a tile: inside the grid, on one floor, and on tiles that suit
/// it. Otherwise it is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_can_place(
    map: wf_map,
    grid: wf_task_grid,
    footprint: *const wf_footprint,
    tile: *const Cell,
    fits: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (footprint, tile, fits) =
            unsafe { (descriptor(footprint, "footprint")?, value(tile, "tile")?, output(fits, "fits")?) };
        fits.write(map.get()?.can_place(grid.decode()?, &footprint.decode()?, tile)?.into());
        Ok(())
    })
}

/// Does wf_map_can_place for `count` tiles, into as many answers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_can_place_each(
    map: wf_map,
    grid: wf_task_grid,
    footprint: *const wf_footprint,
    tiles: *const Cell,
    count: usize,
    fits: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (footprint, tiles, fits) = unsafe {
            (
                descriptor(footprint, "footprint")?,
                array(tiles, count, "tiles")?,
                array_mut(fits, count, "fits")?,
            )
        };
        let (map, footprint) = (map.get()?, footprint.decode()?);
        let answers = map.can_place_each(grid.decode()?, &footprint, tiles.iter().copied())?;
        fits.iter_mut().zip(answers).for_each(|(slot, answer)| *slot = answer.into());
        Ok(())
    })
}

/// Finds the place nearest to the tile `target`, and on its floor, where a footprint can go. Distance is the
/// straight line in tile coordinates, up to `max_distance` (UINT32_MAX for any); ties go to the lowest row,
/// then column. If there is none, `*found` is 0 and `*place` is the target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_nearest_place(
    map: wf_map,
    grid: wf_task_grid,
    footprint: *const wf_footprint,
    target: *const Cell,
    max_distance: u32,
    place: *mut Cell,
    found: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (footprint, target, place, found) = unsafe {
            (
                descriptor(footprint, "footprint")?,
                value(target, "target")?,
                output(place, "place")?,
                output(found, "found")?,
            )
        };
        let nearest = map.get()?.nearest_place(grid.decode()?, &footprint.decode()?, target, max_distance)?;
        place.write(nearest.unwrap_or(target));
        found.write(nearest.is_some().into());
        Ok(())
    })
}
