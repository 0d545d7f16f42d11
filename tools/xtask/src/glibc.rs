//! Linking for old Linux systems. A library needs the glibc that it was linked against, so `cargo-zigbuild` links it
//! against an old one.

use crate::process::{Tool, capture, cargo_named};
use anyhow::{Context, Result};
use std::process::Command;

/// The oldest that Rust supports.
pub const OLDEST: [u32; 2] = [2, 17];

fn zigbuild() -> Tool {
    Tool::new("cargo-zigbuild")
}

pub fn is_used_by(target: &str) -> bool {
    target.contains("-linux-gnu")
}

pub fn has_linker() -> Result<()> {
    let [major, minor] = OLDEST;
    capture(zigbuild().command().args(["zig", "cc", "--", "--version"])).ok().map(drop).with_context(|| {
        format!("linking for glibc {major}.{minor} needs Zig: run `pip install cargo-zigbuild ziglang`")
    })
}

/// `cargo rustc` for a target, with the old glibc.
pub fn cargo_rustc(cargo: &Tool, target: &str) -> Command {
    let ([major, minor], mut command) = (OLDEST, cargo_named(&zigbuild()));
    command.env("CARGO", cargo.command().get_program());
    command.arg("rustc").arg(format!("--target={target}.{major}.{minor}"));
    command
}
