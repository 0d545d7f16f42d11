//! The successors of a node: the cones that go on through a polygon, and the shadows of the corners that they pass.

use super::{MeshSearch, Root, SearchNode, Turn, UNSEEN};
use crate::core::{Area, Pos, Result};
use crate::grid::sight::{Corner, Spot};
use crate::memory::TryGrow;
use crate::navmesh::cone::Cone;
use crate::navmesh::tile::{Neighbour, PolygonSide, ends};
use crate::navmesh::{Mesh, SideId};

/// Lengths that differ by less than this, in a spot's units, differ by rounding alone.
const TIE: f64 = 1e-4;

impl MeshSearch {
    /// Expands a root in every direction, into the polygons over `cells` that it touches.
    pub(super) fn expand_root(&mut self, mesh: &Mesh, root: u32, cells: Area) -> Result<()> {
        let at = self.roots[root as usize].at;
        for polygon in mesh.polygons_at(at, cells) {
            let sides = mesh.sides(polygon.tile);
            self.visit_polygon(mesh, root, polygon, |_| true)?;
            // Sides in line with the root are left to the cones' edges.
            let containing = sides[usize::from(polygon.index)].polygon().find(|&index| {
                let (from, to) = ends(sides, index);
                let (from, to) = (from - at, to - at);
                from == Spot::default() || (from.cross(to) == 0 && from.dot(to) < 0)
            });
            let Some(index) = containing else {
                for index in sides[usize::from(polygon.index)].polygon() {
                    let (from, to) = ends(sides, index);
                    let cone = Cone { low: from - at, high: to - at };
                    self.pass(root, SideId { index, ..polygon }, &sides[usize::from(index)], cone)?;
                }
                continue;
            };
            let (side, (from, to)) = (&sides[usize::from(index)], ends(sides, index));
            let last = if from == at { side.before(index) } else { index };
            let cone = Cone { low: to - at, high: sides[usize::from(last)].vertex() - at };
            self.look(mesh, root, SideId { index, ..polygon }, last, cone)?;
        }
        Ok(())
    }

    /// Splits a cone among a polygon's sides, from the one after `entry` to the one before `last`.
    #[inline(always)]
    pub(super) fn look(
        &mut self,
        mesh: &Mesh,
        root: u32,
        entry: SideId,
        last: u16,
        cone: Cone,
    ) -> Result<()> {
        let (tile, sides, at) = (entry.tile, mesh.sides(entry.tile), self.roots[root as usize].at);
        let polygon = sides[usize::from(entry.index)];
        self.visit_polygon(mesh, root, SideId { tile, index: polygon.first }, |direction| {
            cone.holds(direction)
        })?;
        let toward = |index: u16| sides[usize::from(index)].vertex() - at;
        let juts = |index: u16| sides[usize::from(index)].corner == Corner::Jutting;

        let mut index = polygon.after(entry.index);
        let mut is_on_edge = cone.low.cross(toward(index)) == 0;
        let (mut next, mut high);
        loop {
            next = polygon.after(index);
            high = toward(next);
            let depth = cone.low.cross(high);
            if depth > 0 {
                break;
            }
            if is_on_edge && juts(index) {
                self.bend(mesh, root, SideId { tile, index }, cone.low, true)?;
            }
            (index, is_on_edge) = (next, depth == 0);
        }
        let mut low = cone.low;
        while high.cross(cone.high) > 0 {
            self.pass(root, SideId { tile, index }, &sides[usize::from(index)], Cone { low, high })?;
            (index, low, next) = (next, high, polygon.after(next));
            high = toward(next);
        }
        self.pass(root, SideId { tile, index }, &sides[usize::from(index)], Cone { low, high: cone.high })?;
        index = last;
        while index != next && toward(index).cross(cone.high) == 0 {
            if juts(index) {
                self.bend(mesh, root, SideId { tile, index }, cone.high, false)?;
            }
            index = polygon.before(index);
        }
        Ok(())
    }

    /// Records the goal and any gap in a polygon, where `sees` says that they are visible from the root.
    #[inline(always)]
    fn visit_polygon(
        &mut self,
        mesh: &Mesh,
        root: u32,
        polygon: SideId,
        sees: impl Fn(Spot) -> bool,
    ) -> Result<()> {
        let Root { at, length, .. } = self.roots[root as usize];
        if self.goal_tiles.contains(&polygon.tile)
            && self.goal_polygons.contains(&polygon)
            && sees(self.goal - at)
        {
            let length = length + (self.goal - at).units().length();
            if length < self.best.0 {
                self.best = (length, root);
            }
        }
        if mesh.tiles[polygon.tile as usize].has_gaps {
            let sides = mesh.sides(polygon.tile);
            for index in sides[usize::from(polygon.index)].polygon() {
                let (side, vertex) = (SideId { index, ..polygon }, &sides[usize::from(index)]);
                if vertex.corner == Corner::Gap
                    && vertex.vertex() != at
                    && sees(vertex.vertex() - at)
                    && let Some(root) = self.reach(mesh, root, side)?
                {
                    self.fresh.try_push(SearchNode { root, side, cone: None })?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pass(&mut self, root: u32, id: SideId, side: &PolygonSide, cone: Cone) -> Result<()> {
        if self.may_cross(id, side) {
            self.fresh.try_push(SearchNode { root, side: id, cone: Some(cone) })
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn may_cross(&self, id: SideId, side: &PolygonSide) -> bool {
        match side.neighbour {
            Neighbour::Polygon | Neighbour::Tile => true,
            Neighbour::DeadEnd => {
                self.goal_tiles.contains(&id.tile) && self.ways_to_goal.binary_search(&id).is_ok()
            }
            Neighbour::Wall => false,
        }
    }

    #[inline(always)]
    fn bend(&mut self, mesh: &Mesh, parent: u32, side: SideId, ray: Spot, is_low: bool) -> Result<()> {
        match self.reach(mesh, parent, side)? {
            Some(root) => self.turns.try_push(Turn { root, side, ray, is_low }),
            None => Ok(()),
        }
    }

    /// Makes a root of the vertex where `side` begins, unless a path there that is as short is known.
    #[inline]
    fn reach(&mut self, mesh: &Mesh, parent: u32, side: SideId) -> Result<Option<u32>> {
        let tile = &mesh.tiles[side.tile as usize];
        if self.pages[side.tile as usize] == UNSEEN {
            self.seen_tiles.try_push(side.tile)?;
            self.pages[side.tile as usize] = self.shortest.len() as u32;
            self.shortest.try_resize(self.shortest.len() + usize::from(tile.bend_count), f64::INFINITY)?;
        }
        let (vertex, before) = (&tile.sides[usize::from(side.index)], &self.roots[parent as usize]);
        let (at, bend) = (vertex.vertex(), self.pages[side.tile as usize] + u32::from(vertex.bend));
        let length = before.length + (at - before.at).units().length();
        if length + TIE >= self.shortest[bend as usize] {
            return Ok(None);
        }
        self.shortest[bend as usize] = length;
        self.roots.try_push(Root { at, length, parent, bend })?;
        Ok(Some(self.roots.len() as u32 - 1))
    }

    /// Looks into each polygon round a corner, from the ray that passed it to the wall.
    pub(super) fn turn(&mut self, mesh: &Mesh, Turn { root, mut side, ray, is_low }: Turn) -> Result<()> {
        let mut limit = Some(ray);
        loop {
            let sides = mesh.sides(side.tile);
            let corner = &sides[usize::from(side.index)];
            let (last, next) = (corner.before(side.index), corner.after(side.index));
            let [low, high] = [next, last].map(|index| sides[usize::from(index)].vertex() - corner.vertex());
            let cone = match limit {
                Some(ray) if is_low => Cone { low, high: ray },
                Some(ray) => Cone { low: ray, high },
                None => Cone { low, high },
            };
            if limit.take().is_none() || cone.low.cross(cone.high) > 0 {
                self.look(mesh, root, side, last, cone)?;
            }
            let exit = SideId { index: if is_low { side.index } else { last }, ..side };
            if !self.may_cross(exit, &sides[usize::from(exit.index)]) {
                return Ok(());
            }
            side = mesh.twin(exit.tile, &sides[usize::from(exit.index)]);
            if is_low {
                side.index = mesh.sides(side.tile)[usize::from(side.index)].after(side.index);
            }
        }
    }
}

/// The cell that faces a polygon across the gap where its `side` begins.
pub(super) fn across_gap(mesh: &Mesh, side: SideId) -> Area {
    let sides = mesh.sides(side.tile);
    let (gap, next) = ends(sides, side.index);
    let before = sides[usize::from(sides[usize::from(side.index)].before(side.index))].vertex();
    let (inward, cell) = ((next - gap).units() + (before - gap).units(), gap.cell());
    Area::cell(Pos::new(cell.x - i32::from(inward.x > 0.0), cell.y - i32::from(inward.y > 0.0)))
}
