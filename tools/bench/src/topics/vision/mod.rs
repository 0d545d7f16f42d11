//! Field of view beside libtcod, what heights and thin walls add to it, and fog of war.

mod libtcod;

use libtcod::{ALGORITHMS, Libtcod};
use std::time::Duration;
use wayfield::{
    Cell, Edge, Fog, Map, MapDesc, Query, Rect, SightDesc, SightHeights, SightShape, Tiling, Viewer,
};
use wayfield_bench::{Options, Result, Scene, Table, best_of, ensure, format_ratio, format_time, ratio};
use wayfield_scenes::{Family, Rng};

const RUNS: usize = 15;
const RADII: [i32; 3] = [8, 20, 60];
const ARMY: usize = 1000;
const ARMY_RADIUS: f32 = 12.0;

pub fn run(options: &Options) -> Result<()> {
    println!("# Field of view\n\nThe mean over {} viewers, in the best of {RUNS} runs.", options.queries);
    let scenes = options.scenes(&[Family::Country, Family::Rooms, Family::Noise])?;
    match Libtcod::load() {
        Ok(peer) => {
            println!(
                "libtcod clears its whole map for each view, so each viewer gets a map cut to its radius, untimed."
            );
            println!(
                "Its columns are its time over ours. Agreement is the share of the cells that either finds, with"
            );
            println!("sight through corners, that both we and its symmetric shadowcast find.\n");
            print!("{}", race(&peer, &scenes, options)?);
        }
        Err(error) => println!("\nSKIPPED the race: libtcod is not installed ({error})"),
    }
    print!("\n## Kinds of map, on {}\n\n{}", scenes[0].name, kinds(&scenes[0], options)?);
    print!("\n## Fog of war, with {ARMY} viewers of radius {ARMY_RADIUS}\n\n{}", fog(&scenes[0], options)?);
    Ok(())
}

fn places(scene: &Scene, count: usize, seed: u64) -> Result<Vec<Cell>> {
    let open: Vec<_> = scene.terrain.bounds.cells().filter(|&cell| scene.terrain.at(cell) > 0).collect();
    ensure!(!open.is_empty(), "{} has no open cell", scene.name);
    let mut rng = Rng::with_seed(seed);
    Ok((0..count).map(|_| open[rng.usize(..open.len())]).collect())
}

/// The mean time of a view, and its mean number of cells.
fn time_views(map: &Map, sight: &SightDesc, places: &[Cell], radius: i32) -> Result<(Duration, usize)> {
    let mut query = Query::new();
    let viewer = |cell| Viewer { eye_height: sight.target_height, ..Viewer::new(cell, radius as f32) };
    let mut look =
        || places.iter().map(|&cell| query.find_view(map, sight, &viewer(cell))).sum::<Result<usize, _>>();
    let cells = look()?;
    Ok((best_of(RUNS, look) / places.len() as u32, cells / places.len()))
}

fn race(peer: &Libtcod, scenes: &[Scene], options: &Options) -> Result<Table> {
    let figures = [&["Radius", "Cells", "Wayfield"][..], &ALGORITHMS.map(|it| it.0), &["Agreement"]].concat();
    let (mut table, mut query) = (Table::new(&["Map"], &figures), Query::new());
    for scene in scenes {
        let (map, places) =
            (scene.terrain.map(&MapDesc::default())?, places(scene, options.queries, options.seed)?);
        for radius in RADII {
            let cut = |&cell: &Cell| {
                let Rect { x, y, width, height } = scene.terrain.bounds;
                let (left, top) = (x.max(cell.x - radius), y.max(cell.y - radius));
                let (right, bottom) =
                    ((x + width).min(cell.x + radius + 1), (y + height).min(cell.y + radius + 1));
                (
                    cell,
                    peer.map(Rect::new(left, top, right - left, bottom - top), |at| scene.terrain.at(at) > 0),
                )
            };
            let windows: Vec<_> = places.iter().map(cut).collect();
            let (ours, cells) = time_views(&map, &SightDesc::default(), &places, radius)?;
            let ratios = ALGORITHMS.map(|(_, algorithm)| {
                let look = || windows.iter().for_each(|(cell, window)| window.look(*cell, radius, algorithm));
                format_ratio(ratio(best_of(RUNS, look) / places.len() as u32, ours))
            });

            let classic =
                SightDesc { through_corners: true, shape: SightShape::Square, ..SightDesc::default() };
            let (mut both, mut either) = (0, 0);
            for (cell, window) in &windows {
                window.look(*cell, 0, ALGORITHMS[0].1);
                query.find_view(&map, &classic, &Viewer::new(*cell, radius as f32))?;
                both += query.view()?.filter(|&at| window.sees(at)).count();
                either += query.view()?.filter(|&at| !window.sees(at)).count();
                either += window.bounds.cells().filter(|&at| window.sees(at)).count();
            }
            let first = [scene.name.clone(), radius.to_string(), cells.to_string(), format_time(ours)];
            let agreement = format!("{:.2}%", 100.0 * both as f64 / either as f64);
            table.row(first.into_iter().chain(ratios).chain([agreement]));
        }
    }
    Ok(table)
}

fn kinds(scene: &Scene, options: &Options) -> Result<Table> {
    let (bounds, places) = (scene.terrain.bounds, places(scene, options.queries, options.seed)?);
    let map = |tiling| scene.terrain.map(&MapDesc { tiling, ..MapDesc::default() });
    let (hilly, fenced) = (map(Tiling::Square)?, map(Tiling::Square)?);
    let wave = |at: i32, length: f64| 6.0 * (f64::from(at) / length).sin();
    let heights =
        bounds.cells().map(|Cell { x, y }| (wave(x, 9.0) + wave(y, 13.0) + wave(x + y, 5.0)) as i16);
    hilly.set_heights(bounds, &heights.collect::<Vec<_>>())?;
    for cell in bounds.cells().filter(|cell| cell.x % 12 == 1 && cell.x > bounds.x && cell.y % 12 < 6) {
        fenced.set_edge(cell, Cell::new(cell.x - 1, cell.y), Edge::Wall)?;
    }
    let standing = SightDesc { target_height: 2.0, ..SightDesc::default() };
    let mut table = Table::new(&["Kind"], &["Radius 8", "Radius 20", "Radius 60"]);
    for (name, map, heights) in [
        ("squares", &map(Tiling::Square)?, SightHeights::Line),
        ("hexes", &map(Tiling::HexOddRows)?, SightHeights::Line),
        ("thin walls", &fenced, SightHeights::Line),
        ("hills, as cliffs", &hilly, SightHeights::Cliffs),
        ("hills, by line of sight", &hilly, SightHeights::Line),
    ] {
        let mut row = vec![name.to_owned()];
        for radius in RADII {
            row.push(format_time(time_views(map, &SightDesc { heights, ..standing }, &places, radius)?.0));
        }
        table.row(row);
    }
    Ok(table)
}

fn fog(scene: &Scene, options: &Options) -> Result<Table> {
    let (map, sight) = (scene.terrain.map(&MapDesc::default())?, SightDesc::default());
    let (mut fog, mut army) = (Fog::new(&map)?, places(scene, ARMY, options.seed)?);
    let mut table = Table::new(&["Since the last update"], &["Time"]);
    for (name, movers, edits) in [
        ("nothing", 0, 0),
        ("10 moved", 10, 0),
        ("100 moved", 100, 0),
        ("all moved", ARMY, 0),
        ("a door moved", 0, 1),
    ] {
        let mut update = || {
            for cell in &mut army[..movers] {
                let beside = Cell::new(cell.x ^ 1, cell.y);
                *cell = if scene.terrain.bounds.contains(beside) { beside } else { *cell };
            }
            army[..edits].iter().try_for_each(|&door| map.set_cell(door, u8::from(map.cell(door)? == 0)))?;
            fog.update(&map, &sight, army.iter().map(|&cell| Viewer::new(cell, ARMY_RADIUS)))
        };
        update()?;
        table.row([name.into(), format_time(best_of(RUNS, update))]);
        ensure!(army.iter().all(|&cell| fog.value(cell) == Ok(Fog::VISIBLE)), "a viewer is in the fog");
    }
    Ok(table)
}
