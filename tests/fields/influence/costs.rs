//! A layer as an extra cost.

use super::{random_layer, scene};
use wayfield::{Cell, Field, FieldOptions, Influence, Map, MapDesc, Mode, PathRequest, Query, Rect, Tiling};
use wayfield_scenes::{Graph, World, same_cost};

/// The model's moves, with each step costlier by its length times the greatest extra cost under the body.
fn graph_with(world: &World, profile: u32, layer: &Influence, scale: f32) -> Graph {
    let has_cheap_terrain =
        world.profiles[profile as usize].costs.iter().any(|&cost| cost > 0.0 && cost < 1.0);
    let onward = |from: Cell| {
        let steps = world.steps(profile, from).into_iter().map(move |(to, cost)| {
            let ground = world.cell_cost(profile, to).unwrap();
            let under = world.footprint(profile, to).into_iter().map(|cell| layer.value(cell).unwrap());
            let extra = (f64::from(under.fold(0.0, f32::max) * scale) * 256.0).round_ties_even() / 256.0;
            // It is kept in 16ths from 32 on, and throughout if no terrain costs under 1.
            let extra = if has_cheap_terrain && extra < 32.0 { extra } else { (extra * 16.0).round() / 16.0 };
            let length =
                if super::distance(world, from, to) > 1.1 { world.diagonal_length(profile) } else { 1.0 };
            (to, cost + length * extra.min(1024.0 - ground))
        });
        steps.chain(world.hops(profile, from)).map(|(to, cost)| (world.index(to), cost)).collect()
    };
    Graph { moves: world.bounds.cells().map(onward).collect() }
}

#[test]
fn a_path_is_the_cheapest_under_the_layer_as_it_is_now() {
    let mut query = Query::new();
    for seed in 0..60 {
        let (mut rng, _, world, mut layer) = scene(seed);
        let profile = rng.u32(..2);
        for _ in 0..3 {
            let Some(start) = world.random_open_cell(&mut rng, profile) else { continue };
            let scale = [0.0, 0.3, 1.0, 1.0, 500.0][rng.usize(..5)];
            let graph = graph_with(&world, profile, &layer, scale);
            let (costs, cost) = (graph.costs(&[(world.index(start), 0.0)]), layer.to_cost(scale).unwrap());
            layer.fill(world.random_rect(&mut rng, 20), f32::from(rng.u8(..9))).unwrap();
            for mode in [Mode::Fast, Mode::Optimal].repeat(3) {
                let (goal, partial) = (world.random_cell(&mut rng), rng.bool());
                let request = PathRequest {
                    profile,
                    mode,
                    partial,
                    influence: Some(&cost),
                    ..PathRequest::new(start, goal)
                };
                let info = query.find_path(&world.map, &request).unwrap();
                assert!(
                    same_cost(
                        info.cost,
                        world.cost_at(profile, if partial { info.end } else { goal }.into(), &costs)
                    ),
                    "seed {seed}"
                );
                let cells: Vec<_> = query.cells().map(|cell| world.index(cell)).collect();
                let price = |pair: &[usize]| {
                    graph.moves[pair[0]]
                        .iter()
                        .filter(|to| to.0 == pair[1])
                        .map(|to| to.1)
                        .fold(f64::MAX, f64::min)
                };
                assert!(
                    cells.is_empty() || same_cost(cells.windows(2).map(price).sum(), info.cost),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_field_keeps_its_influence_through_updates_until_given_another() {
    for seed in 0..60 {
        let (mut rng, features, mut world, mut layer) = scene(seed);
        let Some(goal) = world.random_open_cell(&mut rng, 0) else { continue };
        let mut scale = 2.0;
        let options =
            FieldOptions { influence: layer.to_cost(scale).ok(), lazy: rng.bool(), ..Default::default() };
        let mut field = Field::new(&world.map, &[goal.into()], &options).unwrap();
        for round in 0..5 {
            let ends: Vec<_> = world.cells_at(0, goal.into()).map(|cell| (world.index(cell), 0.0)).collect();
            let expected = graph_with(&world, 0, &layer, scale).reversed().costs(&ends);
            for (cell, expected) in world.bounds.cells().zip(expected) {
                assert!(same_cost(field.cost(cell).unwrap(), expected), "seed {seed}, round {round}: {cell}");
            }
            world.random_edit(&mut rng, features);
            if rng.bool() {
                field.update(&world.map).unwrap();
            } else {
                (layer, scale) = (random_layer(&world, &mut rng), [0.0, 0.3, 16.0][rng.usize(..3)]);
                field.set_influence(&world.map, layer.to_cost(scale).ok().filter(|_| scale > 0.0)).unwrap();
            }
        }
    }
}

#[test]
fn a_flee_field_pays_the_influence_too() {
    let map = Map::new(21, 1).unwrap();
    let mut layer = Influence::new(&map).unwrap();
    layer.fill(Rect::new(8, 0, 2, 1), 0.5).unwrap();
    let (threat, unit) = ([Cell::new(0, 0)], Cell::new(1, 0));
    let threats = wayfield::Threats::new(&threat);
    let mut field = Field::fleeing(&map, &threats, &FieldOptions::default()).unwrap();
    let plain = field.cost(unit).unwrap();
    field.set_influence(&map, layer.to_cost(1.0).ok()).unwrap();
    assert_eq!(field.cost(unit).unwrap(), plain + 1.0);
    map.set_cell(Cell::new(0, 0), 2).unwrap();
    field.update(&map).unwrap();
    assert_eq!(field.cost(unit).unwrap(), plain + 1.0);
}

#[test]
fn threads_share_one_layer_at_more_scales_than_it_keeps() {
    let map = Map::new(11, 1).unwrap();
    let mut layer = Influence::new(&map).unwrap();
    layer.fill(map.bounds(), 1.0).unwrap();
    let search = || {
        for scale in (0..60u8).map(|turn| f32::from(turn % 12)) {
            let cost = layer.to_cost(scale).unwrap();
            let request =
                PathRequest { influence: Some(&cost), ..PathRequest::new(Cell::new(0, 0), Cell::new(10, 0)) };
            assert_eq!(Query::new().find_path(&map, &request).unwrap().cost, 10.0 * f64::from(1.0 + scale));
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(search)));
}

#[test]
fn negative_costs_and_layers_of_other_maps_are_refused() {
    let desc = MapDesc { width: 4, height: 4, origin: Cell::new(-2, 5), ..MapDesc::default() };
    let mut layer = Influence::new(&Map::with_desc(&desc).unwrap()).unwrap();
    layer.fill(Cell::new(-1, 7).into(), -0.001).unwrap();
    for scale in [1.0, 1e-44] {
        assert!(layer.to_cost(scale).unwrap_err().to_string().contains("cell (-1, 7) is negative"));
    }
    assert!(layer.to_cost(f32::NAN).is_err());
    let cost = layer.to_cost(-1.0).unwrap();
    let request =
        PathRequest { influence: Some(&cost), ..PathRequest::new(Cell::new(0, 5), Cell::new(1, 5)) };
    let find = |desc: &MapDesc| Query::new().find_path(&Map::with_desc(desc).unwrap(), &request);
    assert_eq!(find(&desc).unwrap().cost, 1.0);
    for other in [
        MapDesc { height: 5, ..desc.clone() },
        MapDesc { origin: Cell::new(0, 5), ..desc.clone() },
        MapDesc { tiling: Tiling::HexOddRows, ..desc.clone() },
    ] {
        assert!(find(&other).unwrap_err().to_string().contains("does not fit the map"));
    }
}
