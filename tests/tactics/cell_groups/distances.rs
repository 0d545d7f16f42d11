//! The costs that units go by: after edits, and with each diagonal cost.

use super::{Game, going};
use wayfield::{CellGroup, DiagonalCost, Diagonals, Profile, Unit};
use wayfield_scenes::{Features, Rng, World};

/// Units are put down all over the map, so that they read what the group has cached. The hash covers each one's cost, and
/// the twin is loaded afresh, so it has nothing cached.
#[test]
fn cached_costs_equal_fresh_ones_after_small_edits() {
    let mut probes = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let features = Features::any(rng);
        let Game { mut world, mut group } = Game::on(World::random(rng, 60, features), &[]);
        let profile = rng.u32(..2);
        let goals: Vec<_> = (0..3).filter_map(|_| world.random_open_cell(rng, profile)).collect();
        for step in 0..24 {
            group.remove(&group.units().map(|info| info.id).collect::<Vec<_>>()).unwrap();
            let holders = if seed % 2 == 0 { rng.usize(..2) } else { 0 };
            for place in 0..[4, 40, 200][step % 3] {
                let Some(cell) = world.random_open_cell(rng, profile) else { break };
                let goal = goals.get(place % 3).copied().filter(|_| place >= holders);
                let unit = Unit { profile, goal, holds: place < holders, ..Unit::new(cell) };
                probes += usize::from(group.add(&world.map, &[unit]).is_ok());
            }
            let mut twin = CellGroup::load(&group.save().unwrap()).unwrap();
            assert_eq!(group.step(&world.map), twin.step(&world.map));
            assert_eq!(group.content_hash(), twin.content_hash(), "seed {seed}, step {step}");
            for _ in 0..rng.u8(1..3) {
                match rng.u8(..5) {
                    0 => world.random_edit(rng, features),
                    kind => world.fill(world.random_cell(rng).into(), kind % 2),
                }
            }
        }
    }
    assert!(probes > 50_000, "{probes}");
}

#[test]
fn a_unit_takes_no_needless_diagonal_whatever_one_costs() {
    for diagonal_cost in [DiagonalCost::One, DiagonalCost::OneAndAHalf, DiagonalCost::RootTwo] {
        for goal in [(19, 6), (19, 9), (12, 0), (4, 12), (9, 11)] {
            let mut world = World::from_picture(&vec![".".repeat(20); 13].join("/"), Diagonals::Strict);
            let profile = world.add_profile(Profile { diagonal_cost, ..Profile::default() });
            let mut game = Game::on(world, &[Unit { profile, ..going((4, 6), goal) }]);
            let (across, down) = (goal.0.abs_diff(4), goal.1.abs_diff(6));
            let mut diagonals = 0;
            for _ in 0..across.max(down) {
                let from = game.cells()[0];
                game.run(1);
                diagonals += u32::from(game.cells()[0].x != from.x && game.cells()[0].y != from.y);
            }
            assert_eq!((game.cells()[0], diagonals), (super::at(goal.0, goal.1), across.min(down)));
        }
    }
}
