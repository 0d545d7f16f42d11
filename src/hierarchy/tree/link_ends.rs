//! Where links enter the tree.
//!
//! A cell at the end of a link is a vertex of its sector, and stays on the outlines above up to the lowest
//! node that holds both ends. There the link is one more edge. So doors cost next to nothing however many
//! there are, and only links that span the map enlarge the top tables, or put them in the [core](super::core).

use super::common_level;
use crate::core::{Pos, Result};
use crate::grid::{Hop, Hops};
use crate::hierarchy::Sectors;
use crate::memory::TryGrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinkEnd {
    pub pos: Pos,
    /// The highest and the lowest level at which one of the cell's links becomes an edge.
    pub level: usize,
    pub lowest: usize,
}

/// The level of the node in which a hop is an edge.
#[inline]
pub(super) fn level_of(hop: &Hop, sectors: Sectors) -> usize {
    common_level(sectors.home(hop.from), sectors.home(hop.to))
}

/// Whether a hop leads further than through a wall, as stairs, zip lines and teleporters do.
#[inline]
pub(super) fn is_long(hop: &Hop) -> bool {
    (hop.from.x - hop.to.x).abs().max((hop.from.y - hop.to.y).abs()) > 4
}

/// Lists a sector's link ends, row by row.
pub(super) fn list_link_ends(
    hops: &Hops,
    sectors: Sectors,
    sector: Pos,
    ends: &mut Vec<LinkEnd>,
) -> Result<()> {
    ends.clear();
    for (pos, hop) in hops.touching(sectors.owned(sector)) {
        let level = level_of(hop, sectors);
        ends.try_push(LinkEnd { pos, level, lowest: level })?;
    }
    ends.sort_unstable_by_key(|end| (end.pos, std::cmp::Reverse(end.level)));
    ends.dedup_by(|end, kept| {
        kept.lowest = if end.pos == kept.pos { end.lowest } else { kept.lowest };
        end.pos == kept.pos
    });
    Ok(())
}
