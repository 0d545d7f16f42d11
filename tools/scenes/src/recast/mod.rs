//! Recast and Detour, by Mikko Mononen, as the peer of a level. They run in a program of their own, `peer.cpp`.

use crate::Scenery;
use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;
use wayfield::{BakeSettings, Map, Point3};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/recast/peer.cpp");

/// Those of Recast's demo.
pub const DEMO_SETTINGS: BakeSettings = BakeSettings {
    cell_size: 0.3,
    agent_height: 2.0,
    agent_radius: 0.6,
    step_height: 0.9,
    max_slope: 45.0,
    drop_height: 0.0,
    jump_distance: 0.0,
};

/// For generated scenes, whose doors and stairs Recast closes with the settings of its demo.
pub const FINE_SETTINGS: BakeSettings =
    BakeSettings { cell_size: 0.2, agent_height: 1.8, agent_radius: 0.4, step_height: 0.4, ..DEMO_SETTINGS };

/// Compiles the peer, once, beside the running program.
pub fn program() -> Result<&'static PathBuf> {
    static PROGRAM: OnceLock<Result<PathBuf>> = OnceLock::new();
    let compile = || {
        let program = std::env::current_exe()?.with_extension("recast");
        let mut command = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
        command.args(["-std=c++17", "-O2", SOURCE, "-lRecast", "-lDetour", "-o"]).arg(&program);
        let output = command.output().context("there is no C++ compiler")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let cause = errors.lines().find(|line| line.contains("error")).unwrap_or_default();
        ensure!(output.status.success(), "Recast (librecast-dev on Debian) cannot be used: {cause}");
        Ok(program)
    };
    PROGRAM.get_or_init(compile).as_ref().map_err(|why| anyhow!("{why}"))
}

/// The navmesh of a scene, in one tile.
pub struct Navmesh {
    process: Child,
    answers: BufReader<ChildStdout>,
    /// How many it has.
    pub polygons: usize,
    /// The least time that it has taken to build.
    pub build_time: Duration,
}

fn listed(numbers: impl Iterator<Item = f32>) -> String {
    let words: Vec<_> = numbers.map(|number| number.to_string()).collect();
    format!("{} {}\n", words.len(), words.join(" "))
}

fn coordinates(points: &[Point3]) -> impl Iterator<Item = f32> {
    points.iter().flat_map(|point| [point.x, point.y, point.z])
}

impl Navmesh {
    /// Its voxels are two thirds as high as they are wide, as in Recast's demo, and at most a quarter of a step.
    pub fn new(scene: &Scenery, settings: &BakeSettings) -> Result<Self> {
        let mut process = Command::new(program()?).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().context("the peer has no output")?);
        let mut mesh = Self { process, answers, polygons: 0, build_time: Duration::MAX };
        let BakeSettings { cell_size, agent_height, agent_radius, step_height, max_slope, .. } = settings;
        let voxel_height = (cell_size / 1.5).min(step_height / 4.0);
        mesh.send(&format!(
            "{cell_size} {voxel_height} {agent_height} {agent_radius} {step_height} {max_slope}\n"
        ))?;
        let props = || scene.props.iter();
        mesh.send(&listed(props().flat_map(|prop| coordinates(&prop.corners))))?;
        mesh.send(&listed(props().flat_map(|prop| vec![prop.terrain.into(); prop.corners.len() / 3])))?;
        mesh.build()?;
        Ok(mesh)
    }

    fn send(&mut self, text: &str) -> Result<()> {
        Ok(self.process.stdin.as_mut().context("the peer has no input")?.write_all(text.as_bytes())?)
    }

    /// The time that a command takes, and its answers. A negative one is `None`.
    fn ask(&mut self, command: char, points: &[Point3]) -> Result<(Duration, Vec<Option<f64>>)> {
        self.send(&format!("{command} {}", listed(coordinates(points))))?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let (&seconds, answers) = numbers.split_first().context("the peer has stopped")?;
        Ok((Duration::from_secs_f64(seconds), answers.iter().map(|&it| (it >= 0.0).then_some(it)).collect()))
    }

    /// Builds it again, from the triangles to Detour's mesh.
    pub fn build(&mut self) -> Result<()> {
        let (time, answers) = self.ask('b', &[])?;
        (self.polygons, self.build_time) = (answers[0].unwrap_or(0.0) as usize, self.build_time.min(time));
        Ok(())
    }

    /// How far each point is from the edge of the mesh, if it is on it.
    pub fn clearances(&mut self, points: &[Point3]) -> Result<Vec<Option<f64>>> {
        Ok(self.ask('c', points)?.1)
    }

    /// The time for `findNearestPoly`, `findPath` and `findStraightPath` on all the trips, and the length on the ground plane of
    /// each that has a path.
    pub fn paths(&mut self, trips: &[[Point3; 2]]) -> Result<(Duration, Vec<Option<f64>>)> {
        self.ask('p', trips.as_flattened())
    }

    /// Random trips whose ends are a cell or more inside both the mesh and the ground where a level's profile 0 stands.
    pub fn trips(&mut self, map: &Map, count: usize, rng: &mut Rng) -> Result<Vec<[Point3; 2]>> {
        let (all, size) = (map.bounds(), map.level().context("the map is no level")?.settings.cell_size);
        let mut costs = vec![0.0; all.cells().count()];
        map.cell_costs(0, all, &mut costs)?;
        let open: Vec<_> = all.cells().zip(costs).filter(|it| it.1.is_finite()).map(|it| it.0).collect();
        let cells: Vec<_> = (0..8 * count).map(|_| open[rng.usize(..open.len())]).collect();
        let mut points = vec![Point3::default(); cells.len()];
        map.cells_to_world_3d(0, &cells, &mut points)?;
        let is_inside = |&(Point3 { x, y, z }, room): &(Point3, Option<f64>)| {
            let around = [(-size, -size), (-size, size), (size, -size), (size, size)];
            let stands =
                |(dx, dz)| matches!(map.locate(0, Point3::new(x + dx, y + size, z + dz), 0.0), Ok(Some(_)));
            room >= Some(size.into()) && around.into_iter().all(stands)
        };
        let rooms = self.clearances(&points)?;
        let inside: Vec<_> = points.into_iter().zip(rooms).filter(is_inside).map(|it| it.0).collect();
        ensure!(inside.len() >= 2 * count, "the level and the mesh share too little ground");
        Ok(inside.as_chunks().0[..count].to_vec())
    }
}

impl Drop for Navmesh {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.process.wait();
    }
}
