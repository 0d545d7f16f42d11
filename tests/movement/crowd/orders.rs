//! Orders, links and edits, for a few agents.

use super::run::{By, Run, SPEED, gap, point};
use wayfield::{
    Agent, AgentState, Cell, Crowd, CrowdOptions, Error, Field, FieldOptions, Formation, Layout, Link, Map,
    MapDesc, Obstacle, Order, Path, PathPoint, Profile, Rect, Shape, Via,
};

#[test]
fn an_agent_keeps_to_its_acceleration_and_stops_on_its_target() {
    let mut run = Run::new(30, 10, &[]);
    let agent = run.add(&[Agent { acceleration: 2.0, ..Agent::new(point(2.0, 2.0), 0.3, SPEED) }]);
    run.order(&agent, Order::Seek(point(25.0, 7.0)));
    let (mut velocity, mut fastest) = (point(0.0, 0.0), 0.0_f64);
    while run.seconds < 11.0 {
        run.step();
        let last = std::mem::replace(&mut velocity, run.crowd.velocities()[0]);
        assert!(
            gap(last, velocity) < f64::from(2.0 * run.frame) + 1e-4 && run.crowd.positions()[0].x < 25.05
        );
        fastest = fastest.max(gap(velocity, point(0.0, 0.0)));
    }
    assert!((fastest - 3.0).abs() < 1e-4 && run.all_are(AgentState::Arrived));
    assert!(gap(run.crowd.positions()[0], point(25.0, 7.0)) < 0.03);
}

#[test]
fn a_seeker_slides_along_a_wall_at_any_time_step() {
    for frame in [0.01, 1.0, 1e30] {
        let mut run = Run::new(20, 20, &[Rect::new(10, 0, 1, 20)]);
        let agent = run.add(&[Agent::new(point(8.0, 2.0), 0.3, SPEED)]);
        run.order(&agent, Order::Seek(point(12.0, 15.0)));
        run.frame = frame;
        run.run_for(frame.max(12.0));
        assert!(gap(run.crowd.positions()[0], point(9.7, 15.0)) < 0.2, "{:?}", run.crowd.positions());
    }
}

#[test]
fn given_paths_are_followed_point_by_point() {
    let tour = [
        point(2.0, 2.0),
        point(12.0, 2.0),
        point(12.0, 2.0),
        point(12.0, 12.0),
        point(2.0, 12.0),
        point(2.0, 2.0),
    ];
    let (mut run, mut path) = (Run::new(15, 15, &[]), Path::new());
    let agent = run.add(&[Agent::new(tour[0], 0.3, SPEED)]);
    path.set_points(tour).unwrap();
    run.order(&agent, Order::FollowPath(&path));
    for corner in tour {
        while gap(run.crowd.positions()[0], corner) > 0.8 {
            assert!(run.seconds < 16.0, "{corner} was missed");
            run.step();
        }
    }
    path.set_points([point(7.0, 7.0)]).unwrap();
    run.order(&agent, Order::FollowPath(&path));
    run.finish(5.0);
    assert!(gap(run.crowd.positions()[0], point(7.0, 7.0)) < 0.05);
    run.order(&agent, Order::FollowPath(&Path::new()));
    assert!(run.all_are(AgentState::Idle));
}

#[test]
fn a_coarse_route_is_refined_on_the_way() {
    let (mut run, mut path) =
        (Run::new(120, 40, &[Rect::new(30, 0, 2, 33), Rect::new(70, 6, 2, 34)]), Path::new());
    let (start, goal) = (point(2.5, 2.5), point(115.5, 35.5));
    let agent = run.add(&[Agent::new(start, 0.3, SPEED)]);
    assert!(path.find_coarse(&run.map, 0, 0.3, start.into(), goal.into()).unwrap());
    assert!(path.points().iter().any(|point| point.via == Via::Unrefined));
    run.order(&agent, Order::FollowPath(&path));
    run.finish(55.0);
    assert!(gap(run.crowd.positions()[0], goal) < 0.05);
}

#[test]
fn agents_find_another_way_wait_while_there_is_none_and_go_on() {
    for by in [By::Path, By::Field] {
        let mut run = Run::with_door(1);
        let agents = run.add_block(Rect::new(3, 10, 2, 2), 0.3);
        run.send(&agents, by, Cell::new(30, 11));
        run.run_for(1.0);
        run.map.set_cell(Cell::new(20, 11), 0).unwrap();
        run.finish(10.0);
        assert!(run.all_are(AgentState::Unreachable), "{by:?}: {:?}", run.crowd.states());
        run.map.set_cell(Cell::new(20, 2), 1).unwrap();
        run.run_for(2.0);
        run.finish(20.0);
        assert!(run.all_are(AgentState::Arrived) && run.crowd.positions().iter().all(|at| at.x > 28.0));
    }
}

#[test]
fn an_agent_under_an_obstacle_walks_out_but_not_through_a_wall() {
    let mut run = Run::new(20, 20, &[Rect::new(10, 0, 1, 20)]);
    run.add(&[Agent::new(point(9.5, 10.0), 0.3, SPEED)]);
    run.step();
    run.map.add_obstacle(&Obstacle::blocking(Shape::rectangle(point(6.0, 5.0), point(4.0, 10.0)))).unwrap();
    run.run_for(2.0);
    assert!((5.5..5.71).contains(&run.crowd.positions()[0].x), "{:?}", run.crowd.positions());

    run.checks_walls = false;
    run.add(&[Agent::new(point(-30.0, 3.5), 0.3, SPEED)]);
    run.run_for(11.0);
    assert!(gap(run.crowd.positions()[1], point(0.3, 3.5)) < 0.1, "{:?}", run.crowd.positions());
}

#[test]
fn links_lead_to_another_floor_at_once_or_when_the_game_says() {
    for (by, waits_at_links) in
        [None, Some(By::Path), Some(By::Field)].into_iter().flat_map(|by| [(by, false), (by, true)])
    {
        let mut run = Run::new(24, 12, &[]);
        run.checks_walls = false;
        run.map.add_floor(Rect::new(12, 0, 12, 12), &Layout::default()).unwrap();
        run.map.add_link(&Link { user_id: 7, ..Link::new(Cell::new(9, 9), Cell::new(14, 2), 1.0) }).unwrap();
        let agents = run
            .add(&[2.0, 3.0, 4.0].map(|x| Agent { waits_at_links, ..Agent::new(point(x, 2.0), 0.3, SPEED) }));
        let goal = PathPoint::new(1, point(8.5, 8.5));
        match by {
            Some(By::Field) => run.send(&agents, By::Field, Cell::new(20, 8)),
            Some(By::Path) => run.order(&agents, Order::GoTo(goal)),
            None => {
                run.crowd.order_squad(&run.map, &agents, Order::GoTo(goal), Formation::Line, 0.0).unwrap()
            }
        }
        if waits_at_links {
            run.run_for(8.0);
            assert_eq!(run.crowd.floors(), [0; 3]);
            let link = agents.iter().find_map(|&agent| run.crowd.info(agent).unwrap().link);
            assert_eq!(link, Some(PathPoint { via: Via::Link(7), ..PathPoint::new(1, point(2.5, 2.5)) }));
        }
        while !run.all_are(AgentState::Arrived) {
            assert!(run.seconds < 25.0, "{by:?}: {:?}", run.crowd.states());
            run.crowd.take_links(&agents).unwrap();
            run.step();
        }
        assert_eq!(run.crowd.floors(), [1; 3]);
        assert!(run.crowd.positions().iter().all(|&at| gap(at, goal.position) < 2.0));
    }
}

#[test]
fn searches_are_shared_out_over_steps() {
    let mut run = Run::new(20, 20, &[]);
    run.crowd = Crowd::new(CrowdOptions { searches_per_step: 3, ..CrowdOptions::default() }).unwrap();
    let agents = run.add_block(Rect::new(1, 5, 1, 8), 0.2);
    run.send(&agents, By::Path, Cell::new(18, 10));
    for expected in [3, 6, 8] {
        run.step();
        assert_eq!(run.crowd.velocities().iter().filter(|velocity| velocity.x > 0.0).count(), expected);
    }
}

#[test]
fn a_missing_or_unfit_field_is_refused_before_anything_moves() {
    let mut run = Run::new(20, 20, &[]);
    run.map.set_profile(1, &Profile::default()).unwrap();
    let agents = run.add_block(Rect::new(1, 5, 1, 2), 0.2);
    run.order(&agents[..1], Order::Seek(point(9.0, 9.0)));
    run.order(&agents[1..], Order::FollowField(0));
    let (before, goal) = (run.crowd.positions().to_vec(), Cell::new(9, 9));
    let other_profile =
        Field::new(&run.map, &[goal.into()], &FieldOptions { profile: 1, ..FieldOptions::default() });
    let other_map = Field::to(&Run::new(20, 20, &[]).map, goal);
    for (mut fields, words) in [
        (vec![], "field 0"),
        (vec![other_profile.unwrap()], "profile 1"),
        (vec![other_map.unwrap()], "another map"),
    ] {
        let error = run.crowd.step(&run.map, &mut fields, 0.1).unwrap_err();
        assert!(matches!(&error, Error::InvalidArgument(message) if message.contains(words)), "{error}");
        assert_eq!(run.crowd.positions(), before);
    }
}

#[test]
fn cells_too_small_for_their_place_in_the_world_do_no_harm() {
    for step in 0..60 {
        let (origin, cell_width) = (point(3e7, -3e7), 1e-9 * (1.0 + 0.37 * step as f32));
        let layout = Layout { origin, cell_width, ..Layout::default() };
        let map = Map::with_desc(&MapDesc { width: 3, height: 3, layout, ..MapDesc::default() }).unwrap();
        for way in [point(1e9, 1e9), point(1e9, -3e7), point(0.0, 1e9), point(-1e9, -1e9)] {
            let mut crowd = Crowd::default();
            let ids = crowd.add(&map, &[Agent::new(origin, 0.0, 1.0)]).unwrap().to_vec();
            crowd.order(&map, &ids, Order::Seek(way)).unwrap();
            crowd.step(&map, &mut [], 1.0).unwrap();
            assert_eq!(crowd.positions(), [origin]);
        }
    }
}
