//! Keeps one unit's place along a path.
//!
//! The waypoints are a stack: one that is passed is popped and gone, so the follower cannot go back to it, and
//! a detour is pushed on top. Calls that search borrow their scratch, so a follower is little but its waypoints.

mod reacquire;
mod replan;

use crate::core::{Point, Point3, Result, ensure};
use crate::filter::QueryFilter;
use crate::grid::{Footing, Version};
use crate::influence::InfluenceCost;
use crate::map::Map;
use crate::memory::TryGrow;
use crate::path::{Path, PathPoint, Via, WorldView};

pub use reacquire::Course;

/// A waypoint that is still ahead.
#[derive(Clone, Copy, Debug)]
struct Waypoint {
    point: PathPoint,
    /// Its place in the path that was set, or that of the point that it leads to.
    index: usize,
    /// The length from here to the end.
    to_end: f64,
    /// Where the path's line to it begins, wherever the unit has strayed since.
    line_start: Point,
}

impl Waypoint {
    /// Whether a point lies beyond the end of its line.
    fn is_behind(&self, point: Point) -> bool {
        let end = self.point.position.vector();
        (point.vector() - end).dot(end - self.line_start.vector()) > 0.0
    }
}

/// A place on a path, and the rest of that path.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    /// From the path's end back to the current waypoint.
    ahead: Vec<Waypoint>,
    /// Where the line to the current waypoint begins.
    origin: PathPoint,
    /// The distance along that line. It is kept apart so that small moves do not round away.
    travelled: f64,
    radius: f32,
    hugs_walls: bool,
    /// That of the path.
    end_height: Option<f32>,
    pub(super) filter: QueryFilter,
    /// The map and revision on which all that is ahead was last found good.
    good_on: Option<Version>,
}

impl Follower {
    /// A follower with no path, which counts as having arrived.
    pub fn new() -> Self {
        Self::default()
    }

    /// Copies a path, with its radius and filter, and stands on its first point.
    pub fn set_path(&mut self, path: &Path) -> Result<()> {
        let origin = path.points().first().copied().unwrap_or(self.position());
        let rest = path.points().get(1..).unwrap_or_default();
        self.filter.make_room_for(&path.filter)?;
        self.replace(self.ahead.len(), origin, rest, |place| place + 1)?;
        (self.radius, self.hugs_walls, self.good_on) = (path.radius(), path.hugs_walls, None);
        self.end_height = path.end_height;
        self.filter.copy(&path.filter)
    }

    /// Has detours, replans and refining count an extra cost, or none, until the next [`Self::set_path`].
    pub fn set_influence(&mut self, influence: Option<InfluenceCost>) {
        self.filter.influence = influence.as_ref().into();
    }

    /// Where the follower is. On a level, the floor is that on which its present line begins.
    pub fn position(&self) -> PathPoint {
        let Some(next) = self.ahead.last().filter(|_| self.travelled > 0.0) else { return self.origin };
        PathPoint::new(self.origin.floor, along(self.origin.position, next.point, self.travelled))
    }

    /// Where the follower is on the ground of a level.
    pub fn position_3d(&self, map: &Map) -> Result<Point3> {
        let content = map.content()?;
        Ok(Footing::new(&content, self.filter.profile)?.follow(self.origin, self.position().position).1)
    }

    /// [`Self::position`], on the floor that the ground has led to.
    fn position_on(&self, world: WorldView) -> PathPoint {
        world.follow(self.origin, self.position().position)
    }

    /// The point that it is heading for; `None` once it has arrived.
    pub fn waypoint(&self) -> Option<PathPoint> {
        self.ahead.last().map(|waypoint| waypoint.point)
    }

    /// The place of the current waypoint in the path that was set. A waypoint that the follower added has the
    /// place of the one that it leads to.
    pub fn waypoint_index(&self) -> Option<usize> {
        self.ahead.last().map(|waypoint| waypoint.index)
    }

    /// The current waypoint and all after it.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = PathPoint> + Clone {
        self.ahead.iter().rev().map(|waypoint| waypoint.point)
    }

    /// The length of the rest of the path, in world units.
    pub fn distance_left(&self) -> f64 {
        let through =
            |next: &Waypoint| next.point.length_from(self.origin.position) - self.travelled + next.to_end;
        self.ahead.last().map_or(0.0, through)
    }

    /// Whether no waypoint is left.
    pub fn has_arrived(&self) -> bool {
        self.ahead.is_empty()
    }

    /// The `user_id` of the link that it stands at. [`Self::advance`] takes the link.
    pub fn at_link(&self) -> Option<u64> {
        if let Via::Link(user_id) = self.waypoint()?.via { Some(user_id) } else { None }
    }

    /// Moves to the current waypoint, by whatever way leads there, and heads for the next.
    pub fn advance(&mut self) {
        if let Some(Waypoint { point, .. }) = self.ahead.pop() {
            (self.origin, self.travelled) = (PathPoint::new(point.floor, point.position), 0.0);
        }
    }

    /// Moves a distance along the path, and returns what is left of it. It stops at the end, at a link, and
    /// where a coarse route has not been refined.
    pub fn move_by(&mut self, distance: f32) -> Result<f32> {
        let mut left = checked(distance)?;
        while let Some(next) = self.waypoint().filter(|next| next.via == Via::Walk) {
            let length = next.length_from(self.origin.position);
            if self.travelled + left < length {
                self.travelled += left;
                return Ok(0.0);
            }
            left = (left - (length - self.travelled)).max(0.0);
            self.advance();
        }
        Ok(left as f32)
    }

    /// Where [`Self::move_by`] would leave it.
    pub fn look_ahead(&self, distance: f32) -> Result<Point> {
        let (mut from, mut left) = (self.origin.position, self.travelled + checked(distance)?);
        for next in self.walk() {
            let length = next.length_from(from);
            if left < length {
                return Ok(along(from, next, left));
            }
            (from, left) = (next.position, left - length);
        }
        Ok(from)
    }

    /// The waypoints that it can walk to without a break.
    fn walk(&self) -> impl Iterator<Item = PathPoint> + Clone {
        self.waypoints().take_while(|point| point.via == Via::Walk)
    }

    /// The waypoint that comes `count` after the current one.
    fn nth_waypoint(&self, count: usize) -> Waypoint {
        self.ahead[self.ahead.len() - 1 - count]
    }

    /// Stands on `origin`, with `points` in place of the next `count` waypoints, or fails and changes nothing.
    fn replace(
        &mut self,
        count: usize,
        origin: PathPoint,
        points: &[PathPoint],
        index: impl Fn(usize) -> usize,
    ) -> Result<()> {
        self.ahead.make_room(points.len().saturating_sub(count))?;
        self.ahead.truncate(self.ahead.len() - count);
        for (place, &point) in points.iter().enumerate().rev() {
            let to_end =
                self.ahead.last().map_or(0.0, |next| next.to_end + next.point.length_from(point.position));
            let line_start = place.checked_sub(1).map_or(origin, |before| points[before]).position;
            self.ahead.push(Waypoint { point, index: index(place), to_end, line_start });
        }
        (self.origin, self.travelled) = (PathPoint::new(origin.floor, origin.position), 0.0);
        Ok(())
    }

    /// Runs a call that changes the waypoints while it reads the filter.
    fn with_filter<R>(&mut self, call: impl FnOnce(&mut Self, &QueryFilter) -> R) -> R {
        let filter = std::mem::take(&mut self.filter);
        let result = call(self, &filter);
        self.filter = filter;
        result
    }

    /// Stands on the first point of `way`, with the rest in place of the next `count` waypoints.
    fn take_way(&mut self, count: usize, way: &Path) -> Result<()> {
        let index = self.nth_waypoint(count - 1).index;
        self.good_on = None;
        self.replace(count, way.points()[0], &way.points()[1..], |_| index)
    }
}

/// The point a distance along a line that is longer than that.
fn along(from: Point, to: PathPoint, distance: f64) -> Point {
    from.toward(to.position, distance / to.length_from(from))
}

fn checked(distance: f32) -> Result<f64> {
    ensure!(distance >= 0.0, "the distance is {distance}; it must be zero or more");
    Ok(distance.into())
}
