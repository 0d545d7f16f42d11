//! The smooth direction.

use super::request::{scene, seeds};
use super::walker::Walker;
use wayfield::{
    Advice, Cell, Diagonals, Field, FieldGoal, FieldOptions, Layout, MapDesc, Point, Profile, Rect, Sample,
    Threats, Tiling,
};
use wayfield_scenes::{Rng, World};

const TILINGS: [Tiling; 5] =
    [Tiling::Square, Tiling::HexOddRows, Tiling::HexEvenRows, Tiling::HexOddColumns, Tiling::HexEvenColumns];

fn nudge(rng: &mut Rng, reach: f32) -> Point {
    Point::new((2.0 * rng.f32() - 1.0) * reach, (2.0 * rng.f32() - 1.0) * reach)
}

fn open_world(side: i32, tiling: Tiling, diagonals: Diagonals) -> World {
    let profile = Profile { diagonals, ..Profile::default() };
    World::new(&MapDesc { width: side, height: side, tiling, profile, ..MapDesc::default() })
}

fn points_at(sample: Sample, from: Point, to: Point) -> bool {
    let (x, y) = (to.x - from.x, to.y - from.y);
    (sample.direction.x - x / x.hypot(y)).hypot(sample.direction.y - y / x.hypot(y)) < 1e-4
}

#[test]
fn a_point_that_follows_the_direction_arrives_without_touching_a_wall() {
    let (mut walks, mut faults) = (0, Vec::new());
    for seed in seeds(500) {
        let (mut rng, _, world, request) = scene(seed, 40);
        let (walker, flees) = (
            Walker { world: &world, profile: request.options.profile, avoid: &request.options.avoid },
            seed % 8 == 0,
        );
        let threats = [world.random_cell(&mut rng)];
        let mut field = if flees {
            Field::fleeing(&world.map, &Threats::new(&threats), &request.options).unwrap()
        } else {
            request.field(&world, rng.bool())
        };
        for _ in 0..16 {
            let start = world.random_cell(&mut rng);
            if field.cost(start).unwrap().is_infinite() {
                continue;
            }
            // Whole strides from a centre land on the very sides of cells.
            let (longest, is_regular) = (walker.longest_stride(), rng.u8(..4) == 0);
            let reach = if world.tiling == Tiling::Square { 0.499 } else { 0.3 };
            let nudge = nudge(&mut rng, if is_regular { 0.0 } else { reach });
            let stride = || if is_regular { longest } else { longest * (0.1 + 0.9 * rng.f32()) };
            match walker.walk(&mut field, start, nudge, stride) {
                Ok(walk) => {
                    assert!(
                        flees
                            || request.goals.iter().any(|end| world.is_at(
                                walker.profile,
                                end.goal.target,
                                walk.end
                            ))
                    );
                    assert!(walk.cells.iter().all(|&cell| field.bounds().contains(cell)), "seed {seed}");
                    walks += 1;
                }
                Err(fault) => {
                    let rule = world.profiles[walker.profile as usize].diagonals;
                    faults.push(format!("seed {seed}, {:?}, {rule:?}, {fault}", world.tiling));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(walks > 2000, "{walks}");
}

#[test]
fn in_the_open_the_direction_is_straight_at_the_goal_in_every_layout() {
    let rng = &mut Rng::with_seed(1);
    for (tiling, diagonals) in
        TILINGS.into_iter().flat_map(|t| [(t, Diagonals::Strict), (t, Diagonals::Never)])
    {
        let (world, goal) = (open_world(48, tiling, diagonals), Cell::new(17, 29));
        let mut field = Field::to(&world.map, goal).unwrap();
        for isometric in [false, tiling == Tiling::Square] {
            let layout =
                Layout { origin: Point::new(-7.0, 3.0), cell_width: 4.0, cell_height: 3.0, isometric };
            world.map.set_layout(0, &layout).unwrap();
            field.update(&world.map).unwrap();
            let target = world.map.cell_to_world(goal).unwrap();
            for cell in Rect::new(2, 2, 44, 44).cells().filter(|&cell| cell != goal) {
                let (centre, nudge) = (world.map.cell_to_world(cell).unwrap(), nudge(rng, 0.7));
                let at = Point::new(centre.x + nudge.x, centre.y + nudge.y);
                let sample = field.sample(0, at).unwrap();
                assert!(points_at(sample, at, target), "{tiling:?}, {diagonals:?}, {at}: {sample:?}");
            }
        }
    }
}

#[test]
fn among_walls_the_direction_is_straight_at_a_goal_in_plain_sight() {
    let mut sighted = 0;
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = open_world(48, TILINGS[seed as usize % 2], Diagonals::Strict);
        (0..14).for_each(|_| world.fill(world.random_rect(rng, 5), 0));
        let goal = world.random_open_cell(rng, 0).unwrap();
        let (mut field, target) =
            (Field::to(&world.map, goal).unwrap(), world.map.cell_to_world(goal).unwrap());
        for cell in Rect::new(1, 1, 46, 46).cells().filter(|&cell| cell != goal) {
            let mut around = Rect::new(cell.x - 1, cell.y - 1, 3, 3).cells();
            if around.all(|near| world.map.sees_cell(0, near, goal).unwrap()) {
                let (centre, nudge) = (world.map.cell_to_world(cell).unwrap(), nudge(rng, 0.3));
                let at = Point::new(centre.x + nudge.x, centre.y + nudge.y);
                assert!(points_at(field.sample(0, at).unwrap(), at, target), "seed {seed}, {at}");
                sighted += 1;
            }
        }
    }
    assert!(sighted > 5000, "{sighted}");
}

/// Eight-way steps would be 8% longer than these taut lines.
#[test]
fn out_of_sight_of_the_goal_a_unit_heads_for_the_corner() {
    for diagonals in [Diagonals::Strict, Diagonals::Always, Diagonals::Never] {
        let mut world = open_world(128, Tiling::Square, diagonals);
        world.fill(Rect::new(64, 0, 1, 80), 0);
        let mut field = Field::to(&world.map, Cell::new(124, 55)).unwrap();
        for start in [Cell::new(4, 55), Cell::new(40, 20)] {
            let walker = Walker { world: &world, profile: 0, avoid: &[] };
            let length = walker.walk(&mut field, start, Point::default(), || 0.2).unwrap().length;
            let taut = (63.5 - start.x as f32).hypot(79.5 - start.y as f32) + 1.0 + 59.5f32.hypot(24.5);
            assert!(length < 1.015 * taut, "{diagonals:?}, {start}: {length} for {taut}");
        }
    }
}

#[test]
fn a_unit_heads_for_the_nearest_of_a_great_many_goals() {
    let world = open_world(128, Tiling::Square, Diagonals::Strict);
    let far = (0..100).map(|x| FieldGoal { cost: 500.0, ..Cell::new(x, 127).into() });
    let goals: Vec<_> = far.chain([Cell::new(100, 45).into()]).collect();
    let mut field = Field::new(&world.map, &goals, &FieldOptions::default()).unwrap();
    let walk = Walker { world: &world, profile: 0, avoid: &[] }.walk(
        &mut field,
        Cell::new(3, 5),
        Point::default(),
        || 0.2,
    );
    assert!(walk.unwrap().length < 1.005 * 97f32.hypot(40.0));
}

#[test]
fn arrays_and_textures_hold_the_single_samples() {
    for seed in seeds(60) {
        let (_, _, world, request) = scene(seed, 30);
        let (mut field, walker) = (
            request.field(&world, true),
            Walker { world: &world, profile: request.options.profile, avoid: &request.options.avoid },
        );
        let cells: Vec<_> = field.bounds().cells().collect();
        let positions: Vec<_> = cells.iter().map(|&cell| walker.centre(cell)).collect();
        let (mut samples, mut texture) = (vec![Sample::default(); cells.len()], positions.clone());
        field.sample_many(0, &positions, &mut samples).unwrap();
        request.field(&world, false).directions(field.bounds(), &mut texture).unwrap();
        for (index, &cell) in cells.iter().enumerate().filter(|(_, cell)| world.map.floor_at(**cell) == Ok(0))
        {
            let (sample, texel) = (samples[index], texture[index]);
            assert_eq!(field.sample(0, positions[index]), Ok(sample));
            assert_eq!(
                sample.advice == Advice::Blocked,
                world.cell_cost(walker.profile, cell).is_none() || walker.avoids(cell)
            );
            let Point { x, y } =
                if sample.advice == Advice::Move { sample.direction } else { Point::default() };
            assert!((texel.x - x).hypot(texel.y - y) < 1e-3, "seed {seed}, {cell}: {texel}, {sample:?}");
        }
    }
}

#[test]
fn an_array_holds_the_single_samples_on_and_off_the_map_and_when_asked_again() {
    for seed in seeds(100) {
        let (mut rng, _, world, request) = scene(seed, 40);
        let (mut field, mut single) = (request.field(&world, rng.bool()), request.field(&world, false));
        let floor = world.map.floor_at(world.random_cell(&mut rng)).unwrap();
        let position = |_| {
            let (centre, nudge) =
                (world.map.cell_to_world(world.random_cell(&mut rng)).unwrap(), nudge(&mut rng, 2.0));
            Point::new(centre.x + nudge.x, centre.y + nudge.y)
        };
        let positions: Vec<_> =
            (0..200 + seed % 100).map(position).chain([Point::new(f32::MAX, f32::MIN)]).collect();
        let expected: Vec<_> = positions.iter().map(|&at| single.sample(floor, at).unwrap()).collect();
        for _ in 0..2 {
            let mut samples = vec![Sample::default(); positions.len()];
            field.sample_many(floor, &positions, &mut samples).unwrap();
            assert!(samples == expected, "seed {seed}");
        }
    }
}

#[test]
fn a_unit_in_a_wall_or_off_the_map_is_led_out() {
    let world = World::from_picture("..##.", Diagonals::Strict);
    let mut field = Field::to(&world.map, Cell::new(0, 0)).unwrap();
    let mut at =
        |x| field.sample(0, Point::new(x, 0.5)).map(|found| (found.advice, found.direction.x)).unwrap();
    assert_eq!(at(2.2), (Advice::Blocked, -1.0));
    assert_eq!(at(-0.3), (Advice::Blocked, 1.0));
    assert_eq!(at(3.5), (Advice::Blocked, 0.0));
    assert_eq!(at(4.5), (Advice::Unreachable, 0.0));
    assert_eq!(at(f32::MAX), (Advice::Blocked, 0.0));
    assert_eq!(at(f32::MIN), (Advice::Blocked, 0.0));
}

#[test]
fn a_point_gets_along_a_diagonal_road_at_any_stride() {
    let mut world = open_world(8, Tiling::Square, Diagonals::Strict);
    world.fill(world.bounds, 4);
    (0..8).for_each(|x| world.fill(Cell::new(x, 7 - x).into(), 1));
    let mut field = Field::to(&world.map, Cell::new(7, 0)).unwrap();
    for stride in (10..=500u16).map(|thousandths| f32::from(thousandths) / 1000.0) {
        let mut at = Point::new(0.5, 7.5);
        for _ in 0..(12.0 / stride) as u32 {
            let Point { x, y } = field.sample(0, at).unwrap().direction;
            at = Point::new(at.x + x * stride, at.y + y * stride);
        }
        assert_eq!(field.sample(0, at).unwrap().advice, Advice::Arrived, "{stride}");
    }
}
