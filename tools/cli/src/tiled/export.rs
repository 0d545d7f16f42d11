//! Writing a map for Tiled: one layer, and a tile for each cost, which reads back with no flags.

use crate::formats::image;
use crate::level::{Sheet, index};
use anyhow::Result;
use serde_json::{Value, json};
use std::fmt::Write;
use wayfield::{Cell, Rect, Tiling};

const CHUNK: i32 = 16;
/// The sizes of cell, in world units, that make usable tiles of as many pixels.
const USABLE: std::ops::RangeInclusive<f32> = 2.0..=512.0;

/// What both syntaxes say.
struct Export {
    attributes: Vec<(&'static str, Value)>,
    tile_size: [u32; 2],
    /// The cost of each tile, with infinity for a wall.
    tiles: Vec<f32>,
    infinite: bool,
    blocks: Vec<(Rect, Vec<usize>)>,
}

/// A tile's width, height and side of hex, which put tiles where the cells are if whole pixels can.
fn tile_size(sheet: &Sheet) -> [u32; 3] {
    let (layout, flat) =
        (sheet.layout, matches!(sheet.tiling, Tiling::HexOddColumns | Tiling::HexEvenColumns));
    let (width, height) = (layout.cell_width, layout.cell_height);
    let (wanted, fallback) = match sheet.tiling {
        Tiling::Square if layout.isometric => {
            ([width, if height > 0.0 { height } else { width / 2.0 }, 2.0], [32, 16, 0])
        }
        Tiling::Square => ([width, if height > 0.0 { height } else { width }, 2.0], [16, 16, 0]),
        _ if flat => {
            ([width + 2.0 * layout.origin.x, height, width / 2.0 - 2.0 * layout.origin.x], [32, 28, 16])
        }
        _ => ([width, height + 2.0 * layout.origin.y, height / 2.0 - 2.0 * layout.origin.y], [28, 32, 16]),
    };
    let is_whole = |size: &f32| (size - size.round()).abs() < 1e-3 && *size >= 0.0;
    let fits = wanted.iter().all(is_whole) && wanted[..2].iter().all(|size| USABLE.contains(size));
    if fits { wanted.map(|size| size.round() as u32) } else { fallback }
}

impl Export {
    fn new(sheet: &Sheet) -> Self {
        let (bounds, [width, height, side]) = (sheet.bounds, tile_size(sheet));
        let mut attributes = vec![("version", json!("1.10")), ("renderorder", json!("right-down"))];
        let orientation = match sheet.tiling {
            Tiling::Square if sheet.layout.isometric => "isometric",
            Tiling::Square => "orthogonal",
            hexes => {
                let axis = if matches!(hexes, Tiling::HexOddRows | Tiling::HexEvenRows) { "y" } else { "x" };
                let index =
                    if matches!(hexes, Tiling::HexOddRows | Tiling::HexOddColumns) { "odd" } else { "even" };
                attributes.extend([("staggeraxis", json!(axis)), ("staggerindex", json!(index))]);
                attributes.push(("hexsidelength", json!(side)));
                "hexagonal"
            }
        };
        let infinite = (bounds.x, bounds.y) != (0, 0);
        // The height of an infinite isometric map only says where its first tile is.
        let shift = 2.0 * sheet.layout.origin.x / width as f32;
        let rows =
            if infinite && sheet.layout.isometric && shift >= 1.0 { shift as i32 } else { bounds.height };
        attributes.extend([("orientation", json!(orientation)), ("width", json!(bounds.width))]);
        attributes.extend([
            ("height", json!(rows)),
            ("tilewidth", json!(width)),
            ("tileheight", json!(height)),
        ]);
        attributes.extend([("nextlayerid", json!(2)), ("nextobjectid", json!(1))]);

        let mut tiles = sheet.costs.clone();
        tiles.sort_by(f32::total_cmp);
        tiles.dedup();
        let gid = |cell: Cell| match bounds.contains(cell) {
            true => tiles.partition_point(|&cost| cost < sheet.costs[index(bounds, cell)]) + 1,
            false => 0,
        };
        let starts =
            |first: i32, size: i32| (first.div_euclid(CHUNK) * CHUNK..first + size).step_by(CHUNK as usize);
        let row = |y| starts(bounds.x, bounds.width).map(move |x| Rect::new(x, y, CHUNK, CHUNK));
        let areas =
            if infinite { starts(bounds.y, bounds.height).flat_map(row).collect() } else { vec![bounds] };
        let blocks = areas.into_iter().map(|area| (area, area.cells().map(gid).collect())).collect();
        Self { attributes, tile_size: [width, height], tiles, infinite, blocks }
    }
}

/// The name, type and value of a tile's one property.
fn property(cost: f32) -> (&'static str, &'static str, Value) {
    if cost.is_finite() { ("cost", "float", json!(cost)) } else { ("wall", "bool", json!(true)) }
}

/// `image` is the name of the file that has [`tiles_image`].
pub fn to_tmx(sheet: &Sheet, image: &str) -> Result<String> {
    let Export { attributes, tile_size: [width, height], tiles, infinite, blocks } = Export::new(sheet);
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map");
    for (name, value) in attributes {
        write!(text, " {name}=\"{}\"", value.to_string().trim_matches('"'))?;
    }
    writeln!(text, " infinite=\"{}\">", u8::from(infinite))?;
    let (count, image) =
        (tiles.len() as u32, image.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"));
    write!(text, r#" <tileset firstgid="1" name="wayfield" tilewidth="{width}" tileheight="{height}""#)?;
    writeln!(text, r#" tilecount="{count}" columns="{count}">"#)?;
    writeln!(text, r#"  <image source="{image}" width="{}" height="{height}"/>"#, width * count)?;
    for (id, (name, kind, value)) in tiles.into_iter().map(property).enumerate() {
        let property = format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#);
        writeln!(text, r#"  <tile id="{id}"><properties>{property}</properties></tile>"#)?;
    }
    let Rect { width, height, .. } = sheet.bounds;
    writeln!(text, " </tileset>\n <layer id=\"1\" name=\"Terrain\" width=\"{width}\" height=\"{height}\">")?;
    writeln!(text, r#"  <data encoding="csv">"#)?;
    for (Rect { x, y, width, height }, gids) in blocks {
        let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let rows = gids.chunks(width as usize).map(row).collect::<Vec<_>>().join(",\n");
        match infinite {
            true => writeln!(
                text,
                "<chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n{rows}\n</chunk>"
            )?,
            false => writeln!(text, "{rows}")?,
        }
    }
    Ok(text + "  </data>\n </layer>\n</map>\n")
}

/// As [`to_tmx`].
pub fn to_json(sheet: &Sheet, image: &str) -> String {
    let Export { attributes, tile_size: [width, height], tiles, infinite, blocks } = Export::new(sheet);
    let count = tiles.len() as u32;
    let tile = |(id, (name, kind, value))| json!({"id": id, "properties": [{"name": name, "type": kind, "value": value}]});
    let tileset = json!({
        "firstgid": 1, "name": "wayfield", "tilewidth": width, "tileheight": height, "tilecount": count,
        "columns": count, "margin": 0, "spacing": 0, "image": image, "imagewidth": width * count,
        "imageheight": height, "tiles": tiles.into_iter().map(property).enumerate().map(tile).collect::<Value>(),
    });
    let mut layer = json!({
        "id": 1, "name": "Terrain", "type": "tilelayer", "x": 0, "y": 0, "opacity": 1, "visible": true,
        "width": sheet.bounds.width, "height": sheet.bounds.height,
    });
    let chunk = |(area, gids): &(Rect, _)| json!({"x": area.x, "y": area.y, "width": area.width, "height": area.height, "data": gids});
    match infinite {
        true => layer["chunks"] = blocks.iter().map(chunk).collect(),
        false => layer["data"] = json!(blocks[0].1),
    }
    let mut map = json!({"type": "map", "infinite": infinite, "tilesets": [tileset], "layers": [layer]});
    attributes.into_iter().for_each(|(name, value)| map[name] = value);
    format!("{map}\n")
}

/// The tiles side by side as a PNG, each in the shape of a cell.
pub fn tiles_image(sheet: &Sheet) -> Result<Vec<u8>> {
    let (Export { tiles, tile_size: [width, height], .. }, side) = (Export::new(sheet), tile_size(sheet)[2]);
    let is_inside = |x: u32, y: u32| {
        let [across, down] =
            [(x, width), (y, height)].map(|(at, size)| (2.0 * (at as f32 + 0.5) / size as f32 - 1.0).abs());
        match sheet.tiling {
            Tiling::Square => !sheet.layout.isometric || across + down <= 1.0,
            Tiling::HexOddRows | Tiling::HexEvenRows => {
                down <= 1.0 - across * (1.0 - side as f32 / height as f32)
            }
            _ => across <= 1.0 - down * (1.0 - side as f32 / width as f32),
        }
    };
    let total = width * tiles.len() as u32;
    let pixel = |at: u32| {
        let (x, y) = (at % total, at / total);
        let [red, green, blue] = image::colour(crate::level::terrain_for(tiles[(x / width) as usize]));
        [red, green, blue, if is_inside(x % width, y) { 255 } else { 0 }]
    };
    image::encode(
        [total, height],
        png::ColorType::Rgba,
        &(0..total * height).flat_map(pixel).collect::<Vec<_>>(),
    )
}
