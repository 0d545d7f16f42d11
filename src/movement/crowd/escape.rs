//! Agents that find themselves in a wall, because one was put on them or they in one.
//!
//! Such an agent walks straight to the nearest open cell of its floor, and prefers one that takes it through no
//! other wall.

use super::stage::{Stage, Views};
use super::walker::{Lead, Plan, Walker};
use crate::core::{Area, Direction, Pos, Result, Vec2};
use crate::map::View;

/// How many cells away an exit is looked for with care.
const NEARBY: i32 = 12;

/// Looks at the ground under an agent, and picks its exit if that is a wall.
pub(super) fn survey(
    walker: &mut Walker,
    plan: &mut Plan,
    stages: &mut Vec<Stage>,
    views: &Views,
) -> Result<()> {
    let Stage { profile, floor, .. } = stages[walker.stage as usize];
    if floor != walker.floor {
        walker.stage = Stage::find(stages, views.ground(profile), walker.floor)?;
    }
    let (stage, view) = (&stages[walker.stage as usize], views.view(profile));
    let (at, was_in_wall) = (stage.grid_point(walker.position), walker.is_in_wall);
    walker.is_in_wall = !is_exit(view, stage.floor, view.surface.lattice.cell_at(at));
    if walker.is_in_wall {
        let exit = match nearby_exit(view, stage.floor, at) {
            Some(exit) => Some(exit),
            None => {
                let cell = views.map.nearest_open_cell_to_point(
                    profile,
                    stage.floor,
                    walker.point().position,
                    None,
                )?;
                cell.and_then(|cell| view.content.frame.pos(cell, "the exit").ok())
            }
        };
        plan.exit = exit.map(|exit| stage.position(view.surface.lattice.centre(exit)));
    }
    walker.is_astray |= was_in_wall && matches!(walker.lead, Lead::End | Lead::Waypoint);
    (walker.is_unsurveyed, walker.touches_wall, walker.squeeze) = (false, true, None);
    Ok(())
}

pub(super) fn is_exit(view: &View, floor: u32, cell: Pos) -> bool {
    view.surface.is_open(cell) && view.content.frame.floor_at(cell) == floor
}

/// The nearest open cell close by that is not behind another wall.
fn nearby_exit(view: &View, floor: u32, at: Vec2) -> Option<Pos> {
    let (lattice, mut best) = (view.surface.lattice, (f64::INFINITY, None));
    let here = Area::cell(lattice.cell_at(at));
    // A ring of hexes is nearer than its number, but not by this much.
    for ring in 1..=NEARBY {
        if best.0 < 0.8 * f64::from(ring - 1) {
            break;
        }
        let inner = here.grown(ring - 1);
        for cell in
            here.grown(ring).cells().filter(|&cell| !inner.contains(cell) && is_exit(view, floor, cell))
        {
            let distance = (lattice.centre(cell) - at).length();
            if distance < best.0 && is_fair(view, at, lattice.centre(cell)) {
                best = (distance, Some(cell));
            }
        }
    }
    best.1
}

/// Whether a line crosses no thin wall or cliff, and no blocked terrain but that in which it starts.
fn is_fair(view: &View, from: Vec2, to: Vec2) -> bool {
    let (content, mover, lattice) = (&view.content, &view.surface.mover, view.surface.lattice);
    let is_solid =
        |cell| content.terrain.get(cell).is_none_or(|terrain| !mover.weights[usize::from(terrain)].is_open());
    let height = |cell| content.heights.as_ref().and_then(|heights| heights.get(cell)).map_or(0, i32::from);
    let crosses = |from: Pos, to: Pos| {
        let barred = content.barred.as_ref().and_then(|barred| barred.get(from)).unwrap_or_default();
        Direction::toward(to.x - from.x, to.y - from.y).is_none_or(|side| {
            !barred.has(side)
                && (is_solid(from) || !is_solid(to) && mover.can_climb(height(to) - height(from)))
        })
    };
    let (pieces, mut cell) = ((8.0 * (to - from).length()) as u32 + 1, lattice.cell_at(from));
    (1..=pieces).all(|piece| {
        let next = lattice.cell_at(from + (to - from) * (f64::from(piece) / f64::from(pieces)));
        let last = std::mem::replace(&mut cell, next);
        let by = |beside| crosses(last, beside) && crosses(beside, next);
        match lattice.is_hex() {
            true => crosses(last, next),
            false => by(Pos::new(last.x, next.y)) && by(Pos::new(next.x, last.y)),
        }
    })
}
