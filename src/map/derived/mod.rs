//! Keeps each profile's surface and indexes, and repairs them when they are first needed after an edit.
//!
//! An ordinary call runs [`Built::catch_up`] in place, under the profile's lock. A job runs it in slices on a copy.

mod backlog;
mod indexes;

use super::{Map, MemoryInfo};
use crate::core::Result;
use crate::grid::{Content, MAX_PROFILES};
use crate::hierarchy::{Index, Regions, Tree};
use crate::memory::{Tally, TryGrow};
use crate::navmesh::Mesh;
use crate::runtime::at_once;
use indexes::Built;
use parking_lot::MutexGuard;
use std::sync::{Arc, Weak};

pub use indexes::Mode;
pub(crate) use indexes::{Indexes, Needs, View};

/// One profile's derived data.
#[derive(Default)]
pub(super) struct Derived {
    built: Built,
    /// The indexes that a refresh keeps up to date. Every built index is one of them.
    pub prepared: Needs,
    /// The latest revision that the surface has shown.
    newest: u64,
    backlog: Weak<backlog::Backlog>,
}

impl Derived {
    pub fn new(prepared: Needs) -> Self {
        Self { prepared, ..Self::default() }
    }

    /// `content` must have been taken after this was locked.
    #[inline]
    pub fn view(&mut self, content: Arc<Content>, profile: u32, needs: Needs) -> Result<View<Indexes>> {
        if !self.built.is_current(&content, needs) {
            self.catch_up(&content, profile, needs)?;
        }
        Ok(self.built.view(content, needs))
    }

    #[cold]
    #[inline(never)]
    fn catch_up(&mut self, content: &Content, profile: u32, needs: Needs) -> Result<()> {
        let work = async |meter: &_| self.built.catch_up(content, profile, needs, meter, |_, _| Ok(())).await;
        let result = content.account.pay_for(|| at_once(work));
        self.note_built();
        result.inspect_err(|_| self.drop_unindexed_surface())
    }

    fn note_built(&mut self) {
        self.prepared = self.prepared.with(self.built.indexes.present());
        self.newest = self.built.surface.as_ref().map_or(self.newest, |surface| surface.revision);
    }

    /// After an index has failed, frees a surface that would only use up the map's budget.
    fn drop_unindexed_surface(&mut self) {
        self.built.surface.take_if(|_| self.built.indexes.present() == Needs::default());
    }

    fn release(&mut self, unwanted: Needs) {
        self.prepared = self.prepared.without(unwanted);
        self.built.indexes = self.built.indexes.only(self.prepared);
        self.built.surface.take_if(|_| self.prepared == Needs::default());
    }

    pub fn tally(&self, tally: &mut Tally, parts: &mut MemoryInfo) {
        let Built { surface, indexes: Indexes { tree, mesh, regions } } = &self.built;
        parts.surfaces += tally.part(|tally| surface.iter().for_each(|surface| surface.tally(tally)));
        parts.optimal_indexes += tally.part(|tally| regions.iter().for_each(|index| index.tally(tally)));
        parts.optimal_indexes += tally.part(|tally| mesh.iter().for_each(|index| index.tally(tally)));
        parts.fast_indexes += tally.part(|tally| tree.iter().for_each(|index| index.tally(tally)));
    }
}

impl Map {
    /// Builds or repairs a profile's index for a mode now, and has [`Self::refresh`] keep it up from here on.
    /// A query does the same when it first needs the index.
    pub fn prepare(&self, profile: u32, mode: Mode) -> Result<()> {
        self.indexed(profile, Needs::of(mode)).map(drop)
    }

    /// Frees a profile's index for a mode, and its surface with the last index. Later queries still work.
    pub fn release(&self, profile: u32, mode: Mode) -> Result<()> {
        self.lock_profile(profile).map(|(mut derived, _)| derived.release(Needs::of(mode)))
    }

    /// Frees a profile's mesh. Later calls that need it still work. The region labels that it shares with
    /// [`Mode::Optimal`] stay until that mode is released.
    pub fn release_mesh(&self, profile: u32) -> Result<()> {
        self.lock_profile(profile).map(|(mut derived, _)| derived.release(Needs::MESH))
    }

    /// Repairs every prepared index now, so that the next query need not. It never changes an answer.
    pub fn refresh(&self) -> Result<()> {
        let profiles = self.read(|state| Ok(state.content.movers.len()))?;
        for (profile, derived) in (0..).zip(&self.derived[..profiles]) {
            let mut derived = derived.lock();
            let needs = derived.prepared;
            if derived.built.surface.is_some() || needs != Needs::default() {
                derived.view(self.content()?, profile, needs)?;
            }
        }
        Ok(())
    }

    /// The current version as a profile sees it, with the indexes that are needed.
    #[inline]
    pub(crate) fn indexed(&self, profile: u32, needs: Needs) -> Result<View<Indexes>> {
        let (mut derived, content) = self.lock_profile(profile)?;
        derived.view(content, profile, needs)
    }

    pub(crate) fn view(&self, profile: u32) -> Result<View> {
        Ok(self.indexed(profile, Needs::default())?.without_index())
    }

    pub(crate) fn regions(&self, profile: u32) -> Result<View<Arc<Regions>>> {
        Ok(self.indexed(profile, Needs::of(Mode::Optimal))?.select(|indexes| indexes.regions))
    }

    pub(crate) fn tree(&self, profile: u32) -> Result<View<Arc<Tree>>> {
        Ok(self.indexed(profile, Needs::of(Mode::Fast))?.select(|indexes| indexes.tree))
    }

    /// Refuses a surface that can have no mesh before it builds one.
    pub(crate) fn mesh(&self, profile: u32) -> Result<View<(Arc<Mesh>, Arc<Regions>)>> {
        let (mut derived, content) = self.lock_profile(profile)?;
        let View { content, surface, .. } = derived.view(content, profile, Needs::default())?;
        Mesh::check_surface(&content.frame, &surface, profile)?;
        let view = derived.view(content, profile, Needs { regions: true, ..Needs::MESH })?;
        Ok(view.select(|indexes| indexes.mesh.zip(indexes.regions)))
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
                views.try_push((profile, derived.view(content.clone(), profile, needs)))?;
            }
        }
        Ok(content)
    }

    /// The current version built from nothing, to compare with a repaired one.
    #[cfg(test)]
    pub(crate) fn rebuilt(&self, needs: Needs) -> View<Indexes> {
        Derived::default().view(self.content().unwrap(), 0, needs).unwrap()
    }

    /// The content is taken second, so it is never older than what has been built.
    fn lock_profile(&self, profile: u32) -> Result<(MutexGuard<'_, Derived>, Arc<Content>)> {
        let derived = self.derived[super::profiles::slot(profile)?].lock();
        let content = self.content()?;
        content.mover(profile)?;
        Ok((derived, content))
    }
}
