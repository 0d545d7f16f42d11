//! Which files of the NuGet package .NET takes for each runtime, as its own restore decides.

use crate::csharp::dotnet;
use crate::process::capture;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::path::Path;

const USUAL: &str = "lib/netstandard2.1/Wayfield.dll";
const FOR_IOS: &str = "runtimes/ios/lib/netstandard2.1/Wayfield.dll";

/// A runtime, its assembly and its native file. `_._` is NuGet's word for none.
const CHOICES: [(&str, &str, &str); 9] = [
    ("win-x64", USUAL, "runtimes/win-x64/native/wayfield.dll"),
    ("osx-arm64", USUAL, "runtimes/osx-arm64/native/libwayfield.dylib"),
    ("linux-x64", USUAL, "runtimes/linux-x64/native/libwayfield.so"),
    ("android-arm", USUAL, "runtimes/android-arm/native/libwayfield.so"),
    ("android-x64", USUAL, "runtimes/android-x64/native/libwayfield.so"),
    ("ios-arm64", FOR_IOS, "runtimes/ios-arm64/native/libwayfield.a"),
    // The package has a library for glibc on these CPUs, and none for these systems.
    ("android-arm64", USUAL, "runtimes/android-arm64/native/_._"),
    ("linux-bionic-x64", USUAL, "runtimes/linux-bionic-x64/native/_._"),
    ("linux-musl-x64", USUAL, "runtimes/linux-musl-x64/native/_._"),
];

/// The target that the package must be packed without.
pub const LEFT_OUT: &str = "aarch64-linux-android";

/// `folder` holds the package.
pub fn each_gets_its_own(folder: &Path) -> Result<()> {
    let (runtimes, version) = (CHOICES.map(|choice| choice.0).join(";"), env!("CARGO_PKG_VERSION"));
    let (game, cache) = (folder.join("game"), folder.join("cache"));
    fs::create_dir(&game)?;
    let project = format!(
        r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>netstandard2.1</TargetFramework>
    <RuntimeIdentifiers>{runtimes}</RuntimeIdentifiers>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Wayfield" Version="{version}" /></ItemGroup>
</Project>"#
    );
    fs::write(game.join("Game.csproj"), project)?;
    let mut restore = dotnet().command();
    restore
        .args(["restore", "--disable-build-servers", "--source"])
        .arg(folder)
        .arg("--packages")
        .arg(&cache);
    capture(restore.current_dir(&game))?;

    let assets: Value = serde_json::from_slice(&fs::read(game.join("obj/project.assets.json"))?)?;
    let targets = assets["targets"].as_object().context("nothing was restored")?;
    for (runtime, assembly, native) in CHOICES {
        let target = targets.iter().find(|(name, _)| name.ends_with(&format!("/{runtime}")));
        let package =
            &target.with_context(|| format!("{runtime} was not restored"))?.1[format!("Wayfield/{version}")];
        let files = ["runtime", "native"].map(|kind| package[kind].as_object());
        let taken = Vec::from_iter(files.into_iter().flatten().flat_map(|files| files.keys()));
        ensure!(taken == [assembly, native], "{runtime} gets {taken:?}");
    }
    for (assembly, is_static) in [(USUAL, false), (FOR_IOS, true)] {
        let bytes = fs::read(cache.join("wayfield").join(version).join(assembly))?;
        let names_internal = bytes.windows(11).any(|bytes| bytes == b"__Internal\0");
        ensure!(names_internal == is_static, "{assembly} imports from the wrong library");
    }
    Ok(())
}
