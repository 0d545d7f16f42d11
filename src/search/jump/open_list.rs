//! The jump points of a search, and its open list: a ring of buckets ordered by estimated total length.
//!
//! The order is rough. What keeps the search exact is that no point waits in a bucket beyond its estimate.

use super::lengths::FRACTION_BITS;
use super::stack::Stack;
use crate::core::{Direction, Error, Result};
use crate::grid::Packed;
use crate::memory::TryGrow;
use std::hint::select_unpredictable;

const BUCKETS: u64 = u64::BITS as u64;
/// A bucket holds the estimates that agree above this many bits: a little over one step.
const BUCKET_SHIFT: u32 = 9 + FRACTION_BITS;
/// A batch takes whole buckets until it has this many points, or has gone this many buckets on.
const BATCH_POINTS: usize = 4;
const BATCH_BUCKETS: u32 = 4;
/// The number of a dummy point. It ends each bucket's list, fills the empty slots and is longer than any successor.
const NONE: u32 = 0;
/// The start's number.
pub(super) const START: u32 = 1;
/// The length of the dummy, and of a point that has been reached again by a shorter path.
const SUPERSEDED: u64 = u64::MAX;
const FIRST_SLOTS: usize = 1 << 10;

/// A jump point's number and a direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Ray(u32);

impl Ray {
    const MAX_POINTS: usize = 1 << 29;

    #[inline(always)]
    pub fn new(point: u32, direction: Direction) -> Self {
        Self(point << 3 | direction.index() as u32)
    }

    #[inline(always)]
    pub fn point(self) -> u32 {
        self.0 >> 3
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        Direction::new(self.0 as u8)
    }
}

/// A cell that is reached from a jump point by a sweep and then a scan, either of which may be empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Successor {
    pub length: u64,
    pub cell: Packed,
    /// The jump point, and the direction of the last step.
    pub by: Ray,
}

#[derive(Clone, Copy, Default)]
struct JumpPoint {
    arrival: Successor,
    next_in_bucket: u32,
}

pub(super) struct OpenList {
    points: Stack<JumpPoint>,
    /// A hash table of each cell's best point. It grows with each search anew, to stay in the cache.
    slots: Vec<u32>,
    heads: [u32; BUCKETS as usize],
    /// A bit for each bucket that holds a point, counted from `lowest`.
    occupied: u64,
    lowest: u64,
}

impl Default for OpenList {
    fn default() -> Self {
        let (points, slots) = Default::default();
        Self { points, slots, heads: [NONE; _], occupied: 0, lowest: 0 }
    }
}

impl OpenList {
    #[inline(always)]
    pub fn restart(&mut self, start: Packed, estimate: u64) -> Result<()> {
        (self.heads, self.occupied, self.lowest) = ([NONE; _], 0, estimate >> BUCKET_SHIFT);
        let point = |length| JumpPoint {
            arrival: Successor { length, cell: start, by: Ray(0) },
            next_in_bucket: NONE,
        };
        self.points.clear();
        self.points.extend_by(2)?.push_first([point(SUPERSEDED), point(0)], 2);
        self.rehash(FIRST_SLOTS)
    }

    /// Makes a table of `size` slots, a power of two.
    #[inline(never)]
    fn rehash(&mut self, size: usize) -> Result<()> {
        self.slots.clear();
        self.slots.try_resize(size, NONE)?;
        for (number, point) in (0..).zip(self.points.items()) {
            let slot = probe(&self.slots, point.arrival.cell, |_| false);
            self.slots[slot] = select_unpredictable(point.arrival.length == SUPERSEDED, NONE, number);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn arrival(&self, point: u32) -> Successor {
        self.points[point].arrival
    }

    /// The number that the next point will have.
    #[inline]
    pub fn end(&self) -> u32 {
        self.points.len() as u32
    }

    /// Queues each successor that is the shortest yet at its cell, and whose estimate is below `bound`.
    #[inline(always)]
    pub fn offer(
        &mut self,
        successors: &[Successor],
        bound: u64,
        to_go: impl Fn(Packed) -> u64,
    ) -> Result<()> {
        let count = self.points.len() + successors.len();
        if count > Ray::MAX_POINTS {
            return Err(Error::OutOfMemory { bytes: count.saturating_mul(size_of::<JumpPoint>()) });
        }
        if count * 2 > self.slots.len() {
            self.rehash((count * 8).next_power_of_two())?;
        }
        let (slots, mut points) = (&mut self.slots[..], self.points.extend_by(successors.len())?);
        let (lowest, mut occupied) = (self.lowest, self.occupied);
        for &arrival in successors {
            let estimate = arrival.length + to_go(arrival.cell);
            let slot = probe(slots, arrival.cell, |number| points.item(number).arrival.cell == arrival.cell);
            let (number, rival) = (points.len() as u32, slots[slot]);
            let known = &mut points.item(rival).arrival.length;
            let keep = (arrival.length < *known) & (estimate < bound);
            *known = select_unpredictable(keep, SUPERSEDED, *known);
            slots[slot] = select_unpredictable(keep, number, rival);
            let ahead = ((estimate >> BUCKET_SHIFT) - lowest).min(BUCKETS - 1);
            let head = &mut self.heads[((lowest + ahead) % BUCKETS) as usize];
            let point = JumpPoint { arrival, next_in_bucket: *head };
            *head = select_unpredictable(keep, number, *head);
            occupied |= u64::from(keep) << ahead;
            points.push_if(point, keep);
        }
        self.occupied = occupied;
        Ok(())
    }

    /// Moves a batch of the points with the lowest estimates to `batch`. False if none can be below `bound`.
    #[inline(always)]
    pub fn take(&mut self, bound: u64, batch: &mut Stack<u32>) -> Result<bool> {
        if self.occupied == 0 {
            return Ok(false);
        }
        let empty = self.occupied.trailing_zeros();
        self.occupied >>= empty;
        self.lowest += u64::from(empty);
        if self.lowest << BUCKET_SHIFT >= bound {
            return Ok(false);
        }
        batch.clear();
        let mut batch = batch.extend_by(self.points.len())?;
        loop {
            let ahead = self.occupied.trailing_zeros();
            if ahead >= BATCH_BUCKETS || batch.len() >= BATCH_POINTS {
                return Ok(true);
            }
            self.occupied &= self.occupied - 1;
            let head = &mut self.heads[((self.lowest + u64::from(ahead)) % BUCKETS) as usize];
            let mut number = std::mem::replace(head, NONE);
            while number != NONE {
                let point = &self.points[number];
                batch.push_if(number, point.arrival.length != SUPERSEDED);
                number = point.next_in_bucket;
            }
        }
    }
}

/// The first of a cell's slots that is empty or holds a point that `is_at_cell`.
#[inline(always)]
fn probe(slots: &[u32], cell: Packed, mut is_at_cell: impl FnMut(u32) -> bool) -> usize {
    let mut slot = cell.hash(slots.len().trailing_zeros());
    // One branch for both cases, since only a collision is rare enough to predict.
    while select_unpredictable(is_at_cell(slots[slot]), NONE, slots[slot]) != NONE {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}
