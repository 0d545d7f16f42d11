//! `WayfieldLink`.

use super::agent::WayfieldAgent;
use super::drawing::Drawing;
use super::fixture::Fixture;
use super::member::Member;
use super::member_api;
use super::stage::{Stage, wide};
use crate::convert::Twin;
use crate::space::Spatial;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wayfield::{Cell, Link, Result};
use wayfield_godot_common::invalid;

/// Keeps an off-mesh link on a grid, from the cell under its parent to the cell under `end`: a door, a ladder or a teleporter.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct WayfieldLink {
    /// The `WayfieldGrid`. If this is empty, it is the nearest in the tree.
    #[export(node_path = ("WayfieldGrid"))]
    #[var(set)]
    grid: NodePath,
    /// The node that it leads to, such as a marker. Both ends may move.
    #[export(node_path = ("Node2D", "Node3D"))]
    #[var(set)]
    end: NodePath,
    /// Whether it can be taken.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// Whether it also leads back.
    #[export]
    #[var(set)]
    #[init(val = true)]
    two_way: bool,
    /// The whole cost of taking it, where a step over terrain 1 costs 1.
    #[export]
    #[var(set)]
    #[init(val = 1.0)]
    cost: f64,
    /// Bit `n` lets profile `n` take it.
    #[export]
    #[var(set)]
    #[init(val = -1)]
    profiles: i64,
    fixture: Option<Fixture<Link>>,
    pub(super) member: Member,
    base: Base<Node>,
}

/// The cell under an end. On a 3D level it is the nearest on which profile 0 can stand.
fn cell_of(end: &Spatial, stage: &Stage) -> Result<Cell> {
    let Some(settings) = stage.settings else {
        return Ok(stage.lattice.cell_at(wide(stage.space.point(end.position()))));
    };
    let (point, reach) = (stage.local(end.position()), settings.agent_height);
    let found = stage.level.map().locate(0, point.twin(), reach)?.map(|found| found.cell);
    // An obstacle that covers it may go again.
    found
        .or_else(|| stage.cell_under(point))
        .ok_or_else(|| invalid(format!("{} has no ground under it or within {reach}", end.node().get_name())))
}

impl WayfieldLink {
    fn end_node(&self) -> Result<Spatial> {
        let end = self.base().get_node_or_null(&self.end).filter(|end| end.is_inside_tree());
        Spatial::of(
            end.ok_or_else(|| {
                invalid("its end is not a node of the scene; choose the one that it leads to")
            })?,
        )
    }

    pub(super) fn sync(&mut self, stage: &Stage) {
        let node = self.to_gd().upcast();
        let ends =
            stage.parent_of(&node).and_then(|parent| Ok([parent, stage.space.admit(self.end_node()?)?]));
        // A link whose end has been taken out of the game is simply gone.
        let has_lost_end = ends.is_err() && self.get_link_id() != 0 && !super::is_editor();
        let Self { enabled, two_way, cost, profiles, .. } = *self;
        let fixture = Fixture::on(&mut self.fixture, stage);
        let parts = ends.and_then(|ends| {
            fixture.watch(&ends, stage, &node);
            let [from, to] = ends.map(|end| cell_of(&end, stage));
            let (from, to) = (from?, to?);
            let link =
                Link { enabled, two_way, profiles: profiles.cast_unsigned(), ..Link::new(from, to, cost) };
            // Ends that move may pass over one cell.
            Ok(Vec::from_iter((from != to).then_some(link)))
        });
        let outcome = fixture.set(parts);
        self.member
            .complaint
            .note(&node, outcome.or_else(|error| if has_lost_end { Ok(()) } else { Err(error) }));
    }
}

#[godot_api]
impl INode for WayfieldLink {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PREDELETE {
            return;
        }
        let mut node = self.base().clone();
        if self.member.notify(&mut node, what, &self.grid) {
            self.fixture = None;
        }
        if what == NodeNotification::INTERNAL_PROCESS {
            let end = self.end_node();
            self.member.outline(&node, |parent| {
                let (mut drawing, global) = (Drawing::default(), parent.transform());
                if let Some(end) = end.ok().filter(|_| global.basis.determinant() != 0.0) {
                    let size = if parent.is_3d() { 0.25 } else { 6.0 };
                    drawing.link(
                        [Vector3::ZERO, global.affine_inverse() * end.position()],
                        self.two_way,
                        size,
                    );
                }
                drawing
            });
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_end = self.end_node().err().filter(|_| self.member.grid().is_none());
        self.member.complaint.warnings(no_end.map(|error| error.to_string()))
    }
}

member_api! {
    WayfieldLink, held: fixture, setters {
        set_end, end: NodePath;
        set_enabled, enabled: bool;
        set_two_way, two_way: bool;
        set_cost, cost: f64;
        set_profiles, profiles: i64;
    }

    /// Emitted when an agent that has `waits_at_links` stops at either end. Call its `take_link` to let it cross.
    #[signal]
    fn agent_reached(agent: Gd<WayfieldAgent>);
}

#[godot_api(secondary)]
impl WayfieldLink {
    /// Its id on the grid's map, which is negative; 0 while it is not on the map.
    #[func]
    pub(super) fn get_link_id(&self) -> i64 {
        self.fixture.as_ref().and_then(Fixture::id).unwrap_or(0)
    }
}
