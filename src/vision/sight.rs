//! What blocks sight, as callers describe it and as it is applied.

use crate::core::{Result, ensure};

/// The greatest finite height in a [`SightDesc`] or [`Viewer`](crate::Viewer).
pub const MAX_SIGHT_HEIGHT: f32 = 65_536.0;

/// A height in 256ths of the map's unit.
pub(super) type Height = i32;
pub(super) const HEIGHT_ONE: Height = 256;
/// Higher than any ray.
pub(super) const OPAQUE: Height = Height::MAX;
/// Lower than any ray.
pub(super) const CLEAR: Height = Height::MIN;

/// How the map's heights bear on sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SightHeights {
    /// A cell is seen if nothing rises above the line from the eye to the target: hills hide what is behind them.
    #[default]
    Line,
    /// The rule of most RTS games. All that is above the eye blocks sight and nothing else does. Ground that is
    /// above the eye is hidden.
    Cliffs,
    /// As `Line`, on ground that is taken to be level.
    Ignored,
}

/// The shape of all that is within a radius, on squares. On hexes distance is always counted in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SightShape {
    /// Euclidean distance between centres.
    #[default]
    Circle,
    /// Chebyshev distance: a diagonal step counts as 1.
    Square,
    /// Manhattan distance: a diagonal step counts as 2.
    Diamond,
}

/// What blocks sight. By default terrain 0, blocking obstacles, thin walls and hills do.
///
/// Heights are above the ground, in the unit of the map's heights, from 0 to [`MAX_SIGHT_HEIGHT`], and are rounded to
/// 256ths. A thing of height 0 is seen through, and one of infinite height is never seen over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightDesc<'a> {
    /// How high each terrain stands, from terrain 0 on. Of those left out, terrain 0 is opaque and the rest are clear.
    pub terrain_heights: &'a [f32],
    /// How high obstacles that block walking stand.
    pub obstacle_height: f32,
    /// How high obstacles that only add a cost stand, such as smoke.
    pub costly_obstacle_height: f32,
    /// How high thin walls stand. One-way edges never block sight.
    pub thin_wall_height: f32,
    /// A cell with any of these tags is opaque.
    pub opaque_tags: u32,
    /// Terrain and obstacles are seen through on a cell with any of these tags, and so is a thin wall between two
    /// such cells.
    pub clear_tags: u32,
    /// How far above its ground a cell is looked at. Sight is symmetric where this equals the eye's height.
    pub target_height: f32,
    /// How the map's heights count.
    pub heights: SightHeights,
    /// How distance is measured.
    pub shape: SightShape,
    /// Lets sight pass between two squares that touch only at a corner, as in most roguelikes.
    pub through_corners: bool,
}

impl Default for SightDesc<'_> {
    fn default() -> Self {
        Self {
            terrain_heights: &[],
            obstacle_height: f32::INFINITY,
            costly_obstacle_height: 0.0,
            thin_wall_height: f32::INFINITY,
            opaque_tags: 0,
            clear_tags: 0,
            target_height: 0.0,
            heights: SightHeights::Line,
            shape: SightShape::Circle,
            through_corners: false,
        }
    }
}

/// A [`SightDesc`] that has been checked.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SightRules {
    pub(super) terrain: [Height; 256],
    pub(super) obstacle: Height,
    pub(super) costly_obstacle: Height,
    pub(super) thin_wall: Height,
    pub(super) opaque_tags: u32,
    pub(super) clear_tags: u32,
    pub(super) target: Height,
    pub(super) heights: SightHeights,
    pub(super) shape: SightShape,
    pub(super) through_corners: bool,
    /// Whether some terrain or obstacle can be seen over, but not through.
    pub(super) has_low_cover: bool,
}

impl SightRules {
    #[inline]
    pub fn new(sight: &SightDesc) -> Result<Self> {
        let count = sight.terrain_heights.len();
        ensure!(count <= 256, "there are {count} terrain heights, but only 256 terrains");
        let mut terrain = [0; 256];
        terrain[0] = OPAQUE;
        for (number, &height) in sight.terrain_heights.iter().enumerate() {
            terrain[number] = cover_height(height, format_args!("the height of terrain {number}"))?;
        }
        let obstacle = cover_height(sight.obstacle_height, "obstacle_height")?;
        let costly_obstacle = cover_height(sight.costly_obstacle_height, "costly_obstacle_height")?;
        let is_low = |height: &Height| (1..OPAQUE).contains(height);
        Ok(Self {
            has_low_cover: terrain[..count].iter().chain(&[obstacle, costly_obstacle]).any(is_low),
            terrain,
            obstacle,
            costly_obstacle,
            thin_wall: cover_height(sight.thin_wall_height, "thin_wall_height")?,
            opaque_tags: sight.opaque_tags,
            clear_tags: sight.clear_tags,
            target: finite_height(sight.target_height, "target_height")?,
            heights: sight.heights,
            shape: sight.shape,
            through_corners: sight.through_corners,
        })
    }
}

fn cover_height(height: f32, name: impl std::fmt::Display) -> Result<Height> {
    if height == f32::INFINITY { Ok(OPAQUE) } else { finite_height(height, name) }
}

#[inline]
pub(super) fn finite_height(height: f32, name: impl std::fmt::Display) -> Result<Height> {
    ensure!(
        (0.0..=MAX_SIGHT_HEIGHT).contains(&height),
        "{name} is {height}; it must be from 0 to {MAX_SIGHT_HEIGHT}"
    );
    Ok((f64::from(height) * f64::from(HEIGHT_ONE) + 0.5) as Height)
}
