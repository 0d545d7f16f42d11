//! One task grid: its extent and its marks.

use crate::core::{Area, Error, Pos, Rect, Result, ensure};
use crate::grid::Plane;
use crate::memory::Tally;

/// Names a task grid of one map. No id is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TaskGridId(pub(crate) u64);

/// Facts about a task grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaskGridInfo {
    /// The side of a tile, in cells.
    pub tile_size: u32,
    /// Its tiles: those that lie wholly inside the map.
    pub bounds: Rect,
    /// The caller's own number for it.
    pub user_id: u64,
}

impl TaskGridInfo {
    /// Checks a tile size against a map's cells.
    pub(super) fn new(cells: Rect, tile_size: u32, user_id: u64) -> Result<Self> {
        ensure!(tile_size > 0, "tile_size is 0; it must be at least 1");
        let whole_tiles = |first: i32, count: i32| {
            let tile = |cell: i64| cell.div_euclid(tile_size.into()) as i32;
            let low = tile(i64::from(first) + i64::from(tile_size) - 1);
            (low, tile((first + count).into()) - low)
        };
        let ((x, width), (y, height)) =
            (whole_tiles(cells.x, cells.width), whole_tiles(cells.y, cells.height));
        ensure!(width > 0 && height > 0, "no tile of {tile_size} cells a side fits in the map, {cells}");
        Ok(Self { tile_size, bounds: Rect::new(x, y, width, height), user_id })
    }
}

#[derive(Clone)]
pub(crate) struct TaskGrid {
    pub id: TaskGridId,
    pub info: TaskGridInfo,
    /// From the first tile of `info.bounds`.
    pub marks: Plane<u8>,
}

impl TaskGrid {
    /// A caller's rectangle of tiles, which must be wholly inside the grid.
    pub fn area(&self, tiles: Rect) -> Result<Area> {
        ensure!(tiles.width >= 0 && tiles.height >= 0, "the rectangle {tiles} has a negative size");
        let bounds = self.info.bounds;
        let inside = |at: i32, size: i32, first: i32, most: i32| {
            (0..=i64::from(most) - i64::from(size)).contains(&(i64::from(at) - i64::from(first)))
        };
        if tiles.width == 0 || tiles.height == 0 {
            Ok(Area::default())
        } else if inside(tiles.x, tiles.width, bounds.x, bounds.width)
            && inside(tiles.y, tiles.height, bounds.y, bounds.height)
        {
            Ok(Area::new(Pos::new(tiles.x - bounds.x, tiles.y - bounds.y), tiles.width, tiles.height))
        } else {
            Err(Error::OutOfBounds(format!("the tiles {tiles} are not inside the task grid, {bounds}")))
        }
    }

    pub fn covered_area(&self, tiles: Rect, count: usize) -> Result<Area> {
        let area = self.area(tiles)?;
        ensure!(
            count == area.len(),
            "the rectangle {tiles} has {} tiles, but the array has {count}",
            area.len()
        );
        Ok(area)
    }

    pub fn tally(&self, tally: &mut Tally) {
        tally.bytes += size_of::<Self>();
        self.marks.tally(tally);
    }
}
