//! An obstacle as callers describe it.

use super::Shape;
use crate::core::{COST_STEP, MAX_CELL_COST, Result, quantise};

/// Names an obstacle of one map. No id is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) u64);

/// A shape that lies over the terrain without changing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// The cells that it affects.
    pub shape: Shape,
    /// `None` blocks them. Otherwise this is added to the cost of each, from [`COST_STEP`] to
    /// [`MAX_CELL_COST`].
    pub added_cost: Option<f32>,
    /// The caller's own number for it.
    pub user_id: u64,
}

impl Obstacle {
    /// An obstacle that blocks the cells it covers.
    pub fn blocking(shape: Shape) -> Self {
        Self { shape, added_cost: None, user_id: 0 }
    }

    /// An obstacle that adds to the cost of the cells it covers.
    pub fn costing(shape: Shape, added_cost: f32) -> Self {
        Self { added_cost: Some(added_cost), ..Self::blocking(shape) }
    }

    /// Checks all that does not depend on a map, and gives what it adds to each cell.
    pub(crate) fn delta(&self) -> Result<OverlayDelta> {
        self.shape.check()?;
        let Some(cost) = self.added_cost else { return Ok(OverlayDelta { blockers: 1, surcharge: 0 }) };
        let weight = quantise(cost.into(), COST_STEP..=MAX_CELL_COST, "the obstacle's added cost")?;
        Ok(OverlayDelta { blockers: 0, surcharge: weight.into() })
    }
}

/// What is added to a cell; negative to take away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OverlayDelta {
    pub blockers: i64,
    pub surcharge: i64,
}

impl OverlayDelta {
    pub fn negated(self) -> Self {
        Self { blockers: -self.blockers, surcharge: -self.surcharge }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { blockers: self.blockers + other.blockers, surcharge: self.surcharge + other.surcharge }
    }
}
