//! Goals.

use crate::core::Rect;
use crate::ffi::arguments::array;
use crate::ffi::guard::Outcome;
use crate::search::Goal;
use std::mem::offset_of;

/// The cells within some range of a target that carry some tags. With a target alone it is any cell of that
/// rectangle; with both ranges 1, anywhere beside it; with tags alone, any cell of the map that has them.
///
/// Range is measured from the body's nearest cell to the target's, whatever lies between: on squares in a
/// straight line from centre to centre, on hexes in steps. It does not reach onto another floor.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_goal {
    /// A rectangle inside the map; it may be blocked. With `tags`, one of size 0x0 is the whole map.
    pub target: Rect,
    /// The least range, in cells. At 1 the body stays off the target.
    pub min_range: f32,
    /// The greatest range. At 0 the body must stand on a cell of the target, or cover one if it is wide and
    /// can stand on none.
    pub max_range: f32,
    /// The area tags that every cell under the body must have, all of them.
    pub tags: u32,
    /// None is defined; it must be zero.
    pub flags: u32,
}

const _: () = assert!(
    size_of::<wf_goal>() == size_of::<Goal>()
        && offset_of!(wf_goal, min_range) == offset_of!(Goal, min_range)
        && offset_of!(wf_goal, max_range) == offset_of!(Goal, max_range)
        && offset_of!(wf_goal, tags) == offset_of!(Goal, tags)
        && offset_of!(wf_goal, flags) == offset_of!(Goal, flags)
);

impl From<wf_goal> for Goal {
    fn from(wf_goal { target, min_range, max_range, tags, flags }: wf_goal) -> Self {
        Self { target, min_range, max_range, tags, flags }
    }
}

/// A caller's goals, where they lie.
///
/// # Safety
/// As for [`array`].
#[inline]
pub(in crate::ffi) unsafe fn goal_list<'a>(goals: *const wf_goal, count: usize) -> Outcome<&'a [Goal]> {
    // SAFETY: the two types have the same layout, and the caller vouches for the rest.
    unsafe { array(goals.cast(), count, "goals") }
}
