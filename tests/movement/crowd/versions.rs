//! A step follows from the agents and the map as they are now, whatever came before or goes on meanwhile.

use super::run::point;
use std::{thread, time::Duration};
use wayfield::{Agent, Crowd, Error, Layout, Map, Mode, Order, Profile, Rect};

type History<'a> = &'a dyn Fn(&mut Crowd, Agent);

fn agent_at(x: f32, y: f32) -> Agent {
    Agent::new(point(x, y), 0.3, 4.0)
}

#[test]
fn a_profile_or_floor_that_no_agent_has_any_longer_is_forgotten() {
    let (first, second) = (Map::new(32, 32).unwrap(), Map::new(32, 32).unwrap());
    first.set_profile(1, &Profile::default()).unwrap();
    let floor = first.add_floor(Rect::new(16, 16, 8, 8), &Layout::default()).unwrap();
    let plain = agent_at(2.5, 2.5);
    let histories: [History; 3] = [
        &|crowd, odd| {
            let ids = crowd.add(&first, &[odd, plain]).unwrap().to_vec();
            crowd.remove(&ids[..1]).unwrap();
        },
        &|crowd, odd| {
            let ids = crowd.add(&first, &[odd]).unwrap().to_vec();
            crowd.set(&first, &ids, &[plain]).unwrap();
        },
        &|crowd, odd| {
            crowd.add(&first, &[odd, Agent { radius: -1.0, ..plain }]).unwrap_err();
            crowd.add(&first, &[plain]).unwrap();
        },
    ];
    for history in histories {
        for odd in [Agent { profile: 1, ..plain }, Agent { floor, ..plain }] {
            let mut crowd = Crowd::default();
            history(&mut crowd, odd);
            first.release(1, Mode::Fast).unwrap();
            let bytes = first.memory_info().unwrap().surfaces;
            crowd.step(&first, &mut [], 0.1).unwrap();
            assert_eq!(first.memory_info().unwrap().surfaces, bytes, "a released surface came back");

            let ids = crowd.ids().to_vec();
            crowd.order(&second, &ids, Order::Seek(point(5.5, 2.5))).unwrap();
            crowd.step(&second, &mut [], 3.0).unwrap();
            assert!((crowd.positions()[0].x - 5.5).abs() < 0.05, "{:?}", crowd.positions());
        }
    }
}

#[test]
fn a_step_that_fails_leaves_an_edit_for_the_next_to_notice() {
    let (map, mut crowd) = (Map::new(64, 64).unwrap(), Crowd::default());
    crowd.add(&map, &[agent_at(20.5, 20.5), agent_at(50.5, 50.5)]).unwrap();
    crowd.step(&map, &mut [], 0.1).unwrap();
    // The first agent is so deep in its wall that the way out needs region labels, which the budget refuses.
    map.fill_terrain(Rect::new(0, 0, 40, 40), 0).unwrap();
    map.fill_terrain(Rect::new(50, 50, 1, 1), 0).unwrap();
    map.neighbours(0, Default::default()).map(drop).unwrap();
    map.set_memory_budget(Some(map.memory_info().unwrap().budgeted)).unwrap();
    assert!(matches!(crowd.step(&map, &mut [], 0.1), Err(Error::OverBudget { .. })));

    map.set_memory_budget(None).unwrap();
    (0..10).for_each(|_| crowd.step(&map, &mut [], 1.0).unwrap());
    for &position in crowd.positions() {
        assert_eq!(map.cell(map.world_to_cell(0, position).unwrap()), Ok(1), "{position} is in a wall");
    }
}

#[test]
fn an_edit_that_comes_as_a_step_begins_is_noticed() {
    for _ in 0..4 {
        let (map, mut crowd) = (Map::new(256, 256).unwrap(), Crowd::default());
        (0..256).step_by(3).for_each(|n| map.fill_terrain(Rect::new(n, n * 7 % 200, 1, 40), 2).unwrap());
        let ids = crowd.add(&map, &[agent_at(2.5, 2.5)]).unwrap().to_vec();
        crowd.order(&map, &ids, Order::Seek(point(200.0, 2.5))).unwrap();
        crowd.step(&map, &mut [], 0.1).unwrap();
        // The step waits for the build, and meanwhile the map slides from under the agent.
        thread::scope(|scope| {
            scope.spawn(|| map.prepare(0, Mode::Fast).unwrap());
            thread::sleep(Duration::from_millis(2));
            scope.spawn(|| crowd.step(&map, &mut [], 0.1).unwrap());
            thread::sleep(Duration::from_millis(2));
            map.set_layout(0, &Layout { origin: point(0.0, 5.0), ..Layout::default() }).unwrap();
        });
        crowd.step(&map, &mut [], 2.0).unwrap();
        assert!(crowd.positions()[0].y > 5.0, "{:?}", crowd.positions());
    }
}
