//! What an agent's settings do, and what a game can ask of a crowd.

use super::run::{By, Run, SPEED, gap, point};
use std::sync::Arc;
use wayfield::{
    Agent, AgentSearch, AgentState, Cell, Edge, Formation, FullOrder, Influence, Knowledge, Map, Obstacle,
    Order, Point, Profile, Rect, Shape,
};
use wayfield_scenes::Rng;

fn at(x: f32, y: f32) -> Agent {
    Agent::new(point(x, y), 0.45, SPEED)
}

#[test]
fn layers_teams_priorities_and_holding_decide_who_gives_way() {
    let (mover, idler) = (at(2.5, 0.5), at(6.5, 0.5));
    let (pushed, passed, stopped) = ((true, true), (true, false), (false, false));
    for (number, (mover, idler, expected)) in [
        (mover, idler, pushed),
        (Agent { priority: 1, ..mover }, idler, pushed),
        (mover, Agent { priority: 1, ..idler }, stopped),
        (Agent { priority: 9, ..mover }, Agent { holds: true, ..idler }, stopped),
        (mover, Agent { is_paused: true, ..idler }, stopped),
        (Agent { team: 1, priority: 9, ..mover }, idler, stopped),
        (
            Agent { layers: 2, ignored_layers: 2, ..mover },
            Agent { layers: 2, ignored_layers: 2, ..idler },
            passed,
        ),
        (Agent { layers: 2, ignored_layers: 2, ..mover }, Agent { layers: 3, holds: true, ..idler }, stopped),
    ]
    .into_iter()
    .enumerate()
    {
        let mut run = Run::new(20, 1, &[]);
        let ids = run.add(&[mover, idler]);
        run.send(&ids[..1], By::Path, Cell::new(12, 0));
        run.run_for(15.0);
        let [mover, moved] = [0, 1].map(|index| run.crowd.positions()[index]);
        assert_eq!((mover.x > 12.0, moved != idler.position), expected, "case {number}");
        assert_eq!(
            run.crowd.states()[0],
            if expected.0 { AgentState::Arrived } else { AgentState::Blocked },
            "case {number}"
        );
    }
}

#[test]
fn a_heading_turns_at_its_rate_and_ends_on_the_facing() {
    let mut run = Run::new(30, 30, &[]);
    let tank = run.add(&[Agent { turn_rate: 1.0, heading: point(-2.0, 0.0), ..at(10.0, 15.0) }]);
    let order = FullOrder {
        order: Order::GoTo(point(25.0, 15.0).into()),
        stop_distance: 3.0,
        facing: point(0.0, 5.0),
    };
    run.crowd.order(&run.map, &tank, order).unwrap();
    let (mut last, mut fastest) = (run.crowd.headings()[0], 0.0_f64);
    assert_eq!(last, point(-1.0, 0.0));
    while run.seconds < 12.0 {
        run.step();
        let (heading, velocity) = (run.crowd.headings()[0], run.crowd.velocities()[0]);
        fastest = fastest.max(gap(heading, std::mem::replace(&mut last, heading)) / f64::from(run.frame));
        assert!(heading.x * velocity.x + heading.y * velocity.y >= -1e-3, "it goes backward");
    }
    assert!((fastest - 1.0).abs() < 0.01 && last == point(0.0, 1.0), "{fastest}, {last}");
    assert!(run.all_are(AgentState::Arrived) && gap(run.crowd.positions()[0], point(22.0, 15.0)) < 0.1);
}

#[test]
fn one_setting_changes_alone_and_a_paused_agent_keeps_its_order() {
    let mut run = Run::new(30, 10, &[]);
    let ids = run.add(&[Agent { user_id: 7, ..at(2.0, 5.0) }]);
    run.send(&ids, By::Path, Cell::new(25, 5));
    run.run_for(2.0);
    let before = run.crowd.info(ids[0]).unwrap().agent;
    assert!(
        run.crowd
            .change(&run.map, &ids, |_, agent| (agent.is_paused, agent.turn_rate) = (true, f32::NAN))
            .is_err()
    );
    run.crowd.change(&run.map, &ids, |_, agent| agent.is_paused = true).unwrap();
    run.run_for(5.0);
    assert_eq!(run.crowd.info(ids[0]).unwrap().agent, Agent { is_paused: true, ..before });
    run.crowd.change(&run.map, &ids, |_, agent| agent.is_paused = false).unwrap();
    run.finish(8.0);
    let events: Vec<_> =
        run.crowd.events().iter().map(|event| (event.agent, event.user_id, event.state)).collect();
    assert_eq!(events, [(ids[0], 7, AgentState::Arrived)]);
    run.step();
    assert!(run.crowd.events().is_empty());
}

#[test]
fn the_game_can_move_the_bodies() {
    let mut run = Run::with_door(2);
    let bodies: Vec<_> = [4.0, 5.0, 6.0, 7.0].map(|y| Agent { is_moved_by_game: true, ..at(5.0, y) }).into();
    let ids = run.add(&bodies);
    run.send(&ids, By::Path, Cell::new(35, 5));
    for _ in 0..600 {
        let before = run.crowd.positions().to_vec();
        run.step();
        assert_eq!(run.crowd.positions(), before);
        // The game's physics holds the first one fast.
        let moved = |(index, (at, velocity)): (usize, (&Point, &Point))| {
            let seconds = if index == 0 { 0.0 } else { run.frame };
            point(at.x + velocity.x * seconds, at.y + velocity.y * seconds)
        };
        let positions: Vec<_> = before.iter().zip(run.crowd.velocities()).enumerate().map(moved).collect();
        run.crowd.place(&ids, &positions, run.frame).unwrap();
    }
    assert_eq!(
        run.crowd.states(),
        [AgentState::Blocked, AgentState::Arrived, AgentState::Arrived, AgentState::Arrived]
    );
    assert!(
        run.crowd.positions()[1..].iter().all(|&at| gap(at, point(35.5, 5.5)) < 2.0) && run.overlap <= 0.25
    );
}

/// Steps a crowd, and moves the bodies that are the game's just as it asks.
fn step_with_physics(run: &mut Run) {
    run.step();
    let is_body = |id: &_| run.crowd.info(*id).unwrap().agent.is_moved_by_game;
    let ids: Vec<_> = run.crowd.ids().iter().copied().filter(is_body).collect();
    let moved = |&id: &_| {
        let info = run.crowd.info(id).unwrap();
        point(
            info.agent.position.x + info.velocity.x * run.frame,
            info.agent.position.y + info.velocity.y * run.frame,
        )
    };
    let positions: Vec<_> = ids.iter().map(moved).collect();
    run.crowd.place(&ids, &positions, run.frame).unwrap();
}

#[test]
fn bodies_that_go_as_asked_pass_a_door_as_soon_as_other_agents() {
    let [own, bodies] = [false, true].map(|is_moved_by_game| {
        let mut run = Run::with_door(1);
        let agent = |n: u8| Agent { is_moved_by_game, ..at(f32::from(4 + n % 5), f32::from(3 + n / 5)) };
        let ids = run.add(&Vec::from_iter((0..30).map(agent)));
        run.send(&ids, By::Path, Cell::new(35, 5));
        let have_passed = |_: &u32| {
            step_with_physics(&mut run);
            run.crowd.positions().iter().all(|at| at.x > 22.0)
        };
        (0..5000).find(have_passed).unwrap()
    });
    assert!(bodies <= own + own / 5, "{bodies} steps for {own}");
}

#[test]
fn a_body_keeps_up_with_its_quarry_at_a_steady_speed() {
    let mut run = Run::new(80, 10, &[]);
    let ids = run
        .add(&[Agent { is_moved_by_game: true, ..at(2.0, 5.0) }, Agent { max_speed: 1.5, ..at(5.0, 5.0) }]);
    run.send(&ids[1..], By::Path, Cell::new(78, 5));
    run.crowd
        .order(&run.map, &ids[..1], FullOrder { stop_distance: 0.2, ..Order::Chase(ids[1]).into() })
        .unwrap();
    for step in 0..600 {
        step_with_physics(&mut run);
        assert!(
            step < 300 || (run.crowd.velocities()[0].x - 1.5).abs() < 0.1,
            "{:?}",
            run.crowd.velocities()
        );
    }
}

#[test]
fn an_agent_plans_on_what_it_knows() {
    let mut run = Run::new(40, 30, &[Rect::new(20, 0, 1, 26)]);
    let (known, ids) = (Arc::new(Map::new(40, 30).unwrap()), run.add(&[at(5.5, 5.5)]));
    let other = Arc::new(Map::new(41, 30).unwrap());
    let error =
        run.crowd.set_knowledge(&run.map, &ids, &Knowledge { map: Some(&other), ..Knowledge::default() });
    assert!(error.unwrap_err().to_string().contains("other cells"));
    run.crowd
        .set_knowledge(&run.map, &ids, &Knowledge { map: Some(&known), ..Knowledge::default() })
        .unwrap();
    run.send(&ids, By::Path, Cell::new(35, 5));
    run.step();
    assert_eq!(run.crowd.path(ids[0]).unwrap().last().map(|end| end.position), Some(point(35.5, 5.5)));
    assert_eq!(run.crowd.path(ids[0]).unwrap().count(), 2);
    run.run_for(10.0);
    assert!(run.all_are(AgentState::Blocked) && gap(run.crowd.positions()[0], point(19.55, 5.5)) < 0.1);
    known.fill_terrain(Rect::new(20, 0, 1, 26), 0).unwrap();
    run.finish(25.0);
    assert!(run.all_are(AgentState::Arrived));
}

#[test]
fn an_agent_keeps_out_of_its_own_danger() {
    let (mut run, danger) = (Run::new(40, 20, &[]), Rect::new(15, 0, 10, 14));
    let (ids, mut layer) = (run.add(&[at(5.5, 5.5), at(5.5, 3.5)]), Influence::new(&run.map).unwrap());
    layer.fill(danger, 50.0).unwrap();
    let cost = layer.to_cost(1.0).unwrap();
    run.crowd
        .set_knowledge(&run.map, &ids[..1], &Knowledge { influence: Some(&cost), ..Knowledge::default() })
        .unwrap();
    run.send(&ids, By::Path, Cell::new(35, 5));
    let mut steps_in_danger = [0; 2];
    while !run.all_are(AgentState::Arrived) {
        run.step();
        assert!(run.seconds < 20.0);
        for (steps, at) in steps_in_danger.iter_mut().zip(run.crowd.positions()) {
            *steps += u32::from(danger.contains(Cell::new(at.x as i32, at.y as i32)));
        }
    }
    assert!(steps_in_danger[0] == 0 && steps_in_danger[1] > 90, "{steps_in_danger:?}");
}

#[test]
fn an_agent_that_grows_crosses_no_wall() {
    let walls: [fn(&Map); 3] = [
        |map| map.fill_terrain(Rect::new(10, 0, 1, 20), 0).unwrap(),
        |map| {
            _ = map
                .add_obstacle(&Obstacle::blocking(Shape::rectangle(point(10.0, 0.0), point(1.0, 20.0))))
                .unwrap()
        },
        |map| (0..20).for_each(|y| map.set_edge(Cell::new(9, y), Cell::new(10, y), Edge::Wall).unwrap()),
    ];
    // In a corridor two cells wide, the larger bodies fit nowhere.
    for (wall, body_size, room) in
        walls.into_iter().flat_map(|wall| [(wall, 2, 2), (wall, 4, 2), (wall, 5, 10)])
    {
        let mut run = Run::new(30, 20, &[Rect::new(0, 0, 10 - room, 20)]);
        wall(&run.map);
        run.map.set_profile(1, &Profile { body_size, ..Profile::default() }).unwrap();
        let ids = run.add(&[at(9.5, 10.5)]);
        run.step();
        run.crowd
            .change(&run.map, &ids, |_, agent| (agent.profile, agent.radius) = (1, body_size as f32 / 2.0))
            .unwrap();
        run.send(&ids, By::Path, Cell::new(20, 10));
        run.run_for(8.0);
        let x = run.crowd.positions()[0].x;
        assert!(
            x <= 9.5 && (body_size as i32 > room || x < 10.02 - body_size as f32 / 2.0),
            "{body_size}: {x}"
        );
        assert!(
            matches!(run.crowd.states()[0], AgentState::Blocked | AgentState::Unreachable),
            "{:?}",
            run.crowd.states()
        );
    }
}

#[test]
fn searches_for_agents_match_a_look_at_each() {
    for seed in 0..20 {
        let (rng, mut run) = (&mut Rng::with_seed(seed), Run::new(200, 200, &[]));
        run.checks_walls = false;
        let spread = [20.0, 190.0][seed as usize % 2];
        let place = |rng: &mut Rng| point(1.0 + rng.f32() * spread, 1.0 + rng.f32() * spread);
        let agent = |rng: &mut Rng| Agent {
            layers: rng.u32(1..4),
            ..Agent::new(place(rng), [0.0, 0.1, 0.5][rng.usize(..3)], SPEED)
        };
        let agents: Vec<_> = (0..rng.usize(..400)).map(|_| agent(rng)).collect();
        let ids = run.add(&agents);
        for round in 0..30 {
            if round == 15 {
                run.step();
            }
            let half_size =
                if rng.bool() { point(rng.f32() * 9.0, rng.f32() * 4.0) } else { Point::default() };
            let radius = [0.0, 2.0, 30.0, f32::INFINITY][rng.usize(..4)];
            let search = AgentSearch {
                half_size,
                layers: rng.u32(..3),
                ignored: ids.first().copied(),
                ..AgentSearch::around(place(rng), radius)
            };
            let gap_of = |index: usize| {
                let (at, centre) = (run.crowd.positions()[index], search.centre);
                let outside = |at: f32, centre: f32, half: f32| {
                    ((f64::from(at) - f64::from(centre)).abs() - f64::from(half)).max(0.0)
                };
                outside(at.x, centre.x, half_size.x).hypot(outside(at.y, centre.y, half_size.y))
                    - f64::from(agents[index].radius)
            };
            let counts = |&index: &usize| {
                gap_of(index) <= radius.into()
                    && (search.layers == 0 || agents[index].layers & search.layers != 0)
            };
            let expected: Vec<_> = (1..ids.len()).filter(counts).collect();
            let nearest =
                expected.iter().min_by(|&&a, &&b| gap_of(a).total_cmp(&gap_of(b))).map(|&index| ids[index]);
            assert!(
                run.crowd.find(&search).unwrap().eq(expected.iter().map(|&index| ids[index])),
                "seed {seed}"
            );
            assert_eq!(run.crowd.nearest(&search), Ok(nearest), "seed {seed}");
        }
    }
}

#[test]
fn new_knowledge_reaches_those_that_stand_or_march() {
    let (closed, ajar, goal) = ([Rect::new(20, 0, 1, 30)], [Rect::new(20, 0, 1, 22)], point(35.5, 5.5));
    let walled = |trial_walls| Knowledge { trial_walls, ..Knowledge::default() };
    let mut run = Run::new(40, 30, &[]);
    let ids = run.add(&[at(5.5, 5.5)]);
    run.crowd.set_knowledge(&run.map, &ids, &walled(&closed)).unwrap();
    run.order(&ids, Order::GoTo(goal.into()));
    run.finish(10.0);
    assert!(run.all_are(AgentState::Unreachable));
    run.crowd.set_knowledge(&run.map, &ids, &Knowledge::default()).unwrap();
    run.run_for(10.0);
    assert!(run.all_are(AgentState::Arrived) && gap(run.crowd.positions()[0], goal) < 0.1);

    let mut run = Run::new(40, 30, &[]);
    let ids = run.add_block(Rect::new(3, 4, 2, 2), 0.3);
    run.crowd.order_squad(&run.map, &ids, Order::GoTo(goal.into()), Formation::Column, 0.0).unwrap();
    run.run_for(1.0);
    run.crowd.set_knowledge(&run.map, &ids, &walled(&ajar)).unwrap();
    while !run.all_are(AgentState::Arrived) {
        run.step();
        assert!(
            run.seconds < 30.0
                && run.crowd.positions().iter().all(|at| (at.x - 20.5).abs() > 0.2 || at.y > 21.5)
        );
    }
}

#[test]
fn the_stopping_distance_is_measured_along_the_way() {
    // The way is over the end of the wall, and a corner is within the distance.
    for formation in [None, Some(Formation::Column)] {
        let (mut run, goal) = (Run::new(40, 20, &[Rect::new(0, 11, 30, 1)]), point(29.0, 13.0));
        let ids = run.add(&[Agent::new(point(2.0, 10.7), 0.3, SPEED)]);
        let order = FullOrder { stop_distance: 8.0, ..Order::GoTo(goal.into()).into() };
        match formation {
            Some(formation) => run.crowd.order_squad(&run.map, &ids, order, formation, 0.0).unwrap(),
            None => run.crowd.order(&run.map, &ids, order).unwrap(),
        }
        run.finish(15.0);
        let way = [run.crowd.positions()[0], point(30.3, 10.7), point(30.3, 12.3), goal];
        let left: f64 = way.windows(2).map(|pair| gap(pair[0], pair[1])).sum();
        assert!(run.all_are(AgentState::Arrived) && (left - 8.0).abs() < 0.5, "{formation:?}: {left}");
    }
}
