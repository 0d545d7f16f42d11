//! The classic searches on maps.

use super::model::{Least, ignores_costs, searches};
use wayfield::*;
use wayfield_scenes::{Features, Rng, World, same_cost};

#[test]
fn every_search_keeps_its_promise_on_random_worlds() {
    let (mut query, mut found) = (Query::new(), 0);
    for seed in 0..250 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { diagonal_costs: false, ..Features::any(rng) };
        let (world, profile) = (World::random(rng, 14, features), rng.u32(..2));
        for _ in 0..3 {
            let cells: Option<Vec<_>> = (0..8).map(|_| world.random_open_cell(rng, profile)).collect();
            let Some(cells) = cells else { continue };
            let (start, ends, avoid) = (cells[0], &cells[1..rng.usize(2..4)], &cells[rng.usize(3..=8)..]);
            let under = |cell| world.footprint(profile, cell);
            let is_barred = |&cell: &Cell| {
                under(cell).iter().any(|part| avoid.contains(part) && !under(start).contains(part))
            };
            let barred: Vec<_> =
                world.bounds.cells().filter(is_barred).map(|cell| world.index(cell)).collect();
            let indexes: Vec<_> = ends.iter().map(|&cell| world.index(cell)).collect();
            let least = Least::of(world.graph(profile), world.index(start), &indexes, &barred);
            let goals: Vec<_> = ends.iter().map(|&cell| Goal::at(cell)).collect();
            for search in searches() {
                let ceiling = if ignores_costs(&search) { f64::INFINITY } else { least.ceiling(rng) };
                let request = PathRequest {
                    mode: Mode::Optimal,
                    profile,
                    avoid,
                    ceiling,
                    ..PathRequest::to_any(start, &goals)
                };
                let info = query.find_path(&world.map, &PathRequest { search, ..request }).unwrap();
                if least.judge(&search, ceiling, &info, &format!("seed {seed}")) {
                    let path: Vec<_> = query.cells().collect();
                    assert!(same_cost(world.path_cost(profile, &path).unwrap(), info.cost), "seed {seed}");
                    assert_eq!(
                        (path[0], path[path.len() - 1]),
                        (start, ends[info.goal_index]),
                        "seed {seed}"
                    );
                    assert!(!path.iter().any(is_barred), "seed {seed}");
                    found += 1;
                }
            }
        }
    }
    assert!(found > 5000, "{found}");
}

#[test]
fn influence_escapes_partial_paths_and_trial_walls_work_as_in_optimal_mode() {
    let mut query = Query::new();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features { diagonal_costs: false, ..Features::any(rng) };
        let world = World::random(rng, 14, features);
        let mut layer = Influence::new(&world.map).unwrap();
        layer.fill(world.random_rect(rng, 8), 3.0).unwrap();
        let (extra, walls) = (layer.to_cost(1.0).unwrap(), [world.random_rect(rng, 3)]);
        let avoid: Vec<_> = (0..rng.usize(..30)).map(|_| world.random_cell(rng)).collect();
        let request = PathRequest {
            influence: Some(&extra),
            trial_walls: &walls,
            avoid: &avoid,
            partial: true,
            escape: true,
            ..PathRequest::new(world.random_cell(rng), world.random_cell(rng))
        };
        let expected = query.find_path(&world.map, &request).unwrap();
        for algorithm in
            [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::IterativeDeepening, Algorithm::Bidirectional]
        {
            let info =
                query.find_path(&world.map, &PathRequest { search: algorithm.into(), ..request }).unwrap();
            assert_eq!(
                (info.outcome, info.cost),
                (expected.outcome, expected.cost),
                "seed {seed}, {algorithm:?}"
            );
        }
    }
}

#[test]
fn limits_and_visited_cells() {
    let (start, goal) = (Cell::new(0, 0), Cell::new(6, 0));
    let mut query = Query::new();
    for picture in ["...#.../...#.../.......", "...#.../...#.../..2...."] {
        let world = World::from_picture(picture, Diagonals::Strict);
        let request = PathRequest { mode: Mode::Optimal, ..PathRequest::new(start, goal) };
        for search in searches() {
            let search = Search { record_visited: true, ..search };
            let info = query.find_path(&world.map, &PathRequest { search, ..request }).unwrap();
            let visited: Vec<_> = query.visited_cells().unwrap().collect();
            assert!(visited[0] == start && visited.iter().any(|cell| cell.y == 2), "{search:?}: {visited:?}");
            let limited = query.find_path(
                &world.map,
                &PathRequest { search: Search { work_limit: Some(3), ..search }, ..request },
            );
            if search.algorithm == Algorithm::Default {
                assert!(limited.is_err());
                continue;
            }
            assert_eq!(info.expanded as usize, visited.len());
            assert_eq!((limited.unwrap().outcome, query.cells().count()), (Outcome::OverLimit, 0));
            assert!(query.visited_cells().unwrap().eq(visited[..3].iter().copied()));
        }
        assert_eq!(query.find_path(&world.map, &request).unwrap().outcome, Outcome::Found);
        assert!(query.visited_cells().is_err());
    }
}

#[test]
fn better_estimates_do_less_work() {
    let (map, mut query) = (Map::new(40, 40).unwrap(), Query::new());
    let request = PathRequest::new(Cell::new(10, 15), Cell::new(30, 25));
    let mut work = |algorithm: Algorithm, heuristic| {
        query
            .find_path(&map, &PathRequest { search: Search { heuristic, ..algorithm.into() }, ..request })
            .unwrap()
            .expanded
    };
    let rising = [
        work(Algorithm::AStar, Heuristic::Octile),
        work(Algorithm::AStar, Heuristic::Euclidean),
        work(Algorithm::AStar, Heuristic::Chebyshev),
        work(Algorithm::Bidirectional, Heuristic::Default),
        work(Algorithm::Dijkstra, Heuristic::Default),
    ];
    assert!(rising[0] == 21 && rising.is_sorted_by(|a, b| a < b), "{rising:?}");
    assert!(work(Algorithm::WeightedAStar(2.0), Heuristic::Euclidean) < rising[1]);
}
