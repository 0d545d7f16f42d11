//! From the coordinates of a Godot 4 `TileSet` to a map's.
//!
//! A tile's cell has its centre where `TileMapLayer.map_to_local` puts the tile's, and the tiles that touch are
//! the cells that touch. The coordinates are equal for squares, stacked hexes and diamond-down isometric tiles.

use super::Lattice;
use crate::invalid;
use wayfield::{Cell, Error, Layout, Point, Result, Tiling};

/// `TileSet.TileShape`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Square,
    Isometric,
    HalfOffsetSquare,
    Hexagon,
}

/// `TileSet.TileLayout`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Stacked,
    StackedOffset,
    StairsRight,
    StairsDown,
    DiamondRight,
    DiamondDown,
}

/// The properties of a tile set that place its tiles.
#[derive(Clone, Copy, Debug)]
pub struct TileSet {
    shape: Shape,
    order: Order,
    is_vertical: bool,
    size: Point,
}

impl TileSet {
    /// From the engine's `tile_shape`, `tile_layout`, `tile_offset_axis` and `tile_size`.
    pub fn new(shape: i64, layout: i64, offset_axis: i64, size: Point) -> Result<Self> {
        use {Order::*, Shape::*};
        fn pick<T: Copy>(name: &str, number: i64, values: &[T]) -> Result<T> {
            let value = usize::try_from(number).ok().and_then(|index| values.get(index));
            value.copied().ok_or_else(|| invalid(format!("the tile set's {name} {number} is not supported")))
        }
        let orders = [Stacked, StackedOffset, StairsRight, StairsDown, DiamondRight, DiamondDown];
        Ok(Self {
            shape: pick("shape", shape, &[Square, Isometric, HalfOffsetSquare, Hexagon])?,
            order: pick("layout", layout, &orders)?,
            is_vertical: pick("offset axis", offset_axis, &[false, true])?,
            size,
        })
    }

    fn is_offset(&self) -> bool {
        self.order == Order::StackedOffset
    }

    /// Where the tiles' cells lie in the layer's local space.
    pub fn lattice(&self) -> Lattice {
        Lattice {
            tiling: self.tiling(),
            layout: self.layout(),
            is_brick: self.shape == Shape::HalfOffsetSquare,
        }
    }

    /// Half-offset squares have six neighbours, so they are hexes.
    fn tiling(&self) -> Tiling {
        match (self.shape, self.is_vertical, self.is_offset()) {
            (Shape::Square | Shape::Isometric, ..) => Tiling::Square,
            (_, false, false) => Tiling::HexOddRows,
            (_, false, true) => Tiling::HexEvenRows,
            (_, true, false) => Tiling::HexOddColumns,
            (_, true, true) => Tiling::HexEvenColumns,
        }
    }

    fn layout(&self) -> Layout {
        let Point { x: width, y: height } = self.size;
        let plain = Layout { cell_width: width, cell_height: height, ..Layout::default() };
        match self.shape {
            Shape::Square | Shape::Hexagon => plain,
            Shape::Isometric => {
                let origin = Point::new(if self.is_offset() { width } else { width / 2.0 }, 0.0);
                Layout { origin, isometric: true, ..plain }
            }
            // Lines of hexes overlap by a quarter, so these hexes are a third longer than the squares.
            Shape::HalfOffsetSquare if self.is_vertical => {
                Layout { origin: Point::new(-width / 6.0, 0.0), cell_width: width / 0.75, ..plain }
            }
            Shape::HalfOffsetSquare => {
                Layout { origin: Point::new(0.0, -height / 6.0), cell_height: height / 0.75, ..plain }
            }
        }
    }

    /// A tile's place, counted in half tiles along the offset axis and in lines across it.
    fn staggered(&self, x: i64, y: i64) -> (i64, i64) {
        let shift = |line: i64| (line + i64::from(self.is_offset())).rem_euclid(2);
        match (self.order, self.is_vertical) {
            (Order::Stacked | Order::StackedOffset, false) => (2 * x + shift(y), y),
            (Order::Stacked | Order::StackedOffset, true) => (x, 2 * y + shift(x)),
            (Order::StairsRight, _) => (2 * x + y, y),
            (Order::StairsDown, _) => (x, 2 * y + x),
            (Order::DiamondRight, _) => (x + y, y - x),
            (Order::DiamondDown, _) => (x - y, x + y),
        }
    }

    /// The cell of a tile.
    pub fn cell(&self, tile: Cell) -> Result<Cell> {
        let (across, down) = self.staggered(tile.x.into(), tile.y.into());
        let (x, y) = match self.shape {
            Shape::Square => return Ok(tile),
            Shape::Isometric => {
                let across = across - i64::from(self.is_offset());
                ((down + across) / 2, (down - across) / 2)
            }
            _ if self.is_vertical => (across, down.div_euclid(2)),
            _ => (across.div_euclid(2), down),
        };
        let too_far = |_| Error::TooLarge(format!("tile ({}, {}) is too far from (0, 0)", tile.x, tile.y));
        Ok(Cell::new(x.try_into().map_err(too_far)?, y.try_into().map_err(too_far)?))
    }
}
