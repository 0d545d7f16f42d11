//! Searches of the grid's own cells: a walk along the straight line, and then A* with a work limit. They need no
//! index, so they answer most requests before the library could have repaired one.
//!
//! Nothing is kept between searches, so whether one gives up depends only on the cells and the request.

use super::cells::{Cells, SOLID};
use super::weights::COSTS;
use crate::filled;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use wayfield::{Cell, Diagonals, PathRequest, Result};

/// The lengths of steps, in the library's ratio, so that both searches take the same paths to be cheapest.
const STRAIGHT: u64 = 408;
const DIAGONAL: u64 = 577;
/// The straight ones come first.
const STEPS: [(i32, i32); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
/// How many cells A* may expand. That takes about as long as the library needs after an edit.
const WORK_LIMIT: usize = 1024;
/// The widths of the lowest parts of a priority. The 40 bits above hold twice the work limit in the costliest steps.
const NUMBER_BITS: u32 = 14;
const STEPS_BITS: u32 = 10;
const _: () = assert!(8 * WORK_LIMIT < 1 << NUMBER_BITS);

/// The cost of each terrain in 256ths, which is exact.
static WEIGHTS: [u32; 256] = {
    let (mut weights, mut terrain) = ([0; 256], 0);
    while terrain < 256 {
        weights[terrain] = (COSTS[terrain] * 256.0) as u32;
        terrain += 1;
    }
    weights
};

/// A cell, as its index and the way from it to the goal.
#[derive(Clone, Copy)]
struct Place {
    index: u32,
    gap: (i32, i32),
}

/// The cells as one request sees them.
struct View<'a> {
    terrain: &'a [u8],
    stride: i32,
    cheapest: u8,
    /// How many of the two cells beside a diagonal step must be open; 3 if there are no such steps.
    open_sides_needed: u8,
    start: Place,
    goal: Cell,
}

impl View<'_> {
    fn has_diagonals(&self) -> bool {
        self.open_sides_needed < 3
    }

    #[inline(always)]
    fn beside(&self, Place { index, gap }: Place, x: i32, y: i32) -> Place {
        Place { index: index.wrapping_add_signed(y * self.stride + x), gap: (gap.0 - x, gap.1 - y) }
    }

    #[inline(always)]
    fn terrain(&self, place: Place) -> u8 {
        self.terrain[place.index as usize]
    }

    #[inline(always)]
    fn allows_diagonal(&self, from: Place, x: i32, y: i32) -> bool {
        let is_open = |x, y| u8::from(self.terrain(self.beside(from, x, y)) != SOLID);
        is_open(x, 0) + is_open(0, y) >= self.open_sides_needed
    }

    /// What it costs to enter a place by one of [`STEPS`].
    #[inline(always)]
    fn step_cost(&self, direction: usize, to: Place) -> u64 {
        (if direction < 4 { STRAIGHT } else { DIAGONAL }) * u64::from(WEIGHTS[usize::from(self.terrain(to))])
    }

    fn cell(&self, place: Place) -> Cell {
        Cell::new(self.goal.x - place.gap.0, self.goal.y - place.gap.1)
    }

    /// The heuristic: the cost and number of steps over open cells of the cheapest terrain.
    #[inline(always)]
    fn estimate(&self, place: Place) -> (u64, u64) {
        let (x, y) = (u64::from(place.gap.0.unsigned_abs()), u64::from(place.gap.1.unsigned_abs()));
        let diagonals = if self.has_diagonals() { x.min(y) } else { 0 };
        let length = (x + y) * STRAIGHT - diagonals * (2 * STRAIGHT - DIAGONAL);
        (length * u64::from(WEIGHTS[usize::from(self.cheapest)]), x + y - diagonals)
    }

    /// A measure of the distance from the line between the start and the goal.
    #[inline(always)]
    fn aside(&self, Place { gap, .. }: Place) -> u64 {
        let line = self.start.gap;
        (i64::from(gap.0) * i64::from(line.1) - i64::from(gap.1) * i64::from(line.0)).unsigned_abs()
    }

    /// Walks to the goal by steps that cost no more than the heuristic says, as near the line as it can. So if it
    /// gets there, no path is cheaper.
    fn walk_line(&self, path: &mut Vec<Cell>) -> bool {
        let mut at = self.start;
        path.push(self.cell(at));
        while at.gap != (0, 0) {
            let (x, y, lead) = (at.gap.0.signum(), at.gap.1.signum(), at.gap.0.abs() - at.gap.1.abs());
            let step = |x, y| self.beside(at, x, y);
            let ((a, may_a), (b, may_b)) = if self.has_diagonals() {
                let along = if lead > 0 { step(x, 0) } else { step(0, y) };
                ((along, lead != 0), (step(x, y), (x * y != 0) & self.allows_diagonal(at, x, y)))
            } else {
                ((step(x, 0), x != 0), (step(0, y), y != 0))
            };
            let can_a = may_a & (self.terrain(a) == self.cheapest);
            let can_b = may_b & (self.terrain(b) == self.cheapest);
            if !(can_a | can_b) {
                path.clear();
                return false;
            }
            at = if can_a & (!can_b | (self.aside(a) <= self.aside(b))) { a } else { b };
            path.push(self.cell(at));
        }
        true
    }
}

/// A cell that A* has reached.
#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    place: Place,
    is_closed: bool,
}

/// Room for searches.
pub struct NearSearch {
    /// For each cell, the number of its node if that node is of this cell. So it is never cleared.
    numbers: Vec<u16>,
    nodes: Vec<Node>,
    /// Priorities: how far the estimated cost is above the start's, then the steps left, then the node's number.
    open: BinaryHeap<Reverse<u64>>,
    /// The open nodes whose estimated cost is that of the last node expanded, with the next one last.
    ties: Vec<u16>,
}

impl NearSearch {
    pub fn new(cells: &Cells) -> Result<Self> {
        let numbers = filled(cells.terrain().len(), 0)?;
        Ok(Self { numbers, nodes: Vec::new(), open: BinaryHeap::new(), ties: Vec::new() })
    }

    /// Fills an empty `path` with a cheapest one from an open start, if there is one. Returns false if it gives up.
    pub fn find(
        &mut self,
        cells: &mut Cells,
        diagonals: Diagonals,
        request: &PathRequest,
        path: &mut Vec<Cell>,
    ) -> bool {
        let &PathRequest { start, goal, partial, .. } = request;
        let view = View {
            cheapest: cells.cheapest(),
            terrain: cells.terrain(),
            stride: cells.stride() as i32,
            open_sides_needed: match diagonals {
                Diagonals::Always => 0,
                Diagonals::OneSideFree => 1,
                Diagonals::Strict => 2,
                _ => 3,
            },
            start: Place { index: cells.index(start) as u32, gap: (goal.x - start.x, goal.y - start.y) },
            goal,
        };
        view.walk_line(path) || self.a_star(&view, partial, path)
    }

    fn a_star(&mut self, view: &View, partial: bool, path: &mut Vec<Cell>) -> bool {
        self.nodes.clear();
        self.open.clear();
        self.ties.clear();
        self.nodes.push(Node { cost: 0, place: view.start, is_closed: false });
        self.numbers[view.start.index as usize] = 0;
        self.ties.push(0);
        let mut work_left = WORK_LIMIT;
        let end = loop {
            let number_of = |Reverse(priority)| (priority % (1u64 << NUMBER_BITS)) as u16;
            let Some(number) = self.ties.pop().or_else(|| self.open.pop().map(number_of)) else {
                break partial.then(|| self.nearest_to_goal()).flatten();
            };
            let node = &mut self.nodes[usize::from(number)];
            if node.place.gap == (0, 0) {
                break Some(*node);
            }
            if !std::mem::replace(&mut node.is_closed, true) {
                if work_left == 0 {
                    return false;
                }
                work_left -= 1;
                self.expand(view, number);
            }
        };
        let parent = |node: &Node| self.parent(view, node);
        path.extend(std::iter::successors(end, parent).map(|node| view.cell(node.place)));
        path.reverse();
        true
    }

    fn expand(&mut self, view: &View, number: u16) {
        let from = self.nodes[usize::from(number)];
        let cost_of = |direction, place| from.cost + view.step_cost(direction, place);

        // Find the steps that improve on what is known, with no branch to mispredict.
        let mut better = 0u32;
        for (direction, &(x, y)) in STEPS.iter().enumerate() {
            let place = view.beside(from.place, x, y);
            let known = self.node_at(place);
            let is_better = (known.place.index != place.index) | (cost_of(direction, place) < known.cost);
            let is_allowed =
                (view.terrain(place) != SOLID) & (direction < 4 || view.allows_diagonal(from.place, x, y));
            better |= u32::from(is_better & is_allowed) << direction;
        }

        // Open their ends.
        let (least, level) = (view.estimate(view.start).0, from.cost + view.estimate(from.place).0);
        let first_tie = self.ties.len();
        while better != 0 {
            let direction = better.trailing_zeros() as usize % 8;
            better &= better - 1;
            let place = view.beside(from.place, STEPS[direction].0, STEPS[direction].1);
            let (cost, (estimate, steps)) = (cost_of(direction, place), view.estimate(place));
            let number = self.keep(Node { cost, place, is_closed: false });
            if cost + estimate == level {
                self.ties.push(number);
            } else {
                let rank = (cost + estimate - least) << STEPS_BITS | steps.min((1 << STEPS_BITS) - 1);
                self.open.push(Reverse(rank << NUMBER_BITS | u64::from(number)));
            }
        }

        // At most two steps keep the estimate. The one nearer the line goes first.
        let aside = |number: u16| view.aside(self.nodes[usize::from(number)].place);
        if let [a, b] = &mut self.ties[first_tie..]
            && aside(*a) < aside(*b)
        {
            std::mem::swap(a, b);
        }
    }

    /// A place's node if it has one, and otherwise that of another place.
    #[inline(always)]
    fn node_at(&self, place: Place) -> &Node {
        &self.nodes[usize::from(self.numbers[place.index as usize]).min(self.nodes.len() - 1)]
    }

    /// Of the nodes that a cheapest path to this one can come from, the nearest to the line.
    fn parent(&self, view: &View, node: &Node) -> Option<Node> {
        let candidates = STEPS.iter().enumerate().filter_map(|(direction, &(x, y))| {
            let place = view.beside(node.place, x, y);
            let from = self.node_at(place);
            let leads_here = (from.place.index == place.index)
                & (from.cost + view.step_cost(direction, node.place) == node.cost);
            (leads_here && (direction < 4 || view.allows_diagonal(node.place, x, y))).then_some(from)
        });
        candidates.min_by_key(|from| view.aside(from.place)).copied()
    }

    /// Makes this its cell's node, and gives its number.
    #[inline(always)]
    fn keep(&mut self, node: Node) -> u16 {
        let number = &mut self.numbers[node.place.index as usize];
        match self.nodes.get_mut(usize::from(*number)).filter(|known| known.place.index == node.place.index) {
            Some(known) => *known = node,
            None => {
                *number = self.nodes.len() as u16;
                self.nodes.push(node);
            }
        }
        *number
    }

    /// Of all nodes, the nearest in a straight line, and of those the cheapest.
    fn nearest_to_goal(&self) -> Option<Node> {
        let distance = |(x, y): (i32, i32)| i64::from(x).pow(2) + i64::from(y).pow(2);
        self.nodes.iter().min_by_key(|node| (distance(node.place.gap), node.cost)).copied()
    }
}
