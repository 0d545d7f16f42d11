//! Maps from text: every way of saving a file gives the same map, and every fault names its line.

use std::fs;
use wayfield::{Cell, Diagonals, Error, Map, MapDesc, Profile, Rect, Result, Tiling};
use wayfield_scenes::Rng;
use wayfield_scenes::{files_below, or_skip, public_data};

const ROWS: &str = "..#9\n0.3#\n#...\n";
const ROWS_TERRAIN: [u8; 12] = [1, 1, 0, 9, 0, 1, 3, 0, 0, 1, 1, 1];
const MOVING_AI: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@T\nS.OW\n@...\n";
const MOVING_AI_TERRAIN: [u8; 12] = [1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1];

fn rows(text: impl AsRef<[u8]>) -> Result<Map> {
    Map::from_rows(text, &[], &MapDesc::default())
}

fn moving_ai(text: impl AsRef<[u8]>) -> Result<Map> {
    Map::from_moving_ai(text, &[], &MapDesc::default())
}

fn content(map: Result<Map>) -> (Rect, Vec<u8>) {
    let map = map.unwrap();
    (map.bounds(), map.bounds().cells().map(|cell| map.cell(cell).unwrap()).collect())
}

#[track_caller]
fn assert_fault(map: Result<Map>, expected_line: usize, words: &str) {
    let error = map.unwrap_err();
    assert!(
        matches!(&error, Error::Parse { line, cause } if *line == expected_line && cause.contains(words)),
        "{error}"
    );
}

fn as_saved_elsewhere(text: &str) -> Vec<String> {
    let endings = ["\n", "\r\n", "\r", "\r\r\n", " \t\n", "\n\n", "\n \n", "\n    ", "\u{a0}\n"];
    let wrappings = [("", ""), ("\u{feff}", "\n"), ("\n\n", "\r\n\r\n "), ("", "\n\0")];
    let bodies = endings.map(|ending| text.trim_end().replace('\n', ending));
    bodies.iter().flat_map(|body| wrappings.map(|(before, after)| format!("{before}{body}{after}"))).collect()
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let bounds = Rect::new(0, 0, 4, 3);
    for text in as_saved_elsewhere(ROWS).into_iter().chain([". . # 9\n 0 . 3 #\n#\t.\t.\t.".into()]) {
        assert_eq!(content(rows(&text)), (bounds, ROWS_TERRAIN.into()), "{text:?}");
    }
    let body = MOVING_AI.split_once("map").unwrap().1;
    let headers = ["TYPE Octile\nHeight\t3\n Width   4\nMAP", "width 4\nheight 3\nmap"];
    for text in
        as_saved_elsewhere(MOVING_AI).into_iter().chain(headers.map(|header| format!("{header}{body}")))
    {
        assert_eq!(content(moving_ai(&text)), (bounds, MOVING_AI_TERRAIN.into()), "{text:?}");
    }
}

#[test]
fn a_legend_replaces_the_default() {
    let (desc, legend) = (MapDesc::default(), [('≈', 5), ('🌲', 200), (' ', 1), ('#', 7), ('#', 7)]);
    assert_eq!(
        content(Map::from_rows(" ≈ \r\n   \n\n🌲# ", &legend, &desc)).1,
        [1, 5, 1, 1, 1, 1, 200, 7, 1]
    );
    assert_fault(Map::from_rows("≈≈\n≈.", &legend, &desc), 2, "'.' (U+002E) in column 2");
    assert_fault(Map::from_rows("≈ \n≈", &legend, &desc), 2, "has 1 cells");
    let water = Map::from_moving_ai("height 1\nwidth 2\nmap\nW.", &[('W', 9), ('.', 2)], &desc);
    assert_eq!(content(water).1, [9, 2]);
    for (legend, words) in
        [([('a', 1), ('a', 2)], "both terrain 1 and terrain 2"), ([('a', 1), ('\n', 2)], "control")]
    {
        assert!(
            matches!(Map::from_rows("a", &legend, &desc), Err(Error::InvalidArgument(cause)) if cause.contains(words))
        );
    }
}

#[test]
fn the_descriptor_gives_all_but_the_size() {
    let profile = Profile { diagonals: Diagonals::Never, ..Profile::default() };
    let desc = MapDesc {
        width: 4,
        origin: Cell::new(-2, 5),
        tiling: Tiling::HexOddRows,
        profile,
        ..MapDesc::default()
    };
    let map = Map::from_rows(ROWS, &[], &desc).unwrap();
    assert_eq!((map.tiling(), map.profile(0).unwrap()), (desc.tiling, desc.profile));
    assert_eq!(content(Ok(map)), (Rect::new(-2, 5, 4, 3), ROWS_TERRAIN.into()));

    let sized = |width, height| MapDesc { width, height, ..MapDesc::default() };
    assert_fault(
        Map::from_rows(ROWS, &[], &sized(5, 0)),
        1,
        "4 cells, but the descriptor gives a width of 5",
    );
    assert_fault(Map::from_rows(ROWS, &[], &sized(0, 2)), 3, "row 3, but the descriptor gives a height of 2");
    assert_fault(Map::from_rows(ROWS, &[], &sized(4, 4)), 3, "ends after 3 rows");
    assert_fault(Map::from_moving_ai(MOVING_AI, &[], &sized(3, 3)), 3, "the width is 4, but the descriptor");
    assert!(matches!(Map::from_rows(ROWS, &[], &sized(-4, 3)), Err(Error::InvalidArgument(_))));
}

#[test]
fn faults_in_rows_name_their_line() {
    assert_fault(rows(""), 1, "no rows");
    assert_fault(rows(" \n\n"), 1, "no rows");
    assert_fault(rows("...\r\n\r\n..\r\n"), 3, "2 cells, but the first row has a width of 3");
    assert_fault(rows("...\r  .x."), 2, "'x' (U+0078) in column 4");
    assert_fault(rows("10 12\n11 13"), 1, "part every letter");
    assert_fault(rows(b"...\n...\n\xe9.."), 3, "0xe9 is not UTF-8");
    for (mark, encode) in
        [("", u16::to_le_bytes as fn(_) -> _), ("", u16::to_be_bytes), ("\u{feff}", u16::to_le_bytes)]
    {
        let wide = |text| format!("{mark}{text}").encode_utf16().flat_map(encode).collect::<Vec<_>>();
        assert_fault(rows(wide(ROWS)), 1, "UTF-16");
        assert_fault(moving_ai(wide(MOVING_AI)), 1, "UTF-16");
    }
}

#[test]
fn faults_in_moving_ai_text_name_their_line() {
    for (old, new, line, words) in [
        ("octile", "patch", 1, "found `type patch`"),
        ("height 3", "height three", 2, "`three` is not a whole number"),
        ("height 3", "height -3", 2, "`-3` is not a whole number"),
        ("height 3", "height 0", 2, "over zero"),
        ("height 3", "width 4", 3, "a second width"),
        ("height 3", "", 4, "no height"),
        ("map\n", "", 4, "found `.G@T`"),
        ("height 3", "height 2", 7, "row 3, but the header gives a height of 2"),
        ("height 3", "height 32768", 7, "ends after 3 rows"),
        ("width 4", "width 3", 5, "4 cells, but the header gives a width of 3"),
        ("S.OW", "S.oW", 6, "'o' (U+006F) in column 3"),
        (MOVING_AI, "", 1, "ends before"),
        (MOVING_AI, "height 16384\nwidth 16384\nmap", 3, "ends after 0 rows"),
    ] {
        assert_fault(moving_ai(MOVING_AI.replace(old, new)), line, words);
    }
}

#[test]
fn sizes_over_the_limit_are_refused() {
    let header = |height, width| moving_ai(format!("height {height}\nwidth {width}\nmap\n."));
    for (map, line) in [
        (header("32769", "1"), 1),
        (header("1", "99999999999999999999999"), 2),
        (header("4294967297", "1"), 1),
        (header("32768", "32768"), 2),
        (rows(".".repeat(32769)), 1),
        (rows(".\n".repeat(32769)), 32769),
    ] {
        assert!(matches!(map, Err(Error::TooLarge(cause)) if cause.starts_with(&format!("line {line}: "))));
    }
    assert_eq!(rows(".".repeat(32768)).unwrap().bounds().width, 32768);
}

#[test]
fn damaged_text_is_read_whole_or_refused() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..4000 {
        let mut text = [ROWS, MOVING_AI][round % 2].as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            match rng.u8(..3) {
                0 => drop(text.remove(at)),
                1 => text.insert(at, *rng.choice(b"\n\r\t .9\0").unwrap()),
                _ => text[at] = rng.u8(..),
            }
        }
        match if round % 2 == 0 { rows(&text) } else { moving_ai(&text) } {
            Ok(map) if round % 2 == 0 => {
                let letters = text.iter().filter(|byte| byte.is_ascii_graphic()).count();
                assert_eq!(map.bounds().cells().count(), letters, "{text:?}");
            }
            Ok(map) => assert_eq!(map.bounds(), Rect::new(0, 0, 4, 3), "{text:?}"),
            Err(error) => assert!(matches!(error, Error::Parse { line: 1..=11, .. }), "{text:?}: {error}"),
        }
    }
}

#[test]
fn public_maps_are_read_cell_for_cell() {
    let Some(folder) = or_skip(public_data("movingai")) else { return };
    let maps = files_below(&folder, "map").unwrap();
    assert!(!maps.is_empty());
    for path in maps {
        let text = fs::read_to_string(&path).unwrap();
        let lines: Vec<&str> = text.split_once("map").unwrap().1.split_whitespace().collect();
        let expected: Vec<u8> =
            lines.concat().bytes().map(|letter| b".GS".contains(&letter).into()).collect();
        let (map, mut terrain) = (moving_ai(&text).unwrap(), vec![9; expected.len()]);
        map.terrain(map.bounds(), &mut terrain).unwrap();
        assert!(map.bounds().height as usize == lines.len() && terrain == expected, "{}", path.display());
    }
}
