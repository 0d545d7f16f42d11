//! The tiles that wait for a visit, greatest key first.

use crate::core::{Pos, Result};
use crate::memory::{Tally, make_heap_room};
use crate::simd::tiles::Lane;
use std::collections::BinaryHeap;

/// An entry is one integer, so that comparing two takes no branch.
#[derive(Default)]
pub(super) struct Queue<L: Lane>(BinaryHeap<L::Tagged>);

impl<L: Lane> Queue<L> {
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        make_heap_room(&mut self.0, more)
    }

    /// Adds a tile, for which room has been reserved.
    #[inline(always)]
    pub fn push(&mut self, priority: L, tile: Pos) {
        self.0.push(priority.tagged((tile.y << 16 | tile.x) as u32));
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<(L, Pos)> {
        let (priority, tile) = L::untagged(*self.0.peek()?);
        Some((priority, Pos::new((tile & 0xffff) as i32, (tile >> 16) as i32)))
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.0.pop();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.bytes += self.0.capacity() * size_of::<L::Tagged>();
    }
}
