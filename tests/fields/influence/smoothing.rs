//! Paths and followers under a layer, priced on a twin map that has the layer's costs in its terrain.

use wayfield::{
    Cell, Curve, Follower, Influence, InfluenceCost, Map, MapDesc, Outcome, Path, PathPoint, PathRequest,
    Point, Query, Rect, SmoothRequest, Tiling,
};
use wayfield_scenes::Rng;

const SIDE: i32 = 24;

/// A map with walls, some mud and patches of danger, and its twin.
fn twins(rng: &mut Rng, tiling: Tiling) -> (Map, InfluenceCost, Map) {
    let desc = MapDesc { width: SIDE, height: SIDE, tiling, ..MapDesc::default() };
    let [map, twin] = [(); 2].map(|()| Map::with_desc(&desc).unwrap());
    let mut layer = Influence::new(&map).unwrap();
    let mud = rng.u8(1..3);
    for round in 0..16 {
        let patch = Rect::new(rng.i32(0..SIDE - 5), rng.i32(0..SIDE - 5), rng.i32(1..6), rng.i32(1..6));
        match round % 4 {
            0 => map.fill_terrain(patch, 0).unwrap(),
            1 => map.fill_terrain(patch, mud).unwrap(),
            _ => layer.fill(patch, rng.u8(1..30).into()).unwrap(),
        }
    }
    for cell in map.bounds().cells() {
        let (terrain, extra) = (map.cell(cell).unwrap(), layer.value(cell).unwrap() as u8);
        twin.set_cell(cell, if terrain == 0 { 0 } else { terrain + extra }).unwrap();
    }
    (map, layer.to_cost(1.0).unwrap(), twin)
}

fn cost_on(map: &Map, points: impl IntoIterator<Item = PathPoint>) -> f64 {
    let mut path = Path::new();
    path.set_points(points).unwrap();
    path.check(map, 0).unwrap().cost
}

#[test]
fn smoothing_never_makes_a_path_costlier_under_the_influence_of_its_search() {
    let (mut query, mut path, mut shortened, mut tempted) = (Query::new(), Path::new(), 0, 0);
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let (map, cost, twin) = twins(&mut rng, [Tiling::Square, Tiling::HexOddRows][seed as usize % 2]);
        let [start, goal] = [(); 2].map(|()| Cell::new(rng.i32(0..SIDE), rng.i32(0..SIDE)));
        let request = PathRequest { influence: Some(&cost), ..PathRequest::new(start, goal) };
        if query.find_path(&map, &request).unwrap().outcome != Outcome::Found {
            continue;
        }
        let true_cost = |path: &Path| cost_on(&twin, path.points().iter().copied());
        let assert_priced =
            |path: &Path| assert!((path.cost() - true_cost(path)).abs() < 1e-3, "seed {seed}");
        path.set_from_query(&query, &map, 0, None, None).unwrap();
        assert_priced(&path);
        let raw = path.cost();
        path.smooth(&map, 0, 0.2).unwrap();
        assert_priced(&path);
        assert!(path.cost() <= raw + 1e-9, "seed {seed}");
        shortened += usize::from(path.cost() < raw - 0.01);

        let ends = SmoothRequest::new(map.cell_to_world(start).unwrap(), map.cell_to_world(goal).unwrap());
        query.find_smooth_path(&map, &SmoothRequest { influence: Some(&cost), ..ends }, &mut path).unwrap();
        assert_priced(&path);
        assert!(path.cost() <= raw + 1e-9, "seed {seed}");
        path.curve(&map, 0, 0.0, &Curve::default()).unwrap();
        assert_priced(&path);

        path.set_influence(None);
        path.smooth(&map, 0, 0.0).unwrap();
        tempted += usize::from(true_cost(&path) > raw + 1.0);
    }
    assert!(
        shortened > 80 && tempted > 50,
        "{shortened} were shortened, and {tempted} had danger to cut through"
    );
}

#[test]
fn a_follower_keeps_out_of_danger_on_detours_replans_and_coarse_routes() {
    let (map, twin) = (Map::new(40, 12).unwrap(), Map::new(40, 12).unwrap());
    let (mut layer, danger) = (Influence::new(&map).unwrap(), Rect::new(10, 1, 2, 6));
    layer.fill(danger, 200.0).unwrap();
    twin.fill_terrain(danger, 201).unwrap();
    [&map, &twin].iter().for_each(|map| map.fill_terrain(Rect::new(30, 0, 1, 5), 0).unwrap());
    let (mut query, mut path, mut follower) = (Query::new(), Path::new(), Follower::new());
    let [start, goal, pushed] =
        [(0.5, 0.5), (20.5, 0.5), (8.5, 3.5)].map(|(x, y)| PathPoint::from(Point::new(x, y)));
    let is_safe = |follower: &Follower| {
        cost_on(&twin, [follower.position()].into_iter().chain(follower.waypoints())) < 40.0
    };
    for cost in [None, layer.to_cost(1.0).ok()] {
        path.set_points([start, goal]).unwrap();
        path.set_influence(cost.clone());
        follower.set_path(&path).unwrap();
        follower.reacquire(&map, pushed, &mut query, &mut path).unwrap();
        assert_eq!(is_safe(&follower), cost.is_some());
        follower.replan(&map, pushed, Default::default(), &mut query, &mut path).unwrap();
        assert_eq!(is_safe(&follower), cost.is_some());

        assert!(path.find_coarse(&map, 0, 0.0, pushed, Point::new(38.5, 3.5).into()).unwrap());
        follower.set_path(&path).unwrap();
        follower.set_influence(cost.clone());
        assert!(follower.refine(&map, 100.0, &mut query, &mut path).unwrap());
        assert_eq!(is_safe(&follower), cost.is_some());
    }
}
