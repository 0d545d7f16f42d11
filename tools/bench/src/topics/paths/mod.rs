//! Paths in both modes, with and without terrain costs, beside three other crates.

mod peers;

use crate::HEAP;
use peers::{Astar, Hierarchical, JumpPoints};
use std::time::Duration;
use wayfield::{Diagonals, Kernel, MapDesc, Mode, Profile};
use wayfield_bench::{
    Finder, Options, Race, Result, Scene, Table, Trial, Wayfield, Yardstick, edit_times, format_time, median,
    timed,
};
use wayfield_scenes::{Family, Terrain, with_kernel};

const EDITS: usize = 21;
/// Finders that take milliseconds get one query in this many.
const SLOW_SHARE: usize = 5;

const METHOD: &str = "\
Speed-up is over a plain A* with a binary heap, on the same queries. Excess is the mean cost over the optimum,
and Worst is the greatest. An edit walls up 4x4 cells and includes all repair; the median is given. Bytes are
the heap held for each cell after the build. Every path is walked; Wrong counts missing and illegal ones.
The other crates get a fifth of the queries, as does optimal mode where there are costs.

† cuts corners, so it is measured against an A* that does too. grid_pathfinding has no terrain costs.
hierarchical_pathfinding (chunks of 32) prices a diagonal step as a straight one, which adds to its excess.";

#[derive(Clone, Copy, PartialEq)]
enum Entrant {
    Ours(Mode, Kernel),
    Astar,
    JumpPoints,
    Hierarchical,
}

impl Entrant {
    fn all(costs: bool) -> impl Iterator<Item = Self> {
        let ours = [Mode::Fast, Mode::Optimal]
            .into_iter()
            .flat_map(|mode| Kernel::available().iter().rev().map(move |&kernel| Self::Ours(mode, kernel)));
        ours.chain([Self::Astar, Self::JumpPoints, Self::Hierarchical])
            .filter(move |&entrant| !costs || entrant != Self::JumpPoints)
    }

    fn name(self) -> String {
        match self {
            Self::Ours(mode, kernel) => format!("wayfield {mode:?}, {kernel:?}").to_lowercase(),
            Self::Astar => "pathfinding".into(),
            Self::JumpPoints => "grid_pathfinding †".into(),
            Self::Hierarchical => "hierarchical_pathfinding †".into(),
        }
    }

    fn build(self, terrain: &Terrain) -> Result<Box<dyn Finder>> {
        Ok(match self {
            Self::Ours(mode, _) => Box::new(Wayfield::new(
                terrain.map(&MapDesc { unprepared: true, ..MapDesc::default() })?,
                mode,
            )?),
            Self::Astar => Box::new(Astar(terrain.clone())),
            Self::JumpPoints => Box::new(JumpPoints::new(terrain)),
            Self::Hierarchical => Box::new(Hierarchical::new(terrain)),
        })
    }
}

pub fn run(options: &Options) -> Result<()> {
    let scenes = options.scenes_of_two_sizes(
        &[Family::Caves, Family::Country, Family::Streets],
        &[Family::Rooms, Family::Maze, Family::Noise],
    )?;
    println!("# Paths\n\n{METHOD}");
    for costs in [false, true] {
        let mut races = vec![Vec::new(); Entrant::all(costs).count()];
        for scene in &scenes {
            let scene = if costs { &scene.with_costs(options.seed) } else { scene };
            races.iter_mut().zip(measure(scene, costs, options)?).for_each(|(all, race)| all.push(race));
        }
        let mut table = Table::new(&["Finder"], &Race::HEADINGS);
        for (entrant, races) in Entrant::all(costs).zip(races) {
            table.row([entrant.name()].into_iter().chain(Race::mean(&races).figures()));
        }
        print!("\n## Means over all maps, {} costs\n\n{table}", if costs { "with" } else { "without" });
    }
    Ok(())
}

/// Prints a map's table, and gives each entrant's race.
fn measure(scene: &Scene, costs: bool, options: &Options) -> Result<Vec<Race>> {
    let terrain = &scene.terrain;
    let yardstick = |diagonals| {
        let profile = Profile { diagonals, ..Profile::default() };
        Yardstick::new(&terrain.map(&MapDesc { profile, ..MapDesc::default() })?, 0)
    };
    let (mut strict, mut cutting) = (yardstick(Diagonals::Strict)?, yardstick(Diagonals::Always)?);
    let all = scene.trials(&mut strict, options)?;
    let few = &all[..all.len().div_ceil(SLOW_SHARE)];
    let few_cutting: Vec<Trial> =
        few.iter().filter_map(|trial| cutting.trial(trial.start, trial.goal)).collect();

    let mut table =
        Table::new(&["Finder"], &[&Race::HEADINGS[..], &["Build", "Edit", "Bytes", "Wrong"]].concat());
    table.row([
        "plain A*".into(),
        format_time(all.iter().map(|trial| trial.time).sum::<Duration>() / all.len() as u32),
    ]);
    let mut enter = |entrant: Entrant| -> Result<Race> {
        let before = HEAP.allocated();
        let (finder, build) = timed(|| entrant.build(terrain));
        let (mut finder, bytes) = (finder?, HEAP.allocated().saturating_sub(before));
        // Edits come first, so that the answers also check the repairs.
        let starts = all.iter().cycle().take(EDITS).map(|trial| trial.start);
        let edit = median(edit_times(&mut *finder, terrain, starts)?);
        let race = match entrant {
            Entrant::Ours(Mode::Optimal, _) if costs => Race::run(&mut *finder, few, &strict),
            Entrant::Ours(..) => Race::run(&mut *finder, &all, &strict),
            Entrant::Astar => Race::run(&mut *finder, few, &strict),
            Entrant::JumpPoints | Entrant::Hierarchical => Race::run(&mut *finder, &few_cutting, &cutting),
        }?;
        if matches!(entrant, Entrant::Ours(..)) {
            race.require_right(&scene.name)?;
        }
        let bytes = format!("{:.1}", bytes as f64 / terrain.cells.len() as f64);
        let upkeep = [format_time(build), format_time(edit), bytes, race.wrong.len().to_string()];
        table.row([entrant.name()].into_iter().chain(race.figures()).chain(upkeep));
        Ok(race)
    };
    let races = Entrant::all(costs).map(|entrant| match entrant {
        Entrant::Ours(_, kernel) => with_kernel(kernel, || enter(entrant)),
        _ => enter(entrant),
    });
    let races = races.collect::<Result<_>>()?;
    print!("\n## {}: {} queries\n\n{table}", scene.name, all.len());
    Ok(races)
}
