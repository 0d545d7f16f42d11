//! The constrained Delaunay triangulation of one tile's open cells, in exact integers.
//!
//! A front that is monotone in x sweeps down the rows. A vertex is always joined to the one above it on the front,
//! which makes every vertical wall an edge; the front is filled in above each horizontal wall, which makes those
//! edges too. Lawson's flips then make the triangles Delaunay.

use super::TILE;
use crate::core::{Area, Pos};
use crate::grid::Surface;

/// No half-edge.
pub(super) const NONE: u16 = u16::MAX;

/// Which cells of a tile, and of a margin of one round it, are open. Coordinates are the tile's own.
pub(super) struct OpenCells {
    /// Cell (x, y) is bit x + 1 of row y + 1.
    rows: [u128; TILE as usize + 2],
    pub width: i32,
    pub height: i32,
}

impl OpenCells {
    pub fn new(surface: &Surface, area: Area) -> Self {
        let mut rows = [0; TILE as usize + 2];
        let window = area.grown(1).intersection(surface.area());
        for y in window.rows() {
            let weights = surface.weights.span(window, y).iter().rev();
            let bits = weights.fold(0u128, |bits, &weight| bits << 1 | u128::from(weight.is_open()));
            rows[(y - area.min.y + 1) as usize] = bits << (window.min.x - area.min.x + 1);
        }
        Self { rows, width: area.width(), height: area.height() }
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.rows[(pos.y + 1) as usize] >> (pos.x + 1) & 1 == 1
    }

    /// A bit for each x on line `y` where walls turn or meet the tile's border. Two tiles agree on their border.
    fn vertices(&self, y: i32) -> u128 {
        let (above, below) = (self.rows[y as usize], self.rows[y as usize + 1]);
        let upright = (above ^ above >> 1) | (below ^ below >> 1) | 1 | 1 << self.width;
        let level = (above ^ below) | (above ^ below) >> 1;
        let on_border = y == 0 || y == self.height;
        (if on_border { upright } else { upright & level }) & ((2 << self.width) - 1)
    }
}

/// Twice the signed area of a triangle. Polygons are wound so that it is positive.
pub(super) fn area(a: Pos, b: Pos, c: Pos) -> i32 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

fn is_in_circle(triangle: [Pos; 3], point: Pos) -> bool {
    let [a, b, c] = triangle;
    let lift = |pos: Pos| (pos.x - point.x).pow(2) + (pos.y - point.y).pow(2);
    lift(a) * area(point, b, c) + lift(b) * area(point, c, a) + lift(c) * area(point, a, b) > 0
}

/// Triangles as half-edges, three in a row to each.
#[derive(Default)]
pub(super) struct Triangles {
    pub from: Vec<Pos>,
    pub twin: Vec<u16>,
}

/// The half-edge `steps` after `edge` in its triangle.
pub(super) fn after(edge: u16, steps: u16) -> u16 {
    edge - edge % 3 + (edge + steps) % 3
}

/// The lower outline of what has been triangulated.
struct SweepFront {
    /// A bit for each x that has a vertex.
    columns: u128,
    y: [i32; TILE as usize + 1],
    /// The half-edge from each vertex's right-hand neighbour to it, if the ground above is open.
    edge: [u16; TILE as usize + 1],
}

impl SweepFront {
    fn at(&self, x: u32) -> Pos {
        Pos::new(x as i32, self.y[x as usize])
    }

    fn left_of(&self, x: u32) -> Option<u32> {
        (self.columns & ((1 << x) - 1)).checked_ilog2()
    }

    fn right_of(&self, x: u32) -> Option<u32> {
        Some(self.columns >> (x + 1)).filter(|&rest| rest != 0).map(|rest| x + 1 + rest.trailing_zeros())
    }
}

impl Triangles {
    pub fn new(cells: &OpenCells) -> Self {
        let mut triangles = Self::default();
        let mut front = SweepFront { columns: cells.vertices(0), y: [0; _], edge: [NONE; _] };
        for y in 1..=cells.height {
            let (mut vertices, mut before) = (cells.vertices(y), None);
            while vertices != 0 {
                let x = vertices.trailing_zeros();
                vertices &= vertices - 1;
                triangles.advance(cells, &mut front, x, y);
                let is_open = |y| cells.is_open(Pos::new(x as i32 - 1, y));
                if let Some(before) = before.replace(x)
                    && (y == cells.height || is_open(y - 1) != is_open(y))
                {
                    triangles.fill(cells, &mut front, before, x);
                }
            }
        }
        triangles.fatten();
        triangles
    }

    /// Puts a vertex on the front.
    fn advance(&mut self, cells: &OpenCells, front: &mut SweepFront, x: u32, y: i32) {
        let (new, left, right) = (Pos::new(x as i32, y), front.left_of(x), front.right_of(x));
        // Joins the new vertex to the front's edge from `a` to `b`.
        let mut join = |front: &SweepFront, a: u32, b: u32, on_left: u16| {
            self.add(cells, [front.at(a), front.at(b), new], [front.edge[a as usize], NONE, on_left])
        };
        if front.columns >> x & 1 == 1 {
            let mut upright = NONE;
            if let Some(left) = left {
                [_, upright, front.edge[left as usize]] = join(front, left, x, NONE);
            }
            if let Some(right) = right {
                front.edge[x as usize] = join(front, x, right, upright)[1];
            }
        } else {
            let (left, right) = left.zip(right).expect("the front spans the tile");
            [_, front.edge[x as usize], front.edge[left as usize]] = join(front, left, right, NONE);
        }
        front.columns |= 1 << x;
        front.y[x as usize] = y;
    }

    /// Clips ears until the front runs straight from `first` to `last`, which are its lowest vertices.
    fn fill(&mut self, cells: &OpenCells, front: &mut SweepFront, first: u32, last: u32) {
        let mut a = first;
        while let Some(b) = front.right_of(a).filter(|&b| b != last) {
            let c = front.right_of(b).expect("the last vertex is further right");
            let ear = [a, b, c].map(|x| front.at(x));
            if area(ear[0], ear[1], ear[2]) > 0 {
                let twins = [front.edge[a as usize], front.edge[b as usize], NONE];
                front.edge[a as usize] = self.add(cells, ear, twins)[2];
                front.columns &= !(1 << b);
                a = front.left_of(a).filter(|_| a != first).unwrap_or(first);
            } else {
                a = b;
            }
        }
    }

    /// Adds a triangle if it lies on open ground, and gives its half-edges.
    fn add(&mut self, cells: &OpenCells, corners: [Pos; 3], twins: [u16; 3]) -> [u16; 3] {
        let [a, b, c] = corners;
        if !cells.is_open(Pos::new((a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3)) {
            return [NONE; 3];
        }
        let edges = [0, 1, 2].map(|step| self.from.len() as u16 + step);
        self.from.extend(corners);
        self.twin.extend([NONE; 3]);
        edges.into_iter().zip(twins).for_each(|(edge, twin)| self.link(edge, twin));
        edges
    }

    fn link(&mut self, edge: u16, twin: u16) {
        self.twin[usize::from(edge)] = twin;
        if twin != NONE {
            self.twin[usize::from(twin)] = edge;
        }
    }

    fn fatten(&mut self) {
        let mut doubtful: Vec<u16> =
            (0..).zip(&self.twin).filter(|&(edge, &twin)| twin < edge).map(|(edge, _)| edge).collect();
        while let Some(edge) = doubtful.pop() {
            let twin = self.twin[usize::from(edge)];
            if twin == NONE {
                continue;
            }
            let (ours, theirs) = (after(edge, 2), after(twin, 2));
            let [a, b, c, d] = [edge, twin, ours, theirs].map(|edge| self.from[usize::from(edge)]);
            if is_in_circle([a, b, c], d) {
                (self.from[usize::from(edge)], self.from[usize::from(twin)]) = (d, c);
                let (past_ours, past_theirs) = (self.twin[usize::from(ours)], self.twin[usize::from(theirs)]);
                self.link(edge, past_theirs);
                self.link(twin, past_ours);
                self.link(ours, theirs);
                doubtful.extend([edge, after(edge, 1), twin, after(twin, 1)]);
            }
        }
    }
}
