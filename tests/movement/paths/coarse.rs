//! Level of detail: coarse routes, refined as they are followed.

use wayfield::{
    Cell, Course, Follower, Link, Map, MapDesc, Path, PathPoint, Point, Query, Rect, SmoothRequest, Via,
};
use wayfield_scenes::geometry::{least_cost, legal_cost, random_request};
use wayfield_scenes::{Features, Rng, World};

/// Follows the coarse route, checks it against the model, and gives its cost over the least, if there is one.
fn follow(world: &World, request: &SmoothRequest, context: &str) -> Option<f64> {
    let SmoothRequest { start, goal, profile, radius, .. } = *request;
    let (query, path, follower) = (&mut Query::new(), &mut Path::new(), &mut Follower::new());
    let found = path.find_coarse(&world.map, profile, radius, start, goal).unwrap();
    let (least, bound) = (least_cost(world, profile, start, goal), path.cost());
    assert_eq!((found, path.points().is_empty()), (least.is_finite(), !found), "{context}");
    if !found {
        return None;
    }
    assert!(bound >= least * (1.0 - 1e-5), "{context}: {bound} is under {least}");
    follower.set_path(path).unwrap();
    let mut trail = vec![start];
    while !follower.has_arrived() {
        assert!(follower.refine(&world.map, 5.0, query, path).unwrap() && trail.len() < 2000, "{context}");
        assert_eq!(follower.check(&world.map), Ok(None), "{context}");
        trail.extend(follower.waypoint());
        assert_ne!(trail[trail.len() - 1].via, Via::Unrefined, "{context}");
        follower.advance();
    }
    assert_eq!(follower.position(), goal, "{context}");
    legal_cost(world, profile, &trail, context);
    Some(bound / least)
}

#[test]
fn coarse_routes_lead_to_the_goal() {
    let followed = (0..120).filter_map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let world = World::random(rng, 66, features);
        follow(&world, &random_request(&world, rng, 0.3)?, &format!("seed {seed}"))
    });
    assert!(followed.count() > 50);
}

#[test]
fn many_long_links_are_taken() {
    let (rng, mut world) =
        (&mut Rng::with_seed(1), World::new(&MapDesc { width: 120, height: 40, ..MapDesc::default() }));
    world.fill(Rect::new(60, 0, 1, 40), 0);
    world.fill(Rect::new(20, 5, 1, 35), 0);
    // They lead only eastward, from end to end of the map.
    for (user_id, from) in (0..).zip(Rect::new(0, 0, 16, 40).cells()) {
        world.add_link(Link {
            user_id,
            two_way: false,
            ..Link::new(from, Cell::new(119 - from.x, from.y), 3.0)
        });
    }
    let mut point = |x: f32| Point::new(x + rng.f32() * 19.0, rng.f32() * 40.0);
    for (from, to) in [(0.0, 61.0), (40.0, 61.0), (40.0, 100.0), (0.0, 100.0), (0.0, 40.0), (80.0, 0.0)] {
        let excess = follow(&world, &SmoothRequest::new(point(from), point(to)), "links");
        assert_eq!(excess.map(|excess| excess <= 1.1), (from < 60.0).then_some(true));
    }
}

#[test]
fn only_the_stretch_ahead_is_refined() {
    let (map, query, path) = (&Map::new(400, 40).unwrap(), &mut Query::new(), &mut Path::new());
    let [start, goal, aside] =
        [(1.5, 20.5), (398.5, 9.5), (6.5, 30.5)].map(|(x, y)| PathPoint::from(Point::new(x, y)));
    let mut follower = Follower::new();
    assert!(path.find_coarse(map, 0, 0.0, start, goal).unwrap());
    follower.set_path(path).unwrap();
    assert_eq!(follower.move_by(1.0), Ok(1.0));
    // A shove does not send it back to the start.
    assert_eq!(follower.reacquire(map, aside, query, path), Ok(Course::Direct));
    assert_eq!((follower.position(), follower.waypoint().unwrap().via), (aside, Via::Unrefined));
    assert!(follower.refine(map, 20.0, query, path).unwrap());
    assert!((20.0..100.0).contains(&(1000.0 - follower.move_by(1000.0).unwrap())));
    map.fill_terrain(Rect::new(200, 0, 1, 40), 0).unwrap();
    assert!(!follower.refine(map, f32::INFINITY, query, path).unwrap());
}
