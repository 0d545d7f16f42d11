//! Movement range: every cell within a budget, and the way to any of them without another search.

use super::{Outcome, PathInfo, Query};
use crate::core::{Cell, Cost, Error, Pos, Rect, Result, STRAIGHT};
use crate::filter::Filter;
use crate::grid::{Frame, MoveRules};
use crate::influence::InfluenceCost;
use crate::map::Map;
use crate::memory::TryGrow;
use crate::runtime::at_once;
use crate::search::{SearchParams, Steps, TieBreak};

/// A question about where a mover can get to. Start from [`RangeRequest::new`] and change what differs.
#[derive(Clone, Copy, Debug)]
pub struct RangeRequest<'a> {
    /// Where the mover stands.
    pub start: Cell,
    /// The most that it may spend; infinity for all that it can reach.
    pub budget: f64,
    /// The number of the mover's profile.
    pub profile: u32,
    /// Cells that the body must not cover, as for [`PathRequest::avoid`](crate::PathRequest::avoid).
    pub avoid: &'a [Cell],
    /// As for [`PathRequest::trial_walls`](crate::PathRequest::trial_walls).
    pub trial_walls: &'a [Rect],
    /// An extra cost for the cells, which counts against the budget.
    pub influence: Option<&'a InfluenceCost>,
    /// As for [`PathRequest::rules`](crate::PathRequest::rules). A cell that can only be passed is not in the range.
    pub rules: MoveRules<'a>,
}

impl RangeRequest<'_> {
    /// The range of profile 0 from `start`.
    pub fn new(start: Cell, budget: f64) -> Self {
        Self {
            start,
            budget,
            profile: 0,
            avoid: &[],
            trial_walls: &[],
            influence: None,
            rules: MoveRules::default(),
        }
    }
}

/// The answer to a [`RangeRequest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RangeInfo {
    /// [`Outcome::Found`], or [`Outcome::StartBlocked`] with an empty range.
    pub outcome: Outcome,
    /// The number of cells in range, the start included.
    pub cell_count: usize,
    /// The revision of the map that was searched.
    pub revision: u64,
}

impl Query {
    /// Finds the cells within a budget, with their exact costs. The query holds them until its next search.
    pub fn find_range(&mut self, map: &Map, request: &RangeRequest) -> Result<RangeInfo> {
        let RangeRequest { start, budget, profile, avoid, trial_walls, influence, rules } = *request;
        let (view, filter) = (map.view(profile)?, Filter { profile, influence, avoid, trial_walls });
        let (frame, revision) = (&view.content.frame, view.content.revision);
        let (start, ceiling) = (frame.pos(start, "the start")?, Cost::ceiling(budget, "the budget")?);
        filter.check(frame)?;
        rules.check(frame)?;
        let walled = at_once(async |meter| filter.with_trial_walls(&view, meter).await)?;
        let surface = &*walled.as_ref().unwrap_or(&view).surface;

        self.forget();
        self.filter.set((filter, rules), frame, surface, start)?;
        let params =
            SearchParams { ceiling, ..SearchParams::new(self.filter.costs(influence, frame, surface)?) };
        let (search, fits) = (&mut self.searches.astar, surface.is_open(start));
        search.begin(&params, fits.then_some((start, Cost::ZERO)).as_slice())?;
        search.run(&params, |pos, cost| self.range.try_push((cost, pos)).map(|()| false))?;
        // The straightener cannot price slopes without the map.
        if surface.zigzags_tie() && surface.summary.sloped {
            self.range.iter().try_for_each(|&(_, pos)| search.prefer_straight_arrival(&params.costs, pos))?;
        }
        if !rules.pass_only.is_empty() {
            self.range.retain(|&(_, pos)| !params.costs.is_pass_only(pos));
        }
        self.range.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::sort_unstable);
        self.range_start = Some(start);
        let straightens = TieBreak::Default.on(surface) == TieBreak::Straight && !surface.summary.sloped;
        self.range_steps = straightens.then(|| Steps::on(surface));
        self.place(frame, surface, revision);
        let outcome = if fits { Outcome::Found } else { Outcome::StartBlocked };
        Ok(RangeInfo { outcome, cell_count: self.range.len(), revision })
    }

    /// The cells of the last range with their costs, cheapest first and then row by row.
    pub fn range(&self) -> Result<impl ExactSizeIterator<Item = (Cell, f64)> + Clone> {
        let (frame, _) = self.range_origin()?;
        Ok(self.range.iter().map(|&(cost, pos)| (frame.cell(pos), cost.in_cells())))
    }

    /// Makes the way to a cell of the last range the query's path, and keeps the range. A cell of the map that
    /// is not in it gives [`Outcome::OverCeiling`].
    pub fn range_path(&mut self, cell: Cell) -> Result<PathInfo> {
        let (frame, start) = self.range_origin()?;
        let (end, start, lattice) = (frame.pos(cell, "the cell")?, frame.cell(start), frame.lattice);
        self.has_path = false;
        let is_listed = |&cost: &Cost| self.range.binary_search(&(cost, end)).is_ok();
        let Some(cost) = self.searches.astar.cost(end).filter(is_listed) else {
            return Ok(self.info(Outcome::OverCeiling, Cost::INFINITE, start));
        };
        self.searches.astar.trace(end, &mut self.route)?;
        if let Some(steps) = self.range_steps {
            let step_cost = |from, direction| self.searches.astar.step_cost(from, direction, STRAIGHT);
            self.searches.straightener.straighten(lattice, steps, step_cost, &mut self.route)?;
        }
        self.has_path = true;
        Ok(self.info(Outcome::Found, cost, cell))
    }

    fn range_origin(&self) -> Result<(&Frame, Pos)> {
        let frame = self.frame.as_ref().map(|result| &*result.frame);
        frame
            .zip(self.range_start)
            .ok_or_else(|| Error::NoResult("the query's last search was not for a range".into()))
    }
}
