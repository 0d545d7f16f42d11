//! The cells that a shape covers: on its floor, or on every floor of a level that is within its heights.

use super::{Pose, Shape};
use crate::core::{Area, Pos, Result, Vec2, ensure};
use crate::grid::{Frame, NO_GROUND, Plane};
use crate::memory::TryGrow;

impl Shape {
    /// The cells that a checked shape covers at `pose`, as areas one row high that do not touch within a row, in order.
    pub(crate) fn runs(&self, pose: &Pose, frame: &Frame, heights: Option<&Plane<i16>>) -> Result<Vec<Area>> {
        if !self.is_on_ground(pose, frame) {
            return self.floor_runs(pose, frame);
        }
        let [bottom, top] = self.heights.unwrap_or([f32::MIN, f32::MAX]);
        let (level, heights) = (frame.require_level()?, heights.expect("a level has heights"));
        ensure!(
            pose.floor == 0,
            "a shape with heights is on every floor, so its floor must be 0, not {}",
            pose.floor
        );
        let (bottom, top, step) =
            (level.height_of(bottom), level.height_of(top), level.rise(level.settings.step_height));
        // A wall that ends at the floor above does not cover that, but a mat covers the ground that it lies on.
        let (lowest, highest) =
            (bottom - level.rise(level.settings.agent_height), (top - step).max(bottom + step + 1.0));
        let is_covered =
            |height: i16| height != NO_GROUND && lowest < height.into() && f64::from(height) <= highest;
        let (outline, mut runs) = (self.floor_runs(pose, frame)?, Vec::new());
        for floor in 0..frame.floors.len() as u32 {
            for &run in outline.iter().filter(|run| run.min.y < level.columns.height) {
                let Pos { mut x, y } = frame.stack.on_floor(run.min, floor);
                for alike in heights.span(run, y).chunk_by(|&a, &b| is_covered(a) == is_covered(b)) {
                    if is_covered(alike[0]) {
                        runs.try_push(Area::new(Pos::new(x, y), alike.len() as i32, 1))?;
                    }
                    x += alike.len() as i32;
                }
            }
        }
        Ok(runs)
    }

    /// Whether it covers a level's ground by height, and not the cells of one floor. With no heights it covers it all, as
    /// floor 0 of a level is no place in particular.
    pub(crate) fn is_on_ground(&self, pose: &Pose, frame: &Frame) -> bool {
        self.heights.is_some() || frame.level.is_some() && pose.floor == 0
    }

    /// Whether it could cover a column of a level among some of floor 0.
    pub(crate) fn may_reach(&self, frame: &Frame, columns: Area) -> Result<bool> {
        let (transform, (corners, radius)) = (&frame.floors[0].transform, self.form.core()?);
        let reach = corners.iter().fold(0.0, |most, corner| corner.length().max(most))
            + radius
            + f64::from(self.inflation);
        let (Vec2 { x, y }, reach) =
            (transform.to_grid(self.pose.position), transform.vector_to_grid(Vec2::new(reach, 0.0)).x + 1.0);
        let overlaps = |at: f64, min: i32, end: i32| at + reach >= min.into() && at - reach <= end.into();
        Ok(overlaps(x, columns.min.x, columns.end.x) && overlaps(y, columns.min.y, columns.end.y))
    }
}
