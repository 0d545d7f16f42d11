//! The cells that a line passes through, found exactly.
//!
//! Each end is moved to the nearest point of a fine lattice that is strictly inside its cell. A line through
//! a corner of squares takes a diagonal step. One that grazes a corner of hexes is walked twice, as if it
//! lay a hair to either side.

use super::bits::Wall;
use crate::core::{Direction, Pos, Vec2};
use crate::grid::{HEX_PITCH, Lattice, Surface};
use std::cmp::Ordering;

/// Points of the fine lattice along a cell. Centres and corners of both shapes fall on them.
const UNIT: i64 = 1536;
const HALF: i64 = UNIT / 2;
/// The corners of a hex from its centre, in thirds of an axial step, in the order of its outline.
const HEX_CORNERS: [(i64, i64); 6] = [(1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1)];

/// A step from one cell of a line to the next.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub from: Pos,
    pub to: Pos,
}

impl Crossing {
    /// The unit normal of the side or corner that is crossed, pointing onward.
    pub fn normal(self, lattice: Lattice) -> Vec2 {
        let step = lattice.centre(self.to) - lattice.centre(self.from);
        step * (1.0 / step.length())
    }

    /// How much of the line between two points lies before the crossing.
    pub fn fraction(self, lattice: Lattice, from: Vec2, to: Vec2) -> f64 {
        let (near, far) = (lattice.centre(self.from), lattice.centre(self.to));
        let rate = (to - from).dot(far - near);
        if rate > 0.0 { (((near + far) * 0.5 - from).dot(far - near) / rate).clamp(0.0, 1.0) } else { 0.0 }
    }
}

/// How a walk ended.
pub(super) struct Stop {
    /// The step that could not be taken.
    pub barred: Option<Crossing>,
    /// Whether it met a corner of hexes, so that leaning the other way gives other cells.
    pub grazed: bool,
}

pub(super) struct Line {
    pub from: Vec2,
    pub to: Vec2,
    lattice: Lattice,
    last: Pos,
    /// In axial coordinates times `UNIT`, with zero at a cell's centre.
    start: (i64, i64),
    gap: (i64, i64),
}

impl Line {
    /// A line whose ends are on or near the map.
    #[inline]
    pub fn new(lattice: Lattice, from: Vec2, to: Vec2) -> Self {
        let (start, end) = (rounded(lattice, from), rounded(lattice, to));
        Self { from, to, lattice, last: lattice.cell_at(to), start, gap: (end.0 - start.0, end.1 - start.1) }
    }

    /// On squares, the line's last cell before the row or column of `wall`, or else its first.
    pub fn cell_before(&self, wall: Wall) -> Pos {
        let turned = |(x, y): (i64, i64)| if wall.by_columns { (y, x) } else { (x, y) };
        let [first, last, cell] = [self.lattice.cell_at(self.from), self.last, wall.cell]
            .map(|pos| turned((pos.x.into(), pos.y.into())));
        let (start, gap) = (turned(self.start), turned(self.gap));
        let step = gap.1.signum();
        let line = cell.1.clamp(first.1.min(last.1), first.1.max(last.1));
        let mut before = first;
        if line != first.1 {
            let rise = (line * UNIT - step * HALF - start.1).abs();
            // At a corner exactly, the cell that is being left.
            let along = (start.0 + HALF) * gap.1.abs() + rise * gap.0 - i64::from(gap.0 > 0);
            before = (along.div_euclid(UNIT * gap.1.abs()), line - step);
        }
        let (x, y) = turned(before);
        Pos::new(x as i32, y as i32)
    }

    /// Goes from `first`, an open cell of the line, to its end or to a step that cannot be taken.
    #[inline]
    pub fn walk(&self, surface: &Surface, first: Pos, lean_left: bool, visit: impl FnMut(Crossing)) -> Stop {
        if self.lattice.is_hex() {
            self.walk_hexes(surface, first, lean_left, visit)
        } else {
            Stop { barred: self.walk_squares(surface, first, visit), grazed: false }
        }
    }

    /// Visits each crossing of a line of squares at which the weight changes, until `visit` says to stop. It reads
    /// nothing else, so every cell of the line must be known to be open.
    #[inline]
    pub fn visit_changes(&self, surface: &Surface, mut pos: Pos, mut visit: impl FnMut(Crossing) -> bool) {
        let (dx, dy) = (if self.gap.0 < 0 { -1 } else { 1 }, if self.gap.1 < 0 { -1 } else { 1 });
        let (wide, high) = (self.gap.0.abs() * UNIT, self.gap.1.abs() * UNIT);
        let (mut lead, mut weight) = (self.lead(pos), surface.weights[pos]);
        while pos != self.last {
            // Which side comes next is all but random, so it is worked out without a branch.
            let (across, down) = (-i64::from(lead <= 0), -i64::from(lead >= 0));
            let to = Pos::new(pos.x + (dx & across as i32), pos.y + (dy & down as i32));
            if std::mem::replace(&mut weight, surface.weights[to]) != weight
                && !visit(Crossing { from: pos, to })
            {
                return;
            }
            (pos, lead) = (to, lead + (high & across) - (wide & down));
        }
    }

    /// Each crossing of a line of squares from one of its cells on, with its direction.
    #[inline]
    pub fn squares(&self, mut pos: Pos) -> impl Iterator<Item = (Crossing, Direction)> {
        let (mut lead, steps) = (self.lead(pos), self.steps());
        std::iter::from_fn(move || {
            let ((direction, change), from) = (steps(lead), pos);
            (from != self.last).then(|| {
                (pos, lead) = (from.step(direction), lead + change);
                (Crossing { from, to: pos }, direction)
            })
        })
    }

    /// Gives the next step on squares for a [lead](Self::lead), and what that adds to the lead.
    #[inline(always)]
    fn steps(&self) -> impl Fn(i64) -> (Direction, i64) + use<> {
        let (dx, dy) = (if self.gap.0 < 0 { -1 } else { 1 }, if self.gap.1 < 0 { -1 } else { 1 });
        let toward = |dx, dy| Direction::toward(dx, dy).unwrap_or_default();
        let (across, down, diagonal) = (toward(dx, 0), toward(0, dy), toward(dx, dy));
        let (wide, high) = (self.gap.0.abs() * UNIT, self.gap.1.abs() * UNIT);
        move |lead| match lead.cmp(&0) {
            Ordering::Less => (across, high),
            Ordering::Greater => (down, -wide),
            Ordering::Equal => (diagonal, high - wide),
        }
    }

    /// In one of the line's squares, a number that is negative if an upright side comes before a level one.
    #[inline(always)]
    fn lead(&self, pos: Pos) -> i64 {
        let to_side = |cell: i32, start: i64, gap: i64| {
            (i64::from(cell) * UNIT - start) * if gap < 0 { -1 } else { 1 } + HALF
        };
        to_side(pos.x, self.start.0, self.gap.0) * self.gap.1.abs()
            - to_side(pos.y, self.start.1, self.gap.1) * self.gap.0.abs()
    }

    #[inline]
    fn walk_squares(
        &self,
        surface: &Surface,
        mut pos: Pos,
        mut visit: impl FnMut(Crossing),
    ) -> Option<Crossing> {
        let (mut lead, steps) = (self.lead(pos), self.steps());
        while pos != self.last {
            let (direction, change) = steps(lead);
            let crossing = Crossing { from: pos, to: pos.step(direction) };
            if !surface.moves[pos].has(direction) {
                let barred = if lead == 0 { round_corner(surface, pos, direction) } else { Some(crossing) };
                if barred.is_some() {
                    return barred;
                }
            }
            visit(crossing);
            (pos, lead) = (crossing.to, lead + change);
        }
        None
    }

    fn walk_hexes(
        &self,
        surface: &Surface,
        mut pos: Pos,
        lean_left: bool,
        mut visit: impl FnMut(Crossing),
    ) -> Stop {
        let side_of = |(q, r): (i64, i64)| self.gap.0 * r - self.gap.1 * q;
        let corners = HEX_CORNERS.map(|corner| side_of(corner) * (UNIT / 3));
        let mut grazed = false;
        while pos != self.last {
            let (q, r) = self.lattice.axial(pos);
            let centre = side_of((i64::from(q) * UNIT - self.start.0, i64::from(r) * UNIT - self.start.1));
            grazed |= corners.contains(&-centre);
            let is_past = |corner: usize| centre + corners[corner % 6] + i64::from(lean_left) > 0;
            let side = (0..6).find(|&side| !is_past(side + 5) && is_past(side));
            let direction = self.lattice.direction(pos, side.expect("the line meets its cells") as u8);
            let crossing = Crossing { from: pos, to: pos.step(direction) };
            if !surface.moves[pos].has(direction) {
                return Stop { barred: Some(crossing), grazed };
            }
            visit(crossing);
            pos = crossing.to;
        }
        Stop { barred: None, grazed }
    }
}

/// What bars a corner that has no diagonal step. Nothing does if both ways round it can be walked.
#[cold]
fn round_corner(surface: &Surface, pos: Pos, diagonal: Direction) -> Option<Crossing> {
    let barred = |from: Pos, direction| {
        (!surface.moves[from].has(direction)).then(|| Crossing { from, to: from.step(direction) })
    };
    let (left, right) = (diagonal.turned(-1), diagonal.turned(1));
    barred(pos, left)
        .or_else(|| barred(pos, right))
        .or_else(|| barred(pos.step(left), right))
        .or_else(|| barred(pos.step(right), left))
}

/// The point of the fine lattice that stands for `point`.
#[inline(always)]
fn rounded(lattice: Lattice, point: Vec2) -> (i64, i64) {
    let cell = lattice.cell_at(point);
    let offset = point - lattice.centre(cell);
    let nearest = |value: f64| (value * UNIT as f64 + 0.5f64.copysign(value)) as i64;
    let (q, r) = match lattice {
        Lattice::Square => [offset.x, offset.y].map(|value| nearest(value).clamp(1 - HALF, HALF - 1)).into(),
        Lattice::Hex { flat, .. } => {
            let (along, across) = if flat { (offset.y, offset.x) } else { (offset.x, offset.y) };
            let (mut q, mut r) = (nearest(along - across / HEX_PITCH / 2.0), nearest(across / HEX_PITCH));
            while (2 * q + r).abs().max((q + 2 * r).abs()).max((q - r).abs()) >= UNIT {
                (q, r) = (q - q.signum(), r - r.signum());
            }
            (q, r)
        }
    };
    let centre = lattice.axial(cell);
    (i64::from(centre.0) * UNIT + q, i64::from(centre.1) * UNIT + r)
}
