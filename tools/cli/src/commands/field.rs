//! `wayfield field`.

use super::Answer;
use crate::arguments::{OutputArgs, Place, place};
use crate::files;
use crate::formats::InputArgs;
use crate::level::{Level, Sheet, index, per_cell};
use crate::picture::{Mark, Panel, Paper, colours, to_png};
use crate::report::{self, cell_json, cell_list, cells_json, counted, float_json, short};
use anyhow::Result;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::PathBuf;
use wayfield::{Cell, Field, FieldGoal, FieldOptions, Point};

/// The bands of equal cost in the heat map.
const BANDS: f32 = 24.0;
/// The least distance between arrows, in pixels.
const ARROW_GAP: f32 = 20.0;

#[derive(clap::Args)]
pub struct Args {
    /// The map, or - for standard input
    map: PathBuf,
    /// A goal; with several, each cell leads to its cheapest
    #[arg(long, required = true, value_name = "X,Y[,Z]", value_parser = place, allow_hyphen_values = true)]
    to: Vec<Place>,
    /// Also follow the field from here; it may be repeated
    #[arg(long, value_name = "X,Y[,Z]", value_parser = place, allow_hyphen_values = true)]
    from: Vec<Place>,
    /// Take --from and --to as world positions, such as Tiled's pixels, and not as cells
    #[arg(long)]
    world: bool,
    /// Cells that cost more than this have no route
    #[arg(long, value_name = "COST")]
    ceiling: Option<f64>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    reading: InputArgs,
}

struct Flow<'a> {
    level: &'a Level,
    goals: Vec<Cell>,
    starts: Vec<Cell>,
    costs: Vec<f32>,
    /// The next cell of each cell that has a route.
    next: Vec<Option<Cell>>,
}

pub fn run(args: &Args) -> Result<Answer> {
    let (level, _) = &args.reading.load(&args.map)?;
    let places = |flag, given: &[Place]| -> Result<Vec<_>> {
        given.iter().map(|&place| level.place(flag, place, args.world)).collect()
    };
    let (goals, starts, bounds) =
        (places("--to", &args.to)?, places("--from", &args.from)?, level.map.bounds());
    let targets: Vec<FieldGoal> = goals.iter().map(|&goal| goal.into()).collect();
    let mut field =
        Field::new(&level.map, &targets, &FieldOptions { ceiling: args.ceiling, ..Default::default() })?;
    let mut costs = per_cell(&level.map, 0.0);
    field.costs(bounds, &mut costs)?;
    let next = bounds.cells().map(|cell| field.next(cell)).collect::<Result<_, _>>()?;
    let flow = Flow { level, goals, starts, costs, next };
    for &goal in flow.goals.iter().filter(|&&goal| flow.cost(goal).is_infinite()) {
        report::tell(
            "warning",
            format_args!("the body does not fit on the goal {}", cell_list(level, &[goal])),
        );
    }

    args.output.draw(&args.map, || flow.picture(&mut field, args.output.scale))?;
    match args.output.json {
        true => files::print(flow.json()?)?,
        false if args.output.shows_grid(level) => files::print(flow.text() + &flow.grid()?)?,
        false => files::print(flow.text())?,
    }
    let all_arrive = flow.starts.iter().all(|&start| flow.cost(start).is_finite());
    Ok(if flow.reached() > 0 && all_arrive { Answer::Yes } else { Answer::No })
}

impl Flow<'_> {
    fn cost(&self, cell: Cell) -> f32 {
        self.costs[index(self.level.map.bounds(), cell)]
    }

    fn reached(&self) -> usize {
        self.next.iter().flatten().count()
    }

    fn max_cost(&self) -> Option<f32> {
        self.costs.iter().copied().filter(|cost| cost.is_finite()).reduce(f32::max)
    }

    /// Empty if there is none.
    fn route(&self, start: Cell) -> Vec<Cell> {
        let next =
            |&cell: &Cell| self.next[index(self.level.map.bounds(), cell)].filter(|&next| next != cell);
        std::iter::successors(self.cost(start).is_finite().then_some(start), next).collect()
    }

    fn json(&self) -> Result<String> {
        let level = self.level;
        let route = |&start: &Cell| {
            let cells = cells_json(level, &self.route(start));
            json!({"from": cell_json(level, start), "cost": float_json(self.cost(start)), "cells": cells})
        };
        let next = |at: usize| self.next[at].map(|cell| level.name_of(cell)).map(|Cell { x, y }| [x, y]);
        // Raw values, as a `Value` for each cell would take ten times the memory.
        let fields = BTreeMap::from([
            ("bounds", to_raw_value(&report::rect_json(level.named_bounds()))?),
            ("to", to_raw_value(&cells_json(level, &self.goals))?),
            ("reached", to_raw_value(&self.reached())?),
            ("max_cost", to_raw_value(&self.max_cost())?),
            ("costs", to_raw_value(&report::rows(level, |at| self.costs[at]))?),
            ("next", to_raw_value(&report::rows(level, next))?),
            ("routes", to_raw_value(&self.starts.iter().map(route).collect::<Value>())?),
        ]);
        Ok(serde_json::to_string(&fields)? + "\n")
    }

    fn text(&self) -> String {
        let mut rows =
            vec![("goals", cell_list(self.level, &self.goals)), ("reached", counted(self.reached(), "cell"))];
        rows.extend(self.max_cost().map(|cost| ("max cost", short(cost))));
        for &start in &self.starts {
            let way = match self.route(start).len() {
                0 => "no route".to_owned(),
                cells => format!("cost {}, {}", short(self.cost(start)), counted(cells, "cell")),
            };
            rows.push(("from", format!("{}: {way}", cell_list(self.level, &[start]))));
        }
        report::table(&rows)
    }

    fn grid(&self) -> Result<String> {
        const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', 'G', '→'], ['↙', '↓', '↘']];
        let (map, sheet) = (&self.level.map, Sheet::of(&self.level.map)?);
        // Arrows point as the letters are laid out, which on hexes and staggered tiles is as in the world.
        let is_shifted = self.level.staggered.is_some() || sheet.tiling != wayfield::Tiling::Square;
        let spot = |cell: Cell| match is_shifted {
            true => map.cell_to_world(cell),
            false => Ok(Point::new((cell.x - sheet.bounds.x) as f32, (cell.y - sheet.bounds.y) as f32)),
        };
        let side = |from: f32, to: f32| usize::from(to >= from) + usize::from(to > from);
        let mut letters = Vec::new();
        for ((cell, next), cost) in sheet.bounds.cells().zip(&self.next).zip(&sheet.costs) {
            letters.push(match *next {
                Some(next) if is_jump(cell, next) => 'L',
                Some(next) => {
                    let (from, to) = (spot(cell)?, spot(next)?);
                    ARROWS[side(from.y, to.y)][side(from.x, to.x)]
                }
                None if cost.is_finite() => '.',
                None => '#',
            });
        }
        Ok(report::grid(self.level, &letters))
    }

    fn picture(&self, field: &mut Field, scale: Option<f32>) -> Result<Vec<u8>> {
        let (paper, most) = (Paper::new(self.level, scale, 1)?, self.max_cost().unwrap_or(0.0));
        let title = format!(
            "flow field: {} lead to {}",
            counted(self.reached(), "cell"),
            counted(self.goals.len(), "goal")
        );
        let heat = |at: usize| {
            colours::ramp(colours::HEAT, (self.costs[at] / most.max(1e-6) * BANDS).floor() / BANDS)
        };
        let mut panel = Panel::new(&paper, title, |at, ground| match self.costs[at].is_finite() {
            true => colours::over(heat(at), ground),
            false if paper.sheet.costs[at].is_finite() => colours::IDLE,
            false => ground,
        })?;
        panel.key(Mark::Ramp(colours::HEAT), format!("cost 0 to {}", short(most.round())));
        if self.costs.iter().zip(&paper.sheet.costs).any(|(cost, own)| cost.is_infinite() && own.is_finite())
        {
            panel.key(Mark::Square(colours::IDLE), "no route");
        }

        let bounds = paper.sheet.bounds;
        let mut directions = per_cell(&self.level.map, Point::default());
        field.directions(bounds, &mut directions)?;
        let stride = (ARROW_GAP / paper.cell_gap()).ceil() as i32;
        let is_sampled =
            |cell: Cell| [cell.x - bounds.x, cell.y - bounds.y].iter().all(|at| at % stride == stride / 2);
        for cell in bounds.cells().filter(|&cell| is_sampled(cell)) {
            let at = index(bounds, cell);
            let length = (paper.cell_gap() * stride as f32 * 0.55).min(22.0);
            panel.arrow(paper.centre(cell), directions[at], length, colours::ink_on(heat(at)));
        }
        for route in self.starts.iter().map(|&start| self.route(start)) {
            let step = |at: usize| (paper.body(route[at]), at > 0 && is_jump(route[at - 1], route[at]));
            panel.route(&(0..route.len()).map(step).collect::<Vec<_>>(), colours::PATH, 1.0);
        }
        panel.pins(&self.starts, colours::START, "start");
        panel.pins(&self.goals, colours::GOAL, "goal");
        to_png(&[panel])
    }
}

/// Whether only a link or a seam can lead from one cell to the other.
fn is_jump(from: Cell, to: Cell) -> bool {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) > 1
}
