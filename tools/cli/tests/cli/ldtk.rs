//! LDtk projects.

use crate::desk::{Desk, assert_has, costs};
use serde_json::{Value, json};
use wayfield::{Cell, Point};

/// A layer of a level of 64x16 pixels.
fn layer(name: &str, kind: &str, size: i32, more: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 64 / size, "__cHei": 16 / size,
        "__gridSize": size, "__tilesetDefUid": 7});
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

fn int_grid(name: &str, values: [i32; 4]) -> Value {
    layer(name, "IntGrid", 16, json!({"intGridCsv": values}))
}

fn tiles(name: &str, kind: &str) -> Value {
    let key = if kind == "Tiles" { "gridTiles" } else { "autoLayerTiles" };
    layer(name, kind, 16, json!({key: [{"px": [0, 0], "t": 1}, {"px": [48, 0], "t": 2}]}))
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "pxWid": 64, "pxHei": 16, "worldX": 128, "worldY": -32, "layerInstances": layers})
}

pub fn project(levels: &[Value]) -> Value {
    let values = |names: &[&str]| -> Value {
        let value =
            |(name, value): (&&str, i32)| json!({"value": value, "identifier": name, "groupUid": value});
        names.iter().zip(1..).map(value).collect()
    };
    let layers = json!([
        {"identifier": "Collisions", "intGridValues": values(&["dirt", "ladder", "ground"])},
        {"identifier": "Terrain", "intGridValues": values(&["floor", "stone_wall", "water", "tree"]),
            "intGridValuesGroups": [{"uid": 4, "identifier": "Solid"}]},
    ]);
    let tilesets = json!([{"uid": 7, "enumTags": [{"enumValueId": "Obstacle", "tileIds": [2]}]}]);
    json!({"jsonVersion": "1.5.3", "defs": {"layers": layers, "tilesets": tilesets}, "levels": levels})
}

/// A level with each kind of layer.
pub fn sample() -> Value {
    let rock =
        json!({"__identifier": "Rock", "__pivot": [0.5, 1], "px": [32, 16], "width": 32, "height": 16});
    let things = layer("Things", "Entities", 16, json!({"entityInstances": [rock]}));
    level("Cave", &[things, tiles("Props", "Tiles"), int_grid("Terrain", [1, 2, 3, 0])])
}

#[test]
fn names_tell_the_walls() {
    let old = layer("Walls", "IntGrid", 16, json!({"intGrid": [{"coordId": 2, "v": 0}]}));
    for (layers, rows, note) in [
        (
            vec![int_grid("Collisions", [1, 2, 3, 0])],
            "#.#.",
            "left open in layer \"Collisions\": 2 ladder (1 cell)",
        ),
        (vec![int_grid("Terrain", [1, 2, 3, 4])], ".#.#", "2 stone_wall (1 cell), 4 tree (1 cell)"),
        (
            vec![int_grid("Walls", [1; 4]), int_grid("Collisions", [0, 1, 0, 0])],
            ".#..",
            "left open in layer \"Walls\"",
        ),
        (
            vec![tiles("Wall_tops", "AutoLayer"), int_grid("IntGrid", [0, 1, 2, 0])],
            ".##.",
            "a guess from names",
        ),
        (vec![int_grid("Biome", [1; 4]), int_grid("Light", [1; 4])], "....", "found no walls"),
        (vec![tiles("Walls", "Tiles")], "#..#", "walls from layer \"Walls\""),
        (vec![tiles("Props", "Tiles")], "...#", "Obstacle (1 cell)"),
        (vec![old], "..#.", ""),
    ] {
        Desk::with("nameless", project(&[level("A", &layers)]).to_string()).reads("nameless", rows, note);
    }
}

#[test]
fn flags_replace_the_names() {
    let desk = Desk::with("m.ldtk", project(&[sample()]).to_string());
    for (flags, rows) in [
        ("", ".#.."),
        ("--wall-values Water", "..#."),
        ("--wall-values terrain:0-1", "#..#"),
        ("--wall-values rock", ".##."),
        ("--open-values floor --cost-values water=4", ".#4#"),
        ("--wall-layer Terrain --cost-values 3=4", "##4."),
        ("--cost-layer Terrain=5 --cost-layer Props=2", "2552"),
        ("--skip-layer Terrain", "...#"),
    ] {
        assert_eq!(desk.rows(&format!("m.ldtk {flags}")), rows, "{flags}");
    }
    desk.reads("m.ldtk --wall-values lava", "....", "no cell has the value `lava`");
    desk.refuses(
        "inspect m.ldtk --wall-layer Sea",
        "no layer \"Sea\"; its layers are Things, Props, Terrain",
    );
    desk.refuses("inspect m.ldtk --wall-shapes", "this is an LDtk project, not a Tiled map");
}

#[test]
fn the_finest_layer_gives_the_cells_and_their_places() {
    let mut values = [0; 16];
    values[8] = 1;
    let fine = layer("Walls_fine", "IntGrid", 8, json!({"intGridCsv": values, "__pxTotalOffsetX": 8}));
    let desk =
        Desk::with("m.ldtk", project(&[level("A", &[fine, int_grid("Walls", [0, 0, 1, 0])])]).to_string());
    desk.reads("m.ldtk", "...##.../#..##...", "--in-world puts that at 128,-32");
    let centre = |input| desk.load(input).cell_to_world(Cell::new(0, 1)).unwrap();
    assert_eq!(
        [centre("m.ldtk"), centre("m.ldtk --in-world")],
        [Point::new(12.0, 12.0), Point::new(140.0, -20.0)]
    );
}

#[test]
fn a_level_is_chosen_by_name_or_place_from_any_world_or_file() {
    let [a, b] =
        [("A", [2, 1, 0, 0]), ("B", [0, 0, 1, 2])].map(|(name, it)| level(name, &[int_grid("Terrain", it)]));
    let mut stub = level("B", &[]);
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!("Game/B.ldtkl"));
    let desk = Desk::with("Game.ldtk", project(&[a.clone(), stub]).to_string());
    desk.reads("Game.ldtk", "#...", "read the first level, A; --level chooses among B");
    desk.refuses("inspect Game.ldtk --level B", "Game.ldtk: its level is needed");
    desk.refuses("inspect Game.ldtk --level 2", "no level \"2\"; its levels are A, B");
    desk.write("Game/B.ldtkl", b.to_string());
    for input in ["Game.ldtk --level b", "Game.ldtk --level 1", "Game/B.ldtkl"] {
        assert_eq!(desk.rows(input), "...#", "{input}");
    }
    let mut worlds = project(&[]);
    worlds["worlds"] =
        json!([{"identifier": "Day", "levels": [a, b]}, {"identifier": "Night", "levels": [a]}]);
    desk.write("m.ldtk", worlds.to_string());
    assert_eq!([desk.rows("m.ldtk --level B"), desk.rows("m.ldtk --level Night/A")], ["...#", "#..."]);
    desk.refuses("inspect m.ldtk --level A", "could be any of Day/A, Night/A");
}

#[test]
fn a_fault_in_a_project_names_its_place() {
    let text =
        format!("{:#}", project(&[level("A", &[layer("Walls", "IntGrid", 16, json!({"intGridCsv": [1]}))])]));
    for (text, message) in [
        (&*text, "m.ldtk: level \"A\": layer \"Walls\": it has 1 values, but 4x1 needs 4"),
        (&text[..text.len() / 2], "this is not valid JSON"),
        ("{\"levels\":\n[{\"identifier\": 3}]}", "m.ldtk:2: this is not what LDtk saves"),
    ] {
        Desk::with("m.ldtk", text).refuses("inspect m.ldtk", message);
    }
}

#[test]
fn every_level_of_the_public_projects_has_the_walls_of_its_int_grid() {
    let Some((desk, files)) = Desk::with_public("ldtk") else { return };
    for (file, name, walls) in [
        ("Typical_2D_platformer_example.ldtk", "Collisions", &[1, 3][..]),
        ("tile-based-game.ldtk", "Walls", &[1]),
    ] {
        assert_has(&files.join(" "), file);
        let project: Value = serde_json::from_slice(&desk.read(file)).unwrap();
        for level in project["levels"].as_array().unwrap() {
            let layers = level["layerInstances"].as_array().unwrap();
            let layer = layers.iter().find(|layer| layer["__identifier"] == name).unwrap();
            let values: Vec<i32> = serde_json::from_value(layer["intGridCsv"].clone()).unwrap();
            let map = desk.load(&format!("{file} --level {}", level["identifier"].as_str().unwrap()));
            assert_eq!(layer["__cWid"], map.bounds().width);
            assert!(
                costs(&map).iter().map(|it| it.is_infinite()).eq(values.iter().map(|it| walls.contains(it)))
            );
        }
    }
}
