//! The regions that can be reached from a cell, found by following arcs.

use super::node::pos_of;
use super::{NodeId, Regions};
use crate::core::{Error, GOLDEN, Pos, Result};
use crate::grid::Surface;
use crate::hierarchy::sectors::z_order;
use crate::memory::{Tally, TryGrow};
use parking_lot::Mutex;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// A set of regions. It is reused as it is for another start in the same region of the same index.
#[derive(Default)]
pub(crate) struct Reach {
    /// The index's version and the start's region. It is `None` while the set may be unsound.
    source: Option<(u64, u32)>,
    /// The regions' keys, in the order that they were found.
    found: Vec<u32>,
    members: HashSet<u32, BuildHasherDefault<KeyHasher>>,
    /// The [`z_order`] of the first sector of each region whose arcs have been followed; sorted, once all have.
    homes: Vec<u32>,
}

impl Reach {
    #[inline]
    pub(super) fn has(&self, key: u32) -> bool {
        self.members.contains(&key)
    }

    /// Whether one of the regions begins under `place`.
    pub(super) fn begins_under(&self, place: NodeId) -> bool {
        let (shift, code) = (2 * place.height, z_order(place.at));
        self.homes.binary_search_by_key(&code, |home| home >> shift).is_ok()
    }

    fn add(&mut self, key: u32) -> Result<()> {
        let bytes = self.members.len().saturating_mul(2 * size_of::<u32>());
        self.members.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
        if self.members.insert(key) { self.found.try_push(key) } else { Ok(()) }
    }
}

/// Scratch for callers that have none of their own. A clone starts empty.
#[derive(Default)]
pub(super) struct ReachCache(Mutex<Reach>);

impl ReachCache {
    pub fn tally(&self, tally: &mut Tally) {
        if let Some(reach) = self.0.try_lock() {
            tally.vec(&reach.found);
            tally.vec(&reach.homes);
            tally.bytes += reach.members.capacity() * size_of::<u32>();
        }
    }
}

impl Clone for ReachCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Regions {
    /// Calls `look` with all that can be reached from `start`. It never waits for another thread.
    pub fn with_reach<R>(
        &self,
        surface: &Surface,
        start: Pos,
        look: impl FnOnce(&Reach) -> Result<R>,
    ) -> Result<R> {
        let (mut spare, mut fresh) = (self.spare.0.try_lock(), Reach::default());
        let reach = spare.as_deref_mut().unwrap_or(&mut fresh);
        self.reach_from(surface, start, reach)?;
        look(reach)
    }

    /// Finds all that can be reached from `start`: nothing, if that is blocked.
    pub fn reach_from(&self, surface: &Surface, start: Pos, reach: &mut Reach) -> Result<()> {
        self.begin_reach(surface, start, reach)?;
        self.follow_arcs(reach, None)
    }

    /// Gets a set ready for [`Self::extends_to`].
    pub fn begin_reach(&self, surface: &Surface, start: Pos, reach: &mut Reach) -> Result<()> {
        debug_assert_eq!(surface.revision, self.revision);
        let source = self.climb_from(start).map(|(_, key)| (self.version, key));
        if source.is_none() || source != reach.source {
            reach.source = None;
            reach.found.clear();
            reach.members.clear();
            reach.homes.clear();
            source.map_or(Ok(()), |(_, key)| reach.add(key))?;
            reach.source = source;
        }
        Ok(())
    }

    /// Whether a cell can be reached. It follows no more arcs than it must, the nearest first.
    #[inline]
    pub fn extends_to(&self, reach: &mut Reach, pos: Pos) -> Result<bool> {
        let Some((_, key)) = self.climb_from(pos) else { return Ok(false) };
        Ok(reach.has(key) || self.follow_arcs(reach, Some(key)).map(|()| reach.has(key))?)
    }

    /// Adds regions until it has the `wanted` one, or all.
    fn follow_arcs(&self, reach: &mut Reach, wanted: Option<u32>) -> Result<()> {
        let climb = |key: u32| self.climb_from(pos_of(key)).expect("a key names an open cell");
        let source = reach.source.take();
        while let Some(&key) =
            reach.found.get(reach.homes.len()).filter(|_| wanted.is_none_or(|key| !reach.has(key)))
        {
            reach.homes.try_push(z_order(self.sectors.home(pos_of(key))))?;
            leaving(climb(key).0.closed_arcs(), key).try_for_each(|cell| reach.add(climb(cell).1))?;
            let mut by_hops = self.hop_arcs.iter_from([key, 0]).take_while(|(arc, _)| arc[0] == key);
            by_hops.try_for_each(|(arc, _)| reach.add(arc[1]))?;
            if reach.homes.len() == reach.found.len() {
                reach.homes.sort_unstable();
            }
        }
        reach.source = source;
        Ok(())
    }

    /// Whether one cell can reach another.
    pub fn connects(&self, surface: &Surface, from: Pos, to: Pos) -> Result<bool> {
        let (mut spare, mut fresh) = (self.spare.0.try_lock(), Reach::default());
        let reach = spare.as_deref_mut().unwrap_or(&mut fresh);
        self.begin_reach(surface, from, reach)?;
        self.extends_to(reach, to)
    }

    /// Whether `pos`, which may be off the map, is among the cells that this index found for `reach`.
    #[inline]
    pub fn reaches(&self, reach: &Reach, pos: Pos) -> bool {
        self.climb_from(pos).is_some_and(|(_, key)| reach.has(key))
    }
}

/// The far ends of the sorted arcs that start at `key`.
fn leaving(arcs: &[[u32; 2]], key: u32) -> impl Iterator<Item = u32> {
    let rest = &arcs[arcs.partition_point(|arc| arc[0] < key)..];
    rest.iter().take_while(move |arc| arc[0] == key).map(|arc| arc[1])
}

/// One multiplication, where the standard hasher would cost more than finding the region did.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, key: u32) {
        let product = (self.0 ^ u64::from(key)).wrapping_mul(GOLDEN);
        self.0 = product ^ product >> 32;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
