//! The time of a crowd's step, by the number of agents, what leads them and how close they stand.

use super::scaled;
use std::time::Duration;
use wayfield::{Agent, AgentState, Cell, Crowd, Field, Map, Order, Point, Rect};
use wayfield_bench::{Options, Result, Table, ensure, format_ratio, format_time, median, ratio, timed};
use wayfield_scenes::Rng;

const RADIUS: f32 = 0.3;
const SPEED: f32 = 3.0;
const FRAME: f32 = 1.0 / 60.0;
const WARM_STEPS: usize = 60;
const TIMED_STEPS: usize = 40;
/// The side of the squares that each hold one pillar.
const PLOT: i32 = 16;

const METHOD: &str = "\
Agents of radius 0.3 cells cross a map with a 3x3 pillar in every 16x16 cells, at 3 cells a second and 60 steps a
second. They start at random in a square, and a quarter head for each corner, so they meet from every side. Spread
is one agent to 8 cells, and packed is 3 to 2 cells. Each agent on a path has its own. Step is the median of 40
steps, after a second in which all paths are found, and Worst is the slowest of those. Growth is over the row
above. --size scales the numbers of agents with its square.";

#[derive(Clone, Copy, Debug)]
enum Lead {
    Fields,
    Paths,
}

pub fn run(options: &Options) -> Result<()> {
    let mut table = Table::new(&["Led by", "Standing"], &["Agents", "Step", "Worst", "Per agent", "Growth"]);
    for lead in [Lead::Fields, Lead::Paths] {
        for (standing, density) in [("spread", 0.125), ("packed", 1.5)] {
            let mut last = None;
            for count in [1e3, 1e4, 1e5].map(|count| scaled(options, count)) {
                let times = measure(lead, count, density, &mut Rng::with_seed(options.seed))?;
                let (worst, step) = (times.iter().copied().max().unwrap_or_default(), median(times));
                table.row([
                    format!("{lead:?}").to_lowercase(),
                    standing.into(),
                    count.to_string(),
                    format_time(step),
                    format_time(worst),
                    format_time(step / count as u32),
                    last.replace(step).map_or(String::new(), |last| format_ratio(ratio(step, last))),
                ]);
            }
        }
    }
    println!("{METHOD}\n\n{table}");
    Ok(())
}

fn measure(lead: Lead, count: usize, density: f32, rng: &mut Rng) -> Result<Vec<Duration>> {
    let span = (count as f32 / density).sqrt();
    let side = span as i32 + 4 * PLOT;
    let map = Map::new(side, side)?;
    for plot in Rect::new(0, 0, side / PLOT, side / PLOT).cells() {
        let mut within = |plot| plot * PLOT + rng.i32(2..PLOT - 5);
        map.fill_terrain(Rect::new(within(plot.x), within(plot.y), 3, 3), 0)?;
    }
    let is_open = |at: &Point| map.world_to_cell(0, *at).and_then(|cell| map.cell(cell)) == Ok(1);
    let mut along = || 2.0 * PLOT as f32 + rng.f32() * span;
    let places = std::iter::repeat_with(|| Point::new(along(), along())).filter(is_open);
    let agents: Vec<_> = places.take(count).map(|at| Agent::new(at, RADIUS, SPEED)).collect();

    let mut crowd = Crowd::new(wayfield::CrowdOptions {
        searches_per_step: (count as u32 / 16).max(64),
        ..Default::default()
    })?;
    let (ids, mut fields) = (crowd.add(&map, &agents)?.to_vec(), Vec::new());
    let corners = [(0, 0), (side - 1, 0), (0, side - 1), (side - 1, side - 1)].map(|(x, y)| Cell::new(x, y));
    for (group, goal) in ids.chunks(count.div_ceil(4)).zip(corners) {
        let order = match lead {
            Lead::Paths => Order::GoTo(map.cell_to_world(goal)?.into()),
            Lead::Fields => {
                fields.push(Field::to(&map, goal)?);
                Order::FollowField(fields.len() as u64 - 1)
            }
        };
        crowd.order(&map, group, order)?;
    }
    let mut times = Vec::new();
    for _ in 0..WARM_STEPS + TIMED_STEPS {
        let (outcome, time) = timed(|| crowd.step(&map, &mut fields, FRAME));
        outcome?;
        times.push(time);
    }
    ensure!(crowd.positions().iter().all(is_open), "an agent is in a wall");
    ensure!(
        crowd.states().iter().all(|&state| matches!(state, AgentState::Moving | AgentState::Blocked)),
        "an agent has stopped"
    );
    Ok(times.split_off(WARM_STEPS))
}
