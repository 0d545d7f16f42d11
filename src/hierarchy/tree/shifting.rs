//! Carries the tree over to another extent of its map.
//!
//! Leaves move as they are, and so do the nodes of each level whose grid the shift keeps. The repair that follows does the rest.

use super::link_ends::{LinkEnd, sectors_near};
use super::{Leaf, Node, Outline, Tree, ancestor};
use crate::core::{Area, Pos, Result};
use crate::grid::{BLOCK, Piece, Shift, Surface, cells_of};
use crate::hierarchy::Index;
use crate::memory::{Shared, TryGrow};

/// What a repair must build again, whether or not anything below it changes.
#[derive(Default)]
pub(super) struct Pending {
    pub sectors: Vec<Pos>,
    /// By level and place.
    pub nodes: Vec<(usize, Pos)>,
}

impl Tree {
    #[inline(never)]
    pub(super) fn follow(&mut self, surface: &Surface) -> Result<Pending> {
        let (shift, mut pending) =
            (&Shift::between(self.quadtree.extent, surface.extent), Pending::default());
        let old = std::mem::replace(self, Self::blank(surface)?);
        let Some(first) = shift.pieces().next().filter(|_| shift.keeps(BLOCK)) else { return Ok(pending) };
        (self.revision, self.hops) = (old.revision, surface.shifted_hops(&old.hops, shift)?);
        if let Some((bits, old)) = self.step_bits.as_mut().zip(old.step_bits.as_ref()) {
            bits.copy(old, shift, surface)?;
        }
        self.leaves = old.leaves.shifted(self.leaves.area(), shift.blocks(), Leaf::default())?;

        let (from, to) = (old.quadtree.place(Pos::default()), self.quadtree.place(Pos::default()));
        let (sectors, floor_levels) = (first.in_squares(BLOCK).by, self.quadtree.floor_levels);
        let by = Pos::new(
            to.x - from.x + (sectors.x << floor_levels),
            to.y - from.y + (sectors.y << floor_levels),
        );
        let kept_levels = match floor_levels == old.quadtree.floor_levels {
            true => ((by.x | by.y).trailing_zeros() as usize).min(self.levels.len()).min(old.levels.len()),
            false => 0,
        };
        for (level, (nodes, kept)) in (1..=kept_levels).zip(self.levels.iter_mut().zip(&old.levels)) {
            let places = Piece { from: old.quadtree.nodes(level), by: ancestor(by, level) };
            let piece = Piece { from: kept.area(), by: self.quadtree.slot(level, places.to().min) };
            *nodes = kept.shifted(nodes.area(), [piece].into_iter(), Node::default())?;
        }

        let moved = |sector| {
            let sector = shift.pos(cells_of(sector).min).map(|pos| Pos::new(pos.x / BLOCK, pos.y / BLOCK));
            sector.filter(|&sector| self.leaves.area().contains(sector) && self.quadtree.holds(sector))
        };
        let mut redo_ancestors = |sector| {
            let place = Piece { from: old.leaves.area(), by }.pos(old.quadtree.place(sector));
            let ancestors = (1..=kept_levels).map(|level| (level, ancestor(place, level)));
            let mut kept = ancestors.filter(|&(level, at)| self.quadtree.nodes(level).contains(at));
            kept.try_for_each(|node| pending.nodes.try_push(node))
        };
        let is_lost = |&sector: &Pos| !old.leaves[sector].is_blank() && moved(sector).is_none();
        old.leaves.area().cells().filter(is_lost).try_for_each(&mut redo_ancestors)?;
        for hop in old.hops.all().filter(|hop| shift.pos(hop.from).and(shift.pos(hop.to)).is_none()) {
            [hop.from, hop.to].into_iter().try_for_each(|end| redo_ancestors(old.home(end)))?;
            sectors_near(hop, &old.quadtree)
                .filter_map(moved)
                .try_for_each(|sector| pending.sectors.try_push(sector))?;
        }
        if !old.hops.is_empty() {
            self.shift_link_ends(shift, kept_levels)?;
        }
        self.list_parents(kept_levels, &mut pending.nodes)?;
        Ok(pending)
    }

    /// An end that has lost a hop may come out wrong, as all that holds it is pending.
    fn shift_link_ends(&mut self, shift: &Shift, kept_levels: usize) -> Result<()> {
        let Self { quadtree, hops, leaves, levels, .. } = self;
        let shifted = |outline: &Outline| {
            let ends = &outline.link_ends;
            let moved = |end: &LinkEnd| {
                shift.pos(end.pos).and_then(|pos| LinkEnd::at(pos, hops, quadtree)).unwrap_or(*end)
            };
            let differs = ends.iter().any(|end| moved(end) != *end);
            differs.then(|| Shared::from_fn(ends.len(), |index| moved(&ends[index]))).transpose()
        };
        leaves.update(|_, leaf| Ok(shifted(&leaf.outline)?.map(|ends| leaf.with_link_ends(ends))))?;
        levels[..kept_levels].iter_mut().try_for_each(|nodes| {
            nodes.update(|_, node| Ok(shifted(&node.outline)?.map(|ends| node.with_link_ends(ends))))
        })
    }

    /// Lists the parent of each part of a level that is not blank.
    fn list_parents(&self, level: usize, nodes: &mut Vec<(usize, Pos)>) -> Result<()> {
        let blank = Outline::default();
        let parents =
            if level < self.levels.len() { self.quadtree.nodes(level + 1) } else { Area::default() };
        let has_ground = |&at: &Pos| {
            (0..4).any(|number| {
                self.outline(level, super::child(at, number)).is_some_and(|outline| *outline != blank)
            })
        };
        parents.cells().filter(has_ground).try_for_each(|at| nodes.try_push((level + 1, at)))
    }
}
