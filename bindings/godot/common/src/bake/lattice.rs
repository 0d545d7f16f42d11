//! Where cells lie, before there is a map to ask.

use super::Extent;
use crate::invalid;
use glam::{DVec2, dvec2};
use wayfield::{Cell, Layout, Point, Result, Tiling};

/// The shape, size and place of the cells of a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// Squares, or a kind of hexes.
    pub tiling: Tiling,
    /// With a width and a height that are above zero.
    pub layout: Layout,
    /// The hexes stand for half-offset squares, which have the same centres and neighbours.
    pub is_brick: bool,
}

impl Lattice {
    /// Rectangles, of which (0, 0) has its low corner at `origin`.
    pub fn squares(origin: Point, size: Point) -> Result<Self> {
        if !(size.x > 0.0 && size.y > 0.0 && size.x.is_finite() && size.y.is_finite()) {
            return Err(invalid(format!("the cell size is {size}; it must be finite and above zero")));
        }
        let layout = Layout { origin, cell_width: size.x, cell_height: size.y, isometric: false };
        Ok(Self { tiling: Tiling::Square, layout, is_brick: false })
    }

    /// Each cell cut into `parts` by `parts`.
    pub fn subdivided(mut self, parts: i64) -> Result<Self> {
        if !(1..=16).contains(&parts) {
            return Err(invalid(format!("the subdivision is {parts}; it must be from 1 to 16")));
        }
        if parts > 1 && self.tiling != Tiling::Square {
            return Err(invalid("hexagons and half-offset squares cannot be subdivided"));
        }
        self.layout.cell_width /= parts as f32;
        self.layout.cell_height /= parts as f32;
        Ok(self)
    }

    /// Of a cell's bounding box.
    pub fn size(&self) -> DVec2 {
        dvec2(self.layout.cell_width.into(), self.layout.cell_height.into())
    }

    fn origin(&self) -> DVec2 {
        dvec2(self.layout.origin.x.into(), self.layout.origin.y.into())
    }

    fn has_columns(&self) -> bool {
        matches!(self.tiling, Tiling::HexOddColumns | Tiling::HexEvenColumns)
    }

    /// Between a vector and its parts along and across the lines of hexes, either way.
    fn turned(&self, vector: DVec2) -> DVec2 {
        if self.has_columns() { dvec2(vector.y, vector.x) } else { vector }
    }

    /// How far a line of hexes is shifted along itself.
    fn shift(&self, line: f64) -> f64 {
        let shifts_even = matches!(self.tiling, Tiling::HexEvenRows | Tiling::HexEvenColumns);
        if (line as i64 & 1 == 0) == shifts_even { 0.5 } else { 0.0 }
    }

    /// Cells of one parity have their neighbours at the same differences of coordinates.
    pub fn parity(&self, cell: Cell) -> bool {
        self.tiling != Tiling::Square && (if self.has_columns() { cell.x } else { cell.y }) & 1 == 1
    }

    /// The centre of a cell.
    pub fn centre(&self, cell: Cell) -> DVec2 {
        let at = dvec2(cell.x.into(), cell.y.into());
        let in_cells = match self.tiling {
            Tiling::Square if self.layout.isometric => dvec2(at.x - at.y, at.x + at.y + 1.0) / 2.0,
            Tiling::Square => at + 0.5,
            _ => {
                let DVec2 { x: along, y: line } = self.turned(at);
                self.turned(dvec2(along + self.shift(line), 0.75 * line)) + 0.5
            }
        };
        self.origin() + in_cells * self.size()
    }

    /// The cell, or the brick, that holds a point.
    pub fn cell_at(&self, point: DVec2) -> Cell {
        let at = (point - self.origin()) / self.size();
        let cell = match self.tiling {
            Tiling::Square if self.layout.isometric => dvec2(at.y + at.x, at.y - at.x).floor(),
            Tiling::Square => at.floor(),
            _ => {
                let at = self.turned(at);
                let on_line = |line: f64| {
                    let along = (at.x - self.shift(line)).floor();
                    let away = at - dvec2(along + self.shift(line), 0.75 * line) - 0.5;
                    (dvec2(along, line), 3.0 * away.x * away.x + 4.0 * away.y * away.y)
                };
                let nearest = if self.is_brick {
                    // A brick begins an eighth of the hex below its tip. Its own measures were round, and the hex's are not.
                    let [point, origin, size] = [point, self.origin(), self.size()].map(|v| self.turned(v).y);
                    let [top, height] =
                        [origin + size / 8.0, size * 0.75].map(|v| (v * 4096.0).round() / 4096.0);
                    on_line(((point - top) / height).floor())
                } else {
                    let line = (at.y / 0.75).floor();
                    let (own, before) = (on_line(line), on_line(line - 1.0));
                    if before.1 < own.1 { before } else { own }
                };
                self.turned(nearest.0)
            }
        };
        Cell::new(cell.x as i32, cell.y as i32)
    }

    /// The corners of a cell from its centre, in order. Beyond each side is one neighbour.
    pub fn corners(&self) -> Vec<DVec2> {
        let half: &[_] = match self.tiling {
            Tiling::Square if self.layout.isometric => &[(0.0, -0.5), (0.5, 0.0)],
            Tiling::Square => &[(-0.5, -0.5), (0.5, -0.5)],
            _ if self.is_brick => &[(-0.5, -0.375), (0.0, -0.375), (0.5, -0.375)],
            _ => &[(-0.5, -0.25), (0.0, -0.5), (0.5, -0.25)],
        };
        let corner = |sign: f64| half.iter().map(move |&half| self.turned(half.into()) * self.size() * sign);
        corner(1.0).chain(corner(-1.0)).collect()
    }

    /// The radius of the largest disc that fits in a cell.
    pub fn inradius(&self) -> f64 {
        let corners = Self { is_brick: false, ..*self }.corners();
        let distance = |(from, to): (&DVec2, &DVec2)| from.perp_dot(*to).abs() / from.distance(*to);
        corners.iter().zip(&corners[1..]).map(distance).fold(f64::INFINITY, f64::min)
    }

    /// From the centre of a cell to that of each neighbour, in the order of the sides.
    pub fn steps(&self) -> Vec<DVec2> {
        let corners = Self { is_brick: false, ..*self }.corners();
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| *from + *to).collect()
    }

    /// The least and the greatest coordinates of the cells that hold some points, widened by one.
    pub fn cells_around(&self, points: impl IntoIterator<Item = DVec2>) -> Extent {
        points.into_iter().map(|point| Extent::of(self.cell_at(point))).collect::<Extent>().grown(1)
    }

    /// Four points that are round all of some cells.
    pub fn outline(&self, cells: Extent) -> [DVec2; 4] {
        cells.grown(1).corners().map(|corner| self.centre(corner))
    }
}
