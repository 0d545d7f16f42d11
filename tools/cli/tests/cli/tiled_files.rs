//! Tiled's syntaxes and encodings, and public maps against the `tiled` crate.

use crate::desk::{Desk, PROGRAM, assert_has, costs};
use base64::Engine;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::json;
use std::collections::HashMap;
use std::io::Read;
use tiled::{LayerType, TileLayer};
use wayfield::{Cell, Map, Rect};

/// Tile 1 is plain, 2 is solid, 3 costs 5, 4 has a shape on its top left quarter, and 5 is water.
pub const TILES: &str = r#"name="land" tilewidth="16" tileheight="16">
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="2"><properties><property name="cost" value="5"/></properties></tile>
<tile id="3"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>
<tile id="4" type="Water"><properties><property name="depth" value="7"/></properties></tile>
</tileset>"#;

/// An orthogonal map whose `body` starts on line 8.
pub fn map(width: i32, height: i32, body: &str) -> String {
    let size = format!(r#"width="{width}" height="{height}" tilewidth="16" tileheight="16""#);
    format!("<map orientation=\"orthogonal\" {size}>\n<tileset firstgid=\"1\" {TILES}\n{body}\n</map>\n")
}

pub fn layer(name: &str, gids: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{gids}</data></layer>"#)
}

pub fn packed(gids: &[u32], compression: &str) -> String {
    let (plain, mut bytes): (Vec<u8>, _) =
        (gids.iter().flat_map(|gid| gid.to_le_bytes()).collect(), Vec::new());
    match compression {
        "zlib" => _ = ZlibEncoder::new(&plain[..], Default::default()).read_to_end(&mut bytes).unwrap(),
        "gzip" => _ = GzEncoder::new(&plain[..], Default::default()).read_to_end(&mut bytes).unwrap(),
        "zstd" => {
            bytes = ruzstd::encoding::compress_to_vec(&plain[..], ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes = plain,
    }
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

#[test]
fn every_encoding_gives_the_same_map() {
    let gids = [1, 0x8000_0002, 3, 0xf000_0003, 0, 0x2000_0002_u32];
    let desk = Desk::with("sets/land.tsx", format!("<tileset {TILES}"));
    let tmx = |attributes: &str, data: String| {
        desk.write("m.tmx", map(3, 2, &format!("<layer><data {attributes}>\n  {data}\n</data></layer>")));
        assert_eq!(desk.rows("m.tmx"), ".#5/5.#", "{attributes}");
    };
    let tmj = |mut layer: serde_json::Value| {
        layer["type"] = json!("tilelayer");
        let map = json!({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "source": "..\\sets\\land.tsx"}], "layers": [layer]});
        desk.write("maps/m.tmj", map.to_string());
        assert_eq!(desk.rows("maps/m.tmj"), ".#5/5.#", "{map}");
    };
    tmx(
        "",
        gids.map(|gid| if gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) }).concat(),
    );
    tmx(r#"encoding="csv""#, gids.map(|gid| gid.to_string()).join(",\n"));
    tmj(json!({"data": gids}));
    tmj(json!({"data": gids.map(|gid| gid.to_string())}));
    for compression in ["", "zlib", "gzip", "zstd"] {
        tmx(&format!(r#"encoding="base64" compression="{compression}""#), packed(&gids, compression));
        tmj(json!({"encoding": "base64", "compression": compression, "data": packed(&gids, compression)}));
    }
}

#[test]
fn an_infinite_map_spans_its_tiles() {
    let chunks = r#"<layer><data encoding="csv"><chunk x="-4" y="-2" width="4" height="2">0,0,2,1,0,0,1,3</chunk>
        <chunk x="0" y="0" width="2" height="2">2,0,0,0</chunk></data></layer>"#;
    let desk = Desk::with("m.tmx", map(30, 30, chunks).replace("<map", r#"<map infinite="1""#));
    assert_eq!(desk.load("m.tmx").bounds(), Rect::new(-2, -2, 3, 3));
    assert_eq!(desk.rows("m.tmx"), "#../.5./..#");
    assert_eq!(desk.rows("m.tmx --block-empty"), "#.#/.5#/###");
    assert_eq!(desk.json("path m.tmx --from -1,-2 --to -1,-2", 0)["positions"], json!([[-8.0, -24.0]]));
}

#[test]
fn templates_give_shape_class_and_tile() {
    let objects = r#"<objectgroup><object template="t/bar.tx" x="0" y="0"/>
        <object template="t/bar.tx" x="0" y="16" width="16"/><object template="t/bar.tx" x="16" y="16" type="Rug"/>
        <object template="t/rock.tj" x="48" y="32"/></objectgroup>"#;
    let desk = Desk::with("m.tmx", map(4, 2, objects));
    desk.write("t/bar.tx", r#"<template><object type="Wall" width="32" height="16"/></template>"#);
    let rock =
        json!({"type": "template", "tileset": {"firstgid": 7, "source": "old.json"}, "object": {"gid": 9}});
    desk.write("t/rock.tj", rock.to_string());
    desk.write(
        "t/old.json",
        r#"{"tilewidth": 16, "tileheight": 16, "tileproperties": {"2": {"collides": true}}}"#,
    );
    assert_eq!(desk.rows("m.tmx"), "##../#..#");
}

#[test]
fn a_fault_in_a_tiled_map_names_its_line() {
    for (body, message) in [
        (&*layer("Ground", "1,1,1"), "m.tmx:8: layer \"Ground\": it has 3 tiles, but 2x2 needs 4"),
        (&layer("Ground", "1,x,1,1"), "m.tmx:8: layer \"Ground\": `x` is not a tile id"),
        (
            r#"<layer><data encoding="base64" compression="gzip">AAAA</data></layer>"#,
            "its gzip data is damaged",
        ),
        (
            r#"<tileset firstgid="9" source="gone.tsx"/>"#,
            "m.tmx:8: its tileset is needed: cannot read gone.tsx",
        ),
        (
            "<objectgroup>\n<object x=\"1,5\"/></objectgroup>",
            "m.tmx:9: the object's `x` is `1,5`, not a number",
        ),
        ("<layer>", "m.tmx:9: this is not valid XML"),
    ] {
        Desk::with("m.tmx", map(2, 2, body)).refuses("convert m.tmx out.wfmap", message);
    }
    let text = "{\"orientation\": \"orthogonal\", \"width\": 2, \"height\": 1, \"tilewidth\": 8, \"tileheight\": 8,\n\
        \"layers\": [{\"type\": \"tilelayer\", \"name\": \"A\",\n\"data\": [0]}]}";
    Desk::with("m.tmj", text).refuses("inspect m.tmj", "m.tmj:3: layer \"A\": it has 1 tiles");
}

/// The id of the tile that the `tiled` crate finds on top at each place.
fn top_tiles<'a>(layers: impl Iterator<Item = tiled::Layer<'a>>, tiles: &mut HashMap<Cell, u32>) {
    for layer in layers {
        match layer.layer_type() {
            LayerType::Group(group) => top_tiles(group.layers(), tiles),
            LayerType::Tiles(layer) => {
                let area = match layer {
                    TileLayer::Finite(ref layer) => {
                        Rect::new(0, 0, layer.width() as i32, layer.height() as i32)
                    }
                    TileLayer::Infinite(_) => Rect::new(-64, -64, 192, 192),
                };
                tiles.extend(area.cells().filter_map(|at| Some((at, layer.get_tile(at.x, at.y)?.id()))));
            }
            _ => {}
        }
    }
}

#[test]
fn public_maps_convert_and_agree_with_the_tiled_crate() {
    let Some((desk, files)) = Desk::with_public("tiled") else { return };
    let maps: Vec<_> =
        files.iter().filter(|name| name.ends_with(".tmx") || name.ends_with("map.json")).collect();
    assert!(maps.len() >= 20);
    for name in &maps {
        assert_has(&desk.ok(&format!("convert {name} out.wfmap")).err, "walls");
    }
    // The crate reads neither JSON nor tiles as XML elements.
    for name in maps.iter().filter(|name| name.ends_with(".tmx") && !name.ends_with("_xml.tmx")) {
        // The crate is built without zstd, and reads the same map in another encoding.
        let twin = name.replace("zstandard", "gzip");
        // It also needs a count of tiles, which an old map lacks.
        let text = String::from_utf8(desk.read(&twin)).unwrap();
        let twin = format!("{twin}.copy");
        desk.write(&twin, text.replace(r#"name="hex mini""#, r#"name="hex mini" tilecount="20""#));
        let (theirs, mut tiles) =
            (tiled::Loader::new().load_tmx_map(desk.path(&twin)).unwrap(), HashMap::new());
        top_tiles(theirs.layers(), &mut tiles);
        // Each tile's id shows as its cost, and objects are left out.
        let cost = |id: u32| (2 + id % 11) as f32;
        let mut command = desk.command(PROGRAM, &format!("convert {name} out.wfmap --wall-class none"));
        for (tileset, first) in theirs.tilesets().iter().flat_map(|it| (0..11).map(move |first| (it, first)))
        {
            let ids: Vec<_> = (first..1500).step_by(11).map(|id| id.to_string()).collect();
            command.arg(format!("--cost-tiles={}:{}={}", tileset.name, ids.join(","), cost(first)));
        }
        let objects = theirs.layers().filter(|layer| layer.as_object_layer().is_some());
        command.args(objects.map(|layer| format!("--skip-layer={}", layer.name)));
        assert!(command.output().unwrap().status.success(), "{name}");
        let ours = Map::load(&desk.read("out.wfmap")).unwrap();
        let priced = ours.bounds().cells().zip(costs(&ours)).filter(|(_, cost)| (2.0..20.0).contains(cost));
        // The manual's rule for the cells of staggered tiles.
        let cell = |Cell { x, y }| match theirs.orientation {
            tiled::Orientation::Staggered => Cell::new(x + ((y + 1) >> 1), (y >> 1) - x),
            _ => Cell::new(x, y),
        };
        let wanted: HashMap<_, _> = tiles.into_iter().map(|(at, id)| (cell(at), cost(id))).collect();
        assert!(!wanted.is_empty() && priced.collect::<HashMap<_, _>>() == wanted, "{name}");
    }
}
