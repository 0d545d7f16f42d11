//! A squad's route, which can be read at any distance along it. Links have no length.
//!
//! On a level it has a station wherever the slope changes, so the height between two is that of the ground.

use super::level::{Altitudes, Whereabouts};
use super::motion::unit;
use super::route::{NO_FLOOR, share_along};
use crate::core::{Result, Vec2};
use crate::grid::Footing;
use crate::memory::TryGrow;
use crate::path::{PathPoint, Via};

#[derive(Debug, Default)]
pub(super) struct Track {
    /// Each point with its distance from the first, the number of links before it, and its height.
    pub stations: Vec<(PathPoint, f64, usize, f32)>,
}

/// A point of a track.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub place: Whereabouts,
    /// The direction of travel, evened out round bends.
    pub forward: Vec2,
    /// The number of links before it.
    pub walk: usize,
}

impl Track {
    pub fn set(&mut self, points: &[PathPoint]) -> Result<()> {
        self.stations.clear();
        self.stations.make_room(points.len())?;
        points.iter().try_for_each(|&point| self.push(point, 0.0))
    }

    /// [`Self::set`], with the points laid on the ground if that is of a level.
    pub fn lay(&mut self, points: &[PathPoint], footing: Option<Footing>) -> Result<()> {
        let Some(footing) = footing else { return self.set(points) };
        let mut bends = Vec::new();
        self.stations.clear();
        for &point in points {
            let (before, mut height) = self.stations.last().map_or((point, 0.0), |last| (last.0, last.3));
            if point.via == Via::Walk && !self.is_empty() {
                height = footing.drape((before, height), point.position, &mut bends)?;
            }
            for (position, height) in bends.drain(..).map(|bend| footing.level.up.split(bend)) {
                self.push(footing.seated(PathPoint::new(before.floor, position), height), height)?;
            }
            self.push(point, footing.height(point).unwrap_or(height))?;
        }
        Ok(())
    }

    fn push(&mut self, point: PathPoint, height: f32) -> Result<()> {
        let (before, along, walk, _) = self.stations.last().copied().unwrap_or((point, 0.0, 0, 0.0));
        let is_link = matches!(point.via, Via::Link(_));
        self.stations.try_push((
            point,
            along + point.length_from(before.position),
            walk + usize::from(is_link),
            height,
        ))
    }

    /// Puts each station on the floor that now has its ground. One whose ground has gone fails any check.
    pub fn seat(&mut self, footing: Footing) {
        for (point, _, _, height) in &mut self.stations {
            point.floor = footing.seat_of(*point, *height).map_or(NO_FLOOR, |seat| seat.floor);
        }
    }

    /// Cuts a length off its end, but no link.
    pub fn shorten(&mut self, by: f64) {
        let length = self.length() - by;
        while let [.., before, last] = &mut self.stations[..]
            && last.1 > length
            && last.0.via == Via::Walk
        {
            if before.1 >= length {
                self.stations.pop();
            } else {
                let share = (length - before.1) / (last.1 - before.1);
                last.0.position = before.0.position.toward(last.0.position, share);
                (last.1, last.3) = (length, before.3 + (last.3 - before.3) * share as f32);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stations.is_empty()
    }

    /// How far along it, within a range, it is nearest to a place that it is neither over nor under. Before its start that is negative.
    pub fn nearest(
        &self,
        altitudes: Altitudes,
        place: Whereabouts,
        range: std::ops::Range<f64>,
    ) -> Option<f64> {
        let at = place.position;
        let first = self.stations.partition_point(|station| station.1 < range.start).saturating_sub(1);
        let mut best = (f64::INFINITY, None);
        for pair in self.stations[first..].windows(2).take_while(|pair| pair[0].1 <= range.end.max(0.0)) {
            let [(from, along, _, first_height), (to, until, _, last_height)] = [pair[0], pair[1]];
            let (start, end) = (from.position.vector(), to.position.vector());
            let share = share_along(start, end, at);
            let distance = (at - start - (end - start) * share).length();
            let there = Whereabouts::new(to, first_height + (last_height - first_height) * share as f32);
            if to.via == Via::Walk && altitudes.meet(there, place) && distance < best.0 {
                let before = if along == 0.0 { (at - start).dot(unit(end - start)).min(0.0) } else { 0.0 };
                best = (distance, Some(along + (until - along) * share + before));
            }
        }
        best.1.map(|along: f64| along.max(range.start).min(range.end))
    }

    pub fn length(&self) -> f64 {
        self.stations.last().map_or(0.0, |station| station.1)
    }

    /// The points from the last one before a distance.
    pub fn points_from(&self, along: f64) -> impl Iterator<Item = PathPoint> + Clone {
        let first = self.stations.partition_point(|station| station.1 < along).saturating_sub(1);
        let start =
            self.stations.get(first).map(|station| PathPoint::new(station.0.floor, station.0.position));
        start.into_iter().chain(self.stations.iter().skip(first + 1).map(|station| station.0))
    }

    /// The spot at a distance along a track that has points, which runs straight on before its start. Its direction is that from `span`
    /// before it to `span` after.
    pub fn spot(&self, along: f64, span: f64) -> Spot {
        let (before, along) = (along.min(0.0), along.clamp(0.0, self.length()));
        let (point, _, walk, _) =
            self.stations[self.stations.partition_point(|station| station.1 <= along) - 1];
        let stations = &self.stations[self.stations.partition_point(|station| station.2 < walk)..];
        let stations = &stations[..stations.partition_point(|station| station.2 == walk)];
        let at = |along: f64| {
            let next = stations.partition_point(|station| station.1 <= along);
            let (from, to) = (stations[next.saturating_sub(1)], stations[next.min(stations.len() - 1)]);
            let share = if to.1 > from.1 { (along - from.1) / (to.1 - from.1) } else { 0.0 };
            let position =
                from.0.position.vector() + (to.0.position.vector() - from.0.position.vector()) * share;
            Whereabouts { position, floor: point.floor, height: from.3 + (to.3 - from.3) * share as f32 }
        };
        let forward = Some(unit(at(along + span).position - at(along - span).position))
            .filter(|&way| way != Vec2::default());
        let (back, place) = (forward.unwrap_or_default() * before, at(along));
        Spot { place: place.at(place.position + back), forward: forward.unwrap_or(Vec2::new(1.0, 0.0)), walk }
    }
}
