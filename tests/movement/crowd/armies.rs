//! What a strategy game asks: ways round holders and jams, passages for one, chases, and squads on the march.

use super::run::{By, Run, SPEED, gap, point};
use wayfield::{Agent, AgentState, Cell, Formation, FullOrder, Goal, Link, Order, Profile, Rect};
use wayfield_scenes::Rng;

fn holder(x: f32, y: f32) -> Agent {
    Agent { holds: true, ..Agent::new(point(x, y), 0.45, SPEED) }
}

/// A ridge at x = 20 and 21, with ramps three cells wide from these rows.
fn ridge(ramps: &[i32]) -> Run {
    let run = Run::new(44, 30, &[Rect::new(20, 0, 2, 30)]);
    ramps.iter().for_each(|&y| run.map.fill_terrain(Rect::new(20, y, 2, 3), 1).unwrap());
    run
}

#[test]
fn a_unit_goes_round_a_line_that_holds_or_is_hostile() {
    for (by, lane) in [By::Path, By::Field].into_iter().flat_map(|by| (8..=16).map(move |lane| (by, lane))) {
        let mut run = Run::new(40, 24, &[]);
        let guard = |y| {
            if lane % 2 == 0 { holder(20.0, y) } else { Agent { holds: false, team: 1, ..holder(20.0, y) } }
        };
        let line: Vec<_> = (8..17u8).map(|y| guard(y.into())).collect();
        run.add(&line);
        let unit = run.add_block(Rect::new(5, lane, 1, 1), 0.45);
        run.send(&unit, by, Cell::new(35, lane));
        run.finish(2.0 * 30.0 / SPEED);
        assert_eq!(run.crowd.states()[9], AgentState::Arrived);
        assert!(line.iter().zip(run.crowd.positions()).all(|(guard, &at)| guard.position == at));
    }
}

#[test]
fn a_group_takes_the_free_ramp_or_says_that_it_is_blocked_until_the_way_clears() {
    for (by, ramps) in [By::Path, By::Field].into_iter().flat_map(|by| [(by, &[12][..]), (by, &[12, 22])]) {
        let mut run = ridge(ramps);
        let group = run.add_block(Rect::new(6, 11, 4, 5), 0.45);
        let guards = run.add(&[12.5, 13.5, 14.5].map(|y| holder(21.0, y)));
        run.send(&group, by, Cell::new(36, 13));
        if ramps.len() == 1 {
            run.run_for(25.0);
            assert_eq!(run.crowd.states()[..20], [AgentState::Blocked; 20], "{by:?}");
            run.remove(&guards);
        }
        run.finish(35.0);
        assert!(run.crowd.positions()[..20].iter().all(|at| at.x > 30.0) && run.overlap <= 0.25, "{by:?}");
    }
}

#[test]
fn an_army_spreads_over_a_second_ramp() {
    for by in [By::Path, By::Field] {
        let mut run = ridge(&[12, 22]);
        let army = run.add_block(Rect::new(1, 3, 12, 20), 0.45);
        run.send(&army, by, Cell::new(35, 13));
        let mut by_second = std::collections::HashSet::new();
        while run.seconds < 30.0 {
            run.step();
            let positions = run.crowd.positions().iter().enumerate();
            by_second.extend(
                positions.filter(|(_, at)| (20.0..22.0).contains(&at.x) && at.y > 20.0).map(|it| it.0),
            );
        }
        assert!(by_second.len() >= 240 / 5, "{by:?}: {} took it", by_second.len());
    }
}

#[test]
fn a_short_cut_that_opens_is_taken() {
    for formation in [None, Some(Formation::Wedge)] {
        let mut run = Run::new(40, 90, &[Rect::new(20, 0, 1, 85)]);
        let (group, order) =
            (run.add_block(Rect::new(10, 4, 2, 2), 0.3), Order::GoTo(point(30.0, 5.0).into()));
        match formation {
            Some(formation) => run.crowd.order_squad(&run.map, &group, order, formation, 0.0).unwrap(),
            None => run.order(&group, order),
        }
        run.run_for(1.0);
        run.map.fill_terrain(Rect::new(20, 4, 1, 4), 1).unwrap();
        run.finish(13.0);
    }
}

#[test]
fn in_a_passage_for_one_a_side_backs_out() {
    // It bends twice between two rooms.
    let passage = [Rect::new(8, 2, 6, 1), Rect::new(13, 2, 1, 6), Rect::new(13, 7, 9, 1)];
    for (count, by, team) in [(1, By::Path, 0), (3, By::Path, 0), (3, By::Field, 0), (2, By::Path, 1)] {
        let mut run = Run::new(30, 10, &[Rect::new(8, 0, 14, 10)]);
        passage.iter().for_each(|&part| run.map.fill_terrain(part, 1).unwrap());
        let [east, west] = [(4, 2), (23, 7)].map(|(x, y)| run.add_block(Rect::new(x, y, count, 1), 0.45));
        run.crowd.change(&run.map, &west, |_, agent| agent.team = team).unwrap();
        run.send(&east, by, Cell::new(27, 3));
        run.send(&west, By::Path, Cell::new(2, 7));
        run.finish(45.0);
        let (east, west) = run.crowd.positions().split_at(east.len());
        assert!(east.iter().all(|at| at.x > 24.0) && west.iter().all(|at| at.x < 6.0) && run.overlap <= 0.25);
    }
}

#[test]
fn one_that_has_its_back_to_a_dead_end_is_let_out() {
    let mut run = Run::new(20, 9, &[Rect::new(8, 0, 12, 4), Rect::new(8, 5, 12, 4)]);
    let [inward, outward] = [9, 18].map(|x| run.add_block(Rect::new(x, 4, 1, 1), 0.45));
    run.send(&inward, By::Path, Cell::new(19, 4));
    run.send(&outward, By::Path, Cell::new(2, 1));
    run.finish(30.0);
    assert!(run.crowd.positions()[0].x > 19.0 && run.crowd.positions()[1].x < 3.0 && run.overlap <= 0.25);
}

#[test]
fn forty_chasers_surround_a_tank_and_do_not_move_it() {
    for team in [0, 1] {
        let mut run = Run::new(50, 40, &[]);
        run.map.set_profile(1, &Profile { body_size: 2, ..Profile::default() }).unwrap();
        let tank = run.add(&[Agent { profile: 1, team, ..Agent::new(point(35.0, 20.0), 1.0, SPEED) }]);
        let chasers = run.add_block(Rect::new(5, 16, 5, 8), 0.5);
        run.order(&chasers, Order::Chase(tank[0]));
        run.run_for(45.0);
        // The ring at a radius of 1.5 has room for 9.2.
        let at = run.crowd.positions();
        let in_reach = run.crowd.states().iter().zip(at).filter(|(state, _)| **state == AgentState::Arrived);
        assert!(in_reach.clone().all(|(_, &chaser)| gap(chaser, at[0]) < 1.5 * 1.11));
        assert_eq!((in_reach.count(), at[0]), (9, point(35.0, 20.0)));
        assert!(run.overlap <= 0.25);
    }
}

#[test]
fn a_chaser_keeps_up_round_a_wall_and_stops_when_its_quarry_is_gone() {
    let mut run = ridge(&[24]);
    let quarry = run.add(&[Agent::new(point(26.0, 4.0), 0.3, 2.0)]);
    let chaser = run.add_block(Rect::new(14, 4, 1, 1), 0.3);
    run.crowd
        .order(&run.map, &chaser, FullOrder { stop_distance: 2.0, ..Order::Chase(quarry[0]).into() })
        .unwrap();
    for target in [Cell::new(40, 10), Cell::new(4, 4)] {
        run.send(&quarry, By::Path, target);
        run.run_for(30.0);
        let distance = gap(run.crowd.positions()[0], run.crowd.positions()[1]);
        assert!(run.all_are(AgentState::Arrived) && distance < 2.75, "{distance}");
        assert!(target.x < 20 || distance > 2.5, "{distance}");
    }
    run.remove(&quarry);
    assert!(run.crowd.order(&run.map, &chaser, Order::Chase(quarry[0])).is_err());
    run.step();
    let events: Vec<_> = run.crowd.events().iter().map(|event| (event.agent, event.state)).collect();
    assert_eq!(events, [(chaser[0], AgentState::Idle)]);
}

#[test]
fn workers_sent_beside_a_building_spread_round_it() {
    let building = Rect::new(20, 10, 4, 4);
    let mut run = Run::new(34, 24, &[building]);
    let workers = run.add_block(Rect::new(3, 10, 3, 4), 0.45);
    run.order(&workers, Order::GoToGoal(Goal::beside(building)));
    run.finish(40.0);
    let near = |at: &wayfield::Point| gap(*at, point(at.x.clamp(20.0, 24.0), at.y.clamp(10.0, 14.0))) < 2.0;
    assert!(
        run.all_are(AgentState::Arrived) && run.crowd.positions().iter().all(near),
        "{:?}",
        run.crowd.positions()
    );
}

#[test]
fn an_order_that_is_renewed_every_step_changes_nothing() {
    for formation in [None, Some(Formation::Line), Some(Formation::Wedge)] {
        let [once, often] = [false, true].map(|is_renewed| {
            let mut run = Run::new(60, 20, &[]);
            let (group, mut steps) = (run.add_block(Rect::new(3, 8, 3, 3), 0.3), 0);
            while steps == 0 || !run.all_are(AgentState::Arrived) {
                let order = Order::GoTo(point(50.0, 10.0).into());
                match formation.filter(|_| is_renewed || steps == 0) {
                    Some(formation) => {
                        run.crowd.order_squad(&run.map, &group, order, formation, 0.0).unwrap()
                    }
                    None if formation.is_none() => run.order(&group, order),
                    None => (),
                }
                run.step();
                steps += 1;
                assert!(steps < 900, "{formation:?}, {is_renewed}: {:?}", run.crowd.states());
            }
            steps
        });
        assert!(often * 10 <= once * 11, "{formation:?}: {often} steps, not {once}");
    }
}

#[test]
fn a_large_squad_gets_everyone_through_a_door_nearly_as_fast_as_a_mob() {
    let times = [None, Some(Formation::Line), Some(Formation::Wedge)].map(|formation| {
        let mut run = Run::new(90, 70, &[Rect::new(40, 0, 2, 33), Rect::new(40, 36, 2, 34)]);
        let (group, order) =
            (run.add_block(Rect::new(5, 30, 6, 10), 0.35), Order::GoTo(point(70.0, 35.0).into()));
        match formation {
            Some(formation) => run.crowd.order_squad(&run.map, &group, order, formation, 0.0).unwrap(),
            None => run.order(&group, order),
        }
        run.finish(90.0);
        assert!(run.all_are(AgentState::Arrived) && run.crowd.positions().iter().all(|at| at.x > 42.0));
        run.seconds
    });
    assert!(times.iter().all(|&time| time <= 1.5 * times[0]), "{times:?}");
}

#[test]
fn a_squad_never_calls_a_member_far_back() {
    let mut run = Run::new(80, 20, &[]);
    let squad =
        [run.add_block(Rect::new(68, 10, 1, 1), 0.3), run.add_block(Rect::new(3, 8, 1, 5), 0.3)].concat();
    run.crowd
        .order_squad(&run.map, &squad, Order::GoTo(point(72.0, 10.0).into()), Formation::Wedge, 0.0)
        .unwrap();
    while !run.all_are(AgentState::Arrived) {
        run.step();
        assert!(run.crowd.positions()[0].x > 66.0 && run.seconds < 40.0);
    }
}

#[test]
fn a_squad_does_not_wait_for_a_member_that_is_paused() {
    let mut run = Run::new(70, 20, &[]);
    let group = run.add_block(Rect::new(3, 8, 1, 4), 0.3);
    run.crowd
        .order_squad(&run.map, &group, Order::GoTo(point(63.0, 10.0).into()), Formation::Line, 0.0)
        .unwrap();
    run.crowd.change(&run.map, &group[..1], |_, agent| agent.is_paused = true).unwrap();
    run.run_for(1.25 * 60.0 / SPEED);
    assert_eq!(run.crowd.states()[1..], [AgentState::Arrived; 3]);
}

#[test]
fn halves_of_two_squads_can_be_given_the_order_that_both_have() {
    let (mut run, order) = (Run::new(90, 40, &[]), Order::GoTo(point(85.0, 20.0).into()));
    let squads = [2, 36].map(|y| run.add_block(Rect::new(3, y, 1, 2), 0.3));
    for members in [&squads[0], &squads[1], &vec![squads[0][0], squads[1][0]]] {
        run.crowd.order_squad(&run.map, members, order, Formation::Line, 1.0).unwrap();
    }
    run.run_for(15.0);
    assert!(gap(run.crowd.positions()[0], run.crowd.positions()[2]) < 1.5);
}

#[test]
fn a_long_line_crosses_winding_ground_nearly_as_fast_as_a_mob() {
    let [mob, line] = [None, Some(Formation::Line)].map(|formation| {
        let walls = [Rect::new(30, 0, 6, 50), Rect::new(66, 30, 6, 50), Rect::new(100, 0, 6, 45)];
        let (mut run, order) = (Run::new(140, 80, &walls), Order::GoTo(point(125.0, 15.0).into()));
        let group = run.add_block(Rect::new(8, 8, 10, 10), 0.3);
        match formation {
            Some(formation) => run.crowd.order_squad(&run.map, &group, order, formation, 0.0).unwrap(),
            None => run.order(&group, order),
        }
        run.finish(200.0);
        run.seconds
    });
    assert!(line <= 1.5 * mob, "{line} s against {mob} s");
}

#[test]
fn every_group_comes_to_rest_on_any_ground() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let rock = |rng: &mut Rng| Rect::new(rng.i32(10..52), rng.i32(0..32), rng.i32(1..8), rng.i32(1..8));
        let rocks: Vec<_> = (0..rng.usize(5..40)).map(|_| rock(rng)).collect();
        let mut run = Run::new(60, 40, &rocks);
        run.frame = 1.0 / rng.u8(20..=40) as f32;
        let group =
            run.add_block(Rect::new(2, rng.i32(2..30), rng.i32(1..7), rng.i32(1..8)), 0.2 + 0.25 * rng.f32());
        let order = Order::GoTo(point(35.0 + 25.0 * rng.f32(), 40.0 * rng.f32()).into());
        match [None, Some(Formation::Line), Some(Formation::Wedge), Some(Formation::Column)]
            [seed as usize % 4]
        {
            Some(formation) => run.crowd.order_squad(&run.map, &group, order, formation, 0.0).unwrap(),
            None => run.order(&group, order),
        }
        run.finish(150.0);
        assert!(run.overlap <= 0.25, "seed {seed}: {}", run.overlap);
    }
}

#[test]
fn a_blocked_chaser_waits_where_it_is_and_goes_on_when_it_can() {
    let mut run = Run::with_door(1);
    let guard = run.add(&[holder(20.5, 11.5)]);
    let quarry = run.add_block(Rect::new(30, 11, 1, 1), 0.3);
    let chasers = run.add_block(Rect::new(12, 10, 2, 2), 0.3);
    run.order(&chasers, Order::Chase(quarry[0]));
    run.run_for(60.0);
    assert!(run.crowd.positions()[2..].iter().all(|&at| gap(at, point(20.5, 11.5)) < 4.0));
    run.remove(&guard);
    run.finish(15.0);
}

#[test]
fn archers_spread_round_their_quarry() {
    let mut run = Run::new(50, 40, &[]);
    let quarry = run.add_block(Rect::new(35, 20, 1, 1), 0.4);
    let archers = run.add_block(Rect::new(5, 16, 5, 8), 0.4);
    run.crowd
        .order(&run.map, &archers, FullOrder { stop_distance: 7.0, ..Order::Chase(quarry[0]).into() })
        .unwrap();
    run.finish(90.0);
}

#[test]
fn one_that_is_wedged_between_a_wall_and_a_holder_goes_round() {
    for (by, room) in
        [By::Path, By::Field].into_iter().flat_map(|by| [0.3, 0.45, 0.6, 0.75].map(|room| (by, room)))
    {
        let mut run = Run::new(30, 10, &[]);
        run.add(&[Agent { radius: 0.3, ..holder(15.0, room + 0.3) }]);
        let unit = run.add(&[Agent::new(point(14.0, 0.42), 0.42, SPEED)]);
        run.send(&unit, by, Cell::new(19, 0));
        run.finish(15.0);
    }
}

#[test]
fn agents_take_turns_at_a_link_and_one_that_holds_its_end_stops_them() {
    for by in [By::Path, By::Field] {
        let mut run = Run::new(40, 20, &[Rect::new(20, 0, 1, 20)]);
        run.checks_walls = false;
        run.map.add_link(&Link::new(Cell::new(15, 10), Cell::new(25, 10), 1.0)).unwrap();
        let group = run.add_block(Rect::new(5, 8, 4, 4), 0.4);
        let guard = run.add(&[holder(25.5, 10.5)]);
        run.send(&group, by, Cell::new(35, 10));
        run.run_for(15.0);
        assert!(run.crowd.positions()[..16].iter().all(|at| at.x < 20.0));
        run.remove(&guard);
        run.finish(40.0);
        assert!(
            run.crowd.positions().iter().all(|at| at.x > 30.0) && run.overlap <= 0.25,
            "{by:?}: {}",
            run.overlap
        );
    }
}

#[test]
fn a_heap_parts_whatever_its_teams_and_priorities() {
    let mut run = Run::new(20, 20, &[]);
    let agent =
        |n: u32| Agent { team: n % 2, priority: n as i32 % 3, holds: n % 5 < 3, ..holder(10.0, 10.0) };
    run.add(&(0..16).map(agent).collect::<Vec<_>>());
    run.run_for(10.0);
    assert!(run.overlap_now() <= 0.25, "{}", run.overlap_now());
}

#[test]
fn all_of_a_group_end_on_its_facing() {
    let mut run = Run::new(50, 30, &[]);
    let group = run.add_block(Rect::new(5, 10, 5, 8), 0.4);
    run.crowd.change(&run.map, &group, |_, agent| agent.turn_rate = 1.0).unwrap();
    let order = FullOrder { facing: point(0.0, -1.0), ..Order::GoTo(point(35.0, 15.0).into()).into() };
    run.crowd.order(&run.map, &group, order).unwrap();
    run.finish(90.0);
    run.run_for(5.0);
    assert_eq!(run.crowd.headings(), [point(0.0, -1.0); 40]);
}
