//! The grid's own copy of its cells, which an edit changes in a few nanoseconds.

use super::weights;
use crate::filled;
use wayfield::{Cell, Rect, Result};

pub const SOLID: u8 = 0;

/// Row by row, inside a solid border one cell wide, so that every cell of the region has eight neighbours.
pub struct Cells {
    region: Rect,
    terrain: Vec<u8>,
    /// A cell keeps its weight while it is solid, and reads back the weight that was given.
    weights: Vec<f32>,
    /// How many cells of the region have each terrain.
    counts: [u32; 256],
    /// The cheapest terrain of an open cell, if it is known.
    cheapest: Option<u8>,
}

impl Cells {
    /// Open cells of weight 1, in a region that a map can have.
    pub fn new(region: Rect) -> Result<Self> {
        let count = (region.width as usize + 2) * (region.height as usize + 2);
        let (terrain, weights, open) = (filled(count, SOLID)?, filled(count, 1.0)?, weights::terrain(1.0));
        let mut cells = Self { region, terrain, weights, counts: [0; 256], cheapest: None };
        cells.rows(region).for_each(|row| cells.terrain[row].fill(open));
        cells.counts[usize::from(open)] = (region.width * region.height).cast_unsigned();
        Ok(cells)
    }

    /// The distance between a cell's index and that of the cell below.
    pub fn stride(&self) -> usize {
        self.region.width as usize + 2
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.y - self.region.y + 1) as usize * self.stride() + (cell.x - self.region.x + 1) as usize
    }

    /// The indexes of each row of a rectangle in the region.
    pub fn rows(&self, rect: Rect) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (first, stride) = (self.index(Cell::new(rect.x, rect.y)), self.stride());
        let starts = (0..rect.height as usize).map(move |row| first + row * stride);
        starts.map(move |start| start..start + rect.width as usize)
    }

    /// The terrain at each index.
    pub fn terrain(&self) -> &[u8] {
        &self.terrain
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.terrain[self.index(cell)] == SOLID
    }

    pub fn weight(&self, cell: Cell) -> f32 {
        self.weights[self.index(cell)]
    }

    /// The cheapest terrain that an open cell has.
    pub fn cheapest(&mut self) -> u8 {
        let find = || (1..=u8::MAX).find(|&terrain| self.counts[usize::from(terrain)] > 0).unwrap_or(u8::MAX);
        *self.cheapest.get_or_insert_with(find)
    }

    /// Says whether the terrain is new.
    fn put(&mut self, index: usize, terrain: u8) -> bool {
        let old = std::mem::replace(&mut self.terrain[index], terrain);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(terrain)] += 1;
        if self.counts[usize::from(old)] == 0 || self.counts[usize::from(terrain)] == 1 {
            self.cheapest = None;
        }
        old != terrain
    }

    /// Makes a cell solid or open, and says whether that changes its terrain.
    #[inline]
    pub fn set_solid(&mut self, index: usize, solid: bool) -> bool {
        solid != (self.terrain[index] == SOLID)
            && self.put(index, if solid { SOLID } else { weights::terrain(self.weights[index]) })
    }

    /// Gives a cell a weight and the terrain of that weight, and says whether that changes its terrain.
    #[inline]
    pub fn set_weight(&mut self, index: usize, weight: f32, terrain: u8) -> bool {
        self.weights[index] = weight;
        self.terrain[index] != SOLID && self.put(index, terrain)
    }
}
