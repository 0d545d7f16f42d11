//! Reads the costs round a cell, and along a line from it, where the ground goes on over a seam.

use super::integration::Integration;
use super::neighbours::Neighbours;
use crate::core::{Direction, Moves, Pos};

impl Integration {
    /// [`Self::neighbours`] by a seam.
    #[inline(never)]
    pub fn neighbours_over_seams(&self, pos: Pos) -> Neighbours {
        let (surface, costs) = (&self.domain.surface, self.domain.costs());
        let (cost, moves, mut cheaper, mut cheapest) = (self.cost(pos), self.domain.moves(pos), 0, 0);
        for side in Direction::ALL {
            let next = surface.neighbour(pos, side);
            let onward = self.cost(next);
            let is_cheapest =
                moves.has(side) && onward < cost && onward + costs.step_cost_to(pos, side, next) == cost;
            cheaper |= u8::from(onward < cost) << side.index();
            cheapest |= u8::from(is_cheapest) << side.index();
        }
        Neighbours::new(surface, (pos, cost), moves, Moves(cheaper), Moves(cheapest))
    }

    /// [`Self::run`] on a surface that has seams. It gallops along each floor, and steps over the seam that ends that.
    #[inline(never)]
    pub fn run_over_seams(&self, &Neighbours { mut pos, cost, .. }: &Neighbours, side: Direction) -> i32 {
        let surface = &self.domain.surface;
        let fall = cost.0 - self.cost(surface.neighbour(pos, side)).0;
        let holds = |at: Pos, steps: i32| self.cost(at).0 + fall * steps as u64 == cost.0;
        let mut total = 0;
        loop {
            let (mut stride, mut is_growing) = (1, true);
            while stride > 0 {
                if holds(pos.steps(side, stride), total + stride) {
                    (pos, total) = (pos.steps(side, stride), total + stride);
                } else {
                    is_growing = false;
                }
                stride = if is_growing { 2 * stride } else { stride / 2 };
            }
            pos = surface.neighbour(pos, side);
            if !holds(pos, total + 1) {
                return total;
            }
            total += 1;
        }
    }
}
