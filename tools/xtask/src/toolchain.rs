//! One Rust toolchain and one target folder for every foreign target, so that they share what is built for the host.

use crate::library::Profile;
use crate::process::{Tool, capture, cargo_named, run};
use anyhow::{Result, ensure};
use std::env;
use std::path::{Path, PathBuf};

/// Names a folder whose `bin` holds the `cargo` and `rustc` to use in place of the usual ones.
const PREFIX_VARIABLE: &str = "WAYFIELD_CROSS_RUST";

pub const ARM_COMPILER: &str = "aarch64-linux-gnu-gcc";

pub struct Toolchain {
    cargo: Tool,
    rustc: Tool,
    /// Its `lib/rustlib`.
    libraries: PathBuf,
    host: String,
    target_folder: PathBuf,
}

impl Toolchain {
    /// Finds the toolchain, which will build below Cargo's usual `target_folder`.
    pub fn find(target_folder: &Path) -> Result<Self> {
        let tool = |variable, name| match env::var(PREFIX_VARIABLE) {
            Ok(prefix) => Tool::new(&format!("{prefix}/bin/{name}")),
            Err(_) => Tool::from_env(variable, name),
        };
        let (cargo, rustc) = (tool("CARGO", "cargo"), tool("RUSTC", "rustc"));
        let print = |what| anyhow::Ok(capture(rustc.command().args(["--print", what]))?.trim().to_owned());
        let (libraries, host) = (Path::new(&print("sysroot")?).join("lib/rustlib"), print("host-tuple")?);
        Ok(Self { cargo, rustc, libraries, host, target_folder: target_folder.join("cross") })
    }

    /// Whether it has the target's standard library, or the source to build that from.
    pub fn serves(&self, target: &str) -> Result<()> {
        if self.libraries.join("src/rust/library").exists() { Ok(()) } else { self.has_target(target) }
    }

    /// Whether it has the target's standard library ready built.
    pub fn has_target(&self, target: &str) -> Result<()> {
        ensure!(
            self.has_std(target),
            "Rust lacks a target: run `rustup target add {target}`, or set {PREFIX_VARIABLE}"
        );
        Ok(())
    }

    fn has_std(&self, target: &str) -> bool {
        self.libraries.join(target).exists()
    }

    pub fn wasm_linker(&self) -> PathBuf {
        self.libraries.join(&self.host).join("bin/gcc-ld/wasm-ld")
    }

    /// Builds the library as one crate type, and gives the folder that holds it. A dev build is as cheap as can be.
    pub fn build(&self, target: &str, crate_type: &str, profile: Profile) -> Result<PathBuf> {
        let mut command = cargo_named(&self.cargo);
        command.args(["rustc", "--lib", "--crate-type", crate_type, "--target", target]);
        let (options, folder) = match profile {
            Profile::Dev => {
                (["--config=profile.dev.opt-level=0", "--config=profile.dev.debug=false"], "debug")
            }
            Profile::Release => (["--release", "--config=profile.release.strip=true"], "release"),
        };
        command.args(options);
        command.args((!self.has_std(target)).then_some("-Zbuild-std=std,panic_unwind"));
        command.arg("--target-dir").arg(&self.target_folder);
        if target.starts_with("wasm32") {
            // Lets the portable kernels be vectorised, as they are for every other target.
            command.args(["--", "-Ctarget-feature=+simd128"]);
        }
        command.env("RUSTC", self.rustc.command().get_program()).env("CARGO_INCREMENTAL", "0");
        // Only -Zbuild-std needs this, but build scripts watch it: changing it would build them all again.
        command.env("RUSTC_BOOTSTRAP", "1");
        command.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_COMPILER);
        run(&mut command)?;
        Ok(self.target_folder.join(target).join(folder))
    }
}
