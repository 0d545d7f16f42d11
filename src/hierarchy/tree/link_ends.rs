//! Where links enter the tree.
//!
//! A cell at the end of a link is a vertex of its sector, and stays on the outlines above up to the lowest
//! node that holds both ends. There the link is one more edge. So doors cost next to nothing however many
//! there are, and only links that span the map enlarge the top tables, or put them in the [core](super::core).

use super::Quadtree;
use super::detours::LINK_REACH;
use crate::core::{Area, Pos, Result};
use crate::grid::{BLOCK, Hop, Hops, Stack};
use crate::memory::TryGrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinkEnd {
    pub pos: Pos,
    /// The highest and the lowest level at which one of the cell's links becomes an edge.
    pub level: usize,
    pub lowest: usize,
}

impl LinkEnd {
    /// The link end on a cell, if it is one.
    pub fn at(pos: Pos, hops: &Hops, quadtree: &Quadtree) -> Option<Self> {
        let levels = hops.leaving(pos).iter().chain(hops.entering(pos)).map(|hop| quadtree.level_of(hop));
        let (level, lowest) =
            levels.map(|level| (level, level)).reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)))?;
        Some(Self { pos, level, lowest })
    }
}

/// The sectors whose vertices may depend on a hop.
pub(super) fn sectors_near(hop: &Hop, quadtree: &Quadtree) -> impl Iterator<Item = Pos> {
    let reach = if is_long(hop, quadtree.extent.stack) { LINK_REACH + 1 } else { 0 };
    let near = move |cell| {
        let Area { min, end } = Area::cell(cell).grown(reach).intersection(quadtree.extent.all());
        let [first, last] =
            [min, Pos::new(end.x - 1, end.y - 1)].map(|pos| Area::cell(quadtree.sectors.home(pos)));
        first.union(last).cells()
    };
    [hop.from, hop.to].into_iter().flat_map(near).filter(|&sector| quadtree.holds(sector))
}

/// Whether a hop leads further than through a wall, as stairs, zip lines and teleporters do. On a level, which has drops and
/// jumps along every ledge, it must lead further than across a sector.
#[inline]
pub(super) fn is_long(hop: &Hop, stack: Stack) -> bool {
    let (from, to) = (stack.fold(hop.from), stack.fold(hop.to));
    (from.x - to.x).abs().max((from.y - to.y).abs()) > if stack == Stack::FLAT { 4 } else { BLOCK }
}

/// Lists a sector's link ends, row by row.
pub(super) fn list_link_ends(
    hops: &Hops,
    quadtree: &Quadtree,
    sector: Pos,
    ends: &mut Vec<LinkEnd>,
) -> Result<()> {
    ends.clear();
    for (pos, hop) in hops.touching(quadtree.sectors.owned(sector)) {
        let level = quadtree.level_of(hop);
        ends.try_push(LinkEnd { pos, level, lowest: level })?;
    }
    ends.sort_unstable_by_key(|end| (end.pos, std::cmp::Reverse(end.level)));
    ends.dedup_by(|end, kept| {
        kept.lowest = if end.pos == kept.pos { end.lowest } else { kept.lowest };
        end.pos == kept.pos
    });
    Ok(())
}
