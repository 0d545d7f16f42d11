//! The signals of an agent node, and when they are due.

use super::WayfieldAgent;
use crate::nodes::stage::{Stage, planar, wide};
use godot::prelude::*;
use wayfield::AgentState;

/// So many orders to about one place are a stream, as from a script that gives one every frame.
const STREAM_ORDERS: u32 = 3;
/// A stream ends after so many steps with no order.
const STREAM_GAP: u32 = 4;

/// What an agent node emits.
#[derive(Clone)]
pub enum Event {
    Arrived,
    Unreachable,
    Blocked,
    AtLink(i64),
    Velocity(Variant),
}

impl Event {
    /// An earlier signal's answer may have freed the agent, or given it another order.
    pub fn emit(&self, agent: &Gd<WayfieldAgent>) {
        if !agent.is_instance_valid()
            || !matches!(self, Self::Velocity(_)) && agent.clone().bind_mut().is_command_new
        {
            return;
        }
        let mut node = agent.clone().upcast::<Node>();
        match self {
            Self::Arrived => node.emit_signal("arrived", &[]),
            Self::Unreachable => node.emit_signal("unreachable", &[]),
            Self::Blocked => node.emit_signal("blocked", &[]),
            Self::AtLink(id) => node.emit_signal("link_reached", vslice![*id]),
            Self::Velocity(velocity) => node.emit_signal("velocity_computed", std::slice::from_ref(velocity)),
        };
    }
}

/// Tells which states are news. Each order has its end announced, even if the agent is there already, but a stream of them
/// counts as one.
#[derive(Clone, Copy, Default)]
pub struct Announcer {
    announced: Option<AgentState>,
    /// The point that the last order went to, with its stopping distance.
    goal: Option<(Vector3, f32)>,
    /// How many orders in a row have been alike, and the steps since the last.
    orders: u32,
    steps: u32,
}

impl Announcer {
    /// `is_new` is whether the order differs at all from the last.
    pub fn hear_order(&mut self, goal: Option<(Vector3, f32)>, is_new: bool, stage: &Stage) {
        let is_near =
            |(new, old): ((Vector3, _), (Vector3, _))| new.0.distance_to(old.0) <= stage.cell_size();
        let is_alike = !is_new || goal.zip(self.goal).is_some_and(is_near);
        (self.orders, self.steps, self.goal) =
            (if is_alike { self.orders.saturating_add(1) } else { 1 }, 0, goal);
        if self.orders < STREAM_ORDERS {
            self.announced.take_if(|state| matches!(state, AgentState::Arrived | AgentState::Unreachable));
        }
    }

    /// The state after a step, if it is news.
    pub fn news(
        &mut self,
        mut state: AgentState,
        position: Vector3,
        profile: u32,
        stage: &Stage,
    ) -> Option<AgentState> {
        // It never comes to rest behind a goal that keeps moving, so there it is enough to have caught up.
        if let Some((goal, stop_distance)) =
            self.goal.filter(|_| state == AgentState::Moving && self.orders >= STREAM_ORDERS)
        {
            let slack =
                stage.cell_size() / if self.announced == Some(AgentState::Arrived) { 4.0 } else { 64.0 };
            let is_near =
                wide(planar(goal)).distance(wide(planar(position))) <= f64::from(stop_distance + slack);
            if is_near && stage.sees(profile, position, goal) == Ok(true) {
                state = AgentState::Arrived;
            }
        }
        let is_news = self.announced.replace(state) != Some(state);
        let is_answered = is_news && state != AgentState::Moving && self.orders < STREAM_ORDERS;
        self.steps = self.steps.saturating_add(1);
        if is_answered || self.steps > STREAM_GAP {
            self.orders = 0;
        }
        is_news.then_some(state)
    }
}
