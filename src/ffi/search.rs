//! Choosing a classic search, and reading what it visited.

use super::arguments::{Choices, List};
use super::guard::{Outcome, guard};
use super::query::wf_query;
use super::status::wf_status;
use crate::core::{Cell, ensure};
use crate::query::{Algorithm, Heuristic, Search};

/// On a map, what the request's mode uses. On a graph, a cheapest path by A* or from the graph's table.
pub const WF_ALGORITHM_DEFAULT: u32 = 0;
/// Breadth-first search: the fewest moves, whatever they cost. It takes no ceiling.
pub const WF_ALGORITHM_BREADTH_FIRST: u32 = 1;
/// Depth-first search: some path, often a very long one. It takes no ceiling.
pub const WF_ALGORITHM_DEPTH_FIRST: u32 = 2;
/// Dijkstra's algorithm: a cheapest path, found with no heuristic.
pub const WF_ALGORITHM_DIJKSTRA: u32 = 3;
/// A*: a cheapest path, found with a heuristic.
pub const WF_ALGORITHM_ASTAR: u32 = 4;
/// Weighted A*: a path of at most `weight` times the least cost.
pub const WF_ALGORITHM_WEIGHTED_ASTAR: u32 = 5;
/// IDA*: a cheapest path, by depth-first passes under a rising bound.
pub const WF_ALGORITHM_ITERATIVE_DEEPENING: u32 = 6;
/// A cheapest path, by Dijkstra's search from both ends.
pub const WF_ALGORITHM_BIDIRECTIONAL: u32 = 7;

/// On a map, the length of a walk over open ground. On a graph, the straight line.
pub const WF_HEURISTIC_DEFAULT: u32 = 0;
/// The straight line.
pub const WF_HEURISTIC_EUCLIDEAN: u32 = 1;
/// The sum of the distances along both axes.
pub const WF_HEURISTIC_MANHATTAN: u32 = 2;
/// Straight and diagonal steps.
pub const WF_HEURISTIC_OCTILE: u32 = 3;
/// The greater of the distances along both axes.
pub const WF_HEURISTIC_CHEBYSHEV: u32 = 4;

const HEURISTICS: Choices<Heuristic> = Choices(&[
    (WF_HEURISTIC_DEFAULT, Heuristic::Default),
    (WF_HEURISTIC_EUCLIDEAN, Heuristic::Euclidean),
    (WF_HEURISTIC_MANHATTAN, Heuristic::Manhattan),
    (WF_HEURISTIC_OCTILE, Heuristic::Octile),
    (WF_HEURISTIC_CHEBYSHEV, Heuristic::Chebyshev),
]);

/// The search that a request's fields choose.
#[inline]
pub(super) fn chosen_search(
    algorithm: u32,
    heuristic: u32,
    weight: f64,
    work_limit: u64,
    record_visited: bool,
) -> Outcome<Search> {
    let algorithms = Choices(&[
        (WF_ALGORITHM_DEFAULT, Algorithm::Default),
        (WF_ALGORITHM_BREADTH_FIRST, Algorithm::BreadthFirst),
        (WF_ALGORITHM_DEPTH_FIRST, Algorithm::DepthFirst),
        (WF_ALGORITHM_DIJKSTRA, Algorithm::Dijkstra),
        (WF_ALGORITHM_ASTAR, Algorithm::AStar),
        (WF_ALGORITHM_ITERATIVE_DEEPENING, Algorithm::IterativeDeepening),
        (WF_ALGORITHM_BIDIRECTIONAL, Algorithm::Bidirectional),
    ]);
    let algorithm = if algorithm == WF_ALGORITHM_WEIGHTED_ASTAR {
        Algorithm::WeightedAStar(weight)
    } else {
        ensure!(weight == 0.0, "the weight is {weight}, but only weighted A* takes one");
        algorithms.decode(algorithm, "algorithm")?
    };
    let heuristic = HEURISTICS.decode(heuristic, "heuristic")?;
    Ok(Search {
        algorithm,
        heuristic,
        work_limit: Some(work_limit).filter(|&limit| limit > 0),
        record_visited,
    })
}

/// Lists the cells that the last search on a map expanded, in order. For jump point search (JPS) they are the jump
/// points that it found; for the search by tiles, the cells that it gave a cost. Without WF_PATH_RECORD_VISITED it
/// gives WF_ERROR_NO_RESULT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_visited_cells(
    query: wf_query,
    cells: *mut Cell,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let cells = unsafe { List::new(cells, capacity, count, "cells")? };
        query.with(|query| {
            let visited = query.visited_cells()?;
            cells.give(|| visited.clone())
        })
    })
}

/// Lists the ids of the nodes that the last search on a graph expanded, in order. Without
/// WF_GRAPH_PATH_RECORD_VISITED it gives WF_ERROR_NO_RESULT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_visited_nodes(
    query: wf_query,
    ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> wf_status {
    guard(|| {
        // SAFETY: the header's rule on pointers.
        let ids = unsafe { List::new(ids, capacity, count, "ids")? };
        query.with(|query| {
            let visited = query.visited_nodes()?;
            ids.fill(visited.len(), |ids| ids.copy_from_slice(visited))
        })
    })
}
