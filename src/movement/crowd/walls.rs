//! Moves that slide along walls. Points here are grid points, and lengths are in cells.
//!
//! A move is first bent to keep a reach from the barred sides and posts of its cell. That is a matter of looks.
//! Whatever comes of it is then kept only if it stays in that cell or the line to it is clear, and that is what
//! keeps an agent out of walls. A seam is a side like any other, and points beyond it are given on the floor of the move's start.

use super::floors::SKIN;
use super::motion::{limited, unit};
use crate::core::{Direction, Moves, Pos, Result, Vec2};
use crate::grid::{Lattice, SIDES, Surface};

/// An agent cuts a corner if its way passes within this of it.
const CUT_WITHIN: f64 = 0.35;

/// Whether nothing is near enough to matter to a move of under half a cell from an open cell.
#[inline(always)]
pub(super) fn is_in_the_open(surface: &Surface, cell: Pos, to: Vec2) -> bool {
    let Some(moves) = surface.moves.get(cell) else { return false };
    if surface.lattice.is_hex() {
        let offset = to - surface.lattice.centre(cell);
        !surface.summary.edged && moves.0.count_ones() == 6 && offset.dot(offset) < 0.25
    } else {
        !surface.summary.edged && moves == Moves(u8::MAX)
    }
}

/// The step across one side of a cell's outline.
#[inline(always)]
fn across_side(lattice: Lattice, cell: Pos, side: usize) -> Direction {
    lattice.direction(cell, if lattice.is_hex() { side } else { 2 * side } as u8)
}

/// Whether a line is clear, whose ends are both given on the floor of the first.
#[inline]
pub(super) fn is_clear(surface: &Surface, from: Vec2, to: Vec2) -> bool {
    if surface.summary.seamed { surface.follow(from, to).is_ok() } else { surface.sees(from, to) }
}

/// The steps out of a cell, if it is on the map.
#[inline(always)]
fn steps(surface: &Surface, cell: Pos) -> Option<Moves> {
    surface.area().contains(cell).then(|| surface.steps(cell))
}

/// In a passage one cell wide, the way along it that is most like `way`, bends included.
pub(super) fn along_passage(surface: &Surface, at: Vec2, way: Vec2) -> Option<Vec2> {
    let (lattice, cell) = (surface.lattice, surface.lattice.cell_at(at));
    let (moves, normals) = (steps(surface, cell)?, lattice.outline().normals);
    let open = normals.iter().enumerate().filter(|&(side, _)| moves.has(across_side(lattice, cell, side)));
    let best = open.clone().map(|(_, &normal)| normal).max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))?;
    (open.count() <= 2 && best.dot(way) > -0.7).then(|| lattice.centre(cell) + best - at)
}

/// Gives `visit` the direction and distance of each barred side and post of the cell that a point is in. A post that
/// there is room to go round counts as nearer by `post_margin`.
#[inline]
pub(super) fn for_each_near(
    surface: &Surface,
    at: Vec2,
    post_margin: f64,
    mut visit: impl FnMut(Vec2, f64) -> Result<()>,
) -> Result<()> {
    let (lattice, cell) = (surface.lattice, surface.lattice.cell_at(at));
    if !surface.is_open(cell) {
        return Ok(());
    }
    let (outline, offset, moves) = (lattice.outline(), at - lattice.centre(cell), surface.steps(cell));
    for (side, (&normal, &corner)) in outline.normals.iter().zip(outline.corners).enumerate() {
        let [first, second] =
            [side, (side + 1) % outline.normals.len()].map(|side| across_side(lattice, cell, side));
        if !moves.has(first) {
            visit(normal, 0.5 - normal.dot(offset))?;
        } else if moves.has(second) && !joins(surface, cell, first, second) && corner != offset {
            let margin =
                if post_margin > 0.0 && has_one_post(surface, cell, moves) { post_margin } else { 0.0 };
            visit(unit(corner - offset), (corner - offset).length() - margin)?;
        }
    }
    Ok(())
}

/// One agent's move from an open cell.
pub(super) struct Slide<'a> {
    pub surface: &'a Surface,
    pub from: Vec2,
    pub reach: f64,
    /// What it keeps from a post that it has room to go round.
    pub post_reach: f64,
    /// Where the agent means to go. It is never merely pushed across a side that it cannot come back by.
    pub intent: Vec2,
}

impl Slide<'_> {
    /// Where a move toward `to` ends, which is `to` itself if nothing is in the way. `shorten` limits a move.
    pub fn toward(&self, to: Vec2, shorten: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let lattice = self.surface.lattice;
        let cell = lattice.cell_at(self.from);
        let mut end = self.kept_clear(cell, cell, to);
        let drawn = lattice.cell_at(end);
        if drawn != cell
            && let next = self.really(cell, drawn)
            && self.surface.is_open(next)
        {
            end = self.kept_clear(next, drawn, end);
        }
        let shortened = |end: Vec2| if end == to { end } else { self.from + shorten(end - self.from) };
        end = shortened(end);
        if self.is_allowed(cell, lattice.cell_at(end), end) {
            return end;
        }
        end = shortened(self.kept_clear(cell, cell, within(lattice, cell, end)));
        if lattice.cell_at(end) == cell { end } else { self.from }
    }

    /// The cell that a move comes to, which is drawn next to its own.
    #[inline(always)]
    fn really(&self, cell: Pos, drawn: Pos) -> Pos {
        let side = || Direction::toward(drawn.x - cell.x, drawn.y - cell.y);
        self.surface
            .is_by_seam(cell)
            .then(side)
            .flatten()
            .map_or(drawn, |side| self.surface.neighbour(cell, side))
    }

    fn is_allowed(&self, cell: Pos, next: Pos, end: Vec2) -> bool {
        let Self { surface, from, intent, .. } = *self;
        let is_meant = || intent.dot(surface.lattice.centre(next) - surface.lattice.centre(cell)) > 0.0;
        if next != cell && surface.is_by_seam(cell) {
            return surface.follow(from, end).is_ok_and(|end| is_meant() || surface.sees(end, from));
        }
        next == cell
            || surface.sees(from, end) && (!surface.summary.edged || is_meant() || surface.sees(end, from))
    }

    /// A point in or near an open cell, moved out of reach of that cell's barred sides and posts. The cell is
    /// `drawn` on the point's floor.
    fn kept_clear(&self, cell: Pos, drawn: Pos, point: Vec2) -> Vec2 {
        let (surface, lattice, reach) = (self.surface, self.surface.lattice, self.reach);
        let (outline, centre, moves) = (lattice.outline(), lattice.centre(drawn), surface.steps(cell));
        let (count, mut offset) = (outline.normals.len(), point - centre);
        let toward = |side: usize| across_side(lattice, cell, side);
        let mut is_near = false;
        for (side, &normal) in outline.normals.iter().enumerate() {
            let depth = normal.dot(offset) - (0.5 - reach);
            is_near |= depth > 0.0;
            if depth > 0.0 && !moves.has(toward(side)) {
                // Beside the wall it is pushed straight out; past an end, away from that end.
                let half = normal.cross(outline.corners[side]).abs();
                let along = normal.cross(offset);
                if along.abs() <= half || normal.dot(offset) >= 0.5 {
                    offset = offset - normal * depth;
                } else {
                    let end = normal * 0.5 + Vec2::new(-normal.y, normal.x) * half.copysign(along);
                    offset = away_from(end, offset, reach);
                }
            }
        }
        if !is_near {
            return point;
        }

        let reach = if self.post_reach > reach && has_one_post(surface, cell, moves) {
            self.post_reach
        } else {
            reach
        };
        for (side, &corner) in outline.corners.iter().enumerate() {
            if (offset - corner).dot(offset - corner) < reach * reach {
                let (first, second) = (toward(side), toward((side + 1) % count));
                if moves.has(first) && moves.has(second) && !joins(surface, cell, first, second) {
                    offset = away_from(corner, offset, reach);
                }
            }
        }
        if offset == point - centre { point } else { centre + offset }
    }
}

/// Whether an open square has nothing by it but one post, so that there is room to go wide of that.
#[inline(never)]
fn has_one_post(surface: &Surface, cell: Pos, moves: Moves) -> bool {
    SIDES.iter().all(|&side| moves.has(side))
        && SIDES.iter().filter(|&&side| !joins(surface, cell, side, side.turned(2))).count() == 1
}

/// Whether the corner between two open sides of a cell has no wall at it.
fn joins(surface: &Surface, cell: Pos, first: Direction, second: Direction) -> bool {
    let (one, other) = (cell.step(first), cell.step(second));
    if surface.lattice.is_hex() {
        let between = Direction::toward(other.x - one.x, other.y - one.y).unwrap_or_default();
        surface.moves[one].has(between) || surface.moves[other].has(between.opposite())
    } else if surface.is_by_seam(cell) {
        let [left, right] = surface.ways_round(cell, first.turned(1));
        left.is_some() && left == right
    } else {
        surface.moves[one].has(second) && surface.moves[other].has(first)
    }
}

fn away_from(post: Vec2, point: Vec2, reach: f64) -> Vec2 {
    let gap = point - post;
    if gap.dot(gap) < reach * reach { post + unit(gap) * reach } else { point }
}

/// A point near a cell, brought just inside it.
fn within(lattice: Lattice, cell: Pos, point: Vec2) -> Vec2 {
    let centre = lattice.centre(cell);
    let inside =
        |offset: Vec2, normal: &Vec2| offset - *normal * (normal.dot(offset) - (0.5 - SKIN)).max(0.0);
    centre + lattice.outline().normals.iter().fold(point - centre, inside)
}

/// The diagonal step past a wall's corner that a line from an open square takes, if the profile allows it.
pub(super) fn corner_to_cut(surface: &Surface, at: Vec2, way: Vec2) -> Option<Direction> {
    let cell = surface.lattice.cell_at(at);
    let sign = |value: f64| i32::from(value > 0.0) - i32::from(value < 0.0);
    let diagonal = Direction::toward(sign(way.x), sign(way.y)).filter(|side| side.is_diagonal())?;
    let (moves, left, right) = (steps(surface, cell)?, diagonal.turned(-1), diagonal.turned(1));
    if !moves.has(diagonal) || moves.has(left) && moves.has(right) && joins(surface, cell, left, right) {
        return None;
    }
    let to_corner = surface.lattice.centre(cell) + offset_of(diagonal) * 0.5 - at;
    let passes = way.x.abs() > to_corner.x.abs() && way.y.abs() > to_corner.y.abs();
    (passes && to_corner.length() < 0.75 && unit(way).cross(to_corner).abs() < CUT_WITHIN).then_some(diagonal)
}

/// Whether a point is just before a corner of its square that may be cut.
pub(super) fn is_at_corner(surface: &Surface, at: Vec2, diagonal: Direction) -> bool {
    let cell = surface.lattice.cell_at(at);
    steps(surface, cell).is_some_and(|moves| moves.has(diagonal))
        && (surface.lattice.centre(cell) + offset_of(diagonal) * 0.5 - at).length() < 2.0 * SKIN
}

/// A move of up to `stride` toward a corner that is being cut, or from just before it to just after.
pub(super) fn cut_corner(surface: &Surface, at: Vec2, diagonal: Direction, stride: f64) -> Vec2 {
    let (centre, offset) = (surface.lattice.centre(surface.lattice.cell_at(at)), offset_of(diagonal));
    let way = centre + offset * (0.5 - SKIN) - at;
    if way.length() < SKIN / 64.0 { centre + offset * (0.5 + SKIN) } else { at + limited(way, stride) }
}

fn offset_of(direction: Direction) -> Vec2 {
    Vec2::new(direction.dx().into(), direction.dy().into())
}
