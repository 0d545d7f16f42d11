//! What members need of their grid.

use crate::sources::shapes;
use crate::space::{Space, Spatial};
use glam::DVec2;
use godot::prelude::*;
use parking_lot::Mutex;
use std::sync::Arc;
use wayfield::{Cell, Point, Result};
use wayfield_godot_common::bake::{Lattice, Outline};
use wayfield_godot_common::{Level, ScriptCrowd};

/// A grid's map and crowd, and where they are in the scene.
#[derive(Clone)]
pub struct Stage {
    pub grid: InstanceId,
    pub level: Arc<Level>,
    pub crowd: Arc<Mutex<ScriptCrowd>>,
    pub space: Space,
    pub lattice: Lattice,
    /// The height of one of the map's levels; 0 unless it is of a `GridMap`.
    pub level_height: f32,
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
        2.0 * self.lattice.inradius() as f32
    }

    /// The level of a cell; `None` off the map.
    pub fn level_of(&self, cell: Cell) -> Option<i16> {
        let (map, mut level) = (self.level.map(), [0]);
        (map.bounds().contains(cell) && map.heights(cell.into(), &mut level).is_ok()).then_some(level[0])
    }

    /// The height of the top of a level.
    pub fn top_of(&self, level: i16) -> f32 {
        (f32::from(level) + 1.0) * self.level_height
    }

    /// The global position of the ground at a point of the map's world.
    pub fn ground_at(&self, point: Point) -> Vector3 {
        self.space.global(point, self.top_of(self.level_of(self.lattice.cell_at(wide(point))).unwrap_or(0)))
    }

    /// The collision shapes of a node, in the map's world.
    pub fn footprints(&self, node: &Spatial) -> Result<Vec<Outline>> {
        Ok(shapes::read(&node.node(), self.space.to_map * node.transform())?.footprints())
    }

    /// The radius of a node's collision shapes, as far as a profile's body has room for it.
    pub fn radius_of(&self, node: &Spatial, profile: u32) -> Result<f32> {
        let (centre, footprints) = (wide(self.space.point(node.position())), self.footprints(node)?);
        let radius = footprints
            .iter()
            .flat_map(|outline| &outline.0)
            .fold(0.0, |most, point| point.distance(centre).max(most));
        Ok(radius.min(self.lattice.inradius() * f64::from(self.level.map().profile(profile)?.body_size))
            as f32)
    }
}
