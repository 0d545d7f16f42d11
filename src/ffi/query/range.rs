//! Movement range.

use super::request::{OUTCOMES, wf_path_info};
use super::{filter_of, rules_of, wf_query};
use crate::core::{Cell, Rect, ensure};
use crate::ffi::arguments::{Growable, List, Report, descriptor, flags, size_through, value};
use crate::ffi::guard::guard;
use crate::ffi::influence::wf_influence;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::filter::Filter;
use crate::query::RangeRequest;

/// Range flag: avoided cells stop a diagonal step as walls do, by the profile's rule for diagonals.
pub const WF_RANGE_BLOCK_CORNERS: u32 = 1;

/// A request for where a mover can get to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_range_request {
    pub struct_size: u32,
    /// The number of the mover's profile.
    pub profile: u32,
    /// Where the mover stands.
    pub start: Cell,
    /// The most cost that it may spend; infinity for all that it can reach.
    pub budget: f64,
    /// Cells that the body must not cover, as in a wf_path_request.
    pub avoid: *const Cell,
    pub avoid_count: usize,
    /// Rectangles that are walls for this request alone, as in a wf_path_request.
    pub trial_walls: *const Rect,
    pub trial_wall_count: usize,
    /// A layer of extra costs, as in a wf_path_request, which count against the budget; or the null handle.
    pub influence: wf_influence,
    /// With `influence`, what its values are multiplied by. At zero the layer adds nothing, so set both.
    pub influence_scale: f64,
    /// Zones of control, as in a wf_path_request: the range goes into these cells and no further.
    pub zones: *const Cell,
    pub zone_count: usize,
    /// Cells that may be passed but are not in the range, as in a wf_path_request.
    pub pass_only: *const Cell,
    pub pass_only_count: usize,
    /// WF_RANGE_* flags.
    pub flags: u32,
    /// It must be zero.
    pub reserved: u32,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs before the 8-byte ones, and so do its pointers and counts.
unsafe impl Growable for wf_range_request {
    const FIRST_SIZE: usize = size_through!(avoid_count);
    const UNIT: usize = align_of::<usize>();
}

/// The answer to a wf_range_request.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_range_info {
    pub struct_size: u32,
    /// WF_OUTCOME_FOUND, or WF_OUTCOME_START_BLOCKED with an empty range.
    pub outcome: u32,
    /// The revision of the map that was searched.
    pub revision: u64,
    /// The number of cells in range, the start included.
    pub cell_count: u32,
    /// For a later version; ignore it.
    pub reserved: u32,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs round the 8-byte one.
unsafe impl Growable for wf_range_info {
    const FIRST_SIZE: usize = size_through!(reserved);
}

/// A cell in range.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_range_cell {
    /// Where it is.
    pub cell: Cell,
    /// The least cost of getting there.
    pub cost: f32,
}

/// Finds the cells within a budget, with their exact costs. The query holds them until its next search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_find_range(
    query: wf_query,
    map: wf_map,
    request: *const wf_range_request,
    info: *mut wf_range_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (given, info) = unsafe { (descriptor(request, "request")?, Report::new(info, "info")?) };
        let mut cost = None;
        // SAFETY: the same.
        let Filter { profile, influence, avoid, trial_walls } = unsafe {
            filter_of(
                given.profile,
                (given.avoid, given.avoid_count),
                (given.trial_walls, given.trial_wall_count),
                (given.influence, given.influence_scale),
                &mut cost,
            )?
        };
        ensure!(given.reserved == 0, "the request's `reserved` is {}; it must be zero", given.reserved);
        let [block_corners] = flags(given.flags, [WF_RANGE_BLOCK_CORNERS], "the request")?;
        // SAFETY: the same.
        let rules = unsafe {
            rules_of(
                (given.zones, given.zone_count),
                (given.pass_only, given.pass_only_count),
                block_corners,
            )?
        };
        let request = RangeRequest {
            start: given.start,
            budget: given.budget,
            profile,
            avoid,
            trial_walls,
            influence,
            rules,
        };
        let range = query.with(|query| Ok(query.find_range(&*map.get()?, &request)?))?;
        info.write(wf_range_info {
            struct_size: 0,
            outcome: OUTCOMES.encode(range.outcome),
            revision: range.revision,
            cell_count: range.cell_count as u32,
            reserved: 0,
        });
        Ok(())
    })
}

/// Lists the cells of the last range, cheapest first and then row by row. If the query's last search was not
/// for a range, it gives WF_ERROR_NO_RESULT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_range(
    query: wf_query,
    cells: *mut wf_range_cell,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let cells = unsafe { List::new(cells, capacity, count, "cells")? };
        query.with(|query| {
            let range = query.range()?;
            cells.give(|| range.clone().map(|(cell, cost)| wf_range_cell { cell, cost: cost as f32 }))
        })
    })
}

/// Makes the way to a cell of the last range the query's path, with no new search, and keeps the range. A
/// cell of the map that is not in it gives WF_OUTCOME_OVER_CEILING.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_range_path(
    query: wf_query,
    cell: *const Cell,
    info: *mut wf_path_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, info) = unsafe { (value(cell, "cell")?, Report::new(info, "info")?) };
        info.write(query.with(|query| Ok(query.range_path(cell)?))?.into());
        Ok(())
    })
}
