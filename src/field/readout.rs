//! Costs as callers get them: in cells, as `f32`.

use super::wavefront::Wavefront;
use crate::core::{Area, Cost, Pos};
use crate::search::PITCH;
use crate::simd::prefetch;
use crate::simd::tiles::{Lane, SIDE};

/// The rows that are written side by side. If a row's length is a power of two, they all share one set of the cache.
const ROWS: usize = 5;

/// A cost in cells. Scaling by a power of two commutes with both roundings, so the shift does not show.
#[inline(always)]
pub(super) fn rounded(cost: Cost) -> f32 {
    if cost < Cost::INFINITE { cost.0 as i64 as f32 / Cost::ONE.0 as f32 } else { f32::INFINITY }
}

/// Copies out the costs of `cells`, row by row, as [`rounded`] gives them.
#[inline(always)]
pub(super) fn read<L: Lane>(wavefront: &Wavefront<L>, cells: Area, costs: &mut [f32]) {
    let (directory, tiles) = (&wavefront.store.directory, &wavefront.store.tiles[..]);
    let (budget, one) = (L::narrowed(wavefront.budget), wavefront.units(Cost::ONE) as f32);
    let (width, pitch) = (cells.width() as usize, PITCH as usize);
    let (mut first, mut unwritten) = (cells.min, costs);
    while !unwritten.is_empty() {
        let (tile, place) = (directory.owner(first), directory.place(first));
        let height = ROWS.min(pitch - place.y).min((cells.end.y - first.y) as usize);
        let out = unwritten.split_off_mut(..height * width).expect("there is a cost for each cell");
        let columns = tile.x..directory.owner(Pos::new(cells.end.x - 1, first.y)).x + 1;
        let slots = |y: i32| directory.slots_in(y.min(directory.tiles.end.y - 1), columns.clone());
        let (mut x, mut skipped) = (0, place.x);
        for (&slot, &below) in slots(tile.y).iter().zip(slots(tile.y + 1)) {
            let lines = |slot: u32| &tiles[slot as usize].0[place.y..][..height];
            lines(below).iter().for_each(prefetch);
            // A whole line is a cell too many, which is written again with the next tile.
            let takes_whole_lines = skipped == 0 && x + SIDE <= width;
            for (row, line) in lines(slot).iter().enumerate() {
                unwritten.get(row * width + x).into_iter().for_each(prefetch);
                let out = &mut out[row * width + x..];
                if !takes_whole_lines {
                    let count = (pitch - skipped).min(width - x);
                    out[..count].copy_from_slice(&costs_of(line, budget, one)[skipped..][..count]);
                } else if slot == 0 {
                    out[..SIDE].copy_from_slice(&[f32::INFINITY; SIDE]);
                } else {
                    out[..SIDE].copy_from_slice(&costs_of(line, budget, one));
                }
            }
            (x, skipped) = (x + pitch - skipped, 0);
        }
        first.y += height as i32;
    }
}

#[inline(always)]
fn costs_of<L: Lane>(line: &[L; SIDE], budget: L, one: f32) -> [f32; SIDE] {
    let mut costs = [0.0; SIDE];
    for x in 0..SIDE {
        costs[x] = if line[x] > L::ZERO { (budget - line[x]).to_f32() / one } else { f32::INFINITY };
    }
    costs
}
