//! The grid's commonest calls, without binding the object.
//!
//! With threads allowed, the `godot` crate makes a system call as each bind ends. That and its conversions take longer
//! than `AStarGrid2D` needs for a short path. A call that is unusual or refused goes on to the ordinary method.

use super::WayfieldAStarGrid2D;
use crate::convert::{Twin, cells, packed};
use crate::gate::{Call, Instance, Shortcut};
use godot::prelude::*;
use godot::private::{Storage, as_storage};
use parking_lot::{Mutex, MutexGuard};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use wayfield_godot_common::astar_grid::AStarGrid;

const OK: i64 = 0;

/// How many grids have been freed, each of which leaves its address for another to take.
static FREED: AtomicU64 = AtomicU64::new(0);

/// An instance, the value of [`FREED`] when it was seen, and its grid.
type Seen = (Instance, u64, *const Mutex<AStarGrid>);

thread_local! {
    static RECENT: [Cell<Option<Seen>>; 13] = const { [const { Cell::new(None) }; 13] };
}

impl Drop for WayfieldAStarGrid2D {
    fn drop(&mut self) {
        FREED.fetch_add(1, Ordering::SeqCst);
    }
}

/// # Safety
/// `instance` must be a `WayfieldAStarGrid2D` that outlives the guard.
#[inline]
unsafe fn lock<'a>(instance: Instance) -> MutexGuard<'a, AStarGrid> {
    let freed = FREED.load(Ordering::SeqCst);
    let grid = RECENT.with(|recent| {
        let slot = &recent[instance.addr() % recent.len()];
        let known = slot.get().filter(|seen| (seen.0, seen.1) == (instance, freed)).map(|seen| seen.2);
        known.unwrap_or_else(|| {
            // SAFETY: as the caller promises.
            let grid = Arc::as_ptr(&unsafe { as_storage::<WayfieldAStarGrid2D>(instance) }.get().grid);
            slot.set(Some((instance, freed, grid)));
            grid
        })
    });
    // SAFETY: an instance never replaces its grid, and none has been freed since this one's was read.
    unsafe { &*grid }.lock()
}

/// The shortcut of one of the class's methods, if it has one.
pub fn shortcut(method: &str) -> Option<Shortcut> {
    // SAFETY: the gate gives each only calls of its method, whose types and defaults it repeats.
    let found: Shortcut = unsafe {
        match method {
            "set_point_solid" => |this, call| {
                lock(this).set_solid(point(call, 0)?, call.argument(1, Some(true))?).ok()?;
                call.finish(OK)
            },
            "set_point_weight_scale" => |this, call| {
                lock(this).set_weight(point(call, 0)?, call.argument::<f64>(1, None)? as f32).ok()?;
                call.finish(OK)
            },
            "is_point_solid" => |this, call| call.finish(lock(this).is_solid(point(call, 0)?).ok()?),
            "get_id_path" => |this, call| {
                let (from, to, partial) = (point(call, 0)?, point(call, 1)?, call.argument(2, Some(false))?);
                call.finish(cells(lock(this).path(from, to, partial).ok()?))
            },
            "get_point_path" => |this, call| {
                let (from, to, partial) = (point(call, 0)?, point(call, 1)?, call.argument(2, Some(false))?);
                let mut grid = lock(this);
                let frame = grid.frame();
                call.finish(packed(grid.path(from, to, partial).ok()?.map(|cell| frame.position(cell))))
            },
            _ => return None,
        }
    };
    Some(found)
}

/// # Safety
/// That parameter must be a `Vector2i`.
#[inline]
unsafe fn point(call: Call, index: usize) -> Option<wayfield::Cell> {
    // SAFETY: as the caller promises.
    unsafe { call.argument::<Vector2i>(index, None) }.map(Twin::twin)
}
