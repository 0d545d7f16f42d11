//! Levels beside Recast and Detour: a whole bake, paths, a small box, and ten times the area.

use crate::HEAP;
use std::time::Duration;
use wayfield::{BakeSettings, Geometry, Map, Mode, Outcome, Path, Query, SmoothRequest};
use wayfield_bench::{
    Options, Result, Table, best_of, ensure, format_ratio, format_time, median, ratio, timed,
};
use wayfield_scenes::recast::{self, DEMO_SETTINGS, FINE_SETTINGS, Navmesh};
use wayfield_scenes::{PLOT, Rng, Scenery};

const RUNS: usize = 3;
/// The plots along a side of the town, which give Recast over 10,000 polygons.
const PLOTS: u32 = 10;
const BOXES: usize = 21;

pub fn run(options: &Options) -> Result<()> {
    println!(
        "# Levels\n\nOne thread, and the best of {RUNS} runs. Public levels have the settings of Recast's demo, and the others cells of 0.2.\n"
    );
    let town = Scenery::town(PLOTS, options.seed);
    match recast::program() {
        Ok(_) => beside_recast(&town, options)?,
        Err(why) => println!("Nothing is compared: {why}\n"),
    }
    small_boxes(&town, options)?;
    ten_times_the_area(options)
}

fn baked(geometry: &Geometry, settings: &BakeSettings) -> Result<Map> {
    let map = Map::new_level(settings, geometry, None)?;
    map.bake(geometry, None)?;
    Ok(map)
}

/// A level that is ready for paths, with the least time to bake it, and to bake and prepare it. Both count the copy of
/// the triangles.
fn timed_bake(scene: &Scenery, settings: &BakeSettings) -> Result<(Map, [Duration; 2])> {
    let run = || -> Result<_> {
        let (map, bake) = timed(|| baked(&scene.geometry(), settings));
        let map = map?;
        let (prepared, prepare) = timed(|| map.prepare(0, Mode::Fast));
        prepared?;
        Ok((map, [bake, bake + prepare]))
    };
    (1..RUNS).try_fold(run()?, |(_, best), _| {
        run().map(|(map, times)| (map, [0, 1].map(|at| times[at].min(best[at]))))
    })
}

fn beside_recast(town: &Scenery, options: &Options) -> Result<()> {
    let mut bakes = Table::new(
        &["Level"],
        &["Triangles", "Floors", "Recast", "Bake", "Speed-up", "With `prepare`", "Speed-up"],
    );
    let mut paths =
        Table::new(&["Level"], &["Polygons", "Detour", "Smooth path", "Speed-up", "Length over Detour's"]);
    let public = ["dungeon", "nav_test"].map(|name| (name, Scenery::public(name), DEMO_SETTINGS));
    let generated = [("ruins", Scenery::ruins(4, options.seed)), ("town", town.clone())]
        .map(|(name, scene)| (name, Ok(scene), FINE_SETTINGS));
    for (name, scene, settings) in public.into_iter().chain(generated) {
        let Ok(scene) = scene.inspect_err(|why| println!("{name} is left out: {why}\n")) else { continue };
        let mut mesh = Navmesh::new(&scene, &settings)?;
        (1..RUNS).try_for_each(|_| mesh.build())?;
        let (map, times) = timed_bake(&scene, &settings)?;
        let facts = [name.into(), scene.triangles().count().to_string(), map.floor_count().to_string()];
        let ours = times.map(|time| [format_time(time), format_ratio(ratio(mesh.build_time, time))]);
        bakes.row(facts.into_iter().chain([format_time(mesh.build_time)]).chain(ours.concat()));
        paths.row([name.into()].into_iter().chain(race_paths(
            &map,
            &mut mesh,
            settings.agent_radius,
            options,
        )?));
    }
    println!(
        "{bakes}\nEach path is between two 3D points, and both libraries find it. Ours is read back in 3D.\n\n{paths}"
    );
    Ok(())
}

fn race_paths(map: &Map, mesh: &mut Navmesh, radius: f32, options: &Options) -> Result<[String; 5]> {
    let (mut query, mut path) = (Query::new(), Path::new());
    let mut length = |[start, goal]: [_; 2]| -> Result<_> {
        let request = SmoothRequest { radius, ..SmoothRequest::between(start, goal) };
        let is_found = query.find_smooth_path(map, &request, &mut path)?.outcome == Outcome::Found;
        path.positions_3d(map)?;
        Ok(is_found.then(|| path.length()))
    };
    let all = mesh.trips(map, options.queries, &mut Rng::with_seed(options.seed))?;
    let (mut trips, mut sums) = (Vec::new(), [0.0; 2]);
    for (&trip, theirs) in all.iter().zip(mesh.paths(&all)?.1) {
        if let Some((ours, theirs)) = length(trip)?.zip(theirs) {
            trips.push(trip);
            sums = [sums[0] + ours, sums[1] + theirs];
        }
    }
    ensure!(!trips.is_empty(), "no trip has a path in both libraries; raise --queries");
    let [mut ours, mut theirs] = [Duration::MAX; 2];
    for _ in 0..RUNS {
        theirs = theirs.min(mesh.paths(&trips)?.0);
        ours = ours.min(best_of(1, || trips.iter().try_for_each(|&trip| length(trip).map(drop))));
    }
    let [our_time, their_time] = [ours, theirs].map(|time| format_time(time / trips.len() as u32));
    let excess = format!("{:+.1}%", 100.0 * (sums[0] / sums[1] - 1.0));
    Ok([mesh.polygons.to_string(), their_time, our_time, format_ratio(ratio(theirs, ours)), excess])
}

fn small_boxes(town: &Scenery, options: &Options) -> Result<()> {
    let ((map, whole), mut geometry) = (timed_bake(town, &FINE_SETTINGS)?, town.geometry());
    let (rng, mut times) = (&mut Rng::with_seed(options.seed), [Vec::new(), Vec::new()]);
    for id in (town.props.len() as u64..).take(BOXES) {
        let ([x, z], mut shed) =
            ([(); 2].map(|()| (PLOT * PLOTS as f32 - 2.0) * rng.f32()), Scenery::default());
        let changed = geometry.set(id, &shed.block([x, 0.0, z], [x + 2.0, 2.0, z + 2.0]).part())?;
        let (done, bake) = timed(|| map.bake(&geometry, Some(changed)));
        let (refreshed, refresh) = timed(|| map.refresh());
        done.and(refreshed)?;
        times[0].push(bake);
        times[1].push(bake + refresh);
    }
    ensure!(
        map.content_hash()? == baked(&geometry, &FINE_SETTINGS)?.content_hash()?,
        "the boxes differ from a fresh bake"
    );
    let mut table = Table::new(&["Work"], &["Whole town", "Box", "Speed-up"]);
    for ((name, whole), time) in ["Bake", "With the index"].into_iter().zip(whole).zip(times.map(median)) {
        table.row([name.into(), format_time(whole), format_time(time), format_ratio(ratio(whole, time))]);
    }
    println!(
        "A shed of 2 by 2 is put in the town, and its box baked again: the median of {BOXES}.\n\n{table}"
    );
    Ok(())
}

fn ten_times_the_area(options: &Options) -> Result<()> {
    let mut table =
        Table::new(&["Town"], &["Area", "Bake", "With `prepare`", "Memory of the level", "With the index"]);
    let mut figures = Vec::new();
    for plots in [4, 13] {
        let scene = Scenery::town(plots, options.seed);
        let (times, geometry) = (timed_bake(&scene, &FINE_SETTINGS)?.1, scene.geometry());
        let before = HEAP.allocated();
        let map = baked(&geometry, &FINE_SETTINGS)?;
        let level = HEAP.allocated() - before;
        map.prepare(0, Mode::Fast)?;
        let sizes = [level, HEAP.allocated() - before].map(|bytes| bytes as f64 / 1e6);
        let (side, [bake, prepared]) = (f64::from(PLOT) * f64::from(plots), times);
        let names = [format!("{side} m a side"), format!("{:.1} ha", side * side / 1e4)];
        table.row([names, times.map(format_time), sizes.map(|size| format!("{size:.1} MB"))].concat());
        figures.push([side * side, bake.as_secs_f64(), prepared.as_secs_f64(), sizes[0], sizes[1]]);
    }
    let ratios = figures[1].iter().zip(figures[0]).map(|(large, small)| format_ratio(large / small));
    table.row(["Ratio".into()].into_iter().chain(ratios));
    print!("{table}");
    Ok(())
}
