import * as abi from "./abi.js";
import { float64 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { WayfieldMap } from "./map.js" */
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** The cheapest route from every cell to some goals, for any number of units to follow. */
export class FlowField extends Owner {
  /**
   * @internal
   * @param {Native} native
   * @param {WayfieldMap} map
   * @param {Types.FieldDesc} desc
   */
  constructor(native, map, desc) {
    super(
      native,
      (out) => native.calls.wf_field_create(map, native.put(abi.FieldDesc, desc, "desc"), out),
      native.calls.wf_field_destroy,
    );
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
}
