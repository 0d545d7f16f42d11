//! The shape of one cell, so that the same code serves squares and hexes.

use crate::core::Vec2;
use crate::grid::{HEX_PITCH, HEX_SPAN, Lattice};

/// A cell's sides and corners in order round it. Corner `n` lies between sides `n` and `n + 1`.
pub(crate) struct Outline {
    /// The outward unit normal of each side.
    pub normals: &'static [Vec2],
    /// From the centre to each corner.
    pub corners: &'static [Vec2],
}

const fn v(x: f64, y: f64) -> Vec2 {
    Vec2::new(x, y)
}

const fn transposed(mut points: [Vec2; 6]) -> [Vec2; 6] {
    let mut index = 0;
    while index < points.len() {
        points[index] = v(points[index].y, points[index].x);
        index += 1;
    }
    points
}

const HEX_NORMALS: [Vec2; 6] = {
    let rise = HEX_PITCH;
    [v(1.0, 0.0), v(0.5, rise), v(-0.5, rise), v(-1.0, 0.0), v(-0.5, -rise), v(0.5, -rise)]
};
const HEX_CORNERS: [Vec2; 6] = {
    let (side, tip) = (HEX_SPAN / 4.0, HEX_SPAN / 2.0);
    [v(0.5, side), v(0.0, tip), v(-0.5, side), v(-0.5, -side), v(0.0, -tip), v(0.5, -side)]
};

const SQUARE: Outline = Outline {
    normals: &[v(1.0, 0.0), v(0.0, 1.0), v(-1.0, 0.0), v(0.0, -1.0)],
    corners: &[v(0.5, 0.5), v(-0.5, 0.5), v(-0.5, -0.5), v(0.5, -0.5)],
};
const POINTY: Outline = Outline { normals: &HEX_NORMALS, corners: &HEX_CORNERS };
const FLAT: Outline = Outline { normals: &transposed(HEX_NORMALS), corners: &transposed(HEX_CORNERS) };

impl Lattice {
    #[inline]
    pub fn outline(self) -> &'static Outline {
        match self {
            Self::Square => &SQUARE,
            Self::Hex { flat: false, .. } => &POINTY,
            Self::Hex { flat: true, .. } => &FLAT,
        }
    }
}
