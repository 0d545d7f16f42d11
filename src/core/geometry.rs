//! The coordinates that callers use. These three types are also the C ABI's.

use std::fmt;

/// A cell of a map. Coordinates are negative where the map's origin is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The lowest column.
    pub x: i32,
    /// The lowest row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The `width` by `height` cells from (`x`, `y`) on.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether `cell` is one of the rectangle's.
    pub fn contains(self, cell: Cell) -> bool {
        let within =
            |at: i32, low: i32, size: i32| (0..size.into()).contains(&(i64::from(at) - i64::from(low)));
        within(cell.x, self.x, self.width) && within(cell.y, self.y, self.height)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let span = |low: i32, size: i32| (0..size).map_while(move |offset| low.checked_add(offset));
        span(self.y, self.height).flat_map(move |y| span(self.x, self.width).map(move |x| Cell::new(x, y)))
    }
}

impl From<Cell> for Rect {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// A position or direction in the game's world units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The first axis of the ground plane.
    pub x: f32,
    /// The second axis of the ground plane.
    pub y: f32,
}

impl Point {
    /// The point (`x`, `y`).
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Whether neither coordinate is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
