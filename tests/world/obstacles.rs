//! Obstacles through random additions, changes, moves and removals, against the model.

use wayfield::{
    Cell, Error, Form, Layout, Map, Mode, Obstacle, ObstacleId, Outcome, PathRequest, Point, Pose, Query,
    Rect, Shape,
};
use wayfield_scenes::{Features, Rng, World, same_cost};

fn random_pose(rng: &mut Rng, world: &World) -> Pose {
    let cell = world.random_cell(rng);
    let centre = world.map.cell_to_world(cell).unwrap();
    let mut offset = || rng.f32() * 2.0 - 1.0;
    let (position, direction) =
        (Point::new(centre.x + offset(), centre.y + offset()), Point::new(offset(), offset()));
    let direction = if rng.bool() { direction } else { Point::default() };
    Pose { position, direction, floor: world.map.floor_at(cell).unwrap() }
}

fn random_obstacle(rng: &mut Rng, world: &World) -> Obstacle {
    let (a, b) = (0.1 + rng.f32() * 6.0, 0.1 + rng.f32() * 4.0);
    let form = match rng.u8(..5) {
        0 => Form::Rectangle { size: Point::new(a, b) },
        1 => Form::Box { size: Point::new(a, b) },
        2 => Form::Circle { radius: b },
        3 => Form::Segment { from: Point::new(-a, 0.0), to: Point::new(a, b), thickness: rng.u8(..2).into() },
        _ => Form::Polygon([(0.0, 0.0), (a, b), (0.0, -b), (-a, b)].map(|(x, y)| Point::new(x, y)).to_vec()),
    };
    let shape = Shape { coverage: f32::from(rng.u8(..2)) / 2.0, ..Shape::new(form, random_pose(rng, world)) };
    let added_cost = rng.bool().then(|| [0.0625, 2.5, 700.0][rng.usize(..3)]);
    Obstacle { shape, added_cost, user_id: rng.u64(..3) }
}

fn random_step(rng: &mut Rng, world: &mut World, live: &mut Vec<(ObstacleId, Obstacle)>) {
    let (map, at) = (&world.map, rng.usize(..live.len().max(1)));
    match if live.is_empty() { 0 } else { rng.u8(..9) } {
        0..=2 => {
            let obstacle = random_obstacle(rng, world);
            live.push((map.add_obstacle(&obstacle).unwrap(), obstacle));
        }
        3 => map.remove_obstacle(live.swap_remove(at).0).unwrap(),
        4 => {
            live[at].1 = random_obstacle(rng, world);
            map.set_obstacle(live[at].0, &live[at].1).unwrap();
        }
        5 => {
            live[at].1.shape.pose.position.x += rng.f32() - 0.5;
            map.move_obstacle(live[at].0, live[at].1.shape.pose).unwrap();
        }
        6 => {
            let mut moves = Vec::new();
            for _ in 0..rng.usize(..6) {
                let at = rng.usize(..live.len());
                live[at].1.shape.pose = random_pose(rng, world);
                moves.push((live[at].0, live[at].1.shape.pose));
            }
            map.move_obstacles(&moves).unwrap();
        }
        7 => {
            let floor = rng.u32(..map.floor_count());
            let old = map.floor(floor).unwrap().1;
            let origin = Point::new(old.origin.x + rng.f32() * 6.0 - 3.0, old.origin.y + rng.f32() - 0.5);
            map.set_layout(floor, &Layout { origin, cell_width: 0.8 + rng.f32() * 0.4, ..old }).unwrap();
        }
        _ if map.floor_count() == 1 => world.add_floor(world.random_rect(rng, 12), &Layout::default()),
        _ => world.random_edit(rng, Features::default()),
    }
}

/// Sums the overlay afresh and compares every cell's cost.
fn check_cells(world: &mut World, live: &[(ObstacleId, Obstacle)], profile: u32, seed: u64) {
    world.overlay.fill((0, 0.0));
    for (id, obstacle) in live {
        assert_eq!(world.map.obstacle(*id).as_ref(), Ok(obstacle), "seed {seed}");
        for cell in world.map.shape_cells(&obstacle.shape).unwrap() {
            let index = world.index(cell);
            match obstacle.added_cost {
                Some(cost) => world.overlay[index].1 += f64::from(cost),
                None => world.overlay[index].0 += 1,
            }
        }
    }
    for (cell, cost) in world.bounds.cells().zip(costs(&world.map, profile)) {
        let expected = world.cell_cost(profile, cell).unwrap_or(f64::INFINITY);
        assert_eq!(f64::from(cost), expected, "seed {seed}, {cell}");
    }
}

fn check_paths(rng: &mut Rng, world: &World, profile: u32, seed: u64) {
    let Some(start) = world.random_open_cell(rng, profile) else { return };
    let best = world.graph(profile).costs(&[(world.index(start), 0.0)]);
    let mut query = Query::new();
    for mode in [Mode::Fast, Mode::Optimal].repeat(2) {
        let goal = world.random_cell(rng);
        let info = query
            .find_path(&world.map, &PathRequest { profile, mode, ..PathRequest::new(start, goal) })
            .unwrap();
        let best = world.cost_at(profile, goal.into(), &best);
        assert_eq!(info.outcome == Outcome::Found, best.is_finite(), "seed {seed}, {mode:?}");
        if best.is_finite() {
            let walked = world.path_cost(profile, &query.cells().collect::<Vec<_>>());
            assert!(walked.is_some_and(|cost| same_cost(cost, info.cost)), "seed {seed}, {mode:?}");
            assert!(mode == Mode::Fast || same_cost(info.cost, best), "seed {seed}");
        }
    }
}

fn costs(map: &Map, profile: u32) -> Vec<f32> {
    let mut costs = vec![0.0; map.bounds().cells().count()];
    map.cell_costs(profile, map.bounds(), &mut costs).unwrap();
    costs
}

fn square(x: f32, y: f32, side: f32) -> Shape {
    Shape::rectangle(Point::new(x, y), Point::new(side, side))
}

#[test]
fn cells_and_paths_follow_the_obstacles() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let (mut world, mut live, profile) = (World::random(rng, 36, features), Vec::new(), rng.u32(..2));
        for step in 1..=24 {
            random_step(rng, &mut world, &mut live);
            check_cells(&mut world, &live, profile, seed);
            if step % 12 == 0 {
                check_paths(rng, &world, profile, seed);
            }
        }
        rng.shuffle(&mut live);
        live.drain(..).for_each(|(id, _)| world.map.remove_obstacle(id).unwrap());
        check_cells(&mut world, &live, profile, seed);
    }
}

#[test]
fn the_list_does_not_depend_on_the_order_of_adding() {
    let rng = &mut Rng::with_seed(3);
    let world = World::random(rng, 30, Features::default());
    let mut obstacles: Vec<_> = (0..40).map(|_| random_obstacle(rng, &world)).collect();
    let variants: Vec<_> =
        obstacles.iter().map(|o| Obstacle { added_cost: Some(9.0), ..o.clone() }).collect();
    obstacles.extend(variants);
    let [first, second] = [(); 2].map(|()| {
        let map = Map::new(30, 30).unwrap();
        rng.shuffle(&mut obstacles);
        obstacles.iter().for_each(|obstacle| _ = map.add_obstacle(obstacle).unwrap());
        map.obstacles().unwrap().into_iter().map(|id| map.obstacle(id).unwrap()).collect::<Vec<_>>()
    });
    assert!(first.len() == 80 && first.is_sorted_by_key(|obstacle| obstacle.user_id));
    assert_eq!(first, second);
}

#[test]
fn edits_that_change_no_cell_cause_no_repair() {
    let map = Map::new(64, 64).unwrap();
    let [first, second] =
        [2.2, 40.2].map(|at| map.add_obstacle(&Obstacle::blocking(square(at, at, 3.5))).unwrap());
    let revision = map.revision();
    let [near, far] = [2.4, 40.1].map(|at| Pose::at(Point::new(at, at)));
    map.move_obstacle(first, near).unwrap();
    map.move_obstacles(&[(first, far), (second, near)]).unwrap();
    for hidden in [Obstacle::blocking(square(3.0, 3.0, 2.0)), Obstacle::costing(square(3.0, 3.0, 2.0), 4.0)] {
        map.remove_obstacle(map.add_obstacle(&hidden).unwrap()).unwrap();
    }
    map.add_obstacle(&Obstacle::blocking(square(-50.0, 0.0, 10.0))).unwrap();
    assert_eq!(map.revision(), revision);
    assert_eq!(map.obstacle(first).unwrap().shape.pose, far);
}

#[test]
fn a_full_cell_refuses_more_and_nothing_changes() {
    let map = Map::new(8, 2).unwrap();
    let pile = Obstacle::blocking(square(3.0, 1.0, 1.0));
    let ids: Vec<_> = (0..u16::MAX).map(|_| map.add_obstacle(&pile).unwrap()).collect();
    let [other, third] =
        [4.0, 6.0].map(|x| map.add_obstacle(&Obstacle::blocking(square(x, 1.0, 1.0))).unwrap());
    let state = || (costs(&map, 0), map.revision(), map.obstacle(third), map.floor(0));
    let before = state();
    let too_many =
        |result: Result<(), Error>| matches!(result, Err(Error::TooLarge(text)) if text.contains("65535"));
    assert!(too_many(map.add_obstacle(&Obstacle::blocking(square(0.0, 0.0, 8.0))).map(drop)));
    assert!(too_many(map.set_obstacle(other, &pile)));
    assert!(too_many(map.move_obstacles(&[(third, Pose::default()), (other, pile.shape.pose)])));
    assert!(too_many(map.set_layout(0, &Layout { cell_width: 5.0, ..Layout::default() })));
    assert_eq!(state(), before);
    map.move_obstacles(&[(other, pile.shape.pose), (ids[0], Pose::default())]).unwrap();
    ids.into_iter().chain([other, third]).for_each(|id| map.remove_obstacle(id).unwrap());
    assert_eq!(costs(&map, 0), [1.0; 16]);
}

#[test]
fn added_costs_never_wrap() {
    let map = Map::new(1, 1).unwrap();
    let mud = Obstacle::costing(square(0.0, 0.0, 1.0), 1024.0);
    let pile: Vec<_> = (0..1 << 14).map(|_| map.add_obstacle(&mud).unwrap()).collect();
    assert_eq!(costs(&map, 0), [1024.0]);
    pile.into_iter().for_each(|id| map.remove_obstacle(id).unwrap());
    assert_eq!(costs(&map, 0), [1.0]);
}

#[test]
fn a_bad_move_spoils_its_whole_batch() {
    let (map, other_map) = (Map::new(8, 8).unwrap(), Map::new(8, 8).unwrap());
    let obstacle = Obstacle::blocking(square(1.0, 1.0, 1.0));
    let [id, foreign] = [&map, &other_map].map(|map| map.add_obstacle(&obstacle).unwrap());
    let (before, good) = (costs(&map, 0), Pose::at(Point::new(5.0, 5.0)));
    for bad in [(foreign, good), (id, Pose::at(Point::new(f32::NAN, 0.0))), (id, Pose { floor: 1, ..good })] {
        assert!(
            map.move_obstacles(&[(id, good), bad]).is_err()
                && map.move_obstacles(&[bad, (id, good)]).is_err()
        );
    }
    assert_eq!((costs(&map, 0), map.obstacle(id)), (before, Ok(obstacle)));
}

#[test]
fn obstacles_and_task_grids_are_counted_as_memory() {
    let map = Map::new(256, 256).unwrap();
    let empty = map.memory_info().unwrap().total;
    let corners: Vec<_> = (0..1000).map(|n| Point::new(-1.0 - n as f32, -1.0 - (n * n) as f32)).collect();
    map.add_obstacle(&Obstacle::blocking(Shape::polygon(corners))).unwrap();
    let with_obstacle = map.memory_info().unwrap().total;
    map.mark_tiles(map.add_task_grid(2, 0).unwrap(), Rect::new(0, 0, 128, 128), 1, 0).unwrap();
    assert!(with_obstacle >= empty + 8000 && map.memory_info().unwrap().total >= with_obstacle + 128 * 128);
    assert_eq!(map.cell(Cell::new(0, 0)), Ok(1));
}
