//! A whole plan: the steps that a group would take, played on a copy of its state.

use super::ground::Ground;
use super::{CellGroup, State};
use crate::core::{Cell, Result};
use crate::map::Map;
use crate::memory::TryGrow;

/// Where a plan stops, if units are still under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlanLimits {
    /// The most steps.
    pub steps: u32,
    /// No step begins once this much work is done. A step counts 1 for each unit, 1 for each move that is chosen in it or in
    /// a search, and 256 for each unit that sets out. The count is the same on every machine.
    pub work: u64,
}

impl Default for PlanLimits {
    fn default() -> Self {
        Self { steps: u32::MAX, work: 1 << 22 }
    }
}

impl PlanLimits {
    /// These limits, with the default in place of a zero.
    pub fn or_default(steps: u32, work: u32) -> Self {
        let default = Self::default();
        Self {
            steps: if steps == 0 { default.steps } else { steps },
            work: if work == 0 { default.work } else { work.into() },
        }
    }
}

/// Why a plan ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanOutcome {
    /// Every unit that has a goal is on it.
    #[default]
    Complete,
    /// No unit is under way, but some are blocked or have no way to their goals.
    Stuck,
    /// It reached a limit first.
    Partial,
}

/// Where each unit will be after each step, if nothing is changed meanwhile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupPlan {
    /// Why it ends.
    pub outcome: PlanOutcome,
    /// The number of steps.
    pub steps: u32,
    /// The number of units.
    pub units: u32,
    /// How many of them end on their goals.
    pub arrived: u32,
    /// The work that was counted.
    pub work: u64,
    /// The cell of each unit now, and then after each step.
    pub cells: Vec<Cell>,
}

impl GroupPlan {
    /// The cell of each unit after so many steps. After the last step they stay.
    pub fn cells_after(&self, steps: u32) -> &[Cell] {
        &self.cells[steps.min(self.steps) as usize * self.units as usize..][..self.units as usize]
    }
}

impl CellGroup {
    /// The very steps that [`Self::step`] would take from here, until no unit is under way or a limit is reached. The
    /// group stays as it is.
    pub fn plan(&mut self, map: &Map, limits: PlanLimits) -> Result<GroupPlan> {
        let (ground, mut state) = (Ground::new(map, self)?, State::default());
        state.copy_from(&self.state)?;
        let mut plan = GroupPlan { units: state.members.len() as u32, ..GroupPlan::default() };
        let mut play = || loop {
            plan.cells.make_room(state.members.len())?;
            plan.cells.extend(state.members.iter().map(|member| state.header.cell(member.pose.at)));
            plan.arrived = state.members.iter().filter(|member| member.has_arrived()).count() as u32;
            let is_complete =
                state.members.iter().all(|member| member.goal.is_none() || member.has_arrived());
            plan.outcome = match state.under_way() {
                0 if is_complete => return Ok(()),
                // Only a step shows whether a unit that was stuck still is.
                0 if plan.steps > 0 => PlanOutcome::Stuck,
                _ if plan.steps >= limits.steps || plan.work >= limits.work => PlanOutcome::Partial,
                _ => {
                    (plan.work, plan.steps) =
                        (plan.work + state.step(&ground, &mut self.scratch)?, plan.steps + 1);
                    continue;
                }
            };
            return Ok(());
        };
        let played = play();
        self.scratch.board.invalidate();
        played.map(|()| plan)
    }
}
