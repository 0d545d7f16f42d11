//! How high the cells and sides of a map stand, for one viewer.

use super::sight::{CLEAR, HEIGHT_ONE, Height, OPAQUE};
use super::{Eye, SightHeights, SightRules};
use crate::core::{Area, Direction, Moves, Pos};
use crate::grid::{Content, Plane};

/// A cell, with heights counted from the eye's.
#[derive(Clone, Copy)]
pub(super) struct Column {
    /// Rays below this are stopped.
    pub top: Height,
    /// The point that must be in sight for it to be seen; `None` if it is never seen.
    pub aim: Option<Height>,
    /// Whether any ray that meets it shows it, and not only the ray to its centre.
    pub is_wall: bool,
}

pub(super) struct Occluders<'a> {
    content: &'a Content,
    rules: &'a SightRules,
    /// The viewer's floor, and the others that are cut out of it nearby.
    pub floor: Area,
    holes: &'a [Area],
    heights: Option<&'a Plane<i16>>,
    barred: Option<&'a Plane<Moves>>,
    has_overlays: bool,
    eye_level: Height,
    /// Whether each thing stops all rays or none.
    is_all_or_nothing: bool,
    pub closes_corners: bool,
    pub is_hex: bool,
}

impl<'a> Occluders<'a> {
    /// Heights and thin walls are left out if `near` is known to be level, or to have none. That changes no answer.
    #[inline]
    pub fn new(
        content: &'a Content,
        rules: &'a SightRules,
        eye: &Eye,
        (floor, holes): (Area, &'a [Area]),
        near: Option<Area>,
    ) -> Self {
        let heights = content
            .heights
            .as_ref()
            .filter(|plane| rules.heights != SightHeights::Ignored && !is_all(plane, near, plane[eye.pos]));
        let barred =
            content.barred.as_ref().filter(|plane| rules.thin_wall > 0 && !is_all(plane, near, Moves(0)));
        let is_level =
            heights.is_none() && !rules.has_low_cover && (barred.is_none() || rules.thin_wall == OPAQUE);
        let is_hex = content.frame.lattice.is_hex();
        Self {
            content,
            rules,
            floor,
            holes,
            heights,
            barred,
            has_overlays: content.blockers.is_some()
                || content.surcharges.is_some()
                || content.tags.is_some(),
            eye_level: heights.map_or(0, |plane| Height::from(plane[eye.pos]) * HEIGHT_ONE) + eye.height,
            is_all_or_nothing: is_level || rules.heights == SightHeights::Cliffs,
            closes_corners: !is_hex && !rules.through_corners,
            is_hex,
        }
    }

    /// Whether [`Self::blocks`] says all that there is to know.
    pub fn is_flat(&self) -> bool {
        self.is_all_or_nothing && self.barred.is_none()
    }

    /// Whether terrain alone decides what blocks, among the cells of the floor's rectangle.
    pub fn is_bare(&self) -> bool {
        !self.has_overlays && self.heights.is_none() && self.holes.is_empty()
    }

    /// [`Self::blocks`] for the cells of a row, if [`Self::is_bare`].
    #[inline(always)]
    pub fn terrain_blocks(&self, y: i32) -> impl Fn(i32) -> bool {
        let (row, covers, eye_level) = (self.content.terrain.row(y), &self.rules.terrain, self.eye_level);
        move |x| covers[usize::from(row[x as usize])] > eye_level
    }

    /// Where each thing stops all rays or none, whether a cell stops them; `None` if it does and is never seen.
    #[inline(always)]
    pub fn blocks(&self, pos: Pos) -> Option<bool> {
        let ground = self.is_on_floor(pos).then(|| self.ground(pos)).filter(|&ground| ground <= 0)?;
        Some(self.cover(pos) > -ground)
    }

    #[inline(always)]
    pub fn column(&self, pos: Pos) -> Column {
        if self.is_all_or_nothing {
            let blocks = self.blocks(pos);
            let is_wall = blocks != Some(false);
            return Column { top: if is_wall { OPAQUE } else { CLEAR }, aim: blocks.map(|_| 0), is_wall };
        }
        if !self.is_on_floor(pos) {
            return Column { top: OPAQUE, aim: None, is_wall: true };
        }
        let (ground, cover, target) = (self.ground(pos), self.cover(pos), self.rules.target);
        Column {
            top: raised(ground, cover),
            aim: Some(raised(ground, cover.max(target))),
            is_wall: cover > target,
        }
    }

    /// Whether a cell may have a thin wall on one of its sides.
    #[inline(always)]
    pub fn is_fenced(&self, pos: Pos) -> bool {
        self.barred.is_some_and(|plane| plane.get(pos).is_some_and(|sides| sides.0 != 0))
    }

    /// The top of the thin wall between two neighbours, which stands on the higher of them.
    #[inline]
    pub fn thin_wall(&self, one: Pos, other: Pos) -> Height {
        let is_barred = |from: Pos, to: Pos| {
            let sides = self.barred.and_then(|plane| plane.get(from));
            sides
                .zip(Direction::toward(to.x - from.x, to.y - from.y))
                .is_some_and(|(sides, way)| sides.has(way))
        };
        let is_clear = |pos| self.tags(pos) & self.rules.clear_tags != 0;
        if !is_barred(one, other) || !is_barred(other, one) || is_clear(one) && is_clear(other) {
            return CLEAR;
        }
        match raised(self.ground(one).max(self.ground(other)), self.rules.thin_wall) {
            top if !self.is_all_or_nothing => top,
            1.. => OPAQUE,
            _ => CLEAR,
        }
    }

    #[inline(always)]
    fn is_on_floor(&self, pos: Pos) -> bool {
        self.floor.contains(pos) && !self.holes.iter().any(|hole| hole.contains(pos))
    }

    #[inline(always)]
    fn ground(&self, pos: Pos) -> Height {
        self.heights.map_or(0, |plane| Height::from(plane[pos]) * HEIGHT_ONE) - self.eye_level
    }

    #[inline(always)]
    fn tags(&self, pos: Pos) -> u32 {
        self.content.tags.as_ref().map_or(0, |plane| plane[pos])
    }

    /// How far the tallest thing on a cell stands above its ground.
    #[inline(always)]
    fn cover(&self, pos: Pos) -> Height {
        let (Content { terrain, blockers, surcharges, .. }, rules) = (self.content, self.rules);
        let mut cover = rules.terrain[usize::from(terrain[pos])];
        if self.has_overlays {
            // A cost that is added under a blocking obstacle is no edit of the cell, so no answer may depend on it.
            if blockers.as_ref().is_some_and(|plane| plane[pos] > 0) {
                cover = cover.max(rules.obstacle);
            } else if rules.costly_obstacle > 0 && surcharges.as_ref().is_some_and(|plane| plane[pos] > 0) {
                cover = cover.max(rules.costly_obstacle);
            }
            if rules.opaque_tags | rules.clear_tags != 0 {
                let tags = self.tags(pos);
                cover = if tags & rules.clear_tags != 0 { 0 } else { cover };
                cover = if tags & rules.opaque_tags != 0 { OPAQUE } else { cover };
            }
        }
        cover
    }
}

fn is_all<T: Copy + PartialEq>(plane: &Plane<T>, area: Option<Area>, value: T) -> bool {
    let is_row = |area, y| plane.span(area, y).iter().fold(true, |all, &own| all & (own == value));
    area.is_some_and(|area| area.rows().all(|y| is_row(area, y)))
}

#[inline(always)]
fn raised(ground: Height, height: Height) -> Height {
    if height == OPAQUE { OPAQUE } else { ground + height }
}
