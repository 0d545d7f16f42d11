//! Telling formats apart by their content, and naming files that are of none of them.

use super::{Format, table};
use crate::files;
use anyhow::{Result, bail};
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::path::Path;

/// The bytes that are searched for signs.
const HEAD: usize = 4096;

const MODEL: &str = "a 3D model; export it as glTF or OBJ";
const FBX: &str = "an FBX model; export it as glTF or OBJ";
/// How other files start, in lower case.
const FOREIGN_STARTS: &[(&str, &str)] = &[
    ("version https://git-lfs", "a Git LFS pointer; `git lfs pull` fetches the file itself"),
    ("version ", "a scenario; `wayfield scen` replays it"),
    ("[gd_scene", "a Godot scene"),
    ("[gd_resource", "a Godot resource"),
    ("%yaml", "a Unity asset or other YAML"),
    ("%pdf", "a PDF document"),
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
    ("<svg", "an SVG drawing; export it as PNG"),
    ("[", "a JSON array or a list of settings; save a grid of numbers as CSV"),
    ("kaydara fbx", FBX),
    ("; fbx", FBX),
    ("ply\n", MODEL),
    ("solid ", MODEL),
    ("#usda", MODEL),
    ("pxr-usdc", MODEL),
    ("newmtl ", "the materials of an OBJ model; give its .obj file"),
    ("blender", "a Blender file; export it as glTF or OBJ"),
];
/// Keys at the top of other JSON files.
const FOREIGN_KEYS: &[(&str, &str)] = &[
    ("ogmoVersion", "an Ogmo Editor file"),
    ("tilesetId", "an RPG Maker map"),
    ("maps", "a Tiled world; give one of the maps that it lists"),
    ("automappingRulesFile", "a Tiled project; give one of its maps"),
    ("neighbourLevels", "the data of LDtk's simple export; give the project, or the CSV file of a layer"),
];

/// The name decides only between text and CSV, and what to call a file that is damaged. A legend can make a
/// letter of anything, so with one the weaker signs do not count.
pub fn format(file: &Path, bytes: &[u8], has_legend: bool) -> Result<Format> {
    let head = files::text(&bytes[..bytes.len().min(HEAD)]).trim_start().to_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|start| head.starts_with(start));
    let has_key = |key| head.lines().any(|line| line.split(':').next().map(str::trim) == Some(key));
    match head.as_bytes() {
        _ if bytes.starts_with(b"\x89PNG") => return Ok(Format::Png),
        _ if bytes.starts_with(b"\x89WFGRF") => bail!("this is a saved graph, not a map"),
        _ if bytes.starts_with(b"\x89WFCRW") => bail!("this is a saved crowd, not a map"),
        _ if bytes.starts_with(b"\x89WF") => return Ok(Format::Wfmap),
        _ if bytes.starts_with(b"glTF") => return Ok(Format::Gltf),
        [b'p', b'1'..=b'7', b' ' | b'\t' | b'\n', ..] if !has_legend => return Ok(Format::Pgm),
        _ => {}
    }
    let named = Format::of_name(file);
    if let Some(kind) = foreign_text(&head).filter(|_| !has_legend).map(String::from).or(binary(bytes, &head))
    {
        bail!(refusal(&kind));
    }
    Ok(match named {
        _ if starts(&["<?xml", "<map", "<tileset", "<template", "<!"]) => Format::Tmx,
        _ if starts(&["{"]) && head.contains('"') => return json(&files::text(bytes), &head, named),
        _ if !has_legend && head.lines().any(is_obj_line) => Format::Obj,
        _ if has_key("image") && has_key("resolution") => Format::Ros,
        Some(Format::Csv) if !has_legend && table::has_separator(&head) => Format::Csv,
        _ if starts(&["type", "height", "width"]) => Format::MovingAi,
        Some(Format::MovingAi) if head.lines().any(|line| line.trim() == "map") => Format::MovingAi,
        None | Some(Format::MovingAi | Format::Text | Format::Csv) => {
            let is_table =
                (!has_legend || named == Some(Format::Csv)) && table::is_table(&files::text(bytes));
            if is_table { Format::Csv } else { Format::Text }
        }
        Some(named) => named,
    })
}

pub fn refusal(kind: &str) -> String {
    match kind.split_once("; ") {
        Some((kind, advice)) => format!("this is {kind}, not a map; {advice}"),
        None => {
            format!("this is {kind}, not a map that the command reads; `wayfield --help` lists the formats")
        }
    }
}

fn foreign_text(head: &str) -> Option<&'static str> {
    FOREIGN_STARTS.iter().find(|(start, _)| head.starts_with(start)).map(|(_, kind)| *kind)
}

fn is_obj_line(line: &str) -> bool {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["v", x, y, z, ..] => [x, y, z].iter().all(|word| word.parse::<f32>().is_ok()),
        ["mtllib", _, ..] => true,
        _ => false,
    }
}

fn binary(bytes: &[u8], head: &str) -> Option<String> {
    if !head.trim_end_matches('\0').contains(|letter| matches!(letter, '\0'..='\x08')) {
        return None;
    }
    let Some(kind) = infer::get(bytes) else {
        return Some("binary data, or UTF-16 with no byte order mark; save text as UTF-8".into());
    };
    let name = kind.extension().to_uppercase();
    Some(match kind.matcher_type() {
        infer::MatcherType::Image => format!("an image in {name} format; save it as PNG"),
        _ if ["XLS", "XLSX", "ODS"].contains(&name.as_str()) => {
            format!("a spreadsheet ({name}); save it as CSV")
        }
        _ if ["ZIP", "GZ", "BZ2", "XZ", "ZST", "7Z", "RAR", "TAR"].contains(&name.as_str()) => {
            format!("an archive ({name}); unpack it first")
        }
        _ => format!("a file in {name} format"),
    })
}

fn json(text: &str, head: &str, named: Option<Format>) -> Result<Format> {
    // The reader of a damaged file says where the damage is.
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
    let has = |key: &str| keys.contains_key(key);
    if has("orientation") {
        return Ok(Format::Tmj);
    }
    if has("asset") || named == Some(Format::Gltf) {
        return Ok(Format::Gltf);
    }
    if let Some((_, kind)) = FOREIGN_KEYS.iter().find(|(key, _)| has(key)) {
        bail!(refusal(kind));
    }
    let is_ldtk = has("jsonVersion") || has("layerInstances") || head.contains("\"ldtk");
    Ok(if is_ldtk || named == Some(Format::Ldtk) { Format::Ldtk } else { Format::Tmj })
}
