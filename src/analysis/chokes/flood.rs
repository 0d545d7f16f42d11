//! A watershed: floods a surface from the middles of its open areas toward the walls, and tests each saddle.

use super::cut::{Cut, cut_through};
use super::walls::{SQUARED_CELL, WallMap};
use crate::core::{Pos, Result};
use crate::hierarchy::regions::UnionFind;
use crate::memory::{TryGrow, try_filled};
use std::cmp::Reverse;

/// An area is wider than a passage if it has room for a circle this many times as wide, and a cell more.
/// That is just over what a crossing of two such passages has.
const OPENING: f64 = 1.4;

/// In place of the basin of a cell that is not flooded yet.
const UNFLOODED: u32 = u32::MAX;
const QUEUED: u32 = u32::MAX - 1;

struct Watershed<'a> {
    walls: &'a WallMap<'a>,
    depths: Vec<u32>,
    /// The basin of each cell. Basins are numbered as they appear, so the deepest come first.
    basins: Vec<u32>,
    merged: UnionFind,
    /// The greatest depth in each basin.
    peaks: Vec<u32>,
    cuts: Vec<Cut>,
}

/// The cut of every passage that opens out on both sides.
pub(super) fn passages(walls: &WallMap) -> Result<Vec<Cut>> {
    let (area, depths) = (walls.surface.area(), walls.depths()?);
    let mut order = Vec::new();
    order.make_room(depths.iter().filter(|&&depth| depth > 0).count())?;
    order.extend(
        depths
            .iter()
            .zip(0..)
            .filter(|&(&depth, _)| depth > 0)
            .map(|(&depth, index)| (Reverse(depth), index)),
    );
    order.sort_unstable();
    let basins = try_filled(area.len(), UNFLOODED)?;
    let mut flood = Watershed {
        walls,
        depths,
        basins,
        merged: UnionFind::default(),
        peaks: Vec::new(),
        cuts: Vec::new(),
    };
    let mut queue = Vec::new();
    for level in order.chunk_by(|a, b| a.0 == b.0) {
        // Cells of equal depth are flooded breadth first, so that fronts meet half way along a corridor.
        let cells =
            level.iter().map(|&(_, index): &(_, i32)| Pos::new(index % area.width(), index / area.width()));
        for pos in cells.clone() {
            if flood.neighbours(pos).any(|(_, next)| flood.is_wet(next)) {
                flood.enqueue(pos, &mut queue)?;
            }
        }
        flood.drain(&mut queue)?;
        for pos in cells {
            flood.enqueue(pos, &mut queue)?;
            flood.drain(&mut queue)?;
        }
    }
    Ok(flood.cuts)
}

/// A group of a cell's flooded neighbours that touch each other, represented by the deepest.
#[derive(Clone, Copy, Default)]
struct FloodFront {
    heading: u8,
    depth: u32,
    basin: u32,
}

impl<'a> Watershed<'a> {
    fn neighbours(&self, pos: Pos) -> impl Iterator<Item = (u8, Pos)> + use<'a> {
        let (walls, lattice) = (self.walls, self.walls.surface.lattice);
        let headings = (0..lattice.headings()).filter(move |&heading| walls.has_way(pos, heading));
        headings.map(move |heading| (heading, lattice.advance(pos, heading, 1)))
    }

    fn is_wet(&self, pos: Pos) -> bool {
        self.basins[self.walls.index(pos)] < QUEUED
    }

    fn enqueue(&mut self, pos: Pos, queue: &mut Vec<Pos>) -> Result<()> {
        let basin = &mut self.basins[self.walls.index(pos)];
        if *basin == UNFLOODED {
            *basin = QUEUED;
            queue.try_push(pos)?;
        }
        Ok(())
    }

    fn drain(&mut self, queue: &mut Vec<Pos>) -> Result<()> {
        let mut done = 0;
        while let Some(&pos) = queue.get(done) {
            done += 1;
            self.wet(pos)?;
            for (_, next) in self.neighbours(pos) {
                if self.depths[self.walls.index(next)] == self.depths[self.walls.index(pos)] {
                    self.enqueue(next, queue)?;
                }
            }
        }
        queue.clear();
        Ok(())
    }

    /// Whether flooded cells lead round `pos` from its neighbour on `heading` to the one across the next side.
    fn wraps(&self, pos: Pos, heading: u8) -> bool {
        let (walls, lattice) = (self.walls, self.walls.surface.lattice);
        let (turn, turns): (u8, &[u8]) = if lattice.is_hex() { (1, &[0, 2]) } else { (2, &[0, 2, 4]) };
        let mut at = pos;
        walls.is_side(heading)
            && walls.has_way(pos, (heading + turn) % lattice.headings())
            && turns.iter().map(|turn| (heading + turn) % lattice.headings()).all(|onward| {
                walls.has_way(at, onward) && {
                    at = lattice.advance(at, onward, 1);
                    self.is_wet(at)
                }
            })
    }

    /// The fronts round a cell, and how many there are.
    fn fronts(&self, pos: Pos) -> ([FloodFront; 8], usize) {
        let (mut fronts, mut count) = ([FloodFront::default(); 8], 0);
        let deeper = |a: FloodFront, b: FloodFront| if b.depth > a.depth { b } else { a };
        let mut continues = false;
        for (heading, next) in self.neighbours(pos).filter(|&(_, next)| self.is_wet(next)) {
            let index = self.walls.index(next);
            let front = FloodFront { heading, depth: self.depths[index], basin: self.basins[index] };
            count += usize::from(!continues);
            fronts[count - 1] = deeper(fronts[count - 1], front);
            continues = self.wraps(pos, heading);
        }
        if continues && count > 1 {
            count -= 1;
            fronts[0] = deeper(fronts[0], fronts[count]);
        }
        (fronts, count)
    }

    fn wet(&mut self, pos: Pos) -> Result<()> {
        let (index, (mut fronts, count)) = (self.walls.index(pos), self.fronts(pos));
        let fronts = &mut fronts[..count];
        fronts.iter_mut().for_each(|front| front.basin = self.merged.find(front.basin));
        fronts.sort_unstable_by_key(|front| (front.basin, front.heading));
        let Some((widest, others)) = fronts.split_first() else {
            self.basins[index] = self.merged.add()?;
            return self.peaks.try_push(self.depths[index]);
        };
        self.basins[index] = widest.basin;
        let in_cells = |depth: u32| (f64::from(depth) / SQUARED_CELL).sqrt();
        let depth = in_cells(self.depths[index]);
        for other in others {
            let opens_out =
                |width: f64| 2.0 * in_cells(self.peaks[other.basin as usize]) >= OPENING * width + 1.0;
            // No cut is much shorter than this, so most saddles need not be measured.
            let cut = match opens_out((2.0 * depth - 1.0).max(1.0)) {
                true => cut_through(self.walls, pos, [widest.heading, other.heading], depth)?,
                false => None,
            };
            match cut.filter(|cut| opens_out(cut.width)) {
                Some(cut) => self.cuts.try_push(cut)?,
                None => self.merged.unite(widest.basin, other.basin),
            }
        }
        Ok(())
    }
}
