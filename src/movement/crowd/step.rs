//! One step: catch up with the map, search, and then move in substeps short enough to miss nothing.

use super::flow::Lender;
use super::route::Guide;
use super::stage::{Stage, Views};
use super::walker::{Lead, Task};
use super::{AgentState, Crowd, escape};
use crate::core::{Error, Result, Vec2, ensure};
use crate::field::Field;
use crate::map::Map;
use crate::memory::TryGrow;

/// The furthest that an agent goes in a substep, in cells. A field's direction holds for half a cell.
pub(super) const STRIDE: f64 = 0.45;
/// The most substeps in a step. Agents that would need more go slower.
const MAX_SUBSTEPS: f64 = 256.0;
/// An agent looks round once in this many substeps.
pub(super) const TURNS: usize = 4;

impl Crowd {
    /// Moves every agent on by `seconds`. `fields` are those that [orders](super::Order::FollowField) name; the
    /// ones in use are brought up to date with the map.
    pub fn step(&mut self, map: &Map, fields: &mut [Field], seconds: f32) -> Result<()> {
        let count = fields.len();
        self.step_with(map, seconds, &mut |key, read| {
            let missing =
                || Error::InvalidArgument(format!("agents follow field {key}, but {count} were given"));
            read(usize::try_from(key).ok().and_then(|key| fields.get_mut(key)).ok_or_else(missing)?)
        })
    }

    /// [`Self::step`] with fields that are borrowed one at a time.
    pub(crate) fn step_with<E: From<Error>>(
        &mut self,
        map: &Map,
        seconds: f32,
        lend: Lender<E>,
    ) -> Result<(), E> {
        ensure!(
            seconds >= 0.0 && seconds.is_finite(),
            "the time step is {seconds}; it must be finite and zero or more"
        );
        if seconds == 0.0 || self.walkers.is_empty() {
            return Ok(());
        }
        let version = map.content()?.version();
        let views = self.set_stages(map)?;
        self.group()?;
        self.update_fields(map, lend)?;
        self.neighbours.make_room(self.walkers.len())?;
        self.gatherings.reset(self.walkers.len())?;

        // Another thread may edit the map as the views are taken, and a survey that fails must be made again.
        let is_edited = self.version.take() != Some(version) || views.any_after(version.revision);
        let substeps = (f64::from(seconds) * self.survey(&views, is_edited)?).ceil().clamp(1.0, MAX_SUBSTEPS);
        self.version = Some(version);
        let (seconds, mut searches) = (f64::from(seconds) / substeps, self.options.searches_per_step);
        let outcome = (0..substeps as u32).try_for_each(|_| {
            self.tick = self.tick.wrapping_add(1);
            self.group()?;
            self.march(&views, seconds, &mut searches)?;
            self.search(&views, &mut searches)?;
            self.flow(&views, seconds, lend)?;
            self.guide(&views, seconds)?;
            self.neighbours.sort(&self.walkers);
            self.neighbours.find_contacts(&self.plans, seconds);
            self.advance(&views, seconds);
            Ok(())
        });
        (0..self.walkers.len()).for_each(|index| self.publish(index));
        outcome
    }

    /// Drops the stages that no agent is on, fits the others to the map, and gives their views.
    fn set_stages<'a>(&mut self, map: &'a Map) -> Result<Views<'a>> {
        if self.stages.len() > 1 {
            self.stages.iter_mut().for_each(|stage| stage.is_empty = true);
            self.walkers.iter().for_each(|walker| self.stages[walker.stage as usize].is_empty = false);
            while let Some(place) = self.stages.iter().position(|stage| stage.is_empty) {
                self.stages.swap_remove(place);
                let moved =
                    self.walkers.iter_mut().filter(|walker| walker.stage as usize == self.stages.len());
                moved.for_each(|walker| walker.stage = place as u32);
            }
        }
        let mut views = Views::new(map);
        for stage in &mut self.stages {
            *stage = Stage::new(views.load(stage.profile)?, stage.floor)?;
        }
        Ok(views)
    }

    /// Lists the agents of each field and squad, if that may have changed.
    fn group(&mut self) -> Result<()> {
        if self.is_grouped {
            return Ok(());
        }
        self.flocks.clear();
        self.squads.iter_mut().for_each(|squad| squad.members.clear());
        for (index, plan) in self.plans.iter().enumerate() {
            match plan.task {
                Task::Flow(key) => self.flocks.try_push((key, index))?,
                Task::March(squad) => self.squads[squad].members.try_push(index)?,
                _ => (),
            }
        }
        self.flocks.sort_unstable();
        for squad in &mut self.squads {
            squad.members.sort_unstable_by_key(|&index| (self.plans[index].rank, index));
            squad.is_over |= squad.members.is_empty();
        }
        self.is_grouped = true;
        Ok(())
    }

    /// Has agents look at the ground under them if it may have changed. Gives the substeps that a second needs.
    fn survey(&mut self, views: &Views, is_edited: bool) -> Result<f64> {
        let mut rate = 0.0;
        self.squads.iter_mut().for_each(|squad| squad.is_unchecked |= is_edited);
        for (walker, plan) in self.walkers.iter_mut().zip(&mut self.plans) {
            walker.is_unchecked |= is_edited;
            if is_edited || walker.is_unsurveyed {
                escape::survey(walker, plan, &mut self.stages, views)?;
            }
            let cell = self.stages[walker.stage as usize].cell;
            let stride = if walker.radius > 0.0 { (0.5 * walker.radius).max(0.1 * cell) } else { cell };
            let stride = stride.min(STRIDE * cell);
            if walker.max_speed > rate * stride {
                rate = walker.max_speed / stride;
            }
        }
        Ok(rate)
    }

    /// Gives searches to the agents that want one, in turn.
    fn search(&mut self, views: &Views, searches: &mut u32) -> Result<()> {
        let (count, first) = (self.walkers.len(), self.next_to_search.min(self.walkers.len()));
        for index in (first..count).chain(0..first) {
            let walker = &mut self.walkers[index];
            if *searches == 0 {
                break;
            }
            if walker.wants_search && !walker.is_in_wall && walker.state != AgentState::AtLink {
                let stage = &self.stages[walker.stage as usize];
                let mut guide = Guide { views, stage, query: &mut self.query, path: &mut self.path };
                guide.search(walker, &mut self.plans[index], self.options.mode)?;
                (*searches, self.next_to_search) = (*searches - 1, index + 1);
            }
        }
        Ok(())
    }

    /// Works out the wish of each agent that follows no field, and then the drive of all.
    fn guide(&mut self, views: &Views, seconds: f64) -> Result<()> {
        for (index, (walker, plan)) in self.walkers.iter_mut().zip(&mut self.plans).enumerate() {
            if walker.lead != Lead::Field && !walker.is_in_wall {
                let stage = &self.stages[walker.stage as usize];
                let mut guide = Guide { views, stage, query: &mut self.query, path: &mut self.path };
                guide.lead(walker, plan, self.tick.wrapping_add(index), seconds)?;
            }
            if walker.is_unsurveyed {
                escape::survey(walker, plan, &mut self.stages, views)?;
            }
            if walker.state != AgentState::Moving || walker.is_in_wall {
                (walker.wish, walker.dodge) = (Vec2::default(), Vec2::default());
            }
            walker.accelerate(seconds);
        }
        Ok(())
    }
}
