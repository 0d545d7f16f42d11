//! Field of view by symmetric shadowcasting, and the fog of war that merges many views.
//!
//! It reads a map's content and no surface, since what blocks sight is chosen apart from what blocks walking.
//!
//! A ray runs from centre to centre and meets one cell at each depth, as in Albert Ford's "Symmetric Shadowcasting". A
//! ray that passes exactly between two cells is clear if it is clear when nudged to one side, the same side all the
//! way. Nothing in that depends on which end looks, and slopes and heights are exact fractions, so sight is symmetric.

mod caster;
mod flat;
mod fog;
mod lines;
mod occluders;
mod reach;
mod relief;
mod sector;
mod sight;
mod unfolding;
mod viewer;

pub(crate) use caster::Caster;
pub use fog::Fog;
pub(crate) use sight::SightRules;
pub use sight::{MAX_SIGHT_HEIGHT, SightDesc, SightHeights, SightShape};
pub use viewer::Viewer;
pub(crate) use viewer::{Eye, Radius};
