//! Turns a plan into steps, by replacing its edges with those of the level below until they cross sectors.
//!
//! A whole level is done at a time, so the loads for one edge need not wait for those of the last.

use super::climb::Climb;
use super::node::{EdgeKind, Node};
use super::{Tree, ancestor, child, child_number};
use crate::core::{Pos, Result};
use crate::memory::TryGrow;

/// The path between two places on the outline of the part `at`, or a link to the cell `at`.
#[derive(Clone, Copy)]
pub(super) struct RouteEdge {
    pub at: Pos,
    pub from: u16,
    pub to: u16,
    /// Filled in at the leaves.
    pub packed_walk: u32,
}

impl RouteEdge {
    pub const LINK: u16 = u16::MAX;
}

#[derive(Default)]
pub(super) struct Unpacker {
    pub edges: Vec<RouteEdge>,
    lower: Vec<RouteEdge>,
    /// The vertices still to be reached within one node, last first.
    ahead: Vec<usize>,
}

impl Unpacker {
    /// Leaves the route's sector crossings in `edges`, and returns its first and last vertices in the
    /// sectors of its ends.
    #[inline(never)]
    pub fn descend(
        &mut self,
        tree: &Tree,
        ends: [&Climb; 2],
        top: usize,
        pivot: usize,
    ) -> Result<[usize; 2]> {
        let [from_start, to_goal] = ends;
        let [mut first, mut last] = [pivot; 2];
        self.edges.clear();
        self.ahead.clear();
        for level in (1..=top).rev() {
            let [start_at, goal_at] = ends.map(|end| ancestor(end.sector, level));
            let [start_node, goal_node] = [start_at, goal_at].map(|at| tree.node(level, at));
            if level < top {
                [first, last] = [first + start_node.pivots(), last + goal_node.pivots()];
            }
            self.lower.clear();
            while let Some(nearer) = from_start.nearer(level, first) {
                self.ahead.try_push(std::mem::replace(&mut first, nearer))?;
            }
            if let Some(to) = self.ahead.pop() {
                self.split(tree, level, start_at, start_node, first, to)?;
            }
            // A loop of nothing but loads lets their cache misses overlap.
            for edge in self.edges.iter().filter(|edge| edge.from != RouteEdge::LINK) {
                let node = tree.node(level, edge.at);
                let [from, to] = [edge.from, edge.to].map(|place| node.pivots() + usize::from(place));
                std::hint::black_box(node.touch(from, to));
            }
            for index in 0..self.edges.len() {
                let edge = self.edges[index];
                if edge.from == RouteEdge::LINK {
                    self.lower.try_push(edge)?;
                } else {
                    let node = tree.node(level, edge.at);
                    let [from, to] = [edge.from, edge.to].map(|place| node.pivots() + usize::from(place));
                    self.split(tree, level, edge.at, node, from, to)?;
                }
            }
            while let Some(nearer) = to_goal.nearer(level, last) {
                self.split(tree, level, goal_at, goal_node, std::mem::replace(&mut last, nearer), nearer)?;
            }
            let below = |end: &Climb, node: &Node, vertex: usize| {
                usize::from(node.places()[vertex][child_number(ancestor(end.sector, level - 1))])
            };
            [first, last] = [below(from_start, start_node, first), below(to_goal, goal_node, last)];
            std::mem::swap(&mut self.edges, &mut self.lower);
        }
        Ok([first, last])
    }

    /// Adds to `lower` the children's edges from `from` to `to`, and on through everything in `ahead`.
    #[inline(always)]
    fn split(
        &mut self,
        tree: &Tree,
        level: usize,
        at: Pos,
        node: &Node,
        mut from: usize,
        mut to: usize,
    ) -> Result<()> {
        let places = node.places();
        loop {
            let edge = match node.via(from, to) {
                EdgeKind::Pivot(pivot) => {
                    self.ahead.try_push(std::mem::replace(&mut to, pivot))?;
                    continue;
                }
                EdgeKind::Child(number) => RouteEdge {
                    at: child(at, number),
                    from: places[from][number],
                    to: places[to][number],
                    packed_walk: 0,
                },
                EdgeKind::Link => RouteEdge {
                    at: position(tree, level, at, to),
                    from: RouteEdge::LINK,
                    to: 0,
                    packed_walk: 0,
                },
            };
            self.lower.try_push(edge)?;
            let Some(next) = self.ahead.pop() else { return Ok(()) };
            (from, to) = (to, next);
        }
    }
}

/// The cell of a node's vertex.
pub(super) fn position(tree: &Tree, level: usize, at: Pos, vertex: usize) -> Pos {
    let (number, place) = tree.node(level, at).holder(vertex);
    let below = child(at, number);
    match level - 1 {
        0 => tree.leaves[below].position(below, place),
        level => position(tree, level, below, tree.node(level, below).pivots() + place),
    }
}
