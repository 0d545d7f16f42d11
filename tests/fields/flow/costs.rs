//! Costs and arrows against the model's Dijkstra, and updated or lazy fields against fresh ones.

use super::request::{scene, seeds};
use wayfield::{
    Cell, Diagonals, Field, FieldCache, FieldGoal, FieldKey, FieldOptions, Goal, MapDesc, NO_STEPS, Point,
    Profile, Rect, Threats,
};
use wayfield_scenes::{Family, Features, Rng, World, field_costs, same_cost, with_each_kernel};

/// Everything that a field says of one cell, as text, so that equality is of bits.
fn reading(world: &World, field: &mut Field, cell: Cell) -> String {
    let (centre, floor) = (world.map.cell_to_world(cell).unwrap(), world.map.floor_at(cell).unwrap());
    let sample = field.sample(floor, Point::new(centre.x + 0.21, centre.y - 0.13));
    format!("{sample:?} {:?} {:?}", field.cost(cell), field.next(cell))
}

pub fn assert_same(world: &World, rng: &mut Rng, [field, fresh]: [&mut Field; 2], seed: u64) {
    for _ in 0..rng.usize(1..40) {
        let cell = world.random_cell(rng);
        assert_eq!(reading(world, field, cell), reading(world, fresh, cell), "seed {seed}, {cell}");
    }
    if field.is_complete() || rng.u8(..4) == 0 {
        assert!(field_costs(field) == field_costs(fresh), "seed {seed}");
    }
}

#[test]
fn costs_equal_dijkstra_and_arrows_are_cheapest_moves() {
    for seed in seeds(250) {
        let (_, _, world, request) = scene(seed, 50);
        let (mut field, expected) = (request.field(&world, false), request.expected(&world));
        for (cell, cost) in field.bounds().cells().zip(field_costs(&mut field)) {
            assert!(same_cost(cost.into(), expected[world.index(cell)]), "seed {seed}, {cell}: {cost}");
        }
        for (cell, &expected) in world.bounds.cells().zip(&expected) {
            let cost = field.cost(cell).unwrap();
            assert!(same_cost(cost, expected), "seed {seed}, {cell}: {cost}, not {expected}");
            let arrow_holds = match field.next(cell).unwrap() {
                None => cost.is_infinite(),
                Some(next) if next == cell => {
                    let is_at = |end: &FieldGoal| world.is_at(request.options.profile, end.goal.target, cell);
                    request.goals.iter().any(|end| is_at(end) && end.cost == cost)
                }
                Some(next) => {
                    let step = world.path_cost(request.options.profile, &[cell, next]).expect("a legal move");
                    let rest = field.cost(next).unwrap();
                    rest < cost && same_cost(step + rest, cost)
                }
            };
            assert!(arrow_holds, "seed {seed}, {cell}");
        }
    }
}

#[test]
fn an_updated_field_equals_a_fresh_one() {
    for seed in seeds(400) {
        let (mut rng, features, mut world, mut request) = scene(seed, 70);
        if rng.u8(..4) == 0 {
            request.goals.push(Goal::within(world.random_rect(&mut rng, 4), 2.5).into());
            request.goals.push(Goal::tagged(1).into());
        }
        let mut field = request.field(&world, rng.bool());
        for _ in 0..8 {
            (0..rng.u8(1..4)).for_each(|_| world.random_edit(&mut rng, features));
            let patch = world.random_rect(&mut rng, 30);
            match rng.u8(..12) {
                0 | 1 => world.map.set_tags(patch, &vec![rng.u32(..2); patch.cells().count()]).unwrap(),
                2 => world.map.set_profile(request.options.profile, &world.profiles[rng.usize(..2)]).unwrap(),
                _ => (),
            }
            assert_eq!(field.is_stale(&world.map), Ok(field.revision() < world.map.revision()));
            field.update(&world.map).unwrap();
            assert_eq!((field.is_stale(&world.map), field.revision()), (Ok(false), world.map.revision()));
            assert_same(&world, &mut rng, [&mut field, &mut request.field(&world, false)], seed);
        }
    }
}

#[test]
fn an_updated_flee_field_equals_a_fresh_one() {
    for seed in seeds(60) {
        let (mut rng, features, mut world, request) = scene(seed, 50);
        let cells = [world.random_cell(&mut rng), world.random_cell(&mut rng)];
        let threats = Threats { safe_distance: 12.0, ..Threats::new(&cells) };
        let mut field =
            Field::fleeing(&world.map, &threats, &FieldOptions { lazy: true, ..request.options.clone() })
                .unwrap();
        (0..3).for_each(|_| world.random_edit(&mut rng, features));
        field.update(&world.map).unwrap();
        let mut fresh = Field::fleeing(&world.map, &threats, &request.options).unwrap();
        assert_same(&world, &mut rng, [&mut field, &mut fresh], seed);
    }
}

#[test]
fn every_kernel_gives_the_same_bits() {
    for seed in seeds(150).map(|seed| seed + 1000) {
        let (_, _, world, request) = scene(seed, 70);
        let by_kernel = with_each_kernel(|_| {
            let mut field = request.field(&world, false);
            world.bounds.cells().map(|cell| field.cost(cell).unwrap()).collect::<Vec<_>>()
        });
        assert!(by_kernel.windows(2).all(|pair| pair[0] == pair[1]), "seed {seed}");
    }
}

/// Uniform cost has a kernel of its own, which counts from a base and leaves a tile alone if that will not do.
#[test]
fn every_kernel_gives_the_same_bits_over_wide_uniform_cost() {
    for seed in 0..72 {
        let (rng, family) = (&mut Rng::with_seed(seed), Family::ALL[seed as usize % Family::ALL.len()]);
        let (mut terrain, weight) = (family.generate(rng.i32(100..150), seed), rng.u8(1..5));
        terrain.cells.iter_mut().for_each(|cell| *cell *= weight);
        let profile = Profile {
            diagonals: [Diagonals::Strict, Diagonals::Never][rng.usize(..2)],
            ..Profile::default()
        };
        let map = terrain.map(&MapDesc { profile, ..MapDesc::default() }).unwrap();
        let mut patch = |side| {
            Rect::new(rng.i32(0..40), rng.i32(0..40), rng.i32(side / 2..side), rng.i32(side / 2..side))
        };
        let (bounds, part) = (patch(400), patch(60));
        map.fill_terrain(part, [weight, 1, 2][seed as usize / 6 % 3]).unwrap();
        let open: Vec<_> = terrain.bounds.cells().filter(|&cell| terrain.at(cell) > 0).collect();
        let goals: Vec<_> = (0..[1, 6][rng.usize(..2)])
            .map(|_| FieldGoal { cost: rng.u16(..400).into(), ..(*rng.choice(&open).unwrap()).into() })
            .collect();
        let ceiling = (rng.u8(..4) == 0).then(|| rng.u16(300..600).into());
        let options =
            FieldOptions { bounds: rng.bool().then_some(bounds), ceiling, ..FieldOptions::default() };
        let by_kernel = with_each_kernel(|_| field_costs(&mut Field::new(&map, &goals, &options).unwrap()));
        assert!(by_kernel.windows(2).all(|pair| pair[0] == pair[1]), "seed {seed}");
    }
}

#[test]
fn a_cache_never_changes_an_answer_and_keeps_its_budget() {
    let mut hits = 0;
    for seed in 0..40 {
        let (mut rng, features, mut world, _) = scene(seed, 50);
        let budget = [0, 30_000, 1 << 30][rng.usize(..3)];
        let (mut cache, twin) =
            (FieldCache::new(budget), World::random(&mut rng.fork(), 1, Features::default()));
        let goals = [(); 3].map(|()| world.random_cell(&mut rng));
        for _ in 0..30 {
            if rng.u8(..4) == 0 {
                world.random_edit(&mut rng, features);
                cache.with_field(&twin.map, &FieldKey::new(Goal::at(twin.bounds)), |_| Ok(())).unwrap();
            }
            let (goal, profile, cell) = (goals[rng.usize(..3)], rng.u32(..2), world.random_cell(&mut rng));
            let cached =
                cache.with_field(&world.map, &FieldKey { profile, ..FieldKey::new(goal) }, |field| {
                    Ok(reading(&world, field, cell))
                });
            let options = FieldOptions { profile, ..FieldOptions::default() };
            let mut fresh = Field::new(&world.map, &[goal.into()], &options).unwrap();
            assert_eq!(cached.unwrap(), reading(&world, &mut fresh, cell), "seed {seed}");
            assert!(cache.info().bytes <= budget);
        }
        assert!(budget < 1 << 30 || cache.info().misses <= 7);
        hits += cache.info().hits;
    }
    assert!(hits > 300);
}

#[test]
fn step_counts_equal_dijkstra_over_sides() {
    for seed in 0..100 {
        let (mut rng, _, world, _) = scene(seed, 40);
        let goals = [world.random_cell(&mut rng), world.random_cell(&mut rng)];
        let mut graph = world.graph(1);
        for (cell, moves) in world.bounds.cells().zip(&mut graph.moves) {
            let steps = world.steps(1, cell).into_iter().filter(|(to, _)| world.sides(cell).contains(to));
            *moves = steps.chain(world.hops(1, cell)).map(|(to, _)| (world.index(to), 1.0)).collect();
        }
        let open = goals.iter().filter(|&&goal| world.cell_cost(1, goal).is_some());
        let expected =
            graph.reversed().costs(&open.map(|&goal| (world.index(goal), 0.0)).collect::<Vec<_>>());
        let mut counts = vec![7; expected.len()];
        world.map.step_counts(1, &goals, &mut counts).unwrap();
        let count = |steps: f64| if steps.is_finite() { steps as u32 } else { NO_STEPS };
        assert!(expected.into_iter().map(count).eq(counts), "seed {seed}");
    }
}

#[test]
fn any_rectangle_of_a_lazy_field_reads_as_the_whole_does() {
    for seed in seeds(60) {
        let (mut rng, _, world, mut request) = scene(seed, 70);
        request.options.bounds = None;
        let (whole, rect) = (field_costs(&mut request.field(&world, false)), world.random_rect(&mut rng, 50));
        let mut part = vec![0.0; rect.cells().count()];
        request.field(&world, true).costs(rect, &mut part).unwrap();
        assert!(rect.cells().map(|cell| whole[world.index(cell)]).eq(part), "seed {seed}");
        assert!(request.field(&world, true).costs(Rect { width: 0, ..rect }, &mut []).is_ok());
    }
}
