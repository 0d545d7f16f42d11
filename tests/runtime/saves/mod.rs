//! Saving and loading, against an independent reader of the format, and the content hash.

mod fixture;
mod hash;
mod holdings;
mod level;
mod specified;

use holdings::Holdings;
use specified::{Section, file_of, sections_of, uint};
use wayfield::{Cell, Error, Map, Mode, Obstacle, PathRequest, Point, Query, Rect, Shape};
use wayfield_scenes::{Family, Features, Rng, World};

fn random_map(seed: u64) -> Map {
    let rng = &mut Rng::with_seed(seed);
    let features = Features::any(rng);
    let world = World::random(rng, 50, features);
    let map = &world.map;
    for _ in 0..rng.usize(..8) {
        let centre = map.cell_to_world(world.random_cell(rng)).unwrap();
        let shape = Shape::rotated_box(centre, Point::new(rng.f32() * 9.0, 1.5), Point::new(rng.f32(), -0.5));
        map.add_obstacle(&Obstacle { shape, added_cost: rng.bool().then_some(3.0), user_id: rng.u64(..3) })
            .unwrap();
        map.fill_tags(world.random_rect(rng, 9), rng.u32(..)).unwrap();
        let grid = map.add_task_grid(1, rng.u64(..2)).unwrap();
        map.mark_tiles(grid, world.random_rect(rng, 9), rng.u8(..), 0).unwrap();
    }
    world.map
}

fn assert_same_answers(first: &Map, second: &Map, rng: &mut Rng) {
    let (all, mut query) = (first.bounds(), Query::new());
    for profile in (0..64).filter(|&profile| first.profile(profile).is_ok()) {
        let [start, goal] =
            [(); 2].map(|()| Cell::new(all.x + rng.i32(0..all.width), all.y + rng.i32(0..all.height)));
        let [ours, theirs] = [first, second].map(|map| {
            let mut costs = vec![0.0; (all.width * all.height) as usize];
            map.cell_costs(profile, all, &mut costs).unwrap();
            let info =
                query.find_path(map, &PathRequest { profile, ..PathRequest::new(start, goal) }).unwrap();
            (costs, info.outcome, info.cost, query.cells().collect::<Vec<_>>())
        });
        assert_eq!(ours, theirs);
    }
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let (expected, rng) = (fixture::holdings(), &mut Rng::with_seed(1));
    let built = expected.build(rng);
    for (profile, mode) in [(5, Mode::Fast), (0, Mode::Optimal), (63, Mode::Optimal)] {
        built.prepare(profile, mode).unwrap();
    }
    assert_eq!(specified::read(fixture::FILE), (expected.clone(), fixture::PREPARED));
    let map = Map::load(fixture::FILE).unwrap();
    assert_eq!(Holdings::of(&map), expected);
    assert_eq!(specified::read(&map.save().unwrap()).1, fixture::PREPARED);
    assert_eq!(built.save().unwrap(), fixture::FILE);

    assert_eq!(map.memory_info().unwrap().surfaces, 0);
    map.refresh().unwrap();
    assert_eq!(map.memory_info().unwrap().fast_indexes, built.memory_info().unwrap().fast_indexes);
    assert_same_answers(&map, &built, rng);
    let unobstructed = Holdings { obstacles: Vec::new(), ..expected }.build(rng);
    map.obstacles().unwrap().into_iter().for_each(|id| map.remove_obstacle(id).unwrap());
    assert_same_answers(&map, &unobstructed, rng);
}

#[test]
fn the_fixtures_obstacles_cover_the_same_cells_for_good() {
    let map = Map::load(fixture::FILE).unwrap();
    let mut costs = [0.0; 40 * 21];
    map.cell_costs(63, map.bounds(), &mut costs).unwrap();
    for (cell, cost) in map.bounds().cells().zip(costs) {
        let holds = |&[y, first, last]: &[i32; 3]| y == cell.y && (first..=last).contains(&cell.x);
        let covering = fixture::COVERED.iter().find(|(_, runs)| runs.iter().any(holds));
        assert_eq!(cost, covering.map_or(3.0, |&(cost, _)| cost), "{cell}");
    }
}

#[test]
fn random_maps_are_saved_as_specified_and_load_the_same() {
    for seed in 0..60 {
        let (map, rng) = (random_map(seed), &mut Rng::with_seed(seed));
        let (file, holdings) = (map.save().unwrap(), Holdings::of(&map));
        assert_eq!(specified::read(&file).0, holdings, "seed {seed}");
        let loaded = Map::load(&file).unwrap();
        assert_eq!(Holdings::of(&loaded), holdings, "seed {seed}");
        assert_eq!((loaded.save().unwrap(), loaded.content_hash()), (file.clone(), map.content_hash()));
        assert_same_answers(&map, &loaded, rng);

        let reordered = holdings.build(rng);
        reordered.prepare(0, Mode::Fast).unwrap();
        assert_eq!(reordered.save().unwrap(), file, "seed {seed}");
    }
}

#[test]
fn files_are_compact() {
    assert!(Map::new(4096, 4096).unwrap().save().unwrap().len() < 100);
    let rooms = Family::Rooms.generate(256, 1).map(&Default::default()).unwrap();
    assert!(rooms.save().unwrap().len() < 256 * 256 / 8);
}

#[test]
fn every_short_file_is_truncated_and_every_changed_one_corrupted() {
    let mut file = fixture::FILE.to_vec();
    for at in 0..file.len() {
        assert!(matches!(Map::load(&file[..at]), Err(Error::Truncated(_))), "{at} bytes");
        for bit in 0..8 {
            file[at] ^= 1 << bit;
            assert!(matches!(Map::load(&file), Err(Error::Corrupted(_))), "byte {at}");
            file[at] ^= 1 << bit;
        }
    }
    file.push(0);
    assert!(matches!(Map::load(&file), Err(Error::Corrupted(_))));
}

#[test]
fn later_versions_can_add_sections() {
    let sections = sections_of(fixture::FILE);
    let with =
        |tag: &[u8; 4]| file_of(1, &[&sections[..2], &[(*tag, vec![1, 2, 3])], &sections[2..]].concat());
    assert_eq!(Map::load(&with(b"note")).unwrap().save().unwrap(), fixture::FILE);
    for file in [with(b"WIND"), file_of(2, &sections)] {
        assert!(matches!(Map::load(&file), Err(Error::NewerVersion(_))));
    }
}

/// The file of a blank map, with these sections in place of any but its first two.
fn blank_file(side: i32, more: &[Section]) -> Vec<u8> {
    file_of(1, &[&sections_of(&Map::new(side, side).unwrap().save().unwrap())[..2], more].concat())
}

#[test]
fn impossible_values_under_a_right_checksum_are_named() {
    let link = |to: u8| [&[1, 0, 0, 0, to, 0][..], &1f64.to_le_bytes(), &[0, 1, 0]].concat();
    assert_eq!(Map::load(&blank_file(2, &[(*b"LINK", link(2))])).unwrap().links().unwrap().len(), 1);
    for (tag, data, words) in [
        (b"TERR", vec![3], "run past the last"),
        (b"TERR", vec![0, 6], "past the end of its row"),
        (b"TERR", vec![0, 4, 0x80, 2, 1], "256 is out of range"),
        (b"TERR", vec![0x82, 0], "too many bytes"),
        (b"TERR", vec![2, 0], "left over"),
        (b"TERR", vec![1], "past the end"),
        (b"EDGE", vec![0, 4, 1, 1], "does not share"),
        (b"EDGE", vec![0, 5, 2, 0, 0, 4, 0], "does not share"),
        (b"LINK", link(4), "outside the map"),
        (b"LINK", [&link(2)[..14], &[2, 1, 0]].concat(), "a flag is 2"),
        (b"LINK", uint(1 << 30), "cannot fit"),
        (b"TASK", vec![1, 0, 3], "no tile of 3 cells"),
        (b"prep", vec![2, 0], "profile 1"),
        (b"GRID", vec![], "repeated or out of order"),
    ] {
        let error = Map::load(&blank_file(2, &[(*tag, data)])).unwrap_err();
        assert!(matches!(&error, Error::Corrupted(cause) if cause.contains(words)), "{words}: {error}");
    }
    assert!(matches!(Map::load(&file_of(1, &[])), Err(Error::Corrupted(cause)) if cause.contains("GRID")));
}

#[test]
fn scrambled_sections_give_an_error_or_a_map_that_works() {
    let (rng, mut loaded) = (&mut Rng::with_seed(5), 0);
    for _ in 0..1500 {
        let mut sections = sections_of(fixture::FILE);
        let number = rng.usize(..sections.len());
        let data = &mut sections[number].1;
        let at = rng.usize(..data.len());
        data[at] = if rng.bool() { rng.u8(..) } else { data[at] ^ 1 };
        match Map::load_within(&file_of(1, &sections), Some(1 << 20)) {
            Ok(map) => {
                map.refresh().unwrap();
                assert_eq!(Map::load(&map.save().unwrap()).unwrap().content_hash(), map.content_hash());
                loaded += 1;
            }
            Err(error) => assert!(matches!(error, Error::Corrupted(_)), "{error}"),
        }
    }
    assert!((100..1400).contains(&loaded), "{loaded}");
}

#[test]
fn a_file_that_claims_a_huge_size_is_stopped_by_the_budget() {
    let budget = Some(1 << 20);
    let refusal = |file: &[u8]| match Map::load_within(file, budget) {
        Err(Error::OverBudget { needed, .. }) => needed,
        other => panic!("{other:?}"),
    };
    assert!(refusal(&blank_file(16384, &[])) >= 1 << 28);
    // Four megabytes of tags in six bytes: loading stops at the first band that passes the budget.
    let tagged = blank_file(1000, &[(*b"TAGS", [vec![0], uint(999 * 3 + 1), vec![7], uint(999)].concat())]);
    assert!(refusal(&tagged) < (1 << 20) + 65_000);
    let mut tags = [0];
    Map::load(&tagged).unwrap().tags(Rect::new(999, 999, 1, 1), &mut tags).unwrap();
    assert_eq!(tags, [7]);
    assert_eq!(Map::load_within(fixture::FILE, budget).unwrap().memory_info().unwrap().budget, budget);
}

#[test]
fn neither_an_edit_nor_a_file_passes_1024_floors() {
    let map = Map::new(32, 32).unwrap();
    let add = |n: i32| map.add_floor(Rect::new(n % 32, n / 32, 1, 1), &Default::default());
    (1..1024).for_each(|number| assert_eq!(add(number).unwrap(), number as u32));
    let is_limit = |error| matches!(error, Error::TooLarge(cause) if cause.contains("1024 floors"));
    assert!(is_limit(add(0).unwrap_err()));
    let file = map.save().unwrap();
    assert_eq!(Map::load(&file).unwrap().floor_count(), 1024);

    let mut sections = sections_of(&file);
    let first_cell = [&[0, 0, 2, 2][..], &[0; 17]].concat();
    sections[0].1 = [&[0], &uint(1025)[..], &sections[0].1[3..], &first_cell].concat();
    assert!(is_limit(Map::load(&file_of(1, &sections)).unwrap_err()));
}

#[test]
fn tall_obstacles_load_in_less_than_twice_their_budget() {
    let map = Map::new(8, 2000).unwrap();
    for number in 0..41u8 {
        let shape = Shape::rectangle(Point::new((number % 7).into(), number.into()), Point::new(2.0, 1900.0));
        let added_cost = (number % 7 > 0).then_some(1.0);
        map.add_obstacle(&Obstacle { shape, added_cost, user_id: 0 }).unwrap();
    }
    let (file, budget) = (map.save().unwrap(), map.memory_info().unwrap().budgeted);
    let mut loaded = None;
    let peak = allocation_counter::measure(|| loaded = Some(Map::load_within(&file, Some(budget)))).bytes_max;
    assert!(peak < 2 * budget as u64, "{peak} bytes under a budget of {budget}");
    let loaded = loaded.unwrap().unwrap();
    loaded.set_memory_budget(None).unwrap();
    assert_same_answers(&map, &loaded, &mut Rng::with_seed(1));
}

#[test]
fn a_budget_stops_obstacles_that_take_long_to_lay_and_no_memory() {
    let sliver = Shape { coverage: 1.0, ..Shape::rectangle(Point::new(1.0, 0.0), Point::new(0.5, 2048.0)) };
    let under_floor = Shape::rectangle(Point::new(0.0, 0.0), Point::new(64.0, 2048.0));
    for (shape, floors) in [(sliver, 0), (under_floor, 64)] {
        let map = Map::new(64, 2048).unwrap();
        for x in 0..floors {
            map.add_floor(Rect::new(x, 0, 1, 2048), &Default::default()).unwrap();
        }
        assert_eq!(map.shape_cells(&shape).unwrap().count(), 0);
        map.add_obstacle(&Obstacle::blocking(shape)).unwrap();
        let mut sections = sections_of(&map.save().unwrap());
        let budget = Some(2 * 64 * 2048);
        Map::load_within(&file_of(1, &sections), budget).unwrap();

        let list = &mut sections.iter_mut().find(|section| section.0 == *b"OBST").unwrap().1;
        *list = [uint(100), list[1..].repeat(100)].concat();
        let refusal = Map::load_within(&file_of(1, &sections), budget).map(drop);
        assert!(matches!(refusal, Err(Error::OverBudget { .. })), "{refusal:?}");
    }
}

#[test]
fn a_map_full_of_obstacles_with_coverage_loads_under_the_budget_that_it_fits() {
    let (map, mut rng) = (Map::new(64, 64).unwrap(), Rng::with_seed(1));
    for _ in 0..200 {
        let centre = Point::new(64.0 * rng.f32(), 64.0 * rng.f32());
        let shape = Shape::rotated_box(centre, Point::new(3.0, 40.0), Point::new(1.0, rng.f32()));
        map.add_obstacle(&Obstacle::blocking(Shape { coverage: 0.5, ..shape })).unwrap();
    }
    let loaded = Map::load_within(&map.save().unwrap(), Some(2 * map.memory_info().unwrap().budgeted));
    assert_eq!(loaded.unwrap().content_hash(), map.content_hash());
}
