//! The global tile ids of a tile layer, from any of Tiled's encodings.

use super::element::{Element, whole_number};
use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::Read;
use wayfield::{MAX_CELLS, MAX_ORIGIN, Rect};

/// A rectangle of a layer: all of it, or one chunk of an infinite map.
pub struct Block {
    pub area: Rect,
    /// Row by row, with their flip bits. Zero is no tile.
    pub gids: Vec<u32>,
}

pub fn read(layer: &Element, map: &Element) -> Result<Vec<Block>> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let block = |place: &Element, holder: &Element| {
        let side = |name| place.whole(name)?.map_or_else(|| map.required(name), Ok);
        let at = |name| place.whole(name).map(Option::unwrap_or_default);
        let area = Rect::new(at("x")?, at("y")?, side("width")?, side("height")?);
        let gids = decode(data, holder, area)
            .map_err(|error| holder.fault(format_args!("layer \"{}\": {error:#}", layer.name())))?;
        Ok(Block { area, gids })
    };
    let is_empty = data.children.is_empty() && data.text.is_empty();
    if data.child("chunk").is_some() || (is_empty && map.flag("infinite")? == Some(true)) {
        data.all("chunk").map(|chunk| block(chunk, chunk)).collect()
    } else {
        Ok(vec![block(layer, data)?])
    }
}

fn decode(data: &Element, holder: &Element, area: Rect) -> Result<Vec<u32>> {
    let count = i64::from(area.width) * i64::from(area.height);
    let is_near = area.x.unsigned_abs().max(area.y.unsigned_abs()) <= MAX_ORIGIN.unsigned_abs();
    ensure!(area.width >= 0 && area.height >= 0, "its size is negative");
    ensure!(is_near && count <= MAX_CELLS as i64, "{area} is beyond the limits of a map");
    let gid = |text: &str| {
        let gid = whole_number(text).and_then(|gid| u32::try_from(gid).ok());
        gid.with_context(|| format!("`{:.20}` is not a tile id", text.trim()))
    };
    let gids: Vec<u32> = match data.attribute("encoding").unwrap_or_default() {
        "" => {
            holder.all("tile").map(|tile| gid(tile.attribute("gid").unwrap_or("0"))).collect::<Result<_>>()?
        }
        "csv" => {
            let words = holder.text.split(|letter: char| letter == ',' || letter.is_whitespace());
            words.filter(|word| !word.is_empty()).map(gid).collect::<Result<_>>()?
        }
        "base64" => unpack(&holder.text, data.attribute("compression").unwrap_or_default(), count as u64)?,
        other => bail!("the encoding `{other}` is not csv or base64"),
    };
    let (found, Rect { width, height, .. }) = (gids.len(), area);
    ensure!(found as i64 >= count, "it has {found} tiles, but {width}x{height} needs {count}");
    ensure!(found as i64 == count, "it has more than the {count} tiles that {width}x{height} needs");
    Ok(gids)
}

/// Unpacks at most one id more than `count`, whatever the data would grow to.
fn unpack(text: &str, compression: &str, count: u64) -> Result<Vec<u32>> {
    let text: String = text.split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(text).context("its base64 is damaged")?;
    let (packed, damaged) = (packed.as_slice(), || format!("its {compression} data is damaged"));
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).with_context(damaged)?),
        other => bail!("the compression `{other}` is not zlib, gzip or zstd"),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count + 1)).read_to_end(&mut bytes).with_context(damaged)?;
    let (ids, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "its data ends within a tile id");
    Ok(ids.iter().copied().map(u32::from_le_bytes).collect())
}
