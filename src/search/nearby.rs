//! The cells nearest to a point in a straight line, by looking outward ring by ring.

use crate::core::{Area, Pos, Result, Vec2};
use crate::grid::Lattice;
use crate::memory::TryGrow;
use crate::runtime::Meter;

/// Squared distances this close are a tie. Those between hex centres are not exact, and truly different
/// ones, from a point on a grid of quarter cells, are further apart.
const TIE: f64 = 1.0 / 1024.0;

/// Keeps the cells that are tied for the least distance of all those offered.
pub(crate) struct Nearest<'a> {
    lattice: Lattice,
    squared: f64,
    cells: &'a mut Vec<Pos>,
}

impl<'a> Nearest<'a> {
    pub fn new(lattice: Lattice, cells: &'a mut Vec<Pos>) -> Self {
        cells.clear();
        Self { lattice, squared: f64::INFINITY, cells }
    }

    /// Considers a cell by its distance from `point`, if `accept` takes it.
    #[inline]
    pub fn offer(&mut self, point: Vec2, pos: Pos, accept: impl FnOnce(Pos) -> bool) -> Result<()> {
        let gap = self.lattice.centre(pos) - point;
        let squared = gap.dot(gap);
        if squared > self.squared + TIE || !accept(pos) {
            return Ok(());
        }
        if squared < self.squared - TIE {
            self.squared = squared;
            self.cells.clear();
        }
        self.cells.try_push(pos)
    }

    /// Considers every cell of `area` that could be as near to `point` as the best so far.
    pub async fn look_round(
        &mut self,
        point: Vec2,
        area: Area,
        accept: impl Fn(Pos) -> bool,
        meter: &Meter,
    ) -> Result<()> {
        let mut inside = Area::default();
        for radius in 0.. {
            // The cells of a ring are at least this far away, on hexes too.
            let least = 0.75 * f64::from((radius - 1).max(0));
            if inside == area || least * least > self.squared + TIE {
                break;
            }
            let Area { min, end } = Area::cell(self.lattice.cell_at(point)).grown(radius);
            let side = end.x - min.x;
            let rows = [min.y, end.y - 1].map(|y| Area::new(Pos::new(min.x, y), side, 1));
            let columns = [min.x, end.x - 1].map(|x| Area::new(Pos::new(x, min.y + 1), 1, side - 2));
            for edge in rows.into_iter().chain(columns) {
                edge.intersection(area).cells().try_for_each(|pos| self.offer(point, pos, &accept))?;
            }
            inside = Area { min, end }.intersection(area);
            meter.spend(side as u64).await;
        }
        Ok(())
    }

    /// Leaves each cell in the list once, row by row.
    pub fn finish(self) {
        self.cells.sort_unstable();
        self.cells.dedup();
    }
}
