//! Flow fields: making, repairing and sampling them, and their memory.

use pathfinding::prelude::dijkstra_all;
use std::time::Duration;
use wayfield::{Cell, Field, Map, MapDesc, Point, Rect, Sample};
use wayfield_bench::{
    Options, Result, Scene, Table, Yardstick, ensure, format_ratio, format_time, median, ratio, timed,
};
use wayfield_scenes::{Family, Rng, Terrain, same_cost};

const GOALS: usize = 3;
const EDIT: i32 = 4;
const UNITS: usize = 10_000;
const FRAMES: usize = 21;
/// How far a unit goes in a frame, in cells: six cells a second at 60 frames.
const STRIDE: f32 = 0.1;

const STRAIGHT: u64 = 408;
const DIAGONAL: u64 = 577;
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

const METHOD: &str = "\
A field is made and its costs are copied out; every cost is checked against `dijkstra_all` of the pathfinding
crate. A repair follows a 4x4 wall on a cell that has a route, or its removal, and is checked against a fresh field.
It includes bringing the map's moves up to date, which Fresh does not.
Samples are of 10,000 scattered units in one call. First is the frame in which every cell is new to the field,
Moving is the median frame at 0.1 cells a frame, and Still is the median when no unit changes its cell.
Bytes are those of the sampled field, over all cells of the map.";

pub fn run(options: &Options) -> Result<()> {
    let mut making = Table::new(&["Map"], &["dijkstra_all", "Field", "Speed-up", "Step counts"]);
    let mut repairing = Table::new(&["Map"], &["Fresh", "Median repair", "Worst repair", "Median speed-up"]);
    let mut sampling = Table::new(&["Map"], &["First", "Moving", "Still", "Bytes a cell"]);
    for plain in options.scenes(&[Family::Caves, Family::Country, Family::Streets])? {
        let weighted = plain.with_costs(options.seed);
        for Scene { name, terrain, .. } in [plain, weighted] {
            let map = terrain.map(&MapDesc::default())?;
            let region = Yardstick::new(&map, 0)?.largest_region();
            ensure!(!region.is_empty(), "{name} has no open cell");
            let rng = &mut Rng::with_seed(options.seed);
            let mut cells = |count| (0..count).map(|_| region[rng.usize(..region.len())]).collect::<Vec<_>>();
            let goals = cells(GOALS);
            let row = |figures: [String; 4]| [name.clone()].into_iter().chain(figures);
            making.row(row(make(&map, &terrain, &goals)?));
            repairing.row(row(repair(&map, goals[0], &cells(options.queries.div_ceil(2)))?));
            sampling.row(row(sample(&map, goals[0], &cells(UNITS), rng)?));
        }
    }
    println!("# Flow fields\n\n{METHOD}\n\n## A whole field: medians of {GOALS} goals\n\n{making}");
    print!("## After an edit\n\n{repairing}\n## {UNITS} samples\n\n{sampling}");
    Ok(())
}

fn make(map: &Map, terrain: &Terrain, goals: &[Cell]) -> Result<[String; 4]> {
    let at = |x, y| u64::from(terrain.at(Cell::new(x, y)));
    let entries = |&Cell { x, y }: &Cell| {
        STEPS.into_iter().filter_map(move |(dx, dy)| {
            let cost = at(x, y) * if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL };
            (at(x + dx, y + dy) > 0 && at(x + dx, y) > 0 && at(x, y + dy) > 0)
                .then_some((Cell::new(x + dx, y + dy), cost))
        })
    };
    let (mut costs, mut counts) = (vec![-1.0; terrain.cells.len()], vec![1; terrain.cells.len()]);
    let (mut theirs, mut ours, mut counting) = (Vec::new(), Vec::new(), Vec::new());
    for &goal in goals {
        let (made, time) = timed(|| Field::to(map, goal)?.costs(terrain.bounds, &mut costs));
        ours.push(made.map(|()| time)?);
        let (counted, time) = timed(|| map.step_counts(0, &[goal], &mut counts));
        counting.push(counted.map(|()| time)?);
        let (reached, time) = timed(|| dijkstra_all(&goal, entries));
        theirs.push(time);
        for (cell, &cost) in terrain.bounds.cells().zip(&costs).filter(|&(cell, _)| cell != goal) {
            let expected = reached.get(&cell).map_or(f64::INFINITY, |&(_, sum)| sum as f64 / STRAIGHT as f64);
            ensure!(same_cost(cost.into(), expected), "{cell} costs {cost}, not {expected}");
        }
    }
    let [theirs, ours, counting] = [theirs, ours, counting].map(median);
    Ok([format_time(theirs), format_time(ours), format_ratio(ratio(theirs, ours)), format_time(counting)])
}

fn repair(map: &Map, goal: Cell, places: &[Cell]) -> Result<[String; 4]> {
    let (bounds, mut field) = (map.bounds(), Field::to(map, goal)?);
    let [mut costs, mut expected] = [(); 2].map(|()| vec![0.0; bounds.cells().count()]);
    let (mut repairs, mut fresh_times) = (Vec::new(), Vec::new());
    for place in places {
        let (width, height) = (EDIT.min(bounds.width - place.x), EDIT.min(bounds.height - place.y));
        let rect = Rect::new(place.x, place.y, width, height);
        let mut old = vec![0; rect.cells().count()];
        map.terrain(rect, &mut old)?;
        for terrain in [vec![0; old.len()], old] {
            map.set_terrain(rect, &terrain)?;
            let (updated, time) = timed(|| field.update(map));
            repairs.push(updated.map(|()| time)?);
            let (fresh, time) = timed(|| Field::to(map, goal));
            fresh_times.push(time);
            fresh?.costs(bounds, &mut expected)?;
            field.costs(bounds, &mut costs)?;
            ensure!(costs == expected, "the repair after an edit of {rect} differs from a fresh field");
        }
    }
    let worst = repairs.iter().max().copied().unwrap_or_default();
    let (fresh, usual) = (median(fresh_times), median(repairs));
    Ok([format_time(fresh), format_time(usual), format_time(worst), format_ratio(ratio(fresh, usual))])
}

fn sample(map: &Map, goal: Cell, cells: &[Cell], rng: &mut Rng) -> Result<[String; 4]> {
    let mut field = Field::to(map, goal)?;
    let mut within = |first: i32| first as f32 + 0.01 + 0.98 * rng.f32();
    let mut units: Vec<_> = cells.iter().map(|cell| Point::new(within(cell.x), within(cell.y))).collect();
    let mut samples = vec![Sample::default(); units.len()];
    let mut frame = |stride: f32| -> Result<Duration> {
        let (sampled, time) = timed(|| field.sample_many(0, &units, &mut samples));
        sampled?;
        for (unit, sample) in units.iter_mut().zip(&samples) {
            ensure!(sample.cost.is_finite(), "the unit at {unit} has left the routes");
            *unit = Point::new(unit.x + sample.direction.x * stride, unit.y + sample.direction.y * stride);
        }
        Ok(time)
    };
    let mut frames = |count, stride| (0..count).map(|_| frame(stride)).collect::<Result<_>>().map(median);
    let [first, moving, still] =
        [frames(1, STRIDE)?, frames(FRAMES, STRIDE)?, frames(FRAMES, 0.0)?].map(format_time);
    let bytes = field.bytes_in_use() as f64 / map.bounds().cells().count() as f64;
    Ok([first, moving, still, format!("{bytes:.1}")])
}
