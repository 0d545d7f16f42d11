//! `WayfieldProfile`.

use godot::prelude::*;
use wayfield::{DiagonalCost, Profile, Result};
use wayfield_godot_common::choices::{self, Choice};

/// A kind of mover: what each terrain costs it, how large it is, and what it can climb.
///
/// `WayfieldMap.set_profile` copies it.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct WayfieldProfile {
    /// The cost of entering each terrain, from 1/16 to 1024; 0 or `INF` blocks it. Terrains past the end cost their
    /// own number, and terrain 0 is a wall.
    #[export]
    costs: PackedFloat32Array,
    /// When a diagonal step is allowed: a `DIAGONALS_` constant.
    #[export(enum = (Strict = 0, OneSideFree = 1, Always = 2, Never = 3))]
    diagonals: i64,
    /// What a diagonal step costs, where a straight one costs 1: a `DIAGONAL_COST_` constant.
    #[export(enum = (RootTwo = 0, One = 1, OneAndAHalf = 2))]
    diagonal_cost: i64,
    /// The side of the body in cells. On hexes, each above 1 adds a ring.
    #[export(range = (1.0, 16.0))]
    #[init(val = 1)]
    body_size: u32,
    /// The most height that one step may gain; -1 for any.
    #[export]
    #[init(val = -1)]
    max_step_up: i64,
    /// The most height that one step may lose; -1 for any.
    #[export]
    #[init(val = -1)]
    max_step_down: i64,
    /// Added to a step for each unit of height gained.
    #[export]
    ascent_cost: f32,
    /// Added to a step for each unit of height lost.
    #[export]
    descent_cost: f32,
}

#[godot_api]
impl WayfieldProfile {
    /// Only when both cells beside the step are open.
    #[constant]
    const DIAGONALS_STRICT: i64 = 0;
    /// When at least one cell beside the step is open.
    #[constant]
    const DIAGONALS_ONE_SIDE_FREE: i64 = 1;
    /// Even between two blocked cells.
    #[constant]
    const DIAGONALS_ALWAYS: i64 = 2;
    /// Four neighbours only.
    #[constant]
    const DIAGONALS_NEVER: i64 = 3;
    /// A diagonal step costs its true length.
    #[constant]
    const DIAGONAL_COST_ROOT_TWO: i64 = 0;
    /// It costs the same as a straight step.
    #[constant]
    const DIAGONAL_COST_ONE: i64 = 1;
    /// It costs one and a half.
    #[constant]
    const DIAGONAL_COST_ONE_AND_A_HALF: i64 = 2;
}

impl WayfieldProfile {
    pub fn profile(&self) -> Result<Profile> {
        Ok(Profile {
            diagonal_cost: DiagonalCost::numbered(self.diagonal_cost)?,
            max_step_up: choices::optional("step up", self.max_step_up)?,
            max_step_down: choices::optional("step down", self.max_step_down)?,
            ascent_cost: self.ascent_cost,
            descent_cost: self.descent_cost,
            ..choices::profile(self.costs.as_slice(), self.diagonals, self.body_size)?
        })
    }
}
