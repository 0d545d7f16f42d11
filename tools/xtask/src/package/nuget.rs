//! The NuGet package: the C# binding, with a native library for each runtime.

use crate::csharp::{dotnet, dotnet_build};
use crate::process::capture;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{self, Path, PathBuf};

const PROJECT: &str = "bindings/csharp/Wayfield.csproj";
/// .NET gives these the library for glibc if they have none, which they cannot load. So they get NuGet's empty marker.
const NOT_GLIBC: [&str; 3] = ["android", "linux-bionic", "linux-musl"];
/// Rust's name and .NET's.
const CPUS: [(&str, &str); 4] = [("x86_64", "x64"), ("i686", "x86"), ("aarch64", "arm64"), ("armv7", "arm")];

/// Packs `Wayfield.VERSION.nupkg` into `folder` and gives its path. Each of `libraries` is a Rust target triple
/// and the library that was built for it: a static one for iOS, and a shared one for the rest. A target that .NET lacks
/// is left out, with a note.
pub fn pack(libraries: &[(impl AsRef<str>, impl AsRef<Path>)], folder: &Path) -> Result<PathBuf> {
    dotnet().check()?;
    let (folder, scratch) = (path::absolute(folder)?, tempfile::tempdir()?);
    let runtimes = scratch.path().join("runtimes");
    for (triple, library) in libraries {
        let (triple, library) = (triple.as_ref(), library.as_ref());
        let Ok(place) = place_of(triple).inspect_err(|why| println!("{why}, so it is left out")) else {
            continue;
        };
        let copy = runtimes.join(place);
        ensure!(!copy.exists(), "{triple} is the second library for its .NET runtime");
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(library, copy).with_context(|| format!("cannot copy {}", library.display()))?;
    }
    ensure!(runtimes.exists(), "none of the libraries is for a runtime of .NET's");
    let others = NOT_GLIBC.iter().flat_map(|system| CPUS.map(|(_, cpu)| format!("{system}-{cpu}/native")));
    for folder in others.map(|place| runtimes.join(place)).filter(|folder| !folder.exists()) {
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("_._"), "")?;
    }
    let version = env!("CARGO_PKG_VERSION");
    if libraries.iter().any(|(triple, _)| triple.as_ref().contains("-ios")) {
        // iOS links the library into the app, so its assembly imports from `__Internal`.
        let (built, place) = (scratch.path().join("ios"), runtimes.join("ios/lib/netstandard2.1"));
        let mut command = dotnet_build("build", PROJECT.as_ref(), &built.join("artifacts"));
        command.args([&format!("-p:Version={version}"), "-p:DefineConstants=WAYFIELD_STATIC", "--output"]);
        capture(command.arg(&built))?;
        fs::create_dir_all(&place)?;
        fs::copy(built.join("Wayfield.dll"), place.join("Wayfield.dll"))?;
    }
    let mut command = dotnet_build("pack", PROJECT.as_ref(), &scratch.path().join("artifacts"));
    command.arg("--output").arg(&folder).arg(format!("-p:Version={version}"));
    capture(command.env("WayfieldRuntimes", runtimes))?;
    Ok(folder.join(format!("Wayfield.{version}.nupkg")))
}

/// Where .NET looks for a target's library, below `runtimes`.
fn place_of(triple: &str) -> Result<String> {
    let unknown = || format!("NuGet has no runtime for the target {triple}");
    let (cpu, system) = triple.split_once('-').with_context(unknown)?;
    let (_, cpu) = CPUS.iter().find(|names| names.0 == cpu).with_context(unknown)?;
    let (system, file) = match system {
        "pc-windows-msvc" | "pc-windows-gnu" | "pc-windows-gnullvm" => ("win", "wayfield.dll"),
        "unknown-linux-gnu" | "unknown-linux-gnueabihf" => ("linux", "libwayfield.so"),
        "unknown-linux-musl" => ("linux-musl", "libwayfield.so"),
        "linux-android" | "linux-androideabi" => ("android", "libwayfield.so"),
        "apple-darwin" => ("osx", "libwayfield.dylib"),
        "apple-ios" if *cpu == "arm64" => ("ios", "libwayfield.a"),
        "apple-ios" | "apple-ios-sim" => ("iossimulator", "libwayfield.a"),
        _ => bail!(unknown()),
    };
    Ok(format!("{system}-{cpu}/native/{file}"))
}

#[cfg(test)]
mod tests {
    use super::place_of;

    #[test]
    fn targets_have_their_runtime_identifiers() {
        assert_eq!(place_of("x86_64-pc-windows-msvc").unwrap(), "win-x64/native/wayfield.dll");
        assert_eq!(place_of("aarch64-apple-darwin").unwrap(), "osx-arm64/native/libwayfield.dylib");
        assert_eq!(place_of("armv7-linux-androideabi").unwrap(), "android-arm/native/libwayfield.so");
        assert!(place_of("wasm32-unknown-unknown").unwrap_err().to_string().contains("no runtime"));
    }
}
