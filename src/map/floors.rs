//! Where a map and its floors lie in the world.

use super::Map;
use crate::core::{Cell, Point, Pos, Rect, Result, ensure};
use crate::grid::{Floor, Frame, Layout, Transform};
use std::sync::Arc;

impl Map {
    /// Makes a rectangle of the map a floor, with `layout` placing its first cell, and returns its number.
    ///
    /// Nothing walks across a floor's outline: join floors with links. Floor 0 is the rest of the map. A map has at
    /// most [`MAX_FLOORS`](crate::MAX_FLOORS).
    pub fn add_floor(&self, rect: Rect, layout: &Layout) -> Result<u32> {
        self.edit(|state| {
            let frame = &state.content.frame;
            frame.refuse_level("add a floor")?;
            let floor = frame.new_floor(&frame.floors, rect, layout)?;
            let (number, area) = (frame.floors.len(), floor.area);
            let frame = Frame { floors: frame.floors.spliced(number..number, &[floor])?, ..**frame };
            state.content_mut().reserve_stamps(area)?;
            state.refit_obstacles(0, &frame)?;
            let content = state.content_mut();
            content.frame = Arc::new(frame);
            content.stamp(area);
            Ok(number as u32)
        })
    }

    /// The number of floors, counting floor 0.
    pub fn floor_count(&self) -> u32 {
        self.store.lock().own().content.frame.floors.len() as u32
    }

    /// A floor's rectangle and layout. Floor 0 has the whole map's.
    pub fn floor(&self, floor: u32) -> Result<(Rect, Layout)> {
        self.read_own(|state| {
            let frame = &state.content.frame;
            frame.floor(floor).map(|floor| (frame.rect(floor.area), floor.layout))
        })
    }

    /// The floor that holds a cell.
    pub fn floor_at(&self, cell: Cell) -> Result<u32> {
        self.read_own(|state| Ok(state.content.frame.floor_at(state.content.frame.pos(cell, "the cell")?)))
    }

    /// Moves or rescales a floor in the world; floor 0 is the map itself. Cells keep what they hold, and
    /// obstacles stay where they are in the world.
    pub fn set_layout(&self, floor: u32, layout: &Layout) -> Result<()> {
        self.edit(|state| {
            let frame = &state.content.frame;
            frame.refuse_level("set a layout")?;
            let old = frame.floor(floor)?;
            let anchor = if floor == 0 { Cell::new(0, 0) } else { frame.cell(old.area.min) };
            let transform = Transform::new(layout, frame.lattice, frame.cell(Pos::default()), anchor)?;
            let moved = Floor { area: old.area, layout: *layout, transform };
            if moved != *old {
                let mut frame = Frame::clone(frame);
                frame.floors.make_mut()?[floor as usize] = moved;
                state.refit_obstacles(floor, &frame)?;
                let content = state.content_mut();
                content.frame = Arc::new(frame);
                content.revision += 1;
            }
            Ok(())
        })
    }

    /// The cell of a floor under a world position. It may be off the floor or the map.
    pub fn world_to_cell(&self, floor: u32, point: Point) -> Result<Cell> {
        let mut cell = [Cell::default()];
        self.world_to_cells(floor, &[point], &mut cell).map(|()| cell[0])
    }

    /// [`Self::world_to_cell`] for each point.
    pub fn world_to_cells(&self, floor: u32, points: &[Point], cells: &mut [Cell]) -> Result<()> {
        ensure!(points.len() == cells.len(), "{} points cannot fill {} cells", points.len(), cells.len());
        let frame = self.read_own(|state| Ok(state.content.frame.clone()))?;
        frame.floor(floor)?;
        points.iter().try_for_each(|&point| frame.locate(floor, point, "the position").map(drop))?;
        for (&point, cell) in points.iter().zip(cells) {
            *cell = frame.cell(frame.lattice.cell_at(frame.locate(floor, point, "the position")?));
        }
        Ok(())
    }

    /// The world position of the centre of a cell of the map.
    pub fn cell_to_world(&self, cell: Cell) -> Result<Point> {
        let mut point = [Point::default()];
        self.cells_to_world(&[cell], &mut point).map(|()| point[0])
    }

    /// [`Self::cell_to_world`] for each cell.
    pub fn cells_to_world(&self, cells: &[Cell], points: &mut [Point]) -> Result<()> {
        ensure!(points.len() == cells.len(), "{} cells cannot fill {} points", cells.len(), points.len());
        let frame = self.read_own(|state| Ok(state.content.frame.clone()))?;
        cells.iter().try_for_each(|&cell| frame.pos(cell, "the cell").map(drop))?;
        for (&cell, point) in cells.iter().zip(points) {
            *point = frame.world_centre(frame.pos(cell, "the cell")?, 1);
        }
        Ok(())
    }
}
