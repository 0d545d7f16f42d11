//! How agents keep out of one another's way: by looking ahead, and failing that by contact.
//!
//! Contact takes away the velocity with which two agents would run into each other, and parts those that overlap
//! without giving them any. So it never adds energy, and a group that stands comes to rest. One of the two has
//! the right of way and the other does most of the giving, so that a crowd cannot lock into an arch at a door.

use super::neighbours::{Body, CONTACT, Neighbours};
use super::walker::{Plan, Walker, across, limited, unit};
use crate::core::{GOLDEN, Vec2};

/// The overlap that is let be, as a share of the sum of two radii.
const SLOP: f64 = 0.03;
/// The overlap at which an agent stops pressing on another.
const SOFTNESS: f64 = 0.08;
/// How many times as much as the other an agent gives, if that one has the right of way.
const DEFERENCE: f64 = 8.0;
/// The overlap at which the right of way counts for nothing.
const CRUSH: f64 = 0.3;
/// An agent that has been held up or pushed along for the first of these seconds begins to squeeze past those
/// that go another way, and by the second nothing holds it.
pub(super) const PATIENCE: (f64, f64) = (2.5, 4.0);
/// How far an agent looks ahead: in seconds, and at most in its own radii.
const FORESIGHT: (f64, f64) = (1.0, 10.0);
/// It means to pass another at this many times the sum of their radii.
const BERTH: f64 = 1.15;
/// The most agents that it takes into account.
const MAX_SEEN: usize = 24;
/// The least share of its speed that it keeps in a queue.
const CRAWL: f64 = 0.3;
/// The seconds by which it follows another.
const HEADWAY: f64 = 0.15;

/// The sum of what its contacts do to an agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    /// What is left of its drive.
    pub drive: Vec2,
    /// The moves that would part it from those that it overlaps.
    pub parting: Vec2,
    /// Its shares of those partings. Dividing by their sum keeps many contacts from overshooting.
    pub shares: f64,
    /// Whether it is up against an agent that stands.
    pub is_barred: bool,
    /// Whether it is up against any.
    pub is_touched: bool,
}

impl Contact {
    #[inline(always)]
    pub fn none(walker: &Walker) -> Self {
        Self { drive: walker.drive, ..Self::default() }
    }
}

impl Neighbours {
    /// Adds the contact between two slots, if they have one.
    #[inline(always)]
    pub(super) fn touch(
        &self,
        slot: usize,
        other: usize,
        plans: &[Plan],
        seconds: f64,
        contacts: &mut [Contact],
    ) {
        let (a, b, offset) =
            (&self.bodies[slot], &self.bodies[other], self.positions[other] - self.positions[slot]);
        let (square, mut room) = (offset.dot(offset), a.radius + b.radius);
        let relative = contacts[slot].drive - contacts[other].drive;
        let closing = relative.dot(offset) * seconds;
        // The gap is at least (square - room²) / ((CONTACT + 1) room) and the distance at least room.
        let is_clear = square - room * room >= (CONTACT + 1.0) * closing.max(0.0);
        if is_clear
            || square > CONTACT * CONTACT * room * room
            || a.floor != b.floor
            || a.is_fixed && b.is_fixed
        {
            return;
        }
        let waited = f64::from(a.stalled.max(b.stalled));
        let task = |body: &Body| plans[body.index as usize].task;
        if waited > PATIENCE.0
            && a.wish.dot(b.wish) <= 0.0
            && !(a.is_fixed || b.is_fixed)
            && task(a) != task(b)
        {
            room *= ((PATIENCE.1 - waited) / (PATIENCE.1 - PATIENCE.0)).max(0.0);
        }
        let distance = square.sqrt();
        let normal =
            if distance > 1e-9 * a.radius { offset * (1.0 / distance) } else { any_way(a.index, b.index) };
        let gap = distance - room;
        let excess = (relative.dot(normal) - gap.max(0.0) / seconds).max(0.0);
        let overlap = if -gap > SLOP * room { -gap } else { 0.0 };
        let share = a.share(b, offset, (overlap / (CRUSH * (a.radius + b.radius))).min(1.0));
        for (slot, share, toward, other) in [(slot, share, normal, b), (other, 1.0 - share, normal * -1.0, a)]
        {
            let contact = &mut contacts[slot];
            let mut brake = share * excess;
            (contact.is_barred, contact.is_touched) = (contact.is_barred | other.stands, true);
            if overlap > 0.0 {
                contact.parting = contact.parting - toward * (share * overlap);
                contact.shares += share;
                // The deeper it is in another, the less it presses on, so no pressure builds up in a queue.
                let most = other.velocity.dot(toward).max(0.0) + (SOFTNESS * room - overlap) / seconds;
                brake = brake.max(contact.drive.dot(toward) - most.max(0.0));
            }
            contact.drive = contact.drive - toward * brake;
        }
    }

    /// Sets the dodge and pace of an agent by those that it would run into if it had its wish.
    pub(super) fn look_ahead(&self, slot: usize, walker: &mut Walker) {
        let (at, wish, speed) = (self.positions[slot], walker.wish, walker.wish.length());
        let forward = unit(wish);
        let sight = (speed * FORESIGHT.0).min(FORESIGHT.1 * walker.radius) + 2.0 * walker.radius;
        let (end, margin) =
            (at + forward * (0.75 * sight), Vec2::new(1.0, 1.0) * (walker.radius + 2.0 * self.ordinary));
        let low = Vec2::new(at.x.min(end.x), at.y.min(end.y)) - margin;
        let high = Vec2::new(at.x.max(end.x), at.y.max(end.y)) + margin;
        let (mut close, mut found) = ([0; MAX_SEEN + 1], 0);
        let (middle, range) = (at + forward * (0.5 * sight), 0.5 * sight);
        for span in self.within(walker.floor, low, high) {
            for other in span {
                if found == MAX_SEEN {
                    break;
                }
                let offset = self.positions[other] - middle;
                close[found] = other;
                found += usize::from((offset.dot(offset) < range * range) & (other != slot));
            }
        }

        let (mut dodge, mut pace) = (Vec2::default(), 1.0);
        for &other in &close[..found] {
            let (body, offset) = (&self.bodies[other], self.positions[other] - at);
            let (room, closing, ahead) =
                (walker.radius + body.radius, wish - body.velocity, offset.dot(forward));
            let (approach, aside, square) =
                (closing.dot(offset), closing.cross(offset), closing.dot(closing));
            let misses = aside * aside >= BERTH * BERTH * room * room * square;
            if approach <= 0.0 || misses || ahead > walker.left + room || body.floor != walker.floor {
                continue;
            }
            let (rate, is_along) = (square.sqrt(), body.wish.dot(forward));
            let (aside, gap) = (aside / rate, (approach / rate - room).max(0.0));
            if gap > rate * FORESIGHT.0 {
                continue;
            }
            if is_along > 0.0 && forward.cross(offset).abs() < 0.8 * room {
                pace = f64::min(pace, (body.velocity.dot(forward) + gap / HEADWAY) / speed);
            }
            // Those that meet head on favour the same hand, so that streams form lanes.
            let habit = if is_along < 0.0 { 0.6 * room } else { 0.0 };
            let shift = if aside > habit { aside - BERTH * room } else { aside + BERTH * room };
            let weight = if is_along > 0.0 { 0.5 } else { 1.0 };
            dodge = dodge + across(closing) * (weight * shift / (gap + room));
        }
        walker.dodge = (walker.dodge + limited(dodge, speed)) * 0.5;
        walker.pace = pace.max(CRAWL);
    }
}

impl Body {
    /// Its share of the giving way to another, which is `offset` from it. The smaller gives more.
    #[inline(always)]
    fn share(&self, other: &Self, offset: Vec2, crush: f64) -> f64 {
        if self.is_fixed || other.is_fixed {
            return f64::from(u8::from(other.is_fixed));
        }
        // One that moves goes before one that stands, a leader before a follower, and else the nearer its goal.
        let defers = match (self.stands, other.stands) {
            (true, true) => return other.radius / (self.radius + other.radius),
            (false, false) if self.wish.dot(other.wish) > 0.0 => offset.dot(self.wish + other.wish) > 0.0,
            (false, false) => (self.left, self.index) > (other.left, other.index),
            (stands, _) => stands,
        };
        let deference = DEFERENCE + (1.0 - DEFERENCE) * crush;
        let (mine, theirs) = if defers { (deference, 1.0) } else { (1.0, deference) };
        mine * other.radius / (mine * other.radius + theirs * self.radius)
    }
}

/// A direction in which to part two agents on the same spot.
#[cold]
fn any_way(first: u32, second: u32) -> Vec2 {
    let bits = (u64::from(first) << 32 | u64::from(second)).wrapping_mul(GOLDEN);
    let bits = (bits ^ bits >> 29).wrapping_mul(GOLDEN);
    unit(Vec2::new(f64::from((bits >> 48) as i16) + 0.5, f64::from((bits >> 32) as i16) + 0.5))
}
