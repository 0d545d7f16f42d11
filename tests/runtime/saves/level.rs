//! A saved level, which every later version must read.

use super::holdings::Holdings;
use super::specified::{self, file_of, sections_of};
use wayfield::*;

/// With z up, and cells of 0.5: a field from (-16, 0) to (0, 16), and along y = 8 a ramp 2 wide that rises from x = -15
/// to a deck 2.5 high from x = -7 to -2. Those are of terrain 3. A pole of radius 1 stands at (-8, 2), and a crate that
/// is as wide lies under the deck.
const FILE: &[u8] = include_bytes!("../../fixtures/level-v1.wfmap");
/// The settings, the unit of height and the base.
const NUMBERS: [f32; 9] = [0.5, 2.0, 0.25, 0.4, 40.0, 3.0, 1.0, 1.0 / 32.0, -512.0];

#[test]
fn the_level_fixture_opens_whole() {
    let map = Map::load(FILE).unwrap();
    let Level { settings, up, columns, height_unit, base_height, .. } = map.level().unwrap();
    let [
        cell_size,
        agent_height,
        agent_radius,
        step_height,
        max_slope,
        drop_height,
        jump_distance,
        unit,
        base,
    ] = NUMBERS;
    assert_eq!(
        settings,
        BakeSettings {
            cell_size,
            agent_height,
            agent_radius,
            step_height,
            max_slope,
            drop_height,
            jump_distance
        }
    );
    assert_eq!((up, columns, height_unit, base_height), (UpAxis::Z, Rect::new(-32, 0, 32, 32), unit, base));
    assert_eq!((map.floor_count(), map.save().unwrap()), (2, FILE.to_vec()));

    let found = |x, y, z| map.locate(0, Point3::new(x, y, z), 0.0).unwrap();
    for (x, z, terrain) in [(-15.75, 0.0, 1), (-11.0, 1.25, 3), (-4.0, 2.5, 3), (-6.5, 0.0, 1)] {
        let ground = found(x, 8.0, z).unwrap();
        assert!((ground.point.z - z).abs() <= unit && map.cell(ground.cell) == Ok(terrain), "{ground:?}");
    }
    assert_eq!([found(-4.0, 8.0, 0.0), found(-8.0, 2.0, 0.0)], [None; 2]);
    let heights = map.obstacles().unwrap().into_iter().map(|id| map.obstacle(id).unwrap().shape.heights);
    assert_eq!(heights.collect::<Vec<_>>(), [None, Some([0.0, 1.0])]);
    let links = map.links().unwrap();
    assert!(!links.is_empty() && links.iter().all(|(_, link)| link.user_id == DROP_LINK_ID));

    // Up the ramp is one straight line, over a seam, once it costs no more than the field.
    map.set_profile(0, &Profile { costs: [1.0; 256], ..Profile::default() }).unwrap();
    let (ends, mut path) = ([Point3::new(-15.75, 8.0, 0.0), Point3::new(-3.0, 8.0, 2.5)], Path::new());
    Query::new().find_smooth_path(&map, &SmoothRequest::between(ends[0], ends[1]), &mut path).unwrap();
    assert_eq!(path.positions_3d(&map).unwrap(), ends);
    assert_ne!(path.points()[0].floor, path.points()[1].floor);
}

#[test]
fn levels_are_saved_as_specified() {
    assert_eq!(specified::read_level(FILE).0, (1, 32, NUMBERS));
    let settings = BakeSettings { cell_size: 0.4, drop_height: 3.5, ..BakeSettings::default() };
    for file in [FILE.to_vec(), wayfield_scenes::Scenery::spiral(2).baked(&settings).save().unwrap()] {
        let (map, mut holdings) = (Map::load(&file).unwrap(), specified::read(&file).0);
        holdings.barred.retain(|&(from, to)| map.edge(from, to).is_ok());
        assert_eq!(holdings, Holdings::of(&map));

        // Cells of two floors share a side only at a seam.
        let (all, stride) = (map.bounds(), map.level().unwrap().floor_stride());
        let has_ground = |cell: Cell| {
            all.contains(cell)
                && holdings.heights[((cell.y - all.y) * all.width + cell.x - all.x) as usize] != 0
        };
        let mut seams = Vec::new();
        for from in all.cells().filter(|&cell| has_ground(cell)) {
            for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                let others = (-4..=4)
                    .filter(|&by| by != 0)
                    .map(|by| Cell::new(from.x + dx, from.y + dy + by * stride));
                seams.extend(
                    others.filter(|&to| has_ground(to) && map.edge(from, to).is_ok()).map(|to| (from, to)),
                );
            }
        }
        assert!(!seams.is_empty());
        assert_eq!(specified::read_level(&file).1, seams);
    }
}

#[test]
fn a_level_with_any_byte_changed_gives_an_error_or_a_map_that_works() {
    let (sections, mut counts) = (sections_of(FILE), [0; 2]);
    let is_of_level = |&number: &usize| [b"LEVL", b"HGHT", b"SEAM", b"OBHT"].contains(&&sections[number].0);
    for number in (0..sections.len()).filter(is_of_level) {
        for (at, bit) in (0..sections[number].1.len()).flat_map(|at| [(at, 1), (at, 64)]) {
            let mut changed = sections.clone();
            changed[number].1[at] ^= bit;
            let loaded = Map::load_within(&file_of(1, &changed), Some(1 << 22));
            match &loaded {
                Ok(map) => map.refresh().unwrap(),
                Err(error) => assert!(matches!(error, Error::Corrupted(_) | Error::TooLarge(_)), "{error}"),
            }
            counts[usize::from(loaded.is_ok())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}
