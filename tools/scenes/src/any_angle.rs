//! Reads published any-angle lengths: those of the Grid-based Path Planning Competition, and runs of Anya.

use crate::{public_data, read_map};
use anyhow::{Context, Result};
use std::fs::read_to_string;
use std::path::Path;
use wayfield::{Map, Point, Rect};
use wayfield_scenario::{Question, Scenario};

/// The folder, name and family of each public map.
const SETS: [(&str, &str, &str); 5] = [
    ("anya", "AR0500SR", "game"),
    ("gppc", "AcrosstheCape", "game"),
    ("anya", "Milan_1_1024", "street"),
    ("anya", "maze512-2-5", "maze"),
    ("anya", "random512-20-0", "noise"),
];

/// A public map and its queries.
pub struct AnyAngleSet {
    /// The name of the map's file.
    pub name: &'static str,
    /// `game`, `street`, `maze` or `noise`.
    pub family: &'static str,
    /// The map, with unit cells.
    pub map: Map,
    /// Its queries whose ends differ.
    pub rows: Vec<Row>,
}

impl AnyAngleSet {
    /// Every set, each read when it is reached; an error if a map is absent.
    pub fn all() -> Result<impl Iterator<Item = Result<Self>>> {
        let files =
            SETS.iter().map(|(folder, name, _)| public_data(&format!("anyangle/{folder}/{name}.map")));
        Ok(files.collect::<Result<Vec<_>>>()?.into_iter().zip(SETS).map(|(file, (_, name, family))| {
            let map = read_map(&file)?;
            let mut rows = published(&file, &map)?.with_context(|| format!("{name} has no lengths"))?;
            rows.retain(|row| row.length > 0.0);
            Ok(Self { name, family, map, rows })
        }))
    }
}

/// A query between corners of cells, and its shortest length at any angle.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Where the path starts.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// What was published.
    pub length: f64,
}

/// The rows for the map in `file`, if it has any: in a `.anya.csv` beside it or, in a folder `anyangle/gppc`, in
/// its scenario. Rows with an end where two walls meet diagonally are ambiguous, and are left out.
pub fn published(file: &Path, map: &Map) -> Result<Option<Vec<Row>>> {
    let (scenario, runs) = (file.with_added_extension("scen"), file.with_extension("anya.csv"));
    let is_competition =
        file.canonicalize()?.parent().is_some_and(|folder| folder.ends_with("anyangle/gppc"));
    if !(is_competition || runs.exists()) {
        return Ok(None);
    }
    let row = |question: &Question| {
        let [start, goal] = question.ends.map(|end| Point::new(end.x as f32, end.y as f32));
        Row { start, goal, length: question.cost }
    };
    let mut rows: Vec<_> = Scenario::read(&scenario, Some(file))?.questions().map(row).collect();
    if !is_competition {
        let text = read_to_string(runs)?;
        let mut lines = text.lines().map(|line| line.split(';'));
        let column = lines.next().and_then(|mut names| names.position(|name| name == "length"));
        for row in &mut rows {
            let length = lines.next().zip(column).and_then(|(mut fields, column)| fields.nth(column));
            row.length = length.context("a run has no length")?.parse()?;
        }
    }
    let is_pinch = |at: Point| {
        let mut cells = [0; 4];
        let is_inside = map.terrain(Rect::new(at.x as i32 - 1, at.y as i32 - 1, 2, 2), &mut cells).is_ok();
        is_inside && matches!(cells.map(|cell| cell.min(1)), [0, 1, 1, 0] | [1, 0, 0, 1])
    };
    rows.retain(|row| !is_pinch(row.start) && !is_pinch(row.goal));
    Ok(Some(rows))
}
