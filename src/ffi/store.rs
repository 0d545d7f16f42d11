//! A map as a whole: edit groups, the content hash, saving, and memory.

use super::arguments::{Growable, List, Report, array, output, size_through};
use super::guard::guard;
use super::map::wf_map;
use super::status::wf_status;
use crate::map::Map;

/// Opens an edit group (a transaction) on this thread. Until it is committed, every query on any thread, this one
/// included, answers for the map without its edits, and so do the revision, the hash and a save. Only this thread's
/// reads of what has been set, such as wf_map_get_terrain and wf_map_get_link, see them. Nothing waits: edits and
/// groups on other threads get WF_ERROR_BUSY. An edit that fails leaves the group open. Groups nest up to 64 deep;
/// the thread that opened one must commit or cancel it.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_begin_group(map: wf_map) -> wf_status {
    guard(|| Ok(map.get()?.begin_group()?))
}

/// Closes this thread's innermost edit group and keeps its edits. Those of the outermost group become visible
/// all at once. It allocates nothing, so it cannot run out of memory.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_commit_group(map: wf_map) -> wf_status {
    guard(|| Ok(map.get()?.end_group(true)?))
}

/// Closes this thread's innermost edit group and undoes its edits. Handles of what it added become stale, and
/// handles of what it removed work again.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_cancel_group(map: wf_map) -> wf_status {
    guard(|| Ok(map.get()?.end_group(false)?))
}

/// Gives a deterministic hash of all that a map holds, to detect a desync between the machines of a lockstep game.
/// Equal content gives an equal hash on every platform, whatever the order of edits, the handles, what is prepared,
/// or a save and load. It reads again only what has been edited, so it may be called every frame. It may differ
/// between versions of the library, and is not cryptographic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_content_hash(map: wf_map, hash: *mut u64) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let hash = unsafe { output(hash, "hash")? };
        hash.write(map.get()?.content_hash()?);
        Ok(())
    })
}

/// Lists the bytes of a .wfmap file that holds the whole map. Every later version of the library can load it.
/// Each call encodes the map, so a buffer kept from the last save spares asking for the size first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_save(
    map: wf_map,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let list = unsafe { List::new(bytes, capacity, count, "bytes")? };
        let file = map.get()?.save()?;
        list.fill(file.len(), |buffer| buffer.copy_from_slice(&file))
    })
}

/// Creates a map from exactly the `count` bytes of a .wfmap file. Its links, obstacles and task grids have new
/// handles: list them and read their `user_id`. No index is built until wf_map_refresh or a query needs it.
///
/// A bad file gives WF_ERROR_TRUNCATED, WF_ERROR_CORRUPTED or WF_ERROR_NEWER_VERSION. `memory_budget` is as for
/// wf_map_set_memory_budget, and holds during the load. A small file can describe a large map, so set it for a file
/// from an untrusted source: one with more cells than the budget has bytes is refused at once. The budget also
/// limits the time that obstacles may take to rasterise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_load(
    bytes: *const u8,
    count: usize,
    memory_budget: u64,
    map: *mut wf_map,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (bytes, map) = unsafe { (array(bytes, count, "bytes")?, output(map, "map")?) };
        map.write(wf_map::new(Map::load_within(bytes, decode_budget(memory_budget))?)?);
        Ok(())
    })
}

/// More than the address space is no limit either.
pub(super) fn decode_budget(bytes: u64) -> Option<usize> {
    usize::try_from(bytes).ok().filter(|&bytes| bytes > 0)
}

/// The heap memory of a map in bytes, by part.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_memory_info {
    pub struct_size: u32,
    /// For a later version; ignore it.
    pub reserved: u32,
    /// Terrain, heights, edges, tags, floors and profiles, and the map itself.
    pub cells: u64,
    /// Obstacles, and what they lay over the cells.
    pub obstacles: u64,
    /// Links.
    pub links: u64,
    /// Task grids.
    pub task_grids: u64,
    /// The costs and moves of each profile in use.
    pub surfaces: u64,
    /// The indexes of WF_MODE_FAST.
    pub fast_indexes: u64,
    /// The indexes of optimal paths: region labels and navigation meshes.
    pub optimal_indexes: u64,
    /// The sum of the parts above.
    pub total: u64,
    /// Beyond the total: what open edit groups, unfinished work and fields hold of other versions of the map.
    pub other_versions: u64,
    /// What the budget is compared with: the total and other versions, less a little bookkeeping.
    pub budgeted: u64,
    /// The budget; zero for none.
    pub budget: u64,
}

// SAFETY: `repr(C)`; two 4-byte numbers come before the 8-byte ones.
unsafe impl Growable for wf_memory_info {
    const FIRST_SIZE: usize = size_through!(budget);
}

/// Counts a map's memory by part. It visits every table, so it is not for every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_memory_info(map: wf_map, info: *mut wf_memory_info) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let info = unsafe { Report::new(info, "info")? };
        let parts = map.get()?.memory_info()?;
        info.write(wf_memory_info {
            struct_size: 0,
            reserved: 0,
            cells: parts.cells as u64,
            obstacles: parts.obstacles as u64,
            links: parts.links as u64,
            task_grids: parts.task_grids as u64,
            surfaces: parts.surfaces as u64,
            fast_indexes: parts.fast_indexes as u64,
            optimal_indexes: parts.optimal_indexes as u64,
            total: parts.total as u64,
            other_versions: parts.other_versions as u64,
            budgeted: parts.budgeted as u64,
            budget: parts.budget.unwrap_or(0) as u64,
        });
        Ok(())
    })
}

/// Limits the bytes that a map may hold, with its indexes; zero lifts the limit. An edit, or a query that
/// needs an index, that would pass it gets WF_ERROR_OVER_BUDGET and changes nothing. So does a budget that is
/// already passed. Queries, fields and paths own their memory, which does not count.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_set_memory_budget(map: wf_map, bytes: u64) -> wf_status {
    guard(|| Ok(map.get()?.set_memory_budget(decode_budget(bytes))?))
}
