//! `WayfieldShape`.

use crate::convert::Twin;
use godot::prelude::*;
use wayfield::{Form, Pose, Shape};

/// A part of the world, for an obstacle or for painting. A map copies it when it is used.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct WayfieldShape {
    form: Form,
    /// The world position of its origin.
    #[var]
    position: Vector2,
    /// Where its x axis points, at any length.
    #[var]
    direction: Vector2,
    /// The floor that it lies on.
    #[var]
    floor: u32,
    /// Widens it by this many world units all round.
    #[var]
    inflation: f32,
    /// It covers only cells that it fills by more than this share, from 0 to 1.
    #[var]
    coverage: f32,
    /// On a level, its bottom and top in the world. Unless both are 0, it covers the ground of every floor from which an agent
    /// would touch it, and `floor` must be 0.
    #[var]
    heights: Vector2,
}

#[godot_api]
impl WayfieldShape {
    /// A rectangle, with its origin at its corner.
    #[func]
    fn rectangle(rect: Rect2) -> Gd<Self> {
        Self::new(Form::Rectangle { size: rect.size.twin() }, rect.position)
    }

    /// A rectangle, with its origin at its centre.
    #[func]
    fn centered_box(center: Vector2, size: Vector2) -> Gd<Self> {
        Self::new(Form::Box { size: size.twin() }, center)
    }

    /// A disc.
    #[func]
    fn circle(center: Vector2, radius: f32) -> Gd<Self> {
        Self::new(Form::Circle { radius }, center)
    }

    /// A line with round ends, whose whole breadth is `thickness`.
    #[func]
    fn segment(from: Vector2, to: Vector2, thickness: f32) -> Gd<Self> {
        Self::new(Form::Segment { from: from.twin(), to: to.twin(), thickness }, Vector2::ZERO)
    }

    /// A polygon in either winding. It may be concave, but may not cross or touch itself.
    #[func]
    fn polygon(corners: PackedVector2Array) -> Gd<Self> {
        Self::new(Form::Polygon(corners.twin()), Vector2::ZERO)
    }
}

impl WayfieldShape {
    fn new(form: Form, position: Vector2) -> Gd<Self> {
        Gd::from_object(Self {
            form,
            position,
            direction: Vector2::RIGHT,
            floor: 0,
            inflation: 0.0,
            coverage: 0.0,
            heights: Vector2::ZERO,
        })
    }

    pub fn shape(&self) -> Shape {
        let pose =
            Pose { position: self.position.twin(), direction: self.direction.twin(), floor: self.floor };
        let heights = (self.heights != Vector2::ZERO).then(|| self.heights.to_array());
        Shape {
            heights,
            inflation: self.inflation,
            coverage: self.coverage,
            ..Shape::new(self.form.clone(), pose)
        }
    }
}
