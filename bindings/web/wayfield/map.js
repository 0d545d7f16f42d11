import * as abi from "./abi.js";
import { amount, uint64 } from "./codecs.js";
import { MapLevel } from "./map/level.js";
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** A rectangle of square or hex cells. An edit is seen by the next query. Its other methods are in map/, by subject. */
export class WayfieldMap extends MapLevel {
  /**
   * @internal
   * @param {Native} native
   * @param {(address: number) => void} create
   */
  constructor(native, create) {
    super(native, create, native.calls.wf_map_destroy);
  }

  /** The memory that it holds, by part and in total. */
  getMemoryInfo() {
    const native = this._native;
    return native.result(abi.MemoryInfo, (out) => native.calls.wf_map_get_memory_info(this, out));
  }

  /**
   * Limits the bytes that it may hold, with its indexes; zero lifts the limit.
   * @param {number} bytes
   */
  setMemoryBudget(bytes) {
    this._native.calls.wf_map_set_memory_budget(this, bytes);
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

  /** Opens an edit group. Queries do not see its edits until it is committed. */
  beginGroup() {
    this._native.calls.wf_map_begin_group(this);
  }

  /** Closes the innermost edit group, and keeps its edits. */
  commitGroup() {
    this._native.calls.wf_map_commit_group(this);
  }

  /** Closes the innermost edit group, and undoes its edits. */
  cancelGroup() {
    this._native.calls.wf_map_cancel_group(this);
  }

  /**
   * Where it has changed after a revision, and the revision to ask about next time.
   * @param {number} since
   */
  changesSince(since) {
    const native = this._native;
    /** @type {Types.Rect[]} */ let rects = [];
    const revision = native.result(amount, (out) => {
      rects = native.list(abi.Rect, (...list) => native.calls.wf_map_changes_since(this, since, ...list, out));
    });
    return { rects, revision };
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
   * Frees an index. A later query builds it again.
   * @param {number} [profile]
   * @param {Types.Mode} [mode]
   */
  release(profile = 0, mode = "fast") {
    this._native.calls.wf_map_release(this, profile, mode);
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

  /**
   * Builds or repairs a navigation mesh (navmesh) now, so that the first search on it need not.
   * @param {number} [profile]
   */
  prepareMesh(profile = 0) {
    this._native.calls.wf_map_prepare_mesh(this, profile);
  }

  /**
   * Frees a mesh. A later call builds it again.
   * @param {number} [profile]
   */
  releaseMesh(profile = 0) {
    this._native.calls.wf_map_release_mesh(this, profile);
  }

  /**
   * The number of the mesh's polygon at each world position; 0n in a wall or off the map.
   * @param {readonly Types.Point[]} points
   * @param {number} [profile]
   */
  meshPolygonsAt(points, profile = 0) {
    const native = this._native;
    return native.results(uint64, points.length, (out) =>
      native.calls.wf_map_mesh_polygons_at(
        this,
        profile,
        native.putAll(abi.Point, points, "points"),
        points.length,
        out,
      ),
    );
  }

  /**
   * The sides of the mesh's polygons near a rectangle, for drawing.
   * @param {Types.Rect} rect
   * @param {number} [profile]
   */
  meshSides(rect, profile = 0) {
    const native = this._native;
    return native.list(abi.MeshSide, (...list) =>
      native.calls.wf_map_mesh_sides(this, profile, native.put(abi.Rect, rect, "rect"), ...list),
    );
  }
}
