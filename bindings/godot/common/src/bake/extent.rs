//! A rectangle of cells that is built up by unions, and may be too large for a map.

use glam::I64Vec2;
use wayfield::{Cell, Error, Rect, Result};

/// The most cells that a side of a map has.
const MAX_SIDE: i64 = 32_768;

/// The cells from one corner to another, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    low: I64Vec2,
    high: I64Vec2,
}

fn vector(cell: Cell) -> I64Vec2 {
    I64Vec2::new(cell.x.into(), cell.y.into())
}

impl Extent {
    /// No cells.
    pub const EMPTY: Self = Self { low: I64Vec2::splat(1 << 40), high: I64Vec2::splat(-1 << 40) };

    /// One cell.
    pub fn of(cell: Cell) -> Self {
        Self { low: vector(cell), high: vector(cell) }
    }

    /// Whether it has no cells.
    pub fn is_empty(self) -> bool {
        self.low.cmpgt(self.high).any()
    }

    /// How many cells it has.
    pub fn count(self) -> usize {
        let size = (self.high - self.low + 1).max(I64Vec2::ZERO);
        usize::try_from(size.x.saturating_mul(size.y)).unwrap_or(usize::MAX)
    }

    /// The least that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The cells of both.
    pub fn intersection(self, other: Self) -> Self {
        let both = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    /// Whether it has every cell of another.
    pub fn holds(self, other: Self) -> bool {
        other.is_empty() || self.union(other) == self
    }

    /// With so many more cells on every side.
    pub fn grown(self, cells: i64) -> Self {
        Self { low: self.low - cells, high: self.high + cells }
    }

    /// Shifted by a cell's coordinates.
    pub fn moved(self, by: Cell) -> Self {
        Self { low: self.low + vector(by), high: self.high + vector(by) }
    }

    /// Its four corners, kept within 32 bits.
    pub fn corners(self) -> [Cell; 4] {
        let fit =
            |corner: I64Vec2| corner.clamp(I64Vec2::splat(i32::MIN.into()), I64Vec2::splat(i32::MAX.into()));
        let (low, high) = (fit(self.low).as_ivec2(), fit(self.high).as_ivec2());
        [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y)].map(|(x, y)| Cell::new(x, y))
    }

    /// The same cells, if a map can hold them.
    pub fn rect(self) -> Result<Rect> {
        if self.is_empty() {
            return Ok(Rect::default());
        }
        let (size, [first, ..]) = (self.high - self.low + 1, self.corners());
        if size.max_element() > MAX_SIDE {
            let spread = format!("the level spreads over {}x{} cells", size.x, size.y);
            return Err(Error::TooLarge(format!("{spread}; a map has at most {MAX_SIDE} a side")));
        }
        Ok(Rect::new(first.x, first.y, size.x as i32, size.y as i32))
    }
}

impl From<Rect> for Extent {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        let low = vector(Cell::new(x, y));
        let all = Self { low, high: low + vector(Cell::new(width, height)) - 1 };
        all.intersection(all)
    }
}

impl FromIterator<Self> for Extent {
    fn from_iter<I: IntoIterator<Item = Self>>(extents: I) -> Self {
        extents.into_iter().fold(Self::EMPTY, Self::union)
    }
}
