//! Reading a `GridMap`, as square tiles that have heights.

use super::BakeSettings;
use crate::by_name::{ask, get};
use crate::space::ground_transform;
use godot::prelude::*;
use wayfield::{Cell, Point, Result};
use wayfield_godot_common::bake::{Lattice, Layer, Tile, TileKind};
use wayfield_godot_common::invalid;

/// Its columns, each centred where its items are, and the height of a level.
pub fn lattice(grid: &Gd<Node>) -> Result<(Lattice, f64)> {
    let size: Vector3 = get(grid, "get_cell_size")?;
    let low = ask::<Vector3>(grid, "map_to_local", vslice![Vector3i::ZERO])? - size / 2.0;
    Ok((Lattice::squares(Point::new(low.x, low.z), Point::new(size.x, size.z))?, size.y.into()))
}

/// Heights are counted in the map's levels, each `map_level` high.
pub fn read(grid: &Gd<Node>, to_map: Transform3D, map_level: f64, settings: &BakeSettings) -> Result<Layer> {
    let (lattice, level) = lattice(grid)?;
    let terrains = settings.item_terrains.as_slice();
    let tile = |cell: Vector3i| {
        let item = ask::<u32>(grid, "get_cell_item", vslice![cell])?;
        let top = to_map * Vector3::new(0.0, (f64::from(cell.y + 1) * level) as f32, 0.0);
        let height = i16::try_from((f64::from(top.y) / map_level).round() as i64 - 1)
            .map_err(|_| invalid(format!("level {} is beyond 16 bits", cell.y)))?;
        Ok(Tile { cell: Cell::new(cell.x, cell.z), kind: item.min(terrains.len() as u32), height })
    };
    let tiles =
        get::<Array<Vector3i>>(grid, "get_used_cells")?.iter_shared().map(tile).collect::<Result<_>>()?;
    let kinds =
        terrains.iter().chain(&[1]).map(|&terrain| TileKind { terrain: Some(terrain), polygons: Vec::new() });
    Ok(Layer { lattice, to_map: ground_transform(to_map), kinds: kinds.collect(), tiles })
}
