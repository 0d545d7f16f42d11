import * as abi from "./abi.js";
import { boolean, float64, uint32 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { InfluenceLayer } from "./influence.js" */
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
   * @param {WayfieldMap | null} [map] A path on a graph or a mesh needs none.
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
        map ?? native.none,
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

  getPositions() {
    const native = this._native;
    return native.list(abi.Point, (...list) => native.calls.wf_path_get_positions(this, ...list));
  }

  /**
   * Each of its points on the ground of a level.
   * @param {WayfieldMap} map
   */
  positions3d(map) {
    const native = this._native;
    return native.list(abi.Point3, (...list) => native.calls.wf_path_positions_3d(this, map, ...list));
  }

  /**
   * A line that lies on the ground of a level: its points, and more wherever the slope changes.
   * @param {WayfieldMap} map
   */
  drape(map) {
    const native = this._native;
    return native.list(abi.Point3, (...list) => native.calls.wf_path_drape(this, map, ...list));
  }

  /**
   * Makes it a walk through any positions on one floor.
   * @param {readonly Types.Point[]} positions
   * @param {number} [floor]
   */
  setPositions(positions, floor = 0) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_path_set_positions(
        this,
        floor,
        native.putAll(abi.Point, positions, "positions"),
        positions.length,
      ),
    );
  }

  /**
   * Makes it go through any points, by walks and links.
   * @param {readonly Types.PathPoint[]} points
   */
  setPoints(points) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_path_set_points(this, native.putAll(abi.PathPoint, points, "points"), points.length),
    );
  }

  /**
   * Has `check`, `smooth` and `curve` count a layer's values, or with null none, until it is given other points.
   * @param {InfluenceLayer | null} influence
   * @param {number} [scale]
   */
  setInfluence(influence, scale = 1) {
    const native = this._native;
    native.calls.wf_path_set_influence(this, influence ?? native.none, scale);
  }

  /**
   * How many of its points can be followed on the map as it is now, and its cost: Infinity unless that is all.
   * @param {WayfieldMap} map
   * @param {number} [profile]
   */
  check(map, profile = 0) {
    const native = this._native;
    const [goodCount, cost] = native.pair(uint32, float64, (...outs) =>
      native.calls.wf_path_check(this, map, profile, ...outs),
    );
    return { goodCount, cost };
  }

  /**
   * `Query.findCoarsePath` with no query. It gives whether there is a route.
   * @param {WayfieldMap} map
   * @param {Types.SmoothRequest} request
   */
  findCoarse(map, request) {
    const native = this._native;
    return native.result(boolean, (out) =>
      native.calls.wf_path_find_coarse(this, map, native.put(abi.SmoothRequest, request, "request"), out),
    );
  }

  /**
   * `curve` with no regard for walls.
   * @param {Types.CurveDesc} [desc]
   */
  curveFreely(desc = {}) {
    const native = this._native;
    native.scope(() => native.calls.wf_path_curve_freely(this, native.put(abi.CurveDesc, desc, "desc")));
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

  /** Where it is, and where it is heading. */
  getInfo() {
    const native = this._native;
    return native.result(abi.FollowerInfo, (out) => native.calls.wf_follower_get_info(this, out));
  }

  /** The current waypoint, and all after it. */
  getWaypoints() {
    const native = this._native;
    return /** @type {Required<Types.PathPoint>[]} */ (
      native.list(abi.PathPoint, (...list) => native.calls.wf_follower_get_waypoints(this, ...list))
    );
  }

  /**
   * The position where `move` would leave it.
   * @param {number} distance
   */
  lookAhead(distance) {
    const native = this._native;
    return native.result(abi.Point, (out) => native.calls.wf_follower_look_ahead(this, distance, out));
  }

  /**
   * Has its searches count a layer's values, or with null none, until the next `setPath`.
   * @param {InfluenceLayer | null} influence
   * @param {number} [scale]
   */
  setInfluence(influence, scale = 1) {
    const native = this._native;
    native.calls.wf_follower_set_influence(this, influence ?? native.none, scale);
  }

  /**
   * Moves to where its unit really is, and finds the way back to the path.
   * @param {Query} query
   * @param {WayfieldMap} map
   * @param {Types.Point} position
   * @param {number} [floor]
   */
  reacquire(query, map, position, floor = 0) {
    const native = this._native;
    return native.result(abi.Course, (out) =>
      native.calls.wf_follower_reacquire(this, query, map, floor, native.put(abi.Point, position, "position"), out),
    );
  }

  /**
   * `reacquire` for a unit at a 3D point of a level.
   * @param {Query} query
   * @param {WayfieldMap} map
   * @param {Types.Point3} position
   */
  reacquire3d(query, map, position) {
    const native = this._native;
    return native.result(abi.Course, (out) =>
      native.calls.wf_follower_reacquire_3d(this, query, map, native.put(abi.Point3, position, "position"), out),
    );
  }

  /**
   * How many waypoints ahead can still be reached on the map as it is now, and whether that is not all.
   * @param {WayfieldMap} map
   */
  check(map) {
    const native = this._native;
    const [goodCount, broken] = native.pair(uint32, boolean, (...outs) =>
      native.calls.wf_follower_check(this, map, ...outs),
    );
    return { goodCount, broken };
  }

  /**
   * Searches from a position to the end of its path, and follows the result if there is one.
   * @param {Query} query
   * @param {WayfieldMap} map
   * @param {Types.Point} position
   * @param {Types.Mode} [mode]
   * @param {number} [floor]
   */
  replan(query, map, position, mode = "fast", floor = 0) {
    const native = this._native;
    return native.result(abi.PathInfo, (out) =>
      native.calls.wf_follower_replan(this, query, map, mode, floor, native.put(abi.Point, position, "position"), out),
    );
  }

  /**
   * `replan` for any request.
   * @param {Query} query
   * @param {WayfieldMap} map
   * @param {Types.SmoothRequest} request
   */
  replanWith(query, map, request) {
    const native = this._native;
    return native.result(abi.PathInfo, (out) =>
      native.calls.wf_follower_replan_with(this, query, map, native.put(abi.SmoothRequest, request, "request"), out),
    );
  }

  /**
   * Works out a coarse route for at least `distance` ahead. It gives false if an edit has broken the route: replan.
   * @param {Query} query
   * @param {WayfieldMap} map
   * @param {number} distance
   */
  refine(query, map, distance) {
    const native = this._native;
    return native.result(boolean, (out) => native.calls.wf_follower_refine(this, query, map, distance, out));
  }
}
