//! The moves that a search by tiles may use and what they cost.

use crate::core::{Area, Direction, Moves, Pos, WEIGHT_LIMIT};
use crate::grid::{CostView, blocks_over};
use crate::simd::tiles::{MOVES_SHIFT, SIDE, Slopes, StepCosts};

impl CostView<'_> {
    /// Writes the terms of the tile that begins at `first`. A cell with no moves is never given slack.
    #[inline(always)]
    pub(super) fn load_tile(&self, first: Pos, steps: &mut StepCosts<i32>) {
        let surface = self.surface;
        let cells = Area::new(first, SIDE as i32, SIDE as i32).intersection(surface.area());
        steps.cells.0[cells.height() as usize..].fill([0; SIDE]);
        let is_uniform = surface.summary.is_uniform() && self.extra.is_none();
        for (y, packed) in cells.rows().zip(&mut steps.cells.0) {
            let moves: [Moves; SIDE] = surface.moves.padded_span(cells, y, Moves(0));
            let mut weights = [surface.summary.least; SIDE];
            match cells.width() as usize {
                _ if is_uniform => (),
                SIDE => self.read_weights(Area::new(first, SIDE as i32, 1), y, &mut weights),
                width => self.read_weights(cells, y, &mut weights[..width]),
            }
            let mut row = [0; SIDE];
            for x in 0..SIDE {
                row[x] = i32::from(moves[x].0) << MOVES_SHIFT | i32::from(weights[x]);
            }
            *packed = row;
        }
        for pos in self.avoided_in(cells) {
            steps.cells.0[(pos.y - first.y) as usize][(pos.x - first.x) as usize] &= (1 << MOVES_SHIFT) - 1;
        }
        steps.diagonal = surface.step_length(Direction::EAST.turned(1)) as i32;
        steps.slopes = None;
        if let Some(heights) = &surface.heights
            && blocks_over(cells).cells().any(|block| surface.blocks[block].sloped)
        {
            let [ascent, descent, limit] =
                [surface.mover.ascent, surface.mover.descent, WEIGHT_LIMIT].map(i32::from);
            steps.slopes = Some(Slopes { ascent, descent, limit });
            for (y, row) in cells.rows().zip(&mut steps.heights.0) {
                *row = heights.padded_span::<SIDE>(cells, y, 0).map(i32::from);
            }
        }
    }
}
