//! Fields that lead away from threats.

use super::walker::Walker;
use wayfield::{Cell, Diagonals, Field, FieldOptions, MapDesc, Point, Rect, Threats};
use wayfield_scenes::World;

fn escape_route(world: &World, threats: &Threats, start: Cell) -> Vec<Cell> {
    let mut field = Field::fleeing(&world.map, threats, &FieldOptions::default()).unwrap();
    Walker { world, profile: 0, avoid: &[] }.walk(&mut field, start, Point::default(), || 0.2).unwrap().cells
}

#[test]
fn in_the_open_a_unit_runs_to_the_safe_distance_and_never_nearer() {
    let world = World::new(&MapDesc { width: 41, height: 41, ..MapDesc::default() });
    let threat = [Cell::new(20, 20)];
    let distances = world.graph(0).costs(&[(world.index(threat[0]), 0.0)]);
    for start in Rect::new(16, 16, 9, 9).cells() {
        let cells = escape_route(&world, &Threats { safe_distance: 12.0, ..Threats::new(&threat) }, start);
        let away: Vec<_> = cells.iter().map(|&cell| distances[world.index(cell)]).collect();
        assert!(away.is_sorted() && (11.5..13.5).contains(away.last().unwrap()), "{start}: {away:?}");
    }
}

#[test]
fn a_daring_unit_slips_past_the_threat_and_a_timid_one_hides_in_the_corner() {
    // A room, open to the east, with the threat between the unit and the way out.
    let world = World::from_picture(&[&*".".repeat(60); 7].join("/"), Diagonals::Strict);
    let (threat, start) = ([Cell::new(7, 3)], Cell::new(4, 3));
    let cells = escape_route(&world, &Threats::new(&threat), start);
    assert!(cells.last().unwrap().x >= 37, "{cells:?}");
    assert!(cells.iter().all(|cell| (cell.x - 7).abs().max((cell.y - 3).abs()) >= 2), "{cells:?}");
    let cells = escape_route(&world, &Threats { daring: 1.1, ..Threats::new(&threat) }, start);
    assert!(cells.last().unwrap().x < 4, "{cells:?}");
}

#[test]
fn a_threat_does_not_reach_through_a_wall() {
    let world = World::from_picture("..#../..#..", Diagonals::Strict);
    assert_eq!(escape_route(&world, &Threats::new(&[Cell::new(1, 0)]), Cell::new(3, 0)), [Cell::new(3, 0)]);
    assert_eq!(escape_route(&world, &Threats::new(&[]), Cell::new(1, 0)), [Cell::new(1, 0)]);
}
