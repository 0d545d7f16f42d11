//! Seeded levels with all that bears on sight, kept both as a map and as plain tables.

use fastrand::Rng;
use std::collections::{HashMap, HashSet};
use wayfield::{
    Cell, Edge, Layout, Map, MapDesc, Obstacle, Point, Rect, Shape, SightDesc, SightHeights, SightShape,
    Tiling, Viewer,
};

const INF: f32 = f32::INFINITY;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub terrain: u8,
    pub ground: i16,
    pub tags: u32,
    pub floor: u32,
    pub has_crate: bool,
    pub has_smoke: bool,
}

pub struct Level {
    pub map: Map,
    pub tiling: Tiling,
    pub cells: HashMap<Cell, Tile>,
    /// Each is listed both ways.
    pub thin_walls: HashSet<(Cell, Cell)>,
    pub one_way_edges: Vec<(Cell, Cell)>,
    pub sight: SightDesc<'static>,
}

impl Level {
    pub fn random(rng: &mut Rng) -> Self {
        use Tiling::*;
        let tilings =
            [Square, Square, Square, Square, HexOddRows, HexEvenRows, HexOddColumns, HexEvenColumns];
        let (tiling, origin) = (pick(rng, &tilings), Cell::new(rng.i32(-9..9), rng.i32(-9..9)));
        let desc =
            MapDesc { width: rng.i32(6..19), height: rng.i32(6..19), origin, tiling, ..MapDesc::default() };
        let map = Map::with_desc(&desc).unwrap();
        if rng.u8(..4) == 0 {
            map.add_floor(Rect::new(origin.x + 2, origin.y + 1, 4, 4), &Layout::default()).unwrap();
        }
        let mut level = Self {
            map,
            tiling,
            cells: HashMap::new(),
            thin_walls: HashSet::new(),
            one_way_edges: Vec::new(),
            sight: random_sight(rng),
        };
        let shares = [(); 5].map(|()| pick(rng, &[0.0, 0.0, 0.05, 0.2]));
        let walls = pick(rng, &[0.0, 0.1, 0.35]);
        level.map.bounds().cells().for_each(|cell| level.furnish(cell, walls, shares, rng));
        level
    }

    fn furnish(
        &mut self,
        cell: Cell,
        walls: f32,
        [hills, tags, crates, smoke, fences]: [f32; 5],
        rng: &mut Rng,
    ) {
        let map = &self.map;
        let mut tile = Tile { terrain: 1, floor: map.floor_at(cell).unwrap(), ..Tile::default() };
        if rng.f32() < walls {
            tile.terrain = pick(rng, &[0, 0, 0, 2, 3]);
            map.set_cell(cell, tile.terrain).unwrap();
        }
        if rng.f32() < 2.0 * hills {
            tile.ground = rng.i16(-2..4);
            map.fill_heights(cell.into(), tile.ground).unwrap();
        }
        if rng.f32() < 2.0 * tags {
            tile.tags = pick(rng, &[1, 2, 2, 2, 2, 3, 4]);
            map.fill_tags(cell.into(), tile.tags).unwrap();
        }
        let mut spot = Shape::circle(map.cell_to_world(cell).unwrap(), 0.1);
        spot.pose.floor = tile.floor;
        (tile.has_crate, tile.has_smoke) = (rng.f32() < crates / 2.0, rng.f32() < smoke / 2.0);
        if tile.has_crate {
            map.add_obstacle(&Obstacle::blocking(spot.clone())).unwrap();
        }
        if tile.has_smoke {
            map.add_obstacle(&Obstacle::costing(spot, 1.0)).unwrap();
        }
        self.cells.insert(cell, tile);
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let (other, edge) =
                (Cell::new(cell.x + dx, cell.y + dy), pick(rng, &[Edge::Wall, Edge::Wall, Edge::Forward]));
            // Cells that share no side are refused.
            if rng.f32() < fences && map.set_edge(cell, other, edge).is_ok() {
                match edge {
                    Edge::Wall => self.thin_walls.extend([(cell, other), (other, cell)]),
                    _ => self.one_way_edges.push((cell, other)),
                }
            }
        }
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        let Rect { x, y, width, height } = self.map.bounds();
        Cell::new(x + rng.i32(0..width), y + rng.i32(0..height))
    }

    pub fn any_viewer(&self, rng: &mut Rng) -> Viewer {
        Viewer {
            eye_height: pick(rng, &[0.0, 0.5, 1.0, 2.5]),
            facing: Point::new(rng.i32(-2..3) as f32, rng.i32(-2..3) as f32),
            cone_angle: pick(rng, &[0.0, 0.0, 0.0, 0.0, 0.0, 10.0, 60.0, 90.0, 180.0, 270.0, 360.0f32])
                .to_radians(),
            ..Viewer::new(self.any_cell(rng), pick(rng, &[0.0, 1.0, 1.5, 5.0, 7.5, INF, INF, INF]))
        }
    }
}

fn random_sight(rng: &mut Rng) -> SightDesc<'static> {
    let is_low = rng.bool();
    let mut height =
        || if is_low { pick(rng, &[0.0, 0.5, 1.0, 3.0, INF]) } else { pick(rng, &[0.0, INF, INF]) };
    SightDesc {
        obstacle_height: height(),
        costly_obstacle_height: height(),
        thin_wall_height: height(),
        terrain_heights: if is_low {
            &[3.0, 0.0, 0.75, INF]
        } else {
            pick(rng, &[&[][..], &[0.0, 0.0, INF]])
        },
        opaque_tags: rng.u32(..2),
        clear_tags: 2 * rng.u32(..2),
        target_height: pick(rng, &[0.0, 0.5, 1.0]),
        heights: pick(
            rng,
            &[SightHeights::Line, SightHeights::Line, SightHeights::Cliffs, SightHeights::Ignored],
        ),
        shape: pick(rng, &[SightShape::Circle, SightShape::Square, SightShape::Diamond]),
        through_corners: rng.u8(..3) == 0,
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
