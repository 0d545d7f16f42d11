//! `WayfieldAgent`.

use super::Complaint;
use super::grid::Stage;
use crate::convert::Twin;
use crate::field::WayfieldField;
use godot::prelude::*;
use wayfield::{Agent, AgentState, Point, Result, Via};
use wayfield_godot_common::choices::Choice;
use wayfield_godot_common::nodes::{AgentSlot, Wish};

/// Moves its parent over a grid, round walls and other agents.
///
/// The parent may be a `Node2D`, or a `Node3D`, which keeps its height. Moving the parent yourself puts the agent
/// there. Lengths are in the map's world units. Orders take effect in the next physics frame.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct WayfieldAgent {
    /// The `WayfieldGrid`. If this is empty, it is the first in the tree.
    #[export(node_path = ("WayfieldGrid"))]
    grid: NodePath,
    /// The number of its profile.
    #[export(range = (0.0, 63.0))]
    profile: u32,
    /// Up to half the width of the profile's body. With 0 it passes through other agents.
    #[export]
    radius: f32,
    /// Its top speed, in world units a second.
    #[export]
    #[init(val = 100.0)]
    max_speed: f32,
    /// The most that it changes its velocity in a second; 0 for no limit.
    #[export]
    acceleration: f32,
    /// Stops at each link until `take_link`, instead of crossing at once.
    #[export]
    waits_at_links: bool,
    slot: AgentSlot,
    /// A global position that is still to be turned into a wish.
    target: Option<Variant>,
    /// Where the parent was after this node last moved it.
    placed: Option<Point>,
    takes_link: bool,
    complaint: Complaint,
    base: Base<Node>,
}

impl WayfieldAgent {
    fn wish(&mut self, wish: Wish) {
        self.target = None;
        self.slot.wish(wish);
    }

    fn sync(&mut self, node: &Gd<Node>) -> Result<Option<AgentState>> {
        let Some(Stage { crowd, space, .. }) = Stage::find(node, &self.grid)? else { return Ok(None) };
        if let Some(target) = self.target.take() {
            self.slot.wish(Wish::GoTo(space.point(&target)?));
        }
        if let (true, Some(id)) = (std::mem::take(&mut self.takes_link), self.slot.id()) {
            crowd.lock().take_links(&[id])?;
        }
        let position = space.pose(node.get_parent())?.position;
        let Self { profile, radius, max_speed, acceleration, waits_at_links, .. } = *self;
        let agent =
            Agent { position, profile, radius, max_speed, acceleration, waits_at_links, ..Agent::default() };
        let news = self.slot.sync(&crowd, agent, self.placed != Some(position))?;
        if let Some((info, parent)) = self.slot.info().zip(node.get_parent()) {
            // The guard lets the parent's script call this node when it hears of the move.
            let guard = self.base_mut();
            space.place(parent, info.agent.position)?;
            drop(guard);
            self.placed = Some(space.pose(node.get_parent())?.position);
        }
        Ok(news)
    }
}

#[godot_api]
impl INode for WayfieldAgent {
    fn physics_process(&mut self, _delta: f64) {
        let node = self.base().clone();
        let outcome = self.sync(&node);
        match self.complaint.note(&node, outcome).flatten() {
            Some(AgentState::Arrived) => self.signals().arrived().emit(),
            Some(AgentState::Unreachable) => self.signals().unreachable().emit(),
            Some(AgentState::Blocked) => self.signals().blocked().emit(),
            Some(AgentState::AtLink) => {
                if let Some(Via::Link(id)) = self.slot.info().and_then(|info| info.link).map(|end| end.via) {
                    self.signals().link_reached().emit(id.cast_signed());
                }
            }
            _ => {}
        }
    }

    fn exit_tree(&mut self) {
        self.slot.leave();
    }
}

#[godot_api]
impl WayfieldAgent {
    /// Emitted when it stands at its goal, or against others that got there first.
    #[signal]
    fn arrived();

    /// Emitted when there is no way to its goal. It goes on by itself if an edit opens one.
    #[signal]
    fn unreachable();

    /// Emitted when others or a wall have kept it from getting on for some seconds. It keeps trying.
    #[signal]
    fn blocked();

    /// Emitted when it waits at a link.
    #[signal]
    fn link_reached(link_id: i64);

    /// Goes to a global position, a `Vector2` or a `Vector3`, or as near as there is a way.
    #[func]
    fn go_to(&mut self, global_position: Variant) {
        self.target = Some(global_position);
    }

    /// Follows a field of the grid's map and the agent's profile.
    #[func]
    fn follow_field(&mut self, field: Gd<WayfieldField>) {
        self.wish(Wish::Follow(field.bind().field.clone()));
    }

    /// Brakes and stands.
    #[func]
    fn stop(&mut self) {
        self.wish(Wish::Stop);
    }

    /// Crosses the link that it waits at.
    #[func]
    fn take_link(&mut self) {
        self.takes_link = true;
    }

    /// A `WayfieldCrowd.STATE_` constant, as of the last physics frame.
    #[func]
    fn get_state(&self) -> i64 {
        self.slot.info().map(|info| info.state).unwrap_or_default().number()
    }

    /// Its velocity in the map's world.
    #[func]
    fn get_velocity(&self) -> Vector2 {
        self.slot.info().map(|info| info.velocity).unwrap_or_default().twin()
    }

    /// Its id in the grid's crowd; -1 until its first physics frame.
    #[func]
    fn get_agent_id(&self) -> i64 {
        self.slot.id().unwrap_or(-1)
    }
}
