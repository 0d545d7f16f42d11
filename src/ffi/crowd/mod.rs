//! Crowds and their agents.

// The header lists the calls in this order.
mod object;

mod agents;

mod orders;

mod changes;

mod questions;

mod space;

mod saving;
