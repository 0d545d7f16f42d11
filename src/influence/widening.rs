//! Extra costs as a wide body feels them: each cell takes the greatest under a body that stands on it.
//!
//! A square body is a cell swept along two headings, and a hexagonal one a cell swept along three.

use crate::core::{PackedWeight, Pos, Result};
use crate::grid::{Lattice, Plane};
use crate::memory::TryGrow;
use crate::simd::accelerated;

type Weights = Plane<PackedWeight>;

/// For a body of two cells or more. It works in the `spare` planes, which are of the same size.
pub(super) fn widen(
    plane: &Weights,
    lattice: Lattice,
    body_size: u8,
    spare: &mut Vec<Weights>,
) -> Result<Weights> {
    let mut take = || {
        let mut room = spare.pop().unwrap_or_else(|| plane.clone());
        room.reserve(plane.area()).map(|()| room)
    };
    let (mut swept, mut next) = (take()?, take()?);
    let headings: &[u8] = if lattice.is_hex() { &[0, 2, 4] } else { &[0, 2] };
    for (pass, &heading) in (1..body_size).flat_map(|_| headings).enumerate() {
        accelerated(
            #[inline(always)]
            || sweep(if pass == 0 { plane } else { &swept }, lattice, heading, &mut next),
        );
        std::mem::swap(&mut swept, &mut next);
    }
    spare.try_push(next).map(|()| swept)
}

/// Gives each cell of `to` the greater of its own weight in `from` and its neighbour's on a heading.
#[inline(always)]
fn sweep(from: &Weights, lattice: Lattice, heading: u8, to: &mut Weights) {
    let all = from.area();
    for y in all.rows() {
        let row = to.row_mut(y);
        row.copy_from_slice(from.row(y));
        // Among flat hexes, odd and even columns have their neighbours in different rows.
        let directions = [0, 1].map(|x| lattice.direction(Pos::new(x, y), heading));
        for (parity, direction) in directions.into_iter().enumerate() {
            if all.rows().contains(&(y + direction.dy())) {
                let (first, first_beyond) =
                    (usize::from(direction.dx() < 0), usize::from(direction.dx() > 0));
                let beyond = &from.row(y + direction.dy())[first_beyond..];
                for (x, (weight, &other)) in (first..).zip(row[first..].iter_mut().zip(beyond)) {
                    *weight = if x % 2 == parity { other.max(*weight) } else { *weight };
                }
            }
        }
    }
}
