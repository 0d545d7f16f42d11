//! Sampling many positions, a few dozen at a time and a stage at a time.
//!
//! Each stage asks for the memory that the next will read, and the arithmetic runs in vectors. Only a unit whose
//! flow direction is unknown, or needs a line check, goes through [`Field::steer`].

use super::readout::rounded;
use super::sample::world_direction;
use super::{Advice, Field, Sample, Steer};
use crate::core::{Cell, Point, Pos, Result, Vec2};
use crate::grid::{Lattice, Transform};
use crate::search::Place;
use crate::simd::accelerated;

/// The positions that go through the stages together.
const BATCH: usize = 32;

/// What the stages pass on.
#[derive(Default)]
struct Batch {
    grid_points: [Vec2; BATCH],
    /// A unit off the field has the blank tile's.
    places: [Place; BATCH],
    cells: [Pos; BATCH],
    ways: [Vec2; BATCH],
    directions: [Point; BATCH],
    costs: [f32; BATCH],
    advice: [Advice; BATCH],
}

impl Field {
    /// Gives out the sample of each finite position on a floor, with its index.
    #[inline]
    pub(super) fn sample_finite(
        &mut self,
        floor: u32,
        transform: Transform,
        positions: &[Point],
        mut give: impl FnMut(usize, Sample),
    ) -> Result<()> {
        let offset = self.frame.body_offset(self.body_size());
        if positions.len() < 4 || self.frame.lattice.is_hex() {
            for (index, &position) in positions.iter().enumerate() {
                let steer = self.steer_out_of_line(floor, transform.to_grid(position) - offset)?;
                give(index, self.sample_of(&transform, steer));
            }
            return Ok(());
        }
        let (batch, origin) = (&mut Batch::default(), self.frame.cell(Pos::default()));
        accelerated(
            #[inline(always)]
            || {
                for (first, positions) in (0..).step_by(BATCH).zip(positions.chunks(BATCH)) {
                    let count = positions.len().min(BATCH);
                    for (grid_point, &position) in batch.grid_points.iter_mut().zip(positions) {
                        *grid_point = transform.to_grid(position) - offset;
                    }
                    self.locate(floor, batch, count);
                    self.steer_batch(floor, batch, count)?;
                    for unit in 0..count {
                        batch.directions[unit] = world_direction(&transform, batch.ways[unit]);
                    }
                    for unit in 0..count {
                        let cell = Cell::new(batch.cells[unit].x + origin.x, batch.cells[unit].y + origin.y);
                        let (advice, direction) = (batch.advice[unit], batch.directions[unit]);
                        give(first + unit, Sample { advice, direction, cost: batch.costs[unit], cell });
                    }
                }
                Ok(())
            },
        )
    }

    /// Finds the square under each grid point.
    #[inline(always)]
    fn locate(&self, floor: u32, batch: &mut Batch, count: usize) {
        let (directory, is_flat) = (self.integration.directory(), self.frame.floors.len() == 1);
        let [min, end] =
            [directory.area.min, directory.area.end].map(|pos| Vec2::new(pos.x.into(), pos.y.into()));
        for unit in 0..count {
            let Vec2 { x, y } = batch.grid_points[unit];
            let cell = Pos::new(x as i32, y as i32);
            let is_inside = (x >= min.x) & (x < end.x) & (y >= min.y) & (y < end.y);
            let is_on_field = is_inside && (is_flat || self.frame.floor_at(cell) == floor);
            let place = if is_on_field { directory.place(cell) } else { Place::default() };
            self.prefetch_flow(place);
            (batch.cells[unit], batch.places[unit]) = (cell, place);
        }
    }

    #[inline(always)]
    fn steer_batch(&mut self, floor: u32, batch: &mut Batch, count: usize) -> Result<()> {
        batch.advice = [Advice::Move; BATCH];
        let mut deferred = 0u32;
        for unit in 0..count {
            let (cell, place) = (batch.cells[unit], batch.places[unit]);
            if let Some(flow) = self.known_flow(place).filter(|flow| flow.is_plain_move()) {
                batch.ways[unit] = self.way(Lattice::Square, flow, cell, batch.grid_points[unit]);
                batch.costs[unit] = rounded(self.integration.cost_at(place));
            } else {
                deferred |= 1 << unit;
                self.integration.prefetch_neighbours(cell, place);
            }
        }
        // These come last, as they can compute more of the field and so move every place.
        while deferred != 0 {
            let unit = deferred.trailing_zeros() as usize;
            let Steer { advice, way, cost, cell } = self.steer_out_of_line(floor, batch.grid_points[unit])?;
            (batch.advice[unit], batch.ways[unit]) = (advice, way);
            (batch.costs[unit], batch.cells[unit]) = (rounded(cost), cell);
            deferred &= deferred - 1;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn sample_of(
        &self,
        transform: &Transform,
        Steer { advice, way, cost, cell }: Steer,
    ) -> Sample {
        Sample {
            advice,
            direction: world_direction(transform, way),
            cost: rounded(cost),
            cell: self.frame.cell(cell),
        }
    }

    #[inline(never)]
    pub(super) fn steer_out_of_line(&mut self, floor: u32, grid_point: Vec2) -> Result<Steer> {
        self.steer(floor, grid_point)
    }
}
