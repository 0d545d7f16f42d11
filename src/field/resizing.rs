//! A field's request on a map that has been resized since it was given.
//!
//! It is always moved from the cells that it was given for. So a goal that is cut off counts again if its ground comes back, and
//! no answer depends on which sizes the field has been updated for.

use super::request::{FieldOptions, FieldRequest, Source};
use crate::core::{Area, Pos, Rect, Result};
use crate::grid::{Frame, Shift};
use crate::influence::InfluenceCost;
use crate::memory::TryGrow;
use std::sync::Arc;

pub(super) struct GivenRequest {
    pub frame: Arc<Frame>,
    pub source: Source,
    /// Without the influence.
    pub options: FieldOptions,
}

impl GivenRequest {
    pub fn on(&self, frame: &Frame, influence: Option<InfluenceCost>) -> Result<FieldRequest> {
        let (old, shift) = (&self.frame, &Shift::between(self.frame.extent(), frame.extent()));
        let mut options = self.options.with_influence(influence.as_ref().map(InfluenceCost::renewed))?;
        let moved = |rect| Some(frame.rect(shift.area(old.area(rect).ok()?)?));
        options.trial_walls.retain_mut(|wall| moved(*wall).map(|kept| *wall = kept).is_some());
        options.avoid.retain_mut(|cell| {
            moved((*cell).into()).map(|kept| (cell.x, cell.y) = (kept.x, kept.y)).is_some()
        });
        if let Some(bounds) = &mut options.bounds {
            // They may reach off the map, so they only follow the floors of their first and last rows.
            let Area { min, end } = old.clip(*bounds)?;
            let rise =
                |y| old.stack.floor(Pos::new(0, y)) as i32 * (frame.stack.stride() - old.stack.stride());
            let height = bounds.height.saturating_add(rise(end.y - 1) - rise(min.y)).max(0);
            *bounds = Rect { y: bounds.y + rise(min.y), height, ..*bounds };
            if frame.clip(*bounds)?.is_empty() {
                *bounds = frame.cell(Pos::default()).into();
                return FieldRequest::new(frame, Source::Goals(Vec::new()), options);
            }
        }
        let source = match &self.source {
            Source::Threats(threats) => Source::Threats(threats.shifted(shift)?),
            Source::Goals(goals) => {
                let (mut kept, mut moved) =
                    (Vec::new(), goals.iter().filter_map(|(goal, cost)| Some((goal.shifted(shift)?, *cost))));
                moved.try_for_each(|goal| kept.try_push(goal))?;
                Source::Goals(kept)
            }
        };
        FieldRequest::new(frame, source, options)
    }
}
