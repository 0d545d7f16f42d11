//! What a conversion loses, found by comparing a map with what its new file reads back as.

use crate::arguments::word;
use crate::formats::TilingName;
use crate::level::{Sheet, heights, per_cell, thin_walls};
use crate::report::{counted, short};
use anyhow::Result;
use wayfield::{Cell, MAX_PROFILES, Map, Profile};

/// Each is worded to follow "cannot hold". `sheet` is that of `map`.
pub fn between(map: &Map, sheet: &Sheet, copy: &Map) -> Result<Vec<String>> {
    let (kept, mut lost) = (Sheet::of(copy)?, Vec::new());
    let mut changed = sheet.costs.iter().zip(&kept.costs).filter(|(before, after)| before != after);
    if let Some((&before, &after)) = changed.next() {
        let (cells, before, after) = (counted(changed.count() + 1, "cell"), short(before), short(after));
        lost.push(format!("the cost of {cells}: for one, {before} became {after}"));
    } else if map.obstacles()?.is_empty() && terrain(map)? != terrain(copy)? {
        lost.push("the terrain numbers; it holds their costs".into());
    }
    let [tiling, kept_tiling] = [sheet, &kept].map(|sheet| TilingName::of(sheet.tiling, &sheet.layout));
    if tiling != kept_tiling {
        lost.push(format!("the shape of the cells; read it with --tiling {}", word(tiling)));
    }
    let (x, y) = (sheet.bounds.x, sheet.bounds.y);
    if (x, y) != (kept.bounds.x, kept.bounds.y) {
        lost.push(format!("the first cell's coordinates; read it with --origin {x},{y}"));
    }
    let layout = sheet.layout;
    let is_placed =
        layout.cell_width != 0.0 || layout.cell_height != 0.0 || layout.origin != Default::default();
    if is_placed && !is_placed_alike(map, copy)? {
        let size = [layout.cell_width, layout.cell_height]
            .map(|side| if side == 0.0 { "default".into() } else { short(side) });
        lost.push(format!("the world layout: cells of {} by {} from {}", size[0], size[1], layout.origin));
    }
    lost.extend(extras(map)?);
    Ok(lost)
}

fn terrain(map: &Map) -> Result<Vec<u8>> {
    let mut terrain = per_cell(map, 0);
    map.terrain(map.bounds(), &mut terrain)?;
    Ok(terrain)
}

fn is_placed_alike(map: &Map, copy: &Map) -> Result<bool> {
    let corners = |map: &Map| {
        let bounds = map.bounds();
        let (right, bottom) = (bounds.x + bounds.width - 1, bounds.y + bounds.height - 1);
        [(bounds.x, bounds.y), (right, bounds.y), (bounds.x, bottom)]
            .map(|(x, y)| map.cell_to_world(Cell::new(x, y)))
    };
    let is_near = |a: f32, b: f32| (a - b).abs() <= 1e-5 * a.abs().max(1.0);
    for (a, b) in corners(map).into_iter().zip(corners(copy)) {
        let (a, b) = (a?, b?);
        if !(is_near(a.x, b.x) && is_near(a.y, b.y)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What only `.wfmap` holds.
fn extras(map: &Map) -> Result<Vec<String>> {
    let (heights, mut tags) = (heights(map)?, per_cell(map, 0));
    map.tags(map.bounds(), &mut tags)?;
    let counts = [
        (map.obstacles()?.len(), "obstacle", " except as walls and costs"),
        (map.links()?.len(), "link", ""),
        (thin_walls(map).len(), "thin wall", ""),
        (map.floor_count() as usize - 1, "extra floor", ""),
        (map.task_grids()?.len(), "task grid", ""),
        ((1..MAX_PROFILES).filter(|&number| map.profile(number).is_ok()).count(), "extra profile", ""),
    ];
    let present = counts.into_iter().filter(|&(count, ..)| count > 0);
    let mut lost: Vec<_> = present.map(|(count, noun, rest)| counted(count, noun) + rest).collect();
    lost.extend(heights.iter().any(|&height| height != 0).then(|| "heights".into()));
    lost.extend(tags.iter().any(|&tags| tags != 0).then(|| "tags".into()));
    let plain = Profile::default();
    if (Profile { costs: plain.costs, ..map.profile(0)? }) != plain {
        lost.push("the mover's body size, diagonal rule or climbing".into());
    }
    Ok(lost)
}
