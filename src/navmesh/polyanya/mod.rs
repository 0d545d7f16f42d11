//! Shortest any-angle paths over the mesh by Polyanya, after Cui, Harabor and Grastien, "Compromise-free
//! Pathfinding on a Navigation Mesh" (2017).
//!
//! A node is a cone of sight from a root through a side. Expanding it splits the cone among the far sides of the
//! polygon beyond; where the cone's edge passes a convex corner, that corner becomes the root of its shadow. Cones
//! are closed and never of zero width: a line that grazes corners is the edge of a cone on each of its free sides,
//! so collinear points need no case of their own. Floats only order the queue and compare lengths.

mod expand;

use super::cone::Cone;
use super::tile::{Neighbour, PolygonSide, ends};
use super::{Mesh, SideId};
use crate::core::Result;
use crate::grid::sight::{End, Spot};
use crate::memory::{TryGrow, make_heap_room};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const UNSEEN: u32 = u32::MAX;

/// A point where a path starts or bends.
#[derive(Clone, Copy)]
struct Root {
    at: Spot,
    length: f64,
    parent: u32,
    /// Its index in `shortest`.
    bend: u32,
}

#[derive(Clone, Copy)]
struct SearchNode {
    root: u32,
    /// The side that the cone leaves by. Without a cone, the root is a gap and this side begins there.
    side: SideId,
    cone: Option<Cone>,
}

/// A corner that a cone's edge has passed.
#[derive(Clone, Copy)]
struct Turn {
    root: u32,
    /// Begins at the corner.
    side: SideId,
    ray: Spot,
    /// Whether `ray` is the cone's low edge.
    is_low: bool,
}

/// The scratch of a search, and its last path.
#[derive(Default)]
pub(crate) struct MeshSearch {
    /// The corners where the last path bends, in order.
    pub bends: Vec<Spot>,
    pub expanded: u64,
    goal: Spot,
    /// The length and last root of the shortest path so far.
    best: (f64, u32),
    goal_polygons: Vec<SideId>,
    /// The sides into the dead ends that hold the goal, sorted, and the tiles that have any goal polygon.
    ways_to_goal: Vec<SideId>,
    goal_tiles: [u32; 4],
    roots: Vec<Root>,
    /// The shortest length to each bend of the tiles seen so far, after one for the start.
    shortest: Vec<f64>,
    /// Where each tile's bends begin in `shortest`.
    pages: Vec<u32>,
    seen_tiles: Vec<u32>,
    nodes: Vec<SearchNode>,
    /// The open list. Each key has the f-value's bits above the node's inverted number, so that the newest of
    /// equals comes first.
    queue: BinaryHeap<Reverse<u64>>,
    /// Successors that have not been queued yet.
    fresh: Vec<SearchNode>,
    turns: Vec<Turn>,
}

impl MeshSearch {
    /// Makes [`Self::bends`] those of a shortest path between two ends in one region.
    pub fn find(&mut self, mesh: &Mesh, start: End, goal: End) -> Result<()> {
        self.begin(mesh, goal)?;
        self.shortest.try_push(0.0)?;
        self.roots.try_push(Root { at: start.spot, length: 0.0, parent: 0, bend: 0 })?;
        self.expand_root(mesh, 0, start.cells)?;
        while let Some(node) = self.next_node(mesh)? {
            self.expanded += 1;
            let side = &mesh.sides(node.side.tile)[usize::from(node.side.index)];
            match node.cone {
                Some(cone) => {
                    let entry = mesh.twin(node.side.tile, side);
                    self.look(mesh, node.root, entry, entry.index, cone)?;
                }
                None => self.expand_root(mesh, node.root, expand::across_gap(mesh, node.side))?,
            }
        }
        self.trace()
    }

    fn begin(&mut self, mesh: &Mesh, goal: End) -> Result<()> {
        self.seen_tiles.drain(..).for_each(|tile| self.pages[tile as usize] = UNSEEN);
        self.pages.try_resize(self.pages.len().max(mesh.tiles.len()), UNSEEN)?;
        self.goal_polygons.clear();
        self.ways_to_goal.clear();
        self.roots.clear();
        self.shortest.clear();
        self.nodes.clear();
        self.queue.clear();
        self.fresh.clear();
        self.turns.clear();
        (self.goal, self.best, self.expanded) = (goal.spot, (f64::INFINITY, 0), 0);
        self.goal_tiles = [UNSEEN; 4];
        for (slot, tile) in self.goal_tiles.iter_mut().zip(super::tiles_over(goal.cells).cells()) {
            *slot = mesh.number_of(tile);
        }
        for polygon in mesh.polygons_at(goal.spot, goal.cells) {
            self.goal_polygons.try_push(polygon)?;
            let (sides, mut inner) = (mesh.sides(polygon.tile), polygon.index);
            let way_in = |index: u16| {
                let PolygonSide { neighbour, twin, .. } = sides[usize::from(index)];
                (neighbour == Neighbour::Polygon && sides[usize::from(twin)].neighbour == Neighbour::DeadEnd)
                    .then_some(twin)
            };
            while let Some(index) = sides[usize::from(inner)].polygon().find_map(way_in) {
                self.ways_to_goal.try_push(SideId { index, ..polygon })?;
                inner = index;
            }
        }
        self.ways_to_goal.sort_unstable();
        Ok(())
    }

    /// Queues the last expansion's successors, and takes the node to expand next.
    #[inline(always)]
    fn next_node(&mut self, mesh: &Mesh) -> Result<Option<SearchNode>> {
        while let Some(turn) = self.turns.pop() {
            self.turn(mesh, turn)?;
        }
        // A single successor is expanded at once, with no heuristic.
        if let [SearchNode { cone: Some(_), .. }] = self.fresh[..] {
            return Ok(self.fresh.pop());
        }
        let more = self.fresh.len();
        self.nodes.make_room(more)?;
        make_heap_room(&mut self.queue, more)?;
        let mut least = u64::MAX;
        for node in self.fresh.drain(..) {
            let root = &self.roots[node.root as usize];
            let goal = self.goal - root.at;
            let (low_end, high_end) = ends(mesh.sides(node.side.tile), node.side.index);
            let rest = match node.cone {
                Some(cone) => cone.distance_through(low_end - root.at, high_end - root.at, goal),
                None => goal.units().length(),
            };
            // Subtracting one ulp undoes any rounding up, so the estimate stays a lower bound.
            let estimate = ((root.length + rest) as f32).to_bits().saturating_sub(1);
            let key = u64::from(estimate) << 32 | u64::from(!(self.nodes.len() as u32));
            self.nodes.push(node);
            if least != u64::MAX {
                self.queue.push(Reverse(key.max(least)));
            }
            least = least.min(key);
        }
        // The best successor is often the best of all, and then skips the queue.
        let mut next = (least != u64::MAX).then(|| match self.queue.peek_mut() {
            Some(mut top) if top.0 < least => std::mem::replace(&mut top.0, least),
            _ => least,
        });
        while let Some(key) = next.take().or_else(|| self.queue.pop().map(|key| key.0)) {
            if f64::from(f32::from_bits((key >> 32) as u32)) >= self.best.0 {
                break;
            }
            let node = self.nodes[!(key as u32) as usize];
            let root = &self.roots[node.root as usize];
            if root.length <= self.shortest[root.bend as usize] {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// Follows the best path back, leaving out the corners that it passes without bending.
    fn trace(&mut self) -> Result<()> {
        assert!(self.best.0.is_finite(), "the mesh joins all of a region");
        self.bends.clear();
        let (mut root, mut after) = (self.best.1, self.goal);
        while root != 0 {
            let Root { at, parent, .. } = self.roots[root as usize];
            if (after - at).cross(self.roots[parent as usize].at - at) != 0 {
                self.bends.try_push(at)?;
                after = at;
            }
            root = parent;
        }
        self.bends.reverse();
        Ok(())
    }
}
