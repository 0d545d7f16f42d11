//! Two lines to an AVX-512 vector, so that a whole tile stays in eight registers.
//!
//! Vector `n` holds line `n` and line `LAST - n`, which the two sweeps reach together. The cells of a line are folded
//! in the same way, so that a transposition keeps the layout.

use super::{LAST, Window, settle};
use crate::simd::tiles::{Lines, SIDE, Tile, Uniform, UniformOutcome};
use std::arch::x86_64::*;

const PAIRS: usize = SIDE / 2;
/// The cell in each lane of a line, and the lane of each cell.
const FOLD: [usize; SIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8];

type Short = [__m512i; PAIRS];
/// For each pair of lines, the lanes that have a straight step to the next line inward.
type Steps = [__mmask32; PAIRS];

/// A constant vector, from the half that a lane is in and the cell that it holds.
macro_rules! lanes {
    (|$half:pat_param, $cell:pat_param| $value:expr) => {
        const {
            let (mut lanes, mut lane) = ([0; 2 * SIDE], 0);
            while lane < 2 * SIDE {
                let ($half, $cell) = (lane / SIDE, FOLD[lane % SIDE]);
                lanes[lane] = $value as u16;
                lane += 1;
            }
            // SAFETY: the sizes are equal, and any bits make a vector.
            unsafe { std::mem::transmute::<[u16; 2 * SIDE], __m512i>(lanes) }
        }
    };
}

/// See [`super::relax`].
#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn relax(
    remaining: &mut Tile<i32>,
    uniform: &Uniform,
    priority: i32,
    dirty: Lines,
) -> Option<UniformOutcome<i32>> {
    let window = Window::under(priority);
    // SAFETY: the sizes and alignments are equal, and any bits make a vector or an integer.
    let wide = unsafe { &mut *std::ptr::from_mut(remaining).cast::<[__m512i; SIDE]>() };
    let mut before = [_mm512_setzero_si512(); PAIRS];
    for pair in 0..PAIRS {
        before[pair] = narrowed(wide[pair], wide[LAST - pair], window.base);
    }
    let [straight, turn] =
        [uniform.straight, uniform.diagonal - uniform.straight].map(|cost| _mm512_set1_epi16(cost as i16));
    let mut rows = before;
    if uniform.needs_one_sweep(dirty) {
        spread_from_ends(&mut rows, straight);
        sweep(&mut rows, &[!0; PAIRS], straight, turn);
    } else {
        settle(
            &mut rows,
            &steps(uniform),
            dirty,
            |lines, steps| sweep(lines, steps, straight, turn),
            |from, to| *to = transposed(from),
            |lines, steps| is_settled(lines, steps, straight),
        );
    }
    window.outcome(uniform, least_reached(&rows), || write_back(wide, window.base, &before, &rows))
}

/// Two rows less the base. A cell that has been reached keeps at least 1.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn narrowed(first: __m512i, second: __m512i, base: i32) -> __m512i {
    let base = _mm512_set1_epi32(base);
    let is_reached = _mm512_min_epu16(_mm512_packus_epi32(first, second), _mm512_set1_epi16(1));
    let packed = _mm512_packus_epi32(_mm512_sub_epi32(first, base), _mm512_sub_epi32(second, base));
    let order = lanes!(|half, cell| cell / 4 * 8 + half * 4 + cell % 4);
    _mm512_permutexvar_epi16(order, _mm512_max_epu16(packed, is_reached))
}

/// Relaxes each line from both its ends, as if it had no wall.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn spread_from_ends(lines: &mut Short, straight: __m512i) {
    let from_first = _mm512_mullo_epi16(lanes!(|_, cell| cell), straight);
    let from_last = _mm512_mullo_epi16(lanes!(|_, cell| LAST - cell), straight);
    for pair in lines {
        let first = _mm512_permutexvar_epi16(lanes!(|half, _| half * SIDE), *pair);
        let last = _mm512_permutexvar_epi16(lanes!(|half, _| half * SIDE + FOLD[LAST]), *pair);
        let along =
            _mm512_max_epu16(_mm512_subs_epu16(first, from_first), _mm512_subs_epu16(last, from_last));
        *pair = _mm512_max_epu16(*pair, along);
    }
}

/// The steps between rows, and those between columns.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn steps(uniform: &Uniform) -> [Steps; 2] {
    // SAFETY: the sizes are equal, and any bits make a vector.
    let open = _mm512_zextsi256_si512(unsafe { std::mem::transmute::<[u16; SIDE], __m256i>(uniform.open) });
    let below = _mm512_permutexvar_epi16(lanes!(|_, cell| FOLD[cell] + 1), open);
    let (down, folded) =
        (_mm512_and_si512(open, below), _mm512_permutexvar_epi16(lanes!(|_, cell| cell), open));
    let across = _mm512_and_si512(folded, _mm512_srli_epi16::<1>(folded));
    let (mut lines, inward) = (lanes!(|half, _| half * (LAST - 1)), lanes!(|half, _| [1, -1][half]));
    let [mut between_rows, mut between_columns] = [[0; PAIRS]; 2];
    for pair in 0..PAIRS {
        between_rows[pair] =
            _mm512_test_epi16_mask(_mm512_permutexvar_epi16(lines, down), lanes!(|_, cell| 1 << cell));
        between_columns[pair] =
            _mm512_test_epi16_mask(across, _mm512_sllv_epi16(_mm512_set1_epi16(1), lines));
        lines = _mm512_add_epi16(lines, inward);
    }
    [between_rows, between_columns]
}

#[target_feature(enable = "avx512f")]
#[inline]
fn swapped(pair: __m512i) -> __m512i {
    _mm512_shuffle_i64x2::<0x4e>(pair, pair)
}

/// Relaxes each line from the one before, in both directions at once. A diagonal step costs a `turn` more.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn sweep(lines: &mut Short, steps: &Steps, straight: __m512i, turn: __m512i) {
    // A cell at the end of a line is its own neighbour, which gains it nothing.
    let previous = lanes!(|half, cell| half * SIDE + FOLD[cell.saturating_sub(1)]);
    let next = lanes!(|half, cell| half * SIDE + FOLD[cell + (cell < LAST) as usize]);
    // A diagonal step exists where the straight ones on both sides of it do.
    let pass = |giver: __m512i, steps: __mmask32, taker: __m512i| {
        let ahead = _mm512_maskz_subs_epu16(steps, giver, straight);
        let beside = _mm512_max_epu16(
            _mm512_permutexvar_epi16(previous, ahead),
            _mm512_permutexvar_epi16(next, ahead),
        );
        _mm512_max_epu16(_mm512_max_epu16(taker, ahead), _mm512_maskz_subs_epu16(steps, beside, turn))
    };
    for pair in 1..PAIRS {
        lines[pair] = pass(lines[pair - 1], steps[pair - 1], lines[pair]);
    }
    let mut giver = lines[PAIRS - 1];
    for pair in (0..PAIRS).rev() {
        giver = pass(giver, steps[pair].rotate_left(SIDE as u32), swapped(lines[pair]));
        lines[pair] = swapped(giver);
    }
}

/// Whether no straight step from one line to another gains.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn is_settled(lines: &Short, steps: &Steps, straight: __m512i) -> bool {
    let mut widest = _mm512_setzero_si512();
    for pair in 0..PAIRS {
        let (outer, inner) =
            (lines[pair], if pair + 1 < PAIRS { lines[pair + 1] } else { swapped(lines[pair]) });
        let gap = _mm512_maskz_sub_epi16(
            steps[pair],
            _mm512_max_epu16(outer, inner),
            _mm512_min_epu16(outer, inner),
        );
        widest = _mm512_max_epu16(widest, gap);
    }
    _mm512_cmpgt_epu16_mask(widest, straight) == 0
}

/// Turns each quarter of the tile within its own quarter of the vectors, and exchanges the two off the diagonal.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn transposed(lines: &Short) -> Short {
    let twos = |at: usize| {
        [_mm512_unpacklo_epi16(lines[at], lines[at + 1]), _mm512_unpackhi_epi16(lines[at], lines[at + 1])]
    };
    let fours = |a, b| [_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)];
    let (a, b, c, d) = (twos(0), twos(2), twos(4), twos(6));
    let (even, odd) =
        (_mm512_setr_epi64(0, 8, 4, 12, 2, 10, 6, 14), _mm512_setr_epi64(1, 9, 5, 13, 3, 11, 7, 15));
    let mut transposed = *lines;
    for four in 0..2 {
        let (low, high) = (fours(a[four], b[four]), fours(c[four], d[four]));
        for two in 0..2 {
            transposed[4 * four + 2 * two] = _mm512_permutex2var_epi64(low[two], even, high[two]);
            transposed[4 * four + 2 * two + 1] = _mm512_permutex2var_epi64(low[two], odd, high[two]);
        }
    }
    transposed
}

/// The least of the lanes in each half.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn least_lanes(pair: __m512i) -> [u16; 2] {
    let quarters = _mm512_min_epu16(pair, _mm512_shuffle_i64x2::<0xb1>(pair, pair));
    let least = |eight| _mm_cvtsi128_si32(_mm_minpos_epu16(eight)) as u16;
    [least(_mm512_castsi512_si128(quarters)), least(_mm512_extracti32x4_epi32::<2>(quarters))]
}

/// The least lane that is not zero; 2^16 if there is none.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn least_reached(lines: &Short) -> i32 {
    let ones = _mm512_set1_epi16(-1);
    let mut below = ones;
    for &pair in lines {
        below = _mm512_min_epu16(below, _mm512_add_epi16(pair, ones));
    }
    let [first, second] = least_lanes(below);
    i32::from(first.min(second)) + 1
}

/// Stores the cells that have risen, and returns the best of them on each side and corner.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn write_back(wide: &mut [__m512i; SIDE], base: i32, before: &Short, after: &Short) -> [u16; 8] {
    let risen = |pair: usize| {
        _mm512_maskz_mov_epi16(_mm512_cmpneq_epi16_mask(before[pair], after[pair]), after[pair])
    };
    let (bases, mut best) = (_mm512_set1_epi32(base), _mm512_setzero_si512());
    let orders = [
        lanes!(|half, cell| FOLD[(half * SIDE + FOLD[cell]) / 2]),
        lanes!(|half, cell| SIDE + FOLD[(half * SIDE + FOLD[cell]) / 2]),
    ];
    for pair in 0..PAIRS {
        best = _mm512_max_epu16(best, risen(pair));
        for (row, order) in [(pair, orders[0]), (LAST - pair, orders[1])] {
            let line = _mm512_maskz_permutexvar_epi16(0x5555_5555, order, risen(pair));
            wide[row] = _mm512_mask_add_epi32(wide[row], _mm512_test_epi32_mask(line, line), line, bases);
        }
    }
    // SAFETY: the sizes are equal, and any bits make an integer.
    let [[top, bottom], [sides, _]] = unsafe {
        std::mem::transmute::<[__m512i; 2], [[[u16; SIDE]; 2]; 2]>([
            risen(0),
            _mm512_max_epu16(best, swapped(best)),
        ])
    };
    let [above, below] = least_lanes(_mm512_xor_si512(risen(0), _mm512_set1_epi16(-1)));
    let last = FOLD[LAST];
    [sides[last], bottom[last], !below, bottom[0], sides[0], top[0], !above, top[last]]
}
