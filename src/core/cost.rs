//! Costs as integers, so that sums are exact and the same everywhere.
//!
//! A step costs its length times the weight of the cell that it enters. The costliest step is under 2^25 and
//! a map has at most 2^28 cells, so no path's sum comes near wrapping a [`Cost`].

use super::{Result, ensure};

/// The least cost of a cell or link, and the multiple to which every given cost is rounded.
pub const COST_STEP: f64 = 1.0 / WEIGHT_ONE as f64;
/// The greatest cost of a cell. Costs added by obstacles stop here, and so does a slope's.
pub const MAX_CELL_COST: f64 = (WEIGHT_LIMIT / WEIGHT_ONE) as f64;
/// The greatest cost of a link.
pub const MAX_LINK_COST: f64 = 65536.0;

/// The cost of a cell in [`COST_STEP`]s; zero is a blocked cell.
pub(crate) type Weight = u16;
pub(crate) const WEIGHT_ONE: Weight = 16;
pub(crate) const WEIGHT_LIMIT: Weight = 1024 * WEIGHT_ONE;

/// The length of a straight step.
pub(crate) const STRAIGHT: u64 = 408;
/// The length of a diagonal step: 577/408 is 1.5 parts in a million over the square root of two.
pub(crate) const DIAGONAL: u64 = 577;

/// A sum of lengths times weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub u64);

impl Cost {
    pub const ZERO: Self = Self(0);
    /// One straight step onto ground of cost 1.
    pub const ONE: Self = Self(STRAIGHT * WEIGHT_ONE as u64);
    /// Above every real cost, with room to add a few more.
    pub const INFINITE: Self = Self(1 << 60);

    #[inline]
    pub fn of(length: u64, weight: impl Into<u64>) -> Self {
        Self(length * weight.into())
    }

    /// The cost as callers see it.
    #[inline]
    pub fn in_cells(self) -> f64 {
        if self >= Self::INFINITE { f64::INFINITY } else { self.0 as f64 / Self::ONE.0 as f64 }
    }

    /// The greatest cost whose [`Self::in_cells`] is within a caller's ceiling, called `name` in errors.
    pub fn ceiling(cells: f64, name: &str) -> Result<Self> {
        ensure!(cells >= 0.0, "{name} is {cells}; it must be zero or more");
        let nearest = Self(((cells * Self::ONE.0 as f64 + 0.5) as u64).min(Self::INFINITE.0));
        Ok(if nearest.in_cells() > cells { Self(nearest.0 - 1) } else { nearest })
    }
}

impl std::ops::Add for Cost {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl std::ops::AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Rounds a caller's cost, which must lie in `allowed`, to a number of [`COST_STEP`]s.
pub(crate) fn quantise(
    cost: f64,
    allowed: std::ops::RangeInclusive<f64>,
    name: impl std::fmt::Display,
) -> Result<u32> {
    ensure!(
        allowed.contains(&cost),
        "{name} is {cost}; it must be from {} to {}",
        allowed.start(),
        allowed.end()
    );
    Ok((cost / COST_STEP + 0.5) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reported_cost_is_its_own_ceiling() {
        for cost in (0..5000).map(|n| Cost(n * n * 577 + n)) {
            assert_eq!(Cost::ceiling(cost.in_cells(), "ceiling"), Ok(cost));
            assert_eq!(Cost::ceiling(cost.in_cells() + 0.9 / Cost::ONE.0 as f64, "ceiling"), Ok(cost));
        }
        assert_eq!(Cost::ceiling(f64::INFINITY, "ceiling"), Ok(Cost::INFINITE));
        assert!(Cost::ceiling(f64::NAN, "ceiling").is_err());
    }
}
