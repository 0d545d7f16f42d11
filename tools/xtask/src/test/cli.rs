//! The `cli` suite: the tests of tools/cli, which run the `wayfield` command as a user does.

use super::tally::Tally;
use crate::library::target_folder;
use crate::process::cargo;
use anyhow::Result;

pub fn run(tally: &mut Tally) -> Result<()> {
    // Its maps are small and its dependencies many, so optimising would cost more time than it saves.
    let mut command = cargo(&["test", "--package=wayfield-cli", "--test=cli", "--target-dir"]);
    command.arg(target_folder("cli")?);
    command.args(["--config", "profile.dev.opt-level=0", "--config", "profile.dev.debug=false"]);
    command.args(["--", "--nocapture"]);
    tally.record_cargo_test("the command's tests", command);
    Ok(())
}
