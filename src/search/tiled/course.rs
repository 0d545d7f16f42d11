//! The moves that a search by tiles may use and what they cost.

use crate::core::{Area, Cost, Direction, Moves, Pos, WEIGHT_LIMIT, Weight, raised};
use crate::grid::{Plane, Surface, blocks_over};
use crate::simd::tiles::{MOVES_SHIFT, SIDE, Slopes, Terms};

#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub surface: &'a Surface,
    /// Added to the weight of each cell that a step enters, up to [`WEIGHT_LIMIT`]. It covers the map.
    pub extra: Option<&'a Plane<Weight>>,
    /// Cells that no path may use, sorted. They are not the start or a goal.
    pub avoided: &'a [Pos],
}

impl Course<'_> {
    #[inline]
    pub(super) fn avoids(&self, pos: Pos) -> bool {
        self.avoided.binary_search(&pos).is_ok()
    }

    /// The cost of a step that exists.
    #[inline(always)]
    pub(super) fn step_cost(&self, from: Pos, direction: Direction) -> Cost {
        let (surface, to) = (self.surface, from.step(direction));
        let weight = self.extra.map_or(surface.weights[to], |extra| raised(surface.weights[to], extra[to]));
        Cost::of(surface.step_length(direction), weight) + surface.slope_cost(from, to)
    }

    /// Writes the terms of the tile that begins at `first`. A cell with no moves is never given slack.
    #[inline(always)]
    pub(super) fn read_terms(&self, first: Pos, terms: &mut Terms<i32>) {
        let surface = self.surface;
        let cells = Area::new(first, SIDE as i32, SIDE as i32).intersection(surface.area());
        terms.cells.0[cells.height() as usize..].fill([0; SIDE]);
        let is_uniform = surface.summary.is_uniform();
        for (y, packed) in cells.rows().zip(&mut terms.cells.0) {
            let moves: [Moves; SIDE] = surface.moves.padded_span(cells, y, Moves(0));
            let mut weights = if is_uniform {
                [surface.summary.least; SIDE]
            } else {
                surface.weights.padded_span(cells, y, 0)
            };
            if let Some(extra) = self.extra {
                let more: [Weight; SIDE] = extra.padded_span(cells, y, 0);
                (0..SIDE).for_each(|x| weights[x] = raised(weights[x], more[x]));
            }
            let mut row = [0; SIDE];
            for x in 0..SIDE {
                row[x] = i32::from(moves[x].0) << MOVES_SHIFT | i32::from(weights[x]);
            }
            *packed = row;
        }
        let later = &self.avoided[self.avoided.partition_point(|&pos| pos < first)..];
        for pos in later.iter().take_while(|pos| pos.y < cells.end.y).filter(|&&pos| cells.contains(pos)) {
            terms.cells.0[(pos.y - first.y) as usize][(pos.x - first.x) as usize] &= (1 << MOVES_SHIFT) - 1;
        }
        terms.diagonal = surface.step_length(Direction::EAST.turned(1)) as i32;
        terms.slopes = None;
        if let Some(heights) = &surface.heights
            && blocks_over(cells).cells().any(|block| surface.blocks[block].sloped)
        {
            let [ascent, descent, limit] =
                [surface.mover.ascent, surface.mover.descent, WEIGHT_LIMIT].map(i32::from);
            terms.slopes = Some(Slopes { ascent, descent, limit });
            for (y, row) in cells.rows().zip(&mut terms.heights.0) {
                *row = heights.padded_span::<SIDE>(cells, y, 0).map(i32::from);
            }
        }
    }
}
