//! Makes a node from its four children's outlines, in time proportional to the number of border runs on them.

use super::node::{BorderRun, CLOSED, NodeWriter, RegionNode, SectorSide};
use super::union_find::UnionFind;
use crate::core::Result;
use crate::memory::TryGrow;

/// The children that meet on a line, with the side of each that lies on it.
const SEAMS: [[(usize, SectorSide); 2]; 4] = [
    [(0, SectorSide::East), (1, SectorSide::West)],
    [(2, SectorSide::East), (3, SectorSide::West)],
    [(0, SectorSide::South), (2, SectorSide::North)],
    [(1, SectorSide::South), (3, SectorSide::North)],
];
/// The children along each side of their parent.
const OUTLINE: [(SectorSide, [usize; 2]); 4] = [
    (SectorSide::North, [0, 1]),
    (SectorSide::South, [2, 3]),
    (SectorSide::West, [0, 2]),
    (SectorSide::East, [1, 3]),
];

/// Scratch. The children's outline parts are numbered in one sequence, as *pieces*.
#[derive(Default)]
pub(super) struct NodeMerger {
    pieces: UnionFind,
    /// The new node's part for each piece.
    parts: Vec<u32>,
    firsts: Vec<u32>,
    open_arcs: Vec<[u32; 2]>,
    closed_arcs: Vec<[u32; 2]>,
    writer: NodeWriter,
}

impl NodeMerger {
    pub fn join(&mut self, children: [RegionNode; 4]) -> Result<RegionNode<'_>> {
        self.writer.clear();
        if children.iter().all(|child| child.is_empty()) {
            return Ok(RegionNode::EMPTY);
        }
        let mut bases = [0; 5];
        self.parts.clear();
        for (quarter, child) in children.iter().enumerate() {
            self.parts.make_room(child.firsts().len())?;
            self.parts.extend(child.firsts().iter().map(|first| first | CLOSED));
            bases[quarter + 1] = self.parts.len() as u32;
        }
        self.pieces.reset(self.parts.len())?;
        for seam in SEAMS {
            self.merge_seam(seam.map(|(quarter, side)| (bases[quarter], children[quarter].side(side))));
        }
        // Each part starts as closed, named by the least of its pieces' keys. It is opened if it is found on the
        // outline.
        for piece in 0..self.parts.len() {
            let root = self.pieces.find(piece as u32) as usize;
            self.parts[root] = self.parts[root].min(self.parts[piece]);
        }
        self.writer.begin()?;
        self.write_outline(children, bases)?;
        for piece in 0..self.parts.len() {
            self.parts[piece] = self.parts[self.pieces.find(piece as u32) as usize];
        }
        self.write_arcs(children, bases)?;
        for ends in bases.windows(2) {
            self.writer.end_section(&self.parts[ends[0] as usize..ends[1] as usize])?;
        }
        Ok(self.writer.node())
    }

    /// Unites the pieces that share a cell of a line. Both sides begin at the line's first open cell.
    fn merge_seam(&mut self, sides: [(u32, impl Iterator<Item = BorderRun>); 2]) {
        let mut sides = sides.map(|(base, border_runs)| (base, border_runs.peekable()));
        let mut current = [0; 2];
        while let Some(start) = sides.iter_mut().filter_map(|side| Some(side.1.peek()?.start())).min() {
            for ((base, border_runs), piece) in sides.iter_mut().zip(&mut current) {
                if let Some(border_run) = border_runs.next_if(|border_run| border_run.start() == start) {
                    *piece = *base + border_run.part();
                }
            }
            self.pieces.unite(current[0], current[1]);
        }
    }

    fn write_outline(&mut self, children: [RegionNode; 4], bases: [u32; 5]) -> Result<()> {
        self.firsts.clear();
        for (side, quarters) in OUTLINE {
            for quarter in quarters {
                for border_run in children[quarter].side(side) {
                    let part = &mut self.parts[self.pieces.find(bases[quarter] + border_run.part()) as usize];
                    if *part & CLOSED != 0 {
                        self.firsts.try_push(*part & !CLOSED)?;
                        *part = self.firsts.len() as u32 - 1;
                    }
                    self.writer.border_run(border_run.start(), *part)?;
                }
            }
            self.writer.end_section(&[])?;
        }
        self.writer.end_section(&self.firsts)
    }

    fn write_arcs(&mut self, children: [RegionNode; 4], bases: [u32; 5]) -> Result<()> {
        let joined =
            |base: u32, part| if part & CLOSED == 0 { self.parts[(base + part) as usize] } else { part };
        let key = |part: u32| if part & CLOSED == 0 { self.firsts[part as usize] } else { part & !CLOSED };
        for (child, base) in children.into_iter().zip(bases) {
            let arcs = child.open_arcs().iter().map(|arc| arc.map(|part| joined(base, part)));
            for arc in arcs.filter(|[from, to]| from != to) {
                match arc[0] & CLOSED {
                    0 => self.open_arcs.try_push(arc)?,
                    _ => self.closed_arcs.try_push(arc.map(key))?,
                }
            }
        }
        self.writer.arcs(&mut self.open_arcs)?;
        self.writer.arcs(&mut self.closed_arcs)
    }
}
