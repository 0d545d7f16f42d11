//! Maps of the Tiled editor.
//!
//! TMX and JSON both become one tree of elements, and that becomes one model. `rules` says which of its
//! things are walls or costs, and `bake` lays those on cells. World positions are Tiled's own pixels.
//!
//! The `tiled` crate reads neither JSON nor tiles as XML elements, and does not say on which line a value is
//! wrong, so the tree is built from `roxmltree` and `serde_json`. The tests compare with that crate and with Tiled.

mod bake;
mod cover;
mod element;
mod export;
mod fence;
mod flags;
mod grid;
mod json;
mod layer;
mod object;
mod outline;
mod rules;
mod tile_data;
mod tileset;

pub use export::{tiles_image, to_json, to_tmx};
pub use flags::TiledArgs;
pub use grid::Stagger;

use crate::formats::Input;
use crate::level::Level;
use anyhow::Result;
use element::Element;
use grid::Grid;

/// Reads a map in either syntax.
pub fn read(input: &Input, notes: &mut Vec<String>) -> Result<Level> {
    let root = Element::parse(input.file, &input.text(), "map")?;
    let grid = Grid::read(&root, notes)?;
    let mut library = tileset::Library::default();
    let tilesets = library.tilesets_of(&root)?;
    let layers = layer::read(&root, &tilesets, &mut library)?;
    let mut rules = rules::Rules::new(input.flags, &layers, &tilesets).map_err(|error| root.fault(error))?;
    bake::bake(&root, &grid, &layers, &tilesets, &mut rules, notes)
}
