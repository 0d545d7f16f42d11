//! `WayfieldGrid`.

use super::Complaint;
use super::space::Space;
use crate::crowd::WayfieldCrowd;
use crate::map::WayfieldMap;
use crate::profile::WayfieldProfile;
use crate::sources;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use parking_lot::Mutex;
use std::sync::Arc;
use wayfield::{CrowdOptions, Result};
use wayfield_godot_common::{Level, ScriptCrowd, invalid};

const GROUP: &str = "wayfield_grids";

/// Keeps a map of its parent, a `TileMapLayer` or a `GridMap`, and steps the agents on it.
///
/// The map's world is the parent's local space: x and y, or x and z. Call `queue_bake` after changing cells.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct WayfieldGrid {
    /// For a `TileMapLayer`: the custom data layer whose `int` is a tile's terrain, or whose `bool` says whether it
    /// can be walked on. Without one, tiles with a collision polygon are walls.
    #[export]
    terrain_layer: GString,
    /// For a `TileMapLayer`: the terrain of cells with no tile. 0 is a wall.
    #[export(range = (0.0, 255.0))]
    empty_terrain: u8,
    /// For a `GridMap`: the terrain of each item. Items past the end have terrain 1.
    #[export]
    item_terrains: PackedByteArray,
    /// For a `GridMap`: the most levels that profile 0 steps up or down, unless `profiles` replaces it.
    #[export]
    max_step: u16,
    /// The profiles of a new map, by number.
    #[export]
    profiles: Array<Option<Gd<WayfieldProfile>>>,
    baked: Option<(Gd<WayfieldMap>, Gd<WayfieldCrowd>)>,
    #[init(val = true)]
    is_queued: bool,
    complaint: Complaint,
    base: Base<Node>,
}

/// What an obstacle or agent needs of its grid.
pub struct Stage {
    pub level: Arc<Level>,
    pub crowd: Arc<Mutex<ScriptCrowd>>,
    pub space: Space,
}

impl Stage {
    /// That of the grid at `path` from a node, or with an empty path the first in the tree. `None` until it is baked.
    pub fn find(node: &Gd<Node>, path: &NodePath) -> Result<Option<Self>> {
        let grid = if path.is_empty() {
            node.get_tree().get_first_node_in_group(GROUP)
        } else {
            node.get_node_or_null(path)
        };
        let grid = grid.and_then(|grid| grid.try_cast::<WayfieldGrid>().ok());
        let grid = grid
            .ok_or_else(|| invalid("no WayfieldGrid was found; add one under a TileMapLayer or GridMap"))?;
        let Some((map, crowd)) = grid.bind().baked.clone() else { return Ok(None) };
        let (level, crowd) = (map.bind().level.clone(), crowd.bind().crowd.clone());
        Ok(Some(Self { level, crowd, space: Space::of(grid.get_parent())? }))
    }
}

impl WayfieldGrid {
    /// Says whether the map is a new one.
    fn bake(&mut self) -> Result<bool> {
        let parent = self.base().get_parent().ok_or_else(|| invalid("it has no parent"))?.upcast::<Object>();
        let bake = if parent.is_class("GridMap") {
            sources::grid_map(&parent, self.item_terrains.as_slice(), self.max_step)?
        } else {
            sources::tile_map_layer(&parent, &self.terrain_layer, self.empty_terrain)?
        };
        if let Some((map, _)) = &self.baked
            && bake.update(map.bind().map())?
        {
            return Ok(false);
        }
        let level = Arc::new(Level::new(bake.to_map()?)?);
        for (number, profile) in (0..).zip(self.profiles.iter_shared()) {
            profile.map(|profile| level.map().set_profile(number, &profile.bind().profile()?)).transpose()?;
        }
        let crowd = Arc::new(ScriptCrowd::new(level.map(), CrowdOptions::default())?.into());
        self.baked = Some((Gd::from_object(WayfieldMap { level }), Gd::from_object(WayfieldCrowd { crowd })));
        Ok(true)
    }

    fn catch_up(&mut self) {
        if std::mem::take(&mut self.is_queued) {
            let (node, outcome) = (self.base().clone(), self.bake());
            if self.complaint.note(&node, outcome) == Some(true) {
                self.signals().map_replaced().emit();
            }
        }
    }
}

#[godot_api]
impl INode for WayfieldGrid {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(GROUP);
    }

    fn ready(&mut self) {
        let queue = Callable::from_object_method(&self.to_gd(), "queue_bake");
        let parent = self.base().get_parent().filter(|parent| parent.has_signal("changed"));
        if let Some(mut parent) = parent.filter(|parent| !parent.is_connected("changed", &queue)) {
            parent.connect_flags("changed", &queue, ConnectFlags::DEFERRED);
        }
        self.catch_up();
    }

    fn physics_process(&mut self, delta: f64) {
        self.catch_up();
        if let Some((_, crowd)) = &self.baked {
            let (node, outcome) = (self.base().clone(), crowd.bind().crowd.lock().step(delta as f32));
            self.complaint.note(&node, outcome);
        }
    }
}

#[godot_api]
impl WayfieldGrid {
    /// Emitted when there is a new map and crowd: at the first bake, and when cells lie outside the old map. Obstacle
    /// and agent nodes move over by themselves. What scripts added to the old one does not.
    #[signal]
    fn map_replaced();

    /// Reads the parent's cells again before the map is next used. It overwrites terrain that scripts have set. The
    /// parent's `changed` signal calls this, but that is not emitted for every edit of a cell.
    #[func]
    fn queue_bake(&mut self) {
        self.is_queued = true;
    }

    /// The map; `null` if the parent could not be baked.
    #[func]
    fn get_map(&mut self) -> Option<Gd<WayfieldMap>> {
        self.catch_up();
        self.baked.as_ref().map(|(map, _)| map.clone())
    }

    /// The crowd that holds the agents, which this node steps each physics frame.
    #[func]
    fn get_crowd(&mut self) -> Option<Gd<WayfieldCrowd>> {
        self.catch_up();
        self.baked.as_ref().map(|(_, crowd)| crowd.clone())
    }
}
