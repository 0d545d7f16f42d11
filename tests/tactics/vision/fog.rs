//! A fog against the views of its viewers, found afresh.

use super::level::Level;
use super::view;
use fastrand::Rng;
use std::collections::HashSet;
use wayfield::{Cell, Edge, Fog, Layout, Map, Obstacle, Point, Rect, Shape, SightDesc, Viewer};

fn edit(level: &mut Level, rng: &mut Rng) {
    let (cell, map) = (level.any_cell(rng), &level.map);
    let spot = Shape::circle(map.cell_to_world(cell).unwrap(), 0.7);
    // A side or floor that does not fit is refused.
    _ = match rng.u8(..16) {
        0 => map.set_cell(cell, rng.u8(..3)),
        1 => map.fill_heights(cell.into(), rng.i16(0..4)),
        2 => map.fill_tags(cell.into(), rng.u32(..4)),
        3 => map.set_edge(cell, Cell::new(cell.x + 1, cell.y), Edge::Wall),
        4 => map.add_obstacle(&Obstacle::blocking(spot)).map(drop),
        5 => map.add_obstacle(&Obstacle::costing(spot, 2.0)).map(drop),
        6 => map.obstacles().unwrap().first().map_or(Ok(()), |&id| map.remove_obstacle(id)),
        7 => map.add_floor(Rect::new(cell.x, cell.y, 2, 2), &Layout::default()).map(drop),
        8 => {
            level.sight.through_corners ^= true;
            Ok(())
        }
        _ => Ok(()),
    };
}

fn bounds_of(cells: &[Cell]) -> Rect {
    let (xs, ys) = (cells.iter().map(|cell| cell.x), cells.iter().map(|cell| cell.y));
    let Some((x, y)) = xs.clone().min().zip(ys.clone().min()) else { return Rect::default() };
    Rect::new(x, y, xs.max().unwrap() + 1 - x, ys.max().unwrap() + 1 - y)
}

#[test]
fn a_fog_follows_its_viewers_and_the_map() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut level = Level::random(&mut rng);
        let (mut fog, mut viewers, mut explored) =
            (Fog::new(&level.map).unwrap(), Vec::new(), HashSet::new());
        for turn in 0..40 {
            match rng.u8(..5) {
                0 => drop(viewers.pop()),
                1 => viewers.extend(viewers.first().copied()),
                2 => viewers.push(level.any_viewer(&mut rng)),
                _ => edit(&mut level, &mut rng),
            }
            rng.shuffle(&mut viewers);
            let before = fog.values().to_vec();
            let changed = fog.update(&level.map, &level.sight, viewers.iter().copied()).unwrap();
            let visible: HashSet<_> =
                viewers.iter().flat_map(|it| view(&level.map, &level.sight, it)).collect();
            explored.extend(visible.iter().copied());
            let mut different = Vec::new();
            for (cell, old) in fog.bounds().cells().zip(before) {
                let hidden = if explored.contains(&cell) { Fog::EXPLORED } else { Fog::UNEXPLORED };
                let expected = if visible.contains(&cell) { Fog::VISIBLE } else { hidden };
                assert_eq!(fog.value(cell), Ok(expected), "seed {seed}, turn {turn}, {cell}");
                different.extend((old != expected).then_some(cell));
            }
            assert_eq!(changed, bounds_of(&different), "seed {seed}, turn {turn}");
        }
    }
}

#[test]
fn a_door_at_the_limit_of_sight_is_noticed_in_any_block() {
    let (map, sight) = (Map::new(100, 100).unwrap(), SightDesc::default());
    let mut fog = Fog::new(&map).unwrap();
    for at in 20..70 {
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let (viewer, ahead) =
                (Viewer::new(Cell::new(at, at), 20.0), |by| Cell::new(at + dx * by, at + dy * by));
            for (door, beyond) in [(0, Fog::EXPLORED), (1, Fog::VISIBLE)] {
                fog.update(&map, &sight, [viewer]).unwrap();
                map.set_cell(ahead(19), door).unwrap();
                fog.update(&map, &sight, [viewer]).unwrap();
                assert_eq!(fog.value(ahead(20)), Ok(beyond));
            }
        }
    }
}

#[test]
fn an_open_edit_group_is_not_seen_and_a_warm_update_allocates_nothing() {
    let (map, sight) = (Map::new(40, 1).unwrap(), SightDesc::default());
    let mut fog = Fog::new(&map).unwrap();
    let mut stand_on = |x| {
        fog.update(&map, &sight, [x, 30].map(|x| Viewer::new(Cell::new(x, 0), 5.0))).unwrap();
        fog.values()[5]
    };
    assert_eq!(map.group(|map| map.set_cell(Cell::new(3, 0), 0).map(|()| stand_on(0))), Ok(Fog::VISIBLE));
    let mut pace = || (0..8).for_each(|step| assert_eq!(stand_on(step % 2), Fog::EXPLORED));
    pace();
    assert_eq!(allocation_counter::measure(pace).count_total, 0);
}

#[test]
fn smoke_counts_once_the_crate_under_it_has_gone() {
    let map = Map::new(9, 1).unwrap();
    let sight = SightDesc { obstacle_height: 0.0, costly_obstacle_height: 2.0, ..SightDesc::default() };
    let (mut fog, spot) = (Fog::new(&map).unwrap(), Shape::circle(Point::new(4.5, 0.5), 0.1));
    let mut far_end = || {
        let viewer = Viewer::new(Cell::new(0, 0), 9.0);
        fog.update(&map, &sight, [viewer]).unwrap();
        (fog.values()[8], view(&map, &sight, &viewer).len())
    };
    let low_crate = map.add_obstacle(&Obstacle::blocking(spot.clone())).unwrap();
    assert_eq!(far_end(), (Fog::VISIBLE, 9));
    map.add_obstacle(&Obstacle::costing(spot, 1.0)).unwrap();
    assert_eq!(far_end(), (Fog::VISIBLE, 9));
    map.remove_obstacle(low_crate).unwrap();
    assert_eq!(far_end(), (Fog::EXPLORED, 5));
}
