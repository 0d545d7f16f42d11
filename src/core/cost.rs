//! Costs as integers, so that sums are exact and the same everywhere.
//!
//! A step costs its length times the weight of the cell that it enters. The costliest step is under 2^29 and
//! a map has at most 2^28 cells, so no path's sum comes near wrapping a [`Cost`].

use super::{Result, ensure};

/// The least cost of a cell or link. Its multiples are kept exactly, and any other cost to within a 32nd of itself.
pub const COST_STEP: f64 = 1.0 / 16.0;
/// The greatest cost of a cell. Costs added by obstacles stop here, and so does a slope's.
pub const MAX_CELL_COST: f64 = (WEIGHT_LIMIT / WEIGHT_ONE) as f64;
/// The greatest cost of a link.
pub const MAX_LINK_COST: f64 = 65536.0;

/// The cost of a cell in 256ths; zero is a blocked cell.
pub(crate) type Weight = u32;
pub(crate) const WEIGHT_ONE: Weight = 256;
pub(crate) const WEIGHT_LIMIT: Weight = 1024 * WEIGHT_ONE;
/// The weight of one [`COST_STEP`].
pub(crate) const WEIGHT_STEP: Weight = WEIGHT_ONE / 16;

/// A weight as callers see it.
#[inline(always)]
pub(crate) fn cell_cost(weight: Weight) -> f64 {
    f64::from(weight) * (1.0 / WEIGHT_ONE as f64)
}

/// A [`Weight`] in the 16 bits that a plane keeps for each cell: exact up to a cost of 32, and in [`WEIGHT_STEP`]s from
/// there on. Packed weights order as their weights do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PackedWeight(pub u16);

impl PackedWeight {
    pub const ZERO: Self = Self(0);
    /// Where the two scales meet, a packed weight times the step is this much more than its weight.
    const OFFSET: Weight = (WEIGHT_STEP - 1) * 32 * WEIGHT_ONE;

    /// The nearest, up to [`WEIGHT_LIMIT`].
    #[inline(always)]
    pub fn new(weight: Weight) -> Self {
        let weight = weight.min(WEIGHT_LIMIT);
        Self(weight.min((weight + Self::OFFSET + WEIGHT_STEP / 2) / WEIGHT_STEP) as u16)
    }

    #[inline(always)]
    pub fn get(self) -> Weight {
        let code = i32::from(self.0);
        code.max(code * WEIGHT_STEP as i32 - Self::OFFSET as i32) as Weight
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 > 0
    }
}

/// The length of a straight step.
pub(crate) const STRAIGHT: u64 = 408;
/// The default length of a diagonal step: 577/408 is 1.5 parts in a million over the square root of two.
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

/// Rounds a caller's cost, which must lie in `allowed`, to a weight: to a [`COST_STEP`], or below 1 to a 16th of the
/// power of two beneath it. Searches are quickest when all weights share many trailing zeros.
pub(crate) fn quantise(
    cost: f64,
    allowed: std::ops::RangeInclusive<f64>,
    name: impl std::fmt::Display,
) -> Result<Weight> {
    ensure!(
        allowed.contains(&cost),
        "{name} is {cost}; it must be from {} to {}",
        allowed.start(),
        allowed.end()
    );
    let step = 1 << ((cost / COST_STEP) as Weight).clamp(1, WEIGHT_STEP).ilog2();
    Ok((cost / cell_cost(step) + 0.5) as Weight * step)
}

/// Rounds the cost of one unit of height, which may be far less than a cell's.
pub(crate) fn quantise_slope(cost: f64, name: &str) -> Result<Cost> {
    const LEAST: f64 = 0.0002;
    let weight = quantise(cost, 0.0..=MAX_CELL_COST, name)?;
    ensure!(
        cost == 0.0 || cost as f32 >= LEAST as f32,
        "{name} is {cost}; it must be zero or at least {LEAST}"
    );
    Ok(if cost < COST_STEP {
        Cost((cost * Cost::ONE.0 as f64 + 0.5) as u64)
    } else {
        Cost::of(STRAIGHT, weight)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cost_is_changed_by_more_than_a_32nd() {
        for cost in
            std::iter::successors(Some(0.0002), |cost| Some(cost * 1.001)).take_while(|&cost| cost < 1024.0)
        {
            let is_near = |kept: f64| (kept - cost).abs() <= cost / 32.0;
            assert!(is_near(quantise_slope(cost, "").unwrap().in_cells()), "{cost}");
            if let Ok(weight) = quantise(cost, COST_STEP..=MAX_CELL_COST, "") {
                assert!(is_near(cell_cost(weight)) && PackedWeight::new(weight).get() == weight, "{cost}");
            }
        }
    }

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
