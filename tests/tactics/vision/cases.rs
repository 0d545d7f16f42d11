//! Small scenes whose answers can be told by eye.

use super::view;
use wayfield::{
    Cell, Edge, Layout, Map, MapDesc, Point, Query, Rect, SightDesc, SightHeights, Tiling, Viewer,
};

/// A row with these heights and terrains, and a `*` for each cell that is seen from its first.
fn along(heights: &[i16], terrain: &[u8], sight: &SightDesc, eye_height: f32) -> String {
    let map = Map::new(heights.len() as i32, 1).unwrap();
    map.set_heights(map.bounds(), heights).unwrap();
    map.set_terrain(Rect::new(0, 0, terrain.len() as i32, 1), terrain).unwrap();
    let seen = view(&map, sight, &Viewer { eye_height, ..Viewer::new(Cell::new(0, 0), 99.0) });
    map.bounds().cells().map(|cell| if seen.contains(&cell) { '*' } else { '.' }).collect()
}

#[test]
fn a_room_shows_all_its_floor_and_walls_from_anywhere_in_it() {
    let (map, floor) = (Map::new(31, 31).unwrap(), Rect::new(5, 5, 21, 21));
    map.fill_terrain(map.bounds(), 0).unwrap();
    map.fill_terrain(floor, 1).unwrap();
    let room: Vec<_> = Rect::new(4, 4, 23, 23).cells().collect();
    assert_eq!(room.len(), 441 + 88);
    for sight in [SightDesc::default(), SightDesc { terrain_heights: &[3.0], ..SightDesc::default() }] {
        floor
            .cells()
            .for_each(|cell| assert_eq!(view(&map, &sight, &Viewer::new(cell, f32::INFINITY)), room));
    }
}

#[test]
fn open_ground_shows_the_whole_shape_of_the_radius() {
    let count = |tiling, radius| {
        let map = Map::with_desc(&MapDesc { width: 201, height: 201, tiling, ..MapDesc::default() }).unwrap();
        view(&map, &SightDesc::default(), &Viewer::new(Cell::new(100, 100), radius)).len()
    };
    // Gauss's circle numbers, and the centred hexagonal ones.
    assert_eq!(
        [0.0, 1.0, 5.0, 10.0, 100.0].map(|radius| count(Tiling::Square, radius)),
        [1, 5, 81, 317, 31_417]
    );
    assert_eq!([1.0, 100.0].map(|radius| count(Tiling::HexOddColumns, radius)), [7, 30_301]);
}

#[test]
fn a_hill_hides_what_is_behind_it_and_a_cliff_what_is_on_it() {
    let (line, cliffs) =
        (SightDesc::default(), SightDesc { heights: SightHeights::Cliffs, ..SightDesc::default() });
    assert_eq!(along(&[0, 1, 2, 3, 2, 0, 9], &[], &line, 0.0), "****..*");
    assert_eq!(along(&[0, 0, 4, 4, 4], &[], &line, 1.0), "***..");
    assert_eq!(along(&[0, 0, 4, 4, 0], &[], &cliffs, 1.0), "**...");
    // From back on a plateau, the foot of its cliff is dead ground, but not by the rule of an RTS.
    assert_eq!(along(&[4, 4, 0, 0, 0, 0, 0], &[], &line, 1.0), "**...**");
    assert_eq!(along(&[4, 4, 0, 0, 0, 4, 5], &[], &cliffs, 0.0), "******.");
    assert_eq!(along(&[0, 9, 0], &[], &SightDesc { heights: SightHeights::Ignored, ..line }, 0.0), "***");
}

#[test]
fn low_cover_hides_only_what_is_low_and_near_it() {
    let sight = SightDesc { terrain_heights: &[0.0, 0.0, 1.0], ..SightDesc::default() };
    assert_eq!(along(&[0; 7], &[1, 0, 2], &sight, 2.0), "***.***");
    assert_eq!(along(&[0; 7], &[1, 0, 2], &sight, 0.5), "***....");
    assert_eq!(along(&[0; 7], &[1, 0, 2], &SightDesc { target_height: 1.0, ..sight }, 2.0), "*******");
}

#[test]
fn the_longest_row_and_the_greatest_heights_are_exact() {
    let mut heights = vec![i16::MIN; 32_768];
    heights[32_767] = i16::MAX;
    assert_eq!(along(&[i16::MAX, i16::MIN, i16::MAX], &[], &SightDesc::default(), 65_536.0), "***");
    let map = Map::new(32_768, 1).unwrap();
    map.set_heights(map.bounds(), &heights).unwrap();
    map.set_edge(Cell::new(9, 0), Cell::new(10, 0), Edge::Forward).unwrap();
    assert_eq!(view(&map, &SightDesc::default(), &Viewer::new(Cell::new(0, 0), f32::MAX)).len(), 32_768);
}

#[test]
fn a_cone_faces_a_direction_of_the_world() {
    let layout = Layout { isometric: true, ..Layout::default() };
    let map = Map::with_desc(&MapDesc { width: 3, height: 3, layout, ..MapDesc::default() }).unwrap();
    let down = Viewer { facing: Point::new(0.0, 1.0), cone_angle: 0.1, ..Viewer::new(Cell::new(1, 1), 9.0) };
    assert_eq!(view(&map, &SightDesc::default(), &down), [Cell::new(1, 1), Cell::new(2, 2)]);
}

#[test]
fn a_warm_query_allocates_nothing() {
    let (map, mut query) = (Map::new(40, 40).unwrap(), Query::new());
    let mut look =
        || _ = query.find_view(&map, &SightDesc::default(), &Viewer::new(Cell::new(9, 9), 20.0)).unwrap();
    look();
    assert_eq!(allocation_counter::measure(look).count_total, 0);
}
