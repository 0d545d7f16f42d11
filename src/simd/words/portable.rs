//! The words as a plain array, for the compiler to vectorise.

use super::{LANES, Words};
use std::array::from_fn;

#[derive(Clone, Copy)]
pub(super) struct PortableWords([u64; LANES]);

super::bits!(
    PortableWords,
    |a, b| Self(from_fn(|lane| a.0[lane] & b.0[lane])),
    Self(from_fn(|lane| a.0[lane] | b.0[lane])),
    Self(from_fn(|lane| a.0[lane] << b)),
    Self(from_fn(|lane| a.0[lane] >> b)),
    Self(from_fn(|lane| !a.0[lane]))
);

impl Words for PortableWords {
    #[inline(always)]
    fn load(words: &[u64; LANES]) -> Self {
        Self(*words)
    }

    #[inline(always)]
    fn store(self) -> [u64; LANES] {
        self.0
    }

    #[inline(always)]
    fn decremented(self) -> Self {
        Self(from_fn(|lane| self.0[lane].wrapping_sub(1)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> u32 {
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= if self.0[lane] & other.0[lane] != 0 { 1u64 << lane } else { 0 };
        }
        lanes as u32
    }
}
