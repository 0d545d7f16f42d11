//! Catmull-Rom splines (Catmull and Rom, 1974; centripetal as in Yuksel, Schaefer and Keyser, 2011).
//!
//! Each segment is a Hermite cubic. Where its samples would touch a wall, the tangents at its ends are halved
//! until they do not. With none left it is the straight line that it came from.

use super::spacing::space_evenly;
use super::{Path, PathPoint, WorldView, push_distinct, walks};
use crate::core::{Error, Point, Result, Vec2, Weight, ensure};
use crate::map::Map;
use crate::memory::TryGrow;

/// The most points that a curve may have.
pub const MAX_CURVE_POINTS: usize = 1 << 22;
/// The samples to a segment from which evenly spaced points are taken.
const FINE_SAMPLES: u32 = 32;
/// A tangent that has been halved to less than this is dropped.
const LEAST_TENSION: f64 = 1.0 / 64.0;

/// How a spline's parameter advances from point to point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spline {
    /// By the square root of the distance, which makes no loop or cusp within a segment.
    #[default]
    Centripetal,
    /// Equally, which overshoots where a short segment follows a long one.
    Uniform,
}

/// Where a spline is sampled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sampling {
    /// Each segment becomes this many lines.
    PerSegment(u32),
    /// Equal distances along the curve, in world units: the greatest that are no more than this.
    Spacing(f32),
}

/// The curve to put through a path's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// The kind of spline.
    pub spline: Spline,
    /// Where it is sampled.
    pub sampling: Sampling,
}

impl Default for Curve {
    fn default() -> Self {
        Self { spline: Spline::default(), sampling: Sampling::PerSegment(8) }
    }
}

/// The walls that a curve keeps clear of.
#[derive(Clone, Copy)]
pub(super) struct Walls<'a> {
    world: WorldView<'a>,
    reach: f64,
}

impl Walls<'_> {
    fn grid_point(self, point: PathPoint) -> Option<Vec2> {
        self.world.grid_point_on_floor(point).ok()?
    }

    /// The greatest weight on a line that has room for the body. Only a point of the path that is being curved
    /// may itself be short of room; `is_given` says that `to` is one.
    pub fn max_weight(self, from: PathPoint, to: PathPoint, is_given: bool) -> Option<Weight> {
        let (from, to) = (self.grid_point(from)?, self.grid_point(to)?);
        let segment = self.world.costs.swept_cost(from, to, self.reach)?;
        (is_given || self.world.costs.has_room(to, self.reach)).then_some(segment.max_weight)
    }
}

/// A position near a point, on the floor that the ground leads to if that is known.
pub(super) fn onward(walls: Option<Walls>, from: PathPoint, position: Point) -> PathPoint {
    walls.map_or(PathPoint::new(from.floor, position), |walls| walls.world.follow(from, position))
}

#[derive(Clone, Copy)]
struct Control {
    point: PathPoint,
    /// The share of its tangent that is kept.
    tension: f64,
    /// The number of samples up to and including it.
    sampled: usize,
}

/// A point of a sampled curve.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub point: PathPoint,
    /// Whether the line to it has too little room to be moved or divided.
    pub is_tight: bool,
}

#[derive(Default)]
pub(super) struct Curver {
    /// For each sample inside a segment, the weights of its chord and its two tangents.
    weights: Vec<[f64; 3]>,
    controls: Vec<Control>,
    samples: Vec<Sample>,
}

impl Path {
    /// Replaces the path by samples of a spline through its points, with no regard for walls. The ends, and both
    /// ends of each link, are doubled and stay where they are.
    pub fn curve_freely(&mut self, curve: &Curve) -> Result<()> {
        self.curver.curve(&self.points, curve, None, &mut self.draft)?;
        self.publish(0.0, self.filter.profile, self.radius);
        (self.cost, self.may_touch_corners) = (self.length, true);
        self.knows_floors = false;
        Ok(())
    }

    /// [`Self::curve_freely`], but tightened wherever it would come within `radius` of a wall or stray onto
    /// costlier ground, as its filter sees them. A segment that has no room to curve
    /// stays one straight line.
    pub fn curve(&mut self, map: &Map, profile: u32, radius: f32, curve: &Curve) -> Result<()> {
        let view = map.view(profile)?;
        let filter = self.filter.bind(&view, profile)?;
        let world = WorldView::filtered(&filter)?.hugging(self.hugs_walls);
        world.reach(self.points.first().map_or(0, |first| first.floor), radius)?;
        self.curver.curve(&self.points, curve, Some((world, radius)), &mut self.draft)?;
        let check = world.check(self.draft.iter().copied())?;
        self.publish(check.cost, profile, radius);
        Ok(())
    }
}

impl Curver {
    fn curve(
        &mut self,
        points: &[PathPoint],
        curve: &Curve,
        body: Option<(WorldView, f32)>,
        draft: &mut Vec<PathPoint>,
    ) -> Result<()> {
        let per_segment = match curve.sampling {
            Sampling::PerSegment(count) => count,
            Sampling::Spacing(spacing) => {
                ensure!(spacing > 0.0, "the spacing is {spacing}; it must be more than zero");
                FINE_SAMPLES
            }
        };
        ensure!(per_segment > 0, "a curve needs at least one sample to a segment");
        within_limit(f64::from(per_segment) * (points.len().max(2) - 1) as f64)?;
        self.weigh(per_segment)?;
        draft.clear();
        for walk in walks(points) {
            let floor = walk[0].floor;
            let walls =
                body.map(|(world, radius)| world.reach(floor, radius).map(|reach| Walls { world, reach }));
            let walls = walls.transpose()?;
            self.sample(walk, curve.spline, walls)?;
            let samples = &self.samples;
            draft.try_push(walk[0])?;
            let taken = draft.len();
            let mut emit = |point| push_distinct(draft, point);
            match curve.sampling {
                Sampling::PerSegment(_) => samples.iter().try_for_each(|sample| emit(sample.point))?,
                Sampling::Spacing(spacing) => space_evenly(samples, spacing.into(), walls, taken, emit)?,
            }
        }
        Ok(())
    }

    fn weigh(&mut self, per_segment: u32) -> Result<()> {
        if self.weights.len() + 1 != per_segment as usize {
            self.weights.clear();
            self.weights.make_room(per_segment as usize)?;
            self.weights.extend((1..per_segment).map(|sample| {
                let t = f64::from(sample) / f64::from(per_segment);
                [t * t * (3.0 - 2.0 * t), t * (1.0 - t) * (1.0 - t), t * t * (t - 1.0)]
            }));
        }
        Ok(())
    }

    fn sample(&mut self, walk: &[PathPoint], spline: Spline, walls: Option<Walls>) -> Result<()> {
        self.controls.clear();
        self.controls.make_room(walk.len())?;
        self.controls.extend(walk.iter().map(|point| Control {
            point: PathPoint::new(point.floor, point.position),
            tension: 1.0,
            sampled: 1,
        }));
        self.controls.dedup_by_key(|control| control.point);
        self.samples.clear();
        self.samples.try_push(Sample { point: self.controls[0].point, is_tight: false })?;
        let mut segment = 0;
        while let Some(&[start, end]) = self.controls[segment..].first_chunk() {
            self.samples.truncate(start.sampled);
            self.sample_segment(segment, spline, walls)?;
            if walls.is_some_and(|walls| !fits(&self.samples[start.sampled - 1..], walls)) {
                if start.tension > 0.0 || end.tension > 0.0 {
                    for control in &mut self.controls[segment..segment + 2] {
                        control.tension =
                            if control.tension > LEAST_TENSION { control.tension / 2.0 } else { 0.0 };
                    }
                    // The segment before shares a tangent.
                    segment = segment.saturating_sub(usize::from(start.tension > 0.0));
                    continue;
                }
                self.samples.truncate(start.sampled);
                self.samples.push(Sample { point: end.point, is_tight: true });
            }
            segment += 1;
            self.controls[segment].sampled = self.samples.len();
        }
        Ok(())
    }

    fn sample_segment(&mut self, segment: usize, spline: Spline, walls: Option<Walls>) -> Result<()> {
        let at = |index: usize| self.controls[index.min(self.controls.len() - 1)].point.position.vector();
        let (start, end) = (self.controls[segment], self.controls[segment + 1]);
        let chord = at(segment + 1) - at(segment);
        // The tangent where the chord meets its neighbour. A doubled end has a neighbour of no length.
        let tangent = |neighbour: Vec2| {
            if spline == Spline::Uniform || neighbour == Vec2::default() {
                return (chord + neighbour) * 0.5;
            }
            let (own, other) = (chord.length().sqrt(), neighbour.length().sqrt());
            chord + neighbour * (own / other) - (chord + neighbour) * (own / (own + other))
        };
        let leaving = tangent(at(segment) - at(segment.saturating_sub(1))) * start.tension;
        let arriving = tangent(at(segment + 2) - at(segment + 1)) * end.tension;
        self.samples.make_room(self.weights.len() + 1)?;
        let inner = self.weights.iter().scan(start.point, |point, &[along, first, second]| {
            let position =
                start.point.position.vector() + chord * along + leaving * first + arriving * second;
            *point = onward(walls, *point, Point::from_vector(position));
            Some(*point)
        });
        self.samples.extend(inner.chain([end.point]).map(|point| Sample { point, is_tight: false }));
        Ok(())
    }
}

/// Whether a segment's samples have room, on ground no costlier than its chord's.
fn fits(samples: &[Sample], walls: Walls) -> bool {
    let (start, end) = (samples[0].point, samples[samples.len() - 1].point);
    let chord = walls
        .grid_point(start)
        .zip(walls.grid_point(end))
        .and_then(|(from, to)| walls.world.costs.segment_cost(from, to));
    let limit = chord.map_or(Weight::MAX, |segment| segment.max_weight);
    samples.windows(2).all(|pair| {
        let (from, to) = (pair[0].point, pair[1].point);
        walls.max_weight(from, to, to == end).is_some_and(|max_weight| max_weight <= limit)
    })
}

pub(super) fn within_limit(count: f64) -> Result<()> {
    if count >= MAX_CURVE_POINTS as f64 {
        return Err(Error::TooLarge(format!(
            "the curve would have {count:.0} points; the limit is {MAX_CURVE_POINTS}"
        )));
    }
    Ok(())
}
