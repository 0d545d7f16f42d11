//! Scenario files, as the steps to take: Moving AI's (version 1) and GPPC's dynamic ones (version 2).

mod dynamic;
pub mod files;
mod moving_ai;
mod patches;

pub use patches::Patch;

use anyhow::{Error, Result};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use wayfield::{Cell, Rect};

/// A query, and the answer that the file gives.
pub struct Question {
    /// The start and the goal.
    pub ends: [Cell; 2],
    /// Infinite if there is no path.
    pub cost: f64,
}

/// One thing that a scenario does.
pub enum Step {
    /// Go on with this map, or with an open one.
    Open {
        /// The map's file.
        file: Option<PathBuf>,
        /// The width and height that the scenario expects.
        size: [i32; 2],
    },
    /// Overwrite part of the map.
    Patch {
        /// The cells to overwrite.
        area: Rect,
        /// A place in [`Scenario::patches`].
        patch: usize,
    },
    /// Find a path.
    Ask(Question),
}

/// The contents of a scenario file.
#[derive(Default)]
pub struct Scenario {
    /// Each with its line.
    pub steps: Vec<(usize, Step)>,
    /// The terrain that steps write.
    pub patches: Vec<Patch>,
}

impl Scenario {
    /// Reads a file of either version. `map` takes the place of any that the file names.
    pub fn read(file: &Path, map: Option<&Path>) -> Result<Self> {
        let bytes = files::read(file)?;
        let text = files::text(&bytes);
        let lines = lines(file, &text);
        let scenario = match lines.split_first() {
            Some((first, rest)) if first.is("version") => match first.number::<f64>(1, "a version")? {
                0.0 | 1.0 => moving_ai::read(rest, map)?,
                2.0 => dynamic::read(first, rest, map)?,
                other => return Err(first.fault(format_args!("version {other} is not 1 or 2"))),
            },
            _ => moving_ai::read(&lines, map)?,
        };
        if scenario.questions().next().is_none() {
            return Err(files::fault(file, text.lines().count().max(1), "the scenario has no queries"));
        }
        Ok(scenario)
    }

    /// Its queries, in order.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.steps.iter().filter_map(|(_, step)| if let Step::Ask(it) = step { Some(it) } else { None })
    }
}

/// A line that is not blank.
struct Line<'a> {
    file: &'a Path,
    number: usize,
    words: Vec<&'a str>,
}

fn lines<'a>(file: &'a Path, text: &'a str) -> Vec<Line<'a>> {
    let line = |(text, number): (&'a str, _)| Line { file, number, words: text.split_whitespace().collect() };
    text.lines().zip(1..).map(line).filter(|line| !line.words.is_empty()).collect()
}

impl Line<'_> {
    fn fault(&self, cause: impl Display) -> Error {
        files::fault(self.file, self.number, cause)
    }

    fn is(&self, key: &str) -> bool {
        self.words[0].eq_ignore_ascii_case(key)
    }

    fn number<T: FromStr>(&self, at: usize, what: &str) -> Result<T> {
        let word =
            self.words.get(at).ok_or_else(|| self.fault(format_args!("the line ends before {what}")))?;
        word.parse().map_err(|_| self.fault(format_args!("expected {what}, but found `{word:.40}`")))
    }

    fn cell(&self, at: usize) -> Result<Cell> {
        Ok(Cell::new(self.number(at, "a whole x")?, self.number(at + 1, "a whole y")?))
    }

    /// Files mark a goal that cannot be reached by a cost of -1, or of 0.
    fn question(&self, at: usize, cost_at: usize) -> Result<Question> {
        let (ends, cost) = ([self.cell(at)?, self.cell(at + 2)?], self.number::<f64>(cost_at, "a cost")?);
        if cost.is_nan() {
            return Err(self.fault("the cost is not a number"));
        }
        let is_unreachable = cost < 0.0 || (cost == 0.0 && ends[0] != ends[1]);
        Ok(Question { ends, cost: if is_unreachable { f64::INFINITY } else { cost } })
    }

    /// A file that the line names. The path is often stale, so it is tried from each folder above the
    /// scenario, after its last part alone.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let (name, here) = (PathBuf::from(name.replace('\\', "/")), std::path::absolute(self.file).ok()?);
        let beside = self.file.with_file_name(name.file_name()?);
        let above = here.ancestors().skip(1).map(|folder| folder.join(&name));
        [self.file.with_file_name(&name), beside].into_iter().chain(above).find(|file| file.is_file())
    }
}
