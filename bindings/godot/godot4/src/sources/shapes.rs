//! Reading the collision shapes of a body, or of one shape's node.

use crate::by_name::{ask, get};
use crate::space::{ground_transform, lifted_transform};
use glam::{DVec2, DVec3};
use godot::prelude::*;
use wayfield::Result;
use wayfield_godot_common::bake::{Hull, Outline, hull_faces};

/// Sines of the angles from 0 to a quarter turn, in four steps.
const SINES: [f64; 5] = [0.0, 0.382_683_432_365, std::f64::consts::FRAC_1_SQRT_2, 0.923_879_532_511, 1.0];

/// The shapes of a 2D node, or of a 3D one.
#[derive(Default)]
pub struct Solids {
    pub outlines: Vec<Outline>,
    pub hulls: Vec<Hull>,
    /// Whether convex hulls get their edges, which only slices need, and not just their corners.
    pub has_edges: bool,
}

impl Solids {
    /// The bottom and top of a 3D node's shapes.
    pub fn heights(&self) -> Option<[f32; 2]> {
        let ranges = self.hulls.iter().map(|hull| [hull.bottom() as f32, hull.top() as f32]);
        ranges.reduce(|[bottom, top], [low, high]| [bottom.min(low), top.max(high)])
    }

    /// As seen from above. Those of a 3D node become one.
    pub fn footprints(mut self) -> Vec<Outline> {
        let all = Hull(self.hulls.into_iter().flat_map(|hull| hull.0).collect());
        self.outlines.extend((!all.0.is_empty()).then(|| all.shadow()));
        self.outlines
    }
}

pub fn has_shapes(node: &Gd<Node>) -> bool {
    let classes = [
        "CollisionObject2D",
        "CollisionObject3D",
        "CollisionShape2D",
        "CollisionShape3D",
        "CollisionPolygon2D",
    ];
    classes.iter().any(|&class| node.is_class(class))
}

/// The enabled shape resources of a collision object or of a shape's node, each with its place in that node.
pub fn placed_shapes(node: &Gd<Node>) -> Result<Vec<(Gd<Object>, Transform3D)>> {
    let mut shapes = Vec::new();
    if node.has_method("get_shape_owners") {
        for &owner in get::<PackedInt32Array>(node, "get_shape_owners")?.as_slice() {
            if ask(node, "is_shape_owner_disabled", vslice![owner])? {
                continue;
            }
            let local: Variant = ask(node, "shape_owner_get_transform", vslice![owner])?;
            let local = local.try_to().map(lifted_transform).or_else(|_| local.try_to()).unwrap_or_default();
            for index in 0..ask::<i64>(node, "shape_owner_get_shape_count", vslice![owner])? {
                shapes.push((ask(node, "shape_owner_get_shape", vslice![owner, index])?, local));
            }
        }
    } else if has_shapes(node) && !get(node, "is_disabled")? {
        shapes.extend(
            get::<Option<Gd<Object>>>(node, "get_shape")?.map(|shape| (shape, Transform3D::IDENTITY)),
        );
    }
    Ok(shapes)
}

/// The enabled shapes of a node, moved from its local space by `transform`.
pub fn read(node: &Gd<Node>, transform: Transform3D) -> Result<Solids> {
    let mut solids = Solids::default();
    if !node.is_class("CollisionPolygon2D") {
        placed_shapes(node)?.iter().try_for_each(|(shape, local)| solids.add(shape, transform * *local))?;
    } else if !get(node, "is_disabled")? {
        solids.add_outline(points_2d(&get(node, "get_polygon")?), transform);
    }
    Ok(solids)
}

fn points_2d(points: &PackedVector2Array) -> Vec<DVec2> {
    points.as_slice().iter().map(|point| DVec2::new(point.x.into(), point.y.into())).collect()
}

fn points_3d(points: &PackedVector3Array) -> Vec<DVec3> {
    points.as_slice().iter().copied().map(wide).collect()
}

fn wide(point: Vector3) -> DVec3 {
    DVec3::new(point.x.into(), point.y.into(), point.z.into())
}

/// The corners of a circle whose two halves are `gap` apart along y.
fn capsule(radius: f64, gap: f64) -> Vec<DVec2> {
    let quarter = (0..5).map(|step| DVec2::new(SINES[4 - step], SINES[step]) * radius + DVec2::Y * gap / 2.0);
    let half: Vec<_> =
        quarter.clone().chain(quarter.rev().map(|point| point * DVec2::new(-1.0, 1.0))).collect();
    Outline::hull(half.iter().flat_map(|&point| [point, -point]).collect()).0
}

fn edges([a, b, c]: [DVec3; 3]) -> [[DVec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The outline of a circle, a sphere or a capsule that is so high.
fn rounded(shape: &Gd<Object>, height: f64) -> Result<Vec<DVec2>> {
    let radius = get(shape, "get_radius")?;
    Ok(capsule(radius, (height - 2.0 * radius).max(0.0)))
}

/// The corners of a solid that has these sections, each a radius and a height, round the y axis.
fn lathe(sections: &[DVec2]) -> Vec<DVec3> {
    let circle = capsule(1.0, 0.0);
    let ring = |&DVec2 { x, y }: &DVec2| circle.iter().map(move |out| DVec3::new(out.x * x, y, out.y * x));
    sections.iter().filter(|section| section.x >= 0.0).flat_map(ring).collect()
}

/// Points whose hull is a 3D shape, if that is convex.
pub fn convex_corners(shape: &Gd<Object>) -> Result<Option<Vec<DVec3>>> {
    Ok(Some(match shape.get_class().to_string().as_str() {
        "BoxShape3D" => {
            let half = wide(get(shape, "get_size")?) / 2.0;
            let signs =
                |bits: usize| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
            (0..8).map(|bits| half * signs(bits)).collect()
        }
        "SphereShape3D" => lathe(&rounded(shape, 0.0)?),
        "CapsuleShape3D" => lathe(&rounded(shape, get(shape, "get_height")?)?),
        "CylinderShape3D" => {
            let (radius, top) = (get(shape, "get_radius")?, get::<f64>(shape, "get_height")? / 2.0);
            lathe(&[DVec2::new(radius, -top), DVec2::new(radius, top)])
        }
        "ConvexPolygonShape3D" => points_3d(&get(shape, "get_points")?),
        _ => return Ok(None),
    }))
}

impl Solids {
    /// Height maps, world boundaries and rays are no obstacles.
    pub(super) fn add(&mut self, shape: &Gd<Object>, transform: Transform3D) -> Result<()> {
        match shape.get_class().to_string().as_str() {
            "RectangleShape2D" => {
                let half = get::<Vector2>(shape, "get_size")? / 2.0;
                let corners = [-half, Vector2::new(half.x, -half.y), half, Vector2::new(-half.x, half.y)];
                self.add_outline(points_2d(&corners.into()), transform);
            }
            "CircleShape2D" => self.add_outline(rounded(shape, 0.0)?, transform),
            "CapsuleShape2D" => self.add_outline(rounded(shape, get(shape, "get_height")?)?, transform),
            "SegmentShape2D" => {
                let ends: [Vector2; 2] = [get(shape, "get_a")?, get(shape, "get_b")?];
                self.add_outline(points_2d(&ends.into()), transform);
            }
            "ConvexPolygonShape2D" => self.add_outline(points_2d(&get(shape, "get_points")?), transform),
            "ConcavePolygonShape2D" => {
                points_2d(&get(shape, "get_segments")?)
                    .chunks(2)
                    .for_each(|ends| self.add_outline(ends.into(), transform));
            }
            "ConcavePolygonShape3D" => {
                let corners = points_3d(&get(shape, "get_faces")?);
                corners.as_chunks().0.iter().for_each(|&face| self.add_hull(edges(face), transform));
            }
            _ => match convex_corners(shape)? {
                Some(corners) if self.has_edges => {
                    self.add_hull(hull_faces(&corners).into_iter().flat_map(edges), transform)
                }
                corners => self.add_hull(corners.into_iter().flatten().map(|corner| [corner; 2]), transform),
            },
        }
        Ok(())
    }

    fn add_outline(&mut self, points: Vec<DVec2>, transform: Transform3D) {
        let moved = ground_transform(transform);
        self.outlines.push(Outline(points).map(|point| moved.transform_point2(point)));
    }

    fn add_hull(
        &mut self,
        lines: impl IntoIterator<Item = [DVec3; 2]>,
        Transform3D { basis, origin }: Transform3D,
    ) {
        let moved = |point: DVec3| DVec3::from(basis.rows.map(|row| wide(row).dot(point))) + wide(origin);
        let hull = Hull(lines.into_iter().map(|line| line.map(moved)).collect());
        self.hulls.extend((!hull.0.is_empty()).then_some(hull));
    }
}
