//! Goals that are kept and edited, and indexed by where they lie, so that a search reads only those near its start.

use super::Goal;
use crate::core::{Rect, Result};
use crate::grid::{MAX_SIDE, unique_id};
use crate::memory::SortedMap;

/// The classes of size. Each has a grid of buckets that are four times as wide as the last one's.
const CLASSES: u8 = 6;
/// The buckets of the first class are 2 to this power of cells wide.
const FIRST_SHIFT: u8 = 4;

/// A goal's class, the row and column of the bucket that holds its low corner, and its id. A goal is no wider than its
/// class's buckets; one that is too wide for any is in a bucket of its own.
type Place = (u8, i32, i32, u32);

/// Goals under the caller's own ids, such as the items of a colony. It holds no map, and cloning it copies nothing.
///
/// A search for the nearest takes the time that the way there needs, however many there are. Whatever lies off the
/// map that is searched counts for nothing.
#[derive(Clone, Debug, Default)]
pub struct GoalSet {
    by_id: SortedMap<u32, Goal>,
    by_place: SortedMap<Place, Goal>,
    /// Differs between sets that may differ.
    version: u64,
}

/// Sets are equal if one is an unedited clone of the other.
impl PartialEq for GoalSet {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl GoalSet {
    /// A set of no goals.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of goals.
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// The goal with an id.
    pub fn get(&self, id: u32) -> Option<Goal> {
        self.by_id.get(id).copied()
    }

    /// Each id with its goal, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, Goal)> {
        self.by_id.iter().copied()
    }

    /// Adds goals, or replaces those that have the same ids: all or none.
    pub fn insert(&mut self, goals: impl IntoIterator<Item = (u32, Goal)>) -> Result<()> {
        self.edit(goals.into_iter().map(|(id, goal)| (id, Some(goal))))
    }

    /// Removes the goals that have these ids, if any do.
    pub fn remove(&mut self, ids: impl IntoIterator<Item = u32>) -> Result<()> {
        self.edit(ids.into_iter().map(|id| (id, None)))
    }

    fn edit(&mut self, changes: impl Iterator<Item = (u32, Option<Goal>)>) -> Result<()> {
        let mut changes = changes.peekable();
        let Some((id, goal)) = changes.next() else { return Ok(()) };
        if changes.peek().is_none() {
            return self.change(id, goal);
        }
        let mut draft = self.clone();
        [(id, goal)].into_iter().chain(changes).try_for_each(|(id, goal)| draft.change(id, goal))?;
        *self = draft;
        Ok(())
    }

    fn change(&mut self, id: u32, new: Option<Goal>) -> Result<()> {
        new.as_ref().map_or(Ok(()), Goal::check)?;
        let old = self.get(id);
        if old == new {
            return Ok(());
        }
        let by_id = self.by_id.plan(id, new)?;
        match [old, new].map(|goal| goal.map(|goal| place(id, &goal))) {
            [Some(old), Some(moved)] if old != moved => {
                let mut by_place = self.by_place.clone();
                by_place.set(old, None).and_then(|()| by_place.set(moved, new))?;
                self.by_place = by_place;
            }
            [old, moved] => self.by_place.set(old.or(moved).expect("they differ"), new)?,
        }
        self.by_id.commit(by_id);
        self.version = unique_id();
        Ok(())
    }

    /// Visits at least the goals whose target or range covers a cell of `cells`.
    pub(crate) fn visit_near(
        &self,
        cells: Rect,
        mut visit: impl FnMut(u32, &Goal) -> Result<()>,
    ) -> Result<()> {
        for class in 0..CLASSES {
            let shift = FIRST_SHIFT + 2 * class;
            let (left, right) = ((cells.x >> shift) - 1, (cells.x + cells.width - 1) >> shift);
            let (mut row, last_row) = ((cells.y >> shift) - 1, (cells.y + cells.height - 1) >> shift);
            while row <= last_row {
                let mut entries = self.by_place.iter_from((class, row, left, 0)).peekable();
                while let Some(((.., id), goal)) =
                    entries.next_if(|(place, _)| *place <= (class, row, right, u32::MAX))
                {
                    visit(*id, goal)?;
                }
                row = entries
                    .next()
                    .filter(|(next, _)| next.0 == class)
                    .map_or(i32::MAX, |(next, _)| next.1.max(row + 1));
            }
        }
        self.by_place.iter_from((CLASSES, 0, 0, 0)).try_for_each(|((.., id), goal)| visit(*id, goal))
    }
}

fn place(id: u32, goal: &Goal) -> Place {
    let (Rect { x, y, width, height }, range) = (goal.target, goal.max_range.min(MAX_SIDE as f32) as i32);
    let (side, shift) = (width.max(height).saturating_add(2 * range), |class| FIRST_SHIFT + 2 * class);
    match (0..CLASSES).find(|&class| !goal.is_anywhere() && side <= 1 << shift(class)) {
        Some(class) => {
            (class, y.saturating_sub(range) >> shift(class), x.saturating_sub(range) >> shift(class), id)
        }
        None => (CLASSES, 0, 0, id),
    }
}
