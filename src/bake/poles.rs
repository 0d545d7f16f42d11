//! Finds what stands between the lines that triangles are cut along, as a pole can.
//!
//! The edges of steep triangles are followed through the squares that have four centres for corners. A square with one in
//! the way loses a side, unless it has lost one already.

use super::Limits;
use super::cuts::{Cuts, Vertex, below, rounded};
use super::ground::Columns;
use crate::core::{Area, Pos, Result};
use crate::memory::try_filled;
use crate::runtime::Meter;
use std::ops::Range;

pub(super) async fn bar_poles(
    cuts: &Cuts,
    columns: &mut Columns,
    limits: Limits,
    meter: &Meter,
) -> Result<()> {
    // For each ground, whether the square that has it at its low corner has something in it.
    let mut is_barred = try_filled(columns.grounds.len(), false)?;
    let mut before = [[f64::INFINITY; 3]; 3];
    for &[a, b, c] in &cuts.steep {
        // A triangle often shares an edge with the one before.
        let [has_a, has_b, has_c] = [before.contains(&a), before.contains(&b), before.contains(&c)];
        let edges = [([a, b], has_a && has_b), ([b, c], has_b && has_c), ([c, a], has_c && has_a)];
        let edges = edges.into_iter().filter_map(|(edge, is_done)| (!is_done).then_some(edge));
        before = [a, b, c];
        meter
            .spend(
                1 + edges.map(|edge| follow(edge, cuts.window, columns, limits, &mut is_barred)).sum::<u64>()
                    / 4,
            )
            .await;
    }
    (0..is_barred.len()).filter(|&ground| is_barred[ground]).for_each(|ground| columns.bar_east(ground));
    Ok(())
}

/// Gives the number of squares that the edge crosses.
#[inline]
fn follow(edge: [Vertex; 2], window: Area, columns: &Columns, limits: Limits, is_barred: &mut [bool]) -> u64 {
    let (Limits { headroom, step, slope, .. }, edge, mut squares) = (limits, ordered(edge, 1), 0);
    // Few squares are near enough to need more than the heights of the whole edge.
    let (lowest, highest) = heights(edge);
    let near = lowest - headroom - 2 * (step + slope)..highest - step;
    for y in wholes(edge, 1, window.rows()) {
        let in_row = ordered(clipped(edge, 1, y), 0);
        for x in wholes(in_row, 0, window.columns()) {
            squares += 1;
            for own in columns.at(Pos::new(x, y)) {
                if near.contains(&columns.grounds[own].height)
                    && let Some(square) = columns.square(own)
                {
                    let ground =
                        square.iter().fold(i32::MIN, |top, &ground| columns.grounds[ground].height.max(top));
                    let (bottom, top) = heights(clipped(in_row, 0, x));
                    is_barred[own] |= top > ground + step && bottom < ground + headroom;
                }
            }
        }
    }
    squares
}

#[inline(always)]
fn heights([from, to]: [Vertex; 2]) -> (i32, i32) {
    let (from, to) = (rounded(from[2]), rounded(to[2]));
    (from.min(to), from.max(to))
}

#[inline(always)]
fn ordered([a, b]: [Vertex; 2], axis: usize) -> [Vertex; 2] {
    // Ties are broken too, so that an edge is the same from either end.
    if (a[axis], a[1 - axis]) <= (b[axis], b[1 - axis]) { [a, b] } else { [b, a] }
}

/// Those of some rows or columns of squares that a line is in.
#[inline(always)]
fn wholes([low, high]: [Vertex; 2], axis: usize, all: Range<i32>) -> Range<i32> {
    below(low[axis]).max(all.start)..(below(high[axis]) + 1).min(all.end)
}

/// The part of the line from `low` to `high` that is within a whole number and the next, along an axis.
#[inline(always)]
fn clipped([low, high]: [Vertex; 2], axis: usize, whole: i32) -> [Vertex; 2] {
    let at = |limit: f64| {
        let share = (limit - low[axis]) / (high[axis] - low[axis]);
        let between = |axis: usize| low[axis] + (high[axis] - low[axis]) * share;
        [between(0), between(1), between(2)]
    };
    let (start, end) = (f64::from(whole), f64::from(whole + 1));
    [if low[axis] < start { at(start) } else { low }, if high[axis] > end { at(end) } else { high }]
}
