//! Turns wishes and contacts into moves.

use super::avoid::{Contact, PATIENCE};
use super::stage::{Stage, Views};
use super::step::{STRIDE, TURNS};
use super::walker::{Walker, limited, unit};
use super::walls::{self, Slide};
use super::{AgentState, Crowd, escape};
use crate::core::Vec2;
use crate::grid::Surface;

/// An agent is stalled while it makes less than this share of the headway that it wishes, or if it
/// stands, while it is pushed at more than this share of its top speed.
const HEADWAY: f64 = 0.15;
/// How many times as fast it loses patience where there is no way round another.
const HASTE: f64 = 8.0;
/// An agent that stands ignores a push of less than this share of its top speed.
const FIRMNESS: f64 = 0.01;

impl Walker {
    /// Turns the drive toward the wish, as far as others let it.
    #[inline(always)]
    pub(super) fn accelerate(&mut self, seconds: f64) {
        let mut wanted = self.wish * self.pace;
        if self.dodge != Vec2::default() {
            wanted = limited(wanted + self.dodge * self.pace, self.wish.length());
        }
        self.drive = self.drive + limited(wanted - self.drive, self.acceleration * seconds);
    }

    /// The move that comes of its drive, its contacts and the walls.
    #[inline(always)]
    fn travel(&mut self, contact: Contact, stage: &Stage, surface: &Surface, seconds: f64) -> Vec2 {
        self.drive = limited(contact.drive, self.max_speed);
        let mut shift = self.drive * seconds;
        if contact.shares > 0.0 {
            shift = shift + contact.parting * (1.0 / contact.shares.max(1.0));
        }
        let stride = (self.max_speed * seconds).min(STRIDE * stage.cell);
        let stands = self.state != AgentState::Moving && self.drive == Vec2::default();
        let least = if stands { FIRMNESS * stride } else { 0.0 };
        let is_slight = |shift: Vec2| shift.dot(shift) <= least * least;
        if stride == 0.0 || is_slight(shift) && !self.touches_wall {
            return Vec2::default();
        }
        shift = limited(shift, stride);
        let from = stage.grid_point(self.position);
        let to = from + stage.transform.vector_to_grid(shift);
        self.touches_wall = false;
        if let Some(corner) = self.squeeze {
            return stage.position(walls::cut_corner(surface, from, corner, stride / stage.cell))
                - self.position;
        }
        let cell = surface.lattice.cell_at(from);
        if walls::is_in_the_open(surface, cell, to) {
            return shift;
        }
        // Where cells are too small for their distance from the world's origin, rounding can put an agent in a wall.
        if !surface.is_open(cell) {
            self.is_unsurveyed = true;
            return Vec2::default();
        }
        let (to_grid, to_world) =
            (|v| stage.transform.vector_to_grid(v), |v| stage.transform.vector_to_world(v));
        let slide = Slide { surface, from, reach: stage.reach(self.radius), intent: to_grid(self.wish) };
        let end = slide.toward(to, |way| to_grid(limited(to_world(way), stride)));
        if end != to {
            let normal = unit(to_world(end - to));
            self.drive = self.drive - normal * self.drive.dot(normal).min(0.0);
            shift = to_world(end - from);
            self.touches_wall = !is_slight(shift) || self.state == AgentState::Moving;
        }
        if is_slight(shift) { Vec2::default() } else { shift }
    }
}

impl Crowd {
    /// Moves every agent by one substep.
    pub(super) fn advance(&mut self, views: &Views, seconds: f64) {
        let per_second = 1.0 / seconds;
        for index in 0..self.walkers.len() {
            let (walker, slot) = (&mut self.walkers[index], self.neighbours.slot(index));
            let stage = &self.stages[walker.stage as usize];
            let view = views.view(stage.profile);
            let is_inside = |position| {
                escape::is_exit(view, stage.floor, view.surface.lattice.cell_at(stage.grid_point(position)))
            };
            if walker.is_in_wall {
                let way = self.plans[index].exit.map_or(Vec2::default(), |exit| exit - walker.position);
                let shift = limited(way, (walker.max_speed * seconds).min(STRIDE * stage.cell));
                (walker.position, walker.velocity) = (walker.position + shift, shift * per_second);
                (walker.drive, walker.is_unsurveyed) = (Vec2::default(), is_inside(walker.position));
                continue;
            }
            let contact = slot.map_or(Contact::none(walker), |slot| self.neighbours.contacts[slot]);
            let shift = walker.travel(contact, stage, &view.surface, seconds);
            (walker.position, walker.velocity) = (walker.position + shift, shift * per_second);

            let wished = walker.wish.dot(walker.wish);
            let is_put_out = match wished > 0.0 {
                // Its own momentum holds no agent up.
                true if walker.drive.dot(walker.wish) < 0.0 && !contact.is_touched => false,
                true => walker.velocity.dot(walker.wish) < HEADWAY * wished,
                false => {
                    walker.velocity.dot(walker.velocity)
                        > HEADWAY * HEADWAY * walker.max_speed * walker.max_speed
                }
            };
            let is_single_file = || {
                contact.is_touched && walls::is_single_file(&view.surface, stage.grid_point(walker.position))
            };
            let rate = match is_put_out {
                true if is_single_file() => HASTE,
                true => 1.0,
                false => -1.0,
            };
            walker.stalled = (walker.stalled + rate * seconds).clamp(0.0, PATIENCE.1 + 0.5);
            if wished == 0.0 {
                continue;
            }
            if self.tick.wrapping_add(index).is_multiple_of(TURNS) {
                if let Some(slot) = slot {
                    self.neighbours.look_ahead(slot, walker);
                }
                if (contact.is_barred || walker.stalled > 0.0) && !walker.is_in_squad {
                    self.try_to_settle(index, views, seconds * TURNS as f64, contact.is_touched);
                }
            }
        }
    }
}
