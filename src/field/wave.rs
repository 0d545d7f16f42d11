//! Spreading slack from the goals, tile by tile, best first.
//!
//! Every slack is that of some real route. A tile that holds slack which it has not passed on waits in the
//! queue under a key no less than that slack. So a cell is final once no key is above its own slack, and the
//! wave can stop and go on at any time without changing what it arrives at.

use super::ground::Ground;
use super::queue::Queue;
use super::sheet::{Directory, PITCH, Sheet, grow};
use super::starts::Starts;
use crate::core::{Area, Cost, Direction, Pos, Result, STRAIGHT};
use crate::grid::{BLOCK, Hop};
use crate::memory::{Tally, TryGrow};
use crate::simd::accelerated;
use crate::simd::tiles::{Lane, Lines, Raised, SIDE, Terms, Tile, Turned};

const LAST: usize = SIDE - 1;

/// What a tile has to pass on. A key of zero means nothing.
#[derive(Clone, Copy, Default)]
struct News<L> {
    key: L,
    fresh: Lines,
}

pub(super) struct Wave<L: Lane> {
    pub sheet: Sheet<L>,
    /// By slot.
    news: Vec<News<L>>,
    /// Keys with their tiles. An entry whose key is no longer its tile's is skipped.
    queue: Queue<L>,
    /// The hops, by the number of the tile that owns their end.
    hops: Vec<(usize, Hop)>,
    /// Costs are divided by 2^`shift`, which leaves no remainder.
    pub shift: u32,
    /// The slack of a cost of zero.
    pub budget: i64,
    /// Whether the lanes, and not the caller's ceiling, set the budget.
    capped: bool,
    /// No slack but zero has been less.
    least: i64,
    max_move_cost: i64,
    seeded: bool,
}

impl<L: Lane> Wave<L> {
    pub fn new(area: Area, shift: u32, ceiling: Cost) -> Result<Self> {
        let wanted = (ceiling.0 >> shift) as i64 + 1;
        let budget = wanted.min(L::LIMIT);
        Ok(Self {
            sheet: Sheet::new(area)?,
            news: Vec::new(),
            queue: Queue::default(),
            hops: Vec::new(),
            shift,
            budget,
            capped: wanted > budget,
            least: budget,
            max_move_cost: 0,
            seeded: false,
        })
    }

    /// A cost in the units of slack.
    #[inline(always)]
    pub fn units(&self, cost: Cost) -> i64 {
        (cost.0 >> self.shift) as i64
    }

    #[inline(always)]
    pub fn slack(&self, pos: Pos) -> i64 {
        self.sheet.slack(pos).into()
    }

    #[inline(always)]
    pub fn cost_of(&self, slack: L) -> Cost {
        if slack > L::ZERO {
            Cost(((self.budget - slack.into()) as u64) << self.shift)
        } else {
            Cost::INFINITE
        }
    }

    /// Whether a cell may have been missed because its cost does not fit the lanes.
    #[inline]
    pub fn is_saturated(&self) -> bool {
        self.capped && self.least <= self.max_move_cost
    }

    pub fn is_seeded(&self) -> bool {
        self.seeded
    }

    /// Whether no more work can change a cell that has this slack.
    #[inline(always)]
    pub fn is_final(&self, slack: L) -> bool {
        self.seeded && !self.is_saturated() && self.queue.peek().is_none_or(|(key, _)| key <= slack)
    }

    /// Forgets everything; the next advance starts from the goals.
    pub fn reset(&mut self) {
        self.sheet.clear();
        self.news.clear();
        self.queue.clear();
        (self.least, self.seeded) = (self.budget, false);
    }

    /// Works until `target` is final, or without one until every cell is, or until the lanes saturate or
    /// `tiles` has been counted down to zero.
    pub fn advance(
        &mut self,
        ground: &Ground,
        starts: &Starts,
        target: Option<Pos>,
        tiles: &mut u64,
    ) -> Result<()> {
        if !self.seeded {
            if target.is_none() && self.budget >= i32::LIMIT {
                self.reserve(tiles_in_use(ground, &self.sheet))?;
            }
            self.seed(ground, starts)?;
        }
        let (mut terms, mut turned) = (Terms::default(), Turned::default());
        accelerated(
            #[inline(always)]
            || {
                while let Some((key, tile)) = self.queue.peek()
                    && *tiles > 0
                    && !self.is_saturated()
                    && target.is_none_or(|pos| key > self.sheet.slack(pos))
                {
                    let hops = self.hops_into(tile);
                    self.reserve(8 + 4 * hops.len())?;
                    self.queue.pop();
                    if self.news[self.sheet.directory.slot(tile)].key == key {
                        *tiles -= 1;
                        self.visit(tile, ground, &mut terms, &mut turned);
                        hops.for_each(|index| self.offer_hop(index));
                    }
                }
                Ok(())
            },
        )
    }

    /// Offers every goal and hop of this ground. Slack that is already there stays.
    pub fn seed(&mut self, ground: &Ground, starts: &Starts) -> Result<()> {
        self.hops.clear();
        for hop in ground.hops() {
            self.hops.try_push((self.sheet.directory.number(self.sheet.directory.owner(hop.to)), *hop))?;
        }
        self.hops.sort_unstable();
        self.max_move_cost = self.units(ground.max_move_cost());
        for index in 0..self.hops.len() {
            self.reserve(4)?;
            self.offer_hop(index);
        }
        for &(area, weight) in starts.goals() {
            self.seed_area(ground, area, |_| weight)?;
        }
        if let Starts::Everywhere { costs, .. } = starts {
            self.seed_area(ground, ground.area, |pos| costs[pos])?;
        }
        self.seeded = true;
        Ok(())
    }

    fn seed_area(&mut self, ground: &Ground, area: Area, weight: impl Fn(Pos) -> u32) -> Result<()> {
        self.reserve(self.sheet.directory.holders(area).len())?;
        let (budget, shift, mut least) = (self.budget, self.shift, self.least);
        self.offer(area, |pos| {
            let slack = budget - (Cost::of(STRAIGHT, weight(pos)).0 >> shift) as i64;
            least = least.min(slack);
            if ground.surface.weights[pos] > 0 { slack } else { 0 }
        });
        self.least = least;
        Ok(())
    }

    fn offer_hop(&mut self, index: usize) {
        let hop = self.hops[index].1;
        let slack = self.slack(hop.to) - self.units(hop.cost);
        if slack > self.slack(hop.from) {
            self.offer(Area::cell(hop.from), |_| slack);
        }
    }

    /// Raises every copy of the cells of `area` to their `slack`. The tiles have been reserved.
    fn offer(&mut self, area: Area, mut slack: impl FnMut(Pos) -> i64) {
        let area = area.intersection(self.sheet.directory.area);
        for tile in self.sheet.directory.holders(area).cells() {
            let (first, slot) = (self.sheet.directory.first_cell(tile), self.sheet.open(tile));
            let cells = Area::new(first, SIDE as i32, SIDE as i32).intersection(area);
            let mut key = L::ZERO;
            for y in cells.rows() {
                let row = &mut self.sheet.tiles[slot].0[(y - first.y) as usize];
                for (x, held) in cells.columns().zip(&mut row[(cells.min.x - first.x) as usize..]) {
                    raise(held, L::narrowed(slack(Pos::new(x, y)).max(0)), &mut key);
                }
            }
            self.wake(tile, slot, key, Lines::ALL);
        }
    }

    #[inline(always)]
    fn hops_into(&self, tile: Pos) -> std::ops::Range<usize> {
        let number = self.sheet.directory.number(tile);
        self.hops.partition_point(|hop| hop.0 < number)..self.hops.partition_point(|hop| hop.0 <= number)
    }

    /// Makes sure that `more` tiles can be opened and woken.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let slots = self.sheet.reserve(more)?;
        if self.news.len() < slots {
            grow(&mut self.news, slots)?;
            self.news.resize(slots, News::default());
        }
        self.queue.reserve(more)
    }

    /// Notes that `fresh` lines of a tile hold slack of up to `key` to pass on, unless that is zero.
    #[inline(always)]
    pub fn wake(&mut self, tile: Pos, slot: usize, key: L, fresh: Lines) {
        if key > L::ZERO {
            let news = &mut self.news[slot];
            news.fresh =
                Lines { rows: news.fresh.rows | fresh.rows, columns: news.fresh.columns | fresh.columns };
            if key > news.key {
                news.key = key;
                self.queue.push(key, tile);
            }
        }
    }

    /// Relaxes a tile, and copies what changed on its outline to its neighbours.
    #[inline(always)]
    fn visit(&mut self, tile: Pos, ground: &Ground, terms: &mut Terms<L>, turned: &mut Turned<L>) {
        let slot = self.sheet.directory.slot(tile);
        let first = self.sheet.directory.first_cell(tile);
        let News { key, fresh } = std::mem::take(&mut self.news[slot]);
        if L::has_uniform_kernel()
            && let Some(even) = ground.uniform_tile(first, self.shift)
            && let Some(Raised { keys, least }) =
                L::relax_uniform(&mut self.sheet.tiles[slot], &even, key, fresh)
        {
            self.least = self.least.min(least.into());
            return self.share_outline(ground, tile, slot, keys.map(|key| key > L::ZERO), Some(keys));
        }
        ground.read_terms(first, self.shift, terms);
        let changed = L::relax(&mut self.sheet.tiles[slot], terms, fresh, turned);
        if self.capped {
            self.least = self.least.min(least_reached(&self.sheet.tiles[slot]).into());
        }
        let (top, bottom) = (changed.rows & 1 == 1, changed.rows >> LAST == 1);
        let (left, right) = (changed.columns & 1 == 1, changed.columns >> LAST == 1);
        let sides = [right, right & bottom, bottom, left & bottom, left, left & top, top, right & top];
        self.share_outline(ground, tile, slot, sides, None);
    }

    /// Copies the sides and corners that may have `changed`, by direction, to the tiles that share them.
    #[inline(always)]
    fn share_outline(
        &mut self,
        ground: &Ground,
        tile: Pos,
        slot: usize,
        changed: [bool; 8],
        keys: Option<[L; 8]>,
    ) {
        macro_rules! share {
            ($($side:literal)*) => {$(
                if changed[$side] {
                    self.share::<$side>(ground, tile, slot, keys.map(|keys| keys[$side]));
                }
            )*};
        }
        share!(0 2 4 6 1 3 5 7);
    }

    /// Copies the cells that a tile shares with one neighbour. The best that has risen is `known`, or is found here.
    #[inline(always)]
    fn share<const TOWARD: u8>(&mut self, ground: &Ground, tile: Pos, slot: usize, known: Option<L>) {
        let (dx, dy) = const { (Direction::new(TOWARD).dx(), Direction::new(TOWARD).dy()) };
        let other = Pos::new(tile.x + dx, tile.y + dy);
        if !self.sheet.directory.tiles.contains(other) {
            return;
        }
        let count = if dx == 0 || dy == 0 { SIDE } else { 1 };
        let at = |toward: i32, along: usize| [0, along, LAST][(toward + 1) as usize];
        if count == 1 && self.sheet.tiles[slot].0[at(dy, 0)][at(dx, 0)] == L::ZERO {
            return;
        }
        // A new tile will most likely take the kernel that its neighbour took.
        if self.sheet.directory.slot(other) == 0 {
            let first = self.sheet.directory.first_cell(other);
            if known.is_some() { ground.prefetch_uniform(first) } else { ground.prefetch(first) }
        }
        let other_slot = self.sheet.open(other);
        let [from, to] =
            self.sheet.tiles.get_disjoint_mut([slot, other_slot]).expect("two tiles have two slots");
        let mut key = L::ZERO;
        for along in 0..count {
            let (held, slack) =
                (&mut to.0[at(-dy, along)][at(-dx, along)], from.0[at(dy, along)][at(dx, along)]);
            if known.is_some() { *held = slack } else { raise(held, slack, &mut key) }
        }
        // Steps along the shared line have been tried here already.
        let line = |toward: i32| if toward == 0 { 0 } else { 1 << at(-toward, 0) };
        self.wake(other, other_slot, known.unwrap_or(key), Lines { rows: line(dy), columns: line(dx) });
    }

    pub fn tally(&self, tally: &mut Tally) {
        self.sheet.tally(tally);
        tally.vec(&self.news);
        tally.vec(&self.hops);
        self.queue.tally(tally);
    }

    /// Frees the queue of a wave that has ended.
    pub fn trim(&mut self) {
        if self.queue.peek().is_none() {
            self.queue = Queue::default();
        }
    }
}

/// Raises `held` to `slack`, and if that changes it, `key` too.
#[inline(always)]
fn raise<L: Lane>(held: &mut L, slack: L, key: &mut L) {
    *key = (*key).max(if slack > *held { slack } else { L::ZERO });
    *held = slack.max(*held);
}

/// One less than the least slack of a reached cell.
#[inline(always)]
fn least_reached<L: Lane>(tile: &Tile<L>) -> L {
    let most = L::narrowed(L::LIMIT);
    tile.0.as_flattened().iter().fold(most, |least, &slack| least.min((slack - 1.into()) & most))
}

/// How many tiles a whole field can need: those that touch a block with an open cell.
fn tiles_in_use<L>(ground: &Ground, sheet: &Sheet<L>) -> usize {
    let Directory { area, tiles, .. } = sheet.directory;
    let blocks_along = |first: i32, end: i32| [first, (first + PITCH).min(end - 1)].map(|at| at / BLOCK);
    let mut count = 8;
    for y in tiles.rows() {
        let [top, bottom] =
            blocks_along(area.min.y + y * PITCH, area.end.y).map(|y| ground.surface.blocks.row(y));
        for x in tiles.columns() {
            let [left, right] = blocks_along(area.min.x + x * PITCH, area.end.x).map(|x| x as usize);
            let greatest =
                top[left].greatest | top[right].greatest | bottom[left].greatest | bottom[right].greatest;
            count += usize::from(greatest > 0);
        }
    }
    count
}
