//! `convert`: round trips, losses, and files as people save them.

use crate::desk::{Desk, Picture, assert_has, costs};
use wayfield::{Cell, Link, Map};
use wayfield_scenes::Rng;

const ROWS: &str = "..#.\n.9#.\n....\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n";

#[test]
fn a_map_survives_every_format_that_can_hold_it() {
    let rng = &mut Rng::with_seed(1);
    for (letters, formats) in [("#.", &["map"][..]), ("#.23456789", &["txt", "png", "tmx", "tmj", "wfmap"])] {
        let row = |_| (0..23).map(|_| rng.choice(letters.chars().collect::<Vec<_>>()).unwrap()).collect();
        let rows: Vec<String> = (0..19).map(row).collect();
        let desk = Desk::with("in.txt", rows.join("\n"));
        for format in formats {
            desk.ok(&format!("convert in.txt out.{format} --strict"));
            // The content tells the format.
            desk.write("nameless", desk.read(&format!("out.{format}")));
            assert_eq!(desk.rows("nameless"), rows.join("/"), "{format}");
        }
    }
}

#[test]
fn tiled_keeps_the_tiling_the_origin_and_fractional_costs() {
    let desk = Desk::with("in.txt", ROWS);
    for tiling in
        ["square", "isometric", "hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns"]
    {
        let input = format!("in.txt --tiling {tiling} --origin -17,3 --terrain-cost 9=2.5");
        let wanted = desk.load(&input);
        for output in ["out.tmx", "out.tmj"] {
            desk.ok(&format!("convert {input} {output}"));
            let copy = desk.load(output);
            assert_eq!(
                (copy.bounds(), copy.tiling(), costs(&copy)),
                (wanted.bounds(), wanted.tiling(), costs(&wanted))
            );
        }
    }
}

#[test]
fn a_lossy_conversion_says_what_it_drops() {
    let map = Map::from_rows(ROWS, &[], &Default::default()).unwrap();
    map.add_link(&Link::new(Cell::new(0, 0), Cell::new(3, 0), 1.0)).unwrap();
    map.fill_heights(map.bounds(), 3).unwrap();
    let desk = Desk::with("rich.wfmap", map.save().unwrap());
    desk.write("in.txt", ROWS);
    desk.ok("convert in.txt in.tmx");
    for (line, loss) in [
        ("rich.wfmap out.txt", "text cannot hold 1 link"),
        ("rich.wfmap out.tmx", "tmx cannot hold heights"),
        ("in.txt out.map", "the cost of 1 cell: for one, 9 became 1"),
        ("in.txt out.png --tiling hex-odd-rows", "read it with --tiling hex-odd-rows"),
        ("in.txt out.txt --origin -1,2", "read it with --origin -1,2"),
        ("in.txt out.tmx --terrain-cost 9=2.5", "the terrain numbers; it holds their costs"),
        ("in.tmx out.txt", "the world layout: cells of 16 by 16"),
        ("in.tmx out.tmj", "not the map's own tiles, layers or objects"),
    ] {
        desk.refuses(&format!("convert {line} --strict"), loss);
        assert_has(&desk.ok(&format!("convert {line}")).err, loss);
    }
    assert_eq!(desk.load("rich.wfmap").content_hash().unwrap(), map.content_hash().unwrap());
}

#[test]
fn legends_and_palettes_give_terrain() {
    let desk = Desk::with("in.txt", "~.T#\n");
    assert_eq!(desk.rows("in.txt --legend ~=20,T=4 --output-legend w=20"), "w.4#");
    let pixels = vec![[20, 30, 40, 255], [240, 240, 200, 255], [0, 0, 0, 0], [0x30, 0x60, 0xff, 255]];
    desk.write("in.png", Picture { width: 4, pixels }.to_png());
    assert_eq!(desk.rows("in.png --palette 3060ff=5"), "#..5");
    assert_has(&desk.ok("convert in.png -").err, "3 pixels of unlisted colours");
    desk.refuses("convert in.png - --wall-shapes", "not a Tiled map");
}

/// The same text as other editors and systems save it.
pub fn as_saved_elsewhere(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.replace('\n', " \t\n"),
        text.trim_end().to_owned(),
        text.replace(' ', "\t"),
        format!("\n{text}\n\n"),
    ];
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[test]
fn the_way_a_map_was_saved_makes_no_difference() {
    let desk = Desk::with("in.txt", ROWS);
    let [tmx, tmj] = ["tmx", "tmj"].map(|format| desk.ok(&format!("convert in.txt - --format {format}")).out);
    let (rows, upper) = ("..#./.9#./....", MOVING_AI.to_uppercase());
    for (text, wanted) in
        [(ROWS, rows), (&tmx, rows), (&tmj, rows), (MOVING_AI, ".#./#.."), (&upper, ".#./#..")]
    {
        for bytes in as_saved_elsewhere(text) {
            desk.write("saved", bytes);
            assert_eq!(desk.rows("saved"), wanted);
        }
    }
}

#[test]
fn a_fault_names_its_file_line_and_cause() {
    for (name, text, message) in [
        ("m.txt", "...\r\n...\r\n..\r\n", "m.txt:3: the row has 2 cells"),
        ("m.txt", "...\n.x.\n", "m.txt:2: 'x' (U+0078) in column 2"),
        ("m.txt", "", "m.txt:1: the text has no rows"),
        ("m.map", &MOVING_AI.replace("height 2", "height 1"), "m.map:6: this is row 2, but the header gives"),
        ("m.tmx", "\n", "m.tmx:1: this is empty, so it is not a Tiled map"),
        ("m.png", "no picture", "m.png: this is not a whole PNG"),
        ("m.wfmap", "no save", "m.wfmap: "),
        ("m.json", "{\"name\":\n\"a package\"}", "m.json:1: this has no `orientation`"),
    ] {
        Desk::with(name, text).refuses(&format!("convert {name} out.wfmap"), message);
    }
    let desk = Desk::with("m.txt", ROWS);
    desk.refuses("inspect absent.txt", "cannot read absent.txt");
    desk.refuses("convert m.txt out.xyz", "give --format");
    desk.refuses("convert m.txt absent/out.png", "cannot write absent/out.png");
    desk.refuses("convert m.txt ./m.txt", "is the input");
    desk.refuses("inspect m.txt --png m.txt", "is the input");
}
