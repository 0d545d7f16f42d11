//! A line as one AVX-512 vector.
//!
//! [`Whole`] is private, and is used only beneath [`relax`], which runs only where AVX-512 does.

use super::sweep::{self, Line};
use super::{Lines, SIDE, StepCosts, Tile, Transposed};
use std::arch::x86_64::*;

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,lzcnt")]
pub(super) fn relax(
    remaining: &mut Tile<i32>,
    steps: &StepCosts<i32>,
    dirty: Lines,
    transposed: &mut Transposed<i32>,
) -> Lines {
    sweep::relax::<Whole>(remaining, steps, dirty, transposed)
}

#[derive(Clone, Copy)]
struct Whole(__m512i);

/// Runs instructions of AVX-512.
macro_rules! wide {
    ($code:expr) => {
        // SAFETY: a `Whole` is used only where AVX-512 is.
        unsafe { $code }
    };
}

impl Line for Whole {
    type Lane = i32;

    #[inline(always)]
    fn load(lanes: &[i32; SIDE]) -> Self {
        // SAFETY: the sizes are equal, and any bits make a vector.
        Self(unsafe { std::mem::transmute::<[i32; SIDE], __m512i>(*lanes) })
    }

    #[inline(always)]
    fn store(self, lanes: &mut [i32; SIDE]) {
        // SAFETY: the sizes are equal, and any bits make an integer.
        *lanes = unsafe { std::mem::transmute::<__m512i, [i32; SIDE]>(self.0) };
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self::load(&[value; SIDE])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(wide!(_mm512_sub_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(wide!(_mm512_mullo_epi32(self.0, Self::splat(factor).0)))
    }

    #[inline(always)]
    fn low_times(self, length: i32) -> Self {
        Self(wide!(_mm512_madd_epi16(self.0, Self::splat(length).0)))
    }

    #[inline(always)]
    fn masked(self, bits: i32) -> Self {
        Self(wide!(_mm512_and_si512(self.0, Self::splat(bits).0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(wide!(_mm512_max_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(wide!(_mm512_min_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn kept_where(self, flags: Self, bit: i32) -> Self {
        Self(wide!(_mm512_maskz_mov_epi32(_mm512_test_epi32_mask(flags.0, Self::splat(bit).0), self.0)))
    }

    #[inline(always)]
    fn of_previous(self) -> Self {
        Self(wide!(_mm512_alignr_epi32::<15>(self.0, Self::splat(0).0)))
    }

    #[inline(always)]
    fn of_next(self) -> Self {
        Self(wide!(_mm512_alignr_epi32::<1>(Self::splat(0).0, self.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> u32 {
        wide!(_mm512_cmpgt_epi32_mask(self.0, other.0)).into()
    }

    #[inline(always)]
    fn transpose(from: &Tile<i32>, to: &mut Tile<i32>) {
        wide!(transpose(from, to))
    }
}

/// Swaps ever larger blocks across the diagonal, with the whole tile in registers.
#[target_feature(enable = "avx512f")]
#[inline(never)]
fn transpose(from: &Tile<i32>, to: &mut Tile<i32>) {
    let mut fours = [[_mm512_setzero_si512(); 4]; 4];
    for (rows, four) in from.0.as_chunks::<4>().0.iter().zip(&mut fours) {
        let row = |index: usize| Whole::load(&rows[index]).0;
        let (ab_low, cd_low) = (_mm512_unpacklo_epi32(row(0), row(1)), _mm512_unpacklo_epi32(row(2), row(3)));
        let (ab_high, cd_high) =
            (_mm512_unpackhi_epi32(row(0), row(1)), _mm512_unpackhi_epi32(row(2), row(3)));
        *four = [
            _mm512_unpacklo_epi64(ab_low, cd_low),
            _mm512_unpackhi_epi64(ab_low, cd_low),
            _mm512_unpacklo_epi64(ab_high, cd_high),
            _mm512_unpackhi_epi64(ab_high, cd_high),
        ];
    }
    let (even, odd) = (|a, b| _mm512_shuffle_i32x4::<0x88>(a, b), |a, b| _mm512_shuffle_i32x4::<0xdd>(a, b));
    let [first, second, third, fourth] = fours;
    for column in 0..4 {
        let (a, b, c, d) = (first[column], second[column], third[column], fourth[column]);
        Whole(even(even(a, b), even(c, d))).store(&mut to.0[column]);
        Whole(even(odd(a, b), odd(c, d))).store(&mut to.0[column + 4]);
        Whole(odd(even(a, b), even(c, d))).store(&mut to.0[column + 8]);
        Whole(odd(odd(a, b), odd(c, d))).store(&mut to.0[column + 12]);
    }
}
