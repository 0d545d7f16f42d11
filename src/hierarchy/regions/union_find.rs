//! Union-find over small numbers. The least member stands for each set.

use crate::core::Result;
use crate::memory::TryGrow;

#[derive(Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Puts each number below `len` in a set of its own.
    pub fn reset(&mut self, len: usize) -> Result<()> {
        self.parents.clear();
        self.parents.make_room(len)?;
        self.parents.extend(0..len as u32);
        Ok(())
    }

    /// Adds the next number, in a set of its own, and returns it.
    pub fn add(&mut self) -> Result<u32> {
        let member = self.parents.len() as u32;
        self.parents.try_push(member).map(|()| member)
    }

    /// The least member of the set that holds `member`.
    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    #[inline]
    pub fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}
