//! A point that follows a field's samples, while the model checks every side that it crosses.

use wayfield::{Advice, Cell, Field, Point, Tiling};
use wayfield_scenes::World;

/// Two points closer than this, in world units, are not searched for a cell between them.
const HAIR: f32 = 2e-3;

pub struct Walk {
    pub end: Cell,
    pub length: f32,
    /// The cell of each sample.
    pub cells: Vec<Cell>,
}

pub struct Walker<'a> {
    pub world: &'a World,
    pub profile: u32,
    pub avoid: &'a [Cell],
}

impl Walker<'_> {
    /// Half a cell of the default layout, in world units.
    pub fn longest_stride(&self) -> f32 {
        if matches!(self.world.tiling, Tiling::HexOddColumns | Tiling::HexEvenColumns) { 0.433 } else { 0.5 }
    }

    /// Whether a body on `cell` covers a cell to avoid.
    pub fn avoids(&self, cell: Cell) -> bool {
        !self.avoid.is_empty()
            && self.world.footprint(self.profile, cell).iter().any(|part| self.avoid.contains(part))
    }

    fn body_offset(&self) -> f32 {
        let size = self.world.profiles[self.profile as usize].body_size;
        if self.world.tiling == Tiling::Square { (size - 1) as f32 / 2.0 } else { 0.0 }
    }

    /// The centre of a body that stands on `cell`.
    pub fn centre(&self, cell: Cell) -> Point {
        let Point { x, y } = self.world.map.cell_to_world(cell).unwrap();
        Point::new(x + self.body_offset(), y + self.body_offset())
    }

    fn cell(&self, floor: u32, Point { x, y }: Point) -> Cell {
        self.world
            .map
            .world_to_cell(floor, Point::new(x - self.body_offset(), y - self.body_offset()))
            .unwrap()
    }

    /// Follows the field from `nudge` off the centre of `start` until it says that the unit has arrived.
    pub fn walk(
        &self,
        field: &mut Field,
        start: Cell,
        nudge: Point,
        mut stride: impl FnMut() -> f32,
    ) -> Result<Walk, String> {
        let (mut floor, centre) = (self.world.map.floor_at(start).unwrap(), self.centre(start));
        let mut at = Point::new(centre.x + nudge.x, centre.y + nudge.y);
        let (mut length, mut cells) = (0.0, Vec::new());
        for _ in 0..20_000 {
            let (sample, cell) = (field.sample(floor, at).unwrap(), self.cell(floor, at));
            let Point { x, y } = sample.direction;
            cells.push(cell);
            if self.avoids(cell) {
                return Err(format!("from {start}: {at} is on an avoided cell"));
            }
            match sample.advice {
                Advice::Arrived => return Ok(Walk { end: sample.cell, length, cells }),
                Advice::TakeLink
                    if self.world.hops(self.profile, cell).iter().any(|hop| hop.0 == sample.cell) =>
                {
                    (floor, at) = (self.world.map.floor_at(sample.cell).unwrap(), self.centre(sample.cell));
                }
                Advice::Move if (x.hypot(y) - 1.0).abs() < 1e-5 => {
                    let stride = stride();
                    let to = Point::new(at.x + x * stride, at.y + y * stride);
                    if !self.is_legal(floor, at, to) {
                        return Err(format!("from {start}: {at} to {to} meets a wall, after {sample:?}"));
                    }
                    (at, length) = (to, length + stride);
                }
                _ => return Err(format!("from {start}: {sample:?} at {at}")),
            }
        }
        Err(format!("from {start}: still walking at {at}"))
    }

    /// Halves a line until each piece crosses one side or corner.
    fn is_legal(&self, floor: u32, from: Point, to: Point) -> bool {
        let (first, last) = (self.cell(floor, from), self.cell(floor, to));
        let is_square = self.world.tiling == Tiling::Square;
        let steps = |cell| {
            self.world
                .steps(self.profile, cell)
                .into_iter()
                .map(|(next, _)| next)
                .filter(|&next| !self.avoids(next))
        };
        if first == last {
            true
        } else if is_square && self.world.sides(first).contains(&last) {
            steps(first).any(|next| next == last)
        } else if (to.x - from.x).hypot(to.y - from.y) > HAIR {
            let middle = Point::new((from.x + to.x) / 2.0, (from.y + to.y) / 2.0);
            self.is_legal(floor, from, middle) && self.is_legal(floor, middle, to)
                || is_square && self.squeezes(floor, from, to)
        } else {
            steps(first).any(|next| next == last || steps(next).any(|after| after == last))
        }
    }

    /// Whether a line goes through the very corner of a diagonal step that the profile may take.
    fn squeezes(&self, floor: u32, from: Point, to: Point) -> bool {
        let (first, last) = (self.cell(floor, from), self.cell(floor, to));
        self.world.steps(self.profile, first).iter().any(|step| step.0 == last) && {
            let (a, b) = (self.centre(first), self.centre(last));
            let (x, y) = ((a.x + b.x) / 2.0 - from.x, (a.y + b.y) / 2.0 - from.y);
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            (x * dy - y * dx).abs() < HAIR * dx.hypot(dy)
        }
    }
}
