//! Reading a `GridMap`, as square tiles that have heights.

use super::BakeSettings;
use super::shapes::Solids;
use crate::by_name::{ask, get};
use crate::space::ground_transform;
use godot::prelude::*;
use std::collections::BTreeMap;
use wayfield::{Cell, Point, Result};
use wayfield_godot_common::bake::{Hull, Lattice, Layer, Outline, Tile, TileKind};
use wayfield_godot_common::invalid;

/// Its columns, each centred where its items are, and the height of a level.
pub fn lattice(grid: &Gd<Node>) -> Result<(Lattice, f64)> {
    let size: Vector3 = get(grid, "get_cell_size")?;
    let low = ask::<Vector3>(grid, "map_to_local", vslice![Vector3i::ZERO])? - size / 2.0;
    Ok((Lattice::squares(Point::new(low.x, low.z), Point::new(size.x, size.z))?, size.y.into()))
}

/// The collision shapes of an item, about its own origin.
fn shapes_of(grid: &Gd<Node>, item: u32, basis: Basis) -> Result<Vec<Hull>> {
    let Some(library) = get::<Option<Gd<Object>>>(grid, "get_mesh_library")? else { return Ok(Vec::new()) };
    let mut solids = Solids::default();
    if get::<PackedInt32Array>(&library, "get_item_list")?.contains(item.cast_signed()) {
        let placed = Transform3D::new(basis * get::<f32>(grid, "get_cell_scale")?, Vector3::ZERO);
        let list = Vec::from_iter(ask::<VarArray>(&library, "get_item_shapes", vslice![item])?.iter_shared());
        for [shape, transform] in list.as_chunks().0 {
            if let (Ok(shape), Ok(transform)) = (shape.try_to(), transform.try_to::<Transform3D>()) {
                solids.add(&shape, placed * transform)?;
            }
        }
    }
    Ok(solids.hulls)
}

/// Each used cell of a grid map, with its item and that item's orientation.
fn items(grid: &Gd<Node>) -> Result<Vec<(Vector3i, (u32, i64))>> {
    let item = |cell| {
        Ok((
            cell,
            (
                ask(grid, "get_cell_item", vslice![cell])?,
                ask(grid, "get_cell_item_orientation", vslice![cell])?,
            ),
        ))
    };
    get::<Array<Vector3i>>(grid, "get_used_cells")?.iter_shared().map(item).collect()
}

/// Reads some grid maps, each with its transform to the map's world. Heights are counted in levels that are `map_level` high.
pub fn read(
    grids: &[(&Gd<Node>, Transform3D)],
    map_level: f64,
    settings: &BakeSettings,
) -> Result<Vec<Layer>> {
    let items = grids.iter().map(|(grid, _)| items(grid)).collect::<Result<Vec<_>>>()?;
    // The commonest item is taken for the floor, and its shapes say where in a level that is.
    let mut counts = BTreeMap::<_, usize>::new();
    for (index, items) in items.iter().enumerate() {
        items.iter().for_each(|&(_, (item, _))| *counts.entry((index, item)).or_default() += 1);
    }
    let mut floor = None;
    if let Some((&(index, item), _)) = counts.iter().rev().max_by_key(|&(_, count)| count) {
        let (grid, to_map) = grids[index];
        let top = shapes_of(grid, item, Basis::IDENTITY)?.iter().map(Hull::top).reduce(f64::max);
        floor = top.map(|top| top + item_height(grid, to_map, map_level).unwrap_or(0.0));
    }
    grids
        .iter()
        .zip(items)
        .map(|(&(grid, to_map), items)| layer(grid, to_map, &items, map_level, floor, settings))
        .collect()
}

/// How far the origin of an item is above the bottom of the map's level that it counts as.
fn item_height(grid: &Gd<Node>, to_map: Transform3D, map_level: f64) -> Result<f64> {
    let origin = to_map * ask::<Vector3>(grid, "map_to_local", vslice![Vector3i::ZERO])?;
    Ok(f64::from(origin.y) - level_of(0, to_map, lattice(grid)?.1, map_level) as f64 * map_level)
}

fn level_of(own: i32, to_map: Transform3D, level: f64, map_level: f64) -> i64 {
    let top = to_map * Vector3::new(0.0, (f64::from(own + 1) * level) as f32, 0.0);
    (f64::from(top.y) / map_level).round() as i64 - 1
}

/// What shapes put in the way above a height. A ramp is no obstacle: it covers far less at its top than at its foot.
fn obstacles(hulls: &[Hull], above: f64, settings: &BakeSettings) -> Vec<Outline> {
    let (low, all) =
        (above + settings.step_height, Hull(hulls.iter().flat_map(|hull| hull.0.iter().copied()).collect()));
    let [foot, top] =
        [low, all.top() - (all.top() - low) / 4.0].map(|height| all.slice(height, f64::MAX).size());
    let slices = hulls.iter().map(|hull| hull.slice(low, above + settings.agent_height));
    let is_ramp = (top / foot).min_element() < 0.5 && (top / foot).max_element() > 0.9;
    slices.filter(|slice| !is_ramp && !slice.0.is_empty()).collect()
}

fn layer(
    grid: &Gd<Node>,
    to_map: Transform3D,
    items: &[(Vector3i, (u32, i64))],
    map_level: f64,
    floor: Option<f64>,
    settings: &BakeSettings,
) -> Result<Layer> {
    let ((lattice, level), own_height) = (lattice(grid)?, item_height(grid, to_map, map_level)?);
    let kind_of = |(item, orientation): (u32, i64)| {
        let listed = settings.item_terrains.get(item as usize);
        let mut polygons = Vec::new();
        if let Some(floor) = floor.filter(|_| listed.is_none()) {
            let basis = ask(grid, "get_basis_with_orthogonal_index", vslice![orientation])?;
            polygons = obstacles(&shapes_of(grid, item, basis)?, floor - own_height, settings);
        }
        Ok::<_, wayfield::Error>(TileKind { terrain: listed.or(polygons.is_empty().then_some(1)), polygons })
    };
    let (mut kinds, mut tiles, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
    for &(cell, identity) in items {
        let kind = *known.entry(identity).or_insert(kinds.len() as u32);
        if kind as usize == kinds.len() {
            kinds.push(kind_of(identity)?);
        }
        let height = level_of(cell.y, to_map, level, map_level).try_into();
        let height = height.map_err(|_| invalid(format!("level {} is beyond 16 bits", cell.y)))?;
        tiles.push(Tile { cell: Cell::new(cell.x, cell.z), kind, height });
    }
    Ok(Layer { lattice, to_map: ground_transform(to_map), kinds, tiles })
}
