//! What the costs round a settled cell say of the steps out of it.

use super::domain::Domain;
use super::wavefront::Wavefront;
use crate::core::{Cost, Direction, Moves, Pos};
use crate::grid::Surface;
use crate::search::Place;
use crate::simd::prefetch;
use crate::simd::tiles::Lane;

/// A cell that has a route.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    pub pos: Pos,
    pub cost: Cost,
    /// The steps that begin a cheapest route.
    pub cheapest: Moves,
    /// Those that a unit takes: all of them, but where zigzags tie a straight step comes before any diagonal one.
    pub best: Moves,
    /// The neighbours that cost less, whether or not a step leads there.
    pub cheaper: Moves,
    pub moves: Moves,
}

impl Neighbours {
    #[inline(always)]
    pub fn new(
        surface: &Surface,
        (pos, cost): (Pos, Cost),
        moves: Moves,
        cheaper: Moves,
        cheapest: Moves,
    ) -> Self {
        let straight = Moves(cheapest.0 & 0b0101_0101);
        let best = if surface.zigzags_tie() && straight.0 != 0 { straight } else { cheapest };
        Self { pos, cost, cheapest, best, cheaper, moves }
    }

    /// Whether the step exists, and leads to a cell that costs less.
    #[inline(always)]
    pub fn descends(&self, side: Direction) -> bool {
        Moves(self.moves.0 & self.cheaper.0).has(side)
    }
}

impl<L: Lane> Wavefront<L> {
    #[inline(always)]
    pub fn neighbours(&self, domain: &Domain, pos: Pos) -> Neighbours {
        let place = self.store.directory.place(pos);
        let (own, moves) = (self.store.remaining_at(place), domain.costs().moves(pos));
        let mut gains = [0; 8];
        // A tile holds the line after its own cells, but not the one before.
        let is_within = place.x > 0 && place.y > 0;
        for side in Direction::ALL {
            let near = |at: usize, by: i32| at.wrapping_add_signed(by as isize);
            let remaining = if is_within {
                self.store.remaining_at(Place {
                    x: near(place.x, side.dx()),
                    y: near(place.y, side.dy()),
                    ..place
                })
            } else {
                self.store.remaining(pos.step(side))
            };
            gains[side.index()] = (remaining - own).into();
        }
        let (mut best, mut cheaper) = (0, 0);
        let weight = domain.costs().uniform_weight().unwrap_or(0);
        for side in Direction::ALL {
            let (gain, step) = (gains[side.index()], Cost::of(domain.surface.step_length(side), weight));
            cheaper |= u8::from(gain > 0) << side.index();
            best |= u8::from(gain == self.units(step)) << side.index();
        }
        let downhill = Moves(moves.0 & cheaper);
        let is_best =
            |&side: &Direction| gains[side.index()] == self.units(domain.costs().step_cost(pos, side));
        let cheapest = if weight > 0 { Moves(best & downhill.0) } else { downhill.filter(is_best).collect() };
        Neighbours::new(&domain.surface, (pos, self.cost_of(own)), moves, Moves(cheaper), cheapest)
    }

    /// Prefetches what [`Self::neighbours`] will read.
    #[inline(always)]
    pub fn prefetch_neighbours(&self, domain: &Domain, pos: Pos, place: Place) {
        if place.slot != 0 {
            let lines = &self.store.tiles[place.slot].0;
            prefetch(&lines[place.y.saturating_sub(1)]);
            prefetch(&lines[place.y + 1]);
            prefetch(&domain.surface.moves[pos]);
        }
    }

    /// How many cells along a line the cost keeps falling as it does on the first step, by doubling and halving.
    #[inline(always)]
    pub fn run(&self, cost: Cost, cell: impl Fn(i32) -> Pos) -> i32 {
        let own = self.budget - self.units(cost);
        let step = self.remaining(cell(1)) - own;
        let mut count = 1;
        while self.remaining(cell(2 * count)) == own + step * i64::from(2 * count) {
            count *= 2;
        }
        // Four more bits are finer than the angles of a flow direction.
        let top = count;
        for halvings in 1..=top.trailing_zeros().min(4) {
            let further = count + (top >> halvings);
            let holds = self.remaining(cell(further)) == own + step * i64::from(further);
            count = std::hint::select_unpredictable(holds, further, count);
        }
        count
    }
}
