//! The tile kernel, written once over a line of lanes.
//!
//! A sweep carries slack from each row to the next by a straight step and two diagonal ones. Sweeps down and
//! up alternate with the same two on the transposed tile, until no line has anything new to pass on.

use super::{Lane, Lines, MOVES_SHIFT, SIDE, Slopes, Terms, Tile, Turned};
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
    slack: &mut Tile<V::Lane>,
    terms: &Terms<V::Lane>,
    fresh: Lines,
    turned: &mut Turned<V::Lane>,
) -> Lines {
    match terms.slopes {
        None => relax_with::<V>(slack, terms, None, fresh, turned),
        Some(slopes) => relax_with::<V>(slack, terms, Some(slopes), fresh, turned),
    }
}

#[inline(always)]
fn relax_with<V: Line>(
    slack: &mut Tile<V::Lane>,
    terms: &Terms<V::Lane>,
    slopes: Option<Slopes>,
    fresh: Lines,
    turned: &mut Turned<V::Lane>,
) -> Lines {
    let diagonal = terms.diagonal;
    let (mut rows, mut columns) = (Axis::new(fresh.rows), Axis::new(fresh.columns));
    let mut has_turned = false;
    loop {
        let upright = View { cells: &terms.cells, heights: &terms.heights, diagonal, slopes };
        upright.sweep::<V, true>(slack, Direction::NORTH, &mut rows, &mut columns);
        upright.sweep::<V, false>(slack, Direction::SOUTH, &mut rows, &mut columns);
        if !columns.is_settled() {
            if !std::mem::replace(&mut has_turned, true) {
                V::transpose(&terms.cells, &mut turned.cells);
                if slopes.is_some() {
                    V::transpose(&terms.heights, &mut turned.heights);
                }
            }
            V::transpose(slack, &mut turned.slack);
            let sideways = View { cells: &turned.cells, heights: &turned.heights, diagonal, slopes };
            let raised =
                sideways.sweep::<V, true>(&mut turned.slack, Direction::WEST, &mut columns, &mut rows)
                    | sideways.sweep::<V, false>(&mut turned.slack, Direction::EAST, &mut columns, &mut rows);
            if raised {
                V::transpose(&turned.slack, slack);
            }
        }
        if rows.is_settled() && columns.is_settled() {
            return Lines { rows: rows.changed as u16, columns: columns.changed as u16 };
        }
    }
}

/// The state of the rows or of the columns, a bit for each line.
struct Axis {
    /// The lines with slack that has not been offered to the next line.
    forward: u32,
    /// The same, for the previous line.
    backward: u32,
    changed: u32,
}

impl Axis {
    #[inline(always)]
    fn new(fresh: u16) -> Self {
        let mut axis = Self { forward: 0, backward: 0, changed: 0 };
        axis.raise(fresh.into());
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

/// The terms, upright or transposed.
struct View<'a, L> {
    cells: &'a Tile<L>,
    heights: &'a Tile<L>,
    diagonal: i32,
    slopes: Option<Slopes>,
}

impl<L: Lane> View<'_, L> {
    /// Passes slack from line to line, to cells that can step `back` or diagonally beside it. Says whether
    /// it raised any.
    #[inline(always)]
    fn sweep<V: Line<Lane = L>, const FORWARD: bool>(
        &self,
        slack: &mut Tile<L>,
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
        let mut source = V::load(&slack.0[line % SIDE]);
        loop {
            let next = if FORWARD { line + 1 } else { line - 1 } % SIDE;
            let old = V::load(&slack.0[next]);
            source = old.max(self.offers(source, line % SIDE, next, back));
            source.store(&mut slack.0[next]);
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

    /// The best slack that each cell of line `taker` gets by a step into line `giver`, which holds `slack`.
    #[inline(always)]
    fn offers<V: Line<Lane = L>>(&self, slack: V, giver: usize, taker: usize, back: Direction) -> V {
        let (weights, moves) = (V::load(&self.cells.0[giver]), V::load(&self.cells.0[taker]));
        let mut straight = slack.minus(weights.low_times(STRAIGHT as i32));
        let slanted = slack.minus(weights.low_times(self.diagonal));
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
    let weight = rise.times(slopes.ascent).max(rise.times(-slopes.descent));
    weight.min(V::splat(slopes.limit)).low_times(STRAIGHT as i32)
}
