//! The slack of every cell, in tiles that take memory only once they are reached.
//!
//! Neighbouring tiles overlap by one line, so every step lies within some tile and each can be relaxed alone.
//! The copies of a shared cell are equal between visits.

use crate::core::{Area, Error, Pos, Result};
use crate::memory::{Tally, try_filled};
use crate::simd::tiles::{AlignedTiles, Lane, SIDE};
use std::ops::Range;

/// The cells from one tile's first to the next one's.
pub(super) const PITCH: i32 = SIDE as i32 - 1;
/// The cells that a tile owns: all but its last row and column.
pub(super) const OWNED_CELLS: usize = (PITCH * PITCH) as usize;

/// Where a cell is kept by the tile that owns it.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub slot: usize,
    pub x: usize,
    pub y: usize,
}

/// Which slot holds each tile. A tile that has none reads slot 0, which stays blank.
pub(super) struct Directory {
    pub area: Area,
    /// Every tile, counted from the area's first cell.
    pub tiles: Area,
    slots: Vec<u32>,
}

impl Directory {
    fn new(area: Area) -> Result<Self> {
        let count = |cells: i32| (cells + PITCH - 1) / PITCH;
        let tiles = Area::sized(count(area.width()), count(area.height()));
        Ok(Self { area, tiles, slots: try_filled(tiles.len(), 0)? })
    }

    #[inline(always)]
    pub fn number(&self, tile: Pos) -> usize {
        (tile.y * self.tiles.end.x + tile.x) as usize
    }

    #[inline(always)]
    pub fn slot(&self, tile: Pos) -> usize {
        self.slots[self.number(tile)] as usize
    }

    /// The slots of some tiles in a row.
    #[inline(always)]
    pub fn slots_in(&self, row: i32, columns: Range<i32>) -> &[u32] {
        &self.slots[self.number(Pos::new(columns.start, row))..][..columns.len()]
    }

    /// The tile that owns a cell of the area.
    #[inline(always)]
    pub fn owner(&self, pos: Pos) -> Pos {
        let along = |at: i32, first: i32| ((at - first) as u32 / PITCH as u32) as i32;
        Pos::new(along(pos.x, self.area.min.x), along(pos.y, self.area.min.y))
    }

    #[inline(always)]
    pub fn first_cell(&self, tile: Pos) -> Pos {
        Pos::new(self.area.min.x + tile.x * PITCH, self.area.min.y + tile.y * PITCH)
    }

    /// The place of a cell of the area.
    #[inline(always)]
    pub fn place(&self, pos: Pos) -> Place {
        let tile = self.owner(pos);
        let first = self.first_cell(tile);
        Place {
            slot: self.slot(tile),
            x: (pos.x - first.x) as usize % SIDE,
            y: (pos.y - first.y) as usize % SIDE,
        }
    }

    /// The tiles that hold a copy of any of `cells`.
    #[inline]
    pub fn holders(&self, cells: Area) -> Area {
        let cells = cells.intersection(self.area);
        if cells.is_empty() {
            return Area::default();
        }
        let before = Pos::new((cells.min.x - 1).max(self.area.min.x), (cells.min.y - 1).max(self.area.min.y));
        let last = self.owner(Pos::new(cells.end.x - 1, cells.end.y - 1));
        Area { min: self.owner(before), end: Pos::new(last.x + 1, last.y + 1) }
    }
}

pub(super) struct TileStore<L> {
    pub directory: Directory,
    /// By slot.
    pub tiles: AlignedTiles<L>,
}

impl<L: Lane> TileStore<L> {
    pub fn new(area: Area) -> Result<Self> {
        Ok(Self { directory: Directory::new(area)?, tiles: AlignedTiles::new()? })
    }

    /// The slack of any cell; zero outside the area.
    #[inline(always)]
    pub fn remaining(&self, pos: Pos) -> L {
        if self.directory.area.contains(pos) { self.remaining_at(self.directory.place(pos)) } else { L::ZERO }
    }

    #[inline(always)]
    pub fn remaining_at(&self, place: Place) -> L {
        self.tiles[place.slot].0[place.y][place.x]
    }

    /// Makes sure that `more` tiles can be opened, or all that are left. Returns the room for slots.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let most = self.directory.slots.len() + 1;
        let needed = (self.tiles.len() + more).min(most);
        if needed > self.tiles.capacity() {
            let ample = needed.max(2 * self.tiles.len()).min(most);
            self.tiles.grow(ample)?;
        }
        Ok(self.tiles.capacity())
    }

    /// The slot of a tile, which gets a reserved one if it has none.
    #[inline(always)]
    pub fn open(&mut self, tile: Pos) -> usize {
        let number = self.directory.number(tile);
        let slot = &mut self.directory.slots[number];
        if *slot == 0 {
            *slot = self.tiles.len() as u32;
            self.tiles.push_blank();
        }
        *slot as usize
    }

    /// Zeros every copy of a cell.
    pub fn forget(&mut self, pos: Pos) {
        for tile in self.directory.holders(Area::cell(pos)).cells() {
            let (first, slot) = (self.directory.first_cell(tile), self.directory.slot(tile));
            self.tiles[slot].0[(pos.y - first.y) as usize][(pos.x - first.x) as usize] = L::ZERO;
        }
    }

    /// Zeros every cell, and keeps the memory.
    pub fn clear(&mut self) {
        self.tiles.truncate(1);
        self.directory.slots.fill(0);
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.vec(&self.directory.slots);
        self.tiles.tally(tally);
    }
}

/// Gives a list room for exactly `capacity` items, unless it has more.
pub(super) fn grow<T>(items: &mut Vec<T>, capacity: usize) -> Result<()> {
    let refused = Error::OutOfMemory { bytes: capacity.saturating_mul(size_of::<T>()) };
    items.try_reserve_exact(capacity.saturating_sub(items.len())).map_err(|_| refused)
}
