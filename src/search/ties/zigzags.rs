//! Takes out the zigzags that cost nothing where a diagonal step costs the same as a straight one.
//!
//! A *cone* is a straight heading and the diagonals beside it. Each of its steps gains one cell along the heading, so
//! over ground of one cost all walks between two cells in a cone cost the same, however far they swing to the sides. A
//! depth-first search looks for the one nearest to the line; then each bulge that is left is flattened as far as it can be.
//! Neither adds a diagonal, so the route never gets longer to look at.

use crate::core::{Cost, Direction, Pos, Result};
use crate::memory::TryGrow;
use std::ops::Range;

/// The most steps that are searched or flattened at once.
const MAX_STEPS: usize = 1024;
/// A search gives up after so many moves for each step, and then each half of its stretch has a try.
const MOVES_A_STEP: usize = 4;
const FREE_MOVES: usize = 32;
/// A shorter stretch is only flattened.
const LEAST_STEPS: usize = 8;
/// A search keeps within so many cells of the line, which fill one word.
const BAND: i32 = 31;

/// Headings here are those of squares, where they are the numbers of directions.
#[derive(Default)]
pub(super) struct Zigzags {
    /// The search's steps so far, each as its swing: -1, 0 or 1 cells to the side.
    trail: Vec<i8>,
    /// For each number of steps, a bit for each cell of the band that leads nowhere.
    dead_ends: Vec<u64>,
    /// Stretches that are still to be looked at, each with its first cell.
    stretches: Vec<(Pos, Range<usize>)>,
}

#[derive(Clone, Copy)]
struct Cone {
    axis: Direction,
    /// Of each step.
    cost: Cost,
}

/// The eighths of a circle from `axis` to a heading, from -4 to 3.
fn swing(axis: Direction, heading: u8) -> i8 {
    ((heading + 12 - axis.index() as u8) % 8) as i8 - 4
}

fn end_of(pos: Pos, headings: &[u8]) -> Pos {
    headings.iter().fold(pos, |pos, &heading| pos.step(Direction::new(heading)))
}

impl Zigzags {
    /// Rewrites the steps of a walk from `start`, for the same end and cost. `step_cost` is infinite for a step that
    /// cannot be taken.
    pub fn remove(
        &mut self,
        step_cost: &impl Fn(Pos, Direction) -> Cost,
        start: Pos,
        headings: &mut [u8],
    ) -> Result<()> {
        let (mut pos, mut first) = (start, 0);
        while first < headings.len() {
            let (axis, len) = longest_cone(&headings[first..]);
            let steps = &mut headings[first..first + len];
            let end = end_of(pos, steps);
            if swings_back(axis, steps) {
                self.follow_lines(step_cost, axis, pos, steps)?;
            }
            (pos, first) = (end, first + len);
        }
        flatten(step_cost, start, headings);
        Ok(())
    }

    /// Brings each stretch of a cone whose steps have one cost near to its line.
    fn follow_lines(
        &mut self,
        step_cost: &impl Fn(Pos, Direction) -> Cost,
        axis: Direction,
        mut pos: Pos,
        mut headings: &mut [u8],
    ) -> Result<()> {
        while let Some(&first) = headings.first() {
            let (start, cost, mut len) = (pos, step_cost(pos, Direction::new(first)), 0);
            while let Some(step) = headings.get(len).map(|&heading| Direction::new(heading))
                && step_cost(pos, step) == cost
            {
                (pos, len) = (pos.step(step), len + 1);
            }
            let stretch;
            (stretch, headings) = headings.split_at_mut(len);
            self.follow_line(step_cost, Cone { axis, cost }, start, stretch)?;
        }
        Ok(())
    }

    /// Brings one such stretch near to its line, or failing that its parts.
    fn follow_line(
        &mut self,
        step_cost: &impl Fn(Pos, Direction) -> Cost,
        cone: Cone,
        start: Pos,
        headings: &mut [u8],
    ) -> Result<()> {
        self.stretches.clear();
        self.stretches.try_push((start, 0..headings.len()))?;
        while let Some((pos, steps)) = self.stretches.pop() {
            let stretch = &mut headings[steps.clone()];
            if steps.len() < LEAST_STEPS || !swings_back(cone.axis, stretch) {
                continue;
            }
            let swings = || stretch.iter().map(|&heading| i32::from(swing(cone.axis, heading)));
            let (aside, diagonals) = (swings().sum::<i32>(), swings().filter(|&swing| swing != 0).count());
            if self.search(step_cost, cone, pos, steps.len(), aside)?
                && self.trail.iter().filter(|&&swing| swing != 0).count() <= diagonals
            {
                for (heading, &swing) in stretch.iter_mut().zip(&self.trail) {
                    *heading = cone.axis.turned(swing).index() as u8;
                }
            } else {
                let half = steps.len() / 2;
                self.stretches.try_push((pos, steps.start..steps.start + half))?;
                self.stretches.try_push((end_of(pos, &stretch[..half]), steps.start + half..steps.end))?;
            }
        }
        Ok(())
    }

    /// Looks for `len` steps that end so many cells `aside`, and leaves them in the trail.
    fn search(
        &mut self,
        step_cost: &impl Fn(Pos, Direction) -> Cost,
        Cone { axis, cost }: Cone,
        mut pos: Pos,
        len: usize,
        aside: i32,
    ) -> Result<bool> {
        self.trail.clear();
        self.trail.make_room(len)?;
        self.dead_ends.clear();
        self.dead_ends.try_resize(len + 1, 0)?;
        let line = |taken: usize| (2 * aside * taken as i32 + len as i32).div_euclid(2 * len as i32);
        let mut at = 0;
        for _ in 0..FREE_MOVES + MOVES_A_STEP * len {
            let taken = self.trail.len();
            if taken == len {
                return Ok(true);
            }
            let (nearest, onward) = (line(taken + 1), if aside < at { -1 } else { 1 });
            let is_open = |&swing: &i8| {
                let next = at + i32::from(swing);
                (next - nearest).abs() <= BAND
                    && ((aside - next).unsigned_abs() as usize) < len - taken
                    && self.dead_ends[taken + 1] >> (next - nearest + BAND) & 1 == 0
                    && step_cost(pos, axis.turned(swing)) == cost
            };
            // A swing away from the end must be made good, so it comes last.
            let order = if (nearest - at).signum() == onward.into() && aside != at {
                [onward, 0, -onward]
            } else {
                [0, onward, -onward]
            };
            if let Some(swing) = order.into_iter().find(is_open) {
                self.trail.push(swing);
                (pos, at) = (pos.step(axis.turned(swing)), at + i32::from(swing));
            } else {
                self.dead_ends[taken] |= 1 << (at - line(taken) + BAND);
                let Some(swing) = self.trail.pop() else { break };
                (pos, at) = (pos.step(axis.turned(swing).opposite()), at - i32::from(swing));
            }
        }
        Ok(false)
    }
}

/// The axis of the cone that holds the most of the first steps, and their number.
fn longest_cone(headings: &[u8]) -> (Direction, usize) {
    let first = Direction::new(headings[0]);
    let measured = |axis| {
        (
            axis,
            headings.iter().take(MAX_STEPS).take_while(|&&heading| swing(axis, heading).abs() <= 1).count(),
        )
    };
    if !first.is_diagonal() {
        return measured(first);
    }
    std::cmp::max_by_key(measured(first.turned(-1)), measured(first.turned(1)), |&(_, len)| len)
}

/// Whether some steps of a cone take both its diagonals.
fn swings_back(axis: Direction, headings: &[u8]) -> bool {
    [-1, 1].into_iter().all(|turn| headings.contains(&(axis.turned(turn).index() as u8)))
}

/// Makes straight each swing out, straight run and swing back, if that costs the same. Inner bulges go first.
fn flatten(step_cost: &impl Fn(Pos, Direction) -> Cost, mut end: Pos, headings: &mut [u8]) {
    for last in 0..headings.len() {
        let back = Direction::new(headings[last]);
        end = end.step(back);
        for turn in [-1, 1].into_iter().filter(|_| back.is_diagonal()) {
            let (axis, out) = (back.turned(turn), back.turned(2 * turn));
            let is_along = |&&heading: &&u8| Direction::new(heading) == axis;
            let len = headings[..last].iter().rev().take(MAX_STEPS).take_while(is_along).count() + 2;
            if len > last + 1 || Direction::new(headings[last + 1 - len]) != out {
                continue;
            }
            let (bulge, from) =
                (&mut headings[last + 1 - len..=last], end.steps(axis.opposite(), len as i32));
            let straight = sum(step_cost, from, std::iter::repeat_n(axis, len));
            if straight.is_some()
                && straight == sum(step_cost, from, bulge.iter().copied().map(Direction::new))
            {
                bulge.fill(axis.index() as u8);
                break;
            }
        }
    }
}

/// What some steps cost, if they can all be taken.
fn sum(
    step_cost: &impl Fn(Pos, Direction) -> Cost,
    mut pos: Pos,
    mut steps: impl Iterator<Item = Direction>,
) -> Option<Cost> {
    steps.try_fold(Cost::ZERO, |sum, step| {
        let cost = step_cost(pos, step);
        pos = pos.step(step);
        (cost < Cost::INFINITE).then_some(sum + cost)
    })
}
