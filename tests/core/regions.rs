//! Regions and the questions that they answer, on plain maps.

use wayfield::{Cell, Diagonals, Error, Map, MapDesc, Mode, Point, Profile, Rect};
use wayfield_scenes::regions::check_under_edits;
use wayfield_scenes::{Family, Features, Rng, World};

#[test]
fn answers_match_the_model_under_edits() {
    (0..60).for_each(|seed| check_under_edits(seed, 70, |_| Features::default()));
}

#[test]
fn answers_match_the_model_in_deep_trees() {
    (0..4).for_each(|seed| check_under_edits(seed, 200, |_| Features::default()));
}

#[test]
fn a_pinch_is_open_only_when_diagonals_are_always_allowed() {
    for diagonals in [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never] {
        for (x, y, mirrored) in
            Rect::new(28, 28, 6, 6).cells().flat_map(|at| [(at.x, at.y, 0), (at.x, at.y, 1)])
        {
            let profile = Profile { diagonals, ..Profile::default() };
            let map =
                Map::with_desc(&MapDesc { width: 50, height: 41, profile, ..MapDesc::default() }).unwrap();
            map.fill_terrain(map.bounds(), 0).unwrap();
            let rooms = [Cell::new(x + 2 * mirrored, y), Cell::new(x + 2 - 2 * mirrored, y + 2)];
            rooms.iter().for_each(|room| map.fill_terrain(Rect::new(room.x, room.y, 2, 2), 1).unwrap());
            assert_eq!(map.is_reachable(0, rooms[0], rooms[1]), Ok(diagonals == Diagonals::Always));
        }
    }
}

#[test]
fn a_sealed_cell_is_a_region_until_it_is_opened() {
    let map = Map::new(1024, 1024).unwrap();
    let (start, goal) = (Cell::new(3, 3), Cell::new(512, 512));
    assert_eq!(map.is_reachable(0, start, goal), Ok(true));
    map.fill_terrain(Rect::new(511, 511, 3, 3), 0).unwrap();
    assert_eq!(map.is_reachable(0, goal, goal), Ok(false));
    map.set_cell(goal, 1).unwrap();
    assert_eq!((map.is_reachable(0, start, goal), map.is_reachable(0, goal, goal)), (Ok(false), Ok(true)));
    assert_eq!(map.cell_region(0, goal), Ok(512 * 1024 + 513));
    assert_eq!(map.flood_fill(0, goal, None), Ok(vec![goal]));
    assert_eq!(map.nearest_open_cell(0, 0, goal, Some(start)), Ok(Some(Cell::new(512, 510))));
    assert_eq!(map.random_reachable_cell(0, goal, None, 7), Ok(Some(goal)));
    map.set_cell(Cell::new(513, 512), 1).unwrap();
    assert_eq!(map.cell_region(0, goal), Ok(1));
}

#[test]
fn the_longest_maps_keep_their_ends_apart() {
    for (width, height) in [(32_768, 20), (20, 32_768)] {
        let map = Map::new(width, height).unwrap();
        let last = Cell::new(width - 1, height - 1);
        map.fill_terrain(Rect::new(width - 2, height - 2, 2, 2), 0).unwrap();
        map.set_cell(last, 1).unwrap();
        assert_eq!(map.cell_region(0, last), Ok((width * height) as u32));
        assert_eq!(map.cell_region(0, Cell::new(width - 3, height - 1)), Ok(1));
    }
}

#[test]
fn random_cells_are_uniform_whether_common_or_rare() {
    for side in [20, 40, 200] {
        let map = Map::new(side, side).unwrap();
        map.fill_terrain(map.bounds(), 0).unwrap();
        let room = Rect::new(15, 13, 5, 4);
        map.fill_terrain(room, 1).unwrap();
        let (from, mut drawn) = (Cell::new(15, 13), vec![Cell::default(); 4000]);
        assert_eq!(map.random_reachable_cells(0, from, None, 1, &mut drawn), Ok(true));
        let by_seed = (0..4000).map(|seed| map.random_reachable_cell(0, from, None, seed).unwrap().unwrap());
        for drawn in [drawn, by_seed.collect()] {
            let counts = room.cells().map(|cell| drawn.iter().filter(|&&other| other == cell).count() as f64);
            // With 19 degrees of freedom, chance gives over 50 once in 7,000 times.
            assert!(counts.map(|count| (count - 200.0).powi(2) / 200.0).sum::<f64>() < 50.0);
        }
    }
}

#[test]
fn a_seed_draws_by_the_published_generator() {
    // SplitMix64's first output for seed 0 is 0xe220a8397b1dcdaf.
    let drawn = Map::new(256, 256).unwrap().random_reachable_cell(0, Cell::new(0, 0), None, 0);
    assert_eq!(drawn, Ok(Some(Cell::new(0x20, 0xe2))));
}

#[test]
fn far_targets_find_the_near_edge() {
    let origin = Cell::new(-1000, 1000);
    let map = Map::with_desc(&MapDesc { width: 40, height: 40, origin, ..MapDesc::default() }).unwrap();
    map.fill_terrain(Rect::new(-965, 1000, 5, 40), 0).unwrap();
    let nearest = |x, y| map.nearest_open_cell(0, 0, Cell::new(x, y), None).unwrap().unwrap();
    assert_eq!(nearest(i32::MAX, 1021), Cell::new(-966, 1021));
    assert_eq!(nearest(-990, i32::MIN), Cell::new(-990, 1000));
    assert_eq!(nearest(i32::MIN, i32::MAX), Cell::new(-1000, 1039));
    let nearest = |x, y| map.nearest_open_cell_to_point(0, 0, Point::new(x, y), None);
    assert_eq!(nearest(f32::MAX, 1021.5), Ok(Some(Cell::new(-966, 1021))));
    assert_eq!(nearest(f32::MAX, f32::MAX), Ok(Some(Cell::new(-966, 1039))));
    assert!(matches!(nearest(f32::NAN, 0.0), Err(Error::InvalidArgument(_))));
}

#[test]
fn labels_take_under_half_a_byte_a_cell() {
    for family in [Family::Caves, Family::Country, Family::Streets] {
        let map = Map::new(512, 512).unwrap();
        map.set_terrain(map.bounds(), &family.generate(512, 1).cells).unwrap();
        map.cell_costs(0, Rect::default(), &mut []).unwrap();
        let before = map.memory_info().unwrap().total;
        map.prepare(0, Mode::Optimal).unwrap();
        let per_cell = (map.memory_info().unwrap().total - before) as f64 / (512.0 * 512.0);
        assert!(per_cell < 0.5, "{family:?} takes {per_cell}");
    }
}

#[test]
fn changes_cover_every_edit_and_little_else() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::random(rng, 150, Features::default());
        assert_eq!(world.map.changes_since(0).unwrap().rects, [world.bounds]);
        let since = world.map.revision();
        let edits: Vec<Rect> = (0..rng.u8(..6)).map(|_| world.random_rect(rng, 40)).collect();
        (2..).zip(&edits).for_each(|(terrain, &rect)| world.fill(rect, terrain));
        let changes = world.map.changes_since(since).unwrap();
        let near = |cell, margin: i32| {
            let grown =
                |r: &Rect| Rect::new(r.x - margin, r.y - margin, r.width + 2 * margin, r.height + 2 * margin);
            edits.iter().any(|rect| grown(rect).contains(cell))
        };
        for cell in world.bounds.cells() {
            let covers = changes.rects.iter().filter(|rect| rect.contains(cell)).count();
            assert!((near(cell, 1).into()..=near(cell, 16).into()).contains(&covers), "seed {seed}, {cell}");
        }
        assert!(edits.len() != 1 || changes.rects.len() == 1);
        assert_eq!(changes.revision, world.map.revision());
        world.add_profile(Profile::default());
        let later = world.map.changes_since(changes.revision).unwrap();
        assert!(later.rects.is_empty() && later.revision > changes.revision);
        assert!(world.map.changes_since(later.revision + 1).is_err());
    }
}
