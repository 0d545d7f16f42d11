//! When an agent that cannot get onto its goal has come near enough.
//!
//! Those that have arrived at one goal would fill a disc round it. An agent that meets them inside that disc stops.
//! Outside it walks round them until that gets it nowhere, and they shuffle on until the goal is in their middle.

use super::floors::Views;
use super::level::{Whereabouts, seat_goal};
use super::motion::{Flags, Lead, Motion, limited, unit};
use super::plan::Task;
use super::steering::REVIEW;
use super::{AgentState, Crowd};
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;

/// The share of the ground that a group covers.
const PACKING: f64 = 0.7;
/// The seconds for which an agent must be held up before it settles: by its goal, and by a group that is hemmed in.
const BY_GOAL: f32 = 0.3;
/// The seconds in which a gathering means to centre itself, and the most of their speed that its agents use for that.
const CENTRING: f64 = 1.5;
const SHUFFLE: f64 = 0.25;
/// The seconds for which it tries to get further into a group.
const BY_GROUP: f32 = 1.12;

/// The agents that have settled at one goal.
#[derive(Clone, Copy, Default)]
struct Gathering {
    goal_key: u32,
    first_slot: u32,
    /// The sum of the squares of their radii, and of their positions times those.
    size: f64,
    moment: Vec2,
    /// Whether any is pressed against a wall.
    is_walled: bool,
    /// The goal, once a newcomer has found that they stand short of it.
    centre: Option<Vec2>,
}

impl Gathering {
    /// The radius of the disc that they would fill.
    fn radius(&self) -> f64 {
        (self.size / PACKING).sqrt()
    }

    fn middle(&self) -> Vec2 {
        self.moment * (1.0 / (self.size + 1e-150))
    }
}

/// All gatherings. They are worked out at most once in a step.
#[derive(Default)]
pub(super) struct Gatherings {
    /// In order of key.
    all: Vec<Gathering>,
    is_known: bool,
    must_make_room: bool,
}

impl Gatherings {
    /// It makes room for every agent, so that the step in which they first settle allocates nothing.
    pub fn reset(&mut self, agents: usize) -> Result<()> {
        self.all.clear();
        (self.is_known, self.must_make_room) = (false, false);
        self.all.make_room(agents)
    }

    fn place_of(&self, goal_key: u32) -> Option<usize> {
        self.all.binary_search_by_key(&goal_key, |gathering| gathering.goal_key).ok()
    }

    /// The gathering that an agent has met. It is to make room if it stands short of the goal.
    fn met_by(&mut self, newcomer: &Motion, left: f64, motions: &[Motion]) -> Gathering {
        if !std::mem::replace(&mut self.is_known, true) {
            for (first_slot, motion) in (0..).zip(motions).filter(|(_, motion)| motion.has_settled()) {
                let (goal_key, size) = (motion.goal_key, motion.radius() * motion.radius());
                let moment = motion.position * size;
                self.all.push(Gathering {
                    goal_key,
                    first_slot,
                    size,
                    moment,
                    is_walled: motion.flags.has(Flags::TOUCHES_WALL),
                    centre: None,
                });
            }
            self.all.sort_unstable_by_key(|gathering| (gathering.goal_key, gathering.first_slot));
            self.all.dedup_by(|next, kept| {
                if next.goal_key == kept.goal_key {
                    (kept.size, kept.moment) = (kept.size + next.size, kept.moment + next.moment);
                    kept.is_walled |= next.is_walled;
                }
                next.goal_key == kept.goal_key
            });
        }
        let Some(place) = self.place_of(newcomer.goal_key) else { return Gathering::default() };
        let gathering = &mut self.all[place];
        let goal = newcomer.position + unit(newcomer.desired) * left;
        if matches!(newcomer.lead, Lead::End | Lead::Field)
            && (goal - gathering.middle()).dot(unit(newcomer.desired)) > newcomer.radius()
            && left < 2.0 * gathering.radius()
            && !gathering.is_walled
        {
            (gathering.centre, self.must_make_room) = (Some(goal), true);
        }
        *gathering
    }

    /// Has the gatherings that stand short of their goals shuffle toward them.
    pub fn make_room(&mut self, motions: &mut [Motion]) {
        if !std::mem::take(&mut self.must_make_room) {
            return;
        }
        for motion in motions
            .iter_mut()
            .filter(|it| it.has_settled() && !it.flags.has(Flags::HOLDS | Flags::STANDS_FIRM))
        {
            if let Some(gathering) = self.place_of(motion.goal_key).map(|place| self.all[place])
                && let Some(centre) = gathering.centre
                && (motion.position - centre).length() < 2.0 * gathering.radius()
            {
                let wanted = (centre - gathering.middle()) * (1.0 / CENTRING);
                motion.desired = limited(wanted, SHUFFLE * f64::from(motion.max_speed));
            }
        }
    }
}

impl Crowd {
    /// Has an agent that is held up arrive, if it is near enough.
    pub(super) fn try_to_settle(&mut self, slot: usize, views: &Views, meets_fellow: bool) -> Result<()> {
        let motion = &self.motions[slot];
        let (plan, context) =
            (&mut self.plans[motion.index as usize], &self.scratch.contexts[motion.context as usize]);
        let (task, left) = (plan.intent.task, f64::from(motion.left));
        if !motion.is_under_way()
            || matches!(task, Task::Chase(_) | Task::March(_))
            || motion.lead == Lead::Nothing
        {
            return Ok(());
        }
        let view = views.view(context.profile);
        let height = plan.route.next().map_or(motion.height, |next| next.height);
        let aim = Whereabouts { height, ..motion.whereabouts().at(motion.aim) };
        let is_by_goal = motion.waited > BY_GOAL
            && !motion.flags.has(Flags::MEETS_STRANGER)
            && motion.lead == Lead::End
            && left < (2.0 * motion.radius()).max(0.75 * context.cell)
            && (matches!(task, Task::Seek(_))
                || context.sees(&views.ground(context.profile), motion.whereabouts(), aim));
        let is_within_goal = || {
            let (Task::Enter(goal), true) = (task, motion.flags.has(Flags::TOUCHES_AGENT)) else {
                return false;
            };
            let cell = view.surface.lattice.cell_at(context.grid_point(motion.position));
            let goal = seat_goal(&view.content, goal, plan.intent.arrival.height);
            let area = goal
                .and_then(|goal| goal.clipped(&view.content.frame))
                .filter(|_| view.surface.area().contains(cell));
            area.is_some_and(|area| area.fitted(&view.surface).holds(&view.content, &view.surface, cell))
        };
        // The places of a squad may be more than the ground at its goal has room for.
        let is_hemmed_in = plan.intent.member.squad_key != 0
            && motion.state == AgentState::Blocked
            && motion.flags.has(Flags::MEETS_SETTLER);
        let mut side = 0.0;
        let is_in_group = meets_fellow && {
            // On a field, `left` runs to the near side of the goal's cell.
            let left = left + if motion.lead == Lead::Field { 0.5 * context.cell } else { 0.0 };
            let gathering = self.scratch.gatherings.met_by(motion, left, &self.motions);
            let is_in_disc = left <= gathering.radius() + motion.radius();
            let is_stuck = motion.velocity.length() < 0.15 * f64::from(motion.max_speed);
            plan.intent.settling += REVIEW as f32 * if is_stuck { 1.0 } else { 0.25 };
            side = -motion.desired.cross(gathering.middle() - motion.position);
            is_in_disc || plan.intent.settling > BY_GROUP
        };
        // One that is to reach an area looks for a free part of it, and has not arrived until it is there.
        if let (Task::Enter(_), false) = (task, plan.intent.falls_short) {
            if is_within_goal() {
                plan.arrive(&mut self.motions[slot]);
            } else if meets_fellow && self.clock.seconds >= plan.intent.next_detour {
                self.motions[slot].flags.set(Flags::WANTS_DETOUR, true);
            }
        } else if is_by_goal || is_in_group || is_hemmed_in {
            plan.arrive(&mut self.motions[slot]);
        } else if meets_fellow {
            self.motions[slot].go_round(side);
        }
        Ok(())
    }
}
