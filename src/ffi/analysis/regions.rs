//! Reachability, regions, and open cells picked at random or by distance.

use crate::core::{Cell, Point, Rect, Result};
use crate::ffi::arguments::{List, array, array_mut, optional, output, value};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::ffi::terrain::download;

/// Runs `find`, and writes the cell if it found one.
///
/// # Safety
/// The header's rule on pointers.
unsafe fn give_cell(
    cell: *mut Cell,
    found: *mut u32,
    find: impl FnOnce() -> Result<Option<Cell>>,
) -> Outcome {
    // SAFETY: passed on from the caller.
    let (cell, found) = unsafe { (output(cell, "cell")?, output(found, "found")?) };
    let answer = find()?;
    found.write(answer.is_some().into());
    if let Some(answer) = answer {
        cell.write(answer);
    }
    Ok(())
}

/// Says, without a search, whether a profile has any path from one cell to another, by steps and links. It has
/// none if either cell is blocked. One-way moves can make the answer differ the other way round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_is_reachable(
    map: wf_map,
    profile: u32,
    from: *const Cell,
    to: *const Cell,
    reachable: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (from, to, reachable) =
            unsafe { (value(from, "from")?, value(to, "to")?, output(reachable, "reachable")?) };
        reachable.write(map.get()?.is_reachable(profile, from, to)?.into());
        Ok(())
    })
}

/// wf_map_is_reachable for each of `count` goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_are_reachable(
    map: wf_map,
    profile: u32,
    from: *const Cell,
    goals: *const Cell,
    count: usize,
    reachable: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (from, goals, reachable) = unsafe {
            (value(from, "from")?, array(goals, count, "goals")?, array_mut(reachable, count, "reachable")?)
        };
        Ok(map.get()?.are_reachable(profile, from, goals, reachable)?)
    })
}

/// Gives the number of the region that holds a cell, or 0 if the cell is blocked. A region (a connected component,
/// or island) is a set of cells joined by two-way steps; its number is the index of its first cell in the map, row
/// by row from 1, so an edit can change it. Links and one-way steps lead between regions without merging them:
/// where a map has those, ask wf_map_is_reachable instead of comparing numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_cell_region(
    map: wf_map,
    profile: u32,
    cell: *const Cell,
    region: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, region) = unsafe { (value(cell, "cell")?, output(region, "region")?) };
        region.write(map.get()?.cell_region(profile, cell)?);
        Ok(())
    })
}

/// wf_map_cell_region for each cell of a rectangle inside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_cell_regions(
    map: wf_map,
    profile: u32,
    rect: *const Rect,
    regions: *mut u32,
    capacity: usize,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe {
        download(map, rect, (regions, capacity, "regions"), |map, rect, out| {
            map.cell_regions(profile, rect, out)
        })
    }
}

/// Lists every cell that can be reached from `from`, itself included, row by row; none if that is blocked. `within`
/// may be null for the whole map, and may reach past it. It limits the cells that are listed, not the paths to
/// them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_flood_fill(
    map: wf_map,
    profile: u32,
    from: *const Cell,
    within: *const Rect,
    cells: *mut Cell,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (from, within, list) = unsafe {
            (value(from, "from")?, optional(within, "within")?, List::new(cells, capacity, count, "cells")?)
        };
        map.get()?.with_flood(profile, from, within, |count, flooded| {
            list.fill(count, |cells| cells.iter_mut().zip(flooded).for_each(|(slot, cell)| *slot = cell))
        })?
    })
}

/// Draws one of the cells of wf_map_flood_fill, each as likely as any other. A seed gives the same cell on every
/// platform. If there is none, `*found` is 0 and `*cell` is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_random_reachable_cell(
    map: wf_map,
    profile: u32,
    from: *const Cell,
    within: *const Rect,
    seed: u64,
    cell: *mut Cell,
    found: *mut u32,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    unsafe { wf_map_random_reachable_cells(map, profile, from, within, seed, 1, cell, found) }
}

/// Makes `count` independent draws, which may repeat. The first is that of wf_map_random_reachable_cell. If it
/// draws none, `*found` is 0 and `cells` is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_random_reachable_cells(
    map: wf_map,
    profile: u32,
    from: *const Cell,
    within: *const Rect,
    seed: u64,
    count: usize,
    cells: *mut Cell,
    found: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (from, within, cells, found) = unsafe {
            (
                value(from, "from")?,
                optional(within, "within")?,
                array_mut(cells, count, "cells")?,
                output(found, "found")?,
            )
        };
        found.write(map.get()?.random_reachable_cells(profile, from, within, seed, cells)?.into());
        Ok(())
    })
}

/// Finds the open cell of a floor (0 on a map without floors) that is nearest to `target`, which may be any
/// distance off the map. Unless `reachable_from` is null, only cells that can be reached from it count.
/// Distance is the straight line between centres, in cells; ties go to the lowest row, then column. If there is
/// no such cell, `*found` is 0 and `*cell` is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_nearest_open_cell(
    map: wf_map,
    profile: u32,
    floor: u32,
    target: *const Cell,
    reachable_from: *const Cell,
    cell: *mut Cell,
    found: *mut u32,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe {
        let (map, target, from) =
            (map.get()?, value(target, "target")?, optional(reachable_from, "reachable_from")?);
        give_cell(cell, found, || map.nearest_open_cell(profile, floor, target, from))
    })
}

/// wf_map_nearest_open_cell for a world position on a floor: the cell that brings the centre of the profile's
/// body nearest to it. Distance is still measured in cells, however the layout stretches them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_nearest_open_cell_to_point(
    map: wf_map,
    profile: u32,
    floor: u32,
    target: *const Point,
    reachable_from: *const Cell,
    cell: *mut Cell,
    found: *mut u32,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe {
        let (map, target, from) =
            (map.get()?, value(target, "target")?, optional(reachable_from, "reachable_from")?);
        give_cell(cell, found, || map.nearest_open_cell_to_point(profile, floor, target, from))
    })
}
