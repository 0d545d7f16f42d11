//! Agents that find themselves in a wall: one was put on them, they were put in one, or their body has grown.
//!
//! Such an agent walks straight to the nearest cell of its floor where it fits. Its centre crosses only what it is in
//! already. If that leaves no way out, one whose centre is on open ground stays where it is. On a level the way out
//! [follows the ground](super::footing).

use super::floors::{FloorContext, Views, enter_floor};
use super::footing::find_footing;
use super::motion::{Flags, Lead, Motion, limited};
use crate::core::{Area, Direction, Pos, Result, Vec2};
use crate::map::View;

/// How many cells away an exit is looked for with care, beyond the body's size.
pub(super) const NEARBY: i32 = 12;

/// Looks at the ground under an agent, and picks its exit if that is a wall.
pub(super) fn survey(
    motion: &mut Motion,
    floors: &mut Vec<(u32, u32)>,
    contexts: &mut Vec<FloorContext>,
    views: &Views,
) -> Result<()> {
    let (profile, was_in_wall) = (floors[motion.context as usize].0, motion.flags.has(Flags::IN_WALL));
    let on_level =
        views.ground(profile).footing().map(|footing| find_footing(motion, footing, views.view(profile)));
    enter_floor(motion, floors, contexts, views)?;
    let exit = on_level.map_or_else(|| find_exit(motion, &contexts[motion.context as usize], views), Ok)?;
    let is_in_wall = exit.is_some();
    if let Some(exit) = exit {
        (motion.aside, motion.yielding) = (exit, 0.0);
    }
    if was_in_wall && matches!(motion.lead, Lead::End | Lead::Waypoint) {
        motion.flags.set(Flags::ASTRAY, true);
    }
    motion.flags.set(Flags::IN_WALL, is_in_wall);
    motion.flags.set(Flags::UNSURVEYED, false);
    motion.flags.set(Flags::TOUCHES_WALL | Flags::BY_WALL, true);
    motion.squeeze = None;
    Ok(())
}

/// Where an agent that is in a wall should walk to, which is its own position if there is no way out.
fn find_exit(motion: &Motion, context: &FloorContext, views: &Views) -> Result<Option<Vec2>> {
    let (view, at) = (views.view(context.profile), context.grid_point(motion.position));
    if is_exit(view, motion.floor, view.surface.lattice.cell_at(at)) {
        return Ok(None);
    }
    let passage = Passage::new(view, at, false);
    let mut exit = passage.nearby_exit(motion.floor);
    if exit.is_none() && passage.starts_blocked() {
        exit = Passage::new(view, at, true).nearby_exit(motion.floor);
        if exit.is_none() {
            let cell = views.map.nearest_open_cell_to_point(
                context.profile,
                motion.floor,
                motion.point().position,
                None,
            )?;
            exit = cell.and_then(|cell| view.content.frame.pos(cell, "the exit").ok());
        }
    }
    Ok(Some(exit.map_or(motion.position, |exit| context.position(view.surface.lattice.centre(exit)))))
}

/// The move of an agent that is in a wall, or paused.
#[inline(never)]
pub(super) fn shift(motion: &mut Motion, context: &FloorContext, view: &View, stride: f64) -> Vec2 {
    if motion.flags.has(Flags::PAUSED) {
        return Vec2::default();
    }
    let shift = limited(motion.aside - motion.position, stride);
    let cell = view.surface.lattice.cell_at(context.grid_point(motion.position + shift));
    motion.flags.set(Flags::UNSURVEYED, !context.is_level && is_exit(view, motion.floor, cell));
    // One that has no way out is held up, as by any wall.
    motion.steering.x = if shift == Vec2::default() { -1.0 } else { 0.0 };
    shift
}

fn is_exit(view: &View, floor: u32, cell: Pos) -> bool {
    view.surface.is_open(cell) && view.content.frame.floor_at(cell) == floor
}

/// What the centre of a body may cross on its way out.
pub(super) struct Passage<'a> {
    view: &'a View,
    at: Vec2,
    /// From a grid point to the body's centre, and the cell under that.
    offset: Vec2,
    first: Pos,
    /// Whether it may cross obstacles that it does not begin in.
    pub is_desperate: bool,
}

impl<'a> Passage<'a> {
    pub fn new(view: &'a View, at: Vec2, is_desperate: bool) -> Self {
        let offset = view.content.frame.body_offset(view.surface.mover.body_size);
        Self { view, at, offset, first: view.surface.lattice.cell_at(at + offset), is_desperate }
    }

    fn is_solid(&self, cell: Pos) -> bool {
        self.view
            .content
            .terrain
            .get(cell)
            .is_none_or(|terrain| !self.view.surface.mover.weights[usize::from(terrain)].is_open())
    }

    fn blockers(&self, cell: Pos) -> usize {
        self.view.content.blockers.as_ref().and_then(|blockers| blockers.get(cell)).map_or(0, usize::from)
    }

    pub fn starts_blocked(&self) -> bool {
        self.is_solid(self.first) || self.blockers(self.first) > 0
    }

    /// The nearest cell close by where the body fits, and that the centre can get to.
    fn nearby_exit(&self, floor: u32) -> Option<Pos> {
        let (lattice, mut best) = (self.view.surface.lattice, (f64::INFINITY, None));
        let here = Area::cell(lattice.cell_at(self.at));
        for ring in 1..=NEARBY + i32::from(self.view.surface.mover.body_size) {
            // A ring of hexes is nearer than its number, but not by this much.
            if best.0 < 0.8 * f64::from(ring - 1) {
                break;
            }
            let inner = here.grown(ring - 1);
            for cell in here
                .grown(ring)
                .cells()
                .filter(|&cell| !inner.contains(cell) && is_exit(self.view, floor, cell))
            {
                let distance = (lattice.centre(cell) - self.at).length();
                if distance < best.0 && self.is_fair(lattice.centre(cell)) {
                    best = (distance, Some(cell));
                }
            }
        }
        best.1
    }

    /// Whether the way to a grid point crosses no thin wall or cliff, and no wall or obstacle but that in which it starts.
    fn is_fair(&self, to: Vec2) -> bool {
        let (lattice, from, way) = (self.view.surface.lattice, self.at + self.offset, to - self.at);
        let (pieces, mut cell) = ((8.0 * way.length()) as u32 + 1, self.first);
        (1..=pieces).all(|piece| {
            let next = lattice.cell_at(from + way * (f64::from(piece) / f64::from(pieces)));
            let last = std::mem::replace(&mut cell, next);
            let by = |beside| self.crosses(last, beside) && self.crosses(beside, next);
            match lattice.is_hex() {
                true => self.crosses(last, next),
                false => by(Pos::new(last.x, next.y)) && by(Pos::new(next.x, last.y)),
            }
        })
    }

    fn crosses(&self, from: Pos, to: Pos) -> bool {
        Direction::toward(to.x - from.x, to.y - from.y).is_none_or(|side| self.may_cross(from, side, to))
    }

    pub fn may_cross(&self, from: Pos, side: Direction, to: Pos) -> bool {
        let content = &self.view.content;
        let height =
            |cell| content.heights.as_ref().and_then(|heights| heights.get(cell)).map_or(0, i32::from);
        let own = || {
            let obstacles = content.obstacles.iter().map(|(_, obstacle)| obstacle);
            obstacles.filter(|it| it.delta.blockers > 0 && it.covers(self.first) && it.covers(to)).count()
        };
        !content.barred.as_ref().and_then(|barred| barred.get(from)).is_some_and(|barred| barred.has(side))
            && (self.is_solid(from)
                || !self.is_solid(to) && self.view.surface.mover.can_climb(height(to) - height(from)))
            && (self.is_desperate
                || self.blockers(to) == 0
                || self.blockers(to) <= self.blockers(self.first) && self.blockers(to) == own())
    }
}
