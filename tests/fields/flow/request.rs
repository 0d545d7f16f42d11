//! Random requests for fields, and what the model says of them.

use super::walker::Walker;
use wayfield::{Field, FieldGoal, FieldOptions, Goal};
use wayfield_scenes::{Features, Rng, World};

pub struct Request {
    pub goals: Vec<FieldGoal>,
    pub options: FieldOptions,
}

impl Request {
    fn random(world: &World, rng: &mut Rng) -> Self {
        let profile = rng.u32(..2);
        let goal = |rng: &mut Rng| {
            let cell = world.random_open_cell(rng, profile).unwrap_or(world.random_cell(rng));
            let target = if rng.u8(..4) == 0 { world.random_rect(rng, 20) } else { cell.into() };
            FieldGoal {
                goal: Goal::at(target),
                cost: if rng.bool() { 0.0 } else { f64::from(rng.u8(..)) / 16.0 },
            }
        };
        let goals = (0..[1, 1, 3, 40][rng.usize(..4)]).map(|_| goal(rng)).collect();
        // No sum of steps comes close enough to such a ceiling for the rounding of root two to matter.
        let ceiling = (rng.u8(..4) == 0).then(|| f64::from(rng.u8(..30)) + 0.03);
        let bounds = (rng.u8(..4) == 0).then(|| world.random_rect(rng, 60));
        Self { goals, options: FieldOptions { profile, ceiling, bounds, ..FieldOptions::default() } }
    }

    pub fn field(&self, world: &World, lazy: bool) -> Field {
        Field::new(&world.map, &self.goals, &FieldOptions { lazy, ..self.options.clone() }).unwrap()
    }

    pub fn expected(&self, world: &World) -> Vec<f64> {
        let FieldOptions { profile, ceiling, bounds, .. } = self.options;
        let walker = Walker { world, profile, avoid: &self.options.avoid };
        let is_inside = |cell| bounds.is_none_or(|rect| rect.contains(cell)) && !walker.avoids(cell);
        let inside: Vec<_> = world.bounds.cells().map(is_inside).collect();
        let mut graph = world.graph(profile).reversed();
        graph.moves.iter_mut().for_each(|moves| moves.retain(|&(to, _)| inside[to]));
        let ends = self
            .goals
            .iter()
            .flat_map(|end| world.cells_at(profile, end.goal.target).map(|cell| (cell, end.cost)));
        let sources: Vec<_> = ends
            .filter(|&(cell, _)| inside[world.index(cell)])
            .map(|(cell, cost)| (world.index(cell), cost))
            .collect();
        let within = |cost: f64| if ceiling.is_some_and(|most| cost > most) { f64::INFINITY } else { cost };
        graph.costs(&sources).into_iter().map(within).collect()
    }
}

/// From this seed on, a scene has avoided cells and trial walls.
pub const FILTERED: u64 = 1 << 32;

/// So many seeds of scenes with no filter, and half as many with one.
pub fn seeds(count: u64) -> impl Iterator<Item = u64> {
    (0..count).chain(FILTERED..FILTERED + count / 2)
}

/// The model has any trial walls as obstacles, and the map does not.
pub fn scene(seed: u64, max_side: i32) -> (Rng, Features, World, Request) {
    let mut rng = Rng::with_seed(seed);
    let features = Features::any(&mut rng);
    let mut world = World::random(&mut rng, max_side, features);
    let mut request = Request::random(&world, &mut rng);
    if seed >= FILTERED {
        let count = world.bounds.cells().count().div_ceil([8, 40, 200][rng.usize(..3)]);
        request.options.avoid = (0..count).map(|_| world.random_cell(&mut rng)).collect();
        request.options.trial_walls = (0..rng.u8(..4)).map(|_| world.random_rect(&mut rng, 6)).collect();
        for cell in request.options.trial_walls.iter().flat_map(|wall| wall.cells()) {
            let index = world.index(cell);
            world.overlay[index].0 += 1;
        }
    }
    (rng, features, world, request)
}
