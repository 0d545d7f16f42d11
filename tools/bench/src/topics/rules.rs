//! What a diagonal cost and the rules of a move do to the time of paths, ranges and fields.

use wayfield::{
    Cell, DiagonalCost, Field, FieldOptions, Map, MapDesc, Mode, MoveRules, Outcome, PathRequest, Profile,
    Query, RangeRequest, Rect,
};
use wayfield_bench::{Options, Result, Table, best_of, format_time};
use wayfield_scenes::{Family, Rng};

const BUDGET: f64 = 8.0;
/// The enemies, and the allies, within the budget of each start.
const UNITS: usize = 6;

/// A move among units.
struct Trip {
    ends: [Cell; 2],
    enemies: Vec<Cell>,
    /// The cells round each enemy.
    zones: Vec<Cell>,
    allies: Vec<Cell>,
}

fn trips(map: &Map, count: usize, rng: &mut Rng) -> Result<Vec<Trip>> {
    let (mut query, mut trips, side) = (Query::new(), Vec::new(), map.bounds().width);
    while trips.len() < count {
        let ends = [(); 2].map(|()| Cell::new(rng.i32(0..side), rng.i32(0..side)));
        if query.find_path(map, &PathRequest::new(ends[0], ends[1]))?.outcome == Outcome::Found {
            query.find_range(map, &RangeRequest::new(ends[0], BUDGET))?;
            let [enemies, allies] = [query.range()?, query.range()?]
                .map(|near| rng.choose_multiple(near.map(|(cell, _)| cell), UNITS));
            let round = enemies.iter().flat_map(|enemy| Rect::new(enemy.x - 1, enemy.y - 1, 3, 3).cells());
            let zones = round.filter(|&cell| map.bounds().contains(cell)).collect();
            trips.push(Trip { ends, enemies, zones, allies });
        }
    }
    Ok(trips)
}

pub fn run(options: &Options) -> Result<()> {
    let (side, queries) = (options.size, options.queries);
    println!(
        "# Rules\n\n{queries} paths between random cells of a {side}² map, and ranges of {BUDGET}, each the best of five. \
         With units, {UNITS} enemies near the start are avoided. With rules they also block corners and have zones of \
         control, and there are {UNITS} allies.\n"
    );
    let mut table = Table::new(&["Map", "Diagonal", "Request"], &["Fast", "Optimal", "Range", "Field"]);
    for family in &Family::ALL[..2] {
        let map = family.generate(side, options.seed).map(&MapDesc::default())?;
        let (trips, mut query) = (trips(&map, queries, &mut Rng::with_seed(options.seed))?, Query::new());
        for (diagonal_cost, diagonal, kind) in [
            (DiagonalCost::RootTwo, "√2", "Plain"),
            (DiagonalCost::RootTwo, "√2", "Units"),
            (DiagonalCost::RootTwo, "√2", "Rules"),
            (DiagonalCost::OneAndAHalf, "1.5", "Plain"),
            (DiagonalCost::One, "1", "Plain"),
        ] {
            map.set_profile(0, &Profile { diagonal_cost, ..Profile::default() })?;
            let mut times = [std::time::Duration::ZERO; 3];
            for Trip { ends: [start, goal], enemies, zones, allies } in &trips {
                let avoid = if kind == "Plain" { &[][..] } else { enemies };
                let rules = match kind {
                    "Rules" => MoveRules { zones, pass_only: allies, block_corners: true },
                    _ => MoveRules::default(),
                };
                for (time, mode) in times.iter_mut().zip([Mode::Fast, Mode::Optimal]) {
                    let request = PathRequest { mode, avoid, rules, ..PathRequest::new(*start, *goal) };
                    query.find_path(&map, &request)?;
                    *time += best_of(5, || query.find_path(&map, &request));
                }
                let request = RangeRequest { avoid, rules, ..RangeRequest::new(*start, BUDGET) };
                times[2] += best_of(5, || query.find_range(&map, &request));
            }
            let field = || Field::new(&map, &[trips[0].ends[1].into()], &FieldOptions::default());
            let field = if kind == "Plain" { format_time(best_of(5, field)) } else { String::new() };
            let names = [format!("{family:?}"), diagonal.into(), kind.into()];
            table.row(
                names.into_iter().chain(times.map(|time| format_time(time / queries as u32))).chain([field]),
            );
        }
    }
    print!("{table}");
    Ok(())
}
