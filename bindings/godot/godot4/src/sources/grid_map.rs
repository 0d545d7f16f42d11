//! Reading a `GridMap`, as square tiles that have heights or as items in their places.

use super::BakeSettings;
use super::shapes::Solids;
use crate::by_name::{ask, get};
use glam::DAffine2;
use godot::prelude::*;
use std::collections::BTreeMap;
use wayfield::{Cell, Point, Result};
use wayfield_godot_common::bake::{Hull, Lattice, Layer, Outline, Tile, TileKind};
use wayfield_godot_common::invalid;

/// The ways in which an item can be turned.
const ORIENTATIONS: i64 = 24;

/// Its columns, each centred where its items are, and the height of a level.
pub fn lattice(grid: &Gd<Node>) -> Result<(Lattice, f64)> {
    let size: Vector3 = get(grid, "get_cell_size")?;
    let low = ask::<Vector3>(grid, "map_to_local", vslice![Vector3i::ZERO])? - size / 2.0;
    Ok((Lattice::squares(Point::new(low.x, low.z), Point::new(size.x, size.z))?, size.y.into()))
}

/// The collision shapes of an item, its mesh, or both, each with its place in the item.
pub fn resources_of(
    grid: &Gd<Node>,
    item: u32,
    shapes: bool,
    mesh: bool,
) -> Result<Vec<(Gd<Object>, Transform3D)>> {
    let Some(library) = get::<Option<Gd<Object>>>(grid, "get_mesh_library")? else { return Ok(Vec::new()) };
    let mut list = Vec::new();
    if get::<PackedInt32Array>(&library, "get_item_list")?.contains(item.cast_signed()) {
        if shapes {
            list.extend(ask::<VarArray>(&library, "get_item_shapes", vslice![item])?.iter_shared());
        }
        for method in ["get_item_mesh", "get_item_mesh_transform"].into_iter().filter(|_| mesh) {
            list.push(ask(&library, method, vslice![item])?);
        }
    }
    let placed = |[resource, place]: &[Variant; 2]| resource.try_to().ok().zip(place.try_to().ok());
    Ok(list.as_chunks().0.iter().filter_map(placed).collect())
}

/// How the items of an orientation are turned and scaled.
fn basis_of(grid: &Gd<Node>, orientation: i64) -> Result<Basis> {
    Ok(ask::<Basis>(grid, "get_basis_with_orthogonal_index", vslice![orientation])?
        * get::<f32>(grid, "get_cell_scale")?)
}

/// The collision shapes of an item, about its own origin.
fn shapes_of(grid: &Gd<Node>, item: u32, orientation: i64) -> Result<Vec<Hull>> {
    let (mut solids, turned) = (
        Solids { has_edges: true, ..Solids::default() },
        Transform3D::new(basis_of(grid, orientation)?, Vector3::ZERO),
    );
    resources_of(grid, item, true, false)?
        .iter()
        .try_for_each(|(shape, place)| solids.add(shape, turned * *place))?;
    Ok(solids.hulls)
}

/// The item of each used cell, with its place in the grid map.
pub fn placed_items(grid: &Gd<Node>) -> Result<Vec<(u32, Transform3D)>> {
    let bases =
        (0..ORIENTATIONS).map(|orientation| basis_of(grid, orientation)).collect::<Result<Vec<_>>>()?;
    let placed = |(cell, (item, orientation)): (Vector3i, (u32, i64))| {
        let basis = bases.get(orientation as usize).copied().unwrap_or_default();
        Ok((item, Transform3D::new(basis, ask(grid, "map_to_local", vslice![cell])?)))
    };
    items(grid)?.into_iter().map(placed).collect()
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

/// Its columns, as seen from above.
pub fn read(grid: &Gd<Node>, settings: &BakeSettings) -> Result<Layer> {
    let (items, mut counts) = (items(grid)?, BTreeMap::<_, usize>::new());
    items.iter().for_each(|&(_, (item, _))| *counts.entry(item).or_default() += 1);
    // The commonest item is taken for the floor, and its shapes say where in a level that is.
    let commonest =
        counts.iter().rev().max_by_key(|&(_, count)| count).map(|(&item, _)| shapes_of(grid, item, 0));
    let floor = commonest.transpose()?.iter().flatten().map(Hull::top).reduce(f64::max);
    let kind_of = |(item, orientation): (u32, i64)| {
        let listed = settings.item_terrains.get(item as usize);
        let mut polygons = Vec::new();
        if let Some(floor) = floor.filter(|_| listed.is_none()) {
            polygons = obstacles(&shapes_of(grid, item, orientation)?, floor, settings);
        }
        Ok::<_, wayfield::Error>(TileKind { terrain: listed.or(polygons.is_empty().then_some(1)), polygons })
    };
    let (mut kinds, mut tiles, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
    for &(cell, identity) in &items {
        let kind = *known.entry(identity).or_insert(kinds.len() as u32);
        if kind as usize == kinds.len() {
            kinds.push(kind_of(identity)?);
        }
        let height = cell.y.try_into();
        let height = height.map_err(|_| invalid(format!("level {} is beyond 16 bits", cell.y)))?;
        tiles.push(Tile { cell: Cell::new(cell.x, cell.z), kind, height });
    }
    Ok(Layer { lattice: lattice(grid)?.0, to_map: DAffine2::IDENTITY, kinds, tiles })
}
