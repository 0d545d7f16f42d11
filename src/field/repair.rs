//! Bringing a wave up to date after an edit.
//!
//! First every slack that no move supports any longer is forgotten, and then whatever leaned on it. Moves cost
//! more than nothing, so support cannot be circular, and what is left is the slack of real routes. The tiles
//! that changed or lost a cell are woken, and the wave does the rest.

use super::ground::Ground;
use super::starts::Starts;
use super::wave::Wave;
use crate::core::{Area, Pos, Result};
use crate::grid::cells_of;
use crate::memory::TryGrow;
use crate::simd::accelerated;
use crate::simd::tiles::{Lane, Lines};

/// Checking a cell costs about as much as relaxing sixteen, so this many checks for each tile are a quarter of
/// the work of a fresh field.
const CHECKS_PER_TILE: usize = 4;
/// Checks that are allowed however small the field is.
const FREE_CHECKS: usize = 512;

impl<L: Lane> Wave<L> {
    /// Moves from the `old` ground to a later one, where the `suspects` may no longer be goals. After an error the wave must be reset.
    pub fn repair(
        &mut self,
        old: &Ground,
        ground: &Ground,
        starts: &Starts,
        mut suspects: Vec<Pos>,
    ) -> Result<()> {
        let allowed = FREE_CHECKS + CHECKS_PER_TILE * self.sheet.tiles.len();
        let mut touched = Vec::new();
        for block in ground.surface.stamps.since(old.surface.revision) {
            self.compare(old, ground, cells_of(block), &mut suspects, &mut touched)?;
            if suspects.len() > 16 * allowed {
                self.reset();
                return Ok(());
            }
        }
        old.surface.hops.differences(&ground.surface.hops).try_for_each(|hop| suspects.try_push(hop.from))?;
        let mut checked = 0;
        while let Some(&pos) = suspects.get(checked).filter(|_| checked < allowed) {
            checked += 1;
            let slack = self.slack(pos);
            if slack > 0 && !self.is_supported(pos, slack, ground, starts) {
                self.sheet.forget(pos);
                self.touch(Area::cell(pos), &mut touched)?;
                self.suspect_followers(pos, slack, ground, &mut suspects)?;
            }
        }
        // What leans on a suspect has less slack than it does.
        if let Some(doubtful) = suspects[checked..].iter().map(|&pos| self.sheet.slack(pos)).max() {
            self.forget_up_to(doubtful, &mut touched)?;
        }
        touched.sort_unstable();
        touched.dedup();
        self.reserve(touched.len())?;
        for tile in touched {
            let slot = self.sheet.directory.slot(tile);
            let best =
                self.sheet.tiles[slot].0.as_flattened().iter().fold(L::ZERO, |best, &slack| best.max(slack));
            self.wake(tile, slot, best, Lines::ALL);
        }
        self.seed(ground, starts)
    }

    /// Finds the cells of a block that changed, and suspects those whose moves may have become costlier.
    fn compare(
        &self,
        old: &Ground,
        ground: &Ground,
        block: Area,
        suspects: &mut Vec<Pos>,
        touched: &mut Vec<Pos>,
    ) -> Result<()> {
        let block = block.intersection(ground.area);
        let changed = ground.changes_since(old, block);
        let near = if changed.is_empty() { changed } else { changed.grown(1).intersection(ground.area) };
        self.touch(near, touched)?;
        near.cells().filter(|&pos| self.slack(pos) > 0).try_for_each(|pos| suspects.try_push(pos))
    }

    fn touch(&self, cells: Area, touched: &mut Vec<Pos>) -> Result<()> {
        for tile in self.sheet.directory.holders(cells).cells() {
            if touched.last() != Some(&tile) {
                touched.try_push(tile)?;
            }
        }
        Ok(())
    }

    fn is_supported(&self, pos: Pos, slack: i64, ground: &Ground, starts: &Starts) -> bool {
        let gives = |to: Pos, cost| self.slack(to) - self.units(cost) >= slack;
        { ground.surface.moves[pos] }.any(|side| gives(pos.step(side), ground.step_cost(pos, side)))
            || ground.surface.hops.leaving(pos).iter().any(|hop| gives(hop.to, hop.cost))
            || ground.is_open(pos) && self.budget - self.units(starts.at(pos)) >= slack
    }

    /// Suspects the cells that `pos` supported while it had `slack`.
    fn suspect_followers(
        &self,
        pos: Pos,
        slack: i64,
        ground: &Ground,
        suspects: &mut Vec<Pos>,
    ) -> Result<()> {
        let steps = ground.surface.entries(pos).map(|side| {
            let from = pos.step(side);
            (from, ground.step_cost(from, side.opposite()))
        });
        let hops = ground.surface.hops.entering(pos).iter().map(|hop| (hop.from, hop.cost));
        steps
            .chain(hops)
            .filter(|&(from, cost)| (1..=slack - self.units(cost)).contains(&self.slack(from)))
            .try_for_each(|(from, _)| suspects.try_push(from))
    }

    /// Forgets every slack of `doubtful` or less, which is quick however many there are.
    fn forget_up_to(&mut self, doubtful: L, touched: &mut Vec<Pos>) -> Result<()> {
        accelerated(
            #[inline(always)]
            || {
                for tile in self.sheet.directory.tiles.cells() {
                    let slot = self.sheet.directory.slot(tile);
                    let (mut kept, mut lost) = (L::ZERO, L::ZERO);
                    for slack in self.sheet.tiles[slot].0.as_flattened_mut() {
                        let keeps = if *slack > doubtful { *slack } else { L::ZERO };
                        (kept, lost, *slack) = (kept.max(keeps), lost.max(*slack - keeps), keeps);
                    }
                    if kept > L::ZERO && lost > L::ZERO {
                        touched.try_push(tile)?;
                    }
                }
                Ok(())
            },
        )
    }
}
