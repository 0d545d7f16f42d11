//! Rows of letters as people draw them.

use crate::desk::{Desk, PROGRAM, Ran};

#[test]
fn spaces_are_floor_however_the_lines_end() {
    for (text, rows) in [
        ("#####\n#   #\n# # #\n#####\n", "#####/#...#/#.#.#/#####"),
        // Every row has as many walls, and a blank between each two.
        ("# #\n# #\n", "#.#/#.#"),
        ("  ###\n### #\n#  3\n####\n", "..###/###.#/#..3./####."),
        ("## #\n\n# ##\n####\n", "##.#/..../#.##/####"),
        ("22222\n22 22\n22 22\n2 222\n", "22222/22.22/22.22/2.222"),
        ("####\n\n#  #\n\n####\n", "####/#..#/####"),
    ] {
        let indented: String = text.lines().map(|row| format!("\t  {row}\n")).collect();
        for saved in [
            text.into(),
            text.replacen('\n', " \n", 1),
            text.replace('\n', "   \r\n"),
            text.replace(' ', "\u{a0}"),
            format!("\u{feff}\n{text} \n\n"),
            indented,
        ] {
            Desk::with("m.txt", saved).reads("m.txt", rows, "spaces are open floor");
        }
    }
    Desk::with("m.txt", "#####\n#\t#\n")
        .refuses("inspect m.txt", "m.txt:2: a tab could stand for any number");
}

#[test]
fn blanks_round_and_between_letters_are_not_cells() {
    let desk = Desk::with("m.txt", ". # .\n . . #\n");
    assert_eq!(desk.rows("m.txt"), ".#./..#");
    desk.write("m.txt", "  .#.\n..#\n");
    assert_eq!(desk.rows("m.txt"), ".#./..#");
    desk.write("m.txt", ". # .\n. .\n");
    desk.refuses("inspect m.txt", "m.txt:2: the row has 2 cells");
}

#[test]
fn a_legend_can_make_spaces_walls_or_keep_those_at_the_edges() {
    for (text, legend, rows) in [
        (" ###\n##.\n#..#\n", " =0", "####/##.#/#..#"),
        (" # \n # \n", " =1", ".#./.#."),
        (" #  \n ##\n", " =1", ".#./.##"),
    ] {
        let desk = Desk::with("m.txt", text);
        let ran = Ran::from(desk.command(PROGRAM, "convert m.txt - --legend").arg(legend).output().unwrap());
        assert_eq!(ran.out.trim_end().replace('\n', "/"), rows);
    }
    assert_eq!(Desk::with("m.txt", "1,1\n|,|\n").rows("m.txt --legend ,=1,|=0"), ".../#.#");
}

#[test]
fn the_content_tells_letters_from_numbers() {
    assert_eq!(Desk::with("m.csv", "0010\n..#.\n").rows("m.csv"), "##.#/..#.");
    Desk::with("m.txt", "10 12\n3\n").refuses("inspect m.txt", "m.txt:2: the row has 1 cell,");
}

#[test]
fn digits_say_which_is_the_wall() {
    for text in ["001\n100\n", "0 0 1\n1 0 0\n"] {
        let desk = Desk::with("m.txt", text);
        desk.reads("m.txt", "##./.##", "0 is a wall and 1 is open; --legend 0=1,1=0");
        assert_eq!(desk.rows("m.txt --legend 0=1,1=0"), "..#/#..");
    }
}

#[test]
fn unknown_letters_are_all_named_at_once() {
    let desk = Desk::with("m.txt", "#####\n#@ $#\n#####\n");
    desk.refuses("inspect m.txt", "--legend '$=1,@=1'");
    assert_eq!(desk.rows("m.txt --legend $=0,@=1"), "#####/#..##/#####");
}
