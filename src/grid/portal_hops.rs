//! The hops that the indexes take: every link, and as few steps over seams as keep them exact about reachability.
//!
//! A diagonal step over a seam has a way round it by straight ones. Straight ones come in *runs*: side by side within a block, at the
//! same weights, and joined along both banks in both directions. The middle one stands for its run, as a portal does for a crossing.

use super::block_lists::block_of;
use super::{BLOCK, Hop, HopEnd, Surface, cells_of};
use crate::core::{Direction, Pos, Result};
use crate::memory::TryGrow;

/// The longest run where slopes cost, and so a way along the bank may cost anything.
const SLOPED_RUN: i32 = 4;

impl Surface {
    /// Lists the portal hops that have this end in a block. One may come twice.
    pub(super) fn list_portal_hops(&self, block: Pos, end: HopEnd, list: &mut Vec<Hop>) -> Result<()> {
        for hop in self.hops.within(end, cells_of(block)) {
            if hop.is_link {
                list.try_push(*hop)?;
            }
            // A link may have taken the place of a run's first step.
            let crosses =
                |side: &Direction| !side.is_diagonal() && self.over_seam(hop.from, *side) == Some(hop.to);
            let Some(side) = self.direction_between(hop).filter(crosses) else { continue };
            let along = if side.dx() == 0 { Direction::EAST } else { Direction::SOUTH };
            let beside = |steps| [hop.from, hop.to].map(|bank| bank.steps(along, steps));
            if !self.continues_run(beside(0), side, along) {
                let middle =
                    (1..).take_while(|&steps| self.continues_run(beside(steps), side, along)).count() / 2;
                let [from, to] = beside(middle as i32);
                debug_assert_eq!(block_of(from), block_of(hop.from));
                list.try_push(*self.hops.between(from, to).expect("each step of a run is a hop"))?;
            }
        }
        Ok(())
    }

    /// Whether there is a step over a seam between two cells, in one run with that between the two before them.
    fn continues_run(&self, banks: [Pos; 2], side: Direction, along: Direction) -> bool {
        let longest = if self.mover.minds_slopes() { SLOPED_RUN } else { BLOCK };
        let (back, before) = (along.opposite(), banks.map(|bank| bank.step(along.opposite())));
        let is_joined = |(before, bank): (Pos, Pos)| {
            self.moves[before].has(along)
                && self.moves[bank].has(back)
                && self.weights[before] == self.weights[bank]
        };
        let ways = |[from, to]: [Pos; 2]| {
            (self.over_seam(from, side) == Some(to), self.over_seam(to, side.opposite()) == Some(from))
        };
        (if along == Direction::EAST { banks[0].x } else { banks[0].y }) % longest != 0
            && before.into_iter().zip(banks).all(is_joined)
            && ways(before) == ways(banks)
    }
}
