//! The lengths that the search adds up.
//!
//! Its pruning is right only if a diagonal step is longer than one straight step and shorter than two. So lengths have
//! bits of fraction, and a diagonal that costs 1 is longer by the lowest of them. All the steps of a map cannot add that
//! up to one more, so the search finds a cheapest path, and of those one with the fewest diagonals.

use crate::core::{Cost, STRAIGHT, Weight};
use crate::grid::Surface;

pub(super) const FRACTION_BITS: u32 = 20;
pub(super) const STRAIGHT_LENGTH: u64 = STRAIGHT << FRACTION_BITS;
/// Longer than any path, without the fraction.
const ENDLESS: u64 = 1 << 40;

#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub diagonal: u64,
}

impl Lengths {
    #[inline]
    pub fn on(surface: &Surface) -> Self {
        Self {
            diagonal: u64::from(surface.mover.diagonal_length) << FRACTION_BITS
                | u64::from(surface.zigzags_tie()),
        }
    }

    /// The least length that costs more than `ceiling` on ground of this weight.
    #[inline]
    pub fn beyond(self, ceiling: Cost, weight: Weight) -> u64 {
        let over = (ceiling.0 / u64::from(weight)).min(ENDLESS) + 1;
        (if self.has_fraction() { over.next_multiple_of(STRAIGHT) } else { over }) << FRACTION_BITS
    }

    /// What a length costs on ground of this weight.
    #[inline]
    pub fn cost(self, length: u64, weight: Weight) -> Cost {
        let fraction = if self.has_fraction() { length % STRAIGHT_LENGTH } else { 0 };
        Cost::of((length - fraction) >> FRACTION_BITS, weight)
    }

    #[inline]
    fn has_fraction(self) -> bool {
        self.diagonal & 1 == 1
    }
}
