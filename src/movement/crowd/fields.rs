//! Leading agents by flow fields, and keeping those up with the map.
//!
//! After an edit the fields take turns to be updated. The agents of one that waits keep the direction that they last
//! read. So their motion never depends on which version a field happens to show, and a saved crowd needs none.

use super::floors::{FloorContext, Views};
use super::motion::{Flags, Lead, Motion, unit};
use super::plan::{Plan, Task};
use super::planning::Budget;
use super::steering::TOLERANCE;
use super::{AgentState, Crowd, walls};
use crate::core::{Error, Result, Vec2, cell_cost};
use crate::field::{Advice, Field};
use crate::map::Map;
use crate::memory::TryGrow;
use crate::path::{PathPoint, Via, WorldView};

/// Lends the field with a key to a reader. If the field is gone, the reader is not called.
pub(crate) type Lender<'a, E> =
    &'a mut dyn FnMut(u64, &mut dyn FnMut(&mut Field) -> Result<()>) -> Result<(), E>;

/// A field that agents follow, or a free place for one.
#[derive(Default)]
pub(super) struct Followed {
    pub key: u64,
    pub is_used: bool,
    /// Whether it waits for its turn to be updated.
    pub is_due: bool,
    /// The slots of its agents.
    pub members: Vec<u32>,
}

impl Crowd {
    /// The place of a field among the crowd's, which is added if it is new.
    pub(super) fn place_of_field(&mut self, key: u64) -> Result<u32> {
        let known = self.fields.iter().position(|field| field.is_used && field.key == key);
        let place =
            known.or(self.fields.iter().position(|field| !field.is_used)).unwrap_or(self.fields.len());
        if place == self.fields.len() {
            self.fields.try_push(Followed::default())?;
        }
        let field = &mut self.fields[place];
        (field.key, field.is_used, field.is_due) = (key, true, field.is_due && known.is_some());
        self.is_grouped = false;
        Ok(place as u32)
    }

    /// Checks the fields in use. Agents whose field is gone stop.
    pub(super) fn check_fields<E: From<Error>>(&mut self, map: &Map, lend: Lender<E>) -> Result<(), E> {
        for place in 0..self.fields.len() {
            let (followed, mut is_gone) = (&self.fields[place], true);
            if followed.members.is_empty() {
                continue;
            }
            lend(followed.key, &mut |field| {
                is_gone = false;
                field.is_stale(map)?;
                followed.members.iter().try_for_each(|&slot| {
                    self.check_profile(&self.motions[slot as usize], field.profile(), "field")
                })
            })?;
            for member in 0..if is_gone { self.fields[place].members.len() } else { 0 } {
                let slot = self.fields[place].members[member];
                self.drop_task(self.motions[slot as usize].index as usize);
            }
        }
        Ok(())
    }

    /// Updates the fields whose turn it is.
    pub(super) fn update_fields<E: From<Error>>(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        lend: Lender<E>,
    ) -> Result<(), E> {
        let (count, first) = (self.fields.len(), self.clock.next_field as usize);
        for place in (0..count).map(|turn| (first + turn) % count) {
            let followed = &mut self.fields[place];
            if followed.is_used && followed.is_due && budget.field_updates > 0 {
                (followed.is_due, self.clock.next_field) = (false, place as u32 + 1);
                budget.field_updates -= 1;
            }
            // One that is not due is stale only if it is new to the crowd, or the crowd has been restored.
            if followed.is_used && !followed.is_due {
                lend(followed.key, &mut |field| field.update(map))?;
            }
        }
        Ok(())
    }

    /// Sets the desired velocity of each agent that follows a field.
    pub(super) fn flow<E: From<Error>>(
        &mut self,
        views: &Views,
        seconds: f64,
        lend: Lender<E>,
    ) -> Result<(), E> {
        let is_led = |motion: &Motion| {
            motion.lead == Lead::Field
                && (motion.is_under_way() || motion.state == AgentState::Unreachable)
                && !motion.flags.has(Flags::IN_WALL | Flags::PAUSED | Flags::UNSURVEYED)
        };
        for followed in self.fields.iter().filter(|followed| followed.is_used) {
            if followed.is_due {
                for &slot in &followed.members {
                    let motion = &mut self.motions[slot as usize];
                    if is_led(motion) && motion.is_under_way() {
                        motion.head(
                            motion.aim,
                            f64::from(motion.left) - motion.velocity.dot(motion.aim) * seconds,
                            seconds,
                        );
                    }
                }
                continue;
            }
            lend(followed.key, &mut |field| {
                let ground = views.ground(field.profile());
                for &slot in &followed.members {
                    let motion = &mut self.motions[slot as usize];
                    if is_led(motion) {
                        let context = &self.scratch.contexts[motion.context as usize];
                        follow(
                            motion,
                            &mut self.plans[motion.index as usize],
                            field,
                            context,
                            ground,
                            seconds,
                        )?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

#[inline]
fn follow(
    motion: &mut Motion,
    plan: &mut Plan,
    field: &mut Field,
    context: &FloorContext,
    ground: WorldView,
    seconds: f64,
) -> Result<()> {
    let (surface, at) = (ground.costs.surface, context.grid_point(motion.position));
    let mut steer = field.steer(motion.floor, at)?;
    // Where only the field's filter bars the cell, no wall pushes the agent out, so it walks out.
    if steer.advice == Advice::Blocked && steer.way.length() > 0.0 && surface.is_open(steer.cell) {
        let beyond = context.locate(&ground, motion.whereabouts().at(context.position(at + steer.way)));
        let floor = if context.is_level { surface.stack.floor_of(beyond) } else { motion.floor };
        (steer.advice, steer.cost) = (Advice::Move, field.steer(floor, beyond)?.cost);
    }
    if motion.state == AgentState::Unreachable
        && !matches!(steer.advice, Advice::Unreachable | Advice::Blocked)
    {
        motion.begin(AgentState::Moving);
    }
    // One that is on the point of a corner goes through, whatever the field says of that very spot.
    let begun = motion.squeeze.take().filter(|&corner| walls::is_at_corner(surface, at, corner));
    match steer.advice {
        Advice::Move => {
            // The cost tells how far it is to the goal, if the ground is like that here.
            let weight = match surface.summary.is_uniform() {
                true => surface.summary.least,
                false => surface.weights.get(steer.cell).map_or(1, |weight| weight.get()),
            };
            let cells = steer.cost.in_cells() / (cell_cost(weight.max(1)));
            let left = (cells - 0.5).max(0.5) * context.cell;
            motion.aim = unit(context.transform.vector_to_world(steer.way));
            motion.head(motion.aim, left, seconds);
            if left <= f64::from(-motion.beyond) {
                plan.arrive(motion);
            } else if context.cuts_corners
                && let Some(corner) =
                    begun.or_else(|| walls::corner_to_cut(surface, at, unit(steer.way) * 4.0))
                && let beyond = surface.neighbour(steer.cell, corner)
                && field.steer(ground.frame.floor_at(beyond), surface.lattice.centre(beyond))?.cost
                    < steer.cost
            {
                motion.squeeze = Some(corner);
            }
        }
        Advice::Arrived => {
            let way = context.position(surface.lattice.centre(steer.cell)) - motion.position;
            motion.aim = unit(way);
            motion.head(motion.aim, way.length(), seconds);
            let is_pushed_off = motion.flags.has(Flags::TOUCHES_AGENT) && motion.velocity.dot(way) < 0.0;
            if way.length() <= (TOLERANCE * context.cell).max((-motion.beyond).into()) || is_pushed_off {
                plan.arrive(motion);
            }
        }
        Advice::TakeLink => {
            if let Some(hop) = surface.hops.between(surface.lattice.cell_at(at), steer.cell) {
                let end = PathPoint { via: Via::Link(hop.user_id), ..ground.centre(hop.to) };
                plan.enter_link(
                    motion,
                    end,
                    ground.footing().and_then(|footing| footing.height(end)).unwrap_or(0.0),
                );
            }
        }
        Advice::Unreachable | Advice::Blocked => {
            motion.begin(AgentState::Unreachable);
            motion.aim = Vec2::default();
        }
    }
    debug_assert!(matches!(plan.intent.task, Task::Flow(_)));
    Ok(())
}
