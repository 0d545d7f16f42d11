//! The options that every topic takes.

use crate::{MapFolder, Scene};
use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use std::path::PathBuf;
use wayfield::MAX_CELLS;
use wayfield_scenes::Family;

/// What the command line asked for.
#[derive(clap::Args)]
pub struct Options {
    /// Use the Moving AI maps in and below this folder, with the queries of their scenario files
    #[arg(long, value_name = "FOLDER")]
    pub maps: Option<PathBuf>,
    /// The side of generated maps
    #[arg(long, value_name = "CELLS", default_value_t = 1024)]
    #[arg(value_parser = clap::value_parser!(i32).range(64..=MAX_CELLS.isqrt() as i64))]
    pub size: i32,
    /// Queries on each map; `headline` makes 300 by default
    #[arg(long, value_name = "N", default_value_t = 120, default_value_if("topic", "headline", "300"))]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub queries: usize,
    /// The seed of generated maps, costs and queries
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Options {
    /// The maps of the folder if one was given, or else one of each of `families`.
    pub fn scenes(&self, families: &[Family]) -> Result<Vec<Scene>> {
        self.scenes_of_two_sizes(families, &[])
    }

    /// The same, followed by generated maps of half the side. The public benchmarks' rooms, mazes and noise are
    /// half the size of their largest game maps, too.
    pub fn scenes_of_two_sizes(&self, full: &[Family], halved: &[Family]) -> Result<Vec<Scene>> {
        let of_side = |side| move |&family: &Family| Scene::generated(family, side, self.seed);
        let generated = full.iter().map(of_side(self.size)).chain(halved.iter().map(of_side(self.size / 2)));
        self.maps
            .as_deref()
            .map_or_else(|| Ok(generated.collect()), |folder| MapFolder::list(folder)?.scenes())
    }
}
