//! Paths in both modes on plain maps, against Dijkstra's search, through random edits.

use wayfield::{Cell, Error, Layout, Map, MapDesc, PathRequest, Point, Profile, Query};
use wayfield_scenes::paths::{Judge, MODES, check_twin};
use wayfield_scenes::{Features, Rng, World};

#[test]
fn paths_match_dijkstra_and_a_rebuilt_map_after_every_edit() {
    let query = &mut Query::new();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { costs: seed % 2 == 1, ..Features::default() };
        let mut world = World::random(rng, if seed % 10 < 2 { 100 } else { 50 }, features);
        let (profile, label) = (rng.u32(..2), format!("seed {seed}"));
        for _ in 0..3 {
            let (judge, twin) = (Judge::new(&world, profile), world.rebuilt());
            for _ in 0..6 {
                let request = PathRequest {
                    profile,
                    ..PathRequest::new(world.random_cell(rng), world.random_cell(rng))
                };
                judge.check(query, &request, &label);
                check_twin(query, &world, &twin, &request, &label);
            }
            (0..4).for_each(|_| world.random_edit(rng, features));
        }
    }
}

#[test]
fn positions_are_the_centre_of_the_body_and_outlive_the_map() {
    let layout = Layout { origin: Point::new(100.0, -10.0), cell_width: 2.0, ..Layout::default() };
    let profile = Profile { body_size: 2, ..Profile::default() };
    let map =
        Map::with_desc(&MapDesc { width: 4, height: 2, layout, profile, ..MapDesc::default() }).unwrap();
    let mut query = Query::new();
    query.find_path(&map, &PathRequest::new(Cell::new(0, 0), Cell::new(2, 0))).unwrap();
    map.set_layout(0, &Layout::default()).unwrap();
    drop(map);
    let [first, second, third] = [102.0, 104.0, 106.0].map(|x| Point::new(x, -8.0));
    assert_eq!(query.positions().collect::<Vec<_>>(), [first, second, third]);
    assert_eq!(query.turning_positions().collect::<Vec<_>>(), [first, third]);
}

#[test]
fn a_refused_request_leaves_the_last_path() {
    let (map, mut query) = (Map::new(4, 4).unwrap(), Query::new());
    for mode in MODES {
        let good = PathRequest { mode, ..PathRequest::new(Cell::new(0, 0), Cell::new(3, 0)) };
        query.find_path(&map, &good).unwrap();
        let outside = PathRequest { goal: Cell::new(4, 0), ..good };
        assert!(matches!(query.find_path(&map, &outside), Err(Error::OutOfBounds(_))));
        for bad in [PathRequest { profile: 1, ..good }, PathRequest { ceiling: f64::NAN, ..good }] {
            assert!(matches!(query.find_path(&map, &bad), Err(Error::InvalidArgument(_))));
        }
        assert_eq!(query.cells().count(), 4);
    }
}
