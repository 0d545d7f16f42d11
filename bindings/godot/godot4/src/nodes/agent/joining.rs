//! An agent node's place in a crowd, and how its settings and orders reach it.

use super::WayfieldAgent;
use super::body::{Body, Drive};
use crate::nodes::is_editor;
use crate::nodes::stage::Stage;
use godot::prelude::*;
use std::sync::Arc;
use wayfield::{Agent, FullOrder, Order, Result};
use wayfield_godot_common::SharedField;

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
    pub fn new(stage: &Stage, agent: Agent) -> Result<Self> {
        Ok(Self { stage: stage.clone(), id: stage.crowd.lock().add(agent)?, given: (agent, 0.0) })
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
    pub(super) fn body(&self, stage: &Stage) -> Result<Body> {
        Body::new(stage.parent_of(&self.base())?, self.movement, self.turning)
    }

    fn settings(&self, stage: &Stage, body: &Body) -> Result<Agent> {
        let Self { max_speed, acceleration, turn_rate, waits_at_links, holds, .. } = *self;
        let (profile, is_moved_by_game) = (self.profile, body.drive != Drive::Position);
        let radius = match &self.seat {
            _ if self.radius != 0.0 || !is_moved_by_game => self.radius,
            // Reading shapes is too slow for every order.
            Some(Seat { given: (given, _), .. })
                if self.is_commanded
                    && given.is_moved_by_game
                    && given.profile == profile
                    && given.radius != 0.0 =>
            {
                given.radius
            }
            _ => stage.radius_of(&body.node, profile)?,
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
            is_paused: self.paused || !self.base().can_process(),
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
            let (position, heading) =
                (stage.space.point(body.node.position()), stage.space.direction(body.front()));
            let seat = self.seat.insert(Seat::new(stage, Agent { position, heading, ..settings })?);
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
    pub(super) fn give_command(&mut self, stage: &Stage, id: i64) -> Result<()> {
        let (stop_distance, facing) = (self.stop_distance, stage.space.direction(self.facing));
        let give = |order| stage.crowd.lock().order(&[id], FullOrder { order, stop_distance, facing }, None);
        match &mut self.command {
            _ if is_editor() => Ok(()),
            Command::Stop => give(Order::Stop),
            Command::GoTo(goal) => give(Order::GoTo(stage.space.point(*goal).into())),
            Command::Follow(field) => {
                if stage.level.descends_from(field.map()) {
                    *field = field.remade_on(stage.level.map())?;
                }
                stage.crowd.lock().follow_field_until(&[id], field, stop_distance, facing)
            }
            Command::Chase(_) => Ok(()),
        }
    }
}
