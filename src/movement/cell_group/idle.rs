//! Idle units in a knot. They come back to their cells if they can, but that never keeps a unit from its goal: the search may
//! leave them anywhere, and they then stay where it has left them.

use super::State;
use super::board::Body;
use super::ground::exits;
use super::lacam::{Aim, Outcome};
use super::pibt::Pibt;
use super::unit::Progress;
use crate::core::{Cost, Pos, Result};
use crate::memory::{TryGrow, try_copy};

/// After this many failed searches, idle units need not come back, even though none has the stuck unit's goal for its cell.
const FAILURES_BEFORE_FREEING: u32 = 2;
/// Refuges are looked for among this many cells, and as many more for each failed search, up to `MOST_FAILURES` of them.
const CELLS_FOR_REFUGES: usize = 16;
const MOST_FAILURES: u32 = 8;

impl State {
    /// Frees the idle units of a knot from coming back, if that is called for, and says whether it was.
    pub fn free_idle_units(&self, pibt: &mut Pibt, aims: &mut [Aim]) -> Result<bool> {
        let (stuck, board) = (aims[0].unit, &*pibt.board);
        let failures = self.members[stuck as usize].progress.failures;
        let has_goal =
            |body: &Body| board.footprint(stuck).overlaps(board[stuck].target, body.size, body.target);
        let mut idle = aims.iter().map(|aim| &board[aim.unit]).filter(|body| body.is_idle);
        let is_taken = board
            .footprint(stuck)
            .find(board[stuck].target, |cell| board.occupant(cell).filter(|&unit| board[unit].is_idle))
            .is_some();
        if board[stuck].is_idle
            || !idle.any(|body| is_taken || failures >= FAILURES_BEFORE_FREEING || has_goal(body))
        {
            return Ok(false);
        }
        // In every other search, those that are ahead of the stuck unit first drive it back, on their way to cells behind it.
        let count = CELLS_FOR_REFUGES * (1 + (failures % MOST_FAILURES) as usize);
        let mut refuges = if failures % 2 == 1 { refuges(pibt, stuck, count)? } else { Vec::new() };
        // As few as make room for it, at first.
        let wanted =
            usize::from(pibt.board[stuck].size).pow(2) * (1 + (failures % MOST_FAILURES / 2) as usize);
        refuges.drain(..refuges.len().saturating_sub(wanted));
        let (near, goal) = (pibt.board[stuck].pose.to, pibt.board[stuck].target);
        let gap = |pos: Pos| self.header.stack.gap(pos, goal).map(i32::unsigned_abs).iter().sum::<u32>();
        for aim in aims.iter_mut() {
            let Body { is_idle, pose, profile, .. } = pibt.board[aim.unit];
            if !is_idle {
                continue;
            }
            aim.cost = Cost::INFINITE;
            if gap(pose.to) <= gap(near) + u32::from(pibt.board[stuck].size)
                && let Some((_, refuge)) = refuges.pop()
                && pibt.ground.connects(profile, pose.to, refuge)?
            {
                (pibt.board[aim.unit].target, aim.cost, aim.leads) = (refuge, Cost::ZERO, true);
            }
        }
        Ok(true)
    }

    /// Gives the idle units that were freed the cells on which a search has left them, or else their own again.
    pub fn settle_idle_units(
        &mut self,
        pibt: &mut Pibt,
        aims: &[Aim],
        outcome: Option<&Outcome>,
    ) -> Result<()> {
        for (place, &Aim { unit, .. }) in aims.iter().enumerate() {
            let (member, from) = (&mut self.members[unit as usize], pibt.board[unit].pose.to);
            if let Some(Outcome::Solved(moves)) = outcome.filter(|_| pibt.board[unit].is_idle) {
                pibt.board[unit].target = moves[moves.len() - aims.len() + place];
                let cost = pibt.cost(unit, from, from)?;
                if cost < Cost::INFINITE {
                    (member.target, member.progress) =
                        (pibt.board[unit].target, Progress { cost, ..Progress::default() });
                    pibt.board[unit].cost = cost;
                }
            }
            pibt.board[unit].target = member.target;
        }
        Ok(())
    }
}

/// The empty cells among so many that are nearest to a unit, with the farthest from its target last.
fn refuges(pibt: &mut Pibt, unit: u32, count: usize) -> Result<Vec<(Cost, Pos)>> {
    let surface = pibt.ground.surface(pibt.board[unit].profile);
    let (mut cells, mut next, mut found) = (try_copy(&[pibt.board[unit].pose.to])?, 0, Vec::new());
    while let Some(&from) = cells.get(next) {
        for (to, _) in exits(surface, from) {
            if cells.len() < count && !cells.contains(&to) {
                cells.try_push(to)?;
                let cost = pibt.cost(unit, from, to)?;
                if cost < Cost::INFINITE && pibt.board.occupant(to).is_none() {
                    found.try_push((cost, to))?;
                }
            }
        }
        next += 1;
    }
    pibt.work += cells.len() as u64;
    found.sort_unstable();
    Ok(found)
}
