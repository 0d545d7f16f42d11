import { uint32, uint64 } from "./codecs.js";
/** @import { Job } from "./job.js" */
/** @import { Native } from "./native.js" */

/** An instance's queue of jobs. WebAssembly has no workers, so call `advance` every frame. */
export class Pool {
  #native;
  /** @type {Map<bigint, Job>} By handle, until they are polled. */
  #submitted = new Map();

  /**
   * @internal
   * @param {Native} native
   */
  constructor(native) {
    this.#native = native;
  }

  /**
   * Queues a job. Higher priorities go first, and equal ones in turn.
   * @param {Job} job
   * @param {number} [priority]
   */
  submit(job, priority = 0) {
    this.#native.calls.wf_pool_submit(job, priority);
    this.#submitted.set(job.handle, job);
  }

  /**
   * Spends up to `budget` units on the queue, and gives the number of jobs that have not ended.
   * @param {number} budget
   */
  advance(budget) {
    const native = this.#native;
    return native.result(uint32, (out) => native.calls.wf_pool_advance(budget, out));
  }

  /** The jobs that have ended since the last call, in the order that they did. They are still yours to destroy. */
  poll() {
    const [native, submitted] = [this.#native, this.#submitted];
    let count = 0;
    const handles = native.results(uint64, submitted.size, (out) => {
      count = native.result(uint32, (taken) => native.calls.wf_pool_poll(out, submitted.size, taken));
    });
    const ended = handles.slice(0, count).flatMap((handle) => submitted.get(handle) ?? []);
    for (const job of ended) submitted.delete(job.handle);
    // The library never gives a job that was destroyed.
    for (const [handle, job] of submitted) if (job.handle === 0n) submitted.delete(handle);
    return ended;
  }
}
