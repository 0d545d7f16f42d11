//! Kinds of mover.

use crate::ffi::arguments::{Choices, Growable, Report, descriptor, flags, size_through};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::map::{DIAGONALS, wf_map};
use crate::ffi::status::wf_status;
use crate::grid::{DiagonalCost, MAX_PROFILES, Profile};

/// How many profiles a map can hold. They are numbered from 0, the default.
pub const WF_MAX_PROFILES: u32 = 64;
const _: () = assert!(WF_MAX_PROFILES == MAX_PROFILES);

/// Profile flag: `max_step_up` is set.
pub const WF_PROFILE_LIMIT_STEP_UP: u32 = 1;
/// Profile flag: `max_step_down` is set.
pub const WF_PROFILE_LIMIT_STEP_DOWN: u32 = 2;
/// Profile flag: a terrain whose cost is left at zero is blocked, so a boat need only list water.
pub const WF_PROFILE_BLOCK_UNLISTED: u32 = 4;

/// A diagonal step costs its true length, the square root of two.
pub const WF_DIAGONAL_COST_ROOT_TWO: u32 = 0;
/// A diagonal step costs the same as a straight one.
pub const WF_DIAGONAL_COST_ONE: u32 = 1;
/// A diagonal step costs one and a half straight ones.
pub const WF_DIAGONAL_COST_ONE_AND_A_HALF: u32 = 2;

const DIAGONAL_COSTS: Choices<DiagonalCost> = Choices(&[
    (WF_DIAGONAL_COST_ROOT_TWO, DiagonalCost::RootTwo),
    (WF_DIAGONAL_COST_ONE, DiagonalCost::One),
    (WF_DIAGONAL_COST_ONE_AND_A_HALF, DiagonalCost::OneAndAHalf),
]);

/// A kind of mover (an agent type). By default terrain 0 is a wall and any other terrain is its own cost.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_profile_desc {
    pub struct_size: u32,
    /// WF_PROFILE_* flags.
    pub flags: u32,
    /// A WF_DIAGONALS_*. Hex maps ignore it.
    pub diagonals: u32,
    /// Up to 16; zero means 1. On squares, the side of the body, which stands on its cell of lowest x and y.
    /// On hexes, each above 1 adds a ring round the cell. A body pays for the costliest cell under it.
    pub body_size: u32,
    /// With WF_PROFILE_LIMIT_STEP_UP, the most height that one step may gain.
    pub max_step_up: u32,
    /// With WF_PROFILE_LIMIT_STEP_DOWN, the most height that one step may lose.
    pub max_step_down: u32,
    /// Added to a step for each unit of height gained: zero, or from 0.0002 to 1024.
    pub ascent_cost: f32,
    /// Added to a step for each unit of height lost.
    pub descent_cost: f32,
    /// The cost of entering each terrain: from 1/16 to 1024. INFINITY blocks the
    /// terrain, and zero leaves it at its default.
    pub costs: [f32; 256],
    /// A WF_DIAGONAL_COST_*. Hex maps ignore it.
    pub diagonal_cost: u32,
}

// SAFETY: `repr(C)`, and all its fields are 4-byte numbers.
unsafe impl Growable for wf_profile_desc {
    const FIRST_SIZE: usize = size_through!(costs);
}

impl wf_profile_desc {
    fn decode(&self) -> Outcome<Profile> {
        let known = [WF_PROFILE_LIMIT_STEP_UP, WF_PROFILE_LIMIT_STEP_DOWN, WF_PROFILE_BLOCK_UNLISTED];
        let [limit_up, limit_down, block_unlisted] = flags(self.flags, known, "the profile")?;
        let mut costs = Profile::default().costs;
        for (cost, given) in costs.iter_mut().zip(self.costs) {
            if given != 0.0 || block_unlisted {
                *cost = given;
            }
        }
        // No two heights differ by more than a `u16` holds.
        let limit = |step: u32| u16::try_from(step).unwrap_or(u16::MAX);
        Ok(Profile {
            costs,
            diagonals: DIAGONALS.decode(self.diagonals, "diagonals")?,
            diagonal_cost: DIAGONAL_COSTS.decode(self.diagonal_cost, "diagonal_cost")?,
            body_size: self.body_size.max(1),
            max_step_up: limit_up.then_some(limit(self.max_step_up)),
            max_step_down: limit_down.then_some(limit(self.max_step_down)),
            ascent_cost: self.ascent_cost,
            descent_cost: self.descent_cost,
        })
    }

    fn encode(profile: &Profile) -> Self {
        Self {
            struct_size: 0,
            flags: profile.max_step_up.map_or(0, |_| WF_PROFILE_LIMIT_STEP_UP)
                | profile.max_step_down.map_or(0, |_| WF_PROFILE_LIMIT_STEP_DOWN),
            diagonals: DIAGONALS.encode(profile.diagonals),
            diagonal_cost: DIAGONAL_COSTS.encode(profile.diagonal_cost),
            body_size: profile.body_size,
            max_step_up: profile.max_step_up.map_or(0, u32::from),
            max_step_down: profile.max_step_down.map_or(0, u32::from),
            ascent_cost: profile.ascent_cost,
            descent_cost: profile.descent_cost,
            costs: profile.costs.map(|cost| if cost == 0.0 { f32::INFINITY } else { cost }),
        }
    }
}

/// Sets or replaces a profile, numbered below WF_MAX_PROFILES. It costs nothing until it is first used.
/// Replacing one discards its indexes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_set_profile(
    map: wf_map,
    profile: u32,
    desc: *const wf_profile_desc,
) -> wf_status {
    // SAFETY: the header's rule on pointers.
    guard(|| Ok(map.get()?.set_profile(profile, &unsafe { descriptor(desc, "desc")? }.decode()?)?))
}

/// Reads a profile as it is applied: every cost is given, rounded, and INFINITY where blocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_map_get_profile(
    map: wf_map,
    profile: u32,
    desc: *mut wf_profile_desc,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let desc = unsafe { Report::new(desc, "desc")? };
        desc.write(wf_profile_desc::encode(&map.get()?.profile(profile)?));
        Ok(())
    })
}
