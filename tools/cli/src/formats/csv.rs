//! CSV files: what their numbers mean.

use super::Input;
use super::table::{self, BLANK, Row, Table};
use super::values::Value;
use crate::files::fault;
use crate::level::set_costs;
use crate::names::{has_word, quoted};
use crate::report::counted;
use anyhow::{Context, Result};
use wayfield::{COST_STEP, MAX_CELL_COST, Map, MapDesc};

/// Tiled keeps a tile's flips in the bits of its id from this one up, and writes the sum as a signed number.
const FIRST_FLIP: i64 = 1 << 28;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "CSV maps")]
pub struct CsvArgs {
    /// Each number is its cell's cost, and 0 or less is a wall
    #[arg(long, conflicts_with = "open_values")]
    as_costs: bool,
    /// The lines before the first row of cells [default: those that look like titles or labels]
    #[arg(long, value_name = "N")]
    skip_lines: Option<u32>,
    /// The columns before the first column of cells [default: one if it has labels]
    #[arg(long, value_name = "N")]
    skip_columns: Option<u32>,
}

/// What the values mean that no flag names.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// They all have this cost.
    Alike(f32),
    Costs,
    /// This number is no tile, and all others are walls. `None` is an empty cell.
    Tiles(Option<f64>),
    /// A ROS occupancy grid: 0 is free, 100 is occupied and -1 is unknown.
    Occupancy,
}

impl Reading {
    fn guess(numbers: &[f64], has_blanks: bool) -> Self {
        let has = |number: f64| numbers.contains(&number);
        let are_ids = numbers.iter().all(|number| number.fract() == 0.0);
        match () {
            _ if has(0.0) && has(100.0) && numbers.iter().all(|it| [-1.0, 0.0, 100.0].contains(it)) => {
                Self::Occupancy
            }
            _ if are_ids && has(-1.0) => Self::Tiles(Some(-1.0)),
            _ if are_ids && has(0.0) && numbers.iter().any(|&it| it > 255.0) => Self::Tiles(Some(0.0)),
            _ if has_blanks && !has(0.0) => Self::Tiles(None),
            _ => Self::Costs,
        }
    }

    /// With 0 for a wall, or what is wrong with the value.
    fn cost(self, word: &str, number: Option<f64>) -> Result<f32, String> {
        match (self, word, number) {
            (Self::Alike(cost), ..) => Ok(cost),
            (_, "#", _) => Ok(0.0),
            (_, ".", _) | (Self::Tiles(None), "", _) => Ok(1.0),
            (_, "", _) => Err("is empty; fill it in, or name the walls with --wall-values".into()),
            (_, _, None) => Err(format!(
                "is `{word:.40}`, not a number; name such words with --wall-values or --open-values, \
                 or leave labels out with --skip-lines or --skip-columns"
            )),
            (Self::Tiles(empty), ..) => Ok(f32::from(number == empty)),
            (Self::Occupancy, ..) => Ok(f32::from(number == Some(0.0))),
            (Self::Costs, _, Some(..=0.0 | f64::INFINITY)) => Ok(0.0),
            (Self::Costs, _, Some(cost @ COST_STEP..=MAX_CELL_COST)) => Ok(cost as f32),
            (Self::Costs, ..) => Err(format!(
                "is {word:.40}, not a cost from {COST_STEP} to {MAX_CELL_COST}; if these are tile ids, \
                 choose the walls with --wall-values"
            )),
        }
    }

    /// Which reading was taken, and how to choose another.
    fn note(self, numbers: &[f64]) -> Option<String> {
        let others = "--wall-values chooses the walls, and --as-costs reads the numbers as costs";
        Some(match self {
            _ if numbers.is_empty() => return None,
            Self::Alike(_) => return None,
            Self::Costs if numbers.iter().all(|&it| it == 0.0 || it == 1.0) => {
                "0 is a wall and 1 is open; --wall-values 1 turns that round".into()
            }
            Self::Costs => {
                "read as costs, with 0 or less for a wall; if they are tiles, --open-values 0 makes \
                walls of all but 0, and --wall-values chooses the walls"
                    .into()
            }
            Self::Tiles(Some(empty)) => {
                format!("read as tile ids: {empty} is open and tiles are walls; {others}")
            }
            Self::Tiles(None) => format!("empty cells are open and numbers are walls; {others}"),
            Self::Occupancy => format!("read as an occupancy grid: only 0 is open; {others}"),
        })
    }
}

fn value(word: &str) -> Value {
    let is_flipped = |number: f64| number.fract() == 0.0 && number.abs() > (FIRST_FLIP / 2) as f64;
    let unflipped =
        |number| if is_flipped(number) { (number as i64 & (FIRST_FLIP - 1)) as f64 } else { number };
    Value { number: table::number(word).map(unflipped), names: vec![word.into()], ..Value::default() }
}

pub fn read(input: &Input, notes: &mut Vec<String>) -> Result<Map> {
    let (file, flags) = (input.file, &input.flags.values);
    let table = grid(input, notes)?;
    let values: Vec<_> = table.words.iter().map(|word| value(word)).collect();
    let mut is_used = vec![false; values.len()];
    table.rows.iter().flat_map(|row| &row.cells).for_each(|&word| is_used[word as usize] = true);
    let used = values.iter().zip(&is_used).filter(|(_, is_used)| **is_used).map(|(value, _)| value);
    let numbers: Vec<_> = used.clone().filter_map(|value| value.number).collect();
    let reading = match () {
        _ if input.flags.csv.as_costs => Reading::Costs,
        _ if flags.chooses_walls() => Reading::Alike(flags.unlisted_cost()),
        _ => Reading::guess(&numbers, is_used[BLANK as usize]),
    };
    let meaning = |value: &Value| match flags.cost(value) {
        Some(cost) => Ok(cost),
        None if input.flags.csv.as_costs && value.names[0].is_empty() => Ok(1.0),
        None => reading.cost(&value.names[0], value.number),
    };
    let meanings: Vec<_> = values.iter().map(meaning).collect();

    let [width, height] =
        [table.rows[0].cells.len(), table.rows.len()].map(|side| side.try_into().unwrap_or(i32::MAX));
    let map = Map::with_desc(&MapDesc { width, height, ..input.flags.plain.desc() }).context(input.name())?;
    let mut costs = Vec::with_capacity(width as usize * height as usize);
    for Row { line, cells } in &table.rows {
        for (&word, column) in cells.iter().zip(table.columns_before + 1..) {
            let cost = meanings[word as usize].as_ref();
            costs.push(*cost.map_err(|cause| fault(file, *line, format_args!("column {column} {cause}")))?);
        }
    }
    set_costs(&map, &costs).context(input.name())?;
    notes.extend(reading.note(&numbers).filter(|_| !input.flags.csv.as_costs));
    flags.note_unused(used, notes);
    Ok(map)
}

/// The file's cells, in at least one row and column.
fn grid(input: &Input, notes: &mut Vec<String>) -> Result<Table> {
    let args = &input.flags.csv;
    let mut table =
        Table::parse(&input.text(), args.skip_lines.unwrap_or(0) as usize).context(input.name())?;
    let mut label_columns = 0;
    if args.skip_lines.is_none() {
        let is_value =
            |word: &String| table::is_plain(word) || input.flags.values.cost(&value(word)).is_some();
        let known: Vec<_> = table.words.iter().map(is_value).collect();
        if let Some(heading) = table.take_headings(|word| known[word as usize]).last() {
            let labels: Vec<_> =
                heading.cells.iter().map(|&word| table.words[word as usize].as_str()).collect();
            // A spreadsheet's columns run from A to X and Y, and a wide grid's may be called x1, x2 and so on.
            let has = |words| labels.len() < 24 && labels.iter().any(|label| has_word(label, words));
            if has(&["x", "col", "column"]) && has(&["y", "row"]) && labels.iter().all(|it| !it.contains('1'))
            {
                let cause = "this is a list of points, not a grid with a field for each cell";
                return Err(fault(input.file, heading.line, cause));
            }
            label_columns = usize::from(table.has_row_labels(heading));
            let first = quoted(labels.iter().find(|label| !label.is_empty()).unwrap_or(&""));
            let lines = counted(heading.line, "line");
            notes.push(format!(
                "left out {lines} of headings, down to {first:.40}; --skip-lines 0 keeps them"
            ));
        }
    }
    table.drop_columns(args.skip_columns.map_or(label_columns, |count| count as usize));
    table.square_up(input.file)?;
    if args.skip_columns.is_none() && table.columns_before > 0 {
        let columns = counted(table.columns_before, "column");
        notes.push(format!("left out {columns} of labels or padding on the left; see --skip-columns"));
    }
    Ok(table)
}
