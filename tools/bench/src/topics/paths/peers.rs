//! Other crates as finders, each set up as its documentation suggests for a large map, on one thread.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};
use wayfield::{Cell, Rect};
use wayfield_bench::{Finder, Result};
use wayfield_scenes::{Terrain, same_cost};

const STRAIGHT: u64 = 408;
const DIAGONAL: u64 = 577;
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const CHUNK_SIZE: usize = 32;

fn write(terrain: &mut Terrain, rect: Rect, values: &[u8]) {
    rect.cells().zip(values).for_each(|(cell, &value)| terrain.fill(cell.into(), value));
}

/// `pathfinding::astar`, under this library's rules.
pub struct Astar(pub Terrain);

impl Finder for Astar {
    fn find(&mut self, start: Cell, goal: Cell, cells: &mut Vec<Cell>) -> Result<()> {
        let at = |x, y| u64::from(self.0.at(Cell::new(x, y)));
        let moves = |&Cell { x, y }: &Cell| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let cost = at(x + dx, y + dy) * if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL };
                (cost > 0 && at(x + dx, y) > 0 && at(x, y + dy) > 0)
                    .then_some((Cell::new(x + dx, y + dy), cost))
            })
        };
        let estimate = |cell: &Cell| {
            let (across, down) = (u64::from(cell.x.abs_diff(goal.x)), u64::from(cell.y.abs_diff(goal.y)));
            across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
        };
        let found = pathfinding::prelude::astar(&start, moves, estimate, |&cell| cell == goal);
        cells.extend(found.into_iter().flat_map(|(path, _)| path));
        Ok(())
    }

    fn edit(&mut self, rect: Rect, terrain: &[u8]) -> Result<()> {
        write(&mut self.0, rect, terrain);
        Ok(())
    }

    fn accepts(&self, cost: f64, optimum: f64) -> bool {
        same_cost(cost, optimum)
    }
}

/// `grid_pathfinding`: jump point search, which knows no terrain costs.
pub struct JumpPoints(PathingGrid);

impl JumpPoints {
    pub fn new(terrain: &Terrain) -> Self {
        let mut grid = PathingGrid::new(terrain.bounds.width as usize, terrain.bounds.height as usize, false);
        terrain
            .bounds
            .cells()
            .filter(|&cell| terrain.at(cell) == 0)
            .for_each(|wall| grid.set(wall.x, wall.y, true));
        grid.generate_components();
        Self(grid)
    }
}

impl Finder for JumpPoints {
    fn find(&mut self, start: Cell, goal: Cell, cells: &mut Vec<Cell>) -> Result<()> {
        let path =
            self.0.get_path_single_goal(Point::new(start.x, start.y), Point::new(goal.x, goal.y), false);
        cells.extend(path.into_iter().flatten().map(|point| Cell::new(point.x, point.y)));
        Ok(())
    }

    fn edit(&mut self, rect: Rect, terrain: &[u8]) -> Result<()> {
        rect.cells().zip(terrain).for_each(|(cell, &value)| self.0.set(cell.x, cell.y, value == 0));
        self.0.update();
        Ok(())
    }

    fn accepts(&self, _: f64, _: f64) -> bool {
        true
    }
}

/// `hierarchical_pathfinding`: HPA*.
pub struct Hierarchical {
    terrain: Terrain,
    cache: PathCache<MooreNeighborhood>,
}

fn tile(cell: Cell) -> (usize, usize) {
    (cell.x as usize, cell.y as usize)
}

fn tile_costs(terrain: &Terrain) -> impl Fn((usize, usize)) -> isize + Sync {
    |(x, y)| match terrain.cells[y * terrain.bounds.width as usize + x] {
        0 => -1,
        cost => cost.into(),
    }
}

impl Hierarchical {
    pub fn new(terrain: &Terrain) -> Self {
        let (width, height) = (terrain.bounds.width as usize, terrain.bounds.height as usize);
        let (neighbours, config) =
            (MooreNeighborhood::new(width, height), PathCacheConfig::with_chunk_size(CHUNK_SIZE));
        Self {
            cache: PathCache::new((width, height), tile_costs(terrain), neighbours, config),
            terrain: terrain.clone(),
        }
    }
}

impl Finder for Hierarchical {
    fn find(&mut self, start: Cell, goal: Cell, cells: &mut Vec<Cell>) -> Result<()> {
        if let Some(path) = self.cache.find_path(tile(start), tile(goal), tile_costs(&self.terrain)) {
            cells.push(start);
            cells.extend(path.map(|(x, y)| Cell::new(x as i32, y as i32)));
        }
        Ok(())
    }

    fn edit(&mut self, rect: Rect, terrain: &[u8]) -> Result<()> {
        write(&mut self.terrain, rect, terrain);
        self.cache.tiles_changed(&rect.cells().map(tile).collect::<Vec<_>>(), tile_costs(&self.terrain));
        Ok(())
    }

    fn accepts(&self, _: f64, _: f64) -> bool {
        true
    }
}
