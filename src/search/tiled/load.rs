//! The tile loader: the moves and costs of a tile's cells, in the forms that the kernels read.
//!
//! Each function takes the cells of a tile that may be used. Weights are divided by 2^`shift`.

use crate::core::{Area, Cost, Direction, Moves, Pos, STRAIGHT, WEIGHT_LIMIT, Weight};
use crate::grid::{BLOCK, BitLines, CostView, Diagonals, blocks_over};
use crate::simd::prefetch;
use crate::simd::tiles::{Lane, MOVES_SHIFT, SIDE, Slopes, StepCosts, Uniform};

impl CostView<'_> {
    /// Loads any tile. A cell that is avoided, or not among `cells`, gets no moves. So it is never reached, and no
    /// step into it is ever taken.
    #[inline(always)]
    pub fn load_tile<L: Lane>(&self, cells: Area, shift: u32, steps: &mut StepCosts<L>) {
        let surface = self.surface;
        steps.cells.0[cells.height() as usize..].fill([L::ZERO; SIDE]);
        let rows = cells.rows().zip(&mut steps.cells.0);
        if let Some(weight) = self.uniform_weight() {
            for (y, packed) in rows {
                *packed = self.packed_row(cells, y, [weight; SIDE], shift);
            }
        } else {
            for (y, packed) in rows {
                *packed = self.packed_row(cells, y, self.padded_weights(cells, y), shift);
            }
        }
        if self.has_barriers() {
            for pos in self.ruled_in(cells) {
                let packed =
                    &mut steps.cells.0[(pos.y - cells.min.y) as usize][(pos.x - cells.min.x) as usize];
                *packed =
                    *packed & (i32::from(self.exits(pos).0) << MOVES_SHIFT | ((1 << MOVES_SHIFT) - 1)).into();
            }
            for pos in self.avoided_in(cells) {
                let packed =
                    &mut steps.cells.0[(pos.y - cells.min.y) as usize][(pos.x - cells.min.x) as usize];
                *packed = *packed & ((1 << MOVES_SHIFT) - 1).into();
            }
        }
        steps.diagonal = surface.step_length(Direction::EAST.turned(1)) as i32;
        (steps.slopes, steps.has_large_weights) = (None, self.max_weight() >> shift >= 1 << 15);
        if let Some(heights) = surface.heights.as_ref().filter(|_| surface.summary.sloped)
            && blocks_over(cells).cells().any(|block| surface.blocks[block].sloped)
        {
            let [ascent, descent, limit] =
                [surface.mover.ascent, surface.mover.descent, Cost::of(STRAIGHT, WEIGHT_LIMIT)]
                    .map(|cost| (cost.0 >> shift) as i32);
            steps.slopes = Some(Slopes::new(ascent, descent, limit));
            for (y, row) in cells.rows().zip(&mut steps.heights.0) {
                *row = heights.padded_span::<SIDE>(cells, y, 0).map(|height| i32::from(height).into());
            }
        }
    }

    /// The moves and the weight of each cell of a row.
    #[inline(always)]
    fn packed_row<L: Lane>(&self, cells: Area, y: i32, weights: [Weight; SIDE], shift: u32) -> [L; SIDE] {
        let moves: [Moves; SIDE] = self.surface.moves.padded_span(cells, y, Moves(0));
        let mut line = [L::ZERO; SIDE];
        for x in 0..SIDE {
            line[x] = (i32::from(moves[x].0) << MOVES_SHIFT | (weights[x] >> shift) as i32).into();
        }
        line
    }

    /// Loads a tile for the uniform-cost kernel, if it suits that.
    #[inline(always)]
    pub fn uniform_tile(&self, cells: Area, shift: u32) -> Option<Uniform> {
        let surface = self.surface;
        let diagonal = match surface.mover.diagonals {
            _ if surface.lattice.is_hex() || self.extra.is_some() || self.rules.is_some() => return None,
            Diagonals::Strict => u64::from(surface.mover.diagonal_length),
            Diagonals::Never => 2 * STRAIGHT,
            Diagonals::OneSideFree | Diagonals::Always => return None,
        };
        let (first, width, height) = (cells.min, cells.width(), cells.height());
        let mut summary = surface.summary;
        if !summary.is_uniform() || summary.edged {
            let block =
                |dx: i32, dy: i32| surface.blocks[Pos::new((first.x + dx) / BLOCK, (first.y + dy) / BLOCK)];
            let row = |dy: i32| block(0, dy).merged(block(width - 1, dy));
            summary = row(0).merged(row(height - 1));
        }
        let weight = u64::from(summary.greatest >> shift);
        if !summary.is_uniform()
            || summary.edged
            || !(1..=u64::from(Uniform::MAX_STEP_COST) / STRAIGHT).contains(&weight)
        {
            return None;
        }
        if self.has_avoided() && self.avoided_in(cells).next().is_some() {
            return None;
        }
        let (bits, (strip, bit)) =
            (surface.open_bits.facing(Direction::EAST), BitLines::locate(first.into()));
        let row = |word: u64| (word >> bit & ((1 << width) - 1)) as u16;
        let mut open = [0; SIDE];
        if height == SIDE as i32 {
            let words = bits.words::<SIDE>(strip, first.y);
            for y in 0..SIDE {
                open[y] = row(words[y]);
            }
        } else {
            for y in 0..height {
                open[y as usize] = row(bits.words::<1>(strip, first.y + y)[0]);
            }
        }
        Some(Uniform { open, straight: (STRAIGHT * weight) as u16, diagonal: (diagonal * weight) as u16 })
    }

    /// Prefetches what [`Self::load_tile`] will read, whose rows lie too far apart for the CPU to guess.
    pub fn prefetch_tile(&self, cells: Area) {
        let is_uniform = self.uniform_weight().is_some();
        for y in cells.rows() {
            prefetch_ends(self.surface.moves.span(cells, y));
            if !is_uniform {
                prefetch_ends(self.surface.weights.span(cells, y));
            }
        }
    }

    /// Prefetches what [`Self::uniform_tile`] will read.
    #[inline(always)]
    pub fn prefetch_uniform_tile(&self, cells: Area) {
        if cells.height() == SIDE as i32 {
            let (strip, _) = BitLines::locate(cells.min.into());
            let words = self.surface.open_bits.facing(Direction::EAST).words::<SIDE>(strip, cells.min.y);
            [0, SIDE / 2, SIDE - 1].into_iter().for_each(|row| prefetch(&words[row]));
        }
    }
}

#[inline(always)]
fn prefetch_ends<T>(span: &[T]) {
    prefetch(&span[0]);
    prefetch(&span[span.len() - 1]);
}
