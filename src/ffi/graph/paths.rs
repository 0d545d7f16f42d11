//! Paths on a graph.

use super::wf_graph;
use crate::core::{Error, Point, ensure};
use crate::ffi::arguments::{Growable, List, Report, array, descriptor, flags, size_through};
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::map::wf_map;
use crate::ffi::query::{wf_path_info, wf_query};
use crate::ffi::search::chosen_search;
use crate::ffi::status::wf_status;
use crate::graph::Sight;
use crate::path::PathPoint;
use crate::query::{GraphGoal, GraphRequest, GraphStart};

/// Graph path flag: the path begins at `start_position`, and goes straight to the nearest node.
pub const WF_GRAPH_PATH_FROM_POSITION: u32 = 1;
/// Graph path flag: the path ends at `goal_position`, straight from the nearest node.
pub const WF_GRAPH_PATH_TO_POSITION: u32 = 2;
/// Graph path flag: the request's `ceiling` is set.
pub const WF_GRAPH_PATH_CEILING: u32 = 4;
/// Graph path flag: list what is expanded, for wf_query_visited_nodes.
pub const WF_GRAPH_PATH_RECORD_VISITED: u32 = 8;

/// A request for a path on a graph. At most one of WF_GRAPH_PATH_TO_POSITION, `goal_tags` and `goals` may be set;
/// with none, the goal is the node `goal`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_graph_request {
    pub struct_size: u32,
    /// WF_GRAPH_PATH_* flags.
    pub flags: u32,
    /// The id of the node where the mover is.
    pub start: u32,
    /// The id of the node where it should be.
    pub goal: u32,
    /// With WF_GRAPH_PATH_FROM_POSITION, where the mover is.
    pub start_position: Point,
    /// With WF_GRAPH_PATH_TO_POSITION, where it should be.
    pub goal_position: Point,
    /// The floor of `start_position`.
    pub start_floor: u32,
    /// The floor of `goal_position`.
    pub goal_floor: u32,
    /// Unless zero, the goal is whichever node with all of these tags is cheapest to reach.
    pub goal_tags: u32,
    /// With `map`, the number of the mover's profile.
    pub profile: u32,
    /// Unless it is the null handle, the map on which the line between a position and its node must be clear.
    /// That line then costs what it does on the map; otherwise it costs its length.
    pub map: wf_map,
    /// With WF_GRAPH_PATH_CEILING, the most that the path may cost.
    pub ceiling: f64,
    /// Unless null, the goal is whichever of these nodes is cheapest to reach.
    pub goals: *const u32,
    pub goal_count: usize,
    /// Nodes that the path must not enter. A start node among them is ignored.
    pub avoid: *const u32,
    pub avoid_count: usize,
    /// A WF_ALGORITHM_*. The default finds a cheapest path.
    pub algorithm: u32,
    /// As in a wf_path_request.
    pub heuristic: u32,
    /// As in a wf_path_request.
    pub weight: f64,
    /// The most nodes to expand before giving up with WF_OUTCOME_OVER_LIMIT. Zero is a million for iterative
    /// deepening, and no limit for the others.
    pub work_limit: u64,
}

// SAFETY: `repr(C)`; its 4-byte numbers come in pairs before the 8-byte ones, and so do its pointers and counts.
unsafe impl Growable for wf_graph_request {
    const FIRST_SIZE: usize = size_through!(work_limit);
    const UNIT: usize = align_of::<usize>();
}

impl wf_graph_request {
    /// The request's ends, ceiling and search, given its list of goals.
    fn decode<'a>(&self, goals: &'a [u32]) -> Outcome<GraphRequest<'a>> {
        let known = [
            WF_GRAPH_PATH_FROM_POSITION,
            WF_GRAPH_PATH_TO_POSITION,
            WF_GRAPH_PATH_CEILING,
            WF_GRAPH_PATH_RECORD_VISITED,
        ];
        let ([from_position, to_position, capped, records], ceiling) =
            (flags(self.flags, known, "the request")?, self.ceiling);
        ensure!(capped || ceiling == 0.0, "the ceiling is {ceiling}, but WF_GRAPH_PATH_CEILING is not set");
        let start = if from_position {
            GraphStart::Position(PathPoint::new(self.start_floor, self.start_position))
        } else {
            GraphStart::Node(self.start)
        };
        let goal = match (to_position, self.goal_tags, self.goals.is_null()) {
            (false, 0, true) => GraphGoal::Node(self.goal),
            (true, 0, true) => GraphGoal::Position(PathPoint::new(self.goal_floor, self.goal_position)),
            (false, 0, false) => GraphGoal::Nodes(goals),
            (false, tags, true) => GraphGoal::Tagged(tags),
            _ => Err(Error::InvalidArgument("the request has more than one kind of goal".into()))?,
        };
        Ok(GraphRequest {
            ceiling: if capped { ceiling } else { f64::INFINITY },
            search: chosen_search(self.algorithm, self.heuristic, self.weight, self.work_limit, records)?,
            ..GraphRequest::new(start, goal)
        })
    }
}

/// Finds a path on a graph, which wf_query_nodes, wf_query_positions and wf_path_set_from_query then read.
/// On a visibility graph a position is joined to every corner that it sees, and is blocked inside a wall; the
/// request's `map` plays no part.
///
/// In `info`, `cell_count` is the number of its points, `revision` is the graph's, and `end` is zero. The start
/// or goal is blocked if it is a position with no node to join, and the goal also if every node that it names
/// is avoided or none has its tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_find_graph_path(
    query: wf_query,
    graph: wf_graph,
    request: *const wf_graph_request,
    info: *mut wf_path_info,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let (given, info) = unsafe { (descriptor(request, "request")?, Report::new(info, "info")?) };
        // SAFETY: the same.
        let (goals, avoid) = unsafe {
            (array(given.goals, given.goal_count, "goals")?, array(given.avoid, given.avoid_count, "avoid")?)
        };
        let map = (given.map.id != 0).then(|| given.map.get()).transpose()?;
        let sight = map.as_deref().map(|map| Sight { map, profile: given.profile });
        let request = GraphRequest { sight, avoid, ..given.decode(goals)? };
        info.write(query.with(|query| Ok(query.find_graph_path(&*graph.get()?, &request)?))?.into());
        Ok(())
    })
}

/// Lists the ids of the nodes of the last path, in order. If the last search gave no path on a graph, it gives
/// WF_ERROR_NO_RESULT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_nodes(
    query: wf_query,
    ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let ids = unsafe { List::new(ids, capacity, count, "ids")? };
        query.with(|query| match query.nodes() {
            [] => Err(Error::NoResult("the query's last search gave no path of nodes".into()).into()),
            nodes => ids.fill(nodes.len(), |ids| ids.copy_from_slice(nodes)),
        })
    })
}
