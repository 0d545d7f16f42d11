//! A layer of tiles, or the columns of a grid map, laid over a map's cells.
//!
//! Equal tiles that lie on the cells in the same way leave the same marks, so those are worked out once, as a stamp.

use super::outline::Mark;
use super::{Extent, Lattice, Outline};
use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use wayfield::{Cell, Result};

/// Tiles that are within one part in so many of a cell of the same place on it share a stamp.
const PLACES: f64 = 1024.0;

/// What a kind of tile says about walking on it.
#[derive(Clone, Debug, Default)]
pub struct TileKind {
    /// Its terrain, if it has one. Then its polygons count only as fences.
    pub terrain: Option<u8>,
    /// Its collision polygons, from its centre.
    pub polygons: Vec<Outline>,
}

/// One tile of a layer.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// Its cell in the layer's own lattice.
    pub cell: Cell,
    /// Its place among the layer's kinds.
    pub kind: u32,
    /// Of the tiles over a cell, the highest counts.
    pub height: i16,
}

/// Tiles on a lattice of their own.
pub struct Layer {
    /// Where the tiles lie in the layer.
    pub lattice: Lattice,
    /// From the layer's space to the map's world.
    pub to_map: DAffine2,
    /// The kinds that the tiles name.
    pub kinds: Vec<TileKind>,
    /// In any order.
    pub tiles: Vec<Tile>,
}

/// The marks of a tile, on cells that are counted from the one under its centre.
pub(super) struct Stamp {
    pub terrain: Option<u8>,
    pub marks: Vec<(Cell, Mark)>,
    ground: Extent,
}

/// A layer in terms of a map's cells.
pub(super) struct Stamped {
    pub stamps: Vec<Stamp>,
    /// As in the layer, but each with the map's cell under its centre, and its stamp for a kind.
    pub tiles: Vec<Tile>,
    /// The cells that have a tile over them.
    pub ground: Extent,
}

impl Layer {
    /// The most that a tile or its polygons reach from its centre, in the map's world.
    pub fn reach(&self) -> f64 {
        let corners = self.lattice.corners();
        let points = self.kinds.iter().flat_map(|kind| &kind.polygons).flat_map(|polygon| &polygon.0);
        points
            .chain(&corners)
            .fold(0.0, |reach, &point| self.to_map.transform_vector2(point).length().max(reach))
    }

    pub(super) fn stamped(&self, cells: &Lattice) -> Result<Stamped> {
        let (mut stamps, mut known, mut ground) = (Vec::new(), FxHashMap::default(), Extent::EMPTY);
        let (mut tiles, scale) = (self.tiles.clone(), PLACES / cells.size());
        for tile in &mut tiles {
            let centre = self.to_map.transform_point2(self.lattice.centre(tile.cell));
            tile.cell = cells.cell_at(centre);
            let place = ((centre - cells.centre(tile.cell)) * scale + PLACES + 0.5).as_ivec2();
            let key = (tile.kind, place, cells.parity(tile.cell));
            tile.kind = match known.get(&key) {
                Some(&stamp) => stamp,
                None => {
                    let offset = (place.as_dvec2() - PLACES) / scale;
                    stamps.push(self.stamp(&self.kinds[tile.kind as usize], cells, key.2, offset)?);
                    *known.entry(key).or_insert(stamps.len() as u32 - 1)
                }
            };
            ground = ground.union(stamps[tile.kind as usize].ground.moved(tile.cell));
        }
        Ok(Stamped { stamps, tiles, ground })
    }

    fn stamp(&self, kind: &TileKind, cells: &Lattice, parity: bool, offset: DVec2) -> Result<Stamp> {
        let anchor = Cell::new(parity.into(), parity.into());
        let (centre, all) = (cells.centre(anchor) + offset, Extent::of(anchor).grown(i32::MAX.into()));
        let placed = |outline: &Outline| outline.map(|point| centre + self.to_map.transform_vector2(point));
        let mut marks = Vec::new();
        for polygon in &kind.polygons {
            placed(polygon).block(cells, all, |cell, mark| marks.push((cell, mark)))?;
        }
        // A post in a corner is within every margin, but still in the way.
        if let Some(post) = kind.polygons.first().filter(|_| marks.is_empty()) {
            let middle = placed(post).0.iter().sum::<DVec2>() / post.0.len() as f64;
            marks.push((cells.cell_at(middle), Mark::Blocked));
        }
        marks.retain(|&(_, mark)| kind.terrain.is_none() || mark != Mark::Blocked);
        placed(&Outline(self.lattice.corners())).cover(cells, all, |cell, mark| marks.push((cell, mark)))?;
        let relative = |cell: &mut Cell| *cell = Cell::new(cell.x - anchor.x, cell.y - anchor.y);
        for (cell, mark) in &mut marks {
            relative(cell);
            if let Mark::Fence(other) = mark {
                relative(other);
            }
        }
        let ground =
            marks.iter().filter(|mark| mark.1 == Mark::Ground).map(|mark| Extent::of(mark.0)).collect();
        Ok(Stamp { terrain: kind.terrain, marks, ground })
    }
}
