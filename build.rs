//! Generates the C header into `OUT_DIR`. `cargo xtask generate` copies it to `include/`.

#[path = "src/ffi/sections.rs"]
mod sections;

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let sources @ [geometry, space, root] = ["src/core/geometry.rs", "src/core/space.rs", "src/ffi/mod.rs"];
    for watched in ["cbindgen.toml", "src/ffi", geometry, space] {
        println!("cargo::rerun-if-changed={watched}");
    }
    let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_file("cbindgen.toml")?);
    let header = sources.iter().fold(builder, |builder, source| builder.with_src(source)).generate()?;
    let mut text = Vec::new();
    header.write(&mut text);
    let text = sections::arrange(&String::from_utf8(text)?, root.as_ref())?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("wayfield.h"), text)?;
    Ok(())
}
