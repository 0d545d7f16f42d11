//! Work that outlasts a call: jobs, and the pool that runs them.
//!
//! A job fixes its version of the map when it begins, and runs the same code as the ordinary call. So its
//! result does not depend on budgets, threads or later edits.

mod begin;
#[cfg(all(unix, not(target_os = "emscripten")))]
mod fork;
mod job;
mod pool;

pub use job::{Job, JobInfo, JobState};
pub use pool::{MAX_WORKERS, Pool};
