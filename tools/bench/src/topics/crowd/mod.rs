//! The time of a crowd's step: by its size, beside a rival, and through a battle.

mod battle;
mod orca;
mod scale;

use wayfield_bench::{Options, Result};

pub fn run(options: &Options) -> Result<()> {
    scale::run(options)?;
    orca::run(options)?;
    battle::run(options)
}

/// A number of agents, scaled with the square of `--size`.
fn scaled(options: &Options, count: f64) -> usize {
    (count * (f64::from(options.size.min(2048)) / 1024.0).powi(2)).ceil() as usize
}
