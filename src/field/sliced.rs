//! Making a field in slices: a lazy one, whose wavefront is then moved on a few tiles at a time.

use super::flee::FleeSource;
use super::flow::goal_areas_of;
use super::{Field, FieldGoal, FieldOptions, Threats};
use crate::core::{Area, Result};
use crate::grid::{Frame, blocks_over};
use crate::map::View;
use crate::runtime::Meter;
use crate::search::GoalArea;

/// The units of work in one visit to a tile.
const TILE_WORK: u64 = 24;

/// What a field is made from, checked against a map's frame.
pub(crate) struct FieldRequest {
    aim: Aim,
    options: FieldOptions,
    area: Area,
}

enum Aim {
    Toward(Vec<(GoalArea, u32)>),
    Away(FleeSource),
}

impl FieldRequest {
    pub fn toward(frame: &Frame, goals: &[FieldGoal], options: &FieldOptions) -> Result<Self> {
        Self::new(frame, Aim::Toward(goal_areas_of(frame, goals)?), options)
    }

    pub fn away(frame: &Frame, threats: &Threats, options: &FieldOptions) -> Result<Self> {
        Self::new(frame, Aim::Away(FleeSource::new(frame, threats)?), options)
    }

    fn new(frame: &Frame, aim: Aim, options: &FieldOptions) -> Result<Self> {
        options.influence.as_ref().map(|cost| cost.weights(frame)).transpose()?;
        Ok(Self { aim, options: options.clone(), area: options.limits(frame)?.0 })
    }

    /// Roughly the units of work that it takes.
    pub fn work(&self) -> u64 {
        if self.options.lazy { 0 } else { 2 * TILE_WORK * blocks_over(self.area).len() as u64 }
    }

    pub async fn make(self, view: &View, meter: &Meter) -> Result<Field> {
        let lazy = FieldOptions { lazy: true, ..self.options.clone() };
        let mut field = match self.aim {
            Aim::Toward(goal_areas) => Field::of_goal_areas(view, goal_areas, &lazy, meter).await?,
            Aim::Away(flee) => flee.field_in_slices(view, &lazy, meter).await?,
        };
        field.options.lazy = self.options.lazy;
        while !self.options.lazy && !field.is_complete() {
            let allowed = meter.left().div_ceil(TILE_WORK);
            let mut tiles = allowed;
            field.integration.advance(None, &mut tiles)?;
            meter.spend((allowed - tiles) * TILE_WORK).await;
        }
        Ok(field)
    }
}
