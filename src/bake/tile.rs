//! What a bake finds in one tile. It names other ground by its height, as the floors of other tiles are not yet known.

use super::Limits;
use super::floors::FloorSorter;
use super::ground::Columns;
use super::ledges::LedgeLink;
use crate::core::{Area, Error, Pos, Result};
use crate::grid::{BAKE_TILE, Level, NO_GROUND, SIDES};
use crate::memory::TryGrow;

#[derive(Clone, Copy)]
pub(super) struct BakedCell {
    /// From the tile's corner.
    pub x: u8,
    pub y: u8,
    pub floor: u8,
    pub terrain: u8,
    pub height: i16,
    /// For each of the [`SIDES`], the height of the ground that is joined to it, or [`NO_GROUND`].
    pub next: [i16; 4],
}

#[derive(Clone)]
pub(super) struct Tile {
    pub corner: Pos,
    pub cells: Vec<BakedCell>,
    pub links: Vec<LedgeLink>,
}

/// The first cell of each tile of an area.
pub(super) fn corners(tiles: Area) -> impl Iterator<Item = Pos> {
    let step = BAKE_TILE as usize;
    tiles.rows().step_by(step).flat_map(move |y| tiles.columns().step_by(step).map(move |x| Pos::new(x, y)))
}

impl Tile {
    pub fn new(corner: Pos, columns: &Columns, sorter: &mut FloorSorter, level: &Level) -> Result<Self> {
        let mut tile = Self { corner, cells: Vec::new(), links: Vec::new() };
        let (area, mut floors) = (tile.area(), 1);
        let floor_of = sorter.sort(area, columns, Limits::of(level).headroom)?;
        let stored = |ground: usize| {
            i16::try_from(columns.grounds[ground].height).ok().filter(|&height| height > NO_GROUND)
        };
        tile.cells.make_room(area.cells().map(|pos| columns.at(pos).len()).sum())?;
        for pos in area.cells() {
            for number in columns.at(pos) {
                let ground = &columns.grounds[number];
                let height = stored(number).ok_or_else(|| out_of_range(level, pos, ground.height))?;
                let next = SIDES.map(|side| ground.next(side).and_then(stored).unwrap_or(NO_GROUND));
                let (x, y, floor) = ((pos.x - corner.x) as u8, (pos.y - corner.y) as u8, floor_of(number));
                tile.cells.push(BakedCell { x, y, floor, terrain: ground.terrain, height, next });
                floors = floors.max(u32::from(floor) + 1);
            }
        }
        level.bounds(floors)?;
        Ok(tile)
    }

    pub fn area(&self) -> Area {
        Area::new(self.corner, BAKE_TILE, BAKE_TILE)
    }
}

#[cold]
fn out_of_range(level: &Level, Pos { x, y }: Pos, height: i32) -> Error {
    let [found, low, high] = [height, 1, i16::MAX.into()].map(|height| level.world_height(height.into()));
    Error::TooLarge(format!(
        "the ground at cell ({x}, {y}) is at height {found}, and the level holds only {low} to {high}; create it with taller bounds"
    ))
}
