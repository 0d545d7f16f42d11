//! The parts of LDtk's JSON that say where things are, in every version since 0.6.

use crate::files::{self, fault};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::Path;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<Level>,
    /// A project with several worlds keeps its levels in these.
    pub worlds: Vec<World>,
    /// Only the file of a single level has this at its top.
    pub layer_instances: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    /// Before 0.8, a value was its place in the list.
    pub value: Option<i32>,
    pub identifier: Option<String>,
    pub group_uid: Option<i32>,
}

#[derive(Deserialize)]
pub struct Group {
    pub uid: i32,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i32,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub px_wid: i32,
    pub px_hei: i32,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    /// Topmost first. They are absent if the level has a file of its own.
    pub layer_instances: Option<Vec<LayerInstance>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: i32,
    #[serde(rename = "__cHei")]
    pub height: i32,
    #[serde(rename = "__gridSize")]
    pub grid_size: i32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i32>,
    /// Row by row, with 0 for an empty cell.
    pub int_grid_csv: Option<Vec<i32>>,
    /// What versions before 0.8 have in its place.
    pub int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: usize,
    /// One less than the value of later versions.
    pub v: i32,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    #[serde(rename = "t")]
    pub id: Option<i32>,
}

#[derive(Deserialize)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    /// The place of `px` within the entity, as shares of its size.
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    pub px: [i32; 2],
    pub width: Option<i32>,
    pub height: Option<i32>,
}

pub fn parse<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let kind = if error.is_data() { "what LDtk saves" } else { "valid JSON" };
        fault(file, error.line().max(1), format_args!("this is not {kind}: {error}"))
    })
}

/// Reads a file that `user` depends on as its `kind`.
pub fn open<T: DeserializeOwned>(file: &Path, kind: &str, user: &Path) -> Result<T> {
    let bytes = files::read(file).with_context(|| format!("{}: its {kind} is needed", user.display()))?;
    parse(file, &files::text(&bytes))
}
