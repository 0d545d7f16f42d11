//! Each search that the [planner](super::planner) can choose, from one open cell to the cheapest of a set of them.

use super::context::SearchContext;
use super::pockets::Pockets;
use super::visited::Visited;
use crate::core::{Cost, Pos, Result};
use crate::grid::{CostView, Route, Run, Surface};
use crate::hierarchy::regions::Reach;
use crate::hierarchy::tree::{TreeSearch, Waypoint};
use crate::hierarchy::{Regions, Tree};
use crate::memory::TryGrow;
use crate::search::classic::{Classic, Ending, GridSpace, UNREACHED};
use crate::search::jump::{JumpSearch, legs};
use crate::search::{BestFirst, GoalHeuristic, SearchParams, TileSearch};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// [`Searches::route`] is the path, unless less detail was asked for.
    Path {
        cost: Cost,
        end: Pos,
    },
    OverCeiling,
    Unreachable,
    /// Unreachable, as A* found by expanding every cell that it could.
    Exhausted,
}

/// Every search's scratch, with the goals of the moment.
#[derive(Default)]
pub(super) struct Searches {
    /// Open cells that are not avoided, sorted.
    pub goals: Vec<Pos>,
    pub route: Route,
    /// Keeps a route while a search tries to better it.
    pub saved_route: Route,
    /// The tree's coarse route, if that is the answer.
    pub waypoints: Vec<Waypoint>,
    pub pockets: Pockets,
    pub astar: BestFirst,
    jump: JumpSearch,
    tiles: TileSearch,
    tree: TreeSearch,
    pub classic: Classic,
    /// Whether a classic search used up its work limit.
    pub met_limit: bool,
    pub visited: Visited,
    pub reach: Reach,
    /// A list for any one step to use.
    pub cells: Vec<Pos>,
    pub expanded: u64,
    pub tree_work: u64,
}

impl Searches {
    #[inline]
    pub fn found(&self, cost: Cost) -> Verdict {
        Verdict::Path { cost, end: self.route.end() }
    }

    #[inline]
    pub fn route_is_avoided(&self, costs: &CostView) -> bool {
        costs.has_avoided() && self.route.cells().any(|pos| self.pockets.bar(costs, pos))
    }

    pub async fn drop_unreachable_goals(
        &mut self,
        context: &SearchContext<'_>,
        regions: &Regions,
        start: Pos,
    ) -> Result<()> {
        regions.reach_from(context.costs.surface, start, &mut self.reach)?;
        let mut kept = 0;
        for index in 0..self.goals.len() {
            self.goals[kept] = self.goals[index];
            kept += usize::from(regions.reaches(&self.reach, self.goals[index]));
            context.meter.spend(1).await;
        }
        self.goals.truncate(kept);
        Ok(())
    }

    /// The line check: a way with one bend or none on uniform-cost squares, than which nothing could be cheaper.
    #[inline]
    pub fn by_line(
        &mut self,
        costs: &CostView,
        start: Pos,
        goal: Pos,
        ceiling: Cost,
        allows: impl Fn(Pos, Run) -> bool,
    ) -> Result<Option<Verdict>> {
        let is_clear = |&[first, second]: &[Run; 2]| {
            allows(start, first) && allows(start.steps(first.direction, first.steps), second)
        };
        let [sweep, scan] = legs(costs.surface, start, goal);
        let Some(runs) = [[sweep, scan], [scan, sweep]].into_iter().find(is_clear) else { return Ok(None) };
        self.route.restart(start);
        runs.into_iter().try_for_each(|run| self.route.walk(run.direction, run.steps))?;
        let cost = costs.surface.least_walking_cost(start, goal);
        Ok((cost <= ceiling && !self.route_is_avoided(costs)).then(|| self.found(cost)))
    }

    /// The verdict of jump point search. It knows nothing of avoided cells, but a cheapest path that happens to miss
    /// them is still a cheapest one.
    #[inline]
    pub async fn by_jump_points(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        goal: Pos,
        ceiling: Cost,
    ) -> Result<Option<Verdict>> {
        let cost = self
            .jump
            .find(context.costs.surface, start, goal, ceiling, &mut self.route, context.meter)
            .await?;
        self.expanded += self.jump.expanded();
        self.visited.add_from_planner(self.jump.points())?;
        let Some(cost) = cost else { return Ok(Some(Verdict::OverCeiling)) };
        Ok((!self.route_is_avoided(&context.costs)).then(|| self.found(cost)))
    }

    /// The verdict of A*, if it takes fewer than `most` cells.
    pub async fn by_astar(
        &mut self,
        context: &SearchContext<'_>,
        heuristic: &GoalHeuristic,
        start: Pos,
        ceiling: Cost,
        mut most: usize,
    ) -> Result<Option<Verdict>> {
        let params = &SearchParams { ceiling, heuristic: *heuristic, ..SearchParams::new(context.costs) };
        self.astar.begin(params, &[(start, Cost::ZERO)])?;
        let stop = |pos| {
            most -= 1;
            self.visited.add_from_planner([pos])?;
            Ok(most == 0 || heuristic.surrounds(pos) && self.goals.binary_search(&pos).is_ok())
        };
        let reached = self.astar.seek(params, stop, context.meter).await?;
        self.expanded += self.astar.expanded();
        Ok(match reached {
            Some(_) if most == 0 => None,
            Some((end, cost)) => Some(self.astar.trace(end, &mut self.route).map(|()| self.found(cost))?),
            None if self.astar.met_ceiling() => Some(Verdict::OverCeiling),
            None => Some(Verdict::Exhausted),
        })
    }

    /// The verdict of the search by tiles. It has none if the path costs more than its lanes hold, or if avoided
    /// cells may be why there is no path.
    pub async fn by_tiles(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        ceiling: Cost,
    ) -> Result<Option<Verdict>> {
        let SearchContext { costs, meter, .. } = context;
        let cost = self.tiles.find(costs, start, &self.goals, ceiling, &mut self.route, meter).await?;
        self.expanded += self.tiles.expanded();
        self.visited.add_from_planner(self.tiles.cells())?;
        let is_over = ceiling <= TileSearch::REACH && !costs.has_avoided();
        Ok(cost.map(|cost| self.found(cost)).or(is_over.then_some(Verdict::OverCeiling)))
    }

    /// The verdict of the classic search that the request chose.
    pub async fn by_classic(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        ceiling: Cost,
    ) -> Result<Verdict> {
        let SearchContext { costs, search, meter, .. } = context;
        let is_barred = |pos| self.pockets.bar(costs, pos);
        let space = GridSpace::new(*costs, start, &self.goals, is_barred, search.heuristic);
        let (classic, before) = (&mut self.classic, self.expanded);
        let ceiling = if context.ceiling < Cost::INFINITE { ceiling.0 } else { UNREACHED };
        let spent = classic.work.expanded;
        let ending = classic.run(&space, search, ceiling, meter).await?;
        self.expanded = before + classic.work.expanded - spent;
        classic.work.visited.drain(..).try_for_each(|node| self.visited.cells.try_push(space.pos(node)))?;
        self.met_limit |= ending == Ending::OverLimit;
        match ending {
            Ending::Found => space.write_route(&classic.path, &mut self.route).map(|cost| self.found(cost)),
            Ending::OverCeiling | Ending::OverLimit => Ok(Verdict::OverCeiling),
            Ending::Unreachable => Ok(Verdict::Unreachable),
        }
    }

    /// Lists in [`Self::cells`] the goals that may be entered from outside the set, as a path must first do.
    #[inline]
    pub async fn list_goal_boundary(&mut self, context: &SearchContext<'_>) -> Result<()> {
        let goals = &self.goals;
        self.cells.clear();
        // Where the three cells above, beside and below a goal would start in the list; these only move on.
        let mut rows = [0; 3];
        for &goal in goals {
            let is_inner = (-1..).zip(&mut rows).all(|(dy, at)| {
                let first = Pos::new(goal.x - 1, goal.y + dy);
                *at += goals[*at..].iter().take_while(|&&pos| pos < first).count();
                goals.get(*at + 2) == Some(&Pos::new(goal.x + 1, first.y))
            });
            if !is_inner || !context.costs.surface.hops.entering(goal).is_empty() {
                self.cells.try_push(goal)?;
            }
            context.meter.spend(1).await;
        }
        Ok(())
    }

    /// Finds the tree's route to the [goal boundary](Self::list_goal_boundary), and gives a bound on its cost.
    #[inline]
    pub async fn search_tree(
        &mut self,
        context: &SearchContext<'_>,
        tree: &Tree,
        start: Pos,
    ) -> Result<Option<Cost>> {
        let bound = self.tree.plan(context.costs.surface, tree, start, &self.cells, context.meter).await?;
        self.tree_work += self.tree.work();
        Ok(bound)
    }

    /// Writes out the tree's route, and gives its cost.
    #[inline]
    pub async fn unpack_tree_route(&mut self, context: &SearchContext<'_>, tree: &Tree) -> Result<Cost> {
        self.tree.unpack(context.costs.surface, tree, &mut self.route)?;
        context.meter.spend(self.route.cell_count() as u64 / 4).await;
        Ok(self.route.cost(context.costs.surface))
    }

    /// Makes the portals and links of the tree's route the answer.
    pub fn list_portals(&mut self, surface: &Surface, tree: &Tree, cost: Cost) -> Result<Verdict> {
        self.tree.waypoints(surface, tree, &mut self.waypoints)?;
        Ok(Verdict::Path { cost, end: self.waypoints.last().expect("the start is no goal").pos })
    }
}
