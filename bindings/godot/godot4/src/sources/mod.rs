//! Finding the nodes that a map is baked from, and reading them.

mod grid_map;
mod scenery;
pub mod shapes;
pub mod solids;
mod tile_layer;

pub use scenery::Scenery;

use crate::by_name::get;
use crate::space::{Space, Spatial, ground_transform};
use glam::DVec2;
use godot::prelude::*;
use wayfield::{Cell, Point, Profile, Result};
use wayfield_godot_common::bake::{Extent, Lattice, Scene};
use wayfield_godot_common::invalid;

/// The size of a 2D cell where there are no tiles to give one.
const CELL_SIZE: f32 = 32.0;

/// The values of `WayfieldGrid.bake_from`.
pub const FROM_COLLIDERS: i64 = 0;
pub const FROM_MESHES: i64 = 1;
pub const FROM_BOTH: i64 = 2;

/// How nodes become cells. `WayfieldGrid` describes each setting.
#[derive(Clone, PartialEq)]
pub struct BakeSettings {
    pub terrain_layer: GString,
    pub empty_terrain: u8,
    pub item_terrains: PackedByteArray,
    pub collision_mask: i64,
    pub subdivision: i64,
    pub cell_size: f32,
    pub step_height: f64,
    pub agent_height: f64,
    pub bake_from: i64,
    pub agent_radius: f32,
    pub max_slope: f32,
    pub drop_height: f32,
    pub jump_distance: f32,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            terrain_layer: GString::new(),
            empty_terrain: 0,
            item_terrains: PackedByteArray::new(),
            collision_mask: u32::MAX.into(),
            subdivision: 1,
            cell_size: 0.0,
            step_height: 0.4,
            agent_height: 1.8,
            bake_from: FROM_COLLIDERS,
            agent_radius: 0.5,
            max_slope: 45.0,
            drop_height: 0.0,
            jump_distance: 0.0,
        }
    }
}

impl BakeSettings {
    pub fn for_level(&self) -> wayfield::BakeSettings {
        let Self { cell_size, agent_radius, max_slope, drop_height, jump_distance, .. } = *self;
        wayfield::BakeSettings {
            cell_size: if cell_size == 0.0 { wayfield::BakeSettings::default().cell_size } else { cell_size },
            agent_height: self.agent_height as f32,
            step_height: self.step_height as f32,
            agent_radius,
            max_slope,
            drop_height,
            jump_distance,
        }
    }

    fn takes_colliders(&self) -> bool {
        self.bake_from != FROM_MESHES
    }

    pub fn takes_meshes(&self) -> bool {
        self.bake_from != FROM_COLLIDERS
    }

    /// Whether what is on these physics layers is baked. A full mask takes in what is on none, too.
    fn takes(&self, collision_layer: i64) -> bool {
        self.collision_mask as u32 == u32::MAX || self.collision_mask & collision_layer != 0
    }
}

/// The default profile on a `GridMap`, which steps up or down by so many levels at most.
pub fn stepping_profile(max_step: u16) -> Profile {
    Profile { max_step_up: Some(max_step), max_step_down: Some(max_step), ..Profile::default() }
}

pub fn is_layer(node: &Gd<Node>) -> bool {
    node.is_class("TileMapLayer") || node.is_class("GridMap")
}

/// Whether a node is put on the map by a node of ours, as it moves or comes and goes.
fn is_member(node: &Gd<Node>) -> bool {
    node.get_children()
        .iter_shared()
        .any(|child| child.is_class("WayfieldAgent") || child.is_class("WayfieldObstacle"))
}

/// The nodes that are baked together.
#[derive(Clone)]
pub struct Sources {
    /// The first 2D layer, or else the grid's parent. Its local space is the map's world.
    pub anchor: Spatial,
    /// `TileMapLayer` or `GridMap` nodes.
    pub layers: Vec<Gd<Node>>,
    /// Static bodies, CSG shapes, meshes, and collision shapes that were named.
    pub bodies: Vec<Gd<Node>>,
    /// Whether they make a 3D level. A `GridMap` that is the parent and the only source makes a map of its columns instead.
    pub is_level: bool,
}

impl Sources {
    /// The parent if it is a layer, and all that is in or under the listed nodes. With neither, all that is under the parent.
    pub fn find(parent: Spatial, listed: &[Gd<Node>]) -> Result<Self> {
        let node = parent.node();
        let is_level = parent.is_3d() && !(is_layer(&node) && listed.is_empty());
        let mut found = Self { anchor: parent, layers: Vec::new(), bodies: Vec::new(), is_level };
        if is_layer(&node) {
            found.layers.push(node);
        } else if listed.is_empty() {
            found.search(node);
        }
        for node in listed {
            if is_layer(node) && Spatial::of(node.clone())?.is_3d() != found.anchor.is_3d() {
                return Err(Space::of(found.anchor)?.mismatch());
            }
            if shapes::has_shapes(node) && !found.bodies.contains(node) {
                found.bodies.push(node.clone());
            }
            found.search(node.clone());
            // The search passes over a body that moves.
            if is_level && node.is_class("PhysicsBody3D") {
                node.get_children().iter_shared().for_each(|child| found.search(child));
            }
        }
        if let Some(first) = found.layers.first().filter(|_| !is_level) {
            found.anchor = Spatial::of(first.clone())?;
        }
        Ok(found)
    }

    fn search(&mut self, node: Gd<Node>) {
        let is_one_of =
            |kind: &str| ["2D", "3D"].iter().any(|suffix| node.is_class(&format!("{kind}{suffix}")));
        if node.is_queued_for_deletion() {
            return;
        } else if node.is_class(if self.anchor.is_3d() { "Node2D" } else { "Node3D" }) {
            // Such as a minimap in a 3D level. What is under it may still be of the level.
        } else if is_layer(&node) {
            if !self.layers.contains(&node) {
                self.layers.push(node.clone());
            }
        } else if is_one_of("PhysicsBody") {
            if !is_one_of("StaticBody") || is_one_of("AnimatableBody") || is_member(&node) {
                return;
            }
            self.bodies.push(node.clone());
        } else if is_member(&node) && node != self.anchor.node() {
            return;
        } else if self.is_level && (node.is_class("CSGShape3D") || node.is_class("MeshInstance3D")) {
            self.bodies.push(node.clone());
        }
        // Scene tiles may be internal children.
        node.get_children_ex()
            .include_internal(true)
            .done()
            .iter_shared()
            .for_each(|child| self.search(child));
    }

    /// The centres of the tiles at the corners of a rectangle of the first layer; `None` if that is not one of tiles.
    pub fn tile_centres(&self, tiles: Extent) -> Result<Option<Vec<DVec2>>> {
        let Some(layer) = self.layers.first().filter(|_| !self.anchor.is_3d()) else { return Ok(None) };
        let set = tile_layer::placement(&tile_layer::tile_set(layer)?)?;
        let centre = |tile: Cell| Ok(set.lattice().centre(set.cell(tile)?));
        tiles.grown(1).corners().into_iter().map(centre).collect::<Result<_>>().map(Some)
    }

    /// From a node's space to the map's world.
    fn to_map(&self, node: &Gd<Node>) -> Result<Transform3D> {
        let (space, anchor) = (Space::of(self.anchor.clone())?, self.anchor.node());
        let mut spatial = space.admit(Spatial::of(node.clone())?)?;
        // By local transforms where it can be, so that moving the whole level changes no bit of it.
        let mut placed = Transform3D::IDENTITY;
        while spatial.node() != anchor {
            match (&spatial, Spatial::parent_of(&spatial.node())) {
                (Spatial::Solid(own), Ok(parent @ Spatial::Solid(_))) if !own.is_set_as_top_level() => {
                    (placed, spatial) = (own.get_transform() * placed, parent);
                }
                _ => return Ok(space.to_map * spatial.transform() * placed),
            }
        }
        Ok(placed)
    }

    /// What the nodes of a map that is no level hold. With `within`, four points of the map's world, tiles outside them may
    /// be left out.
    pub fn read(&self, settings: &BakeSettings, within: Option<[DVec2; 4]>) -> Result<Scene> {
        let mut scene = self.empty_scene(settings)?;
        if self.anchor.is_3d() {
            scene.layers.push(grid_map::read(&self.anchor.node(), settings)?);
            return Ok(scene);
        }
        let mut has_terrains = settings.terrain_layer.is_empty() || self.layers.is_empty();
        for (index, layer) in self.layers.iter().enumerate() {
            let to_map = self.to_map(layer)?;
            if index == 0 || get(layer, "is_enabled")? && tile_layer::tile_set(layer).is_ok() {
                let reader = tile_layer::Reader::new(layer, settings)?;
                has_terrains |= reader.has_terrains();
                scene.layers.push(reader.read(ground_transform(to_map), within)?);
            }
        }
        if !has_terrains {
            return Err(invalid(format!(
                "no tile set has a custom data layer called \"{}\"",
                settings.terrain_layer
            )));
        }
        for body in &self.bodies {
            if !body.has_method("get_collision_layer") || settings.takes(get(body, "get_collision_layer")?) {
                scene.outlines.extend(shapes::read(body, self.to_map(body)?)?.outlines);
            }
        }
        Ok(scene)
    }

    /// The height of one level of a map of columns, or 0.
    pub fn level_height(&self) -> Result<f32> {
        Ok(if self.anchor.is_3d() { grid_map::lattice(&self.anchor.node())?.1 as f32 } else { 0.0 })
    }

    fn empty_scene(&self, settings: &BakeSettings) -> Result<Scene> {
        let &BakeSettings { empty_terrain, cell_size, step_height: step, agent_height: agent, .. } = settings;
        let size = if cell_size == 0.0 { CELL_SIZE } else { cell_size };
        let lattice = match self.layers.first() {
            Some(layer) if self.anchor.is_3d() => grid_map::lattice(layer)?.0,
            Some(layer) => tile_layer::placement(&tile_layer::tile_set(layer)?)?.lattice(),
            None => Lattice::squares(Point::default(), Point::new(size, size))?,
        };
        if !(0.0 <= step && step < agent) {
            return Err(invalid(format!(
                "the step height is {step}; it must be from 0 to below the agent height, {agent}"
            )));
        }
        Ok(Scene {
            lattice: lattice.subdivided(settings.subdivision)?,
            layers: Vec::new(),
            outlines: Vec::new(),
            empty_terrain,
        })
    }
}
