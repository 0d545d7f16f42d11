//! The smooth direction at a point, from the flow direction of its cell.
//!
//! That is worked out when a unit first stands on the cell, and kept until the next update.

use super::Field;
use super::direction::{FlowDirection, angle_vector, is_worth_crossing, nearest_cell};
use crate::core::{Area, Cost, Pos, Result, Vec2};
use crate::grid::Lattice;
use crate::memory::make_exact_room;
use crate::search::{PITCH, Place};
use crate::simd::prefetch;

/// The cells that a tile owns.
const OWNED_CELLS: usize = (PITCH * PITCH) as usize;
/// How far a unit may go on one sample, in cells.
const STRIDE: f64 = 0.5;
/// How many cells a line may cross before it has to be in a cheaper one.
const LOOKAHEAD: usize = 6;
/// A line that passes closer than this to a corner could be rounded to either side of it.
const CORNER_MARGIN: f64 = 1.0 / 256.0;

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
    /// Its body does not fit here, or covers an avoided cell. The direction is toward the nearest neighbouring cell
    /// with a route, if any.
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
        let lattice = self.integration.domain.surface.lattice;
        let cell = lattice.cell_at(grid_point);
        let is_inside =
            self.integration.domain.area.contains(cell) && self.frame.is_on_floor(floor, grid_point);
        let Some((flow, cost)) = (if is_inside { self.flow(cell)? } else { None }) else {
            return self.steer_without_route(floor, grid_point, cell);
        };
        let mut steer =
            Steer { advice: Advice::Move, way: self.way(lattice, flow, cell, grid_point), cost, cell };
        match flow {
            FlowDirection::Arrived => steer.advice = Advice::Arrived,
            FlowDirection::Link => {
                (steer.advice, steer.cell) =
                    (Advice::TakeLink, self.integration.best_hop(cell, cost).unwrap_or(cell));
            }
            FlowDirection::GuardedGoal(_) => steer.way = self.guarded(flow, steer, grid_point)?,
            FlowDirection::Angle(_) if lattice.is_hex() => {
                steer.way = self.guarded(flow, steer, grid_point)?
            }
            _ => (),
        }
        Ok(steer)
    }

    /// The flow direction and cost of a cell of the field, if it has a route.
    #[inline(always)]
    fn flow(&mut self, cell: Pos) -> Result<Option<(FlowDirection, Cost)>> {
        let place = self.integration.directory().place(cell);
        match self.known_flow(place) {
            Some(flow) => Ok(Some((flow, self.integration.cost_at(place)))),
            None => self.new_flow(cell),
        }
    }

    #[inline(always)]
    pub(super) fn known_flow(&self, place: Place) -> Option<FlowDirection> {
        FlowDirection::decode(*self.flows.get(index(place))?)
    }

    /// Prefetches a cell's flow direction and cost.
    #[inline(always)]
    pub(super) fn prefetch_flow(&self, place: Place) {
        self.flows.get(index(place)).into_iter().for_each(prefetch);
        self.integration.prefetch_cost(place);
    }

    #[inline(never)]
    fn new_flow(&mut self, cell: Pos) -> Result<Option<(FlowDirection, Cost)>> {
        self.settle(Some(cell))?;
        let place = self.integration.directory().place(cell);
        let cost = self.integration.cost_at(place);
        if cost == Cost::INFINITE {
            return Ok(None);
        }
        if self.flows.len() <= index(place) {
            let (slots, room) = self.integration.slots();
            make_exact_room(&mut self.flows, room * OWNED_CELLS)?;
            self.flows.resize(slots * OWNED_CELLS, 0);
        }
        let flow = self.integration.flow(cell);
        self.flows[index(place)] = flow.encode();
        Ok(Some((flow, cost)))
    }

    /// Where a flow direction points from a grid point in its cell.
    #[inline(always)]
    pub(super) fn way(&self, lattice: Lattice, flow: FlowDirection, cell: Pos, grid_point: Vec2) -> Vec2 {
        match flow {
            FlowDirection::Angle(number) => angle_vector(number),
            FlowDirection::Goal(number) | FlowDirection::GuardedGoal(number) => {
                let goal = self.integration.seeds.goals()[usize::from(number)].0;
                lattice.centre(nearest_cell(self.frame.stack, goal, cell)) - grid_point
            }
            FlowDirection::Step(side) => lattice.centre(cell.step(side)) - grid_point,
            FlowDirection::Squeeze(side) => {
                // Only a line that meets the corner well away from both sides can be trusted to pass it.
                let to_centre = lattice.centre(cell) - grid_point;
                let to_corner = to_centre + Vec2::new(side.dx().into(), side.dy().into()) * 0.5;
                let (wide, high) = (to_corner.x.abs(), to_corner.y.abs());
                match wide.max(high) {
                    // One that is as good as on the corner goes through, or it could step back and forth for ever.
                    far if far < CORNER_MARGIN => Vec2::new(side.dx().into(), side.dy().into()),
                    far if 4.0 * wide.min(high) > far + CORNER_MARGIN => to_corner,
                    _ => to_centre,
                }
            }
            FlowDirection::Link | FlowDirection::Arrived => Vec2::default(),
        }
    }

    /// The way of `steer` if it is safe from this grid point, and otherwise the cautious one.
    #[inline(never)]
    fn guarded(&mut self, flow: FlowDirection, steer: Steer, grid_point: Vec2) -> Result<Vec2> {
        let way = steer.way * (1.0 / steer.way.length());
        Ok(if self.is_safe(flow, steer.cost, steer.cell, grid_point, way)? {
            steer.way
        } else {
            let flow = self.integration.cautious_flow(&self.integration.neighbours(steer.cell));
            self.way(self.frame.lattice, flow, steer.cell, grid_point)
        })
    }

    /// Whether a line crosses only open sides for a stride, and leads into cells under `cost`. On its way it may
    /// cross costlier cells that would send the unit along the same line. A line to a goal keeps to uniform cost.
    fn is_safe(
        &mut self,
        flow: FlowDirection,
        cost: Cost,
        mut cell: Pos,
        from: Vec2,
        way: Vec2,
    ) -> Result<bool> {
        let lattice = self.integration.domain.surface.lattice;
        let normals = lattice.outline().normals;
        let (line, mut is_cheaper) = (self.way(lattice, flow, cell, from), false);
        let is_sighted = matches!(flow, FlowDirection::GuardedGoal(_));
        // Where the line has the cell, which beyond a seam is on another floor.
        let mut drawn = cell;
        for _ in 0..LOOKAHEAD {
            let offset = from - lattice.centre(drawn);
            let (mut exit, mut second) = ((f64::INFINITY, 0), (f64::INFINITY, 0));
            for (side, normal) in (0..).zip(normals).filter(|(_, normal)| normal.dot(way) > 0.0) {
                let crossing = ((0.5 - normal.dot(offset)) / normal.dot(way), side);
                if crossing < exit {
                    (exit, second) = (crossing, exit);
                } else if crossing < second {
                    second = crossing;
                }
            }
            if is_cheaper && exit.0 > STRIDE + CORNER_MARGIN {
                return Ok(true);
            }
            let toward = |side: u8| lattice.direction(cell, side * lattice.headings() / normals.len() as u8);
            let moves = self.integration.domain.moves(cell);
            let next = self.integration.domain.surface.neighbour(cell, toward(exit.1));
            drawn = drawn.step(toward(exit.1));
            let grazes_wall = second.0 - exit.0 < CORNER_MARGIN && !moves.has(toward(second.1));
            if grazes_wall || !moves.has(toward(exit.1)) || !self.integration.domain.area.contains(next) {
                return Ok(false);
            }
            let domain = &self.integration.domain;
            if is_sighted && !is_worth_crossing(domain.weight(next), domain.weight(cell)) {
                return Ok(false);
            }
            (cell, is_cheaper) = (next, self.integration.cost(next) < cost);
            if !is_cheaper
                && self.flow(cell)?.is_none_or(|(other, _)| self.way(lattice, other, drawn, from) != line)
            {
                return Ok(false);
            }
        }
        Ok(false)
    }

    /// The advice where there is no route.
    #[cold]
    fn steer_without_route(&mut self, floor: u32, grid_point: Vec2, cell: Pos) -> Result<Steer> {
        let costs = self.integration.domain.costs();
        if costs.surface.is_open(cell) && !costs.avoids(cell) && self.frame.is_on_floor(floor, grid_point) {
            return Ok(Steer {
                advice: Advice::Unreachable,
                way: Vec2::default(),
                cost: Cost::INFINITE,
                cell,
            });
        }
        let own = self.footing().and_then(|footing| footing.seats(floor, grid_point).next());
        self.steer_out(floor, grid_point, own.filter(|seat| seat.floor == floor).map(|seat| seat.height))
    }

    /// The advice for a body that does not fit. It is led to a cell of its floor, or on a level to ground at about its `height`.
    #[cold]
    pub(super) fn steer_out(&mut self, floor: u32, grid_point: Vec2, height: Option<f32>) -> Result<Steer> {
        let (lattice, mut best) = (self.frame.lattice, (f64::INFINITY, Cost::INFINITE));
        let cell = lattice.cell_at(grid_point);
        let mut steer = Steer { advice: Advice::Blocked, way: Vec2::default(), cost: Cost::INFINITE, cell };
        for drawn in Area::cell(cell).grown(1).cells() {
            let near = match self.footing().zip(height) {
                Some((footing, height)) => {
                    footing.seat(floor, lattice.centre(drawn), height).map(|seat| lattice.cell_at(seat.at))
                }
                None => Some(drawn).filter(|&near| self.frame.floor_at(near) == floor),
            };
            if let Some(near) = near.filter(|&near| self.integration.domain.is_open(near)) {
                self.settle(Some(near))?;
                let (way, cost) = (lattice.centre(drawn) - grid_point, self.integration.cost(near));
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
