//! The grid of words in a CSV file, without the titles, labels and padding that programs save round it.

use crate::files::fault;
use crate::report::counted;
use anyhow::Result;
use std::collections::HashMap;
use std::path::Path;

/// A space stands for any run of blanks. Of two that fit equally well, the first is taken.
const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];
/// The lines from which the separator is told.
const SAMPLE: usize = 32;
/// The word of an empty cell.
pub const BLANK: u32 = 0;

pub struct Table {
    /// Each different word once.
    pub words: Vec<String>,
    pub rows: Vec<Row>,
    /// The columns of the file that come before the first cell.
    pub columns_before: usize,
}

pub struct Row {
    pub line: usize,
    /// Places in [`Table::words`].
    pub cells: Vec<u32>,
}

/// A number as programs and spreadsheets write it. `1,000` could be either of two, so it is neither.
pub fn number(word: &str) -> Option<f64> {
    let is_ambiguous =
        word.rsplit_once(',').is_some_and(|(_, digits)| digits.len() == 3 || digits.is_empty());
    let parsed = word.replace(',', ".").replace('−', "-").parse().ok();
    parsed.filter(|number: &f64| !number.is_nan() && !is_ambiguous)
}

/// Whether a word means something with no flag to explain it.
pub fn is_plain(word: &str) -> bool {
    word == "#" || word == "." || number(word).is_some()
}

fn bare(field: &str) -> &str {
    field.trim().trim_matches('"').trim()
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let parts =
        line.split(move |letter: char| letter == separator || separator == ' ' && letter.is_whitespace());
    parts.map(bare).filter(|field| !field.is_empty())
}

fn sample(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE)
}

/// The one that leaves the most numbers, and the fewest fields with another separator in them.
fn separator(text: &str) -> char {
    let worth = |field| if is_plain(field) { 4 } else { 1 - 2 * i64::from(field.contains(SEPARATORS)) };
    let score =
        |&separator: &char| sample(text).flat_map(|line| fields(line, separator)).map(worth).sum::<i64>();
    SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(',')
}

/// Whether a text is better read as CSV than as a letter for each cell.
pub fn is_table(text: &str) -> bool {
    let separator = separator(text);
    if separator.is_whitespace() {
        return is_spaced_table(text);
    }
    let is_row = |line: &&str| line.contains(separator) && fields(line, separator).any(is_plain);
    let filled = sample(text).filter(|line| fields(line, separator).next().is_some());
    2 * sample(text).filter(is_row).count() >= filled.count().max(1)
}

/// Rows of single digits are text, with or without blanks between them. So is a drawing in digits whose floor
/// is spaces, which is told by an unbroken row across it.
fn is_spaced_table(text: &str) -> bool {
    let is_parted = |row: &&str| row.split_whitespace().nth(1).is_some();
    let is_numeric = |row: &&str| row.split_whitespace().all(|word| number(word).is_some());
    let widest = sample(text).map(|row| row.trim().chars().count()).max();
    let mut long_words =
        text.lines().filter(is_parted).filter(|row| row.split_whitespace().any(|it| it.len() > 1));
    2 * sample(text).filter(is_numeric).count() >= sample(text).count()
        && sample(text).all(|row| is_parted(&row) || Some(row.trim().chars().count()) < widest)
        && long_words.any(|row| is_numeric(&row))
}

pub fn has_separator(text: &str) -> bool {
    sample(text).any(|line| line.trim().contains(SEPARATORS))
}

impl Row {
    /// The columns that are not empty, and their words.
    fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, u32)> + Clone {
        self.cells.iter().copied().enumerate().filter(|&(_, word)| word != BLANK)
    }

    fn start(&self) -> Option<usize> {
        self.filled().next().map(|(column, _)| column)
    }

    fn end(&self) -> usize {
        self.filled().next_back().map_or(0, |(column, _)| column + 1)
    }
}

impl Table {
    pub fn parse(text: &str, skipped_lines: usize) -> Result<Self> {
        let text = text.splitn(skipped_lines.saturating_add(1), '\n').nth(skipped_lines).unwrap_or_default();
        let (mut words, mut rows) = (vec![String::new()], Vec::new());
        let mut places = HashMap::from([(String::new(), BLANK)]);
        let mut place_of = |word: &str| {
            places.get(word).copied().unwrap_or_else(|| {
                places.insert(word.into(), words.len() as u32);
                words.push(word.into());
                words.len() as u32 - 1
            })
        };
        let separator = separator(text);
        if separator == ' ' {
            for (row, line) in text.lines().zip(skipped_lines + 1..) {
                rows.push(Row { line, cells: fields(row, separator).map(&mut place_of).collect() });
            }
        } else {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator as u8).has_headers(false).flexible(true);
            for record in builder.from_reader(text.as_bytes()).records() {
                let record = record?;
                let (line, byte) =
                    record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
                // A record's position is that of the empty lines before it.
                let line = skipped_lines
                    + line
                    + text.as_bytes()[byte..].iter().take_while(|&&it| it == b'\n').count();
                rows.push(Row { line, cells: record.iter().map(bare).map(&mut place_of).collect() });
            }
        }
        rows.retain(|row| row.cells.len() > 1 || row.end() > 0);
        Ok(Self { words, rows, columns_before: 0 })
    }

    pub fn drop_columns(&mut self, count: usize) {
        self.rows.iter_mut().for_each(|row| _ = row.cells.drain(..count.min(row.cells.len())));
        self.columns_before = self.columns_before.saturating_add(count);
    }

    /// Takes off the titles and column labels, and returns them. `is_value` tells the words that are
    /// known to be cells.
    pub fn take_headings(&mut self, is_value: impl Fn(u32) -> bool) -> Vec<Row> {
        let mut uses = vec![0_usize; self.words.len()];
        self.rows.iter().flat_map(|row| &row.cells).for_each(|&word| uses[word as usize] += 1);
        let mut count = 0;
        for (at, row) in self.rows.iter().enumerate().filter(|(_, row)| row.end() > 0) {
            let (words, below) = (row.filled().map(|(_, word)| word), &self.rows[at + 1..]);
            let unique = words.clone().filter(|&word| uses[word as usize] == 1);
            let is_text = 2 * unique.clone().filter(|&word| !is_value(word)).count() > words.clone().count();
            let is_numbering = self.counts_up(words.clone())
                && (words.count() >= 4 && unique.count() >= 2
                    || row.start() == Some(1) && self.counts_up(below.iter().map(|row| row.cells[0])));
            if below.is_empty() || !(is_text || is_numbering) {
                break;
            }
            count = at + 1;
        }
        self.rows.drain(..count).collect()
    }

    /// Whether the words are 0, 1, 2 and so on, or 1, 2, 3.
    fn counts_up(&self, words: impl Iterator<Item = u32> + Clone) -> bool {
        let numbers = words.map(|word| number(&self.words[word as usize]));
        [0, 1].into_iter().any(|first| numbers.clone().zip(first..).all(|(it, at)| it == Some(f64::from(at))))
    }

    /// Whether the first column has labels: the corner above it is empty, and the other columns have headings.
    pub fn has_row_labels(&self, heading: &Row) -> bool {
        let is_whole = self.rows.iter().any(|row| row.end() == heading.end());
        heading.start() == Some(1)
            && is_whole
            && self.rows.iter().all(|row| row.start().is_none_or(|at| at == 0))
    }

    /// Makes all rows equally long. Empty cells round a full grid are padding; among other cells, they are cells.
    pub fn square_up(&mut self, file: &Path) -> Result<()> {
        let Some(start) = self.rows.iter().filter_map(Row::start).min() else {
            return Err(fault(file, 1, "the file has no rows"));
        };
        let end = self.rows.iter().map(Row::end).max().unwrap_or(0);
        let used = || self.rows.iter().filter(|row| row.end() > 0);
        let has_gaps = used().any(|row| row.filled().count() < row.end() - start);
        let is_ragged = used().any(|row| row.end() < end);
        let is_padded = used().all(|row| row.cells.len() >= end);
        let first = self.rows.iter().flat_map(Row::filled).next().map_or(BLANK, |(_, word)| word);
        // Where only the walls were typed, even a solid block of them has floor round it.
        let is_one_block = (start > 0 || self.words[first as usize] == "#")
            && used().flat_map(Row::filled).all(|(_, word)| word == first);
        if has_gaps || is_ragged && is_padded || is_one_block {
            let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            // The map refuses a huge size, but only after the rows would have been filled out.
            let size = (width, self.rows.len());
            if size.0.saturating_mul(size.1) > wayfield::MAX_CELLS {
                return Err(fault(
                    file,
                    1,
                    format_args!("{}x{} cells is over a map's limit", size.0, size.1),
                ));
            }
            self.rows.iter_mut().for_each(|row| row.cells.resize(width, BLANK));
            return Ok(());
        }
        self.rows.retain(|row| row.end() > 0);
        let width = self.rows[0].end();
        if let Some(row) = self.rows.iter().find(|row| row.end() != width) {
            let (cells, width, first) =
                (counted(row.end() - start, "cell"), width - start, self.rows[0].line);
            let cause =
                format!("the row has {cells}, but line {first} has {width}; --skip-lines leaves out a title");
            return Err(fault(file, row.line, cause));
        }
        self.rows.iter_mut().for_each(|row| row.cells.truncate(width));
        self.drop_columns(start);
        Ok(())
    }
}
