//! Preparing and searching a large level, and growing maps and levels.

use std::time::Duration;
use wayfield::{
    BakeSettings, Map, Mode, Obstacle, Outcome, Path, PathRequest, Point, Point3, Query, Shape, SmoothRequest,
};
use wayfield_bench::{Options, Result, Table, best_of, format_time, median, timed};
use wayfield_scenes::{PLOT, Rng, STOREY, Scenery};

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
    print!("{table}");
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
