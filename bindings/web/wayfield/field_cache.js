import * as abi from "./abi.js";
import { Owner } from "./owner.js";
/** @import { WayfieldMap } from "./map.js" */
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** Flow fields by their goal, which are made and updated as needed. Past its budget, the least recently used go. */
export class FieldCache extends Owner {
  /**
   * @internal
   * @param {Native} native
   * @param {(address: number) => void} create
   */
  constructor(native, create) {
    super(native, create, native.calls.wf_field_cache_destroy);
  }

  /** What it holds, and has done. */
  getInfo() {
    const native = this._native;
    return native.result(abi.FieldCacheInfo, (out) => native.calls.wf_field_cache_get_info(this, out));
  }

  /**
   * Changes the budget, and drops fields until they are within it.
   * @param {number} bytes
   */
  setBudget(bytes) {
    this._native.calls.wf_field_cache_set_budget(this, bytes);
  }

  /**
   * The advice of a key's field for a unit at each world position.
   * @param {WayfieldMap} map
   * @param {Types.FieldKey} key
   * @param {readonly Types.Point[]} positions
   * @param {number} [floor]
   */
  samples(map, key, positions, floor = 0) {
    const native = this._native;
    return native.results(abi.FlowSample, positions.length, (out) =>
      native.calls.wf_field_cache_samples(
        this,
        map,
        native.put(abi.FieldKey, key, "key"),
        floor,
        native.putAll(abi.Point, positions, "positions"),
        positions.length,
        out,
      ),
    );
  }

  /**
   * `samples` for 3D points of a level.
   * @param {WayfieldMap} map
   * @param {Types.FieldKey} key
   * @param {readonly Types.Point3[]} points
   */
  samples3d(map, key, points) {
    const native = this._native;
    return native.results(abi.FlowSample, points.length, (out) =>
      native.calls.wf_field_cache_samples_3d(
        this,
        map,
        native.put(abi.FieldKey, key, "key"),
        native.putAll(abi.Point3, points, "points"),
        points.length,
        out,
      ),
    );
  }

  /**
   * The next cell of a cheapest route from each cell, by a key's field.
   * @param {WayfieldMap} map
   * @param {Types.FieldKey} key
   * @param {readonly Types.Cell[]} cells
   */
  nextCells(map, key, cells) {
    const native = this._native;
    return native.results(abi.Cell, cells.length, (out) =>
      native.calls.wf_field_cache_next_cells(
        this,
        map,
        native.put(abi.FieldKey, key, "key"),
        native.putAll(abi.Cell, cells, "cells"),
        cells.length,
        out,
      ),
    );
  }
}
