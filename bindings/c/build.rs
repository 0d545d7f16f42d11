//! Names the shared library for the loader.

mod plugin;

use plugin::{link_with, target};

/// A library serves every older header, so the number does not follow the version.
const SONAME: &str = "libwayfield.so.0";

fn main() {
    plugin::configure();
    match target("OS").as_str() {
        "linux" | "freebsd" => {
            link_with(&[&format!("-Wl,-soname,{SONAME}")]);
            #[cfg(unix)]
            link_soname();
        }
        // An Android package holds only files that end in `.so`.
        "android" => link_with(&["-Wl,-soname,libwayfield.so"]),
        _ if target("VENDOR") == "apple" => link_with(&["-Wl,-install_name,@rpath/libwayfield.dylib"]),
        _ => {}
    }
}

/// Lets a program that was linked straight against `target/PROFILE` find the library there by its soname.
#[cfg(unix)]
fn link_soname() {
    let out_dir = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    if let Some(builds) = out_dir.ancestors().find(|folder| folder.ends_with("build")) {
        // The link may be there already, and an installed library does not need it.
        let _ = std::os::unix::fs::symlink("libwayfield.so", builds.with_file_name(SONAME));
    }
}
