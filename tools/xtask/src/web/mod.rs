//! The web binding: its generated files, and the playground as a static site.

pub mod generated;
pub mod header;
mod model;
mod server;

use crate::library::{self, Profile};
use crate::process::{capture, cargo, files_under};
use crate::toolchain::Toolchain;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

pub const TARGET: &str = "wasm32-unknown-unknown";
const DEFAULT_PORT: u16 = 8642;

/// The bytes of each file, by its path from the site's root.
type Site = BTreeMap<String, Vec<u8>>;

pub fn generate() -> Result<()> {
    for (file, text) in generated::files(&fs::read_to_string(library::generate_header()?)?)? {
        fs::write(file, text)?;
        println!("Wrote {file}");
    }
    Ok(())
}

pub fn target_folder() -> Result<PathBuf> {
    let printed = capture(&mut cargo(&["metadata", "--format-version=1", "--no-deps"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&printed)?;
    Ok(metadata["target_directory"].as_str().context("Cargo names no target folder")?.into())
}

pub fn playground(mut options: &[&str], started_in: &Path) -> Result<()> {
    let (mut port, mut folder, mut profile) = (None, None, Profile::Release);
    loop {
        options = match options {
            ["--port", number, rest @ ..] if folder.is_none() => {
                port = Some(
                    number.parse().ok().with_context(|| format!("`{number}` is not a port, 0 to 65535"))?,
                );
                rest
            }
            ["--out", path, rest @ ..] if port.is_none() && !path.starts_with("--") => {
                folder = Some(started_in.join(path));
                rest
            }
            ["--dev", rest @ ..] => {
                profile = Profile::Dev;
                rest
            }
            [] => break,
            _ => bail!("usage: cargo xtask playground [--port N | --out FOLDER] [--dev]"),
        };
    }
    let toolchain = Toolchain::find(&target_folder()?)?;
    toolchain.has_target(TARGET)?;
    let build = || site(&toolchain.build(TARGET, "cdylib", profile)?.join("wayfield.wasm"));
    match folder {
        Some(folder) => write(&build()?, &folder),
        None => {
            // A port that is taken should not cost a build first.
            let port = port.unwrap_or(DEFAULT_PORT);
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
            let site = build()?;
            println!("The playground is at http://{}/ until you press Ctrl+C", listener.local_addr()?);
            server::serve(site, listener)
        }
    }
}

/// The page at the root, and the binding in `wayfield/`, as they lie in the source.
fn site(module: &Path) -> Result<Site> {
    let mut site = Site::from([("wayfield/wayfield.wasm".to_owned(), fs::read(module)?)]);
    site.insert("index.html".to_owned(), fs::read("bindings/web/index.html")?);
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        site.insert(format!("wayfield/{licence}"), fs::read(licence)?);
    }
    for file in [files_under("bindings/web/playground")?, files_under("bindings/web/wayfield")?].concat() {
        let path = file.strip_prefix("bindings/web")?.to_string_lossy().replace('\\', "/");
        site.insert(path, fs::read(&file)?);
    }
    Ok(site)
}

fn write(site: &Site, folder: &Path) -> Result<()> {
    for (path, bytes) in site {
        let file = folder.join(path);
        let written =
            fs::create_dir_all(file.parent().unwrap_or(folder)).and_then(|()| fs::write(&file, bytes));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    println!("Wrote {}", folder.display());
    Ok(())
}
