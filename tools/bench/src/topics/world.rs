//! Fast mode with large bodies, hexes, heights and links, and the cost of obstacles that move.

use std::time::Duration;
use wayfield::{Cell, Link, Map, MapDesc, Mode, Obstacle, Point, Pose, Profile, Shape, Tiling};
use wayfield_bench::{
    Options, Race, Result, Scene, Table, Wayfield, Yardstick, format_ratio, format_time, median, ratio, timed,
};
use wayfield_scenes::{Family, Rng, Terrain};

const LINKS: usize = 200;
/// The most cells that a short link spans along each axis.
const SHORT_LINK: i32 = 12;
const OBSTACLES: usize = 100;
const OBSTACLE_RADIUS: f32 = 1.0;
const FRAMES: usize = 9;

const METHOD: &str = "\
Speed-up is over a plain A* with a binary heap, whose moves were copied into flat arrays beforehand. Excess is
the mean cost over the optimum, and Worst is the greatest. Every path is walked and checked.
Heights are terraces joined by ramps, for a mover that climbs 1 and drops 3. Links lead both ways. Short ones
cost no less than walking, so the A* keeps its estimate; teleporters cost 1, and its estimate allows for them.";

#[derive(Clone, Copy)]
enum Case {
    Plain,
    Body(u32),
    Hex,
    Heights,
    ShortLinks,
    Teleporters,
}

impl Case {
    const ALL: [Self; 7] = [
        Self::Plain,
        Self::Body(2),
        Self::Body(3),
        Self::Hex,
        Self::Heights,
        Self::ShortLinks,
        Self::Teleporters,
    ];

    fn name(self) -> String {
        match self {
            Self::Plain => "plain".into(),
            Self::Body(size) => format!("body size {size}"),
            Self::Hex => "hex".into(),
            Self::Heights => "heights".into(),
            Self::ShortLinks => format!("{LINKS} short links"),
            Self::Teleporters => format!("{LINKS} teleporters"),
        }
    }

    fn map(self, terrain: &Terrain, seed: u64) -> Result<Map> {
        let mut desc = MapDesc::default();
        match self {
            Self::Body(size) => desc.profile.body_size = size,
            Self::Hex => desc.tiling = Tiling::HexOddRows,
            Self::Heights => {
                desc.profile = Profile { max_step_up: Some(1), max_step_down: Some(3), ..desc.profile }
            }
            _ => {}
        }
        let map = terrain.map(&desc)?;
        match self {
            Self::Heights => map.set_heights(terrain.bounds, &terrain.heights(seed))?,
            Self::ShortLinks | Self::Teleporters => {
                self.add_links(&map, terrain, &mut Rng::with_seed(!seed))?
            }
            _ => {}
        }
        Ok(map)
    }

    fn add_links(self, map: &Map, terrain: &Terrain, rng: &mut Rng) -> Result<()> {
        let open = open_cells(terrain);
        let mut candidate = || {
            let from = *rng.choice(&open)?;
            let [dx, dy] = [(); 2].map(|()| rng.i32(-SHORT_LINK..=SHORT_LINK));
            let (to, cost) = match self {
                Self::Teleporters => (*rng.choice(&open)?, 1),
                _ => (Cell::new(from.x + dx, from.y + dy), dx.abs() + dy.abs()),
            };
            (to != from && terrain.at(to) > 0)
                .then(|| Link { two_way: true, ..Link::new(from, to, cost.into()) })
        };
        let mut links = (0..LINKS * 1000).filter_map(|_| candidate()).take(LINKS);
        Ok(links.try_for_each(|link| map.add_link(&link).map(drop))?)
    }
}

fn open_cells(terrain: &Terrain) -> Vec<Cell> {
    terrain.bounds.cells().filter(|&cell| terrain.at(cell) > 0).collect()
}

pub fn run(options: &Options) -> Result<()> {
    let scenes = options.scenes(&[Family::Caves, Family::Country, Family::Streets])?;
    println!("# Kinds of world\n\n{METHOD}");
    for scene in &scenes {
        print!("\n## {}\n\n{}", scene.name, searches(scene, options)?);
    }
    let mut table = Table::new(&["Map"], &["Move and refresh", "Rebuild", "Speed-up"]);
    for scene in &scenes {
        let (repair, rebuild) = obstacles(scene, options)?;
        table.row([
            scene.name.clone(),
            format_time(repair),
            format_time(rebuild),
            format_ratio(ratio(rebuild, repair)),
        ]);
    }
    println!(
        "\n## {OBSTACLES} scattered discs of radius {OBSTACLE_RADIUS}, each moved a cell: medians of {FRAMES} frames"
    );
    print!("\n{table}");
    Ok(())
}

fn searches(scene: &Scene, options: &Options) -> Result<Table> {
    let mut table = Table::new(
        &["World"],
        &[&["Queries", "Plain A*"], &Race::HEADINGS[..], &["Build", "Bytes a cell"]].concat(),
    );
    for case in Case::ALL {
        let map = case.map(&scene.terrain, options.seed)?;
        let (built, build) = timed(|| map.refresh());
        let bytes = built.and_then(|()| map.memory_info())?.total as f64 / scene.terrain.cells.len() as f64;
        let mut yardstick = Yardstick::new(&map, 0)?;
        // A large body may fit nowhere on a map from a folder.
        let Ok(trials) = scene.trials(&mut yardstick, options) else {
            table.row([case.name(), "0".into()]);
            continue;
        };
        let race = Race::run(&mut Wayfield::new(map, Mode::Fast)?, &trials, &yardstick)?;
        race.require_right(&format!("{}, {}", scene.name, case.name()))?;
        let lead = [case.name(), trials.len().to_string(), format_time(race.time.mul_f64(race.speed_up))];
        table.row(lead.into_iter().chain(race.figures()).chain([format_time(build), format!("{bytes:.1}")]));
    }
    Ok(table)
}

/// The time to move every obstacle and refresh, and the time to build the same index afresh.
fn obstacles(scene: &Scene, options: &Options) -> Result<(Duration, Duration)> {
    let (rng, open) = (&mut Rng::with_seed(!options.seed), open_cells(&scene.terrain));
    let [moving, fresh] = [(); 2].map(|()| scene.terrain.map(&MapDesc::default()));
    let (moving, fresh) = (moving?, fresh?);
    let disc = |pose: Pose| Obstacle::blocking(Shape::circle(pose.position, OBSTACLE_RADIUS));
    let mut poses = Vec::new();
    for cell in (0..OBSTACLES).filter_map(|_| rng.choice(&open)) {
        let pose = Pose::at(Point::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5));
        poses.push((moving.add_obstacle(&disc(pose))?, pose));
    }
    moving.refresh()?;
    let mut repairs = Vec::new();
    for _ in 0..FRAMES {
        for (_, Pose { position, .. }) in &mut poses {
            *if rng.bool() { &mut position.x } else { &mut position.y } +=
                if rng.bool() { 1.0 } else { -1.0 };
        }
        let (moved, time) = timed(|| moving.move_obstacles(&poses).and_then(|()| moving.refresh()));
        repairs.push(moved.map(|()| time)?);
    }

    poses.iter().try_for_each(|&(_, pose)| fresh.add_obstacle(&disc(pose)).map(drop))?;
    let mut rebuilds = Vec::new();
    for _ in 0..FRAMES {
        let (built, time) = timed(|| fresh.prepare(0, Mode::Fast));
        rebuilds.push(built.and_then(|()| fresh.release(0, Mode::Fast)).map(|()| time)?);
    }
    let mut yardstick = Yardstick::new(&fresh, 0)?;
    let trials = scene.trials(&mut yardstick, options)?;
    Race::run(&mut Wayfield::new(moving, Mode::Fast)?, &trials, &yardstick)?.require_right(&scene.name)?;
    Ok((median(repairs), median(rebuilds)))
}
