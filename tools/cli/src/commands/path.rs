//! `wayfield path`.

use super::Answer;
use crate::arguments::{OutputArgs, Place, SearchArgs, place};
use crate::files;
use crate::formats::InputArgs;
use crate::level::{Level, Sheet, index, per_cell};
use crate::picture::{Mark, Panel, Paper, colours, to_png};
use crate::report::{
    self, cell_json, cell_list, cells_json, counted, point_json, point3_word, points3_json, short,
};
use anyhow::Result;
use serde_json::{Value, json};
use std::path::PathBuf;
use wayfield::{Cell, Map, Outcome, Path, PathInfo, PathRequest, Point, Point3, Query, Via};

#[derive(clap::Args)]
pub struct Args {
    /// The map, or - for standard input
    map: PathBuf,
    /// The start: a cell, or a point of a 3D level
    #[arg(long, value_name = "X,Y[,Z]", value_parser = place, allow_hyphen_values = true)]
    from: Place,
    /// The goal
    #[arg(long, value_name = "X,Y[,Z]", value_parser = place, allow_hyphen_values = true)]
    to: Place,
    /// Take --from and --to as world positions, such as Tiled's pixels, and not as cells
    #[arg(long)]
    world: bool,
    /// If the goal cannot be reached, go as near as possible
    #[arg(long)]
    partial: bool,
    /// Also pull the path taut
    #[arg(long)]
    smooth: bool,
    /// How far the smooth path keeps from walls, in world units, up to half the body [default: 0]
    #[arg(long, requires = "smooth")]
    radius: Option<f32>,
    /// Show the cells that the search expanded; with no --algorithm, those of optimal mode
    #[arg(long)]
    visited: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    reading: InputArgs,
}

struct Trip<'a> {
    level: &'a Level,
    ends: [Cell; 2],
    search: String,
    info: PathInfo,
    query: Query,
    cells: Vec<Cell>,
    visited: Option<Vec<Cell>>,
    smooth: Option<Path>,
    lifted: Option<Lifted>,
}

/// A path on a level, in three dimensions.
struct Lifted {
    cells: Vec<Point3>,
    /// The smooth path's points, and the line that lies on the ground between them.
    points: Vec<Point3>,
    draped: Vec<Point3>,
}

impl Lifted {
    fn new(map: &Map, cells: &[Cell], smooth: Option<&mut Path>) -> Result<Self> {
        let mut lifted =
            Self { cells: vec![Point3::default(); cells.len()], points: Vec::new(), draped: Vec::new() };
        map.cells_to_world_3d(0, cells, &mut lifted.cells)?;
        if let Some(path) = smooth {
            (lifted.points, lifted.draped) = (path.positions_3d(map)?.to_vec(), path.draped(map)?.to_vec());
        }
        Ok(lifted)
    }
}

pub fn run(args: &Args) -> Result<Answer> {
    let method = args.search.method(args.visited)?;
    let (level, _) = &args.reading.load(&args.map)?;
    let ends = [level.place("--from", args.from, args.world)?, level.place("--to", args.to, args.world)?];
    let request = PathRequest { partial: args.partial, ..method.request(ends[0], ends[1]) };
    let mut query = Query::new();
    let info = query.find_path(&level.map, &request)?;
    let visited = if args.visited { Some(query.visited_cells()?.collect()) } else { None };
    let mut smooth = (args.smooth && info.cell_count > 0).then(Path::new);
    if let Some(path) = &mut smooth {
        path.set_from_query(&query, &level.map, 0, None, None)?;
        path.smooth(&level.map, 0, args.radius.unwrap_or(0.0))?;
    }
    let cells: Vec<_> = query.cells().collect();
    let lifted = level.map.level().map(|_| Lifted::new(&level.map, &cells, smooth.as_mut())).transpose()?;
    let trip = Trip { level, ends, search: method.name, info, query, cells, visited, smooth, lifted };

    args.output.draw(&args.map, || trip.picture(args.output.scale))?;
    match args.output.json {
        true => report::print_json(&trip.json())?,
        false if args.output.shows_grid(level) => files::print(trip.text() + &trip.grid()?)?,
        false => files::print(trip.text())?,
    }
    Ok(match info.outcome {
        Outcome::Found => Answer::Yes,
        Outcome::OverLimit => Answer::Unknown,
        _ => Answer::No,
    })
}

impl Trip<'_> {
    /// The outcome's word in JSON, and its meaning.
    fn outcome(&self) -> (&'static str, &'static str) {
        match self.info.outcome {
            Outcome::Found => ("found", "found"),
            Outcome::Partial => ("partial", "partial: the goal cannot be reached"),
            Outcome::StartBlocked => ("start_blocked", "no path: the body does not fit on the start"),
            Outcome::GoalBlocked => ("goal_blocked", "no path: the body does not fit on the goal"),
            Outcome::OverLimit => ("over_limit", "stopped at the work limit: there may be a path"),
            _ => ("unreachable", "no path: the goal is unreachable"),
        }
    }

    fn json(&self) -> Value {
        let level = self.level;
        let link = |link: wayfield::PathLink| json!({"from": cell_json(level, link.from), "to": cell_json(level, link.to), "user_id": link.user_id});
        let smooth = |path: &Path| {
            let points: Value = path.points().iter().map(|point| point_json(point.position)).collect();
            let floors: Value = path.points().iter().map(|point| point.floor).collect();
            let draped = self.lifted.as_ref().map(|lifted| points3_json(&lifted.draped));
            json!({"points": points, "points_3d": draped, "floors": floors, "length": path.length(), "cost": path.cost()})
        };
        json!({
            "outcome": self.outcome().0,
            "search": self.search,
            "from": cell_json(level, self.ends[0]),
            "to": cell_json(level, self.ends[1]),
            "cost": self.info.cost,
            "cells": cells_json(level, &self.cells),
            "positions": self.query.positions().map(point_json).collect::<Value>(),
            "positions_3d": self.lifted.as_ref().map(|lifted| points3_json(&lifted.cells)),
            "turning_points": cells_json(level, &self.query.turning_points().collect::<Vec<_>>()),
            "links": self.query.links().map(link).collect::<Value>(),
            "expanded": self.info.expanded,
            "visited": self.visited.as_ref().map(|cells| cells_json(level, cells)),
            "smooth": self.smooth.as_ref().map(smooth),
        })
    }

    fn text(&self) -> String {
        let mut rows = vec![("outcome", self.outcome().1.to_owned()), ("search", self.search.clone())];
        if !self.cells.is_empty() {
            rows.extend([("cost", short(self.info.cost)), ("cells", self.cells.len().to_string())]);
            rows.push(("turns", cell_list(self.level, &self.query.turning_points().collect::<Vec<_>>())));
        }
        rows.extend(self.query.links().map(|link| ("link", cell_list(self.level, &[link.from, link.to]))));
        rows.extend(self.visited.iter().map(|cells| ("visited", counted(cells.len(), "cell"))));
        if let Some(path) = &self.smooth {
            let word = |point: Point| format!("{},{}", short(point.x), short(point.y));
            let points: Vec<_> = match &self.lifted {
                Some(lifted) => lifted.points.iter().copied().map(point3_word).collect(),
                None => path.points().iter().map(|point| word(point.position)).collect(),
            };
            rows.push((
                "smooth",
                format!("cost {}, world length {}", short(path.cost()), short(path.length())),
            ));
            rows.push(("points", points.join(" ")));
        }
        report::table(&rows)
    }

    fn grid(&self) -> Result<String> {
        let sheet = Sheet::of(&self.level.map)?;
        let mut letters: Vec<_> = sheet.costs.iter().copied().map(report::ground_letter).collect();
        let visited = self.visited.as_deref().unwrap_or_default();
        for (cells, letter) in
            [(visited, '+'), (&self.cells, '*'), (&self.ends[..1], 'S'), (&self.ends[1..], 'G')]
        {
            cells.iter().for_each(|&cell| letters[index(sheet.bounds, cell)] = letter);
        }
        Ok(report::grid(self.level, &letters))
    }

    fn picture(&self, scale: Option<f32>) -> Result<Vec<u8>> {
        let paper = Paper::new(self.level, scale, 1)?;
        let title = match self.info.outcome {
            Outcome::Found => format!(
                "{}: cost {}, {}",
                self.search,
                short(self.info.cost),
                counted(self.cells.len(), "cell")
            ),
            _ => format!("{}: {}", self.search, self.outcome().1),
        };
        let visited = self.visited.as_deref().unwrap_or_default();
        let mut order = per_cell(&self.level.map, None);
        for (step, &cell) in visited.iter().enumerate().rev() {
            order[index(paper.sheet.bounds, cell)] = Some(step as f32 / visited.len() as f32);
        }
        let mut panel = Panel::new(&paper, title, |at, ground| match order[at] {
            Some(share) => colours::over(colours::ramp(colours::VISITED, share), ground),
            None => ground,
        })?;
        panel.ground_key();
        if !visited.is_empty() {
            panel.key(Mark::Ramp(colours::VISITED), format!("{} visited, first to last", visited.len()));
        }
        let width = if self.smooth.is_some() { 0.6 } else { 1.0 };
        let colour = if self.smooth.is_some() { colours::RAW_PATH } else { colours::PATH };
        let jumps: Vec<_> = self.query.links().map(|link| link.index + 1).collect();
        let is_jump = |at: usize| {
            jumps.contains(&at) || paper.is_apart(self.cells[at.saturating_sub(1)], self.cells[at])
        };
        let steps = self.cells.iter().enumerate().map(|(at, &cell)| (paper.body(cell), is_jump(at)));
        panel.route(&steps.collect::<Vec<_>>(), colour, width);
        if !self.cells.is_empty() {
            panel.key(Mark::Line(colour), "path");
        }
        if let Some(path) = &self.smooth {
            let step =
                |it: &wayfield::PathPoint| Ok((paper.position(it.floor, it.position)?, it.via != Via::Walk));
            let line = match &self.lifted {
                Some(lifted) => paper.line_on_ground(&lifted.draped)?,
                None => path.points().iter().map(step).collect::<Result<Vec<_>>>()?,
            };
            panel.route(&line, colours::PATH, 1.0);
            panel.key(Mark::Line(colours::PATH), format!("smooth, cost {}", short(path.cost())));
        }
        panel.pins(&self.ends[..1], colours::START, "start");
        panel.pins(&self.ends[1..], colours::GOAL, "goal");
        to_png(&[panel])
    }
}
