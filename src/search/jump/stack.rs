//! A stack with a conditional push that needs no branch.

use crate::core::Result;
use crate::memory::TryGrow;

/// Items are written past the end, and kept by moving the end over them.
#[derive(Default)]
pub(super) struct Stack<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for `more` items to be offered.
    #[inline(always)]
    pub fn extend_by(&mut self, more: usize) -> Result<StackWriter<'_, T>> {
        if self.items.len() < self.len + more {
            grow(&mut self.items, self.len + more, T::default())?;
        }
        Ok(StackWriter { items: &mut self.items, len: self.len, kept: &mut self.len })
    }
}

impl<T> std::ops::Index<u32> for Stack<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

/// Pushes to a stack, keeping the length in a register until it is dropped.
pub(super) struct StackWriter<'a, T> {
    items: &'a mut [T],
    len: usize,
    kept: &'a mut usize,
}

impl<T: Copy> StackWriter<'_, T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// An item that has been kept.
    #[inline(always)]
    pub fn item(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }

    #[inline(always)]
    pub fn push_if(&mut self, item: T, keep: bool) {
        self.push_first([item], keep.into());
    }

    /// Offers `N` items and keeps the first `count`.
    #[inline(always)]
    pub fn push_first<const N: usize>(&mut self, items: [T; N], count: usize) {
        self.items[self.len..][..N].copy_from_slice(&items);
        self.len += count;
    }
}

impl<T> Drop for StackWriter<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.kept = self.len;
    }
}

/// Lengthens `items` to at least `len`, and by enough that it seldom happens.
#[cold]
#[inline(never)]
fn grow<T: Clone>(items: &mut Vec<T>, len: usize, fill: T) -> Result<()> {
    items.try_resize(len.saturating_add(len / 2), fill)
}
