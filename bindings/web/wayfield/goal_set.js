import * as abi from "./abi.js";
import { uint32 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** Goals under your own ids, for a request's `goalSet`. The answer's `goalIndex` is then an id. */
export class GoalSet extends Owner {
  /**
   * @internal
   * @param {Native} native
   */
  constructor(native) {
    super(native, native.calls.wf_goal_set_create, native.calls.wf_goal_set_destroy);
  }

  /**
   * Adds a goal, or replaces the one that has its id.
   * @param {number} id
   * @param {Types.Goal} goal
   */
  insert(id, goal) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_goal_set_insert(this, native.put(uint32, id, "id"), native.put(abi.Goal, goal, "goal"), 1),
    );
  }

  /**
   * Removes the goal that has an id, if one does.
   * @param {number} id
   */
  remove(id) {
    const native = this._native;
    native.scope(() => native.calls.wf_goal_set_remove(this, native.put(uint32, id, "id"), 1));
  }

  /** The ids of the goals, lowest first. */
  ids() {
    const native = this._native;
    return native.list(uint32, (...list) => native.calls.wf_goal_set_get_ids(this, ...list));
  }
}
