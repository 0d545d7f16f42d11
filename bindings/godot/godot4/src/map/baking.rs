//! A `WayfieldMap` from a node of the scene.

use super::WayfieldMap;
use crate::convert::object;
use crate::refusal::Answer;
use crate::sources::{BakeSettings, Sources, stepping_profile};
use crate::space::Spatial;
use godot::prelude::*;
use wayfield::Result;
use wayfield_godot_common::{Level, invalid};

fn bake(node: Gd<Node>, class: &str, settings: &BakeSettings) -> Result<Level> {
    if !node.is_class(class) {
        return Err(invalid(format!("a {class} is needed, and this is a {}", node.get_class())));
    }
    Sources::find(Spatial::of(node)?, &[])?.read(settings, None)?.bake(|needed| needed)?.to_level()
}

#[godot_api(secondary)]
impl WayfieldMap {
    /// A map of a `TileMapLayer`, whose world is the layer's local space.
    ///
    /// `terrain_layer` names a custom data layer: an `int` is the terrain, and a `bool` says whether the tile can be
    /// walked on. Without one, collision polygons are walls or thin walls. Cells with no tile get `empty_terrain`.
    #[func]
    fn from_tile_map_layer(
        layer: Gd<Node2D>,
        #[opt(default = "")] terrain_layer: GString,
        #[opt(default = 0)] empty_terrain: u8,
    ) -> Answer<Option<Gd<Self>>> {
        let settings = BakeSettings { terrain_layer, empty_terrain, ..BakeSettings::default() };
        Ok(object(Self { level: bake(layer.upcast(), "TileMapLayer", &settings)?.into() }))
    }

    /// A map of a `GridMap` seen from above, whose world is the node's local x and z.
    ///
    /// The highest item of a column gives its height, and its terrain from `item_terrains`, or 1 past their end.
    /// Empty columns are walls. Profile 0 steps up or down by at most `max_step` levels.
    #[func]
    fn from_grid_map(
        grid_map: Gd<Node3D>,
        #[opt(default = &PackedByteArray::new())] item_terrains: PackedByteArray,
        #[opt(default = 0)] max_step: u16,
    ) -> Answer<Option<Gd<Self>>> {
        let level =
            bake(grid_map.upcast(), "GridMap", &BakeSettings { item_terrains, ..BakeSettings::default() })?;
        level.map().set_profile(0, &stepping_profile(max_step))?;
        Ok(object(Self { level: level.into() }))
    }
}
