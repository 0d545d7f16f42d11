//! A map or level that is resized equals a fresh one of its new size.

use crate::{at, ground_cells, search, standing, walk, with_radius};
use std::collections::BTreeSet;
use std::sync::Arc;
use wayfield::*;
use wayfield_scenes::{Rng, Scenery};

/// All that has been put on a map, kept apart from it.
#[derive(Default)]
struct Model {
    terrain: Vec<(Cell, u8)>,
    edges: Vec<(Cell, Cell, Edge)>,
    links: Vec<Link>,
    obstacles: Vec<Obstacle>,
    marks: Vec<Rect>,
}

impl Model {
    fn random(bounds: Rect, rng: &mut Rng, is_plain: bool) -> Self {
        let mut model = Self::default();
        for _ in 0..8 {
            let [cell, other] = [(); 2].map(|()| random_cell(bounds, rng));
            let (centre, east) = (Point::new(cell.x as f32, cell.y as f32), Cell::new(cell.x + 1, cell.y));
            model.obstacles.push(Obstacle::blocking(Shape::circle(centre, 9.0 * rng.f32())));
            model.terrain.push((cell, if is_plain { 0 } else { rng.u8(..9) }));
            model.marks.push(Rect::new(other.x.div_euclid(4), other.y.div_euclid(4), 1, 1));
            if !is_plain && cell != other {
                model.edges.push((cell, east, Edge::Forward));
                model.links.push(Link::new(cell, other, 5.0));
            }
        }
        model.clip(bounds);
        model
    }

    fn clip(&mut self, bounds: Rect) {
        self.terrain.retain(|&(cell, _)| bounds.contains(cell));
        self.edges.retain(|&(from, to, _)| bounds.contains(from) && bounds.contains(to));
        self.links.retain(|link| bounds.contains(link.from) && bounds.contains(link.to));
        self.marks
            .retain(|tile| Rect::new(4 * tile.x, 4 * tile.y, 4, 4).cells().all(|cell| bounds.contains(cell)));
    }

    fn put_on(&self, map: &Map) {
        for &(cell, terrain) in &self.terrain {
            map.set_cell(cell, terrain).unwrap();
            map.fill_tags(cell.into(), terrain.into()).unwrap();
            map.fill_heights(cell.into(), terrain.into()).unwrap();
        }
        map.set_edges(&self.edges).unwrap();
        self.links.iter().for_each(|link| _ = map.add_link(link).unwrap());
        self.obstacles.iter().for_each(|obstacle| _ = map.add_obstacle(obstacle).unwrap());
        self.marks.iter().for_each(|&tile| map.mark_tiles(map.task_grids().unwrap()[0], tile, 1, 0).unwrap());
    }
}

fn random_cell(bounds: Rect, rng: &mut Rng) -> Cell {
    Cell::new(bounds.x + rng.i32(0..bounds.width), bounds.y + rng.i32(0..bounds.height))
}

#[test]
fn a_resized_map_equals_a_fresh_one() {
    for seed in 0..24 {
        let (rng, is_plain) = (&mut Rng::with_seed(seed), seed % 3 == 0);
        let tiling = if seed % 3 == 1 { Tiling::HexOddRows } else { Tiling::Square };
        let profile = Profile { body_size: rng.u32(1..4), ..Profile::default() };
        let blank = |Rect { x, y, width, height }| {
            let desc = MapDesc {
                width,
                height,
                origin: Cell::new(x, y),
                tiling,
                profile: profile.clone(),
                ..MapDesc::default()
            };
            Map::with_desc(&desc).inspect(|map| _ = map.add_task_grid(4, 0).unwrap()).unwrap()
        };
        let (map, mut models) = (blank(Rect::new(-20, 7, 150, 140)), Vec::new());
        for round in 0..6 {
            models.push(Model::random(map.bounds(), rng, is_plain));
            models[round].put_on(&map);
            let (old, step) = (map.bounds(), [1, 16, 64, 64][rng.usize(..4)]);
            let [x, y] = [old.x, old.y].map(|first| first + step * rng.i32(-1..=1));
            let bounds = Rect::new(x, y, rng.i32(40..220), rng.i32(40..220));
            map.resize(bounds, 1).unwrap();
            let fresh = blank(bounds);
            for model in &mut models {
                model.clip(bounds);
                model.put_on(&fresh);
            }
            assert_eq!(map.content_hash(), fresh.content_hash(), "seed {seed}, round {round}");
            for mode in [Mode::Fast, Mode::Optimal].repeat(4) {
                let [start, goal] = [(); 2].map(|()| random_cell(bounds, rng));
                assert_eq!(
                    search(&map, 0, start, goal, mode),
                    search(&fresh, 0, start, goal, mode),
                    "seed {seed}"
                );
                let request =
                    MeshRequest::new(map.cell_to_world(start).unwrap(), map.cell_to_world(goal).unwrap());
                let [own, other] = [&map, &fresh]
                    .map(|map| Query::new().find_mesh_path(map, &request).map(|info| info.cost));
                assert_eq!(own, other, "seed {seed}");
            }
        }
    }
}

fn over(x: [f32; 2], z: [f32; 2]) -> Aabb {
    Aabb::new(at(x[0], 0.0, z[0]), at(x[1], 10.0, z[1]))
}

#[test]
fn a_level_that_is_resized_and_baked_where_it_grew_equals_a_fresh_one() {
    let (mut strides, mut floor_counts) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..3 {
        let (geometry, rng) = (Scenery::town(2, seed).geometry(), &mut Rng::with_seed(seed));
        let settings = BakeSettings { drop_height: 3.5 * f32::from(seed > 0), ..with_radius(0.4) };
        let crates = Obstacle::costing(
            Shape { heights: Some([2.5, 4.0]), ..Shape::circle(Point::new(25.0, 25.0), 15.0) },
            2.0,
        );
        let fresh = |bounds| {
            let map = Map::new_level(&settings, &geometry, Some(bounds)).unwrap();
            map.bake(&geometry, None).and_then(|()| map.add_obstacle(&crates)).map(|_| map).unwrap()
        };
        let (mut x, mut z) = ([0.0, 8.0], [-8.0, 0.0]);
        let map = fresh(over(x, z));
        for round in 0..8 {
            // One side moves at a time, by whole tiles.
            let (old, span) = ((x, z), if round % 2 == 0 { &mut z } else { &mut x });
            let (side, place) = (usize::from(round < 2 || rng.bool()), 8.0 * f32::from(rng.u8(..6)));
            span[side] =
                if side == 0 { (place - 8.0).min(span[1] - 8.0) } else { (place + 16.0).max(span[0] + 8.0) };
            let gained = |old: [f32; 2], new: [f32; 2]| match new {
                [low, _] if low < old[0] => Some([low, old[0]]),
                [_, high] => (high > old[1]).then_some([old[1], high]),
            };
            map.resize_level(over(x, z)).unwrap();
            for new in [gained(old.0, x).map(|x| over(x, z)), gained(old.1, z).map(|z| over(x, z))]
                .into_iter()
                .flatten()
            {
                map.bake(&geometry, Some(new)).unwrap();
            }
            let (whole, cells) = (fresh(over(x, z)), ground_cells(&map));
            assert_eq!(map.content_hash(), whole.content_hash(), "seed {seed}, round {round}");
            for mode in [Mode::Fast, Mode::Optimal].repeat(if cells.is_empty() { 0 } else { 5 }) {
                let [start, goal] = [(); 2].map(|()| cells[rng.usize(..cells.len())]);
                assert_eq!(
                    search(&map, 0, start, goal, mode),
                    search(&whole, 0, start, goal, mode),
                    "seed {seed}"
                );
            }
            strides.insert(map.level().unwrap().floor_stride());
            floor_counts.insert(map.floor_count());
        }
    }
    assert!(strides.len() > 2 && floor_counts.len() > 1, "{strides:?} {floor_counts:?}");
}

#[test]
fn links_and_marks_move_with_an_upper_floor() {
    let map = Scenery::bridge().baked(&with_radius(0.0));
    let ends = |map: &Map| [at(20.1, 3.0, 20.1), at(20.1, 0.0, 20.1)].map(|point| standing(map, point).cell);
    let ([deck, under], grid) = (ends(&map), map.add_task_grid(1, 0).unwrap());
    let ladder = map.add_link(&Link::new(deck, under, 1.0)).unwrap();
    [deck, under].into_iter().for_each(|cell| map.mark_tiles(grid, cell.into(), 5, 0).unwrap());
    map.resize_level(over([-8.0, 40.0], [-40.0, 40.0])).unwrap();
    let (link, moved) = (map.link(ladder).unwrap(), ends(&map));
    assert!(moved != [deck, under] && moved == [link.from, link.to]);
    for cell in moved {
        let mut mark = [0];
        map.tiles(grid, cell.into(), &mut mark).unwrap();
        assert_eq!(mark, [5]);
    }
    assert_eq!(walk(&map, at(20.1, 3.0, 20.1), at(20.1, 0.0, 20.1)), Some(0.25));
}

#[test]
fn added_floors_stay_where_they_are_and_cannot_be_cut() {
    let (map, attic) = (Map::new(64, 64).unwrap(), Rect::new(40, 40, 20, 20));
    map.add_floor(attic, &Layout { origin: Point::new(3.0, 4.0), ..Layout::default() }).unwrap();
    map.add_link(&Link::new(Cell::new(5, 5), Cell::new(45, 45), 2.0)).unwrap();
    map.refresh().unwrap();
    map.resize(Rect::new(-32, -16, 92, 90), 1).unwrap();
    assert_eq!(
        (map.floor(1).unwrap().0, map.cell_to_world(Cell::new(40, 40))),
        (attic, Ok(Point::new(3.5, 4.5)))
    );
    assert_eq!(search(&map, 0, Cell::new(-30, 5), Cell::new(45, 50), Mode::Fast).cost, 42.0);
    let hash = map.content_hash();
    assert!(map.resize(Rect::new(0, 0, 59, 64), 1).unwrap_err().to_string().contains("cut floor 1"));
    assert!(matches!(map.resize(Rect::new(0, 0, 40_000, 64), 1), Err(Error::TooLarge(_))));
    assert!(
        map.resize(Rect::new(0, 0, 64, 0), 1).is_err()
            && map.resize_level(over([0.0, 1.0], [0.0, 1.0])).is_err()
    );
    let cancelled = map
        .group(|map| map.resize(Rect::new(0, 0, 99, 99), 1).and_then(|()| map.set_cell(Cell::new(99, 0), 0)));
    assert!(cancelled.is_err() && map.content_hash() == hash);
}

#[test]
fn a_level_takes_only_whole_tiles_within_the_limits() {
    let map = Scenery::bridge().baked(&with_radius(0.0));
    let hash = map.content_hash();
    assert!(map.resize(Rect::new(0, 0, 100, 64), 0).unwrap_err().to_string().contains("whole tiles"));
    assert!(
        map.resize(Rect::new(0, 0, 64, i32::MAX - 31), 0).is_err()
            && map.resize(Rect::new(0, 0, 64, -32), 0).is_err()
    );
    assert!(matches!(map.resize_level(over([0.0, 1e9], [-1e30, 1e30])), Err(Error::TooLarge(_))));
    assert!(map.resize_level(over([0.0, f32::NAN], [0.0, 1.0])).is_err() && map.content_hash() == hash);
}

#[test]
fn a_chunk_takes_a_small_part_of_the_work_of_a_build_and_empty_space_little_memory() {
    let map = Arc::new(wayfield_scenes::Family::Caves.generate(512, 1).map(&MapDesc::default()).unwrap());
    let slices = || {
        let job = Job::begin_index(&map, 0, Mode::Fast).unwrap();
        (1..).find(|_| job.advance(500).state != JobState::Running).unwrap()
    };
    let (build, before) = (slices(), map.memory_info().unwrap().total);
    map.resize(Rect::new(-32, 0, 544, 512), 0)
        .and_then(|()| map.fill_terrain(Rect::new(-32, 64, 32, 32), 1))
        .unwrap();
    let chunk = slices();
    assert!(5 * chunk < build, "{chunk} of {build}");
    map.resize(Rect::new(-32, -4096, 544, 8192), 0).and_then(|()| map.refresh()).unwrap();
    // As docs/limits.md promises.
    assert!(map.memory_info().unwrap().total - before < 544 * (8192 - 512));
}
