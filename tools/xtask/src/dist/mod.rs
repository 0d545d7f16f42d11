//! `cargo xtask binaries` and `cargo xtask dist`: the packages whose users need no Rust.
//!
//! No one machine can link for every platform. So each builds its share into a folder with a subfolder for each
//! target triple, and one machine packs the lot.

pub mod binaries;
pub mod fitness;
mod inspect;
pub mod universal;

use crate::glibc;
use crate::library::{BuildOptions, Profile, host_triple};
use crate::package::{addon, nuget, sdk, upm};
use anyhow::{Result, ensure};
use binaries::{Binaries, EXTENSION, LIBRARY, Reach};
use std::fs;
use std::path::{Path, PathBuf};

/// The targets of a release. The workflow builds the same.
pub const TARGETS: [&str; 9] = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-linux-android",
    "armv7-linux-androideabi",
    "x86_64-linux-android",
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
    let written =
        binaries::build(&[LIBRARY, EXTENSION], &target, options.build.profile(), Reach::Players, &out)?;
    println!("Wrote {}", written.display());
    Ok(())
}

/// Runs `cargo xtask dist`. Relative paths are taken from `folder`.
pub fn run(options: Options, folder: &Path) -> Result<()> {
    if !matches!(options.only, Some(Package::Upm)) {
        crate::csharp::dotnet().check()?;
    }
    let (out, scratch) = (folder.join(&options.folder), tempfile::tempdir()?);
    let gathered = match &options.from {
        Some(from) => fit_binaries_in(&folder.join(from))?,
        None => build_here(&options, scratch.path())?,
    };
    let files = match options.only {
        None => pack(&gathered, &out)?.into(),
        Some(Package::Nuget) => vec![nuget::pack(&each(&gathered, Binaries::plugin), &out)?],
        Some(Package::Upm) => vec![upm::pack(&each(&gathered, Binaries::plugin), &out)?],
    };
    files.iter().for_each(|file| println!("Wrote {}", file.display()));
    if options.only.is_none() {
        missing(&gathered).iter().for_each(|lack| println!("Missing: {lack}"));
    }
    Ok(())
}

/// What `binaries` wrote to a folder, if players' machines can load all of it.
pub fn fit_binaries_in(folder: &Path) -> Result<Vec<Binaries>> {
    let gathered = binaries::gathered_in(folder)?;
    gathered.iter().try_for_each(Binaries::check).map(|()| gathered)
}

/// Builds for this machine, and for older ones too if the tools for that are here.
fn build_here(options: &Options, scratch: &Path) -> Result<Vec<Binaries>> {
    let (host, profile) = (host_triple()?, options.build.profile());
    // One package needs only the library, and so none of the Godot extension's tools.
    let parts = if options.only.is_some() { &[LIBRARY][..] } else { &[LIBRARY, EXTENSION] };
    let mut reach = if profile == Profile::Release { Reach::Players } else { Reach::ThisMachine };
    if reach == Reach::Players
        && glibc::is_used_by(&host)
        && let Err(lack) = glibc::has_linker()
    {
        println!("Missing: a library for Linux systems older than this one; {lack}");
        reach = Reach::ThisMachine;
    }
    binaries::build(parts, &host, profile, reach, scratch)?;
    if reach == Reach::Players { fit_binaries_in(scratch) } else { binaries::gathered_in(scratch) }
}

/// One kind of file, with its target, from each that has it.
fn each<'a>(
    gathered: impl IntoIterator<Item = &'a Binaries>,
    file: fn(&Binaries) -> Option<&Path>,
) -> Vec<(&'a str, &'a Path)> {
    gathered.into_iter().filter_map(|binaries| Some((binaries.target.as_str(), file(binaries)?))).collect()
}

/// Writes the C SDK, the NuGet package, the UPM tarball and the Godot add-on into `out`, all or none.
pub fn pack(gathered: &[Binaries], out: &Path) -> Result<[PathBuf; 4]> {
    let plugins = each(gathered, Binaries::plugin);
    ensure!(!plugins.is_empty(), "there is no library that an engine could load");
    fs::create_dir_all(out)?;
    let drafts = tempfile::tempdir_in(out)?;
    // An engine puts a game's libraries in one folder, so it gets one file for both macOS CPUs.
    let joined = universal::join_all(gathered, drafts.path())?;
    let is_joined =
        |binaries: &Binaries| joined.is_some() && universal::PARTS.contains(&binaries.target.as_str());
    let for_engines = || gathered.iter().filter(|binaries| !is_joined(binaries)).chain(&joined);
    let made = [
        sdk::pack(&[gathered, joined.as_slice()].concat(), drafts.path())?,
        nuget::pack(&plugins, drafts.path())?,
        upm::pack(&each(for_engines(), Binaries::plugin), drafts.path())?,
        addon::pack(&each(for_engines(), Binaries::godot_extension), drafts.path())?,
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
