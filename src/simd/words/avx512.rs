//! The words as one AVX-512 vector.
//!
//! [`Avx512Words`] is private, and is used only beneath [`run`], which runs only where AVX-512 does.

use super::{LANES, OverWords, Words};
use std::arch::x86_64::*;

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<T: OverWords>(work: T) -> T::Output {
    work.run::<Avx512Words>()
}

#[derive(Clone, Copy)]
struct Avx512Words(__m512i);

/// Runs instructions of AVX-512.
macro_rules! wide {
    ($code:expr) => {
        // SAFETY: a `Avx512Words` is used only where AVX-512 is.
        unsafe { $code }
    };
}

super::bits!(
    Avx512Words,
    |a, b| Self(wide!(_mm512_and_si512(a.0, b.0))),
    Self(wide!(_mm512_or_si512(a.0, b.0))),
    Self(wide!(_mm512_sllv_epi64(a.0, Self::splat(b.into()).0))),
    Self(wide!(_mm512_srlv_epi64(a.0, Self::splat(b.into()).0))),
    Self(wide!(_mm512_xor_si512(a.0, Self::splat(u64::MAX).0)))
);

impl Words for Avx512Words {
    #[inline(always)]
    fn load(words: &[u64; LANES]) -> Self {
        // SAFETY: the sizes are equal, and any bits make a vector.
        Self(unsafe { std::mem::transmute::<[u64; LANES], __m512i>(*words) })
    }

    #[inline(always)]
    fn store(self) -> [u64; LANES] {
        // SAFETY: the sizes are equal, and any bits make an integer.
        unsafe { std::mem::transmute::<__m512i, [u64; LANES]>(self.0) }
    }

    #[inline(always)]
    fn decremented(self) -> Self {
        Self(wide!(_mm512_add_epi64(self.0, Self::splat(u64::MAX).0)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> u32 {
        wide!(_mm512_test_epi64_mask(self.0, other.0)).into()
    }
}
