//! The gate that every call from a script passes, property setters included.
//!
//! If the `godot` crate cannot convert an argument it skips the method, and a typed caller reads zero: `OK`, or
//! `OUTCOME_FOUND`. So this module stands between that crate and the engine as methods are registered, reads each
//! signature, and registers a [`Method`] that checks the arguments first. A `#[func]` needs to do nothing. It gets
//! integers that fit their type, objects of their class, and arrays of exactly its element type. An object may be
//! null only for a property's setter or an [`OrNull`].

mod call;
mod kind;
mod method;
mod or_null;
mod turns;

pub use call::{Call, Shortcut};
pub use or_null::OrNull;
pub use turns::Instance;

use godot::builtin::StringName;
use godot::sys::{self, GodotFfi};
use method::Method;
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::ffi::{CStr, c_char};
use std::mem::transmute;

type Function = unsafe extern "C" fn();
type RegisterMethod = sys::GDExtensionInterfaceClassdbRegisterExtensionClassMethod;
type RegisterProperty = sys::GDExtensionInterfaceClassdbRegisterExtensionClassProperty;

const REGISTER_METHOD: &CStr = c"classdb_register_extension_class_method";
const REGISTER_PROPERTY: &CStr = c"classdb_register_extension_class_property";

/// The engine's own way to look up its functions.
static ENGINE: Mutex<sys::GDExtensionInterfaceGetProcAddress> = Mutex::new(None);
/// Each method that sets a property, as `Class.method`.
static SETTERS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// The lookup to give the `godot` crate in place of the engine's.
pub fn install(engine: sys::GDExtensionInterfaceGetProcAddress) -> sys::GDExtensionInterfaceGetProcAddress {
    *ENGINE.lock() = engine;
    Some(look_up)
}

fn engine_function(name: &CStr) -> Option<Function> {
    let engine = (*ENGINE.lock())?;
    // SAFETY: the engine's lookup takes any C string.
    unsafe { engine(name.as_ptr()) }
}

unsafe extern "C" fn look_up(name: *const c_char) -> Option<Function> {
    // SAFETY: the caller gives a C string, and casts the answer back to the type that belongs to that name.
    unsafe {
        match CStr::from_ptr(name) {
            name if name == REGISTER_METHOD => Some(transmute::<RegisterMethod, Function>(register_method)),
            name if name == REGISTER_PROPERTY => {
                Some(transmute::<RegisterProperty, Function>(register_property))
            }
            name => engine_function(name),
        }
    }
}

/// # Safety
/// `name` must point to a live `StringName`.
unsafe fn text(name: sys::GDExtensionConstStringNamePtr) -> String {
    // SAFETY: as the caller promises. This takes a copy.
    unsafe { StringName::from_arg_ptr(name.cast_mut().cast(), sys::PtrcallType::Standard) }.to_string()
}

unsafe extern "C" fn register_method(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassMethodInfo,
) {
    let Some(register) = engine_function(REGISTER_METHOD) else { return };
    // SAFETY: the arguments are those of the engine's function of this name and type, which copies what it keeps.
    unsafe {
        let gated = Method::wrap(&text(class), &*info);
        transmute::<Function, RegisterMethod>(register)(library, class, &gated);
    }
}

unsafe extern "C" fn register_property(
    library: sys::GDExtensionClassLibraryPtr,
    class: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionPropertyInfo,
    setter: sys::GDExtensionConstStringNamePtr,
    getter: sys::GDExtensionConstStringNamePtr,
) {
    let Some(register) = engine_function(REGISTER_PROPERTY) else { return };
    // SAFETY: the arguments are those of the engine's function of this name and type.
    unsafe {
        SETTERS.lock().insert(format!("{}.{}", text(class), text(setter)));
        transmute::<Function, RegisterProperty>(register)(library, class, info, setter, getter);
    }
}
