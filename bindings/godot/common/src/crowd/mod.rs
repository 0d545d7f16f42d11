//! A crowd on one map, whose agents have numbers and follow fields that scripts hold too.

mod saving;

pub use saving::ScriptCrowdInputs;

use crate::SharedField;
use std::collections::HashMap;
use std::sync::Arc;
use wayfield::{
    Agent, AgentId, AgentInfo, AgentSearch, AgentState, Crowd, CrowdOptions, Error, Formation, FullOrder,
    Knowledge, Map, Order, PathPoint, Point, Point3, Result,
};

/// A crowd whose agents are numbered from 0 as they are added. No number is used twice, short of a rollback.
pub struct ScriptCrowd {
    map: Arc<Map>,
    crowd: Crowd,
    next_id: i64,
    agents: HashMap<i64, AgentId>,
    numbers: HashMap<AgentId, i64>,
    /// Orders name a field by its place here. A place that no agent follows is used again.
    fields: Vec<SharedField>,
    followed: HashMap<AgentId, usize>,
    /// The library does not keep the maps that agents know alive.
    known: HashMap<AgentId, Arc<Map>>,
}

impl ScriptCrowd {
    /// An empty crowd.
    pub fn new(map: &Arc<Map>, options: CrowdOptions) -> Result<Self> {
        Ok(Self::of(map, Crowd::new(options)?))
    }

    fn of(map: &Arc<Map>, crowd: Crowd) -> Self {
        Self {
            map: map.clone(),
            crowd,
            next_id: 0,
            agents: HashMap::new(),
            numbers: HashMap::new(),
            fields: Vec::new(),
            followed: HashMap::new(),
            known: HashMap::new(),
        }
    }

    /// The crowd, to read its arrays.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// The agents' numbers, in the order of the crowd's arrays.
    pub fn ids(&self) -> impl Iterator<Item = i64> {
        self.crowd.ids().iter().map(|agent| self.numbers[agent])
    }

    /// The library's id for a number.
    pub fn agent(&self, id: i64) -> Result<AgentId> {
        self.agents.get(&id).copied().ok_or_else(|| Error::UnknownId(format!("the crowd has no agent {id}")))
    }

    fn agents(&self, ids: &[i64]) -> Result<Vec<AgentId>> {
        ids.iter().map(|&id| self.agent(id)).collect()
    }

    /// All about one agent.
    pub fn info(&self, id: i64) -> Result<AgentInfo> {
        self.crowd.info(self.agent(id)?)
    }

    /// Where an agent is, and then the points that it is going by.
    pub fn path(&self, id: i64) -> Result<impl Iterator<Item = PathPoint>> {
        self.crowd.path(self.agent(id)?)
    }

    /// The same as a line that lies on the ground of a level.
    pub fn path_3d(&mut self, id: i64) -> Result<&[Point3]> {
        self.crowd.path_3d(&self.map, self.agent(id)?)
    }

    /// The number and new state of each agent whose state the last step changed, unless it has been removed since.
    pub fn events(&self) -> impl Iterator<Item = (i64, AgentState)> {
        self.crowd.events().iter().filter_map(|event| Some((*self.numbers.get(&event.agent)?, event.state)))
    }

    /// The agents that a search takes in, in the order of the crowd's arrays.
    pub fn find(&mut self, search: &AgentSearch) -> Result<Vec<i64>> {
        Ok(self.crowd.find(search)?.map(|agent| self.numbers[&agent]).collect())
    }

    /// Of the agents that a search takes in, the one whose edge is nearest.
    pub fn nearest(&mut self, search: &AgentSearch) -> Result<Option<i64>> {
        Ok(self.crowd.nearest(search)?.map(|agent| self.numbers[&agent]))
    }

    /// The nearest other agent on an agent's floor, within `radius` of its centre and on any of `layers`.
    pub fn nearest_to(&mut self, id: i64, radius: f32, layers: u32) -> Result<Option<i64>> {
        let (info, ignored) = (self.info(id)?, Some(self.agent(id)?));
        let (Agent { position, floor, .. }, centre_3d) = (info.agent, info.position_3d);
        self.nearest(&AgentSearch {
            floor,
            layers,
            ignored,
            centre_3d,
            ..AgentSearch::around(position, radius)
        })
    }

    /// Adds an idle agent, and gives its number.
    pub fn add(&mut self, agent: Agent) -> Result<i64> {
        let added = self.crowd.add(&self.map, &[agent])?[0];
        Ok(self.number(added))
    }

    /// The same at a 3D point of a level.
    pub fn add_3d(&mut self, agent: Agent, point: Point3) -> Result<i64> {
        let added = self.crowd.add_3d(&self.map, &[agent], &[point])?[0];
        Ok(self.number(added))
    }

    fn number(&mut self, added: AgentId) -> i64 {
        let id = self.next_id;
        self.agents.insert(id, added);
        self.numbers.insert(added, id);
        self.next_id += 1;
        id
    }

    /// Changes an agent's settings or position.
    pub fn change(&mut self, id: i64, change: impl FnOnce(&mut Agent)) -> Result<()> {
        let mut agent = self.info(id)?.agent;
        let (held, profile) = (self.agent(id)?, agent.profile);
        change(&mut agent);
        self.crowd.set(&self.map, &[held], &[agent])?;
        // A new profile ends its order.
        if agent.profile != profile {
            self.followed.remove(&held);
        }
        Ok(())
    }

    /// Puts agents where the game has moved them in `seconds`.
    pub fn place(&mut self, ids: &[i64], positions: &[Point], seconds: f32) -> Result<()> {
        self.crowd.place(&self.agents(ids)?, positions, seconds)
    }

    /// The same for 3D points of a level.
    pub fn place_3d(&mut self, ids: &[i64], points: &[Point3], seconds: f32) -> Result<()> {
        self.crowd.place_3d(&self.map, &self.agents(ids)?, points, seconds)
    }

    /// Sets what agents plan with. The crowd keeps a map alive while an agent knows it.
    pub fn set_knowledge(&mut self, ids: &[i64], knowledge: &Knowledge) -> Result<()> {
        let agents = self.agents(ids)?;
        self.crowd.set_knowledge(&self.map, &agents, knowledge)?;
        for agent in agents {
            match knowledge.map {
                Some(map) => self.known.insert(agent, map.clone()),
                None => self.known.remove(&agent),
            };
        }
        Ok(())
    }

    /// Removes an agent.
    pub fn remove(&mut self, id: i64) -> Result<()> {
        let agent = self.agent(id)?;
        self.crowd.remove(&[agent])?;
        self.agents.remove(&id);
        self.numbers.remove(&agent);
        self.followed.remove(&agent);
        self.known.remove(&agent);
        Ok(())
    }

    /// Puts those of the agents that wait at a link at its far end.
    pub fn take_links(&mut self, ids: &[i64]) -> Result<()> {
        self.crowd.take_links(&self.agents(ids)?)
    }

    /// Gives an order that names no field: to each agent, or to all as a squad with a formation and spacing.
    pub fn order<'a>(
        &mut self,
        ids: &[i64],
        order: impl Into<FullOrder<'a>>,
        squad: Option<(Formation, f32)>,
    ) -> Result<()> {
        let agents = self.agents(ids)?;
        match squad {
            Some((formation, spacing)) => {
                self.crowd.order_squad(&self.map, &agents, order, formation, spacing)?
            }
            None => self.crowd.order(&self.map, &agents, order)?,
        }
        for agent in &agents {
            self.followed.remove(agent);
        }
        Ok(())
    }

    /// Has agents follow a field of this map and their profile, which the crowd keeps alive and up to date.
    pub fn follow_field(&mut self, ids: &[i64], field: &SharedField) -> Result<()> {
        self.follow_field_until(ids, field, 0.0, Point::default())
    }

    /// The same, with a distance to stop short by and a direction to turn to then.
    pub fn follow_field_until(
        &mut self,
        ids: &[i64],
        field: &SharedField,
        stop_distance: f32,
        facing: Point,
    ) -> Result<()> {
        self.check_field(ids, field)?;
        let known = self.fields.iter().position(|held| held == field);
        let is_free = |place: &usize| !self.followed.values().any(|followed| followed == place);
        let place = known.or_else(|| (0..self.fields.len()).find(is_free)).unwrap_or(self.fields.len());
        let agents = self.agents(ids)?;
        let order = Order::FollowField(place as u64);
        self.crowd.order(&self.map, &agents, FullOrder { order, stop_distance, facing })?;
        match self.fields.get_mut(place) {
            Some(held) => *held = field.clone(),
            None => self.fields.push(field.clone()),
        }
        self.followed.extend(agents.into_iter().map(|agent| (agent, place)));
        Ok(())
    }

    fn check_field(&self, ids: &[i64], field: &SharedField) -> Result<()> {
        // Either fault would otherwise fail every later step, for all the agents.
        if !Arc::ptr_eq(field.map(), &self.map) {
            return Err(crate::invalid("the field was made on another map than the crowd's"));
        }
        let profile = field.profile();
        for &id in ids {
            let own = self.info(id)?.agent.profile;
            if own != profile {
                return Err(crate::invalid(format!("agent {id} has profile {own}, and the field {profile}")));
            }
        }
        Ok(())
    }

    /// Moves every agent on by `seconds`.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        SharedField::with_all(&self.fields, |fields| self.crowd.step(&self.map, fields, seconds))
    }
}
