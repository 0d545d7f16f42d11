//! Derived data for a version of the map that was fixed in advance, built in slices.
//!
//! A profile's unfilled promises wait in order of revision, and whoever advances one works on the oldest. So
//! jobs share one build, and later versions repair it. The map's own data stays in use meanwhile, and no lock
//! of the map is held during the work. Each finished part is handed to the map if it is news there.

use super::{Derived, Indexes, Needs, Slot, View};
use crate::core::Result;
use crate::grid::{BLOCK, Content, Surface, blocks_over, cells_of};
use crate::hierarchy::{Index, Regions, Tree};
use crate::map::Map;
use crate::runtime::{Meter, Task};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::{Arc, Weak};

/// A surface, with indexes that its stamps can bring up to date.
#[derive(Clone, Default)]
struct Stock {
    surface: Option<Arc<Surface>>,
    built: Indexes,
}

#[derive(Default)]
pub(super) struct Backlog {
    /// Taken before the profile's lock.
    bench: Mutex<Bench>,
    /// Taken last of all.
    waiting: Mutex<VecDeque<Weak<Order>>>,
}

#[derive(Default)]
struct Bench {
    /// The work on the first order, with what that needs.
    task: Option<(Needs, Task<Result<Stock>>)>,
    /// What the order before it came to.
    last: Stock,
}

struct Order {
    content: Arc<Content>,
    needs: Needs,
    /// What the map had when the order was placed.
    kept: Stock,
    filled: Mutex<Option<Result<Stock>>>,
}

/// A version of the map whose derived data may not exist yet.
pub(crate) struct Promise {
    order: Arc<Order>,
    /// `None` if the map had it all.
    backlog: Option<Arc<Backlog>>,
    map: Weak<Map>,
    profile: u32,
}

impl Map {
    /// Fixes the current version, and builds nothing.
    pub(crate) fn promise(self: &Arc<Self>, profile: u32, needs: Needs) -> Result<Promise> {
        let (mut derived, content) = self.lock_profile(profile)?;
        let kept = derived.stock().for_mover(&content, profile);
        let is_ready = kept.is_current(content.revision, needs);
        let order = Arc::new(Order { content, needs, kept, filled: Mutex::new(None) });
        let backlog = (!is_ready).then(|| {
            let backlog = derived.backlog.upgrade().unwrap_or_default();
            derived.backlog = Arc::downgrade(&backlog);
            backlog.waiting.lock().push_back(Arc::downgrade(&order));
            backlog
        });
        Ok(Promise { order, backlog, map: Arc::downgrade(self), profile })
    }
}

impl Promise {
    pub fn content(&self) -> &Content {
        &self.order.content
    }

    /// Roughly the units of work that it takes to keep the promise.
    pub fn work(&self) -> u64 {
        let Order { content, needs, kept, .. } = &*self.order;
        let blocks = |revision: Option<u64>| match revision {
            Some(revision) if revision == content.revision => 0,
            Some(revision) => content.stamps.since(revision).count() as u64,
            None => blocks_over(content.frame.all()).len() as u64,
        };
        let Indexes { tree, regions } = &kept.built;
        let mut work = Surface::BLOCK_WORK * blocks(kept.surface.as_ref().map(|surface| surface.revision));
        if needs.tree {
            work += Tree::SECTOR_WORK * blocks(tree.as_deref().map(Index::revision));
        }
        if needs.regions {
            work += Regions::SECTOR_WORK * blocks(regions.as_deref().map(Index::revision));
        }
        work
    }

    pub async fn keep(self, meter: &Meter) -> Result<View<Indexes>> {
        let Stock { surface, built } = loop {
            let Some(backlog) = &self.backlog else { break self.order.kept.clone() };
            if let Some(stock) = self.order.filled.lock().take() {
                break stock?;
            }
            let spent = self.work_on(backlog, meter.left());
            meter.spend(spent).await;
        };
        let Order { content, needs, .. } = &*self.order;
        let tree = built.tree.filter(|_| needs.tree);
        let regions = built.regions.filter(|_| needs.regions_beside(tree.as_deref()));
        let surface = surface.expect("a filled order has a surface");
        Ok(View { content: content.clone(), surface, index: Indexes { tree, regions } })
    }

    /// Advances the oldest order, and returns the units spent.
    fn work_on(&self, backlog: &Backlog, budget: u64) -> u64 {
        let mut bench = backlog.bench.lock();
        if self.order.filled.lock().is_some() {
            return 0;
        }
        let first = backlog.waiting.lock().front().and_then(Weak::upgrade);
        let (needs, mut task) = match (bench.task.take(), &first) {
            // The work of a cancelled order goes on if it would only be begun again.
            (Some((needs, task)), _) if first.is_some() || self.order.needs.covers(needs) => (needs, task),
            (_, Some(order)) => (order.needs, self.begin(order, &bench.last)),
            (_, None) => {
                backlog.waiting.lock().pop_front();
                return 1;
            }
        };
        let (spent, result) = self.order.content.account.pay_for(|| task.advance(budget));
        let Some(result) = result else {
            bench.task = Some((needs, task));
            return spent;
        };
        backlog.waiting.lock().pop_front();
        if let (Err(_), Some(map)) = (&result, self.map.upgrade()) {
            map.derived[self.profile as usize].lock().drop_unindexed_surface();
        }
        bench.last = result.clone().unwrap_or_default();
        if let Some(order) = first {
            *order.filled.lock() = Some(result);
        }
        spent + 1
    }

    fn begin(&self, order: &Order, last: &Stock) -> Task<Result<Stock>> {
        let (map, profile, content, needs) =
            (self.map.clone(), self.profile, order.content.clone(), order.needs);
        let of_map = map.upgrade().and_then(|map| {
            let derived = map.derived[profile as usize].lock();
            (derived.newest <= content.revision).then(|| derived.stock())
        });
        let stock = of_map.map(|stock| stock.for_mover(&content, profile)).unwrap_or_else(|| {
            let last = last.clone().for_mover(&content, profile);
            if last.revisions(needs) > order.kept.revisions(needs) { last } else { order.kept.clone() }
        });
        Task::new(|meter| async move { stock.catch_up(&map, &content, profile, needs, &meter).await })
    }
}

impl Stock {
    /// Itself, unless the profile has been set again since.
    fn for_mover(self, content: &Content, profile: u32) -> Self {
        let movers = self.surface.as_ref().zip(content.mover(profile).ok());
        if movers.is_some_and(|(surface, mover)| Arc::ptr_eq(&surface.mover, mover)) {
            self
        } else {
            Self::default()
        }
    }

    /// Of the needed parts, the costliest first.
    fn revisions(&self, needs: Needs) -> [Option<u64>; 3] {
        let Indexes { tree, regions } = &self.built;
        let tree = tree.as_deref().filter(|_| needs.tree);
        let regions = regions.as_deref().filter(|_| needs.regions_beside(tree));
        [
            tree.map(Index::revision),
            regions.map(Index::revision),
            self.surface.as_ref().map(|surface| surface.revision),
        ]
    }

    fn is_current(&self, revision: u64, needs: Needs) -> bool {
        let wanted = [needs.tree, needs.regions_beside(self.built.tree.as_deref()), true];
        self.revisions(needs) == wanted.map(|wanted| wanted.then_some(revision))
    }

    async fn catch_up(
        mut self,
        map: &Weak<Map>,
        content: &Content,
        profile: u32,
        needs: Needs,
        meter: &Meter,
    ) -> Result<Self> {
        let mut surface = match self.surface.take() {
            Some(surface) => surface,
            None => Arc::new(Surface::blank(content, profile)?),
        };
        if surface.revision != content.revision {
            Arc::make_mut(&mut surface).catch_up(content, profile, meter).await?;
        }
        with_derived(map, profile, |derived, now| {
            derived.adopt_surface(&surface);
            derived.stamp_edits_since(&surface, now)
        })
        .transpose()?;
        if needs.tree {
            let tree = caught_up(&mut self.built.tree, &surface, meter).await?;
            with_derived(map, profile, |derived, _| derived.adopt(|d| &mut d.tree, tree, &surface));
        }
        if needs.regions_beside(self.built.tree.as_deref()) {
            let regions = caught_up(&mut self.built.regions, &surface, meter).await?;
            with_derived(map, profile, |derived, _| derived.adopt(|d| &mut d.regions, regions, &surface));
        }
        Ok(Self { surface: Some(surface), ..self })
    }
}

async fn caught_up<I: Index>(kept: &mut Option<Arc<I>>, surface: &Surface, meter: &Meter) -> Result<Arc<I>> {
    let mut index = match kept.take() {
        Some(index) => index,
        None => Arc::new(I::blank(surface)?),
    };
    if index.revision() != surface.revision {
        Arc::make_mut(&mut index).catch_up(surface, meter).await?;
    }
    Ok(kept.insert(index).clone())
}

/// Lends out the profile's data and the current content, unless the map is gone.
fn with_derived<R>(
    map: &Weak<Map>,
    profile: u32,
    change: impl FnOnce(&mut Derived, &Content) -> R,
) -> Option<R> {
    let map = map.upgrade()?;
    let (mut derived, content) = map.lock_profile(profile).ok()?;
    Some(change(&mut derived, &content))
}

impl Derived {
    fn stock(&self) -> Stock {
        let built = Indexes { tree: self.tree.index.clone(), regions: self.regions.index.clone() };
        Stock { surface: self.surface.clone(), built }
    }

    /// Takes a surface that is later than any that the map has given out. It then grew from the map's own, so
    /// its stamps serve every index and field that was made from that.
    fn adopt_surface(&mut self, surface: &Arc<Surface>) {
        if self.newest < surface.revision || self.newest == surface.revision && self.surface.is_none() {
            if !self.surface.as_ref().is_some_and(|old| Arc::ptr_eq(&old.mover, &surface.mover)) {
                self.drop_indexes();
            }
            (self.surface, self.newest) = (Some(surface.clone()), surface.revision);
        }
    }

    /// Stamps what has been edited since the surface `from`, if the map's own has moved past it. That may have
    /// skipped its revision, and with it a change that was undone later, which an index or a field of `from` shows.
    fn stamp_edits_since(&mut self, from: &Surface, now: &Content) -> Result<()> {
        let Some(own) = self.surface.as_mut().filter(|own| own.revision > from.revision) else {
            return Ok(());
        };
        let own = Arc::make_mut(own);
        let reach = 2 + if own.mover.body_size > 1 { BLOCK } else { 0 };
        for cells in now.stamps.since(from.revision).map(|block| cells_of(block).grown(reach)) {
            own.stamps.reserve(cells)?;
            own.stamps.mark(cells, own.revision);
        }
        Ok(())
    }

    /// Takes an index of the surface `from`, if it is later than the map's own.
    fn adopt<I: Index>(&mut self, slot: fn(&mut Self) -> &mut Slot<I>, index: Arc<I>, from: &Surface) {
        let is_news = slot(self).index.as_ref().is_none_or(|old| old.revision() < from.revision);
        let fits = |own: &Arc<Surface>| Arc::ptr_eq(&own.mover, &from.mover) && own.revision >= from.revision;
        if is_news && self.surface.as_ref().is_some_and(fits) {
            *slot(self) = Slot { prepared: true, index: Some(index) };
        }
    }
}
