//! Choke points: the narrowest places of passages between wider areas.
//!
//! Cells are flooded in order of falling distance from the walls, so that each open area grows from its middle
//! as a *basin*. A cell where two fronts meet is a saddle of that distance, and the shortest cut through it
//! spans a passage. If both basins are much wider than the cut, it is a choke point; if not, they become one.

mod cut;
mod flood;
mod walls;

use crate::core::{Cell, Result, ensure};
use crate::map::Map;
use crate::memory::TryGrow;
use walls::WallMap;

/// The narrowest place of a door, bridge or corridor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChokePoint {
    /// The open cell in the middle.
    pub centre: Cell,
    /// The open cells against the wall on each side, the earlier first, row by row.
    pub ends: [Cell; 2],
    /// The distance from wall to wall, in cells; at least 1.
    pub width: f32,
}

impl Map {
    /// Finds the passages of up to `max_width` cells that open out on both sides, one entry for each, in order
    /// of their centres. It looks at the whole map: call it when loading, not every frame.
    pub fn choke_points(&self, profile: u32, max_width: f32) -> Result<Vec<ChokePoint>> {
        ensure!(max_width >= 0.0, "max_width is {max_width}; it must be zero or more");
        let view = self.view(profile)?;
        let (frame, surface) = (&view.content.frame, &view.surface);
        let mut cuts = flood::passages(&WallMap::new(surface)?)?;
        cuts.sort_unstable_by(|a, b| {
            (a.centre, a.ends).cmp(&(b.centre, b.ends)).then(a.width.total_cmp(&b.width))
        });
        cuts.dedup_by_key(|cut| (cut.centre, cut.ends));
        // The surface shows where a body can stand, which is narrower than the passage by all but one cell of it.
        let body = f64::from(surface.mover.body_size - 1) * if surface.lattice.is_hex() { 2.0 } else { 1.0 };
        let mut chokes = Vec::new();
        for cut in cuts {
            let width = (cut.width + body) as f32;
            if width <= max_width {
                chokes.try_push(ChokePoint {
                    centre: frame.cell(cut.centre),
                    ends: cut.ends.map(|end| frame.cell(end)),
                    width,
                })?;
            }
        }
        Ok(chokes)
    }
}
