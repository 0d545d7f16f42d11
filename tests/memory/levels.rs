//! Baking and resizing a level, with each large allocation refused in turn.

use crate::allocator::refusing;
use wayfield::{BakeSettings, Error, Map, Rect, Result};
use wayfield_scenes::Scenery;

#[test]
fn a_bake_or_resize_that_is_refused_memory_changes_nothing() {
    let mut scene = Scenery::bridge();
    let file = scene
        .baked(&BakeSettings { cell_size: 0.5, drop_height: 3.5, ..BakeSettings::default() })
        .save()
        .unwrap();
    (1..3).for_each(|storey| _ = scene.ground([17.0, 17.0], [22.0, 22.0], 3.0 + 2.5 * storey as f32));
    let geometry = scene.geometry();
    let calls: [(&str, &dyn Fn(&Map) -> Result<()>); 3] = [
        ("bake", &|map| map.bake(&geometry, None)),
        ("grow", &|map| map.resize(Rect::new(-32, -64, 160, 192), 0)),
        ("shrink", &|map| map.resize(Rect::new(0, 64, 288, 32), 0)),
    ];
    for (name, call) in calls {
        let unrefused = Map::load(&file).unwrap();
        call(&unrefused).unwrap();
        for number in 0.. {
            let map = Map::load(&file).unwrap();
            let before = (map.content_hash(), map.revision());
            let (result, refused) = refusing(number, || call(&map));
            if refused {
                assert!(matches!(result, Err(Error::OutOfMemory { .. })), "{name}, {number}: {result:?}");
                assert_eq!((map.content_hash(), map.revision()), before, "{name}, {number}");
                call(&map).unwrap();
            }
            assert_eq!(map.content_hash(), unrefused.content_hash(), "{name}, {number}");
            if !refused {
                assert!(number > 0, "{name} made no large allocation");
                break;
            }
        }
    }
}
