//! The parent of an agent node, and the ways to move and turn it.

use super::WayfieldAgent;
use crate::by_name::{ask, get, set};
use crate::nodes::stage::{Stage, planar, wide};
use crate::space::{Spatial, flattened, read_vector};
use glam::DVec2;
use godot::prelude::*;
use wayfield::{Cell, Point, Result};
use wayfield_godot_common::invalid;

/// A `CharacterBody3D` falls only if there is something to land on within so many cells.
const DEEPEST_FALL: f32 = 256.0;
/// A unit is on a step while its centre is this share of a cell from it, or nearer.
const STEP_APPROACH: f64 = 0.3;

/// The shares of the highest step by which a character is lifted. The least that frees it keeps it from bouncing up stairs.
const LIFTS: [f32; 3] = [0.25, 0.5, 1.0];

/// A character's `MOTION_MODE_FLOATING`.
const FLOATING: i64 = 1;
/// A surface whose normal rises by less is a wall.
const STEEPEST_FLOOR: f32 = 0.7;
/// A body slides along a wall up to so many times as fast as its velocity leads that way.
const SLIDE_GAIN: f32 = 4.0;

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
    /// The middle of its collision shapes, in its own space.
    pub centre: Vector3,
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
        Ok(Self { node, drive, centre: Vector3::ZERO, turning })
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

    /// Puts it at a point of the map's world, and on a 3D level at its height. Over a `GridMap`'s columns it keeps its height above
    /// the ground.
    pub fn put(&mut self, stage: &Stage, local: Vector3, is_jump: bool, profile: u32) {
        let (point, mut height) = (planar(local), local.y);
        if self.node.is_3d() && !stage.is_level() {
            let from = stage.space.to_map * self.node.position();
            let ground = |point| ground_height(stage, point, profile);
            height = from.y
                + ground(point).zip(ground(Point::new(from.x, from.z))).map_or(0.0, |(to, from)| to - from);
        }
        let offset = Vector3 { y: 0.0, ..self.position() - self.node.position() };
        self.node.set_position(stage.space.global(point, height) - offset);
        if is_jump && self.node.is_valid() {
            self.node.node().reset_physics_interpolation();
        }
    }

    /// Where the agent is: at the middle of the collision shapes of a parent that physics or a script moves.
    pub fn position(&self) -> Vector3 {
        if self.centre == Vector3::ZERO { self.node.position() } else { self.node.transform() * self.centre }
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
        let (node, wanted) = (self.node.node(), stage.space.global_direction(velocity));
        let is_driven = was_moving || velocity != Point::default();
        match (self.drive, self.node.is_3d()) {
            (Drive::Rigid, is_3d) if is_driven => {
                let motion = self.node.vector(wanted * seconds * 2.0);
                let hit = ask::<Option<Gd<Object>>>(&node, "move_and_collide", vslice![motion, true])?;
                let mut global = along_wall(wanted, hit.map(|hit| get(&hit, "get_normal")).transpose()?)?;
                global.y = if is_3d { get::<Vector3>(&node, "get_linear_velocity")?.y } else { 0.0 };
                set(&node, "set_linear_velocity", self.node.vector(global))
            }
            (Drive::Character, false) if is_driven => {
                // Seen from above, no wall is a floor.
                let mode: i64 = get(&node, "get_motion_mode")?;
                set(&node, "set_motion_mode", FLOATING)?;
                set(&node, "set_velocity", flattened(along_wall(wanted, self.wall_normal()?)?))?;
                get::<bool>(&node, "move_and_slide")?;
                if self.node.is_valid() { set(&node, "set_motion_mode", mode) } else { Ok(()) }
            }
            (Drive::Character, true) => {
                let (rise, is_on_floor) =
                    (get::<Vector3>(&node, "get_velocity")?.y, get(&node, "is_on_floor")?);
                let rise = match is_on_floor {
                    true => rise.max(0.0),
                    false if self.has_somewhere_to_land(stage)? => {
                        rise + get::<Vector3>(&node, "get_gravity")?.y * seconds
                    }
                    false => 0.0,
                };
                if is_driven || rise != 0.0 {
                    let wall = self.wall_normal()?;
                    let is_lifted = wall.is_some() && self.climb(stage, velocity, profile, seconds)?;
                    let global = along_wall(wanted, wall.filter(|_| !is_lifted))?;
                    set(&node, "set_velocity", Vector3 { y: if is_lifted { 0.0 } else { rise }, ..global })?;
                    get::<bool>(&node, "move_and_slide")?;
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Of the wall that a character met in its last move.
    fn wall_normal(&self) -> Result<Option<Variant>> {
        let node = self.node.node();
        get::<bool>(&node, "is_on_wall")?.then(|| get(&node, "get_wall_normal")).transpose()
    }

    fn has_somewhere_to_land(&self, stage: &Stage) -> Result<bool> {
        let (node, down) = (self.node.node(), Vector3::DOWN * DEEPEST_FALL * stage.cell_size());
        Ok(get::<i64>(&node, "get_motion_mode")? != FLOATING
            && ask(&node, "test_move", vslice![self.node.transform(), down])?)
    }

    /// Physics takes a kerb or the step of a `GridMap` for a wall. Lifts a character over one, and says whether it did.
    fn climb(&mut self, stage: &Stage, velocity: Point, profile: u32, seconds: f32) -> Result<bool> {
        let (local, transform) = (stage.space.to_map * self.position(), self.node.transform());
        let here = wide(Point::new(local.x, local.z));
        let ahead = here + wide(velocity).normalize_or_zero() * f64::from(stage.cell_size()) * 0.6;
        let step = step_up(stage, [here, ahead].map(|point| stage.lattice.cell_at(point)), profile);
        let rise = step.map_or(0.0, |(_, rise)| f32::from(rise) * stage.level_height).max(stage.step_height);
        let motion = stage.space.global_direction(velocity) * seconds;
        let is_in_the_way = |from: Transform3D, motion: Vector3| {
            ask::<bool>(&self.node.node(), "test_move", vslice![from, motion])
        };
        if !is_in_the_way(transform, motion)? {
            return Ok(false);
        }
        for share in LIFTS {
            let lift = stage.space.to_global.basis.col_b() * rise * share;
            if !is_in_the_way(transform, lift)? && !is_in_the_way(transform.translated(lift), motion)? {
                self.node.set_position(transform.origin + lift);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A velocity that is turned along a wall, given its normal, if it leads into that. A shape may stand a little way into an
/// open cell, and friction or a shallow angle would hold a body there.
fn along_wall(velocity: Vector3, normal: Option<Variant>) -> Result<Vector3> {
    let normal = normal.map(|normal| read_vector(&normal)).transpose()?.map(|(normal, _)| normal);
    let normal = normal.filter(|normal| normal.y.abs() < STEEPEST_FLOOR && normal.dot(velocity) < 0.0);
    let Some(normal) = normal.map(|normal| Vector3 { y: 0.0, ..normal }.normalized_or_zero()) else {
        return Ok(velocity);
    };
    Ok(((velocity - normal * normal.dot(velocity)) * SLIDE_GAIN).limit_length(Some(velocity.length())))
}

/// The level of a cell and how far a neighbour is above it, if it is and a profile can step there.
fn step_up(stage: &Stage, [from, to]: [Cell; 2], profile: u32) -> Option<(i16, i16)> {
    let level = stage.level_of(from).filter(|_| !stage.is_level())?;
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
