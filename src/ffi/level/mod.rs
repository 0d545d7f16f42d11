//! Levels, and the geometry that they are baked from.

// The header lists the calls in this order.
mod geometry;

mod baking;

mod ground;

pub(super) use geometry::wf_geometry;
