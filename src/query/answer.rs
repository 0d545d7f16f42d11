//! Puts a whole answer together: the way out of a wall, the path to a goal, or failing that a partial one.

use super::job::Job;
use super::solver::Verdict;
use super::trial::with_walls;
use super::{Outcome, PathInfo, PathRequest, Query, escape, partial};
use crate::core::{Cost, Pos, Result};
use crate::map::{Indexes, Map, View};
use crate::memory::{TryGrow, try_boxed};
use crate::runtime::{Meter, at_once};
use crate::search::GoalArea;

/// The best that has come of the starts tried so far.
#[derive(Clone, Copy)]
struct Best {
    outcome: Outcome,
    /// How far from a goal a partial path ends, squared.
    shortfall: f64,
    cost: Cost,
    end: Pos,
    goal_index: usize,
}

impl Best {
    fn pathless(outcome: Outcome, start: Pos) -> Self {
        Self { outcome, shortfall: 0.0, cost: Cost::INFINITE, end: start, goal_index: 0 }
    }

    fn beats(&self, other: &Self) -> bool {
        let rank = |best: &Self| match best.outcome {
            Outcome::Found => 0,
            Outcome::OverCeiling | Outcome::OverLimit => 1,
            Outcome::Partial => 2,
            Outcome::Unreachable | Outcome::GoalBlocked => 3,
            Outcome::StartBlocked => 4,
        };
        (rank(self), self.shortfall, self.cost) < (rank(other), other.shortfall, other.cost)
    }
}

impl Query {
    /// Answers a request. Without `unpack`, only a bound on the cost is wanted.
    pub(crate) fn answer(&mut self, map: &Map, request: &PathRequest, unpack: bool) -> Result<PathInfo> {
        request.check_search()?;
        self.answer_in(&map.indexed(request.profile, request.needs())?, request, unpack)
    }

    /// The same for a checked search, on a version of the map that has what the request [needs](PathRequest::needs).
    #[inline]
    pub(super) fn answer_in(
        &mut self,
        view: &View<Indexes>,
        request: &PathRequest,
        unpack: bool,
    ) -> Result<PathInfo> {
        at_once(async |meter| self.answer_in_slices(view, request, unpack, meter).await)
    }

    /// The same in slices.
    pub(crate) async fn answer_in_slices(
        &mut self,
        view: &View<Indexes>,
        request: &PathRequest<'_>,
        unpack: bool,
        meter: &Meter,
    ) -> Result<PathInfo> {
        let walled = match request.trial_walls {
            [] => None,
            // Boxed, so that a repair's large state is no part of every search's.
            walls => Some(Box::into_pin(try_boxed(with_walls(view, request.profile, walls, meter))?).await?),
        };
        let job = &Job::new(walled.as_ref().unwrap_or(view), request, unpack, meter)?;
        let (frame, surface) = (&job.content.frame, job.surface);
        let start = frame.pos(request.start, "the start")?;
        self.goal_areas.clear();
        match request.goals {
            Some(goals) => {
                goals.iter().try_for_each(|goal| self.goal_areas.try_push(goal.goal_area(frame)?))?
            }
            None => self.goal_areas.try_push(GoalArea::cell(frame.pos(request.goal, "the goal")?))?,
        }
        self.solver.avoided.set(frame, surface, start, request.avoid)?;

        self.forget();
        self.solver.classic.begin_on_map(request);
        self.starts.clear();
        if surface.is_open(start) {
            self.starts.try_push(start)?;
        } else if request.escape {
            escape::list_exits(job, &self.solver.avoided, start, &mut self.starts).await?;
        }
        let mut best = Best::pathless(Outcome::StartBlocked, start);
        for index in 0..self.starts.len() {
            let exit = self.starts[index];
            let attempt = self.attempt(job, request.partial, start, exit).await?;
            if attempt.beats(&best) {
                best = attempt;
                if unpack && best.cost < Cost::INFINITE {
                    self.route.restart(start);
                    escape::walk(surface, &mut self.route, exit)?;
                    self.route.append(&self.solver.route)?;
                }
            }
        }
        if self.solver.classic.met_limit {
            best = Best::pathless(Outcome::OverLimit, start);
        }
        self.has_path = unpack && best.cost < Cost::INFINITE;
        self.place(frame, surface, view.content.revision);
        self.influence = request.influence.cloned();
        Ok(PathInfo {
            goal_index: best.goal_index,
            ..self.info(best.outcome, best.cost, frame.cell(best.end))
        })
    }

    /// The answer for a mover at `start` that first walks to the open cell `exit`, which may be the same.
    async fn attempt(&mut self, job: &Job<'_>, partial: bool, start: Pos, exit: Pos) -> Result<Best> {
        let (content, surface) = (job.content, job.surface);
        let solver = &mut self.solver;
        solver.avoided.restart();
        solver.goals.clear();
        for goal_area in &self.goal_areas {
            let list = |pos| if solver.avoided.has(pos) { Ok(()) } else { solver.goals.try_push(pos) };
            goal_area.visit_cells(content, surface, job.meter, list).await?;
        }
        solver.goals.sort_unstable();
        solver.goals.dedup();
        let failure = if solver.goals.is_empty() { Outcome::GoalBlocked } else { Outcome::Unreachable };
        let lead = escape::cost(surface, start, exit);
        let ceiling = Cost(job.ceiling.0.saturating_sub(lead.0));
        let mut verdict = solver.solve(job, exit, ceiling).await?;

        self.aims.clear();
        if let (Verdict::Unreachable | Verdict::Exhausted, true, Some(regions)) =
            (verdict, partial, job.regions)
        {
            for (index, &goal_area) in self.goal_areas.iter().enumerate() {
                partial::aim(job, goal_area, start)
                    .await?
                    .map_or(Ok(()), |aim| self.aims.try_push((index, aim)))?;
            }
            if !self.aims.is_empty() {
                verdict = solver.approach(job, regions, exit, ceiling, &self.aims, verdict).await?;
            }
        }
        let (cost, end) = match verdict {
            Verdict::Path { cost, end } if lead <= job.ceiling => (lead + cost, end),
            Verdict::Path { .. } | Verdict::OverCeiling => {
                return Ok(Best::pathless(Outcome::OverCeiling, start));
            }
            Verdict::Unreachable | Verdict::Exhausted => return Ok(Best::pathless(failure, start)),
        };
        let shortfalls = self.aims.iter().map(|&(index, aim)| {
            let gap = surface.lattice.centre(end) - aim;
            (gap.dot(gap), index)
        });
        Ok(match shortfalls.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((shortfall, goal_index)) => {
                Best { outcome: Outcome::Partial, shortfall, cost, end, goal_index }
            }
            None => {
                let goal_index = self
                    .goal_areas
                    .iter()
                    .position(|goal_area| goal_area.holds(content, surface, end))
                    .unwrap_or(0);
                Best { outcome: Outcome::Found, shortfall: 0.0, cost, end, goal_index }
            }
        })
    }
}
