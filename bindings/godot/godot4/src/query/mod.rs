//! `WayfieldQuery`: its settings and constants. `searches` has its searches, and `results` reads what they found.

pub mod goal;
pub mod goal_set;
mod results;
mod searches;
mod vision;

use crate::influence::WayfieldInfluence;
use godot::prelude::*;
use wayfield::{PathInfo, Query};

/// Searches maps, graphs and meshes, and holds the last result.
///
/// Its properties apply to every search that it makes. A search returns an `OUTCOME_` constant, or -1 if it was
/// refused; then `get_cells`, `get_positions` and `get_cost` read the path. After a refused search there is
/// nothing to read. Keep one query for each thread, and use it again.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldQuery {
    query: Query,
    /// The path that can be read.
    last: Option<PathInfo>,
    cache_size: usize,
    /// The number of the mover's profile.
    #[var]
    profile: u32,
    /// `WayfieldMap.MODE_FAST` or `WayfieldMap.MODE_OPTIMAL`.
    #[var]
    mode: i64,
    /// If no goal on a map can be reached, go as near as there is a way.
    #[var]
    allow_partial: bool,
    /// If the start cell is blocked, first walk out of what covers it, to a nearest open one. Only for paths of cells.
    #[var]
    allow_escape: bool,
    /// A `TIE_BREAK_` constant: which of the paths of cells that cost the same to give.
    #[var]
    tie_break: i64,
    /// The most that a path on a map or a graph may cost.
    #[var]
    #[init(val = f64::INFINITY)]
    ceiling: f64,
    /// Cells that a path on a map or a range must not cover, such as other units'.
    #[var]
    avoid: Array<Vector2i>,
    /// Whether the cells to `avoid` stop a diagonal step as walls do. Only for paths of cells and ranges.
    #[var]
    block_corners: bool,
    /// Zones of control: a path of cells or a range that enters one of these cells goes no further.
    #[var]
    zones: Array<Vector2i>,
    /// Cells that a path of cells or a range may pass but not end on, such as allies'.
    #[var]
    pass_only: Array<Vector2i>,
    /// Nodes that a path on a graph must not enter.
    #[var]
    avoid_nodes: PackedInt64Array,
    /// Rectangles that are walls for this query's paths and ranges alone.
    #[var]
    trial_walls: Array<Rect2i>,
    /// An extra cost for a path on a map or a range, such as danger.
    #[var]
    influence: Option<Gd<WayfieldInfluence>>,
    /// What the influence's values are multiplied by.
    #[var]
    #[init(val = 1.0)]
    influence_scale: f32,
    /// An `ALGORITHM_` constant, for paths of cells and of nodes.
    #[var]
    algorithm: i64,
    /// A `HEURISTIC_` constant, for the kinds of A*. It changes the work and never the promise about the cost.
    #[var]
    heuristic: i64,
    /// The bound of `ALGORITHM_WEIGHTED_A_STAR`.
    #[var]
    #[init(val = 1.5)]
    weight: f64,
    /// The most cells or nodes that a chosen algorithm may expand; 0 for no limit.
    #[var]
    work_limit: i64,
    /// Whether searches list what they expand, for `get_visited_cells` and `get_visited_nodes`. Batches and jobs do not.
    #[var]
    record_visited: bool,
}

#[godot_api]
impl WayfieldQuery {
    /// There is a path to a goal.
    #[constant]
    const OUTCOME_FOUND: i64 = 0;
    /// No goal can be reached; the path leads as near as it can.
    #[constant]
    const OUTCOME_PARTIAL: i64 = 1;
    /// No goal can be reached.
    #[constant]
    const OUTCOME_UNREACHABLE: i64 = 2;
    /// The body does not fit on the start.
    #[constant]
    const OUTCOME_START_BLOCKED: i64 = 3;
    /// The body fits on no goal.
    #[constant]
    const OUTCOME_GOAL_BLOCKED: i64 = 4;
    /// No path is within the ceiling. A costlier one may exist.
    #[constant]
    const OUTCOME_OVER_CEILING: i64 = 5;
    /// The search used up its work limit. A path may exist.
    #[constant]
    const OUTCOME_OVER_LIMIT: i64 = 6;
    /// `TIE_BREAK_STRAIGHT` on hexes and with four neighbours, and otherwise `TIE_BREAK_ANY`.
    #[constant]
    const TIE_BREAK_DEFAULT: i64 = 0;
    /// Whichever path the search finds, which takes the least time.
    #[constant]
    const TIE_BREAK_ANY: i64 = 1;
    /// One that follows the straight line, between obstacles too.
    #[constant]
    const TIE_BREAK_STRAIGHT: i64 = 2;
    /// The one with the fewest turns of all cheapest paths.
    #[constant]
    const TIE_BREAK_FEWEST_TURNS: i64 = 3;
    /// On a map, what the mode uses. On a graph, a cheapest path.
    #[constant]
    const ALGORITHM_DEFAULT: i64 = 0;
    /// The fewest moves, whatever they cost.
    #[constant]
    const ALGORITHM_BREADTH_FIRST: i64 = 1;
    /// Some path, often a very long one.
    #[constant]
    const ALGORITHM_DEPTH_FIRST: i64 = 2;
    /// A cheapest path, found by spreading evenly.
    #[constant]
    const ALGORITHM_DIJKSTRA: i64 = 3;
    /// A cheapest path, found by heading for the goal.
    #[constant]
    const ALGORITHM_A_STAR: i64 = 4;
    /// A path of at most `weight` times the least cost.
    #[constant]
    const ALGORITHM_WEIGHTED_A_STAR: i64 = 5;
    /// A cheapest path, by depth-first passes under a rising bound.
    #[constant]
    const ALGORITHM_ITERATIVE_DEEPENING: i64 = 6;
    /// A cheapest path, by searching from both ends.
    #[constant]
    const ALGORITHM_BIDIRECTIONAL: i64 = 7;
    /// On a map, a walk over open ground. On a graph, the straight line.
    #[constant]
    const HEURISTIC_DEFAULT: i64 = 0;
    /// The straight line.
    #[constant]
    const HEURISTIC_EUCLIDEAN: i64 = 1;
    /// The sum of the gaps along both axes.
    #[constant]
    const HEURISTIC_MANHATTAN: i64 = 2;
    /// Straight and diagonal steps.
    #[constant]
    const HEURISTIC_OCTILE: i64 = 3;
    /// The greater of the gaps along both axes.
    #[constant]
    const HEURISTIC_CHEBYSHEV: i64 = 4;
}
