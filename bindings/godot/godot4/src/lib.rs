//! Wayfield for Godot 4, as a GDExtension.
//!
//! The doc comments of classes and their members are the editor's help pages. Classes are `tool`s, or the editor would
//! give `@tool` scripts a placeholder for them.

mod astar_grid;
mod by_name;
mod convert;
mod crowd;
mod field;
mod field_cache;
mod follower;
mod graph;
mod influence;
mod jobs;
mod map;
mod mesh;
mod nodes;
mod path;
mod profile;
mod query;
mod refusal;
mod shape;
mod sources;
mod space;

use godot::prelude::*;

struct Extension;

// SAFETY: the library's threads never call the engine, and they are joined before it unloads this code.
#[gdextension(entry_symbol = wayfield_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            refusal::report(wayfield::Pool::shut_down());
        }
    }
}
