//! Where Tiled draws each tile, and the tiling and layout that put cells in the same places.

use super::element::Element;
use anyhow::Result;
use wayfield::{Cell, Layout, Point, Rect, Tiling};

/// Which lines of a staggered or hexagonal map are shifted by half a tile.
#[derive(Clone, Copy)]
pub struct Stagger {
    pub columns: bool,
    pub even: bool,
}

impl Stagger {
    /// The cell that a staggered tile becomes. Such tiles are the diamonds of an isometric map, numbered
    /// in zigzags; cells are numbered along the diamonds' sides, which gives them the right neighbours.
    pub fn cell(self, tile: Cell) -> Cell {
        let (across, down) = self.half_steps(tile);
        let across = across - i64::from(self.even);
        let clamp = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Cell::new(clamp((down + across) / 2), clamp((down - across) / 2))
    }

    /// The inverse of [`Self::cell`].
    pub fn tile(self, cell: Cell) -> Cell {
        let (across, down) = (cell.x - cell.y + i32::from(self.even), cell.x + cell.y);
        if self.columns { Cell::new(across, down >> 1) } else { Cell::new(across >> 1, down) }
    }

    fn half_steps(self, tile: Cell) -> (i64, i64) {
        let (x, y) = (i64::from(tile.x), i64::from(tile.y));
        let shift = |line: i64| (line & 1) ^ i64::from(self.even);
        if self.columns { (x, 2 * y + shift(x)) } else { (2 * x + shift(y), y) }
    }
}

#[derive(Clone, Copy)]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Staggered(Stagger),
    Hexagonal(Stagger),
}

pub struct Grid {
    pub orientation: Orientation,
    /// The map's size in tiles, which does not bind an infinite map.
    pub area: Rect,
    pub infinite: bool,
    pub tile_size: Point,
    /// The half steps of a staggered or hexagonal map.
    pitch: Point,
}

impl Grid {
    pub fn read(map: &Element, notes: &mut Vec<String>) -> Result<Self> {
        let positive = |name| match map.required::<i32>(name)? {
            ..=0 => Err(map.fault(format_args!("the map's `{name}` must be over zero"))),
            value => Ok(value),
        };
        let either = |name, [default, other]: [&str; 2]| match map.attribute(name).unwrap_or(default) {
            value if value == default || value == other => Ok(value == other),
            value => Err(map.fault(format_args!("`{name}` is `{value}`, not {default} or {other}"))),
        };
        let stagger = Stagger {
            columns: either("staggeraxis", ["y", "x"])?,
            even: either("staggerindex", ["odd", "even"])?,
        };
        let (orientation, side) = match map.attribute("orientation") {
            Some("orthogonal") => (Orientation::Orthogonal, 0),
            Some("isometric") => (Orientation::Isometric, 0),
            Some("staggered") => (Orientation::Staggered(stagger), 0),
            Some("hexagonal") => {
                (Orientation::Hexagonal(stagger), map.whole::<u16>("hexsidelength")?.unwrap_or(0))
            }
            Some("oblique") => {
                notes.push("the map is oblique; world positions leave out its skew".into());
                (Orientation::Orthogonal, 0)
            }
            Some(other) => return Err(map.fault(format_args!("the orientation `{other}` is unknown"))),
            None => return Err(map.fault("this has no `orientation`, so it is not a Tiled map")),
        };
        let mut size = [positive("tilewidth")?, positive("tileheight")?].map(i64::from);
        let mut pitch = size;
        if let Orientation::Staggered(_) | Orientation::Hexagonal(_) = orientation {
            let sides = if stagger.columns { [side.into(), 0] } else { [0, side.into()] };
            // Tiled rounds the slanted part of a tile down to whole pixels.
            let slants = [0, 1].map(|axis| (size[axis] - sides[axis]) / 2);
            pitch = [0, 1].map(|axis| slants[axis] + sides[axis]);
            size = [0, 1].map(|axis| pitch[axis] + slants[axis]);
        }
        let infinite = map.flag("infinite")?.unwrap_or(false);
        let side =
            |name| if infinite { map.whole(name).map(Option::unwrap_or_default) } else { positive(name) };
        let [tile_size, pitch] = [size, pitch].map(|[x, y]| Point::new(x as f32, y as f32));
        Ok(Self {
            orientation,
            area: Rect::new(0, 0, side("width")?, side("height")?),
            infinite,
            tile_size,
            pitch,
        })
    }

    pub fn tiling(&self) -> Tiling {
        match self.orientation {
            Orientation::Hexagonal(Stagger { columns: false, even: false }) => Tiling::HexOddRows,
            Orientation::Hexagonal(Stagger { columns: false, even: true }) => Tiling::HexEvenRows,
            Orientation::Hexagonal(Stagger { columns: true, even: false }) => Tiling::HexOddColumns,
            Orientation::Hexagonal(Stagger { columns: true, even: true }) => Tiling::HexEvenColumns,
            _ => Tiling::Square,
        }
    }

    /// The layout with `subdivisions` cells along each side of a tile.
    pub fn layout(&self, subdivisions: i32) -> Layout {
        let (mut size, mut origin) = (self.tile_size, Point::default());
        match self.orientation {
            Orientation::Orthogonal => {}
            Orientation::Isometric => origin.x = (self.area.height as f32 * size.x / 2.0).trunc(),
            Orientation::Staggered(stagger) => origin.x = if stagger.even { size.x } else { self.pitch.x },
            // The library's lines of hexes are three quarters of a cell apart, and Tiled's may be any share.
            Orientation::Hexagonal(stagger) => {
                *(if stagger.columns { &mut size.x } else { &mut size.y }) =
                    if stagger.columns { self.pitch.x } else { self.pitch.y } / 0.75;
                origin = Point::new((self.tile_size.x - size.x) / 2.0, (self.tile_size.y - size.y) / 2.0);
            }
        }
        Layout {
            origin,
            cell_width: size.x / subdivisions as f32,
            cell_height: size.y / subdivisions as f32,
            isometric: matches!(self.orientation, Orientation::Isometric | Orientation::Staggered(_)),
        }
    }

    pub fn stagger(&self) -> Option<Stagger> {
        if let Orientation::Staggered(stagger) = self.orientation { Some(stagger) } else { None }
    }

    /// The cell of a tile, before any subdivision.
    pub fn cell(&self, tile: Cell) -> Cell {
        self.stagger().map_or(tile, |stagger| stagger.cell(tile))
    }

    /// The middle of a tile's place, in pixels.
    pub fn centre(&self, tile: Cell) -> Point {
        let (size, x, y) = (self.tile_size, tile.x as f32, tile.y as f32);
        let corner = match self.orientation {
            Orientation::Orthogonal => Point::new(x * size.x, y * size.y),
            Orientation::Isometric => {
                Point::new(self.layout(1).origin.x + (x - y - 1.0) * size.x / 2.0, (x + y) * size.y / 2.0)
            }
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger) => {
                let (across, down) = stagger.half_steps(tile);
                Point::new(across as f32 * self.pitch.x, down as f32 * self.pitch.y)
            }
        };
        Point::new(corner.x + size.x / 2.0, corner.y + size.y / 2.0)
    }
}
