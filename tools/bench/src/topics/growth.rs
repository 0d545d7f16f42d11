//! Preparing and searching a large level, and growing maps and levels.

use std::time::Duration;
use wayfield::{
    Aabb, BakeSettings, Map, MapDesc, Mode, Obstacle, Outcome, Path, PathRequest, Point, Point3, Query, Rect,
    Shape, SmoothRequest,
};
use wayfield_bench::{Options, Result, Table, best_of, format_ratio, format_time, median, ratio, timed};
use wayfield_scenes::{Family, PLOT, Rng, STOREY, Scenery};

const PLOTS: u32 = 14;
const RADIUS: f32 = 0.5;

pub fn run(options: &Options) -> Result<()> {
    println!("# Growth\n\nA town of {PLOTS}x{PLOTS} buildings, in cells of 0.25 for a body of 4.\n");
    let mut table = Table::new(
        &["Town"],
        &["Bake", "Prepare", "Regions", "Cell path", "Smooth path", "Excess", "Worst", "A crate's repair"],
    );
    for (name, drop_height) in [("Walking", 0.0), ("With drops", 3.5)] {
        let settings = BakeSettings { agent_radius: RADIUS, drop_height, ..BakeSettings::default() };
        table.row([name.into()].into_iter().chain(town(&settings, options)?));
    }
    println!(
        "{table}\nCaves of {0}x{0} cells, and that town. Each change is timed with the repair of both modes' indexes.\n",
        2 * options.size
    );
    let mut table = Table::new(&["Change"], &["Edit", "Repair", "A fresh build", "Over that"]);
    caves(options, &mut table)?;
    chunk(options, &mut table)?;
    print!("{table}");
    let map = Map::new(256, 256)?;
    let (made, time) =
        timed(|| map.resize(Rect::new(-8192, -8192, 16_384, 16_384), 0).and_then(|()| prepare(&map)));
    made?;
    let megabytes = map.memory_info()?.total as f64 / 1e6;
    println!(
        "\nAn island of 256x256 in 16384x16384 of empty space takes {} and {megabytes:.0} MB.",
        format_time(time)
    );
    Ok(())
}

fn prepare(map: &Map) -> wayfield::Result<()> {
    [Mode::Fast, Mode::Optimal].into_iter().try_for_each(|mode| map.prepare(0, mode))
}

fn rebuild(map: &Map) -> wayfield::Result<()> {
    [Mode::Fast, Mode::Optimal]
        .into_iter()
        .try_for_each(|mode| map.release(0, mode))
        .and_then(|()| prepare(map))
}

/// The best of three changes, each of a prepared map.
fn measure(name: &str, map: &Map, mut change: impl FnMut() -> wayfield::Result<()>) -> Result<[String; 5]> {
    let (fresh, mut best) = (best_of(2, || rebuild(map)), [Duration::MAX; 2]);
    for _ in 0..3 {
        let ((edited, edit), (repaired, repair)) = (timed(&mut change), timed(|| map.refresh()));
        edited.and(repaired)?;
        best = [best[0].min(edit), best[1].min(repair)];
    }
    let [edit, repair] = best.map(format_time);
    Ok([name.into(), edit, repair, format_time(fresh), format_ratio(ratio(fresh, best[0] + best[1]))])
}

fn caves(options: &Options, table: &mut Table) -> Result<()> {
    let side = 2 * options.size;
    let terrain = Family::Caves.generate(side, options.seed);
    let map = terrain.map(&MapDesc::default())?;
    let columns: Vec<_> = terrain.cells.chunks(side as usize).flat_map(|row| &row[..64]).copied().collect();
    let fill = |x| map.set_terrain(Rect::new(x, 0, 64, side), &columns);
    table.row(measure("Scroll by 64 columns", &map, || map.scroll(64, 0, 0).and_then(|()| fill(side - 64)))?);
    table.row(measure("Move the bounds by 64 columns", &map, || {
        let old = map.bounds();
        map.resize(Rect { x: old.x + 64, ..old }, 0).and_then(|()| fill(old.x + side))
    })?);
    table.row(measure("Add a chunk of 64x64 on the north", &map, || {
        let old = map.bounds();
        map.resize(Rect { y: old.y - 64, height: old.height + 64, ..old }, 0)?;
        map.set_terrain(Rect::new(old.x, old.y - 64, 64, 64), &columns[..64 * 64])
    })?);
    Ok(())
}

fn chunk(options: &Options, table: &mut Table) -> Result<()> {
    let (geometry, side) = (Scenery::town(PLOTS, options.seed).geometry(), PLOT * PLOTS as f32);
    let strip = |from: f32, to: f32| Aabb::new(Point3::new(from, 0.0, 0.0), Point3::new(to, 10.0, side));
    let (settings, mut west) = (BakeSettings { agent_radius: RADIUS, ..BakeSettings::default() }, 48.0);
    let map = Map::new_level(&settings, &geometry, Some(strip(west, side)))?;
    map.bake(&geometry, None)?;
    table.row(measure("Add and bake 16 m on the town's west", &map, || {
        west -= 16.0;
        map.resize_level(strip(west, side)).and_then(|()| map.bake(&geometry, Some(strip(west, west + 16.0))))
    })?);
    Ok(())
}

fn town(settings: &BakeSettings, options: &Options) -> Result<[String; 8]> {
    let (geometry, rng) = (Scenery::town(PLOTS, options.seed).geometry(), &mut Rng::with_seed(options.seed));
    let map = Map::new_level(settings, &geometry, None)?;
    let (baked, bake) = timed(|| map.bake(&geometry, None));
    baked?;
    let prepare = best_of(2, || map.release(0, Mode::Fast).and_then(|()| map.prepare(0, Mode::Fast)));
    let regions = best_of(2, || map.release(0, Mode::Optimal).and_then(|()| map.prepare(0, Mode::Optimal)));
    let mut anywhere = || {
        let [x, z] = [(); 2].map(|()| rng.f32() * PLOT * PLOTS as f32);
        Point3::new(x, f32::from(rng.u8(..4)) * STOREY, z)
    };
    let (mut query, mut path, mut times, mut excesses) =
        (Query::new(), Path::new(), [Duration::ZERO; 2], Vec::new());
    while excesses.len() < options.queries {
        let ends = [anywhere(), anywhere()];
        let (Some(start), Some(goal)) = (map.locate(0, ends[0], 0.0)?, map.locate(0, ends[1], 0.0)?) else {
            continue;
        };
        let request = PathRequest::new(start.cell, goal.cell);
        let fast = query.find_path(&map, &request)?;
        if fast.outcome == Outcome::Found {
            let smooth = SmoothRequest { radius: RADIUS, ..SmoothRequest::between(ends[0], ends[1]) };
            times[0] += best_of(3, || query.find_path(&map, &request));
            times[1] += best_of(3, || query.find_smooth_path(&map, &smooth, &mut path));
            let best = query.find_path(&map, &PathRequest { mode: Mode::Optimal, ..request })?;
            excesses.push(100.0 * (fast.cost / best.cost - 1.0));
        }
    }
    let mut repairs = Vec::new();
    for _ in 0..15 {
        let Point3 { x, z, .. } = anywhere();
        map.add_obstacle(&Obstacle::blocking(Shape {
            heights: Some([0.0, 1.0]),
            ..Shape::circle(Point::new(x, z), 0.7)
        }))?;
        repairs.push(timed(|| map.refresh()).1);
    }
    let [cells, smooth] = times.map(|time| format_time(time / options.queries as u32));
    Ok([
        format_time(bake),
        format_time(prepare),
        format_time(regions),
        cells,
        smooth,
        format!("{:.2}%", excesses.iter().sum::<f64>() / options.queries as f64),
        format!("{:.1}%", excesses.into_iter().fold(0.0, f64::max)),
        format_time(median(repairs)),
    ])
}
