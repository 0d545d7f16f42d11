//! Tests of the Godot bindings that need no engine.

mod astar_grid;
mod baking;
mod objects;
