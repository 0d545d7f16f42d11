//! Each search that the [planner](super::planner) can choose, from one open cell to the cheapest of a set of them.

use super::bypass::first_barred;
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
use crate::search::{BestFirst, FewestTurns, SearchParams, Steps, Straightener, TieBreak, Ties, TileSearch};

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
    /// Open cells where a move may end, sorted.
    pub goals: Vec<Pos>,
    /// Whether any was listed, before those that cannot be reached were dropped.
    pub had_goals: bool,
    pub route: Route,
    /// Keeps a route while a search tries to better it.
    pub saved_route: Route,
    /// A way round an avoided cell, and the route that it is put into.
    pub part: Route,
    pub spliced: Route,
    /// The tree's coarse route, if that is the answer.
    pub waypoints: Vec<Waypoint>,
    pub pockets: Pockets,
    pub astar: BestFirst,
    jump: JumpSearch,
    tiles: TileSearch,
    tree: TreeSearch,
    pub classic: Classic,
    pub straightener: Straightener,
    fewest_turns: FewestTurns,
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
    pub fn route_is_barred(&self, costs: &CostView) -> bool {
        costs.has_barriers() && first_barred(costs, &self.route, 0).is_some()
    }

    pub async fn drop_unreachable_goals(
        &mut self,
        context: &SearchContext<'_>,
        regions: &Regions,
        start: Pos,
    ) -> Result<()> {
        regions.begin_reach(context.costs.surface, start, &mut self.reach)?;
        let mut kept = 0;
        for index in 0..self.goals.len() {
            self.goals[kept] = self.goals[index];
            kept += usize::from(regions.extends_to(&mut self.reach, self.goals[index])?);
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
        Ok((cost <= ceiling && !self.route_is_barred(costs)).then(|| self.found(cost)))
    }

    /// The line check for uniform-cost hexes, which also steps round posts: it may replace the route by a direct one.
    pub fn by_staircase(&mut self, costs: &CostView) -> Result<Option<Verdict>> {
        let (surface, [start, end]) = (costs.surface, [self.route.start(), self.route.end()]);
        let is_open = |from: Pos, way| costs.exits(from).has(way) && !costs.avoids(from.step(way));
        let step_cost = |from, way| if is_open(from, way) { Cost::ONE } else { Cost::INFINITE };
        let is_found =
            self.straightener.try_direct(surface.lattice, step_cost, Cost::ONE, &mut self.route)?;
        Ok(is_found.then(|| self.found(surface.least_walking_cost(start, end))))
    }

    /// The verdict of jump point search. It knows nothing of avoided cells, but a cheapest path that can miss
    /// them at no cost is still a cheapest one.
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
        if !self.route_is_barred(&context.costs) {
            return Ok(Some(self.found(cost)));
        }
        Ok(self.bypass(context, cost, cost).await?.map(|cost| self.found(cost)))
    }

    /// The verdict of an A* that has begun, if it takes no `more` cells. It can be called again.
    pub async fn by_astar(
        &mut self,
        context: &SearchContext<'_>,
        params: &SearchParams<'_>,
        mut more: usize,
    ) -> Result<Option<Verdict>> {
        let (before, mut is_found) = (self.astar.expanded(), false);
        let stop = |pos| {
            self.visited.add_from_planner([pos])?;
            (more, is_found) =
                (more - 1, params.heuristic.surrounds(pos) && self.goals.binary_search(&pos).is_ok());
            Ok(is_found || more == 0)
        };
        let reached = self.astar.seek(params, stop, context.meter).await?;
        self.expanded += self.astar.expanded() - before;
        Ok(match reached {
            Some(_) if !is_found => None,
            Some((end, cost)) => Some(self.astar.trace(end, &mut self.route).map(|()| self.found(cost))?),
            None if self.astar.met_ceiling() => Some(Verdict::OverCeiling),
            None => Some(Verdict::Exhausted),
        })
    }

    /// Begins the search by tiles.
    pub async fn begin_tiles(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        ceiling: Cost,
        ties: Ties,
    ) -> Result<()> {
        self.tiles.begin(&context.costs, (start, &self.goals), ceiling, ties, context.meter).await
    }

    /// Relaxes up to `most` tiles, and says whether that search has ended.
    pub async fn advance_tiles(&mut self, context: &SearchContext<'_>, most: u64) -> Result<bool> {
        let before = self.tiles.expanded();
        let has_ended = self.tiles.advance(&context.costs, most, context.meter).await?;
        self.expanded += self.tiles.expanded() - before;
        Ok(has_ended)
    }

    /// The verdict of a search by tiles that has ended. It has none if the path may cost more than its lanes hold.
    pub async fn by_tiles(&mut self, context: &SearchContext<'_>, ceiling: Cost) -> Result<Option<Verdict>> {
        let costs = &context.costs;
        self.visited.add_from_planner(self.tiles.cells())?;
        if let Some(cost) = self.tiles.trace(costs, &mut self.route)? {
            context.meter.spend(self.route.cell_count() as u64 / 8).await;
            return Ok(Some(self.found(cost)));
        }
        if ceiling <= TileSearch::reach(costs) {
            return Ok(Some(Verdict::OverCeiling));
        }
        let is_sealed = costs.has_barriers() && self.tiles.is_sealed(costs);
        if is_sealed && context.partial {
            self.pockets.add(self.tiles.cells())?;
        }
        Ok(is_sealed.then_some(Verdict::Unreachable))
    }

    /// Makes the route, which costs `cost`, the one that a request prefers.
    #[inline]
    pub async fn break_ties(
        &mut self,
        context: &SearchContext<'_>,
        tie_break: TieBreak,
        cost: Cost,
    ) -> Result<()> {
        let (costs, surface, start) = (&context.costs, context.costs.surface, self.route.start());
        match tie_break {
            TieBreak::Straight => {
                let (lattice, steps) = (surface.lattice, Steps::on(surface));
                let priced = |is_move: bool, cost: Cost| if is_move { cost } else { Cost::INFINITE };
                if costs.is_unfiltered() && !surface.summary.sloped {
                    // All steps on a heading have one length, so the weight will do.
                    let weight =
                        |from: Pos, way| surface.weights.get(from.step(way)).unwrap_or_default().get().into();
                    let step_cost = |from, way| priced(surface.moves[from].has(way), Cost(weight(from, way)));
                    self.straightener.straighten(lattice, steps, step_cost, &mut self.route)?;
                } else {
                    let step_cost = |from: Pos, way| match costs.exits(from).has(way) {
                        true => priced(!costs.avoids(from.step(way)), costs.step_cost(from, way)),
                        false => Cost::INFINITE,
                    };
                    self.straightener.straighten(lattice, steps, step_cost, &mut self.route)?;
                }
                context.meter.spend(self.route.cell_count() as u64).await;
            }
            TieBreak::FewestTurns if cost > Cost::ZERO && cost <= TileSearch::reach(costs) => {
                self.begin_tiles(context, start, cost, Ties::All).await?;
                self.advance_tiles(context, u64::MAX).await?;
                self.fewest_turns.find(&self.tiles, costs, start, &mut self.route, context.meter).await?;
            }
            _ => (),
        }
        Ok(())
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
