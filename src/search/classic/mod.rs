//! The classic searches, each written once over a [`Space`], which a grid and a graph both are.
//!
//! Every order is total, so a path and the nodes visited on the way depend on the space and the choice alone.

mod bidirectional;
mod choice;
mod deepening;
mod estimate;
mod frontier;
mod grid;
mod labels;
mod unweighted;

use crate::core::Result;
use crate::memory::TryGrow;
use crate::runtime::Meter;
use frontier::{Frontier, Order};

pub use choice::{Algorithm, DEFAULT_DEEPENING_LIMIT, Heuristic, MAX_WEIGHT, Search};
pub(crate) use estimate::{Estimate, Metric};
pub(crate) use grid::GridSpace;

/// A cost above every real one, and so a ceiling that stops nothing.
pub(crate) const UNREACHED: u64 = u64::MAX;

/// Numbered nodes, the moves between them, and one request's ends. No path costs 2^63.
pub(crate) trait Space {
    /// Every node is below this.
    fn node_bound(&self) -> u32;

    fn start(&self) -> u32;

    fn goals(&self) -> impl Iterator<Item = u32>;

    fn is_goal(&self, node: u32) -> bool;

    /// A lower bound on the cost to a goal. It never falls by more than the cost of a move.
    fn estimate(&self, node: u32) -> u64;

    /// Gives the other end and the cost of each move that leaves a node, or that enters it, in a fixed order.
    fn moves(&self, node: u32, entering: bool, each: impl FnMut(u32, u64) -> Result<()>) -> Result<()>;
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// [`Classic::path`] is the way to a goal.
    Found,
    Unreachable,
    OverCeiling,
    OverLimit,
}

impl Ending {
    fn pathless(met_ceiling: bool) -> Self {
        if met_ceiling { Self::OverCeiling } else { Self::Unreachable }
    }
}

/// Counts one request's expansions against its limit, and lists them if that was asked for.
#[derive(Default)]
pub(crate) struct Work {
    pub expanded: u64,
    limit: u64,
    pub is_recording: bool,
    pub visited: Vec<u32>,
}

impl Work {
    pub fn begin(&mut self, search: &Search) {
        (self.expanded, self.limit, self.is_recording) = (0, search.limit(), search.record_visited);
        self.visited.clear();
    }

    /// Counts the expansion of a node, unless the limit has been reached.
    #[inline]
    fn count(&mut self, node: u32) -> Result<bool> {
        if self.expanded == self.limit {
            return Ok(false);
        }
        self.expanded += 1;
        if self.is_recording {
            self.visited.try_push(node)?;
        }
        Ok(true)
    }
}

/// A node that waits in a list, with the way to it.
#[derive(Clone, Copy)]
struct Pending {
    node: u32,
    parent: u32,
    cost: u64,
}

/// The scratch of every classic search, which allocates nothing once it has done the like before.
#[derive(Default)]
pub(crate) struct Classic {
    /// The nodes of the last path, both ends included.
    pub path: Vec<u32>,
    pub work: Work,
    forward: Frontier,
    backward: Frontier,
    pending: Vec<Pending>,
}

impl Classic {
    /// Runs a checked choice, on what is left of the work that [`Work::begin`] allowed.
    ///
    /// [`Algorithm::Default`] is an A* whose path does not depend on the estimate: of the cheapest paths it has
    /// the fewest moves, and then, from the goal back, the lowest nodes.
    pub async fn run(
        &mut self,
        space: &impl Space,
        search: &Search,
        ceiling: u64,
        meter: &Meter,
    ) -> Result<Ending> {
        let (weight, is_canonical) = match search.algorithm {
            Algorithm::BreadthFirst => return self.breadth_first(space, meter).await,
            Algorithm::DepthFirst => return self.depth_first(space, meter).await,
            Algorithm::IterativeDeepening => return self.deepen(space, ceiling, meter).await,
            Algorithm::Bidirectional => return self.meet(space, ceiling, meter).await,
            Algorithm::Default => (Order::ONE, true),
            Algorithm::Dijkstra => (0, false),
            Algorithm::AStar => (Order::ONE, false),
            // Rounding the weight down keeps the bound.
            Algorithm::WeightedAStar(weight) => ((weight * Order::ONE as f64) as u64, false),
        };
        self.best_first(space, Order { weight, is_canonical, ceiling }, meter).await
    }

    /// The node before `node` on the way that the last best-first search found to it, if there is one.
    pub fn parent(&self, node: u32) -> Option<u32> {
        self.forward.labels.way_back(node).nth(1)
    }

    /// Dijkstra's search (1959), A* (Hart, Nilsson and Raphael, 1968) and weighted A* (Pohl, 1970).
    async fn best_first(&mut self, space: &impl Space, order: Order, meter: &Meter) -> Result<Ending> {
        self.forward.begin(space, order, false, [space.start()])?;
        while let Some(node) = self.forward.pop() {
            if !self.work.count(node)? {
                return Ok(Ending::OverLimit);
            }
            meter.spend(1).await;
            if space.is_goal(node) {
                return self.trace(node);
            }
            self.forward.expand(space, node, |_, _| ())?;
        }
        Ok(Ending::pathless(self.forward.met_ceiling))
    }

    /// Makes the path the way from the start to `end`.
    fn trace(&mut self, end: u32) -> Result<Ending> {
        self.path.clear();
        self.forward.labels.way_back(end).try_for_each(|node| self.path.try_push(node))?;
        self.path.reverse();
        Ok(Ending::Found)
    }
}
