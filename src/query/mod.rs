//! Path queries: the choice of algorithm, and their results.
//!
//! A query keeps scratch and its last result, and no version of any map. What it has done before never
//! changes an answer.

mod answer;
mod avoid;
mod batch;
mod cache;
mod classic;
mod escape;
mod fast;
mod found;
mod graph;
mod job;
mod kept;
mod mesh;
mod partial;
mod range;
mod request;
mod solver;
mod spare;
mod trail;
mod trial;

use crate::core::{Cell, Cost, Pos, Result, Vec2};
use crate::grid::{Frame, Route, Surface};
use crate::influence::InfluenceCost;
use crate::map::{Indexes, Map, View};
use crate::search::GoalArea;
use solver::Solver;
use std::sync::Arc;

pub use crate::search::Goal;
pub use crate::search::classic::{Algorithm, DEFAULT_DEEPENING_LIMIT, Heuristic, MAX_WEIGHT, Search};
pub use cache::MAX_CACHED_PATHS;
pub(crate) use found::Found;
pub use graph::{GraphGoal, GraphRequest, GraphStart};
pub(crate) use kept::{Answer, Question};
pub use mesh::MeshRequest;
pub use range::{RangeInfo, RangeRequest};
pub use request::{Outcome, PathInfo, PathLink, PathRequest};
pub(crate) use spare::Spare;

/// Searches any map, and holds the last result. Keep one for each thread: once warm it allocates nothing.
///
/// ```
/// use wayfield::{Cell, Map, Outcome, PathRequest, Query};
///
/// let map = Map::new(8, 8)?;
/// let mut query = Query::new();
/// let info = query.find_path(&map, &PathRequest::new(Cell::new(0, 0), Cell::new(5, 0)))?;
/// assert_eq!((info.outcome, info.cost), (Outcome::Found, 5.0));
/// assert_eq!(query.cells().count(), 6);
/// # Ok::<(), wayfield::Error>(())
/// ```
#[derive(Default)]
pub struct Query {
    solver: Solver,
    /// The request's goals.
    goal_areas: Vec<GoalArea>,
    /// The start, or the cells where an escape from it may come out.
    starts: Vec<Pos>,
    /// For a partial path, the index of each goal and the point to come near.
    aims: Vec<(usize, Vec2)>,
    /// Of the map that the last result is on.
    origin: Option<Origin>,
    route: Route,
    has_path: bool,
    /// What the last path was found under, for a [`Path`](crate::Path) that is made from it.
    pub(crate) influence: Option<InfluenceCost>,
    /// The last path, if it was found on a graph or mesh.
    trail: trail::Trail,
    node_lists: graph::NodeLists,
    mesh: crate::navmesh::MeshSearch,
    /// The cells of the last range, in order of cost, while the solver's search still holds the ways to them.
    range: Vec<(Cost, Pos)>,
    range_start: Option<Pos>,
    batch: batch::Batch,
    cache: cache::Cache,
}

/// What is kept of a map, so that a result can be read in its terms.
struct Origin {
    frame: Arc<Frame>,
    body_size: u8,
    revision: u64,
}

impl Origin {
    /// Keeps the frame if it is the same, since threads would contend for its count.
    #[inline]
    fn set(origin: &mut Option<Self>, frame: &Arc<Frame>, body_size: u8, revision: u64) {
        let kept = origin.take().map(|origin| origin.frame).filter(|kept| Arc::ptr_eq(kept, frame));
        *origin = Some(Self { frame: kept.unwrap_or_else(|| frame.clone()), body_size, revision });
    }

    fn copy(origin: &mut Option<Self>, other: &Option<Self>) {
        other.iter().for_each(|other| Self::set(origin, &other.frame, other.body_size, other.revision));
    }
}

impl Query {
    /// A query with no result.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a path, which [`Self::cells`] and its kin then give. Having none is an [`Outcome`], not an error.
    pub fn find_path(&mut self, map: &Map, request: &PathRequest) -> Result<PathInfo> {
        let search = |query: &mut Self| query.answer(map, request, true);
        if !self.cache.is_on() {
            return search(self);
        }
        let version = map.content()?.version();
        self.find_cached(version, request, search)
    }

    /// [`Self::find_path`] by the default search, for a caller that goes on to use the same version of the map. The
    /// view has what the request [needs](PathRequest::needs).
    pub(crate) fn find_path_in(&mut self, view: &View<Indexes>, request: &PathRequest) -> Result<PathInfo> {
        let search = |query: &mut Self| query.answer_in(view, request, true);
        if self.cache.is_on() {
            self.find_cached(view.content.version(), request, search)
        } else {
            search(self)
        }
    }

    /// Answers a request without making its path, which is quicker in fast mode. The outcome is the one that
    /// [`Self::find_path`] gives, and the cost is an upper bound on its cost. The query is left with no path.
    pub fn estimate_path(&mut self, map: &Map, request: &PathRequest) -> Result<PathInfo> {
        self.answer(map, request, false)
    }

    /// The last path, if there is one.
    #[inline]
    pub(crate) fn found(&self) -> Option<Found<'_>> {
        let Origin { frame, body_size, .. } = self.origin.as_ref().filter(|_| self.has_path)?;
        Some(Found { route: &self.route, frame, body_size: *body_size })
    }

    /// Drops the last result, once a new request is known to be sound.
    fn forget(&mut self) {
        (self.has_path, self.range_start) = (false, None);
        self.influence = None;
        self.range.clear();
        self.trail.clear();
        self.solver.classic.forget();
        (self.solver.expanded, self.solver.tree_work) = (0, 0);
    }

    /// Records where a new result lies.
    fn place(&mut self, frame: &Arc<Frame>, surface: &Surface, revision: u64) {
        Origin::set(&mut self.origin, frame, surface.mover.body_size, revision);
    }

    /// Describes the result that the query now holds.
    fn info(&self, outcome: Outcome, cost: Cost, end: Cell) -> PathInfo {
        let found = self.found();
        PathInfo {
            outcome,
            cost: cost.in_cells(),
            cell_count: found.map_or(0, |found| found.route.cell_count()),
            turning_point_count: found.map_or(0, Found::turn_count),
            link_count: found.map_or(0, |found| found.route.hop_count()),
            end,
            goal_index: 0,
            revision: self.origin.as_ref().map_or(0, |origin| origin.revision),
            expanded: self.solver.expanded,
            tree_work: self.solver.tree_work,
        }
    }
}

impl std::fmt::Debug for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Query").field("has_path", &self.has_path).finish_non_exhaustive()
    }
}
