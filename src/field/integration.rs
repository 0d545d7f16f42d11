//! The integration field: the exact cost of each cell, in 32-bit lanes for as long as they fit and in 64-bit ones after that.

use super::domain::Domain;
use super::neighbours::Neighbours;
use super::readout::read;
use super::seeds::Seeds;
use super::wavefront::Wavefront;
use crate::core::{Area, Cost, Pos, Result};
use crate::memory::{Tally, TryGrow};
use crate::search::{Directory, Place};
use crate::simd::{accelerated, prefetch};
use std::sync::Arc;

enum Lanes {
    Narrow(Wavefront<i32>),
    Wide(Wavefront<i64>),
}

/// Runs the same code on a wavefront of either width.
macro_rules! either {
    ($lanes:expr, $wavefront:ident => $code:expr) => {
        match $lanes {
            Lanes::Narrow($wavefront) => $code,
            Lanes::Wide($wavefront) => $code,
        }
    };
}

pub(super) struct Integration {
    pub domain: Domain,
    pub seeds: Seeds,
    ceiling: Cost,
    lanes: Lanes,
}

impl Integration {
    /// An integration field with nothing computed yet.
    pub fn new(domain: Domain, seeds: Seeds, ceiling: Cost) -> Result<Self> {
        let lanes = Lanes::Narrow(Wavefront::new(domain.area, common_shift(&domain, &seeds), ceiling)?);
        Ok(Self { domain, seeds, ceiling, lanes })
    }

    #[inline(always)]
    pub fn directory(&self) -> &Directory {
        either!(&self.lanes, wavefront => &wavefront.store.directory)
    }

    /// How many slots are in use, and how many there is room for.
    pub fn slots(&self) -> (usize, usize) {
        either!(&self.lanes, wavefront => (wavefront.store.tiles.len(), wavefront.store.tiles.capacity()))
    }

    /// The best cost found so far. It is exact if it is no more than that of a settled cell.
    #[inline(always)]
    pub fn cost(&self, pos: Pos) -> Cost {
        either!(&self.lanes, wavefront => wavefront.cost_of(wavefront.store.remaining(pos)))
    }

    #[inline(always)]
    pub fn cost_at(&self, place: Place) -> Cost {
        either!(&self.lanes, wavefront => wavefront.cost_of(wavefront.store.remaining_at(place)))
    }

    pub fn is_complete(&self) -> bool {
        either!(&self.lanes, wavefront => wavefront.is_final(0))
    }

    /// Whether the lanes are wide. When they widen, every cell changes its place.
    pub fn is_wide(&self) -> bool {
        matches!(self.lanes, Lanes::Wide(_))
    }

    /// Makes the cost of `target` exact, or without one, of every cell.
    #[inline]
    pub fn settle(&mut self, target: Option<Pos>) -> Result<()> {
        let is_final = either!(&self.lanes, wavefront => wavefront.is_final(target.map_or(0, |pos| wavefront.store.remaining(pos))));
        if is_final || target.is_some_and(|pos| !self.domain.is_open(pos)) {
            Ok(())
        } else {
            self.advance(target, &mut { u64::MAX })
        }
    }

    /// Works toward [`Self::settle`], and stops early when it has used up `tiles` visits.
    pub fn advance(&mut self, target: Option<Pos>, tiles: &mut u64) -> Result<()> {
        either!(&mut self.lanes, wavefront => wavefront.advance(&self.domain, &self.seeds, target, tiles))?;
        if let Lanes::Narrow(wavefront) = &self.lanes
            && wavefront.is_saturated()
        {
            self.lanes = Lanes::Wide(Wavefront::new(self.domain.area, wavefront.shift, self.ceiling)?);
            return self.advance(target, tiles);
        }
        either!(&mut self.lanes, wavefront => wavefront.trim());
        Ok(())
    }

    /// Moves on to a later domain, and to its seeds if they depend on it. What cannot be repaired is computed again
    /// when it is next needed.
    pub fn move_to(&mut self, domain: Domain, new_seeds: Option<Seeds>) -> Result<()> {
        let mut lost = Vec::new();
        if let Some(seeds) = &new_seeds {
            self.seeds.lost_in(seeds).try_for_each(|pos| lost.try_push(pos))?;
        }
        let seeds = new_seeds.as_ref().unwrap_or(&self.seeds);
        let shift = common_shift(&domain, seeds);
        let same_rules = Arc::ptr_eq(&domain.surface.mover, &self.domain.surface.mover);
        if !same_rules || shift < either!(&self.lanes, wavefront => wavefront.shift) {
            self.lanes = Lanes::Narrow(Wavefront::new(domain.area, shift, self.ceiling)?);
        }
        either!(&mut self.lanes, wavefront => {
            if !wavefront.is_seeded() || wavefront.repair(&self.domain, &domain, seeds, lost).is_err() {
                wavefront.reset();
            }
        });
        self.domain = domain;
        if let Some(seeds) = new_seeds {
            self.seeds = seeds;
        }
        Ok(())
    }

    /// The first move of a cheapest route from a settled cell that has one: a step if one will do. `None` at its end.
    #[inline]
    pub fn next(&self, pos: Pos) -> Option<Pos> {
        let Neighbours { mut best, cost, .. } = self.neighbours(pos);
        best.next().map(|side| self.domain.surface.neighbour(pos, side)).or_else(|| self.best_hop(pos, cost))
    }

    /// The surroundings of a settled cell that has a route.
    pub fn neighbours(&self, pos: Pos) -> Neighbours {
        if self.domain.surface.is_by_seam(pos) {
            return self.neighbours_over_seams(pos);
        }
        either!(&self.lanes, wavefront => wavefront.neighbours(&self.domain, pos))
    }

    #[inline(always)]
    pub fn prefetch_neighbours(&self, pos: Pos, place: Place) {
        either!(&self.lanes, wavefront => wavefront.prefetch_neighbours(&self.domain, pos, place));
    }

    #[inline(always)]
    pub fn prefetch_cost(&self, place: Place) {
        either!(&self.lanes, wavefront => prefetch(&wavefront.store.tiles[place.slot].0[place.y][place.x]));
    }

    /// How far the cost keeps falling at the rate of its first step on a heading, which is among the best.
    pub fn run(&self, here @ &Neighbours { pos, cost, .. }: &Neighbours, heading: u8) -> i32 {
        let lattice = self.domain.surface.lattice;
        let side = lattice.direction(pos, heading);
        if self.domain.surface.summary.seamed {
            return self.run_over_seams(here, side);
        }
        either!(&self.lanes, wavefront => match lattice.is_hex() {
            true => wavefront.run(cost, |count| lattice.advance(pos, heading, count)),
            false => wavefront.run(cost, |count| pos.steps(side, count)),
        })
    }

    /// The end of the first link that begins a cheapest route from a settled cell, which has this `cost`.
    pub fn best_hop(&self, pos: Pos, cost: Cost) -> Option<Pos> {
        self.domain
            .surface
            .hops
            .leaving(pos)
            .iter()
            .find(|hop| hop.is_link && self.cost(hop.to) + hop.cost == cost)
            .map(|hop| hop.to)
    }

    /// Copies out the costs of settled `cells`, row by row.
    pub fn read(&self, cells: Area, costs: &mut [f32]) {
        either!(&self.lanes, wavefront => accelerated(#[inline(always)] || read(wavefront, cells, costs)));
    }

    pub fn tally(&self, tally: &mut Tally) {
        either!(&self.lanes, wavefront => wavefront.tally(tally));
        self.seeds.tally(tally);
        self.domain.tally(tally);
    }
}

/// The exponent of a power of two that divides every cost.
fn common_shift(domain: &Domain, seeds: &Seeds) -> u32 {
    (domain.cost_bits() | u64::from(seeds.bits())).trailing_zeros()
}
