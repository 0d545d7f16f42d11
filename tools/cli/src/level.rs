//! A map that has been read, and plain copies of what it holds.

use crate::arguments::Place;
use crate::report::{point3_word, short};
use crate::tiled::Stagger;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use wayfield::{COST_STEP, Cell, Edge, Layout, Map, Point, Point3, Profile, Rect, Tiling};

/// A map whose profile 0 is the mover that was asked for.
pub struct Level {
    pub map: Map,
    /// A staggered Tiled map and its tiles, by whose coordinates the user knows the cells.
    pub staggered: Option<(Stagger, Rect)>,
}

impl From<Map> for Level {
    fn from(map: Map) -> Self {
        Self { map, staggered: None }
    }
}

impl Level {
    pub fn name_of(&self, cell: Cell) -> Cell {
        self.staggered.map_or(cell, |(stagger, _)| stagger.tile(cell))
    }

    pub fn cell_named(&self, name: Cell) -> Cell {
        self.staggered.map_or(name, |(stagger, _)| stagger.cell(name))
    }

    pub fn named_bounds(&self) -> Rect {
        self.staggered.map_or(self.map.bounds(), |(_, tiles)| tiles)
    }

    /// The cell that the value of a `flag` names, or with `world` lies in.
    pub fn place(&self, flag: &str, place: Place, world: bool) -> Result<Cell> {
        let [x, y] = match place {
            Place::Flat(pair) => pair,
            Place::OnLevel(point) => return self.stand(flag, point),
        };
        ensure!(!world || self.map.level().is_none(), "{flag} {x},{y} has no height; on a level, give X,Y,Z");
        let name = if world {
            self.name_of(self.map.world_to_cell(0, Point::new(x as f32, y as f32))?)
        } else {
            ensure!(
                x.fract() == 0.0 && y.fract() == 0.0,
                "{flag} {x},{y} is not a cell; add --world for a position"
            );
            Cell::new(x as i32, y as i32)
        };
        let Rect { x: left, y: top, width, height } = self.named_bounds();
        let (right, bottom) = (left + width - 1, top + height - 1);
        ensure!(
            self.named_bounds().contains(name),
            "{flag} {x},{y} is outside the map, whose cells run from {left},{top} to {right},{bottom}"
        );
        Ok(self.cell_named(name))
    }

    fn stand(&self, flag: &str, point: Point3) -> Result<Cell> {
        let given = format!("{flag} {}", point3_word(point));
        let level =
            self.map.level().with_context(|| format!("{given} is in 3D, but the map is not a level"))?;
        let reach = level.settings.agent_height;
        let found = self.map.locate(0, point, reach)?;
        Ok(found
            .with_context(|| {
                format!("{given} is not within {} of ground that the body fits on", short(reach))
            })?
            .cell)
    }
}

/// A map's shape, and what a one-cell body with profile 0's costs pays for each cell: infinity for a wall.
pub struct Sheet {
    pub bounds: Rect,
    pub tiling: Tiling,
    pub layout: Layout,
    pub costs: Vec<f32>,
}

impl Sheet {
    pub fn of(map: &Map) -> Result<Self> {
        let (bounds, mut costs) = (map.bounds(), per_cell(map, 0.0));
        with_body_size(map, 1, || Ok(map.cell_costs(0, bounds, &mut costs)?))?;
        Ok(Self { bounds, tiling: map.tiling(), layout: map.floor(0)?.1, costs })
    }
}

/// Runs `work` while profile 0 has another body size.
pub fn with_body_size<T>(map: &Map, body_size: u32, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let profile = map.profile(0)?;
    if profile.body_size == body_size {
        return work();
    }
    map.set_profile(0, &Profile { body_size, ..profile.clone() })?;
    let result = work();
    map.set_profile(0, &profile)?;
    result
}

pub fn per_cell<T: Clone>(map: &Map, value: T) -> Vec<T> {
    vec![value; map.bounds().width as usize * map.bounds().height as usize]
}

pub fn heights(map: &Map) -> Result<Vec<i16>> {
    let mut heights = per_cell(map, 0);
    map.heights(map.bounds(), &mut heights)?;
    Ok(heights)
}

/// The place of a cell in an array that goes row by row.
pub fn index(bounds: Rect, cell: Cell) -> usize {
    (cell.y - bounds.y) as usize * bounds.width as usize + (cell.x - bounds.x) as usize
}

pub fn enclosing(cells: impl IntoIterator<Item = Cell>) -> Option<Rect> {
    let join = |(a, b): (Cell, Cell), (c, d): (Cell, Cell)| {
        (Cell::new(a.x.min(c.x), a.y.min(c.y)), Cell::new(b.x.max(d.x), b.y.max(d.y)))
    };
    let (low, high) = cells.into_iter().map(|cell| (cell, cell)).reduce(join)?;
    let size = |low: i32, high: i32| high.saturating_sub(low).saturating_add(1);
    Some(Rect::new(low.x, low.y, size(low.x, high.x), size(low.y, high.y)))
}

/// The terrain whose default cost is nearest.
pub fn terrain_for(cost: f32) -> u8 {
    if cost.is_finite() { cost.round().clamp(1.0, 255.0) as u8 } else { 0 }
}

/// Gives a new map these costs, with 0 for a wall. A whole cost up to 255 is its own terrain, and any other
/// takes the highest terrain that is spare.
pub fn set_costs(map: &Map, costs: &[f32]) -> Result<()> {
    // Costs that the library cannot tell apart share a terrain. These steps are its finest, for a cost of 1/16.
    let steps = |cost: f32| {
        let size = 1 << ((f64::from(cost) / COST_STEP) as u32).clamp(1, 16).ilog2();
        (f64::from(cost) / (COST_STEP * COST_STEP) / f64::from(size)).round() as u32 * size
    };
    let mut terrains = BTreeMap::new();
    for run in costs.chunk_by(|a, b| a == b) {
        let own = run[0].round() as u8;
        terrains.insert(steps(run[0]), (steps(own.into()) == steps(run[0])).then_some(own));
    }
    let taken: Vec<u8> = terrains.values().flatten().copied().collect();
    let (mut spare, mut profile) =
        ((1..=255).rev().filter(|terrain| !taken.contains(terrain)), Profile::default());
    for (&steps, terrain) in terrains.iter_mut().filter(|(_, terrain)| terrain.is_none()) {
        let number = terrain.insert(spare.next().context("the map has over 255 different costs")?);
        profile.costs[usize::from(*number)] = (f64::from(steps) * COST_STEP * COST_STEP) as f32;
    }
    let terrain: Vec<u8> = costs.iter().map(|&cost| terrains[&steps(cost)].unwrap_or(0)).collect();
    map.set_profile(0, &profile)?;
    Ok(map.set_terrain(map.bounds(), &terrain)?)
}

/// The pairs of cells with a thin wall or a one-way edge between them.
pub fn thin_walls(map: &Map) -> Vec<(Cell, Cell)> {
    let bounds = map.bounds();
    let steps = &[(1, 0), (0, 1), (1, 1), (-1, 1)][..if map.tiling() == Tiling::Square { 2 } else { 4 }];
    let pairs =
        bounds.cells().flat_map(|at| steps.iter().map(move |(x, y)| (at, Cell::new(at.x + x, at.y + y))));
    // Cells that share no side are refused.
    pairs
        .filter(|&(from, to)| bounds.contains(to) && map.edge(from, to).is_ok_and(|it| it != Edge::Open))
        .collect()
}
