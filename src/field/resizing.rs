//! A field's request on a map that has been resized since it was given.
//!
//! It is always moved from the cells that it was given for. So a goal that is cut off counts again if its ground comes back, and
//! no answer depends on which sizes the field has been updated for.

use super::request::{FieldOptions, FieldRequest, Source};
use crate::core::{Area, Pos, Result};
use crate::grid::{Frame, Shift};
use crate::influence::InfluenceCost;
use crate::memory::{Tally, TryGrow, try_copy};
use std::sync::Arc;

pub(super) struct GivenRequest {
    pub frame: Arc<Frame>,
    pub source: Source,
    /// Without the influence.
    pub options: FieldOptions,
}

impl GivenRequest {
    /// Gives the source on a frame, and sets the lists of `options` for it. On a level the field's anchors do this.
    pub fn place(&self, frame: &Frame, options: &mut FieldOptions) -> Result<Source> {
        let shift = &Shift::between(self.frame.extent(), frame.extent());
        let moved = |rect| Some(frame.rect(shift.area(self.frame.area(rect).ok()?)?));
        options.avoid.try_assign(&self.options.avoid)?;
        options.avoid.retain(|&cell| moved(cell.into()).is_some());
        options.trial_walls.try_assign(&self.options.trial_walls)?;
        options.trial_walls.retain_mut(|wall| moved(*wall).map(|kept| *wall = kept).is_some());
        match &self.source {
            Source::Threats(threats) => threats.shifted(shift).map(Source::Threats),
            Source::Goals(goals) => {
                let mut kept = try_copy(goals)?;
                kept.retain_mut(|(goal, _)| goal.shifted(shift).map(|moved| *goal = moved).is_some());
                Ok(Source::Goals(kept))
            }
        }
    }

    /// The request within what is left of the given bounds. If nothing is, the field covers one cell and has no goal.
    pub fn request(
        &self,
        frame: &Frame,
        mut source: Source,
        mut options: FieldOptions,
    ) -> Result<FieldRequest> {
        options.influence = options.influence.as_ref().map(InfluenceCost::renewed);
        if let Some(bounds) = self.options.bounds {
            let mut area = frame.clip(bounds)?.intersection(frame.extent().columns());
            if area.is_empty() {
                (area, source) = (Area::cell(Pos::default()), Source::Goals(Vec::new()));
            }
            options.bounds = Some(frame.rect(area));
        }
        FieldRequest::new(frame, source, options)
    }

    pub fn tally(&self, tally: &mut Tally) {
        self.source.tally(tally);
        tally.vec(&self.options.avoid);
        tally.vec(&self.options.trial_walls);
    }
}
