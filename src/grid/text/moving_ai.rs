//! The map format of the Moving AI benchmarks (Sturtevant, 2012): a short header, then rows.

use super::fault;
use super::legend::Legend;
use super::lines::{TextLine, lines};
use super::rows::{self, ExpectedSide, TerrainGrid, too_large, within_limits};
use crate::core::Result;
use std::num::IntErrorKind;

const DEFAULT_LEGEND: &[(char, u8)] = &[('.', 1), ('G', 1), ('S', 1), ('@', 0), ('O', 0), ('T', 0), ('W', 0)];
const SIDES: [&str; 2] = ["width", "height"];
/// The most letters of the text that a message repeats.
const QUOTED: usize = 40;

/// Reads a `.map` file. `size` is the width and height to expect, each zero for any.
pub(crate) fn read_moving_ai(text: &[u8], legend: &[(char, u8)], size: [usize; 2]) -> Result<TerrainGrid> {
    let (legend, mut lines) = (Legend::new(legend, DEFAULT_LEGEND)?, lines(text)?);
    let (size, last_line) = header(&mut lines, size)?;
    rows::read(
        lines,
        &legend,
        size.map(|cells| Some(ExpectedSide { cells, source: "the header gives" })),
        last_line,
    )
}

/// Reads up to the line `map`, and gives the size and that line's number.
fn header<'a>(
    lines: impl Iterator<Item = TextLine<'a>>,
    described: [usize; 2],
) -> Result<([usize; 2], usize)> {
    let (mut size, mut last_line) = ([None; 2], 1);
    for line in lines {
        let mut words = line.text.split_whitespace();
        let Some(key) = words.next() else { continue };
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        last_line = line.number;
        match (SIDES.into_iter().position(is), words.next(), words.next()) {
            (Some(axis), Some(value), None) => {
                if size[axis].replace(side(last_line, SIDES[axis], value, described[axis])?).is_some() {
                    return Err(fault(last_line, format_args!("the header gives a second {}", SIDES[axis])));
                }
                within_limits(last_line, size[0].unwrap_or(1), size[1].unwrap_or(1))?;
            }
            (_, Some(kind), None) if is("type") && kind.eq_ignore_ascii_case("octile") => {}
            (_, None, _) if is("map") => {
                let given = |axis: usize| {
                    size[axis]
                        .ok_or_else(|| fault(last_line, format_args!("the header gives no {}", SIDES[axis])))
                };
                return Ok(([given(0)?, given(1)?], last_line));
            }
            _ => {
                let (expected, found) = ("`type octile`, `height N`, `width N` or `map`", line.text.trim());
                return Err(fault(
                    last_line,
                    format_args!("expected {expected}, but found `{found:.QUOTED$}`"),
                ));
            }
        }
    }
    Err(fault(last_line, "the text ends before the header's line `map`"))
}

fn side(line: usize, name: &str, value: &str, described: usize) -> Result<usize> {
    match (value.parse::<usize>(), ExpectedSide::described(described)) {
        (Err(error), _) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(too_large(line, format_args!("a {name} of {value:.QUOTED$}")))
        }
        (Ok(0) | Err(_), _) => {
            Err(fault(line, format_args!("the {name} `{value:.QUOTED$}` is not a whole number over zero")))
        }
        (Ok(side), Some(ExpectedSide { cells, source })) if side != cells => {
            Err(fault(line, format_args!("the {name} is {side}, but {source} a {name} of {cells}")))
        }
        (Ok(side), _) => Ok(side),
    }
}
