//! The smooth direction at a point, from the guide of its cell.
//!
//! Guides are worked out when a unit first stands on their cell, and kept until the ground changes.

use super::Field;
use super::guide::{Guide, bearing, is_worth_crossing, nearest_cell};
use super::sheet::{OWNED_CELLS, PITCH, Place, grow};
use crate::core::{Area, Cost, Pos, Result, Vec2};
use crate::grid::Lattice;
use crate::simd::prefetch;

/// How far a unit may go on one sample, in cells.
const STRIDE: f64 = 0.5;
/// How many cells a line may cross before it has to be in a cheaper one.
const PATIENCE: usize = 6;
/// A line that passes closer than this to a corner could be rounded to either side of it.
const GRAZE: f64 = 1.0 / 256.0;

/// What a unit should do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Go in the direction.
    Move,
    /// It is on a cell where its route ends. The direction is zero.
    Arrived,
    /// Take the link that leads from its cell. The direction is zero.
    TakeLink,
    /// No goal can be reached from here within the field's limits. The direction is zero.
    #[default]
    Unreachable,
    /// Its body does not fit here. The direction is toward the nearest neighbouring cell with a route, if any.
    Blocked,
}

/// A sample in grid space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steer {
    pub advice: Advice,
    /// The way to go, of any length; zero if there is none.
    pub way: Vec2,
    /// The cost of the cell that the unit stands on.
    pub cost: Cost,
    /// The far end of the link to take; for any other advice, the cell that the unit stands on.
    pub cell: Pos,
}

impl Field {
    /// The advice for a unit on `floor` at a finite *grid point*: the centre of its body in grid space, less
    /// the body's offset.
    #[inline(always)]
    pub(crate) fn steer(&mut self, floor: u32, grid_point: Vec2) -> Result<Steer> {
        let lattice = self.flood.ground.surface.lattice;
        let cell = lattice.cell_at(grid_point);
        let is_inside = self.flood.ground.area.contains(cell) && self.frame.is_on_floor(floor, grid_point);
        let Some((guide, cost)) = (if is_inside { self.guide(cell)? } else { None }) else {
            return self.stranded(floor, grid_point, cell);
        };
        let mut steer =
            Steer { advice: Advice::Move, way: self.way(lattice, guide, cell, grid_point), cost, cell };
        match guide {
            Guide::Arrived => steer.advice = Advice::Arrived,
            Guide::Link => {
                (steer.advice, steer.cell) =
                    (Advice::TakeLink, self.flood.best_hop(cell, cost).unwrap_or(cell));
            }
            Guide::GuardedGoal(_) => steer.way = self.guarded(guide, steer, grid_point)?,
            Guide::Bearing(_) if lattice.is_hex() => steer.way = self.guarded(guide, steer, grid_point)?,
            _ => (),
        }
        Ok(steer)
    }

    /// The guide and cost of a cell of the field, if it has a route.
    #[inline(always)]
    fn guide(&mut self, cell: Pos) -> Result<Option<(Guide, Cost)>> {
        let place = self.flood.directory().place(cell);
        match self.known_guide(place) {
            Some(guide) => Ok(Some((guide, self.flood.cost_at(place)))),
            None => self.new_guide(cell),
        }
    }

    #[inline(always)]
    pub(super) fn known_guide(&self, place: Place) -> Option<Guide> {
        Guide::decode(*self.guides.get(index(place))?)
    }

    /// Asks for a cell's guide and cost.
    #[inline(always)]
    pub(super) fn prefetch_guide(&self, place: Place) {
        self.guides.get(index(place)).into_iter().for_each(prefetch);
        self.flood.prefetch_cost(place);
    }

    #[inline(never)]
    fn new_guide(&mut self, cell: Pos) -> Result<Option<(Guide, Cost)>> {
        self.settle(Some(cell))?;
        let place = self.flood.directory().place(cell);
        let cost = self.flood.cost_at(place);
        if cost == Cost::INFINITE {
            return Ok(None);
        }
        if self.guides.len() <= index(place) {
            let (slots, room) = self.flood.slots();
            grow(&mut self.guides, room * OWNED_CELLS)?;
            self.guides.resize(slots * OWNED_CELLS, 0);
        }
        let guide = self.flood.guide(cell);
        self.guides[index(place)] = guide.encode();
        Ok(Some((guide, cost)))
    }

    /// Where a guide points from a grid point in its cell.
    #[inline(always)]
    pub(super) fn way(&self, lattice: Lattice, guide: Guide, cell: Pos, grid_point: Vec2) -> Vec2 {
        match guide {
            Guide::Bearing(number) => bearing(number),
            Guide::Goal(number) | Guide::GuardedGoal(number) => {
                lattice.centre(nearest_cell(self.flood.starts.goals()[usize::from(number)].0, cell))
                    - grid_point
            }
            Guide::Step(side) => lattice.centre(cell.step(side)) - grid_point,
            Guide::Squeeze(side) => {
                // Only a line that meets the corner well away from both sides can be trusted to pass it.
                let to_centre = lattice.centre(cell) - grid_point;
                let to_corner = to_centre + Vec2::new(side.dx().into(), side.dy().into()) * 0.5;
                let (wide, high) = (to_corner.x.abs(), to_corner.y.abs());
                if 4.0 * wide.min(high) > wide.max(high) + GRAZE { to_corner } else { to_centre }
            }
            Guide::Link | Guide::Arrived => Vec2::default(),
        }
    }

    /// The way of `steer` if it is safe from this grid point, and otherwise the cautious one.
    #[inline(never)]
    fn guarded(&mut self, guide: Guide, steer: Steer, grid_point: Vec2) -> Result<Vec2> {
        let way = steer.way * (1.0 / steer.way.length());
        Ok(if self.is_safe(guide, steer.cost, steer.cell, grid_point, way)? {
            steer.way
        } else {
            let guide = self.flood.cautious_guide(&self.flood.around(steer.cell));
            self.way(self.frame.lattice, guide, steer.cell, grid_point)
        })
    }

    /// Whether a line crosses only open sides for a stride, and leads into cells under `cost`. On its way it may
    /// cross costlier cells that would send the unit along the same line. A line to a goal keeps to uniform-cost ground.
    fn is_safe(&mut self, guide: Guide, cost: Cost, mut cell: Pos, from: Vec2, way: Vec2) -> Result<bool> {
        let lattice = self.flood.ground.surface.lattice;
        let normals = lattice.outline().normals;
        let (line, mut is_cheaper) = (self.way(lattice, guide, cell, from), false);
        let is_sighted = matches!(guide, Guide::GuardedGoal(_));
        for _ in 0..PATIENCE {
            let offset = from - lattice.centre(cell);
            let (mut exit, mut second) = ((f64::INFINITY, 0), (f64::INFINITY, 0));
            for (side, normal) in (0..).zip(normals).filter(|(_, normal)| normal.dot(way) > 0.0) {
                let crossing = ((0.5 - normal.dot(offset)) / normal.dot(way), side);
                if crossing < exit {
                    (exit, second) = (crossing, exit);
                } else if crossing < second {
                    second = crossing;
                }
            }
            if is_cheaper && exit.0 > STRIDE + GRAZE {
                return Ok(true);
            }
            let toward = |side: u8| lattice.direction(cell, side * lattice.headings() / normals.len() as u8);
            let moves = self.flood.ground.surface.moves[cell];
            let next = cell.step(toward(exit.1));
            let grazes_wall = second.0 - exit.0 < GRAZE && !moves.has(toward(second.1));
            if grazes_wall || !moves.has(toward(exit.1)) || !self.flood.ground.area.contains(next) {
                return Ok(false);
            }
            let ground = &self.flood.ground;
            if is_sighted && !is_worth_crossing(ground.weight(next), ground.weight(cell)) {
                return Ok(false);
            }
            (cell, is_cheaper) = (next, self.flood.cost(next) < cost);
            if !is_cheaper
                && self.guide(cell)?.is_none_or(|(other, _)| self.way(lattice, other, cell, from) != line)
            {
                return Ok(false);
            }
        }
        Ok(false)
    }

    /// The advice where there is no route.
    #[cold]
    fn stranded(&mut self, floor: u32, grid_point: Vec2, cell: Pos) -> Result<Steer> {
        let mut steer =
            Steer { advice: Advice::Unreachable, way: Vec2::default(), cost: Cost::INFINITE, cell };
        if self.flood.ground.surface.is_open(cell) && self.frame.is_on_floor(floor, grid_point) {
            return Ok(steer);
        }
        steer.advice = Advice::Blocked;
        let (lattice, mut best) = (self.flood.ground.surface.lattice, (f64::INFINITY, Cost::INFINITE));
        for near in Area::cell(cell).grown(1).cells() {
            if self.flood.ground.is_open(near) && self.frame.floor_at(near) == floor {
                self.settle(Some(near))?;
                let (way, cost) = (lattice.centre(near) - grid_point, self.flood.cost(near));
                if cost < Cost::INFINITE && (way.dot(way), cost) < best {
                    (steer.way, best) = (way, (way.dot(way), cost));
                }
            }
        }
        Ok(steer)
    }
}

#[inline(always)]
fn index(place: Place) -> usize {
    place.slot * OWNED_CELLS + place.y * PITCH as usize + place.x
}
