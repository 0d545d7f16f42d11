//! `cargo xtask install`: the libraries, the headers, a pkg-config file and a CMake package under a prefix.
//!
//! No installed file holds the prefix's path, so the folder can be moved or archived.

use crate::library::{BuildOptions, Library};
use crate::process::{Tool, capture};
use anyhow::{Context, Result, ensure};
use std::env::consts::ARCH;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::{env, fs, io};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// What `bindings/c/build.rs` writes into an ELF library, except on Android.
const SONAME: &str = "libwayfield.so.0";
const TEMPLATES: [(&str, &str); 4] = [
    ("bindings/cmake/wayfield.pc.in", "lib/pkgconfig/wayfield.pc"),
    ("bindings/cmake/wayfield-config.cmake.in", "lib/cmake/wayfield/wayfield-config.cmake"),
    ("bindings/cmake/wayfield-config-version.cmake.in", "lib/cmake/wayfield/wayfield-config-version.cmake"),
    ("bindings/cmake/wayfield-targets.cmake", "lib/cmake/wayfield/wayfield-targets.cmake"),
];

#[derive(clap::Args)]
pub struct Options {
    /// Where `include` and `lib` go
    #[arg(long, value_name = "FOLDER")]
    pub prefix: PathBuf,
    #[command(flatten)]
    pub build: BuildOptions,
}

/// Runs the command. A relative prefix is taken from `folder`.
pub fn run(options: Options, folder: &Path) -> Result<()> {
    let prefix = folder.join(options.prefix);
    install(&Library::build(options.build.profile())?, &prefix)?;
    println!("Installed Wayfield {VERSION} in {}", prefix.display());
    Ok(())
}

/// Installs a library that was built for this machine.
pub fn install(library: &Library, prefix: &Path) -> Result<()> {
    let target = capture(rustc().command().arg("--print=host-tuple"))?;
    lay_down(prefix, target.trim(), &library.files, &system_libraries(target.trim())?)
}

/// Lays down a prefix for a target triple from the files that Cargo built for it.
///
/// Files are known by Cargo's names for them, and others are passed over. Either library may be absent.
/// `system_libraries` is what a static link needs, as [`system_libraries`] gives it.
pub fn lay_down(prefix: &Path, target: &str, built: &[PathBuf], system_libraries: &str) -> Result<()> {
    let named = |names: &[&'static str]| {
        names.iter().find_map(|name| Some((built.iter().find(|file| file.ends_with(name))?, *name)))
    };
    let shared = named(&["libwayfield.so", "libwayfield.dylib", "wayfield.dll"]);
    let import = named(&["libwayfield.dll.a", "wayfield.dll.lib"]);
    let archive = named(&["libwayfield.a", "wayfield.lib"]);
    ensure!(shared.is_some() || archive.is_some(), "no library for {target} is among {built:?}");
    let is_dll = shared.is_some_and(|(_, name)| name.ends_with(".dll"));
    ensure!(!is_dll || import.is_some(), "wayfield.dll came without its import library");

    // Gives the path under the prefix, which is empty for a file that is absent.
    let place = |file: Option<(&PathBuf, &str)>, folder: &str| match file {
        Some((file, name)) => {
            copy(file, &prefix.join(folder).join(name)).map(|()| format!("{folder}/{name}"))
        }
        None => Ok(String::new()),
    };
    let shared = match shared {
        Some((file, name @ "libwayfield.so")) if !target.contains("android") => {
            let versioned = format!("{name}.{VERSION}");
            place(Some((file, &versioned)), "lib")?;
            alias(&prefix.join("lib").join(SONAME), &versioned)?;
            alias(&prefix.join("lib").join(name), SONAME)?;
            format!("lib/{SONAME}")
        }
        shared => place(shared, if is_dll { "bin" } else { "lib" })?,
    };
    let archive = place(archive, "lib")?;
    // The machine's objcopy knows only the machine's own kind of object.
    let is_native = cfg!(target_os = "linux") && target.starts_with(&format!("{ARCH}-unknown-linux"));
    if is_native && !archive.is_empty() {
        weaken_runtime(&prefix.join(&archive))?;
    }
    let values = [
        ("@VERSION@", VERSION),
        ("@SHARED@", &shared),
        ("@IMPORT@", &place(import, "lib")?),
        ("@STATIC@", &archive),
        ("@SYSTEM_LIBRARIES@", system_libraries),
    ];
    for (template, file) in TEMPLATES {
        let template = fs::read_to_string(template)?;
        let text = values.iter().fold(template, |text, (name, value)| text.replace(name, value));
        replace(&prefix.join(file), |file| fs::write(file, text))?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copy(Path::new(licence), &prefix.join("share/doc/wayfield").join(licence))?;
    }
    copy(Path::new("include"), &prefix.join("include"))
}

/// The linker's options for what the static library needs from the system, such as `-lpthread -ldl`.
///
/// Wayfield links nothing beyond what Rust's standard library does, so an empty crate gives the answer
/// without a second build.
pub fn system_libraries(target: &str) -> Result<String> {
    let folder = env::temp_dir().join(format!("wayfield-probe-{}", process::id()));
    fs::create_dir(&folder)?;
    let mut command = rustc().command();
    command.args(["-", "--crate-type=staticlib", "--print=native-static-libs", "--target", target]);
    let output = command.arg("--out-dir").arg(&folder).stdin(Stdio::null()).output();
    fs::remove_dir_all(&folder)?;
    let notes = String::from_utf8(output.context("cannot start rustc")?.stderr)?;
    let libraries = notes.lines().find_map(|line| line.split_once("native-static-libs:"));
    let (_, libraries) =
        libraries.with_context(|| format!("rustc listed no libraries for {target}\n{notes}"))?;
    // Rust's panics are WebAssembly exceptions there.
    let exceptions = if target.ends_with("emscripten") { " -fwasm-exceptions" } else { "" };
    Ok(format!("{libraries}{exceptions}").trim().to_owned())
}

/// Lets a static library be linked beside another that was written in Rust.
fn weaken_runtime(archive: &Path) -> Result<()> {
    let objcopy = Tool::from_env("OBJCOPY", "objcopy");
    if let Err(missing) = objcopy.check() {
        eprintln!("warning: {missing}, so the static library may clash with other Rust libraries");
        return Ok(());
    }
    let options = ["--wildcard", "--weaken-symbols=bindings/cmake/weak-symbols.txt"];
    capture(objcopy.command().args(options).arg(archive)).map(drop)
}

pub fn rustc() -> Tool {
    Tool::from_env("RUSTC", "rustc")
}

/// Copies a file, or a folder with all that it holds.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(name))
        });
    }
    replace(to, |to| fs::copy(from, to).map(drop))
}

/// Gives a second name to the file `original` in the same folder.
fn alias(file: &Path, original: &str) -> Result<()> {
    #[cfg(unix)]
    return replace(file, |file| std::os::unix::fs::symlink(original, file));
    #[cfg(not(unix))]
    return copy(&file.with_file_name(original), file);
}

/// Makes a file beside its place and renames it, as writing over a library would crash programs that run it.
fn replace(file: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let draft = file.with_added_extension(format!("{}.new", process::id()));
    let made = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| make(&draft));
    made.and_then(|()| fs::rename(&draft, file))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", file.display()))
}
