//! Numbered objects, crowds, and what nodes do each frame.

use parking_lot::Mutex;
use std::sync::Arc;
use wayfield::{
    Agent, AgentSearch, AgentState, Cell, CrowdOptions, FieldOptions, FullOrder, Knowledge, Link, Map, Order,
    Point, Rect, Shape,
};
use wayfield_godot_common::{FieldRequest, FieldSource, Level, ScriptCrowd, ScriptCrowdInputs, SharedField};

fn level() -> Arc<Level> {
    Arc::new(Level::new(Map::new(12, 4).unwrap()).unwrap())
}

fn crowd(level: &Level) -> Arc<Mutex<ScriptCrowd>> {
    Arc::new(ScriptCrowd::new(level.map(), CrowdOptions::default()).unwrap().into())
}

fn wall(x: f32) -> Shape {
    Shape::rectangle(Point::new(x, 0.0), Point::new(1.0, 4.0))
}

fn field(level: &Level, x: i32) -> SharedField {
    let source = FieldSource::Goals(vec![Cell::new(x, 1).into()]);
    FieldRequest { source, options: FieldOptions::default() }.make(level.map()).unwrap()
}

fn is_open(level: &Level) -> bool {
    level.map().is_reachable(0, Cell::new(0, 0), Cell::new(11, 0)).unwrap()
}

#[test]
fn numbers_last_through_a_save_and_a_scroll() {
    let level = level();
    level.set_obstacle(-5, wall(3.0), 0.0).unwrap();
    level.set_link(2, Link::new(Cell::new(0, 0), Cell::new(9, 0), 1.0)).unwrap();
    level.set_link(3, Link::new(Cell::new(5, 0), Cell::new(9, 0), 1.0)).unwrap();
    level.add_task_grid(8, 2).unwrap();
    assert!(level.add_task_grid(8, 2).is_err());

    let loaded = Level::new(Map::load(&level.map().save().unwrap()).unwrap()).unwrap();
    assert_eq!((loaded.obstacle_ids(), loaded.link_ids()), (vec![-5], vec![2, 3]));
    loaded.scroll(2, 0, 1).unwrap();
    assert_eq!(loaded.link_ids(), [3]);
    assert_eq!((loaded.remove_link(3), loaded.remove_task_grid(8)), (Ok(()), Ok(())));
    assert_eq!(loaded.remove_link(3).unwrap_err().to_string(), "the map has no link 3");
}

#[test]
fn a_cancelled_group_restores_the_numbers() {
    let level = level();
    level.set_obstacle(1, wall(3.0), 0.0).unwrap();
    let swap = || level.remove_obstacle(1).and_then(|()| level.set_obstacle(2, wall(5.0), 2.0)).is_ok();
    assert_eq!(level.group(|| !swap()), Ok(false));
    assert_eq!((level.obstacle_ids(), is_open(&level)), (vec![1], false));
    assert_eq!(level.group(swap), Ok(true));
    assert_eq!((level.obstacle_ids(), is_open(&level)), (vec![2], true));
}

#[test]
fn a_crowd_shares_fields_and_lets_go_of_those_that_nobody_follows() {
    let (level, stranger) = (level(), self::level());
    let crowd = crowd(&level);
    let mut crowd = crowd.lock();
    let [a, b, c] = [4.5, 5.5, 6.5].map(|x| crowd.add(Agent::new(Point::new(x, 1.5), 0.3, 8.0)).unwrap());
    crowd.remove(a).unwrap();
    assert_eq!(crowd.ids().collect::<Vec<_>>(), [c, b]);
    assert!(crowd.order(&[a], Order::Stop, None).is_err());
    assert!(crowd.follow_field(&[b], &field(&stranger, 0)).is_err());

    let west = field(&level, 0);
    crowd.follow_field(&[b], &west).unwrap();
    (2..12).for_each(|x| crowd.follow_field(&[c], &field(&level, x)).unwrap());
    // The level, the crowd, and three fields that are held twice at most.
    assert!(std::sync::Arc::strong_count(level.map()) <= 6);
    level.map().set_cell(Cell::new(2, 1), 0).unwrap();
    (0..60).for_each(|_| crowd.step(0.05).unwrap());
    assert_eq!([b, c].map(|id| crowd.info(id).unwrap().agent.position.x as i32), [0, 11]);
    assert_eq!(west.with(|field, map| field.is_stale(map)), Ok(false));
}

fn three_agents(level: &Level) -> (ScriptCrowd, [i64; 3]) {
    let mut crowd = ScriptCrowd::new(level.map(), CrowdOptions::default()).unwrap();
    let ids = [0.5, 2.5, 4.5].map(|x| crowd.add(Agent::new(Point::new(x, 1.5), 0.25, 4.0)).unwrap());
    (crowd, ids)
}

#[test]
fn events_chases_and_searches_go_by_number() {
    let level = level();
    let (mut crowd, [a, b, c]) = three_agents(&level);
    crowd.remove(a).unwrap();
    crowd.follow_field_until(&[c], &field(&level, 11), 0.0, Point::new(0.0, 1.0)).unwrap();
    let chase = FullOrder { stop_distance: 2.0, ..Order::Chase(crowd.agent(c).unwrap()).into() };
    crowd.order(&[b], chase, None).unwrap();
    let mut events = Vec::new();
    for _ in 0..100 {
        crowd.step(0.05).unwrap();
        events.extend(crowd.events());
    }
    let [chaser, quarry] = [b, c].map(|id| crowd.info(id).unwrap().agent);
    assert!(events.contains(&(c, AgentState::Arrived)) && quarry.heading.y > 0.99);
    assert!((quarry.position.x - chaser.position.x - 2.5).abs() < 0.5);
    assert_eq!(crowd.find(&AgentSearch::around(chaser.position, 4.0)), Ok(vec![c, b]));
    assert_eq!(crowd.nearest(&AgentSearch::around(chaser.position, 4.0)), Ok(Some(b)));
    assert_eq!([1.0, 4.0].map(|radius| crowd.nearest_to(b, radius, 0).unwrap()), [None, Some(c)]);

    crowd.remove(c).unwrap();
    crowd.step(0.05).unwrap();
    assert_eq!(crowd.events().collect::<Vec<_>>(), [(b, AgentState::Idle)]);
    crowd.place(&[b], &[Point::new(1.0, 1.0)], 0.0).unwrap();
    assert_eq!(crowd.crowd().positions(), [Point::new(1.0, 1.0)]);
    crowd.remove(b).unwrap();
    assert_eq!(crowd.events().count(), 0);
}

#[test]
fn a_loaded_or_copied_crowd_keeps_its_numbers_fields_and_known_maps() {
    let (level, known) = (level(), level());
    known.map().fill_terrain(Rect::new(6, 0, 1, 3), 0).unwrap();
    let (mut crowd, [a, b, c]) = three_agents(&level);
    let inputs = ScriptCrowdInputs {
        fields: vec![field(&level, 0)],
        maps: vec![known.map().clone()],
        influences: Vec::new(),
    };
    // The first field's place is left with no follower, and its stand-in has a wall for a goal.
    level.map().set_cell(Cell::new(0, 0), 0).unwrap();
    crowd.follow_field(&[a], &field(&level, 9)).unwrap();
    crowd.follow_field(&[b], &inputs.fields[0]).unwrap();
    crowd.remove(a).unwrap();
    crowd.set_knowledge(&[c], &Knowledge { map: Some(known.map()), ..Knowledge::default() }).unwrap();
    crowd.order(&[c], Order::GoTo(Point::new(10.5, 0.5).into()), None).unwrap();
    crowd.step(0.05).unwrap();
    assert!(crowd.path(c).unwrap().any(|point| point.position.y > 3.0));

    let (map, bytes) = (level.map(), crowd.save(&inputs).unwrap());
    assert!(crowd.save(&ScriptCrowdInputs::default()).is_err());
    assert!(
        ScriptCrowd::load(map, &bytes, &ScriptCrowdInputs { fields: Vec::new(), ..inputs.clone() }).is_err()
    );
    assert!(ScriptCrowd::load(known.map(), &bytes, &inputs).is_err());
    assert!((0..bytes.len()).all(|length| ScriptCrowd::load(map, &bytes[..length], &inputs).is_err()));
    let (loaded, mut copy) = (ScriptCrowd::load(map, &bytes, &inputs).unwrap(), three_agents(&level).0);
    assert_eq!(loaded.save(&inputs).unwrap(), bytes);
    assert!(copy.copy_from(&three_agents(&known).0).is_err());
    copy.copy_from(&crowd).unwrap();

    let known_map = std::sync::Arc::downgrade(known.map());
    drop((known, inputs));
    let ends = [crowd, loaded, copy].map(|mut crowd| {
        (0..100).for_each(|_| crowd.step(0.05).unwrap());
        assert_eq!([b, c].map(|id| crowd.info(id).unwrap().agent.position.x as i32), [0, 10]);
        assert!(known_map.strong_count() > 0);
        (crowd.crowd().content_hash().unwrap(), crowd.add(Agent::default()).unwrap())
    });
    assert_eq!((ends, known_map.strong_count()), ([(ends[0].0, 3); 3], 0));
}
