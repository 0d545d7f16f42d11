import * as abi from "../abi.js";
import { areaOf, boolean, uint64, uint8 } from "../codecs.js";
import { MapObjects } from "./objects.js";
/** @import * as Types from "../types.js" */

/** The part of a WayfieldMap that holds task grids, and finds where buildings fit on them. */
export class MapPlacement extends MapObjects {
  /**
   * Adds a task grid with every tile marked 0, and gives its id.
   * @param {Types.TaskGridDesc} [desc]
   */
  addTaskGrid(desc = {}) {
    const native = this._native;
    return native.result(uint64, (out) =>
      native.calls.wf_map_add_task_grid(this, native.put(abi.TaskGridDesc, desc, "desc"), out),
    );
  }

  /** @param {bigint} grid */
  removeTaskGrid(grid) {
    this._native.calls.wf_map_remove_task_grid(this, grid);
  }

  /** @param {bigint} grid */
  getTaskGridInfo(grid) {
    const native = this._native;
    return native.result(abi.TaskGridInfo, (out) => native.calls.wf_map_get_task_grid_info(this, grid, out));
  }

  /** The ids of its task grids, in order of `userId` and then of all else that they hold. */
  getTaskGrids() {
    const native = this._native;
    return native.list(uint64, (...list) => native.calls.wf_map_get_task_grids(this, ...list));
  }

  /**
   * Takes the bits in `clear` from every tile of a rectangle, then gives it those in `add`.
   * @param {bigint} grid
   * @param {Types.Rect} tiles
   * @param {number} add
   * @param {number} [clear]
   */
  markTiles(grid, tiles, add, clear = 0) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_mark_tiles(this, grid, native.put(abi.Rect, tiles, "tiles"), add, clear));
  }

  /**
   * Sets the marks of a rectangle of tiles, row by row.
   * @param {bigint} grid
   * @param {Types.Rect} tiles
   * @param {ArrayLike<number>} marks
   */
  setTiles(grid, tiles, marks) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_map_set_tiles(
        this,
        grid,
        native.put(abi.Rect, tiles, "tiles"),
        native.putNumbers(Uint8Array, uint8, marks, "marks"),
        marks.length,
      ),
    );
  }

  /**
   * @param {bigint} grid
   * @param {Types.Rect} tiles
   * @param {Uint8Array} [into]
   */
  getTiles(grid, tiles, into) {
    const native = this._native;
    const count = areaOf(tiles);
    return native.numbers(Uint8Array, count, into, (out) =>
      native.calls.wf_map_get_tiles(this, grid, native.put(abi.Rect, tiles, "tiles"), out, count),
    );
  }

  /**
   * Whether a footprint can go at a tile.
   * @param {bigint} grid
   * @param {Types.Footprint} footprint
   * @param {Types.Cell} tile
   */
  canPlace(grid, footprint, tile) {
    const native = this._native;
    return native.result(boolean, (out) =>
      native.calls.wf_map_can_place(
        this,
        grid,
        native.put(abi.Footprint, footprint, "footprint"),
        native.put(abi.Cell, tile, "tile"),
        out,
      ),
    );
  }

  /**
   * @param {bigint} grid
   * @param {Types.Footprint} footprint
   * @param {readonly Types.Cell[]} tiles
   */
  canPlaceEach(grid, footprint, tiles) {
    const native = this._native;
    return native.results(boolean, tiles.length, (out) =>
      native.calls.wf_map_can_place_each(
        this,
        grid,
        native.put(abi.Footprint, footprint, "footprint"),
        native.putAll(abi.Cell, tiles, "tiles"),
        tiles.length,
        out,
      ),
    );
  }

  /**
   * The place nearest to a tile where a footprint can go, or null if there is none within `maxDistance` tiles.
   * @param {bigint} grid
   * @param {Types.Footprint} footprint
   * @param {Types.Cell} target
   * @param {number} [maxDistance]
   */
  nearestPlace(grid, footprint, target, maxDistance = 2 ** 32 - 1) {
    const native = this._native;
    return native.resultIfFound(abi.Cell, (out, found) =>
      native.calls.wf_map_nearest_place(
        this,
        grid,
        native.put(abi.Footprint, footprint, "footprint"),
        native.put(abi.Cell, target, "target"),
        maxDistance,
        out,
        found,
      ),
    );
  }
}
