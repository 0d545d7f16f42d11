//! Choosing among paths of equal cost.

mod fewest_turns;
mod straight;
mod zigzags;

pub(crate) use fewest_turns::FewestTurns;
pub(crate) use straight::{Steps, Straightener};

use crate::grid::{Diagonals, Surface};

/// Which path to give, of those that cost the same. On open ground there are very many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieBreak {
    /// [`Self::Straight`] on hexes, with four neighbours and where a diagonal costs 1, and otherwise [`Self::Any`]. A classic search gives
    /// the path that it found.
    #[default]
    Default,
    /// Whichever the search finds, which takes the least time.
    Any,
    /// One that follows the straight line, between obstacles too.
    Straight,
    /// The one with the fewest turns of all cheapest paths. The request is then answered optimally.
    FewestTurns,
}

impl TieBreak {
    /// What the default comes to on a surface.
    #[inline]
    pub(crate) fn on(self, surface: &Surface) -> Self {
        match self {
            Self::Default
                if surface.lattice.is_hex()
                    || surface.mover.diagonals == Diagonals::Never
                    || surface.zigzags_tie() =>
            {
                Self::Straight
            }
            Self::Default => Self::Any,
            chosen => chosen,
        }
    }
}
