//! What a declared type admits, and how other values become it.

use godot::meta::inspect::ElementType;
use godot::obj::EngineEnum;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use godot::sys::{self, GodotFfi};
use std::ops::RangeInclusive;

/// The type of an argument, an element or a result.
pub enum Kind {
    /// A `Variant`, or no result.
    Any,
    Int(RangeInclusive<i64>),
    /// An object of this class, or null.
    Object(GString),
    /// A typed array, or with `Any` any array.
    Array(Box<Kind>),
    Packed(VariantType, Box<Kind>),
    /// Any other built-in type.
    Plain(VariantType),
}

/// Why a value was not admitted. Its text follows the argument's name.
pub struct Mismatch(pub String);

/// `None` if the value will do as it is, or else what to use in its place.
pub type Admitted = Result<Option<Variant>, Mismatch>;

const fn ints(least: i64, most: i64) -> Kind {
    Kind::Int(least..=most)
}

impl Kind {
    /// # Safety
    /// `info` must be a valid part of a method's signature.
    pub unsafe fn declared(
        info: &sys::GDExtensionPropertyInfo,
        metadata: sys::GDExtensionClassMethodArgumentMetadata,
    ) -> Self {
        // SAFETY: a valid signature has both strings. This takes copies.
        let (class, hint) = unsafe {
            (
                super::text(info.class_name),
                GString::from_arg_ptr(info.hint_string.cast(), sys::PtrcallType::Standard),
            )
        };
        match (VariantType::from_sys(info.type_), metadata) {
            (_, sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_INT8) => {
                ints(i8::MIN.into(), i8::MAX.into())
            }
            (_, sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_INT16) => {
                ints(i16::MIN.into(), i16::MAX.into())
            }
            (_, sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_INT32) => {
                ints(i32::MIN.into(), i32::MAX.into())
            }
            (_, sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_UINT8) => ints(0, u8::MAX.into()),
            (_, sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_UINT16) => ints(0, u16::MAX.into()),
            (_, sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_UINT32) => ints(0, u32::MAX.into()),
            (VariantType::OBJECT, _) => Self::Object(GString::from(&class)),
            (VariantType::ARRAY, _) if info.hint == PropertyHint::ARRAY_TYPE.ord().cast_unsigned() => {
                Self::Array(Box::new(Self::named(hint)))
            }
            (other, _) => Self::built_in(other),
        }
    }

    fn named(name: GString) -> Self {
        let mut types = (1..VariantType::MAX.ord()).map(VariantType::from_ord);
        let found = types.find(|&other| other != VariantType::OBJECT && name == type_name(other));
        found.map_or(Self::Object(name), Self::built_in)
    }

    fn built_in(of: VariantType) -> Self {
        let element = match of {
            VariantType::NIL => return Self::Any,
            VariantType::INT => return ints(i64::MIN, i64::MAX),
            VariantType::ARRAY => return Self::Array(Box::new(Self::Any)),
            VariantType::PACKED_BYTE_ARRAY => ints(0, u8::MAX.into()),
            VariantType::PACKED_INT32_ARRAY => ints(i32::MIN.into(), i32::MAX.into()),
            VariantType::PACKED_INT64_ARRAY => ints(i64::MIN, i64::MAX),
            VariantType::PACKED_FLOAT32_ARRAY | VariantType::PACKED_FLOAT64_ARRAY => {
                Self::Plain(VariantType::FLOAT)
            }
            VariantType::PACKED_STRING_ARRAY => Self::Plain(VariantType::STRING),
            VariantType::PACKED_VECTOR2_ARRAY => Self::Plain(VariantType::VECTOR2),
            VariantType::PACKED_VECTOR3_ARRAY => Self::Plain(VariantType::VECTOR3),
            _ => return Self::Plain(of),
        };
        Self::Packed(of, Box::new(element))
    }

    pub fn variant_type(&self) -> VariantType {
        match self {
            Self::Any => VariantType::NIL,
            Self::Int(_) => VariantType::INT,
            Self::Object(_) => VariantType::OBJECT,
            Self::Array(_) => VariantType::ARRAY,
            Self::Packed(of, _) | Self::Plain(of) => *of,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Object(class) => class.to_string(),
            Self::Array(element) if !matches!(**element, Self::Any) => format!("Array[{}]", element.name()),
            _ => type_name(self.variant_type()).to_string(),
        }
    }

    /// The mismatch of a value that is described as `given`.
    pub fn is_not(&self, given: impl std::fmt::Display) -> Mismatch {
        Mismatch(format!(" is {given}; it must be of type {}", self.name()))
    }

    /// Single values are converted as the engine would convert them, and arrays element by element.
    pub fn admit(&self, value: &Variant) -> Admitted {
        let (given, wanted) = (value.get_type(), self.variant_type());
        match self {
            Self::Any => Ok(None),
            Self::Object(_) if given == VariantType::NIL => Ok(None),
            Self::Object(class) if given == wanted => match value.try_to::<Gd<Object>>() {
                Ok(object) if object.is_class(class) => Ok(None),
                Ok(object) => Err(self.is_not(format_args!("of type {}", object.get_class()))),
                Err(_) => Err(self.is_not("a freed object")),
            },
            Self::Int(range) if given == wanted => check_range(range, value.to()).map(|()| None),
            Self::Array(element) if given == wanted && element.is_type_of(&value.to()) => Ok(None),
            Self::Packed(..) | Self::Plain(_) if given == wanted => Ok(None),
            // The packed arrays are the last types.
            Self::Array(element) | Self::Packed(_, element) if given.ord() >= VariantType::ARRAY.ord() => {
                let items: AnyArray = construct(VariantType::ARRAY, &[value]).to();
                let admit = |(index, item)| {
                    element.admit_element(item).map_err(|Mismatch(why)| Mismatch(format!("[{index}]{why}")))
                };
                Ok(Some(self.holding(items.iter_shared().enumerate().map(admit).collect::<Result<_, _>>()?)))
            }
            Self::Int(_) | Self::Plain(_) if can_convert(given, wanted) => {
                let converted = godot::global::type_convert(value, wanted.ord().into());
                self.admit(&converted).map(|_| Some(converted))
            }
            _ if given == VariantType::NIL => Err(self.is_not("null")),
            _ => Err(self.is_not(format_args!("of type {}", type_name(given)))),
        }
    }

    /// An element must not lose a fraction: an array of positions is not one of cells.
    fn admit_element(&self, item: Variant) -> Result<Variant, Mismatch> {
        let Some(converted) = self.admit(&item)? else { return Ok(item) };
        let is_whole =
            [VariantType::INT, VariantType::VECTOR2I, VariantType::RECT2I].contains(&self.variant_type());
        if is_whole && construct(item.get_type(), &[&converted]) != item {
            return Err(self.is_not(item));
        }
        Ok(converted)
    }

    /// Whether an array can be used as one with elements of this kind.
    pub fn is_type_of(&self, array: &AnyArray) -> bool {
        match (self, array.element_type()) {
            (Self::Any, ElementType::Untyped) => true,
            (Self::Object(class), ElementType::Class(held)) => held.to_gstring() == *class,
            (_, ElementType::Builtin(held)) => held == self.variant_type(),
            _ => false,
        }
    }

    /// An array of this kind, from elements that it has admitted.
    fn holding(&self, items: VarArray) -> Variant {
        let Self::Array(element) = self else {
            return construct(self.variant_type(), &[&items.to_variant()]);
        };
        let class = if let Self::Object(class) = &**element { class.into() } else { StringName::default() };
        let (of, script) = (element.variant_type().ord().to_variant(), Variant::nil());
        construct(VariantType::ARRAY, &[&items.to_variant(), &of, &class.to_variant(), &script])
    }

    /// The zero, null or empty value.
    pub fn empty(&self) -> Variant {
        match self {
            Self::Any | Self::Object(_) => Variant::nil(),
            Self::Array(_) => self.holding(VarArray::new()),
            _ => construct(self.variant_type(), &[]),
        }
    }
}

pub fn check_range(range: &RangeInclusive<i64>, number: i64) -> Result<(), Mismatch> {
    if range.contains(&number) {
        return Ok(());
    }
    Err(Mismatch(format!(" is {number}; it must be from {} to {}", range.start(), range.end())))
}

fn type_name(of: VariantType) -> GString {
    godot::global::type_string(of.ord().into())
}

fn can_convert(from: VariantType, to: VariantType) -> bool {
    // SAFETY: it takes any two types.
    unsafe { sys::interface_fn!(variant_can_convert_strict)(from.sys(), to.sys()) != 0 }
}

/// Calls a built-in type's constructor as a script would. It gives nil if there is none for the arguments.
fn construct(of: VariantType, arguments: &[&Variant]) -> Variant {
    let (mut made, mut error) = (Variant::nil(), sys::default_call_error());
    // SAFETY: a `&Variant` is a pointer to the engine's variant, and nil can be overwritten with no destructor.
    unsafe {
        let (list, count) = (arguments.as_ptr().cast(), arguments.len() as i32);
        sys::interface_fn!(variant_construct)(of.sys(), made.sys_mut().cast(), list, count, &mut error);
    }
    made
}
