//! `cargo xtask freeze`: records a release's API under `tests/compat/VERSION`, for later versions to be checked
//! against.

use crate::csharp::{dotnet, dotnet_build};
use crate::library::generate_header;
use crate::process::{capture, files_in, has_extension};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const RELEASES: &str = "tests/compat";
const WRAPPER_TESTS: &str = "tests/cpp/wrapper";

/// The files of a frozen release.
pub const HEADER: &str = "wayfield.h";
pub const CSHARP_SURFACE: &str = "csharp.txt";
pub const CPP_CLIENT: &str = "wrapper.cpp";

/// The folder of each release that has been frozen; there is at least one.
pub fn releases() -> Result<Vec<PathBuf>> {
    let folders: Vec<_> = files_in(RELEASES)?.into_iter().filter(|entry| entry.is_dir()).collect();
    ensure!(!folders.is_empty(), "{RELEASES} holds no release; run `cargo xtask freeze`");
    Ok(folders)
}

/// Requires that each line of a frozen description is still in today's.
pub fn keeps_all(frozen: &str, current: &str) -> Result<()> {
    let current: BTreeSet<&str> = current.lines().collect();
    let lost: Vec<&str> = frozen.lines().filter(|line| !current.contains(line)).collect();
    ensure!(!frozen.trim().is_empty(), "nothing was frozen");
    ensure!(lost.is_empty(), "these have changed or gone:\n  {}", lost.join("\n  "));
    Ok(())
}

pub fn run(replaces: bool) -> Result<()> {
    dotnet().check()?;
    let folder = Path::new(RELEASES).join(env!("CARGO_PKG_VERSION"));
    let (header, surface) = (fs::read_to_string(generate_header()?)?, csharp_surface()?);
    if folder.exists() && !replaces {
        let frozen = |name| fs::read_to_string(folder.join(name));
        crate::test::compat::keeps_declarations(&frozen(HEADER)?, &header)
            .and(keeps_all(&frozen(CSHARP_SURFACE)?, &surface))
            .context(
                "this would break what is frozen; pass --replace only if this version was never released",
            )?;
    }
    let client = cpp_client()?;
    fs::create_dir_all(&folder)?;
    for (name, text) in [(HEADER, header), (CSHARP_SURFACE, surface), (CPP_CLIENT, client)] {
        fs::write(folder.join(name), text)?;
    }
    println!("Wrote {}", folder.display());
    Ok(())
}

/// A line for each public type and member of the C# binding, which its tests can list.
fn csharp_surface() -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let (artifacts, out) = (scratch.path().join("artifacts"), scratch.path().join("out"));
    capture(
        dotnet_build("build", crate::test::csharp::TESTS.as_ref(), &artifacts).arg("--output").arg(&out),
    )?;
    crate::test::csharp::surface_of(&out)
}

/// The wrapper's tests as one file. They use every call, so they stand for a game that was written today.
fn cpp_client() -> Result<String> {
    let mut text =
        format!("// Made by `cargo xtask freeze` from {WRAPPER_TESTS}. It must always compile.\n\n");
    let sources = files_in(WRAPPER_TESTS)?.into_iter().filter(|file| has_extension(file, "cpp"));
    for file in [Path::new(WRAPPER_TESTS).join("check.hpp")].into_iter().chain(sources) {
        let source = fs::read_to_string(file)?;
        let lines = source.lines().filter(|line| !matches!(*line, "#pragma once" | "#include \"check.hpp\""));
        text.extend(lines.flat_map(|line| [line, "\n"]));
    }
    Ok(text)
}
