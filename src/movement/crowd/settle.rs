//! When an agent that cannot get onto its goal has come near enough.
//!
//! Those that have arrived at one goal would fill a disc round it. An agent that meets them inside that disc
//! stops. Outside it walks round them and pushes, which centres the group on its goal, until that gets it nowhere.

use super::stage::Views;
use super::walker::{Lead, Plan, Task, Walker, across};
use super::{AgentState, Crowd};
use crate::core::{Point, Result, Vec2};
use crate::memory::TryGrow;

/// The share of the ground that a group covers.
const PACKING: f64 = 0.7;
/// How many times the radius of that disc a group reaches only if walls are in its way.
const HEMMED: f64 = 1.4;
/// The seconds that an agent must be stalled by its goal before it settles.
const SETTLING: f64 = 0.4;
/// The least share of the headway that it wishes at which trying is worth it.
const CREEP: f64 = 0.1;
/// How fast it goes round a group, against how fast it goes at it.
const SIDESTEP: f64 = 0.5;
/// The seconds for which it tries to get round a group: with no headway, and with any.
const PERSISTENCE: (f64, f64) = (2.0, 8.0);

/// Equal for equal tasks. Only equality is ever used, as a field's key may be a handle.
type Errand = (u64, u64);

impl Task {
    /// The point that it leads to, with its floor unless any will do.
    fn goal(self) -> Option<(Option<u32>, Point)> {
        match self {
            Self::Seek(point) => Some((None, point)),
            Self::Reach(goal) => Some((Some(goal.floor), goal.position)),
            Self::Stand | Self::Flow(_) | Self::March(_) => None,
        }
    }

    fn errand(self) -> Option<Errand> {
        if let Self::Flow(key) = self {
            return Some((0, key));
        }
        let (floor, Point { x, y }) = self.goal()?;
        // Adding zero makes -0 and 0 alike, as they are when tasks are compared.
        let bits = |at: f32| u64::from((at + 0.0).to_bits());
        Some((floor.map_or(1, |floor| 2 + u64::from(floor)), bits(x) << 32 | bits(y)))
    }
}

fn has_settled(walker: &Walker) -> bool {
    matches!(walker.state, AgentState::Arrived | AgentState::Unreachable)
}

/// Sums over the agents that have settled for one errand.
#[derive(Clone, Copy, Default)]
struct Gathering {
    /// Of the squares of their radii.
    size: f64,
    /// Of their positions, each times that square.
    moment: Vec2,
}

/// Every gathering, worked out at most once in a step.
#[derive(Default)]
pub(super) struct Gatherings {
    /// In order of errand, each with the place of its first agent.
    sizes: Vec<(Errand, usize, Gathering)>,
    is_known: bool,
}

impl Gatherings {
    /// It makes room for every agent, so that the step in which they first settle allocates nothing.
    pub fn reset(&mut self, agents: usize) -> Result<()> {
        self.sizes.clear();
        self.is_known = false;
        self.sizes.make_room(agents)
    }

    fn of(&mut self, task: Task, walkers: &[Walker], plans: &[Plan]) -> Gathering {
        if !std::mem::replace(&mut self.is_known, true) {
            let settled = walkers.iter().enumerate().filter(|(_, walker)| has_settled(walker));
            self.sizes.extend(settled.filter_map(|(index, walker)| {
                let size = walker.radius * walker.radius;
                Some((plans[index].task.errand()?, index, Gathering { size, moment: walker.position * size }))
            }));
            self.sizes.sort_unstable_by_key(|&(errand, index, _)| (errand, index));
            self.sizes.dedup_by(|(errand, _, next), (kept, _, sum)| {
                if errand == kept {
                    (sum.size, sum.moment) = (sum.size + next.size, sum.moment + next.moment);
                }
                errand == kept
            });
        }
        let place =
            task.errand().and_then(|errand| self.sizes.binary_search_by_key(&errand, |size| size.0).ok());
        place.map_or(Gathering::default(), |place| self.sizes[place].2)
    }
}

impl Crowd {
    /// Has an agent that is held up arrive, if it is near enough. It was last asked `seconds` ago.
    pub(super) fn try_to_settle(&mut self, index: usize, views: &Views, seconds: f64, is_pressed: bool) {
        let (walker, task) = (&self.walkers[index], self.plans[index].task);
        let stage = &self.stages[walker.stage as usize];
        let is_by_goal = walker.stalled > SETTLING
            && (is_pressed || walker.touches_wall)
            && walker.lead == Lead::End
            && walker.left < (2.0 * walker.radius).max(0.75 * stage.cell)
            && (matches!(task, Task::Seek(_))
                || stage.sees(&views.ground(stage.profile).costs, walker.position, walker.aim));
        let is_in_group = self.meets_fellow(index) && {
            let Gathering { size, moment } = self.gatherings.of(task, &self.walkers, &self.plans);
            let walker = &mut self.walkers[index];
            let headway = walker.velocity.dot(walker.wish + walker.dodge) / walker.wish.dot(walker.wish);
            let rate = if headway < CREEP { 1.0 } else { PERSISTENCE.0 / PERSISTENCE.1 };
            // On a field, `left` runs to the near side of the goal's cell.
            let left = walker.left + if walker.lead == Lead::Field { 0.5 * stage.cell } else { 0.0 };
            let room = (size / PACKING).sqrt() + walker.radius;
            // A group that reaches far beyond its disc is hemmed in by walls, and will not give.
            walker.held += rate * seconds * if left > HEMMED * room { 1.0 + walker.stalled } else { 1.0 };
            let side = walker.wish.cross(moment - walker.position * size);
            walker.dodge = across(walker.wish) * if side > 0.0 { -SIDESTEP } else { SIDESTEP };
            left <= room || walker.held > PERSISTENCE.0
        };
        if is_by_goal || is_in_group {
            self.plans[index].arrive(&mut self.walkers[index]);
        }
    }

    /// Whether an agent is up against one that stands on its goal or has settled for it.
    fn meets_fellow(&self, index: usize) -> bool {
        let (walker, task) = (&self.walkers[index], self.plans[index].task);
        let goal_of =
            |task: Task| task.goal().map(|(floor, point)| (floor.unwrap_or(walker.floor), point.vector()));
        let is_there = |slot: usize| {
            let body = &self.neighbours.bodies[slot];
            let (offset, room) =
                (self.neighbours.positions[slot] - walker.position, walker.radius + body.radius);
            let is_ahead = offset.dot(offset) < 1.3 * room * room && offset.dot(walker.wish) > 0.0;
            if !(body.stands && is_ahead && body.floor == walker.floor) {
                return false;
            }
            let (fellow, its_task) =
                (&self.walkers[body.index as usize], self.plans[body.index as usize].task);
            let is_my_goal = |(floor, point): (u32, Vec2)| {
                goal_of(task).is_some_and(|goal| goal.0 == floor && (goal.1 - point).length() < room)
            };
            if fellow.max_speed == 0.0 {
                return is_my_goal((fellow.floor, fellow.position)) || walker.left < 1.25 * room;
            }
            has_settled(fellow) && (its_task == task || goal_of(its_task).is_some_and(is_my_goal))
        };
        let reach = Vec2::new(1.2, 1.2) * (walker.radius + self.neighbours.largest);
        self.neighbours
            .within(walker.floor, walker.position - reach, walker.position + reach)
            .flatten()
            .any(is_there)
    }
}
