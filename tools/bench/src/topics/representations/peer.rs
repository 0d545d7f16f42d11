//! The `polyanya` crate, on its own triangulation of the walls' exact outlines, merged and baked.

use polyanya::{Coords, Mesh, Triangulation};
use wayfield::{Cell, Point};
use wayfield_scenes::Terrain;

pub struct Peer(Mesh);

impl Peer {
    /// The terrain must have one open region.
    pub fn new(terrain: &Terrain) -> Self {
        let corners = |outline: Vec<Cell>| outline.into_iter().map(|at| [at.x as f32, at.y as f32].into());
        let mut outlines = outlines(terrain).into_iter().map(corners);
        let outer: Vec<_> = outlines.next().expect("some cell is open").collect();
        let mut triangulation = Triangulation::from_outer_edges(&outer);
        triangulation.add_obstacles(outlines);
        let mut mesh = triangulation.as_navmesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        Self(mesh)
    }

    pub fn length(&self, from: Point, to: Point) -> f64 {
        let [from, to] = [from, to].map(|point| Coords::on_mesh([point.x, point.y].into()));
        self.0.path(from, to).map_or(f64::INFINITY, |path| path.length.into())
    }
}

/// The corners of each loop between open and blocked cells, the outermost first.
fn outlines(terrain: &Terrain) -> Vec<Vec<Cell>> {
    let is_open = |cell: Cell| terrain.bounds.contains(cell) && terrain.at(cell) > 0;
    let (mut is_traced, mut outlines) = (vec![false; terrain.cells.len()], Vec::new());
    for first in terrain.bounds.cells() {
        if !is_open(first) || is_open(Cell::new(first.x, first.y - 1)) || is_traced[terrain.index(first)] {
            continue;
        }
        // Walks through open cells with the wall on the side (dy, -dx).
        let (mut cell, mut dx, mut dy, mut outline) = (first, 1, 0, Vec::new());
        loop {
            is_traced[terrain.index(cell)] |= dx == 1;
            let corner = Cell::new(cell.x + (1 + dx + dy) / 2, cell.y + (1 + dy - dx) / 2);
            let ahead = Cell::new(cell.x + dx, cell.y + dy);
            let round = Cell::new(ahead.x + dy, ahead.y - dx);
            if !is_open(ahead) {
                outline.push(corner);
                (dx, dy) = (-dy, dx);
            } else if is_open(round) {
                outline.push(corner);
                (cell, dx, dy) = (round, dy, -dx);
            } else {
                cell = ahead;
            }
            if (cell, dx) == (first, 1) {
                break;
            }
        }
        outlines.push(outline);
    }
    outlines
}
