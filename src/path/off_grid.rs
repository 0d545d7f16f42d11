//! Paths that were found on a graph or mesh, and so need no map.

use super::{Path, PathPoint};
use crate::core::{Point, Result};

impl Path {
    /// Makes this the path through some points, at least one, that cost `cost`. It is led in from `start` and
    /// out to `goal`, and those two stretches cost their length.
    pub(crate) fn set_off_grid(
        &mut self,
        points: &[PathPoint],
        (start, goal): (Option<Point>, Option<Point>),
        cost: f64,
        profile: u32,
        may_touch_corners: bool,
    ) -> Result<()> {
        let (first, last) = (points[0], points[points.len() - 1]);
        let beside = |point: PathPoint, end: Option<Point>| end.map(|end| PathPoint::new(point.floor, end));
        let (start, goal) = (beside(first, start), beside(last, goal));
        self.set_draft(start.into_iter().chain(points.iter().copied()).chain(goal))?;
        let lead =
            |point: PathPoint, end: Option<PathPoint>| end.map_or(0.0, |end| end.length_from(point.position));
        let cost = lead(first, start) + cost + lead(last, goal);
        self.publish_unfiltered(cost, profile, may_touch_corners, may_touch_corners);
        Ok(())
    }
}
