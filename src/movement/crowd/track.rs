//! A squad's route, which can be read at any distance along it. Links have no length.

use super::motion::unit;
use super::route::share_along;
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use crate::path::{PathPoint, Via};

#[derive(Debug, Default)]
pub(super) struct Track {
    /// Each point with its distance from the first, and the number of links before it.
    pub stations: Vec<(PathPoint, f64, usize)>,
}

/// A point of a track.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub floor: u32,
    pub position: Vec2,
    /// The direction of travel, evened out round bends.
    pub forward: Vec2,
    /// The number of links before it.
    pub walk: usize,
}

impl Track {
    pub fn set(&mut self, points: &[PathPoint]) -> Result<()> {
        self.stations.clear();
        self.stations.make_room(points.len())?;
        for &point in points {
            let (before, along, walk) = self.stations.last().copied().unwrap_or((point, 0.0, 0));
            let is_link = matches!(point.via, Via::Link(_));
            self.stations.push((
                point,
                along + point.length_from(before.position),
                walk + usize::from(is_link),
            ));
        }
        Ok(())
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
                last.0.position =
                    before.0.position.toward(last.0.position, (length - before.1) / (last.1 - before.1));
                last.1 = length;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stations.is_empty()
    }

    /// How far along it, within a range, it is nearest to a point on a floor. Before its start that is negative.
    pub fn nearest(&self, floor: u32, at: Vec2, range: std::ops::Range<f64>) -> Option<f64> {
        let first = self.stations.partition_point(|station| station.1 < range.start).saturating_sub(1);
        let mut best = (f64::INFINITY, None);
        for pair in self.stations[first..].windows(2).take_while(|pair| pair[0].1 <= range.end.max(0.0)) {
            let [(from, along, _), (to, until, _)] = [pair[0], pair[1]];
            let (start, end) = (from.position.vector(), to.position.vector());
            let share = share_along(start, end, at);
            let distance = (at - start - (end - start) * share).length();
            if to.via == Via::Walk && to.floor == floor && distance < best.0 {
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
        let (point, _, walk) = self.stations[self.stations.partition_point(|station| station.1 <= along) - 1];
        let stations = &self.stations[self.stations.partition_point(|station| station.2 < walk)..];
        let stations = &stations[..stations.partition_point(|station| station.2 == walk)];
        let at = |along: f64| {
            let next = stations.partition_point(|station| station.1 <= along);
            let (from, to) = (stations[next.saturating_sub(1)], stations[next.min(stations.len() - 1)]);
            let share = if to.1 > from.1 { (along - from.1) / (to.1 - from.1) } else { 0.0 };
            from.0.position.vector() + (to.0.position.vector() - from.0.position.vector()) * share
        };
        let forward = Some(unit(at(along + span) - at(along - span))).filter(|&way| way != Vec2::default());
        let back = forward.unwrap_or_default() * before;
        Spot {
            floor: point.floor,
            position: at(along) + back,
            forward: forward.unwrap_or(Vec2::new(1.0, 0.0)),
            walk,
        }
    }
}
