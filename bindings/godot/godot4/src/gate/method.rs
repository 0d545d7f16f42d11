//! A method as the engine calls it: check the arguments, then run it or refuse.
//!
//! The engine has two conventions. A varcall passes variants, of any type. A ptrcall, which typed GDScript and C# use
//! where they can, passes values of the declared built-in types, so only ranges, nulls and elements are in doubt.

use super::kind::{Admitted, Kind, Mismatch, check_range};
use super::turns::{Instance, Turns};
use super::{Call, SETTERS, Shortcut, or_null, text};
use crate::refusal;
use godot::global::Error as Code;
use godot::obj::{EngineBitfield, EngineEnum};
use godot::prelude::*;
use godot::sys::{self, GodotFfi};
use std::ffi::c_void;
use std::slice;

struct Parameter {
    name: String,
    kind: Kind,
    takes_null: bool,
}

/// What the gate knows of one method.
pub struct Method {
    /// `Class.method`.
    name: String,
    parameters: Vec<Parameter>,
    result: Kind,
    /// What a refused call returns if the result is an integer.
    refused_int: i64,
    turns: Turns,
    shortcut: Option<Shortcut>,
    varcall: sys::GDExtensionClassMethodCall,
    ptrcall: sys::GDExtensionClassMethodPtrCall,
    userdata: *mut c_void,
}

/// Values to use in place of some arguments, by position.
type Replacements = Vec<(usize, Variant)>;

impl Method {
    /// The same registration, with calls that pass the gate.
    ///
    /// # Safety
    /// `info` must be valid for the engine to register.
    pub unsafe fn wrap(
        class: &str,
        info: &sys::GDExtensionClassMethodInfo,
    ) -> sys::GDExtensionClassMethodInfo {
        // SAFETY: a valid registration has names, a description of each argument, and one of its result.
        let method = unsafe {
            let parameter = |index| {
                let declared = &*info.arguments_info.add(index);
                Parameter {
                    name: text(declared.name),
                    kind: Kind::declared(declared, *info.arguments_metadata.add(index)),
                    takes_null: u64::from(declared.usage) & or_null::MARK.ord() != 0,
                }
            };
            let (name, result) = (text(info.name), &*info.return_value_info);
            let is_code = text(result.class_name) == "Error";
            let reads_only =
                (sys::GDEXTENSION_METHOD_FLAG_CONST | sys::GDEXTENSION_METHOD_FLAG_STATIC) as i64;
            Self {
                name: format!("{class}.{name}"),
                parameters: (0..info.argument_count as usize).map(parameter).collect(),
                result: Kind::declared(result, info.return_value_metadata),
                refused_int: if is_code { Code::ERR_INVALID_PARAMETER.ord().into() } else { -1 },
                turns: Turns::of(class, &name, i64::from(info.method_flags) & reads_only == 0),
                shortcut: crate::astar_grid::shortcut(&name).filter(|_| class == "WayfieldAStarGrid2D"),
                varcall: info.call_func,
                ptrcall: info.ptrcall_func,
                userdata: info.method_userdata,
            }
        };
        sys::GDExtensionClassMethodInfo {
            // The engine never says when it has finished with a method.
            method_userdata: Box::into_raw(Box::new(method)).cast(),
            call_func: Some(varcall),
            ptrcall_func: Some(ptrcall),
            ..*info
        }
    }

    fn admit_null(&self, parameter: &Parameter) -> Admitted {
        let takes_null = parameter.takes_null || SETTERS.lock().contains(&self.name);
        if takes_null { Ok(None) } else { Err(parameter.kind.is_not("null")) }
    }

    /// Admits each argument, or prints why one is refused and gives `None`.
    #[inline]
    fn admit_all<A: Copy>(
        &self,
        given: &[A],
        admit: impl Fn(&Parameter, A) -> Admitted,
    ) -> Option<Replacements> {
        let mut replacements = Vec::new();
        for (index, (parameter, &argument)) in self.parameters.iter().zip(given).enumerate() {
            match admit(parameter, argument) {
                Ok(None) => {}
                Ok(Some(value)) => replacements.push((index, value)),
                Err(Mismatch(why)) => {
                    refusal::print(format_args!("{}: {}{why}", self.name, parameter.name));
                    return None;
                }
            }
        }
        Some(replacements)
    }

    /// What a refused call returns, as in [`refusal`].
    fn fallback(&self) -> Variant {
        match self.result.variant_type() {
            VariantType::INT => self.refused_int.to_variant(),
            VariantType::FLOAT => f64::NAN.to_variant(),
            _ => self.result.empty(),
        }
    }

    /// # Safety
    /// `result` must be null, or the place that a ptrcall of this method gives for its result.
    unsafe fn write_fallback(&self, result: sys::GDExtensionTypePtr) {
        let of = self.result.variant_type();
        // Those two start as null.
        if result.is_null() || of == VariantType::NIL || of == VariantType::OBJECT {
            return;
        }
        // SAFETY: the place holds a value of this type, which is destroyed and then made anew.
        unsafe {
            if let Some(convert) = sys::interface_fn!(get_variant_to_type_constructor)(of.sys()) {
                if let Some(destroy) = sys::interface_fn!(variant_get_ptr_destructor)(of.sys()) {
                    destroy(result);
                }
                convert(result.cast(), self.fallback().sys_mut().cast());
            }
        }
    }
}

/// # Safety
/// Unless `count` is zero, `first` must point to that many items that outlive the slice.
unsafe fn listed<'a, T>(first: *const T, count: usize) -> &'a [T] {
    // SAFETY: as the caller promises.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(first, count) } }
}

unsafe extern "C" fn varcall(
    method: *mut c_void,
    instance: Instance,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: the engine passes the data that `wrap` gave it, and `count` pointers to variants.
    let (method, given) =
        unsafe { (&*method.cast::<Method>(), listed(arguments.cast::<&Variant>(), count as usize)) };
    if let Some(shortcut) = method.shortcut.filter(|_| given.len() <= method.parameters.len()) {
        // SAFETY: it is this method's shortcut, and the engine gives a place for the error.
        unsafe {
            if shortcut(instance, Call::Var(given, result)).is_some() {
                return (*error).error = sys::GDEXTENSION_CALL_OK;
            }
        }
    }
    let call = || {
        let replacements = method.admit_all(given, |parameter, value| match parameter.kind {
            Kind::Object(_) if value.is_nil() => method.admit_null(parameter),
            _ => parameter.kind.admit(value),
        });
        let (Some(replacements), Some(inner)) = (replacements, method.varcall) else {
            // SAFETY: both places hold values of their types.
            unsafe {
                (*result.cast::<Variant>(), (*error).error) = (method.fallback(), sys::GDEXTENSION_CALL_OK)
            };
            return;
        };
        let mut list = std::borrow::Cow::Borrowed(given);
        replacements.iter().for_each(|(index, value)| list.to_mut()[*index] = value);
        // SAFETY: this is the engine's call, with some variants in place of others.
        unsafe { inner(method.userdata, instance, list.as_ptr().cast(), count, result, error) };
    };
    // SAFETY: the engine passes an instance of the method's class, unless the method is static.
    unsafe { method.turns.take(instance, call) }
}

unsafe extern "C" fn ptrcall(
    method: *mut c_void,
    instance: Instance,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: the engine passes the data that `wrap` gave it.
    let method = unsafe { &*method.cast::<Method>() };
    // SAFETY: a ptrcall has a pointer for every parameter.
    let given = unsafe { listed(arguments, method.parameters.len()) };
    // SAFETY: it is this method's shortcut.
    if method.shortcut.and_then(|shortcut| unsafe { shortcut(instance, Call::Ptr(given, result)) }).is_some()
    {
        return;
    }
    // SAFETY: each points to a value of the declared type. That of a null object may be null itself.
    let admit = |parameter: &Parameter, value: sys::GDExtensionConstTypePtr| unsafe {
        match &parameter.kind {
            Kind::Int(range) => check_range(range, *value.cast()).map(|()| None),
            Kind::Object(_) if value.is_null() || (*value.cast::<*const c_void>()).is_null() => {
                method.admit_null(parameter)
            }
            Kind::Array(_) => {
                let array = AnyArray::from_arg_ptr(value.cast_mut(), sys::PtrcallType::Standard);
                parameter.kind.admit(&array.to_variant())
            }
            _ => Ok(None),
        }
    };
    let call = || {
        let (Some(replacements), Some(inner)) = (method.admit_all(given, admit), method.ptrcall) else {
            // SAFETY: it is this call's place for its result.
            return unsafe { method.write_fallback(result) };
        };
        let arrays: Vec<(usize, AnyArray)> =
            replacements.iter().map(|(index, array)| (*index, array.to())).collect();
        let mut list = std::borrow::Cow::Borrowed(given);
        arrays.iter().for_each(|(index, array)| list.to_mut()[*index] = array.sys());
        // SAFETY: this is the engine's call, with some arrays in place of others. An integer's place is an `i64`.
        unsafe {
            // A method that panics writes no result, and zero would say that all went well.
            if matches!(method.result, Kind::Int(_)) && !result.is_null() {
                *result.cast() = method.refused_int;
            }
            inner(method.userdata, instance, list.as_ptr(), result);
        }
    };
    // SAFETY: the engine passes an instance of the method's class, unless the method is static.
    unsafe { method.turns.take(instance, call) }
}
