//! Estimates from geometry: a distance to the box round the goals, times the least cost of a unit of it.
//!
//! The rate is taken over every move, so the estimate holds however cheap a move is for its length.

use super::Heuristic;
use crate::core::Vec2;

/// Below this, the rounding of doubles moves an estimate by well under the 1 that [`Metric::rate`] spares.
const GREATEST_ESTIMATE: f64 = (1u64 << 47) as f64;

/// A norm of the plane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Metric {
    Euclidean,
    Manhattan,
    Octile,
    Chebyshev,
}

impl Metric {
    pub const ALL: [Self; 4] = [Self::Euclidean, Self::Manhattan, Self::Octile, Self::Chebyshev];

    pub fn of(heuristic: Heuristic) -> Self {
        match heuristic {
            Heuristic::Default | Heuristic::Euclidean => Self::Euclidean,
            Heuristic::Manhattan => Self::Manhattan,
            Heuristic::Octile => Self::Octile,
            Heuristic::Chebyshev => Self::Chebyshev,
        }
    }

    #[inline]
    fn length(self, gap: Vec2) -> f64 {
        let (wide, high) = (gap.x.abs(), gap.y.abs());
        match self {
            Self::Euclidean => gap.length(),
            Self::Manhattan => wide + high,
            Self::Octile => wide.max(high) + wide.min(high) * (std::f64::consts::SQRT_2 - 1.0),
            Self::Chebyshev => wide.max(high),
        }
    }

    /// The greatest rate that a move of this cost across this gap allows.
    pub fn rate(self, cost: u64, gap: Vec2) -> f64 {
        let length = self.length(gap);
        if length == 0.0 { f64::INFINITY } else { cost.saturating_sub(1) as f64 / length }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    metric: Metric,
    rate: f64,
    low: Vec2,
    high: Vec2,
}

impl Estimate {
    /// `rate` is the least [`Metric::rate`] of any move. There is no estimate where it would tell nothing.
    pub fn toward(metric: Metric, rate: f64, goals: impl Iterator<Item = Vec2>) -> Option<Self> {
        let (low, high) = goals.map(|goal| (goal, goal)).reduce(|(low, high), (goal, _)| {
            (
                Vec2::new(low.x.min(goal.x), low.y.min(goal.y)),
                Vec2::new(high.x.max(goal.x), high.y.max(goal.y)),
            )
        })?;
        (rate > 0.0 && rate.is_finite()).then_some(Self { metric, rate, low, high })
    }

    #[inline]
    pub fn at(&self, place: Vec2) -> u64 {
        let Self { metric, rate, low, high } = *self;
        let nearest = Vec2::new(place.x.max(low.x).min(high.x), place.y.max(low.y).min(high.y));
        (metric.length(place - nearest) * rate).min(GREATEST_ESTIMATE) as i64 as u64
    }
}
