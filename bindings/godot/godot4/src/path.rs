//! `WayfieldPath`.

use crate::convert::{Twin, object, on_floor, packed};
use crate::gate::OrNull;
use crate::influence::WayfieldInfluence;
use crate::map::WayfieldMap;
use crate::refusal::Answer;
use godot::prelude::*;
use wayfield::{Curve, Path, Sampling};

/// A line through the world, for a `WayfieldFollower` or a `WayfieldCrowd` to follow.
///
/// `WayfieldQuery.find_smooth_path` and `WayfieldQuery.to_path` make one.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct WayfieldPath {
    pub path: Path,
}

#[godot_api]
impl WayfieldPath {
    /// The path through any points.
    #[func]
    fn from_points(points: PackedVector2Array) -> Answer<Option<Gd<Self>>> {
        let mut path = Path::new();
        path.set_points(points.twin())?;
        Ok(object(Self { path }))
    }

    /// A rough route that `WayfieldFollower.refine` works out as it goes. It has no points if there is no way.
    #[func]
    fn find_coarse(
        map: Gd<WayfieldMap>,
        from: Vector2,
        to: Vector2,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = 0)] profile: u32,
        #[opt(default = 0)] from_floor: u32,
        #[opt(default = 0)] to_floor: u32,
    ) -> Answer<Option<Gd<Self>>> {
        let mut path = Path::new();
        path.find_coarse(
            map.bind().map(),
            profile,
            radius,
            on_floor(from, from_floor),
            on_floor(to, to_floor),
        )?;
        Ok(object(Self { path }))
    }

    /// The points in order.
    #[func]
    fn get_points(&self) -> PackedVector2Array {
        packed(self.path.points().iter().copied())
    }

    /// The points on the ground of a level.
    #[func]
    fn get_points_3d(&mut self, map: Gd<WayfieldMap>) -> Answer<PackedVector3Array> {
        Ok(self.path.positions_3d(map.bind().map())?.twin())
    }

    /// A line that lies on the ground of a level: the points, and more wherever the slope changes between two.
    #[func]
    fn get_draped_points(&mut self, map: Gd<WayfieldMap>) -> Answer<PackedVector3Array> {
        Ok(self.path.draped(map.bind().map())?.twin())
    }

    /// The floor of each point.
    #[func]
    fn get_floors(&self) -> PackedInt64Array {
        self.path.points().iter().map(|point| i64::from(point.floor)).collect()
    }

    /// The length in world units.
    #[func]
    fn get_length(&self) -> f64 {
        self.path.length()
    }

    /// The cost when the path last met a map.
    #[func]
    fn get_cost(&self) -> f64 {
        self.path.cost()
    }

    /// Whether it can be followed on the map as it is now.
    #[func]
    fn is_open(&self, map: Gd<WayfieldMap>, #[opt(default = 0)] profile: u32) -> Answer<bool> {
        Ok(self.path.check(map.bind().map(), profile)?.first_failure.is_none())
    }

    /// Has `smooth` and `curve` count a layer's present values, or with `null` none. A path from a query has the
    /// query's.
    #[func]
    fn set_influence(
        &mut self,
        influence: OrNull<WayfieldInfluence>,
        #[opt(default = 1.0)] scale: f32,
    ) -> Answer {
        self.path.set_influence(WayfieldInfluence::cost(influence.0.as_ref(), scale)?);
        Ok(())
    }

    /// Pulls the path taut, keeping `radius` from walls. It never becomes costlier.
    #[func]
    fn smooth(
        &mut self,
        map: Gd<WayfieldMap>,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = 0)] profile: u32,
    ) -> Answer {
        Ok(self.path.smooth(map.bind().map(), profile, radius)?)
    }

    /// Replaces the path by a spline through its points, sampled every `spacing`. Unless `map` is `null`, it is
    /// tightened wherever it would come within `radius` of a wall.
    #[func]
    fn curve(
        &mut self,
        map: OrNull<WayfieldMap>,
        spacing: f32,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = 0)] profile: u32,
    ) -> Answer {
        let curve = Curve { sampling: Sampling::Spacing(spacing), ..Curve::default() };
        Ok(match map.0 {
            Some(map) => self.path.curve(map.bind().map(), profile, radius, &curve),
            None => self.path.curve_freely(&curve),
        }?)
    }
}
