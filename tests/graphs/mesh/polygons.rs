//! The mesh itself: its shape, its repair and point location.

use std::collections::HashSet;
use wayfield::{Map, MapDesc, MeshSide, Mode, Point, Rect};
use wayfield_scenes::{Family, Rng};

fn side_of(side: &MeshSide, point: Point) -> f32 {
    (side.to.x - side.from.x) * (point.y - side.from.y) - (side.to.y - side.from.y) * (point.x - side.from.x)
}

#[test]
fn convex_polygons_cover_the_open_cells_and_know_their_neighbours() {
    for family in Family::ALL {
        let terrain = family.generate(150, 1);
        let map = terrain.map(&MapDesc::default()).unwrap();
        let sides = map.mesh_sides(0, map.bounds()).unwrap();
        let polygons: Vec<&[MeshSide]> = sides.chunk_by(|a, b| a.polygon == b.polygon).collect();
        let mut area = 0.0;
        for polygon in &polygons {
            assert!(polygon.iter().zip(polygon.iter().cycle().skip(1)).all(|(a, b)| a.to == b.from));
            assert!(polygon.iter().all(|a| polygon.iter().all(|b| side_of(a, b.from) >= 0.0)));
            area += polygon.iter().map(|side| side_of(side, polygon[0].from)).sum::<f32>() / 2.0;
        }
        assert_eq!(area as usize, terrain.cells.iter().filter(|&&cell| cell > 0).count(), "{family:?}");

        let key = |point: Point| (point.x as i32, point.y as i32);
        let crossings: HashSet<_> = sides
            .iter()
            .filter_map(|side| Some((side.polygon, key(side.from), key(side.to), side.neighbour?)))
            .collect();
        assert!(
            crossings.iter().all(|&(ours, from, to, theirs)| crossings.contains(&(theirs, to, from, ours)))
        );

        let centres: Vec<Point> =
            map.bounds().cells().map(|cell| Point::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5)).collect();
        for ((found, &centre), &cell) in
            map.mesh_polygons_at(0, &centres).unwrap().zip(&centres).zip(&terrain.cells)
        {
            assert_eq!(found.is_some(), cell > 0);
            let Some(id) = found else { continue };
            let polygon = polygons[polygons.binary_search_by_key(&id, |polygon| polygon[0].polygon).unwrap()];
            assert!(polygon.iter().all(|side| side_of(side, centre) >= 0.0));
        }
    }
}

#[test]
fn a_repaired_mesh_equals_a_fresh_one() {
    let (rng, mut terrain) = (&mut Rng::with_seed(1), Family::Caves.generate(140, 1));
    let map = terrain.map(&MapDesc { unprepared: true, ..MapDesc::default() }).unwrap();
    map.prepare_mesh(0).unwrap();
    for round in 0..60 {
        let mut along = || if rng.bool() { rng.i32(0..134) } else { 64 * rng.i32(1..3) - rng.i32(0..4) };
        let (rect, value) = (Rect::new(along(), along(), rng.i32(1..6), rng.i32(1..6)), rng.u8(0..2));
        terrain.fill(rect, value);
        map.fill_terrain(rect, value).unwrap();
        if round % 3 == 0 {
            map.refresh().unwrap();
        }
        if rng.bool() {
            let fresh = terrain.map(&MapDesc::default()).unwrap();
            assert!(map.mesh_sides(0, map.bounds()) == fresh.mesh_sides(0, map.bounds()), "round {round}");
        }
    }
}

#[test]
fn a_released_mesh_gives_its_memory_back() {
    let map =
        Map::with_desc(&MapDesc { width: 99, height: 99, unprepared: true, ..MapDesc::default() }).unwrap();
    let bare = map.memory_info().unwrap().total;
    map.prepare_mesh(0).unwrap();
    map.release(0, Mode::Optimal).unwrap();
    assert!(map.memory_info().unwrap().total > bare);
    map.release_mesh(0).unwrap();
    assert_eq!(map.memory_info().unwrap().total, bare);
}
