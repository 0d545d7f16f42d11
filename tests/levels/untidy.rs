//! Geometry that follows no grid, and input at the ends of its ranges.

use crate::{at, ground_cells, walk};
use wayfield::{Aabb, BakeSettings, Error, Faces, Geometry, Map, Part, UpAxis};
use wayfield_scenes::recast::FINE_SETTINGS;
use wayfield_scenes::{Rng, Scenery};

#[test]
fn decks_are_climbed_at_any_angle_and_the_field_under_them_keeps_one_floor() {
    for seed in 0..4 {
        let map = Scenery::ruins(2, seed).baked(&FINE_SETTINGS);
        assert!(walk(&map, at(12.0, 3.0, 12.0), at(36.0, 3.0, 36.0)).is_some(), "seed {seed}");
        let (cells, level) = (ground_cells(&map), map.level().unwrap());
        let is_on_field = |cell: &&wayfield::Cell| {
            let mut height = [0];
            map.heights(wayfield::Rect::new(cell.x, cell.y, 1, 1), &mut height).unwrap();
            level.world_height(height[0].into()) < 0.3
        };
        let floors: Vec<_> =
            cells.iter().filter(is_on_field).map(|&cell| map.floor_at(cell).unwrap()).collect();
        let strays = floors.iter().filter(|&&floor| floor > 0).count();
        assert!(floors.len() > 50_000 && strays < floors.len() / 100, "seed {seed}: {strays}");
    }
}

#[test]
fn the_underside_of_a_slab_is_no_step() {
    for (top, from, to) in [0.4, 0.55].into_iter().flat_map(|top| [(top, 5.02, 10.0), (top, 0.0, 5.02)]) {
        let mut scene = Scenery::default();
        scene.ground([0.0, 0.0], [10.0, 4.0], 0.0);
        scene.block([from, top - 0.2, 0.0], [to, top, 4.0]);
        let [start, goal] = [1.0, 9.0].map(|x| at(x, if (from..to).contains(&x) { top } else { 0.0 }, 2.0));
        assert_eq!(walk(&scene.baked(&BakeSettings::default()), start, goal).is_some(), top == 0.4, "{top}");
    }
}

#[test]
fn rubble_that_is_cleared_leaves_a_fresh_bake() {
    let (scene, mut rng) = (Scenery::ruins(1, 7), Rng::with_seed(1));
    let settings = BakeSettings { drop_height: 3.5, jump_distance: 1.0, ..FINE_SETTINGS };
    let (map, mut geometry) = (scene.baked(&settings), scene.geometry());
    let bounds = geometry.bounds();
    for id in (scene.props.len() - 80..scene.props.len()).filter(|_| rng.u8(..4) == 0) {
        let changed = geometry.remove(id as u64).unwrap();
        map.bake(&geometry, Some(changed)).unwrap();
    }
    let fresh = Map::new_level(&settings, &geometry, bounds).unwrap();
    fresh.bake(&geometry, None).unwrap();
    assert_eq!(map.content_hash(), fresh.content_hash());
}

#[test]
fn extreme_input_is_baked_or_refused() {
    let (mut rng, mut with_ground) = (Rng::with_seed(1), 0);
    for _ in 0..400 {
        let mut any = |values: &[f32]| values[rng.usize(..values.len())];
        let cell_size = any(&[1e-6, 0.25, 0.25, 3.0, 1e6]);
        let agent_height = (cell_size * any(&[1e-4, 1.0, 8.0, 8.0, 1e5])).clamp(1e-6, 1e6);
        let settings = BakeSettings {
            cell_size,
            agent_height,
            agent_radius: (cell_size * any(&[0.0, 1.0, 7.0])).min(1e6),
            step_height: agent_height * any(&[0.0, 0.2, 0.9999]),
            max_slope: any(&[0.0, 45.0, 85.0]),
            drop_height: any(&[0.0, 0.0, 1e-30, 1e6]),
            jump_distance: any(&[0.0, cell_size]),
        };
        let middle = (cell_size * any(&[0.0, 0.0, -1e6, 2.6e8])).clamp(-9e8, 9e8);
        let mut corner = || {
            let mut near = |unit: f32| any(&[0.0, 0.0, 1e-38, 0.5, -3.5, 20.0]) * unit;
            let [x, y, z] = [middle + near(cell_size), near(agent_height.min(cell_size)), near(cell_size)]
                .map(|near| any(&[near, near, near, near, near, near, near, near, near, near, -1e9, 1e9]));
            at(x, y, z)
        };
        let (vertices, mut geometry) = ([(); 24].map(|()| corner()), Geometry::new(UpAxis::Y));
        let part = Part::new(Faces::Triangles { vertices: &vertices, indexes: &[] });
        let all = geometry.set(0, &Part { is_convex: rng.bool(), ..part }).unwrap();
        let bounds = Aabb::new(at(middle, 0.0, 0.0), at(middle + cell_size, agent_height, cell_size));
        let baked = Map::new_level(&settings, &geometry, Some(bounds))
            .and_then(|map| map.bake(&geometry, Some(all)).map(|()| map));
        match baked {
            Ok(map) => {
                assert_eq!(Map::load(&map.save().unwrap()).unwrap().content_hash(), map.content_hash());
                with_ground += usize::from(!ground_cells(&map).is_empty());
            }
            Err(error) => assert!(matches!(error, Error::TooLarge(_) | Error::InvalidArgument(_)), "{error}"),
        }
    }
    assert!(with_ground > 30, "{with_ground}");
}
