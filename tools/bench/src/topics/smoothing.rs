//! How near smooth paths come to the shortest, and what pulling and curving cost beside the fast search.

use std::time::Duration;
use wayfield::{Curve, MapDesc, Mode, Outcome, Path, PathRequest, Query, SmoothRequest};
use wayfield_bench::{
    Options, Result, Scene, Table, Yardstick, best_of, ensure, format_ratio, format_time, median, ratio,
    timed,
};
use wayfield_scenes::Family;
use wayfield_scenes::any_angle::{AnyAngleSet, Row};

const RUNS: usize = 5;

const QUALITY: &str = "\
Excess is the mean length of a smooth path over the true shortest at any angle, and Worst is the greatest.
Unpulled is the excess of the fast path of cells. The maps are Nathan Sturtevant's (Moving AI Lab); the
lengths are from AntoxaBarin's runs of Harabor's Anya, and from the Grid-based Path Planning Competition.";

const SPEED: &str = "\
Times are medians over the queries, each the best of several runs. Pull is smoothing the search's turning points,
and Share is its total over the search's. Both is the one call from world positions to a smooth path. Curve is
the default spline, kept clear of walls. Saved is the mean fall in cost. Every path is checked against the map.";

fn quality(set: &AnyAngleSet) -> Result<[String; 7]> {
    let (query, path, raw) = (&mut Query::new(), &mut Path::new(), &mut Path::new());
    let (mut unpulled, mut fast, mut optimal, mut worst) = (0.0, 0.0, 0.0, 0.0f64);
    for &Row { start, goal, length: shortest } in &set.rows {
        let mut excess = |mode| {
            query.find_smooth_path(
                &set.map,
                &SmoothRequest { mode, ..SmoothRequest::new(start, goal) },
                path,
            )?;
            let is_right =
                path.check(&set.map, 0)?.first_failure.is_none() && path.length() > shortest - 1e-4;
            ensure!(is_right, "the path from {start} to {goal} on {} is wrong", set.name);
            Ok(path.length() / shortest - 1.0)
        };
        optimal += excess(Mode::Optimal)?;
        let excess = excess(Mode::Fast)?;
        (fast, worst) = (fast + excess, worst.max(excess));
        raw.set_from_query(query, &set.map, 0, Some(start), Some(goal))?;
        unpulled += raw.length() / shortest - 1.0;
    }
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let [unpulled, fast, optimal] = [unpulled, fast, optimal].map(|sum| percent(sum / set.rows.len() as f64));
    Ok([
        set.name.into(),
        set.family.into(),
        set.rows.len().to_string(),
        unpulled,
        fast,
        percent(worst),
        optimal,
    ])
}

fn speed(scene: &Scene, options: &Options) -> Result<[String; 7]> {
    let map = &scene.terrain.map(&MapDesc::default())?;
    let (query, path, raw) = (&mut Query::new(), &mut Path::new(), &mut Path::new());
    let (mut searches, mut pulls, mut wholes, mut curves, mut saved) = (vec![], vec![], vec![], vec![], 0.0);
    for (start, goal) in scene.pairs(&mut Yardstick::new(map, 0)?, options) {
        let cells = PathRequest::new(start, goal);
        if query.find_path(map, &cells)?.outcome != Outcome::Found {
            continue;
        }
        let request = SmoothRequest::new(map.cell_to_world(start)?, map.cell_to_world(goal)?);
        searches.push(best_of(RUNS, || query.find_path(map, &cells)));
        wholes.push(best_of(RUNS, || query.find_smooth_path(map, &request, path)));
        raw.set_from_query(query, map, 0, None, None)?;
        let (mut pull, mut curve) = (Duration::MAX, Duration::MAX);
        for _ in 0..RUNS {
            path.set_points(raw.points().iter().copied())?;
            let (pulled, time) = timed(|| path.smooth(map, 0, 0.0));
            pull = pulled.map(|()| pull.min(time))?;
        }
        let cost = path.check(map, 0)?.cost;
        ensure!(
            cost <= raw.cost() * (1.0 + 1e-4),
            "smoothing made {start} to {goal} on {} costlier",
            scene.name
        );
        saved += 1.0 - cost / raw.cost();
        for _ in 0..RUNS {
            raw.set_points(path.points().iter().copied())?;
            let (curved, time) = timed(|| raw.curve(map, 0, 0.0, &Curve::default()));
            curve = curved.map(|()| curve.min(time))?;
        }
        ensure!(raw.cost().is_finite(), "the curve from {start} to {goal} on {} is blocked", scene.name);
        pulls.push(pull);
        curves.push(curve);
    }
    ensure!(!pulls.is_empty(), "no query on {} has a path", scene.name);
    let share = format_ratio(ratio(pulls.iter().sum(), searches.iter().sum()));
    let saved = format!("{:.1}%", 100.0 * saved / pulls.len() as f64);
    let [search, pull, both, curve] =
        [searches, pulls, wholes, curves].map(|times| format_time(median(times)));
    Ok([scene.name.clone(), search, pull, share, both, curve, saved])
}

pub fn run(options: &Options) -> Result<()> {
    if let Ok(sets) = AnyAngleSet::all().map_err(|why| println!("Quality is not measured: {why}.\n")) {
        let mut table =
            Table::new(&["Map", "Family"], &["Paths", "Unpulled", "Excess", "Worst", "Excess, optimal mode"]);
        for set in sets {
            table.row(quality(&set?)?);
        }
        println!("{QUALITY}\n\n{table}");
    }
    let mut table = Table::new(&["Map"], &["Search", "Pull", "Share", "Both", "Curve", "Saved"]);
    let scenes = options.scenes(&Family::ALL)?;
    let with_costs: Vec<_> = scenes.iter().take(3).map(|scene| scene.with_costs(options.seed)).collect();
    for scene in scenes.iter().chain(&with_costs) {
        table.row(speed(scene, options)?);
    }
    println!("{SPEED}\n\n{table}");
    Ok(())
}
