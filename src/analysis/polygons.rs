//! A profile's navmesh: preparing it, finding its polygons, and listing them for drawing.

use crate::core::{Area, Point, Rect, Result, ensure};
use crate::map::{Map, View};
use crate::memory::TryGrow;

/// A polygon of a mesh. An edit may renumber those near it; the same content always gives the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId(pub(crate) u64);

/// A side of a convex polygon of a mesh. Its ends are where the body's centre may be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshSide {
    /// The polygon that it belongs to.
    pub polygon: PolygonId,
    /// The polygon across it; `None` for a wall.
    pub neighbour: Option<PolygonId>,
    /// Where it begins.
    pub from: Point,
    /// Where it ends, and the polygon's next side begins.
    pub to: Point,
}

impl Map {
    /// Builds or repairs a profile's mesh now, and has [`Self::refresh`] keep it up from here on. Any call that
    /// needs the mesh does the same.
    ///
    /// A mesh needs square cells on one floor, one cost for all open ground, and nothing but blocked cells to
    /// forbid a step. Any other surface, or one with links, is refused.
    pub fn prepare_mesh(&self, profile: u32) -> Result<()> {
        self.mesh(profile).map(drop)
    }

    /// The polygon that holds each world position; `None` in a wall or off the map. Of several that share a
    /// side or vertex, it is always the same one.
    pub fn mesh_polygons_at(
        &self,
        profile: u32,
        points: &[Point],
    ) -> Result<impl Iterator<Item = Option<PolygonId>>> {
        for (index, point) in points.iter().enumerate() {
            ensure!(point.is_finite(), "position {index}, {point}, is not finite");
        }
        let View { content, surface, index: (mesh, _) } = self.mesh(profile)?;
        Ok(points.iter().map(move |&point| {
            let end = content.frame.end_on_map(&surface, point, surface.mover.body_size)?;
            mesh.polygons_at(end.spot, Area::cell(end.home)).next().map(|polygon| PolygonId(polygon.number()))
        }))
    }

    /// The sides of each polygon whose bounding box overlaps `rect`. A polygon's sides are together and in order:
    /// anticlockwise, if y points up.
    pub fn mesh_sides(&self, profile: u32, rect: Rect) -> Result<Vec<MeshSide>> {
        let View { content, surface, index: (mesh, _) } = self.mesh(profile)?;
        let (frame, mut sides) = (&content.frame, Vec::new());
        for polygon in mesh.polygons_over(frame.clip(rect)?) {
            for (from, to, beyond) in mesh.outline(polygon) {
                let [from, to] =
                    [from, to].map(|end| frame.world_point(0, end.grid_point(), surface.mover.body_size));
                let neighbour = beyond.map(|beyond| PolygonId(beyond.number()));
                sides.try_push(MeshSide { polygon: PolygonId(polygon.number()), neighbour, from, to })?;
            }
        }
        Ok(sides)
    }
}
