//! Seeded maps whose costs, heights or links make a good path hard to find.

use crate::relief::relief;
use crate::{Family, Rng, Terrain};
use wayfield::{Cell, Diagonals, Link, Map, MapDesc, Profile, Rect, Tiling};

/// A kind of ground, and who walks on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landscape {
    /// Winding roads a cell wide, through ground of this cost.
    Roads(u8),
    /// The same on hexes.
    HexRoads(u8),
    /// The same for a mover with four neighbours.
    FourWayRoads(u8),
    /// Hills, with this cost for each unit climbed.
    Hills(f32),
    /// Trails, grass, woods and marsh, between lakes.
    Biomes,
    /// The same for a body two cells wide.
    WideBiomes,
    /// Any cost from 1 to 9 on each cell.
    Speckles,
    /// Rooms whose walls can be dug through, at 50 a cell.
    Mine,
    /// Open country with a teleporter between two random places for every 2,000 cells.
    Teleporters,
}

impl Landscape {
    /// One or two of each kind.
    pub const ALL: [Self; 11] = [
        Self::Roads(3),
        Self::Roads(255),
        Self::HexRoads(10),
        Self::FourWayRoads(10),
        Self::Hills(0.5),
        Self::Hills(10.0),
        Self::Biomes,
        Self::WideBiomes,
        Self::Speckles,
        Self::Mine,
        Self::Teleporters,
    ];

    /// A square map. Features keep their size whatever the side.
    pub fn map(self, side: i32, seed: u64) -> wayfield::Result<Map> {
        let (bounds, rng) = (Rect::new(0, 0, side, side), &mut Rng::with_seed(seed));
        let terrain = match self {
            Self::Roads(cost) | Self::HexRoads(cost) | Self::FourWayRoads(cost) => roads(bounds, cost, rng),
            Self::Hills(_) => Terrain::from_fn(bounds, |_| 1),
            Self::Biomes | Self::WideBiomes => Family::Country.generate(side, seed).with_costs(seed),
            Self::Speckles => Terrain::from_fn(bounds, |_| rng.u8(1..=9)),
            Self::Mine => {
                let rooms = Family::Rooms.generate(side, seed);
                Terrain::from_fn(bounds, |cell| if rooms.at(cell) == 0 { 50 } else { 1 })
            }
            Self::Teleporters => Family::Country.generate(side, seed),
        };
        let (mut profile, mut tiling) = (Profile::default(), Tiling::Square);
        match self {
            Self::HexRoads(_) => tiling = Tiling::HexOddRows,
            Self::FourWayRoads(_) => profile.diagonals = Diagonals::Never,
            Self::Hills(cost) => profile.ascent_cost = cost,
            Self::WideBiomes => profile.body_size = 2,
            _ => (),
        }
        let map = terrain.map(&MapDesc { tiling, profile, ..MapDesc::default() })?;
        if let Self::Hills(_) = self {
            let heights: Vec<_> =
                bounds.cells().map(|cell| (relief(seed, 64, 3, cell) * 60.0) as i16).collect();
            map.set_heights(bounds, &heights)?;
        }
        if self == Self::Teleporters {
            let open: Vec<_> = bounds.cells().filter(|&cell| terrain.at(cell) != 0).collect();
            for _ in 0..side * side / 2000 {
                let [from, to] = [(); 2].map(|()| open[rng.usize(..open.len())]);
                if from != to {
                    map.add_link(&Link::new(from, to, 2.0))?;
                }
            }
        }
        Ok(map)
    }
}

/// Towns in a loose grid, each joined to most of its neighbours by a road that wanders.
fn roads(bounds: Rect, cost: u8, rng: &mut Rng) -> Terrain {
    const SPACING: i32 = 70;
    let (mut terrain, across) = (Terrain::from_fn(bounds, |_| cost), bounds.width / SPACING + 1);
    let mut near = |line: i32| (line * SPACING + rng.i32(0..SPACING)).min(bounds.width - 1);
    let places = Rect::new(0, 0, across, across);
    let towns: Vec<_> = places.cells().map(|place| Cell::new(near(place.x), near(place.y))).collect();
    for (index, place) in places.cells().enumerate() {
        for (dx, dy) in [(1, 0), (0, 1)] {
            if places.contains(Cell::new(place.x + dx, place.y + dy)) && rng.u8(..5) > 0 {
                let (mut at, end) = (towns[index], towns[index + (dy * across + dx) as usize]);
                while at != end {
                    let (wide, high) = (end.x - at.x, end.y - at.y);
                    if rng.i32(0..wide.abs() + high.abs()) < wide.abs() {
                        at.x += wide.signum();
                    } else {
                        at.y += high.signum();
                    }
                    terrain.fill(at.into(), 1);
                }
            }
        }
    }
    terrain
}
