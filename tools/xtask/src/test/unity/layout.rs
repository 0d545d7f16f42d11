//! What Unity requires of an unpacked package's files.

use crate::package::upm::STAND_IN;
use crate::process::{files_under, has_extension};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use yaml_rust2::{Yaml, YamlLoader};

/// Each target's file, and all that its `.meta` enables.
#[rustfmt::skip]
const PLUGINS: [(&str, &str, &str); 12] = [
    ("x86_64-pc-windows-msvc", "wayfield.dll", "Editor Editor x86_64 Windows, Standalone Win64 x86_64"),
    ("aarch64-pc-windows-msvc", "wayfield.dll", "Editor Editor ARM64 Windows, Standalone Win64 ARM64"),
    ("i686-pc-windows-gnu", "wayfield.dll", "Standalone Win x86"),
    ("x86_64-unknown-linux-gnu", "libwayfield.so", "Editor Editor x86_64 Linux, Standalone Linux64 x86_64"),
    ("x86_64-apple-darwin", "libwayfield.dylib", "Editor Editor x86_64 OSX, Standalone OSXUniversal x86_64"),
    ("aarch64-apple-darwin", "libwayfield.dylib", "Editor Editor ARM64 OSX, Standalone OSXUniversal ARM64"),
    ("universal-apple-darwin", "libwayfield.dylib", "Editor Editor AnyCPU OSX, Standalone OSXUniversal AnyCPU"),
    ("aarch64-linux-android", "libwayfield.so", "Android Android ARM64 16 KB"),
    ("armv7-linux-androideabi", "libwayfield.so", "Android Android ARMv7 16 KB"),
    ("x86_64-linux-android", "libwayfield.so", "Android Android X86_64 16 KB"),
    ("aarch64-apple-ios", "libwayfield.a", "iPhone iOS ARM64"),
    ("aarch64-apple-tvos", "libwayfield.a", "tvOS tvOS ARM64"),
];

/// Users' scenes hold these, so they must never change.
const COMPONENTS: [(&str, &str); 4] = [
    ("Runtime/Unity/WayfieldAgent.cs", "b81182b8ede35cbe874af3ec08bed7cc"),
    ("Runtime/Unity/WayfieldGrid.cs", "b27bdff871fd52d4bdc08386d1b68211"),
    ("Runtime/Unity/WayfieldLink.cs", "c49f28502c5d5dc6a4887258641d1d05"),
    ("Runtime/Unity/WayfieldObstacle.cs", "97d349ac58ee53b5b019718096f082c4"),
];

pub fn triples() -> impl Iterator<Item = &'static str> {
    PLUGINS.iter().map(|plugin| plugin.0)
}

pub fn files_with(extension: &str, folder: &Path) -> Result<Vec<PathBuf>> {
    let files = files_under(&folder.to_string_lossy())?;
    Ok(files.into_iter().filter(|file| has_extension(file, extension)).collect())
}

pub fn json_in(file: &Path) -> Result<Value> {
    serde_json::from_slice(&fs::read(file)?).with_context(|| format!("{} is not JSON", file.display()))
}

fn meta_of(asset: &Path) -> Result<Yaml> {
    let text = fs::read_to_string(format!("{}.meta", asset.display()));
    let text = text.with_context(|| format!("{} has no .meta", asset.display()))?;
    YamlLoader::load_from_str(&text)?.pop().context("a .meta is empty")
}

pub fn manifest(package: &Path) -> Result<()> {
    let manifest = json_in(&package.join("package.json"))?;
    let name = manifest["name"].as_str().unwrap_or_default();
    let is_legal = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_.".contains(c);
    ensure!(name.split('.').count() >= 3 && name.chars().all(is_legal), "`{name}` is no package name");
    ensure!(manifest["version"] == env!("CARGO_PKG_VERSION"), "the version is not the library's");
    for key in ["displayName", "description", "unity", "license"] {
        ensure!(manifest[key].is_string(), "there is no {key}");
    }
    let samples = manifest["samples"].as_array().context("there are no samples")?;
    let listed = samples.iter().filter_map(|sample| Some(package.join(sample["path"].as_str()?)));
    let entries = fs::read_dir(package.join("Samples~"))?.flatten().map(|entry| entry.path());
    let present: BTreeSet<PathBuf> = entries.filter(|entry| entry.is_dir()).collect();
    ensure!(present == listed.collect(), "the samples are not the folders of Samples~");
    for file in ["README.md", "LICENSE-MIT.txt", "LICENSE-APACHE.txt"] {
        ensure!(package.join(file).is_file(), "there is no {file}");
    }
    Ok(())
}

pub fn assemblies(package: &Path) -> Result<()> {
    let known = [
        "name",
        "references",
        "includePlatforms",
        "allowUnsafeCode",
        "noEngineReferences",
        "versionDefines",
        "overrideReferences",
        "precompiledReferences",
        "autoReferenced",
        "defineConstraints",
    ];
    let files = files_with("asmdef", package)?;
    for file in &files {
        let (definition, shown) = (json_in(file)?, file.display());
        let mut keys = definition.as_object().context("a definition is no object")?.keys();
        ensure!(keys.all(|key| known.contains(&key.as_str())), "{shown} has an unknown key");
        let is_for_editor = definition["includePlatforms"] == json!(["Editor"]);
        ensure!(is_for_editor == file.starts_with(package.join("Editor")), "{shown} has the wrong platforms");
        // Without this, a game's build would hold the tests, and fail for want of NUnit.
        let is_for_tests = definition["defineConstraints"] == json!(["UNITY_INCLUDE_TESTS"]);
        ensure!(is_for_tests == file.starts_with(package.join("Tests")), "{shown} has the wrong constraints");
    }
    for script in files_with("cs", package)? {
        let owners = files.iter().filter(|file| script.starts_with(file.with_file_name(""))).count();
        ensure!(owners == 1, "{} is in {owners} assemblies", script.display());
    }
    Ok(())
}

pub fn metas(package: &Path) -> Result<()> {
    let files = files_under(&package.to_string_lossy())?;
    let (metas, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| has_extension(file, "meta"));
    let assets = files.iter().flat_map(|file| file.ancestors().take_while(|path| *path != package));
    let assets: BTreeSet<&Path> = assets.filter(|asset| !asset.ends_with("Samples~")).collect();
    ensure!(metas.len() == assets.len(), "{} assets have {} .meta files", assets.len(), metas.len());
    let mut guids = BTreeSet::new();
    for asset in assets {
        let (meta, shown) = (meta_of(asset)?, asset.display());
        let guid = meta["guid"].as_str().unwrap_or_default();
        let is_guid = guid.len() == 32 && guid.chars().all(|c| c.is_ascii_hexdigit());
        ensure!(is_guid && guids.insert(guid.to_owned()), "{shown} has a bad or repeated GUID");
        ensure!(meta["fileFormatVersion"].as_i64() == Some(2), "{shown} has another format");
        ensure!(
            (meta["folderAsset"].as_str() == Some("yes")) == asset.is_dir(),
            "{shown} is of another kind"
        );
        let importer = match asset.extension().and_then(|extension| extension.to_str()) {
            None => "DefaultImporter",
            Some("cs") => "MonoImporter",
            Some("asmdef") => "AssemblyDefinitionImporter",
            Some("json") => "PackageManifestImporter",
            Some("md" | "txt") => "TextScriptImporter",
            Some(_) => "PluginImporter",
        };
        ensure!(meta[importer].as_hash().is_some(), "{shown} has no {importer}");
    }
    for (script, guid) in COMPONENTS {
        ensure!(meta_of(&package.join(script))?["guid"].as_str() == Some(guid), "{script} has a new GUID");
    }
    Ok(())
}

pub fn plugins(package: &Path) -> Result<()> {
    let files = files_under(&package.join("Runtime/Plugins").to_string_lossy())?;
    for (triple, name, expected) in PLUGINS {
        let file = files.iter().find(|file| fs::read(file).is_ok_and(|bytes| bytes == triple.as_bytes()));
        let file =
            file.filter(|file| file.ends_with(name)).with_context(|| format!("{triple} has no {name}"))?;
        let enabled = platforms_of(file)?;
        ensure!(enabled == expected, "{triple} is for {enabled}");
    }
    let enabled = platforms_of(&package.join(STAND_IN))?;
    ensure!(enabled == "VisionOS VisionOS, WebGL WebGL", "the stand-in is for {enabled}");
    Ok(())
}

fn platforms_of(plugin: &Path) -> Result<String> {
    let (meta, mut enabled) = (meta_of(plugin)?, Vec::new());
    for entry in meta["PluginImporter"]["platformData"].as_vec().context("there are no platforms")? {
        let (group, platform) = entry["first"].as_hash().and_then(|key| key.front()).context("no key")?;
        let settings = &entry["second"]["settings"];
        if entry["second"]["enabled"].as_i64() != Some(0) {
            let words =
                [group, platform, &settings["CPU"], &settings["OS"]].into_iter().filter_map(Yaml::as_str);
            let aligned = (settings["Is16KbAligned"].as_bool() == Some(true)).then_some("16 KB");
            enabled.push(words.chain(aligned).collect::<Vec<_>>().join(" "));
        }
    }
    Ok(enabled.join(", "))
}
