//! Reading a `TileMapLayer`. The engine is asked about each kind of tile once.

use super::BakeSettings;
use crate::by_name::{ask, get};
use crate::convert::Twin;
use glam::{DAffine2, DVec2};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use wayfield::{Cell, Result};
use wayfield_godot_common::bake::{Extent, Layer, Outline, Tile, TileKind, TileSet};
use wayfield_godot_common::invalid;

/// The source of a cell that has no tile.
const NO_SOURCE: u16 = u16::MAX;
/// The bits of an alternative tile that turn it.
const FLIP_H: u16 = 1 << 12;
const FLIP_V: u16 = 1 << 13;
const TRANSPOSE: u16 = 1 << 14;

/// A tile's source, its two atlas coordinates and its alternative.
type Identity = [u16; 4];

pub fn tile_set(layer: &Gd<Node>) -> Result<Gd<Object>> {
    get::<Option<_>>(layer, "get_tile_set")?
        .ok_or_else(|| invalid(format!("{} has no tile set", layer.get_name())))
}

pub fn placement(set: &Gd<Object>) -> Result<TileSet> {
    let size = get::<Vector2>(set, "get_tile_size")?.twin();
    TileSet::new(
        get(set, "get_tile_shape")?,
        get(set, "get_tile_layout")?,
        get(set, "get_tile_offset_axis")?,
        size,
    )
}

pub struct Reader<'a> {
    layer: &'a Gd<Node>,
    placement: TileSet,
    /// The physics layers that are baked.
    physics_layers: Vec<i64>,
    /// The custom data layer of terrains.
    data_layer: Option<i64>,
}

impl<'a> Reader<'a> {
    pub fn new(layer: &'a Gd<Node>, settings: &BakeSettings) -> Result<Self> {
        let (set, name) = (&tile_set(layer)?, &settings.terrain_layer);
        let mut physics_layers = Vec::new();
        for index in 0..get::<i64>(set, "get_physics_layers_count")? {
            if settings.takes(ask(set, "get_physics_layer_collision_layer", vslice![index])?) {
                physics_layers.push(index);
            }
        }
        let data_layer = ask::<i64>(set, "get_custom_data_layer_by_name", vslice![*name])?;
        let data_layer = (data_layer >= 0 && !name.is_empty()).then_some(data_layer);
        Ok(Self { layer, placement: placement(set)?, physics_layers, data_layer })
    }

    pub fn has_terrains(&self) -> bool {
        self.data_layer.is_some()
    }

    pub fn read(&self, to_map: DAffine2, within: Option<[DVec2; 4]>) -> Result<Layer> {
        let (mut kinds, mut tiles, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut add = |tile: Cell, identity: Identity| {
            if identity[0] == NO_SOURCE {
                return Ok(());
            }
            let kind = match known.get(&identity) {
                Some(&kind) => kind,
                None => {
                    kinds.push(self.kind(tile, identity[3])?);
                    *known.entry(identity).or_insert(kinds.len() as u32 - 1)
                }
            };
            tiles.push(Tile { cell: self.placement.cell(tile)?, kind, height: 0 });
            Ok(())
        };
        match within {
            Some(points) => {
                self.some_tiles(points.map(|point| to_map.inverse().transform_point2(point)), &mut add)?
            }
            None => self.all_tiles(&mut add)?,
        }
        Ok(Layer { lattice: self.placement.lattice(), to_map, kinds, tiles })
    }

    /// The layer's own saved form is a version, and then six 16-bit numbers for each cell: x, y and its identity.
    fn all_tiles(&self, add: &mut impl FnMut(Cell, Identity) -> Result<()>) -> Result<()> {
        let used = get::<Rect2i>(self.layer, "get_used_rect")?.twin();
        Extent::from(used).rect()?;
        let bytes = get::<PackedByteArray>(self.layer, "get_tile_map_data_as_array")?;
        let Some((version, cells)) = bytes.as_slice().split_first_chunk() else { return Ok(()) };
        if *version != [0, 0] {
            return Err(invalid("this version of Godot stores tiles in a form that Wayfield does not know"));
        }
        // The used rectangle gives back the bits that a far coordinate has lost.
        let whole = |low: u16, least: i32| least.wrapping_add(low.wrapping_sub(least as u16).into());
        cells.as_chunks::<12>().0.iter().try_for_each(|cell| {
            let [x, y, identity @ ..]: [u16; 6] =
                std::array::from_fn(|at| u16::from_le_bytes(cell.as_chunks().0[at]));
            add(Cell::new(whole(x, used.x), whole(y, used.y)), identity)
        })
    }

    fn some_tiles(
        &self,
        around: [DVec2; 4],
        add: &mut impl FnMut(Cell, Identity) -> Result<()>,
    ) -> Result<()> {
        let tile_at = |point: DVec2| {
            let tile: Vector2i =
                ask(self.layer, "local_to_map", vslice![Vector2::new(point.x as f32, point.y as f32)])?;
            Ok(Extent::of(tile.twin()))
        };
        for tile in around.into_iter().map(tile_at).collect::<Result<Extent>>()?.grown(1).rect()?.cells() {
            let at = vslice![tile.twin()];
            let atlas: Vector2i = ask(self.layer, "get_cell_atlas_coords", at)?;
            let (source, alternative) = (
                ask(self.layer, "get_cell_source_id", at)?,
                ask(self.layer, "get_cell_alternative_tile", at)?,
            );
            add(tile, [source, atlas.x, atlas.y, alternative].map(|number| number as u16))?;
        }
        Ok(())
    }

    fn kind(&self, tile: Cell, alternative: u16) -> Result<TileKind> {
        // A scene tile has no data.
        let Some(data) = ask::<Option<Gd<Object>>>(self.layer, "get_cell_tile_data", vslice![tile.twin()])?
        else {
            return Ok(TileKind::default());
        };
        let sign = |flag: u16| if alternative & flag == 0 { 1.0 } else { -1.0 };
        let turned = |&Vector2 { x, y }: &Vector2| {
            let (x, y) = if alternative & TRANSPOSE == 0 { (x, y) } else { (y, x) };
            DVec2::new(f64::from(x) * sign(FLIP_H), f64::from(y) * sign(FLIP_V))
        };
        let mut polygons = Vec::new();
        for &layer in &self.physics_layers {
            for index in 0..ask::<i64>(&data, "get_collision_polygons_count", vslice![layer])? {
                let points: PackedVector2Array =
                    ask(&data, "get_collision_polygon_points", vslice![layer, index])?;
                polygons.extend(
                    (!points.is_empty()).then(|| Outline(points.as_slice().iter().map(turned).collect())),
                );
            }
        }
        let terrain = |layer: i64| {
            let value: Variant = ask(&data, "get_custom_data_by_layer_id", vslice![layer])?;
            value.try_to::<u8>().or_else(|_| value.try_to::<bool>().map(u8::from)).map_err(|_| {
                invalid(format!(
                    "the terrain of tile {tile} is {value}; it must be a bool, or an int from 0 to 255"
                ))
            })
        };
        Ok(TileKind { terrain: self.data_layer.map(terrain).transpose()?, polygons })
    }
}
