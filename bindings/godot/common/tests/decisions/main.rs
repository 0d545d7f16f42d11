//! Tests of the Godot bindings that need no engine.

mod baking;
mod objects;
