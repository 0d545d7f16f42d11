//! Leading agents after another.
//!
//! A chaser heads straight for its quarry while it sees it, and otherwise searches. One that is in reach can still be
//! pushed round the quarry by others, and closes in again, so a ring fills up.

use super::floors::{FloorContext, Views};
use super::knowledge::with_ground;
use super::level::{Altitudes, Whereabouts};
use super::motion::{Flags, Lead, Turns, across, unit};
use super::steering::REVIEW;
use super::{AgentState, Crowd};
use crate::core::{Point, Result, Vec2};
use crate::path::WorldView;

/// A chaser is in reach within this share of the two radii beyond its stopping distance, and stays so within twice that.
const SLACK: f64 = 0.05;
/// It searches again once its quarry has moved by this share of the way that is left.
const DRIFT: f64 = 0.25;
/// It walks round those that are in reach for the time that it takes to go so many stopping distances.
const ROUND: f64 = 20.0;

impl Crowd {
    pub(super) fn chase(&mut self, views: &Views, seconds: f64) -> Result<()> {
        let turns = Turns::every(REVIEW, seconds, self.clock.substeps);
        for &slot in &self.scratch.chasers {
            let quarry = *self.motion(self.motions[slot as usize].quarry as usize);
            let motion = &mut self.motions[slot as usize];
            if motion.is_fixed() || motion.flags.has(Flags::IN_WALL) || motion.state == AgentState::AtLink {
                continue;
            }
            let (plan, context) =
                (&mut self.plans[motion.index as usize], &self.scratch.contexts[motion.context as usize]);
            let (way, room) = (quarry.position - motion.position, motion.radius() + quarry.radius());
            let (reach, slack) =
                (room + f64::from(plan.intent.arrival.stop_distance), SLACK * room.max(context.cell));
            let is_new = motion.lead == Lead::Nothing && motion.flags.has(Flags::WANTS_SEARCH);
            if turns.is_due(motion.index as usize) || is_new {
                let sees = context.joins(motion.floor, quarry.floor)
                    && with_ground(
                        &self.knowledge,
                        plan.intent.knowledge,
                        views,
                        context.profile,
                        |ground| {
                            // A wide body cannot stand where a small quarry does, so it looks at where it would stop.
                            let stop = quarry.position - unit(way) * room.min(way.length());
                            let (stop, at) = (
                                quarry.whereabouts().at(stop),
                                context.locate(&ground, motion.whereabouts()),
                            );
                            let line = ground.costs.swept_cost(at, context.locate(&ground, stop), 0.0);
                            let here = ground.weight(ground.costs.surface.lattice.cell_at(at));
                            let is_narrow =
                                ground.costs.surface.mover.body_size == 1 && quarry.radius() < context.cell;
                            Ok(line.is_some_and(|line| line.max_weight <= here || way.length() < 2.0 * reach)
                                && (!is_narrow
                                    || context.sees(&ground, motion.whereabouts(), quarry.whereabouts()))
                                && (!context.is_level
                                    || is_on_ground_of(&ground, context, stop, quarry.whereabouts())))
                        },
                    )?;
                let has_moved = plan.route.end().is_none_or(|end| {
                    let drift = (end.position - quarry.position).length();
                    !Altitudes::new(self.clock.upright).meet(end, quarry.whereabouts())
                        || drift > (DRIFT * f64::from(motion.left)).max(room).max(context.cell)
                });
                if sees {
                    (motion.lead, plan.intent.falls_short) = (Lead::Quarry, false);
                    plan.route.clear();
                    motion.flags.set(Flags::WANTS_SEARCH, false);
                } else if motion.lead == Lead::Quarry
                    || has_moved && self.clock.seconds >= plan.intent.next_improvement
                {
                    motion.flags.set(Flags::WANTS_SEARCH, true);
                }
            }
            if motion.lead != Lead::Quarry {
                continue;
            }
            let (gap, is_in_reach) = (way.length() - reach, motion.state == AgentState::Arrived);
            let onward = quarry.velocity.dot(unit(way)).max(0.0);
            // It allows for the quarry's running on while it brakes.
            let lead = onward * onward / (1.6 * f64::from(motion.acceleration)) + onward * seconds;
            (motion.aim, motion.beyond) =
                (quarry.position, (lead - reach).clamp(f32::MIN.into(), f32::MAX.into()) as f32);
            if gap <= if is_in_reach { 2.0 * slack } else { slack } {
                if !is_in_reach {
                    motion.begin(AgentState::Arrived);
                }
                motion.head(
                    unit(way),
                    if gap > slack / 4.0 || onward > 0.0 { gap + lead } else { 0.0 },
                    seconds,
                );
                let facing = Some(plan.intent.arrival.facing).filter(|&facing| facing != Point::default());
                if way != Vec2::default() {
                    motion.turn(facing.map_or(unit(way), Point::vector), seconds);
                }
            } else if !motion.is_under_way() {
                motion.begin(AgentState::Moving);
            } else if motion.flags.has(Flags::MEETS_FELLOW)
                && f64::from(motion.waited) < 3.0 + ROUND * (reach - room) / f64::from(motion.max_speed)
            {
                // It goes round those that are in reach, looking for a gap.
                motion.go_round(motion.velocity.dot(across(way)));
            }
        }
        Ok(())
    }
}

/// Whether the ground leads from where a chaser would stop to its quarry, which may be on a ledge or a bridge above it.
fn is_on_ground_of(
    ground: &WorldView,
    context: &FloorContext,
    stop: Whereabouts,
    quarry: Whereabouts,
) -> bool {
    let Some((footing, from)) = ground.footing().zip(context.seat(ground, stop)) else { return false };
    let (lattice, to) = (ground.frame.lattice, footing.of_centre().seat_of(quarry.point(), quarry.height));
    to.is_some_and(|to| footing.content.leads_to(lattice.cell_at(from.at), lattice.cell_at(to.at)))
}
