//! The influence that a result, path, follower or agent keeps.

use super::cost::{InfluenceCost, LayerRef};
use crate::core::Result;

#[derive(Clone, Debug, Default)]
pub(crate) enum InfluenceBinding {
    #[default]
    None,
    /// The costs as they were.
    Fixed(InfluenceCost),
    /// A layer that is read as it is at each use, so that many units do not each hold an old copy of it.
    Live(LayerRef),
}

impl From<Option<&InfluenceCost>> for InfluenceBinding {
    #[inline]
    fn from(cost: Option<&InfluenceCost>) -> Self {
        let Some(cost) = cost else { return Self::None };
        cost.layer.clone().map_or_else(|| Self::Fixed(cost.clone()), Self::Live)
    }
}

impl InfluenceBinding {
    /// Whether both name the same costs, or the same layer at the same scale.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Fixed(ours), Self::Fixed(theirs)) => ours.id() == theirs.id(),
            (Self::Live(ours), Self::Live(theirs)) => ours == theirs,
            _ => false,
        }
    }

    /// The extra costs now. A layer that has been destroyed has none.
    #[inline]
    pub fn cost(&self) -> Result<Option<InfluenceCost>> {
        match self {
            Self::None => Ok(None),
            Self::Fixed(cost) => Ok(Some(cost.clone())),
            Self::Live(layer) => layer.cost(),
        }
    }
}
