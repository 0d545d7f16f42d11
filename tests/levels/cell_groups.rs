//! Cell groups step over seams as over any other side.

use crate::seams::{on_field, twins};
use wayfield::*;
use wayfield_scenes::Rng;

#[test]
fn units_of_any_size_cross_seams_smoothly_and_never_overlap() {
    for (body_size, spacing) in [(1, 1), (3, 5)] {
        let [flat, cut] = twins(7, false).map(|map| arrivals(&map, body_size, spacing, 400));
        assert!(flat.0 > 8 && flat.0 == flat.1 && cut == flat, "size {body_size}: {cut:?} and {flat:?}");
    }
    // So many wide units jam on any map, which presses them together over the seams.
    arrivals(&twins(7, false)[1], 3, 1, 60);
}

/// How many units arrive, of how many.
fn arrivals(map: &Map, body_size: u32, spacing: usize, steps: u32) -> (usize, usize) {
    let rng = &mut Rng::with_seed(7);
    map.set_profile(0, &Profile { body_size, ..Profile::default() }).unwrap();
    let mut group = CellGroup::new(map, CellGroupOptions::default()).unwrap();
    let free = |x, y| on_field(map, x, y).filter(|&cell| crate::fits(map, cell));
    for (x, y) in (0..40).step_by(spacing).map(|place| (20 + place % 2 * 4, 4 + place / 2 * 4)) {
        for (from, to) in [(x, x + 52), (x + 48, x - 12)] {
            if let Some((cell, goal)) = free(from, y).zip(free(to, 88 - y)) {
                group.add(map, &[Unit { goal: Some(goal), ..Unit::new(cell) }]).unwrap();
            }
        }
    }
    for step in 0..steps {
        if step % 10 == 5 && step < 60 {
            let shape = Shape::circle(Point::new(32.0 + 32.0 * f32::from(rng.bool()), 96.0 * rng.f32()), 2.0);
            map.add_obstacle(&Obstacle::costing(Shape { heights: Some([0.0, 1.0]), ..shape }, 4.0)).unwrap();
        }
        // A loaded group has no distances, so it shows whether those that were kept through edits are right.
        let mut fresh =
            (step < 60 && step % 10 == 5).then(|| CellGroup::load(&group.save().unwrap()).unwrap());
        let under_way = group.step(map).unwrap();
        if let Some(fresh) = &mut fresh {
            fresh.step(map).unwrap();
            assert_eq!(fresh.content_hash(), group.content_hash(), "step {step}");
        }
        let [before, half, after] =
            [0.0, 0.5, 1.0].map(|share| group.positions(map, share).unwrap().collect::<Vec<_>>());
        for (unit, own) in half.iter().enumerate() {
            assert_eq!(
                (2.0 * own.x, 2.0 * own.y),
                (before[unit].x + after[unit].x, before[unit].y + after[unit].y)
            );
            let gap = |a: Point, b: Point| (a.x - b.x).abs().max((a.y - b.y).abs());
            assert!((0..unit).all(|other| gap(after[unit], after[other]) >= body_size as f32), "step {step}");
            assert!((0..unit).all(|other| gap(*own, half[other]) > 0.0), "step {step}");
        }
        if under_way == 0 {
            break;
        }
    }
    let arrived = group.units().filter(|unit| unit.state == UnitState::Arrived).count();
    (arrived, group.units().len())
}
