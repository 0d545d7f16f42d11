import * as abi from "./abi.js";
import { FlowField } from "./field.js";
import { Owner } from "./owner.js";
/** @import { WayfieldMap } from "./map.js" */
/** @import { Native } from "./native.js" */
/** @import { Query } from "./query.js" */

/** A search, a field, an index or a bake, worked out in slices on the map as it was when the job began. */
export class Job extends Owner {
  /**
   * @internal
   * @param {Native} native
   * @param {(address: number) => void} create
   */
  constructor(native, create) {
    super(native, create, native.calls.wf_job_destroy);
  }

  /**
   * Works until it ends or the budget is spent. One unit is about the work of expanding a cell in A*. With no budget
   * it finishes now.
   * @param {number} [budget]
   */
  advance(budget = abi.WF_WORK_UNLIMITED) {
    const native = this._native;
    return native.result(abi.JobInfo, (out) => native.calls.wf_job_advance(this, budget, out));
  }

  /** How far it has come. If it has failed, `readPath`, `takeField` or `applyBake` throws its error. */
  getInfo() {
    const native = this._native;
    return native.result(abi.JobInfo, (out) => native.calls.wf_job_get_info(this, out));
  }

  /** Ends it if it is running, and frees what it held. */
  cancel() {
    this._native.calls.wf_job_cancel(this);
  }

  /**
   * Makes a path job's answer the query's last result.
   * @param {Query} query
   */
  readPath(query) {
    const native = this._native;
    return native.result(abi.PathInfo, (out) => native.calls.wf_job_read_path(this, query, out));
  }

  /** Hands over a field job's field, once. */
  takeField() {
    const native = this._native;
    return new FlowField(native, (out) => native.calls.wf_job_take_field(this, out));
  }

  /**
   * Makes a bake job's ground that of the map that it was begun for, once.
   * @param {WayfieldMap} map
   */
  applyBake(map) {
    this._native.calls.wf_job_apply_bake(this, map);
  }
}
