//! Answers for every cell at once: flow fields and distance maps.

mod around;
mod batch;
mod cache;
mod flee;
mod flood;
mod flow;
mod ground;
mod guide;
mod influenced;
mod queue;
mod readout;
mod repair;
mod sample;
mod sheet;
mod sliced;
mod starts;
mod steer;
mod step_counts;
mod wave;

pub use cache::{FieldCache, FieldCacheInfo, FieldKey};
pub use flee::Threats;
pub use flow::{Field, FieldGoal, FieldOptions};
pub use sample::Sample;
pub(crate) use sliced::Recipe;
pub use steer::Advice;
pub(crate) use steer::Steer;
pub use step_counts::NO_STEPS;
