//! Partial paths: when no goal can be reached, the cheapest way to a reachable cell that is nearest to one.
//!
//! The region labels name those cells, so nothing is flooded.

use super::context::SearchContext;
use super::searches::{Searches, Verdict};
use crate::core::{Area, Cost, Pos, Result, Vec2};
use crate::hierarchy::Regions;
use crate::hierarchy::regions::{Reach, Selection};
use crate::memory::TryGrow;
use crate::search::classic::Search;
use crate::search::{GoalArea, Nearest};

/// The units of work in asking the regions for the nearest cells.
const NEAREST_WORK: u64 = 128;

impl Searches {
    /// [`Self::plan`]. A request for a partial path must know whether goals that are over its ceiling can be reached
    /// at all, and the indexes cannot tell it if the filter has barriers.
    #[inline]
    pub(super) async fn plan_or_prove_sealed(
        &mut self,
        context: &SearchContext<'_>,
        start: Pos,
        ceiling: Cost,
    ) -> Result<Verdict> {
        let default = Search::default();
        let (mut context, mut ceiling, mut is_proof) = (*context, ceiling, false);
        loop {
            match self.plan(&context, start, ceiling).await? {
                Verdict::Path { .. } if is_proof => return Ok(Verdict::OverCeiling),
                Verdict::OverCeiling
                    if context.partial && context.costs.has_barriers() && !(is_proof || self.met_limit) =>
                {
                    (context.search, ceiling, is_proof) = (&default, Cost::INFINITE, true);
                }
                verdict => return Ok(verdict),
            }
        }
    }

    /// Makes the reachable cells nearest to any of `targets` the goals, and plans a path to them.
    pub(super) async fn approach(
        &mut self,
        context: &SearchContext<'_>,
        regions: &Regions,
        start: Pos,
        ceiling: Cost,
        targets: &[(u32, Vec2)],
        mut verdict: Verdict,
    ) -> Result<Verdict> {
        let surface = context.costs.surface;
        regions.reach_from(surface, start, &mut self.reach)?;
        // Only the filter's barriers can make a round fail, and each failure rules out its goals.
        while matches!(verdict, Verdict::Unreachable | Verdict::Exhausted) {
            let can_reach = |pos| match verdict {
                _ if context.costs.is_pass_only(pos) => false,
                Verdict::Exhausted => self.astar.cost(pos).is_some(),
                _ => !self.pockets.bar(&context.costs, pos) && regions.reaches(&self.reach, pos),
            };
            if context.content.frame.level.is_some() {
                let reached = (regions, &self.reach);
                let nearest = nearest_in_3d(context, reached, targets, &mut self.cells, can_reach).await?;
                self.goals.try_assign(nearest.as_slice())?;
            } else {
                let mut nearest = Nearest::new(surface.lattice, &mut self.goals);
                for &(_, target) in targets {
                    regions.nearest_reached(surface, &self.reach, target, &mut self.cells)?;
                    context.meter.spend(NEAREST_WORK).await;
                    if self.cells.iter().any(|&pos| can_reach(pos)) {
                        self.cells.iter().try_for_each(|&pos| nearest.offer(target, pos, can_reach))?;
                    } else {
                        nearest.look_round(target, surface.area(), can_reach, context.meter).await?;
                    }
                }
                nearest.finish();
            }
            verdict = self.plan_or_prove_sealed(context, start, ceiling).await?;
        }
        Ok(verdict)
    }
}

/// On a level, each floor offers the cell that is nearest across to a target, and the nearest of those in the world is taken.
async fn nearest_in_3d(
    context: &SearchContext<'_>,
    (regions, reach): (&Regions, &Reach),
    targets: &[(u32, Vec2)],
    cells: &mut Vec<Pos>,
    can_reach: impl Fn(Pos) -> bool + Copy,
) -> Result<Option<Pos>> {
    let (content, surface, mut best) = (context.content, context.costs.surface, None);
    let (frame, level) = (&content.frame, content.frame.require_level()?);
    for &(_, target) in targets {
        let height = content.ground(surface.lattice.cell_at(target));
        for floor in 0..frame.floors.len() as u32 {
            let over = surface.stack.beside(target, surface.stack.offset(floor));
            let within =
                Area::new(frame.floors[floor as usize].area.min, level.columns.width, level.columns.height);
            let mut found = regions.nearest(surface, &Selection::reached(within, reach), over);
            context.meter.spend(NEAREST_WORK).await;
            if found.is_some_and(|pos| !can_reach(pos)) {
                let mut nearest = Nearest::new(surface.lattice, cells);
                nearest.look_round(over, within, can_reach, context.meter).await?;
                nearest.finish();
                found = cells.first().copied();
            }
            let Some(pos) = found else { continue };
            let rise = height.zip(content.ground(pos)).map_or(0.0, |(goal, own)| f64::from(goal - own));
            let (across, rise) =
                (surface.lattice.centre(pos) - over, rise / level.rise(level.settings.cell_size));
            let squared = across.dot(across) + rise * rise;
            best = best.filter(|&(least, _)| least <= squared).or(Some((squared, pos)));
        }
    }
    Ok(best.map(|(_, pos)| pos))
}

/// Where a partial path toward a goal would like to stand: on the middle of its target, or with tags on its
/// cell nearest to the start, if it has one.
pub(super) async fn target(
    context: &SearchContext<'_>,
    goal_area: GoalArea,
    start: Pos,
) -> Result<Option<Vec2>> {
    let surface = context.costs.surface;
    if goal_area.tags != 0 {
        let mut nearest = None;
        let consider = |pos| {
            nearest = nearest.into_iter().chain([pos]).min_by_key(|&pos| surface.distance(start, pos));
            Ok(())
        };
        goal_area.visit_cells(context.content, surface, context.meter, consider).await?;
        return Ok(nearest.map(|pos| surface.lattice.centre(pos)));
    }
    let corners = [goal_area.given_min, Pos::new(goal_area.target.end.x - 1, goal_area.target.end.y - 1)];
    let middle = (surface.lattice.centre(corners[0]) + surface.lattice.centre(corners[1])) * 0.5;
    let body_size = if goal_area.is_ranged() { surface.mover.body_size } else { 1 };
    Ok(Some(middle - context.content.frame.body_offset(body_size)))
}
