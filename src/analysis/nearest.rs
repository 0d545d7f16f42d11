//! The nearest cell where a profile can stand, for a click that missed.

use crate::core::{Cell, Point, Pos, Result, Vec2};
use crate::grid::{Frame, HEX_PITCH, Lattice};
use crate::hierarchy::regions::Selection;
use crate::map::Map;

impl Map {
    /// The open cell of a floor that is nearest to `target`, which may be anywhere, unless the floor has none.
    /// With `reachable_from`, only cells that can be reached from there count.
    ///
    /// Distance is the straight line between centres, in cells. Ties go to the lowest row, then column.
    pub fn nearest_open_cell(
        &self,
        profile: u32,
        floor: u32,
        target: Cell,
        reachable_from: Option<Cell>,
    ) -> Result<Option<Cell>> {
        self.nearest_open(profile, floor, reachable_from, |frame, _| Ok(centre_of(frame, target)))
    }

    /// The same for a world position: the cell that brings the centre of the profile's body nearest to it.
    pub fn nearest_open_cell_to_point(
        &self,
        profile: u32,
        floor: u32,
        target: Point,
        reachable_from: Option<Cell>,
    ) -> Result<Option<Cell>> {
        self.nearest_open(profile, floor, reachable_from, |frame, body_size| {
            Ok(frame.locate(floor, target, "the position")? - frame.body_offset(body_size))
        })
    }

    fn nearest_open(
        &self,
        profile: u32,
        floor: u32,
        reachable_from: Option<Cell>,
        target: impl FnOnce(&Frame, u8) -> Result<Vec2>,
    ) -> Result<Option<Cell>> {
        let view = self.regions(profile)?;
        let (frame, surface, regions) = (&view.content.frame, &view.surface, &view.index);
        let (on_floor, target) =
            (Selection::on_floor(frame, floor)?, target(frame, surface.mover.body_size)?);
        let nearest = match reachable_from {
            None => regions.nearest(surface, &on_floor, target),
            Some(from) => regions.with_reach(surface, frame.pos(from, "the start")?, |reach| {
                Ok(regions.nearest(surface, &Selection { reached: Some(reach), ..on_floor }, target))
            })?,
        };
        Ok(nearest.map(|pos| frame.cell(pos)))
    }
}

/// The centre of any cell, even one too far from the map's first to be a [`Pos`].
fn centre_of(frame: &Frame, cell: Cell) -> Vec2 {
    let local = [(cell.x, frame.bounds.x), (cell.y, frame.bounds.y)]
        .map(|(at, first)| i64::from(at) - i64::from(first));
    // The offset that is split off is an even number of cells, so a hex keeps its parity.
    let near =
        local.map(|at| i32::try_from(at).ok().filter(|at| at.abs_diff(0) < 1 << 30).unwrap_or(at as i32 & 1));
    let [dx, dy] = [0, 1].map(|axis| (local[axis] - i64::from(near[axis])) as f64);
    frame.lattice.centre(Pos::new(near[0], near[1]))
        + match frame.lattice {
            Lattice::Square => Vec2::new(dx, dy),
            Lattice::Hex { flat: false, .. } => Vec2::new(dx, dy * HEX_PITCH),
            Lattice::Hex { flat: true, .. } => Vec2::new(dx * HEX_PITCH, dy),
        }
}
