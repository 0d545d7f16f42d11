//! Reading and writing files. `-` is standard input or output, and no file is ever left half written.

use anyhow::{Context, Error, Result, anyhow};
use std::borrow::Cow;
use std::fmt::Display;
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

pub fn is_standard(file: &Path) -> bool {
    file == Path::new("-")
}

/// An error at a line of a file, counted from 1.
pub fn fault(file: &Path, line: usize, cause: impl Display) -> Error {
    anyhow!("{}:{line}: {cause}", file.display())
}

/// An error of the library about a text that starts after `lines_before` lines of a file.
pub fn locate(file: &Path, lines_before: usize, error: wayfield::Error) -> Error {
    match error {
        wayfield::Error::Parse { line, cause } => fault(file, lines_before + line, cause),
        other => anyhow!("{}: {other}", file.display()),
    }
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        if is_standard(file) { io::stdin().read_to_end(&mut bytes).map(|_| bytes) } else { fs::read(file) };
    read.with_context(|| format!("cannot read {}", file.display()))
}

/// UTF-8, or what a byte order mark says, with every line ending in LF.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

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
