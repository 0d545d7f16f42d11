//! What holds a map's cells carries on when the map is resized.

use crate::{at, ground_cells, search, standing, with_radius};
use std::sync::Arc;
use wayfield::*;
use wayfield_scenes::{Rng, Scenery, same_cost};

/// Three times the rows of [`Scenery::bridge`], so that the stride doubles.
const LARGER: Aabb = Aabb::new(Point3::new(-8.0, 0.0, -40.0), Point3::new(40.0, 4.0, 80.0));

#[test]
fn a_field_equals_a_fresh_one_and_finds_a_goal_that_comes_back() {
    let (map, goals) =
        (Map::new(64, 64).unwrap(), [Cell::new(3, 3).into(), Goal::within(Cell::new(62, 40), 4.0).into()]);
    map.fill_terrain(Rect::new(20, 0, 2, 50), 0).unwrap();
    let mut danger = Influence::new(&map).unwrap();
    danger.fill(Rect::new(25, 10, 9, 40), 3.0).unwrap();
    let options = FieldOptions {
        influence: Some(danger.to_cost(1.0).unwrap()),
        avoid: vec![Cell::new(40, 41)],
        trial_walls: vec![Rect::new(45, 20, 2, 30)],
        ..FieldOptions::default()
    };
    let threats = [Cell::new(30, 30)];
    let make = || {
        [Field::new(&map, &goals, &options), Field::fleeing(&map, &Threats::new(&threats), &options)]
            .map(Result::unwrap)
    };
    let (mut fields, mut cache) = (make(), FieldCache::new(1 << 24));
    let cached = |cache: &mut FieldCache, cell| {
        cache.with_field(&map, &FieldKey::new(Cell::new(3, 3)), |field| field.cost(cell))
    };
    assert_eq!(cached(&mut cache, Cell::new(3, 9)), Ok(6.0));
    map.resize(Rect::new(16, 0, 16, 16), 1).unwrap();
    fields.iter_mut().for_each(|field| field.update(&map).unwrap());
    assert_eq!(fields[0].cost(Cell::new(18, 3)), Ok(f64::INFINITY));
    map.resize(Rect::new(-23, -16, 120, 100), 1).unwrap();
    for (field, fresh) in fields.iter_mut().zip(&mut make()) {
        field.update(&map).unwrap();
        assert!(
            field.bounds() == map.bounds()
                && map.bounds().cells().all(|cell| field.cost(cell) == fresh.cost(cell))
        );
    }
    assert_eq!(cached(&mut cache, Cell::new(-20, 3)), Ok(23.0));
}

#[test]
fn a_field_follows_its_goal_to_other_rows_and_past_a_new_floor() {
    let (mut scene, rng) = (Scenery::bridge(), &mut Rng::with_seed(1));
    let map = scene.baked(&with_radius(0.4));
    for point in [at(20.0, 3.0, 20.0), at(20.0, 0.0, 20.0)] {
        map.resize(Rect::new(0, 0, 160, 160), 0).unwrap();
        let mut field = Field::to(&map, standing(&map, point).cell).unwrap();
        let mut check = || {
            field.update(&map).unwrap();
            let (goal, cells) = (standing(&map, point).cell, ground_cells(&map));
            for start in (0..20).map(|_| cells[rng.usize(..cells.len())]) {
                assert!(same_cost(
                    field.cost(start).unwrap(),
                    search(&map, 0, start, goal, Mode::Optimal).cost
                ));
            }
        };
        map.resize_level(LARGER).unwrap();
        check();
        let floors = map.floor_count();
        (0..floors + 1)
            .for_each(|storey| _ = scene.ground([1.0, 1.0], [4.0, 4.0], 2.5 * (storey + floors) as f32));
        map.bake(&scene.geometry(), None).unwrap();
        assert!(map.floor_count() > floors);
        check();
    }
}

#[test]
fn agents_arrive_while_the_bounds_move_round_them() {
    let (map, goal) = (Map::new(96, 64).unwrap(), Cell::new(80, 30));
    map.fill_terrain(Rect::new(50, 10, 2, 40), 0).unwrap();
    let (mut crowd, mut fields) =
        (Crowd::new(CrowdOptions::default()).unwrap(), [Field::to(&map, goal).unwrap()]);
    let agents =
        [(34.0, 20.0), (34.0, 30.0), (2.0, 2.0)].map(|(x, y)| Agent::new(Point::new(x, y), 0.4, 6.0));
    let ids = crowd.add(&map, &agents).unwrap().to_vec();
    crowd.order(&map, &ids[..1], Order::FollowField(0)).unwrap();
    crowd.order(&map, &ids[1..], Order::GoTo(Point::new(80.0, 40.0).into())).unwrap();
    for step in 0..400 {
        if step % 7 == 0 {
            map.resize([Rect::new(32, 0, 64, 64), Rect::new(27, -16, 100, 90)][step / 7 % 2], 1).unwrap();
        }
        crowd.step(&map, &mut fields, 0.05).unwrap();
    }
    assert_eq!(crowd.states()[..2], [AgentState::Arrived; 2]);
    assert_eq!(map.world_to_cell(0, crowd.positions()[0]), Ok(goal));
}

#[test]
fn a_crowd_goes_on_when_the_floor_of_an_agent_is_cut_off() {
    let map = Scenery::bridge().baked(&with_radius(0.0));
    let upper = [3.0, 0.0]
        .map(|y| standing(&map, at(20.0, y, 20.0)))
        .into_iter()
        .max_by_key(|place| place.cell.y)
        .unwrap();
    let (mut crowd, agent) =
        (Crowd::new(CrowdOptions::default()).unwrap(), Agent::new(Point::new(2.0, 2.0), 0.1, 3.0));
    let lost = Agent { position: Point::new(20.0, 20.0), floor: map.floor_at(upper.cell).unwrap(), ..agent };
    let ids = crowd.add(&map, &[agent, lost]).unwrap().to_vec();
    crowd.order(&map, &ids, Order::GoTo(Point::new(30.0, 4.0).into())).unwrap();
    for step in 0..250 {
        match step {
            5 => map.resize_level(LARGER).unwrap(),
            10 => map.resize(Rect::new(0, 0, 160, 32), 0).unwrap(),
            _ => (),
        }
        crowd.step(&map, &mut [], 0.05).unwrap();
    }
    assert_eq!((map.floor_count(), crowd.states()[0]), (1, AgentState::Arrived));
}

#[test]
fn a_path_keeps_its_trial_walls_on_their_floor() {
    let (map, mut query, mut path) = (Scenery::bridge().baked(&with_radius(0.0)), Query::new(), Path::new());
    let place = |y, x, z| standing(&map, at(x, y, z)).cell;
    let y = if place(3.0, 20.0, 20.0).y > place(0.0, 20.0, 20.0).y { 3.0 } else { 0.0 };
    let Cell { x, y: row } = place(y, 20.0, 19.0);
    let (walls, ends) = ([Rect::new(x, row, 1, 8)], [at(17.0, y, 20.0), at(23.0, y, 20.0)]);
    query
        .find_smooth_path(
            &map,
            &SmoothRequest { trial_walls: &walls, ..SmoothRequest::between(ends[0], ends[1]) },
            &mut path,
        )
        .unwrap();
    let length = path.length();
    map.resize_level(LARGER).unwrap();
    path.smooth(&map, 0, 0.0).unwrap();
    assert!(
        length > 6.2
            && (path.length() - length).abs() < 1e-3
            && path.check(&map, 0).unwrap().first_failure.is_none()
    );
}

#[test]
fn layers_and_fog_keep_what_they_hold() {
    let (map, spot, far) = (Map::new(32, 32).unwrap(), Cell::new(5, 5), Cell::new(-20, 5));
    let (mut layer, mut fog, sight) =
        (Influence::new(&map).unwrap(), Fog::new(&map).unwrap(), SightDesc::default());
    layer.fill(Rect::new(5, 0, 1, 32), 2.0).unwrap();
    fog.update(&map, &sight, [Viewer::new(spot, 3.0)]).unwrap();
    let (old, cost) = (layer.clone(), layer.to_cost(1.0).unwrap());
    for x in [-16, -30] {
        map.resize(Rect::new(x, 0, 32 - x, 32), 1).unwrap();
        let request =
            PathRequest { influence: Some(&cost), ..PathRequest::new(Cell::new(x, 5), Cell::new(10, 5)) };
        assert_eq!(Query::new().find_path(&map, &request).unwrap().cost, f64::from(12 - x));
    }
    layer
        .stamp(&map, [InfluenceSource { cell: far, strength: 1.0, radius: 2.0 }], &StampOptions::default())
        .unwrap();
    layer.combine(Blend::Add, [(&old, 1.0)], 0.0).unwrap();
    assert_eq!([spot, far].map(|cell| layer.value(cell).unwrap()), [4.0, 1.0]);
    assert!(
        fog.update(&map, &sight, [Viewer::new(Cell::new(99, 0), 3.0)]).is_err()
            && fog.value(spot) == Ok(Fog::VISIBLE)
    );
    assert_eq!(fog.update(&map, &sight, [Viewer::new(far, 3.0)]), Ok(map.bounds()));
    let values = [spot, far, Cell::new(-9, 5)].map(|cell| fog.value(cell).unwrap());
    assert_eq!(values, [Fog::EXPLORED, Fog::VISIBLE, Fog::UNEXPLORED]);
    let other = Map::new(9, 9).unwrap();
    assert!(layer.fit(&other).is_err() && fog.fit(&other).is_err());
}

#[test]
fn a_cell_group_walks_onto_new_ground_and_names_a_unit_that_is_cut_off() {
    let map = Map::new(32, 32).unwrap();
    let mut group = CellGroup::new(&map, CellGroupOptions::default()).unwrap();
    let unit = |x, goal| Unit { goal: Some(goal), ..Unit::new(Cell::new(x, 4)) };
    let first = group
        .add(&map, &[unit(3, Cell::new(9, 9)), unit(5, Cell::new(5, 30)), unit(30, Cell::new(30, 9))])
        .unwrap();
    group.step(&map).unwrap();
    map.resize(Rect::new(-21, 0, 41, 20), 1).unwrap();
    assert!(group.step(&map).unwrap_err().to_string().contains("unit 3"));
    group.remove(&[UnitId(3)]).and_then(|()| group.fit(&map)).unwrap();
    group.set_goals(&[first], &[Cell::new(-20, 4)]).unwrap();
    (0..30).for_each(|_| _ = group.step(&map).unwrap());
    let units: Vec<_> = group.units().map(|info| (info.unit.cell, info.state)).collect();
    assert_eq!(units, [(Cell::new(-20, 4), UnitState::Arrived), (Cell::new(5, 5), UnitState::Idle)]);
}

#[test]
fn jobs_that_were_begun_before_a_resize_finish() {
    let (geometry, settings) = (Scenery::bridge().geometry(), with_radius(0.4));
    let map = Arc::new(Map::new_level(&settings, &geometry, None).unwrap());
    let finish = |job: &Job| while job.advance(1000).state == JobState::Running {};
    let bake = Job::begin_bake(&map, &geometry, None).unwrap();
    map.resize_level(LARGER).unwrap();
    finish(&bake);
    bake.apply_bake(&map).unwrap();
    let prepare = Job::begin_index(&map, 0, Mode::Fast).unwrap();
    prepare.advance(300);
    map.resize(Rect::new(32, 0, 128, 160), 0).and_then(|()| map.prepare(0, Mode::Optimal)).unwrap();
    finish(&prepare);
    let fresh = Map::load(&map.save().unwrap()).unwrap();
    let [start, goal] = [at(20.0, 3.0, 20.0), at(10.0, 0.0, 3.0)].map(|point| standing(&map, point).cell);
    let found = search(&map, 0, start, goal, Mode::Fast);
    assert!(
        prepare.error().is_none()
            && found.outcome == Outcome::Found
            && found == search(&fresh, 0, start, goal, Mode::Fast)
    );
}
