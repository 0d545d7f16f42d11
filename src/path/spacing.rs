//! Takes evenly spaced points from a finely sampled curve.
//!
//! The line between two such points cuts across the curve. Where that would touch a wall, samples between them
//! are kept too.

use super::PathPoint;
use super::spline::{Sample, Walls, onward, within_limit};
use crate::core::Result;

/// Emits the points after the first. `taken` points count toward the limit already.
pub(super) fn space_evenly(
    samples: &[Sample],
    spacing: f64,
    walls: Option<Walls>,
    taken: usize,
    mut emit: impl FnMut(PathPoint) -> Result<()>,
) -> Result<()> {
    let length_to = |index: usize| {
        (samples[index].point.position.vector() - samples[index - 1].point.position.vector()).length()
    };
    let length = (1..samples.len()).fold(0.0, |sum, index| sum + length_to(index));
    within_limit(length / spacing + taken as f64)?;
    let count = (length / spacing).ceil().max(1.0);
    // The last point emitted, and the first sample after it.
    let (mut from, mut next) = (samples[0].point, 1);
    let (mut index, mut passed) = (1, 0.0);
    for number in 1..count as usize {
        let distance = length * number as f64 / count;
        while index + 1 < samples.len() && passed + length_to(index) <= distance {
            (index, passed) = (index + 1, passed + length_to(index));
        }
        let (before, after) = (samples[index - 1].point, samples[index]);
        let point = onward(
            walls,
            before,
            before.position.toward(after.point.position, ((distance - passed) / length_to(index)).min(1.0)),
        );
        let behind = if next == index { from } else { before };
        let divides = |walls: Walls| {
            walls.max_weight(behind, point, false).and(walls.max_weight(point, after.point, true)).is_some()
        };
        if !after.is_tight && walls.is_none_or(divides) {
            bridge(from, &samples[next..index], point, walls, &mut emit)?;
            (from, next) = (point, index);
        }
    }
    match samples[next..].split_last() {
        Some((end, between)) => bridge(from, between, end.point, walls, &mut emit),
        None => Ok(()),
    }
}

/// Emits `to`, after as few of the samples on the way to it as halving finds to be needed.
fn bridge(
    from: PathPoint,
    between: &[Sample],
    to: PathPoint,
    walls: Option<Walls>,
    emit: &mut impl FnMut(PathPoint) -> Result<()>,
) -> Result<()> {
    let is_no_worse = |walls: Walls| {
        let ends = between.iter().map(|sample| sample.point).chain([to]);
        let starts = [from].into_iter().chain(ends.clone());
        let along = || starts.zip(ends).filter_map(|(from, to)| walls.max_weight(from, to, true)).max();
        walls.max_weight(from, to, true).is_some_and(|max_weight| Some(max_weight) <= along())
    };
    if between.is_empty() || walls.is_none_or(is_no_worse) {
        return emit(to);
    }
    let middle = between.len() / 2;
    bridge(from, &between[..middle], between[middle].point, walls, emit)?;
    bridge(between[middle].point, &between[middle + 1..], to, walls, emit)
}
