// The figures beside the map, and what a screen reader is told of them.
import { count, duration } from "./format.js";
import { find, write } from "./page.js";
import { MOST_VISITS, RACERS } from "./router.js";
import { drawsRoute } from "./view.js";
/** @import { Outcome, PathInfo } from "../wayfield/types.js" */
/** @import { Settings } from "./controls.js" */
/** @import { Route } from "./router.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Answer } from "./search.js" */

/** @type {Partial<Record<Outcome, string>>} */
const NO_PATH = {
  unreachable: "No path: the goal cannot be reached",
  startBlocked: "No path: the body does not fit on the start",
  goalBlocked: "No path: the body does not fit on the goal",
  overLimit: "Stopped at the work limit; a path may exist",
};

const searchName = () => find("[name=search]", HTMLSelectElement).selectedOptions[0].text;

/** @type {(route: Route | undefined) => string} */
function describeOutcome(route) {
  if (!route) return "Searching…";
  const { outcome, cellCount, cost } = route.info;
  return NO_PATH[outcome] ?? `${count(cellCount)} ${cellCount === 1 ? "cell" : "cells"}, cost ${cost.toFixed(2)}`;
}

/** @type {(settings: Settings, route: Route | undefined) => string} */
const describeSmoothing = ({ smoothing }, route) =>
  route?.smoothed ? `${smoothing === "taut" ? "Taut" : "Curved"} line, cost ${route.smoothed.cost.toFixed(2)}` : "";

/** @type {(settings: Settings, route: Route | undefined) => string} */
function describeWork({ search, influence }, route) {
  if (!route) return "Choose another search to stop this one";
  if (search === "fast")
    return influence ? "With influence it makes an exact search" : "It reads tables, so it has no searched cells";
  const { visits } = route;
  if (!visits) return "Turn on Searched to see its work";
  const shown = visits.cells.length > 0 ? `the first ${count(MOST_VISITS)} are shown` : "too many to show";
  return `${count(visits.count)} cells searched${visits.isAll ? "" : `; ${shown}`}`;
}

/** @type {(info: PathInfo, race: Answer[]) => string} */
function describeExcess({ outcome, cost }, race) {
  if (outcome !== "found") return "no path";
  const least = race[RACERS.indexOf("optimal")].info.cost;
  const percent = 100 * (cost / least - 1);
  return cost > least ? `+${percent < 100 ? percent.toFixed(2) : count(Math.round(percent))}% cost` : "least cost";
}

/** @param {Scene} scene */
function describeDisplaced(scene) {
  const [end, other] = scene.displacedEnds();
  if (other) return "The start and goal have moved: their cells are blocked";
  return end ? `The ${end} has moved: its cell is blocked` : "";
}

/** @type {(scene: Scene, settings: Settings, route: Route | undefined, race: Answer[] | undefined) => void} */
export function showRoute(scene, settings, route, race) {
  const [result, isFound] = [find("#result", HTMLElement), route?.info.outcome === "found"];
  result.ariaBusy = String(!route);
  result.classList.toggle("drawn", isFound && drawsRoute(scene, settings));
  write("#search-name", searchName());
  write("#search-time", duration(route?.time ?? scene.router.time));
  write("#excess", route && race && isFound ? describeExcess(route.info, race) : "");
  write("#outcome", describeOutcome(route));
  write("#smoothed", describeSmoothing(settings, route));
  write("#work", describeWork(settings, route));
  write("#displaced", describeDisplaced(scene));
}

/** @type {(scene: Scene, settings: Settings, route: Route | undefined) => void} It has no times, which never settle. */
export function announce(scene, settings, route) {
  const move = settings.range && scene.turn.move(settings);
  const sentences = [
    `${searchName()}: ${describeOutcome(route)}`,
    describeSmoothing(settings, route),
    describeDisplaced(scene),
    move && `${count(move.range.length)} cells in range, and ${count(move.attacks.length)} to attack the goal from`,
  ];
  write("#announcement", sentences.filter(Boolean).join(". "));
}

/** @param {Scene} scene */
export function showTimes({ grid, map, times }) {
  const [{ width, height }, megabytes] = [grid.bounds, map.getMemoryInfo().total / 1e6];
  write("#map-size", `${width} × ${height} ${grid.isHex ? "hexes" : "cells"} · ${megabytes.toFixed(1)} MB`);
  for (const name of /** @type {const} */ (["build", "edit", "field", "step"]))
    write(`#${name}-time`, duration(times[name]));
}

/** @param {Answer[] | undefined} race Until it has ended, the last one's figures stay, dimmed. */
export function showRace(race) {
  find("#race", HTMLElement).classList.toggle("stale", !race);
  race?.forEach(({ info, time }, at) => {
    const row = find(`[data-search=${RACERS[at]}]`, HTMLTableRowElement);
    find("i", HTMLElement, row).style.width = `${(100 * time) / Math.max(...race.map((answer) => answer.time))}%`;
    write("td:nth-child(3)", duration(time), row);
    write(".note", describeExcess(info, race), row);
  });
}
