//! How a call fails, in the engine's habit: it prints an error, changes nothing, and returns an empty value.

use godot::global::Error as Code;
use godot::meta::error::{CallOutcome, ErrorToGodot};
use godot::meta::{Element, PackedElement};
use godot::prelude::*;
use std::cell::Cell;
use wayfield::Error;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

/// Logs why a call is refused.
pub fn print(cause: impl std::fmt::Display) {
    godot_error!("Wayfield: {cause}");
    COUNT.set(COUNT.get() + 1);
}

/// How many calls have been refused on this thread.
pub fn count() -> u64 {
    COUNT.get()
}

/// The library's error, on its way to the engine's log.
pub struct Refusal(Error);

/// What a method returns. A script sees `T`, or an `Error` code in place of `()`.
pub type Answer<T = ()> = Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl Refusal {
    fn print(&self) {
        print(&self.0);
    }

    fn code(&self) -> Code {
        match self.0 {
            Error::InvalidArgument(_) => Code::ERR_INVALID_PARAMETER,
            Error::OutOfBounds(_) | Error::TooLarge(_) => Code::ERR_PARAMETER_RANGE_ERROR,
            Error::UnknownId(_) | Error::NoResult(_) => Code::ERR_DOES_NOT_EXIST,
            Error::Busy(_) => Code::ERR_BUSY,
            Error::OverBudget { .. } | Error::OutOfMemory { .. } => Code::ERR_OUT_OF_MEMORY,
            _ => Code::FAILED,
        }
    }
}

/// Prints the error of work that has no caller to return it to.
pub fn report<T>(outcome: wayfield::Result<T>) -> Option<T> {
    outcome.map_err(|error| Refusal(error).print()).ok()
}

impl ErrorToGodot<()> for Refusal {
    type Mapped = Code;

    fn result_to_godot(result: Answer) -> CallOutcome<Code> {
        CallOutcome::Return(
            result.inspect_err(Self::print).map_or_else(|refusal| refusal.code(), |()| Code::OK),
        )
    }
}

impl<T: Fallback> ErrorToGodot<T> for Refusal {
    type Mapped = T;

    fn result_to_godot(result: Answer<T>) -> CallOutcome<T> {
        CallOutcome::Return(result.inspect_err(Self::print).unwrap_or_else(|_| T::fallback()))
    }
}

/// What a refused call returns.
pub trait Fallback: ToGodot {
    fn fallback() -> Self;
}

macro_rules! fallbacks {
    ($([$($generics:tt)*] $type:ty => $value:expr;)+) => {$(
        impl<$($generics)*> Fallback for $type {
            fn fallback() -> Self {
                $value
            }
        }
    )+};
}

fallbacks! {
    [] bool => false;
    [] i64 => -1;
    [] f64 => f64::NAN;
    [] Vector2 => Vector2::ZERO;
    [] Vector2i => Vector2i::ZERO;
    [] Vector3 => Vector3::ZERO;
    [] Aabb => Aabb::default();
    [] Rect2i => Rect2i::default();
    [] Variant => Variant::nil();
    [] VarDictionary => VarDictionary::new();
    [T: Element] Array<T> => Array::new();
    [T: PackedElement] PackedArray<T> => PackedArray::new();
    [T: GodotClass] Option<Gd<T>> => None;
}
