//! The triangles of a scene, in parts that can be replaced one at a time.

use super::part::{Part, StoredPart};
use crate::core::{Aabb, Error, Result, UpAxis};
use crate::memory::SortedMap;
use std::sync::Arc;

/// What a level is baked from. Keep one for a scene, change its parts as the scene changes, and bake those boxes again.
/// A clone shares the triangles.
#[derive(Clone, Default)]
pub struct Geometry {
    up: UpAxis,
    parts: SortedMap<u64, Arc<StoredPart>>,
}

impl Geometry {
    /// With no parts.
    pub fn new(up: UpAxis) -> Self {
        Self { up, ..Self::default() }
    }

    /// The axis that points up.
    pub fn up(&self) -> UpAxis {
        self.up
    }

    /// Copies a part in, in place of any that has this id. It returns the box to bake again: the bounds of both.
    pub fn set(&mut self, id: u64, part: &Part) -> Result<Aabb> {
        let new = StoredPart::new(part, self.up)?;
        let changed = self.parts.get(id).map_or(new.bounds, |old| old.bounds.union(new.bounds));
        self.parts.set(id, Some(Arc::new(new))).map(|()| changed)
    }

    /// Removes a part, and returns the box to bake again.
    pub fn remove(&mut self, id: u64) -> Result<Aabb> {
        let part =
            self.parts.get(id).ok_or_else(|| Error::UnknownId(format!("the geometry has no part {id}")))?;
        let changed = part.bounds;
        self.parts.set(id, None).map(|()| changed)
    }

    /// The box round all the parts, if there are any.
    pub fn bounds(&self) -> Option<Aabb> {
        self.parts().map(|part| part.bounds).reduce(Aabb::union)
    }

    pub(crate) fn require_bounds(&self) -> Result<Aabb> {
        self.bounds().ok_or_else(|| Error::InvalidArgument("the geometry has no triangles".into()))
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &StoredPart> {
        self.parts.iter().map(|(_, part)| &**part)
    }
}

impl std::fmt::Debug for Geometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Geometry").field("up", &self.up).field("parts", &self.parts.len()).finish()
    }
}
