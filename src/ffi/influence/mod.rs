//! Influence maps.

// The header lists the calls in this order.
mod layer;

mod edits;

mod reading;

pub(super) use layer::wf_influence;
