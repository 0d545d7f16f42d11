//! Baking: from the tiles and collision shapes of a scene to the terrain, heights and thin walls of a map.

mod baked;
mod extent;
mod lattice;
mod layer;
mod outline;
mod tiles;

pub use baked::Baked;
pub use extent::Extent;
pub use lattice::Lattice;
pub use layer::{Layer, Tile, TileKind};
pub use outline::{Hull, Outline, bounds_of};
pub use tiles::TileSet;

use crate::{filled, invalid};
use outline::Mark;
use std::collections::BTreeSet;
use wayfield::{Cell, Result};

/// The open cells round shapes that stand on no tiles or floor.
const BORDER: i64 = 8;

/// All that was read from a scene, in the map's world.
pub struct Scene {
    /// The map's cells.
    pub lattice: Lattice,
    /// Where layers overlap, the terrain of the later counts.
    pub layers: Vec<Layer>,
    /// The shapes of a 2D scene.
    pub outlines: Vec<Outline>,
    /// The shapes of a 3D scene.
    pub hulls: Vec<Hull>,
    /// Which part of those is in the way.
    pub headroom: Headroom,
    /// The terrain of cells with no ground.
    pub empty_terrain: u8,
}

/// The heights above a cell at which a 3D shape blocks it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Headroom {
    /// The height of one level of a grid map, or 0. A cell's floor may be anywhere in its level.
    pub level: f64,
    /// Lower shapes are walked over.
    pub step: f64,
    /// Higher shapes are walked under.
    pub agent: f64,
}

impl Scene {
    /// The height of the ground of a 3D scene that has no tiles. It is 0, unless a slab lies under most of the scene: then it
    /// is the top of the lowest.
    pub fn base_height(&self) -> f64 {
        let shadows: Vec<_> =
            self.hulls.iter().filter(|_| self.layers.is_empty()).map(Hull::shadow).collect();
        let all = Outline(shadows.iter().flat_map(|shadow| shadow.0.iter().copied()).collect()).size();
        let is_slab = |&(hull, shadow): &(&Hull, &Outline)| {
            let (size, least) =
                (shadow.size(), (hull.top() - hull.bottom()).max(self.lattice.size().x) * 4.0);
            size.element_product() >= all.element_product() / 2.0 && size.min_element() >= least
        };
        let tops: Vec<_> =
            self.hulls.iter().zip(&shadows).filter(is_slab).map(|(hull, _)| hull.top()).collect();
        let is_at_zero = tops.iter().any(|top| top.abs() <= self.headroom.step);
        // A mesh's lowest face may be the underside of its floor.
        let lowest = tops.iter().copied().fold(f64::INFINITY, f64::min);
        let floors = tops.into_iter().filter(|&top| !is_at_zero && top < lowest + self.headroom.agent);
        floors.reduce(f64::max).unwrap_or(0.0)
    }

    /// Bakes the cells that `window` chooses, given those that a map of the scene needs.
    pub fn bake(&self, window: impl FnOnce(Extent) -> Extent) -> Result<Baked> {
        let lattice = &self.lattice;
        let layers = self.layers.iter().map(|layer| layer.stamped(lattice)).collect::<Result<Vec<_>>>()?;
        let base = self.base_height();
        let is_floor = |hull: &&Hull| layers.is_empty() && (hull.top() - base).abs() <= self.headroom.step;
        let floors: Vec<_> = self.hulls.iter().filter(is_floor).map(Hull::shadow).collect();
        let around = |outline: &Outline| lattice.cells_around(outline.0.iter().copied());
        let is_all_ground = layers.is_empty() && floors.is_empty();
        let needed = if is_all_ground {
            let shadows = self.hulls.iter().map(|hull| around(&hull.shadow()));
            self.outlines.iter().map(around).chain(shadows).collect::<Extent>().grown(BORDER)
        } else {
            layers.iter().map(|layer| layer.ground).chain(floors.iter().map(around)).collect()
        };
        let window = window(needed);
        if window.is_empty() {
            return Err(invalid("there are no tiles or collision shapes to make a map of"));
        }

        let mut canvas = Canvas::new(lattice, window)?;
        for layer in &layers {
            for tile in &layer.tiles {
                let stamp = &layer.stamps[tile.kind as usize];
                let moved =
                    |by: Cell| Cell::new(tile.cell.x.wrapping_add(by.x), tile.cell.y.wrapping_add(by.y));
                for &(cell, mark) in &stamp.marks {
                    match mark {
                        Mark::Ground => canvas.lay(moved(cell), stamp.terrain, tile.height),
                        Mark::Blocked => canvas.mark(moved(cell), mark),
                        Mark::Fence(other) => canvas.mark(moved(cell), Mark::Fence(moved(other))),
                    }
                }
            }
        }
        for floor in &floors {
            floor.cover(lattice, window, |cell, mark| canvas.mark(cell, mark))?;
        }
        for outline in &self.outlines {
            outline.block(lattice, window, |cell, mark| canvas.mark(cell, mark))?;
        }
        for hull in &self.hulls {
            let under = around(&hull.shadow()).intersection(window).rect()?;
            for height in under.cells().filter_map(|cell| canvas.baked.height(cell)).collect::<BTreeSet<_>>()
            {
                let Headroom { level, step, agent } = self.headroom;
                let bottom = base + f64::from(height) * level;
                hull.slice(bottom + step, bottom + level + agent).block(lattice, window, |cell, mark| {
                    if canvas.baked.height(cell) == Some(height) {
                        canvas.mark(cell, mark);
                    }
                })?;
            }
        }
        Ok(canvas.finish(if is_all_ground { 1 } else { self.empty_terrain }))
    }
}

/// A bake in the making.
struct Canvas {
    baked: Baked,
    has_ground: Vec<bool>,
    is_blocked: Vec<bool>,
}

impl Canvas {
    fn new(lattice: &Lattice, window: Extent) -> Result<Self> {
        let baked = Baked::new(*lattice, window.rect()?)?;
        let count = baked.terrain.len();
        Ok(Self { baked, has_ground: filled(count, false)?, is_blocked: filled(count, false)? })
    }

    fn lay(&mut self, cell: Cell, terrain: Option<u8>, height: i16) {
        let Some(index) = self.baked.index(cell) else { return };
        let Baked { terrain: terrains, heights, .. } = &mut self.baked;
        if !std::mem::replace(&mut self.has_ground[index], true) || height >= heights[index] {
            (terrains[index], heights[index]) = (terrain.unwrap_or(terrains[index]), height);
        }
    }

    fn mark(&mut self, cell: Cell, mark: Mark) {
        match (mark, self.baked.index(cell)) {
            (Mark::Ground, _) => self.lay(cell, None, 0),
            (Mark::Blocked, Some(index)) => self.is_blocked[index] = true,
            (Mark::Blocked, None) => (),
            (Mark::Fence(other), _) => self.baked.add_fence(cell, other),
        }
    }

    fn finish(mut self, empty_terrain: u8) -> Baked {
        let marks = self.has_ground.into_iter().zip(self.is_blocked);
        for (terrain, marks) in self.baked.terrain.iter_mut().zip(marks) {
            *terrain = match marks {
                (_, true) => 0,
                (true, false) => *terrain,
                (false, false) => empty_terrain,
            };
        }
        self.baked
    }
}
