//! The points that an agent still has to go by. The next is always one that it walks to.

use super::level::Whereabouts;
use crate::core::{Result, Vec2};
use crate::grid::Footing;
use crate::memory::TryGrow;
use crate::path::{PathPoint, Via};

const DETOUR_ROOM: usize = 12;
/// No level has this floor.
pub(super) const NO_FLOOR: u32 = crate::grid::MAX_LEVEL_FLOORS;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Waypoint {
    pub point: PathPoint,
    /// On a level, that of its ground.
    pub height: f32,
    /// The length of the way after it.
    pub to_end: f32,
    /// Whether the agent must come by it even if it sees the next, as a caller or a detour put it there.
    pub is_kept: bool,
}

impl Waypoint {
    #[inline(always)]
    pub fn whereabouts(self) -> Whereabouts {
        Whereabouts::new(self.point, self.height)
    }
}

/// A stack, from the end back to the next waypoint.
#[derive(Debug, Default)]
pub(super) struct Route(pub Vec<Waypoint>);

impl Route {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn next(&self) -> Option<Waypoint> {
        self.0.last().copied()
    }

    pub fn end(&self) -> Option<Whereabouts> {
        self.0.first().map(|end| end.whereabouts())
    }

    /// Reads the heights of all waypoints but the last `known`. One that has no ground takes that of the one before.
    pub fn measure(&mut self, known: usize, footing: Footing, mut height: f32) {
        for waypoint in self.0.iter_mut().skip(known).rev() {
            height = footing.height(waypoint.point).unwrap_or(height);
            waypoint.height = height;
        }
    }

    /// Puts each waypoint on the floor that now has its ground. One whose ground has gone fails any check.
    pub fn seat(&mut self, footing: Footing) {
        for waypoint in &mut self.0 {
            let seat = footing.seat_of(waypoint.point, waypoint.height);
            (waypoint.point.floor, waypoint.height) =
                seat.map_or((NO_FLOOR, waypoint.height), |seat| (seat.floor, seat.height));
        }
    }

    /// The waypoint that comes `count` after the next.
    pub fn ahead(&self, count: usize) -> Option<Waypoint> {
        self.0.iter().rev().nth(count).copied()
    }

    pub fn points(&self) -> impl Iterator<Item = PathPoint> + Clone {
        self.0.iter().rev().map(|waypoint| waypoint.point)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Heads for the waypoint after the next, which must be one that is walked to.
    pub fn pass(&mut self) {
        self.0.pop();
    }

    /// Leaves the near end of a link, and stands on its far end.
    pub fn take_link(&mut self) {
        self.0.pop();
        self.0.last_mut().into_iter().for_each(|end| end.point.via = Via::Walk);
    }

    /// Puts a way in place of the next `count` waypoints, or fails and changes nothing. Its first point is where the
    /// agent is, and `beyond` is the length of any way after the route's end.
    pub fn splice(&mut self, count: usize, way: &[PathPoint], is_kept: bool, beyond: f32) -> Result<()> {
        let way = if way.get(1).is_some_and(|second| second.via == Via::Walk) { &way[1..] } else { way };
        // A route with corners has room for a detour too.
        let spare = if self.0.capacity() < way.len() && way.len() > 1 { DETOUR_ROOM } else { 0 };
        self.0.make_room(way.len().saturating_sub(count) + spare)?;
        self.0.truncate(self.0.len() - count);
        for &point in way.iter().rev() {
            let onward =
                |after: Waypoint| (f64::from(after.to_end) + after.point.length_from(point.position)) as f32;
            self.0.push(Waypoint {
                point,
                height: 0.0,
                to_end: self.next().map_or(beyond, onward).min(f32::MAX),
                is_kept,
            });
        }
        self.0.last_mut().into_iter().for_each(|next| next.point.via = Via::Walk);
        Ok(())
    }

    /// Puts a point that must be gone by before the rest, unless it is next already. There must be room.
    pub fn prepend(&mut self, point: PathPoint) {
        if let Some(next) = self.next().filter(|next| next.point.position != point.position) {
            let to_end = (next.to_end + next.point.length_from(point.position) as f32).min(f32::MAX);
            self.0.push(Waypoint {
                point: PathPoint::new(point.floor, point.position),
                height: 0.0,
                to_end,
                is_kept: true,
            });
        }
    }

    /// Drops the waypoints before the line that is nearest to a point, of those whose end it `sees`. Of lines
    /// that are about as near, it takes the first, so a tour that ends where it began is not skipped.
    pub fn join(&mut self, at: Vec2, slack: f64, sees: impl Fn(Whereabouts) -> bool) {
        let (mut best, mut before) = ((f64::INFINITY, 0), None);
        for (count, waypoint) in self.0.iter().rev().enumerate() {
            let (point, end) = (waypoint.point, waypoint.point.position.vector());
            let start = before.replace(end).filter(|_| point.via == Via::Walk).unwrap_or(end);
            let distance = (at - start - (end - start) * share_along(start, end, at)).length();
            if distance + slack < best.0 && sees(waypoint.whereabouts()) {
                best = (distance, count);
            }
        }
        self.0.truncate(self.0.len() - best.1);
        self.0.last_mut().into_iter().for_each(|next| next.point.via = Via::Walk);
    }
}

/// How far along a line, from 0 to 1, it is nearest to a point.
pub(super) fn share_along(start: Vec2, end: Vec2, point: Vec2) -> f64 {
    ((point - start).dot(end - start) / (end - start).dot(end - start).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
