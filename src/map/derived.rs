//! Keeps each profile's surface and indexes, and repairs them when they are first needed after an edit.
//!
//! Each is taken out of its slot to be repaired, so an error or panic drops it and the next use rebuilds it.

mod backlog;
mod needs;

use super::{Map, MemoryInfo};
use crate::core::Result;
use crate::grid::{Content, Surface};
use crate::hierarchy::{Index, Regions, Tree};
use crate::memory::Tally;
use crate::mesh::Mesh;
use parking_lot::MutexGuard;
use std::sync::{Arc, Weak};

pub(crate) use needs::{Indexes, Needs};

/// How paths are searched for, and so which index a profile needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Through the sector tree: exact about reachability, optimal whenever the optimum costs 32 or less,
    /// and close to optimal otherwise.
    #[default]
    Fast,
    /// Always optimal. Its index is the region labels; it never builds the tree.
    Optimal,
}

/// One version of a map as a profile sees it, with the indexes that were asked for.
pub(crate) struct View<I = ()> {
    pub content: Arc<Content>,
    pub surface: Arc<Surface>,
    pub index: I,
}

/// An index, and whether a refresh should keep it up to date.
struct Slot<I> {
    prepared: bool,
    index: Option<Arc<I>>,
}

impl<I: Index> Slot<I> {
    fn new(prepared: bool) -> Self {
        Self { prepared, index: None }
    }

    fn current(&mut self, surface: &Surface) -> Result<Arc<I>> {
        let mut index = match self.index.take() {
            Some(index) => index,
            None => Arc::new(surface.account.pay_for(|| I::build(surface))?),
        };
        if index.revision() != surface.revision {
            surface.account.pay_for(|| Arc::make_mut(&mut index).repair(surface))?;
        }
        self.prepared = true;
        Ok(self.index.insert(index).clone())
    }
}

pub(super) struct Derived {
    surface: Option<Arc<Surface>>,
    regions: Slot<Regions>,
    tree: Slot<Tree>,
    mesh: Slot<Mesh>,
    /// The latest revision that the surface has shown.
    newest: u64,
    backlog: Weak<backlog::Backlog>,
}

impl Derived {
    pub fn new(fast_prepared: bool) -> Self {
        Self {
            surface: None,
            regions: Slot::new(false),
            tree: Slot::new(fast_prepared),
            mesh: Slot::new(false),
            newest: 0,
            backlog: Weak::new(),
        }
    }

    fn is_any_prepared(&self) -> bool {
        self.tree.prepared || self.regions.prepared || self.mesh.prepared
    }

    /// For a surface that takes the place of one with other rules.
    fn drop_indexes(&mut self) {
        (self.regions.index, self.tree.index, self.mesh.index) = (None, None, None);
    }

    fn drop_idle_surface(&mut self) {
        if !self.is_any_prepared() {
            self.surface = None;
        }
    }

    /// Whether a refresh keeps up the index for a mode.
    pub fn prepared(&mut self, mode: Mode) -> &mut bool {
        match mode {
            Mode::Fast => &mut self.tree.prepared,
            Mode::Optimal => &mut self.regions.prepared,
        }
    }

    /// After an index has failed, frees a surface that would only use up the map's budget.
    #[cold]
    fn drop_unindexed_surface(&mut self) {
        self.surface.take_if(|_| {
            self.regions.index.is_none() && self.tree.index.is_none() && self.mesh.index.is_none()
        });
    }

    pub fn tally(&self, tally: &mut Tally, parts: &mut MemoryInfo) {
        let Self { surface, regions, tree, mesh, .. } = self;
        parts.surfaces += tally.part(|tally| surface.iter().for_each(|surface| surface.tally(tally)));
        parts.optimal_indexes +=
            tally.part(|tally| regions.index.iter().for_each(|index| index.tally(tally)));
        parts.optimal_indexes += tally.part(|tally| mesh.index.iter().for_each(|index| index.tally(tally)));
        parts.fast_indexes += tally.part(|tally| tree.index.iter().for_each(|index| index.tally(tally)));
    }

    pub fn surface(&mut self, content: &Content, profile: u32) -> Result<Arc<Surface>> {
        let mover = content.mover(profile)?;
        let mut surface = match self.surface.take().filter(|surface| Arc::ptr_eq(&surface.mover, mover)) {
            Some(surface) => surface,
            None => {
                self.drop_indexes();
                Arc::new(content.account.pay_for(|| Surface::new(content, profile))?)
            }
        };
        if surface.revision != content.revision {
            content.account.pay_for(|| Arc::make_mut(&mut surface).repair(content, profile))?;
        }
        self.newest = surface.revision;
        Ok(self.surface.insert(surface).clone())
    }
}

impl Map {
    /// Builds or repairs a profile's index for a mode now, and has [`Self::refresh`] keep it up from here on.
    /// A query does the same when it first needs the index.
    pub fn prepare(&self, profile: u32, mode: Mode) -> Result<()> {
        match mode {
            Mode::Fast => self.tree(profile).map(drop),
            Mode::Optimal => self.regions(profile).map(drop),
        }
    }

    /// Frees a profile's index for a mode, and its surface with the last index. Later queries still work.
    pub fn release(&self, profile: u32, mode: Mode) -> Result<()> {
        let (mut derived, _) = self.lock_profile(profile)?;
        match mode {
            Mode::Fast => derived.tree = Slot::new(false),
            Mode::Optimal => derived.regions = Slot::new(false),
        }
        derived.drop_idle_surface();
        Ok(())
    }

    /// Frees a profile's mesh. Later calls that need it still work. The region labels that it shares with
    /// [`Mode::Optimal`] stay until that mode is released.
    pub fn release_mesh(&self, profile: u32) -> Result<()> {
        let (mut derived, _) = self.lock_profile(profile)?;
        derived.mesh = Slot::new(false);
        derived.drop_idle_surface();
        Ok(())
    }

    /// Repairs every prepared index now, so that the next query need not. It never changes an answer.
    pub fn refresh(&self) -> Result<()> {
        let profiles = self.read(|state| Ok(state.content.movers.len()))?;
        for (profile, derived) in (0..).zip(&self.derived[..profiles]) {
            let mut derived = derived.lock();
            if derived.surface.is_some() || derived.is_any_prepared() {
                let surface = derived.surface(&*self.content()?, profile)?;
                if derived.regions.prepared {
                    derived.regions.current(&surface).inspect_err(|_| derived.drop_unindexed_surface())?;
                }
                if derived.tree.prepared {
                    derived.tree.current(&surface).inspect_err(|_| derived.drop_unindexed_surface())?;
                }
                if derived.mesh.prepared {
                    derived.mesh.current(&surface).inspect_err(|_| derived.drop_unindexed_surface())?;
                }
            }
        }
        Ok(())
    }

    /// The current version as a profile sees it.
    pub(crate) fn view(&self, profile: u32) -> Result<View> {
        self.view_with(profile, |_, _| Ok(()))
    }

    pub(crate) fn regions(&self, profile: u32) -> Result<View<Arc<Regions>>> {
        self.view_with(profile, |derived, surface| derived.regions.current(surface))
    }

    pub(crate) fn tree(&self, profile: u32) -> Result<View<Arc<Tree>>> {
        self.view_with(profile, |derived, surface| derived.tree.current(surface))
    }

    pub(crate) fn mesh(&self, profile: u32) -> Result<View<(Arc<Mesh>, Arc<Regions>)>> {
        let (mut derived, content) = self.lock_profile(profile)?;
        let surface = derived.surface(&content, profile)?;
        super::mesh::require_plain(&content.frame, &surface, profile)?;
        let index =
            derived.mesh.current(&surface).and_then(|mesh| Ok((mesh, derived.regions.current(&surface)?)));
        let index = index.inspect_err(|_| derived.drop_unindexed_surface())?;
        Ok(View { content, surface, index })
    }

    fn view_with<I>(
        &self,
        profile: u32,
        index: impl FnOnce(&mut Derived, &Surface) -> Result<I>,
    ) -> Result<View<I>> {
        let (mut derived, content) = self.lock_profile(profile)?;
        let surface = derived.surface(&content, profile)?;
        let index = index(&mut derived, &surface).inspect_err(|_| derived.drop_unindexed_surface())?;
        Ok(View { content, surface, index })
    }

    /// The content is taken second, so it is never older than what the slot holds.
    fn lock_profile(&self, profile: u32) -> Result<(MutexGuard<'_, Derived>, Arc<Content>)> {
        let derived = self.derived[super::profiles::slot(profile)?].lock();
        let content = self.content()?;
        content.mover(profile)?;
        Ok((derived, content))
    }
}
