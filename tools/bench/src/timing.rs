//! Timing work, and summing times up.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// What `work` gives, and how long it takes.
pub fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let began = Instant::now();
    let result = black_box(work());
    (result, began.elapsed())
}

/// The least time that `work` takes in `runs` runs.
pub fn best_of<R>(runs: usize, mut work: impl FnMut() -> R) -> Duration {
    (0..runs).map(|_| timed(&mut work).1).min().unwrap_or_default()
}

/// The middle time; zero if there are none.
pub fn median(mut times: Vec<Duration>) -> Duration {
    percentile(&mut times, 50)
}

/// The time that `share` in a hundred fall short of; zero if there are none.
pub fn percentile(times: &mut [Duration], share: usize) -> Duration {
    times.sort_unstable();
    times.get(times.len() * share / 100).copied().unwrap_or_default()
}

/// How many times faster `ours` is than `theirs`.
pub fn ratio(theirs: Duration, ours: Duration) -> f64 {
    theirs.div_duration_f64(ours)
}

/// The mean that suits ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
