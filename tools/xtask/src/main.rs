//! The project's commands. Each runs in the repository's root, wherever it was started.

mod bench;
mod csharp;
mod dist;
mod freeze;
mod install;
mod library;
mod package;
mod process;
mod test;
mod toolchain;
mod web;

use anyhow::{Context, Result, bail, ensure};
use library::{COMMITTED_HEADER, Library, Profile};
use process::{files_in, has_extension, run, stem};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo [NAME]                    Build the library and run a C example in the terminal
  playground [--port N | --out FOLDER] [--dev]
                                 Serve the playground on 127.0.0.1, or write it and the web binding to a folder
  godot-race [SIDE]              Time the Godot 3 binding beside the engine's AStar2D
  test [NAME...]                 Run every suite, or the named suites, test files or examples
  bench [TOPIC] [--maps FOLDER]  Run every benchmark or one; `bench TOPIC --help` has more options
  install --prefix FOLDER [--dev]
                                 Install the C and C++ libraries and headers; --dev takes the dev build
  csharp                         Generate the raw imports of the C# binding
  web                            Generate the layouts and types of the web binding
  dist FOLDER [--dev | --from BINARIES]
                                 Pack the C SDK and the NuGet, Unity and Godot packages
  dist FOLDER --only nuget|upm [--dev]
                                 Pack one of those for this machine, building only what it needs
  binaries FOLDER [--target TRIPLE] [--dev]
                                 Build one target's share of what `dist --from` packs
  freeze [--replace]             Record this version's API in tests/compat, for later ones to keep
  header                         Copy the generated C header to include/";

fn main() -> ExitCode {
    dispatch().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn dispatch() -> Result<ExitCode> {
    let started_in = env::current_dir()?;
    // Cargo reads a relative target folder from where it starts, and that is about to change.
    if let Some(target) = env::var_os("CARGO_TARGET_DIR") {
        // SAFETY: no other thread exists yet.
        unsafe { env::set_var("CARGO_TARGET_DIR", started_in.join(target)) };
    }
    let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
    env::set_current_dir(Path::new(&manifest).join("../.."))?;

    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demo", ref name @ ..] if name.len() < 2 => demo(name.first().unwrap_or(&"detour"))?,
        ["playground", ref options @ ..] => web::playground(options, &started_in)?,
        ["godot-race", ref side @ ..] if side.len() < 2 => test::godot::race(side.first().unwrap_or(&"512"))?,
        ["test", ref names @ ..] => return Ok(test::run(names)),
        ["bench", ref options @ ..] => bench::run(options, &started_in)?,
        ["install", ref options @ ..] => install::run(options, &started_in)?,
        ["csharp"] => csharp::generate_imports(csharp::COMMITTED_IMPORTS.as_ref())?,
        ["web"] => web::generate()?,
        ["dist", ref options @ ..] => dist::run(options, &started_in)?,
        ["binaries", ref options @ ..] => dist::run_binaries(options, &started_in)?,
        ["freeze", ref options @ ..] => freeze::run(options)?,
        ["header"] => header()?,
        [] | ["help" | "--help" | "-h"] => println!("{USAGE}"),
        _ => bail!("`{}` is not a command\n\n{USAGE}", arguments.join(" ")),
    }
    Ok(ExitCode::SUCCESS)
}

fn demo(name: &str) -> Result<()> {
    let sources = files_in("examples")?.into_iter().filter(|file| has_extension(file, "c"));
    let names: Vec<String> = sources.map(|file| stem(&file)).collect();
    ensure!(
        names.iter().any(|known| known == name),
        "there is no example `{name}`; try {}",
        names.join(", ")
    );
    library::c_compiler().check()?;
    let program = Library::build(Profile::Release)?.link(format!("examples/{name}.c").as_ref())?;
    run(&mut Command::new(program))
}

fn header() -> Result<()> {
    fs::copy(library::generate_header()?, COMMITTED_HEADER)?;
    println!("Wrote {COMMITTED_HEADER}");
    Ok(())
}
