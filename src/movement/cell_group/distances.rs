//! The exact cost from a cell to each unit's target, round walls and the units that hold.
//!
//! Units with one profile and one target share a table. A table is a cache of pages, which are copied out of a lazy flow field
//! when a cost is first asked for. It takes only the pages that cheapest routes lead through, and then the field is dropped
//! unless there is room for it. An edit drops the pages whose routes it could reach.

use super::ground::Ground;
use super::page::{Page, block_of};
use crate::core::{Area, Cell, Cost, Direction, Pos, Result, STRAIGHT};
use crate::field::{Field, FieldOptions};
use crate::grid::{HopEnd, Surface, Version, cells_of};
use crate::map::View;
use crate::memory::{TryGrow, try_boxed};
use crate::simd::prefetch;
use std::sync::Arc;

/// The bytes of pages that all tables may fill in advance between them, and the least that each may.
const PAGE_BYTES: usize = 64 << 20;
const LEAST_PAGE_BYTES: usize = 12 << 10;
/// The bytes of the fields that are kept.
const FIELD_BYTES: usize = 16 << 20;
/// Costs are settled this many cells past the one that is asked for, as its unit may be pushed back.
const MARGIN: i32 = 6;
/// A table that is not read for this many steps is freed.
const IDLE_STEPS: u32 = 16;
/// More changed areas than this are taken as one.
const MOST_CHANGES: usize = 32;

type Key = (u8, Pos);

#[derive(Default)]
struct Table {
    /// The profile and the target; `None` if the table is free.
    key: Option<Key>,
    /// In order of block.
    pages: Vec<Page>,
    /// The page that was read last.
    recent: usize,
    is_read: bool,
    /// With its size.
    field: Option<(Box<Field>, usize)>,
}

/// The version of a profile's surface that its tables show.
struct Shown {
    version: Version,
    surface: Arc<Surface>,
}

#[derive(Default)]
pub(super) struct Distances {
    tables: Vec<Table>,
    /// The tables in use, in order of key.
    by_key: Vec<(Key, u32)>,
    free: Vec<u32>,
    shown: Vec<Option<Shown>>,
    /// The cells of the units that hold, in order.
    held: Vec<Pos>,
    /// The same as they are now, which a step lists before it calls [`Self::catch_up`].
    pub held_now: Vec<Pos>,
    field_bytes: usize,
    steps: u32,
    changes: Vec<Area>,
    blocks: Vec<Pos>,
}

impl Distances {
    /// Drops what may not be true of this version of the map, or of the units that hold now, and says whether either has changed.
    pub fn catch_up(&mut self, ground: &Ground) -> Result<bool> {
        self.held_now.sort_unstable();
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(IDLE_STEPS) {
            self.free_unread();
        }
        let is_held_same = self.held == self.held_now;
        let (mut former, mut has_changed) = (std::mem::take(&mut self.shown), false);
        // If this fails, no profile is shown any more, and so the next call drops every page.
        for (profile, View { content, surface, .. }) in ground.views() {
            let (place, version) = (usize::from(profile), content.version());
            former.resize_with(former.len().max(place + 1), || None);
            let old = former[place].replace(Shown { version, surface: surface.clone() });
            if is_held_same && old.as_ref().is_some_and(|old| old.version == version) {
                continue;
            }
            has_changed = true;
            let is_earlier = |old: &Shown| {
                old.version.map_id == version.map_id
                    && old.version.revision <= version.revision
                    && old.surface.mover == surface.mover
            };
            let old = old.filter(is_earlier).map(|old| old.surface);
            old.iter().try_for_each(|old| self.list_changes(old, surface))?;
            for table in self.tables.iter_mut().filter(|table| table.key.is_some_and(|key| key.0 == profile))
            {
                match &old {
                    Some(old) => table.drop_changed_pages([old, surface], &self.changes),
                    None => table.pages.clear(),
                }
                if old.is_none() || !is_held_same {
                    self.field_bytes -= table.field.take().map_or(0, |field| field.1);
                }
            }
        }
        // A profile that is out of use misses changes, and must not keep its version of the map alive.
        for (profile, shown) in (0..).zip(&mut former) {
            shown.take_if(|_| ground.views().all(|(used, _)| used != profile));
        }
        self.shown = former;
        std::mem::swap(&mut self.held, &mut self.held_now);
        Ok(has_changed)
    }

    /// Lists areas that hold an end of every move that has come, gone or changed its cost.
    fn list_changes(&mut self, old: &Surface, new: &Surface) -> Result<()> {
        let Self { changes, held, held_now, .. } = self;
        changes.clear();
        let height = |surface: &Surface, pos| surface.heights.as_ref().map(|heights| heights[pos]);
        let facts = |surface: &Surface, pos| (surface.weights[pos], surface.moves[pos], height(surface, pos));
        for block in new.stamps.since(old.revision) {
            let changed = cells_of(block)
                .intersection(new.area())
                .cells()
                .filter(|&pos| facts(old, pos) != facts(new, pos));
            changed
                .map(Area::cell)
                .reduce(Area::union)
                .into_iter()
                .try_for_each(|area| changes.try_push(area))?;
        }
        old.hops.differences(&new.hops).try_for_each(|hop| changes.try_push(Area::cell(hop.from)))?;
        for (cells, others) in [(&*held, &*held_now), (&*held_now, &*held)] {
            for &cell in cells.iter().filter(|cell| others.binary_search(cell).is_err()) {
                changes.try_push(Area::cell(cell).grown(i32::from(new.mover.body_size) - 1))?;
            }
        }
        if changes.len() > MOST_CHANGES {
            changes[0] = changes.iter().copied().fold(changes[0], Area::union);
            changes.truncate(1);
        }
        Ok(())
    }

    fn free_unread(&mut self) {
        self.by_key.retain(|&(_, index)| {
            let table = &mut self.tables[index as usize];
            if !std::mem::take(&mut table.is_read) {
                self.field_bytes -= std::mem::take(table).field.map_or(0, |field| field.1);
                self.free.push(index);
            }
            table.key.is_some()
        });
    }

    /// The cost from `pos`, an open cell, to a target. `near` is a cell that was asked about before, and `hint` remembers
    /// the table.
    #[inline(always)]
    pub fn cost(&mut self, ground: &Ground, key: Key, hint: &mut u32, near: Pos, pos: Pos) -> Result<Cost> {
        if let Some(table) = self.tables.get_mut(*hint as usize).filter(|table| table.key == Some(key))
            && let Some(page) =
                table.pages.get(table.recent).filter(|page| Page::area(page.block).contains(pos))
            && let Some(cost) = page.cost(pos)
        {
            table.is_read = true;
            return Ok(cost);
        }
        self.look_up(ground, key, hint, near, pos)
    }

    /// Starts to load the next of the three things that a look-up reads in turn: the table, its page, and the costs.
    #[inline(always)]
    pub fn prefetch(&self, hint: u32, pos: Pos, depth: u8) {
        let Some(table) = self.tables.get(hint as usize) else { return };
        match depth {
            0 => prefetch(table),
            1 => table.pages.get(table.recent).into_iter().for_each(prefetch),
            _ => table.pages.get(table.recent).into_iter().for_each(|page| page.prefetch(pos)),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, ground: &Ground, key: Key, hint: &mut u32, near: Pos, pos: Pos) -> Result<Cost> {
        if self.tables.get(*hint as usize).is_none_or(|table| table.key != Some(key)) {
            *hint = self.table_for(key)?;
        }
        let block = block_of(if Page::area(block_of(near)).contains(pos) { near } else { pos });
        let table = &mut self.tables[*hint as usize];
        table.is_read = true;
        if let Some(cost) = table.read(block, pos).or_else(|| table.read(block_of(pos), pos)) {
            return Ok(cost);
        }
        let surface = ground.surface(key.0);
        let is_held = |pos| surface.under_body(pos).any(|cell| self.held.binary_search(&cell).is_ok());
        if is_held(pos) || is_held(key.1) || !ground.connects(key.0, pos, key.1)? {
            return Ok(Cost::INFINITE);
        }
        self.fill(ground, key, *hint as usize, block, pos)
    }

    fn table_for(&mut self, key: Key) -> Result<u32> {
        let place = match self.by_key.binary_search_by_key(&key, |entry| entry.0) {
            Ok(place) => return Ok(self.by_key[place].1),
            Err(place) => place,
        };
        self.by_key.make_room(1)?;
        if self.free.is_empty() {
            self.free.make_room(self.tables.len() + 1)?;
            self.tables.try_push(Table::default())?;
            self.free.push(self.tables.len() as u32 - 1);
        }
        let index = self.free.pop().expect("a table is free");
        self.tables[index as usize].key = Some(key);
        self.by_key.insert(place, (key, index));
        Ok(index)
    }

    /// The table's own field brought up to date, or else a new one.
    fn take_field(&mut self, ground: &Ground, (profile, target): Key, index: usize) -> Result<Box<Field>> {
        let View { content, surface, .. } = ground.view(profile);
        if let Some((mut field, bytes)) = self.tables[index].field.take() {
            self.field_bytes -= bytes;
            if field.revision() != surface.revision {
                field.update(ground.map)?;
            }
            // Another thread may have edited the map since this step began.
            if field.revision() == surface.revision {
                return Ok(field);
            }
        }
        let mut avoid: Vec<Cell> = Vec::new();
        self.held.iter().try_for_each(|&pos| avoid.try_push(content.frame.cell(pos)))?;
        let options = FieldOptions { profile: profile.into(), lazy: true, avoid, ..FieldOptions::default() };
        let view = View { content: content.clone(), surface: surface.clone(), index: () };
        try_boxed(Field::on_view(&view, target, &options)?)
    }

    /// Finds the cost from `pos`, and fills its page and those that its routes go on to.
    #[cold]
    fn fill(&mut self, ground: &Ground, key: Key, index: usize, block: Pos, pos: Pos) -> Result<Cost> {
        let (surface, mut field) = (ground.surface(key.0), self.take_field(ground, key, index)?);
        let cost = field.exact_cost(pos)?;
        let mut settled = cost;
        for near in Area::cell(pos).grown(MARGIN).intersection(surface.area()).cells() {
            if (settled..Cost::INFINITE).contains(&field.cost_so_far(near)) {
                settled = settled.max(field.exact_cost(near)?);
            }
        }
        let settled = if field.is_complete() { Cost::INFINITE } else { settled };

        // A field is worth keeping if all could be kept, or if its table is filled again and again, as a shared one is.
        let (tables, bytes, table) = (self.by_key.len(), field.bytes_in_use(), &mut self.tables[index]);
        let is_kept = self.field_bytes + bytes <= FIELD_BYTES
            && (bytes * tables <= FIELD_BYTES / 2 || table.pages.len() > 1);
        let share = (PAGE_BYTES / tables).max(LEAST_PAGE_BYTES);
        if table.pages.len() * table.pages.first().map_or(0, Page::bytes) > 2 * share {
            table.pages.clear();
        }
        self.blocks.try_assign(&[block])?;
        let (mut next, mut filled) = (0, 0);
        while next < self.blocks.len() && filled < share {
            let page = Page::read(&field, surface, self.blocks[next], settled)?;
            if !is_kept {
                list_blocks_ahead(&page, &field, surface, &mut self.blocks)?;
            }
            (next, filled) = (next + 1, filled + page.bytes());
            table.insert(page)?;
        }
        if is_kept {
            (table.field, self.field_bytes) = (Some((field, bytes)), self.field_bytes + bytes);
        }
        Ok(cost)
    }

    pub fn bytes(&self) -> usize {
        let pages = self.tables.iter().flat_map(|table| &table.pages).map(Page::bytes).sum::<usize>();
        pages + self.field_bytes + self.tables.capacity() * size_of::<Table>()
    }
}

/// Adds the blocks that cheapest routes may enter when they leave a page's own, unless they are listed.
fn list_blocks_ahead(page: &Page, field: &Field, surface: &Surface, blocks: &mut Vec<Pos>) -> Result<()> {
    let cells = cells_of(page.block).intersection(surface.area());
    let is_on_route = |from: Pos, to: Pos, step: Cost| {
        page.cost(from).is_some_and(|cost| cost == step + field.cost_so_far(to))
    };
    for side in Direction::ALL {
        let block = page.block.step(side);
        let border = cells.intersection(Page::area(block));
        // This is a guess. A block that it misses is filled when a unit comes to it.
        let leads_there = |from: Pos| {
            let is_downhill =
                page.cost(from.step(side)).zip(page.cost(from)).is_some_and(|(there, here)| there < here);
            is_downhill && surface.moves[from].has(side)
        };
        if !side.is_diagonal()
            && !blocks.iter().rev().any(|&listed| listed == block)
            && border.cells().any(leads_there)
        {
            blocks.try_push(block)?;
        }
    }
    for hop in surface.hops.within(HopEnd::Start, cells).filter(|hop| is_on_route(hop.from, hop.to, hop.cost))
    {
        if !blocks.contains(&block_of(hop.to)) {
            blocks.try_push(block_of(hop.to))?;
        }
    }
    Ok(())
}

impl Table {
    fn find(&self, block: Pos) -> Result<usize, usize> {
        self.pages.binary_search_by_key(&block, |page| page.block)
    }

    fn read(&mut self, block: Pos, pos: Pos) -> Option<Cost> {
        self.recent = self.find(block).ok()?;
        self.pages[self.recent].cost(pos)
    }

    /// Keeps whichever page of that block knows more, which is the one that has settled greater costs.
    fn insert(&mut self, page: Page) -> Result<()> {
        match self.find(page.block) {
            Ok(place) if self.pages[place].greatest <= page.greatest => self.pages[place] = page,
            Ok(_) => {}
            Err(place) => self.pages.make_room(1).map(|()| self.pages.insert(place, page))?,
        }
        Ok(())
    }

    /// A cost can differ only if a cheapest route, on the old surface or the new, passes through a change.
    fn drop_changed_pages(&mut self, surfaces: [&Surface; 2], changes: &[Area]) {
        let Some((_, target)) = self.key else { return };
        for (surface, &change) in
            surfaces.into_iter().flat_map(|surface| changes.iter().map(move |change| (surface, change)))
        {
            let walk_to_target = |from| surface.least_walking_cost(from, target);
            let by_link = surface.least_shortcut_cost(
                HopEnd::End,
                Area::cell(target),
                surface.summary.least,
                walk_to_target,
            );
            let onward = least_walk(surface, change, Area::cell(target)).min(by_link);
            let approach = |page: &Page| least_walk(surface, Page::area(page.block), change);
            self.pages.retain(|page| {
                // A page's blocked cells have no cost to compare.
                let is_apart = Page::area(page.block).intersection(change).is_empty();
                is_apart
                    && page.greatest
                        < onward + if surface.has_shortcuts() { Cost::ZERO } else { approach(page) }
            });
        }
    }
}

/// No walk between two areas costs less.
fn least_walk(surface: &Surface, from: Area, to: Area) -> Cost {
    let across = (to.min.x - from.end.x).max(from.min.x - to.end.x).max(-1) + 1;
    let down = (to.min.y - from.end.y).max(from.min.y - to.end.y).max(-1) + 1;
    match surface.lattice.is_hex() {
        true => Cost::of(STRAIGHT * across.max(down) as u64, surface.summary.least),
        false => surface.least_walking_cost(Pos::default(), Pos::new(across, down)),
    }
}
