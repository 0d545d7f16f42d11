//! Seeded maps of the kinds that games and public benchmarks have.

use crate::relief::relief;
use crate::{Rng, Terrain};
use wayfield::{Cell, Rect};

/// A kind of generated map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Caverns joined by winding tunnels, as in a role-playing game.
    Caves,
    /// Open country with lakes and thickets, as in a strategy game.
    Country,
    /// Blocks of buildings between slanting streets.
    Streets,
    /// A grid of rooms with narrow doors.
    Rooms,
    /// A maze with corridors eight cells wide and one way between any two places.
    Maze,
    /// Single walls on a quarter of the cells.
    Noise,
    /// A maze with corridors one cell wide.
    Warren,
}

impl Family {
    /// Every family.
    pub const ALL: [Self; 7] =
        [Self::Caves, Self::Country, Self::Streets, Self::Rooms, Self::Maze, Self::Noise, Self::Warren];

    /// A square of walls (0) and open ground (1). Features keep their size whatever the side.
    pub fn generate(self, side: i32, seed: u64) -> Terrain {
        let (bounds, rng) = (Rect::new(0, 0, side, side), &mut Rng::with_seed(seed));
        match self {
            Self::Caves => Terrain::from_fn(bounds, |cell| is_cave(seed, cell).into()),
            Self::Country => Terrain::from_fn(bounds, |cell| is_country(seed, cell).into()),
            Self::Streets => streets(bounds, rng),
            Self::Rooms => rooms(bounds, rng),
            Self::Maze => maze(bounds, 8, rng),
            Self::Warren => maze(bounds, 1, rng),
            Self::Noise => Terrain::from_fn(bounds, |_| (rng.u8(..4) > 0).into()),
        }
    }
}

fn is_cave(seed: u64, cell: Cell) -> bool {
    let is_tunnel = |seed, span| (relief(seed, span, 3, cell) - 0.5).abs() < 0.028;
    relief(seed, 56, 4, cell) > 0.58 || is_tunnel(!seed, 110) || is_tunnel(seed, 170)
}

fn is_country(seed: u64, cell: Cell) -> bool {
    relief(seed, 100, 5, cell) < 0.6 && relief(!seed, 12, 2, cell) < 0.8
}

fn streets(bounds: Rect, rng: &mut Rng) -> Terrain {
    // The town is planned on a larger upright square, and then turned by the angle of a 7-24-25 triangle.
    let side = bounds.width * 5 / 4 + 1;
    let mut plan = Terrain::from_fn(Rect::new(0, 0, side, side), |_| 1);
    let mut plots = vec![plan.bounds];
    while let Some(plot) = plots.pop() {
        let long = plot.width.max(plot.height);
        if long > rng.i32(24..64) {
            let (street, first) = ((3 + long / 24).min(12), rng.i32(long / 3..=long / 2));
            let (skip, second) = (first + street, long - first - street);
            plots.extend(if plot.width == long {
                [Rect { width: first, ..plot }, Rect { x: plot.x + skip, width: second, ..plot }]
            } else {
                [Rect { height: first, ..plot }, Rect { y: plot.y + skip, height: second, ..plot }]
            });
        } else if rng.u8(..3) > 0 {
            plan.fill(plot, 0);
            let yard =
                Rect::new(plot.x + rng.i32(0..8), plot.y + rng.i32(0..8), plot.width / 2, plot.height / 2);
            plan.fill(yard, 1);
        }
    }
    Terrain::from_fn(bounds, |Cell { x, y }| {
        plan.at(Cell::new((24 * x + 7 * y) / 25, (24 * y + 7 * (bounds.width - x)) / 25))
    })
}

fn rooms(bounds: Rect, rng: &mut Rng) -> Terrain {
    const PITCH: i32 = 19;
    let mut terrain = Terrain::from_fn(bounds, |cell| (cell.x % PITCH > 0 && cell.y % PITCH > 0).into());
    for Cell { x, y } in bounds.cells().filter(|cell| cell.x % PITCH == 0 && cell.y % PITCH == 0) {
        let mut door = || (rng.i32(1..PITCH - 3), if rng.u8(..5) > 0 { rng.i32(1..=3) } else { 0 });
        let ((across, width), (down, height)) = (door(), door());
        terrain.fill(Rect::new(x + across, y, width, 1), 1);
        terrain.fill(Rect::new(x, y + down, 1, height), 1);
    }
    terrain
}

fn maze(bounds: Rect, corridor: i32, rng: &mut Rng) -> Terrain {
    let pitch = corridor + 1;
    let mut terrain = Terrain::from_fn(bounds, |_| 0);
    let mut trail = vec![Cell::new(0, 0)];
    terrain.fill(Rect::new(0, 0, corridor, corridor), 1);
    while let Some(&Cell { x, y }) = trail.last() {
        let around =
            [(pitch, 0), (-pitch, 0), (0, pitch), (0, -pitch)].map(|(dx, dy)| Cell::new(x + dx, y + dy));
        let undug: Vec<Cell> =
            around.into_iter().filter(|&next| bounds.contains(next) && terrain.at(next) == 0).collect();
        if let Some(next) = rng.choice(undug) {
            let (width, height) = (corridor + (next.x - x).abs(), corridor + (next.y - y).abs());
            terrain.fill(Rect::new(x.min(next.x), y.min(next.y), width, height), 1);
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    terrain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_one_map_with_walls_and_room_to_move() {
        for family in Family::ALL {
            let terrain = family.generate(256, 1);
            let open =
                terrain.cells.iter().filter(|&&cell| cell == 1).count() as f64 / terrain.cells.len() as f64;
            assert!((0.25..0.95).contains(&open), "{family:?} is {open} open");
            assert!(terrain == family.generate(256, 1) && terrain != family.generate(256, 2));
            assert_eq!(family.generate(1, 1).cells.len(), 1);
        }
    }

    #[test]
    fn costs_keep_the_walls() {
        let terrain = Family::Rooms.generate(256, 1);
        let costs = terrain.with_costs(1).cells;
        assert!(terrain.cells.iter().zip(&costs).all(|(&plain, &cost)| (plain == 0) == (cost == 0)));
        assert!([1, 3, 5, 9].iter().all(|cost| costs.contains(cost)));
    }
}
