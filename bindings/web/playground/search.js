import { timeRepeated } from "./timing.js";
/** @import { Job, Wayfield, WayfieldMap } from "../wayfield/index.js" */
/** @import { PathInfo, PathRequest } from "../wayfield/types.js" */

/** @typedef {{ info: PathInfo, time: number, work: number }} Answer */

/** In a job's units of work, each about one cell of A*. The clock is read after each slice. */
const SLICE_WORK = 4000;
/** A search of no more work is always run again, as a page that has only just loaded is slow at anything. */
const QUICK_WORK = 10_000;
/** A search has this long whatever the deadline, so that most paths keep up with an end that is dragged. */
const LEAST_TIME = 40;

/** One search at a time, made as a job in slices, so that a slow one never holds up the page. */
export class Search {
  #wayfield;
  #map;
  #quickTime;
  /** @type {Job | undefined} */
  #job;
  /** @type {PathRequest} */
  #request = {};
  /** @type {Answer | undefined} */
  #answer;
  /** The time that its slices have taken so far. */
  time = 0;

  /**
   * @param {Wayfield} wayfield
   * @param {WayfieldMap} map
   * @param {number} quickTime A search that takes no longer is run again, for its time when warm.
   */
  constructor(wayfield, map, quickTime) {
    this.#quickTime = quickTime;
    this.#wayfield = wayfield;
    this.#map = map;
    /** It holds the path once there is an answer. */
    this.query = wayfield.createQuery();
  }

  destroy() {
    this.#job?.destroy();
    this.query.destroy();
  }

  /** @param {PathRequest} request It replaces any search that is under way. */
  begin(request) {
    this.#job?.destroy();
    this.#job = this.#answer = undefined;
    [this.#request, this.time] = [request, 0];
    this.#job = this.#wayfield.beginPathJob(this.#map, request);
  }

  /** @param {number} deadline By `performance.now`. It gives nothing if the search has not ended by then. */
  advance(deadline) {
    while (this.#job) {
      const began = performance.now();
      const { state, work } = this.#job.advance(SLICE_WORK);
      const now = performance.now();
      this.time += now - began;
      if (state !== "running") this.#finish(this.#job, work);
      else if (now >= deadline && this.time >= LEAST_TIME) break;
    }
    return this.#answer;
  }

  /** @type {(job: Job, work: number) => void} */
  #finish(job, work) {
    const isQuick = work <= QUICK_WORK || this.time <= this.#quickTime;
    const time = isQuick ? timeRepeated(() => this.query.findPath(this.#map, this.#request)).time : this.time;
    this.#answer = { info: job.readPath(this.query), time, work };
    this.#job = undefined;
    job.destroy();
  }
}
