//! The parts of the Godot bindings that need no engine. The Godot 4 and Godot 3 crates share them.

pub mod astar_grid;
pub mod bake;
pub mod choices;
mod crowd;
mod field;
mod level;

pub use crowd::{ScriptCrowd, ScriptCrowdInputs};
pub use field::{FieldRequest, FieldSource, SharedField};
pub use level::Level;

/// The error for an argument that cannot be used.
pub fn invalid(message: impl Into<String>) -> wayfield::Error {
    wayfield::Error::InvalidArgument(message.into())
}

/// A buffer of `count` copies of `value`, or an error if there is no memory for it.
pub fn filled<T: Clone>(count: usize, value: T) -> wayfield::Result<Vec<T>> {
    let mut items = Vec::new();
    let bytes = count.saturating_mul(size_of::<T>());
    items.try_reserve_exact(count).map_err(|_| wayfield::Error::OutOfMemory { bytes })?;
    items.resize(count, value);
    Ok(items)
}

/// The values that `read` writes for the cells of `rect`, which must lie within `bounds`.
pub fn read_rect<T: Clone + Default>(
    bounds: wayfield::Rect,
    rect: wayfield::Rect,
    read: impl FnOnce(&mut [T]) -> wayfield::Result<()>,
) -> wayfield::Result<Vec<T>> {
    // A rectangle that is too large gets a buffer of the bounds' size, and the library's own error.
    let count = rect.width.clamp(0, bounds.width) as usize * rect.height.clamp(0, bounds.height) as usize;
    let mut values = filled(count, T::default())?;
    read(&mut values)?;
    Ok(values)
}
