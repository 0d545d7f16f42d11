//! `cargo xtask test`. A file's name puts it in a suite, so no test can be left out of a list.

mod abi;
mod cli;
pub mod compat;
mod cpp;
mod cross;
pub mod csharp;
mod dist;
mod docs;
pub mod godot;
mod page;
mod replay;
mod tally;
mod unity;
mod web;

use crate::library::{Library, Profile, c_compiler};
use crate::process::{Tool, capture, cargo, files_in, has_extension, stem};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;
use tally::Tally;

const VALGRIND_OPTIONS: [&str; 5] = [
    "--quiet",
    "--error-exitcode=99",
    "--leak-check=full",
    "--show-leak-kinds=definite,indirect",
    "--errors-for-leak-kinds=definite,indirect",
];

/// A suite that is a routine of its own.
type Routine = fn(&mut Tally) -> Result<()>;

/// When a routine runs. Most of a suite's time goes on one core, so two run side by side.
#[derive(Clone, Copy, PartialEq)]
enum Lane {
    /// After the test files, on the library that they were built with.
    Main,
    /// Beside those, as it builds in a folder of its own.
    Aside,
    /// After both, as it uses what they have built.
    Last,
}

#[rustfmt::skip]
const ROUTINES: &[(&str, Lane, Routine)] = &[
    ("docs", Lane::Main, docs::run),
    ("abi", Lane::Main, |tally| abi::run(&Library::build(Profile::Dev)?, tally)),
    ("compat", Lane::Main, compat::run),
    ("csharp", Lane::Main, csharp::run),
    ("unity", Lane::Main, unity::run),
    ("cpp", Lane::Main, cpp::run),
    ("cli", Lane::Aside, cli::run),
    ("replay", Lane::Aside, replay::run),
    ("godot", Lane::Aside, godot::run),
    ("cross", Lane::Aside, cross::run),
    ("web", Lane::Aside, web::run),
    ("dist", Lane::Last, dist::run),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unit,
    Rust,
    C,
    Example,
    Routine,
}

/// The least that can be asked for by name: a file, or a suite that has none.
struct Part {
    kind: Kind,
    suite: String,
    file: Option<PathBuf>,
}

impl Part {
    /// Whether `name` is its suite, its file's stem or a path to its file.
    fn is_called(&self, name: &str) -> bool {
        let path = Path::new(name.trim_start_matches("./"));
        let is_file = |file: &Path| stem(file) == name || file.ends_with(path) || path.ends_with(file);
        self.suite == name || (!name.is_empty() && self.file.as_deref().is_some_and(is_file))
    }
}

/// Runs what `names` call for, or everything.
pub fn run(names: &[&str]) -> ExitCode {
    let mut tally = Tally::new(std::env::var("CI").is_ok_and(|value| value == "true"));
    if let Err(error) =
        discover().and_then(|parts| select(parts, names)).map(|parts| run_parts(&parts, &mut tally))
    {
        tally.record("the run", Err(error));
    }
    println!("\n{tally}");
    if tally.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn discover() -> Result<Vec<Part>> {
    let whole = |kind, suite: &str| Part { kind, suite: suite.to_owned(), file: None };
    let mut parts = vec![whole(Kind::Unit, "unit")];
    parts.extend(ROUTINES.iter().map(|(suite, ..)| whole(Kind::Routine, suite)));
    for (kind, folder, extension) in
        [(Kind::Rust, "tests", "rs"), (Kind::C, "tests/c", "c"), (Kind::Example, "examples", "c")]
    {
        for file in files_in(folder)?.into_iter().filter(|file| has_extension(file, extension)) {
            let suite = if kind == Kind::Example { folder.to_owned() } else { suite_of(&file)? };
            parts.push(Part { kind, suite, file: Some(file) });
        }
    }
    Ok(parts)
}

fn suite_of(file: &Path) -> Result<String> {
    match stem(file).split_once('_') {
        Some((suite, _)) if !suite.is_empty() => Ok(suite.to_owned()),
        _ => bail!("{} is in no suite; name it SUITE_topic, such as core_paths", file.display()),
    }
}

fn select(mut parts: Vec<Part>, names: &[&str]) -> Result<Vec<Part>> {
    let mut suites: Vec<&str> = parts.iter().map(|part| part.suite.as_str()).collect();
    suites.sort_unstable();
    suites.dedup();
    for name in names {
        let known = parts.iter().any(|part| part.is_called(name));
        ensure!(known, "no suite or test file is called `{name}`; the suites are {}", suites.join(", "));
    }
    parts.retain(|part| names.is_empty() || names.iter().any(|name| part.is_called(name)));
    Ok(parts)
}

fn run_parts(parts: &[Part], tally: &mut Tally) {
    let mut aside = tally.blank();
    std::thread::scope(|scope| {
        scope.spawn(|| run_routines(parts, Lane::Aside, &mut aside));
        if let Err(error) = run_files(parts, tally) {
            tally.record("the test files", Err(error));
        }
        run_routines(parts, Lane::Main, tally);
    });
    tally.merge(aside);
    run_routines(parts, Lane::Last, tally);
}

fn run_routines(parts: &[Part], lane: Lane, tally: &mut Tally) {
    for (suite, _, routine) in ROUTINES.iter().filter(|routine| routine.1 == lane) {
        if parts.iter().any(|part| part.suite == *suite) {
            let began = Instant::now();
            if let Err(error) = routine(tally) {
                tally.record(suite, Err(error));
            }
            println!("Suite {suite} took {} s", began.elapsed().as_secs());
        }
    }
}

fn run_files(parts: &[Part], tally: &mut Tally) -> Result<()> {
    let has = |kind| parts.iter().any(|part| part.kind == kind);
    let files = |kind| -> Vec<&Path> {
        parts.iter().filter(|part| part.kind == kind).filter_map(|part| part.file.as_deref()).collect()
    };
    if has(Kind::Unit) {
        // With `--workspace`, xtask would turn on features of the library's dependencies, and so rebuild it.
        let library = ["--package=wayfield", "--package=wayfield-scenes", "--package=wayfield-bench"];
        rust_tests("unit tests", &[&library[..], &["--lib"]].concat(), tally);
        rust_tests("doc tests", &[&library[..], &["--doc"]].concat(), tally);
        rust_tests("xtask's tests", &["--package=xtask"], tally);
    }
    if has(Kind::Rust) {
        let targets: Vec<_> = files(Kind::Rust).iter().map(|file| format!("--test={}", stem(file))).collect();
        rust_tests("Rust tests", &targets, tally);
    }
    if has(Kind::C) || has(Kind::Example) {
        let library = Library::build(Profile::Dev)?;
        c_programs("C tests", &files(Kind::C), &library, tally);
        c_programs("C examples", &files(Kind::Example), &library, tally);
    }
    Ok(())
}

fn rust_tests(name: &str, targets: &[impl AsRef<str>], tally: &mut Tally) {
    let mut command = cargo(&["test", "--no-fail-fast"]);
    command.args(targets.iter().map(AsRef::as_ref)).args(["--", "--nocapture"]);
    tally.record_cargo_test(name, command);
}

fn c_programs(name: &str, sources: &[&Path], library: &Library, tally: &mut Tally) {
    if sources.is_empty() || !tally.requires(name, c_compiler().check()) {
        return;
    }
    let valgrind = Tool::new("valgrind");
    let watched = tally.requires(&format!("memory checks of the {name}"), valgrind.check());
    for source in sources {
        let printed = library.link(source).and_then(|program| match watched {
            true => capture(valgrind.command().args(VALGRIND_OPTIONS).arg(program)),
            false => capture(&mut Command::new(program)),
        });
        tally.record_program(&source.display().to_string(), printed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(names: &[&str]) -> Result<Vec<String>> {
        let parts =
            ["tests/core_a.rs", "tests/c/core_a.c", "tests/core_b.rs", "tests/world_a.rs"].map(|file| Part {
                kind: Kind::Rust,
                suite: suite_of(file.as_ref()).unwrap(),
                file: Some(file.into()),
            });
        Ok(select(parts.into(), names)?
            .iter()
            .map(|part| part.file.as_ref().unwrap().display().to_string())
            .collect())
    }

    #[test]
    fn parts_are_chosen_by_suite_stem_or_path() {
        assert_eq!(selected(&[]).unwrap().len(), 4);
        assert_eq!(selected(&["core"]).unwrap().len(), 3);
        assert_eq!(selected(&["core_a"]).unwrap(), ["tests/core_a.rs", "tests/c/core_a.c"]);
        assert_eq!(
            selected(&["./tests/c/core_a.c", "world"]).unwrap(),
            ["tests/c/core_a.c", "tests/world_a.rs"]
        );
        assert_eq!(selected(&["/home/game/tests/core_b.rs"]).unwrap(), ["tests/core_b.rs"]);
    }

    #[test]
    fn an_unknown_name_and_a_file_in_no_suite_are_errors() {
        assert!(selected(&["core", "cor"]).unwrap_err().to_string().contains("the suites are core, world"));
        assert!(suite_of(Path::new("tests/rules.rs")).is_err());
    }
}
