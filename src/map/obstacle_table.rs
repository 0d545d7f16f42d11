//! A map's obstacles in order of id, in small copy-on-write chunks.

use super::overlay::OverlayDelta;
use super::{Obstacle, ObstacleId};
use crate::core::{Area, Error, Point, Result, digest_of, digest_of_set};
use crate::grid::{Form, Frame, Pose, Shape};
use crate::memory::{Shared, Tally, TryGrow};
use std::cmp::Ordering;

const CHUNK: usize = 32;

/// A checked obstacle and the cells that it covers. Cloning it allocates nothing.
#[derive(Clone)]
pub(super) struct StoredObstacle {
    pub id: ObstacleId,
    /// A polygon here has no corners: they are in `corners`.
    bare: Obstacle,
    corners: Shared<Point>,
    pub delta: OverlayDelta,
    pub runs: Shared<Area>,
}

impl StoredObstacle {
    pub fn new(id: ObstacleId, obstacle: &Obstacle, delta: OverlayDelta, frame: &Frame) -> Result<Self> {
        let shape = &obstacle.shape;
        let form =
            if let Form::Polygon(_) = shape.form { Form::Polygon(Vec::new()) } else { shape.form.clone() };
        Ok(Self {
            id,
            bare: Obstacle { shape: Shape { form, ..*shape }, ..*obstacle },
            corners: Shared::copy_of(shape.form.points())?,
            delta,
            runs: Shared::copy_of(&shape.runs(&shape.pose, frame)?)?,
        })
    }

    pub fn obstacle(&self) -> Result<Obstacle> {
        let mut obstacle = self.bare.clone();
        if let Form::Polygon(corners) = &mut obstacle.shape.form {
            corners.make_room(self.corners.len())?;
            corners.extend_from_slice(&self.corners);
        }
        Ok(obstacle)
    }

    pub fn pose(&self) -> Pose {
        self.bare.shape.pose
    }

    pub fn place(&mut self, pose: Pose, runs: Shared<Area>) {
        (self.bare.shape.pose, self.runs) = (pose, runs);
    }

    /// A total order on all that an obstacle holds.
    fn order(&self, other: &Self) -> Ordering {
        self.bare.user_id.cmp(&other.bare.user_id).then_with(|| self.words().cmp(other.words()))
    }

    /// Adding zero makes -0 and 0 alike, as they are in every other use.
    fn words(&self) -> impl Iterator<Item = u32> {
        let Shape { ref form, pose: Pose { position, direction, floor }, inflation, coverage } =
            self.bare.shape;
        let none = Point::default();
        let (kind, first, second, width) = match *form {
            Form::Rectangle { size } => (0, size, none, 0.0),
            Form::Box { size } => (1, size, none, 0.0),
            Form::Circle { radius } => (2, none, none, radius),
            Form::Segment { from, to, thickness } => (3, from, to, thickness),
            Form::Polygon(_) => (4, none, none, 0.0),
        };
        let points = [position, direction, first, second].into_iter().chain(self.corners.iter().copied());
        let numbers = [width, inflation, coverage, self.bare.added_cost.unwrap_or(0.0)];
        let numbers = numbers.into_iter().chain(points.flat_map(|point| [point.y, point.x]));
        [floor, kind].into_iter().chain(numbers.map(|number| (number + 0.0).to_bits()))
    }
}

/// No chunk is empty. Nothing depends on the order in which entries are visited.
#[derive(Clone, Default)]
pub(super) struct Obstacles(Shared<Shared<StoredObstacle>>);

/// A change to the table that can no longer fail.
pub(super) enum TableEdit {
    Chunk(usize, Shared<StoredObstacle>),
    Table(Obstacles),
}

impl Obstacles {
    /// A table of entries that are in order of id.
    pub fn of(entries: &[StoredObstacle]) -> Result<Self> {
        let mut chunks = Vec::new();
        entries.chunks(CHUNK).try_for_each(|chunk| chunks.try_push(Shared::copy_of(chunk)?))?;
        Shared::copy_of(&chunks).map(Self)
    }

    pub fn iter(&self) -> impl Iterator<Item = &StoredObstacle> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }

    /// In order of all that they hold, then of id.
    pub fn sorted(&self) -> Result<Vec<&StoredObstacle>> {
        let mut entries = Vec::new();
        self.iter().try_for_each(|entry| entries.try_push(entry))?;
        entries.sort_unstable_by(|a: &&StoredObstacle, b| a.order(b).then(a.id.0.cmp(&b.id.0)));
        Ok(entries)
    }

    /// The number of an obstacle's chunk, and its place in that.
    fn find(&self, id: ObstacleId) -> Result<(usize, usize)> {
        let chunk = self.0.partition_point(|chunk| chunk[0].id.0 <= id.0).checked_sub(1);
        chunk
            .and_then(|at| Some((at, self.0[at].binary_search_by_key(&id.0, |entry| entry.id.0).ok()?)))
            .ok_or_else(|| Error::UnknownId("the obstacle was removed, or belongs to another map".into()))
    }

    pub fn get(&self, id: ObstacleId) -> Result<&StoredObstacle> {
        self.find(id).map(|(chunk, at)| &self.0[chunk][at])
    }

    /// Once this has succeeded for an id, it does so until the table is cloned.
    pub fn get_mut(&mut self, id: ObstacleId) -> Result<&mut StoredObstacle> {
        let (chunk, at) = self.find(id)?;
        Ok(&mut self.0.make_mut()?[chunk].make_mut()?[at])
    }

    /// Plans to add an entry whose id is above every other.
    pub fn plan_adding(&mut self, entry: StoredObstacle) -> Result<TableEdit> {
        let count = self.0.len();
        match self.0.last().filter(|last| last.len() < CHUNK) {
            Some(last) => self.plan(count - 1..count, last.spliced(last.len()..last.len(), &[entry])?),
            None => self.plan(count..count, Shared::filled(1, entry)?),
        }
    }

    /// A chunk that then fits into the one before joins it, so that churn does not leave many tiny ones.
    pub fn plan_removing(&mut self, id: ObstacleId) -> Result<TableEdit> {
        let (chunk, at) = self.find(id)?;
        let rest = self.0[chunk].spliced(at..at + 1, &[])?;
        match chunk.checked_sub(1).filter(|&before| self.0[before].len() + rest.len() <= CHUNK / 2) {
            Some(before) => self.plan(before..chunk + 1, rest.spliced(0..0, &self.0[before])?),
            None => self.plan(chunk..chunk + 1, rest),
        }
    }

    fn plan(&mut self, gone: std::ops::Range<usize>, chunk: Shared<StoredObstacle>) -> Result<TableEdit> {
        if gone.len() == 1 && !chunk.is_empty() {
            self.0.make_mut()?;
            return Ok(TableEdit::Chunk(gone.start, chunk));
        }
        let kept = (!chunk.is_empty()).then_some(chunk);
        Ok(TableEdit::Table(Self(self.0.spliced(gone, kept.as_slice())?)))
    }

    pub fn commit(&mut self, planned: TableEdit) {
        match planned {
            TableEdit::Chunk(at, chunk) => self.0.get_mut().expect("the plan reserved the table")[at] = chunk,
            TableEdit::Table(table) => *self = table,
        }
    }

    /// The hash of all that the obstacles hold.
    pub fn digest(&self) -> u64 {
        let of_entry =
            |entry: &StoredObstacle| digest_of(entry.words().map(u64::from).chain([entry.bare.user_id]));
        digest_of_set(self.0.iter().map(|chunk| chunk.digest(|| digest_of_set(chunk.iter().map(of_entry)))))
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.shared(&self.0);
        self.0.iter().for_each(|chunk| _ = tally.shared(chunk));
        for entry in self.iter() {
            tally.shared(&entry.corners);
            tally.shared(&entry.runs);
        }
    }
}
