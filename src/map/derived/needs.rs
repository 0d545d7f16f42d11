//! Asking for just the indexes that a request needs, for one profile or for several at one revision.

use super::{Derived, Mode, View};
use crate::core::Result;
use crate::grid::{Content, MAX_PROFILES, Surface};
use crate::hierarchy::{Regions, Tree};
use crate::map::Map;
use crate::memory::TryGrow;
use std::sync::Arc;

/// The indexes that are wanted besides the surface.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    pub tree: bool,
    pub regions: bool,
}

/// The indexes that [`Needs`] came to.
#[derive(Clone, Default)]
pub(crate) struct Indexes {
    pub tree: Option<Arc<Tree>>,
    pub regions: Option<Arc<Regions>>,
}

impl Needs {
    pub fn of(mode: Mode) -> Self {
        Self { tree: mode == Mode::Fast, regions: mode == Mode::Optimal }
    }

    pub fn with(self, other: Self) -> Self {
        Self { tree: self.tree | other.tree, regions: self.regions | other.regions }
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.tree >= other.tree && self.regions >= other.regions
    }

    /// Whether regions are needed, given that they stand in for a tree that cannot hold the links.
    #[inline]
    pub(super) fn regions_beside(self, tree: Option<&Tree>) -> bool {
        self.regions || self.tree && tree.is_some_and(|tree| !tree.holds_links())
    }
}

impl View<Indexes> {
    pub fn without_index(self) -> View {
        View { content: self.content, surface: self.surface, index: () }
    }
}

impl Derived {
    #[inline]
    fn indexed(&mut self, surface: &Surface, needs: Needs) -> Result<Indexes> {
        let tree = needs.tree.then(|| self.tree.current(surface)).transpose()?;
        let regions =
            needs.regions_beside(tree.as_deref()).then(|| self.regions.current(surface)).transpose()?;
        Ok(Indexes { tree, regions })
    }
}

impl Map {
    /// The current version, with the indexes that are needed.
    #[inline]
    pub(crate) fn indexed(&self, profile: u32, needs: Needs) -> Result<View<Indexes>> {
        self.view_with(profile, |derived, surface| derived.indexed(surface, needs))
    }

    /// Lists one version as it is seen by each profile that has needs, in order of number.
    pub(crate) fn indexed_together(
        &self,
        needs: &[Option<Needs>; MAX_PROFILES as usize],
        views: &mut Vec<(u32, Result<View<Indexes>>)>,
    ) -> Result<Arc<Content>> {
        // Nothing else holds two of these locks, and this takes them in order.
        let mut locked: [_; MAX_PROFILES as usize] =
            std::array::from_fn(|profile| needs[profile].map(|needs| (self.derived[profile].lock(), needs)));
        let content = self.content()?;
        for (profile, locked) in (0..).zip(&mut locked) {
            if let Some((mut derived, needs)) = locked.take() {
                let view = derived.surface(&content, profile).and_then(|surface| {
                    let index =
                        derived.indexed(&surface, needs).inspect_err(|_| derived.drop_unindexed_surface())?;
                    Ok(View { content: content.clone(), surface, index })
                });
                views.try_push((profile, view))?;
            }
        }
        Ok(content)
    }
}
