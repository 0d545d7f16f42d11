//! Levels beside Recast and Detour, with the same settings.

use wayfield::{BakeSettings, Map, Outcome, Path, Point3, Query, SmoothRequest};
use wayfield_scenes::recast::{DEMO_SETTINGS, FINE_SETTINGS, Navmesh, program};
use wayfield_scenes::solids::fault_of_line;
use wayfield_scenes::{Rng, Scenery, or_skip};

const TRIPS: usize = 300;
/// So many of each scene's paths are checked against its triangles, as is each that Detour does not find.
const TRACED: usize = 40;

fn path_of(map: &Map, [start, goal]: [Point3; 2], query: &mut Query) -> Option<Path> {
    let (radius, mut path) = (map.level().unwrap().settings.agent_radius, Path::new());
    let request = SmoothRequest { radius, ..SmoothRequest::between(start, goal) };
    (query.find_smooth_path(map, &request, &mut path).unwrap().outcome == Outcome::Found).then_some(path)
}

/// Gives the number of trips that only one of the two has a path for.
fn differences(name: &str, scene: &Scenery, settings: &BakeSettings) -> usize {
    let (map, mut mesh) = (scene.baked(settings), Navmesh::new(scene, settings).unwrap());
    let trips = mesh.trips(&map, TRIPS, &mut Rng::with_seed(1)).unwrap();
    let (triangles, mut query) = (scene.triangles().collect::<Vec<_>>(), Query::new());
    let (mut ratios, mut disputed) = (Vec::new(), Vec::new());
    for (&trip, theirs) in trips.iter().zip(mesh.paths(&trips).unwrap().1) {
        let mut ours = path_of(&map, trip, &mut query);
        if let Some(path) = ours.as_mut().filter(|_| ratios.len() < TRACED || theirs.is_none()) {
            let BakeSettings { step_height, agent_height, cell_size, .. } = *settings;
            let line = path.draped(&map).unwrap();
            assert_eq!(
                fault_of_line(&triangles, line, step_height, agent_height, cell_size / 2.0),
                None,
                "{name}"
            );
        }
        match (ours, theirs) {
            (Some(ours), Some(theirs)) => ratios.push((ours.length() + 1e-3) / (theirs + 1e-3)),
            (None, None) => {}
            _ => disputed.push(trip),
        }
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    println!(
        "{name}: {} paths of {mean:.4} of Detour's length, and {} differences",
        ratios.len(),
        disputed.len()
    );
    assert!(ratios.len() > TRACED && (0.97..1.03).contains(&mean), "{name}");
    // A difference must come from rounding, at a way that is only just wide enough: with finer cells it goes.
    if !disputed.is_empty() {
        let finer = &BakeSettings { cell_size: settings.cell_size / 2.0, ..*settings };
        let (map, mut mesh) = (scene.baked(finer), Navmesh::new(scene, finer).unwrap());
        for (&trip, theirs) in disputed.iter().zip(mesh.paths(&disputed).unwrap().1) {
            assert_eq!(path_of(&map, trip, &mut query).is_some(), theirs.is_some(), "{name}: {trip:?}");
        }
    }
    disputed.len()
}

fn agree(scenes: &[(&str, Scenery)], settings: &BakeSettings) {
    let count: usize = scenes.iter().map(|(name, scene)| differences(name, scene, settings)).sum();
    assert!(100 * count <= TRIPS * scenes.len(), "{count} differences");
}

#[test]
fn generated_scenes_agree_with_detour() {
    let Some(_) = or_skip(program()) else { return };
    let scenes =
        [("town", Scenery::town(2, 1)), ("ruins", Scenery::ruins(2, 1)), ("spiral", Scenery::spiral(3))];
    agree(&scenes, &FINE_SETTINGS);
}

#[test]
fn public_levels_agree_with_detour() {
    let read = |name| Ok((name, Scenery::public(name)?));
    let scenes = program().and_then(|_| ["dungeon", "nav_test"].into_iter().map(read).collect());
    let Some(scenes): Option<Vec<_>> = or_skip(scenes) else { return };
    agree(&scenes, &DEMO_SETTINGS);
}
