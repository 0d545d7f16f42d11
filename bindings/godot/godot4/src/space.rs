//! Between the engine's global positions and a map's world, which is the local x and y of a 2D node or the local x and z
//! of a 3D one. A 2D scene is taken to lie flat at height 0, so that one piece of code serves both.

use crate::by_name::get;
use glam::{DAffine2, DVec2};
use godot::prelude::*;
use wayfield::{Error, Point, Pose, Result};
use wayfield_godot_common::invalid;

/// A point of the ground, at height 0.
pub fn lifted(point: Vector2) -> Vector3 {
    Vector3::new(point.x, 0.0, point.y)
}

/// A point, seen from above.
pub fn flattened(point: Vector3) -> Vector2 {
    Vector2::new(point.x, point.z)
}

/// A script's `Vector2` or `Vector3`, and whether it was the latter.
pub fn read_vector(value: &Variant) -> Result<(Vector3, bool)> {
    let flat = value.try_to_relaxed().map(|flat| (lifted(flat), false));
    let vector = flat.or_else(|_| value.try_to_relaxed().map(|solid| (solid, true))).ok();
    let vector = vector.filter(|(vector, _): &(Vector3, _)| vector.is_finite());
    vector.ok_or_else(|| invalid(format!("a finite Vector2 or Vector3 is needed, and this is {value}")))
}

pub fn lifted_transform(flat: Transform2D) -> Transform3D {
    Transform3D::from_cols(lifted(flat.a), Vector3::UP, lifted(flat.b), lifted(flat.origin))
}

/// What a transform does to the ground.
pub fn ground_transform(transform: Transform3D) -> DAffine2 {
    let [a, b, origin] = [transform.basis.col_a(), transform.basis.col_c(), transform.origin]
        .map(|column| DVec2::new(column.x.into(), column.z.into()));
    DAffine2::from_cols(a, b, origin)
}

/// A node that has a place.
#[derive(Clone, PartialEq)]
pub enum Spatial {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

impl Spatial {
    pub fn of(node: Gd<Node>) -> Result<Self> {
        let either = node.try_cast().map(Self::Flat).or_else(|node| node.try_cast().map(Self::Solid));
        either.map_err(|node| invalid(format!("{} is neither a Node2D nor a Node3D", node.get_name())))
    }

    pub fn parent_of(node: &Gd<Node>) -> Result<Self> {
        Self::of(node.get_parent().ok_or_else(|| invalid("it has no parent"))?)
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::Flat(node) => node.clone().upcast(),
            Self::Solid(node) => node.clone().upcast(),
        }
    }

    pub fn is_3d(&self) -> bool {
        matches!(self, Self::Solid(_))
    }

    /// Whether it still exists.
    pub fn is_valid(&self) -> bool {
        match self {
            Self::Flat(node) => node.is_instance_valid(),
            Self::Solid(node) => node.is_instance_valid(),
        }
    }

    /// Whether it still exists, and is in the tree.
    pub fn is_present(&self) -> bool {
        self.is_valid() && self.node().is_inside_tree()
    }

    /// Its `World2D` or `World3D`.
    pub fn world(&self) -> Result<Gd<Object>> {
        get(&self.node(), if self.is_3d() { "get_world_3d" } else { "get_world_2d" })
    }

    /// Its global transform. Outside the tree, that is from the top of its branch.
    pub fn transform(&self) -> Transform3D {
        let local = match self {
            Self::Flat(node) if node.is_inside_tree() => {
                return lifted_transform(node.get_global_transform());
            }
            Self::Solid(node) if node.is_inside_tree() => return node.get_global_transform(),
            Self::Flat(node) => lifted_transform(node.get_transform()),
            Self::Solid(node) => node.get_transform(),
        };
        Self::parent_of(&self.node()).map_or(local, |parent| parent.transform() * local)
    }

    pub fn position(&self) -> Vector3 {
        match self {
            Self::Flat(node) => lifted(node.get_global_position()),
            Self::Solid(node) => node.get_global_position(),
        }
    }

    pub fn set_position(&mut self, global: Vector3) {
        match self {
            Self::Flat(node) => node.set_global_position(flattened(global)),
            Self::Solid(node) => node.set_global_position(global),
        }
    }

    /// A global position or direction as its scripts take it: a `Vector2` or a `Vector3`.
    pub fn vector(&self, global: Vector3) -> Variant {
        if self.is_3d() { global.to_variant() } else { flattened(global).to_variant() }
    }
}

/// The node whose local space is a map's world, as it stands now.
#[derive(Clone, PartialEq)]
pub struct Space {
    pub anchor: Spatial,
    pub to_global: Transform3D,
    pub to_map: Transform3D,
}

impl Space {
    pub fn of(anchor: Spatial) -> Result<Self> {
        let to_global = anchor.transform();
        if !to_global.is_finite() || to_global.basis.determinant() == 0.0 {
            return Err(invalid(format!(
                "{} has a scale of zero, or no finite place",
                anchor.node().get_name()
            )));
        }
        Ok(Self { anchor, to_global, to_map: to_global.affine_inverse() })
    }

    pub fn mismatch(&self) -> Error {
        invalid(if self.anchor.is_3d() {
            "its grid is 3D, so it needs Node3D nodes and Vector3 positions"
        } else {
            "its grid is 2D, so it needs Node2D nodes and Vector2 positions"
        })
    }

    /// A node that can stand in this space.
    pub fn admit(&self, node: Spatial) -> Result<Spatial> {
        if node.is_3d() == self.anchor.is_3d() { Ok(node) } else { Err(self.mismatch()) }
    }

    /// A global position or direction that a script gave.
    pub fn read(&self, vector: &Variant) -> Result<Vector3> {
        let (vector, is_3d) = read_vector(vector)?;
        if is_3d == self.anchor.is_3d() { Ok(vector) } else { Err(self.mismatch()) }
    }

    /// Where a node is, and where its x axis points.
    pub fn pose(&self, node: &Spatial) -> Pose {
        let global = node.transform();
        Pose {
            position: self.point(global.origin),
            direction: self.direction(global.basis.col_a()),
            floor: 0,
        }
    }

    /// A global position, in the map's world.
    pub fn point(&self, global: Vector3) -> Point {
        let local = self.to_map * global;
        Point::new(local.x, local.z)
    }

    /// A global direction, in the map's world.
    pub fn direction(&self, global: Vector3) -> Point {
        let local = self.to_map.basis * global;
        Point::new(local.x, local.z)
    }

    /// A point of the map's world, at a height above it.
    pub fn global(&self, point: Point, height: f32) -> Vector3 {
        self.to_global * Vector3::new(point.x, height, point.y)
    }

    /// A direction or velocity of the map's world.
    pub fn global_direction(&self, direction: Point) -> Vector3 {
        self.to_global.basis * Vector3::new(direction.x, 0.0, direction.y)
    }
}
