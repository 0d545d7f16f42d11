//! A `WayfieldMap` from a node of the scene.

use super::WayfieldMap;
use crate::refusal::Answer;
use crate::sources;
use godot::prelude::*;

#[godot_api(secondary)]
impl WayfieldMap {
    /// A map of a `TileMapLayer`, whose world is the layer's local space.
    ///
    /// `terrain_layer` names a custom data layer: an `int` is the terrain, and a `bool` says whether the tile can be
    /// walked on. Without one, tiles with a collision polygon are walls. Cells with no tile get `empty_terrain`.
    #[func]
    fn from_tile_map_layer(
        layer: Gd<Node2D>,
        #[opt(default = "")] terrain_layer: GString,
        #[opt(default = 0)] empty_terrain: u8,
    ) -> Answer<Option<Gd<Self>>> {
        Self::adopt(sources::tile_map_layer(&layer.upcast(), &terrain_layer, empty_terrain)?.to_map()?)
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
        Self::adopt(sources::grid_map(&grid_map.upcast(), item_terrains.as_slice(), max_step)?.to_map()?)
    }
}
