//! A sample of the any-angle lengths that others have published. The `representations` benchmark checks them all.

use super::paths::find;
use std::path::Path;
use wayfield::{Map, MapDesc, Query};
use wayfield_scenes::any_angle;

#[test]
fn lengths_match_the_published_ones() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/anyangle");
    if !folder.is_dir() {
        println!("SKIPPED lengths_match_the_published_ones: there is no ../shared/data/anyangle");
        return;
    }
    let query = &mut Query::new();
    for name in [
        "anya/AR0500SR",
        "anya/Milan_1_1024",
        "anya/maze512-2-5",
        "anya/random512-20-0",
        "gppc/AcrosstheCape",
    ] {
        let file = folder.join(name).with_extension("map");
        let map = Map::from_moving_ai(std::fs::read(&file).unwrap(), &[], &MapDesc::default()).unwrap();
        let rows = any_angle::published(&file, &map).unwrap().expect("the map has lengths");
        for row in rows.iter().step_by(rows.len() / 25) {
            let cost = find(query, &map, (row.start.x, row.start.y), (row.goal.x, row.goal.y)).cost;
            assert!((cost - row.length).abs() < 1e-4, "{name}, {row:?}: {cost}");
        }
    }
}
