//! Paths that touch walls, in the hands of paths and followers.

use super::brute_force::{Model, RULES, random_point, same_length};
use wayfield::{Cell, Course, Diagonals, Follower, MeshRequest, Outcome, Path, Point, Query};
use wayfield_scenes::{Rng, World};

#[test]
fn a_path_that_touches_walls_passes_its_checks_until_it_is_blocked() {
    let (query, path, follower, mut broken) = (&mut Query::new(), &mut Path::new(), &mut Follower::new(), 0);
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (model, window) = Model::random(rng, RULES[seed as usize % 4]);
        let (map, request) =
            (model.map(), MeshRequest::new(random_point(rng, window), random_point(rng, window)));
        let info = query.find_mesh_path(&map, &request).unwrap();
        if info.outcome != Outcome::Found || info.cost == 0.0 {
            continue;
        }
        path.set_from_query(query, None, 0, None, None).unwrap();
        follower.set_path(path).unwrap();
        assert!(path.may_touch_corners() && path.cost() == info.cost);
        assert!(same_length(path.check(&map, 0).unwrap().cost, info.cost, 1e-3), "seed {seed}");
        assert_eq!(follower.check(&map).unwrap(), None, "seed {seed}");

        // The middle of a line that runs along no side of a cell is inside the cell that it is in.
        let [from, to] = [0, 1].map(|index| path.points()[index].position);
        let middle = Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
        if middle.x.fract() != 0.0 && middle.y.fract() != 0.0 {
            map.set_cell(Cell::new(middle.x as i32, middle.y as i32), 0).unwrap();
            assert_eq!(follower.check(&map).unwrap(), Some(0), "seed {seed}");
            broken += 1;
        }
    }
    assert!(broken > 40, "only {broken} paths were blocked");
}

#[test]
fn a_pushed_unit_finds_its_way_back_to_a_corner() {
    let world = World::from_picture("......../......../...##.../...##.../...##...", Diagonals::Strict);
    let (query, path, follower) = (&mut Query::new(), &mut Path::new(), &mut Follower::new());
    query.find_mesh_path(&world.map, &MeshRequest::new(Point::new(0.5, 4.5), Point::new(7.5, 4.5))).unwrap();
    path.set_from_query(query, None, 0, None, None).unwrap();
    follower.set_path(path).unwrap();
    let course =
        follower.reacquire(&world.map, Point::new(1.5, 4.5).into(), query, &mut Path::new()).unwrap();
    assert_eq!((course, follower.waypoint().unwrap().position), (Course::Direct, Point::new(3.0, 2.0)));
}
