//! The shortest line from wall to wall through a saddle.

use super::walls::{LatticePoint, SQUARED_CELL, WallMap};
use crate::core::{Area, Pos, Result, Vec2};
use crate::memory::TryGrow;

/// How much further than the nearer wall the other may be: a saddle is up to a cell off the middle.
const TOLERANCE: f64 = 2.5;

pub(super) struct Cut {
    pub centre: Pos,
    pub ends: [Pos; 2],
    pub width: f64,
}

/// The cut that separates the neighbours of `saddle` on two `headings`. The nearest wall is `depth` cells away.
pub(super) fn cut_through(
    walls: &WallMap,
    saddle: Pos,
    headings: [u8; 2],
    depth: f64,
) -> Result<Option<Cut>> {
    let (surface, centre) = (walls.surface, walls.centre(saddle));
    let lattice = surface.lattice;
    if !headings.into_iter().all(|heading| walls.is_side(heading)) {
        return Ok(Some(Cut { centre: saddle, ends: [saddle; 2], width: 1.0 }));
    }
    let [first, second] =
        headings.map(|heading| walls.centre(lattice.advance(saddle, heading, 1)).minus(centre));
    let radius = depth + TOLERANCE;
    // Lines of hexes are closer than a cell.
    let around = Area::cell(saddle).grown((radius * 1.16) as i32 + 1).intersection(surface.area());
    let mut hands = [Vec::new(), Vec::new()];
    for pos in around.cells().filter(|&pos| surface.is_open(pos)) {
        for corner in walls.corners(pos).map(|corner| corner.minus(centre)) {
            if walls.dot(corner, corner) as f64 <= radius * radius * SQUARED_CELL {
                hands[usize::from(is_between(first, corner, second))].try_push(corner)?;
            }
        }
    }
    for hand in &mut hands {
        hand.sort_unstable();
        hand.dedup();
    }
    // The ends face each other if the saddle is within the circle that has them as a diameter.
    let pairs = hands[0].iter().flat_map(|&a| hands[1].iter().map(move |&b| (a, b)));
    let shortest = pairs
        .filter(|&(a, b)| walls.dot(a, b) <= 0)
        .min_by_key(|&(a, b)| (walls.dot(a.minus(b), a.minus(b)), walls.dot(a, a) + walls.dot(b, b)));
    Ok(shortest.map(|(a, b)| {
        let (a, b) = (walls.in_cells(a), walls.in_cells(b));
        let length = (b - a).length();
        // A cut may run along the sides of cells: a small bias toward the saddle decides which cell holds each end.
        let cell = |offset: Vec2| {
            let pos = lattice.cell_at(lattice.centre(saddle) + offset * (1.0 - 1.0 / 65536.0));
            if surface.is_open(pos) { pos } else { saddle }
        };
        let inset = (b - a) * (0.5 / length).min(0.5);
        let ends = [cell(a + inset), cell(b - inset)];
        Cut {
            centre: cell((a + b) * 0.5),
            ends: [ends[0].min(ends[1]), ends[0].max(ends[1])],
            width: length.max(1.0),
        }
    }))
}

/// Whether turning from `first` to `second`, in the order of headings, passes `vector`.
fn is_between(first: LatticePoint, vector: LatticePoint, second: LatticePoint) -> bool {
    let turns =
        |a: LatticePoint, b: LatticePoint| i64::from(a.0) * i64::from(b.1) > i64::from(a.1) * i64::from(b.0);
    if turns(first, second) {
        turns(first, vector) && turns(vector, second)
    } else {
        turns(first, vector) || turns(vector, second)
    }
}
