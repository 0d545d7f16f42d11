//! The sides of many polygons, and how near points and lines come to them.

use crate::core::{Result, Vec2};
use crate::memory::{Tally, TryGrow};
use std::ops::Range;

/// The most sides that share a bounding box.
const RUN: usize = 16;

/// A side, with its polygon on the left if y points up.
#[derive(Clone, Copy)]
pub(super) struct WallSegment {
    pub from: Vec2,
    pub to: Vec2,
}

impl WallSegment {
    /// The unit vector that points out of the polygon.
    pub fn normal(self) -> Vec2 {
        let along = self.to - self.from;
        Vec2::new(along.y, -along.x) * (1.0 / along.length())
    }

    /// From the side's nearest point to `point`.
    fn gap_to(self, point: Vec2) -> Vec2 {
        let (along, offset) = (self.to - self.from, point - self.from);
        let reached = offset.dot(along);
        if reached <= 0.0 { offset } else { offset - along * (reached / along.dot(along)).min(1.0) }
    }

    fn is_within(self, distance: f64, other: Self) -> bool {
        let parts = |a: Self, b: Self| {
            let [from, to] = [b.from, b.to].map(|end| (a.to - a.from).cross(end - a.from) > 0.0);
            from != to
        };
        let nears = |a: Self, b: Self| {
            [b.from, b.to].map(|end| a.gap_to(end)).iter().any(|gap| gap.dot(*gap) < distance * distance)
        };
        (parts(self, other) && parts(other, self)) || nears(self, other) || nears(other, self)
    }
}

#[derive(Clone, Copy)]
struct Aabb {
    centre: Vec2,
    half: Vec2,
}

impl Aabb {
    fn round(points: impl Iterator<Item = Vec2>) -> Self {
        let far = Vec2::new(f64::INFINITY, f64::INFINITY);
        let (min, max) = points.fold((far, far * -1.0), |(min, max), at| {
            (Vec2::new(min.x.min(at.x), min.y.min(at.y)), Vec2::new(max.x.max(at.x), max.y.max(at.y)))
        });
        Self { centre: (min + max) * 0.5, half: (max - min) * 0.5 }
    }

    /// Whether a line, given by its middle and half of its extent, meets the box grown by `margin`.
    fn may_meet(self, margin: f64, middle: Vec2, half: Vec2) -> bool {
        let (gap, wide, high) = (middle - self.centre, self.half.x + margin, self.half.y + margin);
        gap.x.abs() <= wide + half.x.abs()
            && gap.y.abs() <= high + half.y.abs()
            && half.cross(gap).abs() <= wide * half.y.abs() + high * half.x.abs()
    }
}

#[derive(Default)]
pub(super) struct Outlines {
    sides: Vec<WallSegment>,
    runs: Vec<(Aabb, Range<usize>)>,
}

impl Outlines {
    pub fn add(&mut self, polygon: &[WallSegment]) -> Result<()> {
        self.sides.make_room(polygon.len())?;
        for run in polygon.chunks(RUN) {
            let bounds = Aabb::round(run.iter().flat_map(|side| [side.from, side.to]));
            self.runs.try_push((bounds, self.sides.len()..self.sides.len() + run.len()))?;
            self.sides.extend(run);
        }
        Ok(())
    }

    /// Every side that may come within `distance` of a line.
    fn near(&self, from: Vec2, to: Vec2, distance: f64) -> impl Iterator<Item = WallSegment> {
        let (middle, half) = ((from + to) * 0.5, (to - from) * 0.5);
        let runs = self.runs.iter().filter(move |(bounds, _)| bounds.may_meet(distance, middle, half));
        let sides = runs.flat_map(|(_, run)| self.sides[run.clone()].iter().copied());
        sides.filter(move |side| {
            Aabb::round([side.from, side.to].into_iter()).may_meet(distance, middle, half)
        })
    }

    /// Whether a line keeps `distance`, which is more than zero, from every side.
    pub fn are_clear_of(&self, from: Vec2, to: Vec2, distance: f64) -> bool {
        !self.near(from, to, distance).any(|side| side.is_within(distance, WallSegment { from, to }))
    }

    /// The nearest side within `distance` of a point, and the vector from it to the point.
    pub fn nearest(&self, point: Vec2, distance: f64) -> Option<(WallSegment, Vec2)> {
        let gaps = self.near(point, point, distance).map(|side| (side, side.gap_to(point)));
        gaps.filter(|(_, gap)| gap.length() < distance).min_by(|a, b| a.1.dot(a.1).total_cmp(&b.1.dot(b.1)))
    }

    /// Whether a point that is on no side is inside any polygon.
    pub fn surround(&self, point: Vec2) -> bool {
        let winding = |&WallSegment { from, to }: &WallSegment| {
            let rise = i32::from(to.y > point.y) - i32::from(from.y > point.y);
            if (to - from).cross(point - from) * f64::from(rise) > 0.0 { rise } else { 0 }
        };
        self.sides.iter().map(winding).sum::<i32>() != 0
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.vec(&self.sides);
        tally.vec(&self.runs);
    }
}
