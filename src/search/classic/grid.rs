//! A surface as a [`Space`]: its cells are nodes, and its steps and links are moves.

use super::{Estimate, Heuristic, Metric, Space};
use crate::core::{Cost, Direction, Pos, Result, Weight, raised};
use crate::grid::{Diagonals, Plane, Route, Surface};
use crate::search::GoalHeuristic;

enum Aim {
    Walk(GoalHeuristic),
    Line(Option<Estimate>),
}

pub(crate) struct GridSpace<'a, F> {
    surface: &'a Surface,
    /// Added to the weight of each cell that a step enters.
    extra: Option<&'a Plane<Weight>>,
    start: Pos,
    /// Open cells, sorted.
    goals: &'a [Pos],
    is_avoided: F,
    aim: Aim,
    /// A node is its row shifted by this, and its column.
    shift: u32,
}

impl<'a, F: Fn(Pos) -> bool> GridSpace<'a, F> {
    pub fn new(
        surface: &'a Surface,
        extra: Option<&'a Plane<Weight>>,
        start: Pos,
        goals: &'a [Pos],
        is_avoided: F,
        heuristic: Heuristic,
    ) -> Self {
        // The heuristic has these same distances in whole numbers, so its ties are exact.
        let walks = match (surface.lattice.is_hex(), surface.mover.diagonals) {
            (true, _) => Heuristic::Default,
            (false, Diagonals::Never) => Heuristic::Manhattan,
            (false, _) => Heuristic::Octile,
        };
        let aim = if [Heuristic::Default, walks].contains(&heuristic) {
            Aim::Walk(GoalHeuristic::toward(surface, goals))
        } else {
            let (metric, centres) =
                (Metric::of(heuristic), goals.iter().map(|&goal| surface.lattice.centre(goal)));
            Aim::Line(Estimate::toward(metric, least_rate(surface, metric), centres))
        };
        let shift = (surface.area().width() as u32).next_power_of_two().trailing_zeros();
        Self { surface, extra, start, goals, is_avoided, aim, shift }
    }

    #[inline]
    fn node(&self, pos: Pos) -> u32 {
        (pos.y as u32) << self.shift | pos.x as u32
    }

    #[inline]
    pub fn pos(&self, node: u32) -> Pos {
        Pos::new((node & ((1 << self.shift) - 1)) as i32, (node >> self.shift) as i32)
    }

    #[inline]
    fn step_cost(&self, from: Pos, direction: Direction) -> Cost {
        let (surface, to) = (self.surface, from.step(direction));
        let Some(extra) = self.extra else { return surface.step_cost(from, direction) };
        let weight = raised(surface.weights[to], extra[to]);
        Cost::of(surface.step_length(direction), weight) + surface.slope_cost(from, to)
    }

    /// Writes a search's path as a route, by the cheapest move between each pair of cells, and gives its cost.
    pub fn write_route(&self, path: &[u32], route: &mut Route) -> Result<Cost> {
        route.restart(self.start);
        let mut sum = Cost::ZERO;
        for to in path[1..].iter().map(|&node| self.pos(node)) {
            let from = route.end();
            let step = { self.surface.moves[from] }.find(|&direction| from.step(direction) == to);
            let walking = step.map_or(Cost::INFINITE, |direction| self.step_cost(from, direction));
            sum += match self.surface.hops.between(from, to).filter(|hop| hop.cost < walking) {
                Some(hop) => route.hop(*hop).map(|()| hop.cost)?,
                None => route.walk(step.expect("the search took a move"), 1).map(|()| walking)?,
            };
        }
        Ok(sum)
    }
}

/// The least that any step or link costs for its length.
fn least_rate(surface: &Surface, metric: Metric) -> f64 {
    let (lattice, origin) = (surface.lattice, Pos::default());
    let rate = |from, to, cost: Cost| metric.rate(cost.0, lattice.centre(to) - lattice.centre(from));
    let steps = (0..lattice.headings())
        .map(|heading| lattice.advance(origin, heading, 1))
        .map(|to| rate(origin, to, surface.least_walking_cost(origin, to)));
    steps
        .chain(surface.hops.all().iter().map(|hop| rate(hop.from, hop.to, hop.cost)))
        .fold(f64::INFINITY, f64::min)
}

impl<F: Fn(Pos) -> bool> Space for GridSpace<'_, F> {
    fn node_bound(&self) -> u32 {
        (self.surface.area().height() as u32) << self.shift
    }

    fn start(&self) -> u32 {
        self.node(self.start)
    }

    fn goals(&self) -> impl Iterator<Item = u32> {
        self.goals.iter().map(|&goal| self.node(goal))
    }

    #[inline]
    fn is_goal(&self, node: u32) -> bool {
        self.goals.binary_search(&self.pos(node)).is_ok()
    }

    #[inline]
    fn estimate(&self, node: u32) -> u64 {
        match &self.aim {
            Aim::Walk(heuristic) => heuristic.at(self.pos(node)).0,
            Aim::Line(line) => line.map_or(0, |line| line.at(self.surface.lattice.centre(self.pos(node)))),
        }
    }

    #[inline]
    fn moves(&self, node: u32, entering: bool, mut each: impl FnMut(u32, u64) -> Result<()>) -> Result<()> {
        let (surface, pos) = (self.surface, self.pos(node));
        let mut give = |other: Pos, cost: Cost| {
            if (self.is_avoided)(other) && other != self.start {
                Ok(())
            } else {
                each(self.node(other), cost.0)
            }
        };
        if entering {
            for side in surface.entries(pos) {
                give(pos.step(side), self.step_cost(pos.step(side), side.opposite()))?;
            }
            surface.hops.entering(pos).iter().try_for_each(|hop| give(hop.from, hop.cost))
        } else {
            for side in surface.moves[pos] {
                give(pos.step(side), self.step_cost(pos, side))?;
            }
            surface.hops.leaving(pos).iter().try_for_each(|hop| give(hop.to, hop.cost))
        }
    }
}
