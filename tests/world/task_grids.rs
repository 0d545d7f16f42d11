//! Footprints on task grids, against trying every place.

use std::collections::HashMap;
use wayfield::{Cell, Footprint, Map, MapDesc, Rect};
use wayfield_scenes::{Features, Rng, World};

/// The floor on which a footprint fits at `place`, if it does.
fn fits(
    world: &World,
    marks: &HashMap<Cell, u8>,
    size: i32,
    footprint: &Footprint,
    place: Cell,
) -> Option<u32> {
    let Footprint { width, height, required, ignored, profile } = *footprint;
    let suits = |tile| {
        marks.get(&tile).is_some_and(|mark| mark & required == required && mark & !(required | ignored) == 0)
    };
    if !Rect::new(place.x, place.y, width, height).cells().all(suits) {
        return None;
    }
    let under = Rect::new(place.x * size, place.y * size, width * size, height * size);
    let floor = world.map.floor_at(Cell::new(under.x, under.y));
    let open = |cell| profile.is_none_or(|profile| world.cell_cost(profile, cell).is_some());
    under.cells().all(|cell| world.map.floor_at(cell) == floor && open(cell)).then(|| floor.unwrap())
}

#[test]
fn placements_match_trying_every_tile() {
    let (mut found, mut missed) = (0, 0);
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { floors: rng.bool(), ..Features::any(rng) };
        let (world, size) = (World::random(rng, 40, features), rng.i32(1..=3));
        let whole = |tile: &Cell| {
            Rect::new(tile.x * size, tile.y * size, size, size)
                .cells()
                .all(|cell| world.bounds.contains(cell))
        };
        let tiles: Vec<_> = Rect::new(-45, -45, 130, 130).cells().filter(whole).collect();
        let Ok(grid) = world.map.add_task_grid(size as u32, seed) else {
            assert_eq!(tiles, [], "seed {seed}");
            continue;
        };
        let bounds = world.map.task_grid(grid).unwrap().bounds;
        assert_eq!(bounds.cells().collect::<Vec<_>>(), tiles, "seed {seed}");

        let noise = [3, 10, 60][rng.usize(..3)];
        let mut values: Vec<_> =
            tiles.iter().map(|_| if rng.u8(..noise) == 0 { rng.u8(..8) } else { 1 }).collect();
        world.map.set_tiles(grid, bounds, &values).unwrap();
        let mut marks: HashMap<_, _> = tiles.iter().copied().zip(values.iter().copied()).collect();
        let (patch, add, clear) =
            (Rect { width: rng.i32(0..=bounds.width), ..bounds }, rng.u8(..8), rng.u8(..8));
        world.map.mark_tiles(grid, patch, add, clear).unwrap();
        patch.cells().for_each(|tile| _ = marks.insert(tile, marks[&tile] & !clear | add));
        world.map.tiles(grid, bounds, &mut values).unwrap();
        assert!(tiles.iter().zip(&values).all(|(tile, value)| marks[tile] == *value), "seed {seed}");

        let profile = rng.bool().then(|| rng.u32(..2));
        let footprint = Footprint {
            required: 1,
            ignored: rng.u8(..4) << 1,
            profile,
            ..Footprint::new(rng.i32(1..4), rng.i32(1..4))
        };
        let around = Rect::new(bounds.x - 3, bounds.y - 3, bounds.width + 6, bounds.height + 6);
        let places: Vec<_> =
            around.cells().map(|place| (place, fits(&world, &marks, size, &footprint, place))).collect();
        let answers = world.map.can_place_each(grid, &footprint, around.cells()).unwrap();
        assert!(answers.eq(places.iter().map(|(_, floor)| floor.is_some())), "seed {seed}");

        for _ in 0..8 {
            let far = Cell::new([i32::MIN, i32::MAX][rng.usize(..2)], rng.i32(..));
            let near = if rng.u8(..8) == 0 { far } else { places[rng.usize(..places.len())].0 };
            let max_distance = [0, 3, 9, u32::MAX, u32::MAX][rng.usize(..5)];
            let floor = marks
                .get(&near)
                .map_or(0, |_| world.map.floor_at(Cell::new(near.x * size, near.y * size)).unwrap());
            let distance = |place: &Cell| {
                u128::from(place.x.abs_diff(near.x)).pow(2) + u128::from(place.y.abs_diff(near.y)).pow(2)
            };
            let expected = places
                .iter()
                .filter_map(|&(place, on)| {
                    (on == Some(floor) && distance(&place) <= u128::from(max_distance).pow(2))
                        .then_some(place)
                })
                .min_by_key(|place| (distance(place), place.y, place.x));
            assert_eq!(
                world.map.nearest_place(grid, &footprint, near, max_distance),
                Ok(expected),
                "seed {seed}"
            );
            *if expected.is_some() { &mut found } else { &mut missed } += 1;
        }
    }
    assert!(found > 500 && missed > 500, "{found}, {missed}");
}

#[test]
fn extreme_sizes_are_answered_or_refused() {
    let origin = Cell::new(-(1 << 28), 1 << 28);
    let map = Map::with_desc(&MapDesc { width: 8, height: 8, origin, ..MapDesc::default() }).unwrap();
    assert!([0, 9, u32::MAX].into_iter().all(|size| map.add_task_grid(size, 0).is_err()));
    let grid = map.add_task_grid(1, 0).unwrap();
    let corner = Cell::new(i32::MAX, i32::MIN);
    assert_eq!(map.nearest_place(grid, &Footprint::new(i32::MAX, i32::MAX), origin, u32::MAX), Ok(None));
    assert_eq!(map.nearest_place(grid, &Footprint::new(8, 8), corner, u32::MAX), Ok(Some(origin)));
    assert_eq!(map.can_place(grid, &Footprint::new(i32::MAX, 1), corner), Ok(false));
    assert!(map.mark_tiles(grid, Rect::new(i32::MAX, i32::MIN, i32::MAX, 1), 1, 0).is_err());
}
