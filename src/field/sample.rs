//! Reading a field in the caller's coordinates.

use super::{Advice, Field};
use crate::core::{Area, Cell, Cost, Error, Point, Pos, Rect, Result, Vec2, ensure};
use crate::grid::Transform;

/// What a field tells a unit at one position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// What to do.
    pub advice: Advice,
    /// A world vector of length 1, or zero. It holds for up to half a cell.
    pub direction: Point,
    /// The cost from the unit's cell to the goal; infinite if there is no route.
    pub cost: f32,
    /// With [`Advice::TakeLink`], the link's far end. Otherwise the cell that the unit stands on.
    pub cell: Cell,
}

impl Field {
    /// The cost of the cheapest route from a cell of the map to a goal, with that goal's starting cost;
    /// infinite if there is none.
    pub fn cost(&mut self, cell: Cell) -> Result<f64> {
        let pos = self.settled(cell)?;
        Ok(self.integration.cost(pos).in_cells())
    }

    /// The next cell of a cheapest route from a cell of the map: a neighbour, the far end of a link, or at the
    /// route's end the cell itself. `None` if there is no route.
    pub fn next(&mut self, cell: Cell) -> Result<Option<Cell>> {
        let pos = self.settled(cell)?;
        Ok((self.integration.cost(pos) < Cost::INFINITE)
            .then(|| self.frame.cell(self.integration.next(pos).unwrap_or(pos))))
    }

    /// [`Self::next`] for each cell. One that has no route gets itself.
    pub fn next_cells(&mut self, cells: &[Cell], next: &mut [Cell]) -> Result<()> {
        ensure!(cells.len() == next.len(), "{} cells cannot fill {} next cells", cells.len(), next.len());
        cells.iter().try_for_each(|&cell| self.settled(cell).map(drop))?;
        for (&cell, next) in cells.iter().zip(next) {
            *next = self.next(cell)?.unwrap_or(cell);
        }
        Ok(())
    }

    /// The advice for a unit whose body has its centre at a world position on a floor.
    pub fn sample(&mut self, floor: u32, position: Point) -> Result<Sample> {
        let mut sample = Sample::default();
        self.sample_each(floor, &[position], |_, found| sample = found).map(|()| sample)
    }

    /// [`Self::sample`] for each position.
    pub fn sample_many(&mut self, floor: u32, positions: &[Point], samples: &mut [Sample]) -> Result<()> {
        ensure!(
            positions.len() == samples.len(),
            "{} positions cannot fill {} samples",
            positions.len(),
            samples.len()
        );
        self.sample_each(floor, positions, |index, sample| samples[index] = sample)
    }

    /// Checks every position, and then gives out the sample of each with its index.
    #[inline]
    pub(crate) fn sample_each(
        &mut self,
        floor: u32,
        positions: &[Point],
        give: impl FnMut(usize, Sample),
    ) -> Result<()> {
        let transform = self.frame.floor(floor)?.transform;
        if let Some(index) = positions.iter().position(|position| !position.is_finite()) {
            return Err(Error::InvalidArgument(format!(
                "position {index}, {}, is not finite",
                positions[index]
            )));
        }
        self.sample_finite(floor, transform, positions, give)
    }

    /// Copies out the cost of each cell of a rectangle within the field's bounds, row by row.
    pub fn costs(&mut self, rect: Rect, costs: &mut [f32]) -> Result<()> {
        let cells = self.filling(rect, costs.len())?;
        if cells == self.integration.domain.area {
            self.settle(None)?;
        } else if !self.is_complete() {
            cells.cells().try_for_each(|pos| self.settle(Some(pos)))?;
        }
        self.integration.read(cells, costs);
        Ok(())
    }

    /// Copies out the direction for a unit in the middle of each cell of a rectangle within the field's bounds,
    /// row by row. It is zero unless the advice is to move.
    pub fn directions(&mut self, rect: Rect, directions: &mut [Point]) -> Result<()> {
        for (pos, direction) in self.filling(rect, directions.len())?.cells().zip(directions) {
            *direction = Point::default();
            if self.integration.domain.is_open(pos) {
                let steer = self.steer(self.frame.floor_at(pos), self.frame.lattice.centre(pos))?;
                *direction = world_direction(self.frame.transform_at(pos), steer.way);
            }
        }
        Ok(())
    }

    fn settled(&mut self, cell: Cell) -> Result<Pos> {
        let pos = self.frame.pos(cell, "the cell")?;
        self.settle(Some(pos)).map(|()| pos)
    }

    /// The cells of a rectangle within the bounds.
    pub(crate) fn covered(&self, rect: Rect) -> Result<Area> {
        let cells = self.frame.area(rect)?;
        if cells.intersection(self.integration.domain.area).len() != cells.len() {
            return Err(Error::OutOfBounds(format!(
                "the rectangle {rect} is not inside the field, {}",
                self.bounds()
            )));
        }
        Ok(cells)
    }

    /// [`Self::covered`], for a caller who has `count` values.
    fn filling(&self, rect: Rect, count: usize) -> Result<Area> {
        let cells = self.covered(rect)?;
        ensure!(count == cells.len(), "the rectangle {rect} has {} cells, not {count}", cells.len());
        Ok(cells)
    }
}

/// A way in grid space as a world vector of length 1, or zero.
#[inline(always)]
pub(super) fn world_direction(transform: &Transform, way: Vec2) -> Point {
    let world = transform.vector_to_world(way);
    let unit = world * (1.0 / world.length().max(f64::MIN_POSITIVE));
    Point::new(unit.x as f32, unit.y as f32)
}
