import * as abi from "../abi.js";
import { boolean, requireOneEach, uint64 } from "../codecs.js";
import { MapCells } from "./cells.js";
/** @import * as Types from "../types.js" */

/** The part of a WayfieldMap that holds obstacles and links. */
export class MapObjects extends MapCells {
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

  /**
   * Moves obstacles to as many poses, all or none.
   * @param {readonly bigint[]} obstacles
   * @param {readonly Types.Pose[]} poses
   */
  moveObstacles(obstacles, poses) {
    const native = this._native;
    requireOneEach("poses", poses, obstacles);
    native.scope(() =>
      native.calls.wf_map_move_obstacles(
        this,
        native.putAll(uint64, obstacles, "obstacles"),
        native.putAll(abi.Pose, poses, "poses"),
        obstacles.length,
      ),
    );
  }

  /**
   * Replaces an obstacle's shape, cost and all else. Its id stays the same.
   * @param {bigint} obstacle
   * @param {Types.Shape} shape
   * @param {Types.ObstacleDesc} [desc]
   */
  setObstacle(obstacle, shape, desc) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_map_set_obstacle(
        this,
        obstacle,
        native.put(abi.Shape, shape, "shape"),
        native.putIfGiven(abi.ObstacleDesc, desc, "desc"),
      ),
    );
  }

  /**
   * An obstacle at its present pose, with a polygon's points.
   * @param {bigint} obstacle
   */
  getObstacle(obstacle) {
    const native = this._native;
    const [shape, desc] = native.pair(abi.Shape, abi.ObstacleDesc, (...outs) =>
      native.calls.wf_map_get_obstacle(this, obstacle, ...outs),
    );
    shape.points = native.list(abi.Point, (...list) =>
      native.calls.wf_map_get_obstacle_points(this, obstacle, ...list),
    );
    return { shape, desc };
  }

  /** The ids of its obstacles, in order of `userId` and then of all else that they hold. */
  getObstacles() {
    const native = this._native;
    return native.list(uint64, (...list) => native.calls.wf_map_get_obstacles(this, ...list));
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

  /**
   * Replaces a link's ends, cost and all else. Its id stays the same.
   * @param {bigint} link
   * @param {Types.LinkDesc} desc
   */
  setLink(link, desc) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_set_link(this, link, native.put(abi.LinkDesc, desc, "desc")));
  }

  /**
   * @param {bigint} link
   * @param {boolean} enabled
   */
  setLinkEnabled(link, enabled) {
    const native = this._native;
    native.calls.wf_map_set_link_enabled(this, link, Number(boolean.pass?.(native, enabled, "enabled")));
  }

  /**
   * A link, with its defaults filled in.
   * @param {bigint} link
   */
  getLink(link) {
    const native = this._native;
    return native.result(abi.LinkDesc, (out) => native.calls.wf_map_get_link(this, link, out));
  }

  /** The ids of its links, in order of `userId` and then of all else that they hold. */
  getLinks() {
    const native = this._native;
    return native.list(uint64, (...list) => native.calls.wf_map_get_links(this, ...list));
  }

  /** @param {bigint} link */
  removeLink(link) {
    this._native.calls.wf_map_remove_link(this, link);
  }
}
