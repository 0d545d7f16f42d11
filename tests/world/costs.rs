//! No cost is changed by more than a 32nd, in use or in a saved map.

use wayfield::{Cell, Link, Map, Obstacle, PathRequest, Point, Profile, Query, Rect, Shape};
use wayfield_scenes::Rng;
use wayfield_scenes::paths::MODES;

/// Checks what a trip along the map's first row costs beyond `base`, before and after a save.
#[track_caller]
fn check(map: &Map, base: f64, expected: f64) {
    let loaded = Map::load(&map.save().unwrap()).unwrap();
    assert_eq!(loaded.content_hash(), map.content_hash());
    for (map, mode) in [map, &loaded].into_iter().flat_map(|map| MODES.map(|mode| (map, mode))) {
        let request = PathRequest { mode, ..PathRequest::new(Cell::new(0, 0), Cell::new(200, 0)) };
        let cost = Query::new().find_path(map, &request).unwrap().cost - base;
        assert!((cost - expected).abs() <= expected / 32.0 + 1e-9, "{cost}, not {expected}");
    }
}

#[test]
fn terrain_obstacles_links_and_slopes_keep_their_costs() {
    let rng = &mut Rng::with_seed(1);
    let random = std::iter::repeat_with(|| (1.0 + rng.f32()) * (1 << rng.u8(..14)) as f32 / 16.0);
    for cost in [0.0625, 0.09, 0.1, 0.3, 1.03, 1024.0].into_iter().chain(random.take(30)) {
        let (row, whole) = (|| Map::new(201, 1).unwrap(), 200.0 * f64::from(cost));
        let (map, mut profile) = (row(), Profile::default());
        profile.costs[1] = cost;
        map.set_profile(0, &profile).unwrap();
        check(&map, 0.0, whole);

        let (map, mud) = (row(), Shape::rectangle(Point::new(0.0, 0.0), Point::new(201.0, 1.0)));
        map.add_obstacle(&Obstacle::costing(mud, cost.min(500.0))).unwrap();
        check(&map, 0.0, 200.0 * (1.0 + f64::from(cost.min(500.0))));

        let map = row();
        map.fill_terrain(Rect::new(1, 0, 199, 1), 0).unwrap();
        map.add_link(&Link::new(Cell::new(0, 0), Cell::new(200, 0), cost.into())).unwrap();
        check(&map, 0.0, cost.into());

        // Heights in centimetres, a metre a step.
        let (map, heights): (_, Vec<i16>) = (row(), (0..201).map(|x| x * 100).collect());
        map.set_heights(map.bounds(), &heights).unwrap();
        map.set_profile(0, &Profile { ascent_cost: cost / 100.0, ..Profile::default() }).unwrap();
        check(&map, 200.0, whole);
    }
}

#[test]
fn a_slope_cost_too_small_to_keep_is_refused() {
    let refusal =
        Map::new(1, 1).unwrap().set_profile(0, &Profile { ascent_cost: 1e-5, ..Profile::default() });
    assert!(refusal.unwrap_err().to_string().contains("at least 0.0002"));
}
