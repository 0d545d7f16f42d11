//! Reading and writing the values that each cell holds: terrain and height.

use super::Map;
use crate::core::{Area, Cell, Pos, Rect, Result};
use crate::grid::{BLOCK, Content, Plane, plane_in_use};
use crate::memory::try_filled;

/// Finds the plane of a map's content that an edit writes to.
pub(super) type PlaneOf<T> = fn(&mut Content) -> Result<&mut Plane<T>>;

pub(super) const TERRAIN: PlaneOf<u8> = |content| Ok(&mut content.terrain);
const HEIGHTS: PlaneOf<i16> = |content| {
    content.frame.refuse_level("set heights")?;
    plane_in_use(&mut content.heights, content.frame.all())
};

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
            write_rows(state.content_mut(), plane, area, |_| &row)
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
            write_rows(state.content_mut(), plane, area, row)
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

/// Sets each row `y` of `area` to `source(y)`, whole or not at all. Only blocks in which a cell changes are stamped,
/// however large the upload.
fn write_rows<'a, T: Copy + PartialEq + 'a>(
    content: &mut Content,
    plane: PlaneOf<T>,
    area: Area,
    source: impl Fn(i32) -> &'a [T],
) -> Result<()> {
    let mut changed_rows = Area::default();
    for y in area.rows() {
        let (plane, row) = (plane(content)?, Area::new(Pos::new(area.min.x, y), area.width(), 1));
        if plane.span(area, y) != source(y) {
            plane.reserve(row)?;
            content.reserve_stamps(row)?;
            changed_rows = changed_rows.union(row);
        }
    }
    if changed_rows.is_empty() {
        return Ok(());
    }
    content.revision += 1;
    for y in changed_rows.rows() {
        let (new, mut next) = (source(y), 0);
        if plane(content)?.span(area, y) == new {
            continue;
        }
        // Each run of changes ends where a block's width of cells stays the same.
        loop {
            let old = plane(content)?.span(area, y);
            let Some(first) = (next..new.len()).find(|&x| old[x] != new[x]) else { break };
            next = first + 1;
            while let Some(last) = (next..new.len().min(next + BLOCK as usize)).rfind(|&x| old[x] != new[x]) {
                next = last + 1;
            }
            let run = Area::new(Pos::new(area.min.x + first as i32, y), (next - first) as i32, 1);
            content.stamps.mark(run.grown(1), content.revision);
        }
        plane(content)?.span_mut(area, y).copy_from_slice(new);
    }
    Ok(())
}
