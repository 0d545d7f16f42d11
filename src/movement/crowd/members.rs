//! Adding, changing and removing agents. Each call checks everything before it changes anything.

use super::stage::{Stage, Views};
use super::walker::{Lead, Plan, Task, Walker};
use super::{Agent, AgentId, AgentState, Crowd};
use crate::core::{Error, Point, Result, ensure};
use crate::grid::unique_id;
use crate::map::Map;
use crate::memory::TryGrow;

/// The most agents in one crowd.
const MAX_AGENTS: usize = 1 << 24;

impl Crowd {
    /// Adds idle agents, and gives their ids.
    pub fn add(&mut self, map: &Map, agents: &[Agent]) -> Result<&[AgentId]> {
        let (first, count) = (self.ids.len(), agents.len());
        if count > MAX_AGENTS - first {
            return Err(Error::TooLarge(format!("{first} agents and {count} more are over {MAX_AGENTS}")));
        }
        let views = self.check_agents(map, agents)?;
        let bytes = (first + count) * size_of::<(AgentId, usize)>();
        self.places.try_reserve(count).map_err(|_| Error::OutOfMemory { bytes })?;
        self.ids.make_room(count)?;
        self.walkers.make_room(count)?;
        self.plans.make_room(count)?;
        self.positions.make_room(count)?;
        self.velocities.make_room(count)?;
        self.floors.make_room(count)?;
        self.states.make_room(count)?;
        for (index, agent) in (first..).zip(agents) {
            let id = AgentId(unique_id());
            self.places.insert(id, index);
            self.ids.push(id);
            self.walkers.push(Walker { pace: 1.0, ..Walker::default() });
            self.plans.push(Plan::default());
            self.positions.push(Point::default());
            self.velocities.push(Point::default());
            self.floors.push(0);
            self.states.push(AgentState::Idle);
            self.configure(&views, index, agent)?;
        }
        Ok(&self.ids[first..])
    }

    /// Replaces each agent's settings and position. It keeps its velocity, and its order unless its profile
    /// changes.
    pub fn set(&mut self, map: &Map, ids: &[AgentId], agents: &[Agent]) -> Result<()> {
        ensure!(ids.len() == agents.len(), "{} agents cannot take {} settings", ids.len(), agents.len());
        self.check_ids(ids)?;
        let views = self.check_agents(map, agents)?;
        for (&id, agent) in ids.iter().zip(agents) {
            let index = self.place(id)?;
            if agent.profile != self.plans[index].agent.profile {
                self.assign(index, Task::Stand);
            }
            self.configure(&views, index, agent)?;
        }
        Ok(())
    }

    /// Removes agents. One that is named twice is removed once.
    pub fn remove(&mut self, ids: &[AgentId]) -> Result<()> {
        self.check_ids(ids)?;
        for id in ids {
            let Some(index) = self.places.remove(id) else { continue };
            self.ids.swap_remove(index);
            self.walkers.swap_remove(index);
            self.plans.swap_remove(index);
            self.positions.swap_remove(index);
            self.velocities.swap_remove(index);
            self.floors.swap_remove(index);
            self.states.swap_remove(index);
            if let Some(place) = self.ids.get(index).and_then(|moved| self.places.get_mut(moved)) {
                *place = index;
            }
            self.is_grouped = false;
        }
        Ok(())
    }

    /// Puts those of the agents that wait at a link at its far end, from where they go on.
    pub fn take_links(&mut self, ids: &[AgentId]) -> Result<()> {
        self.check_ids(ids)?;
        for &id in ids {
            let index = self.place(id)?;
            if self.walkers[index].state == AgentState::AtLink {
                self.plans[index].cross_link(&mut self.walkers[index]);
                self.publish(index);
            }
        }
        Ok(())
    }

    /// Checks agents, and makes their stages.
    fn check_agents<'a>(&mut self, map: &'a Map, agents: &[Agent]) -> Result<Views<'a>> {
        let mut views = Views::new(map);
        for (index, agent) in agents.iter().enumerate() {
            let ground = views.load(agent.profile)?;
            agent.check(index, ground)?;
            Stage::find(&mut self.stages, ground, agent.floor)?;
        }
        Ok(views)
    }

    fn configure(&mut self, views: &Views, index: usize, agent: &Agent) -> Result<()> {
        let walker = &mut self.walkers[index];
        // A position that was read and written back keeps the precision that it has inside.
        if walker.point() != crate::path::PathPoint::new(agent.floor, agent.position) {
            (walker.position, walker.floor) = (agent.position.vector(), agent.floor);
            walker.is_astray = matches!(walker.lead, Lead::End | Lead::Waypoint);
        }
        walker.stage = Stage::find(&mut self.stages, views.ground(agent.profile), agent.floor)?;
        (walker.radius, walker.max_speed) = (agent.radius.into(), agent.max_speed.into());
        walker.acceleration = if agent.acceleration > 0.0 { agent.acceleration } else { f32::MAX }.into();
        (walker.is_unsurveyed, self.plans[index].agent) = (true, *agent);
        self.publish(index);
        Ok(())
    }
}
