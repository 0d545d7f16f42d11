//! A path keeps the filter that found it, through smoothing, curving, following and crowds.

use wayfield::{
    Agent, AgentState, Cell, Course, Crowd, Curve, Follower, Formation, Goal, Influence, Map, Mode, Order,
    Outcome, Path, PathPoint, PathRequest, Point, Query, RangeRequest, Rect, SmoothRequest, Via,
};
use wayfield_scenes::geometry::{Ground, between, distance, legal_cost, random_request, xy};
use wayfield_scenes::{Features, Graph, Rng, World, same_cost};

/// A random world, a request's lists, and a model in which its trial walls are real.
struct Scene {
    world: World,
    walled: World,
    avoid: Vec<Cell>,
    trial_walls: Vec<Rect>,
    ends: SmoothRequest<'static>,
}

impl Scene {
    fn random(rng: &mut Rng) -> Option<Self> {
        let features = Features::any(rng);
        let world = World::random(rng, 50, features);
        let ends = SmoothRequest {
            mode: [Mode::Fast, Mode::Optimal][rng.usize(..2)],
            ..random_request(&world, rng, 0.3)?
        };
        let mut avoid: Vec<Cell> = (0..rng.usize(..30)).map(|_| world.random_cell(rng)).collect();
        (0..rng.usize(..4)).for_each(|_| avoid.extend(world.random_rect(rng, 7).cells()));
        rng.shuffle(&mut avoid);
        let trial_walls: Vec<Rect> = (0..rng.usize(..3)).map(|_| world.random_rect(rng, 9)).collect();
        let mut walled = world.rebuilt();
        trial_walls.iter().for_each(|&wall| walled.fill(wall, 0));
        Some(Self { world, walled, avoid, trial_walls, ends })
    }

    fn request(&self) -> SmoothRequest<'_> {
        SmoothRequest { avoid: &self.avoid, trial_walls: &self.trial_walls, ..self.ends }
    }

    fn cell(&self, point: PathPoint) -> Cell {
        Ground { world: &self.world, profile: self.ends.profile, floor: point.floor }
            .cell_under(xy(point.position))
    }

    /// Whether a body on `cell` covers an avoided cell that it covers on none of `exempt`.
    fn is_avoided(&self, cell: Cell, exempt: &[PathPoint]) -> bool {
        let body = |cell| self.world.footprint(self.ends.profile, cell);
        let is_exempt = |part: &Cell| exempt.iter().any(|&point| body(self.cell(point)).contains(part));
        body(cell).iter().any(|part| self.avoid.contains(part) && !is_exempt(part))
    }

    /// The model's moves, less those into avoided cells.
    fn graph(&self) -> Graph {
        let barred: Vec<bool> =
            self.world.bounds.cells().map(|cell| self.is_avoided(cell, &[self.ends.start])).collect();
        let mut graph = self.walled.graph(self.ends.profile);
        graph.moves.iter_mut().for_each(|moves| moves.retain(|&(to, _)| !barred[to]));
        graph
    }

    /// The model's cost of each cell from the start.
    fn costs(&self, graph: &Graph) -> Vec<f64> {
        let start = self.cell(self.ends.start);
        let fits = self.walled.cell_cost(self.ends.profile, start).is_some();
        graph.costs(fits.then_some((self.world.index(start), 0.0)).as_slice())
    }

    /// Checks that a path crosses no wall, trial wall or avoided cell.
    fn check(&self, points: &[PathPoint], context: &str) {
        legal_cost(&self.walled, self.ends.profile, points, context);
        for pair in points.windows(2).filter(|pair| pair[1].via == Via::Walk) {
            let (from, to) = (xy(pair[0].position), xy(pair[1].position));
            // An odd number of steps puts no sample on a corner that a diagonal step touches.
            let samples = (distance(from, to) * 8.0) as u32 * 2 + 1;
            for at in
                (0..samples).map(|sample| between(from, to, (f64::from(sample) + 0.37) / f64::from(samples)))
            {
                let ground = Ground { world: &self.world, profile: self.ends.profile, floor: pair[0].floor };
                let is_inside =
                    [[0.003, 0.0], [-0.003, 0.0], [0.0, 0.003], [0.0, -0.003]].iter().all(|[dx, dy]| {
                        self.is_avoided(
                            ground.cell_under([at[0] + dx, at[1] + dy]),
                            &[self.ends.start, points[0]],
                        )
                    });
                assert!(!is_inside, "{context}: {pair:?} crosses an avoided cell");
            }
        }
    }
}

fn rest_of(follower: &Follower) -> Vec<PathPoint> {
    [follower.position()].into_iter().chain(follower.waypoints()).collect()
}

#[test]
fn smoothing_curving_and_following_keep_out_of_avoided_cells_and_trial_walls() {
    let (query, path, scratch) = (&mut Query::new(), &mut Path::new(), &mut Path::new());
    let (mut found, mut detours) = (0, 0);
    for seed in 0..300 {
        let (rng, context) = (&mut Rng::with_seed(seed), &format!("seed {seed}"));
        let Some(scene) = Scene::random(rng) else { continue };
        let (map, request) = (&scene.world.map, scene.request());
        let SmoothRequest { start, goal, profile, radius, mode, .. } = request;
        let least = scene.costs(&scene.graph())[scene.world.index(scene.cell(goal))];
        let info = query.find_smooth_path(map, &request, path).unwrap();
        assert_eq!(info.outcome == Outcome::Found, least.is_finite(), "{context}");
        if !least.is_finite() {
            continue;
        }
        found += 1;
        assert!(mode == Mode::Fast || same_cost(info.cost, least), "{context}");
        scene.check(path.points(), context);
        assert_eq!(path.check(map, profile).unwrap().first_failure, None, "{context}");
        let mut follower = Follower::new();
        follower.set_path(path).unwrap();

        path.set_from_query(query, map, profile, Some(start.position), Some(goal.position)).unwrap();
        path.smooth(map, profile, radius).unwrap();
        scene.check(path.points(), context);
        path.curve(map, profile, radius, &Curve::default()).unwrap();
        scene.check(path.points(), context);
        assert!(path.cost().is_finite(), "{context}");

        for _ in 0..3 {
            let PathPoint { position: Point { x, y }, floor, .. } = follower.position();
            let unit =
                PathPoint::new(floor, Point::new(x + rng.f32() * 12.0 - 6.0, y + rng.f32() * 12.0 - 6.0));
            let mut shoved = follower.clone();
            let course = shoved.reacquire(map, unit, query, scratch).unwrap();
            if course != Course::Lost && !follower.has_arrived() {
                scene.check(&rest_of(&shoved), context);
                detours += usize::from(course == Course::Detour);
            }
            follower.move_by(5.0).unwrap();
        }
        let again = follower.replan(map, start, mode, query, scratch).unwrap();
        assert_eq!(again.cost, info.cost, "{context}");
        scene.check(&rest_of(&follower), context);
    }
    assert!(found > 60 && detours > 20, "{found} paths and {detours} detours");
}

#[test]
fn coarse_routes_take_goal_sets_filters_and_ceilings() {
    let (query, path, mut followed) = (&mut Query::new(), &mut Path::new(), 0);
    for seed in 0..300 {
        let (rng, context) = (&mut Rng::with_seed(seed), &format!("seed {seed}"));
        let Some(mut scene) = Scene::random(rng) else { continue };
        scene.avoid.retain(|_| seed % 3 > 0);
        let (map, costs) = (&scene.world.map, scene.costs(&scene.graph()));
        let goals = [(); 3].map(|()| Goal::at(scene.world.random_rect(rng, 3)));
        let (walled, profile) = (&scene.walled, scene.ends.profile);
        let cost_of = |goal: &Goal| walled.cost_at(profile, goal.target, &costs);
        let least = goals.iter().map(cost_of).fold(f64::INFINITY, f64::min);
        let request = SmoothRequest { goals: Some(&goals), ceiling: least * 1.001, ..scene.request() };
        if least > 0.0 && least.is_finite() {
            let low = query
                .find_coarse_path(map, &SmoothRequest { ceiling: least * 0.999, ..request }, path)
                .unwrap();
            assert_eq!((low.outcome, path.points()), (Outcome::OverCeiling, &[][..]), "{context}");
        }
        let info = query.find_coarse_path(map, &request, path).unwrap();
        assert_eq!(info.outcome == Outcome::Found, least.is_finite(), "{context}");
        if !least.is_finite() {
            continue;
        }
        assert!(
            info.cost <= request.ceiling && walled.is_at(profile, goals[info.goal_index].target, info.end),
            "{context}"
        );
        let (mut follower, mut trail) = (Follower::new(), vec![request.start]);
        follower.set_path(path).unwrap();
        while !follower.has_arrived() {
            assert!(follower.refine(map, 5.0, query, path).unwrap(), "{context}");
            trail.extend(follower.waypoint());
            follower.advance();
        }
        assert_eq!(scene.cell(follower.position()), info.end, "{context}");
        scene.check(&trail, context);
        followed += 1;
    }
    assert!(followed > 80, "{followed}");
}

#[test]
fn a_range_takes_the_whole_filter() {
    let query = &mut Query::new();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let Some(scene) = Scene::random(rng) else { continue };
        let (world, profile) = (&scene.world, scene.ends.profile);
        if world.profiles[profile as usize].body_size > 1 {
            continue;
        }
        let (mut layer, patch) = (Influence::new(&world.map).unwrap(), world.random_rect(rng, 25));
        layer.fill(patch, 1.5).unwrap();
        let mut model = Scene {
            world: world.rebuilt(),
            walled: scene.walled.rebuilt(),
            avoid: scene.avoid.clone(),
            trial_walls: Vec::new(),
            ..scene
        };
        patch.cells().for_each(|cell| model.walled.overlay[world.index(cell)].1 = 3.0);
        let costs = model.costs(&model.graph());
        let influence = layer.to_cost(2.0).unwrap();
        let request = RangeRequest {
            profile,
            avoid: &scene.avoid,
            trial_walls: &scene.trial_walls,
            influence: Some(&influence),
            ..RangeRequest::new(scene.cell(scene.ends.start), 30.01)
        };
        let info = query.find_range(&world.map, &request).unwrap();
        assert_eq!(
            info.cell_count,
            costs.iter().filter(|&&cost| cost <= request.budget).count(),
            "seed {seed}"
        );
        assert_eq!(info.revision, world.map.revision());
        assert!(
            query.range().unwrap().all(|(cell, cost)| same_cost(cost, costs[world.index(cell)])),
            "seed {seed}"
        );
    }
}

/// It stands across the straight way from [`WEST`] to [`EAST`].
const LINE: Rect = Rect::new(20, 10, 1, 21);
const WEST: Point = Point::new(10.5, 20.5);
const EAST: Point = Point::new(30.5, 20.5);

/// The least distance from a path to a rectangle.
fn clearance(points: &[PathPoint], rect: Rect) -> f64 {
    let gap =
        |at: f64, first: i32, size: i32| (f64::from(first) - at).max(at - f64::from(first + size)).max(0.0);
    let samples = points.windows(2).flat_map(|pair| {
        (0..=2000).map(|step| between(xy(pair[0].position), xy(pair[1].position), f64::from(step) / 2000.0))
    });
    samples
        .map(|[x, y]| gap(x, rect.x, rect.width).hypot(gap(y, rect.y, rect.height)))
        .fold(f64::INFINITY, f64::min)
}

/// Calls `test` with a request that shuns [`LINE`] in each of the three ways.
fn with_each_filter(map: &Map, mut test: impl FnMut(SmoothRequest)) {
    let (cells, mut layer) = (LINE.cells().collect::<Vec<_>>(), Influence::new(map).unwrap());
    layer.fill(LINE, 500.0).unwrap();
    let plain = SmoothRequest { radius: 0.4, ..SmoothRequest::new(WEST, EAST) };
    test(SmoothRequest { avoid: &cells, ..plain });
    test(SmoothRequest { trial_walls: &[LINE], ..plain });
    test(SmoothRequest { influence: Some(&layer.to_cost(1.0).unwrap()), ..plain });
}

#[test]
fn a_path_is_pulled_taut_round_avoided_cells_at_its_radius() {
    let (map, query, path) = (&Map::new(64, 64).unwrap(), &mut Query::new(), &mut Path::new());
    let cells: Vec<Cell> = LINE.cells().collect();
    for radius in [0.0, 0.25, 0.45] {
        query
            .find_smooth_path(
                map,
                &SmoothRequest { radius, avoid: &cells, ..SmoothRequest::new(WEST, EAST) },
                path,
            )
            .unwrap();
        let room = f64::from(radius);
        let taut = 2.0 * (9.5 - room).hypot(10.5 + room) + 1.0 + 2.0 * room;
        assert!(clearance(path.points(), LINE) > room && path.length() < taut + 0.1, "{path:?}");
    }
}

#[test]
fn a_filter_stays_in_place_when_the_map_scrolls_and_goes_with_the_points() {
    for is_wall in [false, true] {
        let (map, query, path) = (&Map::new(64, 64).unwrap(), &mut Query::new(), &mut Path::new());
        let cells: Vec<Cell> = LINE.cells().collect();
        let (avoid, trial_walls) = if is_wall { (&[][..], &[LINE][..]) } else { (&cells[..], &[][..]) };
        query
            .find_smooth_path(
                map,
                &SmoothRequest { avoid, trial_walls, ..SmoothRequest::new(WEST, EAST) },
                path,
            )
            .unwrap();
        let (length, mut follower) = (path.length(), Follower::new());
        follower.set_path(path).unwrap();
        map.scroll(4, -6, 1).unwrap();
        path.smooth(map, 0, 0.0).unwrap();
        assert!((path.cost() - length).abs() < 1e-3 && follower.check(map) == Ok(None));
        follower.replan(map, WEST.into(), Mode::Fast, query, path).unwrap();
        assert!(clearance(path.points(), LINE) > 0.0 && (path.length() - length).abs() < 1e-3);

        path.set_points([WEST, EAST]).unwrap();
        assert_eq!(path.check(map, 0).unwrap().cost, 20.0);
    }
}

#[test]
fn agents_and_squads_keep_the_filter_of_their_path_when_they_search_again() {
    for formation in [None, Some(Formation::Column)] {
        let map = &Map::new(64, 64).unwrap();
        with_each_filter(map, |request| {
            let (mut crowd, path) = (Crowd::default(), &mut Path::new());
            let agents = crowd.add(map, &[Agent::new(WEST, 0.4, 6.0)]).unwrap().to_vec();
            Query::new().find_smooth_path(map, &request, path).unwrap();
            match formation {
                Some(formation) => crowd.order_squad(map, &agents, Order::FollowPath(path), formation, 0.0),
                None => crowd.order(map, &agents, Order::FollowPath(path)),
            }
            .unwrap();
            // A wall closes the side that the path takes.
            let goes_north = path.points()[1].position.y < WEST.y;
            let wall = if goes_north { Rect::new(20, 0, 1, 10) } else { Rect::new(20, 31, 1, 33) };
            map.fill_terrain(wall, 0).unwrap();
            let walk = |crowd: &mut Crowd| -> Vec<PathPoint> {
                let trail = (0..600)
                    .map(|_| crowd.step(map, &mut [], 1.0 / 30.0).map(|()| crowd.positions()[0].into()));
                let mut trail: Vec<PathPoint> = trail.collect::<Result<_, _>>().unwrap();
                trail.dedup();
                assert_eq!(crowd.states(), [AgentState::Arrived], "{formation:?} {request:?}");
                trail
            };
            let trail = walk(&mut crowd);
            let crossing = trail.iter().find(|point| point.position.x > 20.5).unwrap().position;
            assert!(
                !(10.1..30.9).contains(&crossing.y),
                "{formation:?} crossed at {crossing} under {request:?}"
            );
            // The next order has no filter.
            crowd.order(map, &agents, Order::GoTo(WEST.into())).unwrap();
            assert_eq!(clearance(&walk(&mut crowd), LINE), 0.0);
            map.fill_terrain(wall, 1).unwrap();
        });
    }
}

#[test]
fn a_cached_or_selected_answer_keeps_its_filter() {
    let (map, query, path) = (&Map::new(64, 64).unwrap(), &mut Query::new(), &mut Path::new());
    query.set_cache(8).unwrap();
    let plain = PathRequest::new(Cell::new(10, 20), Cell::new(30, 20));
    with_each_filter(map, |SmoothRequest { avoid, trial_walls, influence, .. }| {
        let request = PathRequest { avoid, trial_walls, influence, ..plain };
        let first = query.find_path(map, &request).unwrap();
        assert!(first.expanded > 0);
        for is_batch in [false, true] {
            query.find_path(map, &plain).unwrap();
            let again = match is_batch {
                true => query.find_paths(map, &[request, plain]).map(drop).and_then(|()| query.select(0)),
                false => query.find_path(map, &request),
            };
            assert_eq!(again.map(|info| (info.cost, info.expanded)), Ok((first.cost, 0)));
            path.set_from_query(query, map, 0, None, None).unwrap();
            path.smooth(map, 0, 0.0).unwrap();
            assert!(path.length() > 29.0, "{request:?}");
        }
    });
}

#[test]
fn the_cache_tells_versions_and_scales_of_a_layer_apart() {
    let (map, query) = (&Map::new(16, 1).unwrap(), &mut Query::new());
    query.set_cache(8).unwrap();
    let mut layer = Influence::new(map).unwrap();
    for value in [1.0, 2.0, 3.0] {
        layer.fill(layer.bounds(), value).unwrap();
        for scale in [1.0, 2.0, 1.0] {
            let influence = layer.to_cost(scale).unwrap();
            let request = PathRequest {
                influence: Some(&influence),
                ..PathRequest::new(Cell::new(0, 0), Cell::new(10, 0))
            };
            assert_eq!(query.find_path(map, &request).unwrap().cost, f64::from(10.0 * (1.0 + value * scale)));
        }
    }
}

#[test]
fn avoided_cells_allocate_nothing_once_warm() {
    let (map, query, path) = (&Map::new(64, 64).unwrap(), &mut Query::new(), &mut Path::new());
    let (cells, mut follower) = (LINE.cells().collect::<Vec<_>>(), Follower::new());
    let request = SmoothRequest { avoid: &cells, ..SmoothRequest::new(WEST, EAST) };
    let mut round = || {
        query.find_smooth_path(map, &request, path).unwrap();
        path.curve(map, 0, 0.3, &Curve::default()).unwrap();
        query.find_coarse_path(map, &request, path).unwrap();
        follower.set_path(path).unwrap();
        assert!(follower.refine(map, 99.0, query, path).unwrap());
        assert_ne!(follower.reacquire(map, Point::new(19.5, 20.5).into(), query, path), Ok(Course::Lost));
        follower.replan(map, WEST.into(), Mode::Fast, query, path).unwrap();
    };
    (0..6).for_each(|_| round());
    assert_eq!(allocation_counter::measure(round).count_total, 0);
}
