//! What a search node sees: a cone of directions from a root, and how far the goal is by way of it.

use crate::grid::sight::Spot;

/// The directions from `low` round to `high`, both included: more than none, and at most half a turn.
///
/// Each is the difference of two spots, never a computed crossing, so every test against it is exact.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub low: Spot,
    pub high: Spot,
}

impl Cone {
    #[inline(always)]
    pub fn holds(self, direction: Spot) -> bool {
        self.low.cross(direction) >= 0 && direction.cross(self.high) >= 0
    }

    /// The directions in both, if they have any width. The two must lie within one half of a turn.
    #[inline]
    pub fn overlap(self, other: Self) -> Option<Self> {
        let low = if self.low.cross(other.low) > 0 { other.low } else { self.low };
        let high = if other.high.cross(self.high) > 0 { other.high } else { self.high };
        (low.cross(high) > 0).then_some(Self { low, high })
    }

    /// The length of the shortest path from the root to `goal` that touches the line from `low_end` to `high_end`
    /// within the cone. All three are counted from the root.
    #[inline(always)]
    pub fn distance_through(self, low_end: Spot, high_end: Spot, goal: Spot) -> f64 {
        let line = high_end - low_end;
        let (depth, goal_depth) = (low_end.cross(line) as f64, (low_end - goal).cross(line) as f64);
        let (line, mut goal) = (line.units(), goal.units());
        if goal_depth > 0.0 {
            // The goal is on the root's side of the line, and as far by way of it as its mirror image.
            let shift = 2.0 * goal_depth / line.dot(line);
            (goal.x, goal.y) = (goal.x + line.y * shift, goal.y - line.x * shift);
        }
        let (low, high) = (self.low.units(), self.high.units());
        let (below, above) = (low.cross(goal) < 0.0, goal.cross(high) < 0.0);
        if !(below || above) {
            return goal.length();
        }
        let ray = if below { low } else { high };
        let end = ray * (depth / ray.cross(line));
        end.length() + (goal - end).length()
    }
}
