//! Neighbour pruning: the directions in which a shortest path may leave a cell, under each diagonal rule.
//!
//! Of equal paths, the one that *sweeps* first is kept. A sweep is a diagonal run, or with four neighbours
//! a vertical one; every other run is a *scan*. Each cell of a sweep scans to both sides of it, and a scan
//! turns only where a corner forces it to.

use super::lengths::{Lengths, STRAIGHT_LENGTH};
use crate::core::{Direction, Moves};
use crate::grid::{OpenBits, Packed};
use crate::simd::words::Bits;

pub(super) const STRICT: u8 = 0;
pub(super) const ONE_SIDE_FREE: u8 = 1;
pub(super) const ALWAYS: u8 = 2;
pub(super) const NEVER: u8 = 3;

/// A diagonal rule, known when compiling.
pub(super) struct DiagonalRule<const RULE: u8>;

impl<const RULE: u8> DiagonalRule<RULE> {
    pub const CUTS_CORNERS: bool = RULE == ONE_SIDE_FREE || RULE == ALWAYS;
    /// The directions that are swept.
    pub const SWEEPS: u8 = if RULE == NEVER { 0b0100_0100 } else { 0b1010_1010 };
    /// How far each step of a sweep moves along its scans.
    pub const DRIFT: u32 = (RULE != NEVER) as u32;
    /// The eighths of a circle between a sweep and its scans.
    pub const SPREAD: i8 = if RULE == NEVER { 2 } else { 1 };

    /// By direction of arrival and the window facing it, the moves that no other path makes needless.
    const ONWARD: &[[Moves; 512]; 8] = &{
        let (mut table, mut index) = ([[Moves(0); 512]; 8], 0);
        while index < 8 * 512 {
            let (arrival, window) = (Direction::ALL[index / 512], index % 512);
            let open = neighbours(window, arrival);
            let wanted = bit(arrival) | Self::forced(arrival, open, -1) | Self::forced(arrival, open, 1);
            table[arrival.index()][window] = Moves(wanted & Self::legal(open));
            index += 1;
        }
        table
    };

    /// The moves out of a cell with these open neighbours.
    const fn legal(Moves(open): Moves) -> u8 {
        let (before, after) = (open.rotate_left(1), open.rotate_right(1));
        let diagonals = match RULE {
            STRICT => before & after,
            ONE_SIDE_FREE => before | after,
            ALWAYS => u8::MAX,
            _ => 0,
        };
        open & (0b0101_0101 | diagonals)
    }

    /// The forced neighbours on one side. A sweep has already made its own scans.
    const fn forced(arrival: Direction, open: Moves, hand: i8) -> u8 {
        let (slant, side) = (arrival.turned(hand), arrival.turned(2 * hand));
        let behind = arrival.turned(3 * hand);
        match (Self::SWEEPS & bit(arrival) != 0, Self::CUTS_CORNERS) {
            (false, false) if open.has(side) && !open.has(behind) => bit(side) | bit(slant),
            (false, true) if !open.has(side) => bit(slant),
            (true, true) if !open.has(behind) => bit(side),
            _ => 0,
        }
    }

    /// The pruned moves out of a jump point. The bits round it were read a moment ago; its moves would be a cache
    /// miss.
    #[inline(always)]
    pub fn onward(bits: &OpenBits, cell: Packed, arrival: Direction) -> Moves {
        Self::ONWARD[arrival.index()][bits.facing(arrival).window(cell)]
    }

    /// The cells of a line at which a scan must stop, given its word and those of the lines beside it.
    #[inline(always)]
    pub fn stops<B: Bits>(beside: B, line: B, other_side: B) -> B {
        let corners = (beside & !(beside << 1)) | (other_side & !(other_side << 1));
        let turns = match RULE {
            ONE_SIDE_FREE => (corners & line) >> 1,
            ALWAYS => corners >> 1,
            _ => corners,
        };
        turns | !line
    }

    /// The cells of a line from which a sweep can step to the next line.
    #[inline(always)]
    pub fn can_sweep<B: Bits>(line: B, next: B) -> B {
        match RULE {
            STRICT => next >> 1 & line >> 1 & next,
            ONE_SIDE_FREE => next >> 1 & (line >> 1 | next),
            ALWAYS => next >> 1,
            _ => next,
        }
    }

    /// The cells of a line at which a sweep, if it cuts corners, has just cut a corner that a path may turn round.
    #[inline(always)]
    pub fn sweep_may_turn<B: Bits>(last: B, line: B, next: B) -> B {
        (next & !line) << 1 | (last >> 1 & !last)
    }

    /// The length of one step of a sweep.
    #[inline(always)]
    pub fn sweep_length(lengths: Lengths) -> u64 {
        if RULE == NEVER { STRAIGHT_LENGTH } else { lengths.diagonal }
    }

    /// The length of a walk with nothing in the way.
    #[inline(always)]
    pub fn distance(lengths: Lengths, dx: i32, dy: i32) -> u64 {
        let (wide, high) = (dx.unsigned_abs(), dy.unsigned_abs());
        let saving = if RULE == NEVER { 0 } else { 2 * STRAIGHT_LENGTH - lengths.diagonal };
        u64::from(wide + high) * STRAIGHT_LENGTH - u64::from(wide.min(high)) * saving
    }

    /// How many steps of a sweep lie on a shortest walk of this offset.
    #[inline(always)]
    pub fn steps_toward(sweep: Direction, dx: i32, dy: i32) -> i32 {
        let offset = Packed::new(1, 1).steps(sweep, 1);
        let (across, down) = (dx * (offset.x() - 1), dy * (offset.y() - 1));
        if RULE == NEVER { down } else { down.min(across) }.max(0)
    }
}

const fn bit(direction: Direction) -> u8 {
    1 << direction.index()
}

/// The open neighbours in a window that faces `arrival`, or the straight direction to the left of it.
const fn neighbours(window: usize, arrival: Direction) -> Moves {
    const CLOCKWISE_FROM_AHEAD: [usize; 8] = [5, 8, 7, 6, 3, 0, 1, 2];
    let (mut open, mut turn) = (0, 0);
    while turn < 8 {
        open |= (window >> CLOCKWISE_FROM_AHEAD[turn] & 1) << turn;
        turn += 1;
    }
    Moves((open as u8).rotate_left(arrival.index() as u32 / 2 * 2))
}
