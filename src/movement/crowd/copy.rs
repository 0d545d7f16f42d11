//! Copying a whole crowd, as a rollback does.

use super::fields::Followed;
use super::knowledge::Known;
use super::plan::Plan;
use super::squad::Squad;
use super::{Arrays, Crowd};
use crate::core::Result;
use crate::memory::TryGrow;

/// Makes sure that a list can become as long as another without failing.
fn room_for<T>(list: &mut Vec<T>, other: &[T]) -> Result<()> {
    list.make_room(other.len().saturating_sub(list.len()))
}

/// [`room_for`] for a list of things that hold lists themselves. It may be left with spare items at its end.
fn deep_room_for<T: Default>(
    list: &mut Vec<T>,
    other: &[T],
    room: impl Fn(&mut T, &T) -> Result<()>,
) -> Result<()> {
    room_for(list, other)?;
    list.resize_with(list.len().max(other.len()), T::default);
    list.iter_mut().zip(other).try_for_each(|(item, other)| room(item, other))
}

impl Crowd {
    /// Becomes the same as another crowd, agents' ids included, and then goes on as that would. It uses its memory again,
    /// and if it fails it changes nothing.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        let lengths = (self.plans.len(), self.squads.len(), self.knowledge.len(), self.fields.len());
        let room = self.make_room_for(other);
        let (plans, squads, knowledge, fields) = if room.is_ok() {
            (other.plans.len(), other.squads.len(), other.knowledge.len(), other.fields.len())
        } else {
            lengths
        };
        self.plans.truncate(plans);
        self.squads.truncate(squads);
        self.knowledge.truncate(knowledge);
        self.fields.truncate(fields);
        room?;

        if self.ids != other.ids {
            self.ids.clone_from(&other.ids);
            self.indexes.clear();
            self.indexes.extend(other.ids.iter().copied().zip(0..));
        }
        for (plan, Plan { agent, intent, route, link, link_height }) in
            self.plans.iter_mut().zip(&other.plans)
        {
            (plan.agent, plan.intent, plan.link, plan.link_height) = (*agent, *intent, *link, *link_height);
            plan.route.0.clone_from(&route.0);
        }
        for (squad, Squad { is_used, is_unchecked, track, orders, knowledge, .. }) in
            self.squads.iter_mut().zip(&other.squads)
        {
            (squad.is_used, squad.is_unchecked, squad.orders, squad.knowledge) =
                (*is_used, *is_unchecked, *orders, *knowledge);
            squad.track.stations.clone_from(&track.stations);
        }
        for (known, Known { filter, map, watch, is_used, .. }) in
            self.knowledge.iter_mut().zip(&other.knowledge)
        {
            known.filter.copy(filter)?;
            (known.map, known.watch, known.is_used) = (map.clone(), *watch, *is_used);
        }
        for (field, &Followed { key, is_used, is_due, .. }) in self.fields.iter_mut().zip(&other.fields) {
            (field.key, field.is_used, field.is_due) = (key, is_used, is_due);
        }
        let Arrays { positions, velocities, headings, floors, states } = &other.arrays;
        self.arrays.positions.clone_from(positions);
        self.arrays.velocities.clone_from(velocities);
        self.arrays.headings.clone_from(headings);
        self.arrays.floors.clone_from(floors);
        self.arrays.states.clone_from(states);
        self.slots.clone_from(&other.slots);
        self.motions.clone_from(&other.motions);
        self.events.clone_from(&other.events);
        self.floors.clone_from(&other.floors);
        (self.options, self.clock, self.is_grouped, self.scratch.is_grid_current) =
            (other.options, other.clock, false, false);
        Ok(())
    }

    fn make_room_for(&mut self, other: &Self) -> Result<()> {
        self.reserve(other.ids.len())?;
        room_for(&mut self.events, &other.events)?;
        room_for(&mut self.floors, &other.floors)?;
        deep_room_for(&mut self.fields, &other.fields, |_, _| Ok(()))?;
        deep_room_for(&mut self.plans, &other.plans, |plan, other| {
            room_for(&mut plan.route.0, &other.route.0)
        })?;
        deep_room_for(&mut self.squads, &other.squads, |squad, other| {
            room_for(&mut squad.track.stations, &other.track.stations)
        })?;
        deep_room_for(&mut self.knowledge, &other.knowledge, |known, other| {
            known.filter.make_room_for(&other.filter)
        })
    }
}
