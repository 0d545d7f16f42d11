//! A triangle with a margin, cut into level spans.

use crate::core::Vec2;

/// The points within a square's reach of a triangle.
pub(super) struct Triangle {
    pub least: Vec2,
    pub most: Vec2,
    /// For each side, the x at which it crosses y = 0 and its run for each unit of y.
    lefts: [(f64, f64); 3],
    rights: [(f64, f64); 3],
}

impl Triangle {
    #[inline]
    pub fn new([a, b, c]: [Vec2; 3], reach: f64) -> Self {
        let least = Vec2::new(a.x.min(b.x).min(c.x) - reach, a.y.min(b.y).min(c.y) - reach);
        let most = Vec2::new(a.x.max(b.x).max(c.x) + reach, a.y.max(b.y).max(c.y) + reach);
        let (mut lefts, mut rights) = ([(least.x, 0.0); 3], [(most.x, 0.0); 3]);
        let is_clockwise = (b - a).cross(c - b) > 0.0;
        for (side, (from, to)) in [(a, b), (b, c), (c, a)].into_iter().enumerate() {
            let gap = to - from;
            // The bounds stand in for a side that is all but level.
            if gap.y.abs() > 1e-3 {
                let run = gap.x / gap.y;
                let (crossing, margin) = (from.x - from.y * run, reach * (1.0 + run.abs()));
                if (gap.y > 0.0) == is_clockwise {
                    rights[side] = (crossing + margin, run);
                } else {
                    lefts[side] = (crossing - margin, run);
                }
            }
        }
        Self { least, most, lefts, rights }
    }

    /// The least and greatest x at height `y`.
    #[inline(always)]
    pub fn span(&self, y: f64) -> (f64, f64) {
        self.span_between(y, y)
    }

    /// Bounds on x between two heights.
    #[inline(always)]
    pub fn span_between(&self, top: f64, bottom: f64) -> (f64, f64) {
        let (mut low, mut high) = (self.least.x, self.most.x);
        for side in 0..3 {
            let ((left, left_run), (right, right_run)) = (self.lefts[side], self.rights[side]);
            let left = left + left_run * if left_run > 0.0 { top } else { bottom };
            let right = right + right_run * if right_run > 0.0 { bottom } else { top };
            (low, high) = (if left > low { left } else { low }, if right < high { right } else { high });
        }
        (low, high)
    }
}
