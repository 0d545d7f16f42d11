//! Reorders a route's steps so that it follows the straight line, at the same cost.
//!
//! A *staircase* is a stretch that takes only two neighbouring headings, each at one cost. Any order of its steps ends
//! on the same cell for the same cost, if they can all be taken. A depth-first search looks for the order that keeps
//! nearest to the line. Where that still has to leave the line, its furthest cell is a corner, and the parts before
//! and after it are searched again, as in the line simplification of Douglas and Peucker.

use super::zigzags::Zigzags;
use crate::core::{Cost, Direction, Pos, Result};
use crate::grid::{Diagonals, Lattice, Leg, Route, Surface};
use crate::memory::TryGrow;
use std::ops::Range;

/// The most steps that are searched at once.
const MAX_STEPS: usize = 2048;
/// Once it has been searched, a stretch may stay so many cells from its line.
const SLACK: i32 = 2;
const DIAGONAL_SLACK: i32 = 5;
/// A search gives up after so many moves for each step, as a long wall across the line would have it flood one side.
const MOVES_A_STEP: usize = 4;
const FREE_MOVES: usize = 64;
/// After a failure, the longest stretch that can be searched is found to within this share of it.
const PRECISION: usize = 8;

/// The steps that a route over squares may take. Hexes have only one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Steps {
    Sides,
    Diagonals,
    /// Diagonals that cost what a side does. Their costs are added up, so they must be in proportion to the true ones.
    CheapDiagonals,
}

impl Steps {
    #[inline]
    pub fn on(surface: &Surface) -> Self {
        match surface.mover.diagonals {
            Diagonals::Never => Self::Sides,
            _ if surface.zigzags_tie() => Self::CheapDiagonals,
            _ => Self::Diagonals,
        }
    }
}

#[derive(Default)]
pub(crate) struct Straightener {
    zigzags: Zigzags,
    old: Route,
    /// Of each step since the last link.
    headings: Vec<u8>,
    /// The search's steps so far.
    trail: Vec<u8>,
    /// A bit for each cell of the staircase's parallelogram that leads nowhere.
    dead_ends: Vec<u64>,
    /// Stretches that are still to be looked at, each with its first cell.
    stretches: Vec<(Pos, Range<usize>)>,
}

/// Two neighbouring headings, and what a step on each costs.
#[derive(Clone, Copy)]
struct Staircase {
    headings: [u8; 2],
    costs: [Cost; 2],
}

/// Where steps may go.
struct MoveCosts<F> {
    lattice: Lattice,
    /// How far round the cell a heading's neighbours are.
    apart: u8,
    step_cost: F,
}

impl<F: Fn(Pos, Direction) -> Cost> MoveCosts<F> {
    #[inline(always)]
    fn step(&self, pos: Pos, heading: u8) -> (Pos, Cost) {
        let direction = self.lattice.direction(pos, heading);
        (pos.step(direction), (self.step_cost)(pos, direction))
    }

    /// Where part of a staircase leads.
    fn end_of(&self, pos: Pos, headings: &[u8]) -> Pos {
        let Some(&first) = headings.first() else { return pos };
        let firsts = headings.iter().filter(|&&heading| heading == first).count();
        let second = headings.iter().find(|&&heading| heading != first).unwrap_or(&first);
        self.lattice.advance(
            self.lattice.advance(pos, first, firsts as i32),
            *second,
            (headings.len() - firsts) as i32,
        )
    }

    /// The longest staircase that some steps begin with, unless they take one heading; and its length.
    fn staircase(&self, mut pos: Pos, headings: &[u8]) -> (Option<Staircase>, usize) {
        let (first, mut second, mut len) = ((headings[0], self.step(pos, headings[0]).1), None, 0);
        let ring = self.lattice.headings();
        for &heading in headings.iter().take(MAX_STEPS) {
            let (next, cost) = self.step(pos, heading);
            let is_neighbour =
                || [self.apart, ring - self.apart].contains(&((heading + ring - first.0) % ring));
            if second.is_none() && is_neighbour() {
                second = Some((heading, cost));
            } else if (heading, cost) != first && Some((heading, cost)) != second {
                break;
            }
            (pos, len) = (next, len + 1);
        }
        (second.map(|second| Staircase { headings: [first.0, second.0], costs: [first.1, second.1] }), len)
    }
}

impl Straightener {
    /// `step_cost` is infinite for a step that cannot be taken.
    pub fn straighten(
        &mut self,
        lattice: Lattice,
        steps: Steps,
        step_cost: impl Fn(Pos, Direction) -> Cost,
        route: &mut Route,
    ) -> Result<()> {
        let moves = MoveCosts {
            lattice,
            apart: if steps != Steps::Sides || lattice.is_hex() { 1 } else { 2 },
            step_cost,
        };
        let mut old = std::mem::take(&mut self.old);
        old.copy(route)?;
        route.restart(old.start());
        self.headings.clear();
        for leg in old.legs() {
            match leg {
                Leg::Walk { from, run } => {
                    self.headings.make_room(run.steps as usize)?;
                    let heading = |step| lattice.heading(from.steps(run.direction, step), run.direction);
                    self.headings.extend((0..run.steps).filter_map(heading));
                }
                Leg::Link(hop) => self.flush(&moves, steps, route).and_then(|()| route.hop(hop))?,
            }
        }
        self.old = old;
        self.flush(&moves, steps, route)
    }

    /// Makes a route over hexes one of the fewest steps between its ends, if a search soon finds one whose steps all cost
    /// `cost`. Says whether it did.
    pub fn try_direct(
        &mut self,
        lattice: Lattice,
        step_cost: impl Fn(Pos, Direction) -> Cost,
        cost: Cost,
        route: &mut Route,
    ) -> Result<bool> {
        let (moves, start) = (MoveCosts { lattice, apart: 1, step_cost }, route.start());
        let offset = |pos| {
            (lattice.axial(pos).0 - lattice.axial(start).0, lattice.axial(pos).1 - lattice.axial(start).1)
        };
        let cross = |a: (i32, i32), b: (i32, i32)| a.0 * b.1 - a.1 * b.0;
        let parts = |first: u8| {
            let headings = [first, (first + 1) % 6];
            let ([a, b], way) =
                (headings.map(|heading| offset(lattice.advance(start, heading, 1))), offset(route.end()));
            let counts = [cross(way, b), cross(a, way)].map(|area| usize::try_from(area * cross(a, b)).ok());
            Some((headings, [counts[0]?, counts[1]?]))
        };
        let (headings, [firsts, seconds]) = (0..6).find_map(parts).expect("six headings span the plane");
        if firsts + seconds > MAX_STEPS {
            return Ok(false);
        }
        self.headings.clear();
        self.headings.try_resize(firsts, headings[0])?;
        self.headings.try_resize(firsts + seconds, headings[1])?;
        let is_found =
            self.search(&moves, Staircase { headings, costs: [cost; 2] }, start, 0..firsts + seconds)?;
        if is_found {
            route.restart(start);
            self.headings
                .iter()
                .try_for_each(|&heading| route.walk(lattice.direction(route.end(), heading), 1))?;
        }
        Ok(is_found)
    }

    /// Straightens the steps that have been gathered, and moves them to the route.
    fn flush<F: Fn(Pos, Direction) -> Cost>(
        &mut self,
        moves: &MoveCosts<F>,
        steps: Steps,
        route: &mut Route,
    ) -> Result<()> {
        let (mut pos, mut first) = (route.end(), 0);
        if steps == Steps::CheapDiagonals {
            self.zigzags.remove(&moves.step_cost, pos, &mut self.headings)?;
        }
        while first < self.headings.len() {
            let (staircase, len) = moves.staircase(pos, &self.headings[first..]);
            let next = match staircase {
                Some(staircase) => self.straighten_front(moves, staircase, pos, first..first + len)?,
                None => first + len,
            };
            (pos, first) = (moves.end_of(pos, &self.headings[first..next]), next);
        }
        let lattice = moves.lattice;
        for run in self.headings.chunk_by(|a, b| a == b && !lattice.is_hex()) {
            route.walk(lattice.direction(route.end(), run[0]), run.len() as i32)?;
        }
        self.headings.clear();
        Ok(())
    }

    /// Straightens as much of a staircase as one search can, and says from which step to go on.
    fn straighten_front<F: Fn(Pos, Direction) -> Cost>(
        &mut self,
        moves: &MoveCosts<F>,
        staircase: Staircase,
        pos: Pos,
        Range { start, end }: Range<usize>,
    ) -> Result<usize> {
        let is_straight = self.corner(staircase, start..end, 1).is_none();
        let (mut done, mut failed, mut next) = (if is_straight { end } else { start + 1 }, end + 1, end);
        while done < next && (failed - done) * PRECISION > done - start {
            *if self.search(moves, staircase, pos, start..next)? { &mut done } else { &mut failed } = next;
            next = done.midpoint(failed);
        }
        // A diagonal step in place of a straight one moves the path half as far, and a post takes more to pass.
        let slack = if moves.apart == 1 && !moves.lattice.is_hex() { DIAGONAL_SLACK } else { SLACK };
        let mut last_corner = start;
        self.stretches.clear();
        let mut note =
            |this: &mut Self, pos, steps: Range<usize>| match this.corner(staircase, steps.clone(), slack) {
                Some(corner) => {
                    last_corner = last_corner.max(corner);
                    let corner_cell = moves.end_of(pos, &this.headings[steps.start..corner]);
                    this.stretches
                        .try_push((pos, steps.start..corner))
                        .and_then(|()| this.stretches.try_push((corner_cell, corner..steps.end)))
                }
                None => Ok(()),
            };
        if !is_straight {
            note(self, pos, start..done)?;
        }
        while let Some((pos, steps)) = self.stretches.pop() {
            if self.corner(staircase, steps.clone(), slack).is_some() {
                self.search(moves, staircase, pos, steps.clone())?;
                note(self, pos, steps)?;
            }
        }
        // The last run may begin the next staircase too.
        let last_run = self.headings[start..end].chunk_by(|a, b| a == b).next_back().map_or(0, <[_]>::len);
        Ok(match last_corner {
            _ if done == end && end == self.headings.len() => end,
            _ if done == end && end - start < MAX_STEPS => end - last_run,
            corner if corner > start => corner,
            _ => (start + done).div_ceil(2),
        })
    }

    /// The steps on each heading.
    fn counts(&self, staircase: Staircase, steps: Range<usize>) -> [i32; 2] {
        let firsts =
            self.headings[steps.clone()].iter().filter(|&&heading| heading == staircase.headings[0]).count();
        [firsts as i32, (steps.len() - firsts) as i32]
    }

    /// Where some steps are furthest from the line between their ends, unless they keep within about `slack` cells of it.
    fn corner(&self, staircase: Staircase, steps: Range<usize>, slack: i32) -> Option<usize> {
        let ([wide, high], mut offset, mut furthest) = (self.counts(staircase, steps.clone()), 0, 0);
        for (count, &heading) in (1..).zip(&self.headings[steps.clone()]) {
            offset += std::hint::select_unpredictable(heading == staircase.headings[0], high, -wide);
            furthest = furthest.max(i64::from(offset.abs()) << 16 | count);
        }
        ((furthest >> 16) as i32 > slack * wide.max(high))
            .then_some(steps.start + (furthest & 0xffff) as usize)
    }

    /// Puts some steps in the order that keeps nearest to their line, unless that takes too long to find.
    fn search<F: Fn(Pos, Direction) -> Cost>(
        &mut self,
        moves: &MoveCosts<F>,
        staircase @ Staircase { headings, costs }: Staircase,
        mut pos: Pos,
        steps: Range<usize>,
    ) -> Result<bool> {
        let [wide, high] = self.counts(staircase, steps.clone());
        self.trail.try_resize(steps.len(), 0)?;
        self.dead_ends.clear();
        // The steps so far, those of them on the second heading, and how far that is to its side of the line.
        let (mut taken, mut seconds, mut offset) = (0, 0, 0);
        let bit = |taken: i32, seconds: i32| ((taken - seconds) * (high + 1) + seconds) as usize;
        for _ in 0..FREE_MOVES + MOVES_A_STEP * steps.len() {
            if taken == wide + high {
                self.headings[steps].copy_from_slice(&self.trail);
                return Ok(true);
            }
            let step = |is_second: bool| {
                let (seconds, (next, cost)) =
                    (seconds + i32::from(is_second), moves.step(pos, headings[usize::from(is_second)]));
                let ahead = bit(taken + 1, seconds);
                let is_dead_end =
                    self.dead_ends.get(ahead / 64).is_some_and(|word| word >> (ahead % 64) & 1 == 1);
                let is_left = (seconds <= high) & (taken + 1 - seconds <= wide);
                (is_left & (cost == costs[usize::from(is_second)]) & !is_dead_end)
                    .then_some((is_second, next))
            };
            let is_second_nearer = 2 * offset < high - wide;
            if let Some((is_second, next)) = step(is_second_nearer).or_else(|| step(!is_second_nearer)) {
                self.trail[taken as usize] = headings[usize::from(is_second)];
                (pos, taken, seconds) = (next, taken + 1, seconds + i32::from(is_second));
                offset += std::hint::select_unpredictable(is_second, wide, -high);
            } else {
                let dead_end = bit(taken, seconds);
                self.dead_ends.try_resize(self.dead_ends.len().max(dead_end / 64 + 1), 0)?;
                self.dead_ends[dead_end / 64] |= 1 << (dead_end % 64);
                let Some(&heading) = self.trail[..taken as usize].last() else { break };
                let is_second = heading == headings[1];
                (pos, taken, seconds) =
                    (moves.lattice.advance(pos, heading, -1), taken - 1, seconds - i32::from(is_second));
                offset -= if is_second { wide } else { -high };
            }
        }
        Ok(false)
    }
}
