//! The tool that builds the C# binding.

use crate::process::Tool;
use std::path::Path;
use std::process::Command;

pub fn dotnet() -> Tool {
    Tool::from_env("DOTNET", "dotnet")
}

/// A `dotnet` command that builds into `artifacts`, not beside the source, and leaves no server running.
pub fn dotnet_build(verb: &str, project: &Path, artifacts: &Path) -> Command {
    let mut command = dotnet().command();
    command.arg(verb).arg(project).arg("--artifacts-path").arg(artifacts);
    command.args(["--configuration", "Release", "--disable-build-servers", "--nologo"]);
    command
}
