//! A call in either of the engine's conventions, for a [`Shortcut`] to answer.

use super::turns::Instance;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// Answers a plain call of one method with less ado than the `godot` crate. If it gives `None` it has done nothing,
/// and the call goes the usual way.
///
/// # Safety
/// The call must be one of that method, on a live instance of its class.
pub type Shortcut = unsafe fn(Instance, Call) -> Option<()>;

/// The arguments, and the place for the result.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    Var(&'a [&'a Variant], sys::GDExtensionVariantPtr),
    Ptr(&'a [sys::GDExtensionConstTypePtr], sys::GDExtensionTypePtr),
}

impl Call<'_> {
    /// An argument, or `default` if it was left out. `None` if it is of another type.
    ///
    /// # Safety
    /// `T` must be the engine's type for that parameter.
    #[inline]
    pub unsafe fn argument<T: FromGodot + Copy>(self, index: usize, default: Option<T>) -> Option<T> {
        match self {
            Self::Var(given, _) => given.get(index).map_or(default, |value| value.try_to().ok()),
            // SAFETY: a ptrcall points to a value of each parameter's type.
            Self::Ptr(given, _) => Some(unsafe { *given[index].cast() }),
        }
    }

    /// Gives the caller its result.
    ///
    /// # Safety
    /// `T` must be the engine's type for the result.
    #[inline]
    pub unsafe fn finish<T: ToGodot + GodotFfi>(self, result: T) -> Option<()> {
        // SAFETY: each place holds a value of the type that is written to it.
        unsafe {
            match self {
                Self::Var(_, place) => *place.cast() = result.to_variant(),
                Self::Ptr(_, place) if place.is_null() => {}
                Self::Ptr(_, place) => result.move_return_ptr(place, sys::PtrcallType::Standard),
            }
        }
        Some(())
    }
}
