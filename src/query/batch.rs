//! Many requests in one call, on one version of the map.
//!
//! Each request has a slot of its own, so it does not matter which thread answers it.

use super::context::Detail;
use super::owned::{Answer, OwnedRequest};
use super::{Outcome, PathInfo, PathRequest, PooledQuery, Query};
use crate::core::{Error, Result, ensure};
use crate::grid::MAX_PROFILES;
use crate::map::{Indexes, Map, Needs, View};
use crate::memory::TryGrow;
use crate::runtime::workers;
use parking_lot::Mutex;

#[derive(Default)]
pub(super) struct Batch {
    /// The first `len` hold the last batch; the rest are kept for their memory.
    slots: Vec<Slot>,
    len: usize,
    /// By profile, while a batch is answered.
    views: Vec<(u32, Result<View<Indexes>>)>,
}

#[derive(Default)]
struct Slot {
    request: OwnedRequest,
    answer: Answer,
    error: Option<Error>,
}

impl Slot {
    fn outcome(&self) -> Result<PathInfo> {
        self.answer.info.ok_or_else(|| self.error.clone().unwrap_or(Error::Failed))
    }

    fn fill(&mut self, query: &mut Query, views: &[(u32, Result<View<Indexes>>)]) -> Result<()> {
        let request = self.request.get();
        request.check_kept_search()?;
        let Some((_, view)) = views.iter().find(|(profile, _)| *profile == request.profile) else {
            let message =
                format!("there is no profile {}; the last is {}", request.profile, MAX_PROFILES - 1);
            return Err(Error::InvalidArgument(message));
        };
        let view = view.as_ref().map_err(Error::clone)?;
        let info = query.answer_in(view, &request, Detail::Cells)?;
        self.answer.set(query, info)
    }
}

impl Query {
    /// Answers each request as [`Self::find_path`] would, all on one version of the map, with the help of any
    /// [workers](crate::Pool::set_workers). A request that is refused does not stop the others. The query is left
    /// with no path, and keeps the answers for [`Self::select`] until its next batch.
    pub fn find_paths(
        &mut self,
        map: &Map,
        requests: &[PathRequest],
    ) -> Result<impl ExactSizeIterator<Item = Result<PathInfo>> + use<'_>> {
        requests.iter().enumerate().try_for_each(|(index, request)| self.stage(index, request))?;
        self.answer_staged(map, requests.len())
    }

    /// Finds paths to the `most` goals of a request that are cheapest to reach, or as many as are within its ceiling,
    /// and gives them cheapest first. The query is left with no path, and keeps the answers for [`Self::select`] as it
    /// does a batch's.
    pub fn find_nearest_goals(
        &mut self,
        map: &Map,
        request: &PathRequest,
        most: usize,
    ) -> Result<impl ExactSizeIterator<Item = PathInfo> + use<'_>> {
        request.check_kept_search()?;
        ensure!(!request.partial, "a search for the nearest goals cannot be partial");
        let view = map.indexed(request.profile, request.needs())?;
        let mut batch = std::mem::take(&mut self.batch);
        let outcome = self.gather_nearest(&view, request, most, &mut batch);
        self.batch = batch;
        self.ends.goals.taken.clear();
        outcome.map(|()| {
            self.batch.slots[..self.batch.len].iter().map(|slot| slot.answer.info.expect("it was found"))
        })
    }

    /// Each search passes over the goals that the earlier ones found.
    fn gather_nearest(
        &mut self,
        view: &View<Indexes>,
        request: &PathRequest,
        most: usize,
        batch: &mut Batch,
    ) -> Result<()> {
        for found in 0..=most {
            // With no room for a goal, the request is still checked.
            let info =
                (found < most.max(1)).then(|| self.answer_in(view, request, Detail::Cells)).transpose()?;
            batch.len = found;
            let Some(info) = info.filter(|info| found < most && info.outcome == Outcome::Found) else {
                break;
            };
            if found == batch.slots.len() {
                batch.slots.try_push(Slot::default())?;
            }
            batch.slots[found].answer.set(self, info)?;
            // Fast mode may find one out of turn.
            let cost = |slot: &Slot| slot.answer.info.map_or(0.0, |info| info.cost);
            let place = batch.slots[..found].partition_point(|slot| cost(slot) <= info.cost);
            batch.slots[place..=found].rotate_right(1);
            let (taken, index) = (&mut self.ends.goals.taken, info.goal_index as u32);
            taken.make_room(1)?;
            taken.insert(taken.partition_point(|&other| other < index), index);
        }
        self.forget();
        Ok(())
    }

    /// Makes the answer to one request of the last batch the query's last result.
    pub fn select(&mut self, index: usize) -> Result<PathInfo> {
        let len = self.batch.len;
        ensure!(index < len, "there is no request {index}: the query's last batch had {len}");
        self.batch.slots[index].outcome()?;
        let answer = std::mem::take(&mut self.batch.slots[index].answer);
        let info = self.load(&answer);
        self.batch.slots[index].answer = answer;
        info
    }

    /// Sets a request of the next batch, whose earlier ones have been set. The last batch's answers stay.
    pub(crate) fn stage(&mut self, index: usize, request: &PathRequest) -> Result<()> {
        if index == self.batch.slots.len() {
            self.batch.slots.try_push(Slot::default())?;
        }
        self.batch.slots[index].request.set(request)
    }

    pub(crate) fn answer_staged(
        &mut self,
        map: &Map,
        len: usize,
    ) -> Result<impl ExactSizeIterator<Item = Result<PathInfo>> + use<'_>> {
        let mut batch = std::mem::take(&mut self.batch);
        let outcome = self.answer_batch(map, &mut batch, len);
        batch.views.clear();
        // A layer can use the memory of its costs again once nothing holds them.
        batch.slots[..len]
            .iter_mut()
            .for_each(|slot| (slot.request.influence, slot.request.goal_set) = (None, None));
        self.batch = batch;
        outcome.map(|()| self.batch.slots[..len].iter().map(Slot::outcome))
    }

    fn answer_batch(&mut self, map: &Map, batch: &mut Batch, len: usize) -> Result<()> {
        let slots = &mut batch.slots[..len];
        let mut needs = [None::<Needs>; MAX_PROFILES as usize];
        for request in slots.iter().map(|slot| slot.request.get()) {
            if let Some(needs) = needs.get_mut(request.profile as usize) {
                *needs = Some(needs.unwrap_or_default().with(request.needs()));
            }
        }
        let version = map.indexed_together(&needs, &mut batch.views)?.version();
        batch.len = len;
        for slot in &mut *slots {
            (slot.answer.info, slot.error) = (None, None);
            let request = slot.request.get();
            if let Some(answer) = self.cache.find(version, &request) {
                slot.error = slot.answer.set_from(answer).err();
                slot.answer.filter.influence = request.influence.into();
            }
        }
        let own = Mutex::new(Some(&mut *self));
        workers::share(slots.iter_mut().filter(|slot| slot.answer.info.is_none()), |slots| {
            let (own, mut pooled) = (own.lock().take(), None);
            let query = own.unwrap_or_else(|| &mut pooled.insert(PooledQuery::take()).0);
            slots.for_each(|slot| slot.error = slot.fill(query, &batch.views).err());
            pooled.into_iter().for_each(PooledQuery::give_back);
            Ok(())
        })?;
        self.forget();
        for slot in slots.iter().filter(|slot| slot.answer.info.is_some()) {
            self.cache.keep(version, &slot.request.get(), |answer| answer.set_from(&slot.answer));
        }
        Ok(())
    }
}
