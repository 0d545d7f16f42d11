//! Places to go to, and the cells on which a body has arrived at one. Paths and fields share them.

use crate::core::{Area, Cell, Pos, Rect, Result, STRAIGHT, ensure};
use crate::grid::{Content, Frame, MAX_SIDE, Surface};
use crate::runtime::Meter;

/// The cells within some range of a target that carry some tags. A list of goals means any of them.
///
/// Range is measured from the body's nearest cell to the target's, whatever lies between: on squares in a
/// straight line from centre to centre, on hexes in steps. It does not reach onto another floor.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Goal {
    /// A rectangle inside the map; it may be blocked. With `tags`, one of size 0x0 is the whole map.
    pub target: Rect,
    /// The least range. At 1 the body stays off the target.
    pub min_range: f32,
    /// The greatest range. At 0 the body must stand on a cell of the target.
    pub max_range: f32,
    /// The area tags that every cell under the body must have, all of them.
    pub tags: u32,
    /// None is defined; it must be zero.
    pub flags: u32,
}

impl Goal {
    /// One cell, or any cell of a rectangle.
    pub fn at(target: impl Into<Rect>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    /// Anywhere that the body shares a side with the target and does not cover it.
    pub fn beside(target: impl Into<Rect>) -> Self {
        Self { min_range: 1.0, ..Self::within(target, 1.0) }
    }

    /// Anywhere within `range` cells of the target.
    pub fn within(target: impl Into<Rect>, range: f32) -> Self {
        Self { max_range: range, ..Self::at(target) }
    }

    /// Anywhere with all of these area tags.
    pub fn tagged(tags: u32) -> Self {
        Self { tags, ..Self::default() }
    }

    /// Checks the goal against a map.
    pub(crate) fn goal_area(&self, frame: &Frame) -> Result<GoalArea> {
        let Self { target, min_range, max_range, tags, flags } = *self;
        ensure!(flags == 0, "a goal has the unknown flags {flags:#x}");
        ensure!(
            0.0 <= min_range && min_range <= max_range,
            "a goal's range is from {min_range} to {max_range}; it must start at zero or more and not fall"
        );
        let anywhere = tags != 0 && (target.width, target.height) == (0, 0);
        let area = if anywhere { frame.all() } else { frame.area(target)? };
        ensure!(!area.is_empty(), "the goal {target} has no cells");
        Ok(GoalArea { target: area, range: (min_range.into(), max_range.into()), tags })
    }
}

impl From<Cell> for Goal {
    fn from(cell: Cell) -> Self {
        Self::at(cell)
    }
}

/// A goal that has been checked, in local coordinates.
#[derive(Clone, Copy)]
pub(crate) struct GoalArea {
    pub target: Area,
    range: (f64, f64),
    pub tags: u32,
}

impl GoalArea {
    pub fn cell(pos: Pos) -> Self {
        Self::rect(Area::cell(pos))
    }

    pub fn rect(target: Area) -> Self {
        Self { target, range: (0.0, 0.0), tags: 0 }
    }

    /// Whether the body only has to come near the target, not stand on it.
    #[inline]
    pub fn is_ranged(&self) -> bool {
        self.range.1 > 0.0
    }

    /// Gives `visit` the open cells on which a body has arrived, row by row.
    #[inline]
    pub async fn visit_cells(
        self,
        content: &Content,
        surface: &Surface,
        meter: &Meter,
        mut visit: impl FnMut(Pos) -> Result<()>,
    ) -> Result<()> {
        let reach = self.range.1.min(MAX_SIDE.into()) as i32 + i32::from(surface.mover.body_size) - 1;
        let area = self.target.grown(if self.is_ranged() { reach } else { 0 }).intersection(surface.area());
        let tags = content.tags.as_ref().filter(|_| self.tags != 0);
        for y in if self.tags != 0 && tags.is_none() { 0..0 } else { area.rows() } {
            let is_tagged = tags.is_none_or(|plane| have_between_them(plane.span(area, y), self.tags));
            if is_tagged {
                let row = area.columns().map(|x| Pos::new(x, y));
                row.filter(|&pos| self.holds(content, surface, pos)).try_for_each(&mut visit)?;
            }
            meter.spend(1 + area.width() as u64 / if is_tagged { 4 } else { 128 }).await;
        }
        Ok(())
    }

    /// Whether a body fits on a cell of the map, and has arrived there.
    #[inline]
    pub fn holds(&self, content: &Content, surface: &Surface, pos: Pos) -> bool {
        let tagged = |part| content.tags.as_ref().is_some_and(|plane| plane[part] & self.tags == self.tags);
        surface.weights[pos] > 0
            && (self.tags == 0 || tagged(pos) && surface.under_body(pos).all(tagged))
            && if self.is_ranged() { self.in_range(content, surface, pos) } else { self.target.contains(pos) }
    }

    fn in_range(&self, content: &Content, surface: &Surface, pos: Pos) -> bool {
        let Area { min, end } = self.target;
        let nearest = Pos::new(pos.x.clamp(min.x, end.x - 1), pos.y.clamp(min.y, end.y - 1));
        let growth = i32::from(surface.mover.body_size) - 1;
        let (wide, high) = if surface.lattice.is_hex() {
            (((surface.distance(pos, nearest) / STRAIGHT) as i32 - growth).max(0), 0)
        } else {
            let gap = |from: i32, to: i32| (to - from - growth).max(from - to).max(0);
            (gap(pos.x, nearest.x), gap(pos.y, nearest.y))
        };
        let squared = f64::from(wide) * f64::from(wide) + f64::from(high) * f64::from(high);
        (self.range.0 * self.range.0..=self.range.1 * self.range.1).contains(&squared)
            && content.frame.floor_at(pos) == content.frame.floor_at(nearest)
    }
}

/// Whether the cells have each of `tags` between them. It passes over an untagged row a vector at a time.
fn have_between_them(cells: &[u32], tags: u32) -> bool {
    cells.iter().fold(0, |all, &cell| all | cell) & tags == tags
}
