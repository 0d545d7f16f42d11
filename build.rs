//! Generates the C header into `OUT_DIR`, and names the shared library for the loader.
//! `cargo xtask generate` copies the header to `include/`.

#[path = "src/ffi/sections.rs"]
mod sections;

use std::{env, error::Error, fs, path::Path};

/// A library serves every older header, so the number does not follow the version.
const SONAME: &str = "libwayfield.so.0";

fn main() -> Result<(), Box<dyn Error>> {
    let sources = ["src/core/geometry.rs", "src/core/space.rs", "src/ffi/mod.rs"];
    for watched in ["cbindgen.toml", "src/ffi", sources[0]] {
        println!("cargo::rerun-if-changed={watched}");
    }
    let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_file("cbindgen.toml")?);
    let header = sources.iter().fold(builder, |builder, source| builder.with_src(source)).generate()?;
    let mut text = Vec::new();
    header.write(&mut text);
    let text = sections::arrange(&String::from_utf8(text)?, sources[1].as_ref())?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("wayfield.h"), text)?;

    // A thread that has called the library runs its destructors at exit, so it must stay mapped.
    let system = env::var("CARGO_CFG_TARGET_OS")?;
    if matches!(system.as_str(), "linux" | "android" | "freebsd") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }
    // Devices with 16 KB pages cannot load a library that is aligned for 4 KB, as NDKs before r28 do.
    if system == "android" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,max-page-size=16384");
    }

    // Not `rustc-cdylib-link-arg`, which would give this name to the libraries of dependent crates too.
    match system.as_str() {
        "linux" | "freebsd" => {
            println!("cargo::rustc-link-arg=-Wl,-soname,{SONAME}");
            #[cfg(unix)]
            link_soname(Path::new(&env::var("OUT_DIR")?));
        }
        // An Android package holds only files that end in `.so`.
        "android" => println!("cargo::rustc-link-arg=-Wl,-soname,libwayfield.so"),
        "macos" | "ios" => println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libwayfield.dylib"),
        _ => {}
    }
    Ok(())
}

/// Lets a program that was linked straight against `target/PROFILE` find the library there by its soname.
#[cfg(unix)]
fn link_soname(out_dir: &Path) {
    let builds = out_dir.ancestors().find(|folder| folder.ends_with("build"));
    if let Some(builds) = builds {
        // The link may be there already, and an installed library does not need it.
        let _ = std::os::unix::fs::symlink("libwayfield.so", builds.with_file_name(SONAME));
    }
}
