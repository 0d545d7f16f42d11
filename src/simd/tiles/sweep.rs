//! The tile kernel, written once over a line of lanes.
//!
//! A sweep relaxes each row from the one before, by a straight step and two diagonal ones. Sweeps down and
//! up alternate with the same two on the transposed tile, until no line is dirty.

use super::{Lane, Lines, MOVES_SHIFT, SIDE, Slopes, StepCosts, Tile, Transposed};
use crate::core::{Direction, STRAIGHT};

/// One line of a tile, in registers.
pub(super) trait Line: Copy {
    type Lane: Lane;

    fn load(lanes: &[Self::Lane; SIDE]) -> Self;
    fn store(self, lanes: &mut [Self::Lane; SIDE]);
    fn splat(value: i32) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, factor: i32) -> Self;
    /// The low 16 bits of each lane times `length`; both are under 2^15.
    fn low_times(self, length: i32) -> Self;
    fn masked(self, bits: i32) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// Zero in each lane where `flags` lacks `bit`, which is positive.
    fn kept_where(self, flags: Self, bit: i32) -> Self;
    /// Each lane takes the value of the one before it, and the first takes zero.
    fn of_previous(self) -> Self;
    /// Each lane takes the value of the one after it, and the last takes zero.
    fn of_next(self) -> Self;
    /// A bit for each lane that is greater than `other`'s.
    fn exceeds(self, other: Self) -> u32;
    fn transpose(from: &Tile<Self::Lane>, to: &mut Tile<Self::Lane>);
}

#[inline(always)]
pub(super) fn relax<V: Line>(
    remaining: &mut Tile<V::Lane>,
    steps: &StepCosts<V::Lane>,
    dirty: Lines,
    transposed: &mut Transposed<V::Lane>,
) -> Lines {
    match steps.slopes {
        None => relax_with::<V>(remaining, steps, None, dirty, transposed),
        Some(slopes) => relax_with::<V>(remaining, steps, Some(slopes), dirty, transposed),
    }
}

#[inline(always)]
fn relax_with<V: Line>(
    remaining: &mut Tile<V::Lane>,
    steps: &StepCosts<V::Lane>,
    slopes: Option<Slopes>,
    dirty: Lines,
    transposed: &mut Transposed<V::Lane>,
) -> Lines {
    let StepCosts { diagonal, has_large_weights, .. } = *steps;
    let (mut rows, mut columns) = (Axis::new(dirty.rows), Axis::new(dirty.columns));
    let mut has_transposed = false;
    loop {
        let upright =
            View { cells: &steps.cells, heights: &steps.heights, diagonal, has_large_weights, slopes };
        upright.sweep::<V, true>(remaining, Direction::NORTH, &mut rows, &mut columns);
        upright.sweep::<V, false>(remaining, Direction::SOUTH, &mut rows, &mut columns);
        if !columns.is_settled() {
            if !std::mem::replace(&mut has_transposed, true) {
                V::transpose(&steps.cells, &mut transposed.cells);
                if slopes.is_some() {
                    V::transpose(&steps.heights, &mut transposed.heights);
                }
            }
            V::transpose(remaining, &mut transposed.remaining);
            let sideways = View {
                cells: &transposed.cells,
                heights: &transposed.heights,
                diagonal,
                has_large_weights,
                slopes,
            };
            let raised = sideways.sweep::<V, true>(
                &mut transposed.remaining,
                Direction::WEST,
                &mut columns,
                &mut rows,
            ) | sideways.sweep::<V, false>(
                &mut transposed.remaining,
                Direction::EAST,
                &mut columns,
                &mut rows,
            );
            if raised {
                V::transpose(&transposed.remaining, remaining);
            }
        }
        if rows.is_settled() && columns.is_settled() {
            return Lines { rows: rows.changed as u16, columns: columns.changed as u16 };
        }
    }
}

/// The state of the rows or of the columns, a bit for each line.
struct Axis {
    /// The lines from which the next line has yet to be relaxed.
    forward: u32,
    /// The same, for the previous line.
    backward: u32,
    changed: u32,
}

impl Axis {
    #[inline(always)]
    fn new(dirty: u16) -> Self {
        let mut axis = Self { forward: 0, backward: 0, changed: 0 };
        axis.raise(dirty.into());
        Self { changed: 0, ..axis }
    }

    #[inline(always)]
    fn raise(&mut self, lines: u32) {
        self.forward |= lines & !(1 << (SIDE - 1));
        self.backward |= lines & !1;
        self.changed |= lines;
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.forward | self.backward == 0
    }
}

/// The step costs, upright or transposed.
struct View<'a, L> {
    cells: &'a Tile<L>,
    heights: &'a Tile<L>,
    diagonal: i32,
    has_large_weights: bool,
    slopes: Option<Slopes>,
}

impl<L: Lane> View<'_, L> {
    /// Relaxes line after line, at the cells that can step `back` or diagonally beside it. Says whether
    /// it raised any.
    #[inline(always)]
    fn sweep<V: Line<Lane = L>, const FORWARD: bool>(
        &self,
        remaining: &mut Tile<L>,
        back: Direction,
        along: &mut Axis,
        across: &mut Axis,
    ) -> bool {
        let waiting = if FORWARD { along.forward } else { along.backward };
        if waiting == 0 {
            return false;
        }
        let (lowest, highest) = (waiting.trailing_zeros() as usize, waiting.ilog2() as usize);
        let (mut line, last) = if FORWARD { (lowest, highest) } else { (highest, lowest) };
        let (mut raised_lines, mut raised_lanes) = (0, 0);
        let mut source = V::load(&remaining.0[line % SIDE]);
        loop {
            let next = if FORWARD { line + 1 } else { line - 1 } % SIDE;
            let old = V::load(&remaining.0[next]);
            source = old.max(self.offers(source, line % SIDE, next, back));
            source.store(&mut remaining.0[next]);
            let raised = source.exceeds(old);
            raised_lanes |= raised;
            raised_lines |= u32::from(raised != 0) << next;
            line = next;
            let (at_end, past_last) =
                if FORWARD { (line == SIDE - 1, line > last) } else { (line == 0, line < last) };
            if at_end | (past_last & (raised == 0)) {
                break;
            }
        }
        along.raise(raised_lines);
        across.raise(raised_lanes);
        *if FORWARD { &mut along.forward } else { &mut along.backward } = 0;
        raised_lines != 0
    }

    /// The most that each cell of line `taker` has left after a step into line `giver`, which holds `remaining`.
    #[inline(always)]
    fn offers<V: Line<Lane = L>>(&self, remaining: V, giver: usize, taker: usize, back: Direction) -> V {
        let (weights, moves) = (V::load(&self.cells.0[giver]), V::load(&self.cells.0[taker]));
        let (mut straight, slanted) = if self.has_large_weights {
            let weights = weights.masked((1 << MOVES_SHIFT) - 1);
            (remaining.minus(weights.times(STRAIGHT as i32)), remaining.minus(weights.times(self.diagonal)))
        } else {
            (
                remaining.minus(weights.low_times(STRAIGHT as i32)),
                remaining.minus(weights.low_times(self.diagonal)),
            )
        };
        let (mut previous, mut next) = (slanted.of_previous(), slanted.of_next());
        if let Some(slopes) = self.slopes {
            let (to, from) = (V::load(&self.heights.0[giver]), V::load(&self.heights.0[taker]));
            straight = straight.minus(slope_cost(to.minus(from), slopes));
            previous = previous.minus(slope_cost(to.of_previous().minus(from), slopes));
            next = next.minus(slope_cost(to.of_next().minus(from), slopes));
        }
        let toward_next = if back == Direction::NORTH || back == Direction::EAST { 1 } else { -1 };
        let bit = |turn: i8| 1 << (MOVES_SHIFT as usize + back.turned(turn).index());
        let slanted =
            previous.kept_where(moves, bit(-toward_next)).max(next.kept_where(moves, bit(toward_next)));
        straight.kept_where(moves, bit(0)).max(slanted)
    }
}

#[inline(always)]
fn slope_cost<V: Line>(rise: V, slopes: Slopes) -> V {
    let (level, [(ascent, highest), (descent, deepest)]) = (V::splat(0), slopes.rates);
    let up = rise.max(level).min(V::splat(highest)).times(ascent);
    let down = rise.min(level).max(V::splat(-deepest)).times(-descent);
    up.max(down).min(V::splat(slopes.limit))
}
