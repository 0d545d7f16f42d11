//! A node of the regions' quadtree, packed into one run of words.
//!
//! A part that touches a line shared with another node is *on the outline* and has a number, in order of appearance
//! there. Any other is a whole region: it is *closed*, and is named by the key of its first cell.

use crate::core::{Pos, Result};
use crate::grid::MAX_SIDE;
use crate::memory::{Shared, TryGrow};

/// Set on the key of a closed part, to tell it from the number of one on the outline.
pub(super) const CLOSED: u32 = 1 << 31;
const COORDINATE_BITS: u32 = MAX_SIDE.ilog2();

/// A number for a cell that sorts row by row.
#[inline]
pub(super) fn key_of(pos: Pos) -> u32 {
    (pos.y as u32) << COORDINATE_BITS | pos.x as u32
}

#[inline]
pub(super) fn pos_of(key: u32) -> Pos {
    Pos::new((key % MAX_SIDE as u32) as i32, (key >> COORDINATE_BITS) as i32)
}

#[derive(Clone, Copy)]
pub(super) enum SectorSide {
    North,
    South,
    West,
    East,
}

/// A run of a side whose open cells belong to one part. It lasts from an open cell up to the next run. No outline
/// is long enough for a part's number to overflow.
#[derive(Clone, Copy)]
pub(super) struct BorderRun(pub u32);

impl BorderRun {
    pub fn start(self) -> u32 {
        self.0 % MAX_SIDE as u32
    }

    pub fn part(self) -> u32 {
        self.0 >> COORDINATE_BITS
    }
}

// The sections, in order. The words begin with where each one ends.
const SIDES: usize = 0;
const FIRSTS: usize = 4;
const OPEN_ARCS: usize = 5;
const CLOSED_ARCS: usize = 6;
const JOINED: usize = 7;
const SECTIONS: usize = 11;

#[inline]
fn start_of(words: &[u32], section: usize) -> usize {
    section.checked_sub(1).map_or(SECTIONS, |before| words[before] as usize)
}

/// A node without words has no open cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RegionNode<'a>(pub &'a [u32]);

impl<'a> RegionNode<'a> {
    pub const EMPTY: Self = Self(&[]);

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    fn section(self, section: usize) -> &'a [u32] {
        if self.is_empty() { &[] } else { &self.0[start_of(self.0, section)..self.0[section] as usize] }
    }

    /// A side on the map's edge has no border runs.
    pub fn side(self, side: SectorSide) -> impl Iterator<Item = BorderRun> + use<'a> {
        self.section(SIDES + side as usize).iter().map(|&word| BorderRun(word))
    }

    /// The key of the first cell of each part on the outline.
    pub fn firsts(self) -> &'a [u32] {
        self.section(FIRSTS)
    }

    /// The arcs from a part on the outline to any other part.
    pub fn open_arcs(self) -> &'a [[u32; 2]] {
        self.section(OPEN_ARCS).as_chunks().0
    }

    /// The arcs from regions that close here, sorted: the region's key, and that of a cell of the other.
    pub fn closed_arcs(self) -> &'a [[u32; 2]] {
        self.section(CLOSED_ARCS).as_chunks().0
    }

    /// The part of this node that each outline part of a child belongs to.
    #[inline]
    pub fn joined(self, quarter: usize) -> &'a [u32] {
        self.section(JOINED + quarter)
    }

    /// Its words, were all of its cells moved.
    pub fn shifted(self, by: Pos) -> Result<Shared<u32>> {
        let (mut moved, keys) = (Shared::copy_of(self.0)?, by.y * MAX_SIDE + by.x);
        let words = moved.make_mut()?;
        for section in 0..SECTIONS {
            for word in &mut words[start_of(self.0, section)..self.0[section] as usize] {
                *word = word.wrapping_add_signed(match section {
                    SIDES..FIRSTS => [by.x, by.y][section / 2],
                    FIRSTS | CLOSED_ARCS => keys,
                    _ => keys * i32::from(*word & CLOSED != 0),
                });
            }
        }
        Ok(moved)
    }

    /// Whether the two have the same outline, so that a parent need not be rebuilt.
    pub fn looks_like(self, other: RegionNode) -> bool {
        self.is_empty() == other.is_empty()
            && (SIDES..=OPEN_ARCS).all(|section| self.section(section) == other.section(section))
    }
}

/// A node being written, one section after another.
#[derive(Default)]
pub(super) struct NodeWriter {
    words: Vec<u32>,
    section: usize,
}

impl NodeWriter {
    /// Makes the node empty.
    pub fn clear(&mut self) {
        self.words.clear();
        self.section = 0;
    }

    /// Starts the first section of a cleared node.
    pub fn begin(&mut self) -> Result<()> {
        self.words.try_resize(SECTIONS, SECTIONS as u32)
    }

    /// Adds a run to a side, unless it only continues the last.
    pub fn border_run(&mut self, start: u32, part: u32) -> Result<()> {
        let side = &self.words[start_of(&self.words, self.section)..];
        if side.last().is_some_and(|&last| BorderRun(last).part() == part) {
            return Ok(());
        }
        self.words.try_push(part << COORDINATE_BITS | start)
    }

    /// Adds `words` to the section and moves on to the next.
    pub fn end_section(&mut self, words: &[u32]) -> Result<()> {
        self.words.make_room(words.len())?;
        self.words.extend_from_slice(words);
        self.words[self.section] = self.words.len() as u32;
        self.section += 1;
        Ok(())
    }

    /// Writes a section of arcs, sorted and each once.
    pub fn arcs(&mut self, arcs: &mut Vec<[u32; 2]>) -> Result<()> {
        arcs.sort_unstable();
        arcs.dedup();
        self.end_section(arcs.as_flattened())?;
        arcs.clear();
        Ok(())
    }

    pub fn node(&self) -> RegionNode<'_> {
        RegionNode(&self.words)
    }
}
