//! Projects of the LDtk editor. One level becomes a map, and world positions are that level's pixels.
//!
//! The crates for LDtk each require every field of one version's schema, so `project` declares the few that are
//! needed, which lets it read the files of old and new versions alike.

mod layer;
mod project;
mod rules;

use crate::formats::Input;
use crate::level::{index, per_cell, set_costs};
use crate::names::{quoted, same};
use anyhow::{Context, Result, bail, ensure};
use layer::{Kind, Layer};
use project::{Definitions, Level, Project};
use rules::{Effect, Verdict};
use wayfield::{Layout, Map, MapDesc, Point, Rect};

/// The most names that a message lists.
const LISTED: usize = 12;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "LDtk projects")]
pub struct LdtkArgs {
    /// The level to read: its name, `World/Level`, or its place counted from 0 [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Count world positions from the world's origin, not from the level's corner
    #[arg(long)]
    in_world: bool,
}

pub fn read(input: &Input, notes: &mut Vec<String>) -> Result<Map> {
    let (definitions, level) = chosen_level(input, notes)?;
    let map = bake(input, &definitions, &level, notes);
    map.with_context(|| format!("{}: level \"{}\"", input.name(), level.identifier))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<_> = names.map(quoted).collect();
    if names.len() > LISTED {
        let rest = names.split_off(LISTED);
        names.push(format!("and {} more", rest.len()));
    }
    names.join(", ")
}

/// The level with its layers, from whichever file holds them.
fn chosen_level(input: &Input, notes: &mut Vec<String>) -> Result<(Definitions, Level)> {
    let (file, text) = (input.file, input.text());
    let mut project: Project = project::parse(file, &text)?;
    if project.layer_instances.is_some() {
        project.levels = vec![project::parse(file, &text)?];
        // LDtk keeps the levels of `Game.ldtk` in a folder `Game` beside it.
        let mut owner = std::path::absolute(file)?.parent().unwrap_or(file).as_os_str().to_owned();
        owner.push(".ldtk");
        if std::fs::exists(&owner).unwrap_or(false) {
            project.defs = project::open::<Project>(owner.as_ref(), "project", file)?.defs;
        } else {
            notes.push(format!("there is no {}, so the level's values have no names", owner.display()));
        }
    }
    let mut levels: Vec<_> =
        project.levels.into_iter().map(|level| (level.identifier.clone(), level)).collect();
    for world in project.worlds {
        levels.extend(
            world.levels.into_iter().map(|it| (format!("{}/{}", world.identifier, it.identifier), it)),
        );
    }
    let place = choose(&levels, input.flags.ldtk.level.as_deref(), notes).context(input.name())?;
    let (name, mut level) = levels.swap_remove(place);
    if level.layer_instances.is_none() {
        let link = level.external_rel_path.as_ref();
        let link =
            link.with_context(|| format!("{}: level \"{name}\" has no layers and no file", input.name()))?;
        let own: Level = project::open(&file.with_file_name(link.replace('\\', "/")), "level", file)?;
        level = own;
    }
    Ok((project.defs, level))
}

/// The place of the level that is `wanted`, among levels and their full names.
fn choose(levels: &[(String, Level)], wanted: Option<&str>, notes: &mut Vec<String>) -> Result<usize> {
    ensure!(!levels.is_empty(), "this has no levels, so it is not an LDtk project");
    let name = |place: usize| levels[place].0.as_str();
    let Some(wanted) = wanted else {
        if levels.len() > 1 {
            let others = listed((1..levels.len()).map(name));
            notes.push(format!("read the first level, {}; --level chooses among {others}", quoted(name(0))));
        }
        return Ok(0);
    };
    let is_called = |&place: &usize| same(wanted, name(place)) || same(wanted, &levels[place].1.identifier);
    match (0..levels.len()).filter(is_called).collect::<Vec<_>>()[..] {
        [place] => Ok(place),
        [] => wanted.parse().ok().filter(|&place| place < levels.len()).with_context(|| {
            format!(
                "the project has no level \"{wanted}\"; its levels are {}",
                listed((0..levels.len()).map(name))
            )
        }),
        ref places => bail!("\"{wanted}\" could be any of {}", listed(places.iter().copied().map(name))),
    }
}

fn bake(input: &Input, definitions: &Definitions, level: &Level, notes: &mut Vec<String>) -> Result<Map> {
    let (flags, instances) = (input.flags, level.layer_instances.as_deref().unwrap_or_default());
    if let Some(name) = flags.layers.names().find(|name| !instances.iter().any(|it| same(name, &it.name))) {
        bail!(
            "it has no layer \"{name}\"; its layers are {}",
            listed(instances.iter().map(|it| it.name.as_str()))
        );
    }
    let kept =
        instances.iter().rev().filter(|it| !flags.layers.skip_layer.iter().any(|name| same(name, &it.name)));
    let read = kept.map(|it| Layer::read(it, definitions).with_context(|| format!("layer \"{}\"", it.name)));
    let layers = read.collect::<Result<Vec<_>>>()?;
    let verdicts = rules::judge(&layers, flags);

    // The cells are those of the finest layer that counts. Entities may have any size, so theirs comes last.
    let counts = |layer: &Layer| verdicts.iter().any(|it| std::ptr::eq(it.layer, layer));
    let rank = |layer: &&Layer| (layer.kind == Kind::Other, !counts(layer), layer.grid_size);
    let grid = layers.iter().min_by_key(rank).context("it has no layers")?;
    // LDtk gives -1 for the position of a level in a linear world.
    let corner = Some([level.world_x, level.world_y]).filter(|&it| it != [-1, -1]);
    let [left, top] = match (flags.ldtk.in_world, corner) {
        (true, corner) => corner.context("its world is linear, so it has no position for --in-world")?,
        (false, None | Some([0, 0])) => [0, 0],
        (false, Some([x, y])) => {
            notes.push(format!("positions count from the level's corner; --in-world puts that at {x},{y}"));
            [0, 0]
        }
    };
    let size = grid.grid_size as f32;
    let origin = Point::new(left as f32 + grid.offset[0] as f32, top as f32 + grid.offset[1] as f32);
    let [width, height] =
        [level.px_wid, level.px_hei].map(|side| (f64::from(side) / f64::from(grid.grid_size)).ceil() as i32);
    let layout = Layout { origin, cell_width: size, cell_height: size, isometric: false };
    let map = Map::with_desc(&MapDesc { width, height, layout, ..MapDesc::default() })?;

    let mut costs = per_cell(&map, flags.values.unlisted_cost());
    // Costs go on from the bottom layer up, and then the walls of every layer.
    let (walls, priced): (Vec<_>, Vec<_>) = verdicts.iter().partition(|it| it.effect == Effect::Wall);
    for Verdict { layer, paint, effect } in priced.into_iter().chain(walls) {
        let cost = if let Effect::Cost(cost) = effect { *cost } else { 0.0 };
        for &place in &paint.boxes {
            overlapped(map.bounds(), grid, layer, place)
                .cells()
                .for_each(|cell| costs[index(map.bounds(), cell)] = cost);
        }
    }
    set_costs(&map, &costs)?;
    rules::explain(&layers, &verdicts, flags, notes);
    Ok(map)
}

/// The cells of `grid`, within `bounds`, that a box in the pixels of `layer` overlaps.
fn overlapped(bounds: Rect, grid: &Layer, layer: &Layer, place: [i32; 4]) -> Rect {
    let span = |axis: usize, limit: i32| {
        let start = i64::from(place[axis]) + i64::from(layer.offset[axis]) - i64::from(grid.offset[axis]);
        let cell = |pixel: i64| pixel.div_euclid(grid.grid_size.into());
        let ends = [cell(start), cell(start + i64::from(place[axis + 2].max(1)) - 1) + 1];
        ends.map(|end| end.clamp(0, limit.into()) as i32)
    };
    let ([left, right], [top, bottom]) = (span(0, bounds.width), span(1, bounds.height));
    Rect::new(left, top, right - left, bottom - top)
}
