//! The layers of an LDtk level in one form, whatever their kind: values, and the boxes that each fills.

use super::project::{Definitions, LayerInstance};
use crate::formats::values::Value;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    IntGrid,
    /// Painted by hand.
    Tiles,
    /// Entities, and the art that rules make from an IntGrid.
    Other,
}

pub struct Layer {
    pub name: String,
    pub kind: Kind,
    pub grid_size: i32,
    pub offset: [i32; 2],
    pub paints: Vec<Paint>,
    /// The names that the project gives to the layer's values, whether or not this level uses them.
    pub defined_names: Vec<String>,
}

/// An IntGrid value, the tiles that have the same tags, or a kind of entity.
pub struct Paint {
    pub value: Value,
    /// The left, top, width and height in the layer's pixels.
    pub boxes: Vec<[i32; 4]>,
}

impl Paint {
    /// The unpainted cells of an IntGrid.
    pub fn is_empty(&self) -> bool {
        self.value.number == Some(0.0)
    }

    pub fn label(&self) -> String {
        let number = self.value.number.map(|number| number.to_string());
        let words: Vec<_> = number.iter().chain(self.value.names.first()).map(String::as_str).collect();
        if words.is_empty() { "tiles".into() } else { words.join(" ") }
    }
}

fn int_grid(layer: &LayerInstance) -> Result<Vec<i32>> {
    let (width, height) = (layer.width, layer.height);
    let count = i64::from(width) * i64::from(height);
    ensure!(width > 0 && height > 0, "its size is {width}x{height}");
    ensure!(count <= wayfield::MAX_CELLS as i64, "{width}x{height} cells is over a map's limit");
    if let Some(values) = &layer.int_grid_csv {
        ensure!(
            values.len() as i64 == count,
            "it has {} values, but {width}x{height} needs {count}",
            values.len()
        );
        return Ok(values.clone());
    }
    let mut values = vec![0; count as usize];
    for cell in layer.int_grid.as_ref().context("it has no `intGridCsv`")? {
        let place =
            values.get_mut(cell.coord_id).with_context(|| format!("it has no cell {}", cell.coord_id))?;
        *place = cell.v.saturating_add(1);
    }
    Ok(values)
}

/// The name of each IntGrid value, and of its group.
fn value_names(layer: &str, definitions: &Definitions) -> BTreeMap<i32, Vec<String>> {
    let mut names = BTreeMap::new();
    for definition in definitions.layers.iter().filter(|it| it.identifier == layer) {
        for (value, place) in definition.int_grid_values.iter().zip(1..) {
            let group = definition.int_grid_values_groups.iter().find(|it| Some(it.uid) == value.group_uid);
            let both = value.identifier.iter().chain(group.and_then(|it| it.identifier.as_ref()));
            names.insert(value.value.unwrap_or(place), both.cloned().collect());
        }
    }
    names
}

fn tile_tags(layer: &LayerInstance, definitions: &Definitions) -> BTreeMap<i32, Vec<String>> {
    let mut tags = BTreeMap::<_, Vec<_>>::new();
    let tilesets = definitions.tilesets.iter().filter(|it| Some(it.uid) == layer.tileset);
    for tag in tilesets.flat_map(|tileset| &tileset.enum_tags) {
        tag.tile_ids.iter().for_each(|&id| tags.entry(id).or_default().push(tag.enum_value_id.clone()));
    }
    tags
}

impl Layer {
    pub fn read(layer: &LayerInstance, definitions: &Definitions) -> Result<Self> {
        let (size, names) = (layer.grid_size, value_names(&layer.name, definitions));
        ensure!(size > 0, "its grid size is {size}");
        let kind = match layer.kind.as_str() {
            "IntGrid" => Kind::IntGrid,
            "Tiles" => Kind::Tiles,
            _ => Kind::Other,
        };
        let (mut numbered, mut named) =
            (BTreeMap::<i32, Vec<_>>::new(), BTreeMap::<Vec<String>, Vec<_>>::new());
        if kind == Kind::IntGrid {
            for (row, y) in int_grid(layer)?.chunks(layer.width as usize).zip(0_i32..) {
                for (&number, x) in row.iter().zip(0_i32..) {
                    let place = [x.saturating_mul(size), y.saturating_mul(size), size, size];
                    numbered.entry(number).or_default().push(place);
                }
            }
        } else {
            let tags = tile_tags(layer, definitions);
            for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
                let names = tile.id.and_then(|id| tags.get(&id)).cloned().unwrap_or_default();
                named.entry(names).or_default().push([tile.px[0], tile.px[1], size, size]);
            }
        }
        for entity in &layer.entity_instances {
            let sides = [entity.width, entity.height].map(|side| side.unwrap_or(size));
            let [x, y] =
                [0, 1].map(|axis| f64::from(entity.px[axis]) - entity.pivot[axis] * f64::from(sides[axis]));
            let names = [&entity.name].into_iter().chain(&entity.tags).cloned().collect();
            named.entry(names).or_default().push([x.round() as i32, y.round() as i32, sides[0], sides[1]]);
        }
        let paint =
            |number, names, boxes| Paint { value: Value { layer: layer.name.clone(), number, names }, boxes };
        let numbered = numbered.into_iter().map(|(number, boxes)| {
            paint(Some(number.into()), names.get(&number).cloned().unwrap_or_default(), boxes)
        });
        let paints =
            numbered.chain(named.into_iter().map(|(names, boxes)| paint(None, names, boxes))).collect();
        let (offset, defined_names) =
            ([layer.offset_x, layer.offset_y], names.into_values().flatten().collect());
        Ok(Self { name: layer.name.clone(), kind, grid_size: size, offset, paints, defined_names })
    }

    pub fn painted(&self) -> impl Iterator<Item = &Paint> {
        self.paints.iter().filter(|paint| !paint.is_empty())
    }
}
