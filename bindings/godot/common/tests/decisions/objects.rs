//! What crowds keep alive.

use parking_lot::Mutex;
use std::sync::Arc;
use wayfield::{Agent, Cell, CrowdOptions, FieldOptions, Knowledge, Map, Order, Point, Rect};
use wayfield_godot_common::{FieldRequest, FieldSource, Level, ScriptCrowd, ScriptCrowdInputs, SharedField};

fn level() -> Arc<Level> {
    Arc::new(Level::new(Map::new(12, 4).unwrap()).unwrap())
}

fn crowd(level: &Level) -> Arc<Mutex<ScriptCrowd>> {
    Arc::new(ScriptCrowd::new(level.map(), CrowdOptions::default()).unwrap().into())
}

fn field(level: &Level, x: i32) -> SharedField {
    let source = FieldSource::Goals(vec![Cell::new(x, 1).into()]);
    FieldRequest { source, options: FieldOptions::default() }.make(level.map()).unwrap()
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
