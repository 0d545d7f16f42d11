//! A* over whole tiles: exact paths on any surface, at a vector of cells to an instruction.
//!
//! Slack spreads backward from the goals by the [tile kernel](crate::simd::tiles). A cell's
//! *promise* is its slack less the estimate from the start, and a tile waits under the best promise that it
//! has not passed on. It may be relaxed many times. Every slack is that of a real route, so the start's is
//! final once no tile promises more. Every kernel gives the same bits, and so the same path.

mod course;
mod sheet;
mod trace;

use super::GoalHeuristic;
use crate::core::{Cost, Direction, Pos, Result};
use crate::grid::{CostView, Route};
use crate::memory::try_boxed;
use crate::runtime::Meter;
use crate::simd::accelerated;
use crate::simd::tiles::{Lane, Lines, SIDE, Terms, Turned};
use sheet::{LAST, Sheet, cells_of, first_cell, owner};

/// The units of work in relaxing a tile.
const TILE_WORK: u64 = 16;

/// The scratch of a search, which can be used again on any surface and allocates nothing once warm.
#[derive(Default)]
pub(crate) struct TileSearch {
    sheet: Sheet,
    space: Option<Box<(Terms<i32>, Turned<i32>)>>,
    relaxed: u64,
}

/// What one search is for, and how far it has come.
struct Aim {
    start: Pos,
    heuristic: GoalHeuristic,
    /// The slack of the start so far.
    best: i32,
}

impl TileSearch {
    /// The costliest path that the lanes hold.
    pub const REACH: Cost = Cost(i32::MAX as u64 - 1);

    /// Writes a cheapest path from an open cell to any of the open `goals` to `route` and returns its cost,
    /// unless there is none within both `ceiling` and [`Self::REACH`].
    pub async fn find(
        &mut self,
        course: &CostView<'_>,
        start: Pos,
        goals: &[Pos],
        ceiling: Cost,
        route: &mut Route,
        meter: &Meter,
    ) -> Result<Option<Cost>> {
        let budget = ceiling.min(Self::REACH).0 as i32 + 1;
        let mut aim = Aim { start, heuristic: GoalHeuristic::back_to(course.surface, start), best: 0 };
        self.relaxed = 0;
        self.sheet.reset(course.surface.area(), start)?;
        for some in goals.chunks(TILE_WORK as usize) {
            some.iter().try_for_each(|&goal| self.sheet.offer(goal, budget, &aim))?;
            meter.spend(1).await;
        }
        let mut ended = false;
        while !ended {
            let before = self.relaxed;
            ended = self.run(course, &mut aim, meter.left().div_ceil(TILE_WORK))?;
            meter.spend((self.relaxed - before) * TILE_WORK).await;
        }
        if aim.best == 0 {
            return Ok(None);
        }
        trace::trace(&self.sheet, course, start, aim.best, budget, route)?;
        meter.spend(route.cell_count() as u64 / 8).await;
        Ok(Some(Cost((budget - aim.best) as u64)))
    }

    /// The last search's work, in expansions of a cell by A*.
    pub fn expanded(&self) -> u64 {
        self.relaxed * TILE_WORK
    }

    /// The cells to which the last search gave a cost, tile by tile.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.sheet.reached()
    }

    /// Relaxes up to `most` tiles, and says whether the start's slack is final.
    #[inline(never)]
    fn run(&mut self, course: &CostView, aim: &mut Aim, most: u64) -> Result<bool> {
        let (terms, turned) = &mut **match &mut self.space {
            Some(space) => space,
            none => none.insert(try_boxed(Default::default())?),
        };
        let (sheet, relaxed) = (&mut self.sheet, &mut self.relaxed);
        accelerated(
            #[inline(always)]
            || {
                for _ in 0..most {
                    let Some(slot) = sheet.take(aim.best) else { return Ok(true) };
                    *relaxed += 1;
                    sheet.visit(slot, course, aim, terms, turned)?;
                }
                Ok(false)
            },
        )
    }
}

impl Sheet {
    /// Raises a cell to `slack`, in the tile that owns it.
    fn offer(&mut self, pos: Pos, slack: i32, aim: &Aim) -> Result<()> {
        let promise = i64::from(slack) - aim.heuristic.at(pos).0 as i64;
        if promise <= aim.best.into() {
            return Ok(());
        }
        let (slot, first) = (self.open(owner(pos))?, first_cell(owner(pos)));
        let (x, y) = ((pos.x - first.x) as usize, (pos.y - first.y) as usize);
        if slack <= self.tiles[slot].0[y][x] {
            return Ok(());
        }
        self.tiles[slot].0[y][x] = slack;
        let lines = Lines { rows: 1 << y, columns: 1 << x };
        self.wake(slot, promise as i32, lines, lines)
    }

    /// Relaxes a tile, and passes what has changed to its neighbours and back along its hops.
    #[inline(always)]
    fn visit(
        &mut self,
        slot: usize,
        course: &CostView,
        aim: &mut Aim,
        terms: &mut Terms<i32>,
        turned: &mut Turned<i32>,
    ) -> Result<()> {
        let (tile, fresh, unshared) = self.clear_news(slot);
        let (first, cells) = (first_cell(tile), cells_of(tile));
        course.read_terms(first, terms);
        let changed = i32::relax(&mut self.tiles[slot], terms, fresh, turned);
        if cells.contains(aim.start) {
            aim.best = aim.best.max(self.slack_in(slot, first, aim.start));
        }
        let (rows, columns) = (changed.rows | unshared.rows, changed.columns | unshared.columns);
        self.share::<0, -1>(rows & 1 == 1, tile, slot, aim)?;
        self.share::<0, 1>(rows >> LAST == 1, tile, slot, aim)?;
        self.share::<-1, 0>(columns & 1 == 1, tile, slot, aim)?;
        self.share::<1, 0>(columns >> LAST == 1, tile, slot, aim)?;
        if !course.surface.hops.is_empty() {
            for hop in course.surface.hops.ending_in(cells).filter(|hop| !course.avoids(hop.from)) {
                let slack = i64::from(self.slack_in(slot, first, hop.to)) - hop.cost.0 as i64;
                self.offer(hop.from, slack.max(0) as i32, aim)?;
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
        aim: &Aim,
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
        let estimates = aim.heuristic.along(first, if DY == 0 { Direction::SOUTH } else { Direction::EAST });
        let ends = u16::from(new[0] > old[0]) | u16::from(new[LAST] > old[LAST]) << LAST;
        let mut promise = 0;
        for lane in 0..SIDE {
            promise = promise.max(if new[lane] > old[lane] { new[lane] - estimates[lane] } else { 0 });
            new[lane] = new[lane].max(old[lane]);
        }
        if promise <= aim.best {
            return Ok(());
        }
        // Steps along the line have been tried here already. Its ends also lie on the neighbour's other lines.
        let (fresh, unshared) = if DY == 0 {
            for (row, slack) in to.0.iter_mut().zip(new) {
                row[taker] = slack;
            }
            (Lines { rows: 0, columns: 1 << taker }, Lines { rows: ends, columns: 0 })
        } else {
            to.0[taker] = new;
            (Lines { rows: 1 << taker, columns: 0 }, Lines { rows: 0, columns: ends })
        };
        self.wake(other_slot, promise, fresh, unshared)
    }
}
