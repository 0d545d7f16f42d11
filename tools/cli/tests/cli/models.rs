//! OBJ and glTF models, and what the commands do with a level.

use crate::desk::{Desk, assert_has, cost};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use wayfield::{BakeSettings, DROP_LINK_ID, Map, Point3, UpAxis};
use wayfield_scenes::Scenery;

/// An L of 8 by 8, whose first corner cannot see all of the others, and a pond in it.
const YARD: &str = "mtllib lost.mtl\nv 8 0 0\nv 8 0 4\nv 4 0 4\nv 4 0 8\nv 0 0 8\nv 0 0 0\nvt 0 0\nvn 0 1 0\n\
    o Old yard\ng lawn west\nusemtl Grass\nf 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1 6/1/1\n\
    o Pond.001\nv 1 0 1\nv 3 0 1\nv 3 0 3\nv 1 0 3\nusemtl Water\nf -4//1 -3//1 -2//1 -1//1\nl 1 2\n";

fn obj(scene: &Scenery) -> String {
    let vertex = |Point3 { x, y, z }| format!("v {x} {y} {z}\n");
    scene.triangles().map(|corners| corners.map(vertex).concat() + "f -3 -2 -1\n").collect()
}

/// The terrain of the open ground at some points.
fn terrains<const N: usize>(map: &Map, points: [[f32; 3]; N]) -> [u8; N] {
    let found = points.map(|[x, y, z]| map.locate(0, Point3::new(x, y, z), 0.0).unwrap());
    found.map(|found| found.map_or(0, |found| map.cell(found.cell).unwrap()))
}

#[test]
fn an_obj_gives_concave_faces_and_names_without_its_materials() {
    let desk = Desk::with("yard.obj", YARD);
    let read = |flags| {
        terrains(
            &desk.load(&format!("yard.obj {flags}")),
            [[7.0, 0.0, 1.0], [2.0, 0.0, 2.0], [4.9, 0.0, 4.9]],
        )
    };
    assert_eq!(read(""), [1, 1, 0]);
    assert_eq!(read("--part-terrain grass=2 --part-terrain pond*=9"), [2, 9, 0]);
    assert_eq!(read("--part-terrain *d*y*=4 --unwalkable Water"), [4, 0, 0]);
    assert_eq!(read("--skip-part west"), [0, 1, 0]);
    desk.refuses("inspect yard.obj --unwalkable Pond", "called `Pond`; it has Grass, \"Old yard\", Pond.001");
    desk.refuses("inspect yard.obj --up z", "no face is ground; check --up");
    desk.refuses("inspect yard.obj --origin 1,1", "an OBJ model, not a bare grid");
    desk.refuses("inspect yard.obj --cell-size 1,2", "square");
    Desk::with("m.txt", "..").refuses("inspect m.txt --up z", "not a model");
}

#[test]
fn an_obj_is_the_same_however_it_is_saved() {
    let hash = |name: &str, text: &[u8]| Desk::with(name, text).load(name).content_hash();
    let utf16 = format!("\u{feff}{YARD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        YARD.replace('\n', "\r\n"),
        YARD.replace('\n', " # why\n\n").replace(' ', "\t"),
        YARD.replace(" 3/1/1", " \\\n 3/1/1"),
        YARD.replace("v 8 0 4", "v 8e0 -0.0 +4 1 0.5 0.5 1").replace("vt 0 0", "vt 0"),
        format!("# C:\\models\\\n{}", &YARD[16..]),
    ];
    for text in
        texts.map(String::into_bytes).into_iter().chain([utf16, [b"# Caf\xe9\n", YARD.as_bytes()].concat()])
    {
        assert_eq!(
            hash("nameless", &text),
            hash("yard.obj", YARD.as_bytes()),
            "{}",
            String::from_utf8_lossy(&text)
        );
    }
    for (old, new, cause) in [
        ("v 8 0 4", "v 8,0 0 4", "yard.obj:3: a vertex must be three numbers"),
        ("v 8 0 4", "v 8 nan 4", "the mesh of `Old yard`: vertex 1"),
        ("2/1/1", "two", "yard.obj:13: a face must list whole numbers"),
        ("2/1/1", "99", "yard.obj:14: a face of the object that ends here"),
        ("-4//1", "-40", "names a vertex that it lacks"),
        ("l 1 2", "surf 0 1 0 1 1 2 3 4", "free-form surface"),
        ("\nf ", "\np ", "no faces"),
    ] {
        Desk::with("yard.obj", YARD.replace(old, new)).refuses("convert yard.obj out.wfmap", cause);
    }
}

#[test]
fn the_flags_give_the_librarys_own_bake() {
    let (scene, desk) = (Scenery::spiral(2), Desk::new());
    desk.write("spiral.obj", obj(&scene));
    let map = desk.load(
        "spiral.obj --cell-size 0.5 --agent-height 2 --agent-radius 0.5 --step-height 0.3 --max-slope 30 --drop-height 2 \
         --jump-distance 1",
    );
    let settings = BakeSettings {
        cell_size: 0.5,
        agent_height: 2.0,
        agent_radius: 0.5,
        step_height: 0.3,
        max_slope: 30.0,
        drop_height: 2.0,
        jump_distance: 1.0,
    };
    assert_eq!(map.content_hash(), scene.baked(&settings).content_hash());
    assert!(map.links().unwrap().iter().any(|(_, link)| link.user_id == DROP_LINK_ID));
    desk.write("flat.obj", "v 0 0 5\nv 9 0 5\nv 0 9 5\nf 1 2 3\n");
    let map = desk.load("flat.obj --up Z");
    assert_eq!((map.level().unwrap().up, terrains(&map, [[1.0, 1.0, 5.0]])), (UpAxis::Z, [1]));
}

/// A square of 2 by 2 that is used by a node, by a child that is turned and scaled, and by two instances.
fn tiles() -> (Value, Vec<u8>) {
    let floats = [0f32, 0.0, 0.0, 2.0, 0.0, 0.0, 2.0, 0.0, 2.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 4.0, 1.0, 0.0];
    let shorts = [0u16, 1, 2, 0, 2, 3, 0, 0, 0, 65535, 0, 0, 0, 0, 65535, 65535, 0, 65535];
    let bytes = [floats.map(f32::to_le_bytes).concat(), shorts.map(u16::to_le_bytes).concat()].concat();
    let accessor = |offset, kind, count, shape| json!({"bufferView": 0, "byteOffset": offset, "componentType": kind, "count": count, "type": shape, "normalized": offset == 84});
    let half = 0.5f32.sqrt();
    let model = json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["KHR_texture_basisu", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing"],
        "scenes": [{"nodes": [0, 1, 3, 4]}],
        "nodes": [
            {"mesh": 0},
            {"name": "Tower", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 3, 10, 1], "children": [2]},
            {"mesh": 0, "rotation": [0, half, 0, half], "scale": [3, 1, 1]},
            {"mesh": 0, "translation": [0, 0, 20], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}},
            {"mesh": 1, "translation": [20, 0, 0], "scale": [4, 1, 4]},
        ],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0, "_OWN": 0}, "indices": 1}, {"attributes": {"POSITION": 2}, "mode": 1}]},
            {"primitives": [{"attributes": {"POSITION": 3}, "mode": 5, "material": 0}]},
        ],
        "materials": [{"name": "Mud", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}],
        "images": [{"uri": "lost.ktx2"}],
        "accessors": [accessor(0, 5126, 4, "VEC3"), accessor(72, 5123, 6, "SCALAR"), accessor(48, 5126, 2, "VEC3"), accessor(84, 5123, 4, "VEC3")],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"byteLength": bytes.len(), "uri": "the%20data.bin"}],
    });
    (model, bytes)
}

fn glb(mut model: Value, bytes: &[u8]) -> Vec<u8> {
    model["buffers"][0].as_object_mut().unwrap().remove("uri");
    let (text, number) = (model.to_string(), |number: usize| (number as u32).to_le_bytes());
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let chunks =
        [&number(text.len()), &b"JSON"[..], text.as_bytes(), &number(bytes.len()), b"BIN\0", bytes].concat();
    [&b"glTF"[..], &number(2), &number(12 + chunks.len()), &chunks].concat()
}

#[test]
fn gltf_places_every_node_and_instance_in_each_of_its_forms() {
    let ((mut model, bytes), desk) = (tiles(), Desk::new());
    desk.write("in/the data.bin", &bytes);
    desk.write("in/apart.gltf", format!("\u{feff}{model:#}"));
    desk.write("nameless", glb(model.clone(), &bytes));
    model["buffers"][0]["uri"] =
        format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(bytes)).into();
    desk.write("whole.json", model.to_string());
    for name in ["in/apart.gltf", "nameless", "whole.json"] {
        let map = desk.load(&format!("{name} --part-terrain tower=5 --part-terrain Mud=7"));
        let ground = [
            [1.0, 0.0, 1.0],
            [11.0, 3.0, 4.5],
            [1.0, 0.0, 21.0],
            [5.0, 1.0, 21.0],
            [23.5, 0.0, 3.5],
            [20.5, 0.0, 0.5],
        ];
        assert_eq!(terrains(&map, ground), [1, 5, 1, 1, 7, 7], "{name}");
        assert_eq!(terrains(&map, [[11.0, 3.0, 11.0], [13.0, 3.0, 9.0], [24.5, 0.0, 1.0]]), [0; 3], "{name}");
    }
}

#[test]
fn gltf_that_cannot_be_read_is_named() {
    let (model, bytes) = tiles();
    let desk = Desk::with("the data.bin", &bytes);
    for (place, value, cause) in [
        ("/extensionsRequired/0", json!("KHR_draco_mesh_compression"), "compressed with KHR_draco"),
        ("/extensionsRequired/0", json!("EXT_meshopt_compression"), "compressed with EXT_meshopt"),
        ("/extensionsRequired/0", json!("EXT_other"), "needs EXT_other"),
        ("/asset/version", json!("1.0"), "glTF 1.0"),
        ("/buffers/0/uri", json!("lost.bin"), "lost.bin"),
        ("/buffers/0/uri", json!("data:,"), "not Base64"),
        ("/nodes/1/children/0", json!(1), "node 1 is in the scene more than once"),
        ("/nodes/0/mesh", json!(9), "nodes[0].mesh"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "names no accessor"),
        ("/meshes/0/primitives/0/indices", json!(0), "not unsigned"),
        ("/accessors/0/count", json!(0), "accessor 0 does not fit"),
        ("/accessors/0/count", json!(u64::MAX), "accessor 0 does not fit"),
        ("/accessors/0/count", json!(3), "but it has 3 vertices"),
        ("/accessors/0/type", json!("VEC2"), "wrong type"),
        ("/scenes", json!([]), "no scene"),
    ] {
        let mut model = model.clone();
        *model.pointer_mut(place).unwrap() = value;
        desk.write("m.gltf", model.to_string());
        desk.refuses("convert m.gltf out.wfmap", cause);
    }
    desk.write("m.glb", &glb(model.clone(), &bytes)[..200]);
    desk.refuses("inspect m.glb", "not a whole GLB");
    desk.write("m.gltf", &model.to_string()[..200]);
    desk.refuses("inspect m.gltf", "not whole glTF");
}

#[test]
fn the_commands_work_on_a_level_in_3d() {
    let desk = Desk::with("bridge.obj", obj(&Scenery::bridge()));
    desk.ok("convert bridge.obj b.wfmap --cell-size 0.5 --agent-height 2 --agent-radius 0.5");
    let path = desk.json("path b.wfmap --from 2,0,20 --to 20,3,20 --smooth --png path.png", 0);
    assert_eq!((cost(&path["cost"]), cost(&path["smooth"]["length"])), (36.0, 18.0));
    for line in [&path["positions_3d"], &path["smooth"]["points_3d"]].map(|line| line.as_array().unwrap()) {
        assert_eq!([&line[0], &line[line.len() - 1]], [&json!([2.0, 0.0, 20.0]), &json!([20.0, 3.0, 20.0])]);
    }
    assert_has(&desk.ok("path b.wfmap --from 2,0,20 --to 20,3,20 --smooth").out, "2,0,20 20,3,20");
    let field = desk.json("field b.wfmap --to 20,3,20 --from 2,0,20 --png field.png", 0);
    assert_eq!(cost(&field["routes"][0]["cost"]), 36.0);
    desk.refuses("path b.wfmap --from 2,9,20 --to 20,3,20", "--from 2,9,20 is not within 2 of ground");
    desk.refuses("path b.wfmap --from 2,20 --to 20,3,20 --world", "give X,Y,Z");
    Desk::with("m.txt", "..").refuses("path m.txt --from 0,0,0 --to 1,0", "not a level");

    // The deck and the field are one region, although they are on two floors.
    let survey = desk.json("inspect b.wfmap --png inspect.png", 0);
    assert_eq!(
        (survey["regions"].as_array().unwrap().len(), &survey["level"]["floor_count"]),
        (1, &json!(2))
    );
    assert_has(&desk.ok("convert b.wfmap b.txt").err, "cannot hold heights");
    desk.refuses("convert b.wfmap strict.png --strict", "--strict");
    desk.ok("convert b.wfmap floors.png");
    // The field is on the left, and the deck on the right, with its seams at the same height in the picture.
    let picture = desk.picture("floors.png");
    let [field, deck] =
        [[0xff, 0xf3, 0xb8, 255], [0x4a, 0x4a, 0x9e, 255]].map(|colour| picture.middle_of(colour));
    let middle = picture.width as f64 / 2.0;
    assert!(
        field[0] < middle && deck[0] > middle && (field[1] - deck[1]).abs() < 10.0,
        "{field:?}, {deck:?}"
    );
    assert!((picture.middle_of([0xff, 0x7a, 0x1a, 255])[1] - deck[1]).abs() < 100.0);
}
