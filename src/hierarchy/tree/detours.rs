//! What a path loses by crossing a sector's side at a portal and not at the best cell, where costs vary.
//!
//! The loss is weighed against what any path that crosses there must pay nearby. So a road, a ford or the narrowest
//! part of a swamp gets a portal of its own, and the middle of the swamp makes do with few.

use super::link_ends::is_long;
use crate::core::{Area, Direction, Pos, STRAIGHT, WEIGHT_LIMIT};
use crate::grid::{BLOCK, Surface};

pub(super) const MAX_CELLS: usize = BLOCK as usize + 1;
/// How many lines of cells on either side of a sector's side are read. They all lie in the two sectors.
const DEPTH: i32 = 8;
/// A side within so many cells of the end of a long link allows smaller detours. Such links cut a path into short
/// walks, and the right ones can be chosen only if those are priced closely.
pub(super) const LINK_REACH: i32 = BLOCK;
/// The longest detour, in tenths of a step: on squares, on hexes, and near a long link.
const LIMIT_ON_SQUARES: i64 = 33;
const LIMIT_ON_HEXES: i64 = 30;
const LIMIT_NEAR_LINK: i64 = 10;
/// So many cheap cells in a line are taken for a road.
const ROAD: usize = 5;
/// Stands for the weight of a blocked cell.
const BLOCKED: i32 = 4 * WEIGHT_LIMIT as i32;

/// A weight for each cell along the side.
type Line = [i32; MAX_CELLS];

pub(super) struct Detours {
    weights: Line,
    /// The weights of the two cells beside each.
    beside: [Line; 2],
    /// The weight of the ground that a path which crosses at each cell cannot help walking over.
    ground: Line,
    /// The slopes of a step to the next cell and back, as a weight.
    slopes: Line,
    /// The longest detour, in tenths of a step on that ground.
    limit: i64,
}

pub(super) fn across(along: Direction) -> Direction {
    if along == Direction::EAST { Direction::SOUTH } else { Direction::EAST }
}

impl Detours {
    /// For the `len` cells from `first` toward `along`; `None` on uniform-cost ground that is far from any long link.
    #[inline]
    pub fn read(surface: &Surface, first: Pos, along: Direction, len: usize) -> Option<Self> {
        let (last, across) = (first.steps(along, len as i32 - 1), across(along));
        let near = Area::cell(first).union(Area::cell(last)).grown(LINK_REACH);
        let (hops, stack) = (&surface.portal_hops, surface.stack);
        let is_near_link = hops.summary().has_links
            && hops.touching(stack.clip(near, first)).any(|(_, hop)| is_long(hop, stack));
        let strip = Area::cell(first.steps(across, -DEPTH)).union(Area::cell(last.steps(across, DEPTH)));
        let is_uniform = surface.summary.is_uniform() || surface.summary_over(strip).is_uniform();
        (is_near_link || !is_uniform)
            .then(|| Self::measure(surface, first, along, len, is_near_link))
            .flatten()
    }

    fn measure(
        surface: &Surface,
        first: Pos,
        along: Direction,
        len: usize,
        is_near_link: bool,
    ) -> Option<Self> {
        let weight = |pos| {
            surface.weights.get(pos).filter(|weight| weight.is_open()).map(|weight| weight.get() as i32)
        };
        let (mut least, mut greatest) = (BLOCKED, 0);
        let mut line = |depth: i32| {
            let (mut line, first) = ([BLOCKED; MAX_CELLS], first.steps(across(along), depth));
            for (cell, slot) in (0..).zip(&mut line[..len]) {
                if let Some(weight) = weight(first.steps(along, cell)) {
                    (*slot, least, greatest) = (weight, least.min(weight), greatest.max(weight));
                }
            }
            line
        };
        let (weights, beside) = (line(0), [line(-1), line(1)]);
        // The cheapest way to each cell from the strip's edge, a line at a time.
        let approaches = [-1, 1].map(|sign| {
            (1..=DEPTH).rev().fold([0; MAX_CELLS], |further: Line, depth| {
                let line = line(sign * depth);
                let mut costs = std::array::from_fn(|cell| further[cell] + line[cell]);
                // A path can also arrive along a road that runs beside the side.
                for (cost, road) in costs[ROAD / 2..].iter_mut().zip(line.windows(ROAD)) {
                    *cost = (*cost)
                        .min(road.iter().fold(0, |most, &weight| weight.max(most)) * (DEPTH + 1 - depth));
                }
                least_around(&costs)
            })
        });
        let mut slopes = [0; MAX_CELLS];
        for (cell, slope) in (0..).zip(&mut slopes[..len - 1]).filter(|_| surface.summary.sloped) {
            let (near, far) = (first.steps(along, cell), first.steps(along, cell + 1));
            if surface.moves[near].has(along) {
                *slope =
                    ((surface.slope_cost(near, far) + surface.slope_cost(far, near)).0 / STRAIGHT) as i32;
            }
        }
        let nearest = beside.each_ref().map(least_around);
        let ground = std::array::from_fn(|cell| {
            let through = approaches[0][cell] + weights[cell] + approaches[1][cell];
            (through / (2 * DEPTH + 1)).min(weights[cell].max(nearest[0][cell]).max(nearest[1][cell]))
        });
        let usual = if surface.lattice.is_hex() { LIMIT_ON_HEXES } else { LIMIT_ON_SQUARES };
        let limit = if is_near_link { LIMIT_NEAR_LINK } else { usual };
        let varies = least < greatest || slopes != [0; MAX_CELLS];
        (is_near_link || varies).then_some(Self { weights, beside, ground, slopes, limit })
    }

    /// Adds to the portals of a run, on the cheapest ground first, until none of its `crossings` is too far from one.
    pub fn with_enough_portals(&self, crossings: u32, mut portals: u32) -> u32 {
        let (mut far, mut new) = (crossings, portals);
        loop {
            for cell in ones(far) {
                if ones(new)
                    .any(|portal| self.detour(cell, portal) <= self.limit * i64::from(self.ground[cell]))
                {
                    far &= !(1 << cell);
                }
            }
            // Of equal cells, the one with the most others like it on both sides.
            let room = |cell: usize| (far >> cell).trailing_ones().min((far << (31 - cell)).leading_ones());
            let order =
                |&cell: &usize| (self.ground[cell], self.weights[cell], std::cmp::Reverse(room(cell)));
            let Some(cell) = ones(far).min_by_key(order) else { return portals };
            (new, portals) = (1 << cell, portals | 1 << cell);
        }
    }

    /// About what a path that would cross at `cell` loses by going along the side to a portal and back, in tenths.
    fn detour(&self, cell: usize, portal: usize) -> i64 {
        // There and back, on the side itself or on the lines beside it.
        let lateral =
            |at: usize| i64::from((2 * self.weights[at]).min(self.beside[0][at] + self.beside[1][at]));
        let own = lateral(cell);
        let step = |at: usize| {
            // Where the ground on both sides is no worse, it moves over gradually, for a fraction of that.
            let is_open =
                self.beside.iter().all(|line| line[at] == BLOCKED || 4 * i64::from(line[at]) <= 3 * own);
            10 * lateral(at) - if is_open { 8 * lateral(at).min(own) } else { 0 }
        };
        let steps = if cell < portal { cell + 1..portal + 1 } else { portal..cell };
        let slopes: i32 = self.slopes[cell.min(portal)..cell.max(portal)].iter().sum();
        steps.map(step).sum::<i64>() + 10 * i64::from(slopes + self.weights[portal] - self.weights[cell])
    }
}

/// For each cell, the least of its own value and its neighbours'.
fn least_around(line: &Line) -> Line {
    std::array::from_fn(|cell| {
        line[cell.saturating_sub(1)].min(line[cell]).min(line[(cell + 1).min(MAX_CELLS - 1)])
    })
}

/// The numbers of the set bits.
fn ones(bits: u32) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}
