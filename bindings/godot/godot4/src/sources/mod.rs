//! Finding the nodes that a map is baked from, and reading them.

mod grid_map;
pub mod shapes;
mod tile_layer;

use crate::by_name::get;
use crate::space::{Space, Spatial, ground_transform};
use glam::DVec2;
use godot::prelude::*;
use wayfield::{Cell, Point, Profile, Result};
use wayfield_godot_common::bake::{Extent, Headroom, Lattice, Scene};
use wayfield_godot_common::invalid;

/// The size of a cell where there are no tiles to give one: in 2D, and in 3D.
const CELL_SIZES: [f32; 2] = [32.0, 1.0];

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
            step_height: 0.25,
            agent_height: 2.0,
        }
    }
}

impl BakeSettings {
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
    /// The first layer, or else the grid's parent. Its local space is the map's world.
    pub anchor: Spatial,
    /// `TileMapLayer` or `GridMap` nodes.
    pub layers: Vec<Gd<Node>>,
    /// Static bodies, and collision shapes that were named.
    pub bodies: Vec<Gd<Node>>,
}

impl Sources {
    /// The parent if it is a layer, and all that is in or under the listed nodes. With neither, all that is under the parent.
    pub fn find(parent: Spatial, listed: &[Gd<Node>]) -> Result<Self> {
        let (node, mut found) =
            (parent.node(), Self { anchor: parent, layers: Vec::new(), bodies: Vec::new() });
        if is_layer(&node) {
            found.layers.push(node);
        } else if listed.is_empty() {
            found.search(node);
        }
        for node in listed {
            if shapes::has_shapes(node) && !found.bodies.contains(node) {
                found.bodies.push(node.clone());
            }
            found.search(node.clone());
        }
        if let Some(first) = found.layers.first() {
            found.anchor = Spatial::of(first.clone())?;
        }
        Ok(found)
    }

    fn search(&mut self, node: Gd<Node>) {
        let is_one_of =
            |kind: &str| ["2D", "3D"].iter().any(|suffix| node.is_class(&format!("{kind}{suffix}")));
        if node.is_queued_for_deletion() {
            return;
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
        } else if node.is_class("CSGShape3D") {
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

    /// What the nodes hold. With `within`, four points of the map's world, tiles outside them may be left out.
    pub fn read(&self, settings: &BakeSettings, within: Option<[DVec2; 4]>) -> Result<Scene> {
        let mut scene = self.empty_scene(settings)?;
        let to_map = |node: &Gd<Node>| -> Result<Transform3D> {
            if *node == self.anchor.node() {
                return Ok(Transform3D::IDENTITY);
            }
            let space = Space::of(self.anchor.clone())?;
            Ok(space.to_map * space.admit(Spatial::of(node.clone())?)?.transform())
        };
        let mut has_terrains =
            settings.terrain_layer.is_empty() || self.anchor.is_3d() || self.layers.is_empty();
        let layers =
            self.layers.iter().map(|layer| Ok((layer, to_map(layer)?))).collect::<Result<Vec<_>>>()?;
        if self.anchor.is_3d() {
            scene.layers = grid_map::read(&layers, scene.headroom.level, settings)?;
        }
        for (index, (layer, to_map)) in layers.into_iter().enumerate().filter(|_| !self.anchor.is_3d()) {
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
                let mut solids = shapes::read(body, to_map(body)?)?;
                scene.outlines.append(&mut solids.outlines);
                scene.hulls.append(&mut solids.hulls);
            }
        }
        Ok(scene)
    }

    fn empty_scene(&self, settings: &BakeSettings) -> Result<Scene> {
        let &BakeSettings { empty_terrain, cell_size, step_height: step, agent_height: agent, .. } = settings;
        let (lattice, level) = match self.layers.first() {
            Some(layer) if self.anchor.is_3d() => grid_map::lattice(layer)?,
            Some(layer) => (tile_layer::placement(&tile_layer::tile_set(layer)?)?.lattice(), 0.0),
            None => {
                let size =
                    if cell_size == 0.0 { CELL_SIZES[usize::from(self.anchor.is_3d())] } else { cell_size };
                (Lattice::squares(Point::default(), Point::new(size, size))?, 0.0)
            }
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
            hulls: Vec::new(),
            headroom: Headroom { level, step, agent },
            empty_terrain,
        })
    }
}
