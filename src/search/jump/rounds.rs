//! The search itself, in rounds: take a batch of jump points, list their rays, follow the rays, and queue the
//! successors.
//!
//! Each stage is a loop over a list with almost no branch in it, because a search that handles one point at a time
//! spends most of its time on mispredictions. A point may be expanded before its shortest path is known; it is then
//! expanded again, and the search ends only when nothing waiting can beat the best path.

use super::JumpSearch;
use super::open_list::{Ray, START, Successor};
use super::pruning::DiagonalRule;
use super::rays::{GoalState, scan};
use super::sweeps::{self, Sweep};
use crate::core::{Direction, Moves, Pos, Result};
use crate::grid::{Packed, Surface};
use crate::simd::words::{OverWords, Words};

/// For each set of up to four moves, its directions and their number.
static LISTS: [([u8; 4], u8); 256] = {
    let (mut lists, mut index) = ([([0; 4], 0); 256], 0);
    while index < 256 * 8 {
        let ((list, count), direction) = (&mut lists[index / 8], index % 8);
        if (index / 8) >> direction & 1 == 1 && *count < 4 {
            list[*count as usize] = direction as u8;
            *count += 1;
        }
        index += 1;
    }
    lists
};

/// A call of [`JumpSearch::run`].
pub(super) struct Rounds<'a, const RULE: u8> {
    pub search: &'a mut JumpSearch,
    pub surface: &'a Surface,
    pub start: Pos,
    pub goal: &'a mut GoalState,
    pub limit: u64,
}

impl<const RULE: u8> OverWords for Rounds<'_, RULE> {
    type Output = Result<bool>;

    #[inline(always)]
    fn run<W: Words>(self) -> Result<bool> {
        self.search.run::<RULE, W>(self.surface, self.start, self.goal, self.limit)
    }
}

impl JumpSearch {
    /// Searches until `goal` holds a shortest path, if there is one within its bound. Once more than `limit`
    /// points have been expanded it returns false, and can be called again to go on.
    #[inline(always)]
    fn run<const RULE: u8, W: Words>(
        &mut self,
        surface: &Surface,
        start: Pos,
        goal: &mut GoalState,
        limit: u64,
    ) -> Result<bool> {
        let (target, lengths) = (goal.cell, goal.lengths);
        let to_go = |cell: Packed| {
            DiagonalRule::<RULE>::distance(lengths, target.x() - cell.x(), target.y() - cell.y())
        };
        if self.expanded == 0 {
            self.open_list.restart(start.into(), to_go(start.into()))?;
            self.batch.clear();
            self.batch.extend_by(1)?.push_if(START, true);
            self.list_rays::<RULE>(|_| surface.moves[start])?;
        }
        loop {
            self.follow_rays::<RULE, W>(surface, goal)?;
            self.open_list.offer(self.successors.items(), goal.bound, to_go)?;
            if !self.open_list.take(goal.bound, &mut self.batch)? {
                return Ok(true);
            }
            self.list_rays::<RULE>(
                #[inline(always)]
                |at| DiagonalRule::<RULE>::onward(&surface.open_bits, at.cell, at.by.direction()),
            )?;
            if self.expanded > limit {
                return Ok(false);
            }
        }
    }

    /// Sorts the moves out of the batch into scans and sweeps.
    #[inline(always)]
    fn list_rays<const RULE: u8>(&mut self, onward: impl Fn(Successor) -> Moves) -> Result<()> {
        let batch = self.batch.items();
        self.expanded += batch.len() as u64;
        self.scans.clear();
        self.sweeps.clear();
        let mut scans = self.scans.extend_by(4 * batch.len())?;
        let mut sweeps = self.sweeps.extend_by(4 * batch.len())?;
        for &point in batch {
            let moves = onward(self.open_list.arrival(point));
            for (rays, kind) in
                [(&mut scans, !DiagonalRule::<RULE>::SWEEPS), (&mut sweeps, DiagonalRule::<RULE>::SWEEPS)]
            {
                let (list, count) = LISTS[usize::from(moves.0 & kind)];
                rays.push_first(list.map(|number| Ray::new(point, Direction::new(number))), count.into());
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn follow_rays<const RULE: u8, W: Words>(
        &mut self,
        surface: &Surface,
        goal: &mut GoalState,
    ) -> Result<()> {
        let from = |ray: Ray| Successor { by: ray, ..self.open_list.arrival(ray.point()) };
        self.successors.clear();
        let mut successors = self.successors.extend_by(self.scans.len())?;
        for &ray in self.scans.items() {
            scan::<RULE>(&surface.open_bits, from(ray), goal, &mut successors);
        }
        drop(successors);
        self.strides.clear();
        let mut strides = self.strides.extend_by(self.sweeps.len())?;
        for &ray in self.sweeps.items() {
            strides.push_if(Sweep::new::<RULE>(from(ray), goal.cell), true);
        }
        drop(strides);
        sweeps::follow::<RULE, W>(
            &surface.open_bits,
            &mut self.strides,
            &mut self.fans,
            goal,
            &mut self.successors,
        )
    }
}
