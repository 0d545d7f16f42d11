//! The result of a bake. The next is compared with it, so that a map keeps whatever else was done to it.

use super::{Extent, Lattice};
use crate::{Level, filled, read_rect};
use std::collections::BTreeSet;
use wayfield::{Cell, Edge, Map, MapDesc, Rect, Result};

/// Two neighbours, in order.
type Fence = [[i32; 2]; 2];

fn ends(fence: &Fence) -> [Cell; 2] {
    fence.map(|[x, y]| Cell::new(x, y))
}

fn lies_in(fence: &Fence, rect: Rect) -> bool {
    ends(fence).into_iter().all(|cell| rect.contains(cell))
}

fn index_in(rect: Rect, cell: Cell) -> usize {
    (cell.y - rect.y) as usize * rect.width as usize + (cell.x - rect.x) as usize
}

/// The terrain, heights and thin walls of a rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Baked {
    lattice: Lattice,
    bounds: Rect,
    pub(super) terrain: Vec<u8>,
    pub(super) heights: Vec<i16>,
    fences: BTreeSet<Fence>,
}

impl Baked {
    pub(super) fn new(lattice: Lattice, bounds: Rect) -> Result<Self> {
        let count = bounds.width as usize * bounds.height as usize;
        let (terrain, heights) = (filled(count, 1)?, filled(count, 0)?);
        Ok(Self { lattice, bounds, terrain, heights, fences: BTreeSet::new() })
    }

    /// Where its cells lie.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// Its cells.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether no cell is open to the default profile.
    pub fn is_all_walls(&self) -> bool {
        self.terrain.iter().all(|&terrain| terrain == 0)
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        self.bounds.contains(cell).then(|| index_in(self.bounds, cell))
    }

    pub(super) fn add_fence(&mut self, from: Cell, to: Cell) {
        let mut fence = [from, to].map(|cell| [cell.x, cell.y]);
        fence.sort_unstable();
        if lies_in(&fence, self.bounds) {
            self.fences.insert(fence);
        }
    }

    /// A new map of it.
    pub fn to_level(&self) -> Result<Level> {
        let (Rect { x, y, width, height }, Lattice { tiling, layout, .. }) = (self.bounds, self.lattice);
        let origin = Cell::new(x, y);
        let map = Map::with_desc(&MapDesc { width, height, origin, tiling, layout, ..MapDesc::default() })?;
        map.set_terrain(self.bounds, &self.terrain)?;
        if self.heights.iter().any(|&height| height != 0) {
            map.set_heights(self.bounds, &self.heights)?;
        }
        let walls = self.fences.iter().map(ends).map(|[from, to]| (from, to, Edge::Wall));
        map.set_edges(&walls.collect::<Vec<_>>())?;
        let mut level = Level::new(map)?;
        level.has_bricks = self.lattice.is_brick;
        Ok(level)
    }

    /// Grows itself and its map to bounds that hold both. The new cells are open until the next update.
    pub fn grow(&mut self, level: &Level, bounds: Rect) -> Result<()> {
        level.resize(bounds, 1)?;
        if bounds != self.bounds {
            let mut grown = Self::new(self.lattice, bounds)?;
            for (from, cell) in self.bounds.cells().enumerate() {
                let to = index_in(bounds, cell);
                (grown.terrain[to], grown.heights[to]) = (self.terrain[from], self.heights[from]);
            }
            *self = Self { fences: std::mem::take(&mut self.fences), ..grown };
        }
        Ok(())
    }

    /// Makes the changes from this bake to a later one in its map, where the two overlap, and takes them in.
    pub fn update(&mut self, map: &Map, later: &Self) -> Result<()> {
        let both = Extent::from(self.bounds).intersection(later.bounds.into()).rect()?;
        let terrain = self.changes(later, both, |baked| &baked.terrain);
        let heights = self.changes(later, both, |baked| &baked.heights);
        let fences = self.fences.symmetric_difference(&later.fences).filter(|fence| lies_in(fence, both));
        let fences: Vec<_> = fences.map(|&fence| (fence, later.fences.contains(&fence))).collect();
        map.group(|map| {
            write(map, &terrain, Map::terrain, Map::set_terrain)?;
            write(map, &heights, Map::heights, Map::set_heights)?;
            let edge = |(fence, is_up): &(Fence, bool)| {
                (ends(fence)[0], ends(fence)[1], if *is_up { Edge::Wall } else { Edge::Open })
            };
            map.set_edges(&fences.iter().map(edge).collect::<Vec<_>>())
        })?;
        terrain.into_iter().for_each(|(cell, terrain)| self.terrain[index_in(self.bounds, cell)] = terrain);
        heights.into_iter().for_each(|(cell, height)| self.heights[index_in(self.bounds, cell)] = height);
        for (fence, is_up) in fences {
            _ = if is_up { self.fences.insert(fence) } else { self.fences.remove(&fence) };
        }
        Ok(())
    }

    /// The cells of `rect` at which a later bake's plane differs, with their new values.
    fn changes<T: Copy + PartialEq>(
        &self,
        later: &Self,
        rect: Rect,
        plane: fn(&Self) -> &[T],
    ) -> Vec<(Cell, T)> {
        let mut changes = Vec::new();
        for y in rect.y..rect.y + rect.height {
            let [old, new] = [self, later].map(|baked| {
                &plane(baked)[index_in(baked.bounds, Cell::new(rect.x, y))..][..rect.width as usize]
            });
            if old != new {
                let differing = (rect.x..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
                changes.extend(differing.map(|(x, (_, &new))| (Cell::new(x, y), new)));
            }
        }
        changes
    }
}

/// Sets some cells of one of a map's planes.
fn write<T: Copy + Default>(
    map: &Map,
    changes: &[(Cell, T)],
    get: fn(&Map, Rect, &mut [T]) -> Result<()>,
    set: fn(&Map, Rect, &[T]) -> Result<()>,
) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let rect = changes.iter().map(|&(cell, _)| Extent::of(cell)).collect::<Extent>().rect()?;
    let mut values = read_rect(rect, rect, |values| get(map, rect, values))?;
    changes.iter().for_each(|&(cell, value)| values[index_in(rect, cell)] = value);
    set(map, rect, &values)
}
