//! Rows of letters, one letter to a cell.

use super::fault;
use super::legend::Legend;
use super::lines::{TextLine, lines};
use crate::core::{Error, Result};
use crate::grid::{MAX_CELLS, MAX_SIDE};
use crate::memory::TryGrow;

#[rustfmt::skip]
const DEFAULT_LEGEND: &[(char, u8)] = &[
    ('#', 0), ('.', 1),
    ('0', 0), ('1', 1), ('2', 2), ('3', 3), ('4', 4), ('5', 5), ('6', 6), ('7', 7), ('8', 8), ('9', 9),
];

/// Terrain that was read, row by row. Its size is within a map's limits.
pub(crate) struct TerrainGrid {
    pub width: i32,
    pub height: i32,
    pub terrain: Vec<u8>,
}

/// A width or height that the rows must have.
#[derive(Clone, Copy)]
pub(super) struct ExpectedSide {
    pub cells: usize,
    /// What says so, for messages.
    pub source: &'static str,
}

impl ExpectedSide {
    /// A side that the caller asked for, where zero asks for nothing.
    pub fn described(cells: usize) -> Option<Self> {
        (cells > 0).then_some(Self { cells, source: "the descriptor gives" })
    }
}

/// Reads a text that is all rows. `size` is the width and height to expect, each zero for any.
pub(crate) fn read_rows(text: &[u8], legend: &[(char, u8)], size: [usize; 2]) -> Result<TerrainGrid> {
    read(lines(text)?, &Legend::new(legend, DEFAULT_LEGEND)?, size.map(ExpectedSide::described), 1)
}

/// Reads the rows among `lines`. If there are none, the fault is put at `first_line`.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = TextLine<'a>>,
    legend: &Legend,
    [mut width, height]: [Option<ExpectedSide>; 2],
    first_line: usize,
) -> Result<TerrainGrid> {
    let (mut terrain, mut rows, mut last_line) = (Vec::new(), 0, first_line);
    for line in lines {
        let count = cells(line, legend).try_fold(0, |count, cell| cell.map(|_| count + 1))?;
        if count == 0 {
            continue;
        }
        (rows, last_line) = (rows + 1, line.number);
        if let Some(ExpectedSide { cells, source }) = height.filter(|height| rows > height.cells) {
            return Err(fault(
                last_line,
                format_args!("this is row {rows}, but {source} a height of {cells}"),
            ));
        }
        let ExpectedSide { cells: wanted, source } =
            *width.get_or_insert(ExpectedSide { cells: count, source: "the first row has" });
        if count != wanted {
            return Err(fault(
                last_line,
                format_args!("the row has {count} cells, but {source} a width of {wanted}"),
            ));
        }
        within_limits(last_line, count, rows)?;
        terrain.make_room(count)?;
        terrain.extend(cells(line, legend).flatten());
    }
    if let Some(ExpectedSide { cells, source }) = height.filter(|height| rows < height.cells) {
        return Err(fault(
            last_line,
            format_args!("the text ends after {rows} rows, but {source} a height of {cells}"),
        ));
    }
    match terrain.len().checked_div(rows) {
        Some(width) => Ok(TerrainGrid { width: width as i32, height: rows as i32, terrain }),
        None => Err(fault(last_line, "the text has no rows")),
    }
}

pub(super) fn within_limits(line: usize, width: usize, height: usize) -> Result<()> {
    if width.max(height) > MAX_SIDE as usize || width * height > MAX_CELLS {
        return Err(too_large(line, format_args!("{width}x{height} cells")));
    }
    Ok(())
}

pub(super) fn too_large(line: usize, size: std::fmt::Arguments) -> Error {
    Error::TooLarge(format!(
        "line {line}: {size} is over the limit of {MAX_SIDE} a side and {MAX_CELLS} in all"
    ))
}

/// The terrain of each cell of a line.
///
/// Blanks may surround a row, or part every letter from the next. Any other blank is a fault: it may be a
/// missing cell, or part numbers of several digits, which would be misread as several cells.
fn cells<'a>(line: TextLine<'a>, legend: &'a Legend) -> impl Iterator<Item = Result<u8>> {
    let is_blank = |letter| legend.is_blank(letter);
    let indent = line.text.chars().take_while(|&letter| is_blank(letter)).count();
    let row = line.text.trim_matches(is_blank);
    let spaced = row.split(is_blank).all(|word| word.chars().nth(1).is_none());
    let letters = row.chars().zip(indent + 1..).filter(move |&(letter, _)| !(spaced && is_blank(letter)));
    letters.map(move |(letter, column)| {
        legend.terrain(letter).ok_or_else(|| {
            let hint =
                if is_blank(letter) { "; part every letter of a row with blanks, or none" } else { "" };
            let code = u32::from(letter);
            fault(
                line.number,
                format_args!("{letter:?} (U+{code:04X}) in column {column} is not in the legend{hint}"),
            )
        })
    })
}
