//! Finds the agents near a point, in time and memory that follow the number of agents and not the map's area.
//!
//! The world is cut into bins, and agents are counting-sorted into buckets by bin. Bins side by side have buckets side by
//! side, so the agents of a box are a few runs. If the crowd is compact, each row follows the last, and no two bins share a
//! bucket. Otherwise each starts a golden share of the table after the last, which spreads a block of rows evenly over it.

use super::level::{Altitudes, Upright};
use super::motion::Motion;
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use std::ops::Range;

/// An agent with more than this many times the mean radius is large.
const LARGE: f64 = 1.5;
/// The least height of a row, in ordinary radii. A bin is half as wide.
const ROW: f64 = 4.0;
/// A crowd is compact if the box round it has no more than so many bins for each agent.
const COMPACT: f64 = 8.0;
/// The bins by which that box is widened, so that a step's moves and most searches stay inside it.
const MARGIN: f64 = 8.0;

#[derive(Default)]
pub(super) struct ProximityGrid {
    /// The agents' slots, by bucket.
    pub order: Vec<u32>,
    /// The largest radius that is not large; any length that is not zero if no agent has one.
    pub ordinary: f64,
    pub largest: f64,
    pub altitudes: Altitudes,
    /// The buckets from one floor to the next. The floors of a level share theirs.
    floor_stride: u32,
    /// By slot.
    buckets: Vec<u32>,
    /// The first entry of each bucket, and then the number of entries.
    starts: Vec<u32>,
    rows_per_unit: f64,
    mask: u32,
    row_stride: u32,
    is_compact: bool,
}

impl ProximityGrid {
    /// Makes sure that [`Self::sort`] has room, and fits the bins to the agents' sizes. A row is at least as high as
    /// two ordinary agents with a `gap` between them.
    pub fn prepare(&mut self, motions: &[Motion], gap: f64, upright: Option<Upright>) -> Result<()> {
        (self.altitudes, self.floor_stride) =
            (Altitudes::new(upright), if upright.is_some() { 0 } else { 0x9e37_79b9 });
        let (mut count, mut sum, mut largest) = (0.0, 0.0, 0.0);
        let [mut low, mut high] = [motions.first().map_or(Vec2::default(), |first| first.position); 2];
        let (least, most) =
            (|a: f64, b: f64| if a < b { a } else { b }, |a: f64, b: f64| if a > b { a } else { b });
        for motion in motions {
            let (radius, at) = (motion.radius(), motion.position);
            (count, sum) = (count + f64::from(u8::from(radius > 0.0)), sum + radius);
            largest = most(largest, radius);
            low = Vec2::new(least(low.x, at.x), least(low.y, at.y));
            high = Vec2::new(most(high.x, at.x), most(high.y, at.y));
        }
        self.largest = largest;
        self.ordinary = if largest > 0.0 { largest.min(LARGE * sum / count) } else { 1.0 };
        self.rows_per_unit = 1.0 / (ROW * self.ordinary).max(2.0 * self.ordinary + gap);

        let extent = (high - low) * self.rows_per_unit;
        let (columns, rows) = ((2.0 * extent.x + 2.0 * MARGIN).floor(), extent.y + MARGIN);
        let most_bins = (COMPACT * motions.len() as f64).max(1024.0);
        self.is_compact = columns * rows <= most_bins;
        let buckets = if self.is_compact { (columns * rows) as usize } else { 2 * motions.len() };
        let buckets = buckets.next_power_of_two().max(1024);
        self.order.try_resize(motions.len(), 0)?;
        self.buckets.try_resize(motions.len(), 0)?;
        // There is room for the largest table, so that a crowd that spreads allocates nothing.
        self.starts
            .make_room(((most_bins as usize).next_power_of_two() + 2).saturating_sub(self.starts.len()))?;
        self.starts.try_resize(buckets + 2, 0)?;
        self.mask = buckets as u32 - 1;
        self.row_stride =
            if self.is_compact { columns as u32 } else { (buckets as f64 * 0.381_966_011) as u32 | 1 };
        Ok(())
    }

    pub fn sort(&mut self, motions: &[Motion]) {
        // Counts are kept two places on, so that handing out entries leaves each bucket's start in its own.
        self.starts.fill(0);
        for (slot, motion) in motions.iter().enumerate() {
            let bucket = self.bucket(motion.floor, self.bin(motion.position));
            self.starts[bucket as usize + 2] += 1;
            self.buckets[slot] = bucket;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (slot, &bucket) in (0..).zip(&self.buckets) {
            let next = &mut self.starts[bucket as usize + 1];
            self.order[*next as usize] = slot;
            *next += 1;
        }
    }

    /// Gives `visit` runs of entries that hold all the agents in a box of a floor, and others. None comes twice.
    #[inline(always)]
    pub fn within(&self, floor: u32, low: Vec2, high: Vec2, mut visit: impl FnMut(Range<usize>)) {
        let (first, last) = (self.bin(low), self.bin(high));
        let (mut wide, mut rows) =
            (last.0.abs_diff(first.0).saturating_add(1), last.1.abs_diff(first.1).saturating_add(1));
        // No bucket may come twice. Golden rows start at least a third of the table over their number apart.
        let is_all = if self.is_compact {
            if wide > self.row_stride {
                (wide, rows) = (self.row_stride, rows.saturating_add(wide / self.row_stride));
            }
            u64::from(self.row_stride) * u64::from(rows) > self.mask.into()
        } else {
            u64::from(wide) * u64::from(rows) > u64::from(self.mask / 8)
        };
        if is_all {
            (wide, rows) = (self.mask + 1, 1);
        }
        let mut bucket = self.bucket(floor, first);
        for _ in 0..rows {
            let [run, wrapped] = self.run(bucket, wide);
            let mut next = Some(run);
            // One call, so that `visit` is inlined once.
            while let Some(run) = next {
                next = (run != wrapped && !wrapped.is_empty()).then(|| wrapped.clone());
                visit(run);
            }
            bucket = (bucket + self.row_stride) & self.mask;
        }
    }

    /// Runs that hold every ordinary agent that can touch the one at an entry, but for those whose own runs hold that one:
    /// the rest of its row, and the next row.
    #[inline(always)]
    pub fn after(&self, entry: usize) -> [Range<usize>; 4] {
        let bucket = self.buckets[self.order[entry] as usize];
        let [beside, wrapped] = self.run(bucket, 3);
        let [below, wrapped_below] = self.run((bucket + self.row_stride - 2) & self.mask, 5);
        [entry + 1..beside.end, below, wrapped, wrapped_below]
    }

    /// The entries of `count` buckets from `first` on: up to the end of the table, and from its start.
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
    fn bin(&self, position: Vec2) -> (u32, u32) {
        // Adding 1.5 * 2^52 leaves the nearest whole number in a double's low bits.
        let whole = |value: f64| {
            let limit = f64::from(1 << 30);
            let value = if value > -limit { value } else { -limit };
            ((if value < limit { value } else { limit } + 6_755_399_441_055_744.0).to_bits() as u32)
                .wrapping_add(1 << 30)
        };
        (whole(position.x * 2.0 * self.rows_per_unit), whole(position.y * self.rows_per_unit))
    }

    #[inline(always)]
    fn bucket(&self, floor: u32, (x, y): (u32, u32)) -> u32 {
        x.wrapping_add(y.wrapping_mul(self.row_stride)).wrapping_add(floor.wrapping_mul(self.floor_stride))
            & self.mask
    }
}
