//! Points, heights and shapes in three dimensions.

use crate::{at, ground_cells, standing, walk, with_radius};
use wayfield::*;
use wayfield_scenes::{Rng, Scenery};

#[test]
fn the_ground_has_the_height_of_its_triangles() {
    let (map, mut rng) = (Scenery::bridge().baked(&with_radius(0.5)), Rng::with_seed(1));
    for _ in 0..500 {
        let (x, z) = (7.5 + 25.0 * rng.f32(), 18.6 + 2.8 * rng.f32());
        let deck = (3.0 * (14.0 - (x - 20.0).abs()) / 8.0).min(3.0);
        let [from_above, found] = [
            map.ground_height(at(x, 9.0, z)).unwrap().unwrap(),
            standing(&map, at(x, deck + 1.0, z)).point.y,
        ];
        assert!(
            (from_above - deck).abs() < 0.04 && (found - deck).abs() < 0.04,
            "{from_above} and {found} at {x}, {z}"
        );
    }
    assert_eq!([2.0, -1.0].map(|y| map.ground_height(at(20.0, y, 20.0)).unwrap()), [Some(0.0), None]);
}

#[test]
fn a_point_off_the_ground_gives_the_nearest_place_to_stand() {
    let (map, mut rng) =
        (Scenery::spiral(2).baked(&BakeSettings { cell_size: 0.5, ..with_radius(0.7) }), Rng::with_seed(1));
    let cells: Vec<_> = ground_cells(&map)
        .into_iter()
        .filter(|&cell| crate::search(&map, 0, cell, cell, Mode::Optimal).outcome == Outcome::Found)
        .collect();
    let mut places = vec![Point3::default(); cells.len()];
    map.cells_to_world_3d(0, &cells, &mut places).unwrap();
    let distance =
        |a: Point3, b: Point3| ((a.x - b.x).powi(2) + (a.y - b.y).powi(2) + (a.z - b.z).powi(2)).sqrt();
    let mut off = 0;
    for _ in 0..300 {
        let point = at(60.0 * rng.f32() - 15.0, 16.0 * rng.f32() - 4.0, 60.0 * rng.f32() - 15.0);
        if map.locate(0, point, 0.0).unwrap().is_none() {
            let found = map.locate(0, point, f32::INFINITY).unwrap().unwrap();
            let least = places.iter().map(|&place| distance(place, point)).fold(f32::INFINITY, f32::min);
            assert!(
                (least - 0.4..least + 0.05).contains(&distance(found.point, point)),
                "{point}: {found:?}, {least}"
            );
            assert_eq!(standing(&map, found.point).cell, found.cell);
            assert_eq!(map.locate(0, point, (least - 0.45).max(0.0)), Ok(None));
            off += 1;
        }
    }
    assert!(off > 200);
}

#[test]
fn an_obstacle_blocks_only_the_ground_within_its_heights() {
    let map = Scenery::bridge().baked(&with_radius(0.0));
    let (deck, field) = (at(20.0, 3.0, 20.0), at(20.0, 0.0, 20.0));
    let cases = [
        ([0.0, 3.0], [false, true]),
        ([3.0, 4.0], [true, false]),
        ([1.0, 4.0], [true, true]),
        ([2.0, 2.2], [false, false]),
        ([3.0, 3.0], [true, false]),
    ];
    for (heights, blocked) in cases {
        let shape = Shape { heights: Some(heights), ..Shape::circle(Point::new(20.0, 20.0), 1.0) };
        let id = map.add_obstacle(&Obstacle::blocking(shape)).unwrap();
        assert_eq!(
            [deck, field].map(|point| map.locate(0, point, 0.0).unwrap().is_none()),
            blocked,
            "{heights:?}"
        );
        map.remove_obstacle(id).unwrap();
    }
}

#[test]
fn an_obstacle_with_no_heights_blocks_every_storey() {
    let mut scene = Scenery::bridge();
    let map = scene.baked(&with_radius(0.0));
    map.add_obstacle(&Obstacle::blocking(Shape::circle(Point::new(20.0, 20.0), 1.0))).unwrap();
    scene.ground([10.0, 10.0], [30.0, 30.0], 6.0);
    map.bake(&scene.geometry(), None).unwrap();
    for y in [0.0, 3.0, 6.0] {
        assert_eq!(
            [20.0, 22.0].map(|x| map.locate(0, at(x, y, 20.0), 0.0).unwrap().is_some()),
            [false, true]
        );
    }
}

#[test]
fn terrain_that_is_painted_on_air_is_no_ground() {
    let mut scene = Scenery::default();
    scene.ground([0.0, 0.0], [2.0, 2.0], 0.0);
    scene.ground([4.0, 0.0], [6.0, 2.0], 0.0);
    let map = scene.baked(&with_radius(0.0));
    map.fill_terrain(map.bounds(), 1).unwrap();
    assert_eq!(walk(&map, at(1.0, 0.0, 1.0), at(5.0, 0.0, 1.0)), None);
}
