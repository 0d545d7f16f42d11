//! Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2019), for bodies of any size and speed.
//!
//! A unit reserves its best cell, and each body on it must then move too. If one cannot, it stays for this step, the moves that
//! were made for that cell are taken back, and the unit tries its next. Every failure fixes a unit, which bounds the work.
//! The recursion is kept on the heap, as a chain of pushes can be as long as the group.

use super::board::{Board, Body, NOBODY, Role};
use super::distances::Distances;
use super::ground::{Ground, exits};
use crate::core::{Area, Cost, Direction, GOLDEN, Pos, Result, STRAIGHT, mix};
use crate::memory::TryGrow;

/// A cell that a unit could be on next. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// The cost of the move and of the rest of the way.
    pub cost: Cost,
    tie: u32,
    pub to: Pos,
}

/// A unit that is choosing.
struct Choice {
    unit: u32,
    /// Its candidates lie from here to the top of their stack.
    first: usize,
    untried: usize,
    /// How many moves had been decided before its own.
    moves_before: usize,
    may_stay: bool,
    /// The unit that follows it if it backs out.
    partner: Option<u32>,
}

#[derive(Default)]
pub(super) struct Stacks {
    choices: Vec<Choice>,
    pub candidates: Vec<Candidate>,
    /// The units that have decided to move, and those that have decided to stay.
    pub moves: Vec<u32>,
    pub stays: Vec<u32>,
    /// The units whose moves must wait for a slow unit.
    pub waiting: Vec<u32>,
}

pub(super) struct Pibt<'a> {
    pub ground: &'a Ground<'a>,
    pub board: &'a mut Board,
    pub distances: &'a mut Distances,
    pub stacks: &'a mut Stacks,
    /// Breaks ties.
    pub seed: u64,
    /// Whether only the units of a knot may move.
    pub is_searching: bool,
    /// Whether a search has been stopped by a unit that could have moved, had it been in the knot.
    pub met_outsider: bool,
    /// The most steps for a cell among the units that have been in the way in this turn.
    pub pace: u8,
    /// The choices that have been made.
    pub work: u64,
}

impl Stacks {
    pub fn reset(&mut self) {
        self.choices.clear();
        self.candidates.clear();
        self.moves.clear();
        self.stays.clear();
    }
}

impl Pibt<'_> {
    /// The cost to a unit's target from a cell, which is `near` or one of its neighbours.
    #[inline(always)]
    pub fn cost(&mut self, unit: u32, near: Pos, pos: Pos) -> Result<Cost> {
        let body = &mut self.board[unit];
        self.distances.cost(self.ground, (body.profile, body.target), &mut body.table, near, pos)
    }

    /// The same from a cell where the unit's body may not fit.
    #[inline]
    pub fn cost_if_open(&mut self, unit: u32, near: Pos, pos: Pos) -> Result<Cost> {
        match self.ground.surface(self.board[unit].profile).is_open(pos) {
            true => self.cost(unit, near, pos),
            false => Ok(Cost::INFINITE),
        }
    }

    /// Stacks a unit's own cell and those that it can move to without losing its way, best first.
    pub fn list_candidates(&mut self, unit: u32, pusher: Option<u32>) -> Result<()> {
        let Body { pose, profile, .. } = self.board[unit];
        let (at, surface, first) = (pose.at, self.ground.surface(profile), self.stacks.candidates.len());
        let here = self.cost(unit, at, at)?;
        // To wait costs as much as a straight step, and no move that gains nothing is better.
        let waiting = here + Cost::of(STRAIGHT, surface.weight(at));
        self.stacks.candidates.try_push(Candidate { cost: waiting, tie: 1 << 31, to: at })?;
        let mut noise = mix(self.seed ^ u64::from(unit).wrapping_mul(GOLDEN));
        for (to, step) in exits(surface, at) {
            let onward = self.cost(unit, at, to)?;
            if onward >= Cost::INFINITE {
                continue;
            }
            noise = noise.wrapping_mul(GOLDEN).wrapping_add(1);
            let cost = if onward < here { step + onward } else { (step + onward).max(waiting + Cost(1)) };
            let is_other = |pos| self.board.occupant(pos).is_some_and(|other| other != unit);
            let neighbours = surface
                .steps(to)
                .filter(|&side| onward < here && is_other(surface.neighbour(to, side)))
                .count() as u32;
            let is_taken = is_other(to);
            let hinders = pusher.map_or(Ok(false), |pusher| self.hinders(pusher, at, to))?;
            let may_zigzag = surface.zigzags_tie() && !surface.stack.gap(at, to).contains(&0);
            // Among equal moves it keeps out of its pusher's way, then off other units, then straight, and then away from
            // other units.
            let tie = u32::from(hinders) << 30
                | u32::from(is_taken) << 29
                | u32::from(may_zigzag) << 28
                | neighbours << 24
                | (noise >> 40) as u32;
            self.stacks.candidates.try_push(Candidate { cost, tie, to })?;
        }
        self.stacks.candidates[first..].sort_unstable();
        Ok(())
    }

    /// Whether a unit that is pushed from `at` to `to` goes the pusher's way, and so would be pushed again.
    fn hinders(&mut self, pusher: u32, at: Pos, to: Pos) -> Result<bool> {
        let wanted = self.board[pusher].next.unwrap_or(at);
        let surface = self.ground.surface(self.board[pusher].profile);
        let [dx, dy] = surface.stack.gap(at, to);
        let step = Direction::toward(dx, dy).filter(|_| dx.abs().max(dy.abs()) == 1);
        let beyond =
            step.map_or(Pos::new(wanted.x + dx, wanted.y + dy), |side| surface.neighbour(wanted, side));
        Ok(self.cost_if_open(pusher, wanted, beyond)? < self.cost_if_open(pusher, wanted, wanted)?)
    }

    #[inline]
    pub fn is_movable(&self, unit: u32) -> bool {
        let body = &self.board[unit];
        body.role != Role::Fixed && (body.is_in_knot || !self.is_searching)
    }

    /// Whether a move fits with all that has been decided. Undecided bodies may be on its cells if it `pushes`.
    #[inline]
    pub fn can_move(&mut self, unit: u32, to: Pos, pushes: bool) -> bool {
        let obstacle = self.board.footprint(unit).find(to, |cell| {
            let slot = self.board.slot(cell);
            if slot.reserver != NOBODY {
                self.pace = self.pace.max(self.board[slot.reserver].pace);
                return Some(());
            }
            let is_free = slot.occupant == NOBODY || slot.occupant == unit;
            (!(is_free || self.can_follow(unit, slot.occupant, cell, pushes))).then_some(())
        });
        obstacle.is_none() && !self.crosses_another(unit, to)
    }

    /// Whether another body can leave a cell for a unit to enter, without swapping with it.
    fn can_follow(&mut self, unit: u32, other: u32, cell: Pos, pushes: bool) -> bool {
        let body = &self.board[other];
        if !self.is_movable(other) {
            self.met_outsider |= body.role != Role::Fixed;
            return false;
        }
        self.pace = self.pace.max(body.pace);
        let Some(heading) = body.heading() else { return pushes && (!body.is_busy || self.is_searching) };
        let (footprint, own) = (self.board.footprint(other), &self.board[unit]);
        !footprint.overlaps(heading, 1, cell)
            && !footprint.overlaps(heading, own.size, own.pose.at)
            && (self.pace == 1 || !self.closes_slow_ring(other))
    }

    /// Whether to follow a unit would close a ring of pushes that cannot turn, as one of them keeps its cell while it moves.
    fn closes_slow_ring(&self, followed: u32) -> bool {
        let mut ring = self.stacks.choices.iter().skip_while(|choice| choice.unit != followed);
        self.board[followed].next.is_some() && ring.any(|choice| self.board[choice.unit].steps_per_cell > 1)
    }

    /// Whether a diagonal step would overlap another's when both are half done.
    #[inline]
    pub fn crosses_another(&self, unit: u32, to: Pos) -> bool {
        let surface = self.ground.surface(self.board[unit].profile);
        let is_diagonal = |from: Pos, to: Pos| surface.stack.gap(from, to).map(i32::abs) == [1, 1];
        let (at, footprint) = (self.board[unit].pose.at, self.board.footprint(unit));
        if !is_diagonal(at, to) || footprint.lattice.is_hex() {
            return false;
        }
        // In half cells.
        let halfway = |body: &Body, to: Pos| {
            let ([at, to], size) =
                ([body.pose.at, to].map(|pos| surface.stack.fold(pos)), 2 * i32::from(body.size));
            Area::new(Pos::new(at.x + to.x, at.y + to.y), size, size)
        };
        let own = halfway(&self.board[unit], to);
        let is_crossed = |cell| {
            self.board.occupant(cell).filter(|&other| other != unit).is_some_and(|other| {
                let body = &self.board[other];
                body.heading().is_some_and(|to| {
                    is_diagonal(body.pose.at, to) && !halfway(body, to).intersection(own).is_empty()
                })
            })
        };
        if surface.is_by_seam(at) || surface.stack.rows_between(at, to) != 0 {
            let [dx, dy] = surface.stack.gap(at, to);
            let corners = [(dx, 0), (0, dy)]
                .map(|(dx, dy)| self.ground.view(self.board[unit].profile).content.walk(at, dx, dy).0);
            let meets = |stand| footprint.find(stand, |cell| is_crossed(cell).then_some(())).is_some();
            return [to, corners[0], corners[1]].into_iter().any(meets);
        }
        footprint.bounds(at).union(footprint.bounds(to)).cells().any(is_crossed)
    }

    fn decide(&mut self, unit: u32, to: Pos) -> Result<()> {
        if to == self.board[unit].pose.at {
            self.board[unit].next = Some(to);
            return self.stacks.stays.try_push(unit);
        }
        self.stacks.moves.try_push(unit)?;
        self.board.reserve(unit, to)
    }

    /// How many moves and stays have been decided.
    pub fn mark(&self) -> (usize, usize) {
        (self.stacks.moves.len(), self.stacks.stays.len())
    }

    /// Notes the cost from the end of each move that has been decided for good, from the `first` on.
    pub fn price_moves(&mut self, first: usize) -> Result<()> {
        for place in first..self.stacks.moves.len() {
            let unit = self.stacks.moves[place];
            let Body { pose, next, .. } = self.board[unit];
            self.board[unit].cost = self.cost(unit, pose.at, next.unwrap_or(pose.at))?;
        }
        Ok(())
    }

    /// Takes back the decisions since a mark.
    pub fn undo(&mut self, (moves, stays): (usize, usize)) {
        let Stacks { moves: moved, stays: stayed, .. } = self.stacks;
        moved.drain(moves..).chain(stayed.drain(stays..)).for_each(|unit| self.board.release(unit));
    }

    /// A body on the cells that a unit has reserved, which has not decided to leave them.
    #[inline]
    fn in_the_way(&self, unit: u32, to: Pos) -> Option<u32> {
        let has_not_left =
            |other: &u32| self.board[*other].heading().is_none_or(|to| to == self.board[*other].pose.at);
        self.board.footprint(unit).find(to, |cell| self.board.occupant(cell).filter(has_not_left))
    }

    fn begin_choice(&mut self, unit: u32, pusher: Option<u32>) -> Result<()> {
        self.work += 1;
        let first = self.stacks.candidates.len();
        self.list_candidates(unit, pusher)?;
        let partner = self.swap_partner(unit, self.stacks.candidates[first].to, pusher.is_some())?;
        if partner.is_some() {
            self.stacks.candidates[first..].reverse();
        } else if self.pace > 1 && pusher.is_some() && !self.is_searching {
            // Slow units clear their cells one after another, so a chain of pushes ends as soon as it can.
            self.stacks.candidates[first..]
                .sort_unstable_by_key(|&candidate| (self.board.occupant(candidate.to).is_some(), candidate));
        }
        let moves_before = self.stacks.moves.len();
        self.stacks.choices.try_push(Choice {
            unit,
            first,
            untried: first,
            moves_before,
            may_stay: pusher.is_none(),
            partner,
        })
    }

    /// Decides for an undecided unit, and for those that it pushes. One that has a pusher stays only if it must.
    fn choose(&mut self, unit: u32, pusher: Option<u32>) -> Result<()> {
        self.begin_choice(unit, pusher)?;
        while let Some(&Choice { unit, first, untried, moves_before, may_stay, partner }) =
            self.stacks.choices.last()
        {
            let Body { pose, next, role, .. } = self.board[unit];
            if let Some(to) = next {
                match if to == pose.at { None } else { self.in_the_way(unit, to) } {
                    Some(other) if self.board[other].next.is_none() => {
                        self.begin_choice(other, Some(unit))?
                    }
                    Some(_) => self.undo((moves_before, self.stacks.stays.len())),
                    None => {
                        if let Some(partner) = partner.filter(|_| untried == first + 1 && to != pose.at) {
                            self.pull(partner, unit)?;
                        }
                        self.stacks.candidates.truncate(first);
                        self.stacks.choices.pop();
                    }
                }
                continue;
            }
            let (mut place, pushes) = (untried, role == Role::Active || !may_stay);
            let to = loop {
                let Some(&Candidate { to, .. }) = self.stacks.candidates.get(place) else { break pose.at };
                place += 1;
                if if to == pose.at { may_stay } else { self.can_move(unit, to, pushes) } {
                    break to;
                }
            };
            self.stacks.choices.last_mut().expect("the unit is choosing").untried = place;
            self.decide(unit, to)?;
        }
        Ok(())
    }

    /// Has the partner of a swap follow the unit that backs out.
    fn pull(&mut self, partner: u32, unit: u32) -> Result<()> {
        let (to, body) = (self.board[unit].pose.at, self.board[partner]);
        let can_follow = body.heading().is_none()
            && super::ground::has_move(self.ground.surface(body.profile), body.pose.at, to)
            && self.cost(partner, body.pose.at, to)? < Cost::INFINITE
            && self.can_move(partner, to, false);
        if can_follow { self.decide(partner, to) } else { Ok(()) }
    }

    /// Gives a unit its turn, unless it has been pushed already or has nowhere to go.
    pub fn take_turn(&mut self, unit: u32) -> Result<()> {
        let body = &self.board[unit];
        if body.heading().is_some() || body.is_at_target() || body.role == Role::Fixed {
            return Ok(());
        }
        let mark = self.mark();
        self.pace = self.board[unit].steps_per_cell;
        self.choose(unit, None)?;
        if self.pace > 1 && !self.is_searching {
            self.share_pace(mark);
        }
        Ok(())
    }

    /// Decides on moves that exist, and pushes other units out of their way. If they do not all fit it gives false, and
    /// the caller must undo what was decided.
    pub fn force(&mut self, moves: impl Iterator<Item = (u32, Pos)> + Clone) -> Result<bool> {
        for (unit, to) in moves.clone() {
            self.work += 1;
            let is_reserved = |cell| (self.board.slot(cell).reserver != NOBODY).then_some(());
            let fits = match self.board[unit].heading() {
                Some(heading) if heading == to => continue,
                Some(_) => false,
                None if to == self.board[unit].pose.at => {
                    self.board.footprint(unit).find(to, is_reserved).is_none()
                }
                None => self.can_move(unit, to, true),
            };
            if !fits {
                return Ok(false);
            }
            self.decide(unit, to)?;
        }
        for (unit, to) in moves {
            while to != self.board[unit].pose.at
                && let Some(other) = self.in_the_way(unit, to)
            {
                if self.board[other].next.is_some() {
                    return Ok(false);
                }
                self.choose(other, Some(unit))?;
            }
        }
        Ok(true)
    }
}
