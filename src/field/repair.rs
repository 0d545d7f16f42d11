//! Bringing a wavefront up to date after an edit.
//!
//! First each cell whose cost no move supports is cleared, and then each that depended on it. Every move costs
//! something, so support cannot be circular, and the costs that are left are those of real routes. The tiles that
//! changed or lost a cell are queued, and the wavefront does the rest.

use super::domain::Domain;
use super::seeds::Seeds;
use super::wavefront::Wavefront;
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

impl<L: Lane> Wavefront<L> {
    /// Moves from the `old` domain to a later one, where the `suspects` may have ceased to be goals. After an error
    /// the wavefront must be reset.
    pub fn repair(
        &mut self,
        old: &Domain,
        domain: &Domain,
        seeds: &Seeds,
        mut suspects: Vec<Pos>,
    ) -> Result<()> {
        let allowed = FREE_CHECKS + CHECKS_PER_TILE * self.store.tiles.len();
        let mut touched = Vec::new();
        // The old surface's own later stamps are those of its trial walls.
        for block in [domain, old].into_iter().flat_map(|each| each.surface.stamps.since(old.revision)) {
            self.compare(old, domain, cells_of(block), &mut suspects, &mut touched)?;
            if suspects.len() > 16 * allowed {
                self.reset();
                return Ok(());
            }
        }
        old.surface.hops.differences(&domain.surface.hops).try_for_each(|hop| suspects.try_push(hop.from))?;
        let mut checked = 0;
        while let Some(&pos) = suspects.get(checked).filter(|_| checked < allowed) {
            checked += 1;
            let remaining = self.remaining(pos);
            if remaining > 0 && !self.is_supported(pos, remaining, domain, seeds) {
                self.forget(pos);
                self.touch(Area::cell(pos), &mut touched)?;
                self.suspect_dependants(pos, remaining, domain, &mut suspects)?;
            }
        }
        // A cell that depends on a suspect has less remaining budget than it.
        let highest_suspect = suspects[checked..].iter().map(|&pos| self.store.remaining(pos)).max();
        if let Some(highest_suspect) = highest_suspect {
            self.forget_up_to(highest_suspect, &mut touched)?;
        }
        touched.sort_unstable();
        touched.dedup();
        self.store.reserve(touched.len())?;
        for tile in touched {
            let slot = self.store.directory.slot(tile);
            let best = self.store.tiles[slot]
                .0
                .as_flattened()
                .iter()
                .fold(L::ZERO, |best, &remaining| best.max(remaining));
            self.enqueue(tile, slot, best, Lines::ALL);
        }
        // A hop may have come, or may support a cell that was cleared.
        let hops = &domain.surface.hops;
        match highest_suspect {
            Some(_) => hops.all().try_for_each(|hop| self.offer_hop(domain, hop))?,
            None => suspects
                .iter()
                .flat_map(|&pos| hops.leaving(pos))
                .try_for_each(|hop| self.offer_hop(domain, hop))?,
        }
        self.seed(domain, seeds)
    }

    /// Finds the cells of a block that changed, and suspects those whose moves may have become costlier.
    fn compare(
        &self,
        old: &Domain,
        domain: &Domain,
        block: Area,
        suspects: &mut Vec<Pos>,
        touched: &mut Vec<Pos>,
    ) -> Result<()> {
        let block = block.intersection(domain.area);
        let changed = domain.changes_since(old, block);
        let near = if changed.is_empty() { changed } else { changed.grown(1).intersection(domain.area) };
        self.touch(near, touched)?;
        near.cells().filter(|&pos| self.remaining(pos) > 0).try_for_each(|pos| suspects.try_push(pos))
    }

    fn touch(&self, cells: Area, touched: &mut Vec<Pos>) -> Result<()> {
        for tile in self.store.directory.holders(cells).cells() {
            if touched.last() != Some(&tile) {
                touched.try_push(tile)?;
            }
        }
        Ok(())
    }

    fn is_supported(&self, pos: Pos, remaining: i64, domain: &Domain, seeds: &Seeds) -> bool {
        let gives = |to: Pos, cost| self.remaining(to) - self.units(cost) >= remaining;
        { domain.surface.moves[pos] }.any(|side| gives(pos.step(side), domain.costs().step_cost(pos, side)))
            || domain.surface.hops.leaving(pos).iter().any(|hop| gives(hop.to, domain.costs().hop_cost(hop)))
            || domain.is_open(pos) && self.budget - self.units(seeds.at(pos)) >= remaining
    }

    /// Suspects the cells that `pos` supported while it had `remaining`.
    fn suspect_dependants(
        &self,
        pos: Pos,
        remaining: i64,
        domain: &Domain,
        suspects: &mut Vec<Pos>,
    ) -> Result<()> {
        let steps = domain.surface.entries(pos).map(|side| {
            let from = pos.step(side);
            (from, domain.costs().step_cost(from, side.opposite()))
        });
        let hops =
            domain.surface.hops.entering(pos).iter().map(|hop| (hop.from, domain.costs().hop_cost(hop)));
        steps
            .chain(hops)
            .filter(|&(from, cost)| (1..=remaining - self.units(cost)).contains(&self.remaining(from)))
            .try_for_each(|(from, _)| suspects.try_push(from))
    }

    /// Clears every copy of a cell.
    fn forget(&mut self, pos: Pos) {
        for tile in self.store.directory.holders(Area::cell(pos)).cells() {
            let (first, slot) = (self.store.directory.first_cell(tile), self.store.directory.slot(tile));
            self.store.tiles[slot].0[(pos.y - first.y) as usize][(pos.x - first.x) as usize] = L::ZERO;
        }
    }

    /// Clears every cell that holds `highest_suspect` or less, which is quick however many there are.
    fn forget_up_to(&mut self, highest_suspect: L, touched: &mut Vec<Pos>) -> Result<()> {
        accelerated(
            #[inline(always)]
            || {
                for tile in self.store.directory.tiles.cells() {
                    let slot = self.store.directory.slot(tile);
                    let (mut kept, mut lost) = (L::ZERO, L::ZERO);
                    for remaining in self.store.tiles[slot].0.as_flattened_mut() {
                        let keeps = if *remaining > highest_suspect { *remaining } else { L::ZERO };
                        (kept, lost, *remaining) = (kept.max(keeps), lost.max(*remaining - keeps), keeps);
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
