//! One floor as one profile sees it, with the conversions that its agents need in every step.

use crate::core::{Point, Result, Vec2};
use crate::grid::{CostView, MAX_PROFILES, Transform};
use crate::map::{Map, View};
use crate::memory::TryGrow;
use crate::path::WorldView;

/// The least room that a centre keeps from a wall, in cells. It outweighs the rounding of world positions.
pub(super) const SKIN: f64 = 1.0 / 128.0;

#[derive(Clone, Copy)]
pub(super) struct FloorContext {
    pub profile: u32,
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
    pub fn new(ground: WorldView, floor: u32) -> Result<Self> {
        let (transform, size) = (ground.frame.floor(floor)?.transform, ground.costs.surface.mover.body_size);
        let stretch = |x, y| transform.vector_to_grid(Vec2::new(x, y)).length();
        Ok(Self {
            profile: ground.profile,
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

    /// Whether the line between two world positions is clear.
    pub fn sees(&self, costs: &CostView, from: Vec2, to: Vec2) -> bool {
        costs.sees(self.grid_point(from), self.grid_point(to))
    }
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
