//! Makes a node from its four children's outlines, in time that follows the number of stretches on them.

use super::node::{CLOSED, Draft, Node, Side, Stretch};
use super::partition::Partition;
use crate::core::Result;
use crate::memory::TryGrow;

/// The children that meet on a line, with the side of each that lies on it.
const SEAMS: [[(usize, Side); 2]; 4] = [
    [(0, Side::East), (1, Side::West)],
    [(2, Side::East), (3, Side::West)],
    [(0, Side::South), (2, Side::North)],
    [(1, Side::South), (3, Side::North)],
];
/// The children along each side of their parent.
const OUTLINE: [(Side, [usize; 2]); 4] =
    [(Side::North, [0, 1]), (Side::South, [2, 3]), (Side::West, [0, 2]), (Side::East, [1, 3])];

/// Scratch. The children's outline parts are numbered in one sequence, as *pieces*.
#[derive(Default)]
pub(super) struct Joiner {
    pieces: Partition,
    /// The new node's part for each piece.
    parts: Vec<u32>,
    firsts: Vec<u32>,
    open_arcs: Vec<[u32; 2]>,
    closed_arcs: Vec<[u32; 2]>,
    draft: Draft,
}

impl Joiner {
    pub fn join(&mut self, children: [Node; 4]) -> Result<Node<'_>> {
        self.draft.clear();
        if children.iter().all(|child| child.is_empty()) {
            return Ok(Node::EMPTY);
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
            self.sew(seam.map(|(quarter, side)| (bases[quarter], children[quarter].side(side))));
        }
        // Every part is closed, under the least of its pieces' keys, until it is met on the outline.
        for piece in 0..self.parts.len() {
            let root = self.pieces.find(piece as u32) as usize;
            self.parts[root] = self.parts[root].min(self.parts[piece]);
        }
        self.draft.begin()?;
        self.write_outline(children, bases)?;
        for piece in 0..self.parts.len() {
            self.parts[piece] = self.parts[self.pieces.find(piece as u32) as usize];
        }
        self.write_arcs(children, bases)?;
        for ends in bases.windows(2) {
            self.draft.end_section(&self.parts[ends[0] as usize..ends[1] as usize])?;
        }
        Ok(self.draft.node())
    }

    /// Unites the pieces that share a cell of a line. Both sides begin at the line's first open cell.
    fn sew(&mut self, sides: [(u32, impl Iterator<Item = Stretch>); 2]) {
        let mut sides = sides.map(|(base, stretches)| (base, stretches.peekable()));
        let mut current = [0; 2];
        while let Some(start) = sides.iter_mut().filter_map(|side| Some(side.1.peek()?.start())).min() {
            for ((base, stretches), piece) in sides.iter_mut().zip(&mut current) {
                if let Some(stretch) = stretches.next_if(|stretch| stretch.start() == start) {
                    *piece = *base + stretch.part();
                }
            }
            self.pieces.unite(current[0], current[1]);
        }
    }

    fn write_outline(&mut self, children: [Node; 4], bases: [u32; 5]) -> Result<()> {
        self.firsts.clear();
        for (side, quarters) in OUTLINE {
            for quarter in quarters {
                for stretch in children[quarter].side(side) {
                    let part = &mut self.parts[self.pieces.find(bases[quarter] + stretch.part()) as usize];
                    if *part & CLOSED != 0 {
                        self.firsts.try_push(*part & !CLOSED)?;
                        *part = self.firsts.len() as u32 - 1;
                    }
                    self.draft.stretch(stretch.start(), *part)?;
                }
            }
            self.draft.end_section(&[])?;
        }
        self.draft.end_section(&self.firsts)
    }

    fn write_arcs(&mut self, children: [Node; 4], bases: [u32; 5]) -> Result<()> {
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
        self.draft.arcs(&mut self.open_arcs)?;
        self.draft.arcs(&mut self.closed_arcs)
    }
}
