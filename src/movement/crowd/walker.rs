//! An agent's working state, in two parts: what every step reads, and what few do. All is in world units.

use super::{Agent, AgentState};
use crate::core::{Direction, Point, Vec2};
use crate::movement::Follower;
use crate::path::PathPoint;

/// The share of its acceleration that an agent plans to brake with.
const BRAKING: f64 = 0.8;

/// What leads an agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lead {
    /// Nothing, or nothing until it has searched.
    #[default]
    Nothing,
    /// `aim` is where it stops.
    End,
    /// `aim` is a waypoint of its follower, with more to come.
    Waypoint,
    /// `aim` is its place in a squad, which moves at `onward`.
    Place,
    Field,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walker {
    pub position: Vec2,
    /// How it last moved.
    pub velocity: Vec2,
    /// The velocity that it keeps up by itself, which leaves out being parted from others.
    pub drive: Vec2,
    /// The velocity that it would have if it were alone.
    pub wish: Vec2,
    /// Added to the wish, to miss others.
    pub dodge: Vec2,
    pub aim: Vec2,
    /// The direction of the line that leads to a waypoint, or the velocity of a place.
    pub onward: Vec2,
    /// The length of the path after `aim`.
    pub beyond: f64,
    /// The length of the way that is left, as far as it is known.
    pub left: f64,
    /// The share of its wish that the queue ahead allows.
    pub pace: f64,
    /// Seconds of getting nowhere, less those of getting on.
    pub stalled: f64,
    /// Seconds of trying to get round others that have arrived, counting less while it gets on.
    pub held: f64,
    pub radius: f64,
    pub max_speed: f64,
    pub acceleration: f64,
    pub floor: u32,
    /// Its place among the crowd's stages.
    pub stage: u32,
    pub lead: Lead,
    pub state: AgentState,
    /// The corner of its cell that it is cutting.
    pub squeeze: Option<Direction>,
    pub is_in_squad: bool,
    pub wants_search: bool,
    /// Whether it has been placed, or the map edited, since it last looked at the ground under it.
    pub is_unsurveyed: bool,
    /// Whether the map has been edited since its path was checked.
    pub is_unchecked: bool,
    /// Whether it must find its place on its path before going on.
    pub is_astray: bool,
    pub is_in_wall: bool,
    /// Whether a wall changed its last move, or may change the next.
    pub touches_wall: bool,
}

/// What an agent has been told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Stand,
    Seek(Point),
    Reach(PathPoint),
    Flow(u64),
    /// With the squad that has this place in the crowd.
    March(usize),
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub agent: Agent,
    pub task: Task,
    pub follower: Follower,
    /// Whether the follower's path ends short of the goal.
    pub falls_short: bool,
    /// The far end of the link that it stands at.
    pub link: Option<PathPoint>,
    /// Where it is heading while it is in a wall.
    pub exit: Option<Vec2>,
    /// In a squad: its place in the full formation, counted from the front, and where it should be now.
    pub rank: usize,
    pub place: PathPoint,
}

impl Walker {
    pub fn point(&self) -> PathPoint {
        PathPoint::new(self.floor, Point::from_vector(self.position))
    }

    /// Wishes to go along `way`, no faster than lets it stop within `left`.
    #[inline]
    pub fn head(&mut self, way: Vec2, length: f64, left: f64, seconds: f64) {
        let mut speed = self.max_speed;
        let stopping = 2.0 * BRAKING * self.acceleration * left;
        if stopping < speed * speed {
            speed = stopping.sqrt();
        }
        if left < speed * seconds {
            speed = left / seconds;
        }
        (self.wish, self.left) = (way * (speed / length.max(f64::MIN_POSITIVE)), left);
    }

    #[inline]
    pub fn can_stop_within(&self, distance: f64) -> bool {
        self.drive.dot(self.drive) <= 2.0 * self.acceleration * distance
    }

    pub fn rest(&mut self, state: AgentState) {
        (self.state, self.stalled, self.held, self.pace) = (state, 0.0, 0.0, 1.0);
        (self.wish, self.dodge, self.squeeze) = (Vec2::default(), Vec2::default(), None);
    }
}

/// `vector`, shortened to `length` if it is longer.
#[inline(always)]
pub(super) fn limited(vector: Vec2, length: f64) -> Vec2 {
    let square = vector.dot(vector);
    if square > length * length { vector * (length / square.sqrt()) } else { vector }
}

/// `vector` with length 1, or zero.
#[inline(always)]
pub(super) fn unit(vector: Vec2) -> Vec2 {
    vector * (1.0 / vector.length().max(1e-150))
}

/// `vector` turned a quarter, from +x toward +y.
#[inline(always)]
pub(super) fn across(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.y, vector.x)
}
