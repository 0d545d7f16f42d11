//! `WayfieldAStarGrid2D`. tests/test_astar_grid.gd compares it with `AStarGrid2D`.

mod shortcuts;

pub use shortcuts::shortcut;

use crate::convert::{Twin, cells, packed};
use crate::refusal::{Answer, report};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use parking_lot::Mutex;
use std::sync::Arc;
use wayfield_godot_common::astar_grid::{AStarGrid, Frame};
use wayfield_godot_common::invalid;

/// `AStarGrid2D`'s properties, methods and constants, on Wayfield.
///
/// Weights are rounded: by at most a 32nd, from 1/16, the least, to 1024, the greatest. A step always
/// costs its length times the weight, so `_compute_cost` and `_estimate_cost` are not called.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldAStarGrid2D {
    // Behind a lock of its own, so that `shortcuts` can reach it with no bind.
    grid: Arc<Mutex<AStarGrid>>,
    /// The cells. A change needs `update`.
    #[var(get, set)]
    region: PhantomVar<Rect2i>,
    /// The size of `region`. A change needs `update`.
    #[var(get, set)]
    size: PhantomVar<Vector2i>,
    /// Added to every position. A change needs `update`.
    #[var(get, set)]
    offset: PhantomVar<Vector2>,
    /// The size of a cell, for positions. A change needs `update`.
    #[var(get, set)]
    cell_size: PhantomVar<Vector2>,
    /// A `CellShape`, for positions. A change needs `update`.
    #[var(get, set)]
    cell_shape: PhantomVar<i64>,
    /// A `DiagonalMode`.
    #[var(get, set)]
    diagonal_mode: PhantomVar<i64>,
    /// Finds paths far sooner on large grids. Those that cost over 32 may then be a little costlier than the cheapest.
    #[var(get, set)]
    fast_mode: PhantomVar<bool>,
    /// Has no effect: weights always count, and a path has every cell.
    #[var(get = is_jumping_enabled, set)]
    jumping_enabled: PhantomVar<bool>,
    /// A `Heuristic`. Has no effect: a step costs its straight length.
    #[var(get, set)]
    default_compute_heuristic: PhantomVar<i64>,
    /// A `Heuristic`. Has no effect.
    #[var(get, set)]
    default_estimate_heuristic: PhantomVar<i64>,
    unused: Mutex<Unused>,
}

/// The settings that only read back.
#[derive(Default)]
struct Unused {
    jumping_enabled: bool,
    compute_heuristic: i64,
    estimate_heuristic: i64,
}

/// Each enumeration's name, the prefix of its constants, and those in order.
const ENUMS: [(&str, &str, &[&str]); 3] = [
    ("Heuristic", "HEURISTIC", &["EUCLIDEAN", "MANHATTAN", "OCTILE", "CHEBYSHEV", "MAX"]),
    (
        "DiagonalMode",
        "DIAGONAL_MODE",
        &["ALWAYS", "NEVER", "AT_LEAST_ONE_WALKABLE", "ONLY_IF_NO_OBSTACLES", "MAX"],
    ),
    ("CellShape", "CELL_SHAPE", &["SQUARE", "ISOMETRIC_RIGHT", "ISOMETRIC_DOWN", "MAX"]),
];

/// Gives the class its constants, once it is registered. `#[constant]` cannot put them in enumerations.
pub fn register_enums() {
    for (name, prefix, names) in ENUMS {
        let constant = |(value, name)| IntegerConstant::new(&format!("{prefix}_{name}"), value);
        let enumerators = names.iter().enumerate().map(constant).collect();
        let kind = ConstantKind::Enum { name: name.into(), enumerators };
        ExportConstant::new(WayfieldAStarGrid2D::class_id(), kind).register();
    }
}

fn heuristic(number: i64) -> Option<i64> {
    let out_of_range = || invalid(format!("the heuristic is {number}; it must be from 0 to 3"));
    report((0..4).contains(&number).then_some(number).ok_or_else(out_of_range))
}

impl WayfieldAStarGrid2D {
    fn set_frame(&self, change: impl FnOnce(&mut Frame)) {
        let outcome = self.grid.lock().set_frame(change);
        report(outcome);
    }
}

#[godot_api]
impl WayfieldAStarGrid2D {
    #[func]
    fn get_region(&self) -> Rect2i {
        self.grid.lock().frame().region.twin()
    }

    #[func]
    fn set_region(&self, region: Rect2i) {
        self.set_frame(|frame| frame.region = region.twin());
    }

    #[func]
    fn get_size(&self) -> Vector2i {
        self.get_region().size
    }

    #[func]
    fn set_size(&self, size: Vector2i) {
        self.set_frame(|frame| (frame.region.width, frame.region.height) = (size.x, size.y));
    }

    #[func]
    fn get_offset(&self) -> Vector2 {
        self.grid.lock().frame().offset.twin()
    }

    #[func]
    fn set_offset(&self, offset: Vector2) {
        self.set_frame(|frame| frame.offset = offset.twin());
    }

    #[func]
    fn get_cell_size(&self) -> Vector2 {
        self.grid.lock().frame().cell_size.twin()
    }

    #[func]
    fn set_cell_size(&self, cell_size: Vector2) {
        self.set_frame(|frame| frame.cell_size = cell_size.twin());
    }

    #[func]
    fn get_cell_shape(&self) -> i64 {
        self.grid.lock().frame().cell_shape
    }

    #[func]
    fn set_cell_shape(&self, cell_shape: i64) {
        self.set_frame(|frame| frame.cell_shape = cell_shape);
    }

    #[func]
    fn get_diagonal_mode(&self) -> i64 {
        self.grid.lock().diagonal_mode()
    }

    #[func]
    fn set_diagonal_mode(&self, diagonal_mode: i64) {
        let outcome = self.grid.lock().set_diagonal_mode(diagonal_mode);
        report(outcome);
    }

    #[func]
    fn get_fast_mode(&self) -> bool {
        self.grid.lock().is_fast
    }

    #[func]
    fn set_fast_mode(&self, fast_mode: bool) {
        self.grid.lock().is_fast = fast_mode;
    }

    #[func]
    fn is_jumping_enabled(&self) -> bool {
        self.unused.lock().jumping_enabled
    }

    #[func]
    fn set_jumping_enabled(&self, enabled: bool) {
        self.unused.lock().jumping_enabled = enabled;
    }

    #[func]
    fn get_default_compute_heuristic(&self) -> i64 {
        self.unused.lock().compute_heuristic
    }

    #[func]
    fn set_default_compute_heuristic(&self, heuristic: i64) {
        if let Some(heuristic) = self::heuristic(heuristic) {
            self.unused.lock().compute_heuristic = heuristic;
        }
    }

    #[func]
    fn get_default_estimate_heuristic(&self) -> i64 {
        self.unused.lock().estimate_heuristic
    }

    #[func]
    fn set_default_estimate_heuristic(&self, heuristic: i64) {
        if let Some(heuristic) = self::heuristic(heuristic) {
            self.unused.lock().estimate_heuristic = heuristic;
        }
    }

    /// Whether the grid needs `update`.
    #[func]
    fn is_dirty(&self) -> bool {
        self.grid.lock().is_dirty()
    }

    /// If the region, offset, cell size or cell shape has changed, makes every point open with weight 1.
    #[func]
    fn update(&self) -> Answer {
        Ok(self.grid.lock().update()?)
    }

    /// Drops every point and empties the region.
    #[func]
    fn clear(&self) {
        self.grid.lock().clear();
    }

    /// Whether a point is in the region.
    #[func]
    fn is_in_bounds(&self, x: i32, y: i32) -> bool {
        self.is_in_boundsv(Vector2i::new(x, y))
    }

    /// Whether a point is in the region.
    #[func]
    fn is_in_boundsv(&self, id: Vector2i) -> bool {
        self.grid.lock().frame().region.contains(id.twin())
    }

    /// Whether a point is solid.
    #[func]
    fn is_point_solid(&self, id: Vector2i) -> Answer<bool> {
        Ok(self.grid.lock().is_solid(id.twin())?)
    }

    /// Makes a point solid or open. It keeps its weight.
    #[func]
    fn set_point_solid(&self, id: Vector2i, #[opt(default = true)] solid: bool) -> Answer {
        Ok(self.grid.lock().set_solid(id.twin(), solid)?)
    }

    /// `set_point_solid` for the part of a rectangle that is in the region.
    #[func]
    fn fill_solid_region(&self, region: Rect2i, #[opt(default = true)] solid: bool) -> Answer {
        Ok(self.grid.lock().fill_solid(region.twin(), solid)?)
    }

    /// The weight that a point was given; 0 if the call is refused, as in `AStarGrid2D`.
    #[func]
    fn get_point_weight_scale(&self, id: Vector2i) -> f64 {
        let weight = self.grid.lock().weight(id.twin());
        report(weight).map_or(0.0, f64::from)
    }

    /// Sets what the length of a step into a point is multiplied by.
    #[func]
    fn set_point_weight_scale(&self, id: Vector2i, weight_scale: f32) -> Answer {
        Ok(self.grid.lock().set_weight(id.twin(), weight_scale)?)
    }

    /// `set_point_weight_scale` for the part of a rectangle that is in the region.
    #[func]
    fn fill_weight_scale_region(&self, region: Rect2i, weight_scale: f32) -> Answer {
        Ok(self.grid.lock().fill_weight(region.twin(), weight_scale)?)
    }

    /// The corner of a square cell, or the centre of an isometric one.
    #[func]
    fn get_point_position(&self, id: Vector2i) -> Answer<Vector2> {
        Ok(self.grid.lock().position(id.twin())?.twin())
    }

    /// The `id`, `position`, `solid` and `weight_scale` of each point of a rectangle that is in the region.
    #[func]
    fn get_point_data_in_region(&self, region: Rect2i) -> Answer<Array<VarDictionary>> {
        let grid = self.grid.lock();
        let describe = |cell: wayfield::Cell| {
            Ok(vdict! {
                "id" => cell.twin(), "position" => grid.position(cell)?.twin(), "solid" => grid.is_solid(cell)?,
                "weight_scale" => grid.weight(cell)?,
            })
        };
        grid.clip(region.twin())?.cells().map(describe).collect()
    }

    /// The points of a cheapest path, both ends included; empty if there is none, or if the start is solid. With
    /// `allow_partial_path`, a path to a point that cannot be reached leads as near as it can.
    #[func]
    fn get_id_path(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Answer<Array<Vector2i>> {
        Ok(cells(self.grid.lock().path(from_id.twin(), to_id.twin(), allow_partial_path)?))
    }

    /// The position of each point of `get_id_path`.
    #[func]
    fn get_point_path(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Answer<PackedVector2Array> {
        let mut grid = self.grid.lock();
        let frame = grid.frame();
        let cells = grid.path(from_id.twin(), to_id.twin(), allow_partial_path)?;
        Ok(packed(cells.map(|cell| frame.position(cell))))
    }
}
