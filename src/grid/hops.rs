//! The links that one profile can take now, and its steps over seams, by the blocks where they start and end.
//!
//! A lookup, a repair and an estimate each read only the blocks near them, however many links the map has.

use super::block_lists::{BlockLists, block_of};
use super::{BLOCK, Content, Hop, Shift, Surface, blocks_over};
use crate::core::{Area, Cost, Pos, Result, STRAIGHT, Weight};
use crate::memory::{Shared, Tally, TryGrow};
use std::sync::Arc;

/// One end of a hop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HopEnd {
    Start,
    End,
}

impl HopEnd {
    const BOTH: [Self; 2] = [Self::Start, Self::End];

    /// This end of a hop, and then the other.
    #[inline(always)]
    pub fn of(self, hop: &Hop) -> (Pos, Pos) {
        if self == Self::Start { (hop.from, hop.to) } else { (hop.to, hop.from) }
    }
}

/// What is true of some hops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HopSummary {
    /// The bounds of the ends by which they are listed.
    pub bounds: Area,
    /// Every cost, or-ed together.
    pub cost_bits: u64,
    pub has_links: bool,
    pub least: Cost,
    pub greatest: Cost,
    /// The least weight at which a walk could cost as much as one of them, rounded down.
    least_weight: u64,
}

impl Default for HopSummary {
    fn default() -> Self {
        let (least, greatest) = (Cost::INFINITE, Cost::ZERO);
        Self {
            bounds: Area::default(),
            cost_bits: 0,
            has_links: false,
            least,
            greatest,
            least_weight: u64::MAX,
        }
    }
}

impl HopSummary {
    fn merged(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            cost_bits: self.cost_bits | other.cost_bits,
            has_links: self.has_links | other.has_links,
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
            least_weight: self.least_weight.min(other.least_weight),
        }
    }

    /// Whether one of them beats any walk, where no cell weighs under `least`.
    #[inline]
    fn has_shortcut(&self, least: Weight) -> bool {
        self.least_weight < least.into()
    }
}

/// Hops by one of their ends. A block's list is in order of that end, and then of the other.
#[derive(Clone, Debug, Default)]
struct HopIndex {
    lists: BlockLists<Hop>,
    /// For each row of blocks.
    rows: Shared<HopSummary>,
    summary: HopSummary,
}

/// The cheapest hop for each pair of open cells that a link or seam joins.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hops([HopIndex; 2]);

impl Hops {
    #[inline(always)]
    fn by(&self, end: HopEnd) -> &HopIndex {
        &self.0[end as usize]
    }

    #[inline]
    pub fn summary(&self) -> &HopSummary {
        &self.by(HopEnd::Start).summary
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.summary().cost_bits == 0
    }

    /// Every hop, block by block.
    pub fn all(&self) -> impl Iterator<Item = &Hop> {
        self.within(HopEnd::Start, self.summary().bounds)
    }

    #[inline]
    pub fn leaving(&self, pos: Pos) -> &[Hop] {
        matching(self.by(HopEnd::Start).lists.of(block_of(pos)), pos, |hop| hop.from)
    }

    #[inline]
    pub fn entering(&self, pos: Pos) -> &[Hop] {
        matching(self.by(HopEnd::End).lists.of(block_of(pos)), pos, |hop| hop.to)
    }

    pub fn between(&self, from: Pos, to: Pos) -> Option<&Hop> {
        matching(self.leaving(from), to, |hop| hop.to).first()
    }

    /// The hops that have this end in an area.
    #[inline]
    pub fn within(&self, end: HopEnd, area: Area) -> impl Iterator<Item = &Hop> {
        let index = self.by(end);
        index
            .lists
            .over(area.intersection(index.summary.bounds))
            .filter(move |hop| area.contains(end.of(hop).0))
    }

    /// The hops that have either end in an area, each with that end. One that has both comes twice.
    pub fn touching(&self, area: Area) -> impl Iterator<Item = (Pos, &Hop)> {
        HopEnd::BOTH
            .into_iter()
            .flat_map(move |end| self.within(end, area).map(move |hop| (end.of(hop).0, hop)))
    }

    /// The hops that are in only one of two versions.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Hop> {
        let [own, other] = [self, other].map(|hops| &hops.by(HopEnd::Start).lists);
        own.changed(other).flat_map(|block| differences(HopEnd::Start, own.of(block), other.of(block)))
    }

    pub fn tally(&self, tally: &mut Tally) {
        for index in &self.0 {
            index.lists.tally(tally);
            tally.shared(&index.rows);
        }
    }
}

/// The range of `hops`, which are sorted by `key`, whose key is `pos`.
#[inline]
fn matching(hops: &[Hop], pos: Pos, key: impl Fn(&Hop) -> Pos) -> &[Hop] {
    let rest = &hops[hops.partition_point(|hop| key(hop) < pos)..];
    &rest[..rest.partition_point(|hop| key(hop) == pos)]
}

/// The hops that are in only one of two lists, which are in order of `end`.
fn differences<'a>(end: HopEnd, first: &'a [Hop], second: &'a [Hop]) -> impl Iterator<Item = &'a Hop> {
    let missing = move |from: &'a [Hop], within: &'a [Hop]| {
        let find = move |hop| within.binary_search_by_key(&end.of(hop), |hop| end.of(hop)).ok();
        from.iter().filter(move |&hop| find(hop).is_none_or(|place| within[place] != *hop))
    };
    missing(first, second).chain(missing(second, first))
}

/// Shortcuts: the hops that cost less than any walk between their ends could. No other can upset an estimate.
impl Surface {
    #[inline]
    pub fn is_shortcut(&self, hop: &Hop) -> bool {
        hop.cost < self.least_walking_cost(hop.from, hop.to)
    }

    #[inline]
    pub fn has_shortcuts(&self) -> bool {
        self.hops.summary().has_shortcut(self.summary.least)
    }

    /// An area that holds this end of every shortcut.
    pub fn shortcut_bounds(&self, end: HopEnd) -> Area {
        let rows = self.hops.by(end).rows.iter().filter(|row| row.has_shortcut(self.summary.least));
        rows.fold(Area::default(), |bounds, row| bounds.union(row.bounds))
    }

    /// The least that a shortcut costs with the `walk` between this end of it and some cells, or infinity. A walk
    /// must cost at least `weight` for each step of the gap along either axis.
    pub fn least_shortcut_cost(
        &self,
        end: HopEnd,
        cells: Area,
        weight: Weight,
        walk: impl Fn(Pos) -> Cost,
    ) -> Cost {
        let (index, mut best, cells) = (self.hops.by(end), Cost::INFINITE, self.stack.fold_area(cells));
        if !self.has_shortcuts() {
            return best;
        }
        let gap = |block: i32, min: i32, end: i32| {
            (block * BLOCK - end + 1).max(min - (block + 1) * BLOCK + 1).max(0)
        };
        let middle = block_of(Pos::new(cells.min.x.midpoint(cells.end.x), cells.min.y.midpoint(cells.end.y)));
        for y in outward(middle.y, blocks_over(index.summary.bounds).rows()) {
            let (row, rise) = (
                &index.rows[y as usize],
                gap(block_of(self.stack.fold(Pos::new(0, y * BLOCK))).y, cells.min.y, cells.end.y),
            );
            let bound = |steps: i32| row.least + Cost::of(STRAIGHT * steps as u64, weight);
            if !row.has_shortcut(self.summary.least) || bound(rise) >= best {
                continue;
            }
            for x in outward(middle.x, blocks_over(row.bounds).columns()) {
                if bound(rise.max(gap(x, cells.min.x, cells.end.x))) < best {
                    let shortcuts = index.lists.of(Pos::new(x, y)).iter().filter(|hop| self.is_shortcut(hop));
                    best = shortcuts.fold(best, |best, hop| best.min(hop.cost + walk(end.of(hop).0)));
                }
            }
        }
        best
    }

    /// No way from a cell that takes a shortcut costs less.
    pub fn least_cost_by_shortcut(&self, from: Pos) -> Cost {
        let walk = |to| self.least_walking_cost(from, to);
        self.least_shortcut_cost(HopEnd::Start, Area::cell(from), self.summary.least, walk)
    }
}

/// The numbers of a range, the nearest to `middle` first.
fn outward(middle: i32, range: std::ops::Range<i32>) -> impl Iterator<Item = i32> {
    let middle = middle.min(range.end - 1).max(range.start);
    let turns = 2 * (middle - range.start).max(range.end - middle) + 1;
    (0..turns)
        .map(move |turn| middle + if turn % 2 == 0 { turn / 2 } else { -turn / 2 - 1 })
        .filter(move |at| range.contains(at))
}

impl Surface {
    /// Brings the hops of the `stale` blocks, which are sorted, up to date.
    pub(super) fn repair_hops(&mut self, content: &Content, profile: u32, stale: &[Pos]) -> Result<()> {
        self.hops = self.relisted(&self.hops, stale, |block, end, list| {
            self.list_hops(content, profile, block, end, list)
        })?;
        self.portal_hops = match self.summary.seamed {
            true => self.relisted(&self.portal_hops, stale, |block, end, list| {
                self.list_portal_hops(block, end, list)
            })?,
            false => self.hops.clone(),
        };
        Ok(())
    }

    /// Those of some hops that a shift to this surface keeps.
    pub fn shifted_hops(&self, hops: &Hops, shift: &Shift) -> Result<Arc<Hops>> {
        let (mut moved, mut rows) = (Hops::default(), Vec::new());
        self.blocks.area().rows().try_for_each(|y| rows.try_push(y))?;
        for (end, index) in HopEnd::BOTH.into_iter().zip(&mut moved.0).filter(|_| !hops.is_empty()) {
            let kept = |hop: &Hop| Some(Hop { from: shift.pos(hop.from)?, to: shift.pos(hop.to)?, ..*hop });
            index.lists = hops.by(end).lists.shifted(shift, kept)?;
            self.summarise(end, index, &rows)?;
        }
        Ok(Arc::new(moved))
    }

    /// `old` with what `list_block` gives for the `stale` blocks, or `old` itself if that is the same.
    fn relisted(
        &self,
        old: &Arc<Hops>,
        stale: &[Pos],
        list_block: impl Fn(Pos, HopEnd, &mut Vec<Hop>) -> Result<()>,
    ) -> Result<Arc<Hops>> {
        let (mut hops, mut changed_rows) = (Hops::clone(old), Vec::new());
        let (mut list, mut beyond) = (Vec::new(), Vec::new());
        let mut relist = |block: Pos, beyond: &mut Vec<Pos>| -> Result<()> {
            for (end, index) in HopEnd::BOTH.into_iter().zip(&mut hops.0) {
                list.clear();
                list_block(block, end, &mut list)?;
                list.sort_unstable_by_key(|hop| (end.of(hop), *hop));
                list.dedup_by_key(|hop| (hop.from, hop.to));
                let old = index.lists.of(block);
                if list != old {
                    differences(end, old, &list)
                        .try_for_each(|hop| beyond.try_push(block_of(end.of(hop).1)))?;
                    index.lists.reserve(self.area(), block)?;
                    index.lists.set(block, Shared::copy_of(&list)?);
                    changed_rows.try_push(block.y)?;
                }
            }
            Ok(())
        };
        stale.iter().try_for_each(|&block| relist(block, &mut beyond))?;
        // A hop that has come or gone is also listed at its other end.
        beyond.sort_unstable();
        beyond.dedup();
        beyond.retain(|block| stale.binary_search(block).is_err());
        beyond.into_iter().try_for_each(|block| relist(block, &mut Vec::new()))?;
        changed_rows.sort_unstable();
        changed_rows.dedup();
        if changed_rows.is_empty() {
            return Ok(old.clone());
        }
        for (end, index) in HopEnd::BOTH.into_iter().zip(&mut hops.0) {
            self.summarise(end, index, &changed_rows)?;
        }
        Ok(Arc::new(hops))
    }

    fn list_hops(
        &self,
        content: &Content,
        profile: u32,
        block: Pos,
        end: HopEnd,
        list: &mut Vec<Hop>,
    ) -> Result<()> {
        for link in
            content.links.touching(block).filter(|link| link.enabled && link.profiles >> profile & 1 == 1)
        {
            let hop = link.hop(&content.frame)?;
            if self.is_open(hop.from) && self.is_open(hop.to) {
                let ways = [hop].into_iter().chain(link.two_way.then_some(Hop {
                    from: hop.to,
                    to: hop.from,
                    ..hop
                }));
                ways.filter(|hop| block_of(end.of(hop).0) == block).try_for_each(|hop| list.try_push(hop))?;
            }
        }
        self.list_seam_hops(content, block, end, list)
    }

    fn summarise(&self, end: HopEnd, index: &mut HopIndex, changed_rows: &[i32]) -> Result<()> {
        let blocks = self.blocks.area();
        if index.rows.is_empty() {
            index.rows = Shared::filled(blocks.height() as usize, HopSummary::default())?;
        }
        let of_hop = |hop: &Hop| HopSummary {
            bounds: Area::cell(end.of(hop).0),
            cost_bits: hop.cost.0,
            has_links: hop.is_link,
            least: hop.cost,
            greatest: hop.cost,
            least_weight: hop.cost.0.checked_div(self.ground_distance(hop.from, hop.to)).unwrap_or(u64::MAX),
        };
        let rows = index.rows.make_mut()?;
        for &y in changed_rows {
            let hops = blocks.columns().flat_map(|x| index.lists.of(Pos::new(x, y)));
            rows[y as usize] = hops.map(of_hop).fold(HopSummary::default(), HopSummary::merged);
        }
        index.summary = rows.iter().copied().fold(HopSummary::default(), HopSummary::merged);
        Ok(())
    }
}
