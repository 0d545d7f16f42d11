//! Where on a task grid a rectangle of tiles can go.

use crate::core::{Area, Cell, Pos, Result, ensure};
use crate::grid::{Frame, Surface};
use crate::map::{Map, TaskGrid, TaskGridId};
use crate::memory::try_filled;
use std::sync::Arc;

/// A rectangle of tiles to be placed, and what it needs of them. Its place is its tile of lowest x and y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// Its columns of tiles.
    pub width: i32,
    /// Its rows of tiles.
    pub height: i32,
    /// The bits that each tile must have. It must have no others, unless they are ignored.
    pub required: u8,
    /// The bits that do not matter.
    pub ignored: u8,
    /// A profile that must be able to stand on every cell under it.
    pub profile: Option<u32>,
}

impl Footprint {
    /// A footprint that needs tiles marked 0, whatever the ground.
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, required: 0, ignored: 0, profile: None }
    }
}

impl Map {
    /// Whether a footprint can go at a tile: inside the grid, on one floor, and on tiles that suit it.
    pub fn can_place(&self, id: TaskGridId, footprint: &Footprint, tile: Cell) -> Result<bool> {
        Ok(self.placement_context(id, footprint)?.fits(tile))
    }

    /// [`Self::can_place`] for each tile, on one version of the map.
    pub fn can_place_each(
        &self,
        id: TaskGridId,
        footprint: &Footprint,
        tiles: impl IntoIterator<Item = Cell>,
    ) -> Result<impl Iterator<Item = bool>> {
        let context = self.placement_context(id, footprint)?;
        Ok(tiles.into_iter().map(move |tile| context.fits(tile)))
    }

    /// The place nearest to a tile, and on its floor, where a footprint can go. Distance is the straight
    /// line in tile coordinates, up to `max_distance`; ties go to the lowest row, then column.
    pub fn nearest_place(
        &self,
        id: TaskGridId,
        footprint: &Footprint,
        near: Cell,
        max_distance: u32,
    ) -> Result<Option<Cell>> {
        let context = self.placement_context(id, footprint)?;
        // Each window costs its area, so doubling costs little more than the last.
        let mut reach = max_distance.min(4);
        loop {
            let window = context.window(near, reach);
            let last = reach == max_distance || window == context.grid.marks.area();
            let limit = u64::from(if last { max_distance } else { reach }).pow(2);
            let best = context.best_in(window, near)?.filter(|&(distance, _)| distance <= limit);
            if last || best.is_some() {
                return Ok(best.map(|(_, tile)| tile));
            }
            reach = reach.saturating_mul(2).min(max_distance);
        }
    }

    fn placement_context(&self, id: TaskGridId, footprint: &Footprint) -> Result<PlacementContext> {
        let Footprint { width, height, required, ignored, profile } = *footprint;
        ensure!(width > 0 && height > 0, "a footprint of {width}x{height} tiles is empty");
        ensure!(
            required & ignored == 0,
            "the footprint both requires and ignores the bits {:#x}",
            required & ignored
        );
        let (grid, frame, surface) = self.task_grid_view(id, profile)?;
        Ok(PlacementContext { grid, frame, surface, footprint: *footprint })
    }
}

/// A footprint, with the grid and surface that it is tested on. A [`Pos`] here counts tiles from the grid's first.
struct PlacementContext {
    grid: Arc<TaskGrid>,
    frame: Arc<Frame>,
    surface: Option<Arc<Surface>>,
    footprint: Footprint,
}

impl PlacementContext {
    fn fits(&self, tile: Cell) -> bool {
        let window = self.window(tile, 0);
        let whole = (window.width(), window.height()) == (self.footprint.width, self.footprint.height);
        let floor = self.floor_under(tile);
        whole && window.cells().all(|tile| self.suits(tile, floor))
    }

    /// The tiles of the grid under the footprint at any place within `reach` of `near` along both axes.
    fn window(&self, near: Cell, reach: u32) -> Area {
        let bounds = self.grid.info.bounds;
        let span = |at: i32, size: i32, first: i32, count: i32| {
            let (at, reach) = (i64::from(at) - i64::from(first), i64::from(reach));
            [at - reach, at + reach + i64::from(size)].map(|end| end.clamp(0, count.into()) as i32)
        };
        let [left, right] = span(near.x, self.footprint.width, bounds.x, bounds.width);
        let [top, bottom] = span(near.y, self.footprint.height, bounds.y, bounds.height);
        Area { min: Pos::new(left, top), end: Pos::new(right, bottom) }
    }

    /// The nearest place that keeps the footprint inside a window, with the square of its distance.
    fn best_in(&self, window: Area, near: Cell) -> Result<Option<(u64, Cell)>> {
        let (bounds, floor) = (self.grid.info.bounds, self.floor_under(near));
        let Footprint { width, height, .. } = self.footprint;
        // For each column, how many suitable tiles end at the present row.
        let mut depths = try_filled(window.width() as usize, 0)?;
        let mut best: Option<(u64, Cell)> = None;
        for y in window.rows() {
            let mut deep_columns = 0;
            for (x, depth) in window.columns().zip(&mut depths) {
                *depth = if self.suits(Pos::new(x, y), floor) { *depth + 1 } else { 0 };
                deep_columns = if *depth >= height { deep_columns + 1 } else { 0 };
                if deep_columns >= width {
                    let place = Cell::new(bounds.x + x + 1 - width, bounds.y + y + 1 - height);
                    let [dx, dy] = [place.x.abs_diff(near.x), place.y.abs_diff(near.y)].map(u64::from);
                    let distance = dx * dx + dy * dy;
                    if best.is_none_or(|(least, _)| distance < least) {
                        best = Some((distance, place));
                    }
                }
            }
        }
        Ok(best)
    }

    /// The floor of a tile's first cell; floor 0 for a tile off the grid.
    fn floor_under(&self, tile: Cell) -> u32 {
        let bounds = self.grid.info.bounds;
        if !bounds.contains(tile) {
            return 0;
        }
        self.frame.floor_at(self.cells(Pos::new(tile.x - bounds.x, tile.y - bounds.y)).min)
    }

    fn cells(&self, tile: Pos) -> Area {
        let (tiles, map, size) = (self.grid.info.bounds, self.frame.bounds, self.grid.info.tile_size as i32);
        Area::new(Pos::new((tiles.x + tile.x) * size - map.x, (tiles.y + tile.y) * size - map.y), size, size)
    }

    fn suits(&self, tile: Pos, floor: u32) -> bool {
        let cells = self.cells(tile);
        let is_open = |surface: &Surface| {
            cells.rows().all(|y| surface.weights.span(cells, y).iter().all(|weight| weight.is_open()))
        };
        let owns = |number: u32| if number == floor { cells } else { Area::default() };
        self.grid.marks[tile] & !self.footprint.ignored == self.footprint.required
            && (1..)
                .zip(&self.frame.floors[1..])
                .all(|(number, other)| other.area.intersection(cells) == owns(number))
            && self.surface.as_deref().is_none_or(is_open)
    }
}
