//! Lays the floors of a level side by side, and draws their ground.

use super::{Mark, Panel, Paper, colours};
use crate::ground::Ground;
use crate::level::{enclosing, per_cell};
use crate::report::{counted, short};
use anyhow::{Context, Result};
use wayfield::{Cell, Rect};

/// Where the floors lie on a sheet of cells from (0, 0): in rows, each cut to the columns that have any ground.
#[derive(Clone, Copy)]
pub struct Spread {
    first_row: i32,
    stride: i32,
    floors: i32,
    used: Rect,
    /// The floors in a row.
    across: i32,
    gap: i32,
}

impl Spread {
    /// `aspect` is the width over the height of the room that there is.
    pub fn new(ground: &Ground, floors: u32, aspect: f32) -> Self {
        let (columns, stride, floors) = (ground.level.columns, ground.level.floor_stride(), floors as i32);
        let cells = ground.bounds.cells().zip(&ground.heights).filter(|(_, height)| **height != 0);
        let folded = cells.map(|(cell, _)| Cell::new(cell.x, columns.y + (cell.y - columns.y) % stride));
        let used = enclosing(folded).unwrap_or(columns);
        let gap = used.width.max(used.height) / 40 + 1;
        let with = |across| Self { first_row: columns.y, stride, floors, used, across, gap };
        let side = |spread: &Self| spread.sheet().height.max((spread.sheet().width as f32 / aspect) as i32);
        (1..=floors).map(with).min_by_key(side).unwrap_or(with(1))
    }

    pub fn sheet(&self) -> Rect {
        let (Rect { width, height, .. }, rows) = (self.used, (self.floors + self.across - 1) / self.across);
        Rect::new(0, 0, self.across * (width + self.gap) - self.gap, rows * (height + self.gap) - self.gap)
    }

    pub fn floor(&self, cell: Cell) -> i32 {
        (cell.y - self.first_row) / self.stride
    }

    /// The cell of another's floor that is over or under a cell.
    pub fn beside(&self, cell: Cell, other: Cell) -> Cell {
        Cell::new(cell.x, cell.y + (self.floor(other) - self.floor(cell)) * self.stride)
    }

    /// Where a cell of the map lies on the sheet, or the nearest that does.
    pub fn place(&self, cell: Cell) -> Cell {
        let (Rect { x, y, width, height }, floor) = (self.used, self.floor(cell));
        Cell::new(
            (cell.x - x).clamp(0, width - 1) + floor % self.across * (width + self.gap),
            (cell.y - floor * self.stride - y).clamp(0, height - 1)
                + floor / self.across * (height + self.gap),
        )
    }

    /// The cell of the map at a place, if there is one.
    pub fn cell_at(&self, place: Cell) -> Option<Cell> {
        let (Rect { x, y, width, height }, gap) = (self.used, self.gap);
        let floor = place.y / (height + gap) * self.across + place.x / (width + gap);
        let (column, row) = (place.x % (width + gap), place.y % (height + gap));
        (self.sheet().contains(place) && floor < self.floors && column < width && row < height)
            .then(|| Cell::new(x + column, y + row + floor * self.stride))
    }
}

/// What is ground, how high it is, and where the body has no room on it.
pub fn ground_panel<'a>(paper: &'a Paper) -> Result<Panel<'a>> {
    let ground = paper.ground.as_ref().context("only a 3D level has a view of its ground")?;
    let (map, heights) = (&paper.level.map, || ground.heights.iter().copied().filter(|&height| height != 0));
    let [low, high] = [heights().min(), heights().max()].map(|height| f32::from(height.unwrap_or(0)));
    let (size, mut costs) = (map.profile(0)?.body_size as u8, per_cell(map, 0.0));
    map.cell_costs(0, ground.bounds, &mut costs)?;
    let room =
        ground.covered(costs.into_iter().map(|cost| if cost.is_finite() { size } else { 0 }).collect());
    let title = format!("ground: {}", counted(map.floor_count() as usize, "floor"));
    let mut panel = Panel::new(paper, title, |at, own| match ground.heights[at] {
        0 => colours::WALL,
        _ if room[at] == 0 => colours::IDLE,
        height => colours::over(
            colours::ramp(colours::HEAT, (f32::from(height) - low) / (high - low).max(1.0)),
            own,
        ),
    })?;
    let [low, high] = [low, high].map(|height| short(ground.level.world_height(height.into())));
    panel.key(Mark::Ramp(colours::HEAT), format!("height {low} to {high}"));
    panel.key(Mark::Square(colours::IDLE), "no room for the body");
    panel.key(Mark::Square(colours::WALL), "no ground, or a thin wall");
    Ok(panel)
}
