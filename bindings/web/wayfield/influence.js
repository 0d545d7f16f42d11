import * as abi from "./abi.js";
import { Owner } from "./owner.js";
/** @import { WayfieldMap } from "./map.js" */
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** A number for each cell of a map, such as danger. A path request or a field can add it to its costs. */
export class InfluenceLayer extends Owner {
  #cellCount;

  /**
   * @internal
   * @param {Native} native
   * @param {WayfieldMap} map
   */
  constructor(native, map) {
    super(native, (out) => native.calls.wf_influence_create(map, out), native.calls.wf_influence_destroy);
    const { width, height } = map.getInfo().bounds;
    this.#cellCount = width * height;
  }

  /**
   * @param {number} value
   * @param {Types.Rect} [rect] By default, the whole layer.
   */
  fill(value, rect) {
    const native = this._native;
    native.scope(() => native.calls.wf_influence_fill(this, native.putIfGiven(abi.Rect, rect, "rect"), value));
  }

  /**
   * Blends in sources, whose reach walls stop unless the profile is IGNORE_WALLS.
   * @param {WayfieldMap} map
   * @param {readonly Types.InfluenceSource[]} sources
   * @param {Types.Falloff} [falloff]
   * @param {Types.Blend} [blend]
   * @param {number} [profile]
   */
  stamp(map, sources, falloff = "linear", blend = "add", profile = 0) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_influence_stamp(
        this,
        map,
        profile,
        falloff,
        blend,
        native.putAll(abi.InfluenceSource, sources, "sources"),
        sources.length,
      ),
    );
  }

  /**
   * Multiplies every value. A factor below 1, each tick, makes the layer decay.
   * @param {number} factor
   */
  scale(factor) {
    this._native.calls.wf_influence_scale(this, factor);
  }

  /**
   * Every value, row by row.
   * @param {Float32Array} [into]
   */
  getValues(into) {
    const native = this._native;
    const count = this.#cellCount;
    return native.numbers(Float32Array, count, into, (out) =>
      native.calls.wf_influence_get_values(this, 0, out, count),
    );
  }
}
