//! Words and JSON that more than one command prints.

use crate::files;
use crate::level::{Level, index};
use anyhow::Result;
use serde_json::{Value, json};
use std::fmt::Display;
use std::io::{self, Write};
use wayfield::{Cell, Point, Point3, Rect, Tiling};

/// Says something on standard error, if anyone is there to hear.
pub fn tell(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With at most three decimals.
pub fn short(number: impl Into<f64>) -> String {
    format!("{:.3}", number.into()).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Labels and values in two columns.
pub fn table(rows: &[(&str, String)]) -> String {
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    rows.iter().map(|(label, value)| format!("{label:width$}  {value}\n")).collect()
}

/// Cells as a command line takes them.
pub fn cell_list(level: &Level, cells: &[Cell]) -> String {
    let words = cells.iter().map(|&cell| level.name_of(cell)).map(|Cell { x, y }| format!("{x},{y}"));
    words.collect::<Vec<_>>().join(" ")
}

pub fn print_json(value: &Value) -> Result<()> {
    files::print(format!("{value}\n"))
}

pub fn cell_json(level: &Level, cell: Cell) -> Value {
    let Cell { x, y } = level.name_of(cell);
    json!([x, y])
}

pub fn cells_json(level: &Level, cells: &[Cell]) -> Value {
    cells.iter().map(|&cell| cell_json(level, cell)).collect()
}

/// The shortest decimal that reads back as the same float; null if it is infinite.
pub fn float_json(number: f32) -> Value {
    json!(number.to_string().parse::<f64>().ok())
}

pub fn point_json(point: Point) -> Value {
    json!([float_json(point.x), float_json(point.y)])
}

pub fn points3_json(points: &[Point3]) -> Value {
    points.iter().map(|point| json!([point.x, point.y, point.z].map(float_json))).collect()
}

/// As a command line takes it.
pub fn point3_word(point: Point3) -> String {
    [point.x, point.y, point.z].map(short).join(",")
}

pub fn rect_json(Rect { x, y, width, height }: Rect) -> Value {
    json!({"x": x, "y": y, "width": width, "height": height})
}

/// A value for each cell, as rows. `value` gets the cell's place in the map's own arrays.
pub fn rows<T>(level: &Level, value: impl Fn(usize) -> T) -> Vec<Vec<T>> {
    let (Rect { x, y, width, height }, bounds) = (level.named_bounds(), level.map.bounds());
    let row = |y| (x..x + width).map(|x| value(index(bounds, level.cell_named(Cell::new(x, y))))).collect();
    (y..y + height).map(row).collect()
}

/// A letter for each cell. Rows that the map shifts are shifted.
pub fn grid(level: &Level, letters: &[char]) -> String {
    let shifted_parity = match (level.map.tiling(), level.staggered) {
        (Tiling::HexOddRows, _) => Some(1),
        (Tiling::HexEvenRows, _) => Some(0),
        (_, Some((stagger, _))) if !stagger.columns => Some(i32::from(!stagger.even)),
        _ => None,
    };
    let mut text = String::from("\n");
    for (row, y) in rows(level, |at| letters[at]).into_iter().zip(level.named_bounds().y..) {
        match shifted_parity {
            Some(parity) => {
                text.extend(row.into_iter().flat_map(|it| [' ', it]).skip(usize::from(y & 1 != parity)))
            }
            None => text.extend(row),
        }
        text.push('\n');
    }
    text
}

/// The letter of a cell with nothing else to show.
pub fn ground_letter(cost: f32) -> char {
    match cost.round() {
        f32::INFINITY => '#',
        ..=1.0 => '.',
        cost => char::from(b'0' + cost.min(9.0) as u8),
    }
}
