//! Graphs in the world: nearest nodes, generation from maps, and following a path.

use super::model::{Model, distance, ignores_costs, searches};
use wayfield::*;
use wayfield_scenes::{Features, Rng, World, same_cost};

#[test]
fn the_nearest_node_is_that_of_a_scan() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (world, graph) = (World::random(rng, 30, Features::default()), Graph::new());
        let point = |rng: &mut Rng| world.map.cell_to_world(world.random_cell(rng)).unwrap();
        for _ in 0..3 {
            let node = |_| GraphNode {
                floor: rng.u32(..5) / 4,
                tags: rng.u32(..4),
                ..GraphNode::at(rng.u32(..500), point(rng))
            };
            let added: Vec<_> = (0..100).map(node).collect();
            graph.set_nodes(&added).unwrap();
            for removed in &added[..2] {
                let nodes = graph.nodes().unwrap();
                for _ in 0..20 {
                    let (from, tags, max_distance) = (point(rng), rng.u32(..4), rng.bool().then_some(3.0));
                    let sight = rng.bool().then_some(Sight { map: &world.map, profile: 0 });
                    let passing = nodes.iter().filter(|node| node.floor == 0 && node.tags & tags == tags);
                    let expected = passing
                        .map(|node| (node.position.unwrap(), node.id))
                        .filter(|&(to, _)| sight.is_none() || world.map.sees_point(0, 0, from, to).unwrap())
                        .map(|(to, id)| (distance(from, to).to_bits(), id))
                        .filter(|&(bits, _)| max_distance.is_none() || f64::from_bits(bits) <= 3.0)
                        .min();
                    let nearest = graph.nearest(from, &NodeFilter { tags, max_distance, sight });
                    assert_eq!(nearest, Ok(expected.map(|(_, id)| id)), "seed {seed}");
                }
                if graph.node(removed.id).is_ok() {
                    graph.remove_nodes(&[removed.id]).unwrap();
                }
            }
        }
    }
}

#[test]
fn a_path_between_positions_goes_through_their_nearest_nodes() {
    let mut query = Query::new();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let model = Model::random(rng);
        let ends = [(); 2].map(|()| Point::new(rng.f32() * 12.0 - 6.0, rng.f32() * 12.0 - 6.0));
        let joins = ends.map(|end| {
            let gaps = model
                .nodes
                .values()
                .filter_map(|node| Some((distance(end, node.position?), node.id as usize)));
            gaps.min_by(|a, b| a.0.total_cmp(&b.0))
        });
        let [Some(first), Some(last)] = joins else { continue };
        let least = model.moves().costs(&[(first.1, first.0)])[last.1] + last.0;
        let is_optimal = |search: &Search| {
            !ignores_costs(search) && !matches!(search.algorithm, Algorithm::WeightedAStar(_))
        };
        for search in searches().into_iter().filter(is_optimal) {
            let request = GraphRequest { search, ..GraphRequest::new(ends[0], ends[1]) };
            let info = query.find_graph_path(&model.graph, &request).unwrap();
            assert_eq!(info.cost.is_finite(), least.is_finite(), "seed {seed}");
            assert!(same_cost(info.cost, least), "seed {seed}: {search:?} gave {info:?}, not {least}");
        }
    }
}

#[test]
fn a_generated_graph_reaches_just_what_the_map_does_by_clear_lines() {
    let (mut query, mut path, mut walked) = (Query::new(), Path::new(), 0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { diagonal_costs: false, ..Features::any(rng) };
        let (world, profile) = (World::random(rng, 24, features), rng.u32(..2));
        let Some(start) = world.random_open_cell(rng, profile) else { continue };
        let graph = Graph::from_map(&world.map, profile, start, rng.u32(1..9)).unwrap();
        let (nodes, moves) = (graph.nodes().unwrap(), world.graph(profile));
        // Where the body's centre is on a cell.
        let mut point_of = |cell| {
            let request = PathRequest { mode: Mode::Optimal, profile, ..PathRequest::new(cell, cell) };
            query.find_path(&world.map, &request).unwrap();
            PathPoint::new(world.map.floor_at(cell).unwrap(), query.positions().next().unwrap())
        };
        let costs = moves.costs(&[(world.index(start), 0.0)]);
        let reached = world.bounds.cells().filter(|&cell| costs[world.index(cell)].is_finite());
        let reached: Vec<_> = reached.map(|cell| (cell, point_of(cell))).collect();
        let cell_of = |node: &GraphNode| {
            let point = PathPoint::new(node.floor, node.position.unwrap());
            reached.iter().find(|known| known.1 == point).expect("a node is on a reachable cell").0
        };
        let cells: Vec<_> = nodes.iter().map(cell_of).collect();
        let filter = NodeFilter { sight: Some(Sight { map: &world.map, profile }), ..NodeFilter::default() };
        assert!(
            reached.iter().all(|&(_, point)| graph.nearest(point, &filter).unwrap().is_some()),
            "seed {seed}"
        );
        assert!(cells.contains(&start), "seed {seed}");
        for _ in 0..10 {
            let [from, to] = [(); 2].map(|()| rng.usize(..nodes.len()));
            let is_reachable =
                moves.costs(&[(world.index(cells[from]), 0.0)])[world.index(cells[to])].is_finite();
            let info = query.find_graph_path(&graph, &GraphRequest::new(from as u32, to as u32)).unwrap();
            assert_eq!(info.outcome == Outcome::Found, is_reachable, "seed {seed}");
            if is_reachable {
                path.set_from_query(&query, None, profile, None, None).unwrap();
                let check = path.check(&world.map, profile).unwrap();
                assert!(
                    check.first_failure.is_none() && same_cost(check.cost, info.cost),
                    "seed {seed}: {path:?} {check:?}"
                );
                walked += 1;
            }
        }
    }
    assert!(walked > 1000, "{walked}");
}

#[test]
fn open_ground_gets_a_lattice_at_the_spacing() {
    let graph = Graph::from_map(&Map::new(15, 15).unwrap(), 0, Cell::new(7, 7), 5).unwrap();
    let info = graph.info().unwrap();
    assert_eq!((info.node_count, info.edge_count), (9, 40));
}

#[test]
fn a_follower_needs_no_map_and_stops_at_links() {
    let (graph, mut query, mut path, mut follower) =
        (Graph::new(), Query::new(), Path::new(), Follower::new());
    let node = |id, x, floor| GraphNode { floor, ..GraphNode::at(id, Point::new(x, 0.0)) };
    graph.set_nodes(&[node(0, 0.0, 0), node(1, 4.0, 0), node(2, 9.0, 0), node(3, 9.0, 1)]).unwrap();
    let jump = GraphEdge { link: Some(77), ..GraphEdge::new(1, 2) };
    graph.set_edges(&[GraphEdge::new(0, 1), jump, GraphEdge::new(2, 3)]).unwrap();
    let info = query.find_graph_path(&graph, &GraphRequest::new(Point::new(0.0, 3.0), 3)).unwrap();
    assert_eq!((info.cost, info.cell_count, info.link_count), (12.0, 5, 2));
    path.set_from_query(&query, None, 0, None, Some(Point::new(9.0, 2.0))).unwrap();
    assert_eq!((path.cost(), path.length(), path.may_touch_corners()), (14.0, 9.0, false));
    follower.set_path(&path).unwrap();
    assert_eq!((follower.move_by(10.0), follower.at_link()), (Ok(3.0), Some(77)));
    follower.advance();
    assert_eq!(follower.at_link(), Some(0));
    follower.advance();
    assert_eq!(
        (follower.move_by(1.0), follower.position()),
        (Ok(0.0), PathPoint::new(1, Point::new(9.0, 1.0)))
    );

    query.find_path(&Map::new(2, 1).unwrap(), &PathRequest::new(Cell::new(0, 0), Cell::new(1, 0))).unwrap();
    assert_eq!((query.nodes().len(), query.positions().count()), (0, 2));
    assert!(path.set_from_query(&query, None, 0, None, None).is_err());
}
