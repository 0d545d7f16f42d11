//! Following sweeps, a stride of steps at a time. The scans to one side of a stride are a *fan*, and are made
//! together as the lanes of a vector.
//!
//! A sweep or fan that goes on is listed for later instead of being followed, which would take a branch that
//! cannot be predicted.

use super::lengths::{Lengths, STRAIGHT_LENGTH};
use super::open_list::{Ray, Successor};
use super::pruning::DiagonalRule;
use super::rays::{FRESH, GoalState, JUDGED, SCAN_STRIPS, scan};
use super::stack::{Stack, StackWriter};
use crate::core::Result;
use crate::grid::{BitLines, MAX_SIDE, OpenBits, Packed};
use crate::simd::words::{LANES, Words};

/// A sweep ends once it has strayed from the goal for so many steps, or has made so many in all.
const SWEEP_OVERRUN: i32 = 16;
const LONGEST_SWEEP: i32 = 128;
/// Room is made for this many strides beyond those that are listed.
const SPARE_STRIDES: usize = 16;
/// The most successors that a stride offers: its fans', its own end and a scan toward the goal.
const STRIDE_SUCCESSORS: usize = 2 * LANES + 2;

const _: () = assert!(BitLines::MARGIN as usize == LANES + 1);

/// A sweep from a cell in the direction of `at.by`.
#[derive(Clone, Copy, Default)]
pub(super) struct Sweep {
    at: Successor,
    /// The step from which a scan may meet the goal; every later one leads away from it.
    to_goal: i32,
    steps_left: i32,
}

impl Sweep {
    #[inline(always)]
    pub fn new<const RULE: u8>(at: Successor, goal: Packed) -> Self {
        let to_goal = DiagonalRule::<RULE>::steps_toward(
            at.by.direction(),
            goal.x() - at.cell.x(),
            goal.y() - at.cell.y(),
        );
        Self { at, to_goal, steps_left: (to_goal + SWEEP_OVERRUN).min(LONGEST_SWEEP) }
    }
}

/// The scans from a stride that begins at `from.cell`, in the direction of `from.by`.
#[derive(Clone, Copy, Default)]
pub(super) struct Fan {
    from: Successor,
    /// The cell as the scans' bit lines have it.
    turned: Packed,
    /// A bit for each scan that has not ended.
    lanes: u32,
}

/// Follows each of `sweeps` to its end.
#[inline(always)]
pub(super) fn follow<const RULE: u8, W: Words>(
    bits: &OpenBits,
    sweeps: &mut Stack<Sweep>,
    fans: &mut [Stack<Fan>; 2],
    goal: &mut GoalState,
    successors: &mut Stack<Successor>,
) -> Result<()> {
    let [lefts, rights] = fans;
    lefts.clear();
    rights.clear();
    let mut done = 0;
    while done < sweeps.len() {
        let count = sweeps.len() - done + SPARE_STRIDES;
        let (mut sweeps, mut successors) =
            (sweeps.extend_by(count)?, successors.extend_by(count * STRIDE_SUCCESSORS)?);
        let (mut lefts, mut rights) = (lefts.extend_by(count)?, rights.extend_by(count)?);
        let end = done + count;
        while done < sweeps.len().min(end) {
            let sweep = *sweeps.item(done as u32);
            done += 1;
            stride::<RULE, W>(bits, sweep, goal, &mut sweeps, [&mut lefts, &mut rights], &mut successors);
        }
    }
    let mut successors = successors.extend_by((lefts.len() + rights.len()) * LANES)?;
    for fan in lefts.items() {
        fan.finish::<RULE, W, true>(bits, goal.lengths, &mut successors);
    }
    for fan in rights.items() {
        fan.finish::<RULE, W, false>(bits, goal.lengths, &mut successors);
    }
    Ok(())
}

#[inline(always)]
fn after<const RULE: u8>(at: Successor, steps: u32, lengths: Lengths) -> Successor {
    Successor {
        length: at.length + u64::from(steps) * DiagonalRule::<RULE>::sweep_length(lengths),
        cell: at.cell.steps(at.by.direction(), steps),
        by: at.by,
    }
}

#[inline(always)]
fn stride<const RULE: u8, W: Words>(
    bits: &OpenBits,
    Sweep { at, to_goal, steps_left }: Sweep,
    goal: &mut GoalState,
    sweeps: &mut StackWriter<Sweep>,
    [lefts, rights]: [&mut StackWriter<Fan>; 2],
    successors: &mut StackWriter<Successor>,
) {
    let side =
        |hand: i8| Ray::new(at.by.point(), at.by.direction().turned(hand * DiagonalRule::<RULE>::SPREAD));
    let (left, right) = (side(-1), side(1));
    let (left_lines, right_lines) = (bits.facing(left.direction()), bits.facing(right.direction()));
    let turned = left_lines.turn(at.cell);
    let (clear, may_turn) = clear_steps::<RULE, W>(left_lines, turned);
    let (end, is_whole) = (after::<RULE>(at, clear, goal.lengths), clear == LANES as u32);
    let goes_on = is_whole & !may_turn & (steps_left > LANES as i32);
    let (next_to_goal, steps_left) = (to_goal - LANES as i32, steps_left - LANES as i32);
    sweeps.push_if(Sweep { at: end, to_goal: next_to_goal, steps_left }, goes_on);
    successors.push_if(end, (is_whole | may_turn) & !goes_on);
    let fan = Fan { from: Successor { by: left, ..at }, turned, lanes: (1 << clear) - 1 };
    fan.begin::<RULE, W, true>(left_lines, goal.lengths, lefts, successors);
    let lanes = 0xff00 >> clear & 0xff;
    let fan = Fan { from: Successor { by: right, ..at }, turned: right_lines.turn(at.cell), lanes };
    fan.begin::<RULE, W, false>(right_lines, goal.lengths, rights, successors);
    // Fans look only for corners, so the one scan that may meet the goal is made again alone.
    if ((to_goal - 1) as u32) < clear {
        let level = after::<RULE>(at, to_goal as u32, goal.lengths);
        let is_left = goal.ahead_of(left_lines, left.direction(), level.cell) < MAX_SIDE as u32;
        scan::<RULE>(bits, Successor { by: if is_left { left } else { right }, ..level }, goal, successors);
    }
}

/// The words of a stride's lines, with those of the lines before and after them.
#[inline(always)]
fn three<W: Words>(words: &[u64; LANES + 2]) -> [W; 3] {
    let from = |first: usize| words[first..].first_chunk().expect("there are two words to spare");
    [W::load(from(0)), W::load(from(1)), W::load(from(2))]
}

/// How many of its next steps a sweep takes, and whether it stops because a path may turn there.
#[inline(always)]
fn clear_steps<const RULE: u8, W: Words>(left: &BitLines, turned: Packed) -> (u32, bool) {
    let (strip, bit) = BitLines::locate(turned);
    let [line, next, later] = three::<W>(left.words(strip, turned.y()));
    let cells = W::load(&const { lane_bits::<RULE, true>(1) }) << bit;
    let clear = DiagonalRule::<RULE>::can_sweep(line, next)
        .meets(cells >> DiagonalRule::<RULE>::DRIFT)
        .trailing_ones();
    if !DiagonalRule::<RULE>::CUTS_CORNERS {
        return (clear, false);
    }
    let to_turn = DiagonalRule::<RULE>::sweep_may_turn(line, next, later).meets(cells).trailing_zeros() + 1;
    (clear.min(to_turn), to_turn <= clear)
}

/// The step of a stride from which a lane scans. A sweep crosses the lines of its right-hand scans backward.
#[inline(always)]
const fn step_of<const LEFT: bool>(lane: u32) -> u32 {
    if LEFT { lane + 1 } else { LANES as u32 - lane }
}

/// `bits` for each lane, moved along by as much as the sweep has drifted there.
const fn lane_bits<const RULE: u8, const LEFT: bool>(bits: u64) -> [u64; LANES] {
    let (mut words, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        words[lane] = bits << (step_of::<LEFT>(lane as u32) * DiagonalRule::<RULE>::DRIFT);
        lane += 1;
    }
    words
}

impl Fan {
    /// Scans the strip that the fan begins in, and lists it in `longer` if it goes on.
    #[inline(always)]
    fn begin<const RULE: u8, W: Words, const LEFT: bool>(
        mut self,
        lines: &BitLines,
        lengths: Lengths,
        longer: &mut StackWriter<Self>,
        successors: &mut StackWriter<Successor>,
    ) {
        let (strip, bit) = BitLines::locate(self.turned);
        let ahead = W::load(&const { lane_bits::<RULE, LEFT>(!1) }) << bit & W::splat(JUDGED);
        let (stops, corners) = self.scan::<RULE, W, LEFT>(lines, strip, ahead, 0);
        self.arrive::<RULE, LEFT>(strip, &stops.store(), corners, lengths, successors);
        longer.push_if(self, self.lanes != 0);
    }

    /// Scans the later strips.
    #[inline(always)]
    fn finish<const RULE: u8, W: Words, const LEFT: bool>(
        mut self,
        bits: &OpenBits,
        lengths: Lengths,
        successors: &mut StackWriter<Successor>,
    ) {
        let lines = bits.facing(self.from.by.direction());
        let (mut strip, _) = BitLines::locate(self.turned);
        let last = strip + SCAN_STRIPS - 1;
        while self.lanes != 0 {
            strip += 1;
            let halt = u64::from(strip == last) << JUDGED.ilog2();
            let (stops, corners) = self.scan::<RULE, W, LEFT>(lines, strip, W::splat(FRESH), halt);
            if corners != 0 {
                self.arrive::<RULE, LEFT>(strip, &stops.store(), corners, lengths, successors);
            }
        }
    }

    /// Ends the scans that stop among the cells `ahead` in a strip, as all do on the cell of `halt`. Returns
    /// the cells at which each would stop, and a bit for each that has ended on an open one.
    #[inline(always)]
    fn scan<const RULE: u8, W: Words, const LEFT: bool>(
        &mut self,
        lines: &BitLines,
        strip: u32,
        ahead: W,
        halt: u64,
    ) -> (W, u32) {
        let first_line = if LEFT { self.turned.y() } else { self.turned.y() - BitLines::MARGIN };
        let [beside, line, other_side] = three::<W>(lines.words(strip, first_line));
        let stops = (DiagonalRule::<RULE>::stops(beside, line, other_side) | W::splat(halt)) & ahead;
        let corners = (stops & !stops.decremented()).meets(line) & self.lanes;
        self.lanes &= !stops.meets(stops);
        (stops, corners)
    }

    /// Lists the first of the `stops` of each lane in `corners`. None or one takes the same branches.
    #[inline(always)]
    fn arrive<const RULE: u8, const LEFT: bool>(
        &self,
        strip: u32,
        stops: &[u64; LANES],
        mut corners: u32,
        lengths: Lengths,
        successors: &mut StackWriter<Successor>,
    ) {
        let (Successor { length, cell, by }, spread) = (self.from, DiagonalRule::<RULE>::SPREAD);
        let sweep = by.direction().turned(if LEFT { spread } else { -spread });
        loop {
            let lane = corners.trailing_zeros() % LANES as u32;
            let swept = step_of::<LEFT>(lane);
            let behind = self.turned.x() as u32 + 1 + swept * DiagonalRule::<RULE>::DRIFT;
            // With no corner this is unused, and may have wrapped.
            let scanned =
                (strip * BitLines::STRIDE + stops[lane as usize].trailing_zeros()).wrapping_sub(behind);
            let length = length
                + u64::from(swept) * DiagonalRule::<RULE>::sweep_length(lengths)
                + u64::from(scanned) * STRAIGHT_LENGTH;
            let cell = cell.steps(sweep, swept).steps(by.direction(), scanned);
            successors.push_if(Successor { length, cell, by }, corners != 0);
            corners &= corners.wrapping_sub(1);
            if corners == 0 {
                return;
            }
        }
    }
}
