//! The nodes that agents go after. One that has no agent of its own gets a stand-in, so that every chase is the crowd's.

use super::joining::Seat;
use crate::nodes::stage::Stage;
use crate::space::Spatial;
use godot::prelude::*;
use std::collections::BTreeMap;
use wayfield::{Agent, Result};

/// The avoidance layer of stand-ins.
const LAYER: u32 = 1 << 31;

#[derive(Default)]
pub struct StandIns {
    /// By node, each with whether it has been asked for in this step.
    seats: BTreeMap<InstanceId, (Seat, bool)>,
}

impl StandIns {
    /// The agent that stands where a node is; `None` while that is out of the tree.
    pub fn agent_at(&mut self, target: InstanceId, stage: &Stage, seconds: f32) -> Result<Option<i64>> {
        if let Some((seat, true)) = self.seats.get(&target) {
            return Ok(Some(seat.id));
        }
        let node = Gd::<Node>::try_from_instance_id(target).ok().filter(|node| node.is_inside_tree());
        let Some(node) = node else { return Ok(None) };
        let node = stage.space.admit(if node.is_class("WayfieldAgent") {
            Spatial::parent_of(&node)
        } else {
            Spatial::of(node)
        }?)?;
        let position = stage.space.point(node.position());
        let seat = match self.seats.remove(&target).filter(|(seat, _)| seat.is_on(stage)) {
            Some((seat, _)) => seat,
            None => {
                let radius = stage.radius_of(&node, 0)?;
                Seat::new(
                    stage,
                    Agent {
                        position,
                        radius,
                        is_moved_by_game: true,
                        holds: true,
                        layers: LAYER,
                        ..Agent::default()
                    },
                )?
            }
        };
        stage.crowd.lock().place(&[seat.id], &[position], seconds)?;
        Ok(Some(self.seats.entry(target).or_insert((seat, true)).0.id))
    }

    /// Removes those that nobody has asked for since the last call.
    pub fn sweep(&mut self) {
        self.seats.retain(|_, (_, is_wanted)| std::mem::take(is_wanted));
    }
}
