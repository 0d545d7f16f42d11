//! Fields kept by map, profile and goal, under a memory budget.
//!
//! A field is brought up to date before every use, so an answer is that of a fresh field whatever was kept.

use super::{Field, FieldOptions};
use crate::core::Result;
use crate::influence::{InfluenceCost, LayerRef};
use crate::map::Map;
use crate::memory::TryGrow;
use crate::search::Goal;

/// Lazy fields for single goals. When they take more than the budget, the least recently used go first.
#[derive(Debug)]
pub struct FieldCache {
    /// The most recently used is last.
    entries: Vec<Entry>,
    info: FieldCacheInfo,
}

#[derive(Debug)]
struct Entry {
    /// The map's id, the profile, the goal and where any influence is from.
    key: (u64, u32, Goal, Option<Option<LayerRef>>),
    field: Field,
    bytes: usize,
}

/// Which of a [`FieldCache`]'s fields is wanted. Start from [`FieldKey::new`].
#[derive(Clone, Copy, Debug)]
pub struct FieldKey<'a> {
    /// Where the field leads.
    pub goal: Goal,
    /// The number of the movers' profile.
    pub profile: u32,
    /// An extra cost for the cells. The field is computed anew when it differs from the last for this goal.
    pub influence: Option<&'a InfluenceCost>,
}

impl FieldKey<'_> {
    /// The field of a goal for profile 0, with no influence.
    pub fn new(goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), profile: 0, influence: None }
    }
}

/// What a [`FieldCache`] holds and has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldCacheInfo {
    /// The most bytes that the fields may take between uses.
    pub budget: usize,
    /// The bytes that they take.
    pub bytes: usize,
    /// The number of fields.
    pub fields: usize,
    /// The uses that found their field.
    pub hits: u64,
    /// The uses that had to make it.
    pub misses: u64,
}

impl FieldCache {
    /// An empty cache whose fields may take `budget` bytes.
    pub fn new(budget: usize) -> Self {
        Self { entries: Vec::new(), info: FieldCacheInfo { budget, ..FieldCacheInfo::default() } }
    }

    /// Lends `read` the field of a goal, up to date. A field larger than the whole budget serves this use alone.
    pub fn with_field<R>(
        &mut self,
        map: &Map,
        key: &FieldKey,
        read: impl FnOnce(&mut Field) -> Result<R>,
    ) -> Result<R> {
        let FieldKey { goal, profile, influence } = *key;
        let content = map.content()?;
        let key = (content.map_id, profile, goal, influence.map(|cost| cost.layer.clone()));
        // After a resize the same cells may be other ground, and the field would be computed anew anyway.
        let is_resized = |entry: &Entry| content.frame.shift_from(&entry.field.frame).is_some();
        while let Some(index) = self.entries.iter().rposition(is_resized) {
            self.remove(index);
        }
        drop(content);
        self.entries.make_room(1)?;
        let mut field = if let Some(index) = self.entries.iter().rposition(|entry| entry.key == key) {
            self.info.hits += 1;
            self.remove(index)
        } else {
            let field = Field::new(
                map,
                &[goal.into()],
                &FieldOptions {
                    profile,
                    lazy: true,
                    influence: influence.cloned(),
                    ..FieldOptions::default()
                },
            )?;
            self.info.misses += 1;
            // No answer may depend on whether the field was kept through a bake.
            field.unanchored()
        };
        field.set_influence(map, influence.cloned())?;
        let result = read(&mut field);
        let bytes = field.bytes_in_use();
        if let Some(left) = self.info.budget.checked_sub(bytes) {
            self.shrink_to(left);
            self.entries.push(Entry { key, field, bytes });
            self.info.bytes += bytes;
        }
        result
    }

    /// Changes the budget, and drops fields until they are within it. Zero empties the cache.
    pub fn set_budget(&mut self, budget: usize) {
        self.info.budget = budget;
        self.shrink_to(budget);
    }

    /// What the cache holds and has done.
    pub fn info(&self) -> FieldCacheInfo {
        FieldCacheInfo { fields: self.entries.len(), ..self.info }
    }

    fn shrink_to(&mut self, bytes: usize) {
        while self.info.bytes > bytes {
            self.remove(0);
        }
    }

    fn remove(&mut self, index: usize) -> Field {
        let entry = self.entries.remove(index);
        self.info.bytes -= entry.bytes;
        entry.field
    }
}
