//! The words as two AVX2 vectors.
//!
//! [`Avx2Words`] is private, and is used only beneath [`run`], which runs only where AVX2 does.

use super::{LANES, OverWords, Words};
use std::arch::x86_64::*;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<T: OverWords>(work: T) -> T::Output {
    work.run::<Avx2Words>()
}

#[derive(Clone, Copy)]
struct Avx2Words([__m256i; 2]);

/// Applies an instruction to both halves of two pairs.
macro_rules! each {
    ($instruction:ident, $left:expr, $right:expr) => {{
        let (Avx2Words(left), Avx2Words(right)) = ($left, $right);
        // SAFETY: a `Avx2Words` is used only where AVX2 is.
        unsafe { Avx2Words([$instruction(left[0], right[0]), $instruction(left[1], right[1])]) }
    }};
}

super::bits!(
    Avx2Words,
    |a, b| each!(_mm256_and_si256, a, b),
    each!(_mm256_or_si256, a, b),
    each!(_mm256_sllv_epi64, a, Self::splat(b.into())),
    each!(_mm256_srlv_epi64, a, Self::splat(b.into())),
    each!(_mm256_xor_si256, a, Self::splat(u64::MAX))
);

impl Words for Avx2Words {
    #[inline(always)]
    fn load(words: &[u64; LANES]) -> Self {
        // SAFETY: the sizes are equal, and any bits make a vector.
        Self(unsafe { std::mem::transmute::<[u64; LANES], [__m256i; 2]>(*words) })
    }

    #[inline(always)]
    fn store(self) -> [u64; LANES] {
        // SAFETY: the sizes are equal, and any bits make an integer.
        unsafe { std::mem::transmute::<[__m256i; 2], [u64; LANES]>(self.0) }
    }

    #[inline(always)]
    fn decremented(self) -> Self {
        each!(_mm256_add_epi64, self, Self::splat(u64::MAX))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> u32 {
        let Self([low, high]) = each!(_mm256_cmpeq_epi64, self & other, Self::splat(0));
        // SAFETY: a `Avx2Words` is used only where AVX2 is.
        let apart = unsafe {
            _mm256_movemask_pd(_mm256_castsi256_pd(low)) | _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4
        };
        apart as u32 ^ 0xff
    }
}
