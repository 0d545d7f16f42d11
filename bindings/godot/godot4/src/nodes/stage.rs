//! What members need of their grid.

use crate::sources::shapes;
use crate::space::{Space, Spatial};
use glam::DVec2;
use godot::prelude::*;
use parking_lot::Mutex;
use std::sync::Arc;
use wayfield::{Cell, Point, Result};
use wayfield_godot_common::bake::{Lattice, Outline, bounds_of};
use wayfield_godot_common::{Level, ScriptCrowd};

/// A grid's map and crowd, and where they are in the scene.
#[derive(Clone)]
pub struct Stage {
    pub grid: InstanceId,
    pub level: Arc<Level>,
    pub crowd: Arc<Mutex<ScriptCrowd>>,
    pub space: Space,
    pub lattice: Lattice,
    /// The lattice's, which is too slow to work out for every agent in every frame.
    pub inradius: f64,
    /// The height of one of the map's levels; 0 unless it is of a `GridMap`.
    pub level_height: f32,
    /// The height of the bottom of level 0.
    pub base_height: f32,
    /// The grid's.
    pub step_height: f32,
}

pub fn wide(point: Point) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

pub fn narrow(point: DVec2) -> Point {
    Point::new(point.x as f32, point.y as f32)
}

impl Stage {
    pub fn parent_of(&self, node: &Gd<Node>) -> Result<Spatial> {
        self.space.admit(Spatial::parent_of(node)?)
    }

    /// The length of a cell's shorter side.
    pub fn cell_size(&self) -> f32 {
        2.0 * self.inradius as f32
    }

    /// The level of a cell; `None` off the map.
    pub fn level_of(&self, cell: Cell) -> Option<i16> {
        let (map, mut level) = (self.level.map(), [0]);
        (map.bounds().contains(cell) && map.heights(cell.into(), &mut level).is_ok()).then_some(level[0])
    }

    /// The level under a point of the map's world; 0 off the map.
    pub fn level_under(&self, point: Point) -> i16 {
        self.level_of(self.lattice.cell_at(wide(point))).unwrap_or(0)
    }

    /// The height of the top of a level.
    pub fn top_of(&self, level: i16) -> f32 {
        self.base_height + (f32::from(level) + 1.0) * self.level_height
    }

    /// The global position of the ground at a point of the map's world.
    pub fn ground_at(&self, point: Point) -> Vector3 {
        self.space.global(point, self.top_of(self.level_under(point)))
    }

    /// The collision shapes of a node, in the map's world.
    pub fn footprints(&self, node: &Spatial) -> Result<Vec<Outline>> {
        Ok(shapes::read(&node.node(), self.space.to_map * node.transform())?.footprints())
    }

    /// The disc round a node's collision shapes.
    pub fn collider_of(&self, node: &Spatial) -> Result<Collider> {
        let points: Vec<_> = self.footprints(node)?.into_iter().flat_map(|outline| outline.0).collect();
        let Some([low, high]) = bounds_of(points.iter().copied()) else { return Ok(Collider::default()) };
        let (middle, transform) = ((low + high) / 2.0, node.transform());
        let radius = points.iter().fold(0.0, |most, point| point.distance(middle).max(most)) as f32;
        let offset =
            self.space.global(narrow(middle), (self.space.to_map * transform.origin).y) - transform.origin;
        let is_off_centre = offset.length() > radius / 100.0 && transform.basis.determinant() != 0.0;
        let centre = if is_off_centre { transform.basis.inverse() * offset } else { Vector3::ZERO };
        Ok(Collider { centre, radius, half_width: (high - low).min_element() as f32 / 2.0 })
    }

    /// The greatest radius that a profile's body has room for.
    pub fn room_of(&self, profile: u32) -> Result<f32> {
        Ok((self.inradius * f64::from(self.level.map().profile(profile)?.body_size)) as f32)
    }
}

/// The collision shapes of a node, as a disc.
#[derive(Clone, Copy, Default)]
pub struct Collider {
    /// In the node's own space.
    pub centre: Vector3,
    pub radius: f32,
    /// Half of their narrower side.
    pub half_width: f32,
}
