//! Baking: from the tiles and collision shapes of a scene to the terrain, heights and thin walls of a map.

mod baked;
mod convex;
mod extent;
mod lattice;
mod layer;
mod outline;
mod tiles;

pub use baked::Baked;
pub use convex::hull_faces;
pub use extent::Extent;
pub use lattice::Lattice;
pub use layer::{Layer, Tile, TileKind};
pub use outline::{Hull, Outline, bounds_of};
pub use tiles::TileSet;

use crate::{filled, invalid};
use outline::Mark;
use wayfield::{Cell, Result};

/// The open cells round shapes that stand on no tiles.
const BORDER: i64 = 8;

/// All that was read from a scene, in the map's world.
pub struct Scene {
    /// The map's cells.
    pub lattice: Lattice,
    /// Where layers overlap, the terrain of the later counts.
    pub layers: Vec<Layer>,
    /// The shapes of a 2D scene.
    pub outlines: Vec<Outline>,
    /// The terrain of cells with no ground.
    pub empty_terrain: u8,
}

impl Scene {
    /// Bakes the cells that `window` chooses, given those that a map of the scene needs.
    pub fn bake(&self, window: impl FnOnce(Extent) -> Extent) -> Result<Baked> {
        let lattice = &self.lattice;
        let layers = self.layers.iter().map(|layer| layer.stamped(lattice)).collect::<Result<Vec<_>>>()?;
        let around = |outline: &Outline| lattice.cells_around(outline.0.iter().copied());
        let is_all_ground = layers.is_empty();
        let needed = if is_all_ground {
            self.outlines.iter().map(around).collect::<Extent>().grown(BORDER)
        } else {
            layers.iter().map(|layer| layer.ground).collect()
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
        for outline in &self.outlines {
            outline.block(lattice, window, |cell, mark| canvas.mark(cell, mark))?;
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
