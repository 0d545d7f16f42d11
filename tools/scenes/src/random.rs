//! Seeded random worlds and edits.

use crate::{Rng, World};
use wayfield::{Cell, DiagonalCost, Diagonals, Edge, Layout, Link, MapDesc, Point, Profile, Rect, Tiling};

/// What a random world may hold besides walls. The diagonal rule and the cell origin always vary.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// Terrain costs, with a random table.
    pub costs: bool,
    /// One of the hex tilings.
    pub hex: bool,
    /// Bodies larger than a cell.
    pub sizes: bool,
    /// Heights, climbing limits and slope costs.
    pub heights: bool,
    /// Thin walls and one-way edges.
    pub edges: bool,
    /// Links.
    pub links: bool,
    /// A second floor, far from the ground in the world.
    pub floors: bool,
    /// Diagonal steps that cost 1 or 1.5.
    pub diagonal_costs: bool,
}

impl Features {
    /// A random mix, with each feature about one time in three.
    pub fn any(rng: &mut Rng) -> Self {
        let [costs, hex, sizes, heights, edges, links, floors] =
            [2, 4, 4, 3, 3, 3, 6].map(|odds| rng.u8(..odds) == 0);
        Self { costs, hex, sizes, heights, edges, links, floors, diagonal_costs: aside(rng).bool() }
    }
}

impl World {
    /// A random world of up to `max_side` cells a side, with two profiles.
    pub fn random(rng: &mut Rng, max_side: i32, features: Features) -> Self {
        // Sizes round a multiple of 16 test the sectors' edges.
        let mut side = || {
            if rng.bool() {
                rng.i32(1..=max_side)
            } else {
                (rng.i32(1..=4) * 16 + rng.i32(-1..=2)).min(max_side)
            }
        };
        let (width, height) = (side(), side());
        let hexes = [Tiling::HexOddRows, Tiling::HexEvenRows, Tiling::HexOddColumns, Tiling::HexEvenColumns];
        let tiling = if features.hex { hexes[rng.usize(..4)] } else { Tiling::Square };
        let origin = Cell::new(rng.i32(-40..40), rng.i32(-40..40));
        let profile = random_profile(rng, features);
        let mut world = Self::new(&MapDesc { width, height, origin, tiling, profile, ..MapDesc::default() });
        world.add_profile(random_profile(rng, features));
        if features.floors {
            let rect = world.random_rect(rng, max_side / 2 + 1);
            world.add_floor(rect, &Layout { origin: Point::new(500.0, 500.0), ..Layout::default() });
        }
        let noise = [0.0, 0.02, 0.1, 0.3][rng.usize(..if features.sizes { 2 } else { 4 })];
        let terrain: Vec<u8> = world.bounds.cells().map(|_| u8::from(rng.f64() >= noise)).collect();
        world.set_terrain(world.bounds, &terrain);
        for _ in 0..rng.i32(0..=4 + width * height / 60) {
            world.random_edit(rng, features);
        }
        world
    }

    /// Any cell of the map.
    pub fn random_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(
            self.bounds.x + rng.i32(0..self.bounds.width),
            self.bounds.y + rng.i32(0..self.bounds.height),
        )
    }

    /// A cell where the profile fits, unless such cells are too rare to hit on.
    pub fn random_open_cell(&self, rng: &mut Rng, profile: u32) -> Option<Cell> {
        (0..100).map(|_| self.random_cell(rng)).find(|&cell| self.cell_cost(profile, cell).is_some())
    }

    /// A rectangle inside the map, of up to `max_side` cells a side.
    pub fn random_rect(&self, rng: &mut Rng, max_side: i32) -> Rect {
        let Cell { x, y } = self.random_cell(rng);
        let Rect { x: left, y: top, width, height } = self.bounds;
        Rect::new(
            x,
            y,
            rng.i32(1..=max_side).min(left + width - x),
            rng.i32(1..=max_side).min(top + height - y),
        )
    }

    /// Makes one random edit of a kind that `features` allows.
    pub fn random_edit(&mut self, rng: &mut Rng, features: Features) {
        let patch = self.random_rect(rng, 12);
        let long = self.random_rect(rng, 40);
        let line = if rng.bool() { Rect { width: 1, ..long } } else { Rect { height: 1, ..long } };
        match rng.u8(..10) {
            0 | 1 if features.costs => self.fill(if rng.bool() { patch } else { line }, rng.u8(1..=9)),
            2 | 3 if features.heights => {
                let (base, roughness) = (rng.i16(-3..=3), rng.i16(0..=2));
                self.set_heights(
                    patch,
                    &patch.cells().map(|_| base + rng.i16(0..=roughness)).collect::<Vec<_>>(),
                );
            }
            4 | 5 if features.edges => {
                let edge = [Edge::Open, Edge::Wall, Edge::Forward, Edge::Backward][rng.usize(..4)];
                let side = rng.usize(..4);
                for from in line.cells() {
                    let to = self.sides(from)[side];
                    if self.bounds.contains(to) {
                        self.set_edge(from, to, edge);
                    }
                }
            }
            6 if features.links => self.random_link_edit(rng),
            7 => self.fill(patch, 1),
            8 => self.fill(line, 0),
            _ => self.fill(self.random_rect(rng, 4), rng.u8(..=1)),
        }
    }

    fn random_link_edit(&mut self, rng: &mut Rng) {
        if !self.links.is_empty() && rng.u8(..3) == 0 {
            let (id, link) = self.links.swap_remove(rng.usize(..self.links.len()));
            if rng.bool() {
                self.map.remove_link(id).expect("a live link");
            } else {
                self.map.set_link_enabled(id, !link.enabled).expect("a live link");
                self.links.push((id, Link { enabled: !link.enabled, ..link }));
            }
            return;
        }
        let (from, to) = (self.random_cell(rng), self.random_cell(rng));
        if from != to {
            let link = Link::new(from, to, f64::from(rng.u8(1..=80)) / 4.0);
            self.add_link(Link {
                two_way: rng.bool(),
                profiles: rng.u64(1..=3),
                user_id: rng.u64(..1000),
                ..link
            });
        }
    }
}

/// A generator that takes nothing from `rng`, so that a seed gives the same map at any diagonal cost.
fn aside(rng: &Rng) -> Rng {
    Rng::with_seed(!rng.get_seed())
}

fn random_profile(rng: &mut Rng, features: Features) -> Profile {
    let rules =
        [Diagonals::Strict, Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never];
    let mut profile = Profile { diagonals: rules[rng.usize(..rules.len())], ..Profile::default() };
    if features.costs && rng.bool() {
        profile.costs[1] = [0.25, 1.0, 3.0][rng.usize(..3)];
        profile.costs[2..10].fill_with(|| [0.0, 0.0625, 0.5, 1.5, 2.0, 7.0, 255.0, 1024.0][rng.usize(..8)]);
    }
    if features.diagonal_costs {
        profile.diagonal_cost =
            [DiagonalCost::One, DiagonalCost::One, DiagonalCost::OneAndAHalf][aside(rng).usize(..3)];
    }
    if features.sizes {
        profile.body_size = rng.u32(1..=3);
    }
    if features.heights {
        [profile.max_step_up, profile.max_step_down] = [(); 2].map(|()| rng.bool().then(|| rng.u16(..3)));
        [profile.ascent_cost, profile.descent_cost] = [(); 2].map(|()| [0.0, 0.0, 0.25, 2.0][rng.usize(..4)]);
    }
    profile
}
