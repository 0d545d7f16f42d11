//! Chooses the portals on one side of a sector. Both sectors that share the side get the same ones.
//!
//! A *run* is a stretch of the side whose cells can all reach each other along it. Every run that a path might need
//! gets a portal, which is what makes the tree exact about reachability. Within a run, portals go where the line
//! can really be crossed, on the cheapest cells.
//!
//! That is enough on uniform-cost ground, where a path can drift toward a portal for next to nothing. Where costs
//! vary it cannot, so a run gains portals until no crossing is a costly [detour](super::detours) from the nearest one.

use super::detours::{Detours, MAX_CELLS, across};
use crate::core::{Direction, Moves, Pos, Weight};
use crate::grid::Surface;
use std::ops::Range;

/// A crossing this close to the run's last portal shares it.
const MIN_SPACING: usize = 3;
/// A crossing this wide gets two portals if its cost varies.
const WIDE_CROSSING: usize = 10;

/// Bit `n` of each mask describes the side's cell `n`.
#[derive(Default)]
struct Border {
    weights: [Weight; MAX_CELLS],
    /// A step either way joins the cell to the sector before the line, or after it.
    before: u32,
    after: u32,
    /// A step leads from the cell to the next along the line, or from that back to it.
    onward: u32,
    back: u32,
}

/// The portals among the `len` cells from `first` toward `along`, east or south: bit `n` is cell `n`.
pub(super) fn portals(surface: &Surface, first: Pos, along: Direction, len: usize) -> u32 {
    let side = Border::read(surface, first, along, len);
    let detours = Detours::read(surface, first, along, len);
    let (mut chosen, mut start) = (0, 0);
    while start < len {
        let end = start + 1 + ((side.onward & side.back) >> start).trailing_ones() as usize;
        if side.weights[start] > 0 && side.needs_portal(start..end, len) {
            let (usual, crossings) =
                (side.portals_of(start..end), side.before & side.after & mask(start..end));
            chosen |= detours.as_ref().map_or(usual, |detours| detours.with_enough_portals(crossings, usual));
        }
        start = end;
    }
    chosen
}

fn mask(cells: Range<usize>) -> u32 {
    (1 << cells.end) - (1 << cells.start)
}

impl Border {
    fn read(surface: &Surface, first: Pos, along: Direction, len: usize) -> Self {
        let fan =
            |middle: Direction| [-1, 0, 1].map(|turn| middle.turned(turn)).into_iter().collect::<Moves>().0;
        let (before, after) = (fan(across(along).opposite()), fan(across(along)));
        let mut side = Self::default();
        for cell in 0..len {
            let pos = first.steps(along, cell as i32);
            let (exits, entries) = (surface.moves[pos], surface.entries(pos));
            side.weights[cell] = surface.weight(pos);
            side.before |= u32::from((exits.0 | entries.0) & before != 0) << cell;
            side.after |= u32::from((exits.0 | entries.0) & after != 0) << cell;
            side.onward |= u32::from(exits.has(along) && cell + 1 < len) << cell;
            side.back |= u32::from(entries.has(along) && cell + 1 < len) << cell;
        }
        side
    }

    /// A run needs no portal if it is only a dead end of the sector after the line, which owns its cells.
    fn needs_portal(&self, run: Range<usize>, len: usize) -> bool {
        run.start == 0
            || run.end == len
            || self.before & mask(run.clone()) != 0
            || (self.onward ^ self.back) & mask(run.start - 1..run.end) != 0
    }

    fn portals_of(&self, run: Range<usize>) -> u32 {
        let mut crossings = self.before & self.after & mask(run.clone());
        if crossings == 0 {
            return 1 << self.best_of(run);
        }
        let mut chosen = 0u32;
        while crossings != 0 {
            let start = crossings.trailing_zeros() as usize;
            let end = start + (crossings >> start).trailing_ones() as usize;
            crossings &= !mask(start..end);
            let varies = self.weights[start..end].iter().any(|&weight| weight != self.weights[start]);
            let middle = if varies && end - start >= WIDE_CROSSING { start.midpoint(end) } else { end };
            for piece in [start..middle, middle..end].into_iter().filter(|piece| !piece.is_empty()) {
                let portal = self.best_of(piece);
                if chosen >> (portal + 1).saturating_sub(MIN_SPACING) == 0 {
                    chosen |= 1 << portal;
                }
            }
        }
        chosen
    }

    /// Of the cheapest cells, the nearest to the middle.
    fn best_of(&self, cells: Range<usize>) -> usize {
        let twice_middle = cells.start + cells.end - 1;
        cells
            .clone()
            .min_by_key(|&cell| (self.weights[cell], (2 * cell).abs_diff(twice_middle)))
            .unwrap_or(cells.start)
    }
}
