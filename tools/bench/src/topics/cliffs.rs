//! Requests whose work must follow the answer, and not the map or the list. Each runs at two sizes.

use std::time::Duration;
use wayfield::{
    Cell, Field, Goal, GoalSet, Layout, Link, Map, MapDesc, Outcome, Path, PathRequest, Point, Query, Rect,
    Sample, SmoothRequest,
};
use wayfield_bench::{Options, Result, Table, best_of, ensure, format_ratio, format_time, ratio, timed};
use wayfield_scenes::{Family, Rng};

const RUNS: usize = 7;
const START: Cell = Cell { x: 10, y: 10 };

/// The time of a case on a map of some side, with so many of what it counts.
type Case = fn(i32, usize, &mut Rng) -> Result<Duration>;

/// A case with a count of 0 grows its map instead.
const CASES: [(&str, usize, Case); 12] = [
    ("a goal beside a large area", 0, large_area),
    ("a goal beside one of many tagged patches", 1000, tagged),
    ("the nearest of a list of items", 5000, listed),
    ("the nearest of a set of items", 5000, kept),
    ("a path through a door that is avoided", 0, held_door),
    ("a long path with an avoided cell on it", 0, avoided_on_the_way),
    ("adding links", 2000, adding_links),
    ("a toggle and a short path, among links", 2000, toggle),
    ("digging and a path through 16 floors, by stairs a floor", 6, digging),
    ("an upload that changes two far cells", 0, upload),
    ("a smooth path over costs", 0, smooth),
    ("the first samples of a field", 10_000, first_samples),
];

pub fn run(options: &Options) -> Result<()> {
    let side = options.size;
    println!(
        "# Cliffs\n\nOn a {side}² map. The larger size has ten times the count, or with none the cells.\n"
    );
    let mut table = Table::new(&["Case"], &["Count", "Usual", "Ten times", "Growth"]);
    for (name, count, case) in CASES {
        let rng = &mut Rng::with_seed(options.seed);
        let usual = case(side, count, rng)?;
        let large = if count == 0 { case(side * 316 / 100, 0, rng)? } else { case(side, 10 * count, rng)? };
        let count = if count == 0 { String::new() } else { count.to_string() };
        table.row([
            name.into(),
            count,
            format_time(usual),
            format_time(large),
            format_ratio(ratio(large, usual)),
        ]);
    }
    print!("{table}");
    Ok(())
}

/// Open country with an open rim.
fn country(side: i32, has_costs: bool) -> Result<Map> {
    let terrain = Family::Country.generate(side, 1);
    let map = if has_costs { terrain.with_costs(1) } else { terrain }.map(&MapDesc::default())?;
    for (width, height) in [(side, 40), (40, side)] {
        map.fill_terrain(Rect::new(0, 0, width, height), 1)?;
        map.fill_terrain(Rect::new(side - width, side - height, width, height), 1)?;
    }
    Ok(map)
}

fn any_cell(side: i32, rng: &mut Rng) -> Cell {
    Cell::new(rng.i32(0..side - 10), rng.i32(0..side - 10))
}

fn answer(map: &Map, request: &PathRequest, outcome: Outcome) -> Result<Duration> {
    let mut query = Query::new();
    ensure!(query.find_path(map, request)?.outcome == outcome, "a case did not give {outcome:?}");
    Ok(best_of(RUNS, || query.find_path(map, request)))
}

fn large_area(side: i32, _: usize, _: &mut Rng) -> Result<Duration> {
    let goals = [Goal::at(Rect::new(12, 12, side / 2, side / 2))];
    answer(&country(side, false)?, &PathRequest::to_any(START, &goals), Outcome::Found)
}

fn tagged(side: i32, count: usize, rng: &mut Rng) -> Result<Duration> {
    let map = country(side, false)?;
    for cell in (1..count).map(|_| any_cell(side, rng)).chain([Cell::new(12, 12)]) {
        map.fill_tags(Rect::new(cell.x, cell.y, 10, 10), 1)?;
    }
    answer(&map, &PathRequest::to_any(START, &[Goal::tagged(1)]), Outcome::Found)
}

fn items(side: i32, count: usize, rng: &mut Rng) -> Vec<Goal> {
    (1..count).map(|_| any_cell(side, rng)).chain([Cell::new(13, 10)]).map(Goal::beside).collect()
}

fn listed(side: i32, count: usize, rng: &mut Rng) -> Result<Duration> {
    answer(&country(side, false)?, &PathRequest::to_any(START, &items(side, count, rng)), Outcome::Found)
}

fn kept(side: i32, count: usize, rng: &mut Rng) -> Result<Duration> {
    let mut goals = GoalSet::new();
    goals.insert((0..).zip(items(side, count, rng)))?;
    let request = PathRequest { goal_set: Some(&goals), ..PathRequest::new(START, START) };
    answer(&country(side, false)?, &request, Outcome::Found)
}

fn held_door(side: i32, _: usize, _: &mut Rng) -> Result<Duration> {
    let (map, door) = (country(side, false)?, Cell::new(35, 20));
    map.fill_terrain(Rect::new(0, 0, 36, 36), 0)?;
    map.fill_terrain(Rect::new(1, 1, 34, 34), 1)?;
    map.set_cell(door, 1)?;
    answer(
        &map,
        &PathRequest { avoid: &[door], ..PathRequest::new(Cell::new(38, 20), START) },
        Outcome::Unreachable,
    )
}

fn avoided_on_the_way(side: i32, _: usize, _: &mut Rng) -> Result<Duration> {
    let (map, mut query) = (country(side, false)?, Query::new());
    let request = PathRequest::new(START, Cell::new(side - 5, side - 5));
    let middle = query.find_path(&map, &request)?.cell_count / 2;
    let avoid: Vec<_> = query.cells().nth(middle).into_iter().collect();
    answer(&map, &PathRequest { avoid: &avoid, ..request }, Outcome::Found)
}

fn add_doors(map: &Map, count: usize, rng: &mut Rng) -> Result<()> {
    for Cell { x, y } in (0..count).map(|_| any_cell(map.bounds().width - 40, rng)) {
        map.add_link(&Link::new(Cell::new(x + 40, y), Cell::new(x + 42, y), 2.0))?;
    }
    Ok(())
}

fn adding_links(side: i32, count: usize, rng: &mut Rng) -> Result<Duration> {
    let map = Map::new(side, side)?;
    let (added, time) = timed(|| add_doors(&map, count, rng));
    added.map(|()| time)
}

/// The best time of an edit, which is given its turn, and then of a path.
fn edit_and_answer(
    map: &Map,
    goal: Cell,
    mut edit: impl FnMut(i32) -> wayfield::Result<()>,
) -> Result<Duration> {
    let (mut query, mut turns) = (Query::new(), 0..);
    let mut round = || {
        edit(turns.next().unwrap_or(0)).and_then(|()| query.find_path(map, &PathRequest::new(START, goal)))
    };
    ensure!(round()?.outcome == Outcome::Found, "there is no path after an edit");
    Ok(best_of(RUNS, round))
}

fn toggle(side: i32, count: usize, rng: &mut Rng) -> Result<Duration> {
    let map = Map::new(side, side)?;
    add_doors(&map, count, rng)?;
    let door = map.links()?[count / 2].0;
    edit_and_answer(&map, Cell::new(20, 20), |turn| map.set_link_enabled(door, turn % 2 == 1))
}

fn digging(_: i32, stairs: usize, rng: &mut Rng) -> Result<Duration> {
    let map = Map::new(512, 512)?;
    let on = |floor: i32, at: Cell| Cell::new(floor % 4 * 128 + at.x, floor / 4 * 128 + at.y);
    for floor in 1..16 {
        let corner = on(floor, Cell::default());
        map.add_floor(Rect::new(corner.x, corner.y, 128, 128), &Layout::default())?;
        for at in (0..stairs).map(|_| any_cell(128, rng)) {
            map.add_link(&Link::new(on(floor - 1, at), on(floor, at), 2.0))?;
        }
    }
    edit_and_answer(&map, Cell::new(500, 500), |turn| {
        map.fill_terrain(Rect::new(150 + 20 * turn, 200, 2, 2), 0)
    })
}

fn upload(side: i32, _: usize, _: &mut Rng) -> Result<Duration> {
    let map = country(side, false)?;
    let mut terrain = vec![0; (side * side) as usize];
    map.terrain(map.bounds(), &mut terrain)?;
    let far = terrain.len() - 1;
    edit_and_answer(&map, Cell::new(20, 20), |_| {
        [0, far].into_iter().for_each(|index| terrain[index] ^= 1);
        map.set_terrain(map.bounds(), &terrain)
    })
}

fn smooth(side: i32, _: usize, _: &mut Rng) -> Result<Duration> {
    let (map, mut query, mut path) = (country(side, true)?, Query::new(), Path::new());
    let far = Point::new(side as f32 - 5.5, side as f32 - 5.5);
    let request = SmoothRequest { radius: 0.3, ..SmoothRequest::new(Point::new(5.5, 5.5), far) };
    ensure!(query.find_smooth_path(&map, &request, &mut path)?.outcome == Outcome::Found, "no smooth path");
    Ok(best_of(RUNS, || query.find_smooth_path(&map, &request, &mut path)))
}

fn first_samples(side: i32, count: usize, rng: &mut Rng) -> Result<Duration> {
    let mut field = Field::to(&country(side, false)?, START)?;
    let units: Vec<_> =
        (0..count).map(|_| Point::new(rng.f32() * side as f32, rng.f32() * side as f32)).collect();
    let mut samples = vec![Sample::default(); count];
    let (sampled, time) = timed(|| field.sample_many(0, &units, &mut samples));
    Ok(sampled.map(|()| time)?)
}
