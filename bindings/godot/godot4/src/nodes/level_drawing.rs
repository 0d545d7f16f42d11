//! The picture of a level's ground, at its heights.

use super::drawing::{CELL_SIDE, COSTLY, Drawing, FENCE, LINK, WALL};
use super::stage::Stage;
use crate::convert::Twin;
use godot::prelude::*;
use wayfield::{Cell, DROP_LINK_ID, Edge, Level, Point3, Result};
use wayfield_godot_common::read_rect;

const GROUND: Color = Color::from_rgba(0.3, 0.8, 1.0, 0.25);
/// To each neighbour, in the order of a cell's sides.
const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
/// From a cell's centre to the corner at which each side starts.
const CORNERS: [(f32, f32); 4] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];

/// The slope of a cell, from the rises to it and from it: the gentler, so that stairs keep flat treads.
fn slope(before: Option<f32>, after: Option<f32>) -> f32 {
    match (before, after) {
        (Some(before), Some(after)) if before * after <= 0.0 => 0.0,
        (Some(before), Some(after)) => before.abs().min(after.abs()).copysign(before),
        _ => before.or(after).unwrap_or(0.0),
    }
}

impl Drawing {
    /// The ground as a profile sees it, with its borders, thin walls and links.
    pub fn of_level(stage: &Stage, level: &Level, profile: u32) -> Result<Self> {
        let (map, mut drawing) = (stage.level.map(), Self::default());
        let (bounds, columns, stride, settings) =
            (map.bounds(), level.columns, level.floor_stride(), level.settings);
        let mut costs = read_rect(bounds, bounds, |costs| map.cell_costs(profile, bounds, costs))?;
        let heights = read_rect(bounds, bounds, |heights| map.heights(bounds, heights))?;
        let index = |x: i32, y: i32, floor: i32| {
            (y - bounds.y + floor * stride) as usize * bounds.width as usize + (x - bounds.x) as usize
        };
        let ground = |x, y, floor| {
            let height = columns.contains(Cell::new(x, y)).then(|| heights[index(x, y, floor)]);
            height.filter(|&height| height != 0).map(|height| level.world_height(height.into()))
        };
        let (size, floors) = (settings.cell_size, (bounds.height - columns.height) / stride + 1);
        let most_rise =
            settings.step_height.max(size * settings.max_slope.to_radians().tan()) + level.height_unit;
        let rows =
            || (0..floors).flat_map(|floor| (columns.y..columns.y + columns.height).map(move |y| (floor, y)));
        // A body's cost is at its low corner. Spread over its other cells, it shows all the ground that a body can cover.
        for (dx, dy) in (1..map.profile(profile)?.body_size).flat_map(|_| [(-1, 0), (0, -1)]) {
            let before = costs.clone();
            for (floor, y) in rows() {
                for x in columns.x..columns.x + columns.width {
                    let own = index(x, y, floor);
                    let Some(height) = (before[own] > 1.0).then(|| ground(x, y, floor)).flatten() else {
                        continue;
                    };
                    let joins = |&floor: &i32| {
                        ground(x + dx, y + dy, floor).is_some_and(|next| (next - height).abs() <= most_rise)
                    };
                    if let Some(other) = (0..floors).find(joins) {
                        costs[own] = before[own].min(before[index(x + dx, y + dy, other)]);
                    }
                }
            }
        }
        let (mut inner_sides, mut pairs) = (Vec::new(), Vec::new());
        for (floor, y) in rows() {
            let mut run: Option<([Vector3; 4], Color)> = None;
            for x in columns.x..columns.x + columns.width {
                let Some(height) = ground(x, y, floor) else { continue };
                let rise_on = |(dx, dy), floor| {
                    Some(ground(x + dx, y + dy, floor)? - height).filter(|rise: &f32| rise.abs() <= most_rise)
                };
                let rises = STEPS.map(|step| (0..floors).find_map(|floor| rise_on(step, floor)));
                let [across, along] =
                    [(3, 1), (0, 2)].map(|(back, on)| slope(rises[back].map(|rise| -rise), rises[on]));
                let corners = CORNERS.map(|(dx, dy)| {
                    let height = height + across * dx + along * dy + stage.clearance();
                    Vector3::new((x as f32 + 0.5 + dx) * size, height, (y as f32 + 0.5 + dy) * size)
                });
                let color = match costs[index(x, y, floor)] {
                    f32::INFINITY => WALL,
                    ..=1.0 => GROUND,
                    _ => COSTLY,
                };
                // A run of like squares that are level along it is one polygon.
                match &mut run {
                    Some((held, own))
                        if *own == color
                            && across == 0.0
                            && held[0].y == held[1].y
                            && [held[1], held[2]] == [corners[0], corners[3]] =>
                    {
                        (held[1], held[2]) = (corners[1], corners[2]);
                    }
                    _ => run
                        .replace((corners, color))
                        .into_iter()
                        .for_each(|(held, own)| drawing.fill(&held, own)),
                }
                for (side, (dx, dy)) in STEPS.into_iter().enumerate() {
                    let (ends, row) = ([corners[side], corners[(side + 1) % 4]], y + floor * stride);
                    if rises[side].is_none() {
                        drawing.line(ends, Color { a: 1.0, ..CELL_SIDE });
                    } else if dx + dy > 0 && rise_on((dx, dy), floor).is_some() {
                        inner_sides.push(ends);
                        pairs.push((Cell::new(x, row), Cell::new(x + dx, row + dy)));
                    }
                }
            }
            run.into_iter().for_each(|(held, own)| drawing.fill(&held, own));
        }
        let walls = inner_sides
            .into_iter()
            .zip(map.edges(pairs.iter().copied())?)
            .filter(|(_, edge)| *edge != Edge::Open);
        walls.for_each(|(ends, _)| drawing.line(ends, FENCE));
        for (_, link) in map.links()?.into_iter().filter(|(_, link)| link.enabled) {
            let mut ends = [Point3::default(); 2];
            // A script's link may have lost its ground.
            if map.cells_to_world_3d(0, &[link.from, link.to], &mut ends).is_ok() {
                let [mut from, to] = ends.map(|end| end.twin() + Vector3::UP * stage.clearance());
                // A straight drop would be hidden in its own cliff.
                if link.user_id == DROP_LINK_ID {
                    let brink = Vector3 { y: from.y, ..to };
                    drawing.line([std::mem::replace(&mut from, brink), brink], LINK);
                }
                drawing.link([from, to], link.two_way, size / 2.0);
            }
        }
        Ok(drawing)
    }
}
