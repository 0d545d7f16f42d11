//! The tiles that a search has opened, and the queue of those with slack to pass on.
//!
//! Neighbouring tiles overlap by one line, so every step lies within some tile. The copies of a shared cell
//! may differ. Time and memory follow the tiles opened, not the map.

use crate::core::{Area, Pos, Result};
use crate::grid::{MAX_CELLS, MAX_SIDE};
use crate::memory::{TryGrow, make_heap_room};
use crate::simd::tiles::{Lines, SIDE, Tile};
use std::collections::BinaryHeap;

pub(super) const LAST: usize = SIDE - 1;
/// The cells from one tile's first to the next one's.
const PITCH: i32 = LAST as i32;
const CLOSED: u32 = u32::MAX;
/// A queue entry is a promise, then nearness to the start, then a slot of this many bits.
const SLOT_BITS: u32 = 21;
const FARTHEST: i32 = (1 << (u32::BITS - SLOT_BITS)) - 1;

/// The tile that holds a cell anywhere but on its last row or column.
#[inline(always)]
pub(super) fn owner(pos: Pos) -> Pos {
    Pos::new((pos.x as u32 / PITCH as u32) as i32, (pos.y as u32 / PITCH as u32) as i32)
}

#[inline(always)]
pub(super) fn first_cell(tile: Pos) -> Pos {
    Pos::new(tile.x * PITCH, tile.y * PITCH)
}

/// Some may be off the map.
#[inline(always)]
pub(super) fn cells_of(tile: Pos) -> Area {
    Area::new(first_cell(tile), SIDE as i32, SIDE as i32)
}

/// What an open tile has to pass on.
#[derive(Clone, Copy, Default)]
struct News {
    tile: Pos,
    /// Zero if it is not waiting.
    priority: i32,
    /// The lines from which steps are left to try.
    dirty: Lines,
    /// The lines that hold slack which the neighbours may lack.
    unshared: Lines,
}

#[derive(Default)]
pub(super) struct TileStore {
    /// Every tile of the map.
    pub all: Area,
    /// For each tile, its slot.
    directory: Vec<u32>,
    /// By slot.
    pub tiles: Vec<Tile<i32>>,
    news: Vec<News>,
    /// An entry whose promise is no longer its tile's is skipped.
    queue: BinaryHeap<u64>,
    /// The start's tile.
    home: Pos,
}

impl TileStore {
    /// Closes every tile, for a search over a map of `cells`.
    pub fn reset(&mut self, cells: Area, start: Pos) -> Result<()> {
        while let Some(news) = self.news.pop() {
            let number = self.number(news.tile);
            self.directory[number] = CLOSED;
        }
        self.tiles.clear();
        self.queue.clear();
        let last = owner(Pos::new(cells.end.x - 1, cells.end.y - 1));
        (self.all, self.home) = (Area::sized(last.x + 1, last.y + 1), owner(start));
        self.directory.try_resize(self.all.len().max(self.directory.len()), CLOSED)
    }

    #[inline(always)]
    fn number(&self, tile: Pos) -> usize {
        (tile.y * self.all.end.x + tile.x) as usize
    }

    /// The slot of a tile of the map, opened if need be.
    #[inline(always)]
    pub fn open(&mut self, tile: Pos) -> Result<usize> {
        let number = self.number(tile);
        if self.directory[number] == CLOSED {
            self.tiles.make_room(1)?;
            self.news.try_push(News { tile, ..News::default() })?;
            self.directory[number] = self.tiles.len() as u32;
            self.tiles.push(Tile::default());
        }
        Ok(self.directory[number] as usize)
    }

    /// The slack of a cell in the tile of `slot`, which begins at `first`.
    #[inline(always)]
    pub fn remaining_in(&self, slot: usize, first: Pos, pos: Pos) -> i32 {
        self.tiles[slot].0[(pos.y - first.y) as usize][(pos.x - first.x) as usize]
    }

    /// The slot and first cell of each open tile that holds a cell of the map.
    pub fn holders(&self, pos: Pos) -> impl Iterator<Item = (usize, Pos)> {
        let (min, last) = (owner(Pos::new((pos.x - 1).max(0), (pos.y - 1).max(0))), owner(pos));
        Area { min, end: Pos::new(last.x + 1, last.y + 1) }.cells().filter_map(|tile| {
            let slot = self.directory[self.number(tile)];
            (slot != CLOSED).then_some((slot as usize, first_cell(tile)))
        })
    }

    /// The cells that have slack in the tiles that own them.
    pub fn reached(&self) -> impl Iterator<Item = Pos> {
        self.news.iter().enumerate().flat_map(move |(slot, news)| {
            let first = first_cell(news.tile);
            Area::new(first, PITCH, PITCH).cells().filter(move |&pos| self.remaining_in(slot, first, pos) > 0)
        })
    }

    /// Notes that a tile has been given slack with a `priority` above zero.
    #[inline(always)]
    pub fn enqueue(&mut self, slot: usize, priority: i32, dirty: Lines, unshared: Lines) -> Result<()> {
        let both = |a: Lines, b: Lines| Lines { rows: a.rows | b.rows, columns: a.columns | b.columns };
        let news = &mut self.news[slot];
        (news.dirty, news.unshared) = (both(news.dirty, dirty), both(news.unshared, unshared));
        if priority > news.priority {
            news.priority = priority;
            // Among equal promises the nearest goes first, which carries the search straight over uniform-cost ground.
            let away = (news.tile.x - self.home.x).abs() + (news.tile.y - self.home.y).abs();
            let nearness = (FARTHEST - away).max(0) as u64;
            make_heap_room(&mut self.queue, 1)?;
            self.queue.push((priority as u64) << u32::BITS | nearness << SLOT_BITS | slot as u64);
        }
        Ok(())
    }

    /// The slot of the tile with the greatest promise, if that is above `best`.
    #[inline(always)]
    pub fn take(&mut self, best: i32) -> Option<usize> {
        loop {
            let entry = self.queue.pop()?;
            let (priority, slot) = ((entry >> u32::BITS) as i32, (entry % (1 << SLOT_BITS)) as usize);
            if priority <= best {
                return None;
            } else if self.news[slot].priority == priority {
                return Some(slot);
            }
        }
    }

    /// A slot's tile, with its fresh and its unshared lines, which are then forgotten.
    #[inline(always)]
    pub fn clear_news(&mut self, slot: usize) -> (Pos, Lines, Lines) {
        let News { tile, dirty, unshared, .. } = self.news[slot];
        self.news[slot] = News { tile, ..News::default() };
        (tile, dirty, unshared)
    }
}

// A map has no more tiles than its cells would fill, and a row and a column of part-filled ones.
const _: () = assert!(MAX_CELLS / (LAST * LAST) + 2 * MAX_SIDE as usize <= 1 << SLOT_BITS);
