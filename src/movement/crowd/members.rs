//! Adding, changing and removing agents. Each call checks everything before it changes anything.

use super::floors::{Views, place_of};
use super::motion::{Flags, Lead, Motion, unit};
use super::plan::Plan;
use super::{Agent, AgentId, AgentState, Arrays, Crowd};
use crate::core::{Error, Point, Result, Vec2, ensure};
use crate::grid::unique_id;
use crate::map::Map;
use crate::memory::TryGrow;
use crate::path::PathPoint;

/// The most agents in one crowd.
pub(super) const MAX_AGENTS: usize = 1 << 24;
/// The share of its radius, or of its move, by which a body that the game moves may miss its place unnoticed.
const SLIP: f64 = 0.05;

impl Crowd {
    /// Adds idle agents, and gives their ids.
    pub fn add(&mut self, map: &Map, agents: &[Agent]) -> Result<&[AgentId]> {
        let (first, count) = (self.ids.len(), agents.len());
        if count > MAX_AGENTS - first {
            return Err(Error::TooLarge(format!("{first} agents and {count} more are over {MAX_AGENTS}")));
        }
        self.check_agents(map, agents.iter().copied())?;
        self.reserve(first + count)?;
        for (index, agent) in (first..).zip(agents) {
            self.push(AgentId(unique_id()), Plan::default());
            self.slots[index] = self.motions.len() as u32;
            self.motions.push(Motion::new(index));
            self.configure(index, agent)?;
        }
        Ok(&self.ids[first..])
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
        let checked = check_agents(&mut floors, map, (0..ids.len()).map(|place| changed(self, place).1));
        self.floors = floors;
        checked?;
        for place in 0..ids.len() {
            let (index, agent) = changed(self, place);
            if agent.profile != self.plans[index].agent.profile {
                self.drop_task(index);
            }
            self.configure(index, &agent)?;
        }
        Ok(())
    }

    /// Puts agents where the game has moved them, on their floors. One that has not gone as its velocity asked, over
    /// `seconds`, counts as held up.
    pub fn place(&mut self, ids: &[AgentId], positions: &[Point], seconds: f32) -> Result<()> {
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
        for (index, position) in positions.iter().enumerate() {
            ensure!(position.is_finite(), "position {index}, {position}, is not finite");
        }
        for (&id, &position) in ids.iter().zip(positions) {
            let index = self.index(id)?;
            let motion = self.parts(index).0;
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
            motion.place(PathPoint::new(motion.floor, position));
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

    fn check_agents(&mut self, map: &Map, agents: impl Iterator<Item = Agent>) -> Result<()> {
        check_agents(&mut self.floors, map, agents)
    }

    fn configure(&mut self, index: usize, agent: &Agent) -> Result<()> {
        let context = place_of(&mut self.floors, agent.profile, agent.floor)?;
        let (motion, plan) = self.parts(index);
        motion.place(PathPoint::new(agent.floor, agent.position));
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
fn check_agents(floors: &mut Vec<(u32, u32)>, map: &Map, agents: impl Iterator<Item = Agent>) -> Result<()> {
    let mut views = Views::new(map);
    for (index, agent) in agents.enumerate() {
        agent.check(index, views.load(agent.profile)?)?;
        place_of(floors, agent.profile, agent.floor)?;
    }
    Ok(())
}

impl Motion {
    /// A position that was read and written back keeps the precision that it has inside.
    fn place(&mut self, point: PathPoint) {
        if self.point() != point {
            let is_far = point.floor != self.floor
                || (point.position.vector() - self.position).length() > self.radius();
            (self.position, self.floor) = (point.position.vector(), point.floor);
            self.flags.set(Flags::UNSURVEYED, true);
            self.flags.0 |=
                if is_far && matches!(self.lead, Lead::End | Lead::Waypoint) { Flags::ASTRAY } else { 0 };
        }
    }
}
