//! The filter that a result, path, follower or agent keeps. It reuses its memory, and holds no version of a map.

use super::Filter;
use crate::core::{Area, Cell, Point, Pos, Rect, Result};
use crate::grid::{Content, CostView, Frame, MAX_LEVEL_FLOORS, MoveRules, OwnedRules, Piece, Surface};
use crate::influence::{InfluenceBinding, InfluenceCost};
use crate::map::View;
use crate::memory::TryGrow;
use crate::runtime::at_once;
use std::borrow::Cow;

#[derive(Clone, Debug, Default)]
pub(crate) struct QueryFilter {
    pub profile: u32,
    pub influence: InfluenceBinding,
    /// Sorted row by row.
    pub avoid: Vec<Cell>,
    pub trial_walls: Vec<Rect>,
    /// Only a result has any. A path that is made from it takes the filter [without them](Self::without_rules).
    pub rules: OwnedRules,
    /// The map's first cell and its place in the world, when the lists were set. By these they stay where they were
    /// in the world if the map scrolls, as a path's points do. On a level it is the first cell of floor 1, which tells the stride.
    pub anchor: (Cell, Point),
}

impl QueryFilter {
    /// Keeps a checked filter and rules for a body that stands on `start`, less the listed cells that it covers there.
    #[inline]
    pub fn set(
        &mut self,
        (filter, rules): (Filter, MoveRules),
        frame: &Frame,
        surface: &Surface,
        start: Pos,
    ) -> Result<()> {
        self.set_whole(filter, frame)?;
        self.avoid.retain(is_clear_of(frame, surface, start));
        if !rules.is_empty() {
            self.rules.set(rules)?;
            for list in [&mut self.rules.zones, &mut self.rules.pass_only] {
                list.retain(is_clear_of(frame, surface, start));
                list.sort_unstable_by_key(|cell| (cell.y, cell.x));
            }
            self.anchor = anchor_of(frame);
        }
        Ok(())
    }

    /// What a search reads, on the surface that the filter was [set](Self::set) for.
    #[inline]
    pub fn costs<'a>(
        &'a self,
        influence: Option<&'a InfluenceCost>,
        frame: &Frame,
        surface: &'a Surface,
    ) -> Result<CostView<'a>> {
        let rules = Some(&self.rules).filter(|rules| !rules.get().is_empty());
        Ok(CostView { rules, ..self.with(influence).costs(frame, surface)? })
    }

    /// A filter with no rules that keeps a way to `end` within them, made in `plain` if need be. Units that block corners
    /// are trial walls, and zones of control are avoided, but for those in which the way ends.
    pub fn without_rules<'a>(
        &'a self,
        frame: &Frame,
        surface: &Surface,
        end: Pos,
        plain: &'a mut Self,
    ) -> Result<&'a Self> {
        if self.rules.get().is_empty() {
            return Ok(self);
        }
        plain.copy(self)?;
        plain.rules.clear();
        if self.rules.block_corners {
            plain.avoid.drain(..).try_for_each(|cell| plain.trial_walls.try_push(cell.into()))?;
        }
        let mut zones = self.rules.zones.iter().copied().filter(is_clear_of(frame, surface, end));
        zones.try_for_each(|cell| plain.avoid.try_push(cell))?;
        plain.avoid.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Ok(plain)
    }

    /// Keeps all of a checked filter.
    #[inline]
    pub fn set_whole(&mut self, filter: Filter, frame: &Frame) -> Result<()> {
        self.reset(filter.profile);
        self.influence = filter.influence.into();
        if !(filter.avoid.is_empty() && filter.trial_walls.is_empty()) {
            self.avoid.try_assign(filter.avoid)?;
            self.trial_walls.try_assign(filter.trial_walls)?;
            self.avoid.sort_unstable_by_key(|cell| (cell.y, cell.x));
            self.anchor = anchor_of(frame);
        }
        Ok(())
    }

    /// Whether it is a profile and no more.
    pub fn is_plain(&self) -> bool {
        !self.has_lists() && matches!(self.influence, InfluenceBinding::None)
    }

    /// Whether it is the same as another, apart from the profile.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.avoid, &self.trial_walls) == (&other.avoid, &other.trial_walls)
            && (!self.has_lists() || self.anchor == other.anchor)
            && self.influence.is_like(&other.influence)
    }

    /// Makes this the filter of a profile alone.
    #[inline]
    pub fn reset(&mut self, profile: u32) {
        (self.profile, self.influence) = (profile, InfluenceBinding::None);
        self.avoid.clear();
        self.trial_walls.clear();
        self.rules.clear();
    }

    /// Whether it has any avoided cells or trial walls.
    #[inline]
    pub fn has_lists(&self) -> bool {
        !(self.avoid.is_empty() && self.trial_walls.is_empty())
    }

    /// The filter without its trial walls.
    pub fn without_trial_walls(&self) -> Result<Self> {
        let mut rest = Self::default();
        rest.copy(self)?;
        rest.trial_walls.clear();
        Ok(rest)
    }

    /// Makes sure that [`Self::copy`] cannot fail.
    #[inline]
    pub fn make_room_for(&mut self, other: &Self) -> Result<()> {
        self.rules.make_room_for(other.rules.get())?;
        self.avoid.make_room(other.avoid.len().saturating_sub(self.avoid.len()))?;
        self.trial_walls.make_room(other.trial_walls.len().saturating_sub(self.trial_walls.len()))
    }

    /// Becomes the same as another filter, or fails and changes nothing.
    #[inline]
    pub fn copy(&mut self, other: &Self) -> Result<()> {
        self.make_room_for(other)?;
        self.rules.set(other.rules.get())?;
        self.avoid.clone_from(&other.avoid);
        self.trial_walls.clone_from(&other.trial_walls);
        (self.profile, self.influence, self.anchor) = (other.profile, other.influence.clone(), other.anchor);
        Ok(())
    }

    /// The filter as a request would give it, with the costs that its influence has come to.
    #[inline]
    pub fn with<'a>(&'a self, influence: Option<&'a InfluenceCost>) -> Filter<'a> {
        Filter { profile: self.profile, influence, avoid: &self.avoid, trial_walls: &self.trial_walls }
    }

    /// Lays the filter over a version of a map, which is seen by `profile`.
    #[inline]
    pub fn bind<'a, I>(&'a self, view: &'a View<I>, profile: u32) -> Result<BoundFilter<'a>> {
        Ok(BoundFilter { influence: self.influence.cost()?, ..self.bind_without_influence(view, profile)? })
    }

    /// [`Self::bind`] for a caller that asks only what is passable.
    #[inline]
    pub fn bind_without_influence<'a, I>(
        &'a self,
        view: &'a View<I>,
        profile: u32,
    ) -> Result<BoundFilter<'a>> {
        let (frame, surface) = (&*view.content.frame, &*view.surface);
        let kept = Cow::Borrowed(self);
        let mut bound = BoundFilter {
            frame,
            content: &view.content,
            surface,
            profile,
            kept,
            influence: None,
            walled: None,
        };
        if self.has_lists() {
            bound.kept = self.fitted_to(frame)?;
            bound.walled = at_once(async |meter| bound.filter().with_trial_walls(view, meter).await)?;
        }
        Ok(bound)
    }

    /// The filter with its lists in the cells of a map that may have scrolled or been resized, or be another, less what is off it.
    pub fn fitted_to(&self, frame: &Frame) -> Result<Cow<'_, Self>> {
        let (first, anchor) = self.anchor;
        let now = frame.lattice.cell_at(frame.grid_point(0, anchor, 1, "the map's first cell")?);
        let shift = |at: i32, first: i32, now: i32, origin: i32| (at - first + origin).saturating_add(now);
        let (first_row, stride) = (now.y + frame.bounds.y, frame.stack.stride());
        let level = frame.level.zip(first.y.checked_sub(first_row).filter(|&old_stride| old_stride > 0));
        let moved = |rect @ Rect { x, y, .. }| {
            let Some((level, old_stride)) = level else {
                let (x, y) =
                    (shift(x, first.x, now.x, frame.bounds.x), shift(y, first.y, now.y, frame.bounds.y));
                return frame.clip(Rect { x, y, ..rect });
            };
            let floor = (y.saturating_sub(first_row) / old_stride).clamp(0, MAX_LEVEL_FLOORS as i32);
            let folded =
                frame.clip(Rect { y: y.saturating_sub(floor.saturating_mul(old_stride)), ..rect })?;
            let from = folded.intersection(Area::sized(level.columns.width, level.columns.height));
            Ok(Piece { from, by: Pos::new(0, floor * stride) }.to().intersection(frame.all()))
        };
        let is_unmoved = match level {
            Some(_) => now == Pos::default() && first == anchor_of(frame).0,
            None => {
                (
                    shift(first.x, first.x, now.x, frame.bounds.x),
                    shift(first.y, first.y, now.y, frame.bounds.y),
                ) == (first.x, first.y)
            }
        };
        if is_unmoved && self.with(None).check(frame).is_ok() {
            return Ok(Cow::Borrowed(self));
        }
        let mut fitted = Self {
            profile: self.profile,
            influence: self.influence.clone(),
            anchor: anchor_of(frame),
            ..Self::default()
        };
        for &cell in &self.avoid {
            moved(cell.into())?.cells().try_for_each(|pos| fitted.avoid.try_push(frame.cell(pos)))?;
        }
        for &wall in &self.trial_walls {
            fitted.trial_walls.try_push(frame.rect(moved(wall)?))?;
        }
        Ok(Cow::Owned(fitted))
    }
}

/// Whether a body on `pos` leaves a cell uncovered.
#[inline]
fn is_clear_of(frame: &Frame, surface: &Surface, pos: Pos) -> impl Fn(&Cell) -> bool {
    move |&cell| frame.pos(cell, "").is_ok_and(|cell| !surface.covers(pos, cell))
}

fn anchor_of(frame: &Frame) -> (Cell, Point) {
    (
        frame.cell(Pos::new(0, frame.stack.stride())),
        frame.world_point(0, frame.lattice.centre(Pos::default()), 1),
    )
}

/// A kept filter on one version of a map, for the length of a call.
pub(crate) struct BoundFilter<'a> {
    pub frame: &'a Frame,
    pub content: &'a Content,
    surface: &'a Surface,
    pub profile: u32,
    pub kept: Cow<'a, QueryFilter>,
    pub influence: Option<InfluenceCost>,
    walled: Option<View>,
}

impl BoundFilter<'_> {
    /// For a search under the same filter.
    #[inline]
    pub fn filter(&self) -> Filter<'_> {
        Filter { profile: self.profile, ..self.kept.with(self.influence.as_ref()) }
    }

    #[inline]
    pub fn costs(&self) -> Result<CostView<'_>> {
        self.filter().costs(self.frame, self.walled.as_ref().map_or(self.surface, |view| &view.surface))
    }
}
