//! Build, query, edit, field, hash, save and memory, on maps of 1, 4 and 8 times `--size` a side.

use std::f64::consts::SQRT_2;
use std::time::Duration;
use wayfield::{Cell, Field, MAX_CELLS, Map, MapDesc, PathRequest, Query, Rect};
use wayfield_bench::{Options, Result, Table, ensure, format_time, median, timed};
use wayfield_scenes::{Family, Rng, Terrain, same_cost};

const FACTORS: [i32; 3] = [1, 4, 8];
const FAMILIES: [Family; 2] = [Family::Country, Family::Rooms];
const EDITS: usize = 51;
const EDIT_SIDE: i32 = 4;

const METHOD: &str = "\
Build makes the surface and the fast index. Query is the mean of paths between random cells of one region, each
asked once, with its cells written out. Every path is walked on the terrain, and a whole field gives the optimum
for as many more, from which Excess is the mean. Edit is the median time to wall 4x4 cells and refresh, and Hash
the median time of the content hash after that. Memory is the map's with its fast index.";

pub fn run(options: &Options) -> Result<()> {
    ensure!(options.maps.is_none(), "this topic generates its maps");
    let mut times =
        Table::new(&["Map"], &["Build", "Build a cell", "Query", "Excess", "Edit", "Field", "Hash"]);
    let mut sizes = Table::new(&["Map"], &["Memory", "Bytes a cell", "Field", "File", "Save", "Load"]);
    let sides = FACTORS.map(|factor| factor * options.size);
    for family in FAMILIES {
        for side in sides.into_iter().filter(|&side| (side as usize).pow(2) <= MAX_CELLS) {
            let name = format!("{family:?} {side}²").to_lowercase();
            let (time_figures, size_figures) = measure(&family.generate(side, options.seed), options)?;
            times.row([name.clone()].into_iter().chain(time_figures));
            sizes.row([name].into_iter().chain(size_figures));
        }
    }
    println!("{METHOD}\n\n{times}\n{sizes}");
    Ok(())
}

fn measure(terrain: &Terrain, options: &Options) -> Result<([String; 7], [String; 6])> {
    let (map, rng) = (terrain.map(&MapDesc::default())?, &mut Rng::with_seed(options.seed));
    let (built, build) = timed(|| map.refresh());
    built?;
    let (memory, cells) = (map.memory_info()?.total, terrain.cells.len() as f64);

    let ends = joined_cells(terrain, options.queries + 1, rng)?;
    let (mut query, mut path, mut searching) = (Query::new(), Vec::new(), Duration::ZERO);
    let mut find = |start, goal| -> Result<(f64, Duration)> {
        path.clear();
        let (info, time) = timed(|| {
            query.find_path(&map, &PathRequest::new(start, goal)).inspect(|_| path.extend(query.cells()))
        });
        let (cost, joins) = (info?.cost, path.first() == Some(&start) && path.last() == Some(&goal));
        ensure!(
            joins && price(terrain, &path).is_some_and(|price| same_cost(price, cost)),
            "a wrong path from {start} to {goal}"
        );
        Ok((cost, time))
    };
    for pair in ends.windows(2) {
        searching += find(pair[0], pair[1])?.1;
    }
    let (field, flooding) = timed(|| Field::to(&map, ends[0]));
    let (mut field, mut excess) = (field?, 0.0);
    for &start in ends.iter().filter(|&&start| start != ends[0]) {
        let (cost, optimum) = (find(start, ends[0])?.0, field.cost(start)?);
        ensure!(cost > optimum || same_cost(cost, optimum), "the field is costlier than a path from {start}");
        excess += 100.0 * (cost / optimum - 1.0) / options.queries as f64;
    }
    let field_bytes = field.bytes_in_use();
    drop(field);

    let (edit, hash) = edit_times(&map, &ends)?;
    let (file, saving) = timed(|| map.save());
    let file = file?;
    let (loaded, loading) = timed(|| Map::load(&file));
    ensure!(loaded?.content_hash()? == map.content_hash()?, "the loaded map differs");

    let megabytes = |bytes: usize| format!("{:.2} MB", bytes as f64 / 1e6);
    let times = [
        format_time(build),
        format!("{:.1} ns", build.as_secs_f64() * 1e9 / cells),
        format_time(searching / options.queries as u32),
        format!("{excess:.2}%"),
        format_time(edit),
        format_time(flooding),
        format_time(hash),
    ];
    let sizes = [
        megabytes(memory),
        format!("{:.1}", memory as f64 / cells),
        megabytes(field_bytes),
        format!("{:.1} KB", file.len() as f64 / 1e3),
        format_time(saving),
        format_time(loading),
    ];
    Ok((times, sizes))
}

/// Random cells of the region that most of a sample falls in. It labels a map of its own, so that the one
/// being measured has no labels to repair.
fn joined_cells(terrain: &Terrain, count: usize, rng: &mut Rng) -> Result<Vec<Cell>> {
    let (map, side) = (terrain.map(&MapDesc::default())?, terrain.bounds.width);
    let mut labelled = Vec::new();
    for _ in 0..16 * count {
        let cell = Cell::new(rng.i32(0..side), rng.i32(0..side));
        labelled.push((map.cell_region(0, cell)?, cell));
    }
    labelled.retain(|&(region, _)| region != 0);
    labelled.sort_by_key(|&(region, _)| region);
    let largest = labelled.chunk_by(|a, b| a.0 == b.0).max_by_key(|cells| cells.len()).unwrap_or_default();
    ensure!(largest.len() >= count, "no region is large enough");
    Ok(largest[..count].iter().map(|&(_, cell)| cell).collect())
}

/// The length of a path, if each step is to a neighbour and cuts no corner.
fn price(terrain: &Terrain, path: &[Cell]) -> Option<f64> {
    let step = |pair: &[Cell]| {
        let [from, to] = [pair[0], pair[1]];
        let open =
            [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)].iter().all(|&cell| terrain.at(cell) == 1);
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 1) | (1, 0) if open => Some(1.0),
            (1, 1) if open => Some(SQRT_2),
            _ => None,
        }
    };
    path.windows(2).map(step).sum()
}

/// The median times of walling open ground, and of the hash afterwards.
fn edit_times(map: &Map, places: &[Cell]) -> Result<(Duration, Duration)> {
    let (mut edits, mut hashes, last) = (Vec::new(), Vec::new(), map.bounds().width - EDIT_SIDE);
    map.content_hash()?;
    for place in places.iter().take(EDITS) {
        let rect = Rect::new(place.x.min(last), place.y.min(last), EDIT_SIDE, EDIT_SIDE);
        let (edited, edit) = timed(|| map.fill_terrain(rect, 0).and_then(|()| map.refresh()));
        let (hashed, hash) = timed(|| map.content_hash());
        edited.and(hashed)?;
        edits.push(edit);
        hashes.push(hash);
    }
    Ok((median(edits), median(hashes)))
}
