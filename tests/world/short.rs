//! The look along a line, and fast mode's try at an exact search, whose limit of work must fall the same way everywhere.

use wayfield::{Cell, Diagonals, Map, MapDesc, Mode, PathRequest, Profile, Query, Rect};
use wayfield_scenes::paths::{Judge, answer};
use wayfield_scenes::{Family, Rng, World, with_each_kernel};

#[test]
fn clear_lines_need_no_search() {
    for diagonals in [Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Always, Diagonals::Never] {
        let profile = Profile { diagonals, ..Profile::default() };
        let map =
            Map::with_desc(&MapDesc { width: 600, height: 600, profile, ..MapDesc::default() }).unwrap();
        // It bars the way that begins with the diagonal or the column.
        map.fill_terrain(Rect::new(290, 305, 20, 1), 0).unwrap();
        for (goal, mode) in [Cell::new(3, 500), Cell::new(599, 0)]
            .into_iter()
            .flat_map(|goal| [(goal, Mode::Fast), (goal, Mode::Optimal)])
        {
            let request = PathRequest { mode, ..PathRequest::new(Cell::new(300, 300), goal) };
            let info = Query::new().find_path(&map, &request).unwrap();
            assert_eq!((info.end, info.expanded), (goal, 0), "{diagonals:?}, {mode:?}");
            assert!(info.tree_work <= 1);
        }
    }
}

#[test]
fn short_paths_are_optimal_where_portals_would_lead_round_the_wrong_side() {
    let (rng, query) = (&mut Rng::with_seed(1), &mut Query::new());
    let map = Map::new(128, 128).unwrap();
    for _ in 0..60 {
        map.fill_terrain(Rect::new(rng.i32(0..116), rng.i32(0..116), rng.i32(1..12), rng.i32(1..12)), 0)
            .unwrap();
    }
    let mut compared = 0;
    for _ in 0..1500 {
        let [start, goal] = [(); 2].map(|()| Cell::new(rng.i32(0..128), rng.i32(0..128)));
        let [fast, optimal] = [Mode::Fast, Mode::Optimal].map(|mode| {
            query.find_path(&map, &PathRequest { mode, ..PathRequest::new(start, goal) }).unwrap()
        });
        if (1..=100).contains(&optimal.cell_count) {
            assert_eq!(fast.cost, optimal.cost, "{start:?} to {goal:?}");
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn a_try_is_given_up_alike_on_every_kernel_and_by_a_new_query() {
    let (rng, warm) = (&mut Rng::with_seed(2), &mut Query::new());
    // Jump points search the plain maze, and A* and tiles the one with costs.
    let maze = Family::Warren.generate(120, 2);
    for (name, terrain) in [("costly", maze.with_costs(2)), ("plain", maze)] {
        let Rect { width, height, .. } = terrain.bounds;
        let mut world = World::new(&MapDesc { width, height, unprepared: true, ..MapDesc::default() });
        terrain.bounds.cells().for_each(|cell| world.fill(Rect::new(cell.x, cell.y, 1, 1), terrain.at(cell)));
        let (judge, mut by_tree) = (Judge::new(&world, 0), 0);
        for choices in 1..=40 {
            let start = world.random_open_cell(rng, 0).unwrap();
            let goals = (0..choices).filter_map(|_| world.random_open_cell(rng, 0));
            let goal = goals.min_by_key(|goal| goal.x.abs_diff(start.x) + goal.y.abs_diff(start.y)).unwrap();
            let request = PathRequest::new(start, goal);
            judge.check(warm, &request, "short");
            let (info, expected) =
                (warm.find_path(&world.map, &request).unwrap(), answer(warm, &world, &request));
            by_tree += usize::from(info.tree_work > 1 && info.expanded > 0);
            with_each_kernel(|kernel| {
                let fresh = &mut Query::new();
                assert_eq!(
                    fresh.find_path(&world.map, &request).unwrap().expanded,
                    info.expanded,
                    "{kernel:?}"
                );
                assert_eq!(answer(fresh, &world, &request), expected, "{kernel:?}");
            });
        }
        assert!((1..40).contains(&by_tree), "{by_tree} of 40 tries were given up in the {name} maze");
    }
}

#[test]
fn paths_of_middling_length_take_no_long_detour_among_few_obstacles() {
    let (rng, query) = (&mut Rng::with_seed(3), &mut Query::new());
    let mut checked = 0;
    for _ in 0..10 {
        let map = Map::new(220, 220).unwrap();
        for _ in 0..14 {
            let (long, first, second) = (rng.i32(10..60), rng.i32(0..160), rng.i32(0..220));
            let wall = if rng.bool() {
                Rect::new(first, second, long, 1)
            } else {
                Rect::new(second, first, 1, long)
            };
            map.fill_terrain(wall, 0).unwrap();
        }
        for _ in 0..1500 {
            let [start, goal] = [(); 2].map(|()| Cell::new(rng.i32(0..220), rng.i32(0..220)));
            let [fast, optimal] = [Mode::Fast, Mode::Optimal].map(|mode| {
                query.find_path(&map, &PathRequest { mode, ..PathRequest::new(start, goal) }).unwrap()
            });
            if (144.0..=256.0).contains(&fast.cost) {
                assert!(
                    fast.cost <= 1.05 * optimal.cost,
                    "{start} to {goal}: {} for {}",
                    fast.cost,
                    optimal.cost
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 2000, "{checked}");
}
