//! `cargo xtask binaries` and `cargo xtask dist`: the packages whose users need no Rust.
//!
//! No one machine can link for every platform. So each builds its share into a folder with a subfolder for each
//! target triple, and one machine packs the lot.

pub mod binaries;

use crate::library::{BuildOptions, Library, Profile, host_triple};
use crate::package::{addon, nuget, sdk, upm};
use anyhow::{Result, ensure};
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

#[derive(clap::Args)]
pub struct BinariesOptions {
    folder: PathBuf,
    /// What to build for, if not this machine
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    #[command(flatten)]
    build: BuildOptions,
}

#[derive(clap::Args)]
pub struct Options {
    folder: PathBuf,
    /// Pack what `binaries` wrote to this folder, and build nothing
    #[arg(long, value_name = "BINARIES", conflicts_with_all = ["only", "dev"])]
    from: Option<PathBuf>,
    /// Pack one package for this machine, building only what it needs
    #[arg(long)]
    only: Option<Package>,
    #[command(flatten)]
    build: BuildOptions,
}

#[derive(Clone, clap::ValueEnum)]
enum Package {
    Nuget,
    Upm,
}

/// Runs `cargo xtask binaries`. Relative paths are taken from `folder`.
pub fn run_binaries(options: BinariesOptions, folder: &Path) -> Result<()> {
    let (target, out) = (options.target.map_or_else(host_triple, Ok)?, folder.join(options.folder));
    println!("Wrote {}", binaries::build(&target, options.build.profile(), &out)?.display());
    Ok(())
}

/// Runs `cargo xtask dist`. Relative paths are taken from `folder`.
pub fn run(options: Options, folder: &Path) -> Result<()> {
    let (profile, out) = (options.build.profile(), folder.join(options.folder));
    if let Some(package) = options.only {
        return pack_one(package, profile, &out);
    }
    crate::csharp::dotnet().check()?;
    let scratch = tempfile::tempdir()?;
    let from = match options.from {
        Some(from) => folder.join(from),
        None => {
            binaries::build(&host_triple()?, profile, scratch.path()).map(|_| scratch.path().to_owned())?
        }
    };
    let gathered = binaries::gathered_in(&from)?;
    pack(&gathered, &out)?.iter().for_each(|file| println!("Wrote {}", file.display()));
    missing(&gathered).iter().for_each(|lack| println!("Missing: {lack}"));
    Ok(())
}

/// Packs a package that needs only the library, and so none of the Godot extension's tools.
fn pack_one(package: Package, profile: Profile, out: &Path) -> Result<()> {
    let libraries = || anyhow::Ok([(host_triple()?, Library::build(profile)?.file)]);
    let file = match package {
        Package::Nuget => crate::csharp::dotnet().check().and_then(|()| nuget::pack(&libraries()?, out))?,
        Package::Upm => upm::pack(&libraries()?, out)?,
    };
    println!("Wrote {}", file.display());
    Ok(())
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
