//! Looks for blocked squares near a line a word at a time, along rows or columns, whichever are fewer.
//! Lines are read a band at a time, and most bands are cleared by one test.

use super::Triangle;
use crate::core::{Direction, Pos, Result, Vec2};
use crate::grid::{BitLines, OpenBits, Packed, Surface};

/// More than a line moves when its ends are rounded, in cells.
pub(super) const ROUNDING: f64 = 1.0 / 512.0;
/// The cells that one read gives.
const WORD_CELLS: i32 = BitLines::AHEAD as i32;
/// The lines that are scanned together.
const BAND: i32 = 8;
/// Bits after the point in the positions that are stepped from line to line.
const FRACTION: u32 = 30;

/// A blocked cell, and whether it was found in a scan of columns.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub cell: Pos,
    pub by_columns: bool,
}

/// The rows of a surface, or its columns with x and y swapped.
struct Lines<'a, const COLUMNS: bool> {
    bits: &'a BitLines,
    length: i32,
    count: i32,
}

impl<'a, const COLUMNS: bool> Lines<'a, COLUMNS> {
    #[inline(always)]
    fn new(surface: &Surface, bits: &'a OpenBits) -> Self {
        let size = Self::cell(surface.area().width(), surface.area().height());
        let bits = bits.facing(if COLUMNS { Direction::SOUTH } else { Direction::EAST });
        Self { bits, length: size.x, count: size.y }
    }

    #[inline(always)]
    fn cell(along: i32, line: i32) -> Pos {
        if COLUMNS { Pos::new(line, along) } else { Pos::new(along, line) }
    }

    #[inline(always)]
    fn turned(point: Vec2) -> Vec2 {
        if COLUMNS { Vec2::new(point.y, point.x) } else { point }
    }

    /// The open cells of `N` lines from that of a cell of the map, from one cell behind it.
    #[inline(always)]
    fn open<const N: usize>(&self, along: i32, line: i32) -> [u64; N] {
        let cell = Packed::from(Self::cell(along, line));
        if !COLUMNS {
            return self.bits.lanes(cell, line);
        }
        // Columns are stored from the last to the first.
        let turned = self.bits.turn(cell);
        let mut lines = self.bits.lanes(turned, turned.y() + 1 - N as i32);
        for index in 0..N / 2 {
            lines.swap(index, N - 1 - index);
        }
        lines
    }

    /// Whether one read shows the cells of `span` to be open on each of `count` lines, which go from `y` by `step`.
    #[inline(always)]
    fn is_band_open(&self, y: i32, step: i32, count: i32, span: impl Fn(i32) -> (i32, i32)) -> bool {
        let (near, far) = (span(0), span(count - 1));
        let (first, end, top) = (near.0.min(far.0), near.1.max(far.1), y.min(y + step * (count - 1)));
        if end - first > WORD_CELLS || !((0..self.count).contains(&top) && (0..self.length).contains(&first))
        {
            return false;
        }
        let lines = self.open::<{ BAND as usize }>(first, top);
        let covers =
            |open: u64, (low, high): (i32, i32)| !open & ((2 << (high - first)) - (2 << (low - first))) == 0;
        let mut all = u64::MAX;
        for line in lines {
            all &= line;
        }
        if covers(all, (first, end)) {
            return true;
        }
        for index in 0..count {
            if !covers(lines[((y + step * index - top) & (BAND - 1)) as usize], span(index)) {
                return false;
            }
        }
        true
    }

    #[inline]
    fn first_wall_near(&self, from: Vec2, to: Vec2, reach: f64) -> Option<Pos> {
        let (from, to) = (Self::turned(from), Self::turned(to));
        let (rise, margin) = ((to.y - from.y).abs(), fixed(reach));
        let step = if to.y < from.y { -1 } else { 1 };
        let mut y = whole(fixed(from.y) - margin * i64::from(step));
        let last = whole(fixed(to.y) + margin * i64::from(step));
        let (least, most) = (fixed(from.x.min(to.x)), fixed(from.x.max(to.x)));
        // The square is over line `y` while its centre's x is between `low` and `high`.
        let (mut low, mut high, mut slope) = (least, most, 0);
        if rise > ROUNDING / 4.0 {
            let run = (to.x - from.x) / (to.y - from.y);
            let x_at = |side: f64| from.x + (f64::from(y) + side - from.y) * run;
            let (top, bottom) = (x_at(-reach), x_at(1.0 + reach));
            (low, high, slope) =
                (fixed(top.min(bottom)), fixed(top.max(bottom)), fixed(run * f64::from(step)));
        }
        let mut left = (last - y) * step + 1;
        while left > 0 {
            let count = left.min(BAND);
            let span = |index: i32| {
                let (low, high) = (low + slope * i64::from(index), high + slope * i64::from(index));
                (whole(low.max(least).min(most) - margin), whole(high.min(most).max(least) + margin) + 1)
            };
            if !self.is_band_open(y, step, count, span) {
                for index in 0..count {
                    if let Some(wall) = self.first_wall_in(y + step * index, span(index)) {
                        return Some(wall);
                    }
                }
            }
            let shift = slope * i64::from(count);
            (y, low, high, left) = (y + step * count, low + shift, high + shift, left - count);
        }
        None
    }

    #[inline(always)]
    fn first_wall_in(&self, y: i32, (mut first, end): (i32, i32)) -> Option<Pos> {
        while first < end {
            if !((0..self.count).contains(&y) && (0..self.length).contains(&first)) {
                return Some(Self::cell(first, y));
            }
            let open = (self.open::<1>(first, y)[0] >> 1).trailing_ones() as i32;
            if open < (end - first).min(WORD_CELLS) {
                return Some(Self::cell(first + open, y));
            }
            first += WORD_CELLS;
        }
        None
    }

    #[inline]
    fn wall_corners(
        &self,
        corners: [Vec2; 3],
        reach: f64,
        mut visit: impl FnMut(Vec2, Vec2) -> Result<()>,
    ) -> Result<()> {
        let [a, b, c] = corners;
        let triangle = Triangle::new([Self::turned(a), Self::turned(b), Self::turned(c)], reach);
        let (mut top, last) =
            ((triangle.least.y as i32 + 1).max(1), (triangle.most.y as i32).min(self.count - 1));
        while top <= last {
            let count = (last + 1 - top).min(BAND);
            let (low, high) = triangle.span_between(top.into(), (top + count - 1).into());
            let (mut first, end) = ((low as i32).max(0) + 1, (high as i32).min(self.length - 1) + 1);
            while first < end {
                let lines = self.open::<{ BAND as usize + 1 }>(first, top - 1);
                let within = (1 << (end - first).min(WORD_CELLS)) - 1;
                let (mut all, mut any) = (u64::MAX, 0);
                for line in lines {
                    (all, any) = (all & line, any | line);
                }
                // Lines that are all alike have no corner between them.
                let differing = if (all ^ any) & (within << 1 | 1) == 0 { 0 } else { count };
                for index in 0..differing {
                    // Bit `n` of each is a cell round the point `first + n`. A wall's corner has three open.
                    let (above, below) = (lines[index as usize], lines[index as usize + 1]);
                    let (above_next, below_next) = (above >> 1, below >> 1);
                    let three =
                        (above ^ above_next) & below & below_next | (below ^ below_next) & above & above_next;
                    let mut found = three & within;
                    while found != 0 {
                        let bit = found.trailing_zeros();
                        let away = |both_open: u64| 0.5 - f64::from((both_open >> bit & 1) as u8);
                        let outward = Vec2::new(away(above & below), away(above & above_next));
                        let point = Vec2::new((first + bit as i32).into(), (top + index).into());
                        visit(Self::turned(point), Self::turned(outward))?;
                        found &= found - 1;
                    }
                }
                first += WORD_CELLS;
            }
            top += BAND;
        }
        Ok(())
    }
}

#[inline(always)]
fn whole(fixed: i64) -> i32 {
    (fixed >> FRACTION) as i32
}

#[inline(always)]
fn fixed(value: f64) -> i64 {
    (value * f64::from(1 << FRACTION)) as i64
}

impl Surface {
    /// A blocked cell that a square of half-width `reach`, at most a half, meets on its way from a cell of the
    /// map to `to`. It lies in the first row or column that has one.
    #[inline]
    pub(super) fn first_wall_near(&self, from: Vec2, to: Vec2, reach: f64) -> Option<Wall> {
        self.first_gap_near(&self.open_bits, from, to, reach)
    }

    /// The same, with any cell that is not in `bits` taken for a wall.
    #[inline]
    pub(super) fn first_gap_near(&self, bits: &OpenBits, from: Vec2, to: Vec2, reach: f64) -> Option<Wall> {
        let by_columns = (to.x - from.x).abs() < (to.y - from.y).abs();
        let cell = if by_columns {
            Lines::<true>::new(self, bits).first_wall_near(from, to, reach)
        } else {
            Lines::<false>::new(self, bits).first_wall_near(from, to, reach)
        };
        cell.map(|cell| Wall { cell, by_columns })
    }

    /// Visits at least each corner of a wall of squares within `reach` of a triangle, with the way from the wall's
    /// centre to it. Any cell that is not in `bits` is taken for a wall.
    #[inline]
    pub(super) fn wall_corners(
        &self,
        bits: &OpenBits,
        corners: [Vec2; 3],
        reach: f64,
        visit: impl FnMut(Vec2, Vec2) -> Result<()>,
    ) -> Result<()> {
        let gap = corners[2] - corners[0];
        if gap.x.abs() < gap.y.abs() {
            Lines::<true>::new(self, bits).wall_corners(corners, reach, visit)
        } else {
            Lines::<false>::new(self, bits).wall_corners(corners, reach, visit)
        }
    }
}
