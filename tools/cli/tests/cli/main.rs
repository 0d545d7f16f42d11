//! Tests that run the `wayfield` command as a user does, each in a folder of its own.

mod commands;
mod convert;
mod desk;
mod manual;
mod robustness;
mod scen;
mod tiled_editor;
mod tiled_files;
mod tiled_rules;
