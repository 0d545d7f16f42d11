//! Exact searches over a surface.

mod best_first;
pub(crate) mod classic;
mod goal;
mod heuristic;
pub(crate) mod jump;
mod nearby;
mod pages;
mod queue;
mod tiled;

pub(crate) use best_first::{BestFirst, SearchParams};
pub use goal::Goal;
pub(crate) use goal::GoalArea;
pub(crate) use heuristic::GoalHeuristic;
pub(crate) use nearby::Nearest;
pub(crate) use queue::Queue;
pub(crate) use tiled::{Directory, PITCH, Place, TileSearch, TileState, TileStore};
