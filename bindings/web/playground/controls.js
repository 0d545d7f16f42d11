// The form at the side is the only store of the settings.
import { THREAT_COLOUR, groundColour } from "./colours.js";
import { find, write } from "./page.js";
import { searchOptions } from "./searches.js";
import { TERRAIN } from "./worlds.js";
/** @import { DiagonalCost } from "../wayfield/types.js" */
/** @import { Smoothing } from "./router.js" */
/** @import { Scene } from "./scene.js" */
/** @import { SearchChoice } from "./searches.js" */
/** @import { MoveChoice } from "./turn.js" */

/**
 * @typedef {SearchChoice & MoveChoice & Record<(typeof SWITCHES)[number], boolean> & {
 *   tool: keyof typeof TERRAIN | "threat" | "enemy" | "pan", brush: number, bodySize: number, smoothing: Smoothing,
 *   diagonalCost: DiagonalCost, radius: number }} Settings
 */

const SWITCHES = /** @type {const} */ ([
  "sectors",
  "portals",
  "searched",
  "field",
  "influence",
  "view",
  "fog",
  "range",
  "zones",
]);
const SLIDERS = /** @type {const} */ (["brush", "weight", "bodySize", "radius", "budget", "reach"]);

export const form = find("#controls", HTMLFormElement);

/** @returns {Settings} */
export function readSettings() {
  const data = new FormData(form);
  const entries = [
    ...["tool", "search", "heuristic", "smoothing", "diagonalCost"].map((name) => [name, data.get(name)]),
    ...[...SLIDERS, "workLimit"].map((name) => [name, Number(data.get(name))]),
    ...SWITCHES.map((name) => [name, data.has(name)]),
  ];
  return Object.fromEntries(entries);
}

/** @type {(selector: string) => HTMLLabelElement} */
const labelOf = (selector) => find(`label:has(${selector})`, HTMLLabelElement, form);

/** @param {Settings} settings Shows each slider's value, and only the options that apply. */
export function showSettings(settings) {
  const options = searchOptions(settings);
  for (const name of ["heuristic", "weight", "workLimit"]) labelOf(`[name=${name}]`).hidden = !(name in options);
  labelOf("[name=radius]").hidden = !settings.view && !settings.fog;
  for (const name of ["budget", "reach", "zones"]) labelOf(`[name=${name}]`).hidden = !settings.range;
  for (const name of SLIDERS) write(`[name=${name}] + output`, String(settings[name]));
}

/** @param {Scene} scene A saved map brings its own costs and body size, and hexes have no diagonals. */
export function showProfile({ profile, bodySize, diagonalCost, grid }) {
  for (const [tool, terrain] of Object.entries(TERRAIN)) {
    const [label, cost] = [labelOf(`[value=${tool}]`), profile.costs?.[terrain] ?? Infinity];
    find("i", HTMLElement, label).style.background = `rgb(${groundColour(cost).slice(0, 3)})`;
    write("small", cost < Infinity ? `×${cost}` : "", label);
  }
  for (const tool of ["threat", "enemy"])
    find("i", HTMLElement, labelOf(`[value=${tool}]`)).style.background = THREAT_COLOUR;
  find("[name=diagonalCost]", HTMLSelectElement).value = diagonalCost;
  labelOf("[name=diagonalCost]").hidden = grid.isHex;
  Object.assign(find("[name=bodySize]", HTMLInputElement), { max: Math.max(6, bodySize), value: bodySize });
}
