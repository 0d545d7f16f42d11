//! With MSVC, the command and the DLL would both write `wayfield.pdb`. The command's gets another name.

use std::{env, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let builds = out_dir.ancestors().find(|folder| folder.ends_with("build")).unwrap_or(&out_dir);
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc") {
        println!("cargo::rustc-link-arg-bins=/PDB:{}", builds.with_file_name("wayfield-cli.pdb").display());
    }
}
