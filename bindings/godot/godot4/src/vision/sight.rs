//! `WayfieldSight`.

use godot::prelude::*;
use wayfield::{Result, SightDesc, SightHeights, SightShape};
use wayfield_godot_common::choices::Choice;

/// What blocks sight. By default terrain 0, blocking obstacles, thin walls and hills do.
///
/// Heights are above the ground, in the unit of the map's heights. A thing of height 0 is seen through, and one of
/// height `INF` is never seen over.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct WayfieldSight {
    /// How high each terrain stands. Of those past the end, terrain 0 is opaque and the rest are clear.
    #[export]
    terrain_heights: PackedFloat32Array,
    /// How high obstacles that block walking stand.
    #[export]
    #[init(val = f32::INFINITY)]
    obstacle_height: f32,
    /// How high obstacles that only add a cost stand, such as smoke.
    #[export]
    costly_obstacle_height: f32,
    /// How high thin walls stand.
    #[export]
    #[init(val = f32::INFINITY)]
    thin_wall_height: f32,
    /// A cell with any of these tags is opaque.
    #[export]
    opaque_tags: u32,
    /// Terrain and obstacles are seen through on a cell with any of these tags, and so is a thin wall between two
    /// such cells.
    #[export]
    clear_tags: u32,
    /// How far above its ground a cell is looked at. Sight is symmetric where this equals the eye's height.
    #[export]
    target_height: f32,
    /// How the map's heights count: a `HEIGHTS_` constant.
    #[export(enum = (Line = 0, Cliffs = 1, Ignored = 2))]
    heights: i64,
    /// How distance is measured on squares: a `RADIUS_` constant. On hexes it is counted in steps.
    #[export(enum = (Circle = 0, Square = 1, Diamond = 2))]
    shape: i64,
    /// Lets sight pass between two squares that touch only at a corner.
    #[export]
    through_corners: bool,
}

#[godot_api]
impl WayfieldSight {
    /// A cell is seen if nothing rises above the line from the eye to the target.
    #[constant]
    const HEIGHTS_LINE: i64 = 0;
    /// All that is above the eye blocks sight and nothing else does, as in most RTS games.
    #[constant]
    const HEIGHTS_CLIFFS: i64 = 1;
    /// The ground is taken to be level.
    #[constant]
    const HEIGHTS_IGNORED: i64 = 2;
    /// Euclidean distance.
    #[constant]
    const RADIUS_CIRCLE: i64 = 0;
    /// A diagonal step counts as 1.
    #[constant]
    const RADIUS_SQUARE: i64 = 1;
    /// A diagonal step counts as 2.
    #[constant]
    const RADIUS_DIAMOND: i64 = 2;
}

impl WayfieldSight {
    pub fn desc(&self) -> Result<SightDesc<'_>> {
        Ok(SightDesc {
            terrain_heights: self.terrain_heights.as_slice(),
            obstacle_height: self.obstacle_height,
            costly_obstacle_height: self.costly_obstacle_height,
            thin_wall_height: self.thin_wall_height,
            opaque_tags: self.opaque_tags,
            clear_tags: self.clear_tags,
            target_height: self.target_height,
            heights: SightHeights::numbered(self.heights)?,
            shape: SightShape::numbered(self.shape)?,
            through_corners: self.through_corners,
        })
    }
}
