//! An object argument that may be null.

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::{ParamMetadata, PropertyHintInfo, PropertyUsageFlags};

/// Marks the argument in its signature. Before Godot 4.6, `Gd` and `Option<Gd>` look the same there.
pub(super) const MARK: PropertyUsageFlags = PropertyUsageFlags::STORE_IF_NULL;

/// The type for a method's argument that is an object or `null`.
pub struct OrNull<T: GodotClass>(pub Option<Gd<T>>);

impl<T: GodotClass> GodotConvert for OrNull<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        GodotShape::Custom {
            variant_type: VariantType::OBJECT,
            var_hint: PropertyHintInfo::none(),
            export_hint: PropertyHintInfo::none(),
            class_name: Some(T::class_id().to_cow_str()),
            usage_flags: MARK,
            metadata: ParamMetadata::NONE,
        }
    }
}

impl<T: GodotClass> FromGodot for OrNull<T> {
    fn try_from_godot(object: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(object))
    }
}

impl<T: GodotClass> std::fmt::Debug for OrNull<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
