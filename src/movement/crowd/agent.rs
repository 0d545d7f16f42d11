//! Agents as callers see them.

use crate::core::{Point, Result, ensure};
use crate::path::{PathPoint, WorldView};

/// Names an agent of one crowd. No id is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AgentId(pub(crate) u64);

/// A disc that moves. Lengths are in world units and times in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agent {
    /// Where its centre is. If that is in a wall, it walks out.
    pub position: Point,
    /// The floor that it is on.
    pub floor: u32,
    /// The number of its profile.
    pub profile: u32,
    /// Up to half the width of the profile's body. With 0 it passes through other agents.
    pub radius: f32,
    /// It never goes faster, even when pushed. With 0 nothing moves it.
    pub max_speed: f32,
    /// The most that it changes its own velocity in a second; 0 for no limit.
    pub acceleration: f32,
    /// Stops at each link until [`Crowd::take_links`](super::Crowd::take_links), instead of crossing at once.
    pub waits_at_links: bool,
}

impl Agent {
    /// An agent of profile 0 on floor 0, which reaches its top speed in a quarter of a second.
    pub fn new(position: Point, radius: f32, max_speed: f32) -> Self {
        Self { position, radius, max_speed, acceleration: 4.0 * max_speed, ..Self::default() }
    }

    pub(super) fn check(&self, index: usize, ground: WorldView) -> Result<()> {
        let Self { position, radius, max_speed, acceleration, .. } = *self;
        ensure!(position.is_finite(), "the position of agent {index}, {position}, is not finite");
        for (name, value) in [("radius", radius), ("max_speed", max_speed), ("acceleration", acceleration)] {
            ensure!(
                value >= 0.0 && value.is_finite(),
                "the {name} of agent {index} is {value}; it must be finite and zero or more"
            );
        }
        ground.reach(self.floor, radius).map(drop)
    }
}

/// What an agent is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no order. Others can push it aside, as they can any agent that stands.
    #[default]
    Idle,
    /// It is on its way, or waiting for its turn to search.
    Moving,
    /// It stands at its goal, or against others that got there first.
    Arrived,
    /// It waits at a link for [`Crowd::take_links`](super::Crowd::take_links).
    AtLink,
    /// There is no way to its goal. It goes on by itself if an edit opens one.
    Unreachable,
}

/// All about one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentInfo {
    /// Its place in the crowd's arrays.
    pub index: usize,
    /// Its settings, with its present position and floor.
    pub agent: Agent,
    /// In world units a second.
    pub velocity: Point,
    /// What it is doing.
    pub state: AgentState,
    /// The far end of the link that it waits at, with the link's `user_id` in `via`.
    pub link: Option<PathPoint>,
    /// The length of the rest of its way; 0 unless it is moving or at a link. On a field it is reckoned from the
    /// cost, and in a squad it is the way to its place.
    pub distance_left: f32,
}
