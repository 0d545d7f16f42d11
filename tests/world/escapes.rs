//! What a body may cross to get out of what it stands in.

use wayfield::{Cell, Diagonals, Edge, Obstacle, Outcome, PathRequest, Point, Query, Rect, Shape};
use wayfield_scenes::World;
use wayfield_scenes::paths::MODES;

/// Open ground lies just beyond column 1, and four steps away on the unit's own side.
const YARD: &str = "......../......../......../......../......../......../......../......../........";
const BUILDING: Rect = Rect { x: 2, y: 0, width: 4, height: 9 };
const BARRIER: Rect = Rect { x: 1, y: 0, width: 1, height: 9 };

fn blocking(rect: Rect) -> Obstacle {
    let (corner, size) =
        (Point::new(rect.x as f32, rect.y as f32), Point::new(rect.width as f32, rect.height as f32));
    Obstacle::blocking(Shape::rectangle(corner, size))
}

#[test]
fn a_unit_leaves_a_new_building_on_its_own_side_of_any_barrier() {
    let barriers: [fn(&mut World); 4] = [
        |world| world.fill(BARRIER, 0),
        |world| _ = world.map.add_obstacle(&blocking(BARRIER)).unwrap(),
        |world| BARRIER.cells().for_each(|cell| world.set_edge(cell, Cell::new(2, cell.y), Edge::Wall)),
        |world| {
            world.set_heights(BARRIER, &[9; 9]);
            world.profiles[0].max_step_up = Some(1);
            world.map.set_profile(0, &world.profiles[0]).unwrap();
        },
    ];
    for (kind, barrier) in barriers.iter().enumerate() {
        for (mode, is_trial) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
            let (mut world, mut query) = (World::from_picture(YARD, Diagonals::Strict), Query::new());
            barrier(&mut world);
            if !is_trial {
                world.map.add_obstacle(&blocking(BUILDING)).unwrap();
            }
            let trial_walls = if is_trial { &[BUILDING][..] } else { &[] };
            let to = |x| PathRequest {
                mode,
                trial_walls,
                escape: true,
                ..PathRequest::new(Cell::new(2, 4), Cell::new(x, 4))
            };
            let own_side = query.find_path(&world.map, &to(7)).unwrap();
            assert_eq!((own_side.outcome, own_side.cost), (Outcome::Found, 5.0), "barrier {kind}");
            assert_eq!(
                query.find_path(&world.map, &to(0)).unwrap().outcome,
                Outcome::Unreachable,
                "barrier {kind}"
            );
        }
    }
}

#[test]
fn an_escape_goes_round_a_wall_that_is_under_the_building() {
    let world = World::from_picture("#####/#.#../#.#.#/#...#/#####", Diagonals::Strict);
    world.map.add_obstacle(&blocking(Rect::new(0, 0, 4, 5))).unwrap();
    let (mut query, request) = (Query::new(), PathRequest::new(Cell::new(1, 1), Cell::new(4, 1)));
    assert_eq!(query.find_path(&world.map, &PathRequest { escape: true, ..request }).unwrap().cost, 7.0);
    assert!(world.path_cost(0, &query.cells().collect::<Vec<_>>()).is_some());
}

#[test]
fn an_escape_keeps_off_avoided_cells() {
    let (world, mut query) = (World::from_picture(YARD, Diagonals::Strict), Query::new());
    world.map.add_obstacle(&blocking(BUILDING)).unwrap();
    let avoid: Vec<_> = Rect { x: 2, ..BARRIER }.cells().collect();
    let to =
        |x| PathRequest { avoid: &avoid, escape: true, ..PathRequest::new(Cell::new(3, 4), Cell::new(x, 4)) };
    assert_eq!(query.find_path(&world.map, &to(0)).unwrap().outcome, Outcome::Unreachable);
    assert_eq!(query.find_path(&world.map, &to(7)).unwrap().cost, 4.0);
}
