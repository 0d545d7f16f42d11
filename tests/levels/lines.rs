//! Sight, smoothing, curves and followers do not notice seams, and keep to the ground.

use crate::seams::twins;
use crate::{at, ground_cells, with_radius};
use wayfield::*;
use wayfield_scenes::solids::fault_of_line;
use wayfield_scenes::{Rng, Scenery};

fn on_field(rng: &mut Rng) -> Point3 {
    at(96.0 * rng.f32(), 0.2, 96.0 * rng.f32())
}

fn distance(a: Point3, b: Point3) -> f32 {
    ((a.x - b.x).powi(2) + (a.y - b.y).powi(2) + (a.z - b.z).powi(2)).sqrt()
}

#[test]
fn a_ray_stops_at_the_same_place_whatever_the_floors() {
    let (mut clear, mut stopped) = (0, 0);
    for seed in 0..6 {
        let (maps, rng) = (twins(seed, false), &mut Rng::with_seed(seed));
        let profile = Profile { body_size: 1 + seed as u32 % 3, ..Profile::default() };
        let from: Vec<_> = (0..500).map(|_| on_field(rng)).collect();
        // Some go through the very corners of cells, and some far off the level.
        let end = |(index, from): (usize, &Point3)| match index % 5 {
            0 => at(from.x + 20.0, 0.2, from.z - 20.0),
            1 => at(4000.0 * rng.f32() - 2000.0, 0.2, 4000.0 * rng.f32() - 2000.0),
            _ => at(from.x + 40.0 * rng.f32() - 20.0, 0.2, from.z + 40.0 * rng.f32() - 20.0),
        };
        let from: Vec<_> = from
            .iter()
            .map(|from| at((from.x * 2.0).floor() / 2.0, 0.2, (from.z * 2.0).floor() / 2.0))
            .collect();
        let to: Vec<_> = from.iter().enumerate().map(end).collect();
        let [flat, cut] = maps.each_ref().map(|map| {
            map.set_profile(0, &profile).unwrap();
            map.cast_rays_3d(0, &from, &to).unwrap().collect::<Vec<_>>()
        });
        for (ray, (flat, cut)) in flat.into_iter().zip(cut).enumerate() {
            let is_same = flat.zip(cut).map_or(flat == cut, |(a, b)| distance(a.point, b.point) < 0.01);
            assert!(is_same, "seed {seed}, {} to {}: {flat:?} and {cut:?}", from[ray], to[ray]);
            *(if flat.is_some() { &mut stopped } else { &mut clear }) += 1;
        }
    }
    assert!(clear > 300 && stopped > 300, "{clear} and {stopped}");
}

#[test]
fn smooth_paths_are_as_short_whatever_the_floors() {
    let (mut query, mut path, mut sums) = (Query::new(), Path::new(), [(0.0, 0); 2]);
    for seed in 0..8 {
        let (maps, rng) = (twins(seed, seed % 4 == 3), &mut Rng::with_seed(seed));
        let body_size = 1 + seed as u32 % 3;
        maps.iter().for_each(|map| map.set_profile(0, &Profile { body_size, ..Profile::default() }).unwrap());
        for _ in 0..60 {
            let request = SmoothRequest {
                mode: Mode::Optimal,
                radius: 0.4 * body_size as f32,
                snap_distance: Some(0.0),
                ..SmoothRequest::between(on_field(rng), on_field(rng))
            };
            let costs = [0, 1].map(|twin| {
                let info = query.find_smooth_path(&maps[twin], &request, &mut path).unwrap();
                let (cost, check) = (path.cost(), path.check(&maps[twin], 0).unwrap());
                assert!(
                    check.first_failure.is_none() && (check.cost - cost).abs() < 1e-3,
                    "seed {seed}: {path:?}, {check:?}"
                );
                assert!(path.points().iter().all(|point| point.via == Via::Walk));
                sums[twin] = (sums[twin].0 + cost, sums[twin].1 + path.points().len());
                path.curve(
                    &maps[twin],
                    0,
                    request.radius,
                    &Curve { sampling: Sampling::Spacing(0.7), ..Curve::default() },
                )
                .unwrap();
                assert!(path.cost().is_finite(), "seed {seed}: {path:?}");
                (info.outcome, cost)
            });
            // Paths of cells that tie may go by different sides of an obstacle, and octile lengths err by up to 8%.
            assert!(
                costs[0].0 == costs[1].0 && costs[1].1 <= 1.08 * costs[0].1,
                "seed {seed}, {request:?}: {costs:?}"
            );
        }
    }
    let [(flat_cost, flat_points), (cost, points)] = sums;
    assert!(flat_cost > 1e4 && cost < 1.003 * flat_cost && points < flat_points * 105 / 100, "{sums:?}");
}

fn random_places(map: &Map, count: usize, rng: &mut Rng) -> Vec<Point3> {
    let cells = ground_cells(map);
    let (cells, mut places): (Vec<_>, _) =
        ((0..count).map(|_| cells[rng.usize(..cells.len())]).collect(), vec![Point3::default(); count]);
    map.cells_to_world_3d(0, &cells, &mut places).unwrap();
    places
}

#[test]
fn paths_keep_to_the_ground_and_pass_through_no_triangle() {
    let (mut query, mut path, mut found) = (Query::new(), Path::new(), 0);
    for (number, scene) in [Scenery::town(2, 1), Scenery::spiral(3), Scenery::bridge()].iter().enumerate() {
        let (triangles, rng) = (scene.triangles().collect::<Vec<_>>(), &mut Rng::with_seed(1));
        for (cell_size, radius) in [(0.25, 0.5), (0.4, 0.0)] {
            let map = scene.baked(&BakeSettings { cell_size, ..with_radius(radius) });
            for ends in random_places(&map, 80, rng).chunks(2) {
                query
                    .find_smooth_path(
                        &map,
                        &SmoothRequest { radius, ..SmoothRequest::between(ends[0], ends[1]) },
                        &mut path,
                    )
                    .unwrap();
                let fault = fault_of_line(&triangles, path.draped(&map).unwrap(), 0.4, 1.8, 0.05);
                assert_eq!(fault, None, "scene {number} at {cell_size}: {path:?}");
                found += usize::from(!path.points().is_empty());
            }
        }
    }
    assert!(found > 200, "{found}");
}

#[test]
fn a_follower_walks_the_ground_to_its_goal_though_it_is_pushed() {
    let (map, rng) = (Scenery::town(2, 4).baked(&with_radius(0.5)), &mut Rng::with_seed(2));
    let (mut query, mut path, mut follower, mut climbs) = (Query::new(), Path::new(), Follower::new(), 0);
    for (trip, ends) in random_places(&map, 40, rng).chunks(2).enumerate() {
        let request = SmoothRequest { radius: 0.5, ..SmoothRequest::between(ends[0], ends[1]) };
        let find = if trip % 2 == 0 { Query::find_smooth_path } else { Query::find_coarse_path };
        if find(&mut query, &map, &request, &mut path).unwrap().outcome != Outcome::Found {
            continue;
        }
        let goal = *path.positions_3d(&map).unwrap().last().unwrap();
        follower.set_path(&path).unwrap();
        let mut unit = follower.position_3d(&map).unwrap();
        for step in 0..3000 {
            assert!(follower.refine(&map, 5.0, &mut query, &mut path).unwrap());
            follower.move_by(0.2).unwrap();
            let before = std::mem::replace(&mut unit, follower.position_3d(&map).unwrap());
            assert!(
                distance(before, unit) < 0.5 && follower.check(&map) == Ok(None),
                "trip {trip}: from {before} to {unit}"
            );
            if follower.has_arrived() {
                break;
            } else if step % 10 == 0 {
                let pushed = at(unit.x + 0.4 * rng.f32() - 0.2, unit.y, unit.z + 0.4 * rng.f32() - 0.2);
                assert_ne!(
                    follower.reacquire_3d(&map, pushed, &mut query, &mut path),
                    Ok(Course::Lost),
                    "trip {trip} at {pushed}"
                );
                unit = follower.position_3d(&map).unwrap();
            }
        }
        assert!(distance(unit, goal) < 0.01, "trip {trip} ends at {unit}, not {goal}");
        climbs += usize::from((ends[0].y - ends[1].y).abs() > 2.0);
    }
    assert!(climbs > 5);
}

#[test]
fn a_path_whose_ground_gets_another_floor_is_planned_again() {
    let mut scene = Scenery::default();
    scene.ground([0.0, 0.0], [16.0, 16.0], 0.0);
    let (map, mut query, mut path, mut follower) =
        (scene.baked(&with_radius(0.0)), Query::new(), Path::new(), Follower::new());
    let (start, goal) = (at(1.0, 0.0, 1.0), at(12.0, 0.0, 9.0));
    query.find_smooth_path(&map, &SmoothRequest::between(start, goal), &mut path).unwrap();
    follower.set_path(&path).unwrap();
    scene.ground([0.0, 0.0], [16.0, 16.0], -4.0);
    map.bake(&scene.geometry(), None).unwrap();
    assert_eq!((path.check(&map, 0).unwrap().first_failure, follower.check(&map)), (Some(0), Ok(Some(0))));
    let unit = crate::standing(&map, start);
    follower
        .replan(&map, PathPoint::new(unit.floor, unit.position), Mode::Fast, &mut query, &mut path)
        .unwrap();
    assert_eq!(path.positions_3d(&map).unwrap(), [start, goal]);
}
