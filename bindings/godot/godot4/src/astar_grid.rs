//! `WayfieldAStarGrid2D`. A test in `wayfield_godot_common` checks its members against `AStarGrid2D`'s.

use crate::convert::{Twin, array, packed};
use crate::refusal::{Answer, report};
use godot::prelude::*;
use wayfield_godot_common::astar_grid::{AStarGrid, Frame};

/// `AStarGrid2D`'s properties and methods, on Wayfield. It takes that class's constants.
///
/// Weights are rounded: by at most a 32nd, from 1/16, the least, to 1024, the greatest. A step always
/// costs its length times the weight, so `_compute_cost` and `_estimate_cost` are not called.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct WayfieldAStarGrid2D {
    grid: AStarGrid,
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
    /// An `AStarGrid2D.CellShape`, for positions. A change needs `update`.
    #[var(get, set)]
    cell_shape: PhantomVar<i64>,
    /// An `AStarGrid2D.DiagonalMode`.
    #[var(get, set)]
    diagonal_mode: PhantomVar<i64>,
    /// Finds paths far sooner on large grids. Those that cost over 32 may then be a little costlier than the cheapest.
    #[var(get, set)]
    fast_mode: PhantomVar<bool>,
    /// Has no effect: weights always count, and a path has every cell.
    #[var(get = is_jumping_enabled)]
    jumping_enabled: bool,
    /// Has no effect: a step costs its straight length.
    #[var]
    default_compute_heuristic: i64,
    /// Has no effect.
    #[var]
    default_estimate_heuristic: i64,
}

impl WayfieldAStarGrid2D {
    fn set_frame(&mut self, change: impl FnOnce(&mut Frame)) {
        report(self.grid.set_frame(change));
    }
}

#[godot_api]
impl WayfieldAStarGrid2D {
    #[func]
    fn get_region(&self) -> Rect2i {
        self.grid.frame().region.twin()
    }

    #[func]
    fn set_region(&mut self, region: Rect2i) {
        self.set_frame(|frame| frame.region = region.twin());
    }

    #[func]
    fn get_size(&self) -> Vector2i {
        self.get_region().size
    }

    #[func]
    fn set_size(&mut self, size: Vector2i) {
        self.set_region(Rect2i::new(self.get_region().position, size));
    }

    #[func]
    fn get_offset(&self) -> Vector2 {
        self.grid.frame().offset.twin()
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        self.set_frame(|frame| frame.offset = offset.twin());
    }

    #[func]
    fn get_cell_size(&self) -> Vector2 {
        self.grid.frame().cell_size.twin()
    }

    #[func]
    fn set_cell_size(&mut self, cell_size: Vector2) {
        self.set_frame(|frame| frame.cell_size = cell_size.twin());
    }

    #[func]
    fn get_cell_shape(&self) -> i64 {
        self.grid.frame().cell_shape
    }

    #[func]
    fn set_cell_shape(&mut self, cell_shape: i64) {
        self.set_frame(|frame| frame.cell_shape = cell_shape);
    }

    #[func]
    fn get_diagonal_mode(&self) -> i64 {
        self.grid.diagonal_mode()
    }

    #[func]
    fn set_diagonal_mode(&mut self, diagonal_mode: i64) {
        report(self.grid.set_diagonal_mode(diagonal_mode));
    }

    #[func]
    fn get_fast_mode(&self) -> bool {
        self.grid.is_fast
    }

    #[func]
    fn set_fast_mode(&mut self, fast_mode: bool) {
        self.grid.is_fast = fast_mode;
    }

    #[func]
    fn is_jumping_enabled(&self) -> bool {
        self.jumping_enabled
    }

    /// Whether the grid needs `update`.
    #[func]
    fn is_dirty(&self) -> bool {
        self.grid.is_dirty()
    }

    /// If the region, offset, cell size or cell shape has changed, makes every point open with weight 1.
    #[func]
    fn update(&mut self) -> Answer {
        Ok(self.grid.update()?)
    }

    /// Drops every point and empties the region.
    #[func]
    fn clear(&mut self) {
        self.grid.clear();
    }

    /// Whether a point is in the region.
    #[func]
    fn is_in_bounds(&self, x: i32, y: i32) -> bool {
        self.is_in_boundsv(Vector2i::new(x, y))
    }

    /// Whether a point is in the region.
    #[func]
    fn is_in_boundsv(&self, id: Vector2i) -> bool {
        self.grid.frame().region.contains(id.twin())
    }

    /// Whether a point is solid.
    #[func]
    fn is_point_solid(&self, id: Vector2i) -> Answer<bool> {
        Ok(self.grid.is_solid(id.twin())?)
    }

    /// Makes a point solid or open. It keeps its weight.
    #[func]
    fn set_point_solid(&mut self, id: Vector2i, #[opt(default = true)] solid: bool) -> Answer {
        Ok(self.grid.set_solid(id.twin(), solid)?)
    }

    /// `set_point_solid` for the part of a rectangle that is in the region.
    #[func]
    fn fill_solid_region(&mut self, region: Rect2i, #[opt(default = true)] solid: bool) -> Answer {
        Ok(self.grid.fill_solid(region.twin(), solid)?)
    }

    /// The weight that a point was given.
    #[func]
    fn get_point_weight_scale(&self, id: Vector2i) -> Answer<f64> {
        Ok(self.grid.weight(id.twin())?.into())
    }

    /// Sets what the length of a step into a point is multiplied by.
    #[func]
    fn set_point_weight_scale(&mut self, id: Vector2i, weight_scale: f32) -> Answer {
        Ok(self.grid.set_weight(id.twin(), weight_scale)?)
    }

    /// `set_point_weight_scale` for the part of a rectangle that is in the region.
    #[func]
    fn fill_weight_scale_region(&mut self, region: Rect2i, weight_scale: f32) -> Answer {
        Ok(self.grid.fill_weight(region.twin(), weight_scale)?)
    }

    /// The corner of a square cell, or the centre of an isometric one.
    #[func]
    fn get_point_position(&self, id: Vector2i) -> Answer<Vector2> {
        Ok(self.grid.position(id.twin())?.twin())
    }

    /// The `id`, `position`, `solid` and `weight_scale` of each point of a rectangle that is in the region.
    #[func]
    fn get_point_data_in_region(&self, region: Rect2i) -> Answer<Array<VarDictionary>> {
        let grid = &self.grid;
        let describe = |cell: wayfield::Cell| {
            Ok(vdict! {
                "id" => cell.twin(), "position" => grid.position(cell)?.twin(), "solid" => grid.is_solid(cell)?,
                "weight_scale" => grid.weight(cell)?,
            })
        };
        grid.clip(region.twin())?.cells().map(describe).collect()
    }

    /// The points of a cheapest path, both ends included; empty if there is none. With `allow_partial_path`, a path
    /// to a point that cannot be reached leads as near as it can.
    #[func]
    fn get_id_path(
        &mut self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Answer<Array<Vector2i>> {
        Ok(array(self.grid.path(from_id.twin(), to_id.twin(), allow_partial_path)?))
    }

    /// The position of each point of `get_id_path`.
    #[func]
    fn get_point_path(
        &mut self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Answer<PackedVector2Array> {
        let frame = self.grid.frame();
        let cells = self.grid.path(from_id.twin(), to_id.twin(), allow_partial_path)?;
        Ok(packed(cells.map(|cell| frame.position(cell))))
    }
}
