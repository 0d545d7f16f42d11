//! Rows of letters, with or without the Moving AI header.

use super::{Format, Input, detect, spaces};
use crate::arguments::terrain;
use crate::files::{fault, locate};
use crate::level::{Sheet, terrain_for};
use crate::names::quoted;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use wayfield::Map;

/// The library's own legends, with the letter to write for a terrain before any other for it.
#[rustfmt::skip]
const TEXT: &[(char, u8)] = &[
    ('#', 0), ('.', 1),
    ('0', 0), ('1', 1), ('2', 2), ('3', 3), ('4', 4), ('5', 5), ('6', 6), ('7', 7), ('8', 8), ('9', 9),
];
const MOVING_AI: &[(char, u8)] = &[('@', 0), ('.', 1), ('G', 1), ('S', 1), ('O', 0), ('T', 0), ('W', 0)];

/// Ragged lines with more unknown letters than this are not taken for a map.
const MOST_UNKNOWN: usize = 12;

#[derive(Clone)]
pub struct Legend(Vec<(char, u8)>);

impl Legend {
    /// Any letter will do, even `,` or `=`.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut letters, mut pairs) = (text.chars(), Vec::new());
        while let Some(letter) = letters.next() {
            ensure!(
                letters.next() == Some('='),
                "expected single letters and their terrains, such as T=4,~=9"
            );
            pairs.push((letter, terrain(&letters.by_ref().take_while(|&it| it != ',').collect::<String>())?));
        }
        Ok(Self(pairs))
    }
}

/// The user's letters, and then the format's own that they leave alone.
fn merged(format: Format, given: &[Legend]) -> Vec<(char, u8)> {
    let given: Vec<_> = given.iter().flat_map(|legend| legend.0.iter().copied()).collect();
    let own = if format == Format::MovingAi { MOVING_AI } else { TEXT };
    given.iter().chain(own.iter().filter(|own| given.iter().all(|it| it.0 != own.0))).copied().collect()
}

pub fn read_moving_ai(input: &Input) -> Result<Map> {
    let flags = &input.flags.plain;
    Map::from_moving_ai(&*input.text(), &merged(Format::MovingAi, &flags.legend), &flags.desc())
        .map_err(|error| locate(input.file, 0, error))
}

pub fn read_rows(input: &Input, notes: &mut Vec<String>) -> Result<Map> {
    let (file, flags, mut text) = (input.file, &input.flags.plain, input.text());
    let mut legend = merged(Format::Text, &flags.legend);
    let letters = letters_of(text.trim_end_matches('\0'));
    let terrain_of = |letter| legend.iter().find(|pair| pair.0 == letter).map(|pair| pair.1);
    check_letters(file, &text, letters.iter().copied().filter(|&it| terrain_of(it).is_none()).collect())?;
    let has_floor = letters.iter().any(|&letter| terrain_of(letter) != Some(0));
    if terrain_of(' ').is_some() {
        if !spaces::is_full(&text) {
            text = spaces::filled_out(file, &text, 0)?.into();
        }
    } else if spaces::are_cells(&text, has_floor) {
        let indent = spaces::indent(&text);
        text = spaces::filled_out(file, &text, indent)?.into();
        notes.extend(
            (indent > 0).then(|| "left out the indent that all rows have; --legend ' =1' keeps it".into()),
        );
        legend.push((' ', 1));
        notes.push(
            "spaces are open floor, also at the ends of short rows; --legend ' =0' makes them walls".into(),
        );
    }
    if flags.legend.is_empty() && letters.iter().all(char::is_ascii_digit) && letters.contains(&'0') {
        let others = if letters.last() > Some(&'1') { "other digits are costs" } else { "1 is open" };
        notes.push(format!("0 is a wall and {others}; --legend 0=1,1=0 makes 1 the wall and 0 open"));
    }
    Map::from_rows(&*text, &legend, &flags.desc()).map_err(|error| locate(file, 0, error))
}

/// Each different letter that is not white space.
fn letters_of(text: &str) -> BTreeSet<char> {
    let (mut letters, mut seen) = (BTreeSet::new(), [false; 128]);
    for letter in text.chars() {
        if !seen.get_mut(letter as usize).is_some_and(|seen| std::mem::replace(seen, true)) {
            letters.insert(letter);
        }
    }
    letters.retain(|&letter| !letter.is_whitespace() && letter != '\u{feff}');
    letters
}

/// Refuses a text with letters that are `unknown`, and names them all at once.
fn check_letters(file: &Path, text: &str, unknown: BTreeSet<char>) -> Result<()> {
    let first = text.lines().zip(1..).filter(|_| !unknown.is_empty()).find_map(|(row, line)| {
        row.chars().zip(1..).find(|(letter, _)| unknown.contains(letter)).map(|found| (line, found))
    });
    let Some((line, (letter, column))) = first else { return Ok(()) };
    if unknown.len() > MOST_UNKNOWN && !spaces::is_full(text) {
        let advice = "if it is one, give its letters with --legend";
        return Err(fault(file, line, detect::refusal(&format!("prose, code or settings; {advice}"))));
    }
    if letter == char::REPLACEMENT_CHARACTER {
        return Err(fault(file, line, format_args!("column {column} is not UTF-8; save the text as UTF-8")));
    }
    let (code, list): (_, Vec<_>) = (u32::from(letter), unknown.iter().map(|it| format!("{it}=1")).collect());
    let advice =
        format!("give each letter's terrain, with 0 for a wall, as in --legend {}", quoted(&list.join(",")));
    Err(fault(
        file,
        line,
        format_args!("{letter:?} (U+{code:04X}) in column {column} is not in the legend; {advice}"),
    ))
}

/// Each open cell gets the open letter that is nearest in cost.
pub fn write(format: Format, sheet: &Sheet, legend: &[Legend]) -> Result<String> {
    let legend = merged(format, legend);
    let letters: [_; 256] = std::array::from_fn(|terrain| {
        let alike = legend.iter().filter(|(_, other)| (*other == 0) == (terrain == 0));
        alike.min_by_key(|(_, other)| terrain.abs_diff(usize::from(*other))).map(|pair| pair.0)
    });
    let mut text = match format {
        Format::MovingAi => {
            format!("type octile\nheight {}\nwidth {}\nmap\n", sheet.bounds.height, sheet.bounds.width)
        }
        _ => String::new(),
    };
    for row in sheet.costs.chunks(sheet.bounds.width as usize) {
        for terrain in row.iter().copied().map(terrain_for) {
            let letter = letters[usize::from(terrain)];
            text.push(letter.with_context(|| format!("the legend has no letter for terrain {terrain}"))?);
        }
        text.push('\n');
    }
    Ok(text)
}
