//! How the scene is compiled against each foreign library, and run.

use crate::library::STRICT_WARNINGS;
use crate::process::capture;
use crate::toolchain::{ARM_COMPILER, Toolchain};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PRINT: &str = "tests/c/golden/print.c";
const WINDOWS_COMPILER: &str = "x86_64-w64-mingw32-gcc";
/// Where a platform has threads, they are put to work too.
const WORKERS: &str = "2";

pub struct Player {
    pub target: &'static str,
    pub tools: &'static [&'static str],
    /// Takes the folders of the library and of its header, and gives what the scene printed.
    pub play: fn(&Path, &Path, &Toolchain) -> Result<String>,
}

pub const PLAYERS: [Player; 3] = [
    Player { target: "aarch64-unknown-linux-gnu", tools: &[ARM_COMPILER, "qemu-aarch64"], play: under_qemu },
    Player {
        target: "x86_64-pc-windows-gnu",
        tools: &[WINDOWS_COMPILER, "wine", "wineserver"],
        play: under_wine,
    },
    Player { target: "wasm32-unknown-unknown", tools: &["clang", "node"], play: under_node },
];

fn compile(compiler: &str, include: &Path, source: &str, output: &Path) -> Command {
    let mut command = Command::new(compiler);
    command.args(["-std=c11", "-O1"]).args(STRICT_WARNINGS).arg("-I").arg(include);
    command.arg(source).arg("-o").arg(output);
    command
}

fn under_qemu(folder: &Path, include: &Path, _: &Toolchain) -> Result<String> {
    let program = folder.join("scene");
    let mut link = compile(ARM_COMPILER, include, PRINT, &program);
    capture(link.arg(folder.join("libwayfield.so")).arg("-Wl,-rpath,$ORIGIN"))?;
    let c_library =
        PathBuf::from(capture(Command::new(ARM_COMPILER).arg("-print-file-name=libc.so.6"))?.trim());
    let root = c_library.canonicalize()?.with_file_name("..");
    capture(Command::new("qemu-aarch64").arg("-L").arg(root).arg(program).arg(WORKERS))
}

fn under_wine(folder: &Path, include: &Path, _: &Toolchain) -> Result<String> {
    let (program, stand_in) = (folder.join("scene.exe"), folder.join("bcryptprimitives.dll"));
    capture(compile(WINDOWS_COMPILER, include, PRINT, &program).arg(folder.join("libwayfield.dll.a")))?;
    capture(compile(WINDOWS_COMPILER, include, "tests/c/golden/process_prng.c", &stand_in).arg("-shared"))?;
    let wine = |name| {
        let mut command = Command::new(name);
        command.env("WINEPREFIX", folder.join("wine")).env("WINEDEBUG", "-all");
        // A new prefix would otherwise set up .NET, a browser and the desktop's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    };
    let printed = capture(wine("wine").arg(program).arg(WORKERS));
    // These reach only the server of this prefix. They fail if it has ended already.
    for option in ["--kill", "--wait"] {
        wine("wineserver").arg(option).output()?;
    }
    printed
}

fn under_node(folder: &Path, include: &Path, toolchain: &Toolchain) -> Result<String> {
    // The scene's data and stack lie in the library's memory, well above the pages that it starts with.
    const SCENE_START: u32 = 16 << 20;
    const SCENE_END: u32 = 17 << 20;
    let (object, module) = (folder.join("scene.o"), folder.join("scene.wasm"));
    let mut command = compile("clang", include, "tests/c/golden/wasm.c", &object);
    capture(command.args(["-c", "--target=wasm32", "-nostdlibinc", "-mbulk-memory"]))?;
    let mut link = Command::new(toolchain.wasm_linker());
    link.args(["--no-entry", "--import-memory", "--import-undefined"]);
    link.args([format!("--global-base={SCENE_START}"), format!("--initial-memory={SCENE_END}")]);
    capture(link.arg(object).arg("-o").arg(&module))?;
    let mut node = Command::new("node");
    capture(
        node.arg("tests/c/golden/wasm.mjs")
            .args([folder.join("wayfield.wasm"), module])
            .arg(SCENE_END.to_string()),
    )
}
