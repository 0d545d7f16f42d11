//! Shortest any-angle paths over a map's navigation mesh.

use super::{Outcome, PathInfo, Query};
use crate::core::{Point, Result, cell_cost};
use crate::map::{Map, View};
use crate::memory::TryGrow;
use crate::path::PathPoint;

/// A request for the shortest path at any angle between two world positions. Start from [`MeshRequest::new`].
#[derive(Clone, Copy, Debug)]
pub struct MeshRequest {
    /// Where the body's centre is.
    pub start: Point,
    /// Where it should be.
    pub goal: Point,
    /// The number of the mover's profile.
    pub profile: u32,
}

impl MeshRequest {
    /// A path for profile 0.
    pub fn new(start: Point, goal: Point) -> Self {
        Self { start, goal, profile: 0 }
    }
}

impl Query {
    /// Finds the shortest path at any angle, which [`Self::positions`] then gives. It may run along walls and
    /// touch their corners. The profile must be one that [`Map::prepare_mesh`] accepts.
    ///
    /// ```
    /// use wayfield::{Cell, Map, MeshRequest, Point, Query};
    ///
    /// let map = Map::new(8, 8)?;
    /// let info = Query::new().find_mesh_path(&map, &MeshRequest::new(Point::new(1.0, 1.0), Point::new(4.0, 5.0)))?;
    /// assert_eq!((info.cost, info.end), (5.0, Cell::new(4, 5)));
    /// # Ok::<(), wayfield::Error>(())
    /// ```
    pub fn find_mesh_path(&mut self, map: &Map, request: &MeshRequest) -> Result<PathInfo> {
        let View { content, surface, index: (mesh, regions) } = map.mesh(request.profile)?;
        let (frame, body_size) = (&content.frame, surface.mover.body_size);
        let start = frame.end(&surface, request.start, body_size, "the start")?;
        let goal = frame.end(&surface, request.goal, body_size, "the goal")?;
        let first = frame.grid_point(0, request.start, body_size, "the start")?;
        let last = frame.grid_point(0, request.goal, body_size, "the goal")?;
        self.forget();
        let (mut end, mut expanded) = (start.map_or(frame.lattice.cell_at(first), |start| start.home), 0);
        let outcome = match (start, goal) {
            (None, _) => Outcome::StartBlocked,
            (_, None) => Outcome::GoalBlocked,
            (Some(start), Some(goal)) if regions.region(start.home) != regions.region(goal.home) => {
                Outcome::Unreachable
            }
            (Some(start), Some(goal)) => {
                self.mesh.find(&mesh, start, goal)?;
                let (off_grid, bends) = (&mut self.off_grid, &self.mesh.bends);
                off_grid.points.make_room(bends.len() + 2)?;
                let inner = bends.iter().map(|bend| frame.world_point(0, bend.grid_point(), body_size));
                let points = [request.start].into_iter().chain(inner).chain([request.goal]);
                off_grid.points.extend(points.map(PathPoint::from));
                off_grid.points.dedup();
                let grid_points = bends.iter().map(|bend| bend.grid_point()).chain([last]);
                let (length, _) =
                    grid_points.fold((0.0, first), |(sum, from), to| (sum + (to - from).length(), to));
                off_grid.cost = length * cell_cost(surface.summary.least);
                off_grid.may_touch_corners = true;
                (end, expanded) = (goal.home, self.mesh.expanded);
                Outcome::Found
            }
        };
        Ok(PathInfo { end: frame.cell(end), ..self.off_grid.info(outcome, content.revision, expanded) })
    }
}
