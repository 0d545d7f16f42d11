//! The Godot 4 add-on: a zip file to unpack in a project's folder.

use crate::dist::universal;
use crate::process::files_under;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use zip::{ZipWriter, write::SimpleFileOptions};

const SOURCE: &str = "bindings/godot/addons/wayfield";

/// Packs `wayfield-godot-VERSION.zip` into `folder` and gives its path. Each of `extensions` is a target triple
/// and the extension that was built for it.
pub fn pack(extensions: &[(&str, &Path)], folder: &Path) -> Result<PathBuf> {
    let mut entries = BTreeMap::new();
    for source in files_under(SOURCE)? {
        let place = source.strip_prefix(SOURCE)?.display().to_string().replace('\\', "/");
        // A developer's own builds may lie there.
        if !place.starts_with("bin/") {
            entries.insert(place, source);
        }
    }
    for (target, extension) in extensions {
        let name = extension.file_name().unwrap_or_default().display();
        // macOS has one file, which is for one CPU if no other was built.
        let folder = if target.ends_with("-darwin") { universal::TARGET } else { target };
        let is_first = entries.insert(format!("bin/{folder}/{name}"), extension.into()).is_none();
        ensure!(is_first, "{target} is the second extension for bin/{folder}");
    }

    let file = folder.join(concat!("wayfield-godot-", env!("CARGO_PKG_VERSION"), ".zip"));
    let mut archive = ZipWriter::new(File::create(&file)?);
    for (place, source) in entries {
        archive.start_file(format!("addons/wayfield/{place}"), SimpleFileOptions::default())?;
        let mut source = File::open(&source).with_context(|| format!("cannot read {}", source.display()))?;
        io::copy(&mut source, &mut archive)?;
    }
    archive.finish()?;
    Ok(file)
}
