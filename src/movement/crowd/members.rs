//! Adding, changing and removing agents. Each call checks everything before it changes anything.

use super::floors::{Views, place_of};
use super::level::Upright;
use super::motion::{Flags, Lead, Motion, unit};
use super::plan::Plan;
use super::{Agent, AgentId, AgentState, Arrays, Crowd};
use crate::core::{Error, Point, Result, Vec2, ensure};
use crate::grid::unique_id;
use crate::map::Map;
use crate::memory::TryGrow;
use crate::path::{PathPoint, WorldView};

/// The most agents in one crowd.
pub(super) const MAX_AGENTS: usize = 1 << 24;
/// The share of its radius, or of its move, by which a body that the game moves may miss its place unnoticed.
const SLIP: f64 = 0.05;

impl Crowd {
    /// Adds idle agents, and gives their ids.
    pub fn add(&mut self, map: &Map, agents: &[Agent]) -> Result<&[AgentId]> {
        let first = self.ids.len();
        self.add_each(map, agents.iter().copied())?;
        Ok(&self.ids[first..])
    }

    /// Gives the views of their profiles.
    pub(super) fn add_each<'a>(
        &mut self,
        map: &'a Map,
        agents: impl ExactSizeIterator<Item = Agent> + Clone,
    ) -> Result<Views<'a>> {
        let (first, count) = (self.ids.len(), agents.len());
        if count > MAX_AGENTS - first {
            return Err(Error::TooLarge(format!("{first} agents and {count} more are over {MAX_AGENTS}")));
        }
        let views = check_agents(&mut self.floors, map, agents.clone())?;
        self.reserve(first + count)?;
        for (index, agent) in (first..).zip(agents) {
            self.push(AgentId(unique_id()), Plan::default());
            self.slots[index] = self.motions.len() as u32;
            self.motions.push(Motion::new(index));
            self.configure(index, &agent, views.ground(agent.profile), true)?;
        }
        Ok(views)
    }

    /// Makes room for so many agents in all.
    pub(super) fn reserve(&mut self, total: usize) -> Result<()> {
        let (more, bytes) = (total.saturating_sub(self.ids.len()), total * size_of::<(AgentId, usize)>());
        let Arrays { positions, velocities, headings, floors, states } = &mut self.arrays;
        self.indexes.try_reserve(more).map_err(|_| Error::OutOfMemory { bytes })?;
        [positions, velocities, headings].into_iter().try_for_each(|points| points.make_room(more))?;
        [floors, &mut self.slots].into_iter().try_for_each(|numbers| numbers.make_room(more))?;
        states.make_room(more)?;
        self.ids.make_room(more)?;
        self.plans.make_room(more)?;
        self.motions.make_room(more)
    }

    /// Adds an agent to all that is by index.
    pub(super) fn push(&mut self, id: AgentId, plan: Plan) {
        let Arrays { positions, velocities, headings, floors, states } = &mut self.arrays;
        [positions, velocities, headings].into_iter().for_each(|points| points.push(Point::default()));
        [floors, &mut self.slots].into_iter().for_each(|numbers| numbers.push(0));
        states.push(AgentState::Idle);
        self.indexes.insert(id, self.ids.len());
        self.ids.push(id);
        self.plans.push(plan);
    }

    /// Replaces each agent's settings and position. It keeps its velocity, and its order unless its profile
    /// changes.
    pub fn set(&mut self, map: &Map, ids: &[AgentId], agents: &[Agent]) -> Result<()> {
        ensure!(ids.len() == agents.len(), "{} agents cannot take {} settings", ids.len(), agents.len());
        self.change(map, ids, |place, agent| *agent = agents[place])
    }

    /// Lets `change` alter the settings of each agent, given its place in `ids`. What it leaves alone stays as it is, the
    /// position too. It is asked twice, and must do the same.
    pub fn change(&mut self, map: &Map, ids: &[AgentId], change: impl Fn(usize, &mut Agent)) -> Result<()> {
        self.check_ids(ids)?;
        let changed = |crowd: &Self, place: usize| {
            let index = crowd.indexes[&ids[place]];
            let mut agent = crowd.settings(index);
            change(place, &mut agent);
            (index, agent)
        };
        let mut floors = std::mem::take(&mut self.floors);
        // A bake may have taken away the floor that an agent was on in the last step.
        let to_check = |place| {
            let (index, agent) = changed(self, place);
            let is_as_it_was = self.clock.upright.is_some() && agent.floor == self.arrays.floors[index];
            Agent { floor: if is_as_it_was { 0 } else { agent.floor }, ..agent }
        };
        let checked = check_agents(&mut floors, map, (0..ids.len()).map(to_check));
        self.floors = floors;
        let mut views = checked?;
        for place in 0..ids.len() {
            let (index, agent) = changed(self, place);
            if agent.profile != self.plans[index].agent.profile {
                self.drop_task(index);
            }
            let is_moved = self.motion(index).point() != PathPoint::new(agent.floor, agent.position);
            self.configure(index, &agent, views.load(agent.profile)?, is_moved)?;
        }
        Ok(())
    }

    /// Puts agents where the game has moved them, on their floors. On a level each gets the ground that is nearest
    /// to its height, in the next step. One that has not gone as its velocity asked, over
    /// `seconds`, counts as held up.
    pub fn place(&mut self, ids: &[AgentId], positions: &[Point], seconds: f32) -> Result<()> {
        self.place_each(ids, positions.iter().copied(), seconds)
    }

    pub(super) fn place_each(
        &mut self,
        ids: &[AgentId],
        positions: impl ExactSizeIterator<Item = Point> + Clone,
        seconds: f32,
    ) -> Result<()> {
        ensure!(
            ids.len() == positions.len(),
            "{} agents cannot take {} positions",
            ids.len(),
            positions.len()
        );
        ensure!(
            seconds >= 0.0 && seconds.is_finite(),
            "the time is {seconds}; it must be finite and zero or more"
        );
        self.check_ids(ids)?;
        for (index, position) in positions.clone().enumerate() {
            ensure!(position.is_finite(), "position {index}, {position}, is not finite");
        }
        for (&id, position) in ids.iter().zip(positions) {
            let index = self.index(id)?;
            let (is_level, motion) = (self.clock.upright.is_some(), self.parts(index).0);
            let (asked, made) = (motion.velocity * f64::from(seconds), position.vector() - motion.position);
            if motion.is_under_way() && made.dot(asked) < 0.25 * asked.dot(asked) {
                motion.note_pace(0.0, motion.radius, seconds, 1.0);
            }
            // The step has checked the way that it asked for, so a body that went that way carries on as if it had walked.
            if motion.flags.has(Flags::MOVED_BY_GAME)
                && (made - asked).length() <= SLIP * motion.radius().max(asked.length())
            {
                motion.position = position.vector();
            }
            let is_far = motion.place(PathPoint::new(motion.floor, position));
            motion.flags.0 |= if is_far && is_level { Flags::UNSEATED } else { 0 };
            self.publish(index);
        }
        Ok(())
    }

    /// Removes agents. One that is named twice is removed once.
    pub fn remove(&mut self, ids: &[AgentId]) -> Result<()> {
        self.check_ids(ids)?;
        for id in ids {
            let Some(index) = self.indexes.remove(id) else { continue };
            let slot = self.slots[index];
            self.motions.swap_remove(slot as usize);
            if let Some(moved) = self.motions.get(slot as usize) {
                self.slots[moved.index as usize] = slot;
            }
            let Arrays { positions, velocities, headings, floors, states } = &mut self.arrays;
            [positions, velocities, headings].into_iter().for_each(|points| _ = points.swap_remove(index));
            [floors, &mut self.slots].into_iter().for_each(|numbers| _ = numbers.swap_remove(index));
            states.swap_remove(index);
            self.ids.swap_remove(index);
            self.plans.swap_remove(index);
            if let Some(place) = self.ids.get(index).and_then(|moved| self.indexes.get_mut(moved)) {
                *place = index;
                self.parts(index).0.index = index as u32;
            }
            (self.is_grouped, self.scratch.is_grid_current) = (false, false);
        }
        Ok(())
    }

    /// Puts those of the agents that wait at a link at its far end, from where they go on.
    pub fn take_links(&mut self, ids: &[AgentId]) -> Result<()> {
        self.check_ids(ids)?;
        for &id in ids {
            let index = self.index(id)?;
            let (motion, plan) = self.parts(index);
            if motion.state == AgentState::AtLink {
                plan.cross_link(motion);
                self.publish(index);
            }
        }
        Ok(())
    }

    fn configure(&mut self, index: usize, agent: &Agent, ground: WorldView, is_moved: bool) -> Result<()> {
        self.clock.upright = Upright::of(ground.frame);
        let context = place_of(&mut self.floors, agent.profile, agent.floor)?;
        let (motion, plan) = self.parts(index);
        motion.place(PathPoint::new(agent.floor, agent.position));
        if let Some(footing) = ground.footing().filter(|_| is_moved) {
            let height =
                footing.height(motion.point()).or_else(|| footing.of_centre().height(motion.point()));
            motion.height = height.unwrap_or(motion.height);
            motion.flags.set(Flags::UNSEATED, height.is_none());
        }
        motion.configure(agent);
        if agent.heading != Point::default() && agent.heading != motion.heading {
            motion.heading = Point::from_vector(unit(agent.heading.vector()));
        }
        if motion.is_fixed() {
            motion.velocity = Vec2::default();
        }
        motion.flags.set(Flags::UNSURVEYED, true);
        (motion.context, plan.agent) = (context, *agent);
        self.publish(index);
        Ok(())
    }
}

/// Checks agents, and lists their floors.
fn check_agents<'a>(
    floors: &mut Vec<(u32, u32)>,
    map: &'a Map,
    agents: impl Iterator<Item = Agent>,
) -> Result<Views<'a>> {
    let mut views = Views::new(map);
    for (index, agent) in agents.enumerate() {
        agent.check(index, views.load(agent.profile)?)?;
        place_of(floors, agent.profile, agent.floor)?;
    }
    Ok(views)
}

impl Motion {
    /// A position that was read and written back keeps the precision that it has inside. It says whether the agent has gone far.
    fn place(&mut self, point: PathPoint) -> bool {
        if self.point() == point {
            return false;
        }
        let is_far =
            point.floor != self.floor || (point.position.vector() - self.position).length() > self.radius();
        (self.position, self.floor) = (point.position.vector(), point.floor);
        self.note_placed(is_far);
        is_far
    }

    pub(super) fn note_placed(&mut self, is_far: bool) {
        self.flags.set(Flags::UNSURVEYED, true);
        self.flags.0 |=
            if is_far && matches!(self.lead, Lead::End | Lead::Waypoint) { Flags::ASTRAY } else { 0 };
    }
}
