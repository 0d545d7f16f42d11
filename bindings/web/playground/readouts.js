// The figures under the map.
import { find, write } from "./page.js";
import { searchOptions } from "./searches.js";
/** @import { Outcome } from "../wayfield/types.js" */
/** @import { Settings } from "./controls.js" */
/** @import { Route, Scene } from "./scene.js" */

/** @type {Partial<Record<Outcome, string>>} */
const NO_PATH = {
  unreachable: "No path: the goal cannot be reached",
  startBlocked: "No path: the body does not fit on the start",
  goalBlocked: "No path: the body does not fit on the goal",
  overLimit: "Stopped at the work limit; a path may exist",
};
const RACERS = /** @type {const} */ (["fast", "optimal", "astar"]);

/** @type {(value: number) => string} */
export const count = (value) => value.toLocaleString("en");

/** @type {(milliseconds: number | undefined) => string} */
export function duration(milliseconds) {
  if (milliseconds === undefined) return "–";
  const [value, unit] = milliseconds < 0.9995 ? [milliseconds * 1000, "µs"] : [milliseconds, "ms"];
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${unit}`;
}

/** @type {(settings: Settings, visitedCount: number) => string} */
function describeWork({ search, influence, searched }, visitedCount) {
  if (search !== "fast") return searched ? `${count(visitedCount)} cells searched` : "Turn on Searched to see its work";
  return influence ? "With influence it makes an exact search" : "It reads tables, so it has no searched cells";
}

/** @type {(scene: Scene, settings: Settings, route: Route) => void} */
export function showReadouts(scene, settings, { info, time, visited }) {
  write("#search-name", find("[name=search]", HTMLSelectElement).selectedOptions[0].text);
  write("#search-time", duration(time));
  write("#outcome", NO_PATH[info.outcome] ?? `${count(info.cellCount)} cells, cost ${info.cost.toFixed(2)}`);
  write("#work", describeWork(settings, visited.length));
  const { width, height } = scene.grid.bounds;
  write(
    "#map-size",
    `${width} × ${height} ${scene.grid.isHex ? "hexes" : "cells"} · ${(scene.map.getMemoryInfo().total / 1e6).toFixed(1)} MB`,
  );
  for (const name of /** @type {const} */ (["build", "edit", "field", "step"]))
    write(`#${name}-time`, duration(scene.times[name]));
}

/** @param {Scene} scene Times both modes and the classic A* between its ends. */
export function race(scene) {
  const results = RACERS.map((search) =>
    scene.timeSearch(searchOptions({ search, heuristic: "default", weight: 0, workLimit: 0 })),
  );
  const [slowest, least] = [Math.max(...results.map(({ time }) => time)), results[1].info.cost];
  results.forEach(({ info, time }, at) => {
    const row = find(`[data-search=${RACERS[at]}]`, HTMLTableRowElement);
    find("i", HTMLElement, row).style.width = `${(100 * time) / slowest}%`;
    row.cells[2].textContent = duration(time);
    const excess = info.cost > least ? `+${(100 * (info.cost / least - 1)).toFixed(2)}% cost` : "least cost";
    row.cells[3].textContent = info.outcome === "found" ? excess : "no path";
  });
}
