//! The `abi` suite: the header, the library's exports and the C tests describe the same calls.

use super::tally::Tally;
use crate::library::{COMMITTED_HEADER, LAYOUTS, Library, STRICT_WARNINGS, c_compiler};
use crate::process::{Tool, capture, files_in, has_extension};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;

type Names = BTreeSet<String>;

pub fn run(library: &Library, tally: &mut Tally) -> Result<()> {
    let header = fs::read_to_string(&library.header)?;
    let declared = functions_in(&header);
    ensure!(!declared.is_empty(), "the header declares no function");
    tally.record("abi: the committed header is current", is_committed(&header));
    tally.record("abi: C tests call every export", all_are_called(&declared));

    let (name, nm) = ("abi: the exports are the header's", Tool::new("nm"));
    if tally.requires(name, only_if(cfg!(target_os = "linux"), "Linux").and_then(|()| nm.check())) {
        tally.record(name, exports_are(&declared, library, &nm));
    }

    let (c, cpp) = (c_compiler(), Tool::from_env("CXX", "c++"));
    let mut compilations = vec![
        ("the header is C99".to_owned(), &c, vec!["-xc", "-std=c99"]),
        ("the header is C++11".to_owned(), &cpp, vec!["-xc++", "-std=c++11"]),
    ];
    for (layout, options) in LAYOUTS {
        compilations.push((format!("no padding on {layout}"), &c, [&["-xc", "-Wpadded"], options].concat()));
    }
    for (name, compiler, options) in compilations {
        let name = format!("abi: {name}");
        let possible = only_if(cfg!(target_arch = "x86_64") || !options.contains(&"-m32"), "x86-64");
        if tally.requires(&name, possible.and_then(|()| compiler.check())) {
            let mut command = compiler.command();
            command.arg("-fsyntax-only").args(STRICT_WARNINGS).args(options).arg(&library.header);
            tally.record(&name, capture(&mut command).map(drop));
        }
    }
    Ok(())
}

fn only_if(holds: bool, platform: &str) -> Result<()> {
    ensure!(holds, "it needs {platform}");
    Ok(())
}

fn is_committed(header: &str) -> Result<()> {
    let same = fs::read_to_string(COMMITTED_HEADER)?.lines().eq(header.lines());
    ensure!(same, "{COMMITTED_HEADER} is out of date; run `cargo xtask header`");
    Ok(())
}

fn all_are_called(declared: &Names) -> Result<()> {
    let mut called = Names::new();
    let mut files = files_in("tests/c")?;
    for suite in super::suite_folders()? {
        files.append(&mut files_in(&suite.to_string_lossy())?);
    }
    for file in files.iter().filter(|file| has_extension(file, "c") || has_extension(file, "h")) {
        called.append(&mut functions_in(&fs::read_to_string(file)?));
    }
    none_missing(declared, &called, "called by no C test")
}

fn exports_are(declared: &Names, library: &Library, nm: &Tool) -> Result<()> {
    let symbols = capture(nm.command().args(["-D", "--defined-only"]).arg(&library.file))?;
    let exported =
        symbols.lines().filter_map(|line| line.split(' ').next_back()).map(str::to_owned).collect();
    none_missing(declared, &exported, "declared but not exported")?;
    none_missing(&exported, declared, "exported but not declared")
}

fn none_missing(wanted: &Names, present: &Names, fault: &str) -> Result<()> {
    let missing: Vec<&str> = wanted.difference(present).map(String::as_str).collect();
    ensure!(missing.is_empty(), "{fault}: {}", missing.join(", "));
    Ok(())
}

/// The `wf_` names that C source declares or calls, outside `//` comments.
fn functions_in(source: &str) -> Names {
    let code = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let before_brackets =
        code.flat_map(|line| line.split_inclusive('(')).filter_map(|text| text.strip_suffix('('));
    let names =
        before_brackets.filter_map(|text| text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
    names.filter(|name| name.starts_with("wf_")).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_calls_and_declarations_count() {
        let source = "const char *wf_a(void); // wf_b()\nOK(wf_c(&(wf_cell){0}, my_wf_d(), sizeof(wf_e)));";
        assert!(super::functions_in(source).iter().eq(["wf_a", "wf_c"]));
    }
}
