import * as abi from "../abi.js";
import { uint32 } from "../codecs.js";
import { Owner } from "../owner.js";
/** @import * as Types from "../types.js" */

/** The part of a WayfieldMap that places its cells in the world. */
export class MapSpace extends Owner {
  /** Its bounds, tiling, revision and number of floors. */
  getInfo() {
    const native = this._native;
    return native.result(abi.MapInfo, (out) => native.calls.wf_map_get_info(this, out));
  }

  /**
   * How a floor is placed in the world, as it was given.
   * @param {number} [floor]
   */
  getLayout(floor = 0) {
    const native = this._native;
    return native.result(abi.Layout, (out) => native.calls.wf_map_get_layout(this, floor, out));
  }

  /**
   * Moves or rescales a floor in the world. Cells keep what they hold.
   * @param {Types.Layout} layout
   * @param {number} [floor]
   */
  setLayout(layout, floor = 0) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_set_layout(this, floor, native.put(abi.Layout, layout, "layout")));
  }

  /**
   * Moves the map over the world by whole cells. Those that come in get `terrain`.
   * @param {number} columns
   * @param {number} rows
   * @param {number} terrain
   */
  scroll(columns, rows, terrain) {
    this._native.calls.wf_map_scroll(this, columns, rows, terrain);
  }

  /**
   * Grows, shrinks or moves its bounds. Cells keep their coordinates, and those that come in get `terrain`.
   * @param {Types.Rect} bounds
   * @param {number} terrain
   */
  resize(bounds, terrain) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_resize(this, native.put(abi.Rect, bounds, "bounds"), terrain));
  }

  /**
   * Makes a rectangle of the map a floor, and gives its number.
   * @param {Types.Rect} rect
   * @param {Types.Layout} [layout]
   */
  addFloor(rect, layout = {}) {
    const native = this._native;
    return native.result(uint32, (out) =>
      native.calls.wf_map_add_floor(
        this,
        native.put(abi.Rect, rect, "rect"),
        native.put(abi.Layout, layout, "layout"),
        out,
      ),
    );
  }

  /** @param {number} floor */
  getFloorBounds(floor) {
    const native = this._native;
    return native.result(abi.Rect, (out) => native.calls.wf_map_get_floor_bounds(this, floor, out));
  }

  /** @param {Types.Cell} cell */
  getFloorAt(cell) {
    const native = this._native;
    return native.result(uint32, (out) =>
      native.calls.wf_map_get_floor_at(this, native.put(abi.Cell, cell, "cell"), out),
    );
  }

  /**
   * The cell under a world position. It may be off the map.
   * @param {Types.Point} point
   * @param {number} [floor]
   */
  worldToCell(point, floor = 0) {
    const native = this._native;
    return native.result(abi.Cell, (out) =>
      native.calls.wf_map_world_to_cell(this, floor, native.put(abi.Point, point, "point"), out),
    );
  }

  /**
   * The world position of a cell's centre.
   * @param {Types.Cell} cell
   */
  cellToWorld(cell) {
    const native = this._native;
    return native.result(abi.Point, (out) =>
      native.calls.wf_map_cell_to_world(this, native.put(abi.Cell, cell, "cell"), out),
    );
  }

  /**
   * @param {readonly Types.Point[]} points
   * @param {number} [floor]
   */
  worldToCells(points, floor = 0) {
    const native = this._native;
    return native.results(abi.Cell, points.length, (out) =>
      native.calls.wf_map_world_to_cells(this, floor, native.putAll(abi.Point, points, "points"), points.length, out),
    );
  }

  /** @param {readonly Types.Cell[]} cells */
  cellsToWorld(cells) {
    const native = this._native;
    return native.results(abi.Point, cells.length, (out) =>
      native.calls.wf_map_cells_to_world(this, native.putAll(abi.Cell, cells, "cells"), cells.length, out),
    );
  }

  /**
   * The cells that a shape covers, row by row.
   * @param {Types.Shape} shape
   */
  shapeCells(shape) {
    const native = this._native;
    return native.list(abi.Cell, (...list) =>
      native.calls.wf_map_shape_cells(this, native.put(abi.Shape, shape, "shape"), ...list),
    );
  }
}
