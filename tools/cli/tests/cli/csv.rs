//! CSV files from editors, spreadsheets and scripts.

use crate::convert::as_saved_elsewhere;
use crate::desk::{Desk, costs};

#[test]
fn numbers_are_read_as_their_writer_meant_and_the_reading_is_named() {
    for (text, flags, rows, note) in [
        ("0,0,1\n1,0,0", "", "##./.##", "0 is a wall and 1 is open; --wall-values 1 turns that round"),
        ("0,0,1\n1,0,0", "--wall-values 1", "..#/#..", ""),
        ("-1,0,395\n-1,-1,7", "", ".##/..#", "-1 is open and tiles are walls"),
        ("-1,2,3\n1,1,-1", "--as-costs", "#23/..#", ""),
        ("0,0,395\n0,12,0", "", "..#/.#.", "0 is open and tiles are walls"),
        ("0,100,-1\n0,0,0", "", ".##/...", "only 0 is open"),
        ("0,2,3\n1,inf,1", "", "#23/.#.", "read as costs"),
        ("0,2,3\n1,0,1", "--open-values 0 --cost-values 3=7", ".#7/#.#", ""),
        // Tile 5, flipped.
        ("-1,5,-2147483643\n6,1073741829,9", "--wall-values 4-5,77", ".##/.#.", "no cell has the value `77`"),
        ("#,.,3\n.,.,#", "", "#.3/..#", ""),
        ("grass,rock,mud\nmud,grass,rock", "--wall-values Rock --cost-values mud=4", ".#4/4.#", ""),
        // A spreadsheet in which only the walls were typed.
        (",,,\n,1,,1\n,,1", "", "..../.#.#/..#.", "empty cells are open"),
        (",X,,\nX,,X,", "--wall-values x", ".#../#.#.", ""),
        (",#,\n,#,", "", ".#./.#.", ""),
        (",1,\n,1,", "", ".#./.#.", "empty cells are open"),
    ] {
        Desk::with("m.csv", text).reads(&format!("m.csv {flags}"), rows, note);
    }
}

#[test]
fn the_way_a_table_was_saved_makes_no_difference() {
    let clean = "1,12,0,250\n0,1,1,12\n12,0,1,1\n";
    let wanted =
        [1, 12, 0, 250, 0, 1, 1, 12, 12, 0, 1, 1].map(|it| if it == 0 { f32::INFINITY } else { it as f32 });
    let each = |cell: fn(&str) -> String, separator: &str| -> String {
        clean.lines().map(|row| row.split(',').map(cell).collect::<Vec<_>>().join(separator) + "\n").collect()
    };
    let labelled: String = clean.lines().zip(0..).map(|(row, at)| format!("{at},{row}\n")).collect();
    let mut texts: Vec<_> = [";", "\t", "|", " ", ", ", "   ", ",\t"].map(|it| clean.replace(',', it)).into();
    texts.extend([
        // LDtk's simple export, and the data of a TMX file.
        clean.trim_end().replace('\n', ",\n"),
        each(|it| format!("\"{it}\""), ","),
        each(|it| format!("{it},0"), ";"),
        each(|it| format!("{:.18e}", it.parse::<f64>().unwrap()), " "),
        format!("sep=;\n{}", clean.replace(',', ";")),
        format!("Level one,,,\n,,,\nA,B,C,D\n{clean},,,\n"),
        format!("# saved by a script\n{clean}"),
        format!("0,1,2,3\n{clean}"),
        format!(",0,1,2,3\n{labelled}"),
        clean.lines().map(|row| format!(",{row},,\n")).collect(),
    ]);
    for bytes in texts.into_iter().map(String::into_bytes).chain(as_saved_elsewhere(clean)) {
        for name in ["m.csv", "nameless"] {
            let map = Desk::with(name, &bytes).load(name);
            assert_eq!(
                (map.bounds().width, costs(&map)),
                (4, wanted.into()),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_row_that_may_be_a_heading_can_be_kept_or_dropped() {
    let desk = Desk::with("m.csv", "1,2,3,4\n1,1,1,0\n");
    desk.reads("m.csv", "...#", "left out 1 line of headings");
    desk.reads("m.csv --skip-lines 0", ".234/...#", "");
    desk.reads("m.csv --skip-lines 1 --skip-columns 2", ".#", "");
}

#[test]
fn a_fault_in_a_table_names_its_place() {
    for (text, message) in [
        ("1,0,1\n\n\n1,0\n", "m.csv:4: the row has 2 cells, but line 1 has 3"),
        ("1,0,1\n1,,0\n", "m.csv:2: column 2 is empty"),
        ("1,0,1\n1,0,o\n", "m.csv:2: column 3 is `o`, not a number"),
        ("1;1,000\n1;1\n", "m.csv:1: column 2 is `1,000`, not a number"),
        ("1,2\n3,5000\n", "m.csv:2: column 2 is 5000, not a cost"),
        ("x,y,cost\n0,0,1\n1,0,2\n", "m.csv:1: this is a list of points"),
        (",,\n", "m.csv:1: the file has no rows"),
        (&"1,".repeat(40_000), "limit"),
    ] {
        Desk::with("m.csv", text).refuses("convert m.csv out.wfmap", message);
    }
    let desk = Desk::with("m.txt", "#.\n");
    desk.refuses("inspect m.txt --wall-values 1", "this is rows of letters, not CSV or LDtk");
    desk.refuses("convert m.txt out.csv", "CSV can be read but not written");
}
