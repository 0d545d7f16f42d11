//! Sliding a map over the world by whole cells, so that a local grid can follow the player.

use super::Map;
use crate::core::{Point, Result, Vec2, ensure};
use crate::grid::{Frame, HEX_PITCH, Lattice, Layout};

impl Map {
    /// Moves the map `columns` and `rows` of cells over the world, leaving all that it holds where it is in
    /// the world: what cell `(x + columns, y + rows)` held, cell `(x, y)` now holds.
    ///
    /// Cells that come in get `terrain` and nothing else. What goes out is forgotten, and so is a link with
    /// an end there; obstacles are kept. The map must have no floors, each task grid must move by whole
    /// tiles, and hexes must move by an even number of their shifted rows or columns.
    pub fn scroll(&self, columns: i32, rows: i32, terrain: u8) -> Result<()> {
        self.edit(|state| {
            let frame = scrolled_frame(&state.content.frame, columns, rows)?;
            if (columns, rows) == (0, 0) {
                return Ok(());
            }
            for grid in state.task_grids.iter() {
                let size = grid.info.tile_size as i32;
                ensure!(
                    columns % size == 0 && rows % size == 0,
                    "a scroll of ({columns}, {rows}) cells is not whole tiles of a task grid with tile_size {size}"
                );
            }
            let mut next = state.clone();
            next.move_to(frame, [columns, rows], terrain)?;
            *state = next;
            Ok(())
        })
    }
}

fn scrolled_frame(frame: &Frame, columns: i32, rows: i32) -> Result<Frame> {
    frame.refuse_level("scroll")?;
    ensure!(frame.floors.len() == 1, "a map with floors cannot scroll");
    let mut shift = Vec2::new(columns.into(), rows.into());
    if let Lattice::Hex { flat, .. } = frame.lattice {
        let (lines, name, across) =
            if flat { (columns, "columns", &mut shift.x) } else { (rows, "rows", &mut shift.y) };
        ensure!(lines % 2 == 0, "these hexes cannot scroll by {lines} {name}; it must be an even number");
        *across *= HEX_PITCH;
    }
    let ground = &frame.floors[0];
    let (from, by) = (ground.layout.origin, ground.transform.vector_to_world(shift));
    let origin = Point::new((f64::from(from.x) + by.x) as f32, (f64::from(from.y) + by.y) as f32);
    Frame::new(frame.bounds, frame.tiling, &Layout { origin, ..ground.layout })
}
