//! Searches and fields give the same costs whether or not the ground is cut into floors.

use crate::{at, ground_cells, search, standing};
use wayfield::*;
use wayfield_scenes::{Rng, Scenery, same_cost};

const SIDE: f32 = 96.0;

/// The same rolling, cluttered field twice, in cells of 1. Under the second are cellars that give its tiles other floors.
pub fn twins(seed: u64, has_terrains: bool) -> [Map; 2] {
    let (mut scene, rng) = (Scenery::default(), &mut Rng::with_seed(seed));
    scene.ground([0.0, 0.0], [SIDE, SIDE], 0.0);
    for _ in 0..60 {
        let (x, z) = (4.0 + rng.f32() * (SIDE - 16.0), 4.0 + rng.f32() * (SIDE - 16.0));
        let (far_x, far_z) = (x + rng.f32() * 8.0, z + rng.f32() * 8.0);
        match rng.u8(..4) {
            0 => _ = scene.fence([x, z], [far_x, far_z], [0.0, 2.0]),
            1 => {
                scene.ground([x, z], [far_x, far_z], 0.1 + 0.25 * rng.f32()).terrain =
                    if has_terrains { rng.u8(1..5) } else { 1 }
            }
            _ => scene.block([x, 0.0, z], [far_x, 1.0, far_z]).terrain = 0,
        }
    }
    let mut cellars = scene.clone();
    for (x, z) in (0..9).map(|tile| (32.0 * (tile % 3) as f32, 32.0 * (tile / 3) as f32)) {
        (1..=rng.u8(..3))
            .for_each(|depth| _ = cellars.ground([x, z], [x + 32.0, z + 32.0], -4.0 * f32::from(depth)));
    }
    // These reach into the next tile, so they are placed before the field is.
    cellars.ground([20.0, 0.0], [44.0, 20.0], -14.0);
    [scene, cellars].map(|scene| scene.baked(&BakeSettings { cell_size: 1.0, ..BakeSettings::default() }))
}

/// The cell of the field's ground in a column, if it has any.
pub fn on_field(map: &Map, x: i32, y: i32) -> Option<Cell> {
    let level = map.level().unwrap();
    (0..map.floor_count() as i32).map(|floor| Cell::new(x, y + floor * level.floor_stride())).find(|cell| {
        let mut height = [0];
        map.heights(Rect::new(cell.x, cell.y, 1, 1), &mut height).unwrap();
        level.world_height(height[0].into()).abs() < 1.0
    })
}

pub fn random_profile(rng: &mut Rng) -> Profile {
    let mut profile = Profile { body_size: rng.u32(1..=4), ..Profile::default() };
    profile.diagonals =
        [Diagonals::Strict, Diagonals::Strict, Diagonals::OneSideFree, Diagonals::Never][rng.usize(..4)];
    if rng.u8(..3) == 0 {
        (profile.ascent_cost, profile.max_step_up) = (0.25, Some(8));
    }
    profile
}

pub fn random_trip(maps: &[Map; 2], rng: &mut Rng) -> [[Cell; 2]; 2] {
    let mut end = || loop {
        let (x, y) = (rng.i32(0..SIDE as i32), rng.i32(0..SIDE as i32));
        if let [Some(flat), Some(cut)] = maps.each_ref().map(|map| on_field(map, x, y)) {
            return [flat, cut];
        }
    };
    let (start, goal) = (end(), end());
    [[start[0], goal[0]], [start[1], goal[1]]]
}

#[test]
fn paths_cost_the_same_for_every_body_through_edits() {
    let mut crossings = 0;
    for seed in 0..12 {
        let (maps, rng) = (twins(seed, seed % 2 == 0), &mut Rng::with_seed(seed));
        assert!(maps[0].floor_count() == 1 && maps[1].floor_count() > 2);
        let profile = random_profile(rng);
        maps.iter().for_each(|map| map.set_profile(1, &profile).unwrap());
        for round in 0..40 {
            if round % 4 == 3 {
                // Obstacles on the borders of tiles, where the seams are.
                let centre =
                    Point::new(30.0 + 4.0 * rng.f32() + 32.0 * f32::from(rng.bool()), SIDE * rng.f32());
                let shape = Shape { heights: Some([0.0, 1.0]), ..Shape::circle(centre, 3.0 * rng.f32()) };
                let obstacle =
                    if rng.bool() { Obstacle::blocking(shape) } else { Obstacle::costing(shape, 3.0) };
                maps.iter().for_each(|map| _ = map.add_obstacle(&obstacle).unwrap());
            }
            let [[start, goal], [from, to]] = random_trip(&maps, rng);
            let (flat, cut) = (
                search(&maps[0], 1, start, goal, Mode::Optimal),
                search(&maps[1], 1, from, to, Mode::Optimal),
            );
            let trip = format!("seed {seed}, round {round}, {from} to {to}, body {}", profile.body_size);
            assert_eq!((flat.outcome, flat.cost, cut.link_count), (cut.outcome, cut.cost, 0), "{trip}");
            let fast = search(&maps[1], 1, from, to, Mode::Fast);
            assert!(
                fast.outcome == cut.outcome && fast.cost >= cut.cost && fast.cost <= 1.1 * cut.cost,
                "{trip}: {fast:?}, {cut:?}"
            );
            crossings +=
                usize::from(cut.outcome == Outcome::Found && maps[1].floor_at(from) != maps[1].floor_at(to));
        }
    }
    assert!(crossings > 100, "{crossings}");
}

#[test]
fn a_field_costs_what_paths_do_and_is_repaired() {
    let (map, rng) = (Scenery::town(1, 3).baked(&crate::with_radius(0.4)), &mut Rng::with_seed(1));
    let (goal, cells) = (standing(&map, at(8.0, 3.0, 11.0)).cell, ground_cells(&map));
    let mut field = Field::new(&map, &[goal.into()], &FieldOptions::default()).unwrap();
    for _ in 0..3 {
        for start in (0..40).map(|_| cells[rng.usize(..cells.len())]) {
            let (best, cost) = (search(&map, 0, start, goal, Mode::Optimal), field.cost(start).unwrap());
            assert!(same_cost(best.cost, cost), "from {start}: {} and {cost}", best.cost);
        }
        let stairs = Shape::circle(Point::new(8.0 + 5.0 * rng.f32(), 6.2), 0.7);
        map.add_obstacle(&Obstacle::blocking(Shape { heights: Some([0.0, 3.5]), ..stairs })).unwrap();
        field.update(&map).unwrap();
    }
}

#[test]
fn the_nearest_of_many_goals_may_be_over_a_seam() {
    let (maps, rng) = (twins(1, false), &mut Rng::with_seed(2));
    for _ in 0..20 {
        let trips: Vec<_> = (0..150).map(|_| random_trip(&maps, rng)).collect();
        let [flat, cut] = [0, 1].map(|twin| {
            let goals: Vec<Goal> = trips.iter().map(|trip| trip[twin][1].into()).collect();
            let request = PathRequest {
                goals: Some(&goals),
                mode: Mode::Optimal,
                ..PathRequest::new(trips[0][twin][0], Cell::default())
            };
            Query::new().find_path(&maps[twin], &request).unwrap().cost
        });
        assert_eq!(flat, cut);
    }
}

#[test]
fn a_seam_can_be_given_a_wall() {
    let maps = twins(4, false);
    let mut seams = 0;
    for y in 0..SIDE as i32 {
        for map in &maps {
            if let Some((west, east)) = on_field(map, 31, y).zip(on_field(map, 32, y)) {
                seams += usize::from(west.y != east.y);
                // Ground that a fence has parted, and that is on two floors, shares no side.
                let _ = map.set_edge(west, east, Edge::Forward);
            }
        }
    }
    assert!(seams > 10);
    let [west, east] = [1.5, 94.5].map(|x| at(x, 0.0, 1.5));
    assert!(crate::walk(&maps[1], west, east).is_some() && crate::walk(&maps[1], east, west).is_none());
}
