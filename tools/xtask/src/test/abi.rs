//! The `abi` suite: the header, the library's exports and the C tests describe the same calls.

use super::tally::Tally;
use crate::coverage::uses_all;
use crate::generate;
use crate::library::{LAYOUTS, Library, STRICT_WARNINGS, c_compiler, read_header};
use crate::process::{Tool, capture, files_in, has_extension, read_all};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::process::Command;

type Names<'a> = BTreeSet<&'a str>;

pub fn run(library: &Library, tally: &mut Tally) -> Result<()> {
    let header = read_header(&library.header)?;
    let declared: Names = header.calls().collect();
    tally.record("abi: the generated files are current", generate::check(&library.header));
    tally.record("abi: C tests call every export", all_are_called(&declared));

    let (name, nm) = ("abi: the exports are the header's", Tool::new("nm"));
    if tally.requires(name, only_if(cfg!(target_os = "linux"), "Linux").and_then(|()| nm.check())) {
        tally.record(name, exports_are(&declared, library, &nm));
    }

    let name = "abi: the host's allocator sees every byte";
    if tally.requires(name, only_if(cfg!(all(target_os = "linux", target_env = "gnu")), "glibc")) {
        tally.record(name, only_hooks_allocate(library));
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

fn only_hooks_allocate(library: &Library) -> Result<()> {
    let program = library.link("tests/c/golden/only_hooks.c".as_ref())?;
    print!("{}", capture(&mut Command::new(&program))?);
    capture(Command::new(program).arg("unset")).map(drop)
}

fn only_if(holds: bool, platform: &str) -> Result<()> {
    ensure!(holds, "it needs {platform}");
    Ok(())
}

fn all_are_called(declared: &Names) -> Result<()> {
    let mut files = files_in("tests/c")?;
    for suite in super::suite_folders()? {
        files.append(&mut files_in(&suite.to_string_lossy())?);
    }
    files.retain(|file| has_extension(file, "c") || has_extension(file, "h"));
    uses_all(declared.iter().copied(), &read_all(files)?, "called by no C test")
}

fn exports_are(declared: &Names, library: &Library, nm: &Tool) -> Result<()> {
    let symbols = capture(nm.command().args(["-D", "--defined-only"]).arg(&library.file))?;
    let exported = symbols.lines().filter_map(|line| line.split(' ').next_back()).collect();
    none_missing(declared, &exported, "declared but not exported")?;
    none_missing(&exported, declared, "exported but not declared")
}

fn none_missing(wanted: &Names, present: &Names, fault: &str) -> Result<()> {
    let missing: Vec<&str> = wanted.difference(present).copied().collect();
    ensure!(missing.is_empty(), "{fault}: {}", missing.join(", "));
    Ok(())
}
