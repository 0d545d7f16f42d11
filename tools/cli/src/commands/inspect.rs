//! `wayfield inspect`.

use super::Answer;
use super::survey::{Fit, Region, Survey};
use crate::arguments::{OutputArgs, positive, word};
use crate::files;
use crate::formats::{Format, InputArgs, TilingName};
use crate::level::{Level, Sheet, index, per_cell};
use crate::picture::{Mark, Panel, Paper, colours, ground_panel, to_png};
use crate::report::{self, cell_json, cell_list, cells_json, counted, float_json, rect_json, short};
use anyhow::Result;
use clap::ValueEnum;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::PathBuf;
use wayfield::{Cell, ChokePoint, Rect};

/// The most regions or choke points that the text lists.
const LISTED: usize = 10;

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Regions,
    ChokePoints,
    BodySizes,
    Sectors,
    /// The heights of a 3D level
    Ground,
}

#[derive(clap::Args)]
pub struct Args {
    /// The map, or - for standard input
    map: PathBuf,
    /// The widest passage that counts as a choke point
    #[arg(long, value_name = "CELLS", default_value = "4", value_parser = positive)]
    choke_width: f32,
    /// The largest body to find room for
    #[arg(long, value_name = "CELLS", default_value = "4", value_parser = clap::value_parser!(u8).range(1..=16))]
    max_body_size: u8,
    /// The panels of the picture [default: the first four, or on a level ground for sectors]; the grid of letters shows the first
    #[arg(long, value_delimiter = ',')]
    view: Vec<View>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    reading: InputArgs,
}

struct Inspection<'a> {
    level: &'a Level,
    format: Format,
    sheet: Sheet,
    survey: Survey,
}

pub fn run(args: &Args) -> Result<Answer> {
    let (level, format) = &args.reading.load(&args.map)?;
    let survey = Survey::new(level, args.choke_width, args.max_body_size)?;
    let inspection = Inspection { level, format: *format, sheet: Sheet::of(&level.map)?, survey };
    let usual = [
        View::Regions,
        View::ChokePoints,
        View::BodySizes,
        level.map.level().map_or(View::Sectors, |_| View::Ground),
    ];
    let views = if args.view.is_empty() { &usual[..] } else { &args.view };
    args.output.draw(&args.map, || {
        let paper = Paper::new(level, args.output.scale, views.len())?;
        to_png(&views.iter().map(|&view| inspection.panel(&paper, view)).collect::<Result<Vec<_>>>()?)
    })?;
    match args.output.json {
        true => report::print_json(&inspection.json()?)?,
        false if args.output.shows_grid(level) => {
            files::print(inspection.text() + &inspection.grid(views[0]))?
        }
        false => files::print(inspection.text())?,
    }
    Ok(Answer::Yes)
}

fn bytes(count: usize) -> String {
    indicatif::HumanBytes(count as u64).to_string()
}

impl Inspection<'_> {
    fn open_count(&self) -> usize {
        self.sheet.costs.iter().filter(|cost| cost.is_finite()).count()
    }

    fn tiling(&self) -> String {
        match self.level.staggered {
            Some(_) => "staggered".into(),
            None => word(TilingName::of(self.sheet.tiling, &self.sheet.layout)),
        }
    }

    fn regions_summary(&self) -> String {
        let regions = &self.survey.regions;
        format!(
            "{}, {} sealed off",
            counted(regions.len(), "region"),
            regions.iter().filter(|it| it.sealed).count()
        )
    }

    fn sectors_summary(&self) -> String {
        format!(
            "{}, {}",
            counted(self.survey.sectors.len(), "sector"),
            counted(self.survey.portals.len(), "portal")
        )
    }

    /// For each cell in a region, that region's place in the list.
    fn ranks(&self) -> Vec<Option<usize>> {
        let ranks: HashMap<_, _> =
            self.survey.regions.iter().enumerate().map(|(rank, it)| (it.label, rank)).collect();
        self.survey.labels.iter().map(|label| ranks.get(label).copied()).collect()
    }

    fn sector_lines(&self) -> Vec<bool> {
        let mut lines = per_cell(&self.level.map, false);
        for &Rect { x, y, width, height } in &self.survey.sectors {
            let cells = Rect::new(x, y, width, 1).cells().chain(Rect::new(x, y, 1, height).cells());
            cells.for_each(|cell| lines[index(self.sheet.bounds, cell)] = true);
        }
        lines
    }

    fn json(&self) -> Result<Value> {
        let (level, survey, memory) = (self.level, &self.survey, &self.survey.memory);
        let region = |it: &Region| {
            json!({"cell": cell_json(level, it.first), "cell_count": it.cell_count,
                   "bounds": rect_json(it.bounds), "sealed": it.sealed})
        };
        let choke = |it: &ChokePoint| json!({"cell": cell_json(level, it.centre), "ends": cells_json(level, &it.ends), "width": float_json(it.width)});
        let fit = |it: &Fit| {
            json!({"body_size": it.body_size, "cell_count": it.cell_count,
                   "region_count": it.region_count, "largest_region": it.largest_region})
        };
        Ok(json!({
            "format": word(self.format),
            "bounds": rect_json(level.named_bounds()),
            "tiling": self.tiling(),
            "level": level.map.level().map(|it| json!({"floor_count": level.map.floor_count(), "floor_stride": it.floor_stride(),
                                                       "columns": rect_json(it.columns), "cell_size": float_json(it.settings.cell_size)})),
            "content_hash": format!("{:016x}", level.map.content_hash()?),
            "open_cell_count": self.open_count(),
            "regions": survey.regions.iter().map(region).collect::<Value>(),
            "choke_points": survey.chokes.iter().map(choke).collect::<Value>(),
            "body_sizes": survey.fits.iter().map(fit).collect::<Value>(),
            "sector_count": survey.sectors.len(),
            "portals": cells_json(level, &survey.portals),
            "memory": {
                "total": memory.total, "cells": memory.cells, "obstacles": memory.obstacles, "links": memory.links,
                "task_grids": memory.task_grids, "surfaces": memory.surfaces, "fast_indexes": memory.fast_indexes,
                "optimal_indexes": memory.optimal_indexes,
            },
        }))
    }

    fn text(&self) -> String {
        let (survey, memory) = (&self.survey, &self.survey.memory);
        let name = |cell: Cell| cell_list(self.level, &[cell]);
        let listed = |lines: Vec<String>| {
            let more = (lines.len() > LISTED)
                .then(|| format!("and {} more, which --json lists", lines.len() - LISTED));
            lines.into_iter().take(LISTED).chain(more).map(|line| ("", format!("  {line}")))
        };
        let region = |(rank, it): (usize, &Region)| {
            let kind = if it.sealed {
                ", sealed off"
            } else if rank > 0 {
                ", joined by a link or one-way step"
            } else {
                ""
            };
            format!(
                "{}: {} from {}{kind}",
                region_letter(rank),
                counted(it.cell_count, "cell"),
                name(it.first)
            )
        };
        let mut rows = vec![
            ("map", format!("{}, {}, from {}", self.level.named_bounds(), self.tiling(), word(self.format))),
            ("open", counted(self.open_count(), "cell")),
            ("regions", self.regions_summary()),
        ];
        if let Some(level) = self.level.map.level() {
            let (floors, size) =
                (counted(self.level.map.floor_count() as usize, "floor"), short(level.settings.cell_size));
            rows.insert(
                1,
                ("level", format!("{floors}, {} rows apart, with cells of {size}", level.floor_stride())),
            );
        }
        rows.extend(listed(survey.regions.iter().enumerate().map(region).collect()));
        rows.push(("choke points", survey.chokes.len().to_string()));
        rows.extend(listed(
            survey.chokes.iter().map(|it| format!("{}: {} wide", name(it.centre), short(it.width))).collect(),
        ));
        for (at, fit) in survey.fits.iter().enumerate() {
            let (cells, regions) = (counted(fit.cell_count, "cell"), counted(fit.region_count, "region"));
            let line = format!(
                "{} stands on {cells} in {regions}, the largest of {}",
                fit.body_size, fit.largest_region
            );
            rows.push((if at == 0 { "body size" } else { "" }, line));
        }
        rows.push(("fast index", self.sectors_summary()));
        let indexes = format!(
            "fast index {}, optimal index {}",
            bytes(memory.fast_indexes),
            bytes(memory.optimal_indexes)
        );
        let parts = format!("cells {}, surface {}, {indexes}", bytes(memory.cells), bytes(memory.surfaces));
        rows.push(("memory", format!("{}: {parts}", bytes(memory.total))));
        report::table(&rows)
    }

    fn grid(&self, view: View) -> String {
        let (survey, ranks, lines) = (&self.survey, self.ranks(), self.sector_lines());
        let letter = |at: usize| match view {
            _ if self.sheet.costs[at].is_infinite() => '#',
            View::Regions => ranks[at].map_or(' ', region_letter),
            View::BodySizes => char::from_digit(survey.room[at].into(), 17).unwrap_or('?'),
            View::Sectors if lines[at] => '+',
            _ => '.',
        };
        let mut letters: Vec<_> = (0..ranks.len()).map(letter).collect();
        let mut mark = |cell, letter| letters[index(self.sheet.bounds, cell)] = letter;
        match view {
            View::ChokePoints => survey.chokes.iter().for_each(|choke| mark(choke.centre, 'X')),
            View::Sectors => survey.portals.iter().for_each(|&portal| mark(portal, 'P')),
            _ => {}
        }
        report::grid(self.level, &letters)
    }

    fn panel<'a>(&self, paper: &'a Paper, view: View) -> Result<Panel<'a>> {
        let survey = &self.survey;
        let mut panel;
        match view {
            View::Ground => panel = ground_panel(paper)?,
            View::Regions => {
                let ranks = self.ranks();
                panel = Panel::new(paper, self.regions_summary(), |at, ground| match ranks[at] {
                    Some(rank) => colours::region(rank),
                    None if self.sheet.costs[at].is_finite() => colours::IDLE,
                    None => ground,
                })?;
                for (rank, region) in survey.regions.iter().enumerate().take(4) {
                    panel.key(Mark::Square(colours::region(rank)), counted(region.cell_count, "cell"));
                }
                // An island of a few cells is easily missed.
                let is_tiny =
                    |it: &&Region| it.sealed && it.cell_count as f32 * paper.cell_gap().powi(2) < 100.0;
                let tiny: Vec<_> =
                    survey.regions.iter().filter(is_tiny).take(100).map(|it| it.first).collect();
                panel.rings(&tiny, colours::GOAL, "tiny island");
            }
            View::ChokePoints => {
                panel = Panel::new(paper, counted(survey.chokes.len(), "choke point"), |_, ground| ground)?;
                panel.ground_key();
                for choke in &survey.chokes {
                    panel.route(&choke.ends.map(|end| (paper.body(end), false)), colours::PATH, 0.8);
                }
                let centres: Vec<_> = survey.chokes.iter().map(|choke| choke.centre).collect();
                panel.rings(&centres, colours::PATH, "choke point");
            }
            View::BodySizes => {
                let most = survey.fits.len() as u8;
                let colour =
                    |size: u8| colours::ramp(colours::ROOM, f32::from(size - 1) / f32::from(most.max(2) - 1));
                panel = Panel::new(paper, "the largest body that fits".into(), |at, ground| {
                    match survey.room[at] {
                        0 => ground,
                        size => colour(size),
                    }
                })?;
                for size in 1..=most {
                    panel.key(
                        Mark::Square(colour(size)),
                        format!("{size}{}", if size == most { " or more" } else { "" }),
                    );
                }
            }
            View::Sectors => {
                let lines = self.sector_lines();
                let colour = |at: usize, ground| {
                    if lines[at] { colours::mix(ground, colours::SECTOR, 0.4) } else { ground }
                };
                panel = Panel::new(paper, self.sectors_summary(), colour)?;
                panel.key(Mark::Square(colours::SECTOR), "sector line");
                panel.dots(&survey.portals, colours::PATH, "portal");
            }
        }
        Ok(panel)
    }
}

/// The largest region is plain ground, and the others take letters in turn.
fn region_letter(rank: usize) -> char {
    if rank == 0 { '.' } else { char::from(b'a' + ((rank - 1) % 26) as u8) }
}
