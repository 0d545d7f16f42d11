//! The commands in the manual, run word for word.

use crate::desk::{Desk, PROGRAM, REPOSITORY, Ran, assert_has};
use std::fs;

fn read(name: &str) -> String {
    fs::read_to_string(format!("{REPOSITORY}/{name}")).unwrap()
}

fn pages() -> String {
    ["cli", "tiled", "ldtk", "map-files"].map(|page| read(&format!("docs/{page}.md"))).concat()
}

/// In a `console` block, each command is followed by all that it prints.
#[test]
fn the_manuals_commands_print_what_it_shows() {
    let desk = Desk::with("docs/images/island.txt", read("docs/images/island.txt"));
    desk.write("docs/images/yard.tmx", read("docs/images/yard.tmx"));
    let pages = pages();
    let blocks = pages.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ wayfield ").skip(1)).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let Ran { out, err, .. } = desk.ok(line);
        assert_eq!((err + &out).trim_end(), shown.trim_end(), "{line}");
    }
    let committed = Desk::with("field.png", fs::read(format!("{REPOSITORY}/docs/images/field.png")).unwrap());
    let (old, new) = (committed.picture("field.png"), desk.picture("docs/images/field.png"));
    assert_eq!((old.width, old.pixels.len()), (new.width, new.pixels.len()));
}

#[test]
fn the_manual_names_every_flag() {
    let (desk, pages) = (Desk::new(), pages());
    for command in ["convert", "path", "field", "inspect", "scen"] {
        let help = Ran::from(desk.command(PROGRAM, &format!("{command} -h")).output().unwrap()).out;
        assert_has(&help, "--wall-layer");
        let flags = help.lines().filter_map(|line| line.split_whitespace().next());
        flags.filter(|word| word.starts_with("--")).for_each(|flag| assert!(pages.contains(flag), "{flag}"));
    }
}
