//! Changing a group between steps, refusals, and plans.

use super::{Game, at, going, idle};
use wayfield::{
    CellGroup, CellGroupOptions, Error, Map, PlanLimits, PlanOutcome, Profile, Result, Unit, UnitId,
};

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut game = Game::new("....#/.....", &[going((0, 0), (4, 1)), idle(2, 0)]);
    let (map, first, second) = (&game.world.map, UnitId(1), UnitId(2));
    let other_map = Map::new(9, 9).unwrap();
    let saved = game.group.save().unwrap();
    let mut refuses = |cause: &str, call: &dyn Fn(&mut CellGroup) -> Result<()>| {
        let error = call(&mut game.group).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(game.group.save().unwrap(), saved);
        assert_eq!(
            [0, 1, 2].map(|x| game.group.unit_at(at(x, 0)).unwrap()),
            [Some(first), None, Some(second)]
        );
    };
    let add = |unit: Unit| move |group: &mut CellGroup| group.add(map, &[idle(1, 0), unit]).map(drop);
    refuses("which unit 2 has", &add(idle(2, 0)));
    refuses("another of the new units", &add(idle(1, 0)));
    refuses("blocked", &add(idle(4, 0)));
    refuses("the unit's cell", &add(idle(5, 0)));
    refuses("the goal", &add(going((3, 0), (0, -1))));
    refuses("steps_per_cell", &add(Unit { steps_per_cell: 256, ..idle(3, 0) }));
    refuses("profile 7", &add(Unit { profile: 7, ..idle(3, 0) }));
    refuses("cannot share", &|group| group.set(map, &[first], &[idle(2, 0)]));
    refuses("twice", &|group| group.set(map, &[first, first], &[idle(1, 0), idle(3, 0)]));
    refuses("the goal", &|group| group.set_goals(&[first, second], &[at(1, 1), at(9, 9)]));
    refuses("no unit 3", &|group| group.remove(&[first, UnitId(3)]));
    refuses("no unit 0", &|group| group.stop(&[first, UnitId(0)]));
    refuses("was made for", &|group| group.step(&other_map).map(drop));
    refuses("fraction", &|group| group.positions(map, f32::NAN).map(drop));
    game.finish(10);
}

#[test]
fn a_body_whose_profile_has_grown_must_be_set_again() {
    let mut game = Game::new("..../....", &[going((0, 0), (2, 0))]);
    let map = &game.world.map;
    map.set_profile(0, &Profile { body_size: 2, ..Profile::default() }).unwrap();
    assert!(
        matches!(game.group.step(map), Err(Error::InvalidArgument(cause)) if cause.contains("set the unit again"))
    );
    game.group.set(map, &[UnitId(1)], &[going((0, 0), (2, 0))]).unwrap();
    assert_eq!([game.group.step(map), game.group.step(map)], [Ok(1), Ok(0)]);
}

#[test]
fn units_trade_cells_in_one_call_and_ids_outlive_removals() {
    let mut game = Game::new("....", &[idle(0, 0), idle(1, 0), idle(2, 0)]);
    game.group.set(&game.world.map, &[UnitId(3), UnitId(2)], &[idle(1, 0), idle(2, 0)]).unwrap();
    game.group.remove(&[UnitId(1)]).unwrap();
    assert_eq!(game.group.add(&game.world.map, &[idle(0, 0)]), Ok(UnitId(4)));
    assert_eq!([0, 1, 2].map(|x| game.group.unit_at(at(x, 0)).unwrap().unwrap().0), [4, 3, 2]);
}

#[test]
fn units_take_turns_to_set_out() {
    let mut game = Game::new(&["...."; 5].join("/"), &[]);
    game.group = CellGroup::new(&game.world.map, CellGroupOptions { starts_per_step: 2 }).unwrap();
    game.group.add(&game.world.map, &[0, 1, 2, 3, 4].map(|y| going((0, y), (3, y)))).unwrap();
    game.run(2);
    assert_eq!(game.cells().iter().map(|cell| cell.x).collect::<Vec<_>>(), [2, 2, 1, 1, 0]);
    assert_eq!(game.finish(9), 3);
}

#[test]
fn a_plan_stops_at_its_limits_and_says_why() {
    let mut game = Game::new("###.####/........", &[going((0, 1), (7, 1)), going((7, 1), (0, 1))]);
    let hash = game.group.content_hash();
    let mut plan = |limits| game.group.plan(&game.world.map, limits).unwrap();
    let whole = plan(PlanLimits::default());
    assert_eq!((whole.outcome, whole.arrived), (PlanOutcome::Complete, 2));
    for limits in [
        PlanLimits { steps: 3, ..PlanLimits::default() },
        PlanLimits { work: whole.work - 8, ..PlanLimits::default() },
    ] {
        let part = plan(limits);
        assert!(part.outcome == PlanOutcome::Partial && part.steps >= 3 && part.steps < whole.steps);
        assert!(whole.cells.starts_with(&part.cells));
    }
    assert_eq!(game.group.content_hash(), hash);
    game.world.fill(at(3, 0).into(), 0);
    assert_eq!(game.group.plan(&game.world.map, PlanLimits::default()).unwrap().outcome, PlanOutcome::Stuck);
}
