import { Latest } from "./latest.js";
import { Search } from "./search.js";
import { searchOptions } from "./searches.js";
/** @import { Wayfield } from "../wayfield/index.js" */
/** @import { PathRequest, Point } from "../wayfield/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Answer } from "./search.js" */

/** @typedef {"cells" | "taut" | "curved"} Smoothing */
/** @typedef {(Point & { byLink: boolean })[]} Line In the picture's units. */
/**
 * @typedef {Answer & {
 *   points: Line, smoothed?: { points: Line, cost: number }, visits?: Visits }} Route
 * `points` is the search's own path, which `info` describes.
 */
/** @typedef {{ cells: Int32Array, count: number, isAll: boolean }} Visits `cells` has each one's index once, in order. */

export const RACERS = /** @type {const} */ (["fast", "optimal", "astar"]);
/** In milliseconds. The route follows a drag; the race does not, and is fair only between warm runs. */
const QUICK_TIME = { route: 8, race: 50 };
/** A job cannot list the cells that it visits. That takes a run of its own, in one piece, which stops after this many. */
export const MOST_VISITS = 250_000;

/** The searches between a scene's ends. Each works until a deadline, and gives nothing until it has ended. */
export class Router {
  #scene;
  #path;
  #search;
  #racer;
  #listing;
  #latest = {
    /** @type {Latest<void>} */ request: new Latest(),
    /** @type {Latest<Line>} */ points: new Latest(),
    /** @type {Latest<Route["smoothed"]>} */ smoothed: new Latest(),
    /** @type {Latest<Visits>} */ visits: new Latest(),
    /** @type {Latest<Answer[]>} */ race: new Latest(),
    /** @type {Latest<void>} */ racer: new Latest(),
  };

  /**
   * @param {Wayfield} wayfield
   * @param {Scene} scene
   */
  constructor(wayfield, scene) {
    this.#scene = scene;
    this.#path = wayfield.createPath();
    this.#search = new Search(wayfield, scene.map, QUICK_TIME.route);
    this.#racer = new Search(wayfield, scene.map, QUICK_TIME.race);
    this.#listing = wayfield.createQuery();
  }

  destroy() {
    for (const owner of [this.#path, this.#search, this.#racer, this.#listing]) owner.destroy();
  }

  /** The time that the route's search has taken so far. */
  get time() {
    return this.#search.time;
  }

  /** @type {(options: PathRequest, smoothing: Smoothing, listsVisited: boolean, deadline: number) => Route | undefined} */
  route(options, smoothing, listsVisited, deadline) {
    const [request, latest] = [this.#scene.request(), this.#latest];
    latest.request.get([request, JSON.stringify(options)], () => this.#search.begin({ ...request, ...options }));
    const answer = this.#search.advance(deadline);
    if (!answer) return undefined;
    const isFound = answer.info.outcome === "found";
    /** @type {Route} */
    const route = { ...answer, points: latest.points.get([answer], () => (isFound ? this.#line("cells").points : [])) };
    if (isFound && smoothing !== "cells")
      route.smoothed = latest.smoothed.get([answer, smoothing], () => this.#line(smoothing));
    if (listsVisited && options.mode !== "fast")
      route.visits = latest.visits.get([answer], () => this.#visits({ ...request, ...options }, answer));
    return route;
  }

  /** @type {(deadline: number) => Answer[] | undefined} The answer of each of RACERS. */
  race(deadline) {
    const request = this.#scene.request();
    const answers = this.#latest.race.get([request], () => []);
    for (const search of RACERS.slice(answers.length)) {
      const options = searchOptions({ search, heuristic: "default", weight: 0, workLimit: 0 });
      this.#latest.racer.get([request, search], () => this.#racer.begin({ ...request, ...options }));
      const answer = this.#racer.advance(deadline);
      if (!answer) return undefined;
      answers.push(answer);
    }
    return answers;
  }

  /** @type {(request: PathRequest, answer: Answer) => Visits} Iterative deepening visits the same cells many times. */
  #visits(request, { info, work }) {
    const { map, grid } = this.#scene;
    const isAll = (request.algorithm ? info.expanded : work) <= MOST_VISITS;
    // Only a classic search can be stopped early.
    if (!isAll && !request.algorithm) return { cells: new Int32Array(), count: info.expanded, isAll };
    this.#listing.findPath(map, { ...request, ...(!isAll && { workLimit: MOST_VISITS }), recordVisited: true });
    const [{ x, y, width, height }, coordinates] = [grid.bounds, this.#listing.visitedCoordinates()];
    const visits = coordinates.length / 2;
    const [isListed, visited] = [new Uint8Array(width * height), new Int32Array(Math.min(visits, width * height))];
    let count = 0;
    for (let at = 0; at < coordinates.length; at += 2) {
      const index = (coordinates[at + 1] - y) * width + coordinates[at] - x;
      if (!isListed[index]) visited[count++] = index;
      isListed[index] = 1;
    }
    return { cells: visited.subarray(0, count), count: isAll ? visits : info.expanded, isAll };
  }

  /** @param {Smoothing} smoothing */
  #line(smoothing) {
    const [{ grid, map, bodySize }, path] = [this.#scene, this.#path];
    const radius = 0.4 * bodySize * grid.worldUnit;
    path.setFromQuery(this.#search.query, map);
    if (smoothing !== "cells") path.smooth(map, radius);
    if (smoothing === "curved") path.curve(map, radius, { samplesPerSegment: 8 });
    const points = path.getPoints().map(({ position, floor, via }) => {
      const { x, y } = grid.fromWorld(position.x, position.y, floor);
      return { x, y, byLink: via === "link" };
    });
    return { points, cost: path.getSummary().cost };
  }
}
