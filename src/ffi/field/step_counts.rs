//! The plain distance map.

use crate::core::Cell;
use crate::ffi::arguments::{array, array_mut, room};
use crate::ffi::guard::guard;
use crate::ffi::map::wf_map;
use crate::ffi::status::wf_status;
use crate::field::NO_STEPS;

/// The step count of a cell from which no goal can be reached.
pub const WF_NO_STEPS: u32 = 4294967295;

const _: () = assert!(WF_NO_STEPS == NO_STEPS);

/// Writes for each cell of the map the fewest steps from it to any of `goals`, or WF_NO_STEPS. A step goes to
/// one of the four neighbours of a square or the six of a hex, or takes a link. The profile says where it can
/// go; its costs and diagonal rule play no part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_step_counts(
    map: wf_map,
    profile: u32,
    goals: *const Cell,
    goal_count: usize,
    counts: *mut u32,
    capacity: usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (goals, counts) =
            unsafe { (array(goals, goal_count, "goals")?, array_mut(counts, capacity, "counts")?) };
        let map = map.get()?;
        let needed = map.content()?.frame.all().len();
        Ok(map.step_counts(profile, goals, room(counts, needed, "counts")?)?)
    })
}
