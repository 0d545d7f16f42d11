//! Leading agents by fields.

use super::route::TOLERANCE;
use super::stage::{Stage, Views};
use super::walker::{Plan, Task, Walker, unit};
use super::{AgentState, Crowd, walls};
use crate::core::{Error, Result, cell_cost};
use crate::field::{Advice, Field};
use crate::map::Map;
use crate::path::{PathPoint, Via, WorldView};

/// Lends the field with a key to a reader. If the field is gone, the reader is not called.
pub(crate) type Lender<'a, E> =
    &'a mut dyn FnMut(u64, &mut dyn FnMut(&mut Field) -> Result<()>) -> Result<(), E>;

impl Crowd {
    /// Checks the fields in use and brings them up to date. Agents whose field is gone stop.
    pub(super) fn update_fields<E: From<Error>>(&mut self, map: &Map, lend: Lender<E>) -> Result<(), E> {
        let mut first = 0;
        while let Some(&(key, _)) = self.flocks.get(first) {
            let flock = first..self.flocks.partition_point(|&(other, _)| other <= key);
            let mut is_gone = true;
            lend(key, &mut |field| {
                is_gone = false;
                let mut agents = self.flocks[flock.clone()].iter();
                agents.try_for_each(|&(_, index)| self.check_profile(index, field.profile(), "field"))?;
                field.update(map)
            })?;
            first = flock.end;
            if is_gone {
                flock.for_each(|place| self.assign(self.flocks[place].1, Task::Stand));
            }
        }
        Ok(())
    }

    /// Sets the wish of each agent that follows a field.
    pub(super) fn flow<E: From<Error>>(
        &mut self,
        views: &Views,
        seconds: f64,
        lend: Lender<E>,
    ) -> Result<(), E> {
        for flock in self.flocks.chunk_by(|a, b| a.0 == b.0) {
            lend(flock[0].0, &mut |field| {
                let ground = views.ground(field.profile());
                for &(_, index) in flock {
                    let walker = &mut self.walkers[index];
                    if matches!(walker.state, AgentState::Moving | AgentState::Unreachable)
                        && !walker.is_in_wall
                    {
                        let stage = &self.stages[walker.stage as usize];
                        follow(walker, &mut self.plans[index], field, stage, ground, seconds)?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

#[inline]
fn follow(
    walker: &mut Walker,
    plan: &mut Plan,
    field: &mut Field,
    stage: &Stage,
    ground: WorldView,
    seconds: f64,
) -> Result<()> {
    let (surface, at) = (ground.costs.surface, stage.grid_point(walker.position));
    let mut steer = field.steer(walker.floor, at)?;
    // Where only the field's filter bars the cell, no wall pushes the agent out, so it walks out.
    if steer.advice == Advice::Blocked && steer.way.length() > 0.0 && surface.is_open(steer.cell) {
        (steer.advice, steer.cost) = (Advice::Move, field.steer(walker.floor, at + steer.way)?.cost);
    }
    (walker.state, walker.squeeze) = (AgentState::Moving, None);
    match steer.advice {
        Advice::Move => {
            // The cost tells how far it is to the goal, if the ground is like that here.
            let weight = match surface.summary.is_uniform() {
                true => surface.summary.least,
                false => surface.weights.get(steer.cell).map_or(1, |weight| weight.get()),
            };
            let cells = steer.cost.in_cells() / (cell_cost(weight.max(1)));
            let way = stage.transform.vector_to_world(steer.way);
            walker.head(way, way.length(), (cells - 0.5).max(0.5) * stage.cell, seconds);
            if stage.cuts_corners
                && let Some(corner) = walls::corner_to_cut(surface, at, unit(steer.way) * 4.0)
                && field.steer(walker.floor, surface.lattice.centre(steer.cell.step(corner)))?.cost
                    < steer.cost
            {
                walker.squeeze = Some(corner);
            }
        }
        Advice::Arrived => {
            let way = stage.position(surface.lattice.centre(steer.cell)) - walker.position;
            walker.head(way, way.length(), way.length(), seconds);
            if walker.left <= TOLERANCE * stage.cell || walker.stalled > 0.0 && walker.velocity.dot(way) < 0.0
            {
                plan.arrive(walker);
            }
        }
        Advice::TakeLink => {
            if let Some(hop) = surface.hops.between(surface.lattice.cell_at(at), steer.cell) {
                plan.enter_link(walker, PathPoint { via: Via::Link(hop.user_id), ..ground.centre(hop.to) });
            }
        }
        Advice::Unreachable | Advice::Blocked => walker.rest(AgentState::Unreachable),
    }
    Ok(())
}
