//! The `cross` suite: the golden scene gives the same bits on every platform that can be run or emulated here,
//! and the library builds for those that cannot.

mod players;

use super::tally::Tally;
use crate::library::{Library, Profile, c_compiler};
use crate::process::{Tool, capture, files_in};
use crate::toolchain::Toolchain;
use anyhow::{Context, Result, ensure};
use players::PLAYERS;
use std::path::Path;
use std::process::Command;

/// There is no SDK to link with, so these stop at the static library.
const ONLY_BUILT: [&str; 2] = ["aarch64-linux-android", "aarch64-apple-ios"];

pub fn run(tally: &mut Tally) -> Result<()> {
    let (name, actionlint) = ("cross: the workflows pass actionlint", Tool::new("actionlint"));
    if tally.requires(name, actionlint.check()) {
        let workflows = files_in(".github/workflows")?;
        tally.record(name, capture(actionlint.command().args(workflows)).map(drop));
    }
    if !tally.requires("cross", c_compiler().check()) {
        return Ok(());
    }
    let library = Library::build(Profile::Dev)?;
    let include = library.header.parent().context("the header is in no folder")?;
    let expected = capture(&mut Command::new(library.link(Path::new(players::PRINT))?))?;
    print!("{expected}");
    // The runtime suite plays it under Valgrind, which hides AVX-512.
    let every_manner = library.link(Path::new("tests/runtime/golden.c"))?;
    tally.record("cross: this machine, on every kernel", capture(&mut Command::new(every_manner)).map(drop));

    let toolchain = Toolchain::find(library.file.ancestors().nth(2).context("no target folder")?)?;
    for player in PLAYERS {
        let name = format!("cross: {} gives the same hashes", player.target);
        let tools = player.tools.iter().try_for_each(|tool| Tool::new(tool).check());
        if tally.requires(&name, tools.and_then(|()| toolchain.serves(player.target))) {
            let built = toolchain.build(player.target, "cdylib", Profile::Dev);
            let printed = built.and_then(|folder| (player.play)(&folder, include, &toolchain));
            tally.record(&name, printed.and_then(|printed| same_hashes(&expected, &printed)));
        }
    }
    for target in ONLY_BUILT {
        let name = format!("cross: the static library builds for {target}");
        if tally.requires(&name, toolchain.serves(target)) {
            tally.record(&name, toolchain.build(target, "staticlib", Profile::Dev).map(drop));
        }
    }
    Ok(())
}

/// Compares two printings of the scene, which have a part's name and hash on each line.
fn same_hashes(expected: &str, printed: &str) -> Result<()> {
    let whole = expected.lines().last().is_some_and(|line| line.starts_with("whole "));
    ensure!(
        whole && printed.lines().count() == expected.lines().count(),
        "the scene stopped short\n{printed}"
    );
    let differences: Vec<String> = (printed.lines().zip(expected.lines()))
        .filter(|(there, here)| there != here)
        .map(|(there, here)| format!("  {there}, but on this machine {here}"))
        .collect();
    ensure!(differences.is_empty(), "answers depend on the platform:\n{}", differences.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::same_hashes;

    #[test]
    fn a_difference_names_its_part() {
        let expected = "paths 1\nfields 2\nwhole 3\n";
        assert!(same_hashes(expected, "paths 1\r\nfields 2\r\nwhole 3\r\n").is_ok());
        let message = same_hashes(expected, "paths 1\nfields 4\nwhole 5\n").unwrap_err().to_string();
        assert!(message.contains("fields 4") && !message.contains("paths"));
        assert!(same_hashes(expected, "paths 1\n").is_err() && same_hashes("", "").is_err());
    }
}
