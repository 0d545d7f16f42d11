//! What an agent has been told to do, and what it has worked out. Most substeps read none of it.

use super::motion::{Flags, Lead, Motion};
use super::route::Route;
use super::squad::Member;
use super::{Agent, AgentId, AgentState};
use crate::core::{Point, Rect, Vec2, digest_of};
use crate::path::{PathPoint, Via};
use crate::search::Goal;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Stand,
    Seek(Point),
    Reach(PathPoint),
    Enter(Goal),
    Chase(AgentId),
    /// By the field that has this place in the crowd.
    Flow(u32),
    /// With the squad that has this place in the crowd.
    March(u32),
}

impl Task {
    /// Equal for tasks that lead to one place, and otherwise most unlikely to be.
    pub fn key(self, height: f32) -> u32 {
        // Adding zero makes -0 and 0 alike, as they are when tasks are compared.
        let pair = |a: f32, b: f32| u64::from((a + 0.0).to_bits()) << 32 | u64::from((b + 0.0).to_bits());
        let words = match self {
            Self::Stand => return 0,
            Self::Seek(at) | Self::Reach(PathPoint { position: at, .. }) => {
                [1, pair(at.x, at.y), pair(0.0, height)]
            }
            Self::Enter(Goal {
                target: Rect { x, y, width, height }, min_range, max_range, tags, ..
            }) => [
                digest_of([x, y, width, height].map(|part| part as u64)),
                pair(min_range, max_range),
                tags.into(),
            ],
            Self::Chase(_) => [2, 0, 0],
            Self::Flow(field) => [3, field.into(), 0],
            Self::March(squad) => [4, squad.into(), 0],
        };
        digest_of(words) as u32 | 1
    }
}

/// Where an order ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Arrival {
    pub stop_distance: f32,
    /// Of length 1, or zero for any.
    pub facing: Point,
    /// On a level, that of its target.
    pub height: f32,
}

/// All of a plan but its route.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    pub task: Task,
    pub arrival: Arrival,
    /// The places in the crowd's knowledge of what the agent plans with by itself, and under this order.
    pub own_knowledge: u32,
    pub knowledge: u32,
    /// Whether the route is one that a caller gave.
    pub is_given: bool,
    /// Whether the route ends short of the goal.
    pub falls_short: bool,
    /// The seconds for which it has tried to get further into a group at its goal.
    pub settling: f32,
    /// Where it came to rest.
    pub resting_place: Point,
    /// The crowd's times before which it looks for no way round others, and for no short cut.
    pub next_detour: f64,
    pub next_improvement: f64,
    pub member: Member,
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub agent: Agent,
    pub intent: Intent,
    pub route: Route,
    /// The far end of the link that it stands at.
    pub link: Option<PathPoint>,
    pub link_height: f32,
}

impl Plan {
    /// Aims at the route's next point.
    pub fn take_aim(&self, motion: &mut Motion) {
        let Some(next) = self.route.next() else { return motion.lead = Lead::Nothing };
        let Intent { task, arrival, falls_short, member, .. } = self.intent;
        // A squad has taken the stopping distance off its route already.
        let stops_short =
            !falls_short && matches!(task, Task::Reach(_) | Task::Enter(_)) && member.squad_key == 0;
        let rest = next.to_end - if stops_short { arrival.stop_distance } else { 0.0 };
        let is_end =
            self.route.len() == 1 || rest < 0.0 && self.route.points().all(|point| point.via == Via::Walk);
        motion.lead = if is_end { Lead::End } else { Lead::Waypoint };
        (motion.aim, motion.bend) = (next.point.position.vector(), 0.0);
        motion.beyond = match task {
            // A detour leads back to the field.
            Task::Flow(_) => {
                motion.lead = Lead::Waypoint;
                next.to_end
            }
            _ if is_end => rest,
            _ => rest.max(0.0),
        };
    }

    /// Stands at a link, or asks to cross it if the game does not have to.
    pub fn enter_link(&mut self, motion: &mut Motion, far_end: PathPoint, height: f32) {
        (self.link, self.link_height) = (Some(far_end), height);
        if self.agent.waits_at_links || self.agent.is_moved_by_game {
            motion.begin(AgentState::AtLink);
        } else {
            motion.flags.set(Flags::WANTS_LINK, true);
        }
    }

    pub fn cross_link(&mut self, motion: &mut Motion) {
        let Some(far_end) = self.link.take() else { return };
        (motion.position, motion.floor, motion.height) =
            (far_end.position.vector(), far_end.floor, self.link_height);
        (motion.velocity, motion.state) = (Vec2::default(), AgentState::Moving);
        motion.flags.set(Flags::UNSURVEYED, true);
        if motion.lead != Lead::Field {
            self.route.take_link();
            self.take_aim(motion);
        }
    }

    /// Comes to the end of its way. It stands for good, unless that was only a part or its order has changed.
    pub fn arrive(&mut self, motion: &mut Motion) {
        let is_part = matches!(self.intent.task, Task::March(_) | Task::Chase(_)) && !self.intent.falls_short;
        if is_part || motion.flags.has(Flags::WANTS_SEARCH) {
            (motion.lead, motion.desired) = (Lead::Nothing, Vec2::default());
            motion.flags.set(Flags::WANTS_SEARCH, true);
        } else {
            motion.begin(if self.intent.falls_short { AgentState::Unreachable } else { AgentState::Arrived });
            motion.flags.set(Flags::TURNING, self.intent.arrival.facing != Point::default());
            let is_ring = matches!(self.intent.task, Task::Enter(goal) if goal.min_range > 0.0);
            motion.flags.set(Flags::STANDS_FIRM, is_ring);
            self.intent.resting_place = motion.point().position;
        }
    }
}
