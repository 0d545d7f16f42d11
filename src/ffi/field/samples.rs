//! Reading a field at world positions.

use super::object::wf_field;
use crate::core::{Cell, Point, Point3, Result};
use crate::ffi::arguments::{Choices, array, array_mut, output, value};
use crate::ffi::guard::guard;
use crate::ffi::status::wf_status;
use crate::field::{Advice, Field, Sample};

/// Go in the sample's direction.
pub const WF_ADVICE_MOVE: u32 = 1;
/// The unit is on a cell where its route ends. The direction is zero.
pub const WF_ADVICE_ARRIVED: u32 = 2;
/// Take the link to the sample's cell. The direction is zero.
pub const WF_ADVICE_TAKE_LINK: u32 = 3;
/// No goal can be reached within the field's bounds and ceiling. The direction is zero.
pub const WF_ADVICE_UNREACHABLE: u32 = 4;
/// The body does not fit here, or is off the map. The direction is toward the nearest neighbouring cell that
/// has a route, or zero if none has.
pub const WF_ADVICE_BLOCKED: u32 = 5;

pub(in crate::ffi) const ADVICE: Choices<Advice> = Choices(&[
    (WF_ADVICE_MOVE, Advice::Move),
    (WF_ADVICE_ARRIVED, Advice::Arrived),
    (WF_ADVICE_TAKE_LINK, Advice::TakeLink),
    (WF_ADVICE_UNREACHABLE, Advice::Unreachable),
    (WF_ADVICE_BLOCKED, Advice::Blocked),
]);

/// What a field tells a unit at one position.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_flow_sample {
    /// A WF_ADVICE_*.
    pub advice: u32,
    /// The cost from the unit's cell to the goal; infinity if there is no route.
    pub cost: f32,
    /// A world vector of length 1, or zero. A unit may go half a cell along it before it samples again.
    pub direction: Point,
    /// With WF_ADVICE_TAKE_LINK, the link's far end. Otherwise the cell that the unit stands on.
    pub cell: Cell,
}

impl From<Sample> for wf_flow_sample {
    #[inline]
    fn from(Sample { advice, direction, cost, cell }: Sample) -> Self {
        Self { advice: ADVICE.encode(advice), cost, direction, cell }
    }
}

/// Writes the sample of each position. The two slices are equally long.
pub(super) fn fill(
    field: &mut Field,
    floor: u32,
    positions: &[Point],
    samples: &mut [wf_flow_sample],
) -> Result<()> {
    field.sample_each(floor, positions, |index, sample| samples[index] = sample.into())
}

/// Gives the advice for a unit whose body has its centre at a world position on a floor. The direction is
/// straight at the goal where that is in sight over uniform cost, and never leads into a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_sample(
    field: wf_field,
    floor: u32,
    position: *const Point,
    sample: *mut wf_flow_sample,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (position, sample) = unsafe { (value(position, "position")?, output(sample, "sample")?) };
        sample.write(field.with(|field| Ok(field.sample(floor, position)?))?.into());
        Ok(())
    })
}

/// wf_field_sample for each of `count` positions, and far quicker than a call for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_samples(
    field: wf_field,
    floor: u32,
    positions: *const Point,
    count: usize,
    samples: *mut wf_flow_sample,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (positions, samples) =
            unsafe { (array(positions, count, "positions")?, array_mut(samples, count, "samples")?) };
        field.with(|field| Ok(fill(field, floor, positions, samples)?))
    })
}

/// wf_field_samples for 3D points of a level. A unit stands on the ground that is up to a step above its point, or up to the
/// agent's height below it. Where there is none, it is blocked. Directions are on the ground plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_samples_3d(
    field: wf_field,
    points: *const Point3,
    count: usize,
    samples: *mut wf_flow_sample,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (points, samples) =
            unsafe { (array(points, count, "points")?, array_mut(samples, count, "samples")?) };
        field.with(|field| Ok(field.sample_each_3d(points, |index, sample| samples[index] = sample.into())?))
    })
}
