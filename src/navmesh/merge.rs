//! From a tile's triangles to a few large convex polygons, with its dead ends marked.
//!
//! A dead end is ground that is joined to the rest by one edge alone, so that no shortest path goes in unless it
//! ends there. Edges are then removed, longest first, wherever the union stays convex (Hertel and Mehlhorn).

use super::triangulate::{NONE, Triangles, after, area};
use crate::core::Pos;
use std::cmp::Reverse;

/// A half-edge of a polygon.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub from: Pos,
    pub twin: u16,
    /// [`NONE`] once the edge has been removed.
    pub next: u16,
    before: u16,
    pub enters_dead_end: bool,
}

/// `leads_on` says whether a path could leave by the unpaired half-edge between two vertices.
pub(super) fn merge(triangles: &Triangles, leads_on: impl Fn(Pos, Pos) -> bool) -> Vec<HalfEdge> {
    let half_edge = |(edge, (&from, &twin))| HalfEdge {
        from,
        twin,
        next: after(edge, 1),
        before: after(edge, 2),
        enters_dead_end: false,
    };
    let mut edges: Vec<HalfEdge> =
        (0..).zip(triangles.from.iter().zip(&triangles.twin)).map(half_edge).collect();
    let is_dead = mark_dead_ends(&mut edges, leads_on);

    // A dead end that was merged into a polygon that paths pass through would only give searches more sides to look
    // at.
    let mut inner = Vec::new();
    for (index, &HalfEdge { from, twin, .. }) in (0u16..).zip(&edges) {
        if twin < index && is_dead[usize::from(index / 3)] == is_dead[usize::from(twin / 3)] {
            let to = edges[usize::from(twin)].from;
            inner.push((Reverse((to.x - from.x).pow(2) + (to.y - from.y).pow(2)), index));
        }
    }
    inner.sort_unstable();
    for (_, index) in inner {
        let at = |index: u16| edges[usize::from(index)];
        let (ours, theirs) = (at(index), at(at(index).twin));
        let joins = [(ours.before, theirs.next), (theirs.before, ours.next)];
        if joins.iter().all(|&(a, b)| area(at(a).from, at(b).from, at(at(b).next).from) >= 0) {
            for (a, b) in joins {
                (edges[usize::from(a)].next, edges[usize::from(b)].before) = (b, a);
            }
            (edges[usize::from(index)].next, edges[usize::from(ours.twin)].next) = (NONE, NONE);
        }
    }
    edges
}

/// Peels off triangles that have one way out until none is left, and says which those were.
fn mark_dead_ends(edges: &mut [HalfEdge], leads_on: impl Fn(Pos, Pos) -> bool) -> Vec<bool> {
    const NEVER_PEELED: u8 = 4;
    let ways = |edge: &HalfEdge| match edge.twin {
        NONE => NEVER_PEELED * u8::from(leads_on(edge.from, edges[usize::from(edge.next)].from)),
        _ => 1,
    };
    let mut ways_out: Vec<u8> = edges.chunks(3).map(|triangle| triangle.iter().map(ways).sum()).collect();
    let mut is_dead = vec![false; ways_out.len()];
    for first in 0..ways_out.len() {
        let mut triangle = first;
        while !is_dead[triangle] && ways_out[triangle] <= 1 {
            is_dead[triangle] = true;
            let mut twins = edges[3 * triangle..][..3].iter().map(|edge| edge.twin);
            if let Some(way_in) = twins.find(|&twin| twin != NONE && !is_dead[usize::from(twin / 3)]) {
                edges[usize::from(way_in)].enters_dead_end = true;
                triangle = usize::from(way_in / 3);
                ways_out[triangle] -= 1;
            }
        }
    }
    is_dead
}
