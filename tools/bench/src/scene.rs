//! Maps to measure on, and the queries to ask of them.

use crate::{Options, Trial, Yardstick};
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use wayfield::Cell;
use wayfield_scenario::{Scenario, Step};
use wayfield_scenes::{Family, Rng, Terrain, files_below, read_map};

/// A named map.
#[derive(Clone)]
pub struct Scene {
    /// What tables call it.
    pub name: String,
    /// Its cells.
    pub terrain: Terrain,
    /// The starts and goals of its scenario file, if it has one.
    pub listed: Vec<(Cell, Cell)>,
}

impl Scene {
    /// A generated map.
    pub fn generated(family: Family, side: i32, seed: u64) -> Self {
        let name = format!("{family:?} {side}²").to_lowercase();
        Self { name, terrain: family.generate(side, seed), listed: Vec::new() }
    }

    /// The same walls and queries, with terrain costs on the open ground.
    pub fn with_costs(&self, seed: u64) -> Self {
        Self {
            name: format!("{}, costs", self.name),
            terrain: self.terrain.with_costs(seed),
            listed: self.listed.clone(),
        }
    }

    /// Starts and goals on open cells, in random order. They are spread evenly through the scenario file, whose
    /// rows go from short to long, or else drawn from the largest open region.
    pub fn pairs(&self, yardstick: &mut Yardstick, options: &Options) -> Vec<(Cell, Cell)> {
        let rng = &mut Rng::with_seed(options.seed);
        let mut listed = self.listed.clone();
        listed.retain(|&(start, goal)| start != goal && yardstick.is_open(start) && yardstick.is_open(goal));
        if !listed.is_empty() {
            let count = options.queries.min(listed.len());
            let mut spread: Vec<_> = (0..count).map(|at| listed[at * listed.len() / count]).collect();
            rng.shuffle(&mut spread);
            return spread;
        }
        let region = yardstick.largest_region();
        let mut pair = || rng.choice(&region).copied().zip(rng.choice(&region).copied());
        (0..options.queries).filter_map(|_| pair()).filter(|(start, goal)| start != goal).collect()
    }

    /// Those of [`Self::pairs`] that have a path, as the yardstick answers them.
    pub fn trials(&self, yardstick: &mut Yardstick, options: &Options) -> Result<Vec<Trial>> {
        let pairs = self.pairs(yardstick, options);
        let trials: Vec<Trial> =
            pairs.into_iter().filter_map(|(start, goal)| yardstick.trial(start, goal)).collect();
        ensure!(!trials.is_empty(), "no query on {} has a path", self.name);
        Ok(trials)
    }
}

/// The Moving AI maps and scenarios in and below a folder. They come in separate archives, so may lie apart.
pub struct MapFolder {
    /// The `.map` files, sorted.
    pub maps: Vec<PathBuf>,
    scenarios: Vec<PathBuf>,
}

impl MapFolder {
    /// Finds the files, and reads none.
    pub fn list(folder: &Path) -> Result<Self> {
        let maps = files_below(folder, "map")?;
        ensure!(!maps.is_empty(), "there is no .map file in or below {}", folder.display());
        Ok(Self { maps, scenarios: files_below(folder, "scen")? })
    }

    /// Reads every map.
    pub fn scenes(&self) -> Result<Vec<Scene>> {
        self.maps.iter().map(|file| self.scene(file)).collect()
    }

    /// Reads `NAME.map`, and the nearest `NAME.map.scen` that is for a map of its size, as sets reuse names.
    pub fn scene(&self, file: &Path) -> Result<Scene> {
        let map = read_map(file)?;
        let (bounds, name) = (map.bounds(), file.file_stem().unwrap_or_default().display().to_string());
        let mut scene = Scene { name, terrain: Terrain::from_fn(bounds, |_| 0), listed: Vec::new() };
        map.terrain(bounds, &mut scene.terrain.cells)?;
        let mut named: Vec<_> =
            self.scenarios.iter().filter(|it| it.file_stem() == file.file_name()).collect();
        named.sort_by_key(|it| Reverse(it.iter().zip(file).take_while(|(a, b)| a == b).count()));
        for scenario in named {
            let scenario = Scenario::read(scenario, Some(file))?;
            if matches!(scenario.steps[0].1, Step::Open { size, .. } if size == [bounds.width, bounds.height])
            {
                scene.listed = scenario.questions().map(|question| question.ends.into()).collect();
                break;
            }
        }
        Ok(scene)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// A folder of files, in which each map is an open row of 9 cells.
    fn unpacked(maps: &[&str], others: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let maps = maps.iter().map(|&name| (name, "type octile\nheight 1\nwidth 9\nmap\n.........\n"));
        for (name, text) in maps.chain(others.iter().copied()) {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(&file, text)).unwrap();
        }
        folder
    }

    #[test]
    fn a_map_gets_the_nearest_scenario_of_its_name_and_size() {
        let folder = unpacked(
            &["x-map/a.map", "x-map/b.map", "y/a.map"],
            &[
                ("__MACOSX/._a.map", "metadata"),
                ("big-scen/a.map.scen", "version 1\n0 a.map 90 10 0 0 1 0 1"),
                ("x-scen/a.map.scen", "version 1\r\n0\tmy maps/a.map\t9\t1\t1\t0\t3\t0\t2\r\n\r\n"),
                ("y/a.map.scen", "version 1\n0 a.map 9 1 4 0 5 0 1"),
            ],
        );
        let scenes = MapFolder::list(folder.path()).unwrap().scenes().unwrap();
        let pair = |start, goal| vec![(Cell::new(start, 0), Cell::new(goal, 0))];
        let listed: Vec<_> = scenes.into_iter().map(|scene| scene.listed).collect();
        assert_eq!(listed, [pair(1, 3), Vec::new(), pair(4, 5)]);
    }

    #[test]
    fn a_faulty_scenario_names_its_line() {
        let folder = unpacked(&["a.map"], &[("a.map.scen", "version 1\n\n0 a.map 9 9 1")]);
        let error = MapFolder::list(folder.path()).unwrap().scenes().err().unwrap();
        assert!(error.to_string().contains("a.map.scen:3: "), "{error}");
    }

    #[test]
    fn queries_are_spread_through_the_scenario() {
        let rows: String = (1..9).map(|goal| format!("0 a.map 9 1 0 0 {goal} 0 {goal}\n")).collect();
        let folder = unpacked(&["a.map"], &[("a.map.scen", &rows)]);
        let scene = &MapFolder::list(folder.path()).unwrap().scenes().unwrap()[0];
        let yardstick = &mut Yardstick::new(&scene.terrain.map(&Default::default()).unwrap(), 0).unwrap();
        let pairs = scene.pairs(yardstick, &Options { maps: None, size: 64, queries: 4, seed: 1 });
        let mut goals: Vec<_> = pairs.iter().map(|(_, goal)| goal.x).collect();
        goals.sort_unstable();
        assert_eq!(goals, [1, 3, 5, 7]);
    }
}
