//! The `godot` suite: the workspace in `bindings/godot`, its scripts, and the Godot 3 binding in the real engine.

use super::page::Page;
use super::tally::Tally;
use crate::library::target_folder;
use crate::process::{self, Tool, capture, cargo, files_under, has_extension, stream};
use anyhow::{Context, Result, ensure};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

const WORKSPACE: &str = "bindings/godot";
const PROJECT: &str = "bindings/godot/godot3/project";
const SCRIPT_FOLDERS: [&str; 3] = ["bindings/godot/addons", "bindings/godot/demo", PROJECT];
const PAGE: &str = "docs/godot.md";
const GODOT3_CRATE: &str = "wayfield-godot3";
/// The minor version of Rust that the `godot` crate needs.
const LEAST_RUST: u32 = 94;
/// What a test script prints last. The engine exits with 0 even if a script does not parse.
const PASSED: &str = "ALL PASSED";

pub fn run(tally: &mut Tally) -> Result<()> {
    scripts(tally)?;
    if !tally.requires("godot: Rust", has_new_rust()) {
        return Ok(());
    }
    let target = target_folder("godot")?;
    let has_godot3 = tally.requires("godot: the Godot 3 crate", has_libclang());
    // Every command names the same packages, so that they share what has been built.
    let on_all = |subcommand: &str| {
        let mut command = workspace_cargo(&target, &[subcommand, "--locked", "--workspace"]);
        command.args(if has_godot3 { &[][..] } else { &["--exclude", GODOT3_CRATE] });
        command
    };
    tally.record("godot: rustfmt", process::run(&mut workspace_cargo(&target, &["fmt", "--check"])));
    let lint = ["--lib", "--tests", "--", "--deny", "warnings"];
    tally.record("godot: clippy", process::run(on_all("clippy").args(lint)));
    process::run(&mut on_all("build"))?;
    tally.record("godot: the Godot 4 entry point", exports_entry_point(&target));
    tally.record_cargo_test("godot: unit tests", on_all("test"));

    if has_godot3 && tally.requires("godot: Godot 3", engine().check()) {
        let project = Project::new()?;
        let advice = project.test("missing_library", None).and_then(|printed| {
            ensure!(
                printed.contains("copy its library to res://addons/wayfield/bin/"),
                "no advice in\n{printed}"
            );
            Ok(())
        });
        tally.record("godot: missing_library.gd", advice);
        project.install(&target.join("debug"))?;
        project.add_page()?;
        for name in ["map", "astar_grid", "page"] {
            tally.record(&format!("godot: {name}.gd"), project.test(name, None).map(drop));
        }
        tally.record("godot: race.gd", project.test("race", None).map(|table| println!("{table}")));
    }
    Ok(())
}

/// `cargo xtask godot-race`: the comparison with `AStar2D`, on a release build and maps of this side.
pub fn race(side: &str) -> Result<()> {
    ensure!(side.parse::<u16>().is_ok_and(|side| side >= 16), "the side must be a number from 16 up");
    engine().check()?;
    let (target, project) = (target_folder("godot")?, Project::new()?);
    process::run(&mut workspace_cargo(&target, &["build", "--release", "--package", GODOT3_CRATE]))?;
    project.install(&target.join("release"))?;
    println!("{}", project.test("race", Some(side))?);
    Ok(())
}

fn engine() -> Tool {
    Tool::from_env("GODOT3", "godot3-server")
}

fn has_new_rust() -> Result<()> {
    let version = capture(&mut cargo(&["--version"]))?;
    let minor = version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
    ensure!(minor.is_some_and(|minor| minor >= LEAST_RUST), "it needs Rust 1.{LEAST_RUST} or later");
    Ok(())
}

/// Where there is no `ldconfig` to ask, the build says whether it is missing.
fn has_libclang() -> Result<()> {
    let listed = capture(Command::new("ldconfig").arg("-p")).ok();
    let is_libclang = |line: &str| line.contains("libclang") && !line.contains("libclang-cpp");
    let is_there =
        env::var_os("LIBCLANG_PATH").is_some() || listed.is_none_or(|all| all.lines().any(is_libclang));
    ensure!(is_there, "libclang is not installed, and LIBCLANG_PATH is not set");
    Ok(())
}

fn workspace_cargo(target: &Path, arguments: &[&str]) -> Command {
    let mut command = cargo(arguments);
    command.current_dir(WORKSPACE).env("CARGO_TARGET_DIR", target);
    command
}

/// The add-on must name the library that was built, and a function that is in it.
fn exports_entry_point(target: &Path) -> Result<()> {
    let manifest = fs::read_to_string(Path::new(WORKSPACE).join("addons/wayfield/wayfield.gdextension"))?;
    let name = format!("{DLL_PREFIX}wayfield_godot{DLL_SUFFIX}");
    ensure!(manifest.contains(&format!("/{name}\"")), "the add-on does not list {name}");
    let entry =
        manifest.lines().find_map(|line| line.strip_prefix("entry_symbol = ")).context("no entry symbol")?;
    let symbol = format!("{}\0", entry.trim_matches('"'));
    let library = fs::read(target.join("debug").join(&name))?;
    ensure!(library.windows(symbol.len()).any(|bytes| bytes == symbol.as_bytes()), "{name} lacks {entry}");
    Ok(())
}

/// Each block of GDScript as a test method.
fn methods(blocks: &[String]) -> String {
    let methods = blocks.iter().enumerate().map(|(index, code)| {
        let body: String = code.lines().map(|line| format!("\t{line}\n")).collect();
        format!("\n\nfunc test_{index}() -> bool:\n{body}\treturn true\n")
    });
    methods.collect()
}

fn scripts(tally: &mut Tally) -> Result<()> {
    let (lint, format) = (Tool::new("gdlint"), Tool::new("gdformat"));
    if !tally.requires("godot: script checks", lint.check().and_then(|()| format.check())) {
        return Ok(());
    }
    let folder = TempDir::new()?;
    let page = folder.path().join("page.gd");
    fs::write(&page, format!("extends Node\n{}", methods(&Page::read(PAGE)?.code("gdscript")?)))?;
    let mut files = vec![page];
    for folder in SCRIPT_FOLDERS {
        files.extend(files_under(folder)?.into_iter().filter(|file| has_extension(file, "gd")));
    }
    tally.record("godot: gdlint", capture(lint.command().args(&files)).map(drop));
    tally.record("godot: gdformat", capture(format.command().arg("--diff").args(&files)).map(drop));
    Ok(())
}

/// A copy of the Godot 3 project, at first with no library.
struct Project(TempDir);

impl Project {
    fn new() -> Result<Self> {
        let project = Self(TempDir::new()?);
        for file in files_under(PROJECT)? {
            let relative = file.strip_prefix(PROJECT)?;
            if !relative.starts_with("addons/wayfield/bin") {
                project.copy(&file, relative)?;
            }
        }
        Ok(project)
    }

    fn copy(&self, from: &Path, relative: &Path) -> Result<()> {
        let to = self.0.path().join(relative);
        fs::create_dir_all(to.parent().context("a file has no folder")?)?;
        fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
        Ok(())
    }

    fn install(&self, built: &Path) -> Result<()> {
        let name = format!("{DLL_PREFIX}wayfield_godot3{DLL_SUFFIX}");
        self.copy(&built.join(&name), &Path::new("addons/wayfield/bin").join(name))
    }

    fn add_page(&self) -> Result<()> {
        let blocks = Page::read(PAGE)?.code_under("godot-3", "gdscript")?;
        Ok(fs::write(
            self.0.path().join("tests/page.gd"),
            format!("extends \"suite.gd\"\n{}", methods(&blocks)),
        )?)
    }

    /// Runs a script of tests, and gives what it printed.
    fn test(&self, name: &str, race_side: Option<&str>) -> Result<String> {
        let mut command = engine().command();
        command.current_dir(self.0.path()).args(["--no-window", "--script", &format!("tests/{name}.gd")]);
        // The engine's own files go with the copy.
        command
            .envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, self.0.path())));
        command.env("WAYFIELD_RACE_SIZE", race_side.unwrap_or_default());
        let mut printed = String::new();
        let status = stream(command, |line| printed.extend([line, "\n"]))?;
        let has_passed = status.success() && printed.contains(PASSED) && !printed.contains("SCRIPT ERROR");
        ensure!(has_passed, "the engine ended with {status}\n{printed}");
        Ok(printed)
    }
}
