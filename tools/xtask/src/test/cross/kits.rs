//! Stand-ins for the SDKs of Microsoft, Apple and Google, which cannot be installed here. Each is made of free parts in
//! a folder of its own, and gives the environment in which Cargo links with it.

use crate::process::{Tool, capture};
use crate::toolchain::Toolchain;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const MINGW: &str = "x86_64-w64-mingw32-gcc";
pub const DLLTOOL: &str = "x86_64-w64-mingw32-dlltool";
pub const MSVC_SOURCES: &str = "tests/c/msvc";
const EMPTY_ARCHIVE: &str = "!<arch>\n";

pub type Environment = Vec<(String, String)>;
pub type Kit = fn(&str, &Toolchain) -> Result<Environment>;

/// For a target that the toolchain links by itself.
pub const NONE: Kit = |_, _| Ok(Vec::new());

pub fn value<'a>(environment: &'a Environment, name: &str) -> Result<&'a str> {
    Ok(&environment
        .iter()
        .find(|variable| variable.0 == name)
        .with_context(|| format!("no kit set {name}"))?
        .1)
}

fn folder_of(target: &str, toolchain: &Toolchain) -> Result<PathBuf> {
    let folder = toolchain.target_folder.join("kits").join(target);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn setting(target: &str, key: &str, value: &str) -> (String, String) {
    (format!("CARGO_TARGET_{}_{key}", target.to_uppercase().replace('-', "_")), value.into())
}

/// Links with Clang and the toolchain's own LLD.
fn by_clang(target: &str, toolchain: &Toolchain, options: &[&str]) -> Environment {
    let lld = format!("-B{}", toolchain.lld_folder().display());
    let options = options.iter().copied().chain(["-fuse-ld=lld", &lld]);
    let flags = Vec::from_iter(options.map(|option| format!("-Clink-arg={option}"))).join(" ");
    vec![setting(target, "LINKER", "clang"), setting(target, "RUSTFLAGS", &flags)]
}

/// MinGW's import libraries under Microsoft's names, and a small C runtime. `msvcrt.lib` serves only programs, so a DLL
/// that asked for the runtime that players may lack would not link.
pub fn microsoft(target: &str, toolchain: &Toolchain) -> Result<Environment> {
    let folder = folder_of(target, toolchain)?;
    let system = ["kernel32", "ntdll", "userenv", "ws2_32", "dbghelp"].map(|name| (name, name));
    for (theirs, ours) in system.into_iter().chain([("ucrtbase", "ucrt"), ("msvcrt", "oldnames")]) {
        let file = capture(Command::new(MINGW).arg(format!("-print-file-name=lib{theirs}.a")))?;
        fs::copy(file.trim(), folder.join(format!("{ours}.lib")))
            .with_context(|| format!("MinGW lacks {theirs}"))?;
    }
    let mut imports = Command::new(DLLTOOL);
    imports
        .arg("--temp-prefix")
        .arg(folder.join("dlltool"))
        .arg("-d")
        .arg(format!("{MSVC_SOURCES}/maths.def"));
    capture(imports.arg("-l").arg(folder.join("libvcruntime.lib")))?;
    // The linker takes an object wherever it takes a library.
    for (name, kind) in [("libcmt.lib", "-DLIBRARY"), ("msvcrt.lib", "-DPROGRAM")] {
        let mut compile = Command::new("clang");
        compile.args(["-c", &format!("--target={target}"), kind, &format!("{MSVC_SOURCES}/runtime.c"), "-o"]);
        capture(compile.arg(folder.join(name)))?;
    }
    // The `libc` crate names it, and Wayfield uses nothing in it.
    fs::write(folder.join("legacy_stdio_definitions.lib"), EMPTY_ARCHIVE)?;
    for header in ["inttypes.h", "io.h", "stdio.h", "stdlib.h", "string.h"] {
        fs::write(folder.join(header), "#include <library.h>\n")?;
    }
    Ok(vec![setting(target, "LINKER", "rust-lld"), ("LIB".into(), folder.display().to_string())])
}

/// Zig's list of what the system's one library exports.
pub fn apple(target: &str, toolchain: &Toolchain) -> Result<Environment> {
    let folder = folder_of("apple", toolchain)?;
    let mut python = Tool::from_env("CARGO_ZIGBUILD_PYTHON_PATH", "python3").command();
    let zig = capture(python.args(["-c", "import ziglang; print(ziglang.__path__[0])"]))?;
    let symbols = fs::read_to_string(Path::new(zig.trim()).join("lib/libc/darwin/libSystem.tbd"))?;
    // Apple's linker takes arm64e for arm64. LLD does not, and does not know the CPU after it.
    let symbols = symbols.replace("arm64e-", "arm64-").replace("arm64e.x1-", "arm64e-");
    fs::create_dir_all(folder.join("usr/lib"))?;
    for name in ["System", "c", "m", "iconv"] {
        fs::write(folder.join(format!("usr/lib/lib{name}.tbd")), &symbols)?;
    }
    let mut environment =
        by_clang(target, toolchain, &[&format!("--target={}", target.replace("darwin", "macos"))]);
    environment.push(("SDKROOT".into(), folder.display().to_string()));
    Ok(environment)
}

/// Empty libraries. The system's symbols stay unresolved, so this shows only the file's form and its exports.
pub fn android(target: &str, toolchain: &Toolchain) -> Result<Environment> {
    let folder = folder_of(target, toolchain)?;
    for name in ["c", "m", "dl", "log", "unwind"] {
        fs::write(folder.join(format!("lib{name}.a")), EMPTY_ARCHIVE)?;
    }
    let options = [&format!("--target={target}21"), "-nostdlib", &format!("-L{}", folder.display())];
    Ok(by_clang(target, toolchain, &options))
}
