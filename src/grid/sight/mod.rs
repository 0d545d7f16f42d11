//! Straight lines over a surface.
//!
//! A line is clear if the profile can step from each cell that it passes through to the next. Its ends are
//! rounded to a fine lattice and it is walked in integers, so it meets the same cells in both directions.
//!
//! Points here are *grid points*: a body's centre in grid space less [`Frame::body_offset`], so that the cell
//! under a grid point is the one that the body stands on.

mod bits;
mod clearance;
mod edge_corners;
mod filtered;
mod outline;
mod over_seams;
mod spot;
mod triangle;
mod walk;

use super::{BLOCK, CostView, Frame, Lattice, Summary, Surface, blocks_over};
use crate::core::{Area, Point, Pos, Result, Vec2, Weight, cell_cost};
use triangle::Triangle;
use walk::{Crossing, Line};

pub(crate) use spot::{Corner, End, Spot};

/// Where a line is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    /// The cell that cannot be entered. It may be off the map.
    pub cell: Pos,
    /// How much of the line lies before the hit, from 0 to 1.
    pub fraction: f64,
    /// The unit normal of what was hit, facing the line; zero if the line starts in a wall.
    pub normal: Vec2,
}

/// What it takes to travel a clear line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SegmentCost {
    /// In cell units: the length within each cell times its cost, plus the slope cost of each crossing.
    pub cost: f64,
    /// The greatest weight on the way.
    pub max_weight: Weight,
}

impl SegmentCost {
    #[inline]
    pub fn uniform(length: f64, weight: Weight) -> Self {
        Self { cost: length * cell_cost(weight), max_weight: weight }
    }
}

impl Frame {
    /// The grid point of a body whose centre is at a caller's world position, called `name` in errors.
    #[inline]
    pub fn grid_point(&self, floor: u32, point: Point, body_size: u8, name: &str) -> Result<Vec2> {
        Ok(self.locate(floor, point, name)? - self.body_offset(body_size))
    }

    /// The world position of the centre of a body, on a floor that exists.
    #[inline]
    pub fn world_point(&self, floor: u32, grid_point: Vec2, body_size: u8) -> Point {
        self.floors[floor as usize].transform.to_world(grid_point + self.body_offset(body_size))
    }

    /// Whether the cell under a grid point belongs to `floor`.
    #[inline]
    pub fn is_on_floor(&self, floor: u32, grid_point: Vec2) -> bool {
        self.floors.len() == 1 || self.floor_at(self.lattice.cell_at(grid_point)) == floor
    }
}

impl Surface {
    /// Whether the line between the centres of two cells is clear.
    #[inline]
    pub fn sees_cell(&self, from: Pos, to: Pos) -> bool {
        self.sees(self.lattice.centre(from), self.lattice.centre(to))
    }

    /// Whether the line between two grid points is clear.
    #[inline]
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        if !(self.is_open(self.lattice.cell_at(to)) && self.is_open(self.lattice.cell_at(from))) {
            return false;
        }
        if self.meets_seam(from, to) {
            return CostView::from(self).cost_over_seams(from, to, 0.0).is_some();
        }
        self.cast(from, to).is_none()
    }

    /// The first thing that stops a line between two finite grid points, which may be off the map. A seam stops it too.
    fn cast(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        let start = self.lattice.cell_at(from);
        if !self.is_open(start) {
            return Some(Hit { cell: start, fraction: 0.0, normal: Vec2::default() });
        }
        let line = Line::new(self.lattice, from, self.drawn_in(from, to));
        let mut first = start;
        if !(self.lattice.is_hex() || self.summary.edged && self.summary_along(line.from, line.to).edged) {
            first = line.cell_before(self.first_wall_near(line.from, line.to, bits::ROUNDING)?);
        }
        let hit = |crossing: Crossing| Hit {
            cell: crossing.to,
            fraction: crossing.fraction(self.lattice, from, to),
            normal: crossing.normal(self.lattice) * -1.0,
        };
        let stop = line.walk(self, first, false, |_| ());
        let other = if stop.grazed { line.walk(self, first, true, |_| ()).barred } else { None };
        stop.barred.into_iter().chain(other).map(hit).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// What a line costs, if it is clear. Along the side of a hex it pays the mean of the two cells.
    pub fn segment_cost(&self, from: Vec2, to: Vec2) -> Option<SegmentCost> {
        let start = self.lattice.cell_at(from);
        if !(self.is_open(start) && self.is_open(self.lattice.cell_at(to))) {
            return None;
        }
        if self.meets_seam(from, to) {
            return CostView::from(self).cost_over_seams(from, to, 0.0);
        }
        let length = (to - from).length();
        if self.has_only_cell_costs() && self.first_wall_near(from, to, bits::ROUNDING).is_none() {
            return self.open_segment_cost(from, to, None, f64::INFINITY);
        }
        if self.summary.is_uniform() || self.summary_along(from, to).is_uniform() {
            return self.cast(from, to).is_none().then(|| SegmentCost::uniform(length, self.weight(start)));
        }
        self.segment_cost_by(from, to, |pos| self.weight(pos))
    }

    /// Whether costs vary, but only from square to square, and only blocked ones bar a step.
    #[inline]
    pub fn has_only_cell_costs(&self) -> bool {
        !(self.summary.is_uniform() || self.summary.edged || self.summary.sloped || self.lattice.is_hex())
    }

    /// What a line that meets no wall costs on such ground. It gives up as soon as that must be over `budget`. Its
    /// cells may be known to be alike up to the row or column of `change`.
    fn open_segment_cost(
        &self,
        from: Vec2,
        to: Vec2,
        change: Option<bits::Wall>,
        budget: f64,
    ) -> Option<SegmentCost> {
        let (start, length) = (Lattice::Square.cell_at(from), (to - from).length());
        let (mut segment, mut is_over) = (SegmentCost::uniform(length, self.weight(start)), false);
        let line = Line::new(Lattice::Square, from, to);
        line.visit_changes(self, change.map_or(start, |wall| line.cell_before(wall)), |crossing| {
            let (old, new) = (self.weight(crossing.from), self.weight(crossing.to));
            let rest = length * (1.0 - crossing.fraction(Lattice::Square, from, to));
            segment.cost += rest * (cell_cost(new) - cell_cost(old));
            segment.max_weight = segment.max_weight.max(new);
            is_over = segment.cost - rest * cell_cost(new - self.summary.least) > budget;
            !is_over
        });
        (!is_over).then_some(segment)
    }

    /// What a line between open cells costs by other weights, if it is clear.
    #[inline]
    pub fn segment_cost_by(
        &self,
        from: Vec2,
        to: Vec2,
        weight: impl Fn(Pos) -> Weight,
    ) -> Option<SegmentCost> {
        let (start, length) = (self.lattice.cell_at(from), (to - from).length());
        let line = Line::new(self.lattice, from, to);
        let priced = |lean_left| {
            let mut segment = SegmentCost::uniform(length, weight(start));
            let stop = line.walk(self, start, lean_left, |crossing| {
                let (old, new) = (weight(crossing.from), weight(crossing.to));
                if old != new {
                    let rest = length * (1.0 - crossing.fraction(self.lattice, from, to));
                    segment.cost += rest * (cell_cost(new) - cell_cost(old));
                    segment.max_weight = segment.max_weight.max(new);
                }
                segment.cost += self.slope_cost(crossing.from, crossing.to).in_cells();
            });
            stop.barred.is_none().then_some((segment, stop.grazed))
        };
        let (segment, grazed) = priced(false)?;
        let other = if grazed { priced(true)?.0 } else { segment };
        Some(SegmentCost {
            cost: (segment.cost + other.cost) / 2.0,
            max_weight: segment.max_weight.max(other.max_weight),
        })
    }

    /// The summary of the blocks within a cell of a line whose ends are on or near the map.
    pub fn summary_along(&self, from: Vec2, to: Vec2) -> Summary {
        let gap = to - from;
        let pieces = (gap.x.abs().min(gap.y.abs()) / f64::from(BLOCK)) as u32 + 1;
        let cell =
            |piece| Area::cell(self.lattice.cell_at(from + gap * (f64::from(piece) / f64::from(pieces))));
        let margin = 1 + i32::from(self.lattice.is_hex());
        (0..pieces).fold(Summary::NOTHING, |summary, piece| {
            summary.merged(self.summary_over(cell(piece).union(cell(piece + 1)).grown(margin)))
        })
    }

    /// The summary of the blocks that hold any of `cells`.
    pub fn summary_over(&self, cells: Area) -> Summary {
        let blocks = blocks_over(cells.intersection(self.area()));
        let summaries = blocks.rows().flat_map(|y| self.blocks.span(blocks, y));
        summaries.fold(Summary::NOTHING, |all, &summary| all.merged(summary))
    }

    /// The end of a line from a cell of the map, brought near enough for integers but still off the map.
    #[inline]
    fn drawn_in(&self, from: Vec2, to: Vec2) -> Vec2 {
        let gap = to - from;
        let reach = gap.x.abs().max(gap.y.abs());
        let limit = f64::from(self.area().width().max(self.area().height()) + 4);
        if reach > limit { from + gap * (limit / reach) } else { to }
    }
}
