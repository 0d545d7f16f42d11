//! Sliding a map over the world by whole cells, so that a local grid can follow the player.

use super::Map;
use super::task_grid::TaskGrid;
use crate::core::{Area, Cell, Moves, Point, Pos, Result, Vec2, ensure};
use crate::grid::{Content, Frame, HEX_PITCH, Lattice, Layout, Link, Links, Plane};
use crate::memory::{Shared, TryGrow};
use std::sync::Arc;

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
            let mut task_grids = Vec::new();
            for grid in state.task_grids.iter() {
                let size = grid.info.tile_size as i32;
                ensure!(
                    columns % size == 0 && rows % size == 0,
                    "a scroll of ({columns}, {rows}) cells is not whole tiles of a task grid with tile_size {size}"
                );
                let marks = shifted(&grid.marks, columns / size, rows / size, 0)?;
                task_grids.try_push(Arc::new(TaskGrid { marks, ..**grid }))?;
            }
            let task_grids = Shared::copy_of(&task_grids)?;
            let old = &*state.content;
            let terrain = shifted(&old.terrain, columns, rows, terrain)?;
            let heights = old.heights.as_ref().map(|plane| shifted(plane, columns, rows, 0)).transpose()?;
            let tags = old.tags.as_ref().map(|plane| shifted(plane, columns, rows, 0)).transpose()?;
            let barred = old.barred.as_ref().map(|plane| shifted_edges(plane, columns, rows)).transpose()?;
            let links = shifted_links(old, columns, rows)?;
            state.content_mut().reserve_stamps(frame.all())?;
            state.refit_obstacles(0, &frame)?;

            state.task_grids = task_grids;
            let content = state.content_mut();
            (content.terrain, content.heights, content.tags) = (terrain, heights, tags);
            (content.barred, content.links, content.frame) = (barred, links, Arc::new(frame));
            content.stamp(content.frame.all());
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

fn shifted<T: Copy + PartialEq>(plane: &Plane<T>, columns: i32, rows: i32, fill: T) -> Result<Plane<T>> {
    let all = plane.area();
    let by = Pos::new(columns.clamp(-all.width(), all.width()), rows.clamp(-all.height(), all.height()));
    let kept = Area::new(by, all.width(), all.height()).intersection(all);
    let target = Area::new(Pos::new(kept.min.x - by.x, kept.min.y - by.y), kept.width(), kept.height());
    let mut moved = Plane::filled(all.width(), all.height(), fill)?;
    moved.write(target, |y| plane.span(kept, y + by.y))?;
    Ok(moved)
}

/// An edge is dropped when either of its cells leaves the map.
fn shifted_edges(barred: &Plane<Moves>, columns: i32, rows: i32) -> Result<Plane<Moves>> {
    let (all, mut moved) = (barred.area(), shifted(barred, columns, rows, Moves(0))?);
    let (right, bottom) = (all.end.x - 1, all.end.y - 1);
    let across = all.columns().flat_map(|x| [Pos::new(x, 0), Pos::new(x, bottom)]);
    for pos in across.chain(all.rows().flat_map(|y| [Pos::new(0, y), Pos::new(right, y)])) {
        let inward: Moves = moved[pos].filter(|&side| all.contains(pos.step(side))).collect();
        if inward != moved[pos] {
            moved.set(pos, inward)?;
        }
    }
    Ok(moved)
}

fn shifted_links(content: &Content, columns: i32, rows: i32) -> Result<Links> {
    let moved = |cell: Cell| {
        let cell = Cell::new(cell.x.saturating_sub(columns), cell.y.saturating_sub(rows));
        content.frame.bounds.contains(cell).then_some(cell)
    };
    let mut links = Links::default();
    for &(id, link) in content.links.by_id.iter() {
        if let (Some(from), Some(to)) = (moved(link.from), moved(link.to)) {
            links.set(&content.frame, id, Some(Link { from, to, ..link }))?;
        }
    }
    Ok(links)
}
