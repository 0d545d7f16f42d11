//! The fields that requests share: the filter, the rules of a move, the goals and the ceiling.

use super::{goal_list, wf_goal, wf_goal_set};
use crate::core::{Cell, Rect, ensure};
use crate::ffi::arguments::array;
use crate::ffi::guard::Outcome;
use crate::ffi::influence::wf_influence;
use crate::filter::Filter;
use crate::grid::MoveRules;
use crate::influence::InfluenceCost;
use crate::search::{Goal, GoalSet};

/// The versions of shared objects that a request refers to, for as long as it does.
#[derive(Default)]
pub(in crate::ffi) struct Held {
    cost: Option<InfluenceCost>,
    goal_set: Option<GoalSet>,
}

impl Held {
    /// Takes a goal set as it is now, and gives it with the room for an influence.
    #[inline]
    pub fn with(&mut self, goal_set: wf_goal_set) -> Outcome<(Option<&GoalSet>, &mut Option<InfluenceCost>)> {
        self.goal_set = goal_set.snapshot()?;
        Ok((self.goal_set.as_ref(), &mut self.cost))
    }
}

/// A request's filter, checked. `cost` keeps the influence alive for it.
///
/// # Safety
/// Each list is null or holds its count of items, which nothing writes during `'a`.
#[inline]
pub(in crate::ffi) unsafe fn filter_of<'a>(
    profile: u32,
    (avoid, avoid_count): (*const Cell, usize),
    (trial_walls, trial_wall_count): (*const Rect, usize),
    (influence, scale): (wf_influence, f64),
    cost: &'a mut Option<InfluenceCost>,
) -> Outcome<Filter<'a>> {
    // SAFETY: passed on from the caller.
    let (avoid, trial_walls) = unsafe {
        (array(avoid, avoid_count, "avoid")?, array(trial_walls, trial_wall_count, "trial_walls")?)
    };
    *cost = influence.cost(scale)?;
    Ok(Filter { profile, influence: cost.as_ref(), avoid, trial_walls })
}

/// A request's rules.
///
/// # Safety
/// As for [`filter_of`].
#[inline]
pub(in crate::ffi) unsafe fn rules_of<'a>(
    (zones, zone_count): (*const Cell, usize),
    (pass_only, pass_only_count): (*const Cell, usize),
    block_corners: bool,
) -> Outcome<MoveRules<'a>> {
    // SAFETY: passed on from the caller.
    let (zones, pass_only) =
        unsafe { (array(zones, zone_count, "zones")?, array(pass_only, pass_only_count, "pass_only")?) };
    Ok(MoveRules { zones, pass_only, block_corners })
}

/// A request's list of goals, unless it is null.
///
/// # Safety
/// As for [`array`].
#[inline]
pub(in crate::ffi) unsafe fn optional_goals<'a>(
    goals: *const wf_goal,
    count: usize,
) -> Outcome<Option<&'a [Goal]>> {
    // SAFETY: passed on from the caller.
    Ok(Some(unsafe { goal_list(goals, count)? }).filter(|_| !goals.is_null()))
}

/// A request's ceiling, which counts only if the flag called `flag` `is_set`.
#[inline]
pub(in crate::ffi) fn ceiling_of(ceiling: f64, is_set: bool, flag: &str) -> Outcome<f64> {
    ensure!(is_set || ceiling == 0.0, "the ceiling is {ceiling}, but {flag} is not set");
    Ok(if is_set { ceiling } else { f64::INFINITY })
}
