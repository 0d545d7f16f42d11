//! Agents, their goals and fields stay on their ground when a bake gives it other floors.

use crate::crowds::{TICK, flat_distance, points, run, spawn};
use crate::{at, standing, with_radius};
use wayfield::*;
use wayfield_scenes::Scenery;

/// A bridge, and a tower in a corner so that the level has four floors whatever else is baked.
fn scene(has_bridge: bool, has_cellar: bool) -> Scenery {
    let mut scene = Scenery::bridge();
    scene.props.truncate(if has_bridge { 4 } else { 1 });
    [-9.0, -6.0, -3.0].into_iter().for_each(|y| _ = scene.ground([1.0, 33.0], [4.0, 36.0], y));
    if has_cellar {
        scene.ground([0.0, 0.0], [40.0, 32.0], -4.0);
    }
    scene
}

#[test]
fn a_cellar_changes_nothing_for_those_above_it() {
    let (deck, rug) = (at(22.0, 3.0, 20.0), at(20.0, 0.0, 28.0));
    let starts: Vec<_> = (0..9)
        .map(|place| at(2.0 + 1.5 * (place % 3) as f32, 0.0, 12.0 + 1.5 * (place / 3) as f32))
        .collect();
    for kind in 0..6 {
        let (map, mut path) = (scene(true, false).baked(&with_radius(0.5)), Path::new());
        let known = std::sync::Arc::new(scene(true, false).baked(&with_radius(0.5)));
        let (goal, floors) = (standing(&map, deck), [deck, rug].map(|point| standing(&map, point).floor));
        let ((mut crowd, ids), fields) =
            (spawn(&map, 0.5, &starts), &mut [Field::to(&map, goal.cell).unwrap()]);
        Query::new()
            .find_smooth_path(
                &map,
                &SmoothRequest { radius: 0.5, ..SmoothRequest::between(starts[0], deck) },
                &mut path,
            )
            .unwrap();
        let area = Goal::at(Rect::new(goal.cell.x - 8, goal.cell.y - 4, 16, 9));
        let named = Order::GoTo(PathPoint::new(goal.floor, goal.position));
        match kind {
            0..4 => crowd.order(
                &map,
                &ids,
                [named, Order::FollowField(0), Order::FollowPath(&path), Order::GoToGoal(area)][kind],
            ),
            4 => crowd.order_squad(&map, &ids, named, Formation::Wedge, 0.0),
            _ => crowd
                .set_knowledge(&map, &ids, &Knowledge { map: Some(&known), ..Knowledge::default() })
                .and(crowd.order(&map, &ids, named)),
        }
        .unwrap();
        run(&mut crowd, &map, fields, 3.0);
        map.bake(&scene(true, true).geometry(), None).unwrap();
        assert!([deck, rug].iter().zip(floors).all(|(&point, floor)| standing(&map, point).floor != floor));
        run(&mut crowd, &map, fields, 40.0);
        assert_eq!(crowd.states(), [AgentState::Arrived; 9], "kind {kind}");
        assert!(
            points(&crowd).iter().all(|&point| point.y == 3.0 && flat_distance(point, deck) < 5.0),
            "kind {kind}: {:?}",
            points(&crowd)
        );
        assert_eq!(crowd.floors()[0], standing(&map, points(&crowd)[0]).floor);
    }
}

#[test]
fn an_updated_field_equals_one_made_on_the_same_ground() {
    let map = scene(true, false).baked(&with_radius(0.0));
    let make = |is_fleeing: bool| {
        let [goal, avoided] =
            [at(20.0, 3.0, 20.0), at(17.0, 3.0, 20.0)].map(|point| standing(&map, point).cell);
        let bounds = Some(Rect::new(goal.x - 70, goal.y - 30, 140, 60));
        let options = FieldOptions { avoid: vec![avoided], bounds, ..FieldOptions::default() };
        if is_fleeing {
            Field::fleeing(&map, &Threats::new(&[goal]), &options)
        } else {
            Field::new(&map, &[goal.into()], &options)
        }
        .unwrap()
    };
    let mut fields = [false, true].map(make);
    for (has_bridge, has_cellar) in [(true, true), (false, true), (true, false)] {
        map.bake(&scene(has_bridge, has_cellar).geometry(), None).unwrap();
        fields.iter_mut().for_each(|field| field.update(&map).unwrap());
        if !has_bridge {
            assert_eq!(fields[0].sample_3d(at(20.0, 0.0, 20.0)).unwrap().advice, Advice::Unreachable);
            continue;
        }
        for (kept, mut fresh) in fields.iter_mut().zip([false, true].map(make)) {
            assert!(map.bounds().cells().all(|cell| kept.cost(cell) == fresh.cost(cell)));
        }
        assert_eq!(fields[0].sample_3d(at(20.0, 0.0, 15.0)).unwrap().advice, Advice::Move);
    }
}

#[test]
fn one_whose_ground_goes_lands_on_the_nearest_and_one_under_an_obstacle_walks_out() {
    for has_tower in [true, false] {
        let scene = |has_bridge| {
            let mut scene = scene(has_bridge, false);
            scene.props.truncate(scene.props.len() - if has_tower { 0 } else { 3 });
            scene
        };
        let (map, deck) = (scene(true).baked(&with_radius(0.5)), at(22.0, 3.0, 20.0));
        let (mut crowd, ids) =
            spawn(&map, 0.5, &[at(18.0, 3.0, 20.0), at(3.0, 0.0, 20.0), at(30.0, 0.0, 8.0)]);
        crowd.order(&map, &ids[1..2], Order::GoTo3d(deck)).unwrap();
        crowd.step(&map, &mut [], TICK).unwrap();
        map.bake(&scene(false).geometry(), None).unwrap();
        let shape = Shape { heights: Some([0.0, 2.0]), ..Shape::circle(Point::new(30.5, 8.0), 5.0) };
        map.add_obstacle(&Obstacle::blocking(shape)).unwrap();
        crowd.change(&map, &ids, |_, agent| agent.user_id = 1).unwrap();
        crowd.step(&map, &mut [], TICK).unwrap();
        assert_eq!(points(&crowd)[0], at(18.0, 0.0, 20.0));
        run(&mut crowd, &map, &mut [], 20.0);
        let now = points(&crowd);
        assert!(crowd.states()[1] == AgentState::Unreachable && flat_distance(now[1], deck) < 0.5, "{now:?}");
        assert!(
            map.locate(0, now[2], 0.0).unwrap().is_some() && flat_distance(now[2], at(30.0, 0.0, 8.0)) < 6.0,
            "{now:?}"
        );
        map.bake(&scene(true).geometry(), None).unwrap();
        (0..30).for_each(|_| crowd.step(&map, &mut [], TICK).unwrap());
        run(&mut crowd, &map, &mut [], 30.0);
        assert!(crowd.states()[1] == AgentState::Arrived && points(&crowd)[1].y == 3.0);
    }
}
