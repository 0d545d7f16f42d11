//! One floor as one profile sees it, with the conversions that its agents need in every step.

use super::level::Whereabouts;
use super::motion::Motion;
use crate::core::{Point, Result, Vec2};
use crate::grid::{MAX_PROFILES, Seat, Transform};
use crate::map::{Map, View};
use crate::memory::TryGrow;
use crate::path::WorldView;

/// The least room that a centre keeps from a wall, in cells. It outweighs the rounding of world positions.
pub(super) const SKIN: f64 = 1.0 / 128.0;

#[derive(Clone, Copy)]
pub(super) struct FloorContext {
    pub profile: u32,
    floor: u32,
    pub is_level: bool,
    pub transform: Transform,
    /// The grid point of the world's origin.
    zero: Vec2,
    /// The least world length of a line one cell long.
    pub cell: f64,
    /// The room, in cells, that the size of the profile's body already keeps.
    kept: f64,
    /// The least that a grid point keeps from walls.
    narrowest: f64,
    /// The most that a grid point keeps from walls: half the narrowest gap that a step goes through.
    widest: f64,
    pub cuts_corners: bool,
}

impl FloorContext {
    /// On a level, the top floor stands for one that has gone.
    pub fn new(ground: WorldView, floor: u32) -> Result<Self> {
        let is_level = ground.frame.level.is_some();
        let floor = if is_level { floor.min(ground.frame.floors.len() as u32 - 1) } else { floor };
        let (transform, size) = (ground.frame.floor(floor)?.transform, ground.costs.surface.mover.body_size);
        let stretch = |x, y| transform.vector_to_grid(Vec2::new(x, y)).length();
        Ok(Self {
            profile: ground.profile,
            floor,
            is_level,
            transform,
            zero: ground.frame.grid_point(floor, Point::default(), size, "the origin")?,
            cell: 1.0 / stretch(1.0, 0.0).max(stretch(0.0, 1.0)),
            kept: ground.costs.surface.body_margin(),
            narrowest: (ground.least_reach() - SKIN).max(SKIN),
            widest: if ground.costs.surface.lattice.is_hex() { 0.288 } else { 0.5 } - SKIN,
            cuts_corners: ground.cuts_corners(),
        })
    }

    /// The world normal of a line with this normal in grid space, and the world distance that one cell from it is.
    pub fn world_normal(&self, normal: Vec2) -> (Vec2, f64) {
        let along = |x, y| normal.dot(self.transform.vector_to_grid(Vec2::new(x, y)));
        let gradient = Vec2::new(along(1.0, 0.0), along(0.0, 1.0));
        let stretch = 1.0 / gradient.length();
        (gradient * stretch, stretch)
    }

    #[inline(always)]
    pub fn grid_point(&self, position: Vec2) -> Vec2 {
        self.zero + self.transform.vector_to_grid(position)
    }

    #[inline(always)]
    pub fn position(&self, grid_point: Vec2) -> Vec2 {
        self.transform.vector_to_world(grid_point - self.zero)
    }

    /// How far the grid point of an agent keeps from walls, in cells.
    #[inline(always)]
    pub fn reach(&self, radius: f64) -> f64 {
        (radius / self.cell - self.kept).clamp(self.narrowest, self.widest)
    }

    /// The least that it keeps from a post, given room. A baked corner may be off along both axes.
    #[inline(always)]
    pub fn post_reach(&self) -> f64 {
        if self.narrowest > SKIN { self.narrowest * std::f64::consts::SQRT_2 } else { 0.0 }
    }

    /// The grid point of a position. On a level it is on the floor that has ground at about its height, if any does.
    #[inline(always)]
    pub fn locate(&self, ground: &WorldView, place: Whereabouts) -> Vec2 {
        let at = self.grid_point(place.position);
        if self.is_level { self.seat(ground, place).map_or(at, |seat| seat.at) } else { at }
    }

    #[inline(never)]
    pub fn seat(&self, ground: &WorldView, place: Whereabouts) -> Option<Seat> {
        ground.footing()?.seat(self.floor, self.grid_point(place.position), place.height)
    }

    /// Whether a straight line could lead from one floor to another.
    #[inline(always)]
    pub fn joins(&self, from: u32, to: u32) -> bool {
        from == to || self.is_level
    }

    /// Whether the line between two positions is clear.
    pub fn sees(&self, ground: &WorldView, from: Whereabouts, to: Whereabouts) -> bool {
        self.joins(from.floor, to.floor)
            && ground.costs.sees(self.locate(ground, from), self.locate(ground, to))
    }
}

/// Gives an agent the context of the floor that it is on.
#[inline]
pub(super) fn enter_floor(
    motion: &mut Motion,
    floors: &mut Vec<(u32, u32)>,
    contexts: &mut Vec<FloorContext>,
    views: &Views,
) -> Result<()> {
    let (profile, floor) = floors[motion.context as usize];
    if floor != motion.floor {
        let context = FloorContext::new(views.ground(profile), motion.floor)?;
        contexts.make_room(1)?;
        motion.context = place_of(floors, profile, motion.floor)?;
        if motion.context as usize == contexts.len() {
            contexts.push(context);
        }
    }
    Ok(())
}

/// The place of a profile and floor in a list, to which they are added if they are new.
pub(super) fn place_of(floors: &mut Vec<(u32, u32)>, profile: u32, floor: u32) -> Result<u32> {
    let known = floors.iter().position(|&known| known == (profile, floor));
    if known.is_none() {
        floors.try_push((profile, floor))?;
    }
    Ok(known.unwrap_or(floors.len() - 1) as u32)
}

/// The views of a map that one call has needed, by profile.
pub(super) struct Views<'a> {
    pub map: &'a Map,
    views: [Option<View>; MAX_PROFILES as usize],
}

impl<'a> Views<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, views: [const { None }; MAX_PROFILES as usize] }
    }

    pub fn load(&mut self, profile: u32) -> Result<WorldView<'_>> {
        if self.views.get(profile as usize).is_none_or(Option::is_none) {
            let view = self.map.view(profile)?;
            self.views[profile as usize] = Some(view);
        }
        Ok(self.ground(profile))
    }

    /// Whether any view is of a later revision.
    pub fn any_after(&self, revision: u64) -> bool {
        self.views.iter().flatten().any(|view| view.content.revision > revision)
    }

    /// The view of a profile that has been loaded.
    #[inline(always)]
    pub fn view(&self, profile: u32) -> &View {
        self.views[profile as usize].as_ref().expect("the profile was loaded")
    }

    #[inline(always)]
    pub fn ground(&self, profile: u32) -> WorldView<'_> {
        WorldView::new(self.view(profile), profile)
    }
}
