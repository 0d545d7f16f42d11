//! The best cell and the gradient.

use super::layer::{walker, wf_influence};
use crate::core::{Cell, Error, Point};
use crate::ffi::arguments::{Choices, array, array_mut, output};
use crate::ffi::guard::guard;
use crate::ffi::map::wf_map;
use crate::ffi::query::wf_query;
use crate::ffi::status::wf_status;
use crate::influence::Prefer;

/// The best cell has the lowest value, as for danger.
pub const WF_PREFER_LOWEST: u32 = 0;
/// The best cell has the highest value, as for reward.
pub const WF_PREFER_HIGHEST: u32 = 1;

const PREFERENCES: Choices<Prefer> =
    Choices(&[(WF_PREFER_LOWEST, Prefer::Lowest), (WF_PREFER_HIGHEST, Prefer::Highest)]);

/// Picks the best cell within reach, by a WF_PREFER_*, from the query's last wf_find_range; of equals, the cheapest
/// to reach. Every unit of cost to get there counts as `travel_penalty` against a cell's value. wf_query_range_path
/// then gives the way. With no range, or an empty one, it gives WF_ERROR_NO_RESULT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_best_cell(
    influence: wf_influence,
    query: wf_query,
    prefer: u32,
    travel_penalty: f32,
    cell: *mut Cell,
    value: *mut f32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cell, value) = unsafe { (output(cell, "cell")?, output(value, "value")?) };
        let (layer, prefer) = (influence.get()?, PREFERENCES.decode(prefer, "prefer")?);
        let best = query.with(|query| Ok(layer.best(query.range()?, prefer, travel_penalty)?))?;
        let best = best.ok_or_else(|| Error::NoResult("the range is empty: its start is blocked".into()))?;
        cell.write(best.0);
        value.write(best.1);
        Ok(())
    })
}

/// Gives, for each of `count` cells, the world direction in which values rise fastest, whose length is the rise per
/// world unit. Only neighbours that the profile can step to and from count, unless it is WF_IGNORE_WALLS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_gradients(
    influence: wf_influence,
    map: wf_map,
    profile: u32,
    cells: *const Cell,
    count: usize,
    gradients: *mut Point,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (cells, gradients) =
            unsafe { (array(cells, count, "cells")?, array_mut(gradients, count, "gradients")?) };
        Ok(influence.get()?.gradients(&*map.get()?, walker(profile), cells, gradients)?)
    })
}
