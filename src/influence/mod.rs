//! Influence maps: layers of floats over a map, for danger, scent, territory and the like.
//!
//! Every value is finite. Each result is a fixed sequence of IEEE 754 operations on one cell's inputs, so it has
//! the same bits whatever the vector width.

mod arithmetic;
mod binding;
mod blur;
mod cost;
mod distance;
mod layer;
mod levels;
mod neighbours;
mod reading;
mod resizing;
mod stamp;
mod widening;

pub use arithmetic::Blend;
pub(crate) use binding::InfluenceBinding;
pub use cost::InfluenceCost;
pub(crate) use cost::{LayerRef, SharedLayer};
pub use layer::{Influence, MAX_INFLUENCE};
pub use reading::Prefer;
pub use stamp::{Falloff, InfluenceSource, StampOptions};
