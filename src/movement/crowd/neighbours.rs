//! Finds the agents near a point, in time and memory that follow the number of agents and not the map's area.
//!
//! The world is cut into squares, and agents are counting-sorted into buckets by square. Squares side by side
//! have buckets side by side, and each row starts a golden share of the table after the last, which spreads a
//! crowd of any shape evenly. Squares that share a bucket only add candidates that are too far away.

use super::AgentState;
use super::avoid::Contact;
use super::walker::{Plan, Walker};
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use std::ops::Range;

/// Two agents are in contact within this many times the sum of their radii.
pub(super) const CONTACT: f64 = 1.5;
/// An agent is large if its radius is over this many times the mean.
const LARGE: f64 = 1.5;
/// The most contacts that an agent of ordinary size adds. It bounds the cost of a heap of agents on one spot.
const MAX_CONTACTS: usize = 24;
/// The slot of an agent that takes no room.
const ABSENT: u32 = u32::MAX;

/// What others need to know of an agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    pub velocity: Vec2,
    pub wish: Vec2,
    pub radius: f64,
    /// Whether it never gives way.
    pub is_fixed: bool,
    pub stands: bool,
    pub left: f32,
    pub stalled: f32,
    pub floor: u32,
    /// Its place in the crowd.
    pub index: u32,
}

#[derive(Default)]
pub(super) struct Neighbours {
    /// By slot, which is the order of buckets. Positions are kept apart, since most candidates go no further.
    pub positions: Vec<Vec2>,
    pub bodies: Vec<Body>,
    pub contacts: Vec<Contact>,
    buckets: Vec<u32>,
    /// By agent: its bucket while sorting, and then its slot.
    slots: Vec<u32>,
    /// The first slot of each bucket, and then the number of slots.
    starts: Vec<u32>,
    /// The largest radius that is not large.
    pub ordinary: f64,
    pub largest: f64,
    squares_per_unit: f64,
    mask: u32,
    row_stride: u32,
}

impl Neighbours {
    pub fn make_room(&mut self, agents: usize) -> Result<()> {
        let buckets = (2 * agents).next_power_of_two().max(1024);
        self.positions.try_resize(agents, Vec2::default())?;
        self.bodies.try_resize(agents, Body::default())?;
        self.contacts.try_resize(agents, Contact::default())?;
        self.buckets.try_resize(agents, 0)?;
        self.slots.try_resize(agents, 0)?;
        self.starts.try_resize(buckets + 2, 0)?;
        (self.mask, self.row_stride) = (buckets as u32 - 1, (buckets as f64 * 0.381_966_011) as u32 | 1);
        Ok(())
    }

    pub fn sort(&mut self, walkers: &[Walker]) {
        let (mut count, mut sum, mut largest) = (0.0, 0.0, 0.0);
        for walker in walkers {
            count += f64::from(u8::from(walker.radius > 0.0));
            sum += walker.radius;
            largest = if walker.radius > largest { walker.radius } else { largest };
        }
        self.largest = largest;
        self.ordinary = f64::min(largest, LARGE * sum / f64::max(count, 1.0));
        self.squares_per_unit = 1.0 / (2.0 * CONTACT * self.ordinary).max(f64::MIN_POSITIVE);

        // Counts are kept two places on, so that handing out slots leaves each bucket's start in its own.
        self.starts.fill(0);
        for (index, walker) in walkers.iter().enumerate() {
            self.slots[index] = ABSENT;
            if walker.radius > 0.0 {
                let bucket = self.bucket(walker.floor, self.square(walker.position));
                self.starts[bucket as usize + 2] += 1;
                self.slots[index] = bucket;
            }
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (index, (walker, entry)) in walkers.iter().zip(&mut self.slots).enumerate() {
            if *entry != ABSENT {
                let next = &mut self.starts[*entry as usize + 1];
                let slot = *next as usize;
                (self.buckets[slot], self.positions[slot]) = (*entry, walker.position);
                self.bodies[slot] = Body::of(walker, index);
                self.contacts[slot] = Contact::none(walker);
                (*entry, *next) = (*next, *next + 1);
            }
        }
    }

    #[inline]
    pub fn slot(&self, index: usize) -> Option<usize> {
        Some(self.slots[index]).filter(|&slot| slot != ABSENT).map(|slot| slot as usize)
    }

    /// Works out what its contacts do to each agent in a substep.
    pub fn find_contacts(&mut self, plans: &[Plan], seconds: f64) {
        let count = self.starts[self.mask as usize + 1] as usize;
        let mut contacts = std::mem::take(&mut self.contacts);
        let range = 2.0 * CONTACT * self.ordinary;
        let mut close = [0; MAX_CONTACTS + 1];
        for slot in 0..count {
            let (at, body) = (self.positions[slot], &self.bodies[slot]);
            if body.radius > self.ordinary {
                // A large agent meets all that are smaller, since they do not look far enough to meet it.
                let reach = Vec2::new(1.0, 1.0) * (2.0 * CONTACT * body.radius);
                for other in self.within(body.floor, at - reach, at + reach).flatten() {
                    if (self.bodies[other].radius, other) < (body.radius, slot) {
                        self.touch(slot, other, plans, seconds, &mut contacts);
                    }
                }
                continue;
            }
            // Each pair is met once: from the earlier in a row, or from the row before.
            let bucket = self.buckets[slot];
            let [beside, wrapped] = self.run(bucket, 2);
            let [below, wrapped_below] = self.run((bucket + self.row_stride - 1) & self.mask, 3);
            let mut found = 0;
            for span in [slot + 1..beside.end, wrapped, below, wrapped_below] {
                for other in span {
                    if found == MAX_CONTACTS {
                        break;
                    }
                    let gap = self.positions[other] - at;
                    close[found] = other;
                    found += usize::from(gap.dot(gap) < range * range);
                }
            }
            for &other in &close[..found] {
                if self.bodies[other].radius <= self.ordinary {
                    self.touch(slot, other, plans, seconds, &mut contacts);
                }
            }
        }
        self.contacts = contacts;
    }

    /// Runs of slots that hold all the agents in a box of a floor, and others. None comes twice.
    #[inline]
    pub fn within(&self, floor: u32, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> {
        let (first, last) = (self.square(low), self.square(high));
        let (mut wide, mut rows) = (last.0.abs_diff(first.0) + 1, last.1.abs_diff(first.1) + 1);
        // Rows start at least a third of the table over their number apart.
        if u64::from(wide) * u64::from(rows) * 8 > self.mask.into() {
            (wide, rows) = (self.mask + 1, 1);
        }
        let corner = self.bucket(floor, first);
        (0..rows).flat_map(move |row| {
            self.run(corner.wrapping_add(row.wrapping_mul(self.row_stride)) & self.mask, wide)
        })
    }

    /// The slots of `count` buckets from `first` on: up to the end of the table, and from its start.
    #[inline(always)]
    fn run(&self, first: u32, count: u32) -> [Range<usize>; 2] {
        let (start, end) = (|bucket: u32| self.starts[bucket as usize] as usize, first + count);
        if end <= self.mask + 1 {
            [start(first)..start(end), 0..0]
        } else {
            [start(first)..start(self.mask + 1), 0..start(end - self.mask - 1)]
        }
    }

    #[inline(always)]
    fn square(&self, position: Vec2) -> (u32, u32) {
        // The offset makes rounding toward zero round down, and the limit leaves room to add one.
        let along = |value: f64| ((value * self.squares_per_unit + f64::from(1 << 30)) as u32).min(1 << 31);
        (along(position.x), along(position.y))
    }

    #[inline(always)]
    fn bucket(&self, floor: u32, (x, y): (u32, u32)) -> u32 {
        x.wrapping_add(y.wrapping_mul(self.row_stride)).wrapping_add(floor.wrapping_mul(0x9e37_79b9))
            & self.mask
    }
}

impl Body {
    #[inline(always)]
    fn of(walker: &Walker, index: usize) -> Self {
        let Walker { velocity, wish, radius, floor, .. } = *walker;
        Self {
            velocity,
            wish,
            radius,
            is_fixed: walker.max_speed == 0.0 || walker.is_in_wall || walker.squeeze.is_some(),
            stands: walker.state != AgentState::Moving || walker.max_speed == 0.0,
            left: walker.left as f32,
            stalled: walker.stalled as f32,
            floor,
            index: index as u32,
        }
    }
}
