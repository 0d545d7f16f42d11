//! Obstacles that come, move and go.

use super::shapes::{wf_pose, wf_shape};
use crate::core::Point;
use crate::ffi::arguments::{Growable, List, Report, array, descriptor, output, size_through, value};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::Kind;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::grid::{Obstacle, ObstacleId};
use crate::memory::TryGrow;

/// An obstacle of one map, which owns it. Zero is the null handle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_obstacle {
    pub id: u64,
}

const OBSTACLE: Kind = Kind::named("wf_obstacle");

impl wf_obstacle {
    fn encode(id: ObstacleId) -> Self {
        Self { id: OBSTACLE.wrap(id.0) }
    }

    fn decode(self) -> Outcome<ObstacleId> {
        OBSTACLE.unwrap(self.id).map(ObstacleId)
    }
}

/// What an obstacle does to the cells that its shape covers. By default it blocks them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_obstacle_desc {
    pub struct_size: u32,
    /// Zero blocks. Otherwise this is added to each cell's cost for every profile: from 1/16 to 1024.
    /// A cell's cost stops at 1024.
    pub added_cost: f32,
    /// The caller's own number for it.
    pub user_id: u64,
}

// SAFETY: `repr(C)`; two 4-byte numbers come before the 8-byte one.
unsafe impl Growable for wf_obstacle_desc {
    const FIRST_SIZE: usize = size_through!(user_id);
}

/// # Safety
/// The header's rule on pointers.
unsafe fn read_obstacle(shape: *const wf_shape, desc: *const wf_obstacle_desc) -> Outcome<Obstacle> {
    // SAFETY: passed on from the caller.
    let (shape, desc) =
        unsafe { (wf_shape::read(shape)?, (!desc.is_null()).then(|| descriptor(desc, "desc"))) };
    Ok(match desc.transpose()? {
        None => Obstacle::blocking(shape),
        Some(wf_obstacle_desc { added_cost, user_id, .. }) => {
            Obstacle { shape, added_cost: (added_cost != 0.0).then_some(added_cost), user_id }
        }
    })
}

/// Adds a dynamic obstacle, which may lie partly or wholly off its floor. A null `desc` means the defaults. It
/// lasts until it is removed or its map is destroyed, and never changes the terrain under it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_add_obstacle(
    map: wf_map,
    shape: *const wf_shape,
    desc: *const wf_obstacle_desc,
    obstacle: *mut wf_obstacle,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (new, obstacle) = unsafe { (read_obstacle(shape, desc)?, output(obstacle, "obstacle")?) };
        obstacle.write(wf_obstacle::encode(map.get()?.add_obstacle(&new)?));
        Ok(())
    })
}

/// Replaces an obstacle's shape, cost and all else. A null `desc` means the defaults. Its handle stays the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_obstacle(
    map: wf_map,
    obstacle: wf_obstacle,
    shape: *const wf_shape,
    desc: *const wf_obstacle_desc,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.set_obstacle(obstacle.decode()?, &unsafe { read_obstacle(shape, desc)? })?))
}

/// Gives an obstacle a new pose. It may be called every frame: only cells that the obstacle leaves or
/// reaches need repair.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_move_obstacle(
    map: wf_map,
    obstacle: wf_obstacle,
    pose: *const wf_pose,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.move_obstacle(obstacle.decode()?, unsafe { value(pose, "pose")? }.decode())?))
}

/// Moves `count` obstacles to as many poses at once, all or none. One that is named twice takes its last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_move_obstacles(
    map: wf_map,
    obstacles: *const wf_obstacle,
    poses: *const wf_pose,
    count: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (obstacles, poses) =
            unsafe { (array(obstacles, count, "obstacles")?, array(poses, count, "poses")?) };
        let mut moves = Vec::new();
        for (obstacle, pose) in obstacles.iter().zip(poses) {
            moves.try_push((obstacle.decode()?, pose.decode()))?;
        }
        Ok(map.get()?.move_obstacles(&moves)?)
    })
}

/// Removes an obstacle, leaving its cells as they would be had it never been added.
#[unsafe(no_mangle)]
pub extern "C" fn wf_map_remove_obstacle(map: wf_map, obstacle: wf_obstacle) -> wf_status {
    guard(|| Ok(map.get()?.remove_obstacle(obstacle.decode()?)?))
}

/// Reads an obstacle at its present pose. `shape->points` is set to null: wf_map_get_obstacle_points copies
/// out a polygon's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_obstacle(
    map: wf_map,
    obstacle: wf_obstacle,
    shape: *mut wf_shape,
    desc: *mut wf_obstacle_desc,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (shape, desc) = unsafe { (Report::new(shape, "shape")?, Report::new(desc, "desc")?) };
        let found = map.get()?.obstacle(obstacle.decode()?)?;
        shape.write(wf_shape::encode(&found.shape));
        desc.write(wf_obstacle_desc {
            struct_size: 0,
            added_cost: found.added_cost.unwrap_or(0.0),
            user_id: found.user_id,
        });
        Ok(())
    })
}

/// Lists the points of a polygon obstacle as they were given. Other kinds have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_obstacle_points(
    map: wf_map,
    obstacle: wf_obstacle,
    points: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let list = unsafe { List::new(points, capacity, count, "points")? };
        let form = map.get()?.obstacle(obstacle.decode()?)?.shape.form;
        list.give(|| form.points().iter().copied())
    })
}

/// Lists a map's obstacles in order of `user_id` and then of all else that they hold; never of when they
/// were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_obstacles(
    map: wf_map,
    obstacles: *mut wf_obstacle,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let list = unsafe { List::new(obstacles, capacity, count, "obstacles")? };
        let ids = map.get()?.obstacles()?;
        list.give(|| ids.iter().copied().map(wf_obstacle::encode))
    })
}
