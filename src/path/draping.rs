//! A path on a level, in three dimensions.

use super::{Path, PathPoint, Via};
use crate::core::{Point, Point3, Result, Vec2};
use crate::grid::{Footing, Seat};
use crate::map::Map;
use crate::memory::TryGrow;

/// How far a draped line may be over or under the ground, in cells.
const TOLERANCE: f64 = 1.0 / 8.0;
/// The ground is read so many times in each cell.
const SAMPLES_A_CELL: f64 = 2.0;

impl Footing<'_> {
    /// [`Self::seat`] for a point, whose floor may be gone.
    #[inline]
    pub fn seat_of(self, point: PathPoint, height: f32) -> Option<Seat> {
        let floor = if (point.floor as usize) < self.content.frame.floors.len() { point.floor } else { 0 };
        self.seat(floor, self.grid_point(point), height)
    }

    /// The grid point of a point, on floor 0 if its own is gone.
    #[inline]
    pub fn grid_point(self, point: PathPoint) -> Vec2 {
        self.on_floor(point.floor, point.position)
    }

    /// The height of the ground at a point, if its floor has any there.
    pub fn height(self, point: PathPoint) -> Option<f32> {
        let at =
            Some(self.grid_point(point)).filter(|&at| self.content.frame.is_on_floor(point.floor, at))?;
        self.content.height_at(at, self.body_size).map(|height| self.level.world_height(height))
    }

    /// The point on the floor whose ground is nearest to a height, if there is any within the agent's own height.
    pub fn seated(self, point: PathPoint, height: f32) -> PathPoint {
        self.seat_of(point, height).map_or(point, |seat| PathPoint { floor: seat.floor, ..point })
    }

    /// Reads the ground along the line from a point to a position, after the first and up to the last, whatever stands on it.
    /// Each sample is a share of the line, the floor there, and a height. Where there is no ground, those stay as they were.
    fn samples(self, from: PathPoint, to: Point, mut height: f32) -> impl Iterator<Item = (f64, u32, f32)> {
        let (content, stack, lattice) = (self.content, self.content.frame.stack, self.content.frame.lattice);
        let (start, mut floor) = (self.grid_point(from), from.floor);
        let gap = self.grid_point(PathPoint::new(from.floor, to)) - start;
        let count = (gap.length() * SAMPLES_A_CELL).ceil().clamp(1.0, 2e5) as u32;
        let mut drawn = lattice.cell_at(start);
        let mut pos = Some(drawn).filter(|&pos| content.ground(pos).is_some());
        (1..=count).map(move |sample| {
            let share = f64::from(sample) / f64::from(count);
            let (at, next) = (start + gap * share, lattice.cell_at(start + gap * share));
            // A step that the ground does not allow stays owed, so that a line which clips a corner goes on beyond it.
            if let Some(pos) = &mut pos {
                let (reached, left) = content.walk(*pos, next.x - drawn.x, next.y - drawn.y);
                (*pos, drawn) = (reached, crate::core::Pos::new(next.x - left[0], next.y - left[1]));
                let ground =
                    content.height_at(at + Vec2::new(0.0, f64::from(reached.y - drawn.y)), self.body_size);
                if let Some(ground) = ground.filter(|_| left == [0, 0]) {
                    (floor, height) = (stack.floor(reached), self.level.world_height(ground));
                }
            }
            (share, floor, height)
        })
    }

    /// Where the ground leads along the line from a point to a position, with its height there.
    pub fn follow(self, from: PathPoint, to: Point) -> (PathPoint, Point3) {
        let first = self.height(from).unwrap_or(0.0);
        let (_, floor, height) = self.samples(from, to, first).last().unwrap_or((0.0, from.floor, first));
        (PathPoint::new(floor, to), self.level.up.join(to, height))
    }

    /// Adds as few points after `from` as keep a line on the ground up to the last, which it leaves out. It gives the
    /// height there.
    pub fn drape(self, (from, height): (PathPoint, f32), to: Point, line: &mut Vec<Point3>) -> Result<f32> {
        let tolerance = TOLERANCE * f64::from(self.level.settings.cell_size);
        // The slopes from the last point that pass every sample since, and the sample before this one.
        let (mut fixed, mut before, mut slopes) =
            ((0.0, height), (0.0, height), f64::NEG_INFINITY..=f64::INFINITY);
        for (share, _, height) in self.samples(from, to, height) {
            let slope = |(start, base): (f64, f32), more: f64| {
                (f64::from(height) + more - f64::from(base)) / (share - start)
            };
            if !slopes.contains(&slope(fixed, 0.0)) {
                line.try_push(self.level.up.join(from.position.toward(to, before.0), before.1))?;
                (fixed, slopes) = (before, f64::NEG_INFINITY..=f64::INFINITY);
            }
            slopes = slopes.start().max(slope(fixed, -tolerance))..=slopes.end().min(slope(fixed, tolerance));
            before = (share, height);
        }
        Ok(before.1)
    }
}

impl Path {
    /// Each of the path's points on the ground of a level. One that has no ground under it has the height of the one before.
    pub fn positions_3d(&mut self, map: &Map) -> Result<&[Point3]> {
        self.lift(map, false)
    }

    /// The path as a line that lies on the ground of a level: its points, and more wherever the slope changes between two.
    /// Links and unrefined stretches stay straight.
    pub fn draped(&mut self, map: &Map) -> Result<&[Point3]> {
        self.lift(map, true)
    }

    fn lift(&mut self, map: &Map, is_draped: bool) -> Result<&[Point3]> {
        let content = map.content()?;
        let (footing, mut before) = (Footing::new(&content, self.filter.profile)?, None);
        self.lifted.clear();
        for &point in &self.points {
            let (mut point, mut height) = (point, footing.height(point));
            if let Some(before) = before.filter(|_| point.via == Via::Walk) {
                if is_draped {
                    footing.drape(before, point.position, &mut self.lifted)?;
                }
                // A curve that was made with no map does not know where it crosses a seam.
                if !self.knows_floors {
                    point = footing.follow(before.0, point.position).0;
                    height = footing.height(point);
                }
            }
            let height = height.or(before.map(|(_, height)| height)).unwrap_or(0.0);
            self.lifted.try_push(footing.level.up.join(point.position, height))?;
            before = Some((point, height));
        }
        Ok(&self.lifted)
    }
}
