//! The planner: which search answers a request, and every threshold of that choice.
//!
//! The searches break ties differently, so the choice reads the request and the surface's summary, and never the
//! kernel or what happens to be built.
//!
//! In fast mode the sector tree decides reachability, so an unreachable goal expands no cell. An exact search takes
//! the paths that may be short, where it is quicker and a detour through a portal would show most. It checks somewhat
//! longer ones for a detour, and takes those where the tree's is over the ceiling or crosses an avoided cell.

use super::context::{Detail, SearchContext};
use super::pockets::POCKET_CELLS;
use super::request::PathRequest;
use super::searches::{Searches, Verdict};
use crate::core::{Cost, Pos, Result, STRAIGHT, Weight};
use crate::grid::{CostView, Run, Surface};
use crate::hierarchy::{Regions, Tree};
use crate::map::{Mode, Needs};
use crate::runtime::Meter;
use crate::search::GoalHeuristic;
use crate::search::classic::Algorithm;
use crate::search::jump::{JumpSearch, POINT_WORK};

/// A fast path is optimal whenever the optimum costs no more than this.
const ALWAYS_OPTIMAL: Cost = Cost(32 * Cost::ONE.0);
/// Fast mode tries an exact search first on paths of up to so many straight steps. On uniform-cost ground, where it
/// is quickest, that takes in every path of 100 cells.
const EXACT_TRY_STEPS: StepLimit = StepLimit { uniform: 144, varied: 64 };
/// The work after which that try is given up. It decides answers, so a search must count the same work on every
/// kernel, and whether or not it is warm.
const EXACT_TRY_WORK: u64 = 800;
/// The tree's path is checked for a detour up to so many straight steps, and with so much work.
const DETOUR_STEPS: u64 = 256;
const DETOUR_WORK: u64 = 128;
/// Up to so many straight steps, tiles are not worth opening.
const NO_TILES_STEPS: StepLimit = StepLimit { uniform: 40, varied: 12 };
/// The cells that A* may expand for a path that looked that short, before tiles take over.
const NO_TILES_CELLS: usize = 512;

/// A number of straight steps, for ground of uniform and of varied cost.
struct StepLimit {
    uniform: u64,
    varied: u64,
}

impl StepLimit {
    #[inline]
    fn cost(&self, surface: &Surface, weight: Weight) -> Cost {
        Cost::of(STRAIGHT * if surface.summary.is_uniform() { self.uniform } else { self.varied }, weight)
    }
}

impl PathRequest<'_> {
    /// The indexes that the planner will read. What the tree's tables cannot know goes to an exact search.
    #[inline]
    pub(crate) fn needs(&self) -> Needs {
        let tree = self.mode == Mode::Fast
            && self.search.algorithm == Algorithm::Default
            && self.influence.is_none()
            && self.trial_walls.is_empty();
        Needs { tree, regions: !tree || self.partial, ..Needs::default() }
    }
}

impl Searches {
    /// Looks for a path from an open cell to the goals, from which it may drop some that cannot be reached.
    #[inline]
    pub async fn plan(&mut self, context: &SearchContext<'_>, start: Pos, ceiling: Cost) -> Result<Verdict> {
        if self.goals.is_empty() {
            return Ok(Verdict::Unreachable);
        }
        if self.goals.binary_search(&start).is_ok() {
            self.route.restart(start);
            return Ok(self.found(Cost::ZERO));
        }
        match context.tree {
            Some(tree) => self.fast(context, tree, start, ceiling).await,
            None => self.optimal(context, context.regions.expect("they were needed"), start, ceiling).await,
        }
    }

    async fn optimal(
        &mut self,
        context: &SearchContext<'_>,
        regions: &Regions,
        start: Pos,
        ceiling: Cost,
    ) -> Result<Verdict> {
        self.drop_unreachable_goals(context, regions, start).await?;
        if self.goals.is_empty() {
            return Ok(Verdict::Unreachable);
        }
        let moves = &context.costs.surface.moves;
        let allows = |from: Pos, Run { direction, steps }| {
            (0..steps).all(|step| moves[from.steps(direction, step)].has(direction))
        };
        if context.search.algorithm != Algorithm::Default {
            let verdict = self.by_classic(context, start, ceiling).await?;
            // Avoided cells shut the goals off. A partial path needs to know what else they shut off.
            if verdict != Verdict::Unreachable || !context.partial {
                return Ok(verdict);
            }
        } else if let Some(goal) = self.jump_goal(&context.costs)
            && let Some(verdict) = self.by_line(&context.costs, start, goal, ceiling, allows)?
        {
            return Ok(verdict);
        }
        self.exact(context, start, ceiling).await
    }

    #[inline]
    async fn fast(
        &mut self,
        context: &SearchContext<'_>,
        tree: &Tree,
        start: Pos,
        ceiling: Cost,
    ) -> Result<Verdict> {
        let (costs, surface, detail) = (&context.costs, context.costs.surface, context.detail);
        self.tree_work += 1;
        let allows = |from, Run { direction, steps }| tree.allows(from, direction, steps);
        if let Some(goal) = self.jump_goal(costs).filter(|_| detail != Detail::Waypoints)
            && let Some(verdict) = self.by_line(costs, start, goal, ceiling, allows)?
        {
            return Ok(verdict);
        }
        self.list_goal_boundary(context).await?;
        let least = GoalHeuristic::least_cost(surface, start, &self.cells);
        let may_be_short = least <= EXACT_TRY_STEPS.cost(surface, surface.summary.least).max(ALWAYS_OPTIMAL);
        // The tree can wait if the goal is known to be in reach. This changes no answer.
        let tree_waits = may_be_short
            && detail == Detail::Cells
            && self.cells.first().is_some_and(|&goal| tree.joins(start, goal));
        if !tree_waits {
            let Some(cost) = self.search_tree(context, tree, start).await? else {
                return Ok(Verdict::Unreachable);
            };
            match (detail, &self.goals[..]) {
                _ if cost > ceiling || costs.has_avoided() => (),
                (Detail::Bound, &[end]) => return Ok(Verdict::Path { cost, end }),
                (Detail::Waypoints, _) => return self.list_portals(surface, tree, cost),
                _ => (),
            }
        }
        if may_be_short && let Some(verdict) = self.short(context, start, least, ceiling).await? {
            return Ok(verdict);
        }
        if tree_waits {
            self.search_tree(context, tree, start).await?;
        }
        let cost = self.unpack_tree_route(context, tree).await?;
        if cost > ceiling || self.route_is_avoided(costs) {
            return self.exact(context, start, ceiling).await;
        }
        self.check_for_detour(context, start, least, cost).await
    }

    /// The exact answer, if a little work finds it within [`EXACT_TRY_STEPS`] or any work within [`ALWAYS_OPTIMAL`].
    async fn short(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        least: Cost,
        ceiling: Cost,
    ) -> Result<Option<Verdict>> {
        let settled =
            |verdict, limit| (verdict != Verdict::OverCeiling || ceiling <= limit).then_some(verdict);
        let surface = context.costs.surface;
        let limit = EXACT_TRY_STEPS.cost(surface, surface.summary.greatest).max(ALWAYS_OPTIMAL);
        if let Some(verdict) = self.try_exact(context, start, ceiling.min(limit), EXACT_TRY_WORK).await? {
            return Ok(settled(verdict, limit));
        }
        if least > ALWAYS_OPTIMAL {
            return Ok(None);
        }
        Ok(settled(self.exact(context, start, ceiling.min(ALWAYS_OPTIMAL)).await?, ALWAYS_OPTIMAL))
    }

    /// The route that costs `cost`, unless a little work finds one that beats it by over a twentieth. The tree
    /// errs by some cells when it picks a side of an obstacle, which shows only in a path of middling length.
    #[inline]
    async fn check_for_detour(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        least: Cost,
        cost: Cost,
    ) -> Result<Verdict> {
        let (summary, gain) = (context.costs.surface.summary, Cost(cost.0 / 21));
        let is_worth_it = cost <= Cost::of(DETOUR_STEPS * STRAIGHT, summary.least)
            && least + gain <= cost
            && self.jump_goal(&context.costs).is_some()
            && !summary.is_cluttered()
            // It will take several times the work of any try that failed under a lower ceiling.
            && self.expanded * POINT_WORK < DETOUR_WORK / 4;
        if is_worth_it {
            self.saved_route.copy(&self.route)?;
            let ceiling = Cost(cost.0 - gain.0);
            if let Some(path @ Verdict::Path { .. }) =
                self.try_exact(context, start, ceiling, DETOUR_WORK).await?
            {
                return Ok(path);
            }
            self.route.copy(&self.saved_route)?;
        }
        Ok(self.found(cost))
    }

    /// The verdict of the exact search, if it takes less than `work`.
    #[inline]
    async fn try_exact(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        ceiling: Cost,
        work: u64,
    ) -> Result<Option<Verdict>> {
        let meter = &Meter::default();
        let limited = &SearchContext { meter, ..*context };
        context.meter.at_most(work, meter, self.exact(limited, start, ceiling)).await.transpose()
    }

    /// The cheapest path within `ceiling`, where a goal can be reached if no cell is avoided.
    async fn exact(&mut self, context: &SearchContext<'_>, start: Pos, ceiling: Cost) -> Result<Verdict> {
        let (costs, surface) = (&context.costs, context.costs.surface);
        let is_short = |least: Cost| {
            ceiling <= Cost::of(NO_TILES_STEPS.uniform * STRAIGHT, surface.summary.least)
                || least <= NO_TILES_STEPS.cost(surface, surface.summary.least)
        };
        if let Some(goal) = self.jump_goal(costs)
            && (!surface.summary.is_cluttered() || is_short(surface.least_walking_cost(start, goal)))
            && let Some(verdict) = self.by_jump_points(context, start, goal, ceiling).await?
        {
            return Ok(verdict);
        }
        if self.pockets.shut_in(costs, start, &self.goals)? {
            return Ok(Verdict::Unreachable);
        }
        let heuristic = GoalHeuristic::toward(surface, &self.goals);
        // Tiles are relaxed from the goals, so they would be slow to find that avoided cells ring the start.
        let mut most = match is_short(heuristic.at(start)) {
            true => NO_TILES_CELLS + self.goals.len() / 4,
            false if costs.has_avoided() => POCKET_CELLS,
            false => 0,
        };
        loop {
            if most > 0
                && let Some(verdict) = self.by_astar(context, &heuristic, start, ceiling, most).await?
            {
                return Ok(verdict);
            }
            if let Some(verdict) = self.by_tiles(context, start, ceiling).await? {
                return Ok(verdict);
            }
            // With no limit, A* always has a verdict.
            most = usize::MAX;
        }
    }

    /// The goal, if jump point search and the line check can serve: one goal, on uniform-cost squares.
    #[inline]
    fn jump_goal(&self, costs: &CostView) -> Option<Pos> {
        let &[goal] = &self.goals[..] else { return None };
        (costs.extra.is_none() && JumpSearch::applies(costs.surface)).then_some(goal)
    }
}
