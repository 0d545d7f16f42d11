//! What every substep reads and writes of an agent. All is in world units.

use super::level::Whereabouts;
use super::{Agent, AgentState};
use crate::core::{Direction, Point, Vec2};
use crate::path::PathPoint;

/// Stands for no agent, field or squad.
pub(super) const NONE: u32 = u32::MAX;
/// The share of its acceleration that an agent plans to brake with.
const BRAKING: f64 = 0.8;

/// How far ahead a loop that takes agents out of order prefetches them.
pub(super) const AHEAD: usize = 16;

/// What leads an agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lead {
    /// Nothing, or nothing until it has searched.
    #[default]
    Nothing,
    /// `aim` is where it stops.
    End,
    /// `aim` is a waypoint of its route, with more to come.
    Waypoint,
    /// `aim` is a little ahead of its place in a squad.
    Place,
    /// `aim` is the agent that it chases.
    Quarry,
    /// `aim` is the flow direction that it last read.
    Field,
}

/// An agent's yes-or-no facts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Flags(pub u32);

impl Flags {
    pub const WANTS_SEARCH: u32 = 1;
    /// The map has been edited since its route was checked.
    pub const UNCHECKED: u32 = 1 << 1;
    /// Other agents hold it up, and there may be a way round them.
    pub const WANTS_DETOUR: u32 = 1 << 2;
    /// The map has been edited since it searched, so there may be a better way.
    pub const MAY_IMPROVE: u32 = 1 << 3;
    /// It has been placed, or the map edited, since it last looked at the ground under it.
    pub const UNSURVEYED: u32 = 1 << 4;
    /// It has been placed, so it may not see its waypoint.
    pub const ASTRAY: u32 = 1 << 5;
    pub const IN_WALL: u32 = 1 << 6;
    /// A wall changed its last move, or may change the next.
    pub const TOUCHES_WALL: u32 = 1 << 7;
    /// Another agent changed its last move.
    pub const TOUCHES_AGENT: u32 = 1 << 8;
    /// Since its last review it has come up against one that stands at its goal.
    pub const MEETS_FELLOW: u32 = 1 << 9;
    /// The same for one that it may not push.
    pub const MEETS_HOLDER: u32 = 1 << 10;
    pub const HOLDS: u32 = 1 << 11;
    pub const PAUSED: u32 = 1 << 12;
    pub const MOVED_BY_GAME: u32 = 1 << 13;
    /// It stands, and has not yet turned to the facing of its order.
    pub const TURNING: u32 = 1 << 14;
    /// At its last review it was where there is room for no more than two abreast.
    pub const IN_PASSAGE: u32 = 1 << 15;
    /// There is a wall by its cell.
    pub const BY_WALL: u32 = 1 << 16;
    /// It is going round the group at its goal, and avoids nothing meanwhile.
    pub const ROUNDING: u32 = 1 << 17;

    /// Since its last review it has come up against one that goes elsewhere.
    pub const MEETS_STRANGER: u32 = 1 << 18;
    /// It has arrived round a target, where it leaves its place to none with the same goal.
    pub const STANDS_FIRM: u32 = 1 << 19;

    /// In its last substep it was behind another in a jam.
    pub const QUEUES: u32 = 1 << 20;

    /// The contacts of this substep have already kept it out of a wall.
    pub const BRACED: u32 = 1 << 21;
    /// Since its last review it has pushed one that stands at another goal.
    pub const MEETS_SETTLER: u32 = 1 << 22;

    /// It is first in a jam, and has been held against a wall for some time.
    pub const WEDGED: u32 = 1 << 23;

    /// It is at a link, to be crossed in this substep if the far end is free.
    pub const WANTS_LINK: u32 = 1 << 24;

    /// On a level, it has been put far away with no height, so its own is only a guess.
    pub const UNSEATED: u32 = 1 << 25;

    /// Whether any of these is set.
    #[inline(always)]
    pub fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: u32, is_set: bool) {
        self.0 = self.0 & !flags | if is_set { flags } else { 0 };
    }

    /// Clears these, and says whether any was set.
    #[inline(always)]
    pub fn take(&mut self, flags: u32) -> bool {
        let before = *self;
        self.set(flags, false);
        before.has(flags)
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Motion {
    pub position: Vec2,
    /// The move that it really made, for each second.
    pub velocity: Vec2,
    /// The velocity that it would have if it were alone.
    pub desired: Vec2,
    pub radius: f32,
    pub floor: u32,
    pub flags: Flags,
    pub lead: Lead,
    pub state: AgentState,
    /// The corner of its cell that it is cutting.
    pub squeeze: Option<Direction>,
    /// Its place in the crowd's arrays.
    pub index: u32,
    pub layers: u32,
    pub team: u32,
    pub priority: i32,
    pub ignored_layers: u32,
    /// On a level, that of the ground under its centre. Its floor follows from this.
    pub height: f32,

    pub aim: Vec2,
    /// What local avoidance last asked to add to the desired velocity, in its units: along it, and across it.
    pub avoidance: Point,
    /// The same, evened out over time.
    pub steering: Point,
    pub heading: Point,
    pub max_speed: f32,
    pub acceleration: f32,
    pub turn_rate: f32,
    /// The speed that it goes at, which its squad may lower.
    pub cruise: f32,
    /// The length of the route after `aim`; negative if it stops short of that.
    pub beyond: f32,
    /// The length of the way that is left, as far as it is known.
    pub left: f32,
    /// The share of its desired velocity that others and walls have lately let it keep.
    pub pace: f32,
    /// What was `left` when it last got on, and the seconds for which it has been held up since.
    pub mark: f32,
    pub waited: f32,
    /// Its deepest overlap with another lately, as a share of the sum of their radii.
    pub crush: f32,
    /// Above zero in a jam that agents who cannot be pushed hold up. It fades with time, and from agent to agent.
    pub held: f32,
    /// How near it is to a corner, up to 1; negative if its way turns there toward -y from +x.
    pub bend: f32,
    /// Its place among the crowd's floor contexts.
    pub context: u32,

    /// The seconds for which it will go on giving way.
    pub yielding: f32,
    /// The lower rank has right of way. While it gives way, its claim is that of the agent that it gives way to.
    pub rank: i32,
    pub claim: i32,
    /// Equal for agents with one goal.
    pub goal_key: u32,
    /// The index of the agent that it chases.
    pub quarry: u32,
    /// Its field's place among the crowd's.
    pub field: u32,
    /// The direction in which it gives way, as a share of its speed; or, in a wall, the way out.
    pub aside: Vec2,
}

impl Motion {
    pub fn new(index: usize) -> Self {
        let heading = Point::new(1.0, 0.0);
        Self { index: index as u32, pace: 1.0, heading, quarry: NONE, field: NONE, ..Self::default() }
    }

    /// Takes the settings that steps read.
    pub fn configure(&mut self, agent: &Agent) {
        (self.radius, self.max_speed, self.cruise) = (agent.radius, agent.max_speed, agent.max_speed);
        self.acceleration = if agent.acceleration > 0.0 { agent.acceleration } else { f32::MAX };
        (self.layers, self.ignored_layers) = (agent.layers.max(1), agent.ignored_layers);
        (self.team, self.priority, self.turn_rate) = (agent.team, agent.priority, agent.turn_rate);
        self.flags.set(Flags::HOLDS, agent.holds);
        self.flags.set(Flags::PAUSED, agent.is_paused);
        self.flags.set(Flags::MOVED_BY_GAME, agent.is_moved_by_game);
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        crate::simd::prefetch(&self.position);
        crate::simd::prefetch(&self.layers);
        crate::simd::prefetch(&self.crush);
    }

    pub fn point(&self) -> PathPoint {
        PathPoint::new(self.floor, Point::from_vector(self.position))
    }

    #[inline(always)]
    pub fn whereabouts(&self) -> Whereabouts {
        Whereabouts { position: self.position, floor: self.floor, height: self.height }
    }

    #[inline(always)]
    pub fn radius(&self) -> f64 {
        self.radius.into()
    }

    #[inline(always)]
    pub fn is_under_way(&self) -> bool {
        matches!(self.state, AgentState::Moving | AgentState::Blocked)
    }

    /// Whether it stands at its goal, or as near as it can get.
    #[inline(always)]
    pub fn has_settled(&self) -> bool {
        matches!(self.state, AgentState::Arrived | AgentState::Unreachable)
    }

    /// Whether nothing can move it.
    #[inline(always)]
    pub fn is_fixed(&self) -> bool {
        (self.max_speed == 0.0) | self.flags.has(Flags::PAUSED)
    }

    /// Whether it gets out of another's way when that presses on it.
    #[inline(always)]
    pub fn is_pushed_by(&self, other: &Self) -> bool {
        !(self.is_fixed() | self.flags.has(Flags::HOLDS | Flags::IN_WALL) | self.squeeze.is_some())
            & (self.team == other.team)
            & (self.priority <= other.priority)
            & (other.quarry != self.index)
            & !(self.flags.has(Flags::STANDS_FIRM) & (self.goal_key == other.goal_key))
    }

    /// Whether it keeps out of another, as opposed to passing through it.
    #[inline(always)]
    pub fn heeds(&self, other: &Self) -> bool {
        other.layers & !self.ignored_layers != 0
    }

    /// Desires to go in a direction of length 1, no faster than lets it stop within `left`.
    #[inline(always)]
    pub fn head(&mut self, direction: Vec2, left: f64, seconds: f64) {
        let (mut speed, left) = (f64::from(self.cruise), left.max(0.0));
        let stopping = 2.0 * BRAKING * f64::from(self.acceleration) * left;
        if stopping < speed * speed {
            speed = stopping.sqrt();
        }
        if left < speed * seconds {
            speed = left / seconds;
        }
        (self.desired, self.left) = (direction * speed, left.min(f32::MAX.into()) as f32);
    }

    #[inline]
    pub fn can_stop_within(&self, distance: f64) -> bool {
        self.velocity.dot(self.velocity) <= 2.0 * f64::from(self.acceleration) * distance
    }

    /// Asks for so much of its desired velocity along that and across it, as far as its speed allows.
    #[inline(always)]
    pub fn veer(&mut self, along: f64, aside: f64) {
        let share = limited(Vec2::new(along, aside), 1.0);
        self.avoidance = Some(Point::new(share.x as f32 - 1.0, share.y as f32))
            .filter(|it| it.is_finite())
            .unwrap_or_default();
    }

    /// Goes round those ahead, toward +y from +x if `side` is positive.
    pub fn go_round(&mut self, side: f64) {
        self.flags.set(Flags::ROUNDING, true);
        // A chaser may have far to go round.
        let inward = if self.lead == Lead::Quarry { 0.5 } else { 1.0 };
        self.veer(inward, 1.0_f64.copysign(side));
    }

    /// The desired velocity with its avoidance added.
    #[inline(always)]
    pub fn steered(&self) -> Vec2 {
        self.desired * (1.0 + f64::from(self.steering.x)) + across(self.desired) * f64::from(self.steering.y)
    }

    /// Forgets how it was getting on, and enters a state.
    pub fn begin(&mut self, state: AgentState) {
        (self.state, self.pace, self.mark, self.waited, self.yielding) = (state, 1.0, f32::MAX, 0.0, 0.0);
        (self.desired, self.avoidance, self.steering, self.squeeze) = Default::default();
        (self.claim, self.bend, self.held) = (self.rank, 0.0, 0.0);
        self.flags.set(
            Flags::MEETS_FELLOW
                | Flags::MEETS_HOLDER
                | Flags::WANTS_DETOUR
                | Flags::TURNING
                | Flags::ROUNDING
                | Flags::MEETS_STRANGER
                | Flags::MEETS_SETTLER
                | Flags::WEDGED
                | Flags::STANDS_FIRM,
            false,
        );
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
    vector * (1.0 / (vector.length() + 1e-150))
}

/// `vector` turned a quarter, from +x toward +y.
#[inline(always)]
pub(super) fn across(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.y, vector.x)
}

/// Takes turns at work that need not be done in every substep. Neighbours in memory share a turn.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    period: u32,
    now: u32,
}

impl Turns {
    /// Turns that come about every `interval` seconds.
    pub fn every(interval: f64, seconds: f64, substeps: u32) -> Self {
        let period = (interval / seconds + 0.5).clamp(1.0, 64.0) as u32;
        Self { period, now: substeps % period }
    }

    #[inline(always)]
    pub fn is_due(self, group: usize) -> bool {
        group as u32 % self.period == self.now
    }
}
