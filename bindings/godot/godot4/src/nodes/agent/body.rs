//! The parent of an agent node, and the ways to move and turn it.

use super::WayfieldAgent;
use crate::by_name::{ask, get, set};
use crate::nodes::stage::{Stage, wide};
use crate::space::{Spatial, flattened};
use glam::DVec2;
use godot::prelude::*;
use wayfield::{Cell, Point, Result};
use wayfield_godot_common::invalid;

/// A `CharacterBody3D` falls only if there is something to land on within so many cells.
const DEEPEST_FALL: f32 = 256.0;
/// A unit is on a step while its centre is this share of a cell from it, or nearer.
const STEP_APPROACH: f64 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub enum Drive {
    /// The crowd moves the agent, and the parent is put there.
    Position,
    /// The parent is given the agent's velocity, and the agent is put where it ends.
    Character,
    Rigid,
    Script,
}

#[derive(Clone)]
pub struct Body {
    pub node: Spatial,
    pub drive: Drive,
    turning: i64,
}

impl Body {
    pub fn new(node: Spatial, movement: i64, turning: i64) -> Result<Self> {
        let parent = node.node();
        let is_a = |kind: &str| parent.is_class(&format!("{kind}{}D", if node.is_3d() { 3 } else { 2 }));
        let drive = match movement {
            WayfieldAgent::MOVEMENT_AUTOMATIC if is_a("CharacterBody") => Drive::Character,
            WayfieldAgent::MOVEMENT_AUTOMATIC if is_a("RigidBody") && !get(&parent, "is_freeze_enabled")? => {
                Drive::Rigid
            }
            WayfieldAgent::MOVEMENT_AUTOMATIC | WayfieldAgent::MOVEMENT_POSITION => Drive::Position,
            WayfieldAgent::MOVEMENT_SCRIPT => Drive::Script,
            _ => return Err(invalid(format!("its movement is {movement}; it must be from 0 to 2"))),
        };
        if !(WayfieldAgent::TURNING_NONE..=WayfieldAgent::TURNING_MODEL_FRONT).contains(&turning) {
            return Err(invalid(format!("its turning is {turning}; it must be from 0 to 2")));
        }
        Ok(Self { node, drive, turning })
    }

    pub fn turns(&self) -> bool {
        self.turning != WayfieldAgent::TURNING_NONE
    }

    /// 1 if its front in 3D is +z, or else -1.
    fn front_sign(&self) -> f32 {
        if self.turning == WayfieldAgent::TURNING_MODEL_FRONT { 1.0 } else { -1.0 }
    }

    /// The global direction that it faces.
    pub fn front(&self) -> Vector3 {
        let basis = self.node.transform().basis;
        if self.node.is_3d() { basis.col_c() * self.front_sign() } else { basis.col_a() }
    }

    pub fn face(&mut self, global: Vector3) {
        let ahead = global * self.front_sign();
        match &mut self.node {
            Spatial::Flat(node) => node.set_global_rotation(flattened(global).angle()),
            Spatial::Solid(node) => {
                let rotation = Vector3 { y: ahead.x.atan2(ahead.z), ..node.get_global_rotation() };
                node.set_global_rotation(rotation);
            }
        }
    }

    /// Puts it at a point of the map's world. In 3D it keeps its height above the ground.
    pub fn put(&mut self, stage: &Stage, point: Point, is_jump: bool, profile: u32) {
        let mut height = 0.0;
        if self.node.is_3d() {
            let from = stage.space.to_map * self.node.position();
            let ground = |point| ground_height(stage, point, profile);
            height = from.y
                + ground(point).zip(ground(Point::new(from.x, from.z))).map_or(0.0, |(to, from)| to - from);
        }
        self.node.set_position(stage.space.global(point, height));
        if is_jump && self.node.is_valid() {
            self.node.node().reset_physics_interpolation();
        }
    }

    /// Has physics move it for one frame. `was_moving` is whether it was given any velocity in the last.
    pub fn push(
        &mut self,
        stage: &Stage,
        velocity: Point,
        was_moving: bool,
        profile: u32,
        seconds: f32,
    ) -> Result<()> {
        let (node, mut global) = (self.node.node(), stage.space.global_direction(velocity));
        let is_driven = was_moving || velocity != Point::default();
        match (self.drive, self.node.is_3d()) {
            (Drive::Rigid, is_3d) if is_driven => {
                global.y = if is_3d { get::<Vector3>(&node, "get_linear_velocity")?.y } else { 0.0 };
                set(&node, "set_linear_velocity", self.node.vector(global))
            }
            (Drive::Character, false) if is_driven => {
                set(&node, "set_velocity", flattened(global))?;
                get::<bool>(&node, "move_and_slide").map(drop)
            }
            (Drive::Character, true) => {
                let is_falling = !get(&node, "is_on_floor")? && self.has_somewhere_to_land(stage)?;
                if is_falling {
                    global.y = get::<Vector3>(&node, "get_velocity")?.y
                        + get::<Vector3>(&node, "get_gravity")?.y * seconds;
                }
                if is_driven || is_falling {
                    set(&node, "set_velocity", global)?;
                    if get(&node, "move_and_slide")? && get(&node, "is_on_wall")? {
                        self.climb(stage, velocity, profile);
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn has_somewhere_to_land(&self, stage: &Stage) -> Result<bool> {
        let (node, down) = (self.node.node(), Vector3::DOWN * DEEPEST_FALL * stage.cell_size());
        Ok(get::<i64>(&node, "get_motion_mode")? == 0
            && ask(&node, "test_move", vslice![self.node.transform(), down])?)
    }

    /// Physics takes a step of a `GridMap` for a wall, so a body that has run into one that it may climb is lifted.
    fn climb(&mut self, stage: &Stage, velocity: Point, profile: u32) {
        let mut local = stage.space.to_map * self.node.position();
        let here = wide(Point::new(local.x, local.z));
        let ahead = here + wide(velocity).normalize_or_zero() * f64::from(stage.cell_size()) * 0.6;
        if let Some((level, rise)) =
            step_up(stage, [here, ahead].map(|point| stage.lattice.cell_at(point)), profile)
            && local.y < stage.top_of(level + rise)
        {
            local.y += f32::from(rise) * stage.level_height;
            self.node.set_position(stage.space.to_global * local);
        }
    }
}

/// The level of a cell and how far a neighbour is above it, if it is and a profile can step there.
fn step_up(stage: &Stage, [from, to]: [Cell; 2], profile: u32) -> Option<(i16, i16)> {
    let level = stage.level_of(from)?;
    let rise = stage.level_of(to)?.checked_sub(level).filter(|&rise| rise > 0)?;
    let is_open = |from, to| stage.level.map().check_cells(profile, &[from, to]) == Ok(None);
    (is_open(from, to) || is_open(to, from)).then_some((level, rise))
}

/// The height of the ground. It rises before a step, so that a unit is never inside the block that it climbs.
fn ground_height(stage: &Stage, point: Point, profile: u32) -> Option<f32> {
    if stage.level_height == 0.0 {
        return None;
    }
    let (cell, size) = (stage.lattice.cell_at(wide(point)), stage.lattice.size());
    let (within, ground) =
        ((wide(point) - stage.lattice.centre(cell)) / size, stage.top_of(stage.level_of(cell)?));
    // From 0 at the foot of the approach to 1 at the cell's side, for each axis.
    let nearness = ((within.abs() - 0.5) / STEP_APPROACH + 1.0).max(DVec2::ZERO);
    let (x, y) = (within.x.signum() as i32, within.y.signum() as i32);
    let rises =
        [(x, 0, nearness.x), (0, y, nearness.y), (x, y, nearness.min_element())].map(|(x, y, nearness)| {
            let step =
                (nearness > 0.0).then(|| step_up(stage, [cell, Cell::new(cell.x + x, cell.y + y)], profile));
            step.flatten().map_or(0.0, |(_, rise)| f32::from(rise) * nearness as f32)
        });
    Some(ground + rises.into_iter().fold(0.0, f32::max) * stage.level_height)
}
