//! The open list: a bucket queue (Dial, 1969) with one bucket for each exact key.
//!
//! Cells leave in order of key, and no key may be below the last that left. The buckets form a ring over
//! the next keys; the rare key beyond it, after a link or a very costly step, waits in a heap. Within a bucket
//! the newest cell leaves first, which carries A* straight across a plateau of ties.

use crate::core::{Cost, Pos, Result};
use crate::memory::{TryGrow, make_heap_room};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MOST_BUCKETS: usize = 1 << 16;
const WORD: usize = u64::BITS as usize;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    x: u16,
    y: u16,
    /// The next entry of the same bucket, or of the spare list.
    next: u32,
}

#[derive(Default)]
pub(crate) struct Queue {
    /// Keys are costs without this many low bits, which are all zero.
    shift: u32,
    /// The number of buckets in the ring, less one.
    mask: usize,
    /// The key that left last.
    current: u64,
    /// The newest entry of each bucket. All are `NONE` while the ring is empty.
    heads: Vec<u32>,
    /// A bit for each bucket that is not empty.
    filled: Vec<u64>,
    /// A bit for each word of `filled` that may not be zero.
    filled_words: [u64; MOST_BUCKETS / WORD / WORD],
    entries: Vec<Entry>,
    spare: u32,
    in_ring: usize,
    beyond: BinaryHeap<Reverse<(u64, Pos)>>,
}

impl Queue {
    /// Empties the queue, for keys that have the trailing zeros of `bits` and mostly rise by up to `spread`.
    pub fn reset(&mut self, bits: u64, spread: Cost) -> Result<()> {
        for (group, words) in self.filled_words.iter_mut().enumerate() {
            for word in ones(std::mem::take(words)).map(|bit| group * WORD + bit) {
                ones(std::mem::take(&mut self.filled[word]))
                    .for_each(|bit| self.heads[word * WORD + bit] = NONE);
            }
        }
        self.in_ring = 0;
        self.shift = bits.trailing_zeros().min(u32::BITS);
        let wanted = (spread.0 >> self.shift).clamp(WORD as u64, MOST_BUCKETS as u64 - 1) as usize;
        let buckets = (wanted + 1).next_power_of_two();
        self.heads.try_resize(buckets.max(self.heads.len()), NONE)?;
        self.filled.try_resize(self.heads.len() / WORD, 0)?;
        (self.mask, self.current, self.spare) = (buckets - 1, 0, NONE);
        self.entries.clear();
        self.beyond.clear();
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, cost: Cost, pos: Pos) -> Result<()> {
        let key = cost.0 >> self.shift;
        debug_assert!(key >= self.current && key << self.shift == cost.0);
        if key - self.current > self.mask as u64 { self.push_beyond(key, pos) } else { self.link(key, pos) }
    }

    #[inline(always)]
    fn link(&mut self, key: u64, pos: Pos) -> Result<()> {
        if self.spare == NONE {
            self.entries.try_push(Entry { x: 0, y: 0, next: NONE })?;
            self.spare = self.entries.len() as u32 - 1;
        }
        let (bucket, index) = (key as usize & self.mask, self.spare);
        let next = std::mem::replace(&mut self.heads[bucket], index);
        let entry = Entry { x: pos.x as u16, y: pos.y as u16, next };
        self.spare = std::mem::replace(&mut self.entries[index as usize], entry).next;
        self.filled[bucket / WORD] |= 1 << (bucket % WORD);
        self.filled_words[bucket % MOST_BUCKETS / WORD / WORD] |= 1 << (bucket / WORD % WORD);
        self.in_ring += 1;
        Ok(())
    }

    #[inline(never)]
    fn push_beyond(&mut self, key: u64, pos: Pos) -> Result<()> {
        make_heap_room(&mut self.beyond, 1)?;
        self.beyond.push(Reverse((key, pos)));
        Ok(())
    }

    /// Takes out a cell of the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Pos> {
        if self.in_ring == 0 {
            return self.pop_beyond();
        }
        let from = self.current as usize & self.mask;
        let ahead = self.filled[from / WORD] >> (from % WORD);
        let bucket =
            if ahead != 0 { from + ahead.trailing_zeros() as usize } else { self.filled_after(from) };
        let key = self.current + (bucket.wrapping_sub(from) & self.mask) as u64;
        if self.beyond.peek().is_some_and(|first| first.0.0 < key) {
            return self.pop_beyond();
        }
        let index = self.heads[bucket];
        let entry = &mut self.entries[index as usize];
        let next = std::mem::replace(&mut entry.next, self.spare);
        self.heads[bucket] = next;
        self.filled[bucket / WORD] &= !(u64::from(next == NONE) << (bucket % WORD));
        (self.current, self.spare) = (key, index);
        self.in_ring -= 1;
        Some(Pos::new(entry.x.into(), entry.y.into()))
    }

    #[inline(never)]
    fn pop_beyond(&mut self) -> Option<Pos> {
        let Reverse((key, pos)) = self.beyond.pop()?;
        self.current = key;
        Some(pos)
    }

    /// The first filled bucket in the words after that of `from`, going round the ring. There must be one.
    fn filled_after(&mut self, from: usize) -> usize {
        let mut word = from / WORD + 1;
        loop {
            word = if word > self.mask / WORD { 0 } else { word };
            let ahead = self.filled_words[word / WORD] >> (word % WORD);
            if ahead == 0 {
                word = (word / WORD + 1) * WORD;
                continue;
            }
            word += ahead.trailing_zeros() as usize;
            if self.filled[word] != 0 {
                return word * WORD + self.filled[word].trailing_zeros() as usize;
            }
            self.filled_words[word / WORD] &= !(1 << (word % WORD));
        }
    }
}

/// The numbers of the set bits.
fn ones(word: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}
