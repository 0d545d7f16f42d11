//! A query's recent answers, by map, revision and request.
//!
//! An answer depends on those alone, so a kept one is just what a search would give. None outlives an edit: even
//! one far from a path can open a better way, or change which of two equal ones is found.

use super::owned::{Answer, OwnedRequest};
use super::{PathInfo, PathRequest, Query};
use crate::core::{GOLDEN, Result, ensure};
use crate::grid::Version;
use crate::influence::InfluenceCost;
use crate::memory::TryGrow;

/// The most answers that a query's cache holds.
pub const MAX_CACHED_PATHS: usize = 1 << 20;
/// An answer lies in one of this many entries, from where its request hashes to.
const WAYS: usize = 8;

#[derive(Default)]
pub(super) struct Cache {
    entries: Vec<Entry>,
    uses: u64,
}

#[derive(Default)]
struct Entry {
    /// No map has the default.
    version: Version,
    /// The id of the request's influence. Neither `request` nor `answer` holds it, or the cache would keep many old
    /// copies of a layer alive.
    influence: Option<u64>,
    request: OwnedRequest,
    answer: Answer,
    last_use: u64,
}

impl Cache {
    #[inline]
    pub fn is_on(&self) -> bool {
        !self.entries.is_empty()
    }

    fn places(&self, request: &PathRequest) -> impl Iterator<Item = usize> + use<> {
        let PathRequest { start, goal, goals, profile, .. } = *request;
        let target =
            goals.and_then(<[_]>::first).map_or((goal.x, goal.y), |goal| (goal.target.x, goal.target.y));
        let hash = [start.x, start.y, target.0, target.1, profile as i32]
            .into_iter()
            .fold(0, |hash: u64, part| (hash.rotate_left(29) ^ part as u64).wrapping_mul(GOLDEN));
        // An answer has no visited cells.
        let len = if request.search.record_visited { 0 } else { self.entries.len() };
        (0..len.min(WAYS)).map(move |way| ((hash >> 40) as usize + way) % len)
    }

    pub fn find(&mut self, version: Version, request: &PathRequest) -> Option<&Answer> {
        let (influence, rest) = split(request);
        let holds = |entry: &Entry| {
            (entry.version, entry.influence) == (version, influence) && entry.request.get() == rest
        };
        let place = self.places(request).find(|&place| holds(&self.entries[place]))?;
        self.uses += 1;
        self.entries[place].last_use = self.uses;
        Some(&self.entries[place].answer)
    }

    /// Replaces the least recently used entry. Without the memory for that, it keeps nothing.
    pub fn keep(
        &mut self,
        version: Version,
        request: &PathRequest,
        set: impl FnOnce(&mut Answer) -> Result<()>,
    ) {
        if self.find(version, request).is_some() {
            return;
        }
        let Some(place) = self.places(request).min_by_key(|&place| self.entries[place].last_use) else {
            return;
        };
        let entry = &mut self.entries[place];
        let (influence, rest) = split(request);
        let is_kept = entry.request.set(&rest).and_then(|()| set(&mut entry.answer)).is_ok()
 // Obstacles can change under one another at the same revision.
 && !entry.answer.has_escaped;
        (entry.influence, entry.answer.filter.influence) = (influence, None.into());
        entry.answer.info = entry.answer.info.map(|info| PathInfo { expanded: 0, tree_work: 0, ..info });
        self.uses += 1;
        (entry.version, entry.last_use) = (if is_kept { version } else { Version::default() }, self.uses);
    }
}

/// The id of a request's influence, and the request without it.
fn split<'a>(request: &PathRequest<'a>) -> (Option<u64>, PathRequest<'a>) {
    (request.influence.map(InfluenceCost::id), PathRequest { influence: None, ..*request })
}

impl Query {
    /// Keeps up to `capacity` recent answers of [`Self::find_path`] and [`Self::find_paths`], to give again for
    /// the same request while its map and any influence layer are unedited. It never changes an answer; a kept one
    /// reports no work. Requests that list what they visit are not kept.
    /// Any call empties the cache, and zero, the default, turns it off.
    pub fn set_cache(&mut self, capacity: usize) -> Result<()> {
        ensure!(
            capacity <= MAX_CACHED_PATHS,
            "a cache of {capacity} paths is over the limit of {MAX_CACHED_PATHS}"
        );
        let mut entries = Vec::new();
        entries.make_room(capacity)?;
        entries.resize_with(capacity, Entry::default);
        self.cache = Cache { entries, uses: 0 };
        Ok(())
    }

    /// Gives the answer that is kept for a version of a map, or else keeps the one that `search` gives.
    #[inline(never)]
    pub(super) fn find_cached(
        &mut self,
        version: Version,
        request: &PathRequest,
        search: impl FnOnce(&mut Self) -> Result<PathInfo>,
    ) -> Result<PathInfo> {
        let mut cache = std::mem::take(&mut self.cache);
        let result = match cache.find(version, request) {
            Some(answer) => self.load(answer).inspect(|_| self.filter.influence = request.influence.into()),
            None => search(self).inspect(|&info| {
                cache.keep(Version { revision: info.revision, ..version }, request, |answer| {
                    answer.set(self, info)
                })
            }),
        };
        self.cache = cache;
        result
    }
}
