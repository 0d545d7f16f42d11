import * as abi from "../abi.js";
import { areaOf, boolean, uint32 } from "../codecs.js";
import { MapSight } from "./sight.js";
/** @import * as Types from "../types.js" */

/** The part of a WayfieldMap that says where a profile can stand and go, without a search. */
export class MapAnalysis extends MapSight {
  /**
   * What a profile pays to enter each cell; Infinity where it cannot stand.
   * @param {Types.Rect} rect
   * @param {number} [profile]
   * @param {Float32Array} [into]
   */
  cellCosts(rect, profile = 0, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Float32Array, count, into, (out) =>
      native.calls.wf_map_cell_costs(this, profile, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * Whether there is any path, without a search.
   * @param {Types.Cell} from
   * @param {Types.Cell} to
   * @param {number} [profile]
   */
  isReachable(from, to, profile = 0) {
    const native = this._native;
    return native.result(boolean, (out) =>
      native.calls.wf_map_is_reachable(
        this,
        profile,
        native.put(abi.Cell, from, "from"),
        native.put(abi.Cell, to, "to"),
        out,
      ),
    );
  }

  /**
   * `isReachable` for each goal.
   * @param {Types.Cell} from
   * @param {readonly Types.Cell[]} goals
   * @param {number} [profile]
   */
  areReachable(from, goals, profile = 0) {
    const native = this._native;
    return native.results(boolean, goals.length, (out) =>
      native.calls.wf_map_are_reachable(
        this,
        profile,
        native.put(abi.Cell, from, "from"),
        native.putAll(abi.Cell, goals, "goals"),
        goals.length,
        out,
      ),
    );
  }

  /**
   * The number of the region (connected component) that holds a cell; 0 if the cell is blocked.
   * @param {Types.Cell} cell
   * @param {number} [profile]
   */
  cellRegion(cell, profile = 0) {
    const native = this._native;
    return native.result(uint32, (out) =>
      native.calls.wf_map_cell_region(this, profile, native.put(abi.Cell, cell, "cell"), out),
    );
  }

  /**
   * @param {Types.Rect} rect
   * @param {number} [profile]
   * @param {Uint32Array} [into]
   */
  cellRegions(rect, profile = 0, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Uint32Array, count, into, (out) =>
      native.calls.wf_map_cell_regions(this, profile, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * Every cell that can be reached from one, row by row. `within` limits the list, and not the paths.
   * @param {Types.Cell} from
   * @param {Types.Rect | null} [within]
   * @param {number} [profile]
   */
  floodFill(from, within, profile = 0) {
    const native = this._native;
    return native.list(abi.Cell, (...list) =>
      native.calls.wf_map_flood_fill(
        this,
        profile,
        native.put(abi.Cell, from, "from"),
        native.putIfGiven(abi.Rect, within, "within"),
        ...list,
      ),
    );
  }

  /**
   * For each cell of the map, the fewest steps from it to any goal, or NO_STEPS.
   * @param {readonly Types.Cell[]} goals
   * @param {number} [profile]
   * @param {Uint32Array} [into]
   */
  stepCounts(goals, profile = 0, into) {
    const native = this._native;
    const count = areaOf(this.getInfo().bounds);
    return native.numbers(Uint32Array, count, into, (out) =>
      native.calls.wf_map_step_counts(this, profile, native.putAll(abi.Cell, goals, "goals"), goals.length, out, count),
    );
  }

  /**
   * The open cell nearest to a target, or null if there is none.
   * @param {Types.Cell} target
   * @param {Types.Cell | null} [reachableFrom]
   * @param {number} [profile]
   * @param {number} [floor]
   */
  nearestOpenCell(target, reachableFrom, profile = 0, floor = 0) {
    const native = this._native;
    return native.resultIfFound(abi.Cell, (out, found) =>
      native.calls.wf_map_nearest_open_cell(
        this,
        profile,
        floor,
        native.put(abi.Cell, target, "target"),
        native.putIfGiven(abi.Cell, reachableFrom, "reachableFrom"),
        out,
        found,
      ),
    );
  }

  /**
   * The open cell that brings the body's centre nearest to a world position, or null if there is none.
   * @param {Types.Point} target
   * @param {Types.Cell | null} [reachableFrom]
   * @param {number} [profile]
   * @param {number} [floor]
   */
  nearestOpenCellToPoint(target, reachableFrom, profile = 0, floor = 0) {
    const native = this._native;
    return native.resultIfFound(abi.Cell, (out, found) =>
      native.calls.wf_map_nearest_open_cell_to_point(
        this,
        profile,
        floor,
        native.put(abi.Point, target, "target"),
        native.putIfGiven(abi.Cell, reachableFrom, "reachableFrom"),
        out,
        found,
      ),
    );
  }

  /**
   * Draws a cell that can be reached from one, or null if there is none. A seed always gives the same.
   * @param {Types.Cell} from
   * @param {bigint} seed
   * @param {Types.Rect | null} [within]
   * @param {number} [profile]
   */
  randomReachableCell(from, seed, within, profile = 0) {
    const native = this._native;
    return native.resultIfFound(abi.Cell, (out, found) =>
      native.calls.wf_map_random_reachable_cell(
        this,
        profile,
        native.put(abi.Cell, from, "from"),
        native.putIfGiven(abi.Rect, within, "within"),
        seed,
        out,
        found,
      ),
    );
  }

  /**
   * Draws cells that can be reached from one, or none if that is blocked. A seed always gives the same.
   * @param {Types.Cell} from
   * @param {number} count
   * @param {bigint} seed
   * @param {Types.Rect | null} [within]
   * @param {number} [profile]
   */
  randomReachableCells(from, count, seed, within, profile = 0) {
    const native = this._native;
    let found = false;
    const cells = native.results(abi.Cell, count, (out) => {
      found = native.result(boolean, (flag) =>
        native.calls.wf_map_random_reachable_cells(
          this,
          profile,
          native.put(abi.Cell, from, "from"),
          native.putIfGiven(abi.Rect, within, "within"),
          seed,
          count,
          out,
          flag,
        ),
      );
    });
    return found ? cells : [];
  }

  /**
   * The moves that a profile can make from a cell: its steps, then its links.
   * @param {Types.Cell} cell
   * @param {number} [profile]
   */
  neighbours(cell, profile = 0) {
    const native = this._native;
    return native.list(abi.Neighbour, (...list) =>
      native.calls.wf_map_neighbours(this, profile, native.put(abi.Cell, cell, "cell"), ...list),
    );
  }

  /**
   * The largest body size, up to 16, with which a profile could stand on a cell; 0 if it is blocked.
   * @param {Types.Cell} cell
   * @param {number} [profile]
   */
  cellClearance(cell, profile = 0) {
    const native = this._native;
    return native.result(uint32, (out) =>
      native.calls.wf_map_cell_clearance(this, profile, native.put(abi.Cell, cell, "cell"), out),
    );
  }

  /**
   * @param {Types.Rect} rect
   * @param {number} [profile]
   * @param {Uint8Array} [into]
   */
  cellClearances(rect, profile = 0, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Uint8Array, count, into, (out) =>
      native.calls.wf_map_cell_clearances(this, profile, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * The passages of up to `maxWidth` cells that open out on both sides. It looks at the whole map.
   * @param {number} maxWidth
   * @param {number} [profile]
   */
  chokePoints(maxWidth, profile = 0) {
    const native = this._native;
    return native.list(abi.ChokePoint, (...list) => native.calls.wf_map_choke_points(this, profile, maxWidth, ...list));
  }

  /**
   * How many of a stored path's cells can still be followed, from the first.
   * @param {readonly Types.Cell[]} cells
   * @param {number} [profile]
   */
  checkCells(cells, profile = 0) {
    const native = this._native;
    return native.result(uint32, (out) =>
      native.calls.wf_map_check_cells(this, profile, native.putAll(abi.Cell, cells, "cells"), cells.length, out),
    );
  }
}
