//! Timing a pathfinder on the yardstick's trials, and checking what it answers.

use crate::{Trial, Yardstick, format_ratio, format_time, geometric_mean, ratio, timed};
use anyhow::{Result, ensure};
use std::hint::black_box;
use std::time::Duration;
use wayfield::{Cell, Map, Mode, PathRequest, Query, Rect};
use wayfield_scenes::{Terrain, same_cost};

/// The trials are timed up to this many times, and the best time counts.
const PASSES: usize = 3;
/// A pass this long gains nothing from a warm cache, and is not repeated.
const LONG_PASS: Duration = Duration::from_millis(250);
const EDIT_SIDE: i32 = 4;
/// Fast mode promises the optimum up to this cost.
const ALWAYS_OPTIMAL: f64 = 32.0;

/// A pathfinder that holds a map.
pub trait Finder {
    /// Adds every cell of a path to `cells`, both ends included, or nothing if it finds none.
    fn find(&mut self, start: Cell, goal: Cell, cells: &mut Vec<Cell>) -> Result<()>;
    /// Sets the terrain of a rectangle, and does all the repair that it causes.
    fn edit(&mut self, rect: Rect, terrain: &[u8]) -> Result<()>;
    /// Whether the path just found, which costs `cost`, keeps the finder's own promises.
    fn accepts(&self, cost: f64, optimum: f64) -> bool;
}

/// This library, in one mode, for profile 0.
pub struct Wayfield {
    map: Map,
    mode: Mode,
    query: Query,
    reported_cost: f64,
}

impl Wayfield {
    /// Builds the mode's index.
    pub fn new(map: Map, mode: Mode) -> Result<Self> {
        map.prepare(0, mode)?;
        Ok(Self { map, mode, query: Query::new(), reported_cost: 0.0 })
    }

    /// The map that it searches.
    pub fn map(&self) -> &Map {
        &self.map
    }
}

impl Finder for Wayfield {
    fn find(&mut self, start: Cell, goal: Cell, cells: &mut Vec<Cell>) -> Result<()> {
        let request = PathRequest { mode: self.mode, ..PathRequest::new(start, goal) };
        self.reported_cost = self.query.find_path(&self.map, &request)?.cost;
        self.query.cells().for_each(|cell| cells.push(cell));
        Ok(())
    }

    fn edit(&mut self, rect: Rect, terrain: &[u8]) -> Result<()> {
        self.map.set_terrain(rect, terrain)?;
        Ok(self.map.refresh()?)
    }

    fn accepts(&self, cost: f64, optimum: f64) -> bool {
        let may_exceed = self.mode == Mode::Fast && optimum > ALWAYS_OPTIMAL;
        same_cost(cost, self.reported_cost) && (same_cost(cost, optimum) || (may_exceed && cost > optimum))
    }
}

/// How a finder did on some trials.
#[derive(Clone, Debug)]
pub struct Race {
    /// The mean time of a query, with its cells written out.
    pub time: Duration,
    /// How many times faster that is than the yardstick on the same trials.
    pub speed_up: f64,
    /// The mean cost over the optimum, in per cent, among right answers.
    pub mean_excess: f64,
    /// The most that one of them is over, in per cent.
    pub worst_excess: f64,
    /// The trials with no path, an illegal one, or one that breaks a promise.
    pub wrong: Vec<Trial>,
}

impl Race {
    /// The headings of [`Self::figures`].
    pub const HEADINGS: [&str; 4] = ["Query", "Speed-up", "Excess", "Worst"];

    /// Checks a finder's answers, and then times it.
    pub fn run(finder: &mut dyn Finder, trials: &[Trial], yardstick: &Yardstick) -> Result<Self> {
        let (mut cells, mut excesses, mut wrong) = (Vec::new(), Vec::new(), Vec::new());
        let mut best = Duration::ZERO;
        for trial in trials {
            cells.clear();
            let (found, time) = timed(|| finder.find(trial.start, trial.goal, &mut cells));
            found?;
            best += time;
            let joins = cells.first() == Some(&trial.start) && cells.last() == Some(&trial.goal);
            match yardstick.price(&cells).filter(|&cost| joins && finder.accepts(cost, trial.cost)) {
                Some(cost) => excesses.push(100.0 * (cost / trial.cost - 1.0)),
                None => wrong.push(*trial),
            }
        }
        for _ in (1..PASSES).take_while(move |_| best < LONG_PASS) {
            let (found, time) = timed(|| {
                trials.iter().try_for_each(|trial| {
                    cells.clear();
                    finder.find(trial.start, trial.goal, black_box(&mut cells))
                })
            });
            found?;
            best = best.min(time);
        }
        Ok(Self {
            time: best / trials.len() as u32,
            speed_up: ratio(trials.iter().map(|trial| trial.time).sum(), best),
            mean_excess: excesses.iter().sum::<f64>() / excesses.len() as f64,
            worst_excess: excesses.iter().copied().fold(0.0, f64::max),
            wrong,
        })
    }

    /// The means of races on several maps, geometric for times, and the worst of their worst.
    pub fn mean(races: &[Self]) -> Self {
        let all = |figure: fn(&Self) -> f64| races.iter().map(figure).collect::<Vec<_>>();
        Self {
            time: Duration::from_secs_f64(geometric_mean(&all(|race| race.time.as_secs_f64()))),
            speed_up: geometric_mean(&all(|race| race.speed_up)),
            mean_excess: all(|race| race.mean_excess).iter().sum::<f64>() / races.len() as f64,
            worst_excess: all(|race| race.worst_excess).into_iter().fold(0.0, f64::max),
            wrong: races.iter().flat_map(|race| race.wrong.clone()).collect(),
        }
    }

    /// Fails if an answer on the map called `name` was wrong.
    pub fn require_right(&self, name: &str) -> Result<()> {
        ensure!(
            self.wrong.is_empty(),
            "{} wrong answers on {name}; the first is to {:?}",
            self.wrong.len(),
            self.wrong[0]
        );
        Ok(())
    }

    /// Its figures, for a table.
    pub fn figures(&self) -> [String; 4] {
        let (mean, worst) = (format!("{:.2}%", self.mean_excess), format!("{:.1}%", self.worst_excess));
        [format_time(self.time), format_ratio(self.speed_up), mean, worst]
    }
}

/// The time of walling up a 4x4 patch at each place, with all repair. Each is then put back.
pub fn edit_times(
    finder: &mut dyn Finder,
    terrain: &Terrain,
    places: impl IntoIterator<Item = Cell>,
) -> Result<Vec<Duration>> {
    let Rect { width, height, .. } = terrain.bounds;
    let (across, down) = (EDIT_SIDE.min(width), EDIT_SIDE.min(height));
    let time = |place: Cell| {
        let rect = Rect::new(place.x.min(width - across), place.y.min(height - down), across, down);
        let old: Vec<u8> = rect.cells().map(|cell| terrain.at(cell)).collect();
        let walls = vec![0; old.len()];
        let (edited, time) = timed(|| finder.edit(rect, &walls));
        edited.and_then(|()| finder.edit(rect, &old)).map(|()| time)
    };
    places.into_iter().map(time).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use wayfield::MapDesc;

    /// Gives the same path whatever it is asked.
    struct Fixed(&'static [(i32, i32)]);

    impl Finder for Fixed {
        fn find(&mut self, _: Cell, _: Cell, cells: &mut Vec<Cell>) -> Result<()> {
            cells.extend(self.0.iter().map(|&(x, y)| Cell::new(x, y)));
            Ok(())
        }

        fn edit(&mut self, _: Rect, _: &[u8]) -> Result<()> {
            Ok(())
        }

        fn accepts(&self, _: f64, _: f64) -> bool {
            true
        }
    }

    #[test]
    fn missing_short_and_illegal_paths_are_wrong_and_dear_ones_are_measured() {
        let map = Map::from_rows("..5\n.#.\n...", &[], &MapDesc::default()).unwrap();
        let mut yardstick = Yardstick::new(&map, 0).unwrap();
        let trials = [yardstick.trial(Cell::new(0, 0), Cell::new(2, 2)).unwrap()];
        let race = |path| Race::run(&mut Fixed(path), &trials, &yardstick).unwrap();
        for path in [&[][..], &[(0, 0), (1, 0)], &[(0, 0), (1, 0), (2, 1), (2, 2)]] {
            assert!(race(path).require_right("the ring").is_err());
        }
        assert_eq!(race(&[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]).mean_excess, 100.0);
    }
}
