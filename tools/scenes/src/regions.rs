//! Compares every answer of the region labels with the model's graph.

use crate::{Features, Graph, Rng, World};
use wayfield::{Cell, Rect, Tiling};

/// Checks a random world as it is edited, and then its twin made afresh.
pub fn check_under_edits(seed: u64, max_side: i32, features: impl Fn(&mut Rng) -> Features) {
    let rng = &mut Rng::with_seed(seed);
    let features = features(rng);
    let (mut world, profile) = (World::random(rng, max_side, features), rng.u32(..2));
    println!("seed {seed}: {features:?}");
    for _ in 0..3 {
        for _ in 0..rng.u8(1..12) {
            // Asking makes the labels catch up, so that repairs build on repairs.
            world.map.cell_region(profile, world.random_cell(rng)).unwrap();
            world.random_edit(rng, features);
        }
        let graph = world.graph(profile);
        check_regions(&world, profile, &graph, rng);
        (0..4).for_each(|_| check_reach(&world, profile, &graph, rng));
    }
    let (twin, from, seed) = (world.rebuilt(), world.random_cell(rng), rng.u64(..));
    let answers = |world: &World| {
        let map = &world.map;
        (
            regions(world, profile, world.bounds),
            map.flood_fill(profile, from, None),
            map.random_reachable_cell(profile, from, None, seed),
        )
    };
    assert_eq!(answers(&world), answers(&twin));
}

fn regions(world: &World, profile: u32, rect: Rect) -> Vec<u32> {
    let mut regions = vec![u32::MAX; rect.cells().count()];
    world.map.cell_regions(profile, rect, &mut regions).unwrap();
    regions
}

fn check_regions(world: &World, profile: u32, graph: &Graph, rng: &mut Rng) {
    let cells: Vec<Cell> = world.bounds.cells().collect();
    // A cell's moves are its steps and then its links.
    let steps: Vec<_> = (graph.moves.iter().zip(&cells))
        .map(|(moves, &cell)| &moves[..moves.len() - world.hops(profile, cell).len()])
        .collect();
    let mut expected = vec![0; cells.len()];
    for first in (0..cells.len()).filter(|&first| world.cell_cost(profile, cells[first]).is_some()) {
        let mut open = vec![first];
        while let Some(index) = open.pop() {
            if expected[index] == 0 {
                expected[index] = first as u32 + 1;
                let onward = steps[index].iter().map(|step| step.0);
                open.extend(onward.filter(|&next| steps[next].iter().any(|back| back.0 == index)));
            }
        }
    }
    assert_eq!(regions(world, profile, world.bounds), expected);
    let rect = world.random_rect(rng, 20);
    for (cell, region) in rect.cells().zip(regions(world, profile, rect)) {
        assert_eq!([region, world.map.cell_region(profile, cell).unwrap()], [expected[world.index(cell)]; 2]);
    }
}

fn check_reach(world: &World, profile: u32, graph: &Graph, rng: &mut Rng) {
    let (map, from) = (&world.map, world.random_cell(rng));
    let is_open = |cell| world.cell_cost(profile, cell).is_some();
    let (costs, can_start) = (graph.costs(&[(world.index(from), 0.0)]), is_open(from));
    let is_reached = |cell| can_start && costs[world.index(cell)].is_finite();
    let cells: Vec<Cell> = world.bounds.cells().collect();
    let mut answers = vec![false; cells.len()];
    map.are_reachable(profile, from, &cells, &mut answers).unwrap();
    assert!(cells.iter().map(|&cell| is_reached(cell)).eq(answers));
    for to in (0..8).map(|_| world.random_cell(rng)) {
        assert_eq!(map.is_reachable(profile, from, to), Ok(is_reached(to)));
    }

    let corner = world.random_cell(rng);
    for within in [None, Some(Rect::new(corner.x - 9, corner.y - 9, rng.i32(0..40), rng.i32(0..40)))] {
        let is_listed = |cell: &Cell| is_reached(*cell) && within.is_none_or(|rect| rect.contains(*cell));
        let flooded: Vec<Cell> = cells.iter().copied().filter(is_listed).collect();
        assert_eq!(map.flood_fill(profile, from, within).unwrap(), flooded);
        let drawn = map.random_reachable_cell(profile, from, within, rng.u64(..)).unwrap();
        assert!(drawn.map_or(flooded.is_empty(), |cell| flooded.contains(&cell)));
    }

    let floor = rng.u32(..map.floor_count());
    let on_floor = cells.iter().copied().filter(|&cell| map.floor_at(cell) == Ok(floor) && is_open(cell));
    let on_floor: Vec<Cell> = on_floor.collect();
    for spread in [0, 0, 0, 5, 100, 1 << 28] {
        let near = world.random_cell(rng);
        let target = Cell::new(near.x + rng.i32(-spread..=spread), near.y + rng.i32(-spread..=spread));
        for from in [None, Some(from)] {
            let candidates = on_floor.iter().copied().filter(|&cell| from.is_none() || is_reached(cell));
            let expected = candidates.min_by_key(|&cell| squared_distance(world.tiling, cell, target));
            assert_eq!(map.nearest_open_cell(profile, floor, target, from), Ok(expected), "to {target}");
        }
    }
}

/// Four times the squared distance between two centres.
fn squared_distance(tiling: Tiling, a: Cell, b: Cell) -> i64 {
    let [a, b] = [a, b].map(|Cell { x, y }| match tiling {
        Tiling::HexOddRows => (2 * x + (y & 1), y),
        Tiling::HexEvenRows => (2 * x - (y & 1), y),
        Tiling::HexOddColumns => (2 * y + (x & 1), x),
        Tiling::HexEvenColumns => (2 * y - (x & 1), x),
        _ => (2 * x, y),
    });
    i64::from(a.0 - b.0).pow(2) + i64::from(a.1 - b.1).pow(2) * if tiling == Tiling::Square { 4 } else { 3 }
}
