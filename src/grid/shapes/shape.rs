//! Shapes as callers describe them.

use super::polygon::check_polygon;
use crate::core::{Point, Result, Vec2, ensure};
use crate::memory::TryGrow;

/// A shape's geometry in world units, before its [`Pose`] turns and places it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// A rectangle with its low corner at the pose's position.
    Rectangle {
        /// Its width and height.
        size: Point,
    },
    /// A rectangle with its centre at the pose's position.
    Box {
        /// Its length along the pose's direction, and its breadth across that.
        size: Point,
    },
    /// A disc with its centre at the pose's position.
    Circle {
        /// Zero makes a point.
        radius: f32,
    },
    /// A line with round ends.
    Segment {
        /// One end, from the pose's position.
        from: Point,
        /// The other end.
        to: Point,
        /// Its whole breadth, which may be zero.
        thickness: f32,
    },
    /// The corners of a polygon, from the pose's position, in either winding. It may be concave, but may
    /// not cross or touch itself.
    Polygon(Vec<Point>),
}

/// Where a shape is and which way it faces. The default leaves its coordinates unchanged, on floor 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The world position of the shape's origin.
    pub position: Point,
    /// Where the shape's x axis points, at any length. Zero means toward +x.
    pub direction: Point,
    /// The floor that it lies on. It covers no cell of any other.
    pub floor: u32,
}

impl Pose {
    /// At a position on floor 0, not turned.
    pub fn at(position: Point) -> Self {
        Self { position, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        ensure!(self.position.is_finite(), "the shape's position {} is not finite", self.position);
        ensure!(self.direction.is_finite(), "the shape's direction {} is not finite", self.direction);
        Ok(())
    }

    /// The shape's x axis in the world, of length 1.
    pub(super) fn axis(&self) -> Vec2 {
        let direction = self.direction.vector();
        let length = direction.length();
        if length == 0.0 {
            Vec2::new(1.0, 0.0)
        } else {
            Vec2::new(direction.x / length, direction.y / length)
        }
    }
}

/// A part of the world, which covers some cells of one floor, or of a level between two heights.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Its geometry.
    pub form: Form,
    /// Its place.
    pub pose: Pose,
    /// Widens it by this many world units all round, which rounds its corners.
    pub inflation: f32,
    /// It covers only cells that it fills by more than this fraction. At 0 any overlap counts, and at 1 only whole
    /// cells do.
    pub coverage: f32,
    /// Its bottom and top in the world, on a level. It then covers the ground of every floor from which an agent would
    /// touch it, and its pose's floor must be 0. With none, a shape on a level's floor 0 covers the ground at every height.
    pub heights: Option<[f32; 2]>,
}

impl Shape {
    /// A shape that covers every cell it overlaps.
    pub fn new(form: Form, pose: Pose) -> Self {
        Self { form, pose, inflation: 0.0, coverage: 0.0, heights: None }
    }

    /// A rectangle on floor 0, from its low corner.
    pub fn rectangle(corner: Point, size: Point) -> Self {
        Self::new(Form::Rectangle { size }, Pose::at(corner))
    }

    /// A box on floor 0, with `size.x` along `direction`.
    pub fn rotated_box(centre: Point, size: Point, direction: Point) -> Self {
        Self::new(Form::Box { size }, Pose { direction, ..Pose::at(centre) })
    }

    /// A disc on floor 0.
    pub fn circle(centre: Point, radius: f32) -> Self {
        Self::new(Form::Circle { radius }, Pose::at(centre))
    }

    /// A line with round ends on floor 0.
    pub fn segment(from: Point, to: Point, thickness: f32) -> Self {
        Self::new(Form::Segment { from, to, thickness }, Pose::default())
    }

    /// A polygon on floor 0.
    pub fn polygon(corners: impl Into<Vec<Point>>) -> Self {
        Self::new(Form::Polygon(corners.into()), Pose::default())
    }

    /// Checks all that does not depend on a map.
    pub(crate) fn check(&self) -> Result<()> {
        let length = |name: &str, value: f32| -> Result<()> {
            ensure!(
                value >= 0.0 && value.is_finite(),
                "the shape's {name} is {value}; it must be finite, and zero or more"
            );
            Ok(())
        };
        self.pose.check()?;
        length("inflation", self.inflation)?;
        let coverage = self.coverage;
        ensure!(
            (0.0..=1.0).contains(&coverage),
            "the shape's coverage is {coverage}; it must be from 0 to 1"
        );
        if let Some([bottom, top]) = self.heights {
            ensure!(
                bottom.is_finite() && top.is_finite() && bottom <= top,
                "the shape's heights are from {bottom} to {top}; they must be finite, and in order"
            );
        }
        match self.form {
            Form::Rectangle { size } | Form::Box { size } => {
                length("size.x", size.x)?;
                length("size.y", size.y)
            }
            Form::Circle { radius } => length("radius", radius),
            Form::Segment { from, to, thickness } => {
                ensure!(from.is_finite() && to.is_finite(), "the segment from {from} to {to} is not finite");
                length("thickness", thickness)
            }
            Form::Polygon(ref corners) => check_polygon(corners),
        }
    }
}

impl Form {
    /// The point, segment or polygon at the core of the form, and the radius that widens it.
    pub(super) fn core(&self) -> Result<(Vec<Vec2>, f64)> {
        let rectangle =
            |low: Vec2, high: Vec2| vec![low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
        Ok(match *self {
            Self::Rectangle { size } => (rectangle(Vec2::default(), size.vector()), 0.0),
            Self::Box { size } => (rectangle(size.vector() * -0.5, size.vector() * 0.5), 0.0),
            Self::Circle { radius } => (vec![Vec2::default()], radius.into()),
            Self::Segment { from, to, thickness } => {
                (vec![from.vector(), to.vector()], f64::from(thickness) / 2.0)
            }
            Self::Polygon(ref corners) => {
                let mut wide = Vec::new();
                wide.make_room(corners.len())?;
                wide.extend(corners.iter().copied().map(Point::vector));
                (wide, 0.0)
            }
        })
    }

    /// A polygon's corners; nothing for any other form.
    pub(crate) fn points(&self) -> &[Point] {
        if let Self::Polygon(corners) = self { corners } else { &[] }
    }
}
