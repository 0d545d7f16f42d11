//! Reading and writing the values that each cell holds: terrain and height.

use super::Map;
use crate::core::{Area, Cell, Rect, Result};
use crate::grid::{Content, Plane, plane_in_use};
use crate::memory::try_filled;

/// Finds the plane of a map's content that an edit writes to.
pub(super) type PlaneOf<T> = fn(&mut Content) -> Result<&mut Plane<T>>;

pub(super) const TERRAIN: PlaneOf<u8> = |content| Ok(&mut content.terrain);
const HEIGHTS: PlaneOf<i16> = |content| plane_in_use(&mut content.heights, content.frame.all());

impl Map {
    /// The terrain of one cell.
    pub fn cell(&self, cell: Cell) -> Result<u8> {
        self.read_own(|state| Ok(state.content.terrain[state.content.frame.pos(cell, "the cell")?]))
    }

    /// Sets the terrain of one cell.
    pub fn set_cell(&self, cell: Cell, terrain: u8) -> Result<()> {
        self.edit(|state| {
            let area = Area::cell(state.content.frame.pos(cell, "the cell")?);
            state
                .content_mut()
                .change(area, |content| content.terrain.write(area, |_| std::slice::from_ref(&terrain)))
        })
    }

    /// Gives one terrain to every cell of a rectangle inside the map.
    pub fn fill_terrain(&self, rect: Rect, terrain: u8) -> Result<()> {
        self.fill_plane(TERRAIN, rect, terrain)
    }

    /// Sets the terrain of a rectangle inside the map, row by row.
    pub fn set_terrain(&self, rect: Rect, terrain: &[u8]) -> Result<()> {
        self.write_plane(TERRAIN, rect, terrain)
    }

    /// Copies out the terrain of a rectangle inside the map, row by row.
    pub fn terrain(&self, rect: Rect, terrain: &mut [u8]) -> Result<()> {
        self.read_plane(|content| Some(&content.terrain), rect, terrain)
    }

    /// Gives one height to every cell of a rectangle inside the map. A new map is all at height 0.
    pub fn fill_heights(&self, rect: Rect, height: i16) -> Result<()> {
        self.fill_plane(HEIGHTS, rect, height)
    }

    /// Sets the heights of a rectangle inside the map, row by row.
    pub fn set_heights(&self, rect: Rect, heights: &[i16]) -> Result<()> {
        self.write_plane(HEIGHTS, rect, heights)
    }

    /// Copies out the heights of a rectangle inside the map, row by row.
    pub fn heights(&self, rect: Rect, heights: &mut [i16]) -> Result<()> {
        self.read_plane(|content| content.heights.as_ref(), rect, heights)
    }

    pub(super) fn fill_plane<T: Copy + PartialEq>(
        &self,
        plane: PlaneOf<T>,
        rect: Rect,
        value: T,
    ) -> Result<()> {
        self.edit(|state| {
            let area = state.content.frame.area(rect)?;
            let row = try_filled(area.width() as usize, value)?;
            state.content_mut().change(area, |content| plane(content)?.write(area, |_| &row))
        })
    }

    pub(super) fn write_plane<T: Copy + PartialEq>(
        &self,
        plane: PlaneOf<T>,
        rect: Rect,
        values: &[T],
    ) -> Result<()> {
        self.edit(|state| {
            let area = state.content.frame.covered_area(rect, values.len())?;
            let width = area.width() as usize;
            let row = |y: i32| &values[(y - area.min.y) as usize * width..][..width];
            state.content_mut().change(area, |content| plane(content)?.write(area, row))
        })
    }

    /// A plane that is not in use reads as zeros.
    pub(super) fn read_plane<T: Copy + PartialEq + Default>(
        &self,
        plane: fn(&Content) -> Option<&Plane<T>>,
        rect: Rect,
        values: &mut [T],
    ) -> Result<()> {
        let content = self.read_own(|state| Ok(state.content.clone()))?;
        let area = content.frame.covered_area(rect, values.len())?;
        match plane(&content) {
            Some(plane) => plane.read(area, values),
            None => values.fill(T::default()),
        }
        Ok(())
    }
}
