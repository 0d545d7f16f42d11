//! A sample of the any-angle lengths that others have published. The `representations` benchmark checks them all.

use super::paths::find;
use wayfield::Query;
use wayfield_scenes::any_angle::AnyAngleSet;
use wayfield_scenes::or_skip;

#[test]
fn lengths_match_the_published_ones() {
    let Some(sets) = or_skip(AnyAngleSet::all()) else { return };
    let query = &mut Query::new();
    for AnyAngleSet { name, map, rows, .. } in sets.map(Result::unwrap) {
        for row in rows.iter().step_by(rows.len() / 25) {
            let cost = find(query, &map, (row.start.x, row.start.y), (row.goal.x, row.goal.y)).cost;
            assert!((cost - row.length).abs() < 1e-4, "{name}, {row:?}: {cost}");
        }
    }
}
