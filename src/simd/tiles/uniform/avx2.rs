//! A line to an AVX2 vector.
//!
//! Between narrowing and widening, a line holds its even cells in its low half and its odd ones in its high half.
//! Then a cell's two neighbours are two shuffles away.

use super::{LAST, Window, settle};
use crate::simd::tiles::{Lines, SIDE, Tile, Uniform, UniformOutcome};
use std::arch::x86_64::*;
use std::hint::black_box;

type Short = [__m256i; SIDE];

/// The cell in each lane.
const CELLS: [usize; SIDE] = [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15];

/// See [`super::relax`].
#[target_feature(enable = "avx2")]
pub(super) fn relax(
    remaining: &mut Tile<i32>,
    uniform: &Uniform,
    priority: i32,
    dirty: Lines,
) -> Option<UniformOutcome<i32>> {
    let window = Window::under(priority);
    let (zeros, order) = ([_mm256_setzero_si256(); SIDE], Order::new());
    let (mut before, mut rows) = (zeros, zeros);
    for y in 0..SIDE {
        before[y] = narrowed(&remaining.0[y], window.base);
        rows[y] = order.parted(before[y]);
    }
    // A diagonal step costs a straight one, and this much less than another.
    let saving = _mm256_set1_epi16((2 * uniform.straight - uniform.diagonal) as i16);
    if uniform.needs_one_sweep(dirty) {
        spread_from_ends(&mut rows, uniform.straight);
        sweep(&mut rows, &[_mm256_set1_epi16(uniform.straight as i16); SIDE], saving);
    } else {
        settle(
            &mut rows,
            &steps(uniform, order),
            dirty,
            |lines, steps| sweep(lines, steps, saving),
            |from, to| transpose(from, to),
            |lines, steps| is_settled(lines, steps),
        );
    }
    window
        .outcome(uniform, least_reached(&rows), || write_back(remaining, window.base, order, &before, &rows))
}

/// Relaxes each line from both its ends, as if it had no wall.
#[target_feature(enable = "avx2")]
#[inline]
fn spread_from_ends(rows: &mut Short, straight: u16) {
    let step = _mm256_set1_epi16(straight as i16);
    let from_first = _mm256_mullo_epi16(vector(CELLS.map(|cell| cell as u16)), step);
    let from_last = _mm256_sub_epi16(_mm256_set1_epi16((LAST as u16 * straight) as i16), from_first);
    for row in rows.iter_mut() {
        let first = _mm256_broadcastw_epi16(_mm256_castsi256_si128(*row));
        let last = _mm256_set1_epi16(_mm256_extract_epi16::<15>(*row) as i16);
        let along =
            _mm256_max_epu16(_mm256_subs_epu16(first, from_first), _mm256_subs_epu16(last, from_last));
        *row = _mm256_max_epu16(*row, along);
    }
}

/// A row less the base, in the order that packing leaves. A cell that has been reached keeps at least 1.
#[target_feature(enable = "avx2")]
#[inline]
fn narrowed(row: &[i32; SIDE], base: i32) -> __m256i {
    // SAFETY: the sizes are equal, and any bits make a vector.
    let [low, high] = unsafe { std::mem::transmute::<[i32; SIDE], [__m256i; 2]>(*row) };
    let base = _mm256_set1_epi32(base);
    let is_reached = _mm256_min_epu16(_mm256_packus_epi32(low, high), _mm256_set1_epi16(1));
    _mm256_max_epu16(
        _mm256_packus_epi32(_mm256_sub_epi32(low, base), _mm256_sub_epi32(high, base)),
        is_reached,
    )
}

/// The two shuffles between the order that packing leaves and that of [`CELLS`].
#[derive(Clone, Copy)]
struct Order {
    bytes: __m256i,
    pairs: __m256i,
}

impl Order {
    #[target_feature(enable = "avx2")]
    #[inline]
    fn new() -> Self {
        let bytes =
            _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15));
        // A compiler that can see the two merges them into five.
        black_box(Self { bytes, pairs: _mm256_setr_epi32(0, 4, 2, 6, 1, 5, 3, 7) })
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn parted(self, line: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(line, self.bytes), self.pairs)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn joined(self, line: __m256i) -> __m256i {
        _mm256_shuffle_epi8(_mm256_permutevar8x32_epi32(line, self.pairs), self.bytes)
    }
}

#[inline(always)]
fn vector(lanes: [u16; SIDE]) -> __m256i {
    // SAFETY: the sizes are equal, and any bits make a vector.
    unsafe { std::mem::transmute(lanes) }
}

/// The cost of a straight step from each row to the next, and from each column; all ones where there is no such step.
#[target_feature(enable = "avx2")]
#[inline]
fn steps(uniform: &Uniform, order: Order) -> [Short; 2] {
    let (straight, zero) = (_mm256_set1_epi16(uniform.straight as i16), _mm256_setzero_si256());
    let open = order.parted(_mm256_permute4x64_epi64::<0xd8>(vector(uniform.open)));
    let mut barred =
        _mm256_xor_si256(_mm256_and_si256(open, _mm256_add_epi16(open, open)), _mm256_set1_epi16(-1));
    let bits = vector(CELLS.map(|cell| 1 << cell));
    let mut steps = [[zero; SIDE]; 2];
    let [between_rows, between_columns] = &mut steps;
    for line in (0..LAST).rev() {
        between_columns[line] = _mm256_or_si256(_mm256_srai_epi16::<15>(barred), straight);
        barred = _mm256_add_epi16(barred, barred);
        let both = _mm256_set1_epi16((uniform.open[line] & uniform.open[line + 1]) as i16);
        between_rows[line] =
            _mm256_or_si256(_mm256_cmpeq_epi16(_mm256_and_si256(both, bits), zero), straight);
    }
    steps
}

/// Relaxes each line from the one before, in both directions at once.
#[target_feature(enable = "avx2")]
#[inline(never)]
fn sweep(lines: &mut Short, steps: &Short, saving: __m256i) {
    #[rustfmt::skip]
    let outward = _mm256_setr_epi8(
        -1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
        2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1, -1,
    );
    // A diagonal step exists where the straight ones on both sides of it do.
    let pass = |giver: __m256i, step: __m256i, taker: &mut __m256i| {
        let straight = _mm256_subs_epu16(giver, step);
        let beside = _mm256_permute2x128_si256::<1>(straight, straight);
        let beside = _mm256_max_epu16(beside, _mm256_shuffle_epi8(beside, outward));
        let slanted = _mm256_subs_epu16(beside, _mm256_sub_epi16(step, saving));
        *taker = _mm256_max_epu16(_mm256_max_epu16(*taker, straight), slanted);
        *taker
    };
    let (mut forward, mut backward) = (lines[0], lines[LAST]);
    for line in 0..LAST {
        forward = pass(forward, steps[line], &mut lines[line + 1]);
        backward = pass(backward, steps[LAST - 1 - line], &mut lines[LAST - 1 - line]);
    }
}

/// Whether no straight step from one line to another gains.
#[target_feature(enable = "avx2")]
#[inline]
fn is_settled(lines: &Short, steps: &Short) -> bool {
    let mut gains = _mm256_setzero_si256();
    for line in 0..LAST {
        let (first, second) = (lines[line], lines[line + 1]);
        let gap = _mm256_sub_epi16(_mm256_max_epu16(first, second), _mm256_min_epu16(first, second));
        gains = _mm256_or_si256(gains, _mm256_subs_epu16(gap, steps[line]));
    }
    _mm256_testz_si256(gains, gains) == 1
}

/// Turns eight lanes of every line at a time. The loads do the shuffling between a vector's halves.
#[target_feature(enable = "avx2")]
#[inline(never)]
fn transpose(from: &Short, to: &mut Short) {
    // SAFETY: the sizes are equal, the alignment is less, and any bits make a vector.
    let halves = unsafe { &*std::ptr::from_ref(from).cast::<[[__m128i; 2]; SIDE]>() };
    for half in [0, 1] {
        let line = |lane: usize| _mm256_set_m128i(halves[CELLS[lane + 8]][half], halves[CELLS[lane]][half]);
        let twos = |a, b| [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)];
        let fours = |a, b| [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)];
        let (a, b) = (twos(line(0), line(1)), twos(line(2), line(3)));
        let (c, d) = (twos(line(4), line(5)), twos(line(6), line(7)));
        for four in 0..2 {
            let (low, high) = (fours(a[four], b[four]), fours(c[four], d[four]));
            for two in 0..2 {
                let lane = 8 * half + 4 * four + 2 * two;
                to[CELLS[lane]] = _mm256_unpacklo_epi64(low[two], high[two]);
                to[CELLS[lane + 1]] = _mm256_unpackhi_epi64(low[two], high[two]);
            }
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn least_lane(line: __m256i) -> u16 {
    let halves = _mm_min_epu16(_mm256_castsi256_si128(line), _mm256_extracti128_si256::<1>(line));
    _mm_cvtsi128_si32(_mm_minpos_epu16(halves)) as u16
}

/// The least lane that is not zero; 2^16 if there is none.
#[target_feature(enable = "avx2")]
#[inline]
fn least_reached(lines: &Short) -> i32 {
    let ones = _mm256_set1_epi16(-1);
    let mut below = ones;
    for &line in lines {
        below = _mm256_min_epu16(below, _mm256_add_epi16(line, ones));
    }
    i32::from(least_lane(below)) + 1
}

/// Stores the cells that have risen, and returns the best of them on each side and corner.
#[target_feature(enable = "avx2")]
#[inline]
fn write_back(remaining: &mut Tile<i32>, base: i32, order: Order, before: &Short, after: &Short) -> [u16; 8] {
    let (bases, mut best) = (_mm256_set1_epi32(base), _mm256_setzero_si256());
    let mut write = |y: usize| {
        let line = order.joined(after[y]);
        let is_same = _mm256_cmpeq_epi16(line, before[y]);
        let risen = _mm256_andnot_si256(is_same, line);
        best = _mm256_max_epu16(best, risen);
        // The sign bit makes a lane that has not risen lose to what is there.
        let signs = _mm256_and_si256(is_same, _mm256_set1_epi16(i16::MIN));
        // SAFETY: the sizes are equal, a tile's rows are aligned, and any bits make a vector or an integer.
        let [low, high] = unsafe { &mut *std::ptr::from_mut(&mut remaining.0[y]).cast::<[__m256i; 2]>() };
        *low = _mm256_max_epi32(*low, _mm256_add_epi32(_mm256_unpacklo_epi16(risen, signs), bases));
        *high = _mm256_max_epi32(*high, _mm256_add_epi32(_mm256_unpackhi_epi16(risen, signs), bases));
        risen
    };
    let (top, bottom) = (write(0), write(LAST));
    for y in 1..LAST {
        write(y);
    }
    let first = |line| _mm256_extract_epi16::<0>(line) as u16;
    let last = |line| _mm256_extract_epi16::<15>(line) as u16;
    let most = |line| !least_lane(_mm256_xor_si256(line, _mm256_set1_epi16(-1)));
    [last(best), last(bottom), most(bottom), first(bottom), first(best), first(top), most(top), last(top)]
}
