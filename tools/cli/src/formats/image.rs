//! PNG files with a pixel for each cell.

use crate::arguments::terrain;
use crate::level::{Sheet, terrain_for};
use crate::report::counted;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::io::Cursor;
use wayfield::{Map, MapDesc};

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

pub fn read(bytes: &[u8], palette: &[([u8; 3], u8)], desc: MapDesc, notes: &mut Vec<String>) -> Result<Map> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().context("this is not a whole PNG")?;
    let [width, height] =
        [reader.info().width, reader.info().height].map(|side| side.try_into().unwrap_or(i32::MAX));
    // The map checks the size before any memory is taken for pixels.
    let map = Map::with_desc(&MapDesc { width, height, ..desc })?;
    let mut samples = vec![0; reader.output_buffer_size().context("the PNG is too large")?];
    let frame = reader.next_frame(&mut samples).context("this is not a whole PNG")?;

    let own = (0..=255).map(|terrain| (colour(terrain), terrain));
    let (known, mut guessed): (HashMap<_, _>, _) = (own.chain(palette.iter().copied()).collect(), 0);
    let terrain = samples.chunks_exact(frame.color_type.samples()).map(|pixel| {
        let (colour, alpha) = match *pixel {
            [red, green, blue, ref alpha @ ..] => ([red, green, blue], alpha.first()),
            _ => ([pixel[0]; 3], pixel.get(1)),
        };
        if alpha.is_some_and(|&alpha| alpha < 128) {
            return 1;
        }
        known.get(&colour).copied().unwrap_or_else(|| {
            guessed += 1;
            let [red, green, blue] = colour.map(u32::from);
            u8::from(299 * red + 587 * green + 114 * blue >= 128_000)
        })
    });
    map.set_terrain(map.bounds(), &terrain.collect::<Vec<_>>())?;
    if guessed > 0 {
        let pixels = counted(guessed, "pixel");
        notes.push(format!("{pixels} of unlisted colours: dark is a wall and light is open; see --palette"));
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
