//! What a search knows of each node, in pages that are opened as it arrives.

use super::UNREACHED;
use crate::core::Result;
use crate::memory::TryGrow;

const PAGE: usize = 64;
const CLOSED: u32 = u32::MAX;
/// The parent of a node where a search begins.
pub(super) const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub cost: u64,
    pub parent: u32,
    /// The number of moves from where the search began.
    pub depth: u32,
    /// The last pass that expanded the node at this cost, counted from 1.
    pub pass: u64,
}

const BLANK: Label = Label { cost: UNREACHED, parent: NO_PARENT, depth: 0, pass: 0 };

#[derive(Default)]
pub(super) struct Labels {
    /// For each run of nodes, the number of its page.
    directory: Vec<u32>,
    /// For each open page, its place in the directory.
    open: Vec<usize>,
    labels: Vec<Label>,
}

impl Labels {
    /// Forgets every label, for a search over nodes below `bound`.
    pub fn reset(&mut self, bound: u32) -> Result<()> {
        self.open.drain(..).for_each(|place| self.directory[place] = CLOSED);
        self.labels.clear();
        self.directory.try_resize(self.directory.len().max((bound as usize).div_ceil(PAGE)), CLOSED)
    }

    #[inline]
    pub fn get(&self, node: u32) -> &Label {
        match self.directory[node as usize / PAGE] {
            CLOSED => &BLANK,
            page => &self.labels[page as usize * PAGE + node as usize % PAGE],
        }
    }

    #[inline]
    pub fn get_mut(&mut self, node: u32) -> Result<&mut Label> {
        let place = node as usize / PAGE;
        if self.directory[place] == CLOSED {
            self.open_page(place)?;
        }
        Ok(&mut self.labels[self.directory[place] as usize * PAGE + node as usize % PAGE])
    }

    #[cold]
    fn open_page(&mut self, place: usize) -> Result<()> {
        self.labels.try_resize((self.open.len() + 1) * PAGE, BLANK)?;
        self.open.try_push(place)?;
        self.directory[place] = self.open.len() as u32 - 1;
        Ok(())
    }

    /// A node, its parent, and so on to where the search began.
    pub fn way_back(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| {
            Some(self.get(node).parent).filter(|&parent| parent != NO_PARENT)
        })
    }
}
