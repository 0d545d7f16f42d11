//! What any shared library must be linked with to load in a game. It is a module of the build scripts of this package
//! and of the Godot bindings. Static libraries are left as they are.

use std::env;

pub fn link_with(options: &[&str]) {
    options.iter().for_each(|option| println!("cargo::rustc-cdylib-link-arg={option}"));
}

/// A `cfg` value of the target, such as `OS`.
pub fn target(key: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()
}

pub fn configure() {
    println!("cargo::rerun-if-changed=build.rs");
    // A thread that has called the library runs its destructors at exit, so it must stay mapped.
    if matches!(target("OS").as_str(), "linux" | "android" | "freebsd") {
        link_with(&["-Wl,-z,nodelete"]);
    }
    // Devices with 16 KB pages cannot load a library that is aligned for 4 KB, as NDKs before r28 do.
    if target("OS") == "android" {
        link_with(&["-Wl,-z,max-page-size=16384"]);
    }
    // Players may lack VCRUNTIME140.dll, so that part of the C runtime is linked in. The rest is part of Windows.
    if target("ENV") == "msvc" && !target("FEATURE").split(',').any(|feature| feature == "crt-static") {
        link_with(&["/NODEFAULTLIB:msvcrt.lib", "/NODEFAULTLIB:vcruntime.lib", "/NODEFAULTLIB:libucrt.lib"]);
        link_with(&["/DEFAULTLIB:libcmt.lib", "/DEFAULTLIB:libvcruntime.lib", "/DEFAULTLIB:ucrt.lib"]);
    }
}
