//! Which of a Tiled map's things become walls and costs.

use crate::desk::{Desk, assert_has};
use crate::tiled_files::{layer, map};

/// On a map of 4x3: a box, a line, a polygon that crosses itself, an ellipse and a tile.
pub const OBJECTS: &str = r#"<objectgroup name="Obstacles"><object x="0" y="0" width="32" height="16" rotation="0"/>
<object x="56" y="8"><polyline points="0,0 0,16"/></object>
<object x="2" y="34"><polygon points="0,0 12,12 12,0 0,12"/></object>
<object x="34" y="34" width="12" height="12"><ellipse/></object>
<object gid="1" x="48" y="48" width="16" height="16"/></objectgroup>"#;

#[test]
fn conventions_find_walls_and_say_so() {
    let group = format!(r#"<group name="Collision" visible="0">{}</group>"#, layer("Top", "0,0,0,0,0,1,0"));
    let body = layer("Ground", "1,2,3,4,5,1,1") + &group + &layer("no walls", "0,0,0,0,0,0,1");
    let desk = Desk::with("m.tmx", map(7, 1, &body));
    let ran = desk.ok("convert m.tmx -");
    assert_eq!(ran.out, ".#5#.#.\n");
    for note in [
        "walls from property `solid`: 1 tile",
        "walls from tile collision shapes: 1 tile",
        "walls from hidden layer \"Collision/Top\": 1 tile",
        "costs from property `cost`: 1 tile",
    ] {
        assert_has(&ran.err, note);
    }
    desk.write("m.tmx", map(1, 1, &layer("Ground", "1")));
    assert_has(&desk.ok("inspect m.tmx").err, "found no walls");
}

#[test]
fn flags_replace_the_conventions() {
    let desk =
        Desk::with("m.tmx", map(6, 1, &(layer("Ground", "1,2,3,4,5,1") + &layer("Road", "0,0,1,0,0,1"))));
    for (flags, wanted) in [
        ("--wall-layer road", "..#..#"),
        ("--wall-tiles 4-5", "..5##."),
        ("--wall-tiles land:1,4", ".#5.#."),
        ("--wall-property solid", ".#5..."),
        ("--wall-property depth=7", "..5.#."),
        ("--wall-class water", "..5.#."),
        ("--wall-shapes", "..5#.."),
        ("--wall-shapes --coverage 0.3", "..5..."),
        ("--cost-property depth", ".#.#7."),
        ("--cost-tiles 3,5=9 --cost-layer Road=2", ".#2#92"),
        ("--cost-layer Ground=0 --cost-layer Road=1", "##.##."),
        ("--skip-layer Ground --block-empty", "##.##."),
    ] {
        assert_eq!(desk.rows(&format!("m.tmx {flags}")), wanted, "{flags}");
    }
    assert_has(&desk.ok("inspect m.tmx --wall-class lava").err, "walls from class `lava`: nothing matches");
    assert_has(&desk.ok("inspect m.tmx --cost-tiles 5=0").err, "walls from a cost of 0 by tiles 5: 1 tile");
    desk.refuses("inspect m.tmx --wall-layer Rocks", r#"no layer "Rocks"; its layers are "Ground", "Road""#);
    desk.refuses("inspect m.tmx --wall-tiles sea:1", r#"no tileset "sea""#);
    desk.refuses("inspect m.tmx --cost-property solid", "m.tmx:3: property `solid`: `true` is not a cost");
}

#[test]
fn objects_and_flipped_shapes_cover_their_cells() {
    let desk = Desk::with("m.tmx", map(4, 3, OBJECTS));
    assert_eq!(desk.rows("m.tmx"), "##.#/...#/#.##");
    let flipped = [4, 0x8000_0004, 0x4000_0004, 0xc000_0004_u32].map(|gid| gid.to_string());
    desk.write("m.tmx", map(4, 1, &layer("Ground", &flipped.join(","))));
    assert_eq!(desk.rows("m.tmx --subdivide 2"), "#..#..../....#..#");
}

#[test]
fn beside_a_collision_layer_walls_are_art() {
    let (art, truth) = (layer("Walls", "1,1,1,0"), layer("Collisions", "1,0,0,0"));
    let shapes = |name: &str| {
        format!(r#"<objectgroup name="{name}"><object x="48" width="16" height="16"/></objectgroup>"#)
    };
    const CLASS: &str = r#"<tileset firstgid="9"><tile id="0" type="Wall"/></tileset>"#;
    let hint = "to block both, give --wall-layer Walls --wall-layer Collisions";
    for (body, flags, rows, note) in [
        (format!("{art}{truth}"), "", "#...", hint),
        (format!("{art}{truth}"), "--wall-layer Walls --wall-layer Collisions", "###.", ""),
        (format!("{art}{truth}"), "--skip-layer Collisions", "###.", ""),
        (shapes("Collisions") + &art, "", "...#", hint),
        (
            format!(r#"<group name="Obstacles">{}</group>{truth}"#, layer("Trees", "1,1,1,1")),
            "",
            "#...",
            "as art",
        ),
        (format!(r#"<group name="Collision">{art}</group>{truth}"#), "", "###.", ""),
        // An empty layer says nothing, shapes are never art, and a property is meant.
        (layer("Collisions", "0,0,0,0") + &art, "", "###.", ""),
        (shapes("Walls") + &truth, "", "#..#", ""),
        (layer("Walls", "1,1,2,0") + &truth, "", "#.#.", ""),
        (layer("Ground", "0,9,0,0") + &truth + CLASS, "", "#...", "give --wall-class Wall --wall-layer"),
        (layer("Ground", "0,9,0,0") + CLASS, "", ".#..", ""),
        (layer("Wall shadows", "0,0,0,1") + &art, "", "###.", "taken as decoration"),
    ] {
        Desk::with("m.tmx", map(4, 1, &body)).reads(&format!("m.tmx {flags}"), rows, note);
    }
}
