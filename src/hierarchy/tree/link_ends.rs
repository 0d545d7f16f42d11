//! Where links enter the tree.
//!
//! A cell at the end of a link is a vertex of its sector, and stays on the outlines above up to the lowest
//! node that holds both ends. There the link is one more edge. So doors cost next to nothing however many
//! there are, and only links that span the map enlarge the top tables.

use super::{ancestor, common_level};
use crate::core::{Pos, Result};
use crate::grid::{Hop, Hops};
use crate::hierarchy::Sectors;
use crate::memory::{Shared, Tally, TryGrow};
use std::sync::Arc;

/// The most link ends in one node. A repair's time grows with their cube.
const MAX_NODE_ENDS: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinkEnd {
    pub pos: Pos,
    /// The highest level at which one of the cell's links becomes an edge.
    pub level: usize,
}

#[derive(Default)]
pub(super) struct LinkEnds {
    /// The surface's hops.
    pub offered: Arc<Hops>,
    /// Those in the tree: all of them, or none if a node would have too many link ends.
    pub hops: Arc<Hops>,
    /// With their sectors, by which they are sorted.
    ends: Shared<(Pos, LinkEnd)>,
}

/// The level of the node in which a hop is an edge.
pub(super) fn level_of(hop: &Hop, sectors: Sectors) -> usize {
    common_level(sectors.home(hop.from), sectors.home(hop.to))
}

impl LinkEnds {
    pub fn new(hops: &Arc<Hops>, sectors: Sectors) -> Result<Self> {
        let mut ends = Vec::new();
        ends.make_room(2 * hops.all().len())?;
        for hop in hops.all() {
            ends.extend(
                [hop.from, hop.to]
                    .map(|pos| (sectors.home(pos), LinkEnd { pos, level: level_of(hop, sectors) })),
            );
        }
        ends.sort_unstable_by_key(|&(sector, end)| (sector, end.pos, std::cmp::Reverse(end.level)));
        ends.dedup_by_key(|(_, end)| end.pos);
        let offered = hops.clone();
        Ok(if crowd_a_node(&ends)? {
            Self { offered, ..Self::default() }
        } else {
            Self { offered, hops: hops.clone(), ends: Shared::copy_of(&ends)? }
        })
    }

    pub fn in_sector(&self, sector: Pos) -> impl Iterator<Item = LinkEnd> {
        let first = self.ends.partition_point(|&(home, _)| home < sector);
        self.ends[first..].iter().take_while(move |&&(home, _)| home == sector).map(|&(_, end)| end)
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.shared(&self.ends);
    }
}

fn crowd_a_node(ends: &[(Pos, LinkEnd)]) -> Result<bool> {
    if ends.len() <= MAX_NODE_ENDS {
        return Ok(false);
    }
    let mut nodes = Vec::new();
    for &(sector, end) in ends {
        (1..=end.level).try_for_each(|level| nodes.try_push((level, ancestor(sector, level))))?;
    }
    nodes.sort_unstable();
    Ok(nodes.chunk_by(|a, b| a == b).any(|same| same.len() > MAX_NODE_ENDS))
}
