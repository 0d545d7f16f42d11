import * as abi from "./abi.js";
import { boolean, uint32, uint64, uint8 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** A rectangle of square or hex cells. An edit is seen by the next query. */
export class WayfieldMap extends Owner {
  /**
   * @internal
   * @param {Native} native
   * @param {(address: number) => void} create
   */
  constructor(native, create) {
    super(native, create, native.calls.wf_map_destroy);
  }

  /** Its bounds, tiling, revision and number of floors. */
  getInfo() {
    const native = this._native;
    return native.result(abi.MapInfo, (out) => native.calls.wf_map_get_info(this, out));
  }

  /** The memory that it holds, by part and in total. */
  getMemoryInfo() {
    const native = this._native;
    return native.result(abi.MemoryInfo, (out) => native.calls.wf_map_get_memory_info(this, out));
  }

  /** Equal for equal content on every platform. */
  contentHash() {
    const native = this._native;
    return native.result(uint64, (out) => native.calls.wf_map_content_hash(this, out));
  }

  /** The bytes of a .wfmap file. */
  save() {
    const native = this._native;
    return native.listNumbers(Uint8Array, 1, undefined, (...list) => native.calls.wf_map_save(this, ...list));
  }

  /** Repairs every prepared index now, so that the next query need not. */
  refresh() {
    this._native.calls.wf_map_refresh(this);
  }

  /**
   * Builds an index now, so that the first query need not.
   * @param {number} [profile]
   * @param {Types.Mode} [mode]
   */
  prepare(profile = 0, mode = "fast") {
    this._native.calls.wf_map_prepare(this, profile, mode);
  }

  /**
   * The terrain of one cell.
   * @param {Types.Cell} cell
   */
  getCell(cell) {
    const native = this._native;
    return native.result(uint8, (out) => native.calls.wf_map_get_cell(this, native.put(abi.Cell, cell, "cell"), out));
  }

  /**
   * @param {Types.Cell} cell
   * @param {number} terrain
   */
  setCell(cell, terrain) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_set_cell(this, native.put(abi.Cell, cell, "cell"), terrain));
  }

  /**
   * @param {Types.Rect} rect
   * @param {number} terrain
   */
  fillTerrain(rect, terrain) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_fill_terrain(this, native.put(abi.Rect, rect, "rect"), terrain));
  }

  /**
   * @param {Types.Rect} rect
   * @param {ArrayLike<number>} terrain Row by row.
   */
  setTerrain(rect, terrain) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_map_set_terrain(
        this,
        native.put(abi.Rect, rect, "rect"),
        native.putNumbers(Uint8Array, uint8, terrain, "terrain"),
        terrain.length,
      ),
    );
  }

  /**
   * @param {Types.Rect} rect
   * @param {Uint8Array} [into]
   */
  getTerrain(rect, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Uint8Array, count, into, (out) =>
      native.calls.wf_map_get_terrain(this, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * Gives one terrain to every cell that a shape covers.
   * @param {Types.Shape} shape
   * @param {number} terrain
   */
  paintTerrain(shape, terrain) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_paint_terrain(this, native.put(abi.Shape, shape, "shape"), terrain));
  }

  /**
   * Sets or replaces a kind of mover.
   * @param {number} profile
   * @param {Types.ProfileDesc} desc
   */
  setProfile(profile, desc) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_set_profile(this, profile, native.put(abi.ProfileDesc, desc, "desc")));
  }

  /**
   * A profile as it is applied, with every cost.
   * @param {number} [profile]
   */
  getProfile(profile = 0) {
    const native = this._native;
    return native.result(abi.ProfileDesc, (out) => native.calls.wf_map_get_profile(this, profile, out));
  }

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
   * How a floor is placed in the world, as it was given.
   * @param {number} [floor]
   */
  getLayout(floor = 0) {
    const native = this._native;
    return native.result(abi.Layout, (out) => native.calls.wf_map_get_layout(this, floor, out));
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
   * Adds an obstacle, which blocks by default, and gives its id.
   * @param {Types.Shape} shape
   * @param {Types.ObstacleDesc} [desc]
   */
  addObstacle(shape, desc) {
    const native = this._native;
    return native.handle((out) =>
      native.calls.wf_map_add_obstacle(
        this,
        native.put(abi.Shape, shape, "shape"),
        native.putIfGiven(abi.ObstacleDesc, desc, "desc"),
        out,
      ),
    );
  }

  /**
   * @param {bigint} obstacle
   * @param {Types.Pose} pose
   */
  moveObstacle(obstacle, pose) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_move_obstacle(this, obstacle, native.put(abi.Pose, pose, "pose")));
  }

  /** @param {bigint} obstacle */
  removeObstacle(obstacle) {
    this._native.calls.wf_map_remove_obstacle(this, obstacle);
  }

  /**
   * Adds a move between any two cells, such as a teleporter, and gives its id.
   * @param {Types.LinkDesc} desc
   */
  addLink(desc) {
    const native = this._native;
    return native.handle((out) => native.calls.wf_map_add_link(this, native.put(abi.LinkDesc, desc, "desc"), out));
  }

  /** @param {bigint} link */
  removeLink(link) {
    this._native.calls.wf_map_remove_link(this, link);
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
   * The open cell nearest to a target, or null if there is none.
   * @param {Types.Cell} target
   * @param {Types.Cell | null} [reachableFrom]
   * @param {number} [profile]
   * @param {number} [floor]
   */
  nearestOpenCell(target, reachableFrom, profile = 0, floor = 0) {
    const native = this._native;
    let found = false;
    const cell = native.result(abi.Cell, (out) => {
      found = native.result(boolean, (flag) =>
        native.calls.wf_map_nearest_open_cell(
          this,
          profile,
          floor,
          native.put(abi.Cell, target, "target"),
          native.putIfGiven(abi.Cell, reachableFrom, "reachableFrom"),
          out,
          flag,
        ),
      );
    });
    return found ? cell : null;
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
   * The sectors of fast mode that cover a rectangle, for drawing.
   * @param {Types.Rect} rect
   */
  sectors(rect) {
    const native = this._native;
    return native.list(abi.Rect, (...list) =>
      native.calls.wf_map_sectors(this, native.put(abi.Rect, rect, "rect"), ...list),
    );
  }

  /**
   * The cells at which fast paths are planned to cross between sectors, for drawing.
   * @param {Types.Rect} rect
   * @param {number} [profile]
   */
  portals(rect, profile = 0) {
    const native = this._native;
    return native.list(abi.Cell, (...list) =>
      native.calls.wf_map_portals(this, profile, native.put(abi.Rect, rect, "rect"), ...list),
    );
  }
}

/**
 * The cells of a rectangle. One that no map could hold counts as none, and is left for the call to refuse.
 * @param {Types.Rect} rect
 */
function areaOf(rect) {
  const area = rect?.width * rect?.height;
  return Number.isInteger(area) && area > 0 && area <= 2 ** 28 ? area : 0;
}
