//! Fast mode's policy: what the tree answers, and what goes to an exact search.
//!
//! The tree decides reachability, so an unreachable goal expands no cell. An exact search takes the paths
//! that may be short, where it is the quicker and a detour through a portal would show most. It checks
//! somewhat longer ones for a detour, and takes those where the tree's is over the ceiling or crosses an
//! avoided cell.

use super::job::Job;
use super::solver::{Solver, Verdict};
use crate::core::{Cost, Pos, Result, STRAIGHT, Weight};
use crate::grid::{Run, Surface};
use crate::hierarchy::Tree;
use crate::memory::TryGrow;
use crate::runtime::Meter;
use crate::search::GoalHeuristic;
use crate::search::jump::{JumpSearch, POINT_WORK};

/// A path is optimal whenever the optimum costs no more than this.
const ALWAYS_OPTIMAL: Cost = Cost(32 * Cost::ONE.0);
/// An exact search is tried first on paths of up to so many straight steps. On uniform-cost ground, where it is
/// quickest, that takes in every path of 100 cells.
const SHORT_UNIFORM_STEPS: u64 = 144;
const SHORT_STEPS: u64 = 64;
/// The work after which that try is given up. It decides answers, so a search must count the same work on
/// every kernel, and whether or not it is warm.
const SHORT_WORK: u64 = 800;
/// The tree's path is checked for a detour up to so many straight steps, and with so much work.
const MIDDLING_STEPS: u64 = 256;
const DETOUR_WORK: u64 = 128;

/// What a short path can cost on ground of some weight.
#[inline]
fn short_cost(surface: &Surface, weight: Weight) -> Cost {
    let steps = if surface.summary.is_uniform() { SHORT_UNIFORM_STEPS } else { SHORT_STEPS };
    Cost::of(steps * STRAIGHT, weight).max(ALWAYS_OPTIMAL)
}

impl Solver {
    #[inline]
    pub(super) async fn fast(
        &mut self,
        job: &Job<'_>,
        tree: &Tree,
        start: Pos,
        ceiling: Cost,
    ) -> Result<Verdict> {
        let surface = job.surface;
        self.tree_work += 1;
        let allows = |from, Run { direction, steps }| tree.allows(from, direction, steps);
        if let Some(verdict) = self.in_sight(surface, start, ceiling, allows)? {
            return Ok(verdict);
        }
        list_rim(surface, &self.goals, &mut self.cells, job.meter).await?;
        let least = GoalHeuristic::least_cost(surface, start, &self.cells);
        let may_be_short = least <= short_cost(surface, surface.summary.least);
        // A plan can wait if the goal is known to be in reach. This changes no answer.
        let plan_later =
            may_be_short && job.unpack && self.cells.first().is_some_and(|&goal| tree.joins(start, goal));
        if !plan_later {
            let Some(bound) = self.plan(job, tree, start).await? else { return Ok(Verdict::Unreachable) };
            if let (&[end], false) = (&self.goals[..], job.unpack)
                && bound <= ceiling
                && self.avoided.is_empty()
            {
                return Ok(Verdict::Path { cost: bound, end });
            }
        }
        if may_be_short && let Some(verdict) = self.short(job, start, least, ceiling).await? {
            return Ok(verdict);
        }
        if plan_later {
            self.plan(job, tree, start).await?;
        }
        self.tree.unpack(surface, tree, &mut self.route)?;
        job.meter.spend(self.route.cell_count() as u64 / 4).await;
        let cost = self.route.cost(surface);
        if cost > ceiling || self.avoided.lie_on(&self.route) {
            return self.exact(job, start, ceiling).await;
        }
        self.check_for_detour(job, start, least, cost).await
    }

    /// The route that costs `cost`, unless a little work finds one that beats it by over a twentieth. The tree
    /// errs by some cells when it picks a side of an obstacle, which shows only in a path of middling length.
    #[inline]
    async fn check_for_detour(
        &mut self,
        job: &Job<'_>,
        start: Pos,
        least: Cost,
        cost: Cost,
    ) -> Result<Verdict> {
        let (surface, gain) = (job.surface, Cost(cost.0 / 21));
        let is_worth_it = cost <= Cost::of(MIDDLING_STEPS * STRAIGHT, surface.summary.least)
            && least + gain <= cost
            && self.goals.len() == 1
            && JumpSearch::applies(surface)
            && !surface.summary.is_cluttered()
            // It will take several times the work of any try that failed under a lower ceiling.
            && self.expanded * POINT_WORK < DETOUR_WORK / 4;
        if is_worth_it {
            self.set_aside.restart(start);
            self.set_aside.append(&self.route)?;
            let ceiling = Cost(cost.0 - gain.0);
            if let Some(path @ Verdict::Path { .. }) =
                self.try_exact(job, start, ceiling, DETOUR_WORK).await?
            {
                return Ok(path);
            }
            self.route.restart(start);
            self.route.append(&self.set_aside)?;
        }
        Ok(self.path(cost))
    }

    /// The verdict of the exact search, if it takes less than `work`.
    #[inline]
    async fn try_exact(
        &mut self,
        job: &Job<'_>,
        start: Pos,
        ceiling: Cost,
        work: u64,
    ) -> Result<Option<Verdict>> {
        let meter = &Meter::default();
        let limited = &Job { meter, ..*job };
        job.meter.at_most(work, meter, self.exact(limited, start, ceiling)).await.transpose()
    }

    #[inline]
    async fn plan(&mut self, job: &Job<'_>, tree: &Tree, start: Pos) -> Result<Option<Cost>> {
        let bound = self.tree.plan_in_slices(job.surface, tree, start, &self.cells, job.meter).await?;
        self.tree_work += self.tree.work();
        Ok(bound)
    }

    /// The exact answer, if a little work finds it within [`short_cost`] or any work within [`ALWAYS_OPTIMAL`].
    async fn short(
        &mut self,
        job: &Job<'_>,
        start: Pos,
        least: Cost,
        ceiling: Cost,
    ) -> Result<Option<Verdict>> {
        let settled =
            |verdict, limit| (verdict != Verdict::OverCeiling || ceiling <= limit).then_some(verdict);
        let limit = short_cost(job.surface, job.surface.summary.greatest);
        if let Some(verdict) = self.try_exact(job, start, ceiling.min(limit), SHORT_WORK).await? {
            return Ok(settled(verdict, limit));
        }
        if least > ALWAYS_OPTIMAL {
            return Ok(None);
        }
        Ok(settled(self.exact(job, start, ceiling.min(ALWAYS_OPTIMAL)).await?, ALWAYS_OPTIMAL))
    }
}

/// Lists those of the sorted goals that may be entered from outside the set, as a path must first do.
async fn list_rim(surface: &Surface, goals: &[Pos], rim: &mut Vec<Pos>, meter: &Meter) -> Result<()> {
    rim.clear();
    // Where the three cells above, beside and below a goal would start in the list; these only move on.
    let mut rows = [0; 3];
    for &goal in goals {
        let ringed = (-1..).zip(&mut rows).all(|(dy, at)| {
            let first = Pos::new(goal.x - 1, goal.y + dy);
            *at += goals[*at..].iter().take_while(|&&pos| pos < first).count();
            goals.get(*at + 2) == Some(&Pos::new(goal.x + 1, first.y))
        });
        if !ringed || !surface.hops.entering(goal).is_empty() {
            rim.try_push(goal)?;
        }
        meter.spend(1).await;
    }
    Ok(())
}
