//! `WayfieldViewer`.

use crate::convert::Twin;
use godot::prelude::*;
use wayfield::Viewer;

/// One who looks, for `WayfieldQuery.find_view` and `WayfieldFog.update`.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldViewer {
    /// Where it stands.
    #[var]
    cell: Vector2i,
    /// How far it sees, in cells; `INF` for no limit.
    #[var]
    radius: f32,
    /// How far its eye is above the ground.
    #[var]
    eye_height: f32,
    /// The world direction of the middle of its cone.
    #[var]
    facing: Vector2,
    /// The whole angle of its cone, in radians. At zero it sees all round.
    #[var]
    cone_angle: f32,
}

#[godot_api]
impl WayfieldViewer {
    /// One who sees all round from ground level.
    #[func]
    fn at(cell: Vector2i, radius: f32) -> Gd<Self> {
        Gd::from_object(Self { cell, radius, eye_height: 0.0, facing: Vector2::ZERO, cone_angle: 0.0 })
    }
}

impl WayfieldViewer {
    pub fn viewer(&self) -> Viewer {
        let Self { cell, radius, eye_height, facing, cone_angle } = *self;
        Viewer { cell: cell.twin(), radius, eye_height, facing: facing.twin(), cone_angle }
    }
}
