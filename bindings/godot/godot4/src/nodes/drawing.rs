//! Pictures of a map, its agents and the outlines of nodes, for the editor and for debugging.

use super::stage::{Stage, narrow};
use crate::convert::Twin;
use crate::space::{Spatial, lifted};
use glam::DVec2;
use godot::prelude::*;
use wayfield::{AgentState, Cell, Edge, Point, Rect, Result, Tiling};
use wayfield_godot_common::bake::Outline;
use wayfield_godot_common::read_rect;

pub const WALL: Color = Color::from_rgba(0.9, 0.15, 0.15, 0.45);
pub const COSTLY: Color = Color::from_rgba(1.0, 0.7, 0.1, 0.3);
const OPEN: Color = Color::from_rgba(0.3, 0.8, 1.0, 0.12);
pub const CELL_SIDE: Color = Color::from_rgba(0.3, 0.8, 1.0, 0.35);
pub const FENCE: Color = Color::from_rgba(1.0, 0.1, 0.1, 0.9);
pub const LINK: Color = Color::from_rgb(1.0, 0.4, 1.0);
pub const OBSTACLE: Color = Color::from_rgb(1.0, 0.55, 0.1);
pub const AGENT: Color = Color::from_rgb(0.3, 1.0, 0.5);
const STUCK_AGENT: Color = Color::from_rgb(1.0, 0.3, 0.2);
const PATH: Color = Color::from_rgba(1.0, 0.9, 0.3, 0.6);

/// Larger maps show neither each cell's sides nor its open cells.
const MOST_OUTLINED_CELLS: usize = 1 << 16;
const CIRCLE_SIDES: u16 = 24;
/// Keeps an outline out of a 3D floor.
const OUTLINE_HEIGHT: f32 = 0.03;

/// Coloured corners in a node's local space: two to a line, and three to a triangle.
#[derive(Default, PartialEq)]
pub struct Drawing {
    pub lines: Vec<(Vector3, Color)>,
    pub triangles: Vec<(Vector3, Color)>,
}

fn circle(radius: f32) -> impl Iterator<Item = Vector2> {
    let angle = |side: u16| f32::from(side) * std::f32::consts::TAU / f32::from(CIRCLE_SIDES);
    (0..CIRCLE_SIDES).map(move |side| Vector2::from_angle(angle(side)) * radius)
}

impl Drawing {
    /// A polygon, and how far a radius widens it.
    pub fn widened(corners: &[Vector2], radius: f32, color: Color) -> Self {
        let mut drawing = Self::default();
        drawing.ring(&Vec::from_iter(corners.iter().copied().map(lifted)), color);
        let around = |&corner: &Vector2| {
            circle(radius).map(move |out| DVec2::new((corner.x + out.x).into(), (corner.y + out.y).into()))
        };
        if radius > 0.0 {
            let hull = Outline::hull(corners.iter().flat_map(around).collect());
            drawing.ring(
                &Vec::from_iter(hull.0.iter().map(|point| Vector3::new(point.x as f32, 0.0, point.y as f32))),
                color,
            );
        }
        drawing
    }

    /// At its own size, whatever the scale of the node that it is shown over.
    pub fn unscaled(mut self, node: &Spatial) -> Self {
        let scale = node.transform().basis.get_scale().abs().coord_max(Vector3::splat(f32::EPSILON));
        self.lines.iter_mut().for_each(|corner| corner.0 = (corner.0 + Vector3::UP * OUTLINE_HEIGHT) / scale);
        self
    }

    pub fn line(&mut self, ends: [Vector3; 2], color: Color) {
        self.lines.extend(ends.map(|end| (end, color)));
    }

    fn ring(&mut self, corners: &[Vector3], color: Color) {
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .for_each(|(&from, &to)| self.line([from, to], color));
    }

    fn circle(&mut self, centre: Vector3, radius: f32, color: Color) {
        self.ring(&Vec::from_iter(circle(radius).map(|out| centre + lifted(out))), color);
    }

    pub fn fill(&mut self, corners: &[Vector3], color: Color) {
        for pair in corners[1..].windows(2) {
            self.triangles.extend([corners[0], pair[0], pair[1]].map(|corner| (corner, color)));
        }
    }

    /// A line between two circles, with an arrowhead at each end that it leads to.
    pub fn link(&mut self, [from, to]: [Vector3; 2], two_way: bool, size: f32) {
        self.line([from, to], LINK);
        for (tip, tail, leads_there) in [(to, from, true), (from, to, two_way)] {
            self.circle(tip, size, LINK);
            let back = (tail - tip).normalized_or_zero() * size;
            if leads_there {
                let aside = back.cross(Vector3::UP);
                self.fill(&[tip + back, tip + 3.0 * back + aside, tip + 3.0 * back - aside], LINK);
            }
        }
    }

    /// The cells as a profile sees them, with thin walls and links.
    pub fn of_map(stage: &Stage, profile: u32) -> Result<Self> {
        let (map, lattice, mut drawing) = (stage.level.map(), &stage.lattice, Self::default());
        if let Some(level) = map.level() {
            return Self::of_level(stage, &level, profile);
        }
        let bounds = map.bounds();
        let costs = read_rect(bounds, bounds, |costs| map.cell_costs(profile, bounds, costs))?;
        let levels = read_rect(bounds, bounds, |levels| map.heights(bounds, levels))?;
        let (corners, steps, is_outlined) =
            (lattice.corners(), lattice.steps(), costs.len() <= MOST_OUTLINED_CELLS);
        let color = |cost: f32| match cost {
            f32::INFINITY => Some(WALL),
            ..=1.0 => is_outlined.then_some(OPEN),
            _ => Some(COSTLY),
        };
        let rows = costs.chunks(bounds.width as usize).zip(levels.chunks(bounds.width as usize));
        for (y, (costs, levels)) in (bounds.y..).zip(rows) {
            let cells: Vec<_> = (bounds.x..)
                .zip(costs.iter().zip(levels))
                .map(|(x, (&cost, &level))| (Cell::new(x, y), color(cost), level))
                .collect();
            let corner = |(cell, _, level): (Cell, _, i16), index: usize| {
                stage.above(narrow(lattice.centre(cell) + corners[index % corners.len()]), level)
            };
            // A run of like squares is one polygon.
            for run in cells.chunk_by(|a, b| lattice.tiling == Tiling::Square && (a.1, a.2) == (b.1, b.2)) {
                let end = |index: usize| if matches!(index, 1 | 2) { run[run.len() - 1] } else { run[0] };
                let Some(color) = run[0].1 else { continue };
                drawing
                    .fill(&Vec::from_iter((0..corners.len()).map(|index| corner(end(index), index))), color);
            }
            for (side, &step) in steps.iter().enumerate().take(steps.len() / 2) {
                let pair = |cell: Cell| (cell, lattice.cell_at(lattice.centre(cell) + step));
                let inner: Vec<_> = cells.iter().filter(|cell| bounds.contains(pair(cell.0).1)).collect();
                for (&&cell, edge) in inner.iter().zip(map.edges(inner.iter().map(|cell| pair(cell.0)))?) {
                    let [from, to] = [side, side + 1].map(|index| corner(cell, index));
                    if edge != Edge::Open {
                        let aside = Vector3::new(step.x as f32, 0.0, step.y as f32) / 16.0;
                        drawing.fill(&[from - aside, to - aside, to + aside, from + aside], FENCE);
                    } else if is_outlined && cell.1 != Some(WALL) {
                        drawing.line([from, to], CELL_SIDE);
                    }
                }
            }
        }
        let Rect { x, y, width, height } = bounds;
        if lattice.tiling == Tiling::Square {
            let ends = [(x, y), (x + width - 1, y), (x + width - 1, y + height - 1), (x, y + height - 1)];
            let corner =
                |((x, y), out)| stage.above(narrow(lattice.centre(Cell::new(x, y)) + out), levels[0]);
            drawing.ring(&Vec::from_iter(ends.into_iter().zip(corners).map(corner)), CELL_SIDE);
        }
        for (_, link) in map.links()?.into_iter().filter(|(_, link)| link.enabled) {
            let ends = [link.from, link.to]
                .map(|cell| stage.on_ground(narrow(lattice.centre(cell))) + Vector3::UP * stage.clearance());
            drawing.link(ends, link.two_way, stage.cell_size() / 5.0);
        }
        Ok(drawing)
    }

    /// Each agent of the crowd, with its heading and its path.
    pub fn of_crowd(stage: &Stage) -> Result<Self> {
        let (mut held, mut drawing) = (stage.crowd.lock(), Self::default());
        let lift = Vector3::UP * stage.clearance() * 2.0;
        for id in Vec::from_iter(held.ids()) {
            let info = held.info(id)?;
            let is_stuck = matches!(info.state, AgentState::Blocked | AgentState::Unreachable);
            let (agent, color) = (info.agent, if is_stuck { STUCK_AGENT } else { AGENT });
            let (centre, radius) = (
                info.position_3d.map_or_else(|| stage.on_ground(agent.position), Twin::twin) + lift,
                agent.radius.max(stage.cell_size() / 10.0),
            );
            drawing.circle(centre, radius, color);
            drawing
                .line([centre, centre + Vector3::new(agent.heading.x, 0.0, agent.heading.y) * radius], color);
            stage
                .path_of(&mut held, id)?
                .windows(2)
                .for_each(|ends| drawing.line([ends[0] + lift, ends[1] + lift], PATH));
        }
        Ok(drawing)
    }
}

impl Stage {
    /// A point that is just clear of the top of a level.
    fn above(&self, point: Point, level: i16) -> Vector3 {
        Vector3::new(point.x, self.top_of(level) + self.clearance(), point.y)
    }

    /// How far above the ground things are drawn. The heights of a 3D level are rounded.
    pub fn clearance(&self) -> f32 {
        self.cell_size() / if self.is_level() { 6.0 } else { 50.0 }
    }
}
