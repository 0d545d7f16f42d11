//! A k-d tree (Bentley, 1975) of a graph's nodes.

use super::GraphNode;
use crate::core::{Point, Result};
use crate::memory::TryGrow;

/// A list of no more entries than this is scanned.
const LEAF: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct KdNode {
    floor: u32,
    pub id: u32,
    pub position: Point,
    /// Whether it splits its subtree by y, and not by x.
    splits_rows: bool,
}

/// The nodes with positions, by floor. Each floor's are a tree with its root in the middle.
pub(crate) struct KdTree(Vec<KdNode>);

impl KdTree {
    pub fn build<'a>(nodes: impl Iterator<Item = &'a GraphNode>, count: usize) -> Result<Self> {
        let mut entries = Vec::new();
        entries.make_room(count)?;
        entries.extend(nodes.filter_map(|node| {
            Some(KdNode { floor: node.floor, id: node.id, position: node.position?, splits_rows: false })
        }));
        entries.sort_unstable_by_key(|entry| entry.floor);
        entries.chunk_by_mut(|a, b| a.floor == b.floor).for_each(arrange);
        Ok(Self(entries))
    }

    pub(super) fn on_floor(&self, floor: u32) -> &[KdNode] {
        let rest = &self.0[self.0.partition_point(|entry| entry.floor < floor)..];
        &rest[..rest.partition_point(|entry| entry.floor == floor)]
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<KdNode>()
    }
}

#[inline]
fn along(position: Point, is_y: bool) -> f64 {
    f64::from(if is_y { position.y } else { position.x })
}

fn arrange(entries: &mut [KdNode]) {
    if entries.len() <= LEAF {
        return;
    }
    let spread = |is_y| {
        let values = entries.iter().map(|entry| along(entry.position, is_y));
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    let is_y = spread(true) > spread(false);
    let (low, root, high) = entries.select_nth_unstable_by(entries.len() / 2, |a, b| {
        along(a.position, is_y).total_cmp(&along(b.position, is_y))
    });
    root.splits_rows = is_y;
    arrange(low);
    arrange(high);
}

/// Lowers `best`, a squared distance and an id, to that of the nearest entry that is accepted.
pub(super) fn find_nearest(
    entries: &[KdNode],
    from: Point,
    best: &mut (f64, u32),
    accepts: &impl Fn(&KdNode) -> bool,
) {
    let offer = |entry: &KdNode, best: &mut (f64, u32)| {
        let gap = entry.position.vector() - from.vector();
        if (gap.dot(gap), entry.id) < *best && accepts(entry) {
            *best = (gap.dot(gap), entry.id);
        }
    };
    if entries.len() <= LEAF {
        return entries.iter().for_each(|entry| offer(entry, best));
    }
    let middle = entries.len() / 2;
    let (low, root, high) = (&entries[..middle], &entries[middle], &entries[middle + 1..]);
    let past = along(from, root.splits_rows) - along(root.position, root.splits_rows);
    let (near, far) = if past < 0.0 { (low, high) } else { (high, low) };
    find_nearest(near, from, best, accepts);
    if past * past <= best.0 {
        offer(root, best);
        find_nearest(far, from, best, accepts);
    }
}
