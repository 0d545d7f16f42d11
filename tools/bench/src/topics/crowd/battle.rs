//! The worst step of a scripted battle, and what a rollback costs.

use super::scaled;
use std::time::Duration;
use wayfield::{
    Agent, AgentId, AgentSearch, Cell, Crowd, Field, Formation, FullOrder, Map, Obstacle, Order, Point, Rect,
    Shape,
};
use wayfield_bench::{Options, Result, Table, ensure, format_ratio, format_time, median, ratio, timed};
use wayfield_scenes::Rng;

const WIDTH: i32 = 384;
const HEIGHT: i32 = 256;
const RATE: usize = 30;
const SECONDS: usize = 60;
const GROUP: usize = 25;

const METHOD: &str = "\
Two armies cross a map of 384x256 cells with rocks and a ridge with four ramps, for a minute at 30 steps a second. A
third of the groups of 25 march as squads, a third go by paths and a third by a field each. Every second one group in ten is
sent elsewhere, a building is put down among the units, and those within six cells of an enemy chase it. The budget is
the default. Orders, edits and the searches for enemies are not timed. Each time is the least of three equal runs.";

pub fn run(options: &Options) -> Result<()> {
    let count = scaled(options, 2000.0).clamp(6 * GROUP, 8000);
    let mut least = fight(count, options.seed)?;
    for _ in 0..2 {
        for (least, times) in least.iter_mut().zip(fight(count, options.seed)?) {
            least.iter_mut().zip(times).for_each(|(least, time)| *least = time.min(*least));
        }
    }
    let [steps, copies, saves] = least;
    let (usual, worst) = (median(steps.clone()), steps.iter().copied().max().unwrap_or_default());
    let mut table = Table::new(&[&format!("A battle of {count}")], &["Time", "Over the median step"]);
    let after_edits = median(steps.iter().copied().step_by(RATE).collect());
    for (name, time) in [
        ("Median step", usual),
        ("Median step after orders and a building", after_edits),
        ("Worst step", worst),
        ("Copy", median(copies)),
        ("Save", median(saves)),
    ] {
        table.row([name.into(), format_time(time), format_ratio(ratio(time, usual))]);
    }
    println!("{METHOD}\n\n{table}");
    Ok(())
}

fn terrain(rng: &mut Rng) -> Result<Map> {
    let map = Map::new(WIDTH, HEIGHT)?;
    for _ in 0..150 {
        map.fill_terrain(
            Rect::new(rng.i32(70..WIDTH - 76), rng.i32(0..HEIGHT - 6), rng.i32(2..7), rng.i32(2..7)),
            0,
        )?;
    }
    map.fill_terrain(Rect::new(WIDTH / 2 - 3, 0, 6, HEIGHT), 0)?;
    for y in [30, 90, 150, 210] {
        map.fill_terrain(Rect::new(WIDTH / 2 - 3, y, 6, 14), 1)?;
    }
    Ok(map)
}

/// The time of each step, and of a copy and a save in each second.
fn fight(count: usize, seed: u64) -> Result<[Vec<Duration>; 3]> {
    let rng = &mut Rng::with_seed(seed);
    let (map, mut crowd, mut snapshot) = (terrain(rng)?, Crowd::default(), Crowd::default());
    let (groups, mut fields) = (count / GROUP, Vec::new());
    let soldier = |number: usize| {
        let (group, file) = (number / GROUP, number % GROUP);
        let (team, place) = (group % 2, group / 2);
        let x = (4 + place / 20 * 7 + file % 5) as f32;
        let at = Point::new([x, WIDTH as f32 - x][team], (10 + place % 20 * 12 + file / 5) as f32);
        Agent { team: team as u32, layers: 1 << team, ..Agent::new(at, 0.4, 6.0) }
    };
    let ids = crowd.add(&map, &(0..groups * GROUP).map(soldier).collect::<Vec<_>>())?.to_vec();
    let goal_of =
        |group: usize, rng: &mut Rng| Cell::new([WIDTH - 30, 30][group % 2], rng.i32(20..HEIGHT - 20));
    for group in (0..groups).step_by(3) {
        fields.push(Field::to(&map, goal_of(group, rng))?);
    }

    let ([mut steps, mut copies, mut saves], mut chases) = (<[Vec<Duration>; 3]>::default(), 0);
    for second in 0..SECONDS {
        for (group, members) in
            ids.chunks(GROUP).enumerate().filter(|(group, _)| second == 0 || group % 10 == second % 10)
        {
            let target = Order::GoTo(map.cell_to_world(goal_of(group, rng))?.into());
            match group % 3 {
                0 => crowd.order(&map, members, Order::FollowField(group as u64 / 3))?,
                1 => crowd.order(&map, members, target)?,
                _ => crowd.order_squad(&map, members, target, Formation::Wedge, 0.0)?,
            }
        }
        let site = crowd.positions()[rng.usize(..ids.len())];
        map.add_obstacle(&Obstacle::blocking(Shape::rectangle(site, Point::new(4.0, 3.0))))?;
        chases += attack(&mut crowd, &map, &ids)?;
        for _ in 0..RATE {
            let (outcome, time) = timed(|| crowd.step(&map, &mut fields, 1.0 / RATE as f32));
            outcome?;
            steps.push(time);
        }
        let (copied, time) = timed(|| snapshot.copy_from(&crowd));
        copies.push(copied.map(|()| time)?);
        let (saved, time) = timed(|| crowd.save(Default::default()));
        saves.push(saved.map(|_| time)?);
    }
    ensure!(chases > 0, "the armies never met");
    Ok([steps, copies, saves])
}

/// Sends each agent after any enemy that is near, and counts those.
fn attack(crowd: &mut Crowd, map: &Map, ids: &[AgentId]) -> Result<usize> {
    let mut count = 0;
    for (index, &id) in ids.iter().enumerate() {
        let enemies = AgentSearch {
            layers: 2 >> (index / GROUP % 2),
            ..AgentSearch::around(crowd.positions()[index], 6.0)
        };
        if let Some(enemy) = crowd.nearest(&enemies)? {
            crowd.order(map, &[id], FullOrder { stop_distance: 0.5, ..Order::Chase(enemy).into() })?;
            count += 1;
        }
    }
    Ok(count)
}
