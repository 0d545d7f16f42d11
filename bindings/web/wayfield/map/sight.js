import * as abi from "../abi.js";
import { boolean, requireOneEach } from "../codecs.js";
import { MapPlacement } from "./placement.js";
/** @import * as Types from "../types.js" */

/** The part of a WayfieldMap that tests straight lines: line of sight, and raycasts. */
export class MapSight extends MapPlacement {
  /**
   * Whether a profile can go straight from the centre of one cell to the centre of another.
   * @param {Types.Cell} from
   * @param {Types.Cell} to
   * @param {number} [profile]
   */
  seesCell(from, to, profile = 0) {
    const native = this._native;
    return native.result(boolean, (out) =>
      native.calls.wf_map_sees_cell(
        this,
        profile,
        native.put(abi.Cell, from, "from"),
        native.put(abi.Cell, to, "to"),
        out,
      ),
    );
  }

  /**
   * `seesCell` for each pair.
   * @param {readonly Types.Cell[]} from
   * @param {readonly Types.Cell[]} to
   * @param {number} [profile]
   */
  seesCells(from, to, profile = 0) {
    const native = this._native;
    requireOneEach("to", to, from);
    return native.results(boolean, from.length, (out) =>
      native.calls.wf_map_sees_cells(
        this,
        profile,
        native.putAll(abi.Cell, from, "from"),
        native.putAll(abi.Cell, to, "to"),
        from.length,
        out,
      ),
    );
  }

  /**
   * Whether a profile can go straight from one world position to another.
   * @param {Types.Point} from
   * @param {Types.Point} to
   * @param {number} [profile]
   * @param {number} [floor]
   */
  seesPoint(from, to, profile = 0, floor = 0) {
    const native = this._native;
    return native.result(boolean, (out) =>
      native.calls.wf_map_sees_point(
        this,
        profile,
        floor,
        native.put(abi.Point, from, "from"),
        native.put(abi.Point, to, "to"),
        out,
      ),
    );
  }

  /**
   * `seesPoint` for each pair.
   * @param {readonly Types.Point[]} from
   * @param {readonly Types.Point[]} to
   * @param {number} [profile]
   * @param {number} [floor]
   */
  seesPoints(from, to, profile = 0, floor = 0) {
    const native = this._native;
    requireOneEach("to", to, from);
    return native.results(boolean, from.length, (out) =>
      native.calls.wf_map_sees_points(
        this,
        profile,
        floor,
        native.putAll(abi.Point, from, "from"),
        native.putAll(abi.Point, to, "to"),
        from.length,
        out,
      ),
    );
  }

  /**
   * The first thing that stops a profile on the line between two world positions.
   * @param {Types.Point} from
   * @param {Types.Point} to
   * @param {number} [profile]
   * @param {number} [floor]
   */
  castRay(from, to, profile = 0, floor = 0) {
    const native = this._native;
    return native.result(abi.RayHit, (out) =>
      native.calls.wf_map_cast_ray(
        this,
        profile,
        floor,
        native.put(abi.Point, from, "from"),
        native.put(abi.Point, to, "to"),
        out,
      ),
    );
  }

  /**
   * `castRay` for each pair.
   * @param {readonly Types.Point[]} from
   * @param {readonly Types.Point[]} to
   * @param {number} [profile]
   * @param {number} [floor]
   */
  castRays(from, to, profile = 0, floor = 0) {
    const native = this._native;
    requireOneEach("to", to, from);
    return native.results(abi.RayHit, from.length, (out) =>
      native.calls.wf_map_cast_rays(
        this,
        profile,
        floor,
        native.putAll(abi.Point, from, "from"),
        native.putAll(abi.Point, to, "to"),
        from.length,
        out,
      ),
    );
  }
}
