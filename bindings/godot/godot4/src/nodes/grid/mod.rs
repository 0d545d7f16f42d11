//! `WayfieldGrid`: its properties and methods. Its bakes and its frames are in the modules below.

mod baking;
mod frame;
mod levels;

use super::agent::Units;
use super::complaint::Complaint;
use super::member::announce;
use super::stage::Stage;
use crate::by_name::get;
use crate::convert::Twin;
use crate::crowd::WayfieldCrowd;
use crate::map::WayfieldMap;
use crate::profile::WayfieldProfile;
use crate::refusal::Answer;
use crate::sources::{self, BakeSettings, is_layer};
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use std::collections::BTreeSet;
use wayfield_godot_common::bake::Extent;

/// Keeps a map of a level, and moves the agents on it.
///
/// Put it under a `TileMapLayer` or a `GridMap` to bake that, or under the level's root to bake all the layers and static
/// bodies there. In 3D that makes a level, with ramps, bridges and storeys; but a `GridMap` that is the parent and the only
/// source is seen from above. The map's world is the local space of the first `TileMapLayer`, or else of the parent.
/// Call `queue_bake` after changing cells or bodies.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct WayfieldGrid {
    /// More layers, static bodies and collision shapes to bake, each with all that is under it. Once there are any, a
    /// parent that is no layer is not searched.
    #[export]
    sources: Array<NodePath>,
    /// The physics layers whose tile polygons and static bodies are in the way.
    #[export(flags_2d_physics)]
    #[init(val = BakeSettings::default().collision_mask)]
    collision_mask: i64,
    /// Cuts each square tile into so many cells a side, to follow collision shapes more closely.
    #[export(range = (1.0, 16.0))]
    #[init(val = 1)]
    subdivision: i64,
    /// Cells that the map has even where there are no tiles.
    #[export]
    region: Rect2i,
    /// The profiles of the map, by number.
    #[export]
    profiles: Array<Option<Gd<WayfieldProfile>>>,
    /// The custom data layer whose `int` is a tile's terrain, or whose `bool` says whether it can be walked on. Tiles that
    /// have it are walls by that alone, though their fences still count.
    #[export_group(name = "Tiles")]
    #[export]
    terrain_layer: GString,
    /// The terrain of cells with no tile. 0 is a wall.
    #[export(range = (0.0, 255.0))]
    empty_terrain: u8,
    /// For a `GridMap`: the terrain of each item. Items past the end have terrain 1.
    #[export]
    item_terrains: PackedByteArray,
    /// For a `GridMap` that is seen from above: the most levels that profile 0 steps up or down, unless `profiles` replaces it.
    #[export(range = (0.0, 16.0, or_greater))]
    max_step: u16,
    /// The size of a cell where there is no layer to give one. 0 is 32 in 2D, and 0.25 in 3D.
    #[export_group(name = "Shapes")]
    #[export]
    cell_size: f32,
    /// What a 3D level is baked from: a `BAKE_FROM_` constant. An `int` in the metadata `wayfield_terrain` gives the terrain of
    /// a node and of all under it.
    #[export_group(name = "3D Level")]
    #[export(enum = (Colliders = 0, Meshes = 1, Both = 2))]
    bake_from: i64,
    /// Gives its body size to profile 0, and to any other whose `body_size` is 1.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[init(val = BakeSettings::default().agent_radius)]
    agent_radius: f32,
    /// The highest step that is walked up or down.
    #[export]
    #[init(val = BakeSettings::default().step_height)]
    step_height: f64,
    /// The headroom that ground needs.
    #[export]
    #[init(val = BakeSettings::default().agent_height)]
    agent_height: f64,
    /// The steepest slope that is walked on, in degrees.
    #[export(range = (0.0, 85.0, 0.1))]
    #[init(val = BakeSettings::default().max_slope)]
    max_slope: f32,
    /// Ledges get links down to ground that is no further below. 0 makes none.
    #[export(range = (0.0, 16.0, 0.01, or_greater))]
    drop_height: f32,
    /// Ledges get links across gaps that are no wider. 0 makes none.
    #[export(range = (0.0, 8.0, 0.01, or_greater))]
    jump_distance: f32,
    /// Draws the map in the editor.
    #[export_group(name = "Drawing")]
    #[export]
    #[init(val = true)]
    draw_in_editor: bool,
    /// Draws the map, the agents and their paths in the game. So does the editor's Debug > Visible Navigation.
    #[export]
    draw_in_game: bool,
    /// The profile whose walls and costs are drawn.
    #[export(range = (0.0, 63.0))]
    drawn_profile: u32,
    bakes: baking::Bakes,
    stage: Option<Stage>,
    objects: Option<(Gd<WayfieldMap>, Gd<WayfieldCrowd>)>,
    units: Units,
    /// Its obstacles and links.
    fixtures: BTreeSet<InstanceId>,
    pictures: frame::Pictures,
    /// What the tree calls after each physics frame.
    on_frame: Option<Callable>,
    complaint: Complaint,
    frame_complaint: Complaint,
    step_complaint: Complaint,
    drawing_complaint: Complaint,
    base: Base<Node>,
}

#[godot_api]
impl INode for WayfieldGrid {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let (node, id) = (self.base().clone(), self.base().instance_id());
                announce(&node, true);
                // Deferred, it comes after every script's `_physics_process`, and in a pause too.
                let frame = move |_: &[&Variant]| Gd::try_from_instance_id(id).map_or((), Self::run_frame);
                let frame = self.on_frame.insert(Callable::from_sync_fn("step", frame));
                // By name, or the editor would warn at exit about a connection that is long gone.
                node.get_tree().call("connect", vslice!["physics_frame", *frame, ConnectFlags::DEFERRED]);
            }
            NodeNotification::EXIT_TREE => {
                let node = self.base().clone();
                announce(&node, false);
                self.on_frame.take().inspect(|frame| node.get_tree().disconnect("physics_frame", frame));
                (self.units, self.fixtures, self.pictures) = Default::default();
            }
            _ => (),
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let collides = |layer: &Gd<Node>| {
            let set = get::<Gd<Object>>(layer, "get_tile_set");
            set.and_then(|set| get::<i64>(&set, "get_physics_layers_count")).is_ok_and(|count| count > 0)
        };
        let parent = self.base().get_parent().filter(|parent| is_layer(parent) && self.sources.is_empty());
        let level = parent.as_ref().and_then(|parent| parent.get_parent());
        let near =
            level.iter().chain(&parent).flat_map(|node| Vec::from_iter(node.get_children().iter_shared()));
        let left_out = near
            .filter(|node| Some(node) != parent.as_ref() && node.is_class("TileMapLayer") && collides(node));
        self.complaint.warnings(
            left_out.map(|layer| {
                format!("{} is not baked; if it has walls, add it to Sources", layer.get_name())
            }),
        )
    }
}

#[godot_api]
impl WayfieldGrid {
    /// The collision shapes of static bodies and of a `GridMap`'s items, and CSG shapes that have `use_collision`.
    #[constant]
    const BAKE_FROM_COLLIDERS: i64 = sources::FROM_COLLIDERS;
    /// The meshes of `MeshInstance3D` nodes, of a `GridMap`'s items and of CSG shapes, unless the node is hidden.
    #[constant]
    const BAKE_FROM_MESHES: i64 = sources::FROM_MESHES;
    /// Collision shapes and meshes.
    #[constant]
    const BAKE_FROM_BOTH: i64 = sources::FROM_BOTH;

    /// Emitted when there is a new map and crowd: at the first bake, when the cells change shape, and when a setting of a 3D
    /// level changes. Nodes move over by themselves; agents that scripts added to the crowd do not. A map that only grows is kept.
    #[signal]
    fn map_replaced();

    /// Reads the level again before the map is next used: all of it, or only a rectangle of the first layer's tiles, which
    /// is quicker. Only cells that then differ from the last bake are changed, so what scripts set elsewhere stays.
    #[func]
    fn queue_bake(&mut self, #[opt(default = Rect2i::default())] tiles: Rect2i) {
        self.bakes.queue(Some(Extent::from(tiles.abs().twin())).filter(|_| tiles != Rect2i::default()));
    }

    /// `queue_bake` for a node that has been moved, changed, added or taken out. Of a 3D level, only that node and those under it
    /// are read again.
    #[func]
    fn queue_bake_node(&mut self, node: Gd<Node>) {
        self.bakes.queue_node(node.instance_id());
    }

    /// The map, with the obstacles and links of nodes; `null` if the level could not be baked.
    #[func(gd_self)]
    fn get_map(this: Gd<Self>) -> Option<Gd<WayfieldMap>> {
        Self::caught_up(this)?.bind_mut().objects.clone().map(|(map, _)| map)
    }

    /// The crowd that holds the agents, which this node steps after each physics frame.
    #[func(gd_self)]
    fn get_crowd(this: Gd<Self>) -> Option<Gd<WayfieldCrowd>> {
        Self::caught_up(this)?.bind_mut().objects.clone().map(|(_, crowd)| crowd)
    }

    /// A global `Vector2` or `Vector3`, in the map's world.
    #[func(gd_self)]
    fn to_map(this: Gd<Self>, global_position: Variant) -> Answer<Vector2> {
        let stage = Self::current_stage(this)?;
        Ok(stage.space.point(stage.space.read(&global_position)?).twin())
    }

    /// A point of the map's world as a global `Vector2`, or as a `Vector3` on the highest ground there.
    #[func(gd_self)]
    fn to_global(this: Gd<Self>, position: Vector2) -> Answer<Variant> {
        let stage = Self::current_stage(this)?;
        Ok(stage.space.anchor.vector(stage.space.to_global * stage.on_ground(position.twin())))
    }
}
