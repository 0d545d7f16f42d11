//! Sorts the ground of one tile into floors, with as little seam between them as a quick method finds.
//!
//! Ground is cut into pieces that cannot overlap themselves. These are joined unless they would overlap: first those with as
//! many grounds under them, and then those with the longest borders. So the cuts that are left fall across stairs and ramps.
//! Each patch then takes the first floor that has room for it, from the bottom up.
//! Tiles know nothing of each other, but most agree, as they have the same storeys in order.

use super::ground::Columns;
use crate::core::{Area, Direction, Result};
use crate::grid::{BAKE_TILE, SIDES};
use crate::memory::TryGrow;

/// A patch that leaves its tile by fewer sides than this, as the top of a cupboard does, is placed after the others.
const MAJOR_BORDER: u32 = 12;

/// A bit for each cell of a tile.
type Footprint = [u32; BAKE_TILE as usize];

#[derive(Clone, Copy, Default)]
struct Patch {
    footprint: Footprint,
    cells: u32,
    /// Those of its cells that have no ground under them.
    lowest: u32,
    height_sum: i64,
    /// The sides by which it is joined to other tiles.
    border: u32,
    /// The patch that it has become part of, or itself.
    parent: usize,
    /// The number of grounds under its first piece.
    storey: u8,
    floor: u8,
}

#[derive(Default)]
pub(super) struct FloorSorter {
    /// For each ground, by number: its place in its column, their count, and a band of heights. A piece's are all the same.
    kinds: Vec<(u8, u8, i32)>,
    pieces: Vec<u32>,
    patches: Vec<Patch>,
    /// Pairs of pieces, once for each side that joins them; and then after their claim to be joined.
    sides: Vec<(u32, u32)>,
    borders: Vec<((bool, usize), u32, u32)>,
    order: Vec<usize>,
    floors: Vec<Footprint>,
}

impl FloorSorter {
    /// Sorts a tile, and gives the floor of each of its grounds by number.
    pub fn sort(&mut self, tile: Area, columns: &Columns, headroom: i32) -> Result<impl Fn(usize) -> u8> {
        let overlaps = tile.cells().any(|pos| columns.at(pos).len() > 1);
        if overlaps {
            self.cut_pieces(tile, columns, headroom)?;
            self.join_pieces()?;
            self.place_patches()?;
        }
        Ok(move |ground: usize| if overlaps { self.patches[self.pieces[ground] as usize].floor } else { 0 })
    }

    /// One pass gives each ground the piece of one before it, or a new one. Pieces of one kind that meet are joined at once.
    fn cut_pieces(&mut self, tile: Area, columns: &Columns, headroom: i32) -> Result<()> {
        self.kinds.try_resize(columns.grounds.len(), (0, 0, 0))?;
        self.pieces.try_resize(columns.grounds.len(), 0)?;
        self.patches.clear();
        self.sides.clear();
        for pos in tile.cells() {
            let column = columns.at(pos);
            for number in column.clone() {
                let ground = &columns.grounds[number];
                let kind = ((number - column.start) as u8, column.len() as u8, ground.height / headroom);
                let before = [Direction::WEST, Direction::NORTH]
                    .map(|side| ground.next(side).filter(|_| tile.contains(pos.step(side))));
                let mut piece = None;
                for other in before.into_iter().flatten().filter(|&other| self.kinds[other] == kind) {
                    let other = self.pieces[other] as usize;
                    if let Some(own) = piece.filter(|&own| own != other) {
                        join(&mut self.patches, own, other);
                    }
                    piece = Some(root(&self.patches, other));
                }
                let piece = piece.unwrap_or(self.patches.len());
                if piece == self.patches.len() {
                    self.patches.try_push(Patch {
                        parent: piece,
                        storey: (column.end - 1 - number) as u8,
                        ..Patch::default()
                    })?;
                }
                for other in before.into_iter().flatten().filter(|&other| self.kinds[other] != kind) {
                    self.sides.try_push((piece as u32, self.pieces[other]))?;
                }
                (self.kinds[number], self.pieces[number]) = (kind, piece as u32);
                let patch = &mut self.patches[piece];
                patch.footprint[(pos.y - tile.min.y) as usize] |= 1 << (pos.x - tile.min.x);
                (patch.cells, patch.height_sum) =
                    (patch.cells + 1, patch.height_sum + i64::from(ground.height));
                patch.lowest += u32::from(number + 1 == column.end);
                if !tile.grown(-1).contains(pos) {
                    let leaves =
                        |&&side: &&Direction| !tile.contains(pos.step(side)) && ground.next(side).is_some();
                    patch.border += SIDES.iter().filter(leaves).count() as u32;
                }
            }
        }
        Ok(())
    }

    fn join_pieces(&mut self) -> Result<()> {
        for side in &mut self.sides {
            let [a, b] = [side.0, side.1].map(|piece| root(&self.patches, piece as usize) as u32);
            *side = (a.min(b), a.max(b));
        }
        self.sides.sort_unstable();
        self.borders.clear();
        for same in self.sides.chunk_by(|a, b| a == b) {
            let (a, b) = same[0];
            let is_one_storey = self.patches[a as usize].storey == self.patches[b as usize].storey;
            self.borders.try_push(((is_one_storey, same.len()), a, b))?;
        }
        self.borders.sort_unstable();
        for &(_, a, b) in self.borders.iter().rev() {
            join(&mut self.patches, a as usize, b as usize);
        }
        Ok(())
    }

    fn place_patches(&mut self) -> Result<()> {
        let patches = &mut self.patches;
        self.order.clear();
        (0..patches.len())
            .filter(|&patch| patches[patch].parent == patch)
            .try_for_each(|patch| self.order.try_push(patch))?;
        self.order.sort_unstable_by_key(|&number| {
            let Patch { cells, lowest, height_sum, border, .. } = patches[number];
            // A field comes first, even if a ramp that is part of it rises over a corner of other ground.
            let is_field = 2 * lowest > (BAKE_TILE * BAKE_TILE) as u32;
            (!is_field, border < MAJOR_BORDER, height_sum / i64::from(cells), number)
        });
        self.floors.clear();
        for &number in &self.order {
            let patch = &mut patches[number];
            let floor = self.floors.iter().take_while(|taken| overlap(taken, &patch.footprint)).count();
            if floor == self.floors.len() {
                self.floors.try_push(Footprint::default())?;
            }
            add(&mut self.floors[floor], &patch.footprint);
            patch.floor = u8::try_from(floor).unwrap_or(u8::MAX);
        }
        (0..patches.len()).for_each(|piece| patches[piece].floor = patches[root(patches, piece)].floor);
        Ok(())
    }
}

fn root(patches: &[Patch], mut patch: usize) -> usize {
    while patches[patch].parent != patch {
        patch = patches[patch].parent;
    }
    patch
}

/// Makes one patch of those that hold two pieces, unless they overlap.
fn join(patches: &mut [Patch], a: usize, b: usize) {
    let (a, b) = (root(patches, a), root(patches, b));
    let (larger, smaller) = if patches[a].cells >= patches[b].cells { (a, b) } else { (b, a) };
    if let Ok([kept, gone]) = patches.get_disjoint_mut([larger, smaller])
        && !overlap(&kept.footprint, &gone.footprint)
    {
        add(&mut kept.footprint, &gone.footprint);
        kept.cells += gone.cells;
        kept.lowest += gone.lowest;
        kept.height_sum += gone.height_sum;
        kept.border += gone.border;
        gone.parent = larger;
    }
}

fn overlap(a: &Footprint, b: &Footprint) -> bool {
    a.iter().zip(b).fold(0, |both, (a, b)| both | a & b) != 0
}

fn add(all: &mut Footprint, more: &Footprint) {
    all.iter_mut().zip(more).for_each(|(all, more)| *all |= more);
}
