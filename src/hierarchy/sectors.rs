//! Cuts a map into sectors that share their border lines.
//!
//! Because the lines are shared, every step lies within one sector, and a walk from one sector to another passes
//! through a cell of both. That holds for diagonal steps between two walls and hexes alike.

use crate::core::{Area, Pos, Result};
use crate::grid::{BLOCK, Surface};
use crate::memory::TryGrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sectors {
    cells: Area,
    /// Every sector.
    pub all: Area,
}

impl Sectors {
    pub fn new(cells: Area) -> Self {
        let count = |size: i32| ((size + BLOCK - 2) / BLOCK).max(1);
        Self { cells, all: Area::sized(count(cells.width()), count(cells.height())) }
    }

    /// The one sector that owns a cell: on a line, the sector after it.
    #[inline]
    pub fn home(self, pos: Pos) -> Pos {
        Pos::new((pos.x / BLOCK).min(self.all.end.x - 1), (pos.y / BLOCK).min(self.all.end.y - 1))
    }

    /// The cells of a sector, with all four of its lines: at most 17 by 17.
    #[inline]
    pub fn cells(self, sector: Pos) -> Area {
        Area::new(Pos::new(sector.x * BLOCK, sector.y * BLOCK), BLOCK + 1, BLOCK + 1).intersection(self.cells)
    }

    /// The cells whose home is a sector.
    pub fn owned(self, sector: Pos) -> Area {
        let (cells, is_last) = (self.cells(sector), |at: i32, end: i32| i32::from(at + 1 == end));
        let end = Pos::new(
            cells.end.x - 1 + is_last(sector.x, self.all.end.x),
            cells.end.y - 1 + is_last(sector.y, self.all.end.y),
        );
        Area { end, ..cells }
    }

    /// The sectors that hold or adjoin a cell changed after `revision`, row by row, but for those that had no open cell then and
    /// have none now.
    pub fn changed_since(
        self,
        surface: &Surface,
        revision: u64,
        was_blank: impl Fn(Pos) -> bool,
    ) -> Result<Vec<Pos>> {
        let mut changed = Vec::new();
        let is_idle = |sector| was_blank(sector) && surface.summary_over(self.cells(sector)).is_blank();
        let mut blocks = surface
            .stamps
            .since_shifted(revision)
            .filter(|&block| self.all.contains(block) && !is_idle(block));
        blocks.try_for_each(|sector| changed.try_push(sector))?;
        Ok(changed)
    }
}

/// Interleaves the bits of the coordinates, so that the sectors under a node have consecutive codes.
pub(super) fn z_order(at: Pos) -> u32 {
    let spread = |value: i32| {
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps.into_iter().fold(value as u32, |value, (shift, keep)| (value | value << shift) & keep)
    };
    spread(at.x) | spread(at.y) << 1
}
