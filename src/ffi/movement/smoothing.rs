//! Smoothing and curving paths, and finding them between world positions.

use super::path::wf_path;
use crate::core::{Point, ensure};
use crate::ffi::arguments::{Choices, Growable, Report, descriptor, flags, output};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::influence::wf_influence;
use crate::ffi::map::{MODES, wf_map};
use crate::ffi::query::{wf_path_info, wf_query};
use crate::ffi::status::wf_status;
use crate::influence::InfluenceCost;
use crate::map::Mode;
use crate::movement::SmoothRequest;
use crate::path::{Curve, PathPoint, Sampling, Spline};

/// Smooth request flag: lead as near as possible to a goal that is sealed off, in a wall or off its floor.
pub const WF_SMOOTH_PARTIAL: u32 = 1;

/// A request for a path between two world positions.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_smooth_request {
    pub struct_size: u32,
    /// WF_SMOOTH_* flags.
    pub flags: u32,
    /// Where the body's centre is.
    pub start: Point,
    /// Where it should be.
    pub goal: Point,
    /// The floor of `start`.
    pub start_floor: u32,
    /// The floor of `goal`.
    pub goal_floor: u32,
    /// A WF_MODE_*.
    pub mode: u32,
    /// The number of the mover's profile.
    pub profile: u32,
    /// The room to keep from walls, in world units, as for wf_path_smooth.
    pub radius: f32,
    /// It must be zero.
    pub reserved: u32,
    /// A layer of extra costs, as in a wf_path_request, for both the search and the smoothing; or the null handle.
    /// The path keeps it, as by wf_path_set_influence.
    pub influence: wf_influence,
    /// With `influence`, what its values are multiplied by. At zero the layer adds nothing, so set both.
    pub influence_scale: f64,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs before the 8-byte ones.
unsafe impl Growable for wf_smooth_request {}

impl wf_smooth_request {
    /// `cost` keeps the influence alive for the request.
    fn decode(self, cost: &mut Option<InfluenceCost>) -> Outcome<SmoothRequest<'_>> {
        ensure!(self.reserved == 0, "the request's `reserved` is {}; it must be zero", self.reserved);
        *cost = self.influence.cost(self.influence_scale)?;
        let [partial] = flags(self.flags, [WF_SMOOTH_PARTIAL], "the request")?;
        Ok(SmoothRequest {
            start: PathPoint::new(self.start_floor, self.start),
            goal: PathPoint::new(self.goal_floor, self.goal),
            mode: MODES.decode(self.mode, "mode")?,
            profile: self.profile,
            radius: self.radius,
            partial,
            influence: cost.as_ref(),
        })
    }
}

/// A Catmull-Rom spline that makes no loop or cusp within a segment.
pub const WF_SPLINE_CENTRIPETAL: u32 = 0;
/// The classic Catmull-Rom spline, which overshoots where a short segment follows a long one.
pub const WF_SPLINE_UNIFORM: u32 = 1;

const SPLINES: Choices<Spline> =
    Choices(&[(WF_SPLINE_CENTRIPETAL, Spline::Centripetal), (WF_SPLINE_UNIFORM, Spline::Uniform)]);

/// The curve to put through a path's points. Set at most one way of sampling; with neither, each segment
/// becomes 8 lines.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_curve_desc {
    pub struct_size: u32,
    /// A WF_SPLINE_*.
    pub spline: u32,
    /// Each segment becomes this many lines.
    pub samples_per_segment: u32,
    /// Samples lie at equal distances along the curve, in world units: the greatest that are no more than this.
    pub spacing: f32,
}

// SAFETY: `repr(C)`, and all of 4-byte numbers.
unsafe impl Growable for wf_curve_desc {}

impl wf_curve_desc {
    fn decode(self) -> Outcome<Curve> {
        let Self { samples_per_segment: count, spacing, .. } = self;
        ensure!(
            count == 0 || spacing == 0.0,
            "the curve has both {count} samples_per_segment and a spacing of {spacing}"
        );
        let sampling = match count {
            0 if spacing == 0.0 => Curve::default().sampling,
            0 => Sampling::Spacing(spacing),
            _ => Sampling::PerSegment(count),
        };
        Ok(Curve { spline: SPLINES.decode(self.spline, "spline")?, sampling })
    }
}

/// Searches between two world positions and makes `path` the smoothed result, or empty if there is none.
/// `info` describes the path of cells, which the query keeps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_find_smooth_path(
    query: wf_query,
    map: wf_map,
    request: *const wf_smooth_request,
    path: wf_path,
    info: *mut wf_path_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (request, info) = unsafe { (descriptor(request, "request")?, Report::new(info, "info")?) };
        let mut cost = None;
        let (request, map) = (request.decode(&mut cost)?, map.get()?);
        info.write(
            query.with(|query| path.with(|path| Ok(query.find_smooth_path(&map, &request, path)?)))?.into(),
        );
        Ok(())
    })
}

/// Makes the path the coarse route between two world positions: the portals and links that a fast search
/// passes, joined by WF_VIA_UNREFINED stretches for wf_follower_refine to work out. If there is none, `found`
/// is 0 and the path is empty. The request's mode must be WF_MODE_FAST, and it can have no flags or influence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_path_find_coarse(
    path: wf_path,
    map: wf_map,
    request: *const wf_smooth_request,
    found: *mut u32,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (request, found) = unsafe { (descriptor(request, "request")?, output(found, "found")?) };
        let mut cost = None;
        let SmoothRequest { start, goal, mode, profile, radius, partial, influence } =
            request.decode(&mut cost)?;
        ensure!(influence.is_none(), "a coarse route takes no influence; give one to its follower");
        ensure!(mode == Mode::Fast && !partial, "a coarse route can be neither optimal nor partial");
        found.write(
            path.with(|path| Ok(path.find_coarse(&*map.get()?, profile, radius, start, goal)?))?.into(),
        );
        Ok(())
    })
}

/// Pulls the path taut for a profile. Its ends, and both ends of each link, stay exactly where they are, and
/// it never becomes costlier, with its influence counted. Each new line keeps `radius`, in world units, from walls, or
/// as much as its own ends do. The radius may be up to half the width of the profile's body. A line that cannot be
/// bettered stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn wf_path_smooth(path: wf_path, map: wf_map, profile: u32, radius: f32) -> wf_status {
    guard(|| path.pricing(|path| Ok(path.smooth(&*map.get()?, profile, radius)?)))
}

/// Replaces the path by samples of a spline through its points, tightened wherever it would come within
/// `radius`, in world units, of a wall or stray onto costlier ground, with its influence counted. A segment that has
/// no room to curve stays one straight line. The ends, and both ends of each link, stay where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_path_curve(
    path: wf_path,
    map: wf_map,
    profile: u32,
    radius: f32,
    curve: *const wf_curve_desc,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let curve = unsafe { descriptor(curve, "curve")? }.decode()?;
        path.pricing(|path| Ok(path.curve(&*map.get()?, profile, radius, &curve)?))
    })
}

/// wf_path_curve with no map, and so with no regard for walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_path_curve_freely(path: wf_path, curve: *const wf_curve_desc) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let curve = unsafe { descriptor(curve, "curve")? }.decode()?;
        path.with(|path| Ok(path.curve_freely(&curve)?))
    })
}
