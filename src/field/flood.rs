//! The exact costs of a field, in 32-bit lanes for as long as they fit and in 64-bit ones after that.

use super::around::Around;
use super::ground::Ground;
use super::readout::read;
use super::sheet::{Directory, Place};
use super::starts::Starts;
use super::wave::Wave;
use crate::core::{Area, Cost, Pos, Result};
use crate::memory::{Tally, TryGrow};
use crate::simd::{accelerated, prefetch};
use std::sync::Arc;

enum Lanes {
    Narrow(Wave<i32>),
    Wide(Wave<i64>),
}

/// Runs the same code on a wave of either width.
macro_rules! either {
    ($lanes:expr, $wave:ident => $code:expr) => {
        match $lanes {
            Lanes::Narrow($wave) => $code,
            Lanes::Wide($wave) => $code,
        }
    };
}

pub(super) struct Flood {
    pub ground: Ground,
    pub starts: Starts,
    ceiling: Cost,
    lanes: Lanes,
}

impl Flood {
    /// A flood with nothing computed yet.
    pub fn new(ground: Ground, starts: Starts, ceiling: Cost) -> Result<Self> {
        let lanes = Lanes::Narrow(Wave::new(ground.area, common_shift(&ground, &starts), ceiling)?);
        Ok(Self { ground, starts, ceiling, lanes })
    }

    #[inline(always)]
    pub fn directory(&self) -> &Directory {
        either!(&self.lanes, wave => &wave.sheet.directory)
    }

    /// How many slots are in use, and how many there is room for.
    pub fn slots(&self) -> (usize, usize) {
        either!(&self.lanes, wave => (wave.sheet.tiles.len(), wave.sheet.tiles.capacity()))
    }

    /// The best cost found so far. It is exact if it is no more than that of a settled cell.
    #[inline(always)]
    pub fn cost(&self, pos: Pos) -> Cost {
        either!(&self.lanes, wave => wave.cost_of(wave.sheet.slack(pos)))
    }

    #[inline(always)]
    pub fn cost_at(&self, place: Place) -> Cost {
        either!(&self.lanes, wave => wave.cost_of(wave.sheet.slack_at(place)))
    }

    pub fn is_complete(&self) -> bool {
        either!(&self.lanes, wave => wave.is_final(0))
    }

    /// Whether the lanes are wide. When they widen, every cell changes its place.
    pub fn is_wide(&self) -> bool {
        matches!(self.lanes, Lanes::Wide(_))
    }

    /// Makes the cost of `target` exact, or without one, of every cell.
    #[inline]
    pub fn settle(&mut self, target: Option<Pos>) -> Result<()> {
        let is_final =
            either!(&self.lanes, wave => wave.is_final(target.map_or(0, |pos| wave.sheet.slack(pos))));
        if is_final || target.is_some_and(|pos| !self.ground.is_open(pos)) {
            Ok(())
        } else {
            self.advance(target, &mut { u64::MAX })
        }
    }

    /// Works toward [`Self::settle`], and stops early when it has used up `tiles` visits.
    pub fn advance(&mut self, target: Option<Pos>, tiles: &mut u64) -> Result<()> {
        either!(&mut self.lanes, wave => wave.advance(&self.ground, &self.starts, target, tiles))?;
        if let Lanes::Narrow(wave) = &self.lanes
            && wave.is_saturated()
        {
            self.lanes = Lanes::Wide(Wave::new(self.ground.area, wave.shift, self.ceiling)?);
            return self.advance(target, tiles);
        }
        either!(&mut self.lanes, wave => wave.trim());
        Ok(())
    }

    /// Moves on to later ground, and to its goals if they depend on it. What cannot be repaired is computed again when it is next needed.
    pub fn move_to(&mut self, ground: Ground, new_starts: Option<Starts>) -> Result<()> {
        let mut lost = Vec::new();
        if let Some(starts) = &new_starts {
            self.starts.lost_in(starts).try_for_each(|pos| lost.try_push(pos))?;
        }
        let starts = new_starts.as_ref().unwrap_or(&self.starts);
        let shift = common_shift(&ground, starts);
        let same_rules = Arc::ptr_eq(&ground.surface.mover, &self.ground.surface.mover);
        if !same_rules || shift < either!(&self.lanes, wave => wave.shift) {
            self.lanes = Lanes::Narrow(Wave::new(ground.area, shift, self.ceiling)?);
        }
        either!(&mut self.lanes, wave => {
            if !wave.is_seeded() || wave.repair(&self.ground, &ground, starts, lost).is_err() {
                wave.reset();
            }
        });
        self.ground = ground;
        if let Some(starts) = new_starts {
            self.starts = starts;
        }
        Ok(())
    }

    /// The first move of a cheapest route from a settled cell that has one: a step if one will do. `None` at its end.
    #[inline]
    pub fn next(&self, pos: Pos) -> Option<Pos> {
        let Around { mut best, cost, .. } = self.around(pos);
        best.next().map(|side| pos.step(side)).or_else(|| self.best_hop(pos, cost))
    }

    /// The surroundings of a settled cell that has a route.
    pub fn around(&self, pos: Pos) -> Around {
        either!(&self.lanes, wave => wave.around(&self.ground, pos))
    }

    #[inline(always)]
    pub fn prefetch_around(&self, pos: Pos, place: Place) {
        either!(&self.lanes, wave => wave.prefetch_around(&self.ground, pos, place));
    }

    #[inline(always)]
    pub fn prefetch_cost(&self, place: Place) {
        either!(&self.lanes, wave => prefetch(&wave.sheet.tiles[place.slot].0[place.y][place.x]));
    }

    /// How far the cost keeps falling at the rate of its first step on a heading, which is among the best.
    pub fn run(&self, &Around { pos, cost, .. }: &Around, heading: u8) -> i32 {
        let lattice = self.ground.surface.lattice;
        let side = lattice.direction(pos, heading);
        let step = self.ground.step_cost(pos, side);
        either!(&self.lanes, wave => match lattice.is_hex() {
            true => wave.run(cost, step, |count| lattice.advance(pos, heading, count)),
            false => wave.run(cost, step, |count| pos.steps(side, count)),
        })
    }

    /// The end of the first hop that begins a cheapest route from a settled cell, which has this `cost`.
    pub fn best_hop(&self, pos: Pos, cost: Cost) -> Option<Pos> {
        self.ground
            .surface
            .hops
            .leaving(pos)
            .iter()
            .find(|hop| self.cost(hop.to) + hop.cost == cost)
            .map(|hop| hop.to)
    }

    /// Copies out the costs of settled `cells`, row by row.
    pub fn read(&self, cells: Area, costs: &mut [f32]) {
        either!(&self.lanes, wave => accelerated(#[inline(always)] || read(wave, cells, costs)));
    }

    pub fn tally(&self, tally: &mut Tally) {
        either!(&self.lanes, wave => wave.tally(tally));
        self.starts.tally(tally);
        self.ground.extra.iter().for_each(|extra| extra.weights.tally(tally));
    }
}

/// The exponent of a power of two that divides every cost.
fn common_shift(ground: &Ground, starts: &Starts) -> u32 {
    (ground.weight_bits() | starts.bits()).trailing_zeros()
}
