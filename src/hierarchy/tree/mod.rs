//! The sector tree: fast mode's index. A query through it needs no priority queue, except across a [core].
//!
//! Sectors are the leaves of a quadtree. Each part of the tree knows the costs between the portals on its
//! outline. A node gets its own by eliminating, in the min-plus sense, the portals on the cross that parts
//! its four children: nested dissection, as in the customizable contraction hierarchies of Dibbelt,
//! Strasser and Wagner. A query climbs from both ends and meets on the best cross.
//!
//! Tables are directed, so terrain costs, slopes and one-way edges need nothing special. Each part is a pure
//! function of its children, so a repair can stop where an outline comes out unchanged.

mod climb;
mod core;
mod detours;
mod leaf;
mod link_ends;
mod node;
mod outline;
mod patch;
mod portals;
mod quick_checks;
mod repair;
mod route;
mod search;
mod step_bits;
mod string_pulling;
#[cfg(test)]
mod tests;
mod unpack;

use super::Sectors;
use crate::core::Pos;
use crate::grid::{Hops, Plane};
use leaf::Leaf;
use node::Node;
use outline::Outline;
use std::sync::Arc;
use step_bits::StepBits;

pub(crate) use route::Waypoint;
pub(crate) use search::TreeSearch;

#[derive(Clone)]
pub(crate) struct Tree {
    sectors: Sectors,
    leaves: Plane<Leaf>,
    /// Level 1 upward; the leaves are level 0. The last level has one node.
    levels: Vec<Plane<Node>>,
    hops: Arc<Hops>,
    /// `None` on a hex map.
    step_bits: Option<StepBits>,
    revision: u64,
}

/// The part of the tree `levels` above the one at `at`.
#[inline]
fn ancestor(at: Pos, levels: usize) -> Pos {
    Pos::new(at.x >> levels, at.y >> levels)
}

/// Children are numbered row by row.
#[inline]
fn child(at: Pos, number: usize) -> Pos {
    Pos::new(2 * at.x + (number & 1) as i32, 2 * at.y + (number >> 1) as i32)
}

#[inline]
fn child_number(at: Pos) -> usize {
    (at.x & 1 | (at.y & 1) << 1) as usize
}

/// The lowest level, from 1, at which two sectors have the same ancestor.
#[inline]
fn common_level(a: Pos, b: Pos) -> usize {
    ((a.x ^ b.x) | (a.y ^ b.y) | 1).ilog2() as usize + 1
}

impl Tree {
    #[inline]
    fn node(&self, level: usize, at: Pos) -> &Node {
        &self.levels[level - 1][at]
    }

    /// The outline of a part, unless it is past the map's edge.
    fn outline(&self, level: usize, at: Pos) -> Option<&Outline> {
        match level {
            0 => self.leaves.area().contains(at).then(|| &self.leaves[at].outline),
            _ => self.levels[level - 1].area().contains(at).then(|| &self.node(level, at).outline),
        }
    }

    /// The portals on a sector's outline.
    pub fn portals(&self, sector: Pos) -> impl Iterator<Item = Pos> {
        let leaf = &self.leaves[sector];
        (0..leaf.outline.portal_count()).map(move |portal| leaf.position(sector, portal))
    }
}
