//! Text maps whose floor is spaces. Editors add and strip blanks at the ends of lines, so those mean nothing.

use crate::files::fault;
use anyhow::Result;
use std::path::Path;

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim_end).filter(|row| !row.is_empty())
}

/// The bytes of white space with which every row starts.
pub fn indent(text: &str) -> usize {
    let first = rows(text).next().unwrap_or_default();
    let mut common = &first[..first.len() - first.trim_start().len()];
    for row in rows(text) {
        while !row.starts_with(common) {
            common = &common[..common.floor_char_boundary(common.len() - 1)];
        }
    }
    common.len()
}

/// Whether the spaces of a text are cells, and not an indent or gaps between all its letters. `has_floor` says
/// that some letter is open.
pub fn are_cells(text: &str, has_floor: bool) -> bool {
    let indent = indent(text);
    if !rows(text).any(|row| row[indent..].contains(char::is_whitespace)) {
        return false;
    }
    let is_spaced = |row: &str| row.split_whitespace().all(|word| word.chars().nth(1).is_none());
    let widths = rows(text).map(|row| row.chars().filter(|letter| !letter.is_whitespace()).count());
    let is_rectangle = widths.clone().min() == widths.max();
    let has_no_gaps = rows(text).all(|row| is_spaced(row) || !row.trim_start().contains(char::is_whitespace));
    !has_floor || !(rows(text).all(is_spaced) || is_rectangle && has_no_gaps)
}

/// The text with its rows filled out with spaces to the longest, and the same line numbers. Each row
/// loses `indent` bytes.
pub fn filled_out(file: &Path, text: &str, indent: usize) -> Result<String> {
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    let width = rows(text).map(|row| row[indent..].chars().count()).max().unwrap_or(0);
    let first = lines.iter().position(|line| !is_blank(line)).unwrap_or(0);
    let last = lines.iter().rposition(|line| !is_blank(line)).unwrap_or(0);
    // An empty line between rows is a row of floor, unless the whole text is double spaced.
    let is_double_spaced =
        last - first > 2 && lines.windows(2).all(|pair| pair.iter().any(|it| is_blank(it)));
    if width.saturating_mul(last - first) > wayfield::MAX_CELLS {
        return Err(fault(file, 1, format_args!("{width}x{} cells is over a map's limit", last - first + 1)));
    }
    let mut filled = String::new();
    for (at, line) in lines.iter().enumerate() {
        if !is_blank(line) || (first..last).contains(&at) && !is_double_spaced {
            let row = line.get(indent..).unwrap_or_default();
            if row.contains('\t') {
                return Err(fault(file, at + 1, "a tab could stand for any number of cells; use spaces"));
            }
            let cells = row.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
            filled.extend(cells.chain(std::iter::repeat(' ')).take(width));
        }
        filled.push('\n');
    }
    Ok(filled)
}

/// Whether every row is as long as the first, counting all its spaces.
pub fn is_full(text: &str) -> bool {
    let widths = text.lines().filter(|line| !line.is_empty()).map(|line| line.chars().count());
    widths.clone().min() == widths.max()
}
