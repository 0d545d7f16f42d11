//! Which floor of a level a body stands on, by its height in the world.

use super::{Content, Level};
use crate::core::{Point, Result, Vec2};

/// Where a body's cell has ground.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub floor: u32,
    /// The grid point on that floor.
    pub at: Vec2,
    /// The world height of the ground under the body's centre.
    pub height: f32,
}

/// A level's ground, as a body of one size stands on it.
#[derive(Clone, Copy)]
pub(crate) struct Footing<'a> {
    pub content: &'a Content,
    pub level: &'a Level,
    pub body_size: u8,
}

impl<'a> Footing<'a> {
    pub fn new(content: &'a Content, profile: u32) -> Result<Self> {
        Ok(Self {
            content,
            level: content.frame.require_level()?,
            body_size: content.mover(profile)?.body_size,
        })
    }

    /// The same ground under a body of one cell.
    pub fn of_centre(self) -> Self {
        Self { body_size: 1, ..self }
    }

    /// A grid point of any floor on each floor that has ground there, beginning with its own.
    #[inline]
    pub fn seats(self, floor: u32, at: Vec2) -> impl Iterator<Item = Seat> {
        let (stack, count) = (self.content.frame.stack, self.content.frame.floors.len() as u32);
        let is_on_level = (0.0..f64::from(self.level.columns.height)).contains(&(at - stack.offset(floor)).y);
        let floors = [floor].into_iter().chain((0..count).filter(move |&other| other != floor));
        floors.filter(move |_| is_on_level).filter_map(move |other| {
            let at = at + (stack.offset(other) - stack.offset(floor));
            Some(Seat {
                floor: other,
                at,
                height: self.level.world_height(self.content.height_at(at, self.body_size)?),
            })
        })
    }

    /// Of those, the one that is nearest to a height, if it is within the agent's own height of that.
    #[inline]
    pub fn seat(self, floor: u32, at: Vec2, height: f32) -> Option<Seat> {
        let headroom = self.level.settings.agent_height;
        let mut best = (headroom, None);
        for seat in self.seats(floor, at) {
            let gap = (seat.height - height).abs();
            // No other ground of the column can be nearer.
            if gap < headroom / 2.0 {
                return Some(seat);
            }
            best = if gap < best.0 { (gap, Some(seat)) } else { best };
        }
        best.1
    }

    /// The highest ground at a position that is up to a step above a height, or up to the agent's own height below it.
    #[inline]
    pub fn under(self, position: Point, height: f32) -> Option<Seat> {
        let standing = -self.level.settings.height_tolerance()..self.level.settings.agent_height;
        let seats = self.seats(0, self.on_floor(0, position));
        seats
            .filter(|seat| standing.contains(&(height - seat.height)))
            .max_by(|a, b| a.height.total_cmp(&b.height))
    }

    /// The grid point of a position on a floor, or on floor 0 if that is gone.
    #[inline]
    pub fn on_floor(self, floor: u32, position: Point) -> Vec2 {
        let frame = &self.content.frame;
        let floor = frame.floors.get(floor as usize).unwrap_or(&frame.floors[0]);
        floor.transform.to_grid(position) - frame.body_offset(self.body_size)
    }
}
