/** @import { Algorithm, Heuristic, Mode, PathRequest } from "../wayfield/types.js" */

/** @typedef {{ search: Mode | Algorithm, heuristic: Heuristic, weight: number, workLimit: number }} SearchChoice */

/**
 * The part of a request that chooses its search. It has only the options which that search takes.
 * @param {SearchChoice} choice
 * @returns {PathRequest}
 */
export function searchOptions({ search, heuristic, weight, workLimit }) {
  switch (search) {
    case "fast":
    case "optimal":
      return { mode: search };
    case "weightedAstar":
      return { algorithm: search, workLimit, heuristic, weight };
    case "astar":
    case "iterativeDeepening":
      return { algorithm: search, workLimit, heuristic };
    default:
      return { algorithm: search, workLimit };
  }
}
