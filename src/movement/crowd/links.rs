//! Takes agents across links, each when there is room at the far end.
//!
//! One that can be pushed is nudged off the spot. As two queues can stand on each other's far ends, the agent waits only so
//! long for that.

use super::floors::Views;
use super::level::Whereabouts;
use super::motion::{Flags, Motion, unit};
use super::{AgentState, Crowd, escape};
use crate::core::{Result, Vec2};

/// The overlap that an agent may land with, as a share of the sum of the radii.
const LANDING: f64 = 0.2;
/// The seconds for which it waits for one that is held up too. For one that stands it is four times that.
const PATIENCE: f32 = 1.5;

impl Crowd {
    pub(super) fn cross_links(&mut self, views: &Views) -> Result<()> {
        if self.scratch.crossers.is_empty() {
            return Ok(());
        }
        self.scratch.grid.sort(&self.motions);
        let mut landed = 0;
        for place in 0..self.scratch.crossers.len() {
            let slot = self.scratch.crossers[place] as usize;
            let index = self.motions[slot].index as usize;
            let is_free = self.plans[index].link.is_some_and(|end| {
                self.clear_spot(slot, Whereabouts::new(end, self.plans[index].link_height), landed)
            });
            let (motion, plan) = (&mut self.motions[slot], &mut self.plans[index]);
            motion.flags.set(Flags::WANTS_LINK, false);
            if is_free {
                motion.begin(AgentState::Moving);
                plan.cross_link(motion);
                escape::survey(motion, &mut self.floors, &mut self.scratch.contexts, views)?;
                (self.scratch.crossers[landed], landed) = (slot as u32, landed + 1);
            } else {
                // It is held up, as by a wall.
                (plan.link, motion.steering.x) = (None, -1.0);
            }
        }
        self.scratch.crossers.clear();
        Ok(())
    }

    /// Nudges those on a link's far end, and says whether an agent may land there. The first `landed` crossers have moved
    /// since the grid was sorted.
    fn clear_spot(&mut self, slot: usize, end: Whereabouts, landed: usize) -> bool {
        let (grid, agent, spot) = (&self.scratch.grid, self.motions[slot], end.position);
        let mut is_free = true;
        let mut look_at = |other: &mut Motion| {
            let offset = other.position - spot;
            let is_in_the_way = grid.altitudes.meet(other.whereabouts(), end)
                && other.index != agent.index
                && other.radius.min(agent.radius) > 0.0
                && (agent.heeds(other) || other.heeds(&agent))
                && offset.length() < (1.0 - LANDING) * (agent.radius() + other.radius());
            if !is_in_the_way {
                return;
            }
            // One that is under way will leave, or is waiting to come the other way.
            let will_leave = other.is_under_way() && !other.is_fixed();
            is_free &= match will_leave {
                true => agent.waited.min(other.waited) > PATIENCE,
                false => other.is_pushed_by(&agent) && agent.waited > 4.0 * PATIENCE,
            };
            if !will_leave && other.is_pushed_by(&agent) {
                let away = if offset == Vec2::default() { other.heading.vector() } else { unit(offset) };
                other.velocity = away * (f64::from(other.max_speed) / 2.0);
            }
        };
        let reach = Vec2::new(1.0, 1.0) * (agent.radius() + grid.largest);
        grid.within(end.floor, spot - reach, spot + reach, |run| {
            grid.order[run].iter().for_each(|&other| look_at(&mut self.motions[other as usize]));
        });
        self.scratch.crossers[..landed].iter().for_each(|&other| look_at(&mut self.motions[other as usize]));
        is_free
    }
}
