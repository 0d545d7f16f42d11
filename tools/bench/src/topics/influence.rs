//! Each operation on an influence layer, beside a plain copy of its values.

use std::time::Duration;
use wayfield::{Blend, Influence, InfluenceSource, MapDesc, StampOptions};
use wayfield_bench::{Options, Result, Scene, Table, best_of, ensure, format_ratio, format_time, ratio};
use wayfield_scenes::{Family, Rng};

const SOURCES: usize = 1000;
const RADIUS: f32 = 12.0;
const RUNS: usize = 9;

pub fn run(options: &Options) -> Result<()> {
    println!("# Influence maps\n\nThe best of {RUNS} runs. A stamp is {SOURCES} sources of radius {RADIUS}.");
    println!("Copies is the time over that of copying the layer's values once.");
    for scene in options.scenes(&[Family::Country, Family::Rooms])? {
        print!("\n## {}\n\n{}", scene.name, operations(&scene, options.seed)?);
    }
    Ok(())
}

fn best_time(mut work: impl FnMut() -> wayfield::Result<()>) -> Result<Duration> {
    work()?;
    Ok(best_of(RUNS, work))
}

fn operations(scene: &Scene, seed: u64) -> Result<Table> {
    let (map, bounds) = (scene.terrain.map(&MapDesc::default())?, scene.terrain.bounds);
    let open: Vec<_> = bounds.cells().filter(|&cell| scene.terrain.at(cell) > 0).collect();
    ensure!(!open.is_empty(), "{} has no open cell", scene.name);
    let mut rng = Rng::with_seed(seed);
    let source = |_| InfluenceSource { cell: open[rng.usize(..open.len())], strength: 1.0, radius: RADIUS };
    let sources: Vec<_> = (0..SOURCES).map(source).collect();
    let (mut layer, mut room) = (Influence::new(&map)?, Influence::new(&map)?);
    let mut copy = layer.values().to_vec();
    let copying = best_time(|| layer.get(bounds, &mut copy))?;
    let mut table = Table::new(&["Operation"], &["Time", "Copies"]);
    let mut row =
        |name: &str, time| table.row([name.into(), format_time(time), format_ratio(ratio(time, copying))]);

    for (name, profile) in [("stamp, straight", None), ("stamp, walking", Some(0))] {
        let options = StampOptions { profile, blend: Blend::Max, ..StampOptions::default() };
        layer.fill(bounds, 0.0)?;
        row(name, best_time(|| layer.stamp(&map, sources.iter().copied(), &options))?);
        ensure!(sources.iter().all(|source| layer.value(source.cell) == Ok(1.0)), "{name} missed a source");
    }
    let total = |layer: &Influence| layer.values().iter().map(|&value| f64::from(value)).sum::<f64>();
    let before = total(&layer);
    row("blur", best_time(|| layer.blur(&map, None, 1.0, 1))?);
    row("blur within walls", best_time(|| layer.blur(&map, Some(0), 1.0, 1))?);
    ensure!((total(&layer) / before - 1.0).abs() < 1e-4, "blurring changed the total");
    row("obstacle distance", best_time(|| room.set_obstacle_distance(&map, 0))?);
    ensure!(
        room.values().iter().filter(|&&distance| distance >= 1.0).count() == open.len(),
        "wrong distances"
    );
    row("decay", best_time(|| layer.scale(0.9))?);
    row("weighted sum of two", best_time(|| layer.combine(Blend::Add, [(&room, 0.5), (&room, 0.25)], 0.0))?);
    let first = open[0].into();
    row(
        "edit and convert to a cost",
        best_time(|| layer.fill(first, 1.0).and(layer.to_cost(2.0).map(drop)))?,
    );
    row("cost of an unchanged layer", best_time(|| layer.to_cost(2.0).map(drop))?);
    Ok(table)
}
