//! Lines of sight, ray casts and checks of stored paths, against plain geometry and the model's moves.

use wayfield::{Cell, Diagonals, Edge, Error, Layout, Map, MapDesc, Point, Rect, Tiling};
use wayfield_scenes::geometry::{Ground, between, distance, xy};
use wayfield_scenes::{Features, Rng, World};

#[test]
fn rays_stop_where_the_model_does() {
    let (mut clear, mut stopped) = (0, 0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let (world, profile) = (World::random(rng, 70, features), rng.u32(..2));
        for _ in 0..12 {
            let Some(start) = world.random_open_cell(rng, profile) else { continue };
            let ground = Ground { world: &world, profile, floor: world.map.floor_at(start).unwrap() };
            let (from, reach) = (ground.near(rng, start, 0.5), [3.0, 10.0, 60.0][rng.usize(..3)]);
            let to = ground.near(rng, start, reach);
            let hit = world.map.cast_ray(profile, ground.floor, from, to).unwrap();
            assert_eq!(
                world.map.sees_point(profile, ground.floor, from, to),
                Ok(hit.is_none()),
                "seed {seed}"
            );
            let (a, b) = (xy(from), xy(to));
            let passes = |length: f64| ground.line_cost(a, between(a, b, length / distance(a, b)));
            let Some(hit) = hit else {
                assert_ne!(passes(distance(a, b)), (None, false), "seed {seed}: {from} to {to}");
                clear += 1;
                continue;
            };
            let length = f64::from(hit.distance);
            assert!(distance(xy(hit.point), between(a, b, length / distance(a, b))) < 1e-3, "seed {seed}");
            assert!(length < 0.05 || passes(length - 0.05) != (None, false), "seed {seed}: {hit:?} is late");
            assert!(!matches!(passes(length + 0.05), (Some(_), false)), "seed {seed}: {hit:?} is early");
            assert!(hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y) <= 0.0, "seed {seed}");
            stopped += 1;
        }
    }
    assert!(clear > 400 && stopped > 400, "{clear} clear, {stopped} stopped");
}

#[test]
fn sight_between_cells_is_mutual_and_covers_every_step() {
    let mut seen = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let (world, profile) = (World::random(rng, 24, features), rng.u32(..2));
        let sees = |from, to| world.map.sees_cell(profile, from, to).unwrap();
        for _ in 0..60 {
            let (from, to) = (world.random_cell(rng), world.random_cell(rng));
            assert!(world.steps(profile, from).iter().all(|step| sees(from, step.0)), "seed {seed}, {from}");
            assert!(features.edges || features.heights || sees(from, to) == sees(to, from), "seed {seed}");
            let ground = Ground { world: &world, profile, floor: world.map.floor_at(from).unwrap() };
            if world.map.floor_at(to) != Ok(ground.floor) {
                assert!(!sees(from, to), "seed {seed}");
                continue;
            }
            let (a, b) = (ground.centre(from), ground.centre(to));
            let (cost, doubtful) = ground.line_cost(xy(a), xy(b));
            assert!(doubtful || sees(from, to) == cost.is_some(), "seed {seed}: {from} to {to}");
            assert_eq!(world.map.sees_point(profile, ground.floor, a, b), Ok(sees(from, to)), "seed {seed}");
            seen += usize::from(sees(from, to));
        }
    }
    assert!(seen > 2000, "{seen} were clear");
}

#[test]
fn a_corner_is_passed_as_the_diagonal_rule_says() {
    let rules = [Diagonals::Always, Diagonals::OneSideFree, Diagonals::Strict, Diagonals::Never];
    for (picture, end, expected) in [
        ("../..", Cell::new(1, 1), [true; 4]),
        (".#/..", Cell::new(1, 1), [true, true, false, false]),
        (".#/#.", Cell::new(1, 1), [true, false, false, false]),
        (".../.#.", Cell::new(2, 1), [false; 4]),
        ("..../.#..", Cell::new(3, 1), [true, true, false, false]),
    ] {
        for (rule, expected) in rules.into_iter().zip(expected) {
            let map = World::from_picture(picture, rule).map;
            assert_eq!(map.sees_cell(0, Cell::new(0, 0), end), Ok(expected), "{picture} {rule:?}");
            assert_eq!(map.sees_cell(0, end, Cell::new(0, 0)), Ok(expected), "{picture} {rule:?}");
        }
    }
}

#[test]
fn a_line_along_the_side_of_a_hex_needs_both_cells() {
    for wall in [Cell::new(0, 1), Cell::new(1, 1)] {
        let desc = MapDesc { width: 3, height: 3, tiling: Tiling::HexOddRows, ..MapDesc::default() };
        let (map, top, bottom) = (Map::with_desc(&desc).unwrap(), Cell::new(1, 0), Cell::new(1, 2));
        assert_eq!(map.sees_cell(0, top, bottom), Ok(true));
        map.set_cell(wall, 0).unwrap();
        assert_eq!((map.sees_cell(0, top, bottom), map.sees_cell(0, bottom, top)), (Ok(false), Ok(false)));
    }
}

#[test]
fn a_ray_reports_world_units_and_may_be_of_any_length() {
    let layout = Layout { cell_width: 4.0, isometric: true, ..Layout::default() };
    let map = Map::with_desc(&MapDesc { width: 200, height: 8, layout, ..MapDesc::default() }).unwrap();
    let from = map.cell_to_world(Cell::new(0, 3)).unwrap();
    let cast = || map.cast_ray(0, 0, from, Point::new(2e30, 1e30)).unwrap().unwrap();
    assert_eq!(cast().cell, Cell::new(200, 3));
    map.set_edge(Cell::new(150, 3), Cell::new(151, 3), Edge::Backward).unwrap();
    let hit = cast();
    assert_eq!(hit.cell, Cell::new(151, 3));
    assert!((hit.distance - 150.5 * 5f32.sqrt()).abs() < 1e-2);
    assert!(distance(xy(hit.normal), [-(0.2f64.sqrt()), -(0.8f64.sqrt())]) < 1e-6);
    assert!(matches!(map.cast_ray(0, 0, from, Point::new(f32::NAN, 0.0)), Err(Error::InvalidArgument(_))));
    map.fill_terrain(Rect::new(0, 3, 1, 1), 0).unwrap();
    assert_eq!((cast().distance, cast().normal), (0.0, Point::default()));
}

#[test]
fn a_stored_path_fails_where_the_model_says() {
    let mut broken = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let mut world = World::random(rng, 16, features);
        let mut cells = Vec::from_iter(world.random_open_cell(rng, 0));
        for _ in 0..80 {
            let onward = cells.last().map(|&cell| [world.steps(0, cell), world.hops(0, cell)].concat());
            cells.extend(rng.choice(onward.unwrap_or_default()).map(|step| step.0));
        }
        assert_eq!(world.map.check_cells(0, &cells), Ok(None), "seed {seed}");
        (0..4).for_each(|_| world.random_edit(rng, features));
        let expected = (0..cells.len()).find(|&at| {
            world.cell_cost(0, cells[at]).and(world.path_cost(0, &cells[at.max(1) - 1..=at])).is_none()
        });
        assert_eq!(world.map.check_cells(0, &cells), Ok(expected), "seed {seed}");
        broken += usize::from(expected.is_some());
    }
    assert!(broken > 20, "{broken} broke");
}
