//! Each representation and each classic search on the same maps, and the mesh beside the `polyanya` crate.

mod entrants;
mod peer;
mod published;

use crate::HEAP;
use entrants::{Entrant, Ready, SPACING};
use std::time::Duration;
use wayfield::{Cell, Map, MapDesc, Rect};
use wayfield_bench::{
    Options, Result, Scene, Table, Yardstick, ensure, format_ratio, format_time, geometric_mean, median,
    ratio, timed,
};
use wayfield_scenes::{Family, Terrain};

const EDITS: usize = 21;
/// The classic searches get one query in this many.
const SLOW_SHARE: usize = 6;
/// Two lengths that differ by less than this share are the same, even if one was summed in single precision.
const SAME: f64 = 1e-4;

pub fn run(options: &Options) -> Result<()> {
    println!(
        "# Representations\n\n\
        Queries run between the centres of cells in each map's largest region; all other ground is walled up.\n\
        Query is the mean time. Length is the mean excess over the shortest path at any angle, of the paths found.\n\
        Memory is the heap held after the build, with the map's cells and without a query's scratch. An edit walls\n\
        up 4x4 cells and includes all repair; the median is given. Missed counts the queries that got no path.\n\
        Waypoints are {SPACING} cells apart. The classic searches get a sixth of the queries, and iterative\n\
        deepening has its default work limit. The `polyanya` crate gets the exact outlines of the walls, and its\n\
        polygons are merged until none can be, and baked."
    );
    let mut scenes = options.scenes(&[])?;
    if options.maps.is_none() {
        let families = [Family::Caves, Family::Country, Family::Streets, Family::Rooms];
        scenes.extend(families.map(|family| Scene::generated(family, options.size / 2, options.seed)));
    }
    let (mut versus, mut leads) =
        (Table::new(&["Map"], &["Mesh", "polyanya", "Speed-up", "Its lengths that differ"]), Vec::new());
    for scene in &scenes {
        let [ours, theirs] = measure(scene, options)?;
        let differing = ours.lengths.iter().zip(&theirs.lengths).filter(|&(&a, &b)| !is_same(a, b)).count();
        leads.push(ratio(theirs.time, ours.time));
        let figures =
            [format_time(ours.time), format_time(theirs.time), format_ratio(leads[leads.len() - 1])];
        versus.row([scene.name.clone()].into_iter().chain(figures).chain([differing.to_string()]));
    }
    versus.row(["geometric mean".into(), String::new(), String::new(), format_ratio(geometric_mean(&leads))]);
    print!("\n## The mesh beside the `polyanya` crate\n\n{versus}");
    options.maps.as_deref().map_or(Ok(()), published::check)
}

fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= SAME * a
}

/// An entrant's answers. A query with no path has an infinite length.
#[derive(Clone, Default)]
struct Run {
    lengths: Vec<f64>,
    time: Duration,
}

impl Run {
    fn of(ready: &mut Ready, pairs: &[(Cell, Cell)], repeats: usize) -> Result<Self> {
        let mut run = Self::default();
        for &(start, goal) in pairs {
            let (length, first) = timed(|| ready.length(start, goal));
            run.lengths.push(length?);
            run.time +=
                (1..repeats).map(|_| timed(|| ready.length(start, goal)).1).fold(first, Duration::min);
        }
        run.time /= pairs.len() as u32;
        Ok(run)
    }
}

/// Prints a map's table, and gives the runs of the mesh and of the other crate.
fn measure(scene: &Scene, options: &Options) -> Result<[Run; 2]> {
    let mut yardstick = Yardstick::new(&scene.terrain.map(&MapDesc::default())?, 0)?;
    let mut terrain = Terrain::from_fn(scene.terrain.bounds, |_| 0);
    yardstick.largest_region().into_iter().for_each(|cell| terrain.fill(cell.into(), 1));
    let mut pairs = scene.pairs(&mut yardstick, options);
    pairs.retain(|&(start, goal)| terrain.at(start) > 0 && terrain.at(goal) > 0);
    ensure!(!pairs.is_empty(), "no query on {} lies in its largest region", scene.name);
    let shortest = Run::of(&mut Entrant::Mesh.build(&terrain, pairs[0].0)?, &pairs, 1)?.lengths;

    let mut table = Table::new(&["Way"], &["Query", "Length", "Build", "Edit", "Memory", "Missed"]);
    let mut rivals = [Run::default(), Run::default()];
    for entrant in Entrant::ALL {
        let before = HEAP.allocated();
        let (ready, build) = timed(|| entrant.build(&terrain, pairs[0].0));
        let (mut ready, bytes) = (ready?, HEAP.allocated().saturating_sub(before));
        // Edits come first, so that the answers also check the repairs.
        let edit = ready.live_map().map(|map| edit_time(map, &terrain, &pairs)).transpose()?;
        let run = match entrant {
            Entrant::Classic(..) => Run::of(&mut ready, &pairs[..pairs.len().div_ceil(SLOW_SHARE)], 1),
            _ => Run::of(&mut ready, &pairs, 2),
        }?;
        let found: Vec<_> =
            run.lengths.iter().zip(&shortest).filter(|(length, _)| length.is_finite()).collect();
        let missed = run.lengths.len() - found.len();
        let is_right = |&(&length, &least): &(&f64, &f64)| {
            is_same(least, length) || (length > least && !entrant.is_shortest())
        };
        ensure!(
            entrant == Entrant::Peer
                || (found.iter().all(is_right) && (missed == 0 || entrant.may_give_up())),
            "{} gave a wrong answer on {}",
            entrant.name(),
            scene.name
        );
        let excess =
            found.iter().map(|&(length, least)| length / least - 1.0).sum::<f64>() / found.len() as f64;
        table.row([
            entrant.name().into(),
            format_time(run.time),
            if found.is_empty() { "-".into() } else { format!("+{:.2}%", 100.0 * excess.max(0.0)) },
            format_time(build),
            edit.map_or("rebuild".into(), format_time),
            format!("{:.2} MB", bytes as f64 / 1e6),
            missed.to_string(),
        ]);
        if let Some(place) = [Entrant::Mesh, Entrant::Peer].iter().position(|&rival| rival == entrant) {
            rivals[place] = run;
        }
    }
    print!("\n## {}: {} queries\n\n{table}", scene.name, pairs.len());
    Ok(rivals)
}

/// Walls up patches where queries start, and puts each back.
fn edit_time(map: &Map, terrain: &Terrain, pairs: &[(Cell, Cell)]) -> Result<Duration> {
    let Rect { width, height, .. } = terrain.bounds;
    let (across, down, mut times) = (width.min(4), height.min(4), Vec::new());
    for (start, _) in pairs.iter().cycle().take(EDITS) {
        let rect = Rect::new(start.x.min(width - across), start.y.min(height - down), across, down);
        let (edited, time) = timed(|| map.fill_terrain(rect, 0).and_then(|()| map.refresh()));
        let old: Vec<u8> = rect.cells().map(|cell| terrain.at(cell)).collect();
        edited.and_then(|()| map.set_terrain(rect, &old)).and_then(|()| map.refresh())?;
        times.push(time);
    }
    Ok(median(times))
}
