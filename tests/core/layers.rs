//! Each layer of `src` names only the layers above its own in the table of docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn layers() -> Vec<String> {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Layer |")).skip(2);
    table.map_while(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0.to_owned())).collect()
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// What a file names at the crate's root, outside comments and unit tests. It lies `depth` modules below the root.
fn root_names(source: &str, depth: usize) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let paths = lines.flat_map(|line| roots.iter().flat_map(|root| line.split(root).skip(1)));
    paths
        .map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap())
        .collect()
}

#[test]
fn names_are_found_by_either_way_to_the_root() {
    let source = "// crate::jobs\nuse crate::map::Map;\nuse super::Plane;\nuse super::super::query;\nuse crate::{Job};";
    assert_eq!(root_names(source, 2), ["map", "query", ""]);
}

#[test]
fn a_layer_uses_only_those_above_it() {
    let (layers, root) = (layers(), fs::read_to_string(project("src/lib.rs")).unwrap());
    let modules = root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    assert_eq!(modules.collect::<Vec<_>>(), layers);
    for (row, layer) in layers.iter().enumerate() {
        for file in sources(project("src").join(layer)).iter().filter(|file| !file.ends_with("tests.rs")) {
            let depth = file.strip_prefix(project("src")).unwrap().iter().count()
                - usize::from(file.ends_with("mod.rs"));
            for name in root_names(&fs::read_to_string(file).unwrap(), depth) {
                assert!(
                    layers[..=row].iter().any(|above| above == name),
                    "{} uses `crate::{name}`",
                    file.display()
                );
            }
        }
    }
}
