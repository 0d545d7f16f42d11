//! The swap rule (Okumura, 2023). Two units that must pass in a corridor would push each other to and fro. Instead one backs
//! out to a junction, and pulls the other after it.
//!
//! It reads corridors as chains of cells, so it serves bodies of one cell. Wider ones are left to the search.

use super::board::Role;
use super::ground::exits;
use super::pibt::Pibt;
use crate::core::{Cost, Pos, Result};

/// The most cells of a corridor that are followed. It also ends a walk round a ring.
const LONGEST_CORRIDOR: usize = 1024;

/// What lies beyond a cell, for a unit that has just entered it.
enum Beyond {
    DeadEnd,
    Corridor(Pos),
    Junction,
}

impl Pibt<'_> {
    #[inline]
    fn beyond(&self, unit: u32, from: Pos, pos: Pos) -> Beyond {
        let surface = self.ground.surface(self.board[unit].profile);
        // A bay is of no use while another unit is at home in it.
        let is_closed = |cell: Pos| {
            self.board.occupant(cell).map(|other| &self.board[other]).is_some_and(|other| {
                other.role == Role::Fixed || (other.target == cell && exits(surface, cell).nth(1).is_none())
            })
        };
        let mut ways = exits(surface, pos).map(|(to, _)| to).filter(|&to| to != from && !is_closed(to));
        match (ways.next(), ways.next()) {
            (None, _) => Beyond::DeadEnd,
            (Some(next), None) => Beyond::Corridor(next),
            _ => Beyond::Junction,
        }
    }

    /// The unit that this one should back out for and pull, in place of moving to `best`.
    #[inline]
    pub fn swap_partner(&mut self, unit: u32, best: Pos, is_pushed: bool) -> Result<Option<u32>> {
        let body = &self.board[unit];
        let (at, profile) = (body.pose.at, body.profile);
        if best == at
            || body.size > 1
            || (body.role != Role::Active && !(is_pushed && body.is_idle))
            || matches!(self.beyond(unit, at, best), Beyond::Junction)
        {
            return Ok(None);
        }
        let can_swap = |pibt: &Self, other: u32| pibt.board[other].size == 1 && pibt.is_movable(other);
        let mut partner = None;
        if let Some(ahead) = self.board.occupant(best)
            && can_swap(self, ahead)
            && self.board[ahead].heading().is_none()
            && self.must_swap(unit, ahead, at, best)?
        {
            partner = Some(ahead);
        }
        // At a junction, it lets one that is behind it go first, if they would have to swap further on.
        for (pos, _) in exits(self.ground.surface(profile), at).filter(|&(pos, _)| pos != best) {
            if partner.is_none()
                && let Some(behind) = self.board.occupant(pos).filter(|&behind| behind != unit)
                && can_swap(self, behind)
                && self.must_swap(behind, unit, at, best)?
            {
                partner = Some(behind);
            }
        }
        Ok(partner.filter(|_| self.has_junction_behind(unit, at, best)))
    }

    /// Whether pushing on would reach no junction, and leave the other unit wanting to come back through the pusher.
    fn must_swap(&mut self, pusher: u32, pushed: u32, mut behind: Pos, mut ahead: Pos) -> Result<bool> {
        let costs = |pibt: &mut Self, unit, behind, ahead| -> Result<(Cost, Cost)> {
            Ok((pibt.cost_if_open(unit, behind, behind)?, pibt.cost_if_open(unit, behind, ahead)?))
        };
        for _ in 0..LONGEST_CORRIDOR {
            let (here, there) = costs(self, pusher, behind, ahead)?;
            if there < here {
                match self.beyond(pusher, behind, ahead) {
                    Beyond::Junction => break,
                    Beyond::Corridor(next) => {
                        (behind, ahead) = (ahead, next);
                        continue;
                    }
                    // An idle unit must come out, even if it is at home there.
                    Beyond::DeadEnd if self.board[pushed].is_idle => return Ok(true),
                    Beyond::DeadEnd => {}
                }
            }
            let (back, onward) = costs(self, pushed, behind, ahead)?;
            return Ok(back < onward && (here == Cost::ZERO || there < here));
        }
        Ok(false)
    }

    fn has_junction_behind(&self, unit: u32, at: Pos, ahead: Pos) -> bool {
        let (mut from, mut pos) = (ahead, at);
        for _ in 0..LONGEST_CORRIDOR {
            match self.beyond(unit, from, pos) {
                Beyond::Junction => return true,
                Beyond::Corridor(next) if next != ahead => (from, pos) = (pos, next),
                _ => break,
            }
        }
        false
    }
}
