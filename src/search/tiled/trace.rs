//! Reads a path off the slack: each move leads to a cell whose slack is greater by just what the move costs.
//!
//! The move that gave a cell of a cheapest path its slack still fits, or the path would not be cheapest. Of
//! the steps that fit, the path keeps its direction if it can, and otherwise takes the first clockwise from east.

use super::sheet::{LAST, Sheet};
use crate::core::{Direction, Moves, Pos, Result};
use crate::grid::{CostView, Route};

/// Writes the way from `start`, whose `slack` is final, to a goal, whose slack is the whole `budget`.
pub(super) fn trace(
    sheet: &Sheet,
    course: &CostView,
    start: Pos,
    slack: i32,
    budget: i32,
    route: &mut Route,
) -> Result<()> {
    route.restart(start);
    let mut walker = Walker { sheet, course, slack: slack.into(), direction: Direction::EAST };
    while walker.slack < budget.into() {
        let (from, before) = (route.end(), walker.slack);
        for (slot, first) in sheet.holders(from) {
            walker.cross(slot, first, route)?;
            if walker.slack > before {
                break;
            }
        }
        if walker.slack == before {
            let holds = |pos, slack| {
                sheet.holders(pos).any(|(slot, first)| i64::from(sheet.slack_in(slot, first, pos)) == slack)
            };
            let mut hops = course.surface.hops.leaving(from).iter();
            let hop = hops.find(|hop| holds(hop.to, before + hop.cost.0 as i64)).expect("some move fits");
            walker.slack += hop.cost.0 as i64;
            route.hop(*hop)?;
        }
    }
    Ok(())
}

struct Walker<'a> {
    sheet: &'a Sheet,
    course: &'a CostView<'a>,
    /// Of the route's end.
    slack: i64,
    /// Of the last step.
    direction: Direction,
}

impl Walker<'_> {
    /// Extends the route for as long as a step within one tile fits.
    fn cross(&mut self, slot: usize, first: Pos, route: &mut Route) -> Result<()> {
        let tile = &self.sheet.tiles[slot].0;
        loop {
            let from = route.end();
            let fit = |direction: Direction| {
                let to = from.step(direction);
                let (x, y) = ((to.x - first.x) as usize, (to.y - first.y) as usize);
                let slack = if x.max(y) <= LAST { i64::from(tile[y][x]) } else { 0 };
                let fits = || slack - self.slack == self.course.step_cost(from, direction).0 as i64;
                (slack > self.slack && fits()).then_some((direction, slack))
            };
            let mut moves: Moves = self.course.surface.moves[from];
            let onward = if moves.has(self.direction) { fit(self.direction) } else { None };
            let Some(step) = onward.or_else(|| moves.find_map(fit)) else { return Ok(()) };
            (self.direction, self.slack) = step;
            route.walk(self.direction, 1)?;
        }
    }
}
