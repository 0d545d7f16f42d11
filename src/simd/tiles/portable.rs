//! A line as a plain array, for the compiler to vectorise.

use super::sweep::{self, Line};
use super::{Lane, Lines, SIDE, StepCosts, Tile, Transposed};
use std::array::from_fn;

#[inline(never)]
pub(super) fn relax<L: Lane>(
    remaining: &mut Tile<L>,
    steps: &StepCosts<L>,
    dirty: Lines,
    transposed: &mut Transposed<L>,
) -> Lines {
    sweep::relax::<Plain<L>>(remaining, steps, dirty, transposed)
}

#[derive(Clone, Copy)]
struct Plain<L>([L; SIDE]);

impl<L: Lane> Line for Plain<L> {
    type Lane = L;

    #[inline(always)]
    fn load(lanes: &[L; SIDE]) -> Self {
        Self(*lanes)
    }

    #[inline(always)]
    fn store(self, lanes: &mut [L; SIDE]) {
        *lanes = self.0;
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self([value.into(); SIDE])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] - other.0[lane]))
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(from_fn(|lane| self.0[lane] * factor.into()))
    }

    #[inline(always)]
    fn low_times(self, length: i32) -> Self {
        Self(from_fn(|lane| (self.0[lane] & 0x7fff.into()) * (length & 0x7fff).into()))
    }

    #[inline(always)]
    fn masked(self, bits: i32) -> Self {
        Self(from_fn(|lane| self.0[lane] & bits.into()))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].max(other.0[lane])))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].min(other.0[lane])))
    }

    #[inline(always)]
    fn kept_where(self, flags: Self, bit: i32) -> Self {
        Self(from_fn(|lane| if flags.0[lane] & bit.into() == L::ZERO { L::ZERO } else { self.0[lane] }))
    }

    #[inline(always)]
    fn of_previous(self) -> Self {
        Self(from_fn(|lane| if lane == 0 { L::ZERO } else { self.0[lane - 1] }))
    }

    #[inline(always)]
    fn of_next(self) -> Self {
        Self(from_fn(|lane| if lane == SIDE - 1 { L::ZERO } else { self.0[lane + 1] }))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> u32 {
        (0..SIDE).fold(0, |bits, lane| bits | u32::from(self.0[lane] > other.0[lane]) << lane)
    }

    fn transpose(from: &Tile<L>, to: &mut Tile<L>) {
        for (column, line) in to.0.iter_mut().enumerate() {
            *line = from_fn(|row| from.0[row][column]);
        }
    }
}
