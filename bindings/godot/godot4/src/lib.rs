//! Wayfield for Godot 4, as a GDExtension.
//!
//! The doc comments of classes and their members are the editor's help pages. Classes are `tool`s, or the editor would
//! give `@tool` scripts a placeholder for them. `gate` checks the arguments of every method, and `refusal` says what a
//! refused call returns.

mod astar_grid;
mod by_name;
mod cell_group;
mod convert;
mod crowd;
mod field;
mod field_cache;
mod follower;
mod gate;
mod geometry;
mod graph;
mod influence;
mod jobs;
mod map;
mod mesh;
mod nodes;
mod path;
mod pool;
mod profile;
mod query;
mod refusal;
mod shape;
mod sources;
mod space;
mod vision;

use godot::prelude::*;
use godot::sys;

struct Extension;

// SAFETY: the library's threads never call the engine, and they are joined before it unloads this code.
#[gdextension(entry_symbol = wayfield_init_ungated)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            astar_grid::register_enums();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            refusal::report(wayfield::Pool::shut_down());
        }
    }
}

/// The entry point that `wayfield.gdextension` names.
#[unsafe(no_mangle)]
unsafe extern "C" fn wayfield_init(
    look_up: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: these are the engine's arguments, and the gate's lookup keeps the contract of the engine's.
    unsafe { wayfield_init_ungated(gate::install(look_up), library, initialization) }
}
