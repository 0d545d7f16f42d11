//! What the cells of a `WayfieldMap` hold, and where they are.

use super::WayfieldMap;
use crate::convert::{Twin, array};
use crate::refusal::Answer;
use crate::shape::WayfieldShape;
use godot::prelude::*;
use wayfield::{Edge, Rect, Result};
use wayfield_godot_common::choices::Choice;
use wayfield_godot_common::{invalid, read_rect};

impl WayfieldMap {
    pub(super) fn read<T: Clone + Default>(
        &self,
        region: Rect2i,
        read: impl FnOnce(&wayfield::Map, Rect, &mut [T]) -> Result<()>,
    ) -> Result<Vec<T>> {
        read_rect(self.map().bounds(), region.twin(), |values| read(self.map(), region.twin(), values))
    }
}

#[godot_api(secondary)]
impl WayfieldMap {
    /// The terrain of a cell.
    #[func]
    fn get_cell(&self, cell: Vector2i) -> Answer<i64> {
        Ok(self.map().cell(cell.twin())?.into())
    }

    /// Sets the terrain of a cell.
    #[func]
    fn set_cell(&self, cell: Vector2i, terrain: u8) -> Answer {
        Ok(self.map().set_cell(cell.twin(), terrain)?)
    }

    /// Gives one terrain to a rectangle inside the map.
    #[func]
    fn fill_terrain(&self, region: Rect2i, terrain: u8) -> Answer {
        Ok(self.map().fill_terrain(region.twin(), terrain)?)
    }

    /// Sets the terrain of a rectangle, row by row. Only cells that differ cause repairs.
    #[func]
    fn set_terrain(&self, region: Rect2i, terrain: PackedByteArray) -> Answer {
        Ok(self.map().set_terrain(region.twin(), terrain.as_slice())?)
    }

    /// The terrain of a rectangle, row by row.
    #[func]
    fn get_terrain(&self, region: Rect2i) -> Answer<PackedByteArray> {
        Ok(self.read(region, wayfield::Map::terrain)?.into())
    }

    /// Gives one height, from -32768 to 32767, to a rectangle inside the map.
    #[func]
    fn fill_heights(&self, region: Rect2i, height: i16) -> Answer {
        Ok(self.map().fill_heights(region.twin(), height)?)
    }

    /// Sets the heights of a rectangle, row by row.
    #[func]
    fn set_heights(&self, region: Rect2i, heights: PackedInt32Array) -> Answer {
        let narrow = |&height: &i32| {
            i16::try_from(height).map_err(|_| invalid(format!("height {height} is beyond 16 bits")))
        };
        let heights = heights.as_slice().iter().map(narrow).collect::<Result<Vec<_>>>()?;
        Ok(self.map().set_heights(region.twin(), &heights)?)
    }

    /// The heights of a rectangle, row by row.
    #[func]
    fn get_heights(&self, region: Rect2i) -> Answer<PackedInt32Array> {
        Ok(self.read(region, wayfield::Map::heights)?.into_iter().map(i32::from).collect())
    }

    /// Gives a rectangle exactly these tags, one to each of 32 bits. Tags change no move or cost.
    #[func]
    fn fill_tags(&self, region: Rect2i, tags: u32) -> Answer {
        Ok(self.map().fill_tags(region.twin(), tags)?)
    }

    /// The tags of a rectangle, row by row.
    #[func]
    fn get_tags(&self, region: Rect2i) -> Answer<PackedInt64Array> {
        Ok(self.read(region, wayfield::Map::tags)?.into_iter().map(i64::from).collect())
    }

    /// Gives one terrain to every cell that a shape covers.
    #[func]
    fn paint_terrain(&self, shape: Gd<WayfieldShape>, terrain: u8) -> Answer {
        Ok(self.map().paint_terrain(&shape.bind().shape(), terrain)?)
    }

    /// Takes the tags in `clear` from every cell that a shape covers, then gives it those in `add`.
    #[func]
    fn paint_tags(&self, shape: Gd<WayfieldShape>, add: u32, #[opt(default = 0)] clear: u32) -> Answer {
        Ok(self.map().paint_tags(&shape.bind().shape(), add, clear)?)
    }

    /// The cells that a shape covers, row by row.
    #[func]
    fn get_shape_cells(&self, shape: Gd<WayfieldShape>) -> Answer<Array<Vector2i>> {
        Ok(array(self.map().shape_cells(&shape.bind().shape())?))
    }

    /// Makes the side that two cells share an `EDGE_` constant.
    #[func]
    fn set_edge(&self, from: Vector2i, to: Vector2i, edge: i64) -> Answer {
        Ok(self.map().set_edge(from.twin(), to.twin(), Edge::numbered(edge)?)?)
    }

    /// The `EDGE_` constant of the side that two cells share.
    #[func]
    fn get_edge(&self, from: Vector2i, to: Vector2i) -> Answer<i64> {
        Ok(self.map().edge(from.twin(), to.twin())?.number())
    }

    /// The cell under a world position. It may be off the map.
    #[func]
    fn world_to_cell(&self, position: Vector2, #[opt(default = 0)] floor: u32) -> Answer<Vector2i> {
        Ok(self.level.world_to_cell(floor, position.twin())?.twin())
    }

    /// The world position of the centre of a cell of the map.
    #[func]
    fn cell_to_world(&self, cell: Vector2i) -> Answer<Vector2> {
        Ok(self.map().cell_to_world(cell.twin())?.twin())
    }
}
