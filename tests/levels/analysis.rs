//! Influence, field of view, clearance and partial paths do not notice seams.

use crate::seams::{on_field, twins};
use crate::{at, standing, with_radius};
use wayfield::*;
use wayfield_scenes::{Rng, Scenery};

/// Each cell of the field on the flat twin, and on the other.
fn pairs(maps: &[Map; 2]) -> Vec<[Cell; 2]> {
    let columns = Rect::new(0, 0, 96, 96).cells();
    columns.filter_map(|Cell { x, y }| Some([on_field(&maps[0], x, y)?, on_field(&maps[1], x, y)?])).collect()
}

#[test]
fn influence_spreads_the_same() {
    let maps = twins(2, true);
    let cells = pairs(&maps);
    type Operation = fn(&mut Influence, &Map, Cell) -> Result<()>;
    fn stamp(layer: &mut Influence, map: &Map, cell: Cell, profile: Option<u32>) -> Result<()> {
        layer.stamp(
            map,
            [InfluenceSource { cell, strength: 100.0, radius: 40.0 }],
            &StampOptions { profile, ..StampOptions::default() },
        )
    }
    let operations: [(Operation, f32); 5] = [
        (|layer, map, cell| stamp(layer, map, cell, None), 0.0),
        (|layer, map, cell| stamp(layer, map, cell, Some(0)), 0.0),
        (|layer, map, _| layer.blur(map, Some(0), 1.0, 9), 1e-3),
        (|layer, map, _| layer.blur(map, None, 1.0, 9), 1e-3),
        (|layer, map, _| layer.set_obstacle_distance(map, 0), 0.5),
    ];
    let mut layers = maps.each_ref().map(|map| Influence::new(map).unwrap());
    for (number, (operation, tolerance)) in operations.into_iter().enumerate() {
        (0..2).for_each(|twin| {
            operation(&mut layers[twin], &maps[twin], cells[cells.len() / 2 + 20][twin]).unwrap()
        });
        let values: Vec<_> =
            cells.iter().map(|pair| [0, 1].map(|twin| layers[twin].value(pair[twin]).unwrap())).collect();
        let worst = values.iter().map(|[flat, cut]| (flat - cut).abs()).fold(0.0, f32::max);
        assert!(
            worst <= tolerance && values.iter().any(|[flat, _]| *flat > 5.0),
            "operation {number} differs by {worst}"
        );
    }
}

#[test]
fn the_distance_from_obstacles_goes_up_a_ramp() {
    let map = Scenery::bridge().baked(&with_radius(0.0));
    let mut layer = Influence::new(&map).unwrap();
    layer.set_obstacle_distance(&map, 0).unwrap();
    // The middle of the bridge is 8 cells from the air beside it, all the way over.
    for x in (40..120).map(|cell| (cell as f32 + 0.5) / 4.0) {
        let ground = map.ground_height(at(x, 9.0, 20.1)).unwrap().unwrap();
        assert_eq!(layer.value(standing(&map, at(x, ground, 20.1)).cell), Ok(8.0), "at {x}");
    }
}

#[test]
fn clearances_are_the_same() {
    let maps = twins(3, false);
    let sizes = maps.each_ref().map(|map| {
        let mut sizes = vec![0; map.bounds().cells().count()];
        map.cell_clearances(0, map.bounds(), &mut sizes).map(|()| sizes).unwrap()
    });
    for pair in pairs(&maps) {
        let [flat, cut] = [0, 1].map(|twin| sizes[twin][(pair[twin].y * 96 + pair[twin].x) as usize]);
        assert_eq!(flat, cut, "{pair:?}");
    }
}

#[test]
fn the_same_ground_is_in_view() {
    let (maps, rng, mut query) = (twins(5, false), &mut Rng::with_seed(1), Query::new());
    let (cells, mut floors) = (pairs(&maps), 0);
    for _ in 0..40 {
        let eye = cells[rng.usize(..cells.len())];
        let views = [0, 1].map(|twin| {
            query.find_view(&maps[twin], &SightDesc::default(), &Viewer::new(eye[twin], 20.0)).unwrap();
            query.view().unwrap().map(|cell| (cell.x, cell.y)).collect::<std::collections::BTreeSet<_>>()
        });
        let [flat, cut] = [0, 1].map(|twin| {
            Vec::from_iter(cells.iter().map(|pair| views[twin].contains(&(pair[twin].x, pair[twin].y))))
        });
        assert!(flat.iter().zip(&cut).all(|(flat, cut)| flat == cut), "from {eye:?}");
        floors += usize::from(views[1].iter().any(|&(_, y)| y / 128 != eye[1].y / 128));
    }
    assert!(floors > 10, "{floors}");
}

#[test]
fn a_partial_path_ends_under_a_roof_that_cannot_be_reached() {
    let mut scene = Scenery::bridge();
    scene.ground([2.0, 30.0], [8.0, 38.0], 4.0);
    let (map, mut path) = (scene.baked(&with_radius(0.5)), Path::new());
    assert_eq!(standing(&map, at(5.0, 4.0, 34.0)).floor, standing(&map, at(20.0, 3.0, 20.0)).floor);
    let request =
        SmoothRequest { partial: true, ..SmoothRequest::between(at(35.0, 0.0, 5.0), at(5.0, 4.0, 34.0)) };
    assert_eq!(Query::new().find_smooth_path(&map, &request, &mut path).unwrap().outcome, Outcome::Partial);
    assert_eq!(path.positions_3d(&map).unwrap().last(), Some(&at(5.0, 0.0, 34.0)));
}
