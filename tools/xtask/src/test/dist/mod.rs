//! The `dist` suite: each package holds the right binary in the right place for every target of a release.
//!
//! This machine's binaries are real dev builds. Those of other targets are small stand-ins, each of which holds
//! its own path so that it can be told from the rest.

mod refusals;
mod runtimes;

use super::tally::Tally;
use crate::csharp::dotnet;
use crate::dist::binaries::{self, Binaries, EXTENSION, LIBRARY, Reach, SYSTEM_LIBRARIES};
use crate::dist::{TARGETS, missing, pack, universal};
use crate::library::{Profile, c_compiler, host_triple};
use crate::package::nuget;
use crate::process::{Tool, capture, files_under};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const WORKFLOW: &str = ".github/workflows/dist.yml";

pub fn run(tally: &mut Tally) -> Result<()> {
    tally.record("dist: the workflow builds the targets of a release", workflow_has_the_targets());
    let host = host_triple()?;
    let can_run = || {
        ensure!(host.ends_with("linux-gnu") && TARGETS.contains(&host.as_str()), "it needs Linux");
        let tools = [dotnet(), c_compiler(), Tool::new("strip"), Tool::new("tar"), Tool::new("unzip")];
        tools.iter().try_for_each(Tool::check)
    };
    if !tally.requires("dist", can_run()) {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let from = scratch.path().join("binaries");
    let own = binaries::build(&[LIBRARY, EXTENSION], &host, Profile::Dev, Reach::ThisMachine, &from)?;
    // Debug data would take most of the time to compress.
    capture(Command::new("strip").arg("--strip-debug").args(libraries_in(&own)?))?;
    tally.record("dist: missing targets are named", others_are_missing(&from, &host));

    for target in TARGETS.into_iter().filter(|target| *target != host) {
        write_stand_ins(&from.join(target), target)?;
    }
    let gathered = binaries::gathered_in(&from)?;
    let packages = pack(&gathered, &scratch.path().join("out"))?;
    // Engines get one file for both macOS CPUs.
    let joined = universal::join_all(&gathered, scratch.path())?.context("macOS has no universal library")?;
    let mut for_engines =
        Vec::from_iter(gathered.iter().filter(|of| !of.target.ends_with("-darwin")).cloned());
    for_engines.push(joined.clone());
    let in_unity = |binaries: &&Binaries| binaries.target != "aarch64-unknown-linux-gnu";
    let [sdk, nuget, upm, addon] = packages.map(|package| unpack(&package));
    tally.record(
        "dist: C and C++ programs run on the unpacked SDK",
        sdk.and_then(|sdk| check_sdk(&sdk, &[&gathered[..], &[joined]].concat(), &host)),
    );
    tally.record(
        "dist: the NuGet package has every library",
        nuget.and_then(|nuget| has_plugins(&nuget, gathered.iter())),
    );
    tally.record(
        "dist: the UPM tarball has every library",
        upm.and_then(|upm| has_plugins(&upm, for_engines.iter().filter(in_unity))),
    );
    tally.record(
        "dist: the Godot add-on has what it names",
        addon.and_then(|addon| check_addon(&addon, &for_engines)),
    );
    tally.record("dist: each .NET runtime gets its own files", {
        let others = gathered.iter().filter(|binaries| binaries.target != runtimes::LEFT_OUT);
        let plugins =
            Vec::from_iter(others.filter_map(|binaries| Some((&binaries.target, binaries.plugin()?))));
        let folder = scratch.path().join("nuget");
        nuget::pack(&plugins, &folder).and_then(|_| runtimes::each_gets_its_own(&folder))
    });
    refusals::run(tally);
    Ok(())
}

fn workflow_has_the_targets() -> Result<()> {
    let workflow = fs::read_to_string(WORKFLOW)?;
    let built = workflow.lines().filter_map(|line| line.trim().strip_prefix("- target: "));
    ensure!(built.collect::<BTreeSet<_>>() == TARGETS.into(), "{WORKFLOW} should build {TARGETS:?}");
    Ok(())
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    files_under(&folder.to_string_lossy())
}

fn libraries_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(files_below(folder)?.into_iter().filter(|file| !file.ends_with(SYSTEM_LIBRARIES)).collect())
}

fn others_are_missing(from: &Path, host: &str) -> Result<()> {
    let named = missing(&binaries::gathered_in(from)?);
    ensure!(named.iter().eq(TARGETS.iter().filter(|target| **target != host)), "it named {named:?}");
    Ok(())
}

fn write_stand_ins(folder: &Path, target: &str) -> Result<()> {
    let names: &[&str] = match target {
        _ if target.contains("windows") => {
            &["wayfield.dll", "wayfield.dll.lib", "wayfield.lib", "wayfield_godot.dll"]
        }
        _ if target.contains("apple") => &["libwayfield.dylib", "libwayfield.a", "libwayfield_godot.dylib"],
        _ => &["libwayfield.so", "libwayfield.a", "libwayfield_godot.so"],
    };
    fs::create_dir_all(folder)?;
    fs::write(folder.join(SYSTEM_LIBRARIES), "-lm")?;
    Ok(names.iter().try_for_each(|name| fs::write(folder.join(name), format!("{target}/{name}")))?)
}

/// Unpacks with the system's tools, which share no code with the packers.
fn unpack(package: &Path) -> Result<PathBuf> {
    let folder = package.with_added_extension("unpacked");
    fs::create_dir(&folder)?;
    let is_tar = package.extension().is_some_and(|end| end == "gz" || end == "tgz");
    let (tool, option) = if is_tar { ("tar", "-xzf") } else { ("unzip", "-q") };
    capture(Command::new(tool).arg(option).arg(package).current_dir(&folder))?;
    Ok(folder)
}

/// Requires a file below `folder` with the bytes of `original`.
fn holds(folder: &Path, original: &Path) -> Result<()> {
    let bytes = fs::read(original)?;
    let is_copy = |file: &PathBuf| {
        fs::metadata(file).is_ok_and(|about| about.len() == bytes.len() as u64)
            && fs::read(file).is_ok_and(|found| found == bytes)
    };
    ensure!(
        files_below(folder)?.iter().any(is_copy),
        "{} has no copy of {}",
        folder.display(),
        original.display()
    );
    Ok(())
}

fn check_sdk(unpacked: &Path, gathered: &[Binaries], host: &str) -> Result<()> {
    let root = unpacked.join(concat!("wayfield-sdk-", env!("CARGO_PKG_VERSION")));
    for binaries in gathered {
        let prefix = root.join(&binaries.target);
        let is_ours =
            |file: &&PathBuf| !file.ends_with(SYSTEM_LIBRARIES) && binaries.godot_extension() != Some(file);
        // Installing rewrites this machine's static library, so it is tried below instead.
        let is_copied = |file: &&PathBuf| binaries.target != host || !file.ends_with("libwayfield.a");
        binaries.files.iter().filter(is_ours).filter(is_copied).try_for_each(|file| holds(&prefix, file))?;
        for file in [
            "include/wayfield.h",
            "lib/cmake/wayfield/wayfield-config.cmake",
            "share/doc/wayfield/LICENSE-MIT",
        ] {
            ensure!(prefix.join(file).is_file(), "{} has no {file}", binaries.target);
        }
    }
    let (prefix, program) = (root.join(host), unpacked.join("program"));
    let (c, cpp) =
        ((c_compiler(), "examples/detour.c"), (Tool::from_env("CXX", "c++"), "examples/patrol.cpp"));
    let links = [(&c, "libwayfield.so"), (&c, "libwayfield.a"), (&cpp, "libwayfield.so")];
    links.iter().try_for_each(|((compiler, source), library)| {
        let mut link = compiler.command();
        link.args(source.ends_with(".cpp").then_some("-std=c++17"))
            .arg(source)
            .arg("-I")
            .arg(prefix.join("include"));
        capture(
            link.arg(prefix.join("lib").join(library)).args(["-lm", "-ldl", "-pthread", "-o"]).arg(&program),
        )?;
        capture(Command::new(&program).env("LD_LIBRARY_PATH", prefix.join("lib"))).map(drop)
    })
}

fn has_plugins<'a>(unpacked: &Path, mut gathered: impl Iterator<Item = &'a Binaries>) -> Result<()> {
    gathered.try_for_each(|binaries| holds(unpacked, binaries.plugin().context("a library is missing")?))
}

fn check_addon(unpacked: &Path, gathered: &[Binaries]) -> Result<()> {
    let addon = unpacked.join("addons/wayfield");
    let manifest = fs::read_to_string(addon.join("wayfield.gdextension"))?;
    let paths = manifest.split('"').filter_map(|text| text.strip_prefix("res://addons/wayfield/"));
    let named: BTreeSet<PathBuf> = paths.map(|path| addon.join(path)).collect();
    for file in &named {
        ensure!(file.is_file(), "wayfield.gdextension names {}, which no release has", file.display());
    }
    for binaries in gathered {
        let folder = addon.join("bin").join(&binaries.target);
        holds(&folder, binaries.godot_extension().context("an extension is missing")?)?;
        let is_named = files_below(&folder)?.iter().all(|file| named.contains(file));
        ensure!(is_named, "wayfield.gdextension does not name the extension for {}", binaries.target);
    }
    holds(&addon, Path::new("LICENSE-MIT"))
}
