//! Lists the pairs of agents that could touch in a substep, each once.

use super::grid::ProximityGrid;
use super::motion::Motion;
use super::neighbours::{Column, Neighbours};
use crate::core::{Result, Vec2};
use crate::memory::TryGrow;
use crate::simd::floats::{Floats, Isa, LANES, VectorWork};

/// An ordinary agent stops looking once it has found so many, which bounds the work in a heap.
pub(super) const MAX_CONTACTS: usize = 16;
/// The radius over which an agent is large, in ordinary radii, with room for rounding.
const LARGE: f32 = 1.0001;

pub(super) struct BroadPhase<'a> {
    /// Gets pairs of entries of the grid.
    pub close: &'a mut Vec<[u32; 2]>,
    pub grid: &'a ProximityGrid,
    pub neighbours: &'a Neighbours,
    pub motions: &'a [Motion],
    /// The greatest gap between a pair.
    pub gap: f64,
}

impl VectorWork for BroadPhase<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) -> Result<()> {
        let (neighbours, margin) = (self.neighbours, (self.gap * self.neighbours.scale) as f32);
        let is_level = self.grid.altitudes.go_by_height();
        self.close.clear();
        for entry in 0..self.grid.order.len() {
            let (x, y, size) = (
                neighbours.float(Column::X, entry),
                neighbours.float(Column::Y, entry),
                neighbours.float(Column::Radius, entry),
            );
            if size > LARGE {
                self.meet_smaller(entry)?;
                continue;
            }
            let most = self.close.len() + MAX_CONTACTS;
            self.close.make_room(MAX_CONTACTS + LANES)?;
            for run in self.grid.after(entry) {
                let mut first = run.start;
                while first < run.end && self.close.len() < most {
                    let (dx, dy) = (
                        neighbours.lanes(isa, Column::X, first) - x,
                        neighbours.lanes(isa, Column::Y, first) - y,
                    );
                    let radius = neighbours.lanes(isa, Column::Radius, first);
                    let range = radius + (size + margin);
                    let is_near =
                        (range * range).is_over(dx * dx + dy * dy) & Floats::first(isa, run.end - first);
                    let mut lanes = is_near.without(radius.is_over(LARGE)).signs();
                    if is_level {
                        lanes &=
                            !neighbours.apart(isa, first, neighbours.float(Column::Altitude, entry)).signs();
                    }
                    while lanes != 0 {
                        self.close.push([entry as u32, first as u32 + lanes.trailing_zeros()]);
                        lanes &= lanes - 1;
                    }
                    first += LANES;
                }
            }
        }
        Ok(())
    }
}

impl BroadPhase<'_> {
    /// A large agent meets all that are smaller, since they do not look far enough to meet it.
    #[inline(never)]
    fn meet_smaller(&mut self, entry: usize) -> Result<()> {
        let (grid, motion) = (self.grid, |entry: usize| &self.motions[self.grid.order[entry] as usize]);
        let (own, mut outcome) = (motion(entry), Ok(()));
        let reach = Vec2::new(1.0, 1.0) * (2.0 * own.radius() + self.gap);
        grid.within(own.floor, own.position - reach, own.position + reach, |run| {
            for other in run.filter(|&other| (motion(other).radius, other) < (own.radius, entry)) {
                let is_near = (motion(other).position - own.position).length()
                    < own.radius() + motion(other).radius() + self.gap;
                if is_near && outcome.is_ok() {
                    outcome = self.close.try_push([entry as u32, other as u32]);
                }
            }
        });
        outcome
    }
}
