//! A box that is baked again, in slices or after a save, gives what a fresh bake does.

use crate::{at, ground_cells, search, standing, walk, with_radius};
use wayfield::*;
use wayfield_scenes::{Rng, Scenery};

const BOUNDS: Aabb = Aabb::new(Point3::new(0.0, 0.0, 0.0), Point3::new(40.0, 20.0, 40.0));

fn fresh(settings: &BakeSettings, geometry: &Geometry) -> Map {
    let map = Map::new_level(settings, geometry, Some(BOUNDS)).unwrap();
    map.bake(geometry, None).unwrap();
    map
}

fn random_prop(rng: &mut Rng) -> Scenery {
    let mut scene = Scenery::default();
    let (x, y, z) = (rng.f32() * 24.0, 3.0 * f32::from(rng.u8(..4)), rng.f32() * 24.0);
    let (far_x, far_z) = (x + 1.0 + rng.f32() * 20.0, z + rng.f32() * 20.0);
    match rng.u8(..4) {
        0 => scene.ramp([x, y, z], [far_x, y + 3.0, far_z], 3.0),
        1 => scene.block([x, y, z], [far_x, y + rng.f32() * 3.0, far_z]),
        2 => scene.fence([x, z], [far_x, far_z], [y, y + 2.0]),
        _ => scene.ground([x, z], [far_x, far_z], y - 3.0),
    };
    scene
}

#[test]
fn a_box_that_is_baked_again_equals_a_fresh_bake() {
    let mut floor_counts = std::collections::BTreeSet::new();
    for seed in 0..6 {
        let links = f32::from(seed % 2 == 1);
        let settings = BakeSettings {
            cell_size: 0.4,
            drop_height: 3.5 * links,
            jump_distance: 1.5 * links,
            ..with_radius(0.4)
        };
        let (mut geometry, rng) = (Scenery::bridge().geometry(), &mut Rng::with_seed(seed));
        let (map, post) = (fresh(&settings, &geometry), Shape::circle(Point::new(20.0, 20.0), 6.0));
        let obstacle = Obstacle::costing(Shape { heights: Some([2.5, 4.0]), ..post }, 2.0);
        map.add_obstacle(&obstacle).unwrap();
        for round in 0..16 {
            let id = 10 + rng.u64(..5);
            let changed = match geometry.clone().remove(id) {
                Ok(_) if rng.bool() => geometry.remove(id),
                _ => geometry.set(id, &random_prop(rng).props[0].part()),
            };
            map.bake(&geometry, Some(changed.unwrap())).unwrap();
            let whole = fresh(&settings, &geometry);
            whole.add_obstacle(&obstacle).unwrap();
            assert_eq!(map.content_hash(), whole.content_hash(), "seed {seed}, round {round}");
            let cells = ground_cells(&map);
            for mode in [Mode::Fast, Mode::Optimal] {
                let [start, goal] = [(); 2].map(|()| cells[rng.usize(..cells.len())]);
                assert_eq!(
                    search(&map, 0, start, goal, mode),
                    search(&whole, 0, start, goal, mode),
                    "seed {seed}, round {round}"
                );
            }
            floor_counts.insert(map.floor_count());
        }
    }
    assert!(floor_counts.len() > 2);
}

#[test]
fn baking_what_has_not_changed_is_no_edit() {
    let (geometry, settings) =
        (Scenery::bridge().geometry(), BakeSettings { drop_height: 4.0, ..with_radius(0.4) });
    let map = fresh(&settings, &geometry);
    let (revision, links) = (map.revision(), map.links().unwrap());
    map.bake(&geometry, None).unwrap();
    assert!(!links.is_empty());
    assert_eq!((map.revision(), map.links().unwrap()), (revision, links));
}

#[test]
fn obstacles_links_and_tags_stay_on_their_ground() {
    let mut geometry = Scenery::bridge().geometry();
    let map = fresh(&with_radius(0.0), &geometry);
    let (deck, field, beside) = (at(20.0, 3.0, 20.0), at(20.0, 0.0, 20.0), at(22.0, 0.0, 20.0));
    let on_field = |shape| Shape { heights: Some([0.0, 0.5]), ..shape };
    let crate_ =
        map.add_obstacle(&Obstacle::blocking(on_field(Shape::circle(Point::new(22.0, 20.0), 0.5)))).unwrap();
    map.paint_tags(&on_field(Shape::circle(Point::new(20.0, 20.0), 1.0)), 4, 0).unwrap();
    let before = standing(&map, field);
    let ladder = map.add_link(&Link::new(before.cell, standing(&map, deck).cell, 8.0)).unwrap();

    let mut cellar = Scenery::default();
    let changed = geometry.set(9, &cellar.ground([10.0, 10.0], [30.0, 30.0], -4.0).part()).unwrap();
    map.bake(&geometry, Some(changed)).unwrap();
    let after = standing(&map, field);
    assert_ne!(after.floor, before.floor);
    assert_eq!(walk(&map, field, deck), Some(2.0));
    assert_eq!(map.link(ladder).unwrap().from, after.cell);
    let tags = [field, deck, at(20.0, -4.0, 20.0)].map(|point| {
        let (Cell { x, y }, mut tags) = (standing(&map, point).cell, [0]);
        map.tags(Rect::new(x, y, 1, 1), &mut tags).map(|()| tags[0]).unwrap()
    });
    assert_eq!(tags, [4, 0, 0]);
    assert_eq!(
        [beside, at(22.0, -4.0, 20.0)].map(|point| map.locate(0, point, 0.0).unwrap().is_some()),
        [false, true]
    );
    map.remove_obstacle(crate_).unwrap();
    standing(&map, beside);
}

#[test]
fn a_job_in_any_slices_gives_the_same_level_and_keeps_other_edits() {
    let (geometry, settings) = (Scenery::town(1, 2).geometry(), with_radius(0.4));
    for (budget, is_edited) in [(1, false), (3000, true), (u64::MAX, false)] {
        let [map, whole] = [(); 2].map(|()| Map::new_level(&settings, &geometry, Some(BOUNDS)).unwrap());
        let (job, empty) = (Job::begin_bake(&map, &geometry, None).unwrap(), map.content_hash());
        let mut longest = 0;
        while job.info().state == JobState::Running {
            let before = job.info().work;
            longest = longest.max(job.advance(budget).work - before);
        }
        assert!(budget == u64::MAX || longest < job.info().work / 10, "{longest} of {:?}", job.info());
        assert_eq!(map.content_hash(), empty);
        for map in [&map, &whole].into_iter().filter(|_| is_edited) {
            map.set_cell(Cell::new(3, 3), 9).unwrap();
            map.add_obstacle(&Obstacle::blocking(Shape::circle(Point::new(2.0, 2.0), 1.0))).unwrap();
        }
        assert!(job.apply_bake(&whole).unwrap_err().to_string().contains("another map"));
        job.apply_bake(&map).unwrap();
        assert!(matches!(job.apply_bake(&map), Err(Error::NoResult(_))));
        whole.bake(&geometry, None).unwrap();
        assert_eq!(map.content_hash(), whole.content_hash());
    }
}

#[test]
fn a_saved_level_is_loaded_whole_and_can_be_baked_again() {
    let settings = BakeSettings { cell_size: 0.3, drop_height: 3.5, ..with_radius(0.4) };
    let mut geometry = Scenery::bridge().geometry();
    let map = fresh(&settings, &geometry);
    for heights in [Some([3.0, 4.0]), None] {
        map.add_obstacle(&Obstacle::blocking(Shape {
            heights,
            ..Shape::circle(Point::new(20.0, 21.0), 1.0)
        }))
        .unwrap();
    }
    let loaded = Map::load(&map.save().unwrap()).unwrap();
    assert_eq!((loaded.content_hash(), loaded.level()), (map.content_hash(), map.level()));
    assert_eq!(loaded.save(), map.save());
    let changed = geometry.remove(2).unwrap();
    for map in [&map, &loaded] {
        map.bake(&geometry, Some(changed)).unwrap();
    }
    assert_eq!(loaded.content_hash(), map.content_hash());
}
