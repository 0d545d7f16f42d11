//! Turns a plan into steps, by replacing its edges with those of the level below until they cross sectors.
//!
//! A whole level is done at a time, so the loads for one edge need not wait for those of the last.

use super::climb::Climb;
use super::leaf::Way;
use super::node::{Node, Via};
use super::patch::{Walk, index_in};
use super::search::{Plan, TreeSearch};
use super::{Tree, ancestor, child, child_number};
use crate::core::{Pos, Result};
use crate::grid::{Hop, Route, Surface};
use crate::memory::TryGrow;

/// A portal, link end or goal on a coarse route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Waypoint {
    pub pos: Pos,
    /// The hop that arrives here, unless the way from the last waypoint is a walk.
    pub hop: Option<Hop>,
}

/// The way between two places on the outline of the part `at`, or a link to the cell `at`.
#[derive(Clone, Copy)]
struct Edge {
    at: Pos,
    from: u16,
    to: u16,
    /// Filled in at the leaves.
    packed_walk: u32,
}

impl Edge {
    const LINK: u16 = u16::MAX;
}

#[derive(Default)]
pub(super) struct Unpacker {
    edges: Vec<Edge>,
    lower: Vec<Edge>,
    /// The vertices still to be reached within one node, last first.
    ahead: Vec<usize>,
}

impl Unpacker {
    /// Leaves the route's sector crossings in `edges`, and returns its first and last vertices in the
    /// sectors of its ends.
    #[inline(never)]
    fn descend(&mut self, tree: &Tree, ends: [&Climb; 2], top: usize, pivot: usize) -> Result<[usize; 2]> {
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
            for edge in self.edges.iter().filter(|edge| edge.from != Edge::LINK) {
                let node = tree.node(level, edge.at);
                let [from, to] = [edge.from, edge.to].map(|place| node.pivots() + usize::from(place));
                std::hint::black_box(node.touch(from, to));
            }
            for index in 0..self.edges.len() {
                let edge = self.edges[index];
                if edge.from == Edge::LINK {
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
                Via::Pivot(pivot) => {
                    self.ahead.try_push(std::mem::replace(&mut to, pivot))?;
                    continue;
                }
                Via::Child(number) => Edge {
                    at: child(at, number),
                    from: places[from][number],
                    to: places[to][number],
                    packed_walk: 0,
                },
                Via::Link => {
                    Edge { at: position(tree, level, at, to), from: Edge::LINK, to: 0, packed_walk: 0 }
                }
            };
            self.lower.try_push(edge)?;
            let Some(next) = self.ahead.pop() else { return Ok(()) };
            (from, to) = (to, next);
        }
    }
}

/// The cell of a node's vertex.
fn position(tree: &Tree, level: usize, at: Pos, vertex: usize) -> Pos {
    let (number, place) = tree.node(level, at).holder(vertex);
    let below = child(at, number);
    match level - 1 {
        0 => tree.leaves[below].position(below, place),
        level => position(tree, level, below, tree.node(level, below).pivots() + place),
    }
}

fn hop(surface: &Surface, from: Pos, to: Pos) -> Hop {
    *surface.hops.between(from, to).expect("the tree's links are the surface's")
}

impl TreeSearch {
    /// Writes the taut route of the last plan, which must have found one on this surface and tree.
    pub fn unpack(&mut self, surface: &Surface, tree: &Tree, route: &mut Route) -> Result<()> {
        route.restart(self.start);
        self.tightener.clear();
        match (self.plan, &self.local) {
            (Plan::Meeting { level, pivot }, _) => {
                self.unpack_meeting(surface, tree, (level, pivot), route)?
            }
            (Plan::Local(goal), Some(patch)) => {
                let [at, target] = [goal, self.start].map(|pos| index_in(self.from_start.sector, pos));
                self.tightener.walk_back(Walk { first_moves: &patch.first_moves(0), at, target })?;
            }
            _ => {}
        }
        self.tightener.pull(surface, tree.step_bits.as_ref(), route)
    }

    /// Leaves the walk after the last link in the tightener.
    fn unpack_meeting(
        &mut self,
        surface: &Surface,
        tree: &Tree,
        (level, pivot): (usize, usize),
        route: &mut Route,
    ) -> Result<()> {
        let [first, last] = self.unpacker.descend(tree, [&self.from_start, &self.to_goal], level, pivot)?;
        let goal = self.goal_by(surface, tree, last);
        let (tightener, edges) = (&mut self.tightener, &mut self.unpacker.edges);
        // A loop of nothing but loads lets their cache misses overlap.
        for edge in edges.iter_mut().filter(|edge| edge.from != Edge::LINK) {
            edge.packed_walk = tree.leaves[edge.at].packed_walk(edge.from.into(), edge.to.into());
        }
        let (start_sector, goal_sector) = (self.from_start.sector, self.to_goal.sector);
        tightener.walk(tree.leaves[start_sector].steps(start_sector, self.start, first, Way::FromCell))?;
        for edge in edges {
            if edge.packed_walk != 0 {
                tightener.extend(edge.packed_walk)?;
            } else if edge.from == Edge::LINK {
                tightener.pull(surface, tree.step_bits.as_ref(), route)?;
                route.hop(hop(surface, route.end(), edge.at))?;
            } else {
                tightener.walk(tree.leaves[edge.at].steps_between(edge.from.into(), edge.to.into()))?;
            }
        }
        tightener.walk_back(tree.leaves[goal_sector].steps(goal_sector, goal, last, Way::ToCell))
    }

    /// Lists the last plan's portals, link ends and goal, without finding the steps between them.
    pub fn waypoints(&mut self, surface: &Surface, tree: &Tree, waypoints: &mut Vec<Waypoint>) -> Result<()> {
        waypoints.clear();
        let mut here = self.start;
        let mut visit = |pos: Pos, by_link: bool| match std::mem::replace(&mut here, pos) {
            from if from == pos => Ok(()),
            from => waypoints.try_push(Waypoint { pos, hop: by_link.then(|| hop(surface, from, pos)) }),
        };
        match self.plan {
            Plan::None => Ok(()),
            Plan::Local(goal) => visit(goal, false),
            Plan::Meeting { level, pivot } => {
                let [first, last] =
                    self.unpacker.descend(tree, [&self.from_start, &self.to_goal], level, pivot)?;
                let portal = |sector: Pos, vertex: usize| tree.leaves[sector].position(sector, vertex);
                visit(portal(self.from_start.sector, first), false)?;
                for edge in &self.unpacker.edges {
                    let by_link = edge.from == Edge::LINK;
                    visit(if by_link { edge.at } else { portal(edge.at, edge.to.into()) }, by_link)?;
                }
                visit(self.goal_by(surface, tree, last), false)
            }
        }
    }

    /// The goal that gave a vertex of the goals' sector its cost.
    fn goal_by(&self, surface: &Surface, tree: &Tree, vertex: usize) -> Pos {
        let (sector, goals) = (self.to_goal.sector, &self.goals[self.best_goals.clone()]);
        let cost = |goal: Pos| tree.leaves[sector].cost(surface, sector, goal, vertex, Way::ToCell).to_bits();
        goals[1..].iter().fold(goals[0], |best, &goal| if cost(goal) < cost(best) { goal } else { best })
    }
}
