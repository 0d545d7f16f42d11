//! The web binding: its generated files, and the playground as a static site.

pub mod generated;
pub mod header;
mod model;

use crate::library::{self, Profile};
use crate::process::{capture, cargo, files_under};
use crate::toolchain::Toolchain;
use anyhow::{Context, Result, anyhow, bail};
use std::collections::BTreeMap;
use std::fs;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use tiny_http::{Header, Response, Server};

pub const TARGET: &str = "wasm32-unknown-unknown";
const DEFAULT_PORT: u16 = 8642;
/// Browsers give a finer clock to a page that is isolated from other origins.
const HEADERS: [(&str, &str); 3] = [
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Embedder-Policy", "require-corp"),
];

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
            let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
                anyhow!("cannot listen on port {port}: {error}; choose another with --port")
            })?;
            serve(&build()?, &server);
            Ok(())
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

/// Answers from memory, so no request can name a file outside the site.
fn serve(site: &Site, server: &Server) {
    println!("The playground is at http://{}/ until you press Ctrl+C", server.server_addr());
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { "index.html" } else { path };
        let response = match site.get(path) {
            Some(bytes) => [("Content-Type", media_type(path))]
                .into_iter()
                .chain(HEADERS)
                .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
                .fold(Response::from_data(bytes.as_slice()), Response::with_header),
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has gone away is no reason to stop.
        let _ = request.respond(response);
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "text/plain; charset=utf-8",
    }
}
