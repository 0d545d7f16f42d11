//! A squad's route, which can be read at any distance along it. Links have no length.

use super::walker::unit;
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use crate::path::{PathPoint, Via};

#[derive(Debug, Default)]
pub(super) struct Track {
    /// Each point with its distance from the first, and the number of links before it.
    stations: Vec<(PathPoint, f64, usize)>,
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

    /// The spot at a distance, or the nearer end, of a track that has points. Its direction is that from `span`
    /// before it to `span` after.
    pub fn spot(&self, along: f64, span: f64) -> Spot {
        let along = along.clamp(0.0, self.length());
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
        Spot {
            floor: point.floor,
            position: at(along),
            forward: forward.unwrap_or(Vec2::new(1.0, 0.0)),
            walk,
        }
    }
}
