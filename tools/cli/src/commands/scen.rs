//! `wayfield scen`.

use super::Answer;
use crate::arguments::{Method, SearchArgs};
use crate::files;
use crate::formats::InputArgs;
use crate::level::Level;
use crate::report::{self, counted, short};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Instant;
use wayfield::{Map, Outcome, PathInfo, Query};
use wayfield_scenario::{Question, Scenario, Step};

/// The most mismatches that the text lists.
const LISTED: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// A Moving AI .scen file, or a GPPC dynamic one with its .patch file beside it
    scenario: PathBuf,
    /// The map to use [default: the one that the scenario names, or an open one for a dynamic scenario]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Stop after this many queries
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    queries: Option<u32>,
    /// Print one JSON object in place of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: InputArgs,
}

struct Mismatch {
    line: usize,
    /// Each is infinite for no path.
    expected: f64,
    found: f64,
}

#[derive(Default)]
struct Tally {
    query_us: Vec<f64>,
    edit_us: Vec<f64>,
    prepare_us: f64,
    /// Each path's cost over the scenario's, in percent.
    excess: Vec<f64>,
    unreachable: usize,
    over_limit: usize,
    mismatches: Vec<Mismatch>,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1e6)
}

pub fn run(args: &Args) -> Result<Answer> {
    let method = args.search.method(false)?;
    let scenario = Scenario::read(&args.scenario, args.map.as_deref())?;
    let in_all = scenario.questions().count();
    let wanted = args.queries.map_or(in_all, |most| in_all.min(most as usize));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} queries, {eta} left")?;
    let bar = ProgressBar::new(wanted as u64).with_style(style).with_finish(ProgressFinish::AndClear);

    let (mut tally, mut query, mut level) = (Tally::default(), Query::new(), Level::from(Map::new(1, 1)?));
    for (line, step) in &scenario.steps {
        if tally.query_us.len() == wanted {
            break;
        }
        let at_line = |error: &dyn std::fmt::Display| files::fault(&args.scenario, *line, error);
        match step {
            Step::Open { file, size } => {
                level = match file {
                    Some(file) => bar.suspend(|| args.reading.load(file))?.0,
                    None => args.reading.blank(*size).map_err(|error| at_line(&error))?,
                };
                let (bounds, [width, height]) = (level.named_bounds(), *size);
                if [bounds.width, bounds.height] != *size {
                    return Err(at_line(&format_args!(
                        "this is for a map of {width}x{height}, but the map is {bounds}"
                    )));
                }
                let (prepared, time) = timed(|| level.map.prepare(0, method.mode));
                tally.prepare_us += prepared.map(|()| time)?;
            }
            Step::Patch { area, patch } => {
                let terrain = &scenario.patches[*patch].terrain;
                let (edited, time) = timed(|| {
                    level.map.set_terrain(*area, terrain).and_then(|()| level.map.prepare(0, method.mode))
                });
                tally.edit_us.push(edited.map(|()| time).map_err(|error| at_line(&error))?);
            }
            Step::Ask(question) => {
                let [start, goal] = question.ends.map(|end| level.cell_named(end));
                let request = method.request(start, goal);
                let (info, time) = timed(|| query.find_path(&level.map, &request));
                tally.query_us.push(time);
                tally.judge(*line, question, &info.map_err(|error| at_line(&error))?, &method);
                bar.inc(1);
            }
        }
    }
    drop(bar);
    match args.json {
        true => report::print_json(&tally.json(&method))?,
        false => files::print(tally.text(&method))?,
    }
    Ok(match (tally.mismatches.len(), tally.over_limit) {
        (0, 0) => Answer::Yes,
        (0, _) => Answer::Unknown,
        _ => Answer::No,
    })
}

/// The mean, median, 99th percentile and greatest of some values.
fn spread(values: &[f64]) -> Option<[f64; 4]> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let (max, at) = (*sorted.last()?, |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1]);
    Some([sorted.iter().sum::<f64>() / sorted.len() as f64, at(50), at(99), max])
}

impl Tally {
    fn judge(&mut self, line: usize, question: &Question, info: &PathInfo, method: &Method) {
        let (expected, found) = (question.cost, info.cost);
        // Scenarios round their lengths, some to two decimals and some to six digits.
        let slack = (6e-6 * expected).max(0.0051);
        let agrees = if info.outcome == Outcome::OverLimit {
            self.over_limit += 1;
            true
        } else if expected.is_finite() && found.is_finite() {
            let is_exact = expected == 0.0 || (found - expected).abs() <= slack;
            self.excess.push(if is_exact { 0.0 } else { 100.0 * (found / expected - 1.0) });
            found >= expected - slack && found <= (expected + slack) * method.bound
        } else {
            self.unreachable += usize::from(found.is_infinite());
            expected == found
        };
        if !agrees {
            self.mismatches.push(Mismatch { line, expected, found });
        }
    }

    fn json(&self, method: &Method) -> Value {
        let spread = |values| {
            spread(values).map(
                |[mean, median, p99, max]| json!({"mean": mean, "median": median, "p99": p99, "max": max}),
            )
        };
        let mismatch = |it: &Mismatch| json!({"line": it.line, "expected": it.expected, "found": it.found});
        json!({
            "search": method.name,
            "query_count": self.query_us.len(),
            "edit_count": self.edit_us.len(),
            "unreachable_count": self.unreachable,
            "over_limit_count": self.over_limit,
            "prepare_us": self.prepare_us,
            "query_us": spread(&self.query_us),
            "edit_us": spread(&self.edit_us),
            "excess_percent": spread(&self.excess),
            "mismatches": self.mismatches.iter().map(mismatch).collect::<Value>(),
        })
    }

    fn text(&self, method: &Method) -> String {
        let spread = |values, digits: usize, unit| {
            let figures = spread(values)?.map(|value| format!("{value:.digits$}{unit}"));
            Some(format!(
                "mean {}, median {}, 99% {}, max {}",
                figures[0], figures[1], figures[2], figures[3]
            ))
        };
        let (queries, unreachable) = (self.query_us.len(), self.unreachable);
        let mut rows = vec![
            ("search", method.name.clone()),
            (
                "queries",
                format!(
                    "{queries}, of which {unreachable} unreachable and {} over the limit",
                    self.over_limit
                ),
            ),
            ("preparing", format!("{:.1} ms", self.prepare_us / 1e3)),
        ];
        rows.extend(spread(&self.query_us, 1, " µs").map(|text| ("query time", text)));
        let edits = counted(self.edit_us.len(), "edit");
        rows.extend(
            spread(&self.edit_us, 1, " µs")
                .map(|text| ("edit time", format!("{text}, over {edits} with repair"))),
        );
        rows.extend(spread(&self.excess, 3, "%").map(|text| ("excess", text)));
        rows.push(("mismatches", self.mismatches.len().to_string()));
        let cost = |cost: f64| if cost.is_finite() { short(cost) } else { "no path".into() };
        for it in self.mismatches.iter().take(LISTED) {
            rows.push((
                "",
                format!("  line {}: expected {}, found {}", it.line, cost(it.expected), cost(it.found)),
            ));
        }
        report::table(&rows)
    }
}
