//! Reading the collision shapes of a body, or of one shape's node.

use crate::by_name::{ask, get};
use crate::space::{ground_transform, lifted_transform};
use glam::{DVec2, DVec3};
use godot::prelude::*;
use wayfield::Result;
use wayfield_godot_common::bake::{Hull, Outline};

/// Sines of the angles from 0 to a quarter turn, in four steps.
const SINES: [f64; 5] = [0.0, 0.382_683_432_365, std::f64::consts::FRAC_1_SQRT_2, 0.923_879_532_511, 1.0];

/// The shapes of a 2D node, or of a 3D one.
#[derive(Default)]
pub struct Solids {
    pub outlines: Vec<Outline>,
    pub hulls: Vec<Hull>,
}

impl Solids {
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

/// The enabled shapes of a node, moved from its local space by `transform`.
pub fn read(node: &Gd<Node>, transform: Transform3D) -> Result<Solids> {
    let mut solids = Solids::default();
    if node.has_method("get_shape_owners") {
        for &owner in get::<PackedInt32Array>(node, "get_shape_owners")?.as_slice() {
            if ask(node, "is_shape_owner_disabled", vslice![owner])? {
                continue;
            }
            let local: Variant = ask(node, "shape_owner_get_transform", vslice![owner])?;
            let local = local.try_to().map(lifted_transform).or_else(|_| local.try_to()).unwrap_or_default();
            for index in 0..ask::<i64>(node, "shape_owner_get_shape_count", vslice![owner])? {
                solids.add(&ask(node, "shape_owner_get_shape", vslice![owner, index])?, transform * local)?;
            }
        }
    } else if node.is_class("CSGShape3D") {
        if get(node, "is_root_shape")? && get(node, "is_using_collision")? {
            // Otherwise its mesh is made only at the end of the frame.
            get::<Variant>(node, "_update_shape")?;
            if let Some(Ok(mesh)) =
                get::<VarArray>(node, "get_meshes")?.get(1).map(|mesh| mesh.try_to::<Gd<Object>>())
            {
                solids.add_faces(&get(&mesh, "get_faces")?, transform);
            }
        }
    } else if !has_shapes(node) || get(node, "is_disabled")? {
    } else if node.is_class("CollisionPolygon2D") {
        solids.add_outline(points_2d(&get(node, "get_polygon")?), transform);
    } else if let Some(shape) = get(node, "get_shape")? {
        solids.add(&shape, transform)?;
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

/// The edges of a solid that has these sections, each a radius and a height, round the y axis.
fn lathe(sections: &[DVec2]) -> Vec<[DVec3; 2]> {
    let circle = capsule(1.0, 0.0);
    let point = |section: DVec2, turn: usize| {
        let out = circle[turn % circle.len()] * section.x;
        DVec3::new(out.x, section.y, out.y)
    };
    let edges = |(&low, &high): (&DVec2, &DVec2)| {
        (0..circle.len()).flat_map(move |turn| {
            [[point(low, turn), point(high, turn)], [point(low, turn), point(low, turn + 1)]]
        })
    };
    sections.iter().zip(sections.iter().cycle().skip(1)).flat_map(edges).collect()
}

/// A line between every two points, which takes in the edges of their hull.
fn all_lines(points: &[DVec3]) -> Vec<[DVec3; 2]> {
    let from = |(index, &point): (usize, &DVec3)| points[..index].iter().map(move |&other| [other, point]);
    points.iter().enumerate().flat_map(from).collect()
}

impl Solids {
    /// Height maps, world boundaries and rays are no obstacles.
    pub(super) fn add(&mut self, shape: &Gd<Object>, transform: Transform3D) -> Result<()> {
        let radius = || get::<f64>(shape, "get_radius");
        let rounded =
            |height: f64| Ok::<_, wayfield::Error>(capsule(radius()?, (height - 2.0 * radius()?).max(0.0)));
        match shape.get_class().to_string().as_str() {
            "RectangleShape2D" => {
                let half = get::<Vector2>(shape, "get_size")? / 2.0;
                let corners = [-half, Vector2::new(half.x, -half.y), half, Vector2::new(-half.x, half.y)];
                self.add_outline(points_2d(&corners.into()), transform);
            }
            "CircleShape2D" => self.add_outline(rounded(0.0)?, transform),
            "CapsuleShape2D" => self.add_outline(rounded(get(shape, "get_height")?)?, transform),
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
            "BoxShape3D" => {
                let half = wide(get(shape, "get_size")?) / 2.0;
                let corner = |bits: usize| {
                    half * DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }))
                };
                self.add_hull(all_lines(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner)), transform);
            }
            "SphereShape3D" => self.add_hull(lathe(&rounded(0.0)?), transform),
            "CapsuleShape3D" => self.add_hull(lathe(&rounded(get(shape, "get_height")?)?), transform),
            "CylinderShape3D" => {
                let (radius, top) = (radius()?, get::<f64>(shape, "get_height")? / 2.0);
                self.add_hull(lathe(&[DVec2::new(radius, -top), DVec2::new(radius, top)]), transform);
            }
            "ConvexPolygonShape3D" => {
                self.add_hull(all_lines(&points_3d(&get(shape, "get_points")?)), transform)
            }
            "ConcavePolygonShape3D" => self.add_faces(&get(shape, "get_faces")?, transform),
            _ => (),
        }
        Ok(())
    }

    fn add_faces(&mut self, faces: &PackedVector3Array, transform: Transform3D) {
        points_3d(faces).chunks(3).for_each(|face| self.add_hull(all_lines(face), transform));
    }

    fn add_outline(&mut self, points: Vec<DVec2>, transform: Transform3D) {
        let moved = ground_transform(transform);
        self.outlines.push(Outline(points).map(|point| moved.transform_point2(point)));
    }

    fn add_hull(&mut self, lines: Vec<[DVec3; 2]>, Transform3D { basis, origin }: Transform3D) {
        let moved = |point: DVec3| DVec3::from(basis.rows.map(|row| wide(row).dot(point))) + wide(origin);
        self.hulls.push(Hull(lines.into_iter().map(|line| line.map(moved)).collect()));
    }
}
