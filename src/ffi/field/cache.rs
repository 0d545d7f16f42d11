//! The cache of fields.

use super::samples::{fill, wf_flow_sample};
use crate::core::{Cell, Point, Result};
use crate::ffi::arguments::{Growable, Report, array, array_mut, descriptor, output, size_through};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::{Exclusive, Table};
use crate::ffi::influence::wf_influence;
use crate::ffi::map::wf_map;
use crate::ffi::query::wf_goal;
use crate::ffi::status::wf_status;
use crate::field::{Field, FieldCache, FieldCacheInfo, FieldKey};
use crate::search::Goal;

/// Lazy fields by map, profile, goal and influence, under a memory budget. Zero is the null handle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_field_cache {
    pub id: u64,
}

static CACHES: Table<Exclusive<FieldCache>> = Table::new("wf_field_cache");

/// Which of a cache's fields is wanted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_field_key {
    pub struct_size: u32,
    /// The number of the movers' profile.
    pub profile: u32,
    /// Where the field leads.
    pub goal: wf_goal,
    /// A layer of extra costs, as in a wf_field_desc; or the null handle. The field is computed anew whenever they
    /// have changed.
    pub influence: wf_influence,
    /// With `influence`, what its values are multiplied by. At zero the layer adds nothing, so set both.
    pub influence_scale: f64,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs before the 8-byte ones.
unsafe impl Growable for wf_field_key {
    const FIRST_SIZE: usize = size_through!(influence_scale);
}

impl wf_field_cache {
    /// # Safety
    /// As for [`descriptor`].
    unsafe fn read(
        self,
        map: wf_map,
        key: *const wf_field_key,
        read: impl FnOnce(&mut Field) -> Result<()>,
    ) -> Outcome {
        // SAFETY: passed on from the caller.
        let wf_field_key { profile, goal, influence, influence_scale, .. } =
            unsafe { descriptor(key, "key")? };
        let wf_goal { target, min_range, max_range, tags, flags } = goal;
        let (goal, cost) =
            (Goal { target, min_range, max_range, tags, flags }, influence.cost(influence_scale)?);
        let key = FieldKey { goal, profile, influence: cost.as_ref() };
        CACHES.with(self.id, |cache| Ok(cache.with_field(&*map.get()?, &key, read)?))
    }
}

/// What a cache holds and has done.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_field_cache_info {
    pub struct_size: u32,
    /// The number of its fields.
    pub field_count: u32,
    /// The most bytes that they may take between calls.
    pub budget: u64,
    /// The bytes that they take, as wf_field_bytes_in_use counts them.
    pub bytes: u64,
    /// The calls that found their field.
    pub hits: u64,
    /// The calls that had to make it.
    pub misses: u64,
}

// SAFETY: `repr(C)`; a pair of 4-byte numbers comes before the 8-byte ones.
unsafe impl Growable for wf_field_cache_info {
    const FIRST_SIZE: usize = size_through!(misses);
}

fn addressable(bytes: u64) -> usize {
    bytes.try_into().unwrap_or(usize::MAX)
}

/// Creates a cache whose fields may take `budget` bytes; past that, the least recently used go first. Every
/// answer is that of a fresh field on the map as it is then, whatever the budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_cache_create(budget: u64, cache: *mut wf_field_cache) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let cache = unsafe { output(cache, "cache")? };
        cache.write(wf_field_cache { id: CACHES.insert(FieldCache::new(addressable(budget)).into())? });
        Ok(())
    })
}

/// Destroys a cache and its fields; the null handle is accepted.
#[unsafe(no_mangle)]
pub extern "C" fn wf_field_cache_destroy(cache: wf_field_cache) -> wf_status {
    guard(|| CACHES.remove(cache.id))
}

/// Changes the budget, in bytes, and drops fields until they are within it. Zero empties the cache.
#[unsafe(no_mangle)]
pub extern "C" fn wf_field_cache_set_budget(cache: wf_field_cache, budget: u64) -> wf_status {
    guard(|| {
        CACHES.with(cache.id, |cache| {
            cache.set_budget(addressable(budget));
            Ok(())
        })
    })
}

/// Reads what a cache holds and has done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_cache_get_info(
    cache: wf_field_cache,
    info: *mut wf_field_cache_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let info = unsafe { Report::new(info, "info")? };
        let FieldCacheInfo { budget, bytes, fields, hits, misses } =
            CACHES.with(cache.id, |cache| Ok(cache.info()))?;
        let (field_count, budget, bytes) = (fields as u32, budget as u64, bytes as u64);
        info.write(wf_field_cache_info { struct_size: 0, field_count, budget, bytes, hits, misses });
        Ok(())
    })
}

/// wf_field_samples on the field of a key, which is made or updated as needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_cache_samples(
    cache: wf_field_cache,
    map: wf_map,
    key: *const wf_field_key,
    floor: u32,
    positions: *const Point,
    count: usize,
    samples: *mut wf_flow_sample,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe {
        let (positions, samples) =
            (array(positions, count, "positions")?, array_mut(samples, count, "samples")?);
        cache.read(map, key, |field| fill(field, floor, positions, samples))
    })
}

/// wf_field_samples_3d on the field of a key, which is made or updated as needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_cache_samples_3d(
    cache: wf_field_cache,
    map: wf_map,
    key: *const wf_field_key,
    points: *const crate::core::Point3,
    count: usize,
    samples: *mut wf_flow_sample,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe {
        let (points, samples) = (array(points, count, "points")?, array_mut(samples, count, "samples")?);
        cache.read(map, key, |field| {
            field.sample_each_3d(points, |index, sample| samples[index] = sample.into())
        })
    })
}

/// wf_field_next_cells on the field of a key, which is made or updated as needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_cache_next_cells(
    cache: wf_field_cache,
    map: wf_map,
    key: *const wf_field_key,
    cells: *const Cell,
    count: usize,
    next: *mut Cell,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| unsafe {
        let (cells, next) = (array(cells, count, "cells")?, array_mut(next, count, "next")?);
        cache.read(map, key, |field| field.next_cells(cells, next))
    })
}
