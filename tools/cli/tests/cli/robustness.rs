//! Absurd sizes, damaged files, and output that cannot be written.

use crate::desk::{Desk, PROGRAM, Picture, Ran, assert_has};
use crate::tiled_files::{layer, map, packed};
use crate::{ldtk, scen, tiled_rules};
use std::process::Stdio;

#[test]
fn absurd_sizes_are_errors() {
    let mut png = Picture { width: 1, pixels: vec![[0; 4]] }.to_png();
    png[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let mut sum = flate2::Crc::new();
    sum.update(&png[12..29]);
    png[29..33].copy_from_slice(&sum.sum().to_be_bytes());
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    let far =
        format!(r#"<layer><data encoding="csv">{}{}</data></layer>"#, chunk(-9_000_000), chunk(9_000_000));
    let bomb = format!(
        r#"<layer><data encoding="base64" compression="zlib">{}</data></layer>"#,
        packed(&[0; 1 << 16], "zlib")
    );
    let cases: [(Vec<u8>, &str); 8] = [
        (png, "limit"),
        ("type octile\nheight 99999999999\nwidth 2\nmap\n..".into(), "limit"),
        (map(2_000_000, 2, "").into(), "limit"),
        (map(2, 2, &far).replace("<map", r#"<map infinite="1""#).into(), "limit"),
        (map(16_384, 16_384, "").into(), "raise --max-memory"),
        (map(2, 2, &bomb).into(), "more than the 4 tiles"),
        (map(256, 256, &bomb.repeat(100)).into(), "raise --max-memory"),
        (map(2, 2, &("<group>".repeat(20_000) + &"</group>".repeat(20_000))).into(), "nested too deeply"),
    ];
    for (content, message) in cases {
        Desk::with("huge", content).refuses("convert huge out.wfmap --max-memory 8", message);
    }
    let groups = r#"{"type":"group","layers":["#.repeat(300) + &"]}".repeat(300);
    Desk::with("deep.tmj", groups).refuses("inspect deep.tmj", "nested too deeply");
    Desk::with("m.txt", "..").refuses("inspect m.txt --png p.png --scale 100000", "lower --scale");
}

/// Each copy of `text` with one number replaced by an extreme one.
fn with_extreme_numbers(text: &str) -> impl Iterator<Item = String> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    (1..text.len()).filter(move |&at| is_digit(at) && !is_digit(at - 1)).flat_map(move |start| {
        let end = (start..).find(|&at| !is_digit(at)).unwrap();
        ["0", "-2147483648", "2147483647", "3e38"]
            .map(|number| [&text[..start], number, &text[end..]].concat())
    })
}

#[test]
fn no_number_in_a_file_causes_a_crash() {
    let desk = scen::desk();
    let chunk = r#"<layer offsetx="3" offsety="4"><data encoding="csv"><chunk x="1" y="1" width="2" height="1">2,4</chunk></data></layer>"#;
    let endless = |shape: &str| {
        map(2, 2, chunk).replace(r#""orthogonal""#, &format!(r#""{shape}" infinite="1" hexsidelength="4""#))
    };
    let objects = map(4, 3, &format!("{}{}", tiled_rules::OBJECTS, layer("Ground", &["4"; 12].join(","))));
    for (name, text, command) in [
        ("m.tmx", objects, "convert m.tmx out.tmj"),
        ("m.tmx", endless("staggered"), "convert m.tmx out.tmx --subdivide 2"),
        ("m.tmx", endless("hexagonal"), "inspect m.tmx --png p.png --scale 2 --view regions"),
        (
            "m.ldtk",
            ldtk::project(&[ldtk::sample()]).to_string(),
            "convert m.ldtk out.txt --wall-values 2,rock",
        ),
        ("m.csv", "A,B\n1,0\n2,-1".into(), "convert m.csv out.txt"),
        ("m.pgm", "P2 2 1 255 0 254".into(), "convert m.pgm out.txt"),
        ("s.scen", scen::SCENARIO.into(), "scen s.scen"),
        ("d.scen", scen::DYNAMIC.into(), "scen d.scen"),
    ] {
        for damaged in with_extreme_numbers(&text) {
            desk.write(name, &damaged);
            let ran = desk.run(&format!("{command} --max-memory 64"));
            assert!(matches!(ran.code, Some(0 | 1 | 3)), "{damaged}\n{}", ran.err);
        }
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let desk = Desk::with("in.txt", "..#.\n.#..\n");
    for format in ["map", "png", "tmx", "tmj", "wfmap"] {
        desk.ok(&format!("convert in.txt whole.{format}"));
        let bytes = desk.read(&format!("whole.{format}"));
        for fifths in 0..4 {
            desk.write(&format!("cut.{format}"), &bytes[..bytes.len() * fifths / 5]);
            desk.refuses(&format!("convert cut.{format} out.txt"), &format!("cut.{format}"));
        }
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let desk = Desk::with("m.txt", "...\n");
    for line in ["convert m.txt -", "inspect m.txt", "field m.txt --to 0,0 --json", "path --help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(desk.command(PROGRAM, line).stdout(writer).output().unwrap());
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{line}");
    }
}

#[test]
fn a_map_can_come_from_standard_input() {
    let desk = Desk::with("m.txt", ".#\n");
    let input = Stdio::from(std::fs::File::open(desk.path("m.txt")).unwrap());
    let ran =
        Ran::from(desk.command(PROGRAM, "convert - - --format moving-ai").stdin(input).output().unwrap());
    assert_has(&ran.out, "height 1\nwidth 2\nmap\n.@\n");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let desk = Desk::with("m.txt", format!("{}\n", ".".repeat(100)).repeat(100));
    desk.write("out.map", "old");
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" convert m.txt out.map"#;
    let ran = Ran::from(desk.command("sh", "-c").args([script, PROGRAM]).output().unwrap());
    assert_has(&ran.err, "cannot write out.map");
    assert_eq!((ran.code, desk.read("out.map")), (Some(1), b"old".into()));
    assert_eq!(desk.files(), ["m.txt", "out.map"]);
}
