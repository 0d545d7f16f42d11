//! From one open cell to the cheapest of a set of open cells: the core of every request, and optimal mode.

use super::avoid::{Avoided, POCKET_CELLS};
use super::job::Job;
use crate::core::{Cost, Pos, Result, STRAIGHT};
use crate::grid::{Route, Run, Surface};
use crate::hierarchy::Regions;
use crate::hierarchy::regions::Reach;
use crate::hierarchy::tree::TreeSearch;
use crate::search::jump::{JumpSearch, legs};
use crate::search::{BestFirst, Course, GoalHeuristic, Scope, TileSearch};

/// Up to so many steps, tiles are not worth opening. On uniform-cost ground the other searches keep their lead longer.
const SHORT_STEPS: u64 = 12;
const SHORT_UNIFORM_STEPS: u64 = 40;
/// The cells that A* may draw for a path that looked short, before tiles take over.
const SHORT_PATH_CELLS: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The solver's route is the path, unless the job asked only for a bound.
    Path {
        cost: Cost,
        end: Pos,
    },
    OverCeiling,
    Unreachable,
    /// Unreachable, as a search found by drawing every cell that it could.
    Exhausted,
}

/// Every search's scratch, with the goals of the moment.
#[derive(Default)]
pub(super) struct Solver {
    /// Open cells that are not avoided, sorted.
    pub goals: Vec<Pos>,
    pub avoided: Avoided,
    pub route: Route,
    /// Keeps a route while a search tries to better it.
    pub set_aside: Route,
    pub search: BestFirst,
    jump: JumpSearch,
    tiles: TileSearch,
    pub classic: super::classic::Searcher,
    pub tree: TreeSearch,
    pub reach: Reach,
    /// A list for any one step to use.
    pub cells: Vec<Pos>,
    pub expanded: u64,
    pub tree_work: u64,
}

impl Solver {
    /// Looks for a path to the goals, from which it may drop some that cannot be reached.
    #[inline]
    pub async fn solve(&mut self, job: &Job<'_>, start: Pos, ceiling: Cost) -> Result<Verdict> {
        if self.goals.is_empty() {
            return Ok(Verdict::Unreachable);
        }
        if self.goals.binary_search(&start).is_ok() {
            self.route.restart(start);
            return Ok(self.path(Cost::ZERO));
        }
        match job.tree {
            Some(tree) => self.fast(job, tree, start, ceiling).await,
            None => self.optimal(job, job.regions.expect("the regions were asked for"), start, ceiling).await,
        }
    }

    async fn optimal(
        &mut self,
        job: &Job<'_>,
        regions: &Regions,
        start: Pos,
        ceiling: Cost,
    ) -> Result<Verdict> {
        regions.reach_from(job.surface, start, &mut self.reach)?;
        let mut kept = 0;
        for index in 0..self.goals.len() {
            self.goals[kept] = self.goals[index];
            kept += usize::from(regions.reaches(&self.reach, self.goals[index]));
            job.meter.spend(1).await;
        }
        self.goals.truncate(kept);
        if self.goals.is_empty() {
            return Ok(Verdict::Unreachable);
        }
        if self.classic.is_chosen() {
            return self.by_choice(job, start, ceiling).await;
        }
        let allows = |from: Pos, Run { direction, steps }| {
            (0..steps).all(|step| job.surface.moves[from.steps(direction, step)].has(direction))
        };
        if job.extra.is_none()
            && let Some(verdict) = self.in_sight(job.surface, start, ceiling, allows)?
        {
            return Ok(verdict);
        }
        self.exact(job, start, ceiling).await
    }

    /// The way to a lone goal by one bend or none, where nothing could be cheaper.
    #[inline]
    pub fn in_sight(
        &mut self,
        surface: &Surface,
        start: Pos,
        ceiling: Cost,
        allows: impl Fn(Pos, Run) -> bool,
    ) -> Result<Option<Verdict>> {
        let (&[goal], true) = (&self.goals[..], JumpSearch::applies(surface)) else { return Ok(None) };
        let is_clear = |&[first, second]: &[Run; 2]| {
            allows(start, first) && allows(start.steps(first.direction, first.steps), second)
        };
        let [sweep, scan] = legs(surface, start, goal);
        let Some(runs) = [[sweep, scan], [scan, sweep]].into_iter().find(is_clear) else { return Ok(None) };
        self.route.restart(start);
        runs.into_iter().try_for_each(|run| self.route.walk(run.direction, run.steps))?;
        let cost = surface.least_walking_cost(start, goal);
        Ok((cost <= ceiling && !self.avoided.lie_on(&self.route)).then(|| self.path(cost)))
    }

    /// The cheapest path within `ceiling`, where a goal can be reached if no cell is avoided.
    ///
    /// The searches break ties differently, so the choice among them follows from the surface and the request alone.
    pub async fn exact(&mut self, job: &Job<'_>, start: Pos, ceiling: Cost) -> Result<Verdict> {
        let surface = job.surface;
        if let ([goal], None, true) = (&self.goals[..], job.extra, JumpSearch::applies(surface))
            && (!surface.summary.is_cluttered()
                || is_short(surface, surface.least_walking_cost(start, *goal), ceiling))
        {
            let cost = self.jump.find(surface, start, *goal, ceiling, &mut self.route, job.meter).await?;
            self.expanded += self.jump.expanded();
            self.classic.note(self.jump.points())?;
            match cost {
                None => return Ok(Verdict::OverCeiling),
                // A cheapest path that happens to miss the avoided cells is still a cheapest one.
                Some(cost) if !self.avoided.lie_on(&self.route) => return Ok(self.path(cost)),
                Some(_) => {}
            }
        }
        if self.avoided.shut_in(surface, start, &self.goals)? {
            return Ok(Verdict::Unreachable);
        }
        let heuristic = GoalHeuristic::toward(surface, &self.goals);
        let scope = Scope { extra: job.extra, ceiling, heuristic, ..Scope::new(surface) };
        // Tiles are relaxed from the goals, so they would be slow to find that avoided cells ring the start.
        let mut most = match is_short(surface, heuristic.at(start), ceiling) {
            true => SHORT_PATH_CELLS + self.goals.len() / 4,
            false if self.avoided.is_empty() => 0,
            false => POCKET_CELLS,
        };
        loop {
            if most > 0
                && let Some(verdict) = self.by_cells(job, &scope, start, most).await?
            {
                return Ok(verdict);
            }
            if let Some(verdict) = self.by_tiles(job, start, ceiling).await? {
                return Ok(verdict);
            }
            // With no limit, A* always has a verdict.
            most = usize::MAX;
        }
    }

    /// The verdict of A*, if it takes fewer than `most` cells.
    async fn by_cells(
        &mut self,
        job: &Job<'_>,
        scope: &Scope<'_>,
        start: Pos,
        mut most: usize,
    ) -> Result<Option<Verdict>> {
        self.search.begin(scope, &[(start, Cost::ZERO)])?;
        self.avoided.exclude_from(&mut self.search, scope)?;
        let stop = |pos| {
            most -= 1;
            self.classic.note([pos])?;
            Ok(most == 0 || scope.heuristic.surrounds(pos) && self.goals.binary_search(&pos).is_ok())
        };
        let reached = self.search.seek(scope, stop, job.meter).await?;
        self.expanded += self.search.expanded();
        Ok(match reached {
            Some(_) if most == 0 => None,
            Some((end, cost)) => Some(self.search.trace(end, &mut self.route).map(|()| self.path(cost))?),
            None if self.search.met_ceiling() => Some(Verdict::OverCeiling),
            None => Some(Verdict::Exhausted),
        })
    }

    /// The verdict of the search by tiles. It has none if the path is too costly for its lanes, or if avoided
    /// cells may be why there is no path.
    async fn by_tiles(&mut self, job: &Job<'_>, start: Pos, ceiling: Cost) -> Result<Option<Verdict>> {
        let course = Course { surface: job.surface, extra: job.extra, avoided: self.avoided.listed() };
        let cost = self.tiles.find(&course, start, &self.goals, ceiling, &mut self.route, job.meter).await?;
        self.expanded += self.tiles.expanded();
        self.classic.note(self.tiles.cells())?;
        let is_over = ceiling <= TileSearch::REACH && self.avoided.is_empty();
        Ok(cost.map(|cost| self.path(cost)).or(is_over.then_some(Verdict::OverCeiling)))
    }

    #[inline]
    pub fn path(&self, cost: Cost) -> Verdict {
        Verdict::Path { cost, end: self.route.end() }
    }
}

/// Whether a search is likely to end within a few tiles, given the `least` that its path can cost.
#[inline]
fn is_short(surface: &Surface, least: Cost, ceiling: Cost) -> bool {
    let steps = |count: u64| Cost::of(count * STRAIGHT, surface.summary.least);
    ceiling <= steps(SHORT_UNIFORM_STEPS)
        || least <= steps(if surface.summary.is_uniform() { SHORT_UNIFORM_STEPS } else { SHORT_STEPS })
}
