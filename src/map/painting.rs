//! Painting terrain and tags with shapes, and listing the cells that a shape covers.

use super::Map;
use super::planes::{PlaneOf, TERRAIN};
use super::tags::TAGS;
use crate::core::{Cell, Result};
use crate::grid::Shape;

impl Map {
    /// The cells that a shape covers, row by row.
    pub fn shape_cells(&self, shape: &Shape) -> Result<impl Iterator<Item = Cell> + Clone + use<>> {
        shape.check()?;
        let (frame, heights) =
            self.read_own(|state| Ok((state.content.frame.clone(), state.content.heights.clone())))?;
        let rects =
            shape.runs(&shape.pose, &frame, heights.as_ref())?.into_iter().map(move |run| frame.rect(run));
        Ok(rects.flat_map(|rect| (rect.x..rect.x + rect.width).map(move |x| Cell::new(x, rect.y))))
    }

    /// Gives one terrain to every cell that a shape covers. Unlike an obstacle, it cannot be taken off.
    pub fn paint_terrain(&self, shape: &Shape, terrain: u8) -> Result<()> {
        self.paint(TERRAIN, shape, |_| terrain)
    }

    /// Takes the tags in `clear` from every cell that a shape covers, then gives it those in `add`.
    pub fn paint_tags(&self, shape: &Shape, add: u32, clear: u32) -> Result<()> {
        self.paint(TAGS, shape, |tags| tags & !clear | add)
    }

    fn paint<T: Copy + PartialEq>(
        &self,
        plane: PlaneOf<T>,
        shape: &Shape,
        brush: impl Fn(T) -> T,
    ) -> Result<()> {
        shape.check()?;
        self.edit(|state| {
            let mut runs = shape.runs(&shape.pose, &state.content.frame, state.content.heights.as_ref())?;
            let content = state.content_mut();
            for run in &mut runs {
                let plane = plane(content)?;
                let values = plane.span(*run, run.min.y);
                let changes = |&value: &T| brush(value) != value;
                run.end.x = run.min.x + values.iter().rposition(changes).map_or(0, |last| last as i32 + 1);
                run.min.x += values.iter().position(changes).unwrap_or(0) as i32;
                if !run.is_empty() {
                    plane.reserve(*run)?;
                    content.reserve_stamps(*run)?;
                }
            }
            for run in runs.into_iter().filter(|run| !run.is_empty()) {
                plane(content)?.span_mut(run, run.min.y).iter_mut().for_each(|value| *value = brush(*value));
                content.stamp(run);
            }
            Ok(())
        })
    }
}
