//! Knots: when to search for a unit that is stuck, which units take part, and following what was found.
//!
//! A search must bring the stuck unit nearer its target than it has ever been, and every other unit of the knot back to its
//! own best, so each script that is played to its end is progress. Only idle units, and blocked ones, may be left worse off.

use super::State;
use super::board::{Board, Role};
use super::ground::{exits, has_move};
use super::lacam::{Aim, Outcome, Search};
use super::pibt::Pibt;
use super::unit::{Member, Pose, Progress};
use crate::core::{Cost, Pos, Result};
use crate::memory::{TryGrow, try_copy};

/// The steps without progress before each search for a unit, the most units in its knot, and its work. After the last they
/// begin again.
const TRIES: [(u32, usize, u32); 4] =
    [(6, 4, 1 << 11), (6, 6, 1 << 13), (12, 10, 1 << 15), (24, 16, 1 << 17)];
/// A unit is blocked once that many searches have failed, or after this many steps without progress.
const PATIENCE: u32 = 256;
/// A script holds up a queue of slow units for long, so a unit in one waits this many steps without progress for a search.
const PATIENCE_IN_A_SLOW_QUEUE: u32 = 24;
/// Searches may run this far into debt. Each step pays off a fixed amount, and 1 for each unit.
pub(super) const MOST_DEBT: u32 = 1 << 18;
const REPAID_EACH_STEP: u32 = 1 << 10;
/// A knot of more units than this is a jam, in which one unit may gain at the expense of those that are blocked.
const MOST_OUTSIDE_A_JAM: usize = 6;
/// A knot's units are looked for among this many cells for each.
const CELLS_FOR_EACH_UNIT: usize = 16;

/// The moves that undo a knot.
#[derive(Default)]
pub(super) struct Script {
    /// Places among the members.
    pub units: Vec<u32>,
    /// For each round of moves that is left, where each unit heads. A script with none is over.
    pub moves: Vec<Pos>,
}

impl Script {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { units: try_copy(&self.units)?, moves: try_copy(&self.moves)? })
    }

    /// Decides on the next moves, or ends the script if they no longer fit.
    pub fn play(&mut self, pibt: &mut Pibt) -> Result<()> {
        let (mark, moves) = (pibt.mark(), self.units.iter().copied().zip(self.moves.iter().copied()));
        let mut exist = true;
        for (unit, to) in moves.clone() {
            let body = pibt.board[unit];
            let is_move = || has_move(pibt.ground.surface(body.profile), body.pose.at, to);
            exist = exist
                && (to == body.pose.at
                    || (body.role != Role::Fixed
                        && is_move()
                        && pibt.cost(unit, body.pose.at, to)? < Cost::INFINITE));
        }
        if !(exist && pibt.force(moves)? && pibt.can_move_in_turn(mark.0)?) {
            pibt.undo(mark);
            self.moves.clear();
        }
        Ok(())
    }

    /// Drops a round of moves once all have been made, and says whether any are left.
    pub fn advance(&mut self, board: &Board) -> bool {
        if self.units.iter().zip(&self.moves).all(|(&unit, &to)| board[unit].pose == Pose::resting(to)) {
            self.moves.drain(..self.units.len().min(self.moves.len()));
        }
        !self.moves.is_empty()
    }
}

impl Progress {
    pub fn is_blocked(&self) -> bool {
        self.failures >= TRIES.len() as u32 || self.stalled >= PATIENCE
    }

    fn next_try(&self) -> (u32, usize, u32) {
        TRIES[self.failures as usize % TRIES.len()]
    }
}

impl State {
    /// Ends the scripts that a unit has a part in.
    pub fn end_scripts_of(&mut self, unit: usize) {
        self.scripts.retain(|script| !script.units.contains(&(unit as u32)));
    }

    /// Searches for the stuck units, as far as the debt allows. Nothing has been decided yet in this step.
    pub fn undo_knots(&mut self, pibt: &mut Pibt, search: &mut Search) -> Result<()> {
        let count = self.members.len();
        self.header.search_debt = self.header.search_debt.saturating_sub(REPAID_EACH_STEP + count as u32);
        // The unit that is asked first varies, so that none waits for ever.
        let first = (pibt.seed % count.max(1) as u64) as usize;
        for unit in (first..count).chain(0..first) {
            let (body, progress) = (&pibt.board[unit as u32], self.members[unit].progress);
            let (wait, most_units, work_limit) = progress.next_try();
            let is_due = progress.stalled.saturating_sub(progress.failed_at) >= wait;
            if !is_due
                || body.is_at_target()
                || body.is_scripted
                || body.is_queuing
                || body.role == Role::Fixed
                || self.header.search_debt + work_limit > MOST_DEBT
            {
                continue;
            }
            let work = pibt.work;
            let (mut outcome, mut frees_idle_units) = (None, false);
            if self.gather_knot(pibt, unit as u32, most_units, &mut search.aims)? {
                frees_idle_units = self.free_idle_units(pibt, &mut search.aims)?;
                outcome = Some(search.run(pibt, work_limit)?);
                if frees_idle_units {
                    self.settle_idle_units(pibt, &search.aims, outcome.as_ref())?;
                }
            }
            let could_ask_less = !frees_idle_units
                && !pibt.board[unit as u32].is_idle
                && search.aims.iter().any(|aim| pibt.board[aim.unit].is_idle);
            self.header.search_debt = MOST_DEBT.min(self.header.search_debt + (pibt.work - work) as u32);
            let progress = &mut self.members[unit].progress;
            progress.failed_at = progress.stalled;
            match outcome {
                None => {}
                Some(Outcome::Solved(moves)) => {
                    let mut units = Vec::new();
                    search.aims.iter().try_for_each(|aim| units.try_push(aim.unit))?;
                    units.iter().for_each(|&unit| pibt.board[unit].is_scripted = true);
                    self.scripts.try_push(Script { units, moves })?;
                }
                // No larger knot would do better.
                Some(Outcome::Exhausted) if !pibt.met_outsider && !could_ask_less => {
                    progress.failures = progress.failures.saturating_add(1).max(TRIES.len() as u32)
                }
                Some(_) => progress.failures = progress.failures.saturating_add(1),
            }
        }
        Ok(())
    }

    /// Lists a stuck unit and those nearest to it by walking. It gives false if they are a jam that is still flowing.
    fn gather_knot(
        &self,
        pibt: &mut Pibt,
        stuck: u32,
        most_units: usize,
        aims: &mut Vec<Aim>,
    ) -> Result<bool> {
        let best = |unit: u32| self.members[unit as usize].progress.best;
        aims.try_assign(&[Aim::new(stuck, Cost(best(stuck).0.saturating_sub(1)))])?;
        let (surface, footprint) =
            (pibt.ground.surface(pibt.board[stuck].profile), pibt.board.footprint(stuck));
        let (mut cells, mut next) = (try_copy(&[pibt.board[stuck].pose.at])?, 0);
        let most_cells = most_units * CELLS_FOR_EACH_UNIT;
        while next < cells.len() && aims.len() < most_units {
            let is_new = |unit: &u32, aims: &[Aim]| {
                let body = &pibt.board[*unit];
                body.role != Role::Fixed && !body.is_scripted && aims.iter().all(|aim| aim.unit != *unit)
            };
            if let Some(unit) = footprint
                .find(cells[next], |cell| pibt.board.occupant(cell).filter(|unit| is_new(unit, aims)))
            {
                aims.try_push(Aim::new(unit, best(unit)))?;
                continue;
            }
            for (to, _) in exits(surface, cells[next]) {
                if cells.len() < most_cells && !cells.contains(&to) {
                    cells.try_push(to)?;
                }
            }
            next += 1;
        }
        pibt.work += cells.len() as u64;
        // One that only queues may end anywhere. Two that block each other would only take turns to push the other back.
        let is_jam = aims.len() > MOST_OUTSIDE_A_JAM;
        for aim in aims[1..].iter_mut().filter(|aim| pibt.board[aim.unit].role == Role::Passive) {
            let body = &pibt.board[aim.unit];
            aim.cost = if is_jam || body.is_queuing || body.is_idle { Cost::INFINITE } else { body.cost };
            aim.gives_way = true;
        }
        let is_flowing = |member: &Member| !member.is_at_target() && member.progress.stalled < 2;
        let flowing = aims.iter().filter(|aim| is_flowing(&self.members[aim.unit as usize])).count();
        let (progress, mut bodies) =
            (self.members[stuck as usize].progress, aims.iter().map(|aim| &pibt.board[aim.unit]));
        let is_slow_queue = progress.stalled < PATIENCE_IN_A_SLOW_QUEUE
            && !progress.is_blocked()
            && aims.len() == most_units
            && bodies.clone().all(|body| !body.is_idle)
            && bodies.any(|body| body.steps_per_cell > 1);
        Ok(flowing * 4 < aims.len() && !is_slow_queue)
    }
}
