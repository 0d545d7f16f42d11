//! Where a surface's walls are, and how far each cell is from them.
//!
//! A wall is any side without a two-way step across it. Distances are to the walls' corners, in integers.

use crate::core::{Direction, Pos, Result, Vec2};
use crate::grid::{HEX_PITCH, Lattice, Surface};
use crate::memory::try_filled;

/// The squared length of a step across a side, in the units of [`WallMap::dot`].
pub(super) const SQUARED_CELL: f64 = 12.0;

/// A cell's centre or corner, or a vector between them. The first number counts half cells along a line of cells.
/// The second counts across the lines, in halves of a square or thirds of a hex's pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LatticePoint(pub i32, pub i32);

impl LatticePoint {
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

pub(super) struct WallMap<'a> {
    pub surface: &'a Surface,
    /// For each cell, a bit for each heading with a two-way step across a side, or between two blocked cells.
    open_sides: Vec<u8>,
}

impl<'a> WallMap<'a> {
    pub fn new(surface: &'a Surface) -> Result<Self> {
        let (lattice, mut open_sides) = (surface.lattice, try_filled(surface.area().len(), 0)?);
        for (pos, open_sides) in
            surface.area().cells().zip(&mut open_sides).filter(|(pos, _)| surface.is_open(*pos))
        {
            let (out, back) = (surface.moves[pos], surface.entries(pos));
            for heading in 0..lattice.headings() {
                let direction = lattice.direction(pos, heading);
                let is_flanked =
                    || [-1, 1].iter().any(|&turn| surface.is_open(pos.step(direction.turned(turn))));
                let counts = lattice.is_hex() || !direction.is_diagonal() || !is_flanked();
                *open_sides |= u8::from(out.has(direction) && back.has(direction) && counts) << heading;
            }
        }
        Ok(Self { surface, open_sides })
    }

    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        (pos.y * self.surface.area().width() + pos.x) as usize
    }

    #[inline]
    pub fn has_way(&self, pos: Pos, heading: u8) -> bool {
        self.open_sides[self.index(pos)] >> heading & 1 == 1
    }

    /// Whether `heading` crosses a side, and not a corner.
    #[inline]
    pub fn is_side(&self, heading: u8) -> bool {
        self.surface.lattice.is_hex() || heading.is_multiple_of(2)
    }

    #[inline]
    pub fn centre(&self, pos: Pos) -> LatticePoint {
        let (q, r) = self.surface.lattice.axial(pos);
        if self.surface.lattice.is_hex() {
            LatticePoint(2 * q + r, 3 * r)
        } else {
            LatticePoint(2 * q, 2 * r)
        }
    }

    #[inline]
    pub fn dot(&self, a: LatticePoint, b: LatticePoint) -> i64 {
        let across = if self.surface.lattice.is_hex() { 1 } else { 3 };
        3 * i64::from(a.0) * i64::from(b.0) + across * i64::from(a.1) * i64::from(b.1)
    }

    /// A vector in grid space.
    pub fn in_cells(&self, LatticePoint(along, across): LatticePoint) -> Vec2 {
        let (along, across) = (f64::from(along) / 2.0, f64::from(across));
        match self.surface.lattice {
            Lattice::Square => Vec2::new(along, across / 2.0),
            Lattice::Hex { flat: false, .. } => Vec2::new(along, across * HEX_PITCH / 3.0),
            Lattice::Hex { flat: true, .. } => Vec2::new(across * HEX_PITCH / 3.0, along),
        }
    }

    /// Both ends of each wall of an open cell.
    pub fn corners(&self, pos: Pos) -> impl Iterator<Item = LatticePoint> {
        const SQUARE: &[(i32, i32)] = &[(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        const HEX: &[(i32, i32)] = &[(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)];
        let (corners, stride) = if self.surface.lattice.is_hex() { (HEX, 1) } else { (SQUARE, 2) };
        let centre = self.centre(pos);
        let walls = corners
            .windows(2)
            .zip((0..).step_by(stride))
            .filter(move |&(_, heading)| !self.has_way(pos, heading));
        walls
            .flat_map(|(ends, _)| ends)
            .map(move |offset| LatticePoint(centre.0 + offset.0, centre.1 + offset.1))
    }

    /// The squared distance from each open cell's centre to the nearest corner of a wall; 0 for a blocked cell.
    ///
    /// Each cell takes the best of its neighbours' corners, in the four sweeps of Danielsson's transform.
    pub fn depths(&self) -> Result<Vec<u32>> {
        let area = self.surface.area();
        let (mut depths, mut nearest) =
            (try_filled(area.len(), 0)?, try_filled(area.len(), LatticePoint::default())?);
        let depth = |centre: LatticePoint, corner: LatticePoint| {
            u32::try_from(self.dot(corner.minus(centre), corner.minus(centre))).unwrap_or(u32::MAX)
        };
        for pos in area.cells().filter(|&pos| self.surface.is_open(pos)) {
            let own = self.corners(pos).next().map(|corner| (depth(self.centre(pos), corner), corner));
            (depths[self.index(pos)], nearest[self.index(pos)]) =
                own.unwrap_or((u32::MAX, LatticePoint::default()));
        }
        let mut relax = |pos: Pos, directions: &[u8]| {
            let (index, centre) = (self.index(pos), self.centre(pos));
            if depths[index] == 0 {
                return;
            }
            for next in directions.iter().map(|&number| pos.step(Direction::new(number))) {
                if area.contains(next) && (1..u32::MAX).contains(&depths[self.index(next)]) {
                    let corner = nearest[self.index(next)];
                    if depth(centre, corner) < depths[index] {
                        (depths[index], nearest[index]) = (depth(centre, corner), corner);
                    }
                }
            }
        };
        for y in area.rows() {
            area.columns().for_each(|x| relax(Pos::new(x, y), &[4, 5, 6, 7]));
            area.columns().rev().for_each(|x| relax(Pos::new(x, y), &[0]));
        }
        for y in area.rows().rev() {
            area.columns().rev().for_each(|x| relax(Pos::new(x, y), &[0, 1, 2, 3]));
            area.columns().for_each(|x| relax(Pos::new(x, y), &[4]));
        }
        self.mark_broad_ridges(&mut depths);
        Ok(depths)
    }

    /// A passage of even width is no deeper at its cells' centres than the next narrower one. Adding 1, where
    /// depths are multiples of 4, to each cell that is not a sharp ridge puts the two in order.
    fn mark_broad_ridges(&self, depths: &mut [u32]) {
        let (lattice, half_turn) = (self.surface.lattice, self.surface.lattice.headings() / 2);
        for pos in self.surface.area().cells().filter(|&pos| self.surface.is_open(pos)) {
            let holds_up = |heading: u8| {
                self.has_way(pos, heading)
                    && depths[self.index(lattice.advance(pos, heading, 1))] >= depths[self.index(pos)]
            };
            let mut axes = (0..half_turn).filter(|&heading| self.is_side(heading));
            let is_broad = axes.all(|heading| holds_up(heading) || holds_up(heading + half_turn));
            depths[self.index(pos)] |= u32::from(is_broad);
        }
    }
}
