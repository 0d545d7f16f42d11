//! Cell groups: the quality of whole runs, and the time of their steps.

use std::time::Duration;
use wayfield::{Diagonals, PlanLimits};
use wayfield_bench::{Options, Result, Table, ensure, format_time, median, timed};
use wayfield_scenes::{Family, Instance, Rng};

const RUNS: usize = 3;
const EDITS: usize = 40;
/// Scenarios of the optional data, with a number of units and the ratio of LaCAM2's first solution.
const PUBLIC: [(&str, usize, &str); 4] = [
    ("random-32-32-10-random-1", 100, "1.41"),
    ("random-32-32-10-random-1", 400, "2.30"),
    ("warehouse-20-40-10-2-2-10000agents-1", 1000, "1.37"),
    ("warehouse-20-40-10-2-2-10000agents-1", 10_000, "2.33"),
];

pub fn run(options: &Options) -> Result<()> {
    println!(
        "# Cell groups\n\nEach unit has a goal of its own, and all set out at once. A referee replays each run."
    );
    println!("Cost is the sum of the steps until each arrives for good, over that of each alone.");
    println!(
        "Times are from the best of {RUNS} runs of a new group, so the mean step includes all planning."
    );
    println!("After an edit is the median step after a random cell is walled, early in a run.\n");
    let figures = [
        "Units",
        "Steps",
        "Cost",
        "LaCAM2",
        "Mean step",
        "Median step",
        "First step",
        "After an edit",
        "Memory",
    ];
    let (mut table, rng) = (Table::new(&["Map"], &figures), &mut Rng::with_seed(options.seed));
    for (scenario, count, peer) in PUBLIC {
        match Instance::public(scenario, count) {
            Ok(instance) => table.row(measure(scenario, peer, instance, rng)?),
            Err(why) => println!("Left out {scenario}: {why}\n"),
        }
    }
    let side = options.size / 4;
    for family in [Family::Country, Family::Caves] {
        let (terrain, count) = (family.generate(side, options.seed), (side * side / 128) as usize);
        let instance = Instance::scattered(&terrain, Diagonals::Strict, count, rng)?;
        table.row(measure(&format!("{family:?} {side}², eight neighbours"), "", instance, rng)?);
    }
    print!("{table}");
    Ok(())
}

fn measure(name: &str, peer: &str, mut instance: Instance, rng: &mut Rng) -> Result<[String; 10]> {
    let (map, count) = (&instance.world.map, instance.units.len());
    let plan = instance.group()?.plan(map, PlanLimits { steps: 10_000, work: u64::MAX })?;
    ensure!(plan.arrived as usize == count, "only {} of {count} units arrive in {name}", plan.arrived);
    let cost = instance.replay(&plan)? as f64 / instance.lower_bound() as f64;
    let (mut runs, mut bytes) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let (mut group, mut times) = (instance.group()?, Vec::new());
        for step in 0..plan.steps {
            let (stepped, time) = timed(|| group.step(map));
            times.push(stepped.map(|_| time)?);
            bytes = if step % 16 == 0 { group.bytes_in_use().max(bytes) } else { bytes };
        }
        runs.push(times);
    }
    let times = runs.into_iter().min_by_key(|times| times.iter().sum::<Duration>()).unwrap_or_default();
    let (mean, first) = (times.iter().sum::<Duration>() / plan.steps, times[0]);
    Ok([
        name.into(),
        count.to_string(),
        plan.steps.to_string(),
        format!("{cost:.2}"),
        peer.into(),
        format_time(mean),
        format_time(median(times)),
        format_time(first),
        format_time(step_after_an_edit(&mut instance, rng)?),
        format!("{:.1} MB", bytes as f64 / 1e6),
    ])
}

fn step_after_an_edit(instance: &mut Instance, rng: &mut Rng) -> Result<Duration> {
    let (mut group, mut times) = (instance.group()?, Vec::new());
    group.step(&instance.world.map)?;
    for _ in 0..EDITS {
        if let Some(cell) = instance.world.random_open_cell(rng, 0) {
            instance.world.fill(cell.into(), 0);
        }
        let (stepped, time) = timed(|| group.step(&instance.world.map));
        times.push(stepped.map(|_| time)?);
    }
    Ok(median(times))
}
