//! Drops and jumps.

use crate::{at, walk, with_radius};
use wayfield::{BakeSettings, DROP_LINK_ID, JUMP_LINK_ID, Map};
use wayfield_scenes::Scenery;

fn kinds(map: &Map) -> Vec<u64> {
    let mut kinds: Vec<_> = map.links().unwrap().iter().map(|(_, link)| link.user_id).collect();
    kinds.dedup();
    kinds
}

#[test]
fn a_ledge_is_dropped_from_if_it_is_low_enough_and_has_no_railing() {
    for (radius, slant) in [(0.0, 0.0), (0.5, 0.0), (0.5, 4.0), (0.25, 8.0)] {
        for (height, has_railing, is_dropped) in
            [(2.0, false, true), (0.6, false, true), (2.6, false, false), (2.0, true, false)]
        {
            let mut scene = Scenery::default();
            scene.ground([0.0, 0.0], [20.0, 8.0], 0.0);
            scene.quad([
                [0.0, height, 0.0],
                [0.0, height, 8.0],
                [5.0 + slant, height, 8.0],
                [5.0, height, 0.0],
            ]);
            scene.fence([5.0, 0.0], [5.0 + slant, 8.0], [0.0, height + f32::from(has_railing)]);
            let map = scene.baked(&BakeSettings { drop_height: 2.5, ..with_radius(radius) });
            let (top, foot, case) = (
                at(2.0, height, 4.0),
                at(18.0, 0.0, 4.0),
                format!("{radius} {slant} {height} {has_railing}"),
            );
            assert_eq!(walk(&map, top, foot).is_some(), is_dropped, "{case}");
            assert_eq!(walk(&map, foot, top), None, "{case}");
            assert_eq!(kinds(&map), Vec::from_iter(is_dropped.then_some(DROP_LINK_ID)), "{case}");
        }
    }
}

#[test]
fn a_gap_is_jumped_if_it_is_narrow_enough_and_nothing_is_in_it() {
    for radius in [0.0, 0.5] {
        for (gap, has_wall, is_jumped) in
            [(1.5, false, true), (0.5, false, true), (1.8, false, false), (1.5, true, false)]
        {
            let mut scene = Scenery::default();
            scene.ground([0.0, 0.0], [7.0, 4.0], 0.0);
            scene.ground([7.0 + gap, 0.0], [16.0, 4.0], 0.2);
            scene.fence([7.4, -1.0], [7.4, 5.0], [-3.0, if has_wall { 1.0 } else { -1.0 }]);
            let map = scene.baked(&BakeSettings { jump_distance: 1.5, ..with_radius(radius) });
            let (west, east) = (at(2.0, 0.0, 2.0), at(14.0, 0.2, 2.0));
            assert_eq!(
                [walk(&map, west, east), walk(&map, east, west)].map(|way| way.is_some()),
                [is_jumped; 2],
                "{radius} {gap}"
            );
            assert_eq!(kinds(&map), Vec::from_iter(is_jumped.then_some(JUMP_LINK_ID)));
        }
    }
}

#[test]
fn a_gap_that_can_be_dropped_into_is_still_crossed() {
    for (radius, far_height, kinds_of_link) in [(0.5, 3.0, 2), (0.0, 3.0, 2), (0.5, 2.0, 1)] {
        let mut scene = Scenery::default();
        scene.ground([0.0, 0.0], [16.0, 4.0], 0.0);
        scene.block([0.0, 0.0, 0.0], [7.0, 3.0, 4.0]);
        scene.block([8.5, 0.0, 0.0], [16.0, far_height, 4.0]);
        let map = scene.baked(&BakeSettings { drop_height: 3.5, jump_distance: 2.0, ..with_radius(radius) });
        for goal in [at(14.0, far_height, 2.0), at(7.75, 0.0, 2.0)] {
            assert!(walk(&map, at(2.0, 3.0, 2.0), goal).is_some(), "{goal} at {radius}");
        }
        assert_eq!(kinds(&map).len(), kinds_of_link);
    }
}
