//! Crowds: scenes that must come out well, orders, edits, allocation, and random worlds against their model.

mod memory;
mod orders;
mod random;
mod run;
mod scenes;
mod versions;
