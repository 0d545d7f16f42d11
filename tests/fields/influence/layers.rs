//! What each operation makes of a layer.

use super::{distance, random_layer, scene};
use wayfield::{
    Blend, Cell, Diagonals, Falloff, Influence, InfluenceSource, Layout, MAX_INFLUENCE, Map, MapDesc, Point,
    Prefer, Query, RangeRequest, StampOptions, Tiling,
};
use wayfield_scenes::World;

const BLENDS: [Blend; 5] = [Blend::Add, Blend::Replace, Blend::Multiply, Blend::Min, Blend::Max];
const FALLOFFS: [Falloff; 4] = [Falloff::Linear, Falloff::Constant, Falloff::Quadratic, Falloff::Smooth];

fn blended(blend: Blend, old: f64, new: f64) -> f64 {
    match blend {
        Blend::Add => old + new,
        Blend::Multiply => old * new,
        Blend::Min => old.min(new),
        Blend::Max => old.max(new),
        _ => new,
    }
}

fn doubles(layer: &Influence) -> Vec<f64> {
    layer.values().iter().map(|&value| value.into()).collect()
}

#[track_caller]
fn assert_near(layer: &Influence, expected: &[f64], seed: u64) {
    for ((cell, &value), &expected) in layer.bounds().cells().zip(layer.values()).zip(expected) {
        let near = (f64::from(value) - expected).abs() <= 2e-4 * expected.abs().max(1.0);
        assert!(near, "seed {seed}: {cell} is {value}, not {expected}");
    }
}

fn floor(world: &World, cell: Cell) -> Option<u32> {
    world.map.floor_at(cell).ok()
}

#[test]
fn stamps_follow_straight_and_walking_distance() {
    for seed in 0..160 {
        let (mut rng, _, world, mut layer) = scene(seed);
        let profile = rng.bool().then(|| rng.u32(..2));
        let options =
            StampOptions { profile, falloff: FALLOFFS[rng.usize(..4)], blend: BLENDS[rng.usize(..5)] };
        let graph = profile.map(|profile| world.graph(profile));
        let (mut expected, mut sources) = (doubles(&layer), Vec::new());
        for _ in 0..3 {
            let Some(cell) = world.random_open_cell(&mut rng, profile.unwrap_or(0)) else { continue };
            // No sum of steps is near enough to such a radius for the rounding of root two to matter.
            let radius = f32::from(rng.u8(..14)) + if profile.is_some() { 0.03 } else { 0.0 };
            let strength = rng.f32() * 4.0 - 2.0;
            sources.push(InfluenceSource { cell, strength, radius });
            let straight = |to| {
                if floor(&world, to) == floor(&world, cell) { distance(&world, cell, to) } else { f64::MAX }
            };
            let distances = match &graph {
                Some(graph) => graph.costs(&[(world.index(cell), 0.0)]),
                None => world.bounds.cells().map(straight).collect(),
            };
            for (value, far) in expected.iter_mut().zip(distances).filter(|(_, far)| *far <= radius.into()) {
                let u = if far == 0.0 { 1.0 } else { 1.0 - far / f64::from(radius) };
                let share = match options.falloff {
                    Falloff::Linear => u,
                    Falloff::Quadratic => u * u,
                    Falloff::Smooth => u * u * (3.0 - 2.0 * u),
                    _ => 1.0,
                };
                *value = blended(options.blend, *value, f64::from(strength) * share);
            }
        }
        layer.stamp(&world.map, sources, &options).unwrap();
        assert_near(&layer, &expected, seed);
    }
}

#[test]
fn a_blocked_source_starts_beside_itself_and_jumps_no_wall() {
    let mut world = World::from_picture("..#.#../..#.#../..#....", Diagonals::Strict);
    let large = world.add_profile(wayfield::Profile { body_size: 2, ..Default::default() });
    let row = |profile, x, y| {
        let mut layer = Influence::new(&world.map).unwrap();
        let source = InfluenceSource { cell: Cell::new(x, y), strength: 4.0, radius: 4.0 };
        layer
            .stamp(&world.map, [source], &StampOptions { profile: Some(profile), ..Default::default() })
            .unwrap();
        layer.values()[..7].to_vec()
    };
    assert_eq!(row(0, 4, 0), [0.0, 0.0, 0.0, 3.0, 0.0, 3.0, 2.0]);
    assert_eq!(row(large, 1, 0), [3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(row(large, 3, 0), [0.0; 7]);
}

#[test]
fn obstacle_distance_is_that_of_the_nearest_blocked_cell() {
    for seed in 0..80 {
        let (mut rng, _, world, mut layer) = scene(seed);
        let (profile, mut beyond) = (rng.u32(..2), world.bounds);
        (beyond.x, beyond.y, beyond.width, beyond.height) =
            (beyond.x - 2, beyond.y - 2, beyond.width + 4, beyond.height + 4);
        let cells: Vec<_> = beyond
            .cells()
            .map(|cell| (cell, floor(&world, cell).filter(|_| world.cell_cost(profile, cell).is_some())))
            .collect();
        let nearest = |cell| {
            let own = floor(&world, cell);
            let blocked = cells.iter().filter(|(_, open_on)| *open_on != own);
            blocked.map(|&(other, _)| distance(&world, cell, other)).fold(f64::MAX, f64::min)
        };
        layer.set_obstacle_distance(&world.map, profile).unwrap();
        assert_near(&layer, &world.bounds.cells().map(nearest).collect::<Vec<_>>(), seed);
    }
}

#[test]
fn a_blur_exchanges_values_only_across_open_sides() {
    for seed in 0..120 {
        let (mut rng, _, world, mut layer) = scene(seed);
        let (profile, amount, passes) = (rng.bool().then(|| rng.u32(..2)), rng.f32(), rng.u32(..4));
        let touches = |a, b| match profile {
            Some(profile) => {
                [(a, b), (b, a)].iter().all(|&(a, b)| world.steps(profile, a).iter().any(|to| to.0 == b))
            }
            None => floor(&world, a) == floor(&world, b),
        };
        let neighbours =
            |cell| world.sides(cell).into_iter().filter(|&to| touches(cell, to)).collect::<Vec<_>>();
        let neighbours: Vec<_> = world.bounds.cells().map(neighbours).collect();
        let share = f64::from(amount) / if world.tiling == Tiling::Square { 5.0 } else { 7.0 };
        let mut expected = doubles(&layer);
        for _ in 0..passes {
            let old = expected.clone();
            for (value, neighbours) in expected.iter_mut().zip(&neighbours) {
                *value += share * neighbours.iter().map(|&to| old[world.index(to)] - *value).sum::<f64>();
            }
        }
        let total: f64 = doubles(&layer).iter().sum();
        layer.blur(&world.map, profile, amount, passes).unwrap();
        assert_near(&layer, &expected, seed);
        assert!((doubles(&layer).iter().sum::<f64>() - total).abs() <= 1e-5 * total, "seed {seed}");
    }
}

#[test]
fn arithmetic_is_cell_by_cell_and_spares_clones() {
    for seed in 0..40 {
        let (mut rng, _, world, mut layer) = scene(seed);
        let (other, before, blend) = (random_layer(&world, &mut rng), layer.clone(), BLENDS[rng.usize(..5)]);
        layer.combine(blend, [(&other, -1.5), (&before, 0.25)], 2.0).unwrap();
        layer.scale(0.5).unwrap();
        layer.clamp(-0.5, 2.5).unwrap();
        let expected = doubles(&before).into_iter().zip(doubles(&other));
        let expected = expected.map(|(own, other)| blended(blend, own, 2.0 - 1.5 * other + 0.25 * own));
        let mut expected: Vec<_> = expected.map(|value| (value / 2.0).clamp(-0.5, 2.5)).collect();
        let rect = world.random_rect(&mut rng, 9);
        let mut part = vec![0.0; rect.cells().count()];
        layer.get(rect, &mut part).unwrap();
        assert!(rect.cells().zip(part).all(|(cell, value)| f64::from(value) == expected[world.index(cell)]));
        layer.fill(rect, 7.0).unwrap();
        rect.cells().for_each(|cell| expected[world.index(cell)] = 7.0);
        assert_eq!(doubles(&layer), expected, "seed {seed}");
    }
}

#[test]
fn values_stop_at_the_limit_and_decay_to_zero() {
    let map = Map::new(3, 1).unwrap();
    let mut layer = Influence::new(&map).unwrap();
    layer.set(layer.bounds(), &[MAX_INFLUENCE, -MAX_INFLUENCE, 0.0]).unwrap();
    let same = layer.clone();
    layer.combine(Blend::Multiply, vec![(&same, MAX_INFLUENCE); 1000], 0.0).unwrap();
    assert_eq!(layer.values(), [MAX_INFLUENCE, MAX_INFLUENCE, 0.0]);
    let everywhere =
        InfluenceSource { cell: Cell::new(0, 0), strength: MAX_INFLUENCE, radius: f32::INFINITY };
    for profile in [None, Some(0)] {
        layer.stamp(&map, [everywhere], &StampOptions { profile, ..Default::default() }).unwrap();
        assert_eq!(layer.values(), [MAX_INFLUENCE; 3]);
    }
    (0..81).for_each(|_| layer.scale(-0.5).unwrap());
    assert!(layer.values().iter().all(|value| value.to_bits() == 0));
}

#[test]
fn the_gradient_of_a_plane_is_its_slope_in_the_world() {
    let shapes = [
        (Tiling::Square, false),
        (Tiling::Square, true),
        (Tiling::HexOddRows, false),
        (Tiling::HexEvenColumns, false),
    ];
    for (tiling, isometric) in shapes {
        let layout = Layout { cell_width: 2.0, cell_height: 0.5, isometric, ..Layout::default() };
        let map =
            Map::with_desc(&MapDesc { width: 7, height: 7, tiling, layout, ..MapDesc::default() }).unwrap();
        let (mut layer, wall) = (Influence::new(&map).unwrap(), Cell::new(3, 3));
        let cells: Vec<_> = map.bounds().cells().collect();
        let plane =
            cells.iter().map(|&cell| map.cell_to_world(cell).unwrap()).map(|at| 3.0 * at.x - 2.0 * at.y);
        layer.set(map.bounds(), &plane.collect::<Vec<_>>()).unwrap();
        map.set_cell(wall, 0).unwrap();
        for profile in [None, Some(0)] {
            let mut gradients = vec![Point::default(); cells.len()];
            layer.gradients(&map, profile, &cells, &mut gradients).unwrap();
            for (&cell, found) in cells.iter().zip(gradients) {
                let (x, y) = if cell == wall && profile.is_some() { (0.0, 0.0) } else { (3.0, -2.0) };
                assert!((found.x - x).abs() + (found.y - y).abs() < 1e-3, "{tiling:?} {cell}: {found}");
            }
            layer.fill(wall.into(), 1000.0).unwrap();
        }
    }
}

#[test]
fn the_best_cell_is_the_best_of_those_within_reach() {
    let mut query = Query::new();
    for seed in 0..80 {
        let (mut rng, _, world, layer) = scene(seed);
        let Some(start) = world.random_open_cell(&mut rng, 0) else { continue };
        let (budget, penalty) = (f64::from(rng.u8(..12)) + 0.03, f32::from(rng.u8(..3)) / 4.0);
        let costs = world.graph(0).costs(&[(world.index(start), 0.0)]);
        query.find_range(&world.map, &RangeRequest::new(start, budget)).unwrap();
        for (prefer, sign) in [(Prefer::Lowest, 1.0), (Prefer::Highest, -1.0)] {
            let badness = |at: usize| f64::from(sign * layer.values()[at]) + f64::from(penalty) * costs[at];
            let least =
                (0..costs.len()).filter(|&at| costs[at] <= budget).map(badness).fold(f64::MAX, f64::min);
            let (cell, value) = layer.best(query.range().unwrap(), prefer, penalty).unwrap().unwrap();
            let at = world.index(cell);
            assert!(
                costs[at] <= budget && badness(at) < least + 1e-4 && value == layer.values()[at],
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_kernel_gives_the_same_bits() {
    let run = |seed| {
        let (mut rng, _, world, mut layer) = scene(seed);
        let source = InfluenceSource { cell: world.random_cell(&mut rng), strength: 0.7, radius: 21.3 };
        let before = layer.clone();
        layer
            .stamp(&world.map, [source], &StampOptions { falloff: Falloff::Smooth, ..Default::default() })
            .unwrap();
        layer.blur(&world.map, Some(0), 0.9, 2).unwrap();
        layer.combine(Blend::Multiply, [(&before, 0.3), (&before, 1.1)], 0.1).unwrap();
        layer.scale(0.77).unwrap();
        (layer.values().iter().map(|value| value.to_bits()).collect::<Vec<_>>(), layer.to_cost(1.3).unwrap())
    };
    for seed in 0..20 {
        let results = wayfield_scenes::with_each_kernel(|_| run(seed));
        assert!(results.iter().all(|result| *result == results[0]), "seed {seed}");
    }
}
