//! A caller's choice of search.

use crate::core::{Result, ensure};

/// The greatest weight of [`Algorithm::WeightedAStar`].
pub const MAX_WEIGHT: f64 = 1024.0;
/// The work limit of [`Algorithm::IterativeDeepening`] where none is given.
pub const DEFAULT_DEEPENING_LIMIT: u64 = 1_000_000;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Algorithm {
    /// On a map, what the request's mode uses. On a graph, a cheapest path by A* or from the graph's table.
    #[default]
    Default,
    /// The fewest moves, whatever they cost. It takes no ceiling.
    BreadthFirst,
    /// Some path, often a very long one. It takes no ceiling.
    DepthFirst,
    /// A cheapest path, found by spreading evenly.
    Dijkstra,
    /// A cheapest path, found by heading for the goal.
    AStar,
    /// A path of at most this many times the least cost, from 1 to [`MAX_WEIGHT`].
    WeightedAStar(f64),
    /// A cheapest path, by depth-first passes under a rising bound.
    IterativeDeepening,
    /// A cheapest path, by Dijkstra's search from both ends.
    Bidirectional,
}

/// The distance by which the three kinds of A* estimate what is left. Each is scaled so that it never
/// overestimates: the choice changes the work, and never the promise about the cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// On a map, the length of a walk over open ground. On a graph, [`Self::Euclidean`].
    #[default]
    Default,
    /// The straight line.
    Euclidean,
    /// The sum of the gaps along both axes.
    Manhattan,
    /// Straight and diagonal steps.
    Octile,
    /// The greater of the gaps along both axes.
    Chebyshev,
}

/// How to answer one request.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Search {
    /// The way to search.
    pub algorithm: Algorithm,
    /// For the three kinds of A*.
    pub heuristic: Heuristic,
    /// The most cells or nodes to expand before giving up with [`Outcome::OverLimit`](crate::Outcome).
    pub work_limit: Option<u64>,
    /// Whether the query should list what it expands.
    pub record_visited: bool,
}

impl From<Algorithm> for Search {
    fn from(algorithm: Algorithm) -> Self {
        Self { algorithm, ..Self::default() }
    }
}

impl Search {
    /// Checks the choice, for a request with this ceiling.
    pub(crate) fn check(&self, ceiling: f64) -> Result<()> {
        use Algorithm::*;
        let Self { algorithm, heuristic, .. } = *self;
        if let WeightedAStar(weight) = algorithm {
            ensure!(
                (1.0..=MAX_WEIGHT).contains(&weight),
                "the weight is {weight}; it must be from 1 to {MAX_WEIGHT}"
            );
        }
        ensure!(
            heuristic == Heuristic::Default
                || matches!(algorithm, AStar | WeightedAStar(_) | IterativeDeepening),
            "a heuristic is chosen, but only A*, weighted A* and iterative deepening take one"
        );
        ensure!(
            !ceiling.is_finite() || !matches!(algorithm, BreadthFirst | DepthFirst),
            "breadth-first and depth-first searches ignore costs, so they cannot keep to a ceiling"
        );
        Ok(())
    }

    pub(super) fn limit(&self) -> u64 {
        let deepens = self.algorithm == Algorithm::IterativeDeepening;
        self.work_limit.unwrap_or(if deepens { DEFAULT_DEEPENING_LIMIT } else { u64::MAX })
    }
}
