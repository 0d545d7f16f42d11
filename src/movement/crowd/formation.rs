//! The shapes of squads, as rows that fill from the front.

use crate::core::{Result, ensure};

/// The shape that a squad keeps where there is room. Where there is less, its members move in toward the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formation {
    /// Side by side.
    Line,
    /// One behind another.
    Column,
    /// A triangle with its point in front: each row has one more than the last.
    Wedge,
}

impl Formation {
    pub(crate) fn check_spacing(spacing: f32) -> Result<()> {
        ensure!(
            spacing >= 0.0 && spacing.is_finite(),
            "the spacing is {spacing}; it must be finite and zero or more"
        );
        Ok(())
    }

    /// The ranks in each row of `count` members.
    pub(super) fn rows(self, count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        let mut first = 0;
        (1..).map_while(move |row: usize| {
            let length = match self {
                Self::Line => count,
                Self::Column => 1,
                Self::Wedge => row,
            };
            let ranks = first..(first + length).min(count);
            first = ranks.end;
            (!ranks.is_empty()).then_some(ranks)
        })
    }
}
