//! Game pathfinding on maps that change all the time.
//!
//! A [`Map`] holds terrain and can be edited and queried from any thread. Games in other languages use
//! the same library through `include/wayfield.h`.

// Layers, lowest first. A module uses only those above it in this list.
mod core;

mod memory;

mod runtime;

mod simd;

mod io;

mod grid;

mod bake;

mod search;

mod hierarchy;

mod navmesh;

mod map;

mod analysis;

mod vision;

mod influence;

mod filter;

mod field;

mod path;

mod graph;

mod query;

mod movement;

mod jobs;

mod ffi;

// Each layer's `mod.rs` says what it makes public.
pub use crate::{
    analysis::*, bake::*, core::*, ffi::HostAllocator, field::*, graph::*, grid::*, influence::*, jobs::*,
    map::*, movement::*, path::*, query::*, simd::Kernel, vision::*,
};
