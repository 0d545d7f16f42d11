//! The library's map of the cells, for searches that are too large for [`super::near`].
//!
//! An edit of a map and the repair of its index cost more than a short path does, so edits are held back until a
//! search needs the map.

use super::cells::Cells;
use super::weights;
use crate::filled;
use wayfield::{Cell, Diagonals, Map, MapDesc, PathRequest, Profile, Query, Rect, Result};

/// Beyond this many, the held rectangles become one that covers them all.
const MOST_HELD: usize = 256;

pub struct Mirror {
    map: Map,
    diagonals: Diagonals,
    /// Where the map may differ from the cells.
    held: Vec<Rect>,
    query: Query,
}

fn profile(diagonals: Diagonals) -> Profile {
    Profile { costs: weights::COSTS, diagonals, ..Profile::default() }
}

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect::new(x, y, (a.x - x + a.width).max(b.x - x + b.width), (a.y - y + a.height).max(b.y - y + b.height))
}

impl Mirror {
    /// It fails for a region that no map can have.
    pub fn new(region: Rect, diagonals: Diagonals) -> Result<Self> {
        let Rect { x, y, width, height } = region;
        let (origin, profile) = (Cell::new(x, y), profile(diagonals));
        let map = Map::with_desc(&MapDesc { width, height, origin, profile, ..MapDesc::default() })?;
        map.fill_terrain(region, weights::terrain(1.0))?;
        Ok(Self { map, diagonals, held: Vec::new(), query: Query::default() })
    }

    /// Notes that a rectangle of the cells has changed.
    pub fn hold(&mut self, rect: Rect) {
        if self.held.len() < MOST_HELD {
            self.held.push(rect);
        } else {
            let all = self.held.drain(..).fold(rect, union);
            self.held.push(all);
        }
    }

    fn catch_up(&mut self, cells: &Cells, diagonals: Diagonals) -> Result<()> {
        if diagonals != self.diagonals {
            self.map.set_profile(0, &profile(diagonals))?;
            self.diagonals = diagonals;
        }
        while let Some(&rect) = self.held.last() {
            let mut terrain = filled(rect.width as usize * rect.height as usize, 0)?;
            for (copy, row) in terrain.chunks_mut(rect.width as usize).zip(cells.rows(rect)) {
                copy.copy_from_slice(&cells.terrain()[row]);
            }
            self.map.set_terrain(rect, &terrain)?;
            self.held.pop();
        }
        Ok(())
    }

    /// The cells of the library's path.
    pub fn find(
        &mut self,
        cells: &Cells,
        diagonals: Diagonals,
        request: &PathRequest,
    ) -> Result<impl Iterator<Item = Cell>> {
        self.catch_up(cells, diagonals)?;
        self.query.find_path(&self.map, request)?;
        Ok(self.query.cells())
    }
}
