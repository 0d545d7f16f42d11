//! Paths over the mesh.

use super::brute_force::{Model, RULES, random_point, same_length};
use wayfield::{
    Cell, Diagonals, Edge, Error, Layout, Link, Map, MapDesc, MeshRequest, Outcome, PathInfo, Point, Profile,
    Query, Rect, Tiling,
};
use wayfield_scenes::{Rng, World};

pub fn find(query: &mut Query, map: &Map, start: (f32, f32), goal: (f32, f32)) -> PathInfo {
    query
        .find_mesh_path(map, &MeshRequest::new(Point::new(start.0, start.1), Point::new(goal.0, goal.1)))
        .unwrap()
}

#[test]
fn lengths_equal_the_brute_force() {
    let (query, mut bent) = (&mut Query::new(), 0);
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (model, window) = Model::random(rng, RULES[seed as usize % 4]);
        let map = model.map();
        for _ in 0..40 {
            let (start, goal) = (random_point(rng, window), random_point(rng, window));
            let info = query.find_mesh_path(&map, &MeshRequest::new(start, goal)).unwrap();
            let (expected, case) = (model.length(start, goal), format!("seed {seed}, {start} to {goal}"));
            assert!(same_length(info.cost, expected, 1e-7), "{case}: {} is not {expected}", info.cost);
            let outcome = match (model.holds(start), model.holds(goal), expected.is_finite()) {
                (false, ..) => Outcome::StartBlocked,
                (_, false, _) => Outcome::GoalBlocked,
                (.., false) => Outcome::Unreachable,
                _ => Outcome::Found,
            };
            assert_eq!(info.outcome, outcome, "{case}");
            let points: Vec<Point> = query.positions().collect();
            assert_eq!(points.len(), info.turning_point_count);
            assert!(points.windows(2).all(|line| model.allows(line[0], line[1])), "{case}: {points:?}");
            if outcome == Outcome::Found {
                assert_eq!((points[0], points[points.len() - 1]), (start, goal));
            } else {
                assert_eq!((points.len(), info.expanded), (0, 0), "{case}");
            }
            bent += usize::from(points.len() > 2);
        }
    }
    assert!(bent > 4000, "only {bent} paths bend");
}

#[test]
fn a_pinch_follows_the_corner_rule() {
    for rule in RULES {
        let world = World::from_picture("..##/..##/##../##..", rule);
        let expected = if rule == Diagonals::Always { 2.0 * 5f64.sqrt() } else { f64::INFINITY };
        assert_eq!(find(&mut Query::new(), &world.map, (0.0, 1.0), (3.0, 4.0)).cost, expected);
    }
}

#[test]
fn corners_in_line_are_not_listed() {
    let (world, query) =
        (World::from_picture(".#.#.../......./..#.#.#", Diagonals::Strict), &mut Query::new());
    assert_eq!(find(query, &world.map, (0.0, 1.0), (7.0, 1.0)).turning_point_count, 2);
    assert_eq!(find(query, &world.map, (3.0, 1.0), (3.0, 1.0)).turning_point_count, 1);
}

#[test]
fn an_edit_is_seen_at_once() {
    let (map, query) = (Map::new(200, 200).unwrap(), &mut Query::new());
    assert_eq!(find(query, &map, (60.0, 4.0), (67.0, 4.0)).cost, 7.0);
    map.fill_terrain(Rect::new(63, 0, 1, 8), 0).unwrap();
    assert_eq!(find(query, &map, (60.0, 4.0), (67.0, 4.0)).cost, 11.0);
    map.fill_terrain(Rect::new(63, 0, 1, 200), 0).unwrap();
    let info = find(query, &map, (60.0, 4.0), (67.0, 4.0));
    assert_eq!((info.outcome, info.expanded, info.revision), (Outcome::Unreachable, 0, map.revision()));
}

#[test]
fn layouts_bodies_and_costs_are_honoured() {
    let layout = Layout { origin: Point::new(100.0, -7.0), cell_width: 0.5, ..Layout::default() };
    let profile = Profile { body_size: 3, ..Profile::default() };
    let desc =
        MapDesc { width: 20, height: 20, origin: Cell::new(-10, -10), layout, profile, ..MapDesc::default() };
    let (map, query) = (Map::with_desc(&desc).unwrap(), &mut Query::new());
    map.fill_terrain(map.bounds(), 2).unwrap();
    map.fill_terrain(Rect::new(0, -10, 1, 13), 0).unwrap();
    // The body's centre keeps one cell from the wall.
    assert_eq!(find(query, &map, (98.0, -7.0), (102.5, -7.0)).cost, 2.0 * 13.0);
    let expected = [(98.0, -7.0), (99.5, -5.0), (101.0, -5.0), (102.5, -7.0)].map(|(x, y)| Point::new(x, y));
    assert!(query.positions().eq(expected));
    assert_eq!(find(query, &map, (99.75, -7.0), (102.5, -7.0)).outcome, Outcome::StartBlocked);
}

#[test]
fn a_rounded_point_of_a_path_is_a_good_start() {
    let layout =
        Layout { origin: Point::new(1000.3, 77.7), cell_width: 0.3, isometric: true, ..Layout::default() };
    let (rng, query) = (&mut Rng::with_seed(1), &mut Query::new());
    let map = wayfield_scenes::Family::Rooms
        .generate(100, 1)
        .map(&MapDesc { layout, ..MapDesc::default() })
        .unwrap();
    let sides = map.mesh_sides(0, map.bounds()).unwrap();
    for _ in 0..200 {
        let (side, goal) = (rng.choice(&sides).unwrap(), rng.choice(&sides).unwrap().from);
        let middle = Point::new(side.from.x.midpoint(side.to.x), side.from.y.midpoint(side.to.y));
        let outcome = query.find_mesh_path(&map, &MeshRequest::new(middle, goal)).unwrap().outcome;
        assert!(matches!(outcome, Outcome::Found | Outcome::Unreachable), "{middle} to {goal}: {outcome:?}");
    }
}

#[test]
fn other_surfaces_are_refused_by_cause() {
    let refused = |cause: &str, desc: MapDesc, edit: &dyn Fn(&Map)| {
        let map = Map::with_desc(&MapDesc { width: 8, height: 8, ..desc }).unwrap();
        edit(&map);
        let error = map.prepare_mesh(0).unwrap_err();
        assert!(matches!(&error, Error::InvalidArgument(text) if text.contains(cause)), "{error}");
    };
    let (plain, a, b) = (MapDesc::default, Cell::new(1, 1), Cell::new(2, 1));
    refused("hexes", MapDesc { tiling: Tiling::HexOddRows, ..plain() }, &|_| ());
    refused("from 1 to 3", plain(), &|map| map.fill_terrain(a.into(), 3).unwrap());
    refused("link from (1, 1)", plain(), &|map| _ = map.add_link(&Link::new(a, b, 1.0)).unwrap());
    refused("thin wall", plain(), &|map| map.set_edge(a, b, Edge::Wall).unwrap());
    refused("2 floors", plain(), &|map| _ = map.add_floor(a.into(), &Layout::default()).unwrap());
    let profile = Profile { ascent_cost: 1.0, ..Profile::default() };
    refused("slope", MapDesc { profile, ..plain() }, &|map| map.set_heights(a.into(), &[4]).unwrap());
}

#[test]
fn bad_ends_are_errors_that_keep_the_last_path() {
    let (map, query) = (Map::new(4, 4).unwrap(), &mut Query::new());
    find(query, &map, (0.0, 0.0), (4.0, 4.0));
    let mut to = |x| query.find_mesh_path(&map, &MeshRequest::new(Point::default(), Point::new(x, 0.0)));
    assert!(matches!(to(f32::NAN), Err(Error::InvalidArgument(_))));
    assert!([4.5, -1e30].into_iter().all(|x| matches!(to(x), Err(Error::OutOfBounds(_)))));
    assert_eq!(query.positions().count(), 2);
}

#[test]
fn the_longest_map_overflows_nothing() {
    let (map, query) = (Map::new(wayfield::MAX_SIDE, 8).unwrap(), &mut Query::new());
    map.fill_terrain(Rect::new(3, 0, 32_762, 4), 0).unwrap();
    assert_eq!(find(query, &map, (0.0, 0.0), (32_768.0, 0.0)).cost, 32_772.0);
}

#[test]
fn warm_queries_allocate_nothing() {
    let (query, map) = (
        &mut Query::new(),
        wayfield_scenes::Family::Caves.generate(150, 1).map(&MapDesc::default()).unwrap(),
    );
    let (sides, graph) = (
        map.mesh_sides(0, map.bounds()).unwrap(),
        wayfield::Graph::visibility_from_map(&map, 0, 0.0).unwrap(),
    );
    let mut round = || {
        let (rng, mut bent) = (&mut Rng::with_seed(1), 0);
        for _ in 0..50 {
            let [start, goal] = [(); 2].map(|()| rng.choice(&sides).unwrap().from);
            let info = query.find_mesh_path(&map, &MeshRequest::new(start, goal)).unwrap();
            bent += usize::from(info.turning_point_count > 2);
            query.find_graph_path(&graph, &wayfield::GraphRequest::new(start, goal)).unwrap();
        }
        assert!(bent > 10);
    };
    round();
    assert_eq!(allocation_counter::measure(round).count_total, 0);
}
