//! Fences: lines and thin shapes that run between cells, and become thin walls.
//!
//! A fence cuts each step, from a cell's centre to a neighbour's, that it crosses. So no path gets past it, on
//! any tiling and however roughly it was drawn. A line that comes near a centre is no fence, and blocks cells.

use super::cover::encloses;
use super::outline::Outline;
use crate::level::index;
use anyhow::Result;
use wayfield::{Cell, Edge, Layout, Map, MapDesc, Point, Rect, Shape};

/// A fence keeps this share of a step away from each centre: a quarter, less a little for rounding.
const CLEARANCE: f64 = 0.249;
/// In cells, the greatest mean thickness of a polygon that is a fence, and the least length of its longest side.
const THICKEST: f32 = 0.3;
const SHORTEST: f32 = 0.75;

/// Two cells that share a side. The second may be outside the map.
type Step = (Cell, Cell);

pub struct Fences {
    cell_size: f32,
    /// For each [`parity`] of cell, the way to each neighbour in cells and in the world.
    ways: [Vec<(Cell, [f64; 2])>; 4],
    /// The steps that are cut, with repeats.
    cut: Vec<Step>,
}

fn parity(cell: Cell) -> usize {
    (cell.x & 1 | (cell.y & 1) << 1) as usize
}

impl Fences {
    pub fn new(map: &Map) -> Result<Self> {
        let layout = Layout { origin: Point::default(), ..map.floor(0)?.1 };
        let desc = MapDesc { width: 4, height: 4, tiling: map.tiling(), layout, ..MapDesc::default() };
        let (probe, mut ways) = (Map::with_desc(&desc)?, <[Vec<_>; 4]>::default());
        for cell in Rect::new(1, 1, 2, 2).cells() {
            // Only cells that share a side have an edge.
            for other in probe.bounds().cells().filter(|&other| probe.edge(cell, other).is_ok()) {
                let way = offset(probe.cell_to_world(cell)?, probe.cell_to_world(other)?);
                ways[parity(cell)].push((Cell::new(other.x - cell.x, other.y - cell.y), way));
            }
        }
        Ok(Self { cell_size: layout.cell_width.min(layout.cell_height), ways, cut: Vec::new() })
    }

    /// Keeps the fences of an outline, and returns the parts of it that are not fences.
    pub fn take(&mut self, map: &Map, outline: Outline) -> Result<Vec<Outline>> {
        let sides = outline.sides();
        let is_point = sides.iter().all(|(from, to)| from == to);
        if is_point || outline.closed && !is_thin(&sides, self.cell_size) {
            return Ok(vec![outline]);
        }
        let (mut steps, mut rest) = (Vec::new(), Vec::new());
        for &(from, to) in &sides {
            match self.crossed(map, from, to)? {
                Some(crossed) => steps.extend(crossed),
                None => rest.push(Outline { points: vec![from, to], closed: false }),
            }
        }
        let holds = |cell| map.cell_to_world(cell).is_ok_and(|centre| encloses(&sides, centre));
        if outline.closed
            && (!rest.is_empty() || steps.is_empty() || steps.iter().any(|&(a, b)| holds(a) || holds(b)))
        {
            return Ok(vec![outline]);
        }
        self.cut.extend(steps);
        Ok(rest)
    }

    /// The steps that a line crosses, unless it comes near a centre.
    fn crossed(&self, map: &Map, from: Point, to: Point) -> Result<Option<Vec<Step>>> {
        let (mut steps, line) = (Vec::new(), offset(from, to));
        // A little thickness takes in the cells on both sides of a line that is exactly on their edge.
        for cell in map.shape_cells(&Shape::segment(from, to, self.cell_size / 16.0))? {
            let centre = map.cell_to_world(cell)?;
            if [from, to].into_iter().any(|end| is_near_centre(map, cell, centre, end)) {
                return Ok(None);
            }
            for &(by, way) in &self.ways[parity(cell)] {
                // Parallel lines give no finite shares.
                let [along_way, along_line] =
                    [line, way].map(|it| cross(offset(centre, from), it) / cross(way, line));
                if !(-1e-4..=1.0 + 1e-4).contains(&along_line) {
                    continue;
                }
                if along_way.abs() < CLEARANCE {
                    return Ok(None);
                }
                if (CLEARANCE..=1.0).contains(&along_way) {
                    steps.push((cell, Cell::new(cell.x + by.x, cell.y + by.y)));
                }
            }
        }
        Ok(Some(steps))
    }

    /// Makes thin walls of the fences that border open ground, and counts them. A cost of 0 is a wall.
    pub fn build(self, map: &Map, costs: &[f32]) -> Result<usize> {
        let bounds = map.bounds();
        let at = |cell| index(bounds, cell);
        let is_needed = |&(a, b): &Step| bounds.contains(b) && (costs[at(a)] != 0.0 || costs[at(b)] != 0.0);
        let wall = |(a, b)| if at(a) < at(b) { (a, b, Edge::Wall) } else { (b, a, Edge::Wall) };
        let mut edges: Vec<_> = self.cut.into_iter().filter(is_needed).map(wall).collect();
        edges.sort_by_key(|&(a, b, _)| (at(a), at(b)));
        edges.dedup();
        map.set_edges(&edges)?;
        Ok(edges.len())
    }
}

fn is_thin(sides: &[(Point, Point)], cell_size: f32) -> bool {
    let lengths = sides.iter().map(|&(from, to)| offset(from, to)).map(|[x, y]| (x * x + y * y).sqrt());
    let twice_area: f64 = sides.iter().map(|&(a, b)| cross(offset(sides[0].0, a), offset(a, b))).sum();
    twice_area.abs() <= f64::from(THICKEST * cell_size) * lengths.clone().sum::<f64>()
        && lengths.fold(0.0, f64::max) >= f64::from(SHORTEST * cell_size)
}

/// Whether a point is in the middle half of a cell, and so still in the cell at twice its distance.
fn is_near_centre(map: &Map, cell: Cell, centre: Point, point: Point) -> bool {
    let [x, y] = offset(centre, point).map(|it| (it * 0.5 / CLEARANCE) as f32);
    map.world_to_cell(0, Point::new(centre.x + x, centre.y + y)).is_ok_and(|found| found == cell)
}

fn offset(from: Point, to: Point) -> [f64; 2] {
    [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)]
}

fn cross(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}
