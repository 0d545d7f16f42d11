//! The content hash.

use super::holdings::Holdings;
use super::{fixture, random_map};
use std::collections::HashSet;
use wayfield::{Cell, Diagonals, Edge, Form, Link, Map, Obstacle, Point, Pose, Profile, Shape, Tiling};
use wayfield_scenes::{Features, Rng, World};

fn hash_afresh(map: &Map, rng: &mut Rng) -> u64 {
    Holdings::of(map).build(rng).content_hash().unwrap()
}

#[test]
fn the_fixture_has_one_hash_on_every_platform() {
    assert_eq!(Map::load(fixture::FILE).unwrap().content_hash().unwrap(), 0x8bb2_8527_dbcb_70f6);
}

#[test]
fn a_hash_taken_after_each_edit_equals_a_fresh_maps() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let mut world = World::random(rng, 50, features);
        let grid = world.map.add_task_grid(1, 0).unwrap();
        let mut obstacles = Vec::new();
        for _ in 0..12 {
            world.random_edit(rng, features);
            let (map, point) = (&world.map, Point::new(rng.f32() * 20.0, rng.f32() * 20.0));
            map.mark_tiles(grid, world.random_rect(rng, 5), rng.u8(..), rng.u8(..)).unwrap();
            obstacles
                .extend((0..20).map(|_| {
                    map.add_obstacle(&Obstacle::blocking(Shape::circle(point, rng.f32()))).unwrap()
                }));
            map.content_hash().unwrap();
            for _ in 0..rng.usize(..obstacles.len()) {
                map.remove_obstacle(obstacles.swap_remove(rng.usize(..obstacles.len()))).unwrap();
            }
            map.move_obstacle(obstacles[0], Pose::at(point)).unwrap();
            assert_eq!(map.obstacles().unwrap().len(), obstacles.len());
            assert_eq!(map.content_hash().unwrap(), hash_afresh(map, rng), "seed {seed}");
        }
    }
}

#[test]
fn edits_that_are_undone_leave_no_trace() {
    let map = Map::new(30, 21).unwrap();
    let (all, a, b) = (map.bounds(), Cell::new(0, 0), Cell::new(1, 0));
    let before = (map.content_hash().unwrap(), map.save().unwrap());
    for value in [7, 0] {
        map.fill_heights(all, value).unwrap();
        map.fill_tags(all, value as u32).unwrap();
        map.set_edge(a, b, if value == 0 { Edge::Open } else { Edge::Wall }).unwrap();
        assert_eq!(map.content_hash().unwrap() == before.0, value == 0);
    }
    map.remove_link(map.add_link(&Link::new(a, b, 1.0)).unwrap()).unwrap();
    map.remove_obstacle(map.add_obstacle(&Obstacle::blocking(Shape::circle(Point::default(), 3.0))).unwrap())
        .unwrap();
    map.remove_task_grid(map.add_task_grid(2, 0).unwrap()).unwrap();
    // Scrolling leaves its terrain in the unused rows of the last band.
    map.scroll(2, 0, 9).unwrap();
    map.scroll(-2, 0, 9).unwrap();
    map.fill_terrain(all, 1).unwrap();
    assert_eq!((map.content_hash().unwrap(), map.save().unwrap()), before);
}

#[test]
fn every_value_changes_the_hash() {
    let changes: &[fn(&mut Holdings)] = &[
        |_| (),
        |map| map.floors[0].1.origin.x += 1.0,
        |map| map.floors[0].1.origin.y += 1.0,
        |map| map.floors[0].1.isometric = true,
        |map| map.floors[1].1.cell_width = 5.0,
        |map| map.floors[1].1.cell_height = 5.0,
        |map| map.floors[2].0.x += 1,
        |map| map.floors[2].0.width += 1,
        |map| map.floors[1].1.isometric = false,
        |map| (map.floors[1].1.isometric, map.tiling) = (false, Tiling::HexOddRows),
        |map| (map.floors[1].1.isometric, map.tiling) = (false, Tiling::HexEvenRows),
        |map| map.profiles[1].0 = 2,
        |map| map.profiles[2].1.costs[200] = 7.0,
        |map| map.profiles[2].1.diagonals = Diagonals::Never,
        |map| map.profiles[2].1.diagonal_cost = wayfield::DiagonalCost::One,
        |map| map.profiles[2].1.diagonal_cost = wayfield::DiagonalCost::OneAndAHalf,
        |map| map.profiles[2].1.body_size = 3,
        |map| map.profiles[2].1.max_step_up = None,
        |map| map.profiles[2].1.max_step_down = None,
        |map| map.profiles[2].1.ascent_cost = 0.0,
        |map| map.profiles[2].1.descent_cost = 0.0,
        |map| map.profiles.push((9, Profile::default())),
        |map| map.heights[839] = 1,
        |map| map.tags[0] = 1 << 31,
        |map| map.barred.truncate(3),
        |map| map.links[0].from.x += 1,
        |map| map.links[0].to.y += 1,
        |map| map.links[0].cost = 1.0,
        |map| map.links[0].two_way = true,
        |map| map.links[0].enabled = false,
        |map| map.links[0].profiles = 1,
        |map| map.links[0].user_id = 1,
        |map| map.links.extend([map.links[0]; 2]),
        |map| map.obstacles[0].user_id = 0,
        |map| map.obstacles[0].added_cost = Some(1.0),
        |map| map.obstacles[0].shape.form = Form::Box { size: Point::new(4.0, 2.0) },
        |map| map.obstacles[0].shape.pose.floor = 2,
        |map| map.obstacles[0].shape.pose.position.x = 3.6,
        |map| map.obstacles[0].shape.pose.direction.y = 1.0,
        |map| map.obstacles[0].shape.inflation = 0.1,
        |map| map.obstacles[0].shape.coverage = 0.1,
        |map| {
            map.obstacles[4].shape =
                Shape::polygon([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(|(x, y)| Point::new(x, y)))
        },
        |map| {
            map.obstacles[4].shape =
                Shape::polygon([(0.0, 0.0), (1.0, 0.0), (0.0, 2.0)].map(|(x, y)| Point::new(x, y)))
        },
        |map| map.task_grids[0].0 = 8,
        |map| map.task_grids[0].2[35] = 1,
        |map| map.task_grids[1] = (10, 2, vec![0; 19 * 10]),
    ];
    let (mut seen, rng) = (HashSet::new(), &mut Rng::with_seed(1));
    for (number, change) in changes.iter().enumerate() {
        let mut holdings = fixture::holdings();
        change(&mut holdings);
        assert!(seen.insert(holdings.build(rng).content_hash().unwrap()), "change {number}");
    }
}

#[test]
fn every_cell_changes_the_hash() {
    let map = random_map(3);
    let mut seen = HashSet::from([map.content_hash().unwrap()]);
    for cell in map.bounds().cells() {
        let terrain = map.cell(cell).unwrap();
        map.set_cell(cell, terrain ^ 1).unwrap();
        assert!(seen.insert(map.content_hash().unwrap()), "{cell}");
        map.set_cell(cell, terrain).unwrap();
    }
}
