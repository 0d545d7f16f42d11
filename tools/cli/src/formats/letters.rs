//! Rows of letters, with or without the Moving AI header.

use super::Format;
use crate::arguments::terrain;
use crate::level::{Sheet, terrain_for};
use anyhow::{Context, Result, ensure};
use wayfield::{Map, MapDesc};

/// The library's own legends, with the letter to write for a terrain before any other for it.
#[rustfmt::skip]
const TEXT: &[(char, u8)] = &[
    ('#', 0), ('.', 1),
    ('0', 0), ('1', 1), ('2', 2), ('3', 3), ('4', 4), ('5', 5), ('6', 6), ('7', 7), ('8', 8), ('9', 9),
];
const MOVING_AI: &[(char, u8)] = &[('@', 0), ('.', 1), ('G', 1), ('S', 1), ('O', 0), ('T', 0), ('W', 0)];

#[derive(Clone, PartialEq)]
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

pub fn read(format: Format, text: &str, legend: &[Legend], desc: &MapDesc) -> wayfield::Result<Map> {
    match format {
        Format::MovingAi => Map::from_moving_ai(text, &merged(format, legend), desc),
        _ => Map::from_rows(text, &merged(format, legend), desc),
    }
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
