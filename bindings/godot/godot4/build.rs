//! Links the library as every plugin must be.

#[path = "../../c/plugin.rs"]
mod plugin;

fn main() {
    plugin::configure();
}
