import * as abi from "./abi.js";
import { uint32 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { WayfieldMap } from "./map.js" */
/** @import { WorldPath } from "./movement.js" */
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** Searches any map, and holds the last result. Having no path is an outcome, not an exception. */
export class Query extends Owner {
  /**
   * @internal
   * @param {Native} native
   */
  constructor(native) {
    super(native, native.calls.wf_query_create, native.calls.wf_query_destroy);
  }

  /**
   * Finds a path, by the request's `mode` or its classic `algorithm`.
   * @param {WayfieldMap} map
   * @param {Types.PathRequest} request
   */
  findPath(map, request) {
    const native = this._native;
    return native.result(abi.PathInfo, (out) =>
      native.calls.wf_find_path(this, map, native.put(abi.PathRequest, request, "request"), out),
    );
  }

  /**
   * The answers for the `most` goals of a request that are cheapest to reach, in that order.
   * @param {WayfieldMap} map
   * @param {Types.PathRequest} request
   * @param {number} most
   */
  findNearestGoals(map, request, most) {
    const native = this._native;
    let found = 0;
    const infos = native.results(abi.PathInfo, most, (out) => {
      const raw = native.put(abi.PathRequest, request, "request");
      found = native.result(uint32, (count) =>
        native.calls.wf_find_nearest_goals(this, map, raw, most, out, abi.PathInfo.size, count),
      );
    });
    return infos.slice(0, found);
  }

  /**
   * Makes one answer of the last `findNearestGoals` the last path.
   * @param {number} index
   */
  select(index) {
    this._native.calls.wf_query_select(this, index);
  }

  /**
   * Searches between two world positions, and makes `path` the smoothed result.
   * @param {WayfieldMap} map
   * @param {Types.SmoothRequest} request
   * @param {WorldPath} path
   */
  findSmoothPath(map, request, path) {
    const native = this._native;
    return native.result(abi.PathInfo, (out) =>
      native.calls.wf_find_smooth_path(this, map, native.put(abi.SmoothRequest, request, "request"), path, out),
    );
  }

  /**
   * Finds the cells within a budget.
   * @param {WayfieldMap} map
   * @param {Types.RangeRequest} request
   */
  findRange(map, request) {
    const native = this._native;
    return native.result(abi.RangeInfo, (out) =>
      native.calls.wf_find_range(this, map, native.put(abi.RangeRequest, request, "request"), out),
    );
  }

  /** Every cell of the last path, both ends included. */
  cells() {
    const native = this._native;
    return native.list(abi.Cell, (...list) => native.calls.wf_query_cells(this, ...list));
  }

  /** The cells where the last path starts, turns and ends. */
  turningPoints() {
    const native = this._native;
    return native.list(abi.Cell, (...list) => native.calls.wf_query_turning_points(this, ...list));
  }

  /** The world position of the body's centre on every cell of the last path. */
  positions() {
    const native = this._native;
    return native.list(abi.Point, (...list) => native.calls.wf_query_positions(this, ...list));
  }

  /** The links that the last path takes. */
  links() {
    const native = this._native;
    return native.list(abi.PathLink, (...list) => native.calls.wf_query_links(this, ...list));
  }

  /** The cells of the last range, cheapest first. */
  range() {
    const native = this._native;
    return native.list(abi.RangeCell, (...list) => native.calls.wf_query_range(this, ...list));
  }

  /**
   * Finds a field of view, and gives its number of cells. The query keeps its last path or range.
   * @param {WayfieldMap} map
   * @param {Types.Viewer} viewer
   * @param {Types.SightDesc} [sight]
   */
  findView(map, viewer, sight = {}) {
    const native = this._native;
    return native.result(uint32, (out) => {
      const rules = native.put(abi.SightDesc, sight, "sight");
      native.calls.wf_find_view(this, map, rules, native.put(abi.Viewer, viewer, "viewer"), out);
    });
  }

  /** The cells of the last field of view, row by row. */
  view() {
    const native = this._native;
    return native.list(abi.Cell, (...list) => native.calls.wf_query_view(this, ...list));
  }

  /**
   * The cells of the last range from which a target is in reach and in the field of view.
   * @param {WayfieldMap} map
   * @param {Types.Attack} attack
   * @param {Types.SightDesc} [sight]
   */
  attackCells(map, attack, sight = {}) {
    const native = this._native;
    return native.scope(() => {
      const [rules, raw] = [native.put(abi.SightDesc, sight, "sight"), native.put(abi.Attack, attack, "attack")];
      return native.list(abi.RangeCell, (...list) =>
        native.calls.wf_query_attack_cells(this, map, rules, raw, ...list),
      );
    });
  }

  /** The cells that the last search expanded, in order, if its request had `recordVisited`. */
  visitedCells() {
    const native = this._native;
    return native.list(abi.Cell, (...list) => native.calls.wf_query_visited_cells(this, ...list));
  }
}
