//! Leading an agent along a path, and keeping that path good.
//!
//! Most substeps only aim at a remembered waypoint. The follower and the map are consulted near that waypoint,
//! against a wall, and after an edit.

use super::stage::{Stage, Views};
use super::step::TURNS;
use super::walker::{Lead, Plan, Task, Walker, limited, unit};
use super::{AgentState, walls};
use crate::core::{Error, Result, Vec2};
use crate::filter::QueryFilter;
use crate::grid::CostView;
use crate::map::Mode;
use crate::movement::{Course, SmoothRequest};
use crate::path::{Path, PathPoint, Via, WorldView};
use crate::query::{Outcome, Query};

/// An agent has arrived within this many cells of its goal.
pub(super) const TOLERANCE: f64 = 1.0 / 64.0;
/// It must also be slow enough to stop within this many.
const NEAR: f64 = 1.0 / 16.0;
/// A path is checked against an edited map, or looked for from a wall, once in this many substeps.
const REVIEWS: usize = 2 * TURNS;
/// An agent with no way to its goal tries an edited map once in this many substeps.
const RETRIES: usize = 8 * TURNS;
/// A coarse route is refined this many cells ahead.
const REFINED: f64 = 16.0;
/// The seconds in which a member of a squad means to make up the way to its place.
const CATCH_UP: f64 = 0.3;

impl Plan {
    /// Aims at the follower's waypoint, or stays by the link that comes next.
    pub(super) fn take_aim(&self, walker: &mut Walker) {
        let from = self.follower.position();
        let next = self.follower.waypoint().filter(|next| next.via == Via::Walk);
        let (aim, is_last) = (next.unwrap_or(from), self.follower.waypoints().len() == next.iter().len());
        walker.lead = if is_last { Lead::End } else { Lead::Waypoint };
        (walker.aim, walker.onward) =
            (aim.position.vector(), unit(aim.position.vector() - from.position.vector()));
        walker.beyond = (self.follower.distance_left() - aim.length_from(from.position)).max(0.0);
    }

    /// Stands at a link, and crosses it unless the agent waits at links.
    pub(super) fn enter_link(&mut self, walker: &mut Walker, far_end: PathPoint) {
        walker.rest(AgentState::AtLink);
        self.link = Some(far_end);
        if !self.agent.waits_at_links {
            self.cross_link(walker);
        }
    }

    pub(super) fn cross_link(&mut self, walker: &mut Walker) {
        let Some(far_end) = self.link.take() else { return };
        (walker.position, walker.floor) = (far_end.position.vector(), far_end.floor);
        (walker.drive, walker.state) = (Vec2::default(), AgentState::Moving);
        (walker.is_unsurveyed, walker.is_astray) = (true, false);
        if walker.lead != Lead::Field {
            self.follower.advance();
            self.take_aim(walker);
        }
    }

    /// Stands for good, unless there is a squad to keep up with or a new order to search for.
    pub(super) fn arrive(&self, walker: &mut Walker) {
        if walker.is_in_squad || walker.wants_search {
            (walker.lead, walker.wish) = (Lead::Nothing, Vec2::default());
        } else {
            walker.rest(if self.falls_short { AgentState::Unreachable } else { AgentState::Arrived });
        }
    }
}

/// What it takes to lead the agents of one stage.
pub(super) struct Guide<'a> {
    pub views: &'a Views<'a>,
    pub stage: &'a Stage,
    pub query: &'a mut Query,
    pub path: &'a mut Path,
}

impl<'a> Guide<'a> {
    fn ground(&self) -> WorldView<'a> {
        self.views.ground(self.stage.profile)
    }

    /// Leaves in `path` the way from an agent to a goal, and gives the outcome if there is one.
    pub fn find(
        &mut self,
        walker: &Walker,
        filter: &QueryFilter,
        goal: PathPoint,
        mode: Mode,
        partial: bool,
    ) -> Result<Option<Outcome>> {
        // The profile's body may have shrunk since the agent was checked.
        let fits = |&radius: &f32| self.ground().reach(walker.floor, radius).is_ok();
        let radius = Some(walker.radius as f32).filter(fits).unwrap_or(0.0);
        let request = SmoothRequest {
            mode,
            profile: self.stage.profile,
            radius,
            partial,
            ..SmoothRequest::new(walker.point(), goal)
        };
        let mut find = |filter: &QueryFilter| {
            tolerated(self.query.find_smooth_path_under(self.views.map, request, filter, self.path))
        };
        let mut info = find(filter)?;
        // Trial walls stop no body, so one may have been pushed into them.
        if filter.has_lists() && info.is_some_and(|info| info.outcome == Outcome::StartBlocked) {
            info = find(&filter.without_trial_walls()?)?;
        }
        Ok(info.map(|info| info.outcome).filter(|_| !self.path.points().is_empty()))
    }

    pub fn search(&mut self, walker: &mut Walker, plan: &mut Plan, mode: Mode) -> Result<()> {
        let goal = if let Task::Reach(goal) = plan.task { goal } else { plan.place };
        // One that has settled as near as it could stirs only for the whole way.
        let partial = walker.state != AgentState::Unreachable;
        let outcome = self.find(walker, &plan.follower.filter, goal, mode, partial)?;
        if outcome.is_some() {
            plan.follower.set_path(self.path)?;
            plan.take_aim(walker);
            walker.state = AgentState::Moving;
        }
        (walker.wants_search, walker.is_unchecked, walker.is_astray) = (false, false, false);
        plan.falls_short = outcome != Some(Outcome::Found);
        if outcome.is_none() {
            plan.arrive(walker);
        }
        Ok(())
    }

    /// Sets an agent's wish. `turn` rises by one with each substep.
    #[inline]
    pub fn lead(&mut self, walker: &mut Walker, plan: &mut Plan, turn: usize, seconds: f64) -> Result<()> {
        if walker.is_unchecked && turn.is_multiple_of(RETRIES) && walker.state == AgentState::Unreachable {
            walker.wants_search = true;
        }
        if walker.state != AgentState::Moving {
            return Ok(());
        }
        walker.squeeze = None;
        let is_doubtful = walker.is_unchecked || walker.touches_wall || walker.stalled > 0.0;
        if walker.is_astray || (is_doubtful && turn.is_multiple_of(REVIEWS)) {
            self.review(walker, plan)?;
        }
        if walker.lead == Lead::Waypoint {
            self.pass_waypoint(walker, plan, turn.is_multiple_of(TURNS), seconds)?;
        }
        let way = walker.aim - walker.position;
        let length = way.length();
        match walker.lead {
            Lead::End
                if length <= TOLERANCE * self.stage.cell
                    && walker.can_stop_within(NEAR * self.stage.cell) =>
            {
                plan.arrive(walker);
            }
            Lead::End => walker.head(way, length, length, seconds),
            Lead::Waypoint => walker.head(way, length, length + walker.beyond, seconds),
            Lead::Place => keep_place(walker, way, seconds),
            Lead::Nothing | Lead::Field => walker.wish = Vec2::default(),
        }
        if self.stage.cuts_corners && walker.wish != Vec2::default() {
            let (at, way) =
                (self.stage.grid_point(walker.position), self.stage.transform.vector_to_grid(way));
            walker.squeeze = walls::corner_to_cut(self.ground().costs.surface, at, way);
        }
        Ok(())
    }

    /// Makes sure that the path is unbroken and that the agent can head for its waypoint.
    #[inline(never)]
    fn review(&mut self, walker: &mut Walker, plan: &mut Plan) -> Result<()> {
        let (map, ground) = (self.views.map, self.ground());
        let is_astray = std::mem::take(&mut walker.is_astray);
        if !matches!(walker.lead, Lead::End | Lead::Waypoint) || matches!(plan.task, Task::Seek(_)) {
            return Ok(());
        }
        if !plan.falls_short && std::mem::take(&mut walker.is_unchecked) {
            walker.wants_search |= tolerated(plan.follower.check(map))? != Some(None);
        }
        walker.wants_search |= plan.falls_short && walker.is_unchecked;
        if is_astray || !(walker.wants_search || self.stage.sees(&ground.costs, walker.position, walker.aim))
        {
            let course = match plan.follower.has_arrived() {
                true => None,
                false => tolerated(plan.follower.reacquire_on(
                    map,
                    self.views.view(self.stage.profile),
                    walker.point(),
                    self.query,
                    self.path,
                ))?,
            };
            if course.is_none_or(|course| course == Course::Lost) {
                (walker.wants_search, walker.lead) = (true, Lead::Nothing);
            } else {
                plan.take_aim(walker);
            }
        }
        Ok(())
    }

    /// Heads for the waypoint after this one, if the time has come.
    #[inline]
    fn pass_waypoint(
        &mut self,
        walker: &mut Walker,
        plan: &mut Plan,
        is_turn: bool,
        seconds: f64,
    ) -> Result<()> {
        let (offset, cell) = (walker.position - walker.aim, self.stage.cell);
        let (square, travel) = (offset.dot(offset), walker.max_speed * seconds + TOLERANCE * cell);
        let near = (2.0 * walker.radius).max(0.75 * cell) * if walker.stalled > 0.1 { 4.0 } else { 1.0 };
        let is_due = is_turn && (square < near * near || offset.dot(walker.onward) > 0.0);
        if is_due || square < 4.0 * travel * travel {
            let is_held_off = walker.stalled > 0.25 && walker.touches_wall && square < 0.5 * cell * cell;
            self.try_next(walker, plan, square < 0.5 * travel * travel || is_held_off)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_next(&mut self, walker: &mut Walker, plan: &mut Plan, is_there: bool) -> Result<()> {
        let (stage, ground) = (self.stage, self.ground());
        let (surface, lattice) = (ground.costs.surface, ground.costs.surface.lattice);
        let walks = plan.follower.waypoint().is_some_and(|point| point.via == Via::Walk);
        let Some(next) = plan.follower.waypoints().nth(walks.into()) else { return Ok(()) };
        let (at, aim) = (stage.grid_point(walker.position), stage.grid_point(walker.aim));
        let mut is_broken = false;
        match next.via {
            Via::Walk => {
                let end = stage.grid_point(next.position.vector());
                let (view, reach) = (self.views.view(stage.profile), 0.5 * stage.reach(walker.radius));
                let short_cut = || {
                    Ok(is_short_cut(
                        &plan.follower.filter.bind(view, stage.profile)?.costs()?,
                        [at, aim, end],
                        reach,
                    ))
                };
                if is_there || tolerated(short_cut())? == Some(true) {
                    plan.follower.advance();
                    plan.take_aim(walker);
                }
            }
            Via::Link(_) if lattice.cell_at(at) == lattice.cell_at(aim) => {
                let exit = ground.cell(next, "the link's end").ok();
                is_broken = exit.and_then(|exit| surface.hops.between(lattice.cell_at(at), exit)).is_none();
                if !is_broken {
                    if walks {
                        plan.follower.advance();
                    }
                    plan.enter_link(walker, next);
                }
            }
            Via::Link(_) => (),
            Via::Unrefined => {
                let distance = (REFINED * stage.cell)
                    .max((walker.aim - plan.follower.position().position.vector()).length() + stage.cell);
                let refined = plan.follower.refine(self.views.map, distance as f32, self.query, self.path);
                is_broken = tolerated(refined)? != Some(true);
                plan.take_aim(walker);
                walker.is_astray = !is_broken;
            }
        }
        if is_broken {
            (walker.wants_search, walker.lead) = (true, Lead::Nothing);
        }
        Ok(())
    }
}

/// Whether a body at `at` can leave out `corner` on its way to `end`. It may cross ground as costly as that of the path
/// or under the body, but no costlier.
fn is_short_cut(costs: &CostView, [at, corner, end]: [Vec2; 3], reach: f64) -> bool {
    costs.swept_cost(at, end, reach).is_some_and(|cut| {
        cut.max_weight <= costs.weight(costs.surface.lattice.cell_at(at))
            || costs.segment_cost(corner, end).is_some_and(|leg| cut.max_weight <= leg.max_weight)
    })
}

/// Moves with a place in a squad and closes on it. One that is ahead of its place waits for it.
fn keep_place(walker: &mut Walker, way: Vec2, seconds: f64) {
    let (length, forward) = (way.length(), unit(walker.onward));
    walker.head(way, length, length, seconds.max(CATCH_UP));
    let wish = walker.wish + walker.onward;
    walker.wish = limited(wish - forward * wish.dot(forward).min(0.0), walker.max_speed);
    walker.aim = walker.aim + walker.onward * seconds;
}

/// One agent's path may stop making sense on an edited map. That must not stop the crowd.
pub(super) fn tolerated<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::InvalidArgument(_) | Error::OutOfBounds(_)) => Ok(None),
        other => other.map(Some),
    }
}
