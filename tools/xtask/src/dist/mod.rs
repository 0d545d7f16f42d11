//! `cargo xtask binaries` and `cargo xtask dist`: the packages whose users need no Rust.
//!
//! No one machine can link for every platform. So each builds its share into a folder with a subfolder for each
//! target triple, and one machine packs the lot.

pub mod binaries;

use crate::library::{Library, Profile, host_triple};
use crate::package::{addon, nuget, sdk, upm};
use anyhow::{Result, bail, ensure};
use binaries::Binaries;
use std::fs;
use std::path::{Path, PathBuf};

/// The targets of a release. The workflow builds the same.
pub const TARGETS: [&str; 7] = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-linux-android",
    "aarch64-apple-ios",
];

/// Runs `cargo xtask binaries`. Relative paths are taken from `folder`.
pub fn run_binaries(options: &[&str], folder: &Path) -> Result<()> {
    let (profile, options) = take_profile(options);
    let (out, target) = match options[..] {
        [out] if !out.starts_with('-') => (out, host_triple()?),
        [out, "--target", target] | ["--target", target, out] => (out, target.to_owned()),
        _ => bail!("usage: cargo xtask binaries FOLDER [--target TRIPLE] [--dev]"),
    };
    println!("Wrote {}", binaries::build(&target, profile, &folder.join(out))?.display());
    Ok(())
}

/// Runs `cargo xtask dist`. Relative paths are taken from `folder`.
pub fn run(options: &[&str], folder: &Path) -> Result<()> {
    let (profile, options) = take_profile(options);
    let (out, from) = match (&options[..], profile) {
        (&[out], _) if !out.starts_with('-') => (out, None),
        (&[out, "--from", from] | &["--from", from, out], Profile::Release) => (out, Some(from)),
        (&[out, "--only", package] | &["--only", package, out], _) => {
            return pack_one(package, profile, &folder.join(out));
        }
        _ => bail!("usage: cargo xtask dist FOLDER [--from BINARIES | [--only nuget|upm] [--dev]]"),
    };
    crate::csharp::dotnet().check()?;
    let scratch = tempfile::tempdir()?;
    let from = match from {
        Some(from) => folder.join(from),
        None => {
            binaries::build(&host_triple()?, profile, scratch.path()).map(|_| scratch.path().to_owned())?
        }
    };
    let gathered = binaries::gathered_in(&from)?;
    pack(&gathered, &folder.join(out))?.iter().for_each(|file| println!("Wrote {}", file.display()));
    missing(&gathered).iter().for_each(|lack| println!("Missing: {lack}"));
    Ok(())
}

/// Packs a package that needs only the library, and so none of the Godot extension's tools.
fn pack_one(package: &str, profile: Profile, out: &Path) -> Result<()> {
    let libraries = || anyhow::Ok([(host_triple()?, Library::build(profile)?.file)]);
    let file = match package {
        "nuget" => crate::csharp::dotnet().check().and_then(|()| nuget::pack(&libraries()?, out))?,
        "upm" => upm::pack(&libraries()?, out)?,
        _ => bail!("`--only` takes `nuget` or `upm`, not `{package}`"),
    };
    println!("Wrote {}", file.display());
    Ok(())
}

fn take_profile<'a>(options: &[&'a str]) -> (Profile, Vec<&'a str>) {
    let profile = if options.contains(&"--dev") { Profile::Dev } else { Profile::Release };
    (profile, options.iter().copied().filter(|option| *option != "--dev").collect())
}

/// Writes the C SDK, the NuGet package, the UPM tarball and the Godot add-on into `out`, all or none.
pub fn pack(gathered: &[Binaries], out: &Path) -> Result<[PathBuf; 4]> {
    let each = |file: fn(&Binaries) -> Option<&Path>| -> Vec<(&str, &Path)> {
        gathered.iter().filter_map(|binaries| Some((binaries.target.as_str(), file(binaries)?))).collect()
    };
    let plugins = each(Binaries::plugin);
    ensure!(!plugins.is_empty(), "there is no library that an engine could load");
    fs::create_dir_all(out)?;
    let drafts = tempfile::tempdir_in(out)?;
    let made = [
        sdk::pack(gathered, drafts.path())?,
        nuget::pack(&plugins, drafts.path())?,
        upm::pack(&plugins, drafts.path())?,
        addon::pack(&each(Binaries::godot_extension), drafts.path())?,
    ];
    let files = made.each_ref().map(|draft| out.join(draft.file_name().unwrap_or_default()));
    made.iter().zip(&files).try_for_each(|(draft, file)| fs::rename(draft, file))?;
    Ok(files)
}

/// What a release would have, and these do not.
pub fn missing(gathered: &[Binaries]) -> Vec<String> {
    let lack = |target: &str| {
        let Some(binaries) = gathered.iter().find(|binaries| binaries.target == target) else {
            return Some(target.to_owned());
        };
        let parts = [
            ("the library for .NET and Unity", binaries.plugin()),
            ("the Godot extension", binaries.godot_extension()),
        ];
        let absent: Vec<&str> =
            parts.iter().filter(|(_, file)| file.is_none()).map(|(part, _)| *part).collect();
        (!absent.is_empty()).then(|| format!("{target}: {}", absent.join(" and ")))
    };
    TARGETS.into_iter().filter_map(lack).collect()
}
