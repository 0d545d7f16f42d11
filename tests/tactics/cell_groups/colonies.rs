//! A colony's everyday scenes: tunnels and bedrooms with idle units in them, and haulers that share a corridor.

use super::{Game, at, going, idle};
use wayfield::UnitState::{Arrived, Blocked, Idle};
use wayfield::{Diagonals, PlanLimits, PlanOutcome, Profile, Unit, UnitId};
use wayfield_scenes::{Rng, World};

/// A room of 3x3, and a dead end that leads off it.
fn tunnel(length: usize) -> String {
    let wall = format!("...{}", "#".repeat(length));
    format!("{wall}/{}/{wall}", ".".repeat(3 + length))
}

#[track_caller]
fn stays_still(game: &mut Game) {
    let cells = game.cells();
    (0..200)
        .for_each(|step| assert_eq!((game.run(1), game.cells()), (Some(1), cells.clone()), "step {step}"));
}

/// Requires that the first unit arrives, and that the rest, which are idle, then leave it in peace.
#[track_caller]
fn first_arrives(mut game: Game, most: usize) -> Game {
    let units: Vec<_> = game.group.units().map(|info| info.unit).collect();
    let (steps, states) = (game.run(most), game.states());
    assert!(
        steps.is_some() && states[0] == Arrived && states[1..].iter().all(|&state| state == Idle),
        "{units:?}: {states:?} on {:?}",
        game.cells()
    );
    stays_still(&mut game);
    game
}

#[test]
fn idle_units_come_out_of_a_dead_end_for_one_that_is_sent_there() {
    for (length, count, steps_per_cell) in
        [(1, 1, 1), (2, 1, 1), (2, 2, 1), (6, 3, 1), (24, 3, 1), (200, 1, 1), (1, 1, 3), (12, 2, 2)]
    {
        let end = length + 2;
        let mut units = vec![going((0, 1), (end, 1))];
        units.extend((0..count).map(|place| idle(end - place, 1)));
        units.iter_mut().for_each(|unit| unit.steps_per_cell = steps_per_cell);
        // For each idle unit it may walk in, out and in again, and a slow unit follows another at half its speed.
        let moves = 3 * (end + 3) * count;
        first_arrives(
            Game::new(&tunnel(length as usize), &units),
            moves as usize * (2 * steps_per_cell as usize - 1),
        );
    }
}

#[test]
fn a_unit_reaches_any_cell_of_a_full_bedroom() {
    for (picture, width, height) in [
        ("....#.../......../....#...", 3, 3),
        ("....#../......./....###", 2, 2),
        ("....#.../......../....####", 3, 2),
    ] {
        let beds: Vec<_> = (0..width * height).map(|bed| (5 + bed % width, bed / width)).collect();
        for (&goal, steps_per_cell) in beds.iter().flat_map(|goal| [(goal, 1), (goal, 2)]) {
            let mut units = vec![going((0, 1), goal)];
            units.extend(beds.iter().map(|&(x, y)| idle(x, y)));
            units.iter_mut().for_each(|unit| unit.steps_per_cell = steps_per_cell);
            first_arrives(Game::new(picture, &units), 1000 * steps_per_cell as usize);
        }
    }
}

#[test]
fn idle_units_leave_a_bay_to_a_wide_body() {
    for (picture, x) in
        [("....######/........../........../....######", 8), ("......##/......../......../......##", 6)]
    {
        for count in 1..=4 {
            let mut world = World::from_picture(picture, Diagonals::Never);
            world.add_profile(Profile { body_size: 2, diagonals: Diagonals::Never, ..Profile::default() });
            let mut units = vec![Unit { profile: 1, ..going((0, 1), (x, 1)) }];
            units.extend((0..count).map(|place| idle(x + place % 2, 1 + place / 2)));
            first_arrives(Game::on(world, &units), 300);
        }
    }
}

/// The trips that each hauler makes between two rooms, by a corridor that is one cell wide.
fn trips(diagonals: Diagonals, count: i32, speeds: &[u32], steps: usize) -> Vec<usize> {
    let room = "......####......";
    let ends = |unit: i32| [(unit / 5, unit % 5), (15 - unit / 5, unit % 5)];
    let hauler = |(unit, &steps_per_cell)| Unit { steps_per_cell, ..going(ends(unit)[0], ends(unit)[1]) };
    let units: Vec<_> = (0..count).zip(speeds.iter().cycle()).map(hauler).collect();
    let mut game = Game::on(
        World::from_picture(&[room, room, "................", room, room].join("/"), diagonals),
        &units,
    );
    let mut trips = vec![0; units.len()];
    for _ in 0..steps {
        game.run(1);
        for (unit, _) in game.states().into_iter().enumerate().filter(|&(_, state)| state == Arrived) {
            trips[unit] += 1;
            let (x, y) = ends(unit as i32)[(trips[unit] + 1) % 2];
            game.group.set_goals(&[UnitId(unit as u32 + 1)], &[at(x, y)]).unwrap();
        }
    }
    trips
}

#[test]
fn slow_haulers_keep_flowing_through_a_corridor() {
    for (diagonals, count) in [(Diagonals::Never, 10), (Diagonals::Never, 20), (Diagonals::Strict, 20)] {
        let at_full_speed: usize = trips(diagonals, count, &[1], 1000).iter().sum();
        for speeds in [&[2][..], &[3], &[1, 2, 3]] {
            // A slow unit keeps two cells, so a file of them carries half as many in the time of a move.
            let trips = trips(diagonals, count, speeds, 1000 * speeds[speeds.len() - 1] as usize);
            assert!(
                trips.iter().all(|&trips| trips * count as usize * 2 >= at_full_speed),
                "{speeds:?}: {trips:?} against {at_full_speed}"
            );
        }
    }
}

#[test]
fn faster_haulers_do_not_slow_a_colony_that_has_diagonal_steps() {
    let [mixed, slow] =
        [&[1, 2, 3][..], &[3]].map(|speeds| trips(Diagonals::Strict, 10, speeds, 1500).iter().sum::<usize>());
    assert!(mixed >= slow, "{mixed} against {slow}");
}

#[test]
fn units_that_cannot_pass_stand_still_once_they_are_reported() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (end, each_way, steps_per_cell) = (rng.i32(7..20), rng.i32(1..=3), rng.u32(1..=2));
        let pair = |x| [going((x, 0), (end - x, 0)), going((end - x, 0), (x, 0))];
        let units: Vec<_> =
            (0..each_way).flat_map(pair).map(|unit| Unit { steps_per_cell, ..unit }).collect();
        let mut game = Game::new(&".".repeat(end as usize + 1), &units);
        let plan = game.group.plan(&game.world.map, PlanLimits::default()).unwrap();
        assert_eq!((plan.outcome, game.run(9999)), (PlanOutcome::Stuck, Some(plan.steps as usize)));
        assert!(game.states().contains(&Blocked));
        stays_still(&mut game);
    }
}
