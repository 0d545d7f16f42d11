//! Agents that share one route and keep a formation on it.
//!
//! The front of the formation moves along the route, and slows for stragglers. Its rows are as long as the
//! narrowest place from its tail to a little ahead allows. A member heads straight for its place while it sees
//! it, and otherwise searches for it. At the end of the route each is sent to its place, and the squad is over.

use super::route::{Guide, tolerated};
use super::stage::{Stage, Views};
use super::step::TURNS;
use super::track::Track;
use super::walker::{Lead, Plan, Task, Walker, across, unit};
use super::{AgentState, Crowd, Formation};
use crate::core::{Point, Result, Vec2};
use crate::filter::QueryFilter;
use crate::memory::TryGrow;
use crate::path::{PathPoint, Via, WorldView};
use crate::query::Outcome;

/// The share of its slowest member's speed that a squad goes at, so that members can catch up.
const CRUISE: f64 = 0.8;
/// The least share of that which it keeps for a straggler.
const CRAWL: f64 = 0.1;
/// The most places at which the width of the way is measured.
const SOUNDINGS: f64 = 48.0;
/// A member searches for a place that is more than this many cells beyond the formation's size away.
const FAR: f64 = 8.0;

#[derive(Debug)]
pub(super) struct Squad {
    /// The places of its agents in the crowd, by rank.
    pub members: Vec<usize>,
    pub track: Track,
    /// That of the path that it was given.
    pub filter: QueryFilter,
    pub is_over: bool,
    pub is_unchecked: bool,
    goal: PathPoint,
    formation: Formation,
    /// As it was asked for.
    spacing: f64,
    /// How far along the track the front is; `None` until ranks have been given out.
    front: Option<f64>,
    speed: f64,
    /// The length of the formation as it was last laid out.
    depth: f64,
    falls_short: bool,
    /// The members of a row, each with how far to the side it is.
    row: Vec<(f64, usize)>,
}

/// What follows from a squad's members.
#[derive(Clone, Copy)]
struct Build {
    /// The member with the largest radius, for whom the route is.
    widest: usize,
    radius: f64,
    spacing: f64,
    /// The most members abreast.
    files: usize,
    /// The span over which the direction of travel is evened out.
    span: f64,
    speed: f64,
}

impl Squad {
    pub fn new(goal: PathPoint, formation: Formation, spacing: f64) -> Self {
        Self {
            members: Vec::new(),
            track: Track::default(),
            filter: QueryFilter::default(),
            is_over: false,
            is_unchecked: true,
            goal,
            formation,
            spacing,
            front: None,
            speed: 0.0,
            depth: 0.0,
            falls_short: false,
            row: Vec::new(),
        }
    }

    fn build(&self, walkers: &[Walker], stages: &[Stage]) -> Build {
        let (mut widest, mut speed) = (self.members[0], f64::INFINITY);
        for &index in &self.members {
            widest = if walkers[index].radius > walkers[widest].radius { index } else { widest };
            speed = if walkers[index].max_speed > 0.0 { speed.min(walkers[index].max_speed) } else { speed };
        }
        let (radius, cell) = (walkers[widest].radius, stages[walkers[widest].stage as usize].cell);
        let spacing = if self.spacing > 0.0 { self.spacing } else { 3.0 * radius };
        let (spacing, files) =
            (spacing.max(2.0 * radius).max(cell / 8.0), self.formation.files(self.members.len()));
        Build {
            widest,
            radius,
            spacing,
            files,
            span: spacing * (files as f64 / 2.0).max(1.0),
            speed: speed.min(1e30),
        }
    }

    /// Whether the route can still be followed from the tail on.
    fn is_good(&self, ground: WorldView) -> Result<bool> {
        let points = self.track.points_from(self.front.unwrap_or(0.0));
        let is_whole = points.clone().count() > 1 && points.clone().all(|point| point.via != Via::Unrefined);
        Ok(is_whole && tolerated(ground.check(points))?.is_some_and(|check| check.first_failure.is_none()))
    }

    /// The member to search from: of those like the widest, the one nearest to their middle.
    fn scout(&self, walkers: &[Walker], like: &Walker) -> Option<usize> {
        let alike = |index: &usize| walkers[*index].stage == like.stage && !walkers[*index].is_in_wall;
        let members = self.members.iter().copied().filter(alike);
        let sum = members.clone().fold(Vec2::default(), |sum, index| sum + walkers[index].position);
        let middle = sum * (1.0 / members.clone().count().max(1) as f64);
        let distance = |index: usize| (walkers[index].position - middle).length();
        members.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    /// Gives the foremost members the front rows, and those nearest the route the first ranks of a row.
    fn give_ranks(&mut self, walkers: &[Walker], plans: &mut [Plan], build: Build) {
        let start = self.track.spot(0.0, build.span);
        let sort = |members: &mut [usize], key: &dyn Fn(Vec2) -> f64| {
            let key = |index: usize| key(walkers[index].position - start.position);
            members.sort_unstable_by(|&a, &b| key(a).total_cmp(&key(b)).then(a.cmp(&b)));
        };
        sort(&mut self.members, &|offset| -offset.dot(start.forward));
        self.depth = -build.spacing;
        for row in self.formation.rows(self.members.len(), build.files) {
            sort(&mut self.members[row], &|offset| offset.cross(start.forward).abs());
            self.depth += build.spacing;
        }
        self.members.iter().enumerate().for_each(|(rank, &index)| plans[index].rank = rank);
        self.front = Some(self.depth / 2.0);
    }

    /// Lets a member that is just ahead of the one before it in rank take its place, so that none need overtake.
    fn promote(&mut self, walkers: &[Walker], plans: &mut [Plan], spacing: f64) {
        for rank in 1..self.members.len() {
            let [before, after] = [rank - 1, rank].map(|rank| self.members[rank]);
            let (first, offset) = (&walkers[before], walkers[after].position - walkers[before].position);
            let are_close = first.lead == Lead::Place
                && walkers[after].lead == Lead::Place
                && offset.length() < 4.0 * spacing;
            if are_close && offset.dot(unit(first.onward)) > spacing / 4.0 {
                self.members.swap(rank - 1, rank);
                (plans[before].rank, plans[after].rank) = (plans[after].rank, plans[before].rank);
            }
        }
    }

    /// How far the centres of members can be from the route on each side, from the tail to a little ahead.
    fn room(&self, front: f64, ground: WorldView, build: Build) -> Result<[f64; 2]> {
        let mut room = [(build.files - 1) as f64 * build.spacing; 2];
        let first = (front - self.depth - build.spacing).max(0.0);
        let last = (front + build.span + 2.0 * build.spacing).min(self.track.length());
        let soundings = ((last - first) / (build.spacing / 2.0)).clamp(1.0, SOUNDINGS) as u32;
        let mut before = self.track.spot(first, build.span);
        let mut stage = Stage::new(ground, before.floor)?;
        for sounding in (0..=soundings).take_while(|_| build.files > 1) {
            let spot = self
                .track
                .spot(first + (last - first) * f64::from(sounding) / f64::from(soundings), build.span);
            if spot.walk != before.walk {
                (before, stage, room) = (spot, Stage::new(ground, spot.floor)?, [0.0; 2]);
            }
            let (costs, at) = (&ground.costs, stage.grid_point(spot.position));
            let margin = stage.reach(build.radius) * stage.cell;
            let cell = costs.surface.lattice.cell_at(at);
            if !costs.surface.area().contains(cell) {
                continue;
            }
            let weight = costs.weight(cell);
            for (room, sign) in room.iter_mut().zip([-1.0, 1.0]) {
                let [edge, last_edge] = [spot, before].map(|spot| {
                    move |room: f64| {
                        stage.grid_point(spot.position + across(spot.forward) * (sign * (room + margin)))
                    }
                });
                // The line along the edge finds a thin wall that lies between two soundings.
                let fits = |room| {
                    costs.segment_cost(at, edge(room)).is_some_and(|segment| segment.max_weight <= weight)
                        && costs.sees(last_edge(room), edge(room))
                };
                while *room > 0.0 && !fits(*room) {
                    *room = (*room - (build.spacing / 4.0).max(*room / 16.0)).max(0.0);
                }
            }
            before = spot;
        }
        Ok(room)
    }

    /// Sends each member toward its place, and sets the speed by the one that is furthest behind.
    fn lay_out(&mut self, front: f64, crowd: Members, ground: WorldView, build: Build) -> Result<()> {
        let Members { walkers, plans, stages, views } = crowd;

        let [left, right] = self.room(front, ground, build)?;
        let files = (((left + right) / build.spacing + 1e-6) as usize + 1).min(build.files);
        let mut lag: f64 = 0.0;
        self.row.clear();
        self.row.make_room(files)?;
        for (number, ranks) in self.formation.rows(self.members.len(), files).enumerate() {
            self.depth = number as f64 * build.spacing;
            let (along, half) = (front - self.depth, (files - 1) as f64 * build.spacing / 2.0);
            let spot = self.track.spot(along, build.span);
            let (stage, side) = (Stage::new(ground, spot.floor)?, across(spot.forward));
            let middle = 0.0_f64.max(half - left).min(right - half);
            // Members keep their order from left to right, so that none crosses another.
            self.row.clear();
            self.row
                .extend(self.members[ranks].iter().map(|&index| (walkers[index].position.dot(side), index)));
            self.row.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (file, &(_, index)) in self.row.iter().enumerate() {
                let aside = middle + (file as f64 - (self.row.len() - 1) as f64 / 2.0) * build.spacing;
                let place = spot.position + side * aside + spot.forward * along.min(0.0);
                let place =
                    if stage.sees(&ground.costs, spot.position, place) { place } else { spot.position };
                let (walker, plan) = (&mut walkers[index], &mut plans[index]);
                plan.place = PathPoint::new(spot.floor, Point::from_vector(place));
                let (own, way) = (&stages[walker.stage as usize], place - walker.position);
                let own_ground =
                    if own.profile == ground.profile { ground } else { views.ground(own.profile) };
                let is_near = way.length() < FAR * own.cell + build.spacing * self.members.len() as f64;
                if walker.state != AgentState::Moving || walker.max_speed == 0.0 {
                    lag = lag.max(if walker.state == AgentState::AtLink { f64::INFINITY } else { 0.0 });
                } else if walker.floor == spot.floor
                    && is_near
                    && own.sees(&own_ground.costs, walker.position, place)
                {
                    (walker.lead, walker.aim, walker.onward) =
                        (Lead::Place, place, spot.forward * self.speed);
                    walker.wants_search = false;
                    lag = lag.max(way.dot(spot.forward).max(way.dot(side).abs()));
                } else {
                    if matches!(walker.lead, Lead::Place | Lead::Nothing) {
                        (walker.lead, walker.wants_search) = (Lead::Nothing, true);
                    }
                    lag = lag.max(if plan.falls_short { 0.0 } else { walker.left });
                }
            }
        }
        self.speed = build.speed * CRUISE * (1.25 - lag / (4.0 * build.spacing)).clamp(CRAWL, 1.0);
        Ok(())
    }
}

/// The parts of a crowd that a squad works on.
struct Members<'a> {
    walkers: &'a mut [Walker],
    plans: &'a mut [Plan],
    stages: &'a [Stage],
    views: &'a Views<'a>,
}

impl Crowd {
    /// Moves each squad on by one substep.
    pub(super) fn march(&mut self, views: &Views, seconds: f64, searches: &mut u32) -> Result<()> {
        for number in 0..self.squads.len() {
            let squad = &mut self.squads[number];
            squad.front = squad.front.map(|front| front + squad.speed * seconds);
            if !squad.is_over && (squad.front.is_none() || self.tick.is_multiple_of(TURNS)) {
                let filter = std::mem::take(&mut squad.filter);
                let outcome = self.direct(number, &filter, views, searches);
                self.squads[number].filter = filter;
                outcome?;
            }
        }
        Ok(())
    }

    fn direct(
        &mut self,
        number: usize,
        filter: &QueryFilter,
        views: &Views,
        searches: &mut u32,
    ) -> Result<()> {
        let squad = &mut self.squads[number];
        let build = squad.build(&self.walkers, &self.stages);
        let widest = self.walkers[build.widest];
        let stage = &self.stages[widest.stage as usize];
        let bound = tolerated(filter.bind(views.view(stage.profile), stage.profile))?;
        let filtered = tolerated(bound.as_ref().map(WorldView::filtered).transpose())?.flatten();
        let ground = filtered.unwrap_or(views.ground(stage.profile));
        if squad.is_unchecked && !squad.is_good(ground)? {
            let Some(scout) = squad.scout(&self.walkers, &widest).filter(|_| *searches > 0) else {
                squad.speed = 0.0;
                return Ok(());
            };
            *searches -= 1;
            let mut guide = Guide { views, stage, query: &mut self.query, path: &mut self.path };
            let start = Walker { position: self.walkers[scout].position, ..widest };
            let outcome = guide.find(&start, filter, squad.goal, self.options.mode, true)?;
            (squad.front, squad.falls_short) = (None, outcome != Some(Outcome::Found));
            if outcome.is_none() {
                self.disband(number);
                return Ok(());
            }
            squad.track.set(self.path.points())?;
        }
        squad.is_unchecked = false;
        if squad.front.is_none() {
            squad.give_ranks(&self.walkers, &mut self.plans, build);
        }
        squad.promote(&self.walkers, &mut self.plans, build.spacing);
        let (front, length) = (squad.front.unwrap_or(0.0), squad.track.length());
        let crowd =
            Members { walkers: &mut self.walkers, plans: &mut self.plans, stages: &self.stages, views };
        squad.lay_out(front.min(length), crowd, ground, build)?;
        if front >= length {
            self.disband(number);
        }
        Ok(())
    }

    /// Sends each member to its place, or as near to the goal as it can get if the route does not lead there.
    fn disband(&mut self, number: usize) {
        self.squads[number].is_over = true;
        for rank in 0..self.squads[number].members.len() {
            let squad = &self.squads[number];
            let index = squad.members[rank];
            let goal = if squad.falls_short { squad.goal } else { self.plans[index].place };
            let was_at_link = self.walkers[index].state == AgentState::AtLink;
            let lead = self.walkers[index].lead;
            self.assign(index, Task::Reach(goal));
            if was_at_link {
                let walker = &mut self.walkers[index];
                (walker.state, walker.lead) = (AgentState::AtLink, lead);
            }
        }
    }
}
