//! Following scans through the open bits, to the jump points and the goal that they reach.
//!
//! No ray goes far in one go. It ends in a jump point of its own, so that the queue decides if it goes on.

use super::lengths::{Lengths, STRAIGHT_LENGTH};
use super::open_list::Successor;
use super::pruning::DiagonalRule;
use super::stack::StackWriter;
use crate::core::{Direction, Pos};
use crate::grid::{BitLines, OpenBits, Packed};

/// The most words that a scan reads.
pub(super) const SCAN_STRIPS: u32 = 8;
/// A word's top bit cannot be tested without the next cell, and is left to the next strip.
pub(super) const JUDGED: u64 = u64::MAX >> 1;
/// The bits of a word that the strip before did not test.
pub(super) const FRESH: u64 = JUDGED & u64::MAX << (63 - BitLines::STRIDE);

/// The goal, and the best path to it so far.
pub(super) struct GoalState {
    pub cell: Packed,
    /// The cell as each of the bit lines has it.
    turned: [Packed; 4],
    pub lengths: Lengths,
    /// Only paths shorter than this are wanted. It is the best one's length once there is one.
    pub bound: u64,
    /// The last jump point of the best path.
    pub from: Option<u32>,
}

impl GoalState {
    #[inline(always)]
    pub fn new(bits: &OpenBits, pos: Pos, lengths: Lengths, bound: u64) -> Self {
        let turned = [0, 2, 4, 6].map(|side| bits.facing(Direction::new(side)).turn(pos.into()));
        Self { cell: pos.into(), turned, lengths, bound, from: None }
    }

    /// How far the goal lies from a cell along `lines`; more than any map's side if it is not straight ahead.
    #[inline(always)]
    pub fn ahead_of(&self, lines: &BitLines, direction: Direction, cell: Packed) -> u32 {
        self.turned[direction.index() / 2].ahead_of(lines.turn(cell))
    }
}

/// Scans from a cell in the direction of `from.by`, as far as a corner or a wall.
#[inline(always)]
pub(super) fn scan<const RULE: u8>(
    bits: &OpenBits,
    from: Successor,
    goal: &mut GoalState,
    successors: &mut StackWriter<Successor>,
) {
    let direction = from.by.direction();
    let lines = bits.facing(direction);
    let turned = lines.turn(from.cell);
    let (first_strip, first_bit) = BitLines::locate(turned);
    let (mut strips, mut ahead) = (0, JUDGED & !1 << first_bit);
    let (stop, line) = loop {
        let &[left, line, right] = lines.words(first_strip + strips, turned.y() - 1);
        let stops = DiagonalRule::<RULE>::stops(left, line, right) & ahead;
        if stops != 0 {
            break (stops.trailing_zeros(), line);
        } else if strips + 1 == SCAN_STRIPS {
            break (JUDGED.ilog2(), line);
        }
        (strips, ahead) = (strips + 1, FRESH);
    };
    let steps = strips * BitLines::STRIDE + stop - first_bit;
    let to_goal = goal.ahead_of(lines, direction, from.cell);
    if to_goal <= steps {
        let length = from.length + u64::from(to_goal) * STRAIGHT_LENGTH;
        if length < goal.bound {
            (goal.bound, goal.from) = (length, Some(from.by.point()));
        }
    }
    let (length, cell) =
        (from.length + u64::from(steps) * STRAIGHT_LENGTH, from.cell.steps(direction, steps));
    successors.push_if(Successor { length, cell, by: from.by }, line >> stop & 1 == 1);
}
