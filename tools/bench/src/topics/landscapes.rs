//! Fast mode against optimal mode, on ground where a good path is hard to find.

use std::time::Duration;
use wayfield::{Cell, Mode, Outcome, PathRequest, Query};
use wayfield_bench::{Options, Result, Table, best_of, ensure, format_ratio, format_time, ratio};
use wayfield_scenes::{Landscape, Rng};

pub fn run(options: &Options) -> Result<()> {
    let (side, queries) = (options.size, options.queries);
    println!(
        "# Landscapes\n\n{queries} paths between random cells of a {side}² map, each the best of three.\n"
    );
    let mut table =
        Table::new(&["Ground"], &["Fast", "Over optimal mode", "Excess", "Worst", "Tree, bytes a cell"]);
    for landscape in Landscape::ALL {
        let (map, rng) = (landscape.map(side, options.seed)?, &mut Rng::with_seed(options.seed));
        let (mut query, mut times, mut excesses) = (Query::new(), [Duration::ZERO; 2], Vec::new());
        while excesses.len() < queries {
            let [start, goal] = [(); 2].map(|()| Cell::new(rng.i32(0..side), rng.i32(0..side)));
            let requests =
                [Mode::Fast, Mode::Optimal].map(|mode| PathRequest { mode, ..PathRequest::new(start, goal) });
            let (fast, optimal) =
                (query.find_path(&map, &requests[0])?, query.find_path(&map, &requests[1])?);
            ensure!(fast.outcome == optimal.outcome, "the modes disagree from {start} to {goal}");
            if fast.outcome == Outcome::Found && start != goal {
                excesses.push(100.0 * (fast.cost / optimal.cost - 1.0));
                for (time, request) in times.iter_mut().zip(&requests) {
                    *time += best_of(3, || query.find_path(&map, request));
                }
            }
        }
        table.row([
            format!("{landscape:?}"),
            format_time(times[0] / queries as u32),
            format_ratio(ratio(times[1], times[0])),
            format!("{:.2}%", excesses.iter().sum::<f64>() / queries as f64),
            format!("{:.1}%", excesses.into_iter().fold(0.0, f64::max)),
            format!("{:.0}", map.memory_info()?.fast_indexes as f64 / f64::from(side * side)),
        ]);
    }
    print!("{table}");
    Ok(())
}
