import * as abi from "./abi.js";
import { Owner } from "./owner.js";
/** @import { WayfieldMap } from "./map.js" */
/** @import { Native } from "./native.js" */
/** @import { Query } from "./query.js" */
/** @import * as Types from "./types.js" */

/** A list of world points. */
export class WorldPath extends Owner {
  /**
   * @internal
   * @param {Native} native
   */
  constructor(native) {
    super(native, native.calls.wf_path_create, native.calls.wf_path_destroy);
  }

  /**
   * Makes it the turning points of a query's last path.
   * @param {Query} query
   * @param {WayfieldMap} map
   * @param {number} [profile]
   * @param {Types.Point | null} [start] Where it should begin exactly.
   * @param {Types.Point | null} [goal] Where it should end exactly.
   */
  setFromQuery(query, map, profile = 0, start, goal) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_path_set_from_query(
        this,
        query,
        map,
        profile,
        native.putIfGiven(abi.Point, start, "start"),
        native.putIfGiven(abi.Point, goal, "goal"),
      ),
    );
  }

  /**
   * Pulls it taut, keeping `radius` from walls. It never becomes costlier.
   * @param {WayfieldMap} map
   * @param {number} [radius]
   * @param {number} [profile]
   */
  smooth(map, radius = 0, profile = 0) {
    this._native.calls.wf_path_smooth(this, map, profile, radius);
  }

  /**
   * Replaces it by samples of a spline that keeps `radius` from walls.
   * @param {WayfieldMap} map
   * @param {number} [radius]
   * @param {Types.CurveDesc} [desc]
   * @param {number} [profile]
   */
  curve(map, radius = 0, desc = {}, profile = 0) {
    const native = this._native;
    native.scope(() => native.calls.wf_path_curve(this, map, profile, radius, native.put(abi.CurveDesc, desc, "desc")));
  }

  /** Its length, cost and counts. */
  getSummary() {
    const native = this._native;
    return native.result(abi.PathSummary, (out) => native.calls.wf_path_get_summary(this, out));
  }

  getPoints() {
    const native = this._native;
    const points = native.list(abi.PathPoint, (...list) => native.calls.wf_path_get_points(this, ...list));
    return /** @type {Required<Types.PathPoint>[]} */ (points);
  }
}

/** One unit's place on a path, and the rest of that path. */
export class Follower extends Owner {
  /**
   * @internal
   * @param {Native} native
   */
  constructor(native) {
    super(native, native.calls.wf_follower_create, native.calls.wf_follower_destroy);
  }

  /**
   * Copies a path, and stands on its first point.
   * @param {WorldPath} path
   */
  setPath(path) {
    this._native.calls.wf_follower_set_path(this, path);
  }

  /**
   * Moves along the path, in world units, and says where it is. It stops at the end and at a link.
   * @param {number} distance
   */
  move(distance) {
    const native = this._native;
    return native.result(abi.FollowerInfo, (out) => native.calls.wf_follower_move(this, distance, out));
  }

  /** Moves to the current waypoint, which is how a link is taken. */
  advance() {
    this._native.calls.wf_follower_advance(this);
  }
}
