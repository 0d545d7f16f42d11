//! Finds where an agent can drop from a ledge or jump a gap.
//!
//! A body that can walk no further is swept on at its own height, along a row or column, until it fits on ground below it.

use super::Limits;
use super::cuts::{Cut, Cuts};
use super::ground::Columns;
use crate::core::{Area, Direction, Pos, Result};
use crate::grid::{Level, SIDES};
use crate::memory::TryGrow;

/// The `user_id` of each link that a bake makes down from a ledge.
pub const DROP_LINK_ID: u64 = 0xffff_ff01;
/// The `user_id` of each link that a bake makes across a gap.
pub const JUMP_LINK_ID: u64 = 0xffff_ff02;
/// What a link costs beyond its length and its fall, in cells, so that a walk that is about as short is preferred.
const HESITATION: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct LedgeLink {
    /// Where the body stands at each end, with the height of the ground there.
    pub ends: [(Pos, i32); 2],
    pub cost: f64,
    pub user_id: u64,
    side: Direction,
}

#[derive(Default)]
pub(super) struct LedgeFinder {
    /// For each ground, the side of the largest square of joined ground that has it at its low corner.
    room: Vec<u8>,
}

pub(super) struct Ledges<'a> {
    cuts: &'a Cuts,
    columns: &'a Columns,
    room: &'a [u8],
    level: &'a Level,
    limits: Limits,
    size: i32,
}

impl LedgeFinder {
    /// `None` if the level has no links.
    pub fn prepare<'a>(
        &'a mut self,
        cuts: &'a Cuts,
        columns: &'a Columns,
        level: &'a Level,
        limits: Limits,
    ) -> Result<Option<Ledges<'a>>> {
        if level.settings.drop_height == 0.0 && level.settings.jump_distance == 0.0 {
            return Ok(None);
        }
        self.room.try_resize(columns.grounds.len(), 0)?;
        for ground in (0..self.room.len()).rev() {
            let others = columns
                .square(ground)
                .map_or(0, |[_, a, b, c]| self.room[a].min(self.room[b]).min(self.room[c]));
            self.room[ground] = others.saturating_add(1);
        }
        Ok(Some(Ledges {
            cuts,
            columns,
            room: &self.room,
            level,
            limits,
            size: level.settings.body_size() as i32,
        }))
    }
}

impl Ledges<'_> {
    /// Lists the links that start in a tile, a few bodies apart.
    pub fn find(&self, tile: Area, links: &mut Vec<LedgeLink>) -> Result<()> {
        let (spacing, headroom) = ((2 * self.size).max(4), self.limits.headroom);
        let is_near = |(a, low): (Pos, i32), (b, high): (Pos, i32)| {
            Area::cell(a).grown(spacing - 1).contains(b) && (low - high).abs() < headroom / 2
        };
        for pos in tile.cells() {
            for ground in self.columns.at(pos).filter(|&ground| self.fits(ground)) {
                let ground = &self.columns.grounds[ground];
                for side in
                    SIDES.into_iter().filter(|&side| !ground.next(side).is_some_and(|next| self.fits(next)))
                {
                    self.sweep(pos, ground.height, side, |link| {
                        let repeats = |other: &LedgeLink| {
                            other.side == side && (0..2).all(|end| is_near(other.ends[end], link.ends[end]))
                        };
                        if links.iter().any(repeats) { Ok(()) } else { links.try_push(link) }
                    })?;
                }
            }
        }
        Ok(())
    }

    fn fits(&self, ground: usize) -> bool {
        i32::from(self.room[ground]) >= self.size
    }

    /// Finds the first landing, and each later one that is over a step higher: the bottom of a gap, and then its far side.
    fn sweep(
        &self,
        from: Pos,
        height: i32,
        side: Direction,
        mut found: impl FnMut(LedgeLink) -> Result<()>,
    ) -> Result<()> {
        let (Limits { headroom, step, .. }, size, settings) = (self.limits, self.size, &self.level.settings);
        let mut deepest = height - (self.level.rise(settings.drop_height).min(1e6).ceil() as i32).max(step);
        let body = |steps: i32| Area::new(from.steps(side, steps), size, size);
        let cuts = |cells: Area| cells.cells().flat_map(|pos| self.cuts.of(self.cuts.number(pos)));
        for steps in 1..=size + settings.flight_cells() + size - 1 {
            // The cells that it leaves by its front, and those that it enters.
            let [left, entered] = [steps - 1, steps].map(|steps| front(body(steps), side));
            let is_in_the_way = |(bottom, top)| top > height + step && bottom < height + headroom;
            if [(left, side), (entered, side.opposite())]
                .into_iter()
                .any(|(cells, side)| cuts(cells).any(|cut| cut.toward(side).is_some_and(is_in_the_way)))
            {
                break;
            }
            let to = from.steps(side, steps);
            let below =
                self.columns.at(to).find(|&ground| self.columns.grounds[ground].height <= height + step);
            let Some(landing) =
                below.filter(|&ground| self.fits(ground)).map(|ground| self.columns.grounds[ground].height)
            else {
                continue;
            };
            let is_drop = height - landing > step;
            let overhangs = |cut: &Cut| {
                cut.has(Cut::CENTRE)
                    && cut.is_between(landing + headroom.min(height - landing) - 1, height + headroom)
            };
            if landing < deepest || is_drop && cuts(body(steps)).any(overhangs) {
                continue;
            }
            // Ground at about its own height ends the sweep. It is a jump only if there was a gap, and the gap is narrow enough.
            let gap = (1..steps).filter(|&steps| !self.is_supported(front(body(steps), side), height)).count()
                as i32;
            let is_allowed = if is_drop {
                steps - size <= settings.flight_cells()
            } else {
                (1..=settings.jump_cells()).contains(&gap)
            };
            let fall = f64::from((height - landing).abs()) / self.level.rise(settings.cell_size);
            let link = LedgeLink {
                ends: [(from, height), (to, landing)],
                cost: (f64::from(steps) + HESITATION + fall.ceil()).min(crate::core::MAX_LINK_COST),
                user_id: if is_drop { DROP_LINK_ID } else { JUMP_LINK_ID },
                side,
            };
            if is_allowed {
                found(link)?;
            }
            if !is_drop {
                break;
            }
            deepest = (landing + step + 1).min(height - step);
        }
        Ok(())
    }

    /// Whether any of some cells has ground within a step of a height.
    fn is_supported(&self, cells: Area, height: i32) -> bool {
        let mut grounds = cells.cells().flat_map(|pos| &self.columns.grounds[self.columns.at(pos)]);
        grounds.any(|ground| (ground.height - height).abs() <= self.limits.step)
    }
}

/// The line of a body's cells that is furthest toward a side.
fn front(body: Area, side: Direction) -> Area {
    body.intersection(Area::new(body.min.steps(side, body.width() - 1), body.width(), body.height()))
}
