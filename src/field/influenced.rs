//! A field's influence: a fixed extra cost, which stays through updates until the caller gives another.

use super::flow::Source;
use super::seeds::Seeds;
use super::{Field, FieldOptions};
use crate::core::{Result, Weight};
use crate::grid::{Frame, Plane};
use crate::influence::InfluenceCost;
use crate::map::Map;
use crate::memory::TryGrow;
use crate::runtime::at_once;

impl Field {
    /// Catches up with the field's map, under another influence or none. The field then equals a fresh one. It is
    /// computed anew, unless the extra costs are those that it has, when this is [`Self::update`].
    pub fn set_influence(&mut self, map: &Map, influence: Option<InfluenceCost>) -> Result<()> {
        if influence == self.options.influence {
            return self.update(map);
        }
        // This refuses any other map.
        self.is_stale(map)?;
        let options = &FieldOptions { influence, ..self.options };
        let view = &map.view(options.profile)?;
        *self = match &self.source {
            Source::FleeSource(flee) => flee.field(view, options)?,
            Source::GoalAreas(goal_areas) => {
                at_once(async |meter| Self::of_goal_areas(view, copy_of(goal_areas)?, options, meter).await)?
            }
            Source::Fixed => {
                let seeds = Seeds::listed(copy_of(self.integration.seeds.goals())?);
                Self::from_starts(view, seeds, Source::Fixed, options, None)?
            }
        };
        Ok(())
    }
}

fn copy_of<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    copy.make_room(items.len())?;
    copy.extend(items);
    Ok(copy)
}

/// The sum of a field's `own` extra weights and those of its influence.
pub(super) fn all_extra(
    frame: &Frame,
    own: Option<Plane<Weight>>,
    influence: Option<&InfluenceCost>,
) -> Result<Option<Plane<Weight>>> {
    let Some(influence) = influence else { return Ok(own) };
    let more = influence.weights(frame)?;
    let Some(mut sum) = own else { return Ok(Some(more.clone())) };
    sum.reserve(frame.all())?;
    for y in frame.all().rows() {
        sum.row_mut(y).iter_mut().zip(more.row(y)).for_each(|(sum, &more)| *sum = sum.saturating_add(more));
    }
    Ok(Some(sum))
}
