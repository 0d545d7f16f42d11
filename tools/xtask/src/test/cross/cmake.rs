//! The CMake build for other platforms. It shares the suite's builds, so Cargo has little left to do.

use super::Built;
use super::kits::{self, Environment};
use crate::dist::{fitness, universal};
use crate::package::stand_in;
use crate::process::{Tool, capture, cargo_named};
use crate::toolchain::Toolchain;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;

const PROJECT: &str = "tests/cmake";

/// Each toolchain's settings give the right Rust targets.
pub fn triples_follow_the_toolchain() -> Result<()> {
    capture(Command::new("cmake").arg("-P").arg(format!("{PROJECT}/triples.cmake"))).map(drop)
}

/// `configure` runs CMake, with any settings of its own.
fn build(mut configure: Command, folder: &Path, toolchain: &Toolchain, kits: &Environment) -> Result<()> {
    configure.args(["-Werror=dev", "-DCMAKE_BUILD_TYPE=Debug", "-S", PROJECT, "-B"]).arg(folder);
    configure.arg(format!("-DWAYFIELD_CARGO_TARGET_DIR={}", toolchain.target_folder.display()));
    let cargo = toolchain.cargo.command().get_program().to_owned();
    configure.args(Path::new(&cargo).is_absolute().then(|| format!("-DWAYFIELD_CARGO={}", cargo.display())));
    capture(&mut configure)?;
    let mut make = cargo_named(&Tool::new("cmake"));
    toolchain.prepare(&mut make);
    capture(make.envs(kits.iter().cloned()).arg("--build").arg(folder)).map(drop)
}

pub fn with_emscripten(built: &Built) -> Result<String> {
    let (folder, mut configure) = (tempfile::tempdir()?, Command::new("emcmake"));
    configure.arg("cmake");
    build(configure, folder.path(), built.toolchain, &built.environment)?;
    capture(Command::new("node").arg(folder.path().join("scene.js")))
}

pub fn makes_universal_libraries(toolchain: &Toolchain, kits: &Environment) -> Result<()> {
    let (folder, mut configure) = (tempfile::tempdir()?, Command::new("cmake"));
    configure.args(["-DCMAKE_SYSTEM_NAME=Darwin", "-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64"]);
    configure.arg(format!("-DCMAKE_OSX_SYSROOT={}", kits::value(kits, "SDKROOT")?));
    build(configure, folder.path(), toolchain, kits)?;
    ["libwayfield.dylib", "libwayfield.a"].iter().try_for_each(|name| {
        fitness::check(universal::TARGET, &folder.path().join("wayfield/lib").join(name))
    })
}

/// What the Unity package has in place of a library links with a program that uses every part, and says what is missing.
pub fn the_stand_in_links_for_the_web() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (source, program) = (folder.path().join("missing.c"), folder.path().join("scene.js"));
    fs::write(&source, stand_in::source()?)?;
    let mut link = Command::new("emcc");
    link.args(["-Iinclude", "-Wall", "-Wextra", "-Werror", "-Wl,--fatal-warnings", super::players::PRINT]);
    capture(link.arg(source).arg("-o").arg(&program))?;
    let printed = capture(Command::new("node").arg(program)).unwrap_or_else(|error| error.to_string());
    ensure!(printed.contains("no native library for this platform"), "it printed: {printed}");
    Ok(())
}
