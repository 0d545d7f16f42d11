//! `WayfieldFollower`.

use crate::convert::{Twin, on_floor, packed};
use crate::gate::OrNull;
use crate::influence::WayfieldInfluence;
use crate::map::WayfieldMap;
use crate::path::WayfieldPath;
use crate::refusal::Answer;
use godot::prelude::*;
use std::cell::RefCell;
use wayfield::{Follower, Mode, Path, Query};
use wayfield_godot_common::choices::Choice;

thread_local! {
    /// Room for the searches of all followers.
    static SCRATCH: RefCell<(Query, Path)> = RefCell::default();
}

/// A place on a path, and the rest of that path, for a unit that the game moves itself.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldFollower {
    follower: Follower,
}

#[godot_api]
impl WayfieldFollower {
    /// The unit can head straight for the waypoint.
    #[constant]
    const COURSE_DIRECT: i64 = 0;
    /// Waypoints were added that lead it back to the path.
    #[constant]
    const COURSE_DETOUR: i64 = 1;
    /// No short way leads back. Call `replan`.
    #[constant]
    const COURSE_LOST: i64 = 2;

    /// Copies a path, and stands on its first point.
    #[func]
    fn set_path(&mut self, path: Gd<WayfieldPath>) -> Answer {
        Ok(self.follower.set_path(&path.bind().path)?)
    }

    /// Has `reacquire`, `replan` and `refine` count a layer's present values, or with `null` none, in place of the
    /// path's.
    #[func]
    fn set_influence(
        &mut self,
        influence: OrNull<WayfieldInfluence>,
        #[opt(default = 1.0)] scale: f32,
    ) -> Answer {
        self.follower.set_influence(WayfieldInfluence::cost(influence.0.as_ref(), scale)?);
        Ok(())
    }

    /// Where the follower is.
    #[func]
    fn get_position(&self) -> Vector2 {
        self.follower.position().twin()
    }

    /// The ground under it, on a level.
    #[func]
    fn get_position_3d(&self, map: Gd<WayfieldMap>) -> Answer<Vector3> {
        Ok(self.follower.position_3d(map.bind().map())?.twin())
    }

    /// The floor that it is on.
    #[func]
    fn get_floor(&self) -> u32 {
        self.follower.position().floor
    }

    /// The point that it is heading for, or its position once it has arrived.
    #[func]
    fn get_waypoint(&self) -> Vector2 {
        self.follower.waypoint().unwrap_or(self.follower.position()).twin()
    }

    /// The current waypoint and all after it.
    #[func]
    fn get_waypoints(&self) -> PackedVector2Array {
        packed(self.follower.waypoints())
    }

    /// The length of the rest of the path.
    #[func]
    fn get_distance_left(&self) -> f64 {
        self.follower.distance_left()
    }

    /// Whether no waypoint is left.
    #[func]
    fn has_arrived(&self) -> bool {
        self.follower.has_arrived()
    }

    /// The id of the link that it stands at, or `null`. `advance` takes the link.
    #[func]
    fn get_link(&self) -> Variant {
        self.follower.at_link().map_or_else(Variant::nil, |id| id.cast_signed().to_variant())
    }

    /// Moves to the current waypoint, and heads for the next.
    #[func]
    fn advance(&mut self) {
        self.follower.advance();
    }

    /// Moves along the path, and returns what is left of the distance. It stops at the end and at a link.
    #[func]
    fn move_by(&mut self, distance: f32) -> Answer<f64> {
        Ok(self.follower.move_by(distance)?.into())
    }

    /// Where `move_by` would leave it.
    #[func]
    fn look_ahead(&self, distance: f32) -> Answer<Vector2> {
        Ok(self.follower.look_ahead(distance)?.twin())
    }

    /// Whether the rest of the path is still good. It costs next to nothing while the map stays the same.
    #[func]
    fn is_path_open(&mut self, map: Gd<WayfieldMap>) -> Answer<bool> {
        Ok(self.follower.check(map.bind().map())?.is_none())
    }

    /// Moves the follower to where its unit really is, picks the waypoint, and returns a `COURSE_` constant.
    #[func]
    fn reacquire(
        &mut self,
        map: Gd<WayfieldMap>,
        position: Vector2,
        #[opt(default = 0)] floor: u32,
    ) -> Answer<i64> {
        let (map, unit) = (map.bind(), on_floor(position, floor));
        Ok(SCRATCH
            .with_borrow_mut(|(query, path)| self.follower.reacquire(map.map(), unit, query, path))?
            .number())
    }

    /// `reacquire` for a unit at a point of a level.
    #[func]
    fn reacquire_3d(&mut self, map: Gd<WayfieldMap>, position: Vector3) -> Answer<i64> {
        let (map, unit) = (map.bind(), position.twin());
        Ok(SCRATCH
            .with_borrow_mut(|(query, path)| self.follower.reacquire_3d(map.map(), unit, query, path))?
            .number())
    }

    /// Searches from the unit to the end of the path and follows the result. Returns a `WayfieldQuery.OUTCOME_`
    /// constant. If there is no way, the follower is unchanged. For another goal or filter, find a path with a
    /// `WayfieldQuery` and call `set_path`.
    #[func]
    fn replan(
        &mut self,
        map: Gd<WayfieldMap>,
        position: Vector2,
        #[opt(default = 0)] floor: u32,
        #[opt(default = 0)] mode: i64,
    ) -> Answer<i64> {
        let (map, unit, mode) = (map.bind(), on_floor(position, floor), Mode::numbered(mode)?);
        let info = SCRATCH
            .with_borrow_mut(|(query, path)| self.follower.replan(map.map(), unit, mode, query, path))?;
        Ok(info.outcome.number())
    }

    /// Works out a coarse route for at least `distance` ahead. If it returns `false`, call `replan`.
    #[func]
    fn refine(&mut self, map: Gd<WayfieldMap>, distance: f32) -> Answer<bool> {
        Ok(SCRATCH
            .with_borrow_mut(|(query, path)| self.follower.refine(map.bind().map(), distance, query, path))?)
    }
}
