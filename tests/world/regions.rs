//! Regions, nearest cells and clearance with every kind of map.

use wayfield::{Cell, Diagonals, Edge, Link, MAX_BODY_SIZE, MapDesc, Point, Profile, Rect, Tiling};
use wayfield_scenes::regions::check_under_edits;
use wayfield_scenes::{Features, Rng, World};

#[test]
fn answers_match_the_model_under_edits() {
    (0..80).for_each(|seed| check_under_edits(seed, 50, Features::any));
}

#[test]
fn one_way_moves_match_the_model_in_deep_trees() {
    let directed = |rng: &mut Rng| Features {
        heights: true,
        edges: true,
        links: true,
        sizes: false,
        ..Features::any(rng)
    };
    (0..12).for_each(|seed| check_under_edits(seed, 140, directed));
}

#[test]
fn terraces_are_descended_and_never_climbed() {
    let profile = Profile { max_step_up: Some(0), ..Profile::default() };
    let mut world = World::new(&MapDesc { width: 70, height: 70, profile, ..MapDesc::default() });
    // Every cell is a region of its own.
    let heights: Vec<i16> = world.bounds.cells().map(|cell| -(cell.x + cell.y) as i16).collect();
    world.set_heights(world.bounds, &heights);
    let below = Rect::new(15, 33, 55, 37).cells().collect();
    assert_eq!(world.map.flood_fill(0, Cell::new(15, 33), None), Ok(below));
}

#[test]
fn one_way_edges_and_links_lead_one_way() {
    let mut world = World::from_picture("...#.", Diagonals::Strict);
    let [left, middle, right, island] = [0, 1, 2, 4].map(|x| Cell::new(x, 0));
    world.set_edge(middle, right, Edge::Forward);
    let both_ways =
        |world: &World, a, b| [(a, b), (b, a)].map(|(a, b)| world.map.is_reachable(0, a, b).unwrap());
    assert_eq!(both_ways(&world, left, right), [true, false]);
    assert_eq!(both_ways(&world, left, island), [false, false]);
    world.add_link(Link::new(right, island, 1.0));
    assert_eq!(both_ways(&world, left, island), [true, false]);
    world.map.set_link_enabled(world.links[0].0, false).unwrap();
    assert_eq!(both_ways(&world, left, island), [false, false]);
}

#[test]
fn a_position_snaps_to_the_cell_that_brings_the_body_nearest() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { floors: seed % 2 == 0, ..Features::any(rng) };
        let world = World::random(rng, 40, features);
        let (map, floor) = (&world.map, rng.u32(..world.map.floor_count()));
        let half = if features.hex { 0.0 } else { (world.profiles[0].body_size - 1) as f32 / 2.0 };
        let near = map.floor(floor).unwrap().1.origin;
        let target = Point::new(near.x + rng.f32() * 120.0 - 50.0, near.y + rng.f32() * 120.0 - 50.0);
        let distance = |cell| {
            let centre = map.cell_to_world(cell).unwrap();
            (centre.x + half - target.x).hypot(centre.y + half - target.y)
        };
        let fits = |&cell: &Cell| map.floor_at(cell) == Ok(floor) && world.cell_cost(0, cell).is_some();
        let least = world.bounds.cells().filter(fits).map(distance).reduce(f32::min);
        let found = map.nearest_open_cell_to_point(0, floor, target, None).unwrap();
        assert_eq!(found.filter(fits).is_some(), least.is_some());
        assert!(found.zip(least).is_none_or(|(cell, least)| distance(cell) < least + 1e-3), "seed {seed}");
    }
}

#[test]
fn clearance_is_the_largest_body_that_the_surface_lets_stand() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { sizes: true, hex: seed % 2 == 0, ..Features::any(rng) };
        let mut world = World::random(rng, 50, features);
        if seed % 3 == 0 {
            world.fill(world.bounds, 1);
        }
        let rect = if seed % 4 < 2 { world.bounds } else { world.random_rect(rng, 12) };
        let count = rect.cells().count();
        let (mut sizes, mut expected, mut costs) = (vec![99; count], vec![0; count], vec![0.0; count]);
        world.map.cell_clearances(0, rect, &mut sizes).unwrap();
        for body_size in 1..=MAX_BODY_SIZE {
            world.map.set_profile(2, &Profile { body_size, ..world.profiles[0].clone() }).unwrap();
            world.map.cell_costs(2, rect, &mut costs).unwrap();
            if !costs.iter().any(|cost| cost.is_finite()) {
                break;
            }
            expected.iter_mut().zip(&costs).for_each(|(size, cost)| *size += u8::from(cost.is_finite()));
        }
        assert_eq!(sizes, expected, "seed {seed}");
        assert_eq!(world.map.cell_clearance(0, Cell::new(rect.x, rect.y)), Ok(expected[0].into()));
    }
}

#[test]
fn clearance_stops_at_the_largest_body() {
    for tiling in [Tiling::Square, Tiling::HexOddRows, Tiling::HexEvenColumns] {
        let world = World::new(&MapDesc { width: 60, height: 60, tiling, ..MapDesc::default() });
        assert_eq!(world.map.cell_clearance(0, Cell::new(30, 30)), Ok(MAX_BODY_SIZE));
    }
}
