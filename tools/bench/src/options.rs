//! The options that every topic takes.

use crate::Scene;
use crate::scene::read_folder;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use wayfield::MAX_CELLS;
use wayfield_scenes::Family;

const USAGE: &str = "\
Usage: cargo xtask bench [TOPIC] [OPTIONS]

  --maps FOLDER  Use the Moving AI .map files in and below FOLDER, with the queries of any .map.scen
  --size CELLS   The side of generated maps [1024]
  --queries N    Queries on each map [120]
  --seed N       The seed of generated maps and queries [1]";

/// What the command line asked for.
pub struct Options {
    /// A folder of maps to use in place of generated ones.
    pub maps: Option<PathBuf>,
    /// The side of generated maps.
    pub size: i32,
    /// How many queries to make on each map.
    pub queries: usize,
    /// The seed of all that is generated.
    pub seed: u64,
}

impl Options {
    /// Reads the command line. `--help` ends the program.
    pub fn from_args() -> Result<Self> {
        let mut arguments = pico_args::Arguments::from_env();
        if arguments.contains(["-h", "--help"]) {
            println!("{USAGE}");
            std::process::exit(0);
        }
        let options = Self {
            maps: arguments.opt_value_from_str("--maps")?,
            size: arguments.opt_value_from_str("--size")?.unwrap_or(1024),
            queries: arguments.opt_value_from_str("--queries")?.unwrap_or(120),
            seed: arguments.opt_value_from_str("--seed")?.unwrap_or(1),
        };
        let (unknown, largest) = (arguments.finish(), MAX_CELLS.isqrt() as i32);
        ensure!(unknown.is_empty(), "{unknown:?} is not an option\n\n{USAGE}");
        ensure!((64..=largest).contains(&options.size), "--size must be from 64 to {largest}");
        ensure!(options.queries > 0, "--queries must be at least 1");
        Ok(options)
    }

    /// The maps of the folder if one was given, or else one of each of `families`.
    pub fn scenes(&self, families: &[Family]) -> Result<Vec<Scene>> {
        self.scenes_of_two_sizes(families, &[])
    }

    /// The same, followed by generated maps of half the side. The public benchmarks' rooms, mazes and noise are
    /// half the size of their largest game maps, too.
    pub fn scenes_of_two_sizes(&self, full: &[Family], halved: &[Family]) -> Result<Vec<Scene>> {
        let of_side = |side| move |&family: &Family| Scene::generated(family, side, self.seed);
        let generated = full.iter().map(of_side(self.size)).chain(halved.iter().map(of_side(self.size / 2)));
        self.maps.as_deref().map_or_else(|| Ok(generated.collect()), read_folder)
    }
}
