//! One version of a map as the walls of a visibility graph. The map's navmesh says which corners see each other.

use crate::core::{Point, Result, Vec2, cell_cost};
use crate::grid::sight::{Corner, End, Spot};
use crate::grid::{Frame, Surface};
use crate::hierarchy::Index;
use crate::map::{Map, View};
use crate::memory::{Tally, TryGrow};
use crate::navmesh::{Mesh, VisibilitySearch};
use crate::path::{MARGIN, WorldView};
use std::sync::Arc;

pub(crate) struct Cells {
    pub(super) frame: Arc<Frame>,
    pub(super) surface: Arc<Surface>,
    mesh: Arc<Mesh>,
    pub(super) body_size: u8,
    /// How far lines keep from walls, in cells. With none they may touch them.
    pub reach: f64,
    /// How far nodes are put from walls.
    pub(super) offset: f64,
    /// The corners where paths may bend, each with the diagonal that leads away from its wall. Saved graphs
    /// rely on their order.
    corners: Vec<(Spot, Vec2)>,
}

/// A position on open ground.
#[derive(Clone, Copy)]
pub(crate) struct CellEndpoint {
    grid_point: Vec2,
    /// Where its lines are tested from: the same place, unless that is too near a wall.
    cleared: End,
}

impl Cells {
    pub fn new(map: &Map, profile: u32, radius: f32) -> Result<Self> {
        let view = map.mesh(profile)?;
        let reach = WorldView::new(&view, profile).reach(0, radius)?;
        let View { content, surface, index: (mesh, _) } = view;
        let body_size = surface.mover.body_size;
        let reach = if radius > 0.0 { reach } else { 0.0 };
        let offset = if reach > 0.0 { reach + MARGIN / 2.0 } else { 0.0 };
        Self::of(content.frame.clone(), surface, mesh, body_size, reach, offset)
    }

    pub(super) fn of(
        frame: Arc<Frame>,
        surface: Arc<Surface>,
        mesh: Arc<Mesh>,
        body_size: u8,
        reach: f64,
        offset: f64,
    ) -> Result<Self> {
        let mut corners = Vec::new();
        for (spot, ..) in mesh.polygons_over(surface.area()).flat_map(|polygon| mesh.outline(polygon)) {
            let corner = surface.corner(spot.cell());
            if corner == Corner::Jutting || (corner == Corner::Gap && reach == 0.0) {
                let wall = spot.cells_within(0).cells().find(|&cell| !surface.is_open(cell));
                let away = spot.grid_point() - surface.lattice.centre(wall.expect("a corner has a wall"));
                corners.try_push((spot, away * 2.0))?;
            }
        }
        corners.sort_unstable_by_key(|corner| corner.0);
        corners.dedup();
        corners.shrink_to_fit();
        Ok(Self { frame, surface, mesh, body_size, reach, offset, corners })
    }

    pub(super) fn corner_count(&self) -> usize {
        self.corners.len()
    }

    fn grid_point(&self, id: u32) -> Vec2 {
        let (corner, away) = self.corners[id as usize];
        corner.grid_point() + away * self.offset
    }

    pub(super) fn position(&self, id: u32) -> Point {
        self.frame.world_point(0, self.grid_point(id), self.body_size)
    }

    fn price(&self, line: Vec2) -> f64 {
        line.length() * cell_cost(self.surface.summary.least)
    }

    /// Whether a line whose corners see each other also leaves room for the mover.
    fn has_room(&self, from: Vec2, to: Vec2) -> bool {
        self.reach == 0.0 || self.surface.swept_cost(from, to, self.reach).is_some()
    }

    fn ids_seen<'a>(
        &'a self,
        from: End,
        visibility: &'a mut VisibilitySearch,
    ) -> Result<impl Iterator<Item = u32>> {
        let id = |spot| self.corners.binary_search_by_key(spot, |corner| corner.0).ok().map(|id| id as u32);
        Ok(visibility.corners_from(&self.mesh, from)?.iter().filter_map(id))
    }

    /// Gives each edge once, with its cost.
    pub fn each_edge(&self, mut give: impl FnMut(u32, u32, f64) -> Result<()>) -> Result<()> {
        let mut visibility = VisibilitySearch::default();
        for (from, &(corner, _)) in (0..).zip(&self.corners) {
            let end = self.surface.end_at(corner).expect("a corner is on open ground");
            for to in self.ids_seen(end, &mut visibility)?.filter(|&to| to > from) {
                let (first, last) = (self.grid_point(from), self.grid_point(to));
                let line = last - first;
                // Rounding must not hide a line along a wall.
                let is_tangent = |id: u32| {
                    let away = self.corners[id as usize].1;
                    line.x * away.x * line.y * away.y <= 1e-6
                };
                if is_tangent(from) && is_tangent(to) && self.has_room(first, last) {
                    give(from, to, self.price(line))?;
                }
            }
        }
        Ok(())
    }

    /// `None` in a wall.
    pub fn endpoint(&self, point: Point, name: &str) -> Result<Option<CellEndpoint>> {
        let grid_point = self.frame.grid_point(0, point, self.body_size, name)?;
        let end = self.frame.end(&self.surface, point, self.body_size, name)?;
        Ok(end.map(|end| CellEndpoint { grid_point, cleared: self.moved_clear(end) }))
    }

    /// Moves an end within its cell, if need be, until it is as far from walls as the nodes are.
    fn moved_clear(&self, end: End) -> End {
        let (spot, margin) = (end.spot, (self.offset * f64::from(Spot::CELL)) as i32);
        if margin == 0 {
            return end;
        }
        let inner = spot.clamped(end.home, margin);
        let fits = |at: &Spot| at.cells_within(margin - 1).cells().all(|cell| self.surface.is_open(cell));
        let spot = [spot, Spot { x: inner.x, ..spot }, Spot { y: inner.y, ..spot }].into_iter().find(fits);
        self.surface.end_at(spot.unwrap_or(inner)).expect("it stays in its cell")
    }

    /// Gives each corner that can be walked to in a straight line, in order, with the cost.
    pub fn each_seen(
        &self,
        from: CellEndpoint,
        visibility: &mut VisibilitySearch,
        mut give: impl FnMut(u32, f64) -> Result<()>,
    ) -> Result<()> {
        let mut ids = self
            .ids_seen(from.cleared, visibility)?
            .filter(|&id| self.has_room(from.cleared.spot.grid_point(), self.grid_point(id)));
        ids.try_for_each(|id| give(id, self.price(self.grid_point(id) - from.grid_point)))
    }

    /// The cost of the straight line, if it is clear.
    pub fn cost(&self, from: CellEndpoint, to: CellEndpoint) -> Option<f64> {
        // An end where two walls touch at a corner may be left on one side only.
        let may_leave = |end: End, other: End| {
            let (at, gap) = (end.spot, other.spot - end.spot);
            let ahead = Spot { x: at.x + gap.x.signum(), y: at.y + gap.y.signum() };
            !ahead.cells_within(0).intersection(end.cells).is_empty()
        };
        let (a, b) = (from.cleared, to.cleared);
        let is_clear = may_leave(a, b)
            && may_leave(b, a)
            && self.surface.touches_at_most(a.spot, b.spot)
            && self.has_room(a.spot.grid_point(), b.spot.grid_point());
        is_clear.then(|| self.price(to.grid_point - from.grid_point))
    }

    pub(super) fn tally(&self, tally: &mut Tally) {
        self.surface.tally(tally);
        self.mesh.tally(tally);
        tally.vec(&self.corners);
    }
}
