//! Calls to the engine's classes that the `godot` crate is built without.

use godot::prelude::*;
use wayfield::Result;
use wayfield_godot_common::invalid;

/// Calls a method of an object, and converts its result.
pub fn ask<T: FromGodot>(
    object: &Gd<impl Inherits<Object>>,
    method: &str,
    arguments: &[Variant],
) -> Result<T> {
    let result = object.clone().upcast::<Object>().try_call(method, arguments);
    let result = result.map_err(|error| invalid(error.to_string()))?;
    result.try_to_relaxed().map_err(|error| invalid(format!("{method} gave an unexpected value: {error}")))
}

/// Calls a method that has no arguments.
pub fn get<T: FromGodot>(object: &Gd<impl Inherits<Object>>, method: &str) -> Result<T> {
    ask(object, method, &[])
}

/// Calls a method that has one argument and no result.
pub fn set(object: &Gd<impl Inherits<Object>>, method: &str, value: impl ToGodot) -> Result<()> {
    ask::<Variant>(object, method, &[value.to_variant()]).map(drop)
}
