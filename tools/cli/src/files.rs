//! Reading and writing files. `-` is standard input or output, and no file is ever left half written.

use anyhow::{Context, Result, anyhow};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub use wayfield_scenario::files::{fault, is_standard, locate, read, text};

/// Writes to standard output. A reader that has stopped reading has all that it wants.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes.as_ref()).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Refuses an output that would replace the input.
pub fn keep_apart(input: &Path, output: &Path) -> Result<()> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(a), Ok(b)) if a == b => Err(anyhow!("{} is the input; write to another file", output.display())),
        _ => Ok(()),
    }
}

pub fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard(file) {
        return print(bytes);
    }
    replace(file, bytes).with_context(|| format!("cannot write {}", file.display()))
}

fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(file).ok();
    // A device or pipe must be written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(file, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let folder = file.parent().unwrap_or(&file);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&file)?;
    Ok(())
}
