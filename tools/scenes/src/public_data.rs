//! Downloaded maps, which the repository may not hold.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs};
use wayfield::{Map, MapDesc};
use wayfield_scenario::files;

/// A file or folder of the optional data, if it is there. `.cargo/config.toml` says where that data lies.
pub fn public_data(name: &str) -> Result<PathBuf> {
    let shared = env::var_os("WAYFIELD_SHARED").context("WAYFIELD_SHARED is not set")?;
    let path = Path::new(&shared).join("data").join(name);
    ensure!(path.exists(), "{} is absent", path.display());
    Ok(path)
}

/// What a test needs. If that is missing, it prints that the test is skipped, and why.
pub fn or_skip<T>(needed: Result<T>) -> Option<T> {
    // The harness names each test's thread after the test.
    let test = std::thread::current();
    needed.map_err(|why| println!("SKIPPED {}: {why}", test.name().unwrap_or("a test"))).ok()
}

/// The files in and below a folder whose names end in an extension, sorted. Hidden ones, such as the metadata in
/// an archive from macOS, are left out.
pub fn files_below(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        }
        if path.is_dir() {
            files.append(&mut files_below(&path, extension)?);
        } else if path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension)) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Reads a Moving AI map.
pub fn read_map(file: &Path) -> Result<Map> {
    Map::from_moving_ai(&*files::text(&files::read(file)?), &[], &MapDesc::default())
        .map_err(|error| files::locate(file, 0, error))
}
