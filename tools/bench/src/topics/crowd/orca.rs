//! The crowd beside ORCA, as the dodgy_2d crate has it, on open ground.

use super::scaled;
use dodgy_2d::{AvoidanceOptions, Vec2};
use std::borrow::Cow;
use std::time::Duration;
use wayfield::{Agent, Crowd, CrowdOptions, Map, Order, Point};
use wayfield_bench::{Options, Result, Table, format_ratio, format_time, median, ratio, timed};
use wayfield_scenes::Rng;

const RADIUS: f32 = 0.4;
const SPEED: f32 = 4.0;
const FRAME: f32 = 1.0 / 30.0;
const STEPS: usize = 60;
/// The rival heeds so many of the nearest agents, within this range.
const NEIGHBOURS: usize = 10;
const RANGE: f32 = 3.0;

const METHOD: &str = "\
Agents of radius 0.4 start two cells apart on open ground, and each heads for a random point, at 4 cells a second and
30 steps a second. The rival is ORCA from the dodgy_2d crate, with the ten nearest agents within three cells, found by
a grid. It has no paths, walls or limit on acceleration. Step is the median in the second of two seconds. Overlap is
the deepest after any step, as a share of the sum of the radii, and Progress the mean speed toward the goal, as a share
of the top speed.";

pub fn run(options: &Options) -> Result<()> {
    let mut table = Table::new(&["Crowd"], &["Agents", "Step", "Over Wayfield", "Overlap", "Progress"]);
    for count in [1e3, 1e4].map(|count| scaled(options, count)) {
        let (columns, rng) = ((count as f32).sqrt().ceil() as usize, &mut Rng::with_seed(options.seed));
        let side = 2.0 * columns as f32 + 4.0;
        let start = |n: usize| Vec2::new((n % columns) as f32, (n / columns) as f32) * 2.0 + 3.0;
        let starts: Vec<_> = (0..count).map(start).collect();
        let goals: Vec<_> =
            (0..count).map(|_| Vec2::new(rng.f32(), rng.f32()) * (side - 4.0) + 2.0).collect();

        let (map, point) = (Map::new(side as i32, side as i32)?, |at: Vec2| Point::new(at.x, at.y));
        let mut crowd = Crowd::new(CrowdOptions { searches_per_step: count as u32, ..Default::default() })?;
        let agents: Vec<_> = starts.iter().map(|&at| Agent::new(point(at), RADIUS, SPEED)).collect();
        let ids = crowd.add(&map, &agents)?.to_vec();
        crowd.order_each(&map, &ids, |place| Order::GoTo(point(goals[place]).into()))?;
        let own = measure(&starts, &goals, side, |positions| {
            crowd.step(&map, &mut [], FRAME)?;
            positions.iter_mut().zip(crowd.positions()).for_each(|(at, new)| *at = Vec2::new(new.x, new.y));
            Ok(())
        })?;

        let mut orca = Orca::new(&starts, side);
        let rival = measure(&starts, &goals, side, |positions| {
            orca.step(positions, &goals);
            Ok(())
        })?;
        for (name, (step, overlap, progress)) in [("Wayfield", own), ("dodgy_2d", rival)] {
            table.row([
                name.into(),
                count.to_string(),
                format_time(step),
                format_ratio(ratio(step, own.0)),
                format!("{:.0}%", 100.0 * overlap),
                format!("{:.0}%", 100.0 * progress),
            ]);
        }
    }
    println!("{METHOD}\n\n{table}");
    Ok(())
}

/// The median step, the deepest overlap and the progress.
fn measure(
    starts: &[Vec2],
    goals: &[Vec2],
    side: f32,
    mut step: impl FnMut(&mut [Vec2]) -> Result<()>,
) -> Result<(Duration, f32, f32)> {
    let (mut positions, mut bins, mut times) = (starts.to_vec(), Bins::new(side), Vec::new());
    let mut closest = 2.0 * RADIUS;
    for _ in 0..STEPS {
        let (outcome, time) = timed(|| step(&mut positions));
        outcome?;
        times.push(time);
        bins.fill(&positions);
        for (index, &at) in positions.iter().enumerate() {
            let others = bins.around(at).filter(|&other| other != index);
            closest = others.map(|other| at.distance(positions[other])).fold(closest, f32::min);
        }
    }
    let left = |from: &[Vec2]| from.iter().zip(goals).map(|(at, goal)| at.distance(*goal)).sum::<f32>();
    let progress = (left(starts) - left(&positions)) / (SPEED * FRAME * (STEPS * starts.len()) as f32);
    Ok((median(times.split_off(STEPS / 2)), 1.0 - closest / (2.0 * RADIUS), progress))
}

struct Orca {
    agents: Vec<dodgy_2d::Agent>,
    bins: Bins,
}

impl Orca {
    fn new(starts: &[Vec2], side: f32) -> Self {
        let agent = |&position| dodgy_2d::Agent {
            position,
            velocity: Vec2::ZERO,
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        };
        Self { agents: starts.iter().map(agent).collect(), bins: Bins::new(side) }
    }

    fn step(&mut self, positions: &mut [Vec2], goals: &[Vec2]) {
        let options =
            AvoidanceOptions { obstacle_margin: 0.0, time_horizon: 1.0, obstacle_time_horizon: 1.0 };
        let (mut near, mut neighbours) = (Vec::new(), Vec::new());
        self.bins.fill(positions);
        let velocity = |(index, agent): (usize, &dodgy_2d::Agent)| {
            let others = self.bins.around(agent.position).filter(|&other| other != index);
            let others = others.map(|other| (agent.position.distance_squared(positions[other]), other));
            near.clear();
            near.extend(others.filter(|other| other.0 < RANGE * RANGE));
            near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            neighbours.clear();
            neighbours.extend(near.iter().take(NEIGHBOURS).map(|other| Cow::Borrowed(&self.agents[other.1])));
            let preferred = ((goals[index] - agent.position) / FRAME).clamp_length_max(SPEED);
            agent.compute_avoiding_velocity(&neighbours, &[], preferred, SPEED, FRAME, &options)
        };
        let velocities: Vec<_> = self.agents.iter().enumerate().map(velocity).collect();
        for ((agent, at), velocity) in self.agents.iter_mut().zip(positions).zip(velocities) {
            *at += velocity * FRAME;
            (agent.position, agent.velocity) = (*at, velocity);
        }
    }
}

/// The agents in each square of side `RANGE`, with an empty border.
struct Bins {
    columns: usize,
    agents: Vec<Vec<usize>>,
}

impl Bins {
    fn new(side: f32) -> Self {
        let columns = (side / RANGE) as usize + 3;
        Self { columns, agents: vec![Vec::new(); columns * columns] }
    }

    fn place(&self, at: Vec2) -> usize {
        let [x, y] = [at.x, at.y].map(|along| ((along / RANGE) as usize + 1).min(self.columns - 2));
        y * self.columns + x
    }

    fn fill(&mut self, positions: &[Vec2]) {
        self.agents.iter_mut().for_each(Vec::clear);
        for (index, &at) in positions.iter().enumerate() {
            let place = self.place(at);
            self.agents[place].push(index);
        }
    }

    fn around(&self, at: Vec2) -> impl Iterator<Item = usize> {
        let middle = self.place(at);
        let rows = [middle - self.columns, middle, middle + self.columns];
        rows.into_iter().flat_map(|row| self.agents[row - 1..=row + 1].iter().flatten().copied())
    }
}
