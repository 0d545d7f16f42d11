//! Many agents that follow paths and fields, avoid one another and slide along walls.
//!
//! An agent that is on open ground stays on it: every move is checked against the surface. Agents are kept in
//! parallel arrays, and ties between them go by their place there, so no result depends on an id. A crowd holds
//! no version of a map between calls.

mod agent;
mod avoid;
mod escape;
mod flow;
mod formation;
mod members;
mod motion;
mod neighbours;
mod orders;
mod route;
mod settle;
mod squad;
mod stage;
mod step;
mod track;
mod walker;
mod walls;

use crate::core::{Error, Point, Result, ensure};
use crate::grid::Version;
use crate::map::Mode;
use crate::path::Path;
use crate::query::Query;
use neighbours::Neighbours;
use settle::Gatherings;
use squad::Squad;
use stage::Stage;
use std::collections::HashMap;
use walker::{Plan, Walker};

pub use agent::{Agent, AgentId, AgentInfo, AgentState};
pub use formation::Formation;
pub use orders::Order;

/// How a crowd searches for paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrowdOptions {
    /// The kind of search.
    pub mode: Mode,
    /// The most searches in one step, at least 1. Agents that need one take turns.
    pub searches_per_step: u32,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self { mode: Mode::Fast, searches_per_step: 64 }
    }
}

/// Agents that are stepped together and read back as arrays.
///
/// The arrays share one order. New agents go at the end, and the last takes the place of one that is removed.
///
/// ```
/// use wayfield::{Agent, AgentState, Crowd, Map, Order, Point};
///
/// let (map, mut crowd) = (Map::new(16, 16)?, Crowd::default());
/// let agents = crowd.add(&map, &[Agent::new(Point::new(2.0, 2.0), 0.3, 4.0)])?.to_vec();
/// crowd.order(&map, &agents, Order::GoTo(Point::new(12.0, 9.0).into()))?;
/// for _ in 0..240 {
///     crowd.step(&map, &mut [], 1.0 / 60.0)?;
/// }
/// assert_eq!(crowd.states(), [AgentState::Arrived]);
/// # Ok::<(), wayfield::Error>(())
/// ```
#[derive(Default)]
pub struct Crowd {
    options: CrowdOptions,
    ids: Vec<AgentId>,
    /// Only ever looked up in.
    places: HashMap<AgentId, usize>,
    walkers: Vec<Walker>,
    plans: Vec<Plan>,
    positions: Vec<Point>,
    velocities: Vec<Point>,
    floors: Vec<u32>,
    states: Vec<AgentState>,
    stages: Vec<Stage>,
    squads: Vec<Squad>,
    /// The key of each field with the place of an agent that follows it, in order.
    flocks: Vec<(u64, usize)>,
    /// Whether `flocks` and the squads' members are up to date.
    is_grouped: bool,
    /// The id and revision of the map that every agent last looked at.
    version: Option<Version>,
    /// Counts substeps, so that agents can take turns at work that need not be done in each.
    tick: usize,
    /// The place of the agent that has first claim on a search.
    next_to_search: usize,
    neighbours: Neighbours,
    gatherings: Gatherings,
    query: Query,
    path: Path,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(options: CrowdOptions) -> Result<Self> {
        ensure!(options.searches_per_step > 0, "searches_per_step is 0; it must be at least 1");
        Ok(Self { options, ..Self::default() })
    }

    /// The agents.
    pub fn ids(&self) -> &[AgentId] {
        &self.ids
    }

    /// Where each agent's centre is.
    pub fn positions(&self) -> &[Point] {
        &self.positions
    }

    /// How each agent moved at the end of the last step, in world units a second.
    pub fn velocities(&self) -> &[Point] {
        &self.velocities
    }

    /// The floor that each agent is on.
    pub fn floors(&self) -> &[u32] {
        &self.floors
    }

    /// What each agent is doing.
    pub fn states(&self) -> &[AgentState] {
        &self.states
    }

    /// All about one agent.
    pub fn info(&self, id: AgentId) -> Result<AgentInfo> {
        let index = self.place(id)?;
        let (plan, state) = (&self.plans[index], self.states[index]);
        Ok(AgentInfo {
            index,
            agent: Agent { position: self.positions[index], floor: self.floors[index], ..plan.agent },
            velocity: self.velocities[index],
            state,
            link: plan.link.filter(|_| state == AgentState::AtLink),
            distance_left: match state {
                AgentState::Moving | AgentState::AtLink => self.walkers[index].left as f32,
                _ => 0.0,
            },
        })
    }

    fn place(&self, id: AgentId) -> Result<usize> {
        let unknown = || Error::UnknownId(format!("agent {} was removed or is of another crowd", id.0));
        self.places.get(&id).copied().ok_or_else(unknown)
    }

    fn check_ids(&self, ids: &[AgentId]) -> Result<()> {
        ids.iter().try_for_each(|&id| self.place(id).map(drop))
    }

    /// Copies what callers see of an agent into the arrays.
    #[inline]
    fn publish(&mut self, index: usize) {
        let walker = &self.walkers[index];
        self.positions[index] = Point::from_vector(walker.position);
        self.velocities[index] = Point::from_vector(walker.velocity);
        (self.floors[index], self.states[index]) = (walker.floor, walker.state);
    }
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Crowd").field("options", &self.options).field("agents", &self.ids.len()).finish()
    }
}
