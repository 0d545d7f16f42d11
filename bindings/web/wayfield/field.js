import * as abi from "./abi.js";
import { amount, areaOf, boolean, float64 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { InfluenceLayer } from "./influence.js" */
/** @import { WayfieldMap } from "./map.js" */
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** The cheapest route from every cell to some goals, for any number of units to follow. */
export class FlowField extends Owner {
  /**
   * @internal
   * @param {Native} native
   * @param {(address: number) => void} create
   */
  constructor(native, create) {
    super(native, create, native.calls.wf_field_destroy);
  }

  /** What it covers and shows. */
  getInfo() {
    const native = this._native;
    return native.result(abi.FieldInfo, (out) => native.calls.wf_field_get_info(this, out));
  }

  /**
   * Catches up with its map, repairing only what the edits reached.
   * @param {WayfieldMap} map
   */
  update(map) {
    this._native.calls.wf_field_update(this, map);
  }

  /**
   * The cost from a cell to a goal; Infinity if there is no route.
   * @param {Types.Cell} cell
   */
  cost(cell) {
    const native = this._native;
    return native.result(float64, (out) => native.calls.wf_field_cost(this, native.put(abi.Cell, cell, "cell"), out));
  }

  /**
   * The advice for a unit at a world position.
   * @param {Types.Point} position
   * @param {number} [floor]
   */
  sample(position, floor = 0) {
    const native = this._native;
    return native.result(abi.FlowSample, (out) =>
      native.calls.wf_field_sample(this, floor, native.put(abi.Point, position, "position"), out),
    );
  }

  /**
   * The cost of each cell of its bounds, row by row.
   * @param {Float32Array} [into]
   */
  costs(into) {
    const native = this._native;
    const { width, height } = this.getInfo().bounds;
    const count = width * height;
    return native.numbers(Float32Array, count, into, (out) => native.calls.wf_field_costs(this, out, count));
  }

  /**
   * The world direction in each cell of its bounds, as x and y in turn.
   * @param {Float32Array} [into]
   */
  directions(into) {
    const native = this._native;
    const { width, height } = this.getInfo().bounds;
    const count = width * height;
    return native.numbers(Float32Array, 2 * count, into, (out) => native.calls.wf_field_directions(this, out, count));
  }

  /**
   * `costs` for a rectangle inside its bounds.
   * @param {Types.Rect} rect
   * @param {Float32Array} [into]
   */
  costsIn(rect, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Float32Array, count, into, (out) =>
      native.calls.wf_field_costs_in(this, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * `directions` for a rectangle inside its bounds.
   * @param {Types.Rect} rect
   * @param {Float32Array} [into]
   */
  directionsIn(rect, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Float32Array, 2 * count, into, (out) =>
      native.calls.wf_field_directions_in(this, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * `sample` for each position.
   * @param {readonly Types.Point[]} positions
   * @param {number} [floor]
   */
  samples(positions, floor = 0) {
    const native = this._native;
    return native.results(abi.FlowSample, positions.length, (out) =>
      native.calls.wf_field_samples(
        this,
        floor,
        native.putAll(abi.Point, positions, "positions"),
        positions.length,
        out,
      ),
    );
  }

  /**
   * `samples` for 3D points of a level.
   * @param {readonly Types.Point3[]} points
   */
  samples3d(points) {
    const native = this._native;
    return native.results(abi.FlowSample, points.length, (out) =>
      native.calls.wf_field_samples_3d(this, native.putAll(abi.Point3, points, "points"), points.length, out),
    );
  }

  /**
   * The next cell of a cheapest route; the cell itself where the route ends, or there is none.
   * @param {Types.Cell} cell
   */
  next(cell) {
    const native = this._native;
    return native.result(abi.Cell, (out) => native.calls.wf_field_next(this, native.put(abi.Cell, cell, "cell"), out));
  }

  /** @param {readonly Types.Cell[]} cells */
  nextCells(cells) {
    const native = this._native;
    return native.results(abi.Cell, cells.length, (out) =>
      native.calls.wf_field_next_cells(this, native.putAll(abi.Cell, cells, "cells"), cells.length, out),
    );
  }

  /**
   * Whether its map has been edited since it was made or updated.
   * @param {WayfieldMap} map
   */
  isStale(map) {
    const native = this._native;
    return native.result(boolean, (out) => native.calls.wf_field_is_stale(this, map, out));
  }

  /**
   * Catches up with its map, and takes the extra costs that a layer gives now; null takes them away.
   * @param {WayfieldMap} map
   * @param {InfluenceLayer | null} influence
   * @param {number} [scale]
   */
  setInfluence(map, influence, scale = 1) {
    const native = this._native;
    native.calls.wf_field_set_influence(this, map, influence ?? native.none, scale);
  }

  bytesInUse() {
    const native = this._native;
    return native.result(amount, (out) => native.calls.wf_field_bytes_in_use(this, out));
  }
}
