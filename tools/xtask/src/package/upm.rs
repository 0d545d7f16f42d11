//! The Unity package: its components, the C# binding's source, and a native library for each platform.
//!
//! Unity ignores an asset of an installed package that has no `.meta`, so each gets one here. Scenes refer to
//! scripts by the GUID in it, which comes from the path alone: once released, a component's file must not move.

use super::stand_in;
use crate::process::files_under;
use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use uuid::Uuid;

/// Folders of the repository, and where their files go in the package.
const SOURCES: [(&str, &str); 2] = [("bindings/unity/package", ""), ("bindings/csharp/src", "Runtime/Core/")];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
/// The targets whose players are linked with the library. Those that a package has none for get the stand-in.
const LINKED: [&str; 4] =
    ["aarch64-apple-ios", "aarch64-apple-tvos", "aarch64-apple-visionos", "wasm32-unknown-emscripten"];
pub const STAND_IN: &str = "Runtime/Plugins/wayfield_missing.c";

/// Files by their path in the package.
type Files = BTreeMap<String, Vec<u8>>;

/// Packs `NAME-VERSION.tgz` into `folder` and gives its path. Each of `libraries` is a Rust target triple and
/// the library that was built for it: a static one for each of [`LINKED`], and a shared one for the rest. The join
/// of both macOS libraries is `universal-apple-darwin`. A target that Unity lacks is left out, with a note.
pub fn pack(libraries: &[(impl AsRef<str>, impl AsRef<Path>)], folder: &Path) -> Result<PathBuf> {
    let mut files = sources()?;
    let version = env!("CARGO_PKG_VERSION");
    let mut manifest: Value = serde_json::from_slice(files.get("package.json").context("no package.json")?)?;
    manifest["version"] = version.into();
    files.insert("package.json".to_owned(), format!("{manifest:#}\n").into());
    let name = manifest["name"].as_str().context("package.json has no name")?;

    let mut importers = BTreeMap::new();
    for (triple, library) in libraries {
        let triple = triple.as_ref();
        let Some(plugin) = Plugin::of(triple) else {
            println!("The Unity package leaves out {triple}, for which it has no platform");
            continue;
        };
        let is_first = files.insert(plugin.path(), read(library.as_ref())?).is_none();
        ensure!(is_first, "{triple} is the second library for its Unity platform");
        importers.insert(plugin.path(), plugin.importer());
    }
    ensure!(!importers.is_empty(), "none of the libraries is for a platform of Unity's");
    let lacking =
        LINKED.into_iter().filter_map(Plugin::of).filter(|plugin| !importers.contains_key(&plugin.path()));
    let players: String = lacking.map(|plugin| plugin.player(" {}")).collect();
    if !players.is_empty() {
        files.insert(STAND_IN.to_owned(), stand_in::source()?.into());
        importers.insert(STAND_IN.to_owned(), plugin_importer(&players));
    }
    files.append(&mut metas(name, &files, &importers));

    fs::create_dir_all(folder)?;
    let tarball = folder.join(format!("{name}-{version}.tgz"));
    archive(&files, &tarball).with_context(|| format!("cannot write {}", tarball.display()))?;
    Ok(tarball)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

fn sources() -> Result<Files> {
    let mut files = Files::new();
    for (folder, place) in SOURCES {
        for file in files_under(folder)? {
            let path = file.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(format!("{place}{path}"), read(&file)?);
        }
    }
    for licence in LICENCES {
        files.insert(format!("{licence}.txt"), read(licence.as_ref())?);
    }
    Ok(files)
}

/// A `.meta` for each file and folder, except for the folders whose tilde hides them from Unity.
fn metas(package: &str, files: &Files, plugins: &BTreeMap<String, String>) -> Files {
    let mut metas = Files::new();
    let mut add = |path: &str, importer: &str| {
        let guid = Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("{package}/{path}").as_bytes()).simple();
        let tail = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n";
        let meta = format!("fileFormatVersion: 2\nguid: {guid}\n{importer}{tail}");
        metas.insert(format!("{path}.meta"), meta.into());
    };
    for path in files.keys() {
        add(path, plugins.get(path).unwrap_or(&importer_of(path)));
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        for folder in folders.filter(|folder| !folder.ends_with('~')) {
            add(folder, "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n");
        }
    }
    metas
}

fn importer_of(path: &str) -> String {
    let script =
        "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n";
    let (importer, settings) = match path.rsplit('.').next() {
        _ if path == "package.json" => ("PackageManifestImporter", ""),
        Some("cs") => ("MonoImporter", script),
        Some("asmdef") => ("AssemblyDefinitionImporter", ""),
        Some("md" | "txt") => ("TextScriptImporter", ""),
        _ => ("DefaultImporter", ""),
    };
    format!("{importer}:\n  externalObjects: {{}}\n{settings}")
}

/// Writes npm's form of archive, with all under `package/`. The same files give the same bytes.
fn archive(files: &Files, tarball: &Path) -> Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(tarball)?, Compression::default()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(1_000_000_000);
        archive.append_data(&mut header, format!("package/{path}"), bytes.as_slice())?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

/// Where Unity may load a native library, in the words of its `.meta`.
struct Plugin {
    group: &'static str,
    platform: &'static str,
    cpu: &'static str,
    /// The operating system of the editor that can load it too.
    editor: Option<&'static str>,
    file: &'static str,
}

impl Plugin {
    fn of(triple: &str) -> Option<Self> {
        let desktop = |platform, cpu, editor, file| Self { group: "Standalone", platform, cpu, editor, file };
        let windows = |platform, cpu, editor| desktop(platform, cpu, editor, "wayfield.dll");
        let mac = |cpu| desktop("OSXUniversal", cpu, Some("OSX"), "libwayfield.dylib");
        let mobile = |group, platform, cpu, file| Self { group, platform, cpu, editor: None, file };
        let android = |cpu| mobile("Android", "Android", cpu, "libwayfield.so");
        let (cpu, system) = triple.split_once('-')?;
        Some(match (cpu, if system.starts_with("pc-windows-") { "windows" } else { system }) {
            ("x86_64", "windows") => windows("Win64", "x86_64", Some("Windows")),
            ("aarch64", "windows") => windows("Win64", "ARM64", Some("Windows")),
            ("i686", "windows") => windows("Win", "x86", None),
            ("x86_64", "unknown-linux-gnu") => desktop("Linux64", "x86_64", Some("Linux"), "libwayfield.so"),
            ("x86_64", "apple-darwin") => mac("x86_64"),
            ("aarch64", "apple-darwin") => mac("ARM64"),
            ("universal", "apple-darwin") => mac("AnyCPU"),
            ("aarch64", "linux-android") => android("ARM64"),
            ("armv7", "linux-androideabi") => android("ARMv7"),
            ("x86_64", "linux-android") => android("X86_64"),
            ("aarch64", "apple-ios") => mobile("iPhone", "iOS", "ARM64", "libwayfield.a"),
            ("aarch64", "apple-tvos") => mobile("tvOS", "tvOS", "ARM64", "libwayfield.a"),
            ("aarch64", "apple-visionos") => mobile("VisionOS", "VisionOS", "ARM64", "libwayfield.a"),
            ("wasm32", "unknown-emscripten") => mobile("WebGL", "WebGL", "AnyCPU", "libwayfield.a"),
            _ => return None,
        })
    }

    fn path(&self) -> String {
        format!("Runtime/Plugins/{}/{}/{}", self.platform, self.cpu, self.file)
    }

    fn player(&self, settings: &str) -> String {
        platform_entry(&format!("{}: {}", self.group, self.platform), true, settings)
    }

    fn importer(&self) -> String {
        let cpu = format!("\n        CPU: {}", self.cpu);
        let os = self.editor.unwrap_or("AnyOS");
        let editor = format!("{cpu}\n        DefaultValueInitialized: true\n        OS: {os}");
        // Unity warns of an Android library without this, and cannot add it to an installed package.
        let aligned = if self.platform == "Android" { "\n        Is16KbAligned: true" } else { "" };
        let editor = platform_entry("Editor: Editor", self.editor.is_some(), &editor);
        plugin_importer(&(editor + &self.player(&(cpu + aligned))))
    }
}

fn platform_entry(key: &str, enabled: bool, settings: &str) -> String {
    let enabled = u8::from(enabled);
    format!("  - first:\n      {key}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n")
}

/// The importer of a plugin that is for the platforms of `entries` alone.
fn plugin_importer(entries: &str) -> String {
    [
        "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  iconMap: {}\n",
        "  executionOrder: {}\n  defineConstraints: []\n  isPreloaded: 0\n  isOverridable: 1\n",
        "  isExplicitlyReferenced: 0\n  validateReferences: 1\n  platformData:\n",
        &platform_entry("Any:", false, " {}"),
        entries,
    ]
    .concat()
}
