//! The boundary of a part of the tree, which is all that its parent reads.

use super::link_ends::LinkEnd;
use crate::memory::{Shared, Tally};

/// The vertices through which a part can be entered or left, and the costs between them within the part.
///
/// The portals of the top, bottom, left and right sides come first, each side in rising order. Then come
/// the ends of the links that the part does not hold whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Outline {
    pub sides: [u16; 4],
    pub link_ends: Shared<LinkEnd>,
    /// From each vertex to each, row by row.
    pub costs: Shared<f32>,
    /// Whether some cost within the part may differ from that of the way back.
    pub directed: bool,
    /// Whether the part holds a link, or costs that vary.
    pub is_varied: bool,
    /// Whether it is a node of the [core](super::core), which has no link ends, costs or tables.
    pub is_in_core: bool,
}

impl Outline {
    #[inline]
    pub fn portal_count(&self) -> usize {
        self.sides.iter().map(|&count| usize::from(count)).sum()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.portal_count() + self.link_ends.len()
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.shared(&self.link_ends);
        tally.shared(&self.costs);
    }
}
