//! Units that take several steps for a cell.
//!
//! Moves are chosen as if each took one step, and those in hand had ended, so pushes, swaps and searches are the same at any
//! speed. A move that cannot begin yet is then put off. It has kept its cell from other units, and is chosen again next time.

use super::State;
use super::board::Board;
use super::pibt::Pibt;
use super::unit::Pose;
use crate::core::Result;
use crate::memory::TryGrow;

impl State {
    /// Shows each unit that is part of the way through a move at the end of it.
    pub fn show_moves_ended(&self, board: &mut Board) {
        for (unit, member) in (0..).zip(&self.members).filter(|(_, member)| !member.pose.is_resting()) {
            board.lift(unit);
            board.set_down(unit, Pose::resting(member.pose.to));
        }
    }

    /// Shows the moves in hand again, and takes back each new one that must wait for them, or for a slow unit to clear a cell.
    pub fn put_off_moves(&self, pibt: &mut Pibt) -> Result<()> {
        let put_off = |pibt: &mut Pibt, unit: u32| {
            pibt.board.release(unit);
            pibt.board[unit].cost = self.members[unit as usize].progress.cost;
        };
        for (unit, member) in (0..).zip(&self.members).filter(|(_, member)| !member.pose.is_resting()) {
            put_off(pibt, unit);
            pibt.board.set_down(unit, member.pose);
        }
        pibt.stacks.waiting.clear();
        for place in 0..pibt.stacks.moves.len() {
            let unit = pibt.stacks.moves[place];
            let Some(to) = pibt.board[unit].next else { continue };
            let footprint = pibt.board.footprint(unit);
            let keeps_a_cell = |other: u32| {
                let body = &pibt.board[other];
                !body.leaves_now()
                    || (!body.pose.is_resting() && footprint.overlaps(to, body.size, body.pose.to))
            };
            if pibt.follows(unit, keeps_a_cell) || pibt.crosses_another(unit, to) {
                put_off(pibt, unit);
                pibt.stacks.waiting.try_push(unit)?;
            }
        }
        while let Some(unit) = pibt.stacks.waiting.pop() {
            while let Some(follower) = pibt.board.reserver_under(unit) {
                put_off(pibt, follower);
                pibt.stacks.waiting.try_push(follower)?;
            }
        }
        Ok(())
    }
}

impl Pibt<'_> {
    /// Has the units that were decided since a mark count their patience in moves of the slowest unit that they met.
    pub fn share_pace(&mut self, (moves, stays): (usize, usize)) {
        for &unit in self.stacks.moves[moves..].iter().chain(&self.stacks.stays[stays..]) {
            self.board[unit].pace = self.board[unit].pace.max(self.pace);
        }
    }

    /// Whether a unit has decided to move onto a cell of another that passes a test.
    fn follows(&self, unit: u32, test: impl Fn(u32) -> bool) -> bool {
        let is_followed = |cell| self.board.occupant(cell).filter(|&other| other != unit && test(other));
        self.board[unit].next.is_some_and(|to| self.board.footprint(unit).find(to, is_followed).is_some())
    }

    /// Whether the moves that have been decided, from the `first` on, can be made in turn, which they cannot if a slow unit is part of a ring.
    pub fn can_move_in_turn(&mut self, first: usize) -> Result<bool> {
        let is_slow = |pibt: &Self, unit: u32| pibt.board[unit].steps_per_cell > 1;
        if !self.stacks.moves[first..].iter().any(|&unit| is_slow(self, unit)) {
            return Ok(true);
        }
        self.stacks.waiting.try_assign(&self.stacks.moves[first..])?;
        while let Some(place) = (self.stacks.waiting.iter())
            .rposition(|&unit| !self.follows(unit, |other| self.stacks.waiting.contains(&other)))
        {
            self.stacks.waiting.remove(place);
        }
        Ok(!self.stacks.waiting.iter().any(|&unit| is_slow(self, unit)))
    }
}
