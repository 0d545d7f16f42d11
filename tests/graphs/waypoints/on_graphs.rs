//! Edits and searches of graphs.

use super::model::{Least, Model, ignores_costs, searches};
use std::collections::BTreeSet;
use wayfield::*;
use wayfield_scenes::{Rng, same_cost};

#[test]
fn every_search_keeps_its_promise_after_every_edit() {
    let (mut query, mut found) = (Query::new(), 0);
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut model = Model::random(rng);
        for round in 0..8 {
            model.random_edit(rng);
            let label = format!("seed {seed}, round {round}");
            assert!(model.graph.nodes().unwrap().iter().eq(model.nodes.values()), "{label}");
            let (edges, info) = (model.graph.edges().unwrap(), model.graph.info().unwrap());
            assert!(edges.iter().map(|edge| (edge.from, edge.to)).eq(model.edges.keys().copied()), "{label}");
            assert_eq!((info.node_count, info.edge_count), (model.nodes.len(), model.edges.len()));

            let [start, first, second, third, fourth] = [(); 5].map(|()| model.any_node(rng));
            let (listed, tags, avoid) = ([first, second], rng.u32(1..8), &[third, fourth][..rng.usize(..3)]);
            let tagged = model.nodes.values().filter(|node| node.tags & tags == tags).map(|node| node.id);
            let (goal, ends) = match rng.u8(..4) {
                0 => (GraphGoal::Nodes(&listed), listed.to_vec()),
                1 => (GraphGoal::Tagged(tags), tagged.collect()),
                _ => (GraphGoal::Node(first), vec![first]),
            };
            let indexes = |ids: &[u32]| ids.iter().map(|&id| id as usize).collect::<Vec<_>>();
            let least = Least::of(model.moves(), start as usize, &indexes(&ends), &indexes(avoid));
            let is_blocked = ends.iter().all(|id| avoid.contains(id) && *id != start);
            for search in searches() {
                let ceiling = if ignores_costs(&search) { f64::INFINITY } else { least.ceiling(rng) };
                let request = GraphRequest { avoid, ceiling, search, ..GraphRequest::new(start, goal) };
                let info = query.find_graph_path(&model.graph, &request).unwrap();
                let path = query.nodes();
                assert_eq!((info.outcome == Outcome::GoalBlocked, info.cell_count), (is_blocked, path.len()));
                if least.judge(&search, ceiling, &info, &label) {
                    let cost = path.windows(2).map(|pair| model.edges[&(pair[0], pair[1])]).sum();
                    let end = path[path.len() - 1];
                    assert!(same_cost(cost, info.cost) && path[0] == start && ends.contains(&end), "{label}");
                    assert!(matches!(goal, GraphGoal::Tagged(_)) || ends[info.goal_index] == end, "{label}");
                    assert!(path[1..].iter().all(|id| !avoid.contains(id)), "{label}");
                    assert_eq!(path.iter().collect::<BTreeSet<_>>().len(), path.len(), "{label}");
                    let points: Option<Vec<_>> = path.iter().map(|id| model.nodes[id].position).collect();
                    assert_eq!(query.positions().collect::<Vec<_>>(), points.unwrap_or_default(), "{label}");
                    found += 1;
                }
            }
        }
    }
    assert!(found > 10_000, "{found}");
}

#[test]
fn a_table_and_a_reload_change_no_answer() {
    let (mut query, mut looked_up) = (Query::new(), 0);
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let mut model = Model::random(rng);
        for _ in 0..4 {
            // Some edits keep the table, and the others must drop it.
            model.graph.build_table().unwrap();
            if rng.bool() {
                model.random_edit(rng);
            }
            let plain = Graph::load(&model.graph.save().unwrap()).unwrap();
            for _ in 0..30 {
                let mut request = GraphRequest::new(model.any_node(rng), model.any_node(rng));
                let mut point = || Point::new(rng.f32() * 8.0 - 4.0, rng.f32() * 8.0 - 4.0);
                let (start, goal) = (point(), point());
                match rng.u8(..8) {
                    0 => request.start = start.into(),
                    1 => request.goal = goal.into(),
                    2 => request = GraphRequest::new(start, goal),
                    3 => request.ceiling = rng.u8(..12).into(),
                    _ => {}
                }
                let [(with, work), (without, _)] = [&model.graph, &plain].map(|graph| {
                    let info = query.find_graph_path(graph, &request).unwrap();
                    let points: Vec<_> = query.positions().collect();
                    ((info.outcome, info.cost, query.nodes().to_vec(), points), info.expanded)
                });
                assert_eq!(with, without, "seed {seed}: {request:?}");
                looked_up += usize::from(work == 0 && with.0 == Outcome::Found);
            }
        }
    }
    assert!(looked_up > 4000, "{looked_up}");
}

/// Nodes a unit apart along the x axis, joined both ways.
fn row(count: u32) -> Graph {
    let graph = Graph::new();
    graph
        .set_nodes(&Vec::from_iter((0..count).map(|id| GraphNode::at(id, Point::new(id as f32, 0.0)))))
        .unwrap();
    graph.set_edges(&Vec::from_iter((1..count).map(|id| GraphEdge::between(id - 1, id)))).unwrap();
    graph
}

#[test]
fn a_limit_is_its_own_outcome_and_visits_come_in_order() {
    let (graph, mut query) = (row(9), Query::new());
    for search in searches() {
        let mut ask = |work_limit| {
            let search = Search { work_limit, record_visited: true, ..search };
            let info =
                query.find_graph_path(&graph, &GraphRequest { search, ..GraphRequest::new(3, 8) }).unwrap();
            (info.outcome, info.expanded, query.visited_nodes().unwrap().to_vec())
        };
        let (outcome, work, visited) = ask(None);
        assert_eq!((outcome, work as usize, visited[0]), (Outcome::Found, visited.len(), 3));
        assert_eq!(ask(Some(work)).0, Outcome::Found);
        assert_eq!(
            ask(Some(work - 1)),
            (Outcome::OverLimit, work - 1, visited[..visited.len() - 1].to_vec())
        );
        match search.algorithm {
            Algorithm::AStar | Algorithm::Default => assert_eq!(visited, [3, 4, 5, 6, 7, 8]),
            Algorithm::BreadthFirst | Algorithm::Dijkstra => assert_eq!(visited, [3, 2, 4, 1, 5, 0, 6, 7, 8]),
            Algorithm::DepthFirst => assert_eq!(visited, [3, 2, 1, 0, 4, 5, 6, 7, 8]),
            _ => {}
        }
    }
    query.find_graph_path(&graph, &GraphRequest::new(3, 8)).unwrap();
    assert!(query.visited_nodes().is_err());
}

#[test]
fn the_estimate_follows_a_node_that_moves_away_from_its_edges() {
    let (graph, mut query) = (row(10), Query::new());
    graph.set_nodes(&[GraphNode::at(100, Point::new(4.0, 0.0))]).unwrap();
    graph.set_edges(&[GraphEdge::new(0, 100).costing(4.0), GraphEdge::new(100, 5).costing(1.0)]).unwrap();
    graph.remove_edges(&[GraphEdge::new(4, 5)]).unwrap();
    graph.set_edges(&[GraphEdge::new(3, 5).costing(3.0)]).unwrap();
    for x in [4.0, -500.0] {
        graph.set_nodes(&[GraphNode::at(100, Point::new(x, 0.0))]).unwrap();
        assert_eq!(query.find_graph_path(&graph, &GraphRequest::new(0, 9)).unwrap().cost, 9.0);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let graph = row(3);
    let (before, good) = (graph.save().unwrap(), GraphEdge::new(0, 2));
    let bad_edges = [
        (GraphEdge::new(0, 7), "the end of edge 1 is 7"),
        (GraphEdge::new(u32::MAX, 0), "the start of edge 1"),
        (GraphEdge::new(1, 1), "itself"),
        (good.costing(-1.0), "costs -1"),
        (good.costing(f64::NAN), "costs NaN"),
        (good.costing(f64::INFINITY), "costs inf"),
    ];
    for (bad, words) in bad_edges {
        assert!(graph.set_edges(&[good, bad]).unwrap_err().to_string().contains(words), "{words}");
    }
    for bad in [GraphNode::new(MAX_NODES), GraphNode::at(5, Point::new(f32::NAN, 0.0))] {
        assert!(graph.set_nodes(&[GraphNode::new(4), bad]).is_err());
    }
    assert!(graph.remove_nodes(&[1, 9]).is_err());
    assert_eq!(graph.save().unwrap(), before);
    assert!(matches!(row(MAX_TABLE_NODES + 1).build_table(), Err(Error::TooLarge(_))));
}

#[test]
fn readers_see_all_of_an_edit_or_none() {
    let graph = row(200);
    let write = |cost: f64| {
        let edges = [GraphEdge::new(0, 1).costing(cost), GraphEdge::new(198, 199).costing(2.0 - cost)];
        graph.set_edges(&edges).unwrap();
    };
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| {
            let mut query = Query::new();
            for _ in 0..2000 {
                assert_eq!(query.find_graph_path(&graph, &GraphRequest::new(0, 199)).unwrap().cost, 199.0);
            }
        });
        while !reader.is_finished() {
            [0.25, 2.0].into_iter().for_each(write);
            std::thread::yield_now();
        }
    });
}

#[test]
fn the_extremes_of_cost_and_position_give_exact_sums() {
    let mut query = Query::new();
    for spacing in [f32::MIN_POSITIVE, 1.0, 1e36] {
        let ids = Vec::from_iter(MAX_NODES - 100..MAX_NODES);
        let place = |(index, &id)| GraphNode::at(id, Point::new(index as f32 * spacing, 0.0));
        let edge = |pair: &[u32]| GraphEdge::between(pair[0], pair[1]).costing(MAX_EDGE_COST);
        let graph = Graph::new();
        graph.set_nodes(&Vec::from_iter(ids.iter().enumerate().map(place))).unwrap();
        graph.set_edges(&Vec::from_iter(ids.windows(2).map(edge))).unwrap();
        for search in searches().into_iter().chain([Algorithm::WeightedAStar(MAX_WEIGHT).into()]) {
            let request = GraphRequest { search, ..GraphRequest::new(ids[0], ids[99]) };
            assert_eq!(query.find_graph_path(&graph, &request).unwrap().cost, 99.0 * MAX_EDGE_COST);
        }
    }
}
