//! The plain A* that speed-ups are measured against: a binary heap, flat arrays and stamped scratch.
//!
//! It copies its moves from [`Map::neighbours`] beforehand, so it serves any kind of map and calls nothing
//! in the library while it is timed. Cells with the same moves share one list, which keeps it in cache.

use crate::timed;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::mem::take;
use std::time::Duration;
use wayfield::{COST_STEP, Cell, Map, Rect, Tiling};

/// Lengths in the library's ratio, so that equal paths tie exactly.
const STRAIGHT: i64 = 408;
const DIAGONAL: i64 = 577;
/// Every cell's cost is a multiple of this.
const FINEST: f64 = COST_STEP / 16.0;
/// The units in a cost of 1.
const ONE: f64 = STRAIGHT as f64 / FINEST;

/// A query that has a path, as the yardstick answered it.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// Where it starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The least cost.
    pub cost: f64,
    /// How long the yardstick took.
    pub time: Duration,
}

/// A step or link. It costs `length` times the weight of the cell entered, plus `extra`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Move {
    dx: i32,
    dy: i32,
    length: i64,
    extra: i64,
}

/// One profile's moves on a map, as they were when it was made, and the scratch to search them.
pub struct Yardstick {
    bounds: Rect,
    tiling: Tiling,
    /// By cell, in units of [`FINEST`]; zero where blocked.
    weights: Vec<u32>,
    least_weight: i64,
    /// By cell, its place in `move_lists`.
    list_numbers: Vec<u32>,
    move_lists: Vec<Vec<Move>>,
    /// The far end and the cost of each link that is cheaper than walking could ever be.
    shortcuts: Vec<(Cell, i64)>,
    /// By cell, the least that it could cost to walk to a shortcut. Empty if there are none.
    to_shortcut: Vec<i64>,
    best: Vec<i64>,
    stamps: Vec<u32>,
    stamp: u32,
    /// The least estimate first, and of those the furthest along.
    open: BinaryHeap<(Reverse<i64>, i64, u32)>,
}

impl Yardstick {
    /// Copies a profile's moves.
    pub fn new(map: &Map, profile: u32) -> Result<Self> {
        let bounds = map.bounds();
        let mut costs = vec![0.0; bounds.cells().count()];
        map.cell_costs(profile, bounds, &mut costs)?;
        let weight = |&cost: &f32| if cost.is_finite() { (f64::from(cost) / FINEST) as u32 } else { 0 };
        let weights: Vec<u32> = costs.iter().map(weight).collect();
        let mut yardstick = Self {
            bounds,
            tiling: map.tiling(),
            least_weight: weights.iter().copied().filter(|&weight| weight > 0).min().unwrap_or(0).into(),
            weights,
            list_numbers: Vec::new(),
            move_lists: Vec::new(),
            shortcuts: Vec::new(),
            to_shortcut: Vec::new(),
            best: vec![-1; costs.len()],
            stamps: vec![1; costs.len()],
            stamp: 1,
            open: BinaryHeap::new(),
        };
        yardstick.copy_moves(map, profile)?;
        Ok(yardstick)
    }

    fn copy_moves(&mut self, map: &Map, profile: u32) -> Result<()> {
        let (mut numbers, mut entrances, mut moves) = (HashMap::new(), Vec::new(), Vec::new());
        for from in self.bounds.cells() {
            moves.clear();
            for (to, cost) in map.neighbours(profile, from)? {
                let (cost, length) = ((cost * ONE).round() as i64, self.distance(from, to));
                let extra = cost - length * i64::from(self.weights[self.index(to)]);
                moves.push(Move { dx: to.x - from.x, dy: to.y - from.y, length, extra });
                if cost < length * self.least_weight {
                    entrances.push(from);
                    self.shortcuts.push((to, cost));
                }
            }
            if !numbers.contains_key(&moves) {
                numbers.insert(moves.clone(), self.move_lists.len() as u32);
                self.move_lists.push(moves.clone());
            }
            self.list_numbers.push(numbers[&moves]);
        }
        let nearest = |cell| entrances.iter().map(|&entrance| self.least_walk(cell, entrance)).min();
        self.to_shortcut = self.bounds.cells().map_while(nearest).collect();
        Ok(())
    }

    /// Whether the cell is on the map and the profile can stand there.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && self.weights[self.index(cell)] > 0
    }

    /// Times a search between open cells; `None` if there is no path.
    pub fn trial(&mut self, start: Cell, goal: Cell) -> Option<Trial> {
        // A way through shortcuts walks to one, and takes one from which it walks to the goal.
        let last_shortcut = self.shortcuts.iter().map(|&(end, cost)| cost + self.least_walk(end, goal)).min();
        let (cost, time) = timed(|| match last_shortcut {
            None => self.search::<false>(start, Some(goal), |this, cell, _| this.least_walk(cell, goal)),
            Some(last) => self.search::<false>(start, Some(goal), |this, cell, index| {
                this.least_walk(cell, goal).min(this.to_shortcut[index] + last)
            }),
        });
        Some(Trial { start, goal, cost: cost? as f64 / ONE, time })
    }

    /// Dijkstra's costs from an open cell to every cell, row by row; infinite where there is no path.
    pub fn costs_from(&mut self, start: Cell) -> Vec<f64> {
        self.search::<false>(start, None, |_, _, _| 0);
        self.reached()
    }

    /// The same from every cell to an open one, and the time of the search. Every move must have its reverse, and
    /// cost only the ground that it enters.
    pub fn costs_to(&mut self, goal: Cell) -> (Vec<f64>, Duration) {
        let time = timed(|| self.search::<true>(goal, None, |_, _, _| 0)).1;
        (self.reached(), time)
    }

    fn reached(&self) -> Vec<f64> {
        let cost = |(&best, &stamp)| if stamp == self.stamp { best as f64 / ONE } else { f64::INFINITY };
        self.best.iter().zip(&self.stamps).map(cost).collect()
    }

    /// The cost of going through `cells`; `None` if some pair of them has no move.
    pub fn price(&self, cells: &[Cell]) -> Option<f64> {
        let cheapest = |pair: &[Cell]| {
            let moves = self.is_open(pair[0]).then(|| self.moves::<false>(pair[0]))?;
            moves.filter(|&(to, _, _)| to == pair[1]).map(|(_, _, cost)| cost).min()
        };
        cells.windows(2).map(cheapest).sum::<Option<i64>>().map(|cost| cost as f64 / ONE)
    }

    /// The most cells that one flood reaches, among floods that between them cover the map.
    pub fn largest_region(&self) -> Vec<Cell> {
        let (mut seen, mut largest) = (vec![false; self.weights.len()], Vec::new());
        let mut is_new = |index: usize| !std::mem::replace(&mut seen[index], true);
        for seed in self.bounds.cells().filter(|&cell| self.is_open(cell)) {
            let (mut region, mut done) = (Vec::from_iter(is_new(self.index(seed)).then_some(seed)), 0);
            while let Some(&cell) = region.get(done) {
                region.extend(
                    self.moves::<false>(cell).filter(|&(_, index, _)| is_new(index)).map(|(to, _, _)| to),
                );
                done += 1;
            }
            largest = std::cmp::max_by_key(largest, region, Vec::len);
        }
        largest
    }

    fn search<const BACKWARD: bool>(
        &mut self,
        start: Cell,
        goal: Option<Cell>,
        estimate: impl Fn(&Self, Cell, usize) -> i64,
    ) -> Option<i64> {
        let (mut open, mut best, mut stamps) =
            (take(&mut self.open), take(&mut self.best), take(&mut self.stamps));
        let (first, width, mut found) = (self.index(start), self.bounds.width as u32, None);
        self.stamp += 1;
        (best[first], stamps[first]) = (0, self.stamp);
        open.clear();
        open.push((Reverse(0), 0, first as u32));
        while let Some((_, cost, index)) = open.pop() {
            if cost > best[index as usize] {
                continue;
            }
            let cell =
                Cell::new(self.bounds.x + (index % width) as i32, self.bounds.y + (index / width) as i32);
            if Some(cell) == goal {
                found = Some(cost);
                break;
            }
            for (to, next, step) in self.moves::<BACKWARD>(cell) {
                if stamps[next] != self.stamp || cost + step < best[next] {
                    (best[next], stamps[next]) = (cost + step, self.stamp);
                    open.push((Reverse(cost + step + estimate(self, to, next)), cost + step, next as u32));
                }
            }
        }
        (self.open, self.best, self.stamps) = (open, best, stamps);
        found
    }

    /// Where each move from a cell leads, that cell's index, and the cost of the move or of its reverse.
    #[inline]
    fn moves<const BACKWARD: bool>(&self, from: Cell) -> impl Iterator<Item = (Cell, usize, i64)> {
        self.move_lists[self.list_numbers[self.index(from)] as usize].iter().map(move |step| {
            let to = Cell::new(from.x + step.dx, from.y + step.dy);
            let index = self.index(to);
            let entered = if BACKWARD { self.index(from) } else { index };
            (to, index, step.length * i64::from(self.weights[entered]) + step.extra)
        })
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.bounds.y) * self.bounds.width + cell.x - self.bounds.x) as usize
    }

    #[inline]
    fn least_walk(&self, from: Cell, to: Cell) -> i64 {
        self.distance(from, to) * self.least_weight
    }

    /// The length of the shortest walk on an empty map.
    #[inline]
    fn distance(&self, from: Cell, to: Cell) -> i64 {
        let hexes = |axial: fn(Cell) -> (i32, i32)| {
            let (along, across) = (axial(to).0 - axial(from).0, axial(to).1 - axial(from).1);
            i64::from(along.abs().max(across.abs()).max((along + across).abs())) * STRAIGHT
        };
        match self.tiling {
            Tiling::HexOddRows => hexes(|Cell { x, y }| (x - (y >> 1), y)),
            Tiling::HexEvenRows => hexes(|Cell { x, y }| (x - ((y + 1) >> 1), y)),
            Tiling::HexOddColumns => hexes(|Cell { x, y }| (y - (x >> 1), x)),
            Tiling::HexEvenColumns => hexes(|Cell { x, y }| (y - ((x + 1) >> 1), x)),
            _ => {
                let (across, down) = (i64::from(from.x.abs_diff(to.x)), i64::from(from.y.abs_diff(to.y)));
                across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wayfield_scenes::{Features, Rng, World, same_cost};

    #[test]
    fn costs_to_a_cell_pay_for_the_ground_entered() {
        let map = Map::from_rows("1259#.", &[], &Default::default()).unwrap();
        let (costs, _) = Yardstick::new(&map, 0).unwrap().costs_to(Cell::new(1, 0));
        assert_eq!(costs, [2.0, 0.0, 2.0, 7.0, f64::INFINITY, f64::INFINITY]);
    }

    #[test]
    fn it_agrees_with_the_model_on_every_kind_of_map() {
        for seed in 0..150 {
            let rng = &mut Rng::with_seed(seed);
            let features = Features { diagonal_costs: false, ..Features::any(rng) };
            let world = World::random(rng, 40, features);
            let Some(start) = world.random_open_cell(rng, 0) else { continue };
            let mut yardstick = Yardstick::new(&world.map, 0).unwrap();
            let expected = world.graph(0).costs(&[(world.index(start), 0.0)]);
            assert!(
                yardstick.costs_from(start).iter().zip(&expected).all(|(&a, &b)| same_cost(a, b)),
                "seed {seed}"
            );
            for goal in (0..20).filter_map(|_| world.random_open_cell(rng, 0)) {
                let cost = yardstick.trial(start, goal).map_or(f64::INFINITY, |trial| trial.cost);
                assert!(same_cost(cost, expected[world.index(goal)]), "seed {seed}, {start} to {goal}");
                assert_eq!(
                    yardstick.price(&[start, goal]).is_some(),
                    world.path_cost(0, &[start, goal]).is_some()
                );
            }
        }
    }
}
