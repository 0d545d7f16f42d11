//! Crowds: scenes that must come out well, orders, edits, allocation, and random worlds against their model.

mod geometry;

#[path = "movement_crowd/memory.rs"]
mod memory;
#[path = "movement_crowd/orders.rs"]
mod orders;
#[path = "movement_crowd/random.rs"]
mod random;
#[path = "movement_crowd/run.rs"]
mod run;
#[path = "movement_crowd/scenes.rs"]
mod scenes;
#[path = "movement_crowd/versions.rs"]
mod versions;
