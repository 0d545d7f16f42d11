//! Keeps the cells that a field was given on their ground, when a bake gives that ground other floors.
//!
//! They are always placed from the heights that they were given on, so the result does not depend on which bakes the field saw.

use super::request::{FieldOptions, Source};
use crate::bake::floor_at_height;
use crate::core::{Area, Pos, Result};
use crate::grid::{Content, Frame, NO_GROUND, Plane, Shift};
use crate::memory::{Shared, Tally, TryGrow};
use std::sync::Arc;

/// A field's cells as they were given, on the level as it was then.
pub(super) struct Anchors {
    frame: Arc<Frame>,
    heights: Plane<i16>,
    source: Source,
    avoid: Vec<Area>,
    trial_walls: Vec<Area>,
}

impl Anchors {
    pub fn new(content: &Content, source: &Source, options: &FieldOptions) -> Result<Self> {
        let (frame, mut avoid, mut trial_walls) = (content.frame.clone(), Vec::new(), Vec::new());
        options.avoid.iter().try_for_each(|&cell| avoid.try_push(frame.clip(cell.into())?))?;
        options.trial_walls.iter().try_for_each(|&wall| trial_walls.try_push(frame.clip(wall)?))?;
        let heights = content.heights.clone().expect("a level has heights");
        Ok(Self { frame, heights, source: source.try_clone()?, avoid, trial_walls })
    }

    /// Whether the floors differ between two versions of the level, or the places of the field's cells do.
    pub fn have_moved(&self, old: &Content, new: &Content) -> Result<bool> {
        if old.frame != new.frame {
            return Ok(true);
        }
        if old.has_ground_of(new) {
            return Ok(false);
        }
        let (goals, threats) = match &self.source {
            Source::Goals(goals) => (&goals[..], &[][..]),
            Source::Threats(flee) => (&[][..], &flee.threats[..]),
        };
        let sources = goals.iter().map(|goal| goal.0.target).chain(threats.iter().copied().map(Area::cell));
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for area in sources.chain(self.avoid.iter().chain(&self.trial_walls).copied()) {
            self.pieces(area, old, |piece| before.try_push((area, piece)))?;
            self.pieces(area, new, |piece| after.try_push((area, piece)))?;
        }
        Ok(before != after)
    }

    /// Gives the source on a version of the level, and sets the lists of `options` for it.
    pub fn place(&self, content: &Content, options: &mut FieldOptions) -> Result<Source> {
        let frame = &content.frame;
        options.avoid.clear();
        options.trial_walls.clear();
        for &cell in &self.avoid {
            self.pieces(cell, content, |piece| options.avoid.try_push(frame.cell(piece.min)))?;
        }
        for &wall in &self.trial_walls {
            self.pieces(wall, content, |piece| options.trial_walls.try_push(frame.rect(piece)))?;
        }
        match &self.source {
            Source::Goals(goals) => {
                let mut placed = Vec::new();
                for &(mut goal, cost) in goals {
                    self.pieces(goal.target, content, |piece| {
                        (goal.target, goal.given_min) = (piece, piece.min);
                        placed.try_push((goal, cost))
                    })?;
                }
                Ok(Source::Goals(placed))
            }
            Source::Threats(flee) => {
                let (mut flee, mut placed) = (flee.clone(), Vec::new());
                for &threat in flee.threats.iter() {
                    self.pieces(Area::cell(threat), content, |piece| placed.try_push(piece.min))?;
                }
                flee.threats = Shared::copy_of(&placed)?;
                Ok(Source::Threats(flee))
            }
        }
    }

    /// Gives the rectangles of `now` that hold what is left of the ground of one: itself moved, or else runs of its rows.
    fn pieces(&self, area: Area, now: &Content, mut give: impl FnMut(Area) -> Result<()>) -> Result<()> {
        if area == self.frame.all() {
            return give(now.frame.all());
        }
        let shifts = |cells: Area| {
            let cells =
                cells.intersection(self.frame.all()).cells().filter(|&pos| self.heights[pos] != NO_GROUND);
            cells.map(|pos| self.moved(pos, now).map(|to| [to.x - pos.x, to.y - pos.y]))
        };
        let mut own = shifts(area);
        let shift = match own.next() {
            Some(first) => first.filter(|_| own.all(|other| other == first)),
            // A target with no ground, such as a pillar, goes with the ground round it.
            None => shifts(area.grown(1)).next().unwrap_or_else(|| {
                let to = Shift::between(self.frame.extent(), now.frame.extent()).pos(area.min)?;
                Some([to.x - area.min.x, to.y - area.min.y])
            }),
        };
        if let Some([dx, dy]) = shift {
            let whole = Area::new(Pos::new(area.min.x + dx, area.min.y + dy), area.width(), area.height());
            return Some(whole.intersection(now.frame.all()))
                .filter(|whole| !whole.is_empty())
                .map_or(Ok(()), give);
        }
        let mut run: Option<Area> = None;
        for to in area.cells().filter_map(|pos| self.moved(pos, now)) {
            match &mut run {
                Some(run) if to == Pos::new(run.end.x, run.min.y) => run.end.x += 1,
                _ => run.replace(Area::cell(to)).map_or(Ok(()), &mut give)?,
            }
        }
        run.map_or(Ok(()), give)
    }

    /// The cell of `now` that has the ground which one had.
    fn moved(&self, pos: Pos, now: &Content) -> Option<Pos> {
        let (height, level) =
            (Some(self.heights[pos]).filter(|&height| height != NO_GROUND)?, now.frame.level?);
        let cell =
            Some(self.frame.cell(self.frame.stack.fold(pos))).filter(|&cell| level.columns.contains(cell))?;
        let tolerance = level.rise(level.settings.height_tolerance()) as i32;
        floor_at_height(now, now.frame.pos(cell, "the cell").ok()?, height.into(), tolerance)
    }

    pub fn tally(&self, tally: &mut Tally) {
        self.source.tally(tally);
        tally.vec(&self.avoid);
        tally.vec(&self.trial_walls);
    }
}
