//! What a crowd knows of a level. There a bake may give any ground another floor, and a seam joins two floors, so all that a
//! crowd keeps has a height, and its floor is found from that.

use super::Crowd;
use super::escape::survey;
use super::floors::{FloorContext, Views};
use super::footing::follow_ground;
use super::motion::{Flags, Lead, Motion};
use crate::bake::floor_at_height;
use crate::core::{Area, Point, Point3, Pos, Rect, Result, UpAxis, Vec2};
use crate::grid::{Content, Frame};
use crate::memory::TryGrow;
use crate::path::PathPoint;
use crate::search::Goal;

/// How agents stand in a level's world.
#[derive(Clone, Copy, Default)]
pub(super) struct Upright {
    pub up: UpAxis,
    pub agent_height: f32,
}

impl Upright {
    pub fn of(frame: &Frame) -> Option<Self> {
        frame.level.map(|level| Self { up: level.up, agent_height: level.settings.agent_height })
    }
}

/// A position with its floor and, on a level, its height.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Whereabouts {
    pub position: Vec2,
    pub floor: u32,
    pub height: f32,
}

impl Whereabouts {
    #[inline(always)]
    pub fn new(point: PathPoint, height: f32) -> Self {
        Self { position: point.position.vector(), floor: point.floor, height }
    }

    /// Another position at about the same height.
    #[inline(always)]
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    #[inline(always)]
    pub fn point(self) -> PathPoint {
        PathPoint::new(self.floor, Point::from_vector(self.position))
    }

    pub fn point_3d(self, up: UpAxis) -> Point3 {
        up.join(Point::from_vector(self.position), self.height)
    }
}

/// Tells the agents that can meet from those that are over or under one another: by height on a level, and otherwise by floor.
#[derive(Clone, Copy, Default)]
pub(super) struct Altitudes {
    per_floor: f32,
    per_height: f32,
}

impl Altitudes {
    /// The greatest gap in altitude between two that can meet.
    pub const REACH: f32 = 0.999;

    pub fn new(upright: Option<Upright>) -> Self {
        match upright {
            Some(upright) => Self { per_floor: 0.0, per_height: 1.0 / upright.agent_height },
            None => Self { per_floor: 1.0, per_height: 0.0 },
        }
    }

    #[inline(always)]
    pub fn go_by_height(self) -> bool {
        self.per_floor == 0.0
    }

    #[inline(always)]
    pub fn of(self, Whereabouts { floor, height, .. }: Whereabouts) -> f32 {
        floor as i32 as f32 * self.per_floor + height * self.per_height
    }

    #[inline(always)]
    pub fn meet(self, a: Whereabouts, b: Whereabouts) -> bool {
        (self.of(a) - self.of(b)).abs() <= Self::REACH
    }
}

/// What a step must put back of an agent that the game moves, besides its position.
#[derive(Clone, Copy)]
pub(super) struct Unmoved {
    index: u32,
    floor: u32,
    context: u32,
    height: f32,
}

impl Crowd {
    /// Finds the ground that the game has moved its agents to, and notes it.
    pub(super) fn note_unmoved(&mut self, views: &Views) -> Result<()> {
        self.scratch.unmoved.clear();
        let count = if self.clock.upright.is_some() { self.motions.len() } else { 0 };
        for motion in self.motions[..count].iter_mut().filter(|motion| motion.flags.has(Flags::MOVED_BY_GAME))
        {
            follow_ground(motion, &mut self.floors, &mut self.scratch.contexts, views)?;
            if motion.flags.has(Flags::UNSURVEYED) {
                survey(motion, &mut self.floors, &mut self.scratch.contexts, views)?;
            }
            let Motion { index, floor, context, height, .. } = *motion;
            self.scratch.unmoved.try_push(Unmoved { index, floor, context, height })?;
        }
        Ok(())
    }

    pub(super) fn put_back_unmoved(&mut self) {
        for Unmoved { index, floor, context, height } in self.scratch.unmoved.drain(..) {
            let motion = &mut self.motions[self.slots[index as usize] as usize];
            (motion.floor, motion.context, motion.height) = (floor, context, height);
        }
    }

    /// Gives each agent of a level that has moved the floor and height that it has come to.
    pub(super) fn follow_ground(&mut self, views: &Views) -> Result<()> {
        let count = if self.clock.upright.is_some() { self.motions.len() } else { 0 };
        for motion in self.motions[..count].iter_mut().filter(|motion| motion.velocity != Vec2::default()) {
            follow_ground(motion, &mut self.floors, &mut self.scratch.contexts, views)?;
        }
        Ok(())
    }

    /// Has an agent search again if it has been pushed onto ground that leads over or under its waypoint. No wall would tell it.
    #[inline(never)]
    pub(super) fn check_storey(&mut self, slot: usize, views: &Views) {
        let motion = &mut self.motions[slot];
        let (context, route) =
            (&self.scratch.contexts[motion.context as usize], &self.plans[motion.index as usize].route);
        let ground = views.ground(context.profile);
        let next = route.next().filter(|_| matches!(motion.lead, Lead::End | Lead::Waypoint));
        let Some((next, footing)) = next.zip(ground.footing()) else { return };
        let is_other = |height: f32| (height - next.height).abs() > footing.level.settings.agent_height / 2.0;
        if is_other(motion.height)
            && let Ok(end) = ground
                .costs
                .surface
                .follow(context.grid_point(motion.position), context.grid_point(motion.aim))
            && footing
                .seats(ground.frame.stack.floor_of(end), end)
                .next()
                .is_some_and(|seat| is_other(seat.height))
        {
            motion.flags.set(Flags::WANTS_SEARCH, true);
        }
    }
}

/// Whether two agents of a level that are close together are on the same ground, and not parted by a ramp or a cliff.
#[inline]
pub(super) fn share_ground(a: &Motion, b: &Motion, contexts: &[FloorContext], views: &Views) -> bool {
    let content = &views.view(contexts[a.context as usize].profile).content;
    let cell = |motion: &Motion| {
        content.frame.lattice.cell_at(contexts[motion.context as usize].grid_point(motion.position))
    };
    content.frame.level.is_none_or(|level| (a.height - b.height).abs() <= level.settings.height_tolerance())
        || content.leads_to(cell(a), cell(b))
}

/// The cells by whose height a goal is known: its own, and then those round it, as a pillar has no ground.
fn landmarks(frame: &Frame, goal: &Goal) -> impl Iterator<Item = Pos> {
    let (stack, level) = (frame.stack, frame.level.filter(|_| !goal.is_anywhere()));
    let (Rect { x, y, width, height }, columns) =
        (goal.target, level.map(|level| level.columns).unwrap_or_default());
    let first = stack.fold(Pos::new(x.wrapping_sub(columns.x), y.wrapping_sub(columns.y)));
    let all = Area::sized(columns.width, columns.height);
    let own = if all.contains(first) {
        Area::new(first, width.min(all.end.x), height.min(all.end.y))
    } else {
        Area::default()
    };
    own.intersection(all).cells().chain(own.grown(own.len().min(1) as i32).intersection(all).cells())
}

fn floor_of(frame: &Frame, goal: &Goal) -> u32 {
    frame.stack.floor(Pos::new(0, goal.target.y.saturating_sub(frame.bounds.y).max(0)))
}

/// The height of a goal of a level, if there is ground on its floor there.
pub(super) fn height_of_goal(content: &Content, goal: &Goal) -> Option<f32> {
    let (frame, floor) = (&content.frame, floor_of(&content.frame, goal));
    let ground = landmarks(frame, goal).find_map(|pos| content.ground(frame.stack.on_floor(pos, floor)))?;
    frame.level.map(|level| level.world_height(ground.into()))
}

/// A goal on the floor that now has its ground. `None` if that has gone, and other ground has its cells.
pub(super) fn seat_goal(content: &Content, goal: Goal, height: f32) -> Option<Goal> {
    let Some(level) = &content.frame.level else { return Some(goal) };
    let (frame, tolerance, own) =
        (&content.frame, level.settings.height_tolerance(), height_of_goal(content, &goal));
    if own.is_some_and(|own| (own - height).abs() <= tolerance) {
        return Some(goal);
    }
    let (height, tolerance) = (level.height_of(height).round() as i16, level.rise(tolerance) as i32);
    let Some(found) =
        landmarks(frame, &goal).find_map(|pos| floor_at_height(content, pos, height.into(), tolerance))
    else {
        return own.is_none().then_some(goal);
    };
    let rows = (frame.stack.floor(found) as i32 - floor_of(frame, &goal) as i32) * frame.stack.stride();
    Some(Goal { target: Rect { y: goal.target.y.saturating_add(rows), ..goal.target }, ..goal })
}
