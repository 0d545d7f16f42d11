//! A* over whole tiles: exact paths on any surface, at a vector of cells to an instruction.
//!
//! Costs spread backward from the goals by the [tile kernel](crate::simd::tiles). A cell's *priority* is its
//! remaining budget less the estimate from the start, and a tile waits at the best priority on its dirty lines. It may
//! be relaxed many times. Every cost is that of a real route, so the start's is final once no tile's priority is above
//! the start's remaining budget. Every kernel gives the same bits, and so the same path.

mod load;
mod store;
mod trace;

use super::GoalHeuristic;
use crate::core::{Cost, Direction, Pos, Result};
use crate::grid::{CostView, Route};
use crate::memory::try_boxed;
use crate::runtime::Meter;
use crate::simd::accelerated;
use crate::simd::tiles::{Lane, Lines, SIDE, StepCosts, Transposed};
use store::{LAST, TileStore, cells_of, first_cell, owner};

/// The units of work in relaxing a tile.
const TILE_WORK: u64 = 16;

/// The scratch of a search, which can be used again on any surface and allocates nothing once warm.
#[derive(Default)]
pub(crate) struct TileSearch {
    store: TileStore,
    space: Option<Box<(StepCosts<i32>, Transposed<i32>)>>,
    relaxed: u64,
}

/// What one search is for, and how far it has come.
struct Progress {
    start: Pos,
    heuristic: GoalHeuristic,
    /// The remaining budget of the start so far.
    best: i32,
}

impl TileSearch {
    /// The costliest path that the lanes hold.
    pub const REACH: Cost = Cost(i32::MAX as u64 - 1);

    /// Writes a cheapest path from an open cell to any of the open `goals` to `route` and returns its cost,
    /// unless there is none within both `ceiling` and [`Self::REACH`].
    pub async fn find(
        &mut self,
        costs: &CostView<'_>,
        start: Pos,
        goals: &[Pos],
        ceiling: Cost,
        route: &mut Route,
        meter: &Meter,
    ) -> Result<Option<Cost>> {
        let budget = ceiling.min(Self::REACH).0 as i32 + 1;
        let mut progress =
            Progress { start, heuristic: GoalHeuristic::back_to(costs.surface, start), best: 0 };
        self.relaxed = 0;
        self.store.reset(costs.surface.area(), start)?;
        for some in goals.chunks(TILE_WORK as usize) {
            some.iter().try_for_each(|&goal| self.store.offer(goal, budget, &progress))?;
            meter.spend(1).await;
        }
        let mut ended = false;
        while !ended {
            let before = self.relaxed;
            ended = self.run(costs, &mut progress, meter.left().div_ceil(TILE_WORK))?;
            meter.spend((self.relaxed - before) * TILE_WORK).await;
        }
        if progress.best == 0 {
            return Ok(None);
        }
        trace::trace(&self.store, costs, start, progress.best, budget, route)?;
        meter.spend(route.cell_count() as u64 / 8).await;
        Ok(Some(Cost((budget - progress.best) as u64)))
    }

    /// The last search's work, in expansions of a cell by A*.
    pub fn expanded(&self) -> u64 {
        self.relaxed * TILE_WORK
    }

    /// The cells to which the last search gave a cost, tile by tile.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.store.reached()
    }

    /// Relaxes up to `most` tiles, and says whether the start's cost is final.
    #[inline(never)]
    fn run(&mut self, costs: &CostView, progress: &mut Progress, most: u64) -> Result<bool> {
        let (steps, transposed) = &mut **match &mut self.space {
            Some(space) => space,
            none => none.insert(try_boxed(Default::default())?),
        };
        let (store, relaxed) = (&mut self.store, &mut self.relaxed);
        accelerated(
            #[inline(always)]
            || {
                for _ in 0..most {
                    let Some(slot) = store.take(progress.best) else { return Ok(true) };
                    *relaxed += 1;
                    store.visit(slot, costs, progress, steps, transposed)?;
                }
                Ok(false)
            },
        )
    }
}

impl TileStore {
    /// Raises a cell to `remaining`, in the tile that owns it.
    fn offer(&mut self, pos: Pos, remaining: i32, progress: &Progress) -> Result<()> {
        let priority = i64::from(remaining) - progress.heuristic.at(pos).0 as i64;
        if priority <= progress.best.into() {
            return Ok(());
        }
        let (slot, first) = (self.open(owner(pos))?, first_cell(owner(pos)));
        let (x, y) = ((pos.x - first.x) as usize, (pos.y - first.y) as usize);
        if remaining <= self.tiles[slot].0[y][x] {
            return Ok(());
        }
        self.tiles[slot].0[y][x] = remaining;
        let lines = Lines { rows: 1 << y, columns: 1 << x };
        self.enqueue(slot, priority as i32, lines, lines)
    }

    /// Relaxes a tile, and passes what has changed to its neighbours and back along its hops.
    #[inline(always)]
    fn visit(
        &mut self,
        slot: usize,
        costs: &CostView,
        progress: &mut Progress,
        steps: &mut StepCosts<i32>,
        transposed: &mut Transposed<i32>,
    ) -> Result<()> {
        let (tile, dirty, unshared) = self.clear_news(slot);
        let (first, cells) = (first_cell(tile), cells_of(tile));
        costs.load_tile(first, steps);
        let changed = i32::relax(&mut self.tiles[slot], steps, dirty, transposed);
        if cells.contains(progress.start) {
            progress.best = progress.best.max(self.remaining_in(slot, first, progress.start));
        }
        let (rows, columns) = (changed.rows | unshared.rows, changed.columns | unshared.columns);
        self.share::<0, -1>(rows & 1 == 1, tile, slot, progress)?;
        self.share::<0, 1>(rows >> LAST == 1, tile, slot, progress)?;
        self.share::<-1, 0>(columns & 1 == 1, tile, slot, progress)?;
        self.share::<1, 0>(columns >> LAST == 1, tile, slot, progress)?;
        if !costs.surface.hops.is_empty() {
            for hop in costs.surface.hops.ending_in(cells).filter(|hop| !costs.avoids(hop.from)) {
                let remaining = i64::from(self.remaining_in(slot, first, hop.to)) - hop.cost.0 as i64;
                self.offer(hop.from, remaining.max(0) as i32, progress)?;
            }
        }
        Ok(())
    }

    /// Copies the line that a tile shares with one neighbour, if it has `changed`.
    #[inline(always)]
    fn share<const DX: i32, const DY: i32>(
        &mut self,
        changed: bool,
        tile: Pos,
        slot: usize,
        progress: &Progress,
    ) -> Result<()> {
        let other = Pos::new(tile.x + DX, tile.y + DY);
        if !(changed && self.all.contains(other)) {
            return Ok(());
        }
        let other_slot = self.open(other)?;
        let [from, to] = self.tiles.get_disjoint_mut([slot, other_slot]).expect("two tiles have two slots");
        let (giver, taker) = if DX + DY < 0 { (0, LAST) } else { (LAST, 0) };
        let (mut new, mut old) = (from.0[giver], to.0[taker]);
        if DY == 0 {
            for lane in 0..SIDE {
                (new[lane], old[lane]) = (from.0[lane][giver], to.0[lane][taker]);
            }
        }
        let first = first_cell(Pos::new(tile.x.max(other.x), tile.y.max(other.y)));
        let estimates =
            progress.heuristic.along(first, if DY == 0 { Direction::SOUTH } else { Direction::EAST });
        let ends = u16::from(new[0] > old[0]) | u16::from(new[LAST] > old[LAST]) << LAST;
        let mut priority = 0;
        for lane in 0..SIDE {
            priority = priority.max(if new[lane] > old[lane] { new[lane] - estimates[lane] } else { 0 });
            new[lane] = new[lane].max(old[lane]);
        }
        if priority <= progress.best {
            return Ok(());
        }
        // Steps along the line have been tried here already. Its ends also lie on the neighbour's other lines.
        let (dirty, unshared) = if DY == 0 {
            for (row, remaining) in to.0.iter_mut().zip(new) {
                row[taker] = remaining;
            }
            (Lines { rows: 0, columns: 1 << taker }, Lines { rows: ends, columns: 0 })
        } else {
            to.0[taker] = new;
            (Lines { rows: 1 << taker, columns: 0 }, Lines { rows: 0, columns: ends })
        };
        self.enqueue(other_slot, priority, dirty, unshared)
    }
}
