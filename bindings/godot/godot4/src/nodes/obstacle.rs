//! `WayfieldObstacle`.

use super::drawing::{Drawing, OBSTACLE};
use super::fixture::Fixture;
use super::member::Member;
use super::member_api;
use super::stage::{Stage, narrow};
use crate::convert::Twin;
use crate::sources::shapes;
use crate::space::Spatial;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wayfield::{Form, Pose, Result, Shape};
use wayfield_godot_common::bake::{Extent, Outline};

/// Keeps an obstacle on a grid where its parent is, while it is in the tree and enabled.
///
/// The parent may be a `Node2D` or a `Node3D`. The shape is `polygon` if that has corners, or else a box of `size`, widened
/// by `radius`. It turns with the parent but ignores its scale: lengths are in the map's world units. With none of the
/// three, the shape is the parent's own collision shapes.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct WayfieldObstacle {
    /// The `WayfieldGrid`. If this is empty, it is the nearest in the tree.
    #[export(node_path = ("WayfieldGrid"))]
    #[var(set)]
    grid: NodePath,
    /// Whether the obstacle is on the map.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The size of a box centred on the parent. With zero the shape is a disc.
    #[export]
    #[var(set)]
    size: Vector2,
    /// The corners of a polygon, from the parent's position.
    #[export]
    #[var(set)]
    polygon: PackedVector2Array,
    /// The radius of the disc, or what a box or polygon is widened by.
    #[export]
    #[var(set)]
    radius: f32,
    /// On a 3D level, how far it reaches up from the parent. With 0 it has the bottom and top of the parent's collision shapes,
    /// or if there are none the grid's `agent_height`.
    #[export]
    #[var(set)]
    height: f32,
    /// Added to the cost of its cells. With 0 it blocks them.
    #[export]
    #[var(set)]
    added_cost: f32,
    fixture: Option<Fixture<(Shape, f32)>>,
    pub(super) member: Member,
    base: Base<Node>,
}

fn shape_of(Outline(points): Outline) -> Option<Shape> {
    let form = match points[..] {
        [] | [_] => return None,
        [from, to] => Form::Segment { from: narrow(from), to: narrow(to), thickness: 0.0 },
        _ => Form::Polygon(points.into_iter().map(narrow).collect()),
    };
    Some(Shape::new(form, Pose::default()))
}

impl WayfieldObstacle {
    fn uses_collision_shapes(&self, parent: &Spatial) -> bool {
        self.polygon.is_empty()
            && self.size == Vector2::ZERO
            && self.radius == 0.0
            && shapes::has_shapes(&parent.node())
    }

    fn shapes(&self, parent: &Spatial, stage: &Stage) -> Result<Vec<Shape>> {
        let form = if !self.enabled {
            return Ok(Vec::new());
        } else if self.uses_collision_shapes(parent) {
            return Ok(stage.footprints(parent)?.into_iter().filter_map(shape_of).collect());
        } else if !self.polygon.is_empty() {
            Form::Polygon(self.polygon.twin())
        } else if self.size != Vector2::ZERO {
            Form::Box { size: self.size.twin() }
        } else {
            Form::Circle { radius: 0.0 }
        };
        Ok(vec![Shape { inflation: self.radius, ..Shape::new(form, stage.space.pose(parent)) }])
    }

    /// Its bottom and top, on a 3D level.
    fn heights(&self, parent: &Spatial, stage: &Stage) -> Result<Option<[f32; 2]>> {
        let Some(settings) = stage.settings else { return Ok(None) };
        let (bottom, is_given) = (stage.local(parent.position()).y, self.height != 0.0);
        let of_shapes = if is_given { None } else { stage.solids(parent)?.heights() };
        Ok(of_shapes.or(Some([bottom, bottom + if is_given { self.height } else { settings.agent_height }])))
    }

    /// The cells that it covers, or on a 3D level their columns.
    pub(super) fn extent(&self, parent: &Spatial, stage: &Stage) -> Result<Extent> {
        self.shapes(parent, stage)?.iter().map(|shape| stage.columns_of(shape)).collect()
    }

    pub(super) fn sync(&mut self, stage: &Stage) {
        let node = self.to_gd().upcast();
        let outcome = stage.parent_of(&node).and_then(|parent| {
            let heights = self.heights(&parent, stage)?;
            let with_cost = |shapes: Vec<_>| {
                shapes.into_iter().map(|shape| (Shape { heights, ..shape }, self.added_cost)).collect()
            };
            let parts = self.shapes(&parent, stage).map(with_cost);
            let fixture = Fixture::on(&mut self.fixture, stage);
            fixture.watch(&[parent], stage, &node);
            fixture.set(parts)
        });
        self.member.complaint.note(&node, outcome);
    }
}

#[godot_api]
impl INode for WayfieldObstacle {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PREDELETE {
            return;
        }
        let mut node = self.base().clone();
        if self.member.notify(&mut node, what, &self.grid) {
            self.fixture = None;
        }
        if what == NodeNotification::INTERNAL_PROCESS {
            let half = self.size / 2.0;
            let corners = match self.polygon.as_slice() {
                [] => &[-half, Vector2::new(half.x, -half.y), half, Vector2::new(-half.x, half.y)],
                corners => corners,
            };
            self.member
                .outline(&node, |parent| Drawing::widened(corners, self.radius, OBSTACLE).unscaled(parent));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_point = self.polygon.is_empty() && self.size == Vector2::ZERO && self.radius == 0.0;
        let is_point = is_point
            && Spatial::parent_of(&self.base()).is_ok_and(|parent| !self.uses_collision_shapes(&parent));
        let advice =
            "it is a mere point; give it a size, a polygon, a radius, or a parent that has collision shapes";
        self.member.complaint.warnings(is_point.then(|| advice.into()))
    }
}

member_api! {
    WayfieldObstacle, held: fixture, setters {
        set_enabled, enabled: bool;
        set_size, size: Vector2;
        set_polygon, polygon: PackedVector2Array;
        set_radius, radius: f32;
        set_height, height: f32;
        set_added_cost, added_cost: f32;
    }
}

#[godot_api(secondary)]
impl WayfieldObstacle {
    /// Reads the parent's collision shapes again, after you have changed or disabled one, at once or by `set_deferred`.
    #[func]
    fn queue_update(&self) {
        self.member.post();
        self.member.post_deferred();
    }
}
