//! The wedges that are scanned one by one: eight on squares and six on hexes.
//!
//! In each, the row at depth `d` has columns 0 to `d`, and a ray's slope is its column over its depth.

use crate::core::Pos;
use crate::grid::Lattice;

/// A depth beyond any map.
const FAR: i32 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) struct Sector {
    lattice: Lattice,
    /// These three are axial.
    origin: (i32, i32),
    forward: (i32, i32),
    across: (i32, i32),
}

impl Sector {
    #[inline]
    pub fn all(lattice: Lattice, origin: Pos) -> impl Iterator<Item = Self> {
        let (origin, count) = (lattice.axial(origin), lattice.headings());
        (0..count).map(move |heading| {
            let (one, other) =
                (lattice.offset(heading), lattice.offset(if heading + 1 == count { 0 } else { heading + 1 }));
            let (forward, edge) =
                if lattice.is_hex() || heading % 2 == 0 { (one, other) } else { (other, one) };
            Self { lattice, origin, forward, across: (edge.0 - forward.0, edge.1 - forward.1) }
        })
    }

    #[inline(always)]
    pub fn pos(&self, depth: i32, column: i32) -> Pos {
        let Self { origin, forward, across, .. } = *self;
        let q = origin.0 + forward.0 * depth + across.0 * column;
        self.lattice.at_axial((q, origin.1 + forward.1 * depth + across.1 * column))
    }

    /// On squares, the way to its quadrant along each axis.
    #[inline(always)]
    pub fn signs(&self) -> Pos {
        Pos::new(self.forward.0 + self.across.0, self.forward.1 + self.across.1)
    }

    /// On squares, whether depth is counted along the map's rows.
    #[inline(always)]
    pub fn is_along_rows(&self) -> bool {
        self.forward.1 == 0
    }

    /// The depth and column of a cell other than the origin, if it is in this sector.
    #[inline]
    pub fn locate(&self, pos: Pos) -> Option<(i32, i32)> {
        let (Self { origin, forward, across, .. }, (q, r)) = (*self, self.lattice.axial(pos));
        let cross = |a: (i32, i32), b: (i32, i32)| a.0 * b.1 - a.1 * b.0;
        let (offset, sign) = ((q - origin.0, r - origin.1), cross(forward, across));
        let (depth, column) = (cross(offset, across) * sign, cross(forward, offset) * sign);
        (depth > 0 && (0..=depth).contains(&column)).then_some((depth, column))
    }
}

/// An exact fraction. Its run is not negative, and a run of zero makes it infinite.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub rise: i32,
    pub run: i32,
}

impl Slope {
    pub const ZERO: Self = Self { rise: 0, run: 1 };
    pub const ONE: Self = Self { rise: 1, run: 1 };

    /// Of the ray to a cell's centre.
    #[inline(always)]
    pub fn centre(depth: i32, column: i32) -> Self {
        Self { rise: column, run: depth }
    }

    /// The depth at which a ray has come so many half columns, rounded down; with `is_short`, the last depth before.
    #[inline(always)]
    fn depth_at(self, half_columns: i32, is_short: bool) -> i32 {
        let scaled = half_columns as u64 * self.run as u64 - u64::from(is_short);
        if self.run == 1 && self.rise == 1 {
            // The edge of a sector, which most beams in the open have, needs no division.
            return (scaled / 2) as i32;
        }
        scaled.checked_div(2 * self.rise as u64).map_or(FAR, |depth| depth.min(FAR as u64) as i32)
    }

    /// Of the ray that passes between a column and the one before it, at a depth that is counted in halves.
    #[inline(always)]
    pub fn before(column: i32, half_depths: i32) -> Self {
        Self { rise: 2 * column - 1, run: half_depths }
    }

    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        i64::from(self.rise) * i64::from(other.run) < i64::from(other.rise) * i64::from(self.run)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        if self.is_below(other) { other } else { self }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        if other.is_below(self) { other } else { self }
    }
}

/// The rays strictly between two slopes. It is never empty.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub low: Slope,
    pub high: Slope,
}

impl Beam {
    pub const WHOLE: Self = Self { low: Slope::ZERO, high: Slope::ONE };

    /// The rays that meet a cell, of those in this beam, which must have some.
    #[inline(always)]
    pub fn through(self, depth: i32, column: i32) -> Self {
        let (low, high) = (Slope::before(column, 2 * depth), Slope::before(column + 1, 2 * depth));
        Self { low: self.low.max(low), high: self.high.min(high) }
    }

    /// The first and last column that it meets at a depth.
    #[inline(always)]
    pub fn columns(self, depth: i32) -> (i32, i32) {
        let rounded = |Slope { rise, run }, tie: u64| {
            ((2 * depth as u64 * rise as u64 + run as u64 - tie) / (2 * run as u64)) as i32
        };
        (rounded(self.low, 0), rounded(self.high, 1))
    }

    /// The first and last depth at which it meets a column.
    #[inline(always)]
    pub fn depths(self, column: i32) -> (i32, i32) {
        let first = if column == 0 { 1 } else { self.high.depth_at(2 * column - 1, false) + 1 };
        (first, self.low.depth_at(2 * column + 1, true))
    }

    /// The first depth at which it [holds the centre](Self::holds_centre) of a column, or would if it were wider.
    #[inline(always)]
    pub fn first_centre(self, column: i32) -> i32 {
        if column == 0 { 1 } else { self.high.depth_at(2 * column, true) + 1 }
    }

    /// The last such depth.
    #[inline(always)]
    pub fn last_centre(self, column: i32) -> i32 {
        self.low.depth_at(2 * column, false)
    }

    /// Whether the ray to a cell's centre is in it, when nudged to one side or the other.
    #[inline(always)]
    pub fn holds_centre(self, depth: i32, column: i32) -> bool {
        let centre = Slope::centre(depth, column);
        !centre.is_below(self.low) && !self.high.is_below(centre)
    }
}
