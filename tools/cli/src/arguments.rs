//! Flags that more than one command takes, and the parsers of their values.

use crate::files;
use crate::level::Level;
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use std::path::{Path, PathBuf};
use wayfield::{
    Algorithm, COST_STEP, Cell, DiagonalCost, Diagonals, Heuristic, MAX_CELL_COST, Map, Mode, PathRequest,
    Point3, Search,
};

/// The largest map that is printed unasked.
const SMALL_SIDE: i32 = 100;
const DEFAULT_WEIGHT: f64 = 1.5;

fn numbers(text: &str) -> Option<Vec<f64>> {
    let number = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
    text.trim().trim_matches(['(', ')', '[', ']']).split(',').map(number).collect()
}

pub fn pair(text: &str) -> Result<[f64; 2]> {
    numbers(text).and_then(|numbers| numbers.try_into().ok()).context("expected two numbers, such as 12,-3")
}

/// Where a path begins or ends.
#[derive(Clone, Copy)]
pub enum Place {
    /// A cell, or a position.
    Flat([f64; 2]),
    OnLevel(Point3),
}

pub fn place(text: &str) -> Result<Place> {
    match numbers(text).as_deref() {
        Some(&[x, y]) => Ok(Place::Flat([x, y])),
        Some(&[x, y, z]) => Ok(Place::OnLevel(Point3::new(x as f32, y as f32, z as f32))),
        _ => bail!("expected two numbers, such as 12,-3, or three for a point of a 3D level"),
    }
}

/// Zero is a wall.
pub fn cost(text: &str) -> Result<f32> {
    let cost = text.trim().parse().ok().filter(|&it| it == 0.0 || (COST_STEP..=MAX_CELL_COST).contains(&it));
    cost.map(|cost: f64| cost as f32).with_context(|| {
        format!("`{text}` is not a cost from {COST_STEP} to {MAX_CELL_COST}, or 0 for a wall")
    })
}

/// `NAME=COST`.
pub fn priced(text: &str) -> Result<(String, f32)> {
    let (name, value) = text.rsplit_once('=').context("it needs `=` and a cost")?;
    Ok((name.to_owned(), cost(value)?))
}

pub fn share(text: &str) -> Result<f32> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).context("expected a number from 0 to 1")
}

pub fn positive(text: &str) -> Result<f32> {
    text.parse().ok().filter(|it: &f32| it.is_finite() && *it > 0.0).context("expected a number over zero")
}

pub fn terrain(text: &str) -> Result<u8> {
    text.trim().parse().ok().with_context(|| format!("`{text}` is not a terrain from 0 to 255"))
}

fn terrain_cost(text: &str) -> Result<(u8, f32)> {
    let (number, value) = text.split_once('=').context("expected a terrain and a cost, such as 3=1.5")?;
    Ok((terrain(number)?, cost(value)?))
}

/// The word for a choice on the command line.
pub fn word(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[derive(Clone, Copy, ValueEnum)]
enum DiagonalRule {
    /// Only when both cells beside the step are open
    Strict,
    /// When at least one cell beside the step is open
    OneSideFree,
    /// Even between two walls
    Always,
    /// Four neighbours
    Never,
}

#[derive(Clone, Copy, ValueEnum)]
enum DiagonalPrice {
    /// Its true length
    #[value(name = "sqrt2")]
    RootTwo,
    /// The same as a straight step
    #[value(name = "1")]
    One,
    /// Two for the price of three straight steps
    #[value(name = "1.5")]
    OneAndAHalf,
}

#[derive(Args)]
#[command(next_help_heading = "The mover")]
pub struct MoverArgs {
    /// Start from this profile of a .wfmap file [default: 0]
    #[arg(long, value_name = "N")]
    profile: Option<u32>,
    /// The side of the body in cells, from 1 to 16; it stands on its cell of lowest x and y
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u32).range(1..=16))]
    body_size: Option<u32>,
    /// When it may step diagonally [default: strict]
    #[arg(long, value_name = "RULE")]
    diagonals: Option<DiagonalRule>,
    /// What a diagonal step costs [default: sqrt2]
    #[arg(long, value_name = "COST")]
    diagonal_cost: Option<DiagonalPrice>,
    /// What a terrain costs, with 0 for a wall; by default a terrain is its own cost
    #[arg(long, value_name = "TERRAIN=COST", value_delimiter = ',', value_parser = terrain_cost)]
    terrain_cost: Vec<(u8, f32)>,
}

impl MoverArgs {
    /// Makes the mover profile 0.
    pub fn apply(&self, map: &Map) -> Result<()> {
        let number = self.profile.unwrap_or(0);
        let mut profile = map.profile(number)?;
        profile.body_size = self.body_size.unwrap_or(profile.body_size);
        profile.diagonals = match self.diagonals {
            Some(DiagonalRule::Strict) => Diagonals::Strict,
            Some(DiagonalRule::OneSideFree) => Diagonals::OneSideFree,
            Some(DiagonalRule::Always) => Diagonals::Always,
            Some(DiagonalRule::Never) => Diagonals::Never,
            None => profile.diagonals,
        };
        profile.diagonal_cost = match self.diagonal_cost {
            Some(DiagonalPrice::RootTwo) => DiagonalCost::RootTwo,
            Some(DiagonalPrice::One) => DiagonalCost::One,
            Some(DiagonalPrice::OneAndAHalf) => DiagonalCost::OneAndAHalf,
            None => profile.diagonal_cost,
        };
        self.terrain_cost.iter().for_each(|&(terrain, cost)| profile.costs[usize::from(terrain)] = cost);
        for (id, mut link) in map.links()?.into_iter().filter(|_| number != 0) {
            link.profiles = link.profiles & !1 | link.profiles >> number & 1;
            match link.profiles {
                0 => map.remove_link(id)?,
                _ => map.set_link(id, &link)?,
            }
        }
        Ok(map.set_profile(0, &profile)?)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ModeName {
    /// Through the sector tree: close to the cheapest
    Fast,
    /// Always the cheapest
    Optimal,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum AlgorithmName {
    /// The fewest moves, whatever they cost
    #[value(alias = "bfs")]
    BreadthFirst,
    /// Any path, often a very long one
    #[value(alias = "dfs")]
    DepthFirst,
    /// The cheapest, by spreading evenly
    Dijkstra,
    /// The cheapest, by heading for the goal
    Astar,
    /// At most --weight times the cheapest
    WeightedAstar,
    /// The cheapest, by IDA*
    #[value(alias = "ida")]
    IterativeDeepening,
    /// The cheapest, from both ends
    Bidirectional,
}

#[derive(Clone, Copy, ValueEnum)]
enum HeuristicName {
    Euclidean,
    Manhattan,
    Octile,
    Chebyshev,
}

#[derive(Args)]
#[command(next_help_heading = "The search")]
pub struct SearchArgs {
    /// Which of the library's own searches to use [default: fast]
    #[arg(long)]
    mode: Option<ModeName>,
    /// A classic search, in place of a mode
    #[arg(long, conflicts_with = "mode")]
    algorithm: Option<AlgorithmName>,
    /// The estimate for the three kinds of A* [default: a walk over open ground]
    #[arg(long, requires = "algorithm")]
    heuristic: Option<HeuristicName>,
    /// The bound of weighted-astar, from 1 to 1024 [default: 1.5]
    #[arg(long, requires = "algorithm")]
    weight: Option<f64>,
    /// Give up after expanding this many cells [default: none, or a million for iterative-deepening]
    #[arg(long, value_name = "CELLS", requires = "algorithm", value_parser = clap::value_parser!(u64).range(1..))]
    work_limit: Option<u64>,
}

/// A way to search, and what it is called.
pub struct Method {
    pub name: String,
    pub mode: Mode,
    search: Search,
    /// The most that a path may cost, as a multiple of the least.
    pub bound: f64,
}

impl Method {
    pub fn request(&self, start: Cell, goal: Cell) -> PathRequest<'static> {
        PathRequest { mode: self.mode, search: self.search, ..PathRequest::new(start, goal) }
    }
}

impl SearchArgs {
    pub fn method(&self, record_visited: bool) -> Result<Method> {
        use AlgorithmName::*;
        let is_astar = matches!(self.algorithm, Some(Astar | WeightedAstar | IterativeDeepening));
        ensure!(
            self.heuristic.is_none() || is_astar,
            "--heuristic is for astar, weighted-astar and iterative-deepening"
        );
        ensure!(
            self.weight.is_none() || self.algorithm == Some(WeightedAstar),
            "--weight is for weighted-astar"
        );
        ensure!(
            !(record_visited && self.mode == Some(ModeName::Fast)),
            "fast mode reads tables and visits no cells; use --visited with --mode optimal or an --algorithm"
        );
        let is_exact = record_visited || self.algorithm.is_some();
        let mode = self.mode.unwrap_or(if is_exact { ModeName::Optimal } else { ModeName::Fast });
        let weight = self.weight.unwrap_or(DEFAULT_WEIGHT);
        let (algorithm, bound) = match self.algorithm {
            None => (Algorithm::Default, if mode == ModeName::Fast { f64::INFINITY } else { 1.0 }),
            Some(BreadthFirst) => (Algorithm::BreadthFirst, f64::INFINITY),
            Some(DepthFirst) => (Algorithm::DepthFirst, f64::INFINITY),
            Some(Dijkstra) => (Algorithm::Dijkstra, 1.0),
            Some(Astar) => (Algorithm::AStar, 1.0),
            Some(WeightedAstar) => (Algorithm::WeightedAStar(weight), weight),
            Some(IterativeDeepening) => (Algorithm::IterativeDeepening, 1.0),
            Some(Bidirectional) => (Algorithm::Bidirectional, 1.0),
        };
        let heuristic = match self.heuristic {
            None => Heuristic::Default,
            Some(HeuristicName::Euclidean) => Heuristic::Euclidean,
            Some(HeuristicName::Manhattan) => Heuristic::Manhattan,
            Some(HeuristicName::Octile) => Heuristic::Octile,
            Some(HeuristicName::Chebyshev) => Heuristic::Chebyshev,
        };
        Ok(Method {
            name: self.algorithm.map_or_else(|| word(mode), word),
            mode: if mode == ModeName::Fast { Mode::Fast } else { Mode::Optimal },
            search: Search { algorithm, heuristic, work_limit: self.work_limit, record_visited },
            bound,
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Print one JSON object in place of text
    #[arg(long)]
    pub json: bool,
    /// When to print the map in letters; auto does up to 100 cells a side
    #[arg(long, value_name = "WHEN", default_value = "auto", conflicts_with = "json")]
    grid: When,
    /// Also draw a picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// The width of a cell in the picture [default: to suit the map]
    #[arg(long, value_name = "PIXELS", requires = "png", value_parser = positive)]
    pub scale: Option<f32>,
}

impl OutputArgs {
    pub fn shows_grid(&self, level: &Level) -> bool {
        let bounds = level.named_bounds();
        match self.grid {
            When::Auto => bounds.width.max(bounds.height) <= SMALL_SIDE,
            When::Always => true,
            When::Never => false,
        }
    }

    /// Writes the picture of `input` that `draw` makes, if one was asked for.
    pub fn draw(&self, input: &Path, draw: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
        let Some(file) = &self.png else { return Ok(()) };
        ensure!(!files::is_standard(file), "--png needs a file, as the answer goes to standard output");
        files::keep_apart(input, file)?;
        files::write(file, &draw()?)
    }
}
