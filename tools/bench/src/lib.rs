//! What the benchmarks share. The program and its topics are in `src/topics`.
//!
//! Times drift from run to run, so a topic measures its rivals in the same run and reports ratios. It
//! checks the answers that it times, and fails on a wrong one.

mod options;
mod race;
mod scene;
mod table;
mod timing;
mod yardstick;

pub use anyhow::{Result, ensure};
pub use options::Options;
pub use race::{Finder, Race, Wayfield, edit_times};
pub use scene::{MapFolder, Scene};
pub use table::{Table, format_ratio, format_time};
pub use timing::{best_of, geometric_mean, median, percentile, ratio, timed};
pub use yardstick::{Trial, Yardstick};
