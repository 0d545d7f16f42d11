//! Images with a pixel for each cell.

use super::Input;
use crate::arguments::terrain;
use crate::level::{Sheet, terrain_for};
use crate::report::counted;
use anyhow::{Context, Result};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use std::collections::HashMap;
use std::io::Cursor;
use wayfield::{Map, MapDesc};

/// The grey in which ROS saves unexplored space.
pub const UNKNOWN_GREY: u8 = 205;
/// The lightness from which a pixel is open, in an occupancy image and in any other.
const WHITE: u8 = 230;
const LIGHT: u8 = 128;

pub fn parse_entry(text: &str) -> Result<([u8; 3], u8)> {
    let expected = "expected a colour and a terrain, such as 3060ff=5";
    let (digits, number) = text.trim().trim_start_matches('#').split_once('=').context(expected)?;
    let colour = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6).context(expected)?;
    let [_, colour @ ..] = colour.to_be_bytes();
    Ok((colour, terrain(number)?))
}

/// Black, white, and then from yellow to red with the terrain as the blue.
pub fn colour(terrain: u8) -> [u8; 3] {
    match terrain {
        0 => [0; 3],
        1 => [255; 3],
        _ => [255, 255 - 20 * terrain.min(10), terrain],
    }
}

/// An open map of the image's size, and the pixels.
pub fn decode(bytes: &[u8], kind: &str, desc: MapDesc) -> Result<(Map, RgbaImage)> {
    let damaged = || format!("this is not a whole {kind}");
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.no_limits();
    let decoder = reader.into_decoder().with_context(damaged)?;
    let [width, height] =
        <[u32; 2]>::from(decoder.dimensions()).map(|side| side.try_into().unwrap_or(i32::MAX));
    // The map checks the size before any memory is taken for pixels.
    let map = Map::with_desc(&MapDesc { width, height, ..desc })?;
    Ok((map, DynamicImage::from_decoder(decoder).with_context(damaged)?.into_rgba8()))
}

fn lightness(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((299 * red + 587 * green + 114 * blue) / 1000) as u8
}

/// Nothing for a transparent pixel.
fn visible(&[red, green, blue, alpha]: &[u8; 4]) -> Option<[u8; 3]> {
    (alpha >= 128).then_some([red, green, blue])
}

/// Whether it is all greys but for a few marks, and has white or ROS's grey. Grey is then unknown, not open.
fn is_occupancy(pixels: &[[u8; 4]]) -> bool {
    let colours = pixels.iter().filter_map(visible);
    let is_grey = |&[red, green, blue]: &[u8; 3]| red.abs_diff(green).max(green.abs_diff(blue)) <= 4;
    colours.clone().filter(is_grey).count() * 10 >= colours.clone().count() * 9
        && colours.filter(is_grey).any(|colour| lightness(colour) >= WHITE || colour == [UNKNOWN_GREY; 3])
}

pub fn read(input: &Input, kind: &str, notes: &mut Vec<String>) -> Result<Map> {
    let flags = &input.flags.plain;
    let (map, image) = decode(input.bytes, kind, flags.desc())?;
    let (pixels, _) = image.as_chunks();
    let threshold = flags.threshold.unwrap_or_else(|| if is_occupancy(pixels) { WHITE } else { LIGHT });
    let own = (0..=255).map(|terrain| (colour(terrain), terrain));
    let (known, mut guessed): (HashMap<_, _>, _) = (own.chain(flags.palette.iter().copied()).collect(), 0);
    let terrain = pixels.iter().map(|pixel| {
        let Some(colour) = visible(pixel) else { return 1 };
        known.get(&colour).copied().unwrap_or_else(|| {
            guessed += usize::from(threshold != WHITE || lightness(colour) < WHITE);
            u8::from(lightness(colour) >= threshold)
        })
    });
    map.set_terrain(map.bounds(), &terrain.collect::<Vec<_>>())?;
    if guessed > 0 && flags.threshold.is_none() {
        let pixels = counted(guessed, "pixel");
        notes.push(match threshold {
            WHITE => format!(
                "{pixels} of grey: walls, as only white is open; --threshold {LIGHT} opens light grey"
            ),
            _ => format!("{pixels} of unlisted colours: dark is a wall and light is open; see --palette"),
        });
    }
    Ok(map)
}

pub fn write(sheet: &Sheet) -> Result<Vec<u8>> {
    let samples: Vec<u8> = sheet.costs.iter().flat_map(|&cost| colour(terrain_for(cost))).collect();
    encode([sheet.bounds.width as u32, sheet.bounds.height as u32], png::ColorType::Rgb, &samples)
}

pub fn encode([width, height]: [u32; 2], kind: png::ColorType, samples: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(kind);
    // Flat colours pack best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}
