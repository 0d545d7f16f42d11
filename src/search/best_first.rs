//! A* (Hart, Nilsson and Raphael, 1968) over any surface; without a heuristic it is Dijkstra's search.
//!
//! The caller expands cells one at a time, so one search serves paths, floods and work in slices. Each cell
//! comes once, with its final cost, in an order that depends on the parameters and the sources alone.

use super::pages::{Arrival, Page, Pages};
use super::{GoalHeuristic, Queue};
use crate::core::{Area, Cost, DIAGONAL, Direction, Pos, Result, STRAIGHT, Weight};
use crate::grid::{CostView, Hop, Leg, Route, Run};
use crate::memory::TryGrow;
use crate::runtime::Meter;

/// Where a search may go and what it pays. It must stay the same from [`BestFirst::begin`] on.
#[derive(Clone, Copy)]
pub(crate) struct SearchParams<'a> {
    pub costs: CostView<'a>,
    /// No cell outside is entered.
    pub bounds: Area,
    /// No cell is entered whose cost and estimate come to more.
    pub ceiling: Cost,
    pub heuristic: GoalHeuristic,
}

impl<'a> SearchParams<'a> {
    /// The whole map, with no ceiling and no heuristic.
    pub fn new(costs: impl Into<CostView<'a>>) -> Self {
        let costs = costs.into();
        Self { costs, bounds: costs.surface.area(), ceiling: Cost::INFINITE, heuristic: GoalHeuristic::BLIND }
    }

    /// The most that a step raises cost and estimate together, where that is known.
    fn spread(&self) -> Cost {
        let summary = self.costs.surface.summary;
        if summary.sloped || self.costs.extra.is_some() {
            return Cost::INFINITE;
        }
        let longest = self.costs.surface.step_length(Direction::new(1)).max(DIAGONAL);
        Cost::of(longest, u64::from(summary.greatest) + u64::from(summary.least))
    }
}

/// A search and its scratch, which allocates nothing once it has done the like before.
#[derive(Default)]
pub(crate) struct BestFirst {
    queue: Queue,
    pages: Pages,
    /// Each hop that lowered a cell's cost, in order.
    hops: Vec<Hop>,
    /// The route being traced, from its end back.
    legs: Vec<Leg>,
    expanded: u64,
    met_ceiling: bool,
}

impl BestFirst {
    /// Starts afresh from open cells that are not avoided, each with its cost so far.
    pub fn begin(&mut self, params: &SearchParams, sources: &[(Pos, Cost)]) -> Result<()> {
        (self.expanded, self.met_ceiling) = (0, false);
        self.hops.clear();
        self.pages.reset(params.costs.surface.area())?;
        let bits = sources.iter().fold(params.costs.cost_bits(), |bits, (_, cost)| bits | cost.0);
        self.queue.reset(bits, params.spread())?;
        sources
            .iter()
            .try_for_each(|&(pos, cost)| self.offer(params, pos, Arrival::SOURCE, |_| cost).map(drop))
    }

    /// Expands cells, each with its cost, until `stop` accepts one or none is left. It can be called again.
    pub fn run(
        &mut self,
        params: &SearchParams,
        mut stop: impl FnMut(Pos, Cost) -> Result<bool>,
    ) -> Result<Option<(Pos, Cost)>> {
        let surface = params.costs.surface;
        let lengths = [STRAIGHT, surface.step_length(Direction::new(1))];
        let (sloped, linked) = (surface.summary.sloped, !surface.hops.is_empty());
        while let Some(pos) = self.queue.pop() {
            let (page, index) = (self.pages.open(&params.costs, pos)?, Page::index(pos));
            if page.arrivals[index].is_settled() {
                continue;
            }
            page.arrivals[index] = page.arrivals[index].settled();
            self.expanded += 1;
            let cost = page.costs[index];
            for direction in page.improving_moves(index, lengths) {
                let next = pos.step(direction);
                let base = if sloped { cost + surface.slope_cost(pos, next) } else { cost };
                let price = |weight| base + Cost::of(lengths[direction.index() % 2], weight);
                self.offer(params, next, Arrival::step(direction), price)?;
            }
            if linked {
                self.take_hops(params, pos, cost)?;
            }
            if stop(pos, cost)? {
                return Ok(Some((pos, cost)));
            }
        }
        Ok(None)
    }

    /// Expands cells until one has `arrived` or none is left, in slices.
    pub async fn seek(
        &mut self,
        params: &SearchParams<'_>,
        mut arrived: impl FnMut(Pos) -> Result<bool>,
        meter: &Meter,
    ) -> Result<Option<(Pos, Cost)>> {
        loop {
            let (before, mut left, mut found) = (self.expanded, meter.left(), false);
            let last = self.run(params, |pos, _| {
                (left, found) = (left - 1, arrived(pos)?);
                Ok(found || left == 0)
            })?;
            meter.spend(self.expanded - before).await;
            if found || last.is_none() {
                return Ok(last);
            }
        }
    }

    #[inline(never)]
    fn take_hops(&mut self, params: &SearchParams, pos: Pos, cost: Cost) -> Result<()> {
        for hop in params.costs.hops_leaving(pos) {
            if self.offer(params, hop.to, Arrival::HOP, |_| cost + params.costs.hop_cost(hop))? {
                self.hops.try_push(*hop)?;
            }
        }
        Ok(())
    }

    /// Takes a way into `pos`, priced by the cell's weight, if it is allowed and the cheapest so far.
    #[inline(always)]
    fn offer(
        &mut self,
        params: &SearchParams,
        pos: Pos,
        arrival: Arrival,
        price: impl FnOnce(Weight) -> Cost,
    ) -> Result<bool> {
        let (page, index) = (self.pages.open(&params.costs, pos)?, Page::index(pos));
        let cost = price(page.weights[index]);
        if cost >= page.costs[index] || !params.bounds.contains(pos) {
            return Ok(false);
        }
        let priority = cost + params.heuristic.at(pos);
        if priority > params.ceiling {
            self.met_ceiling = true;
            return Ok(false);
        }
        (page.costs[index], page.arrivals[index]) = (cost, arrival);
        self.queue.push(priority, pos).map(|()| true)
    }

    /// The cost of a cell of the map, if it has been expanded.
    pub fn cost(&self, pos: Pos) -> Option<Cost> {
        let (page, index) = (self.pages.get(pos)?, Page::index(pos));
        page.arrivals[index].is_settled().then(|| page.costs[index])
    }

    /// Writes the way from a source to a cell that has been expanded.
    pub fn trace(&mut self, end: Pos, route: &mut Route) -> Result<()> {
        self.legs.clear();
        // A route's hops were taken in its own order, so one pass back over them finds them all.
        let (mut pos, mut hops) = (end, self.hops.iter().rev());
        loop {
            let arrival = self.pages.get(pos).expect("the cell was expanded").arrivals[Page::index(pos)];
            if let Some(direction) = arrival.direction() {
                pos = pos.step(direction.opposite());
                match self.legs.last_mut() {
                    Some(Leg::Walk { from, run }) if run.direction == direction => {
                        (*from, run.steps) = (pos, run.steps + 1);
                    }
                    _ => self.legs.try_push(Leg::Walk { from: pos, run: Run { direction, steps: 1 } })?,
                }
            } else if arrival == Arrival::HOP.settled() {
                let hop = *hops.find(|hop| hop.to == pos).expect("the hop was recorded");
                self.legs.try_push(Leg::Link(hop))?;
                pos = hop.from;
            } else {
                break;
            }
        }
        route.restart(pos);
        self.legs.iter().rev().try_for_each(|&leg| route.push(leg))
    }

    /// Has [`Self::trace`] enter an expanded cell by a straight step in place of a diagonal one, if that costs the same.
    pub fn prefer_straight_arrival(&mut self, costs: &CostView, pos: Pos) -> Result<()> {
        let is_as_cheap = |&direction: &Direction| {
            let from = pos.step(direction.opposite());
            costs.surface.is_open(from)
                && costs.exits(from).has(direction)
                && self.cost(from).map(|cost| cost + costs.step_cost(from, direction)) == self.cost(pos)
        };
        let straight = Direction::ALL.into_iter().step_by(2).find(is_as_cheap);
        let arrival = &mut self.pages.open(costs, pos)?.arrivals[Page::index(pos)];
        if let Some(straight) = straight.filter(|_| arrival.direction().is_some_and(Direction::is_diagonal)) {
            *arrival = Arrival::step(straight).settled();
        }
        Ok(())
    }

    /// The cost of a step between cells that have been expanded, on ground with no slopes; or infinity.
    #[inline]
    pub fn step_cost(&self, from: Pos, direction: Direction, length: u64) -> Cost {
        let to = from.step(direction);
        let is_move = self.pages.get(from).is_some_and(|page| page.moves[Page::index(from)].has(direction));
        let page = is_move
            .then(|| self.pages.get(to))
            .flatten()
            .filter(|page| page.arrivals[Page::index(to)].is_settled());
        page.map_or(Cost::INFINITE, |page| Cost::of(length, page.weights[Page::index(to)]))
    }

    /// The number of cells expanded since the search began.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Whether the ceiling has turned any move away.
    pub fn met_ceiling(&self) -> bool {
        self.met_ceiling
    }
}
