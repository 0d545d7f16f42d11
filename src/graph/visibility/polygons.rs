//! Polygons as the walls of a visibility graph.
//!
//! Lines are tested by their true distance from the sides. A radius of zero counts as a hair, a few roundings of
//! a world position wide, so no line is ever in doubt and polygons that touch are sealed. The circle round a
//! corner is stood in for by posts on a polygon just outside it.

use super::outlines::{Outlines, Side};
use crate::core::{Error, Point, Result, Vec2, ensure};
use crate::grid::shapes::check_polygon;
use crate::memory::{Tally, TryGrow};

/// The cosine of the most that a path round a corner turns at one post: 23°, which puts the post 2% too far out.
const ROUND_TURN: f64 = 0.92;
/// The same with no radius: a right angle.
const SHARP_TURN: f64 = -0.01;
/// The slack, as a share of the greatest coordinate: four times the rounding of an `f32`.
const SLACK: f64 = 1.0 / (1 << 22) as f64;
/// How often a position is pushed away from its nearest wall before it counts as wedged.
const PUSHES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Post {
    pub at: Vec2,
    /// Those of the two sides that meet at it.
    pub normals: [Vec2; 2],
}

impl Post {
    fn is_tangent(self, line: Vec2) -> bool {
        line.dot(self.normals[0]) * line.dot(self.normals[1]) <= 1e-6 * line.dot(line)
    }
}

#[derive(Default)]
pub(crate) struct Polygons {
    /// As they were given.
    pub(super) given: Vec<Vec<Point>>,
    pub(super) radius: f32,
    outlines: Outlines,
    pub(super) posts: Vec<Post>,
    /// How much further from walls things are put than lines must keep.
    pub(super) slack: f64,
}

/// A position outside the polygons.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    at: Vec2,
    /// The same place, or the one that it is pushed to so that it is off every side.
    outside: Vec2,
    /// And so that there is room for the mover.
    roomy: Vec2,
}

impl Polygons {
    /// The checked polygons, with no posts or slack yet.
    pub(super) fn bare(polygons: &[impl AsRef<[Point]>], radius: f32) -> Result<Self> {
        ensure!(
            radius >= 0.0 && radius.is_finite(),
            "the radius is {radius}; it must be finite, and zero or more"
        );
        let mut walls = Self { radius, ..Self::default() };
        for (index, polygon) in polygons.iter().map(AsRef::as_ref).enumerate() {
            check_polygon(polygon).map_err(|error| match error {
                Error::InvalidArgument(cause) => Error::InvalidArgument(format!("polygon {index}: {cause}")),
                Error::TooLarge(cause) => Error::TooLarge(format!("polygon {index}: {cause}")),
                other => other,
            })?;
            let mut copy = Vec::new();
            copy.make_room(polygon.len())?;
            copy.extend(polygon);
            walls.given.try_push(copy)?;
            walls.outlines.add(&sides_of(polygon)?)?;
        }
        Ok(walls)
    }

    pub(super) fn new(polygons: &[impl AsRef<[Point]>], radius: f32) -> Result<Self> {
        let mut walls = Self::bare(polygons, radius)?;
        let extent = walls.given.iter().flatten().fold(0f32, |most, at| most.max(at.x.abs()).max(at.y.abs()));
        walls.slack = (f64::from(extent) + f64::from(radius)) * SLACK;

        let mut posts = Vec::new();
        for polygon in &walls.given {
            let sides = sides_of(polygon)?;
            for (before, after) in sides.iter().zip(sides.iter().cycle().skip(1)) {
                if (before.to - before.from).cross(after.to - after.from) > 0.0 {
                    walls.put_posts(after.from, [before.normal(), after.normal()], &mut posts)?;
                }
            }
        }
        posts.retain(|post| {
            walls.outlines.nearest(post.at, walls.clearance()).is_none() && !walls.outlines.surround(post.at)
        });
        Ok(Self { posts, ..walls })
    }

    fn hair(&self) -> f64 {
        2.0 * self.slack
    }

    /// How far lines keep from walls.
    fn clearance(&self) -> f64 {
        f64::from(self.radius).max(self.hair())
    }

    /// Adds the posts that lead round a corner from one normal to the next.
    fn put_posts(&self, corner: Vec2, normals: [Vec2; 2], posts: &mut Vec<Post>) -> Result<()> {
        let [first, last] = normals;
        if first.dot(last) >= if self.clearance() > self.hair() { ROUND_TURN } else { SHARP_TURN } {
            let at = corner + (first + last) * ((self.clearance() + self.slack) / (1.0 + first.dot(last)));
            return posts.try_push(Post { at, normals });
        }
        let middle = Side { from: first, to: last }.normal();
        self.put_posts(corner, [first, middle], posts)?;
        self.put_posts(corner, [middle, last], posts)
    }

    pub(super) fn corner_count(&self) -> usize {
        self.posts.len()
    }

    pub(super) fn position(&self, id: u32) -> Point {
        Point::from_vector(self.posts[id as usize].at)
    }

    /// Gives each edge once, with its cost.
    pub(super) fn each_edge(&self, mut give: impl FnMut(u32, u32, f64) -> Result<()>) -> Result<()> {
        for (to, last) in (0..).zip(&self.posts) {
            for (from, first) in (0..to).zip(&self.posts) {
                let line = last.at - first.at;
                if first.is_tangent(line)
                    && last.is_tangent(line)
                    && self.outlines.are_clear_of(first.at, last.at, self.clearance())
                {
                    give(from, to, (self.position(to).vector() - self.position(from).vector()).length())?;
                }
            }
        }
        Ok(())
    }

    /// `None` inside a polygon, or where the mover is wedged.
    pub(super) fn stand(&self, point: Point) -> Option<Stand> {
        // Where polygons abut, the nearest side may be a buried one, so the places all round are tried too.
        let step = 8.0 * self.slack;
        let tries = [0.0, step, -step].into_iter().flat_map(|y| [0.0, step, -step].map(|x| Vec2::new(x, y)));
        let mut places = tries.filter_map(|shift| self.pushed(point.vector() + shift, self.hair()));
        let outside = places.find(|&at| !self.outlines.surround(at))?;
        let roomy = self.pushed(outside, self.clearance())?;
        let stayed_outside = self.outlines.are_clear_of(outside, roomy, self.slack);
        stayed_outside.then_some(Stand { at: point.vector(), outside, roomy })
    }

    /// Pushes a point away from one side after another, until it is further from all than posts are put.
    fn pushed(&self, mut at: Vec2, distance: f64) -> Option<Vec2> {
        for _ in 0..PUSHES {
            let Some((side, gap)) = self.outlines.nearest(at, distance + self.slack) else { return Some(at) };
            // A point that is on a side but for rounding goes outward.
            let depth = if gap.dot(side.normal()) < 0.0 { 4.0 * self.slack } else { self.slack };
            let is_on_side = gap.length() < depth;
            let away = if is_on_side { side.normal() } else { gap * (1.0 / gap.length()) };
            at = at - gap + away * (distance + 2.0 * self.slack);
        }
        None
    }

    /// Gives each post that a shortest path could go straight to, in order, with the cost.
    pub(super) fn each_seen(&self, from: Stand, mut give: impl FnMut(u32, f64) -> Result<()>) -> Result<()> {
        for (id, post) in (0..).zip(&self.posts) {
            // Between a corner's circle and its posts, no line is a tangent.
            let line = post.at - from.roomy;
            if post.is_tangent(line) || line.length() <= self.clearance() {
                let to = Stand { at: self.position(id).vector(), outside: post.at, roomy: post.at };
                self.cost(from, to).map_or(Ok(()), |cost| give(id, cost))?;
            }
        }
        Ok(())
    }

    /// The cost of the straight line, if it is clear.
    pub(super) fn cost(&self, from: Stand, to: Stand) -> Option<f64> {
        let is_clear = self.outlines.are_clear_of(from.roomy, to.roomy, self.clearance())
            && ((from.outside, to.outside) == (from.roomy, to.roomy)
                || self.outlines.are_clear_of(from.outside, to.outside, self.slack));
        is_clear.then(|| (to.at - from.at).length())
    }

    pub(super) fn tally(&self, tally: &mut Tally) {
        tally.vec(&self.given);
        self.given.iter().for_each(|polygon| tally.vec(polygon));
        tally.vec(&self.posts);
        self.outlines.tally(tally);
    }
}

/// The sides that have a length, in order and with the inside on their left.
fn sides_of(polygon: &[Point]) -> Result<Vec<Side>> {
    let mut sides = Vec::new();
    sides.make_room(polygon.len())?;
    let pairs = polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(|(from, to)| from != to);
    sides.extend(pairs.map(|(from, to)| Side { from: from.vector(), to: to.vector() }));
    let first = polygon[0].vector();
    if sides.iter().map(|side| (side.from - first).cross(side.to - first)).sum::<f64>() < 0.0 {
        sides.reverse();
        sides.iter_mut().for_each(|side| std::mem::swap(&mut side.from, &mut side.to));
    }
    Ok(sides)
}
