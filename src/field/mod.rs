//! Answers for every cell at once: flow fields and distance maps.

mod anchors;
mod batch;
mod cache;
mod direction;
mod domain;
mod exact;
mod flee;
mod flow;
mod integration;
mod neighbours;
mod over_seams;
mod readout;
mod repair;
mod request;
mod resizing;
mod sample;
mod sample_3d;
mod seeds;
mod sliced;
mod steer;
mod step_counts;
mod wavefront;

pub use cache::{FieldCache, FieldCacheInfo, FieldKey};
pub use flee::Threats;
pub use flow::Field;
pub(crate) use request::FieldRequest;
pub use request::{FieldGoal, FieldOptions};
pub use sample::Sample;
pub use steer::Advice;
pub(crate) use steer::Steer;
pub use step_counts::NO_STEPS;
