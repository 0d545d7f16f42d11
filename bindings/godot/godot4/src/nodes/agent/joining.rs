//! An agent node's place in a crowd, and how its settings and orders reach it.

use super::WayfieldAgent;
use super::body::{Body, Drive};
use crate::convert::Twin;
use crate::nodes::is_editor;
use crate::nodes::stage::{Collider, Stage, planar};
use godot::prelude::*;
use std::sync::Arc;
use wayfield::{Agent, FullOrder, Order, Result};
use wayfield_godot_common::{SharedField, invalid};

/// Agents in a jam overlap a little, which bodies cannot, so a radius from collision shapes is this much larger than they are.
const ELBOW_ROOM: f32 = 1.15;

/// What an agent node was last told to do.
#[derive(Clone, Default, PartialEq)]
pub enum Command {
    #[default]
    Stop,
    /// To a global position.
    GoTo(Vector3),
    Follow(SharedField),
    Chase(InstanceId),
}

/// An agent of a crowd, which leaves it when this is dropped.
pub struct Seat {
    pub stage: Stage,
    pub id: i64,
    /// The settings that the crowd was last given, with the stopping distance.
    given: (Agent, f32),
}

impl Seat {
    /// `local` is a point of the map's world.
    pub fn new(stage: &Stage, agent: Agent, local: Vector3) -> Result<Self> {
        let (mut crowd, agent) = (stage.crowd.lock(), Agent { position: planar(local), ..agent });
        let id = if stage.is_level() { crowd.add_3d(agent, local.twin()) } else { crowd.add(agent) }?;
        Ok(Self { stage: stage.clone(), id, given: (agent, 0.0) })
    }

    pub fn is_on(&self, stage: &Stage) -> bool {
        Arc::ptr_eq(&self.stage.crowd, &stage.crowd) && stage.crowd.lock().agent(self.id).is_ok()
    }

    /// Changes only the settings that differ from those last given, so that the rest keep what scripts set on the crowd.
    fn change(&mut self, wanted: Agent) -> Result<()> {
        let given = self.given.0;
        macro_rules! change {
            ($($setting:ident),+) => {
                if $(given.$setting != wanted.$setting)||+ {
                    self.stage.crowd.lock().change(self.id, |agent| {
                        $(if given.$setting != wanted.$setting {
                            agent.$setting = wanted.$setting;
                        })+
                    })?;
                }
            };
        }
        change!(
            profile,
            radius,
            max_speed,
            acceleration,
            turn_rate,
            waits_at_links,
            holds,
            is_paused,
            is_moved_by_game,
            layers,
            ignored_layers,
            team,
            priority
        );
        self.given.0 = wanted;
        Ok(())
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        // A script may have removed it already.
        _ = self.stage.crowd.lock().remove(self.id);
    }
}

impl WayfieldAgent {
    pub(super) fn body(&mut self, stage: &Stage) -> Result<Body> {
        let mut body = Body::new(stage.parent_of(&self.base())?, self.movement, self.turning)?;
        // Reading shapes is too slow for every order.
        if !self.is_commanded || self.seat.is_none() {
            self.collider = if body.drive == Drive::Position {
                Collider::default()
            } else {
                stage.collider_of(&body.node)?
            };
        }
        body.centre = self.collider.centre;
        Ok(body)
    }

    /// Whether the parent's shapes fit the gaps that its paths go through. If not it still moves, as well as it can.
    pub(super) fn check_fit(&self, stage: &Stage) -> Result<()> {
        if self.radius != 0.0 {
            return Ok(());
        }
        let (width, room) = (2.0 * self.collider.half_width, 2.0 * stage.room_of(self.profile)?);
        if width > room * 1.01 {
            let profile = self.profile;
            let remedy = if stage.is_level() { "the grid's agent_radius or " } else { "" };
            return Err(invalid(format!(
                "its parent is {width} wide, but routes for profile {profile} leave room for only {room}; raise {remedy}its body_size"
            )));
        }
        Ok(())
    }

    fn settings(&self, stage: &Stage, body: &Body) -> Result<Agent> {
        let Self { profile, max_speed, acceleration, turn_rate, waits_at_links, holds, .. } = *self;
        let (is_moved_by_game, is_stopped) = (body.drive != Drive::Position, !self.base().can_process());
        let radius = match self.radius {
            // As with a disabled physics body, others pass through it.
            _ if is_stopped && !self.base().get_tree().is_paused() => 0.0,
            0.0 => (self.collider.radius * ELBOW_ROOM).min(stage.room_of(profile)?),
            radius => radius,
        };
        Ok(Agent {
            profile,
            radius,
            max_speed,
            acceleration,
            turn_rate,
            waits_at_links,
            holds,
            is_moved_by_game,
            is_paused: self.paused || is_stopped,
            layers: self.avoidance_layers as u32,
            ignored_layers: !self.avoidance_mask as u32,
            team: self.team,
            priority: self.avoidance_priority,
            ..Agent::default()
        })
    }

    /// Joins the crowd, or brings its settings there up to date. Says whether it needs its order again.
    pub(super) fn join(&mut self, stage: &Stage, body: &Body) -> Result<bool> {
        self.seat.take_if(|seat| !seat.is_on(stage));
        let settings = self.settings(stage, body)?;
        let Some(seat) = &mut self.seat else {
            let (position, heading) = (stage.local(body.position()), stage.space.direction(body.front()));
            let seat = self.seat.insert(Seat::new(stage, Agent { heading, ..settings }, position)?);
            seat.given.1 = self.stop_distance;
            return Ok(true);
        };
        let has_new_profile = seat.given.0.profile != settings.profile;
        seat.stage = stage.clone();
        seat.change(settings)?;
        Ok(std::mem::replace(&mut seat.given.1, self.stop_distance) != self.stop_distance || has_new_profile)
    }

    pub(super) fn is_running(&self) -> bool {
        self.seat.as_ref().is_some_and(|seat| !seat.given.0.is_paused)
    }

    /// Gives the crowd its command. A chase is given with each step, as its quarry comes and goes.
    pub(super) fn give_command(&self, stage: &Stage, id: i64) -> Result<()> {
        let (stop_distance, facing) = (self.stop_distance, stage.space.direction(self.facing));
        let give = |order| stage.crowd.lock().order(&[id], FullOrder { order, stop_distance, facing }, None);
        match &self.command {
            _ if is_editor() => Ok(()),
            Command::Stop => give(Order::Stop),
            Command::GoTo(goal) if stage.is_level() => give(Order::GoTo3d(stage.local(*goal).twin())),
            Command::GoTo(goal) => give(Order::GoTo(stage.space.point(*goal).into())),
            Command::Follow(field) => {
                stage.crowd.lock().follow_field_until(&[id], field, stop_distance, facing)
            }
            Command::Chase(_) => Ok(()),
        }
    }
}
