//! Visibility graphs, against the mesh and the brute force.

use super::brute_force::{Model, RULES, random_point, same_length};
use std::f64::consts::PI;
use wayfield::{
    Algorithm, Diagonals, Error, Graph, GraphRequest, MapDesc, MeshRequest, Outcome, PathInfo, Point,
    Profile, Query, Rect,
};
use wayfield_scenes::{Family, Rng, Terrain, World};

fn find(query: &mut Query, graph: &Graph, start: Point, goal: Point) -> PathInfo {
    query.find_graph_path(graph, &GraphRequest::new(start, goal)).unwrap()
}

fn points<const N: usize>(pairs: [(f32, f32); N]) -> [Point; N] {
    pairs.map(|(x, y)| Point::new(x, y))
}

fn rectangle(left: f32, top: f32, right: f32, bottom: f32) -> [Point; 4] {
    points([(left, top), (right, top), (right, bottom), (left, bottom)])
}

#[test]
fn a_maps_graph_agrees_with_the_mesh_and_the_brute_force() {
    let query = &mut Query::new();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(1000 + seed);
        let (model, window) = Model::random(rng, RULES[seed as usize % 4]);
        let map = model.map();
        let graph = Graph::visibility_from_map(&map, 0, 0.0).unwrap();
        if seed % 3 == 0 {
            graph.build_table().unwrap();
        }
        for _ in 0..30 {
            let (start, goal) = (random_point(rng, window), random_point(rng, window));
            let meshed = query.find_mesh_path(&map, &MeshRequest::new(start, goal)).unwrap();
            let algorithms = [Algorithm::Default, Algorithm::Dijkstra, Algorithm::Bidirectional];
            let search = algorithms[rng.usize(..3)].into();
            let info = query
                .find_graph_path(&graph, &GraphRequest { search, ..GraphRequest::new(start, goal) })
                .unwrap();
            let case = format!("seed {seed}, {start} to {goal}: {info:?}");
            assert_eq!(info.outcome, meshed.outcome, "{case}");
            assert!(same_length(info.cost, meshed.cost, 1e-4), "{case}");
            assert!(same_length(info.cost, model.length(start, goal), 1e-4), "{case}");
        }
    }
}

#[test]
fn the_two_agree_on_larger_maps_and_bodies_and_after_a_save() {
    let (rng, query) = (&mut Rng::with_seed(1), &mut Query::new());
    for (family, body_size) in Family::ALL.into_iter().zip([1, 2].into_iter().cycle()) {
        let profile = Profile { body_size, ..Profile::default() };
        let map = family.generate(140, 2).map(&MapDesc { profile, ..MapDesc::default() }).unwrap();
        let file = Graph::visibility_from_map(&map, 0, 0.0).unwrap().save().unwrap();
        let graph = Graph::load(&file).unwrap();
        assert!(graph.save().unwrap() == file);
        for _ in 0..60 {
            let [start, goal] = [(); 2].map(|()| Point::new(rng.f32() * 140.0, rng.f32() * 140.0));
            let meshed = query.find_mesh_path(&map, &MeshRequest::new(start, goal)).unwrap().cost;
            assert!(
                same_length(find(query, &graph, start, goal).cost, meshed, 1e-3),
                "{family:?}, {start} to {goal}"
            );
        }
    }
}

/// Walls grown by a quarter of a cell are the walls of a map that is four times as fine, for a body of three.
#[test]
fn a_radius_on_a_map_grows_its_walls() {
    let (query, mut bent) = (&mut Query::new(), 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let coarse = Terrain::from_fn(Rect::new(0, 0, 14, 14), |_| u8::from(rng.f32() > 0.25));
        let fine = Terrain::from_fn(Rect::new(0, 0, 56, 56), |cell| {
            coarse.at(wayfield::Cell::new(cell.x / 4, cell.y / 4))
        });
        let profile = Profile { body_size: 3, ..Profile::default() };
        let fine = fine.map(&MapDesc { profile, ..MapDesc::default() }).unwrap();
        let profile = Profile { diagonals: RULES[seed as usize % 4], ..Profile::default() };
        let map = coarse.map(&MapDesc { profile, ..MapDesc::default() }).unwrap();
        // Nodes are put a sixty-fourth of a cell further out than the radius.
        let graph = Graph::visibility_from_map(&map, 0, 0.25 - 1.0 / 64.0).unwrap();
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| random_point(rng, coarse.bounds));
            let [from, to] = [start, goal].map(|at| Point::new(at.x * 4.0, at.y * 4.0));
            let expected = query.find_mesh_path(&fine, &MeshRequest::new(from, to)).unwrap();
            let info = find(query, &graph, start, goal);
            if matches!(expected.outcome, Outcome::Found | Outcome::Unreachable) {
                assert!(same_length(info.cost, expected.cost / 4.0, 1e-3), "seed {seed}, {start} to {goal}");
                bent += usize::from(info.turning_point_count > 2);
            } else if info.outcome == Outcome::Found && seed % 4 == 1 {
                // An end that is too near a wall still has a path, which may touch the wall but not cross it.
                let (model, path) =
                    (Model::new(coarse.clone(), Diagonals::Always, coarse.bounds), query.positions());
                assert!(path.collect::<Vec<_>>().windows(2).all(|line| model.allows(line[0], line[1])));
            }
        }
    }
    assert!(bent > 200, "only {bent} paths bend");
}

#[test]
fn cells_as_touching_polygons_give_the_brute_forces_lengths() {
    let (query, mut bent) = (&mut Query::new(), 0);
    for seed in 0..80 {
        let rng = &mut Rng::with_seed(seed);
        let (model, window) = Model::random(rng, Diagonals::Strict);
        let Rect { x, y, width, height } = window;
        let mut polygons = Vec::new();
        for cell in Rect::new(x - 1, y - 1, width + 2, height + 2).cells() {
            if !window.contains(cell) || model.terrain.at(cell) == 0 {
                let mut square =
                    rectangle(cell.x as f32, cell.y as f32, cell.x as f32 + 1.0, cell.y as f32 + 1.0);
                if rng.bool() {
                    square.reverse();
                }
                polygons.push(square);
            }
        }
        let graph = Graph::visibility_from_polygons(&polygons, 0.0).unwrap();
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| random_point(rng, window));
            // An end where two polygons touch may be taken to be on either side.
            if !(model.is_pinch(start) || model.is_pinch(goal)) {
                let info = find(query, &graph, start, goal);
                assert!(
                    same_length(info.cost, model.length(start, goal), 3e-3),
                    "seed {seed}, {start} to {goal}"
                );
                bent += usize::from(info.turning_point_count > 2);
            }
        }
    }
    assert!(bent > 100, "only {bent} paths bend");
}

#[test]
fn a_round_mover_follows_arcs_and_fits_only_wide_gaps() {
    let (query, [start, goal]) = (&mut Query::new(), points([(-1.0, -10.0), (5.0, -10.0)]));
    let walls = [rectangle(0.0, -99.0, 4.0, 0.0), rectangle(0.0, 2.1, 4.0, 99.0)];
    let graph = Graph::load(&Graph::visibility_from_polygons(&walls, 1.0).unwrap().save().unwrap()).unwrap();
    let excess = find(query, &graph, start, goal).cost - (24.0 + PI);
    assert!((0.0..0.05).contains(&excess), "{excess}");
    // A mover that is pressed against the wall can leave; one inside it cannot.
    assert!(find(query, &graph, Point::new(0.0, -10.0), goal).cost < 28.0);
    assert_eq!(find(query, &graph, Point::new(0.1, -10.0), goal).outcome, Outcome::StartBlocked);
    assert_eq!(find(query, &graph, start, Point::new(2.0, -10.0)).outcome, Outcome::GoalBlocked);
    assert!(find(query, &Graph::visibility_from_polygons(&walls, 1.1).unwrap(), start, goal).cost > 180.0);
}

#[test]
fn slanting_and_concave_polygons_are_walked_round() {
    let query = &mut Query::new();
    let cup = points([(0.0, 0.0), (3.0, 4.0), (6.0, 0.0), (6.0, 0.0), (3.0, 40.0)]);
    let graph = Graph::visibility_from_polygons(&[cup], 0.0).unwrap();
    let [start, goal, tip] = points([(3.0, 4.0), (6.0, 7.0), (3.0, 40.0)]);
    assert!(same_length(find(query, &graph, start, goal).cost, 12.0, 1e-3));
    assert!(same_length(find(query, &graph, start, tip).cost, 5.0 + 1609f64.sqrt(), 1e-3));
    let empty = Graph::visibility_from_polygons(&Vec::<Vec<Point>>::new(), 0.0).unwrap();
    assert!(same_length(find(query, &empty, Point::default(), start).cost, 5.0, 1e-5));
}

#[test]
fn a_graph_keeps_its_walls_and_can_be_edited() {
    let (world, query) = (World::from_picture("...../..#../.....", Diagonals::Strict), &mut Query::new());
    let (graph, [start, goal]) =
        (Graph::visibility_from_map(&world.map, 0, 0.0).unwrap(), points([(0.0, 1.25), (5.0, 1.25)]));
    world.map.fill_terrain(world.map.bounds(), 1).unwrap();
    find(query, &graph, start, goal);
    assert_eq!(query.nodes(), [0, 1]);
    graph.remove_nodes(&[0]).unwrap();
    find(query, &graph, start, goal);
    assert_eq!(query.nodes(), [2, 3]);
}

#[test]
fn bad_polygons_and_radii_are_refused_by_cause() {
    let square = rectangle(0.0, 0.0, 1.0, 1.0);
    let refused = |made: Result<Graph, Error>, cause: &str| {
        let error = made.unwrap_err();
        assert!(matches!(&error, Error::InvalidArgument(text) if text.contains(cause)), "{error}");
    };
    let with = |polygon: &[Point]| Graph::visibility_from_polygons(&[&square[..], polygon], 0.0);
    refused(with(&[square[0], square[2], square[1], square[3]]), "polygon 1: the polygon crosses");
    refused(with(&rectangle(0.0, 0.0, f32::NAN, 1.0)), "not finite");
    refused(with(&square[..2]), "at least 3");
    for radius in [-1.0, f32::NAN, f32::INFINITY] {
        refused(Graph::visibility_from_polygons(&[square], radius), "radius");
        refused(Graph::visibility_from_map(&wayfield::Map::new(4, 4).unwrap(), 0, radius), "radius");
    }
    refused(Graph::visibility_from_map(&World::from_picture(".3", Diagonals::Strict).map, 0, 0.0), "uniform");
}
