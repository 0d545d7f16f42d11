//! The moves that the library derives, against the model's, through random edits.

use wayfield_scenes::{Features, Rng, World, same_cost};

fn check(world: &World, profile: u32, seed: u64) {
    let mut costs = vec![0.0; world.bounds.cells().count()];
    world.map.cell_costs(profile, world.bounds, &mut costs).unwrap();
    for (cell, cost) in world.bounds.cells().zip(costs) {
        assert_eq!(
            f64::from(cost),
            world.cell_cost(profile, cell).unwrap_or(f64::INFINITY),
            "seed {seed}, {cell}"
        );
        let mut hops = world.hops(profile, cell);
        hops.sort_by(|a, b| a.1.total_cmp(&b.1));
        let cheapest =
            hops.iter().enumerate().filter(|(at, hop)| hops[..*at].iter().all(|other| other.0 != hop.0));
        let expected: Vec<_> =
            world.steps(profile, cell).into_iter().chain(cheapest.map(|(_, hop)| *hop)).collect();
        let found: Vec<_> = world.map.neighbours(profile, cell).unwrap().collect();
        let agree = expected.iter().all(|a| found.iter().any(|b| a.0 == b.0 && same_cost(a.1, b.1)));
        assert!(agree && found.len() == expected.len(), "seed {seed}, {cell}: {found:?}, not {expected:?}");
    }
}

#[test]
fn moves_match_the_model_after_every_edit() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let mut world = World::random(rng, 40, features);
        let profile = rng.u32(..2);
        for _ in 0..4 {
            check(&world, profile, seed);
            (0..3).for_each(|_| world.random_edit(rng, features));
        }
    }
}
