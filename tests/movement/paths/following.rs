//! Followers: moving, being shoved, and meeting edits.

use super::smoothing::smooth;
use wayfield::{
    Cell, Course, Diagonals, Follower, Link, Map, Mode, Outcome, Path, PathPoint, Point, Query, Rect, Via,
};
use wayfield_scenes::geometry::{Ground, between, distance, least_cost, legal_cost, random_request, xy};
use wayfield_scenes::{Features, Rng, World};

fn following(path: &Path) -> Follower {
    let mut follower = Follower::new();
    follower.set_path(path).unwrap();
    follower
}

fn through(points: &[(f32, f32)]) -> Follower {
    let mut path = Path::new();
    path.set_points(points.iter().map(|&(x, y)| Point::new(x, y))).unwrap();
    following(&path)
}

fn shove(follower: &mut Follower, map: &Map, x: f32, y: f32) -> (Course, Option<usize>) {
    let course =
        follower.reacquire(map, Point::new(x, y).into(), &mut Query::new(), &mut Path::new()).unwrap();
    (course, follower.waypoint_index())
}

fn rest(follower: &Follower) -> Vec<PathPoint> {
    [follower.position()].into_iter().chain(follower.waypoints()).collect()
}

#[test]
fn a_unit_that_reacquires_every_frame_never_goes_back() {
    let world = World::from_picture(
        "........../.########./.#......#./.#.####.#./...#....#./####.####./..........",
        Diagonals::Strict,
    );
    for stride in [0.07, 0.3, 0.55] {
        let path = smooth(&world.map, (7.5, 4.5), (0.5, 6.5), 0.3);
        let (mut follower, mut at, mut passed) = (following(&path), Point::new(7.5, 4.5), 0);
        for _ in 0..(path.length() / f64::from(stride)) as usize + 2 {
            let waypoint = shove(&mut follower, &world.map, at.x, at.y).1.unwrap_or(usize::MAX);
            assert!(waypoint >= passed, "at {at}");
            follower.move_by(stride).unwrap();
            (at, passed) = (follower.position().position, follower.waypoint_index().unwrap_or(0));
        }
        assert!(follower.has_arrived());
    }
}

#[test]
fn moves_add_up_along_the_line() {
    let rng = &mut Rng::with_seed(1);
    // On so few places, points repeat.
    let points: Vec<_> = (0..60).map(|_| (f32::from(rng.u8(..3)), f32::from(rng.u8(..3)))).collect();
    let line: Vec<_> = points.iter().map(|&(x, y)| xy(Point::new(x, y))).collect();
    let length: f64 = line.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
    let at = |mut left: f64| {
        for pair in line.windows(2) {
            if left < distance(pair[0], pair[1]) {
                return between(pair[0], pair[1], left / distance(pair[0], pair[1]));
            }
            left -= distance(pair[0], pair[1]);
        }
        line[59]
    };
    let (mut follower, mut moved) = (through(&points), 0.0);
    while moved < length {
        assert!(!follower.has_arrived() && (follower.distance_left() - (length - moved)).abs() < 1e-6);
        let step = rng.f32() * 3.0;
        let (ahead, unused) = (follower.look_ahead(step).unwrap(), follower.move_by(step).unwrap());
        moved += f64::from(step);
        assert!(
            distance(xy(ahead), at(moved)) + distance(xy(follower.position().position), at(moved)) < 1e-5
        );
        assert!((f64::from(unused) - (moved - length).max(0.0)).abs() < 1e-5);
    }
    assert!(follower.has_arrived() && follower.waypoint().is_none() && follower.distance_left() == 0.0);
}

#[test]
fn short_paths_and_bad_numbers() {
    let map = Map::new(4, 4).unwrap();
    for points in [&[][..], &[(1.0, 1.0)], &[(1.0, 1.0); 3]] {
        let mut follower = through(points);
        assert_eq!(follower.clone().move_by(2.0), Ok(2.0));
        assert_eq!(
            (follower.check(&map), shove(&mut follower, &map, 2.0, 2.0).0),
            (Ok(None), Course::Direct)
        );
        follower.move_by(f32::INFINITY).unwrap();
        follower.advance();
        assert!(follower.has_arrived());
    }
    let (mut follower, query, path) =
        (through(&[(1.0, 1.0), (3.0, 1.0)]), &mut Query::new(), &mut Path::new());
    let before = rest(&follower);
    for bad in [-1.0, f32::NAN] {
        assert!(follower.move_by(bad).is_err() && follower.look_ahead(bad).is_err());
        assert!(follower.refine(&map, bad, query, path).is_err());
    }
    assert!(follower.reacquire(&map, Point::new(f32::NAN, 0.0).into(), query, path).is_err());
    assert_eq!(shove(&mut follower, &map, -3e38, 3e38).0, Course::Lost);
    assert_eq!(rest(&follower), before);
}

#[test]
fn a_shove_skips_waypoints_but_never_returns_to_one() {
    let (map, mut follower) =
        (Map::new(30, 9).unwrap(), through(&[1.0, 5.0, 10.0, 15.0, 25.0].map(|x| (x, 4.0))));
    assert_eq!(shove(&mut follower, &map, 4.0, 7.0), (Course::Direct, Some(1)));
    assert_eq!(shove(&mut follower, &map, 11.0, 1.0), (Course::Direct, Some(3)));
    assert_eq!(shove(&mut follower, &map, 2.0, 4.0), (Course::Direct, Some(3)));
    assert_eq!(shove(&mut follower, &map, 28.0, 4.0), (Course::Direct, Some(4)));
    assert_eq!(follower.distance_left(), 3.0);
}

#[test]
fn a_hairpin_is_not_cut_through_its_wall() {
    let map = Map::new(20, 7).unwrap();
    map.fill_terrain(Rect::new(0, 3, 17, 1), 0).unwrap();
    let mut follower = through(&[(1.0, 0.5), (18.0, 0.5), (18.0, 4.2), (1.0, 4.2)]);
    // It is nearer to the way back, but on this side of the wall.
    assert_eq!(shove(&mut follower, &map, 5.0, 2.9), (Course::Direct, Some(1)));
    assert_eq!(shove(&mut follower, &map, 5.0, 5.0), (Course::Direct, Some(3)));
}

#[test]
fn a_pocket_is_left_by_a_detour_and_a_sealed_one_is_lost() {
    let mut world = World::from_picture("........./..###..../....#..../..###....", Diagonals::Strict);
    let mut follower = through(&[(0.5, 0.5), (8.5, 0.5)]);
    assert_eq!(shove(&mut follower, &world.map, 3.5, 2.5), (Course::Detour, Some(1)));
    assert!(legal_cost(&world, 0, &rest(&follower), "pocket").is_some_and(|cost| cost < 11.0));
    world.fill(Rect::new(2, 2, 1, 1), 0);
    assert_eq!(shove(&mut through(&[(0.5, 0.5), (8.5, 0.5)]), &world.map, 3.5, 2.5).0, Course::Lost);
}

#[test]
fn only_advance_takes_a_link() {
    let map = Map::new(10, 1).unwrap();
    let link =
        map.add_link(&Link { user_id: 7, ..Link::new(Cell::new(0, 0), Cell::new(9, 0), 1.0) }).unwrap();
    let mut follower = following(&smooth(&map, (1.5, 0.5), (8.5, 0.5), 0.0));
    assert_eq!((follower.at_link(), follower.move_by(5.0), follower.at_link()), (None, Ok(4.0), Some(7)));
    shove(&mut follower, &map, 8.5, 0.5);
    assert_eq!((follower.at_link(), follower.move_by(9.0), follower.at_link()), (None, Ok(1.0), Some(7)));
    assert_eq!(follower.check(&map), Ok(None));
    map.set_link_enabled(link, false).unwrap();
    assert_eq!(follower.check(&map), Ok(Some(0)));
    follower.advance();
    assert_eq!((follower.position().position.x, follower.check(&map)), (9.5, Ok(None)));
}

#[test]
fn shoved_units_get_a_legal_way_on() {
    let (query, path, mut seen) = (&mut Query::new(), &mut Path::new(), [0; 3]);
    for seed in 0..400 {
        let (rng, context) = (&mut Rng::with_seed(seed), &format!("seed {seed}"));
        let features = Features::any(rng);
        let world = World::random(rng, 34, features);
        let Some(request) = random_request(&world, rng, 0.3) else { continue };
        if query.find_smooth_path(&world.map, &request, path).unwrap().outcome != Outcome::Found {
            continue;
        }
        let mut follower = following(path);
        for _ in 0..8 {
            if follower.move_by(rng.f32() * 2.0).unwrap() > 0.0 {
                follower.advance();
            }
            let (before, index, here) = (rest(&follower), follower.waypoint_index(), follower.position());
            let ground = Ground { world: &world, profile: request.profile, floor: here.floor };
            let Cell { x, y } = ground.cell_under(xy(here.position));
            let cell = Cell::new(x + rng.i32(-3..=3), y + rng.i32(-3..=3));
            if follower.has_arrived() || !ground.fits(cell) {
                continue;
            }
            let unit = PathPoint::new(here.floor, ground.near(rng, cell, 0.3));
            let course = follower.reacquire(&world.map, unit, query, path).unwrap();
            seen[course as usize] += 1;
            if course == Course::Lost {
                assert_eq!(rest(&follower), before, "{context}");
                let found = follower.replan(&world.map, unit, Mode::Fast, query, path).unwrap().outcome;
                let cost = least_cost(&world, request.profile, unit, request.goal);
                assert_eq!(found == Outcome::Found, cost.is_finite(), "{context}");
                if found != Outcome::Found {
                    assert_eq!(rest(&follower), before, "{context}");
                    continue;
                }
            } else {
                assert!(follower.waypoint_index() >= index, "{context}");
            }
            let way = rest(&follower);
            assert_eq!((way[0], way[way.len() - 1].position), (unit, request.goal.position), "{context}");
            legal_cost(&world, request.profile, &way, context);
            assert_eq!(follower.check(&world.map), Ok(None), "{context}");
        }
    }
    assert!(seen[0] > 100 && seen[1] > 20 && seen[2] > 2, "{seen:?}");
}

#[test]
fn a_unit_that_reacquires_every_frame_arrives_without_delay() {
    let (query, path, mut walked) = (&mut Query::new(), &mut Path::new(), 0.0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let world = World::random(rng, 34, features);
        let Some(request) = random_request(&world, rng, 0.3) else { continue };
        query.find_smooth_path(&world.map, &request, path).unwrap();
        let (mut follower, length) = (following(path), path.length());
        for _ in 0..(length * 1.1 / 0.37) as usize + 2 * path.points().len() {
            let unit = PathPoint::new(follower.position().floor, follower.look_ahead(0.37).unwrap());
            let course = follower.reacquire(&world.map, unit, query, path).unwrap();
            assert_ne!(course, Course::Lost, "seed {seed}: {unit:?} on {follower:?}");
            if follower.at_link().is_some() {
                follower.advance();
            }
        }
        assert!(follower.has_arrived(), "seed {seed}: {follower:?}");
        walked += length;
    }
    assert!(walked > 1000.0, "{walked}");
}

#[test]
fn an_edit_breaks_just_the_paths_that_it_blocks() {
    let (query, path, mut seen) = (&mut Query::new(), &mut Path::new(), [0; 2]);
    for seed in 0..200 {
        let (rng, context) = (&mut Rng::with_seed(seed), &format!("seed {seed}"));
        let features = Features { links: false, ..Features::any(rng) };
        let mut world = World::random(rng, 30, features);
        let Some(request) = random_request(&world, rng, 0.3) else { continue };
        query.find_smooth_path(&world.map, &request, path).unwrap();
        let mut follower = following(path);
        follower.move_by(rng.f32() * 4.0).unwrap();
        assert_eq!(follower.check(&world.map), Ok(None), "{context}");
        (0..10).for_each(|_| world.random_edit(rng, features));
        let (way, unit) = (rest(&follower), follower.position());
        let ground = Ground { world: &world, profile: request.profile, floor: unit.floor };
        let lines = way.windows(2).map(|pair| ground.line_cost(xy(pair[0].position), xy(pair[1].position)));
        let lines: Vec<_> = lines.collect();
        if lines.iter().any(|&(_, doubtful)| doubtful) {
            continue;
        }
        let blocked = lines.iter().position(|line| line.0.is_none());
        assert_eq!(follower.check(&world.map), Ok(blocked), "{context}");
        seen[usize::from(blocked.is_some())] += 1;
        if blocked.is_some() {
            let found = follower.replan(&world.map, unit, Mode::Optimal, query, path).unwrap().outcome;
            let cost = least_cost(&world, request.profile, unit, request.goal);
            assert_eq!(found == Outcome::Found, cost.is_finite(), "{context}");
            assert_eq!(follower.check(&world.map).unwrap().is_none(), cost.is_finite(), "{context}");
            assert!(follower.waypoints().all(|point| point.via == Via::Walk));
        }
    }
    assert!(seen[0] > 20 && seen[1] > 20, "{seen:?}");
}
