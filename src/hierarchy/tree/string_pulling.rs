//! String pulling on the grid: takes out the bends that it made only to pass through portals.
//!
//! Two rewrites are applied wherever they are legal and cheaper, until neither is. A sharp turn is cut
//! across. A run between two turns to the same side is moved one cell toward the inside of them.

use super::StepBits;
use crate::core::{Cost, Direction, Pos, Result};
use crate::grid::{Lattice, Route, Run, Surface};
use crate::memory::TryGrow;
use crate::simd::accelerated;

/// Steps on one heading; on hexes that is a straight line, which a run of one direction is not.
#[derive(Clone, Copy)]
struct Segment {
    heading: u8,
    steps: i32,
}

/// Collects a walk, and then adds it to a route pulled taut.
#[derive(Default)]
pub(super) struct StringPuller {
    /// The walk so far, as runs of a byte: see [`Self::extend`].
    packed_runs: Vec<u8>,
    /// Those runs with equal neighbours joined.
    joined: Vec<Run>,
    /// The taut part of the walk.
    taut: Vec<Segment>,
    /// Segments that a rewrite has put back, last first.
    again: Vec<Segment>,
}

/// One step as a packed run.
#[inline]
fn packed_step(direction: Direction) -> u8 {
    8 | direction.index() as u8
}

impl StringPuller {
    pub fn clear(&mut self) {
        self.packed_runs.clear();
        self.taut.clear();
        self.again.clear();
    }

    /// Adds up to four runs to the walk, first in the lowest byte: three bits of direction under five of length.
    #[inline]
    pub fn extend(&mut self, runs: u32) -> Result<()> {
        self.packed_runs.make_room(4)?;
        self.packed_runs.extend(runs.to_le_bytes());
        self.packed_runs.truncate(self.packed_runs.len() - runs.leading_zeros() as usize / 8);
        Ok(())
    }

    #[inline]
    pub fn walk(&mut self, mut steps: impl Iterator<Item = Direction>) -> Result<()> {
        steps.try_for_each(|step| self.packed_runs.try_push(packed_step(step)))
    }

    /// Adds steps that are given last first.
    pub fn walk_back(&mut self, steps: impl Iterator<Item = Direction>) -> Result<()> {
        let first = self.packed_runs.len();
        self.walk(steps.map(Direction::opposite))?;
        self.packed_runs[first..].reverse();
        Ok(())
    }

    /// Moves the walk to the end of `route`.
    pub fn pull(&mut self, surface: &Surface, step_bits: Option<&StepBits>, route: &mut Route) -> Result<()> {
        let count = self.join_runs()?;
        let step_bits = step_bits.filter(|_| !surface.summary.edged);
        // Naming the lattice lets the compiler make a copy for squares with none of the hexes' work.
        match surface.lattice {
            Lattice::Square => accelerated(
                #[inline(always)]
                || {
                    self.pull_over(
                        ShortcutFinder { surface, step_bits, lattice: Lattice::Square },
                        count,
                        route,
                    )
                },
            ),
            lattice => self.pull_over(ShortcutFinder { surface, step_bits, lattice }, count, route),
        }
    }

    /// Empties `packed_runs` into `joined` without a branch, and returns how much of that it filled.
    fn join_runs(&mut self) -> Result<usize> {
        if self.joined.len() <= self.packed_runs.len() {
            self.joined
                .try_resize(self.packed_runs.len() + 1, Run { direction: Direction::EAST, steps: 0 })?;
        }
        let (mut count, mut last, mut steps) = (0, u8::MAX, 0);
        for packed in self.packed_runs.drain(..) {
            let turns = packed & 7 != last;
            (count, last) = (count + usize::from(turns), packed & 7);
            steps = i32::from(packed >> 3) + steps * i32::from(!turns);
            self.joined[count - 1] = Run { direction: Direction::new(last), steps };
        }
        Ok(count)
    }

    #[inline(always)]
    fn pull_over(&mut self, finder: ShortcutFinder<'_>, count: usize, route: &mut Route) -> Result<()> {
        let mut end = route.end();
        for index in 0..count {
            let Run { direction, steps } = self.joined[index];
            let (pieces, steps) = if finder.lattice.is_hex() { (steps, 1) } else { (1, steps) };
            for _ in 0..pieces {
                let heading = finder.lattice.heading(end, direction).expect("a step leads to a neighbour");
                self.add(finder, end, Segment { heading, steps })?;
                end = end.steps(direction, steps);
            }
        }
        self.flush(finder.lattice, route)
    }

    /// Adds a segment to the taut part, which ends at `end`.
    #[inline(always)]
    fn add(&mut self, finder: ShortcutFinder<'_>, mut end: Pos, mut line: Segment) -> Result<()> {
        loop {
            if let Some(shortcut) = finder.shortcut(&self.taut, end, line.heading) {
                if shortcut.moves_run {
                    self.taut.pop();
                }
                if let Some(last) = self.taut.pop().filter(|last| last.steps > 1) {
                    self.taut.push(Segment { steps: last.steps - 1, ..last });
                }
                if line.steps > 1 {
                    self.again.try_push(Segment { steps: line.steps - 1, ..line })?;
                }
                (end, line) = (shortcut.from, shortcut.line);
                if line.steps > 0 {
                    continue;
                }
            } else {
                match self.taut.last_mut() {
                    Some(last) if last.heading == line.heading => last.steps += line.steps,
                    _ => self.taut.try_push(line)?,
                }
                end = finder.lattice.advance(end, line.heading, line.steps);
            }
            let Some(next) = self.again.pop() else { return Ok(()) };
            line = next;
        }
    }

    #[inline(always)]
    fn flush(&mut self, lattice: Lattice, route: &mut Route) -> Result<()> {
        for Segment { heading, steps } in self.taut.drain(..) {
            if lattice.is_hex() {
                (0..steps).try_for_each(|_| route.walk(lattice.direction(route.end(), heading), 1))?;
            } else {
                route.walk(Direction::new(heading), steps)?;
            }
        }
        Ok(())
    }
}

/// A segment that replaces the next step and the taut part's last step. With `moves_run`, it replaces the next
/// step, the whole last segment and the step before that.
struct Shortcut {
    from: Pos,
    line: Segment,
    moves_run: bool,
}

#[derive(Clone, Copy)]
struct ShortcutFinder<'a> {
    surface: &'a Surface,
    /// Present only where the bits alone say which steps exist.
    step_bits: Option<&'a StepBits>,
    lattice: Lattice,
}

impl ShortcutFinder<'_> {
    /// The rewrite, if any, for a step on `next` after the segments `taut`, which end at `end`.
    #[inline(always)]
    fn shortcut(self, taut: &[Segment], end: Pos, next: u8) -> Option<Shortcut> {
        let (&last, earlier) = taut.split_last()?;
        let ring = self.lattice.headings();
        let turn = (next + ring - last.heading) % ring;
        let sharpness = turn.min(ring - turn);
        let step = |heading| Segment { heading, steps: 1 };
        if sharpness > 1 {
            let (from, line) = (self.lattice.advance(end, last.heading, -1), self.sum(last.heading, next));
            if self.gains(from, line, &[step(last.heading), step(next)]) {
                return Some(Shortcut { from, line, moves_run: false });
            }
        }
        let before = earlier.last()?.heading;
        if (before + turn) % ring != last.heading || 4 * sharpness > ring {
            return None;
        }
        let from = self.lattice.advance(self.lattice.advance(end, last.heading, -last.steps), before, -1);
        let line = Segment { steps: last.steps + self.sum(before, next).steps, ..last };
        self.gains(from, line, &[step(before), last, step(next)]).then_some(Shortcut {
            from,
            line,
            moves_run: true,
        })
    }

    /// The segment that goes as far as a step on each of two headings that are not next to each other.
    #[inline(always)]
    fn sum(self, first: u8, second: u8) -> Segment {
        let ((q, r), (more_q, more_r)) = (self.lattice.offset(first), self.lattice.offset(second));
        let (q, r) = (q + more_q, r + more_r);
        let heading = if self.lattice.is_hex() {
            (0..6).find(|&heading| self.lattice.offset(heading) == (q, r))
        } else {
            Direction::toward(q, r).map(|direction| direction.index() as u8)
        };
        Segment { heading: heading.unwrap_or(0), steps: q.abs().max(r.abs()) }
    }

    /// Whether `line` can be walked from `from`, for less than the segments `old`. Where zigzags tie, the same cost
    /// will do, as the walk gets shorter and a later rewrite may gain.
    #[inline(always)]
    fn gains(self, from: Pos, line: Segment, old: &[Segment]) -> bool {
        let slack = Cost(self.surface.zigzags_tie().into());
        self.is_clear(from, line)
            && (self.surface.summary.is_uniform() || self.cost(from, &[line]) < self.cost(from, old) + slack)
    }

    /// Every segment that is tried has both ends on the walk, and so on the map.
    #[inline(always)]
    fn is_clear(self, mut pos: Pos, line: Segment) -> bool {
        if let Some(step_bits) = self.step_bits {
            return step_bits.allow(pos, Direction::new(line.heading), line.steps);
        }
        for _ in 0..line.steps {
            let direction = self.lattice.direction(pos, line.heading);
            if !self.surface.moves[pos].has(direction) {
                return false;
            }
            pos = pos.step(direction);
        }
        true
    }

    #[inline(always)]
    fn cost(self, mut pos: Pos, lines: &[Segment]) -> Cost {
        let mut cost = Cost::ZERO;
        for line in lines {
            for _ in 0..line.steps {
                let direction = self.lattice.direction(pos, line.heading);
                cost += self.surface.step_cost(pos, direction);
                pos = pos.step(direction);
            }
        }
        cost
    }
}
