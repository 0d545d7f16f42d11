//! Getting out of a wall: straight to one of the nearest cells of the same floor where the body fits.

use super::context::SearchContext;
use crate::core::{Cost, Direction, Pos, Result};
use crate::grid::{Diagonals, Route, Surface};
use crate::search::Nearest;

/// Lists the cells where an escape from `start` may come out.
pub(super) async fn list_exits(context: &SearchContext<'_>, start: Pos, exits: &mut Vec<Pos>) -> Result<()> {
    let (frame, surface) = (&context.content.frame, context.costs.surface);
    let floor = frame.floor_at(start);
    let mut nearest = Nearest::new(surface.lattice, exits);
    let is_exit = |pos| surface.is_open(pos) && frame.floor_at(pos) == floor && !context.costs.avoids(pos);
    nearest
        .look_round(surface.lattice.centre(start), frame.floor(floor)?.area, is_exit, context.meter)
        .await?;
    nearest.finish();
    Ok(())
}

/// Each step of an escape costs what its exit does.
#[inline]
pub(super) fn cost(surface: &Surface, start: Pos, exit: Pos) -> Cost {
    Cost::of(surface.distance(start, exit), surface.weights[exit])
}

/// Extends a route to `exit` by a shortest walk, whatever is in the way.
pub(super) fn walk(surface: &Surface, route: &mut Route, exit: Pos) -> Result<()> {
    let lattice = surface.lattice;
    let sides_only = !lattice.is_hex() && surface.mover.diagonals == Diagonals::Never;
    while route.end() != exit {
        let pos = route.end();
        let leads_on = |&direction: &Direction| {
            let next = pos.step(direction);
            !(sides_only && direction.is_diagonal())
                && surface.area().contains(next)
                && surface.step_length(direction) + surface.distance(next, exit)
                    == surface.distance(pos, exit)
        };
        let mut directions = (0..lattice.headings()).map(|heading| lattice.direction(pos, heading));
        route.walk(directions.find(leads_on).expect("a shortest walk stays inside a rectangle"), 1)?;
    }
    Ok(())
}
